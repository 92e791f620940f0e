"""A Git repository's recent messages and staged files.

Only its objects, references and index are read, so nothing that its configuration names is run.
Dulwich's `Repo` is avoided: it refuses some partial clones, and can write to a repository.
"""

import os
import stat
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from operator import attrgetter
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from dulwich.config import ConfigFile
from dulwich.index import FLAG_STAGEMASK, read_index
from dulwich.object_format import get_object_format
from dulwich.object_store import DiskObjectStore
from dulwich.objects import Commit, ObjectID, Tree
from dulwich.refs import HEADREF, DiskRefsContainer

from foreword.errors import ForewordError
from foreword.files.git_folders import is_work_tree, own_folder, read_small, shared_folder

_MAX_OBJECT_BYTES = 16_000_000


class Change(NamedTuple):
    path: PurePosixPath
    old: ObjectID | None
    new: ObjectID | None
    """None for what is deleted or no regular file."""
    size: int = 0


def find_git_folder(path: Path) -> Path | None:
    """The one that a path lies in, or else that of the work tree around it."""
    for folder in [path, *path.parents]:
        if is_work_tree(folder):
            return own_folder(folder)
        if (folder / "HEAD").is_file() and (shared_folder(folder) / "objects").is_dir():
            return folder
    return None


def find_index(git_folder: Path, *, is_committing: bool) -> Path:
    """`git commit` stages named files, or with `-a` all, in a temporary index."""
    temporary = [*git_folder.glob("next-index-*.lock"), *git_folder.glob("index.lock")]
    return temporary[0] if is_committing and temporary else git_folder / "index"


class Repository:
    def __init__(self, git_folder: Path) -> None:
        shared = shared_folder(git_folder)
        config = ConfigFile.from_file(BytesIO(read_small(shared / "config")), file_opener=_no_file)
        extensions = {name.lower(): value for name, value in config.items((b"extensions",))}
        if extensions.get(b"refstorage", b"files") != b"files":
            raise ForewordError("its references are in a reftable")
        self.top = _work_tree(git_folder, config)
        self._format = get_object_format(extensions.get(b"objectformat", b"sha1").decode())
        self._objects = DiskObjectStore(
            shared / "objects",
            object_format=self._format,
            loose_object_size_limit=_MAX_OBJECT_BYTES,
        )
        self._head = DiskRefsContainer(shared, git_folder).follow(HEADREF)[1]
        """None on a branch that has no commit yet."""

    def close(self) -> None:
        self._objects.close()

    def messages(self) -> Iterator[bytes]:
        """The nearest commits' first. A merge's is left empty, since Git wrote it."""
        waiting, seen = deque(filter(None, [self._head])), set()
        while waiting:
            if (name := waiting.popleft()) not in seen:
                seen.add(name)
                with suppress(KeyError):  # A shallow clone ends here.
                    if isinstance(commit := self._objects[name], Commit):
                        waiting += commit.parents
                        yield commit.message if len(commit.parents) < 2 else b""

    def staged(self, index: Path) -> Iterator[Change | None]:
        """The latest changes first. It yields None between them, so that the caller can pause."""
        entries = []
        with suppress(FileNotFoundError), index.open("rb") as file:
            for entry in read_index(file, self._format):
                entries.append(entry)
                yield None
        trees: dict[bytes, dict[bytes, ObjectID]] = {}
        present = set()
        for entry in sorted(entries, key=attrgetter("mtime"), reverse=True):
            present.add(path := entry.name.rstrip(b"/"))
            folder, _, name = path.rpartition(b"/")
            old = self._tree(folder, trees).get(name)
            new = ObjectID(entry.sha) if stat.S_ISREG(entry.mode) else None
            is_staged = name and old != entry.sha and not entry.flags & FLAG_STAGEMASK
            yield Change(_path(path), old, new, entry.size) if is_staged else None
        for folder, tree in trees.items():
            for name, old in tree.items():
                path = (folder + b"/" + name).lstrip(b"/")
                yield None if path in present or path in trees else Change(_path(path), old, None)

    def content(self, name: ObjectID | None) -> bytes:
        """Nothing for what a partial clone has left out."""
        with suppress(KeyError):
            return self._objects.get_raw(name)[1] if name else b""
        return b""

    def _tree(
        self, folder: bytes, trees: dict[bytes, dict[bytes, ObjectID]]
    ) -> dict[bytes, ObjectID]:
        """What `HEAD` has in a folder."""
        if folder not in trees:
            above, _, name = folder.rpartition(b"/")
            found = self._tree(above, trees).get(name) if folder else self._head
            tree = self._objects[found] if found and found in self._objects else None
            tree = self._objects[tree.tree] if isinstance(tree, Commit) else tree
            trees[folder] = {e.path: e.sha for e in tree.items()} if isinstance(tree, Tree) else {}
        return trees[folder]


def _work_tree(git_folder: Path, config: ConfigFile) -> Path:
    if link := read_small(git_folder / "gitdir").strip():
        return Path(os.path.realpath(git_folder / os.fsdecode(link))).parent
    with suppress(KeyError):
        return Path(os.path.realpath(git_folder / os.fsdecode(config.get("core", "worktree"))))
    return git_folder.parent


def _no_file(_: object) -> BytesIO:
    """What is needed here never stands in an included file."""
    return BytesIO()


def _path(name: bytes) -> PurePosixPath:
    return PurePosixPath(name.decode(errors="replace"))
