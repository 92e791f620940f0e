"""Keeps each document's text identical to the editor's."""

from collections.abc import Callable
from pathlib import PurePosixPath

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from foreword import Document, ForewordError
from foreword.document.columns import Columns
from foreword.markup import Markup, markup_of, markup_of_language
from foreword_server.lsp.session import Session


def add_sync(server: LanguageServer, session: Session, warn: Callable[[str], None]) -> None:
    def give_up(uri: str, error: ForewordError) -> None:
        session.close(uri)
        warn(f"no suggestions in {uri.rpartition('/')[2]}: {error}.")

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        item, columns = params.text_document, Columns(server.workspace.position_encoding)
        markup = markup_of_language(item.language_id) or Markup.PLAIN
        if markup is Markup.PLAIN:  # So an editor calls a format that it does not know.
            markup = markup_of(PurePosixPath(item.uri)) or markup
        session.close(item.uri)
        try:
            document = Document(item.text, markup, columns)
        except ForewordError as error:
            give_up(item.uri, error)
        else:
            session.open(item.uri, item.language_id, document)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: types.DidChangeTextDocumentParams) -> None:
        if (document := session.documents.get(params.text_document.uri)) is None:
            return
        session.commits.look_again(params.text_document.uri)
        try:
            for change in params.content_changes:
                if isinstance(change, types.TextDocumentContentChangePartial):
                    start, end = offsets(document, change.range)
                    document.replace(start, end, change.text)
                    session.last_edit = document, start + len(change.text)
                else:
                    document.replace_all(change.text)
                    session.last_edit = None
        except ForewordError as error:
            give_up(params.text_document.uri, error)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        session.close(params.text_document.uri)


def offsets(document: Document, span: types.Range) -> tuple[int, int]:
    start, _ = document.locate(span.start.line, span.start.character)
    if span.end == span.start:
        return start, start
    end, _ = document.locate(span.end.line, span.end.character)
    return min(start, end), max(start, end)
