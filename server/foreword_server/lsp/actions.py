"""Code actions that add the word at the cursor to a word list, or block it."""

from collections.abc import Callable

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from foreword import ForewordError
from foreword.document.cursor import word_at
from foreword.learning.wordlists import WORKSPACE_LIST, append_word, user_list
from foreword_server.lsp.names import path_of
from foreword_server.lsp.session import Session
from foreword_server.lsp.sync import offsets

ADD_WORD = "foreword.addWord"
BLOCK_WORD = "foreword.blockWord"
_VERBS = {ADD_WORD: "Always offer", BLOCK_WORD: "Never offer"}


def add_actions(server: LanguageServer, session: Session, warn: Callable[[str], None]) -> None:
    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION)
    def code_actions(params: types.CodeActionParams) -> list[types.Command]:
        document = session.documents.get(params.text_document.uri)
        # Answering unasked would put a light bulb beside every word.
        if document is None or params.context.trigger_kind == types.CodeActionTriggerKind.Automatic:
            return []
        if not (word := word_at(document, *offsets(document, params.range))):
            return []
        path = path_of(params.text_document.uri)
        folders = [f for f in session.folders if path and path.is_relative_to(f)] or session.folders
        scopes = {"in this workspace": folders[0].as_uri()} if folders else {}
        scopes["anywhere"] = ""
        return [
            types.Command(
                f"Foreword: {verb} “{word}” {scope}", command, arguments=[word, folder_uri]
            )
            for command, verb in _VERBS.items()
            for scope, folder_uri in scopes.items()
        ]

    def list_word(word: str, folder_uri: str, *, block: bool) -> None:
        folder = path_of(folder_uri)
        try:
            if folder_uri and folder not in session.folders:
                raise ForewordError(f"{folder_uri} is not a workspace folder")
            path = folder / WORKSPACE_LIST if folder else user_list()
            if folder and not path.resolve().is_relative_to(folder.resolve()):
                raise ForewordError(f"{path} is a link that leads out of the workspace")
            append_word(path, word, block=block)
        except ForewordError as error:
            warn(f"{error}.")

    @server.command(ADD_WORD)
    def add_word(word: str, folder_uri: str) -> None:
        list_word(word, folder_uri, block=False)

    @server.command(BLOCK_WORD)
    def block_word(word: str, folder_uri: str) -> None:
        list_word(word, folder_uri, block=True)
