"""The bundles describe the server's settings in their own files, which must not drift."""

import json
import re

from editors.rig import BUNDLES
from foreword import __version__
from foreword_server.lsp.settings import Settings, parse_settings

MANIFEST = json.loads((BUNDLES / "vscode/package.json").read_text(encoding="utf-8"))


def server_defaults() -> dict:
    return {
        re.sub("_(.)", lambda match: match[1].upper(), field): json.loads(json.dumps(value))
        for field, value in vars(Settings()).items()
    }


def test_the_extension_declares_every_setting_with_the_servers_default():
    declared = {
        name.removeprefix("foreword."): schema["default"]
        for name, schema in MANIFEST["contributes"]["configuration"]["properties"].items()
    }
    assert server_defaults().items() <= declared.items()
    assert parse_settings(declared) == (Settings(), [])


def test_the_extension_has_the_servers_version():
    assert MANIFEST["version"] == __version__


def test_the_neovim_help_shows_every_setting_with_the_servers_default():
    help_text = (BUNDLES / "neovim/doc/foreword.txt").read_text(encoding="utf-8")
    for name, default in server_defaults().items():
        lua = json.dumps(default).replace('"', "'").replace("[", "{ ").replace("]", " }")
        assert f"{name} = {lua}," in help_text
