"""One continuation, of one word or several, for when it is probably right and saves keys."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from foreword.context.context import Context, is_shouted
from foreword.context.reading import ContextReader
from foreword.ranking.rank import rank
from foreword.sources.panel import Opinions
from foreword.surface.listed_phrases import is_abbreviation, listed_ghost
from foreword.surface.presenting import present
from foreword.surface.relatives import compound_ending
from foreword.text.tokens import fold

DEFAULT_CONFIDENCE = 0.5
MAX_STEPS = 16
_N_TRIED = 3
# How far the bar moves from a confidence of 0.5, chosen on blogs, documents, fiction and mail.
_WORD_SHIFTS = (0.04, 0.04, 0, 0, -0.04)
"""By the keys that the first word saves."""
_PHRASE_SHIFT = -0.08
_LAST_LETTER_SHIFT = 0.3
"""For a phrase that starts where a word lacks one letter, which the writer is about to type."""
_LIKELY_MARK = 0.5
_SURE_END = 0.8
"""Writers end a sentence by habit, and would double a mark that came with the last word."""
_USUAL_COMPOUND = 0.74
_COMPOUND_IN_A_REPEAT = 0.6
_REPEATED_WORD = 0.93
"""The reranker judges words one by one, and so underrates a phrase that is being written again."""


class Phrase(NamedTuple):
    text: str
    """From the start of the fragment typed, which it extends exactly."""
    chance: float


class PhraseSearch(NamedTuple):
    reader: ContextReader
    consult: Callable[[Context], Opinions]

    def best(self, context: Context, confidence: float) -> Phrase | None:
        """It grows while it is sure enough, and while the keys that it should save rise."""
        if is_abbreviation(context):
            return None  # Tab belongs to what it stands for, which only the list can show.
        listed = listed_ghost(context, self.consult(context).estimate)
        if listed and listed.probability >= confidence:
            return Phrase(context.lead + listed.word, listed.probability)
        best, most_saved, further_bar = None, -1.0, _bar(confidence, _PHRASE_SHIFT)
        for phrase in self._ever_longer(context, further_bar):
            n_saved = len(phrase.text) - len(context.fragment) - 1  # Accepting takes a key too.
            bar = further_bar if best else _bar(confidence, _WORD_SHIFTS[min(n_saved, 4)])
            if phrase.chance < bar or phrase.chance * n_saved <= most_saved:
                break
            best, most_saved = phrase, phrase.chance * n_saved
            if not n_saved:
                further_bar = _bar(confidence, _LAST_LETTER_SHIFT)
        # Tab after Tab must find something, if only a full stop.
        return best if most_saved > 0 or (context.needs_space and not confidence) else None

    def _ever_longer(self, context: Context, least_chance: float) -> Iterator[Phrase]:
        """Each adds the likeliest word or mark, up to the sentence's end or the next word."""
        phrase, last = Phrase("", 1.0), ""
        for _ in range(MAX_STEPS):
            step, chance = self._likeliest(context)
            if (
                not step
                or phrase.chance * chance < least_chance
                or fold(step) in (context.next_word, last)
            ):
                return
            is_word = step[0].isalnum()
            if not is_word and context.next_word:
                return
            phrase = Phrase(phrase.text + context.lead * is_word + step, phrase.chance * chance)
            if step != ",":
                yield phrase
            # The words after a shouted one could be in either case.
            if (not is_word and step != ",") or is_shouted(context.typed):
                return
            context, last = self.reader.followed_by(context, step), fold(step)

    def _likeliest(self, context: Context) -> tuple[str, float]:
        """Until the space is typed, a word's chance includes the chance that any word comes."""
        opinions = self.consult(context)
        if context.needs_space:
            mark, chance = opinions.estimate.likeliest_mark()
            if chance > (_SURE_END if context.is_draft and mark != "," else _LIKELY_MARK):
                return mark, chance
        ranking = rank(context, opinions, _N_TRIED, forgiving=False)
        offered = present(context, ranking, _N_TRIED, automatic=True)
        extending = [s for s in offered if s.word.startswith(context.typed)]
        if not (
            best := max(extending, key=lambda suggestion: suggestion.probability, default=None)
        ):
            return "", 0.0
        is_repeat = context.usage.window.always_follows(best.word_id)
        ending, ending_share = compound_ending(context, best)
        has_ending = ending_share > (_COMPOUND_IN_A_REPEAT if is_repeat else _USUAL_COMPOUND)
        chance = best.probability * (ranking.estimate.word_share() if context.needs_space else 1)
        return best.word + ending * has_ending, max(chance, _REPEATED_WORD * is_repeat)


def _bar(confidence: float, shift: float) -> float:
    """A confidence of 0 or 1 stays as it is."""
    return confidence + shift * 4 * confidence * (1 - confidence)
