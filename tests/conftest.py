import os
import shutil
from functools import cache
from importlib.util import find_spec

import pytest

from building.corpora import model_of
from foreword import Predictor
from foreword.build import BuildSettings, build_model
from foreword.build.small_model import download_language
from foreword.languages import DOWNLOADABLE
from foreword.ngrams.file import save_model
from foreword.ngrams.mixture import Mixture


@pytest.fixture(autouse=True)
def config_home(tmp_path_factory, monkeypatch):
    """Tests neither read nor write the word list of whoever runs them."""
    home = tmp_path_factory.mktemp("config")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home))
    monkeypatch.setenv("WIN_PD_OVERRIDE_APPDATA", str(home))
    return home


@pytest.fixture(autouse=True)
def cache_home(request, tmp_path_factory, monkeypatch):
    """Nor do they lock it. Only the neural tests see the real cache, which holds their model."""
    if not request.node.get_closest_marker("neural"):
        return use_cache(tmp_path_factory.mktemp("cache"), monkeypatch)
    return None


def use_cache(home, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(home))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(home))
    return home


@pytest.fixture(scope="session")
def trained_on():
    """Makes a fresh predictor whose model knows only the given text.

    So small a model gets no reranker, holds no rare word, and takes no Latin text for foreign.
    """
    model = cache(model_of)
    return lambda text, learn=True, **settings: Predictor(model(text, **settings), learn=learn)


@pytest.fixture(scope="session")
def english():
    return Mixture(["default"])


@pytest.fixture(scope="session")
def predictor(english):
    """Shared, which is sound only because closing a document forgets it."""
    return Predictor(english)


@pytest.fixture(scope="session")
def model_alone(english):
    return Predictor(english, learn=False)


@pytest.fixture(scope="session")
def wordfreq():
    is_required = os.environ.get("FOREWORD_REQUIRE_ALL") == "1"
    if not find_spec("wordfreq") and not is_required:
        pytest.skip("needs the `languages` extra")


@pytest.fixture(scope="session")
def downloaded(tmp_path_factory, wordfreq):
    """A cache folder that holds every language."""
    home = tmp_path_factory.mktemp("languages")
    with pytest.MonkeyPatch.context() as monkeypatch:
        use_cache(home, monkeypatch)
        for language in DOWNLOADABLE:
            download_language(language)
    return home


@pytest.fixture
def all_languages(downloaded, cache_home):
    shutil.copytree(downloaded, cache_home, dirs_exist_ok=True)


@pytest.fixture
def model_file(tmp_path):
    def build(text, name="notes"):
        corpus = tmp_path / f"{name}.txt"
        corpus.write_text(text, "utf-8")
        save_model(build_model([corpus], BuildSettings()), corpus.with_suffix(".npz"))
        return corpus.with_suffix(".npz")

    return build
