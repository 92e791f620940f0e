"""Which of the open documents' text is remembered where.

The passages around the cursor are handed out in order, to be weighed by recency. All the others,
of any document, are in the counts. A passage is never in both. What may not leave a document is
counted only while the cursor is in that document.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice

from foreword.document.document import Document
from foreword.document.passage import MIN_LENGTH, Passage
from foreword.errors import ForewordError
from foreword.text.tokens import BOUNDARY, tokenize
from foreword.writer.by_language import ByLanguage
from foreword.writer.forms import FormIds

OPEN_WEIGHT = 2
"""An open document counts double against a note."""

PROMPT_CHARACTERS = 130_000
"""So much unread text is learned before answering. More is left to `step`."""
_MAX_REVEALED = 250
"""So many passages can be taken out of the counts without a wait when the cursor leaves."""


@dataclass(eq=False, slots=True)
class _Tracked:
    document: Document
    is_private: bool
    lent: FormIds
    """The forms of other text that counts only while the cursor is in this document."""
    waiting: dict[Passage, None] = field(default_factory=dict)
    """Read, and due to be counted."""
    counted: dict[Passage, FormIds] = field(default_factory=dict)

    def withholds(self, passage: Passage) -> bool:
        return passage.prose is not None and (self.is_private or passage.shared != passage.prose)


class Memory:
    def __init__(self, counts: ByLanguage, *, learns: bool) -> None:
        """Unless it `learns`, documents are read but not counted."""
        self._learns = learns
        self.counts = counts
        self._tracked: dict[Document, _Tracked] = {}
        self._behind: dict[_Tracked, None] = {}
        self._forms: dict[Passage, FormIds] = {}
        self._focus: _Tracked | None = None
        self._near: set[Passage] = set()
        self._revealed: set[Passage] = set()
        """The focused document's passages that are counted with what they withhold from others."""
        self._has_revealed = False
        self._n_far_changes = 0

    @property
    def version(self) -> tuple[int, int]:
        """Changes whenever anything but the near passages does."""
        return self._n_far_changes, self.counts.version

    def track(self, document: Document, is_private: bool, lent: Sequence[str] = ()) -> None:
        """Follow a document through its edits."""
        tracked = _Tracked(document, is_private, self.counts.forms.encode(lent))
        self._tracked[document] = tracked
        document.on_change = partial(self._note_change, tracked)
        self._note_change(tracked, [], document.passages)

    def forget(self, document: Document) -> None:
        tracked = self._tracked.pop(document)
        document.on_change = None
        if tracked is self._focus:
            self._move_focus(None)
        self._note_change(tracked, document.passages, [])
        del self._behind[tracked]

    def lend(self, document: Document, tokens: Sequence[str]) -> None:
        if tracked := self._tracked.get(document):
            self._count_lent(tracked, -OPEN_WEIGHT)
            tracked.lent = self.counts.forms.encode(tokens)
            self._count_lent(tracked, OPEN_WEIGHT)

    def tracked(self) -> list[tuple[Document, bool, list[str]]]:
        """The arguments of `track` for each document."""
        written = self.counts.forms.written
        return [
            (s.document, s.is_private, [written[form] for form in s.lent.tolist()])
            for s in self._tracked.values()
        ]

    def sharing(self) -> list[Document]:
        """Those that others may learn from, in the order of their opening."""
        return [document for document, tracked in self._tracked.items() if not tracked.is_private]

    def forms(self, passage: Passage) -> FormIds:
        """A read passage's form ids, after a BOUNDARY."""
        if (forms := self._forms.get(passage)) is None:
            forms = self._forms[passage] = self._encode(passage.prose or "")
        return forms

    def focus(self, document: Document, near: Iterable[Passage]) -> None:
        """Keep the `near` passages out of the counts, and put those that were near back in."""
        if (tracked := self._tracked.get(document)) is None:
            raise ForewordError("open the document in the predictor first")
        if tracked is not self._focus:
            self._move_focus(tracked)
        was_near, self._near = self._near, set(near)
        if left := was_near - self._near:
            self._await_counting(tracked, left)
        for passage in self._near - was_near:
            self._uncount(tracked, passage)

    def catch_up_if_quick(self, active: Document) -> None:
        """Learn what has changed in open documents, unless that would keep the writer waiting.

        The `active` one is not read here, since its cursor's passage changes with every key.
        """
        if not self._learns:
            return
        budget = 2 * PROMPT_CHARACTERS
        for tracked in list(self._behind):
            size = len(tracked.document)
            if tracked.document is not active and size <= min(budget, PROMPT_CHARACTERS):
                budget -= size
                while self._advance(tracked):
                    pass
            elif len(tracked.waiting) <= PROMPT_CHARACTERS // MIN_LENGTH:
                while tracked.waiting:
                    self._advance(tracked)
        if self.counts.n_queued <= PROMPT_CHARACTERS // 2:
            self.counts.flush()

    def step(self) -> bool:
        """Read or queue one passage that waits. False if there was none."""
        if tracked := next(reversed(self._behind), None):
            self._advance(tracked)
        return tracked is not None

    def _move_focus(self, tracked: _Tracked | None) -> None:
        if self._focus:
            self._recount(self._focus, [*self._revealed, *self._near])
            self._count_lent(self._focus, -OPEN_WEIGHT)
        if self._has_revealed:
            self.counts.flush()
            self._has_revealed = False
        self._focus, self._near = tracked, set()
        if tracked:
            withholding = filter(tracked.withholds, tracked.counted)
            self._recount(tracked, list(islice(withholding, _MAX_REVEALED)))
            self._count_lent(tracked, OPEN_WEIGHT)

    def _count_lent(self, tracked: _Tracked, weight: int) -> None:
        if tracked is self._focus and self._learns and len(tracked.lent):
            self.counts.queue(tracked.lent, weight)
            self._has_revealed = True
            self._n_far_changes += 1

    def _recount(self, tracked: _Tracked, passages: list[Passage]) -> None:
        for passage in passages:
            self._uncount(tracked, passage)
        self._await_counting(tracked, passages)

    def _forms_to_count(self, tracked: _Tracked, passage: Passage) -> FormIds:
        if tracked.withholds(passage):
            if tracked is not self._focus or len(self._revealed) == _MAX_REVEALED:
                return self._encode("" if tracked.is_private else passage.shared)
            self._revealed.add(passage)
            self._has_revealed = True
        return self.forms(passage)

    def _encode(self, prose: str) -> FormIds:
        return self.counts.forms.encode([BOUNDARY, *tokenize(prose)])

    def _advance(self, tracked: _Tracked) -> bool:
        if tracked.waiting:
            passage, _ = tracked.waiting.popitem()
            forms = tracked.counted[passage] = self._forms_to_count(tracked, passage)
            self.counts.queue(forms, OPEN_WEIGHT)
        elif not tracked.document.read_next():
            del self._behind[tracked]
            return False
        return True

    def _note_change(
        self, tracked: _Tracked, gone: Sequence[Passage], new: Sequence[Passage]
    ) -> None:
        for passage in gone:
            self._uncount(tracked, passage)
            self._forms.pop(passage, None)
        # What replaces a near passage is near too, so a half-typed word is never counted.
        stays_near = bool(gone) and self._near.issuperset(gone) and len(new) <= len(gone) + 1
        self._near.difference_update(gone)
        if stays_near:
            self._near.update(new)
        else:
            self._n_far_changes += 1
        self._await_counting(tracked, [] if stays_near else new)

    def _await_counting(self, tracked: _Tracked, passages: Iterable[Passage]) -> None:
        self._behind[tracked] = None
        if self._learns:
            tracked.waiting.update({p: None for p in passages if p.prose is not None})

    def _uncount(self, tracked: _Tracked, passage: Passage) -> None:
        self._revealed.discard(passage)
        tracked.waiting.pop(passage, None)
        if (forms := tracked.counted.pop(passage, None)) is not None:
            self.counts.queue(forms, -OPEN_WEIGHT)
