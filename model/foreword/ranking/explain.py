"""Where a word's score comes from."""

from foreword.ngrams.model import NgramModel
from foreword.ranking.evidence import Evidence
from foreword.ranking.long_context import NEURAL_SHARE, LongEvidence


def sources(evidence: Evidence, word_id: int) -> dict[str, float]:
    """The shares of the word's first estimate that each order and the writer's text gave.

    They add up to one. The scorer then adjusts the estimate as a whole.
    """
    short = evidence.short if isinstance(evidence, LongEvidence) else evidence
    lexicon, models = evidence.lexicon, evidence.knowledge.models.models
    orders = [0.0] * max(model.order for model in models)
    for model in models:
        for order, part in enumerate(_by_order(model, evidence.context, lexicon.token(word_id))):
            orders[order] += part
    total = float(short.prior[word_id])
    is_offered = word_id < lexicon.n_known and lexicon.vocabulary.offered[word_id]
    from_models = min(float(short.model_scores[word_id]) / total, 1) if is_offered else 0.0
    shares = {
        f"{order}-grams": from_models * part / (sum(orders) or 1)
        for order, part in enumerate(orders, 1)
    }
    shares["document"] = 1 - from_models
    if isinstance(evidence, LongEvidence):
        neural = float(NEURAL_SHARE * evidence.neural[:, word_id].sum() / evidence.prior[word_id])
        shares = {name: share * (1 - neural) for name, share in shares.items()}
        shares["long context"] = neural
    return shares


def _by_order(model: NgramModel, context: list[str], token: str) -> list[float]:
    """Each order keeps what its weight passes on from below, and adds the rest of its score."""
    if (token_id := model.vocabulary.find(token)) is None:
        return []
    parts = [float(model.unigram[token_id])]
    for match in model.matches(context):
        parts = [part * match.weight for part in parts]
        if (score := match.score(token_id)) is None:
            parts.append(0.0)
        elif model.settings.get("smoothing") in ("katz", "stupid-backoff"):
            parts = [0.0] * len(parts) + [score]
        else:
            parts.append(max(score - sum(parts), 0.0))
    return parts
