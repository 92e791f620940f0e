"""What the page can ask. Questions and answers are plain JSON."""

import os
from collections.abc import Callable, Mapping
from dataclasses import asdict
from pathlib import Path
from threading import Lock
from typing import Any

from foreword import Document, ForewordError, Markup, Predictor
from foreword.document.cursor import find_cursor
from foreword.files.stamp import stamp
from foreword.inspection import inspect_model
from foreword.inspection.explaining import explain
from foreword.ngrams.file import load_model

Json = dict[str, Any]

MAX_CHARACTERS = 100_000
"""The whole text is read again at every key."""


class Api:
    """Any thread may ask. Only the model in use is in memory, with its long-context process."""

    def __init__(
        self,
        models: Mapping[str, Path],
        make_predictor: Callable[[str], Predictor],
        blocked: frozenset[str] = frozenset(),
    ) -> None:
        self._models, self._make_predictor, self._blocked = models, make_predictor, blocked
        first = next(iter(models))
        self._in_use = first, self._version(first)
        self._predictor = make_predictor(first)
        self._predicting, self._inspecting = Lock(), Lock()
        self._inspections: dict[str, tuple[str, Json]] = {}

    def setup(self, _: Json) -> Json:
        """The page keeps asking this, to notice a rebuilt model and a server that is away."""
        models = [{"name": name, "version": self._version(name)} for name in self._models]
        return {"models": models, "maxCharacters": MAX_CHARACTERS}

    def suggest(self, question: Json) -> Json:
        """The text comes cut at the caret, so no offset has to mean the same in two languages."""
        name = self._model_in(question)
        before, after = _string(question, "before"), _string(question, "after")
        markup = Markup.MARKDOWN if question.get("markdown") else Markup.PLAIN
        automatic = bool(question.get("automatic"))
        if len(before) + len(after) > MAX_CHARACTERS:
            raise ForewordError(f"the playground takes up to {MAX_CHARACTERS:,} characters")
        cursor = find_cursor(Document(before + after, markup), len(before))
        if not cursor or cursor.touches_word:  # Only the text before the caret is explained.
            return {"typed": "", "suggestions": []}
        with self._predicting:
            if (wanted := (name, self._version(name))) != self._in_use:
                predictor = self._make_predictor(name)
                self._predictor.long_context.stop()
                self._in_use, self._predictor = wanted, predictor
            explained = explain(self._predictor, before, markup=markup, automatic=automatic)
        suggestions = [s.as_json() | {"sources": sources} for s, sources in explained]
        return {"typed": cursor.typed, "suggestions": suggestions}

    def inspect(self, question: Json) -> Json:
        name = self._model_in(question)
        with self._inspecting:
            version = self._version(name)
            if name not in self._inspections or self._inspections[name][0] != version:
                path = self._models[name]
                found = inspect_model(load_model(path), path, blocked=self._blocked)
                answer = asdict(found) | {"settings": found.described_settings()}
                self._inspections[name] = version, answer
            return self._inspections[name][1]

    def close(self) -> None:
        self._predictor.long_context.stop()

    def _version(self, name: str) -> str:
        """It changes with the file, and with the process, whose options may differ."""
        return f"{os.getpid()} {stamp(self._models[name])}"

    def _model_in(self, question: Json) -> str:
        if (name := _string(question, "model")) not in self._models:
            raise ForewordError("that model is not among those that the playground started with")
        return name


def _string(question: Json, key: str) -> str:
    if not isinstance(value := question.get(key), str):
        raise ForewordError(f'"{key}" must be a string')
    return value
