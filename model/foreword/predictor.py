"""The library's front door: documents and cursors in, suggestions out."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from foreword.context.context import Context
from foreword.context.joined import is_two_words
from foreword.context.reading import ContextReader
from foreword.document.document import Document
from foreword.markup import Markup
from foreword.ngrams.mixture import DEFAULT, Mixture, ModelSource, load_models
from foreword.ngrams.repertoire import Repertoire
from foreword.phrases.ghost import Ghostwriter
from foreword.phrases.listing import with_phrase
from foreword.phrases.search import DEFAULT_CONFIDENCE, PhraseSearch
from foreword.ranking.rank import rank
from foreword.sources import built_in_sources
from foreword.sources.neural import NeuralSource
from foreword.sources.panel import Panel
from foreword.surface.presenting import present_list
from foreword.surface.suggestion import Suggestion
from foreword.writer.writer import Writer

DEFAULT_LIMIT = 8


class Predictor:
    """Not safe for two threads at once."""

    def __init__(
        self,
        models: ModelSource | Sequence[ModelSource] | Mixture = DEFAULT,
        *,
        learn: bool = True,
        downloaded: bool = True,
    ) -> None:
        """`models` are paths, loaded models or "default". `learn` mixes in the writer's text.

        `downloaded` adds the languages in the user's cache.
        """
        named = models.models if isinstance(models, Mixture) else load_models(models)
        self.writer = Writer(Repertoire(named, uses_downloads=downloaded), learns=learn)
        self.models = next(iter(self.writer.repertoire.loaded.values()))
        """Those of English, or else of the first language named."""
        self.reader = ContextReader()
        self.long_context = NeuralSource(self.models.vocabulary, self.writer.lead_in)
        self.sources = Panel([*built_in_sources(learns=learn), self.long_context])
        self._phrases = PhraseSearch(self.reader, lambda context: self.sources.consult(context))
        self._ghostwriter = Ghostwriter(self.context_at, self._phrases)

    def context_at(self, document: Document, offset: int, accepted: bool = False) -> Context | None:
        """None where no word of prose can stand. After an accepted word, it is the next one's."""
        needs_space = accepted and bool(document.text(max(offset - 1, 0), offset).strip())
        if not (focus := self.writer.focus(document, offset, " " * needs_space)):
            return None
        context = self.reader.read(focus)
        if context.touches_word and not is_two_words(context):
            return None
        return context._replace(needs_space=True) if needs_space else context

    def complete(
        self,
        document: Document,
        offset: int,
        limit: int = DEFAULT_LIMIT,
        automatic: bool = False,
        *,
        accepted: bool = False,
        phrase: bool = False,
    ) -> tuple[str, list[Suggestion]]:
        """The fragment of a word before a cursor in an open document, and what to put for it.

        If the text before the cursor was just `accepted`, next words come with their own space.
        With `phrase`, the last suggestion may be one.
        """
        if not (context := self.context_at(document, offset, accepted)):
            return "", []
        ranking = rank(context, self.sources.consult(context), limit)
        rows = present_list(context, ranking, limit, automatic=automatic)
        if phrase:
            rows = with_phrase(context, rows, self._phrases, limit)
        return context.fragment, rows

    def ghost(
        self,
        document: Document,
        offset: int,
        confidence: float = DEFAULT_CONFIDENCE,
        *,
        automatic: bool = True,
        accepted: bool = False,
    ) -> tuple[str, str | None]:
        """The fragment before the cursor, and a likely enough word or phrase that extends it.

        Unless it is `automatic`, it is the best one however unsure.
        """
        return self._ghostwriter.at(
            document, offset, confidence, automatic=automatic, accepted=accepted
        )

    def suggest(
        self,
        text: str,
        limit: int = DEFAULT_LIMIT,
        markup: Markup = Markup.PLAIN,
        automatic: bool = False,
    ) -> list[Suggestion]:
        """The best words to end or continue `text` with. Nothing of it is remembered."""
        with self.opened(Document(text, markup)) as document:
            self.catch_up()
            return self.complete(document, len(text), limit, automatic)[1]

    @contextmanager
    def opened(self, document: Document) -> Iterator[Document]:
        self.writer.open(document)
        try:
            yield document
        finally:
            self.writer.close(document)

    def step(self) -> bool:
        """Do a moment's worth of the learning that answers do not wait for. False when done."""
        return self.writer.step()

    def catch_up(self) -> None:
        while self.step():
            pass
