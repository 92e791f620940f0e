"""One continuation, of one word or several, for when it is probably right and saves keys."""

from collections.abc import Callable

from foreword.ranking.evidence import Evidence
from foreword.ranking.rank import Suggestion, rank

DEFAULT_CONFIDENCE = 0.5
MAX_WORDS = 10
_FURTHER_WORD = 0.7
"""A wrong last word spoils the whole phrase, so each further one must be this likely."""
_SMALL_GAIN_MARGIN = 0.5


def ghost_text(
    evidence: Evidence, typed: str, confidence: float, refine: Callable[[Evidence, str], Evidence]
) -> str | None:
    """The text from the start of `typed`, which it extends exactly.

    `refine` may add to the evidence for a further word, given the ghost text so far.
    """
    first = _likeliest(evidence, typed)
    if not first or first.probability < confidence:
        return None
    text, last, probability = first.word, first.word, first.probability
    best = text if _is_worth_showing(probability, len(text) - len(typed), confidence) else None
    for _ in range(MAX_WORDS - 1):
        evidence = refine(evidence.followed_by(last.replace("’", "'")), text)
        further = _likeliest(evidence, "")
        if not further or (chance := further.probability * evidence.word_share) < _FURTHER_WORD:
            break
        text, last, probability = f"{text} {further.word}", further.word, probability * chance
        if not _is_worth_showing(probability, len(text) - len(typed), confidence):
            break
        best = text
    return best


def _likeliest(evidence: Evidence, typed: str) -> Suggestion | None:
    extending = [s for s in rank(evidence, typed, 3, forgiving=False) if s.word.startswith(typed)]
    return max(extending, key=lambda suggestion: suggestion.probability, default=None)


def _is_worth_showing(probability: float, n_letters: int, confidence: float) -> bool:
    """The fewer keys a ghost text saves, the surer it must be to deserve a glance."""
    saved = n_letters - 1
    return saved > 0 and probability >= confidence + (1 - confidence) * _SMALL_GAIN_MARGIN / saved
