"""Every setting, declared once. A bad one falls back to its default and never stops completion.

After a change here, `editors/write_settings.py` updates the editors and the manual.
"""

import json
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from foreword.neural import DEFAULT_MODEL
from foreword.ngrams.mixture import DEFAULT
from foreword.phrases.search import DEFAULT_CONFIDENCE

SECTION = "foreword"

_Name = Annotated[str, Meta(pattern=r"^(?=\s*\S)[^\x00]*$")]


def _about(description: str, **extra: Any) -> Meta:
    """`expected` words the message for a bad value, where the type and bounds would do it badly.

    An untrusted workspace in VS Code cannot set what is `restricted`. `scope` is VS Code's too.
    """
    return Meta(description=description, extra_json_schema=extra)


class Settings(Struct, frozen=True, rename="camel"):
    max_suggestions: Annotated[
        int,
        Meta(ge=1, le=50),
        _about("The most rows in the list."),
    ] = 5
    ghost_confidence: Annotated[
        float,
        Meta(ge=0, le=1),
        _about("How sure ghost text must be. Higher values make it rarer, and more often right."),
    ] = DEFAULT_CONFIDENCE
    learn_from_documents: Annotated[
        bool,
        _about(
            "Learns words and phrases from your writing, in memory only. "
            "`false` turns all learning off; word lists still apply."
        ),
    ] = True
    learn_from_workspace: Annotated[
        bool, _about("Also learns from the workspace's prose files that are not open.")
    ] = True
    learn_from: Annotated[
        tuple[_Name, ...],
        _about(
            "Folders whose prose files are learned from wherever you write, such as a notes "
            "vault. A path is absolute or starts with `~`. A workspace cannot set this.",
            expected="a list of folders",
            scope="machine",
        ),
    ] = ()
    models: Annotated[
        tuple[_Name, ...],
        _about(
            "The models to mix: `default` for the bundled one, or files made by `foreword build`. "
            "A path may start with `~`. A relative one starts at the first workspace folder.",
            expected='a list of paths, where "default" is the bundled model',
            restricted=True,
        ),
    ] = (DEFAULT,)
    long_context: Annotated[
        Literal["auto", True, False],
        _about(
            "Adds a small neural model that reads further back. `auto` uses it once it has been "
            "downloaded, and `true` also says so if it is missing."
        ),
    ] = "auto"
    long_context_budget_ms: Annotated[
        float,
        Meta(ge=0, le=1e12),
        _about(
            "How many milliseconds a suggestion may wait for the neural model.",
            expected="a number of milliseconds",
        ),
    ] = 40
    long_context_model: Annotated[
        _Name,
        _about(
            "The neural model: the name or folder that you gave to `foreword download`.",
            expected="a model's name or folder",
            restricted=True,
        ),
    ] = DEFAULT_MODEL


class EditorSettings(Struct, frozen=True, rename="camel"):
    """The editors act on these themselves, and the server lets them pass."""

    enabled: Annotated[
        bool,
        _about("`false` pauses Foreword and stops the server.", scope="language-overridable"),
    ] = True
    display: Annotated[
        Literal["auto", "list", "ghost"],
        _about(
            "`auto` shows grey text at the cursor when Foreword is fairly sure, and otherwise the "
            "list once you pause. `list` shows the list after each space and letter. `ghost` "
            "shows grey text, and the list only on request."
        ),
    ] = "auto"
    list_delay_ms: Annotated[
        int,
        Meta(ge=0, le=10_000),
        _about("How many milliseconds you must pause for `auto` to show the list."),
    ] = 400
    auto_space: Annotated[
        bool,
        _about("Accepting adds a space, which punctuation, a closing mark or Enter takes back."),
    ] = False
    server_path: Annotated[
        str,
        _about(
            "The full path of `foreword`, if it is not on `PATH` or in `~/.local/bin`.",
            expected="a path",
            restricted=True,
            scope="machine-overridable",
        ),
    ] = ""


class VSCodeSettings(EditorSettings, frozen=True):
    languages: Annotated[
        tuple[str, ...],
        _about(
            "The language ids in which Foreword is active. `scminput` is the Source Control box."
        ),
    ] = (
        *("markdown", "mdx", "quarto", "rmd", "latex", "typst", "restructuredtext", "asciidoc"),
        *("org", "plaintext", "git-commit", "scminput"),
    )


class NeovimSettings(EditorSettings, frozen=True):
    filetypes: Annotated[
        tuple[str, ...],
        _about("Where Foreword is active."),
    ] = (
        *("markdown", "mdx", "quarto", "rmd", "pandoc", "tex", "plaintex", "typst", "rst"),
        *("asciidoc", "org", "mail", "text", "gitcommit"),
    )
    keys: Annotated[bool, _about("`false` maps no default key.")] = True
    own_list: Annotated[
        bool,
        _about("`false` feeds the menu of blink.cmp or nvim-cmp, whose keys then apply."),
    ] = True


_FIELDS = {field.encode_name: field for field in msgspec.structs.fields(Settings)}
_LEFT_TO_EDITORS = {
    "trace",  # VS Code's language client has this one.
    *VSCodeSettings.__struct_encode_fields__,
    *NeovimSettings.__struct_encode_fields__,
}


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
        if field := _FIELDS.get(name):
            try:
                values[field.name] = msgspec.convert(value, field.type)
            except msgspec.ValidationError:
                wanted = expected(msgspec.json.schema(field.type))
                shown = json.dumps(value, ensure_ascii=False)[:60]
                problems.append(f"{name} must be {wanted}, not {shown}. Using its default.")
        elif name not in _LEFT_TO_EDITORS:
            hint = "".join(
                f" Did you mean {meant}?" for meant in get_close_matches(name, _FIELDS, 1)
            )
            problems.append(f"there is no setting named {name[:60]}.{hint}")
    return Settings(**values), problems


def expected(schema: Mapping[str, Any]) -> str:
    """What a setting's JSON Schema allows, in words."""
    if "expected" in schema:
        return str(schema["expected"])
    if "enum" in schema:
        return " or ".join(map(json.dumps, schema["enum"]))
    kind = {
        "array": "a list",
        "boolean": "true or false",
        "integer": "a whole number",
        "number": "a number",
        "string": "a string",
    }[schema["type"]]
    bounds = {"minimum": "from", "maximum": "to"}
    return " ".join([kind, *(f"{word} {schema[b]}" for b, word in bounds.items() if b in schema)])
