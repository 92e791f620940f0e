import json
import zipfile

import numpy as np
import pytest
from lsprotocol import types

from foreword_server.lsp.settings import Settings, parse_settings
from lsp_client import editor

NAME = "We met Quillmere there. Then Quillm‸"


@pytest.mark.parametrize(
    ("given", "problem"),
    [
        (
            {"maxSuggestions": "many"},
            'maxSuggestions must be a whole number from 1 to 50, not "many"',
        ),
        ({"maxSuggestions": True}, "maxSuggestions must be"),
        ({"maxSuggestions": 0}, "maxSuggestions must be"),
        ({"maxSuggestions": 2.5}, "maxSuggestions must be"),
        ({"longContext": 1}, 'longContext must be false or true or "auto", not 1'),
        ({"longContextBudgetMs": 10**400}, "must be a number of milliseconds"),
        ({"longContextModel": " \n"}, "must be a model's name or folder"),
        ({"models": ["default", "a\0.npz"]}, "models must be a list"),
        ({"ghostConfidence": True}, "ghostConfidence must be a number from 0 to 1, not true"),
        ({"models": "a.npz"}, "models must be a list"),
        ({"ghostConfidence": float("nan")}, "ghostConfidence must be"),
        ({"maxSugestions": 3}, "Did you mean maxSuggestions?"),
        ("text", "must be an object"),
    ],
)
def test_a_bad_setting_is_named_and_left_at_its_default(given, problem):
    settings, [message] = parse_settings(given)
    assert settings == Settings() and problem in message


def test_the_section_overrides_the_initial_options():
    initial = {"maxSuggestions": 2, "longContext": True}
    layers = initial, {"maxSuggestions": 3, "longContext": None, "display": "ghost"}, []
    assert parse_settings(*layers) == (Settings(max_suggestions=3, long_context=True), [])


async def test_settings_apply_live_and_a_bad_one_is_reported_once():
    async with editor(options={"maxSuggestions": 3}) as writer:
        assert len(await writer.offered("Thank you ‸")) == 3
        writer.open(NAME)
        writer.configure(learnFromDocuments=False)
        assert "Quillmere" not in await writer.offered()
        for _ in range(2):
            writer.configure(maxSuggestions=-1)
            assert "Quillmere" in await writer.offered()
        assert len(await writer.offered("Thank you ‸")) == 5
        assert len(writer.messages) == 1

        writer.client.set_configuration({"maxSuggestions": 2}, section="foreword")
        writer.client.workspace_did_change_configuration(types.DidChangeConfigurationParams(None))
        await writer.eventually("Thank you ‸", lambda words: len(words) == 2)


async def test_a_model_can_be_chosen_mixed_and_replaced_while_in_use(model_file, tmp_path):
    path = model_file("The zorblat needs oil.")
    options = {"models": [path.name], "learnFromWorkspace": False}
    async with editor(options=options, folder=tmp_path) as writer:
        assert await writer.offered("The z‸") == ["zorblat"]
        model_file("The zyxxel needs oil.")
        assert await writer.offered("The z‸") == ["zorblat"]
        writer.configure(models=[str(path), "default"])
        words = await writer.offered("The z‸")
        assert words[0] == "zyxxel" and len(words) == 5


async def test_a_bad_model_gets_one_message_and_the_default(model_file, tmp_path):
    (tmp_path / "cut.npz").write_bytes(model_file("Some words.").read_bytes()[:-90])
    with (
        zipfile.ZipFile(tmp_path / "new.npz", "w") as archive,
        archive.open("foreword.npy", "w") as file,
    ):
        np.save(file, np.frombuffer(json.dumps({"version": 99}).encode(), np.uint8))
    causes = {"[gone](command:x).npz": "cannot read", "cut.npz": "truncated", "new.npz": "newer"}
    async with editor(folder=tmp_path) as writer:
        await writer.offered("Thank ‸")
        for name in causes:
            for n_words in (3, 4):
                writer.configure(models=[name], maxSuggestions=n_words)
                assert (await writer.offered("Thank you very ‸"))[0] == "much"
        for message, cause in zip(writer.messages, causes.values(), strict=True):
            assert cause in message and "](" not in message


async def test_a_missing_long_context_model_gets_one_message_and_ngram_answers(tmp_path):
    options = {"longContext": True, "longContextModel": str(tmp_path)}
    async with editor(options=options) as writer:
        words = await writer.eventually("Thank you very ‸", lambda _: writer.messages)
        assert words[0] == "much" and len(writer.messages) == 1
