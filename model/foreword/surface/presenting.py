"""Passes ranked words through the gates, and writes out those that remain."""

from collections.abc import Container, Iterator
from dataclasses import replace
from itertools import islice

from foreword.context.context import Context
from foreword.context.language import looks_like_data
from foreword.ranking.rank import RARE, Ranking
from foreword.surface.casing import written_form
from foreword.surface.finished import N_SEEN, is_finished
from foreword.surface.listed_phrases import with_listed
from foreword.surface.relatives import possessive, with_relatives
from foreword.surface.suggestion import Suggestion
from foreword.surface.tact import withheld_after
from foreword.text.tokens import fold

_NEGLIGIBLE_SHARE = 0.003
_LETTERS_FOR_A_SLUR = 4
_N_HEADS = 2
"""So many of the best words bring their relatives."""


def present(context: Context, ranking: Ranking, limit: int, *, automatic: bool) -> list[Suggestion]:
    """A list that is `automatic`, and so was not asked for, leaves a finished word alone."""
    withheld = () if context.typed else _not_to_volunteer(context)
    if withheld is None:
        return []
    whole_id = context.lexicon.find(context.prefix)
    whole_chance = sum(c.probability for c in ranking.candidates if c.word_id == whole_id)
    written = _written(context, ranking, withheld, whole_chance)
    found = list(islice((s for s in written if s.word != context.typed), max(limit, N_SEEN)))
    if all(s.is_correction for s in found) and (owned := possessive(context, ranking.estimate)):
        return owned
    may_be_finished = automatic and context.typed
    if may_be_finished and is_finished(context, found, whole_chance, ranking.other_chance):
        return []
    return found[:limit]


def present_list(
    context: Context, ranking: Ranking, limit: int, *, automatic: bool
) -> list[Suggestion]:
    """The same, without the word that already follows the cursor, and with spaces and elision."""
    suggestions = present(context, ranking, limit + 1, automatic=automatic)
    rows = [s for s in suggestions if context.typed or fold(s.word) != context.next_word][:limit]
    rows = with_listed(context, ranking.estimate, rows, limit, automatic=automatic)
    if context.lead or context.touches_word:
        return [replace(s, word=context.lead + s.word + " " * context.touches_word) for s in rows]
    return rows


def _not_to_volunteer(context: Context) -> Container[str] | None:
    """None where no word is."""
    if context.language_log_odds < 0 or looks_like_data(context.before):
        return None
    return withheld_after(context.history, context.language)


def _written(
    context: Context, ranking: Ranking, withheld: Container[str], whole_chance: float
) -> Iterator[Suggestion]:
    lexicon = context.lexicon
    # Beside a finished word, or an apostrophe's usual ending, `withoutdoors` would be nonsense.
    if context.prefix.endswith("'"):
        whole_chance = max((c.probability for c in ranking.candidates), default=0)
    least = _NEGLIGIBLE_SHARE * whole_chance
    for n, (word_id, probability, capital_chance, is_correction) in enumerate(ranking.candidates):
        if (token := lexicon.token(word_id)) in withheld or _is_slur_too_early(context, word_id):
            continue
        if not context.markup.reserved.isdisjoint(token):
            continue
        # Before a letter is typed, checking every new word's spelling would take too long.
        if not context.typed and not context.usage.is_meant(word_id):
            continue
        if is_correction and probability < 10 * least:
            continue
        if probability < least and lexicon.unigram[word_id] < RARE:
            continue
        if word := written_form(context, word_id, capital_chance):
            suggestion = Suggestion(word, probability, is_correction, word_id)
            if ranking.is_forgiving and n < _N_HEADS:
                yield from with_relatives(context, ranking.estimate, suggestion)
            else:
                yield suggestion


def _is_slur_too_early(context: Context, word_id: int) -> bool:
    """For a word that the models never offer, but that the writer has used and not listed."""
    lexicon = context.lexicon
    if len(context.prefix) >= _LETTERS_FOR_A_SLUR or lexicon.is_new(word_id):
        return False
    return not lexicon.vocabulary.offered[word_id] and not context.usage.is_listed(word_id)
