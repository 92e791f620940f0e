"""Gives each open commit message what its repository can teach, and keeps that up to date."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from time import monotonic
from urllib.parse import parse_qs, unquote

from foreword import ForewordError, Markup
from foreword.files.stamp import Stamp, stamp
from foreword_server.lsp.documents import OpenDocuments, Opened
from foreword_server.lsp.names import path_of, real_path

MAX_SECONDS = 5
MAX_TOKENS = 30_000
_STEP_SECONDS = 0.001


@dataclass(eq=False)
class CommitMessage:
    opened: Opened
    place: Path
    """The message's file, or the work tree of a Source Control box."""
    is_due: bool = True
    stamps: list[Stamp] | None = None
    """Of the repository's files, when they were last read."""
    is_reading: bool = False
    problem: str | None = None
    n_messages: int = 0
    n_files: int = 0
    is_cut_short: bool = False


class Commits:
    """Only `step` is called without the lock."""

    def __init__(self, documents: OpenDocuments, lock: Lock) -> None:
        self.messages: dict[str, CommitMessage] = {}
        self._documents, self._lock = documents, lock
        self._work: Iterator[None] = iter(())

    def follow(self, *, is_wanted: bool) -> None:
        """Catch up with the documents that are open."""
        before = self.messages.copy()
        messages = {}
        for uri, opened in self._documents.by_uri.items():
            is_message = is_wanted and opened.document.markup is Markup.COMMIT
            if is_message and (place := opened.path or _root_of(uri)):
                messages[uri] = before.pop(uri, CommitMessage(opened, place))
        self.messages = messages  # In one go, since `step` reads it without the lock.
        for message in before.values():
            self._documents.lend(message.opened, ())

    def look_again(self, uri: str) -> None:
        """A Source Control box stays open while files are staged and committed."""
        if message := self.messages.get(uri):
            message.is_due = True

    def step(self) -> bool:
        for _ in self._work:
            return True
        with self._lock:
            for message in reversed(self.messages.values()):
                if message.is_due:
                    message.is_due, message.is_reading = False, True
                    self._work = self._read(message)
                    return True
        return False

    def _read(self, message: CommitMessage) -> Iterator[None]:
        try:
            yield from self._read_if_changed(message)
        except ForewordError as error:
            message.problem = str(error)
        except Exception:  # Dulwich has no one class for what is damaged.
            message.problem = "the repository cannot be read"
        message.is_reading = False

    def _read_if_changed(self, message: CommitMessage) -> Iterator[None]:
        # Imported late, to keep Dulwich off the way to the first answer.
        from foreword.files.repository import find_git_folder, find_index
        from foreword.writer.commits import Origin, read_lessons

        if not (folder := find_git_folder(real_path(message.place))):
            raise ForewordError("it is in no repository")
        index = find_index(folder, is_committing=message.opened.path is not None)
        stamps = [stamp(path) for path in (index, folder / "HEAD", folder / "logs/HEAD")]
        if stamps == message.stamps:
            return
        message.stamps, message.problem = stamps, None
        tokens: list[str] = []
        counts: Counter[Origin] = Counter()
        seconds_left, resumed = float(MAX_SECONDS), monotonic()
        with closing(read_lessons(folder, index)) as lessons:
            for lesson in lessons:
                if lesson:
                    tokens += lesson.tokens
                    counts[lesson.origin] += 1
                if (spent := monotonic() - resumed) > _STEP_SECONDS:
                    yield
                    if message not in self.messages.values():
                        return
                    seconds_left, resumed = seconds_left - spent, monotonic()
                if seconds_left < 0 or len(tokens) > MAX_TOKENS:
                    break
        with self._lock:
            if message in self.messages.values():
                self._documents.lend(message.opened, tokens)
            message.n_messages, message.n_files = counts[Origin.MESSAGE], counts[Origin.STAGED_FILE]
            message.is_cut_short = seconds_left < 0 or len(tokens) > MAX_TOKENS


def _root_of(uri: str) -> Path | None:
    """That of `vscode-scm:git/scm0/input?rootUri%3Dfile%253A%252F%252F%252Fcode`."""
    scheme, _, rest = uri.partition(":")
    roots = parse_qs(unquote(rest.partition("?")[2])).get("rootUri")
    return path_of(roots[0]) if scheme == "vscode-scm" and roots else None
