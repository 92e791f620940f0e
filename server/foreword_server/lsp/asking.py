"""Whether the writer asked for a list. LSP gives typing and Ctrl-Space the same trigger kind."""

from time import monotonic
from weakref import ref

from lsprotocol import types

from foreword import Document

_SECONDS_BY_HAND = 0.4
"""An editor that repeats a request by itself does so sooner."""


class AskingJudge:
    def __init__(self) -> None:
        self._place: tuple[ref[Document], int, int] | None = None
        self._by_hand_from = 0.0

    def is_automatic(self, params: types.CompletionParams, document: Document, offset: int) -> bool:
        """Asking again with no edit between is by hand."""
        if (place := (ref(document), document.version, offset)) != self._place:
            self._place, self._by_hand_from = place, monotonic() + _SECONDS_BY_HAND
        kind = params.context.trigger_kind if params.context else None
        return kind != types.CompletionTriggerKind.Invoked or monotonic() < self._by_hand_from
