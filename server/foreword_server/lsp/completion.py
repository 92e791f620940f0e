"""Suggestions as LSP items. They are plain JSON, since typed ones cost more than the ranking."""

from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from foreword import Document
from foreword.document.cursor import closing_marks
from foreword.phrases.listing import probably_holds_the_word
from foreword_server.lsp.asking import AskingJudge
from foreword_server.lsp.hints import LanguageHints
from foreword_server.lsp.protocol import Protocol
from foreword_server.lsp.session import Session

Json = dict[str, Any]

_REFRESH = "foreword/refresh"
_DATA_SUFFIXES = (".csv", ".dat", ".psv", ".tab", ".tsv")
"""Editors open these as plain text, but Tab and every letter there are data."""


def add_completion(
    server: LanguageServer, session: Session, protocol: Protocol, hints: LanguageHints
) -> None:
    """The bundles tell what LSP cannot in further parameters: see docs/other-editors.md."""
    judge = AskingJudge()

    def is_told(name: str) -> bool:
        return protocol.raw_params.get(name) is True

    def answer(items: list[Json], document: Document, offset: int) -> Json:
        if items and is_told("autoSpace"):
            marks = closing_marks(document, offset, session.predictor.writer.language)
            return {"items": items, "spaceTakenBackBy": marks}
        return {"items": items}

    @server.feature(
        types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=[" ", "'", "’"])
    )
    def complete(params: types.CompletionParams) -> Json:
        # Always incomplete, or editors would filter and reorder the list themselves.
        nothing = {"isIncomplete": True, "items": []}
        if (document := session.documents.get(uri := params.text_document.uri)) is None:
            return nothing
        session.refresh_word_lists()
        offset, column = document.locate(params.position.line, params.position.character)
        predictor, settings, accepted = session.predictor, session.settings, is_told("accepted")
        if not isinstance(automatic := protocol.raw_params.get("automatic"), bool):
            automatic = is_told("afterPause") or judge.is_automatic(params, document, offset)
        if automatic and _holds_data(uri):
            return nothing
        is_fallback = automatic and is_told("afterPause")
        confidence = settings.ghost_confidence
        if is_fallback and predictor.ghost(document, offset, confidence, accepted=accepted)[1]:
            return nothing
        # Seeking a phrase takes too long for a list that comes with every key.
        limit, phrase = settings.max_suggestions, is_fallback or not automatic
        typed, rows = predictor.complete(
            document, offset, limit, automatic, accepted=accepted, phrase=phrase
        )
        hints.give_if_due()
        if is_fallback and not probably_holds_the_word(rows):
            return nothing
        span = _range(document, params.position.line, column, typed)
        items = [_item(row.word, rank, typed, span) for rank, row in enumerate(rows)]
        return nothing | answer(items, document, offset)

    @server.feature(types.TEXT_DOCUMENT_INLINE_COMPLETION, types.InlineCompletionOptions())
    def complete_inline(params: types.InlineCompletionParams) -> Json:
        document = session.documents.get(uri := params.text_document.uri)
        automatic = params.context.trigger_kind != types.InlineCompletionTriggerKind.Invoked
        if document is None or (automatic and _holds_data(uri)):
            return {"items": []}
        session.refresh_word_lists()
        offset, column = document.locate(params.position.line, params.position.character)
        confidence, accepted = session.settings.ghost_confidence, is_told("accepted")
        typed, ghost = session.predictor.ghost(
            document, offset, confidence, automatic=automatic, accepted=accepted
        )
        if not ghost:
            hints.give_if_due()
            session.predictor.long_context.call_if_late(lambda: protocol.notify(_REFRESH))
        span = _range(document, params.position.line, column, typed)
        return answer([{"insertText": ghost, "range": span}] if ghost else [], document, offset)


def _holds_data(uri: str) -> bool:
    return uri.lower().endswith(_DATA_SUFFIXES)


def _item(word: str, rank: int, typed: str, span: Json) -> Json:
    item = {
        "label": word.strip(),
        "kind": types.CompletionItemKind.Text.value,
        "sortText": f"{rank:02}",
        "textEdit": {"range": span, "newText": word},
    }
    if typed:
        # When every item matches equally well, editors keep our order and show corrections.
        item["filterText"] = typed
    return item


def _range(document: Document, line: int, column: int, typed: str) -> Json:
    line = min(line, document.last_line)
    start = {"line": line, "character": column - document.columns.width(typed)}
    return {"start": start, "end": {"line": line, "character": column}}
