"""Getting a language: the download, a model of one's own, the hint, and a damaged file."""

import re
import subprocess
import sys

import pytest

from foreword import Predictor
from foreword.languages import LANGUAGES
from foreword.ngrams.file import load_model
from foreword.ngrams.repertoire import download_path
from foreword_server.cli import main
from lsp_client import editor
from typing_aids import offered

GERMAN = "Wir haben gestern lange über die Reise gesprochen, und ich weiß nicht, ob das geht. "


def listing(capsys):
    main(["download", "--list"])
    return [line.split() for line in capsys.readouterr().out.splitlines()]


async def test_one_hint_names_the_command_and_its_language_needs_no_restart(wordfreq, capsys):
    async with editor(options={"longContext": False}) as writer:
        for _ in range(2):
            assert await writer.offered(f"{GERMAN}Es ist vielle‸") == []
        assert writer.messages == [
            "Foreword: to get suggestions in German, run `foreword download de`"
        ]
        assert ["de", "German", "not", "downloaded"] in listing(capsys)

        main(["download", "German"])
        assert "CC BY-SA 4.0" in capsys.readouterr().out
        assert ["de", "German", "downloaded"] in listing(capsys)
        assert "Language: German, loads when you write it" in await writer.status()
        assert (await writer.offered(f"{GERMAN}Es ist vielle‸"))[0] == "vielleicht"
        assert "Language: German, in use" in await writer.status()


async def test_a_quotation_brings_no_hint():
    async with editor() as writer:
        await writer.offered("She said: ich bin ein Berliner, und ‸")
        assert writer.messages == []


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("xx", "no language 'xx': choose from de"),
        ("Danish", "no language 'Danish'"),
        ("en", "needs no download"),
    ],
)
def test_a_wrong_code_is_refused_before_any_work(name, message):
    with pytest.raises(SystemExit, match=message):
        main(["download", "de", name])
    assert not download_path(LANGUAGES["de"]).exists()


def test_without_the_extra_the_message_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "wordfreq", None)
    with pytest.raises(SystemExit, match=r'"\.\[languages\]"`, then `foreword download de`'):
        main(["download", "de-AT"])


def test_writing_does_not_import_wordfreq(all_languages):
    script = (
        "import sys; from foreword import Predictor;"
        f"print(Predictor().suggest({GERMAN + 'vielle'!r})[0].word, 'wordfreq' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [
        b"vielleicht",
        b"False",
    ]


def test_a_tagged_model_takes_the_downloaded_ones_place(english, all_languages, tmp_path):
    (corpus := tmp_path / "de.txt").write_text(
        f"{GERMAN}Es ist vielgestaltig, du Arschloch.", "utf-8"
    )
    main(["build", str(corpus), "--language", "de", "-q", "-o", str(model := tmp_path / "de.npz")])
    assert load_model(model).settings["language"] == "de"
    predictor = Predictor([*english.models, model], learn=False)
    assert offered(predictor, f"{GERMAN}Es ist viel‸") == ["vielgestaltig"]
    assert offered(predictor, f"{GERMAN}du Arsch‸") == []
    assert offered(predictor, "Thank you very ‸")[0] == "much"


def test_evaluate_measures_only_the_models_named(all_languages, tmp_path, capsys):
    (text := tmp_path / "brief.txt").write_text(GERMAN, "utf-8")
    rows = []
    for model in ["default", download_path(LANGUAGES["de"])]:
        main(["evaluate", str(text), "--model", str(model), "--json"])
        rows.append(capsys.readouterr().out)
    english, german = (float(re.search(r'"saved5": ([\d.]+)', row)[1]) for row in rows)
    assert english < 10 < german


async def test_a_damaged_download_is_reported_and_english_goes_on(all_languages):
    path = download_path(LANGUAGES["de"])
    path.write_bytes(path.read_bytes()[:5000])
    async with editor() as writer:
        assert await writer.offered(f"{GERMAN}Es ist vielle‸") == []
        assert "foreword download de" in writer.messages[0]
        assert any("German" in line and "damaged" in line for line in await writer.status())
        assert (await writer.offered("Thank you very ‸"))[0] == "much"
