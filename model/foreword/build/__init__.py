"""Building a model: files → tokens → counts → pruning → smoothing → arrays."""

from foreword.build.pipeline import build_model
from foreword.build.settings import BuildSettings, Resources

__all__ = ["BuildSettings", "Resources", "build_model"]
