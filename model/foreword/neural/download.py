"""Fetch a model and prepare it in the user's cache. Nothing else in Foreword goes online."""

import shutil
from contextlib import suppress
from pathlib import Path

from huggingface_hub import snapshot_download

from foreword.errors import ForewordError
from foreword.neural import DEFAULT_MODEL, store
from foreword.neural.graph import CHECKPOINT, CONFIG, convert
from foreword.neural.network import Network
from foreword.neural.tokenizer import Tokenizer
from foreword.neural.window import ContextWindow

_SOURCE_FILES = [CONFIG, CHECKPOINT, store.TOKENIZER]
_REVISIONS = {
    DEFAULT_MODEL: "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
    "HuggingFaceTB/SmolLM2-360M": "f8027fd0eaeea54caa13c31d31b9fdc459c38b49",
}
"""Those that were measured. A later upload under the same name changes nothing for users."""


def download(model: str) -> Path:
    """The folder of the prepared model. A local folder is read anew, as it may have changed."""
    source = store.source_of(model)
    if isinstance(source, str):
        with suppress(ForewordError):
            return store.verified_folder(model)
    try:
        with store.replacing(model) as target:
            if isinstance(source, str):
                source = _fetch(source, target.with_name("source"))
            _prepare(model, source, target)
    except OSError as error:
        raise ForewordError(f"cannot prepare {model} in the cache: {error}") from error
    return store.folder_of(model)


def _fetch(name: str, folder: Path) -> Path:
    try:
        # The Hub's own cache would keep the full weights, which are never read again.
        snapshot_download(
            name, revision=_REVISIONS.get(name), allow_patterns=_SOURCE_FILES, local_dir=folder
        )
    except Exception as error:  # The client lets the errors of several libraries through.
        reason = str(error).strip().partition("\n")[0]
        raise ForewordError(
            f"cannot download {name}: check the name, the connection and the free space ({reason})"
        ) from error
    return folder


def _prepare(model: str, source: Path, target: Path) -> None:
    if missing := [name for name in _SOURCE_FILES if not (source / name).is_file()]:
        raise ForewordError(f"{model} has no {', '.join(missing)}: give a SmolLM2 model")
    try:
        shutil.copyfile(source / store.TOKENIZER, target / store.TOKENIZER)
        convert(source, target)
        # A model that cannot predict must fail here, and not later in the editor.
        ContextWindow(Network(target)).predict(Tokenizer(target).context("Thank you "))
    except (ForewordError, OSError):
        raise
    except Exception as error:  # ONNX Runtime's and safetensors' errors share no narrower base.
        raise ForewordError(f"{model} is damaged or not a SmolLM2 model ({error!r})") from error
