"""What Git ignores, read from its files. No program is run, so Git need not be installed."""

import os
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from io import BytesIO
from pathlib import Path
from typing import Self

from dulwich.config import ConfigFile, get_xdg_config_home_path
from dulwich.ignore import Pattern, read_ignore_patterns
from dulwich.wildmatch import MalformedPattern

from foreword.files.git_folders import is_work_tree, own_folder, read_small, shared_folder

_MAX_STARS = 5
"""In one name. With more, a pattern can backtrack for hours."""
_EVERYTHING = (Pattern(b"*"),)


@dataclass(frozen=True)
class IgnoreRules:
    """The rules in force in one folder. Where they cannot be read, they ignore everything."""

    folder: Path
    _layers: tuple[tuple[bytes, tuple[Pattern, ...]], ...] = ()
    """Each ignore file, strongest first: the way from its folder to ours, and its patterns."""
    _ignores_case: bool = False
    _ignores_all: bool = False

    @classmethod
    def at(cls, folder: Path, is_named: bool = False) -> Self:
        """With the rules of the repository around it. Without one, the folder stands for one."""
        folder = Path(os.path.realpath(folder))
        top = next(filter(is_work_tree, [folder, *folder.parents]), folder)
        try:
            files, ignores_case = _configuration(top)
        except (OSError, ValueError):
            return cls(folder, _ignores_all=True)
        layers = tuple((b"", _patterns(file, ignores_case)) for file in files)
        rules = cls(top, layers, ignores_case)._with_own_file()
        for name in folder.relative_to(top).parts:
            rules = rules.inside(name, is_named)
        return rules

    def inside(self, name: str, is_named: bool = False) -> Self:
        """The rules in a subfolder. One that the user named is entered even if it is ignored."""
        folder = self.folder / name
        if not is_named and self.ignores(name, is_folder=True):
            return replace(self, folder=folder, _ignores_all=True)
        if is_work_tree(folder):
            return self.at(folder)
        layers = tuple((way + os.fsencode(name) + b"/", rules) for way, rules in self._layers)
        return replace(self, folder=folder, _layers=layers)._with_own_file()

    def ignores(self, name: str, *, is_folder: bool) -> bool:
        if self._ignores_all:
            return True
        for way, patterns in self._layers:
            path = way + os.fsencode(name)
            for pattern in reversed(patterns):
                if pattern.matches(path, is_folder):
                    return pattern.is_exclude
        return False

    def _with_own_file(self) -> Self:
        patterns = _patterns(self.folder / ".gitignore", self._ignores_case)
        return replace(self, _layers=((b"", patterns), *self._layers)) if patterns else self


def _patterns(file: Path, ignores_case: bool) -> tuple[Pattern, ...]:
    try:
        return _compile(read_small(file), ignores_case)
    except (OSError, ValueError):
        return _EVERYTHING


@lru_cache(256)
def _compile(text: bytes, ignores_case: bool) -> tuple[Pattern, ...]:
    patterns = []
    for line in read_ignore_patterns(BytesIO(text.removeprefix(BOM_UTF8))):
        if b"\0" in line or any(name.count(b"*") > _MAX_STARS for name in _names(line)):
            raise ValueError("not an ignore file that can be followed")
        with suppress(MalformedPattern):  # Git passes over it too.
            patterns.append(Pattern(line, ignores_case))
    return tuple(patterns)


def _names(pattern: bytes) -> list[bytes]:
    """Its parts, with each run of stars as one."""
    return b"*".join(filter(None, (b"/%s/" % pattern).split(b"*"))).split(b"/")


def _configuration(top: Path) -> tuple[list[Path], bool]:
    """The ignore files that hold for a whole work tree, strongest first, and `core.ignoreCase`."""
    own = own_folder(top)
    shared = shared_folder(own)
    files = [*_user_configuration(), shared / "config", own / "config.worktree"]

    def values(name: str, *, assumed: bool) -> list[str]:
        found: list[bytes] = []
        for file in files:
            with suppress(KeyError):
                found += _parse(file, own, assumed).get_multivar("core", name)
        return list(map(os.fsdecode, found))

    certain = [get_xdg_config_home_path("git", "ignore"), *values("excludesfile", assumed=False)]
    possible = [name for name in values("excludesfile", assumed=True) if name not in certain]
    excludes = [top / os.path.expanduser(name) for name in [*possible, certain[-1]]]  # noqa: PTH111
    ignores_case = ["false", *values("ignorecase", assumed=True)][-1].lower()
    return [shared / "info/exclude", *excludes], ignores_case not in ("false", "no", "off", "0", "")


def _user_configuration() -> Iterator[Path]:
    """Weakest first."""
    if not os.environ.get("GIT_CONFIG_NOSYSTEM"):
        yield Path(os.environ.get("GIT_CONFIG_SYSTEM", "/etc/gitconfig"))
    if named := os.environ.get("GIT_CONFIG_GLOBAL"):
        yield Path(named)
    else:
        yield Path(get_xdg_config_home_path("git", "config"))
        yield Path(os.path.expanduser("~/.gitconfig"))  # noqa: PTH111 (Path's raises with no home)


def _parse(file: Path, git_folder: Path, assumed: bool) -> ConfigFile:
    """`assumed` answers the conditions of `includeIf` other than `gitdir`."""

    def is_git_folder(pattern: str, ignores_case: bool = False) -> bool:
        if pattern.startswith("./"):
            return assumed
        pattern = os.path.expanduser(pattern).replace(os.sep, "/")  # noqa: PTH111
        glob = "**/" + pattern.lstrip("/") + "**" * pattern.endswith("/")
        path = os.path.realpath(git_folder).replace(os.sep, "/").lstrip("/")
        return Pattern(os.fsencode(glob), ignores_case).matches(os.fsencode(path), True)

    conditions: dict[str, Callable[[str], bool]] = {
        "gitdir:": is_git_folder,
        "gitdir/i:": partial(is_git_folder, ignores_case=True),
        "": lambda _: assumed,
    }
    return ConfigFile.from_path(
        file,
        file_opener=lambda path: BytesIO(read_small(Path(path))),
        condition_matchers=conditions,
    )
