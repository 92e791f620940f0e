"""A footnote in mid-sentence is prose, and so is the sentence that goes on around it."""

import re

from foreword.markup.mapped import MappedText, Span
from foreword.text.marks import ASIDE_END_MARK, ASIDE_MARK, BREAK

_ASIDE = re.compile(f"{ASIDE_MARK}[^{ASIDE_MARK}{ASIDE_END_MARK}]*{ASIDE_END_MARK}")
_MARK = re.compile(f"[{ASIDE_MARK}{ASIDE_END_MARK}]")


def with_asides_last(prose: MappedText) -> MappedText:
    """One that is not closed stays where it is, as a block of its own."""
    text = prose.text
    if ASIDE_MARK not in text and ASIDE_END_MARK not in text:
        return prose
    asides = [Span(*aside.span()) for aside in _ASIDE.finditer(text)]
    starts, ends = [0, *(a.end for a in asides)], [*(a.start for a in asides), len(text)]
    return prose.select([*map(Span, starts, ends), *asides]).sub(_MARK, lambda _: BREAK)
