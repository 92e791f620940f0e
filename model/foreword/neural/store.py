"""Where prepared models live, and their format on disk."""

import hashlib
import json
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

from foreword.errors import ForewordError
from foreword.neural import DEFAULT_MODEL

GRAPH = "graph.onnx"
WEIGHTS = "weights.bin"
EMBEDDINGS = "embeddings.f16"
TOKENIZER = "tokenizer.json"
SHAPE = "shape.json"
_MANIFEST = "manifest.json"
_FORMAT_VERSION = 1


@dataclass(frozen=True)
class Shape:
    """What the runtime must know of a network besides its graph."""

    width: int
    n_layers: int
    n_key_heads: int
    head_size: int
    rope_theta: float
    start_token: int

    @classmethod
    def read(cls, folder: Path) -> "Shape":
        return cls(**json.loads((folder / SHAPE).read_bytes()))

    def write(self, folder: Path) -> None:
        (folder / SHAPE).write_text(json.dumps(asdict(self)), "utf-8")


def source_of(model: str) -> Path | str:
    """The local folder or the full Hub name that `model` stands for."""
    # Unlike pathlib's, these two raise nothing for an unknown user or an impossible name.
    path = Path(os.path.expanduser(model))  # noqa: PTH111
    if path.is_absolute() or model.startswith((".", "~")) or os.path.isdir(path):  # noqa: PTH112
        return path.resolve()
    return model if "/" in model else f"{DEFAULT_MODEL.partition('/')[0]}/{model}"


def folder_of(model: str) -> Path:
    source = source_of(model)
    digest = hashlib.sha256(os.fsencode(source)).hexdigest()[:12]
    cache = user_cache_path("foreword", appauthor=False)
    return cache / "long-context" / f"{Path(source).name}-{digest}"


def what_is_missing(model: str) -> str | None:
    """A quick look, which does not tell whether the model will run."""
    if not os.path.lexists(folder_of(model)):
        return "not downloaded"
    return None if find_spec("onnxruntime") else "downloaded, but the `context` extra is missing"


def verified_folder(model: str) -> Path:
    """Every byte is checked, because damaged weights would load and then predict nonsense."""
    folder = folder_of(model)
    advice = "run `foreword download" + ("`" if model == DEFAULT_MODEL else f" {model}`")
    if not os.path.lexists(folder):
        raise ForewordError(f"the long-context model {model} is not downloaded: {advice}")
    try:
        is_intact = json.loads((folder / _MANIFEST).read_bytes()) == _manifest(folder)
    except (OSError, ValueError):
        is_intact = False
    if not is_intact:
        raise ForewordError(
            f"the long-context model in {folder} is damaged or from another version of "
            f"Foreword: {advice}"
        )
    return folder


@contextmanager
def replacing(model: str) -> Iterator[Path]:
    """An empty folder that becomes the prepared model if the block ends without an error."""
    from filelock import FileLock  # Slow to import, and the server needs none of it.

    folder = folder_of(model)
    folder.parent.mkdir(parents=True, exist_ok=True)
    scratch = Path(f"{folder}.partial")
    with FileLock(f"{folder}.lock"):
        # A killed run leaves its scratch folder behind.
        shutil.rmtree(scratch, ignore_errors=True)
        try:
            new = scratch / "new"
            new.mkdir(parents=True)
            yield new
            (new / _MANIFEST).write_text(json.dumps(_manifest(new)), "utf-8")
            if folder.exists():
                folder.rename(scratch / "old")
            new.rename(folder)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def _manifest(folder: Path) -> dict[str, int]:
    names = [GRAPH, WEIGHTS, EMBEDDINGS, TOKENIZER, SHAPE]
    return {"format": _FORMAT_VERSION} | {name: _checksum(folder / name) for name in names}


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum
