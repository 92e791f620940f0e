"""Write the server's settings and the downloads' sizes into the editors' bundles and the manual."""

import json
import re
import textwrap
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec

from foreword_server.lsp.settings import NeovimSettings, Settings, VSCodeSettings, expected

ROOT = Path(__file__).resolve().parent.parent
NOTICE = "Written by editors/write_settings.py. Do not edit."
# On Linux with Python 3.11, rounded up. Other systems differ by a few.
DOWNLOADS_MB = {"server": 25, "context": 45, "neuralModel": 270, "languages": 60}

_TABLE = r"(?<=\| Default \| Meaning \|\n\|---\|---\|---\|\n)(\|.*\n)*"
_HELP_EXAMPLE = r"(?<=\trequire\('foreword'\)\.setup\(\{\n)(\t  .*\n)*"

Schemas = dict[str, dict[str, Any]]


def current_texts() -> dict[str, str]:
    """What each file should hold, by its path in the repository."""
    server, vscode, neovim = map(_schemas, (Settings, VSCodeSettings, NeovimSettings))
    prefixed = {f"foreword.{name}": schema for name, schema in vscode.items()}
    parts = {
        "docs/settings.md": (_TABLE, _rows(server, json.dumps)),
        "docs/vscode.md": (_TABLE, _rows(prefixed, json.dumps)),
        "docs/neovim.md": (_TABLE, _rows(neovim, _lua)),
        "editors/neovim/doc/foreword.txt": (_HELP_EXAMPLE, _help(neovim | server)),
    }
    declared = {"notice": NOTICE, "extension": vscode, "server": server, "sizes": DOWNLOADS_MB}
    return {
        "editors/vscode/settings.json": json.dumps(declared, indent=2) + "\n",
        "editors/neovim/lua/foreword/options.lua": _options(neovim),
        "editors/neovim/lua/foreword/install/sizes.lua": (
            f"-- {NOTICE}\nreturn {_lua(DOWNLOADS_MB)}\n"
        ),
        **{path: _with_part(path, *part) for path, part in parts.items()},
    }


def _schemas(kind: type) -> Schemas:
    """Each setting's JSON Schema. VS Code needs the type that msgspec leaves out of a choice."""
    properties = msgspec.json.schema(kind)["$defs"][kind.__name__]["properties"]
    for schema in properties.values():
        if all(isinstance(choice, str) for choice in schema.get("enum", [None])):
            schema["type"] = "string"
    return dict(properties)


def _with_part(path: str, pattern: str, part: str) -> str:
    before, _, after = re.split(pattern, (ROOT / path).read_text(encoding="utf-8"))
    return before + part + after


def _meaning(schema: dict[str, Any]) -> str:
    if "minimum" in schema and "expected" not in schema:
        return f"{schema['description']} {expected(schema).capitalize()}."
    return str(schema["description"])


def _rows(schemas: Schemas, literal: Callable[[Any], str]) -> str:
    return "".join(
        f"| `{name}` | `{literal(schema['default'])}` | {_meaning(schema)} |\n"
        for name, schema in schemas.items()
    )


def _help(schemas: Schemas) -> str:
    lines = []
    for name, schema in schemas.items():
        lines += [f"-- {line}" for line in textwrap.wrap(_meaning(schema), 65)]
        lines.append(f"{name} = {_lua(schema['default'])},")
    return "".join(f"\t  {line}\n" for line in lines)


def _options(schemas: Schemas) -> str:
    lines = [f"-- {NOTICE}", "-- stylua: ignore", "return {"]
    for name, schema in schemas.items():
        rules = {
            key: schema[key] for key in ("default", "enum", "minimum", "maximum") if key in schema
        }
        lines.append(f"  {name} = {_lua(rules | {'expected': expected(schema)})},")
    return "\n".join([*lines, "}\n"])


def _lua(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_lua(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "{ " + ", ".join(map(_lua, value)) + " }"
    return repr(value) if isinstance(value, str) else json.dumps(value)


if __name__ == "__main__":
    for path, text in current_texts().items():
        (ROOT / path).write_text(text, encoding="utf-8", newline="\n")
