"""The request `foreword/status`: what is in use, as lines of plain text."""

import os
from collections.abc import Iterator

from pygls.lsp.server import LanguageServer

from foreword import ForewordError
from foreword.ngrams.file import BUNDLED_MODEL
from foreword.ngrams.repertoire import Repertoire
from foreword.writer.workspace import MAX_ENTRIES, Place, Role
from foreword_server.lsp.commits import CommitMessage
from foreword_server.lsp.notes import Progress
from foreword_server.lsp.session import Session

STATUS = "foreword/status"
_ROLES = {Role.BESIDE: "beside an open file", Role.WORKSPACE: "workspace", Role.NAMED: "learnFrom"}


def add_status(server: LanguageServer, session: Session) -> None:
    @server.feature(STATUS)
    def status(_: None) -> dict[str, list[str]]:
        lines = [
            *_models(session),
            *_languages(session.predictor.writer.repertoire),
            f"Long context: {session.predictor.long_context.describe()}",
            *_word_lists(session),
            *_learning(session),
        ]
        # A file's name may hold a line break.
        return {"lines": [" ".join(line.splitlines()) for line in lines]}


def _models(session: Session) -> Iterator[str]:
    for (path, _), model in session.models.tried.items():
        if isinstance(model, ForewordError):
            yield f"Model not in use: {model}"
        else:
            yield f"Model: {'English (bundled)' if path == BUNDLED_MODEL else path}"


def _languages(repertoire: Repertoire) -> Iterator[str]:
    repertoire.refresh()
    for language in repertoire.downloaded:
        state = "in use" if language in repertoire.loaded else "loads when you write it"
        yield f"Language: {language.name}, {repertoire.problems.get(language, state)}"


def _word_lists(session: Session) -> Iterator[str]:
    paths = list(filter(os.path.exists, session.word_lists))
    yield from [f"Word list: {path}" for path in paths] or ["Word lists: none"]


def _learning(session: Session) -> Iterator[str]:
    if not session.settings.learn_from_documents:
        yield "Learning is off (learnFromDocuments is false)"
        return
    yield f"Learning from {_count(len(session.documents.by_uri), 'open document')}"
    places = session.notes.progress()
    yield from (_place_line(place, progress) for place, progress in places.items())
    yield from map(_git_line, session.commits.messages.values())
    if not session.settings.learn_from_workspace:
        yield "Not learning from the workspace, nearby files or Git (learnFromWorkspace is false)"
    elif not places:
        yield "Not learning from any folder: no workspace or saved file is open"


def _place_line(place: Place, progress: Progress) -> str:
    where = f"{place.folder} ({_ROLES[place.role]})"
    files = _count(progress.n_learned, "file")
    if progress.refusal:
        return f"Not learning from {where}: {progress.refusal}"
    if progress.is_reading:
        return f"Still reading {where}: {files} so far"
    limits = []
    if progress.n_over_limit:
        limits.append(f"the size limits leave out {_count(progress.n_over_limit, 'file')}")
    if progress.is_cut_short:
        limits.append(f"the search stopped at its limit of {MAX_ENTRIES:,} files")
    if progress.n_learned:
        return "; ".join([f"Learning from {files} in {where}", *limits])
    cause = "; ".join(limits) or "it has no prose files, or only private and ignored ones"
    return f"Not learning from {where}: {cause}"


def _git_line(message: CommitMessage) -> str:
    where = f"Git for {message.place}"
    if message.is_due or message.is_reading:
        return f"Still reading {where}"
    if message.problem:
        return f"Not learning from {where}: {message.problem}"
    found = f"{_count(message.n_messages, 'message')} and {_count(message.n_files, 'staged file')}"
    return (
        f"Learning from {found} in {where}" + "; the limits leave out more" * message.is_cut_short
    )


def _count(n: int, thing: str) -> str:
    return f"{n:,} {thing}{'s' * (n != 1)}"
