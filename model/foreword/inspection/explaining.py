"""Where each suggestion's score comes from."""

from foreword.document.document import Document
from foreword.markup import Markup
from foreword.predictor import DEFAULT_LIMIT, Predictor
from foreword.surface.suggestion import Suggestion


def explain(
    predictor: Predictor,
    text: str,
    limit: int = DEFAULT_LIMIT,
    markup: Markup = Markup.PLAIN,
    automatic: bool = False,
) -> list[tuple[Suggestion, dict[str, float]]]:
    """What `suggest` gives, each with the shares of its first estimate by source."""
    with predictor.opened(Document(text, markup)) as document:
        predictor.catch_up()
        _, suggestions = predictor.complete(document, len(text), limit, automatic)
        if not (context := predictor.context_at(document, len(text))):
            return []
        opinions = predictor.sources.consult(context)
        listed = context.lexicon.unknown  # The id of a word list's phrases and abbreviations.
        return [
            (row, {"document": 1.0} if row.word_id == listed else opinions.explain(row.word_id))
            for row in suggestions
        ]
