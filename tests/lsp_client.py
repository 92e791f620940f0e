"""Drives the real server through pytest-lsp, with a real editor's capabilities."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from itertools import count

from lsprotocol import types
from pytest_lsp import ClientServerConfig, client_capabilities

from random_edits import offset_of, position_of
from typing_aids import CURSOR

# CI points this at an environment that holds only the built wheel.
PYTHON = os.environ.get("FOREWORD_PYTHON", sys.executable)
SERVER = [PYTHON, "-m", "foreword_server", "serve", "--stdio"]
_numbers = count()


@asynccontextmanager
async def editor(name="visual-studio-code", *, encoding=None, options=None, folder=None):
    client = await ClientServerConfig(server_command=SERVER).start()
    capabilities = client_capabilities(name)
    if encoding:
        capabilities.general = types.GeneralClientCapabilities(position_encodings=[encoding])
    client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda _: None)
    params = types.InitializeParams(
        capabilities, initialization_options=options, root_uri=folder and folder.as_uri()
    )
    try:
        result = await client.initialize_session(params)
        yield SimulatedEditor(client, result.capabilities)
        await client.shutdown_session()
    finally:
        if client._server.returncode is None:
            client._server.kill()
        await client.stop()


class SimulatedEditor:
    """Holds one current buffer, and applies the server's edits as an editor would."""

    def __init__(self, client, capabilities):
        self.client, self.capabilities = client, capabilities
        self.encoding = capabilities.position_encoding

    @property
    def messages(self):
        return [message.message for message in self.client.messages]

    def open(self, marked, language="markdown", uri=None):
        self.uri = uri or f"untitled:Untitled-{next(_numbers)}"
        self.text, self.cursor = marked.replace(CURSOR, ""), marked.find(CURSOR)
        item = types.TextDocumentItem(self.uri, language, 0, self.text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def close(self):
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self._identifier))

    def edit(self, start, end, new):
        span = types.Range(self._position(start), self._position(end))
        change = types.TextDocumentContentChangePartial(span, new)
        self.client.text_document_did_change(
            types.DidChangeTextDocumentParams(
                types.VersionedTextDocumentIdentifier(next(_numbers), self.uri), [change]
            )
        )
        self.text, self.cursor = self.text[:start] + new + self.text[end:], start + len(new)

    def configure(self, **settings):
        self.client.set_configuration(settings, section="foreword")
        params = types.DidChangeConfigurationParams({"foreword": settings})
        self.client.workspace_did_change_configuration(params)

    async def completions(self):
        params = types.CompletionParams(self._identifier, self._position(self.cursor))
        return await self.client.text_document_completion_async(params)

    async def offered(self, marked=None, language="markdown"):
        if marked:
            self.open(marked, language)
        items = (await self.completions()).items
        if marked:
            self.close()
        return [item.label for item in items]

    async def ghosts(self):
        context = types.InlineCompletionContext(types.InlineCompletionTriggerKind.Automatic)
        params = types.InlineCompletionParams(
            context, self._identifier, self._position(self.cursor)
        )
        return (await self.client.text_document_inline_completion_async(params)).items

    async def actions(self, trigger=types.CodeActionTriggerKind.Invoked):
        here = types.Range(self._position(self.cursor), self._position(self.cursor))
        params = types.CodeActionParams(
            self._identifier, here, types.CodeActionContext([], None, trigger)
        )
        return await self.client.text_document_code_action_async(params)

    def applied(self, span, new):
        start, end = (
            offset_of(self.text, place.line, place.character, self.encoding)
            for place in (span.start, span.end)
        )
        return self.text[:start] + new + self.text[end:]

    async def eventually(self, marked, holds):
        """The suggestions once background work has made `holds` true of them."""
        for _ in range(1000):
            if holds(words := await self.offered(marked)):
                return words
            await asyncio.sleep(0.02)
        raise AssertionError(f"the suggestions stayed {words}")

    async def status(self):
        """Its lines, once nothing is being read any more."""
        for _ in range(1000):
            lines = (await self.client.protocol.send_request_async("foreword/status")).lines
            if not any(line.startswith("Still reading") for line in lines):
                return lines
            await asyncio.sleep(0.02)
        raise AssertionError(f"the status stayed {lines}")

    @property
    def _identifier(self):
        return types.TextDocumentIdentifier(self.uri)

    def _position(self, offset):
        return types.Position(*position_of(self.text, offset, self.encoding))
