"""Tells the writer, once, how to add the language that they are writing in."""

from collections.abc import Callable

from pygls.lsp.server import LanguageServer

from foreword.languages import Language
from foreword_server.lsp.session import Session


class LanguageHints:
    def __init__(
        self, server: LanguageServer, session: Session, inform: Callable[[str], None]
    ) -> None:
        self._server, self._session, self._inform = server, session, inform
        self._hinted: set[Language] = set()

    def give_if_due(self) -> None:
        """A bundle has a command of its own, and so words the hint itself."""
        writer = self._session.predictor.writer
        if writer.language in self._hinted or not (language := writer.missing_language()):
            return
        self._hinted.add(language)
        code, name = language.code, language.name
        experimental = self._server.client_capabilities.experimental
        if isinstance(experimental, dict) and experimental.get("forewordMissingLanguage"):
            self._server.protocol.notify("foreword/missingLanguage", {"code": code, "name": name})
        else:
            self._inform(f"to get suggestions in {name}, run `foreword download {code}`")
