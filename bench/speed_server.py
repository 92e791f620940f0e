"""The speed benchmark's rows that go through the language server."""

import time
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from editor import FLOOR, Buffer, Server
from timing import (
    MB,
    Rig,
    Row,
    first_suggestion,
    floor_start,
    paragraph_start,
    percentile,
    take_turns,
    type_keys,
)

from foreword import Markup
from foreword.build import build_model
from foreword.ngrams.file import save_model

_LEARNING_PAUSE = 0.03
"""Long enough for background work to start again between two keys."""
_LEVEL = 1.05
"""Memory has levelled off if the second half of a run adds no more than this."""


def start(rig: Rig) -> Iterator[Row]:
    """Spawn to first suggestion, and resident memory."""
    seconds, floor = rig.medians(first_suggestion, floor_start)
    yield Row("Spawn to first suggestion", seconds, "s", floor, "floor", times=1.6)
    with Server() as server:
        list(type_keys(server.open(rig.small, at=len(rig.small)), rig.keys[:500]))
        yield Row("Resident memory after typing", server.resident_mb(), "MB", 220, "limit", times=1)


def features(rig: Rig) -> Iterator[Row]:
    """Each kind of request in a 10 KB file, against the floor."""
    text, markdown, listing = rig.small, Markup.MARKDOWN, Buffer.completions
    folder = TemporaryDirectory()
    two_models = {"models": ["default", str(_build_model(rig.large, Path(folder.name)))]}
    cases = [
        ("List", {}, markdown, rig.keys, listing, (2.5, 4)),
        ("List, no learning", {"learnFromDocuments": False}, markdown, rig.keys, listing, (2, 3)),
        ("List, many slips", {}, markdown, rig.writer.mistyped(rig.keys), listing, (2.5, 4)),
        ("List, plain text", {}, Markup.PLAIN, rig.keys, listing, (2.5, 4)),
        ("List, commit message", {}, Markup.COMMIT, rig.keys, listing, (2.5, 4)),
        ("List, two models", two_models, markdown, rig.keys, listing, (2.5, 4)),
        ("Ghost text", {}, markdown, rig.keys, Buffer.ghosts, (2.5, 4)),
        ("Code actions", {}, markdown, rig.keys, Buffer.actions, (None, None)),
    ]
    with folder, Server(FLOOR) as floor:
        for name, options, markup, keys, ask, limits in cases:
            with Server(options=options) as server:
                buffer = server.open(text, markup, len(text))
                server.wait_until_idle()
                # pygls copies its whole document at each edit, so the floor's starts empty.
                ours, theirs = take_turns(
                    type_keys(buffer, keys, ask, rig.pause),
                    type_keys(floor.open(), keys, pause=rig.pause),
                )
            for rank, limit in zip((50, 99), limits, strict=True):
                value, reference = percentile(ours, rank), percentile(theirs, rank)
                yield Row(f"{name}: p{rank}", value, "ms", reference, "floor", limit)


def sizes(rig: Rig) -> Iterator[Row]:
    """A key anywhere in a long file that has been learned, against a 10 KB file."""
    one_line = rig.writer.prose(MB, " ").rpartition(". ")[0] + ". "
    periodic = rig.writer.periodic(MB)
    cases = [
        ("1 MB", rig.large, rig.keys),
        *([] if rig.quick else [("10 MB", rig.huge, rig.keys)]),
        ("1 MB on one line", one_line, rig.keys.replace("\n\n", "  ")),
        ("1 MB of periodic text", periodic, periodic[: rig.n_keys]),
    ]
    with Server() as reference:
        for name, text, keys in cases:
            with Server() as server:
                buffer = server.open(text)
                # From the end backwards, so that what is typed moves none of the places to come.
                for place, at in _places(text).items():
                    small = reference.open(rig.small, at=len(rig.small))
                    buffer.move(text, at)
                    buffer.make_room("\n\n" if "\n" in text else " ")
                    server.wait_until_idle()
                    ours, theirs = take_turns(
                        type_keys(buffer, keys, pause=rig.pause),
                        type_keys(small, rig.keys, pause=rig.pause),
                    )
                    small.close()
                    p99s = percentile(ours, 99), percentile(theirs, 99)
                    yield Row(f"{name}, {place}: p99", p99s[0], "ms", p99s[1], "10 KB", times=2)
                yield Row(f"{name}: resident memory", server.resident_mb(), "MB")


