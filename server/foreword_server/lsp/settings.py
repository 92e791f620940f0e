"""The server's settings. A bad one falls back to its default and never stops completion."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from foreword.neural import DEFAULT_MODEL
from foreword.ngrams.mixture import DEFAULT
from foreword.predictor import DEFAULT_LIMIT
from foreword.ranking.ghost import DEFAULT_CONFIDENCE

SECTION = "foreword"


@dataclass(frozen=True)
class Settings:
    max_suggestions: int = DEFAULT_LIMIT
    models: tuple[str, ...] = (DEFAULT,)
    learn_from_documents: bool = True
    learn_from_workspace: bool = True
    ghost_confidence: float = DEFAULT_CONFIDENCE
    long_context: bool = False
    long_context_budget_ms: float = 40
    long_context_model: str = DEFAULT_MODEL


def _is_between(low: float, high: float, *kinds: type) -> Callable[[Any], bool]:
    return lambda value: type(value) in kinds and low <= value <= high


def _is_name(value: Any) -> bool:
    return isinstance(value, str) and bool(value.strip()) and "\0" not in value


def _is_names(value: Any) -> bool:
    return isinstance(value, list) and all(map(_is_name, value))


_SWITCH = (lambda value: isinstance(value, bool), "true or false")
_RULES: dict[str, tuple[str, Callable[[Any], bool], str]] = {
    "maxSuggestions": ("max_suggestions", _is_between(1, 50, int), "a whole number from 1 to 50"),
    "models": ("models", _is_names, 'a list of paths, where "default" is the bundled model'),
    "learnFromDocuments": ("learn_from_documents", *_SWITCH),
    "learnFromWorkspace": ("learn_from_workspace", *_SWITCH),
    "ghostConfidence": ("ghost_confidence", _is_between(0, 1, int, float), "a number from 0 to 1"),
    "longContext": ("long_context", *_SWITCH),
    "longContextBudgetMs": (
        "long_context_budget_ms",
        _is_between(0, 1e12, int, float),
        "a number of milliseconds",
    ),
    "longContextModel": ("long_context_model", _is_name, "a model's name or folder"),
}
_EDITOR_SETTINGS = {"display", "languages", "filetypes", "serverPath", "trace", "enabled", "keys"}


def parse_settings(*layers: Any) -> tuple[Settings, list[str]]:
    """The settings, where a later layer overrides an earlier, and what was wrong with them."""
    given: dict[str, Any] = {}
    problems = []
    for layer in layers:
        if isinstance(layer, Mapping):
            given |= {name: value for name, value in layer.items() if value is not None}
        elif layer:  # Lua cannot tell an empty object from an empty list.
            problems.append("the settings must be an object. Using the defaults.")
    values: dict[str, Any] = {}
    for name, value in given.items():
        if name in _RULES:
            field, is_valid, expected = _RULES[name]
            if is_valid(value):
                values[field] = tuple(value) if isinstance(value, list) else value
            else:
                shown = json.dumps(value, ensure_ascii=False)[:60]
                problems.append(f"{name} must be {expected}, not {shown}. Using its default.")
        elif name not in _EDITOR_SETTINGS:
            hint = "".join(
                f" Did you mean {meant}?" for meant in get_close_matches(name, _RULES, 1)
            )
            problems.append(f"there is no setting named {name[:60]}.{hint}")
    return Settings(**values), problems
