"""Raw messages, since a well-behaved client cannot send most of these."""

import json
import os
import re
import subprocess
import sys

import pytest

from lsp_client import SERVER

URI = "untitled:a"
START = [
    {"id": "start", "method": "initialize", "params": {"capabilities": {}}},
    {"method": "initialized", "params": {}},
]


def opening(text, uri=URI):
    item = {"uri": uri, "languageId": "markdown", "version": 0, "text": text}
    return {"method": "textDocument/didOpen", "params": {"textDocument": item}}


def asking(request_id, line=0, character=6, uri=URI, method="textDocument/completion"):
    params = {"textDocument": {"uri": uri}, "position": {"line": line, "character": character}}
    return {"id": request_id, "method": method, "params": params | {"context": {"triggerKind": 1}}}


def converse(messages, command=SERVER, **options):
    """The server's answers by id, its other messages, and the finished process."""
    bodies = [
        m if isinstance(m, bytes) else json.dumps({"jsonrpc": "2.0", **m}).encode()
        for m in messages
    ]
    stdin = b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)
    process = subprocess.run(command, input=stdin, capture_output=True, timeout=120, **options)
    _, *parts = re.split(rb"Content-Length: \d+\r\n.*?\r\n\r\n", process.stdout)
    assert not _, "only protocol may go to stdout"
    replies = list(map(json.loads, parts))
    answers = {reply["id"]: reply for reply in replies if reply.get("id") is not None}
    return answers, [reply for reply in replies if reply.get("id") is None], process


def words(answer):
    return [item["label"] for item in answer["result"]["items"]]


def test_every_request_is_answered_and_the_server_lives_on():
    errors = {"early": -32002, "invalid": -32602, "bare": -32602, "negative": -32602}
    errors |= {"unknown": -32601, "command": -32602, "late": -32600}
    answers, others, process = converse(
        [
            asking("early"),
            *START,
            opening("Thank "),
            *(b"{not json", b"\xff\xfe\xfd", b"[1, 2]", b"null", b"{}", b"[" * 100_000),
            {"id": "invalid", "method": "textDocument/completion", "params": {"position": 3}},
            {"id": "bare", "method": "textDocument/completion"},
            asking("negative", line=-1),
            {"id": "unknown", "method": "no/such"},
            {"id": "command", "method": "workspace/executeCommand", "params": {"command": "no"}},
            {"method": "textDocument/didChange", "params": {"contentChanges": None}},
            {"id": "stray", "result": None},
            asking("never opened", uri="file:///etc/hosts"),
            asking("past the end", line=2**31 - 1, character=2**31 - 1),
            {"method": "$/cancelRequest", "params": {"id": "cancelled"}},
            asking("cancelled"),
            opening("\ud83d \x00 Thank ", "untitled:surrogate"),
            asking("surrogate", character=10, uri="untitled:surrogate"),
            {
                "method": "textDocument/didClose",
                "params": {"textDocument": {"uri": "untitled:surrogate"}},
            },
            asking("closed", uri="untitled:surrogate"),
            *map(asking, range(1000)),
            {"id": "stop", "method": "shutdown"},
            asking("late"),
            {"method": "exit"},
        ]
    )
    assert {name: answers[name]["error"]["code"] for name in errors} == errors
    assert words(answers["never opened"]) == words(answers["closed"]) == []
    for name in ("past the end", "cancelled", "surrogate", *range(1000)):
        assert words(answers[name])[0] == "you"
    edit = answers["past the end"]["result"]["items"][0]["textEdit"]
    assert edit["range"]["end"] == {"line": 0, "character": 6}
    assert all(other["error"]["code"] in (-32700, -32600) for other in others)
    assert (process.returncode, process.stderr) == (0, b"")


@pytest.mark.parametrize(("ending", "status"), [([], 0), ([{"method": "exit"}], 1)])
def test_it_ends_with_its_input_or_when_told(ending, status):
    _, _, process = converse([*START, opening("Some words. " * 200_000), *ending])
    assert (process.returncode, process.stderr) == (status, b"")


def test_a_document_past_the_limit_is_refused_once():
    huge = opening("x" * 32_000_001, "file:///huge.md")
    answers, [message], _ = converse(
        [*START, huge, asking(1, uri="file:///huge.md"), opening("Thank "), asking(2)]
    )
    assert "huge.md" in message["params"]["message"] and "limit" in message["params"]["message"]
    assert not words(answers[1]) and words(answers[2])


WATCHED_SERVER = """
import os, sys
def watch(event, arguments):
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if writes or event.startswith(("socket.", "subprocess.", "os.mkdir", "os.system")):
        print(event, arguments, file=sys.stderr)
sys.addaudithook(watch)
from foreword_server.cli import main
main(["serve"])
"""


def test_typed_text_reaches_no_file_log_or_socket(tmp_path):
    homes = [
        "HOME",
        "TMPDIR",
        *(f"XDG_{kind}_HOME" for kind in ("CONFIG", "CACHE", "DATA", "STATE")),
    ]
    text = "Dear Quillmere, my Quillm"
    start = {**START[0], "params": {"capabilities": {}, "rootUri": tmp_path.as_uri()}}
    answers, others, process = converse(
        [
            start,
            START[1],
            opening(text),
            asking(1, character=len(text)),
            asking(2, character=len(text), method="textDocument/inlineCompletion"),
            {"id": 3, "method": "textDocument/completion", "params": {"textDocument": text}},
            text.encode(),
        ],
        command=[sys.executable, "-B", "-c", WATCHED_SERVER],
        cwd=tmp_path,
        env=os.environ | dict.fromkeys(homes, str(tmp_path)),
    )
    assert words(answers[1])[0] == "Quillmere"
    assert "Quill" not in json.dumps([answers[3], others])
    assert process.stderr == b"" and not list(tmp_path.iterdir())
