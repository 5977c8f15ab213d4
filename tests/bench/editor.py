"""An editor for the tests and the benchmark: pytest-lsp's client, with `mindstack lsp` in a process of its own."""

import asyncio
import os
import sys
from pathlib import Path

from lsprotocol import types
from pytest_lsp import ClientServerConfig, client_capabilities

import mindstack

PATIENCE = 60
_BELL = "untitled:bell"


class Editor:
    def __init__(self) -> None:
        self._runner = asyncio.Runner()
        environment = os.environ | {"PYTHONPATH": str(Path(mindstack.__file__).parents[1])}
        config = ClientServerConfig([sys.executable, "-m", "mindstack", "lsp"], server_env=environment)
        self.client = self.wait(config.start)
        # The client would not send anything before it has these.
        self.client.capabilities = types.ClientCapabilities()
        self._version = 0

    def wait(self, call, *arguments):
        async def called():
            return await asyncio.wait_for(call(*arguments), PATIENCE)

        return self._runner.run(called())

    def begin(self, folder=None, *, like="visual-studio-code", encoding=None, settings=None):
        abilities = client_capabilities(like) if like else types.ClientCapabilities()
        if abilities.workspace:
            # pytest-lsp's client cannot take a registration.
            abilities.workspace.did_change_watched_files = None
        if encoding:
            abilities.general = types.GeneralClientCapabilities(position_encodings=[encoding])
        params = types.InitializeParams(abilities, root_uri=folder and folder.as_uri(), initialization_options=settings)
        return self.wait(self.client.initialize_session, params)

    def end(self):
        self.wait(self.client.shutdown_session)
        self.wait(self.client.stop)
        self._runner.close()

    def tell(self, method, params):
        async def told():
            self.client.protocol.notify(method, params)

        self.wait(told)

    def ask(self, method, params):
        return self.wait(self.client.protocol.send_request_async, method, params)

    def open(self, uri, text):
        self._version += 1
        item = types.TextDocumentItem(uri, "mindstack", self._version, text)
        self.tell(types.TEXT_DOCUMENT_DID_OPEN, types.DidOpenTextDocumentParams(item))

    def change(self, uri, text, span=None):
        self._version += 1
        whole, part = types.TextDocumentContentChangeWholeDocument, types.TextDocumentContentChangePartial
        document = types.VersionedTextDocumentIdentifier(self._version, uri)
        params = types.DidChangeTextDocumentParams(document, [part(span, text) if span else whole(text)])
        self.tell(types.TEXT_DOCUMENT_DID_CHANGE, params)

    def close(self, uri):
        self.tell(types.TEXT_DOCUMENT_DID_CLOSE, types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri)))

    def findings_after(self, act, uri):
        """The first findings for that file that follow the act."""

        async def published():
            while uri not in self.client.diagnostics:
                await self.client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
            return self.client.diagnostics[uri]

        self.client.diagnostics.pop(uri, None)
        act()
        return self.wait(published)

    def settle(self):
        """A blank buffer is in no project, so the server publishes for it once it has checked them all."""
        self.findings_after(lambda: self.open(_BELL, ""), _BELL)
        self.ask(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, types.DocumentSymbolParams(types.TextDocumentIdentifier(_BELL)))
