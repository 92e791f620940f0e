"""What the bundles tell the server beyond LSP: a pause, an accept, and that they add a space."""

import json
import subprocess

import pytest

from lsp_client import SERVER
from typing_aids import CURSOR

AUTOMATIC, INVOKED = {"triggerKind": 2}, {"triggerKind": 1}


@pytest.fixture
def ask():
    """Plain JSON, since a typed client would drop the fields that are under test."""

    def send(**message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        server.stdin.flush()

    def request(method, **params):
        send(id=1, method=method, params=params)
        length = int(server.stdout.readline().split()[1])
        while server.stdout.readline().strip():
            pass
        return json.loads(server.stdout.read(length))["result"]

    def ask(method, marked, name="a.md", **fields):
        document = {"uri": f"untitled:{name}", "languageId": "plaintext", "version": 0}
        opened = document | {"text": marked.replace(CURSOR, "")}
        send(method="textDocument/didOpen", params={"textDocument": opened})
        position = {"line": 0, "character": marked.index(CURSOR)}
        return request(f"textDocument/{method}", textDocument=document, position=position, **fields)

    with subprocess.Popen(SERVER, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        request("initialize", processId=None, capabilities={})
        yield ask


def test_after_a_pause_the_list_comes_only_if_it_is_likely_and_no_ghost_text_is_sure(ask):
    def has_rows(marked):
        assert ask("completion", marked)["items"]
        return bool(ask("completion", marked, automatic=True, afterPause=True)["items"])

    assert has_rows("I am w‸")
    assert not has_rows("Thank you very ‸")
    assert not has_rows("Then the ‸")


def test_a_phrase_comes_on_request_and_not_with_every_key(ask):
    marked = "The heron stood in the shallows. " * 3 + "The heron stood ‸"
    for automatic in (False, True):
        rows = ask("completion", marked, automatic=automatic)["items"]
        assert (rows[-1]["label"] == "in the shallows") != automatic


def test_after_an_accept_both_kinds_bring_their_own_space(ask):
    here = {"line": 0, "character": len("Please let me")}
    [ghost] = ask("inlineCompletion", "Please let me‸", context=INVOKED, accepted=True)["items"]
    assert ghost["insertText"].startswith(" know") and ghost["range"] == {
        "start": here,
        "end": here,
    }
    row = ask("completion", "Please let me‸", automatic=True, accepted=True)["items"][0]
    assert row["label"] == "know" and row["textEdit"] == {
        "newText": " know",
        "range": ghost["range"],
    }


def test_only_a_mark_that_closes_takes_an_added_space_back(ask):
    def marks(marked):
        return set(ask("completion", marked, autoSpace=True)["spaceTakenBackBy"])

    assert set('.,)"') <= marks('He said "thank ‸') and not set('("*') & marks('"Hi," he ‸')


def test_a_data_file_gets_suggestions_only_on_request(ask):
    for name, is_prose in (("cities.TSV", False), ("cities.txt", True)):
        assert bool(ask("completion", "Howev‸", name, automatic=True)["items"]) == is_prose
        assert bool(ask("inlineCompletion", "Howev‸", name, context=AUTOMATIC)["items"]) == is_prose
        assert ask("completion", "Howev‸", name, automatic=False)["items"]
