"""What has an opinion on the next word. Each source refines the estimate of those before it."""

from foreword.sources.cache import CacheSource
from foreword.sources.listed import WordListSource
from foreword.sources.ngrams import NgramSource
from foreword.sources.source import Source
from foreword.sources.vectors import VectorSource


def built_in_sources(*, learns: bool) -> list[Source]:
    """In the order in which they are asked."""
    learning: list[Source] = [CacheSource(), VectorSource()] if learns else []
    return [NgramSource(), *learning, WordListSource()]
