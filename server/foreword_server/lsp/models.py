"""Loads the models that the settings name, and keeps those whose files have not changed."""

from collections.abc import Callable, Sequence
from pathlib import Path

from foreword import ForewordError
from foreword.files.stamp import Stamp, stamp
from foreword.ngrams.file import BUNDLED_MODEL, Unpacked, load_model
from foreword.ngrams.model import NgramModel


class ModelFiles:
    def __init__(self, warn: Callable[[str], None], unpacked: Unpacked) -> None:
        self.tried: dict[tuple[Path, Stamp], NgramModel | ForewordError] = {}
        self._warn, self._unpacked = warn, unpacked

    def load(self, wanted: Sequence[tuple[Path, Stamp]]) -> list[NgramModel]:
        """The models that load, or else the bundled one. Each failure is reported once."""
        tried = {key: self.tried.get(key) or self._try(key[0]) for key in wanted}
        if not any(isinstance(model, NgramModel) for model in tried.values()):
            kept = self.tried.get(key := (BUNDLED_MODEL, stamp(BUNDLED_MODEL)))
            tried[key] = kept if isinstance(kept, NgramModel) else load_model(BUNDLED_MODEL)
        self.tried = tried
        self._unpacked.clear()
        return [model for model in tried.values() if isinstance(model, NgramModel)]

    def _try(self, path: Path) -> NgramModel | ForewordError:
        try:
            return load_model(path, self._unpacked)
        except ForewordError as error:
            self._warn(f"{error}. Going on without this model.")
            return ForewordError(str(error))  # Its traceback would keep the file's arrays alive.