def opening(rig: Rig) -> Iterator[Row]:
    """The first suggestion in 10 MB or among 20,000 notes, and typing while they are learned."""
    keys = rig.keys[: 150 if rig.quick else 600]
    with Server(FLOOR) as floor:
        floor_p99 = percentile(list(type_keys(floor.open(), keys, pause=_LEARNING_PAUSE)), 99)
    with TemporaryDirectory() as folder:
        n_notes = _write_notes(rig, Path(folder))
        cases = [("10 MB", rig.huge, None), (f"{n_notes:,} notes", "", Path(folder))]
        for name, text, workspace in cases:
            loaded = partial(first_suggestion, text=text, workspace=workspace)
            seconds, empty = rig.medians(loaded, first_suggestion)
            yield Row(f"{name}: first suggestion", seconds, "s", empty, "empty", more=0.5)
            with Server(workspace=workspace) as server:
                buffer = server.open(text, at=len(text))
                buffer.completions()
                opened = time.perf_counter()
                p99 = percentile(_while_busy(server, buffer, keys), 99)
                yield Row(f"{name}, while learning: p99", p99, "ms", floor_p99, "floor", times=10)
                if not rig.quick:
                    server.wait_until_idle()
                    yield Row(f"{name}: learned after", time.perf_counter() - opened, "s")
                    yield Row(f"{name}: resident memory", server.resident_mb(), "MB")


def memory(rig: Rig) -> Iterator[Row]:
    """Resident memory after many edits and documents, against that halfway through."""
    n_edits, n_documents = (10_000, 200) if rig.quick else (200_000, 1000)

    def write_and_delete(server: Server) -> Iterator[None]:
        buffer = server.open(rig.small, at=len(rig.small))
        home = buffer.line, buffer.column
        while True:
            yield from type_keys(buffer, rig.writer.prose(2000))
            buffer.delete_back_to(*home)

    def open_and_close(server: Server) -> Iterator[None]:
        while True:
            text = rig.writer.markdown(10_000)
            buffer = server.open(text, at=len(text))
            list(type_keys(buffer, "Thank "))
            buffer.close()
            yield

    for name, work, amount in [
        (f"{n_edits:,} edits and requests", write_and_delete, n_edits),
        (f"{n_documents:,} documents opened and closed", open_and_close, n_documents),
    ]:
        with Server() as server:
            steps, resident = work(server), []
            for _ in range(2):
                list(islice(steps, amount // 2))
                server.wait_until_idle()
                resident.append(server.resident_mb())
        yield Row(name, resident[1], "MB", resident[0], "halfway", times=_LEVEL)


def _build_model(text: str, folder: Path) -> Path:
    corpus, model = folder / "corpus.md", folder / "model.npz"
    corpus.write_text(text, "utf-8")
    save_model(build_model([corpus]), model)
    return model


def _places(text: str) -> dict[str, int]:
    if "\n" not in text:
        return {"end": len(text), "middle": text.index(". ", len(text) // 2) + 2, "start": 0}
    middle = paragraph_start(text, len(text) // 2)
    return {"end": len(text), "middle": middle, "start": paragraph_start(text, 0)}


def _while_busy(server: Server, buffer: Buffer, keys: str) -> list[float]:
    """The times of keys typed until the server has no more work for the pauses between them."""
    waits: list[float] = []
    for first in range(0, len(keys), 50):
        waits += type_keys(buffer, keys[first : first + 50], pause=_LEARNING_PAUSE)
        before = server.cpu_seconds()
        time.sleep(0.1)
        if server.cpu_seconds() == before:
            break
    return waits


def _write_notes(rig: Rig, workspace: Path) -> int:
    n_notes = 2000 if rig.quick else 20_000
    for number in range(n_notes):
        path = workspace / f"topic-{number % 200}" / f"note-{number}.md"
        path.parent.mkdir(exist_ok=True)
        path.write_text(rig.writer.markdown(600), "utf-8")
    return n_notes
