"""Keeps the workspace as the editor has it, and publishes its findings."""

import asyncio
import logging
import os
import sys
import time
from collections import defaultdict
from dataclasses import replace
from traceback import format_exception
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from .._tools.lint_reports import Finding
from .background import Background
from .documents import Document
from .findings import diagnostic_of
from .projects import MAX_NEARBY, Project
from .protocol import Protocol
from .requests import Requests
from .settings import SECTION, Settings, read_settings
from .sources import name_of, path_of
from .text import Lines
from .workspace import Workspace

DEBOUNCE_SECONDS = 0.005
LULL_SECONDS = 0.2
"""A check cannot be stopped, so that of a whole large project waits for a pause in the typing."""
POLL_SECONDS = 2.0
"""Not every editor reports changes on disk, and none reports all, so the server also looks for itself."""
_POLL_SHARE = 0.02
_WATCHED = "**/*.{plist,json,xml,js}"


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self, version: str) -> None:
        super().__init__("mindstack", version, protocol_cls=Protocol)
        self.files = Workspace()
        self._first_settings = self._settings = Settings()
        self._root_uris: list[str] = []
        self._published: dict[str, tuple[str, Document | None, list[Finding]]] = {}
        self._touched: set[str] = set()
        """Buffers whose findings are sent even if they are the same, since the editor is waiting for them."""
        self._told: set[str] = set()
        self._fully_checked: list[Document] = []
        self._background = Background()
        self._must_look = False
        self._checking: asyncio.Task[None] | None = None
        self._polling: asyncio.Task[None] | None = None
        for method, handler in {
            types.INITIALIZE: self._on_initialize,
            types.INITIALIZED: self._on_initialized,
            types.SHUTDOWN: self._on_shutdown,
            types.TEXT_DOCUMENT_DID_OPEN: self._on_open,
            types.TEXT_DOCUMENT_DID_CHANGE: self._on_change,
            types.TEXT_DOCUMENT_DID_CLOSE: self._on_close,
            types.TEXT_DOCUMENT_DID_SAVE: self._on_disk_change,
            types.WORKSPACE_DID_CHANGE_WATCHED_FILES: self._on_disk_change,
            types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: self._on_folders,
            types.WORKSPACE_DID_CHANGE_CONFIGURATION: self._on_configuration,
        }.items():
            self.handle(method, handler)
        for method, handler, options in Requests(self.current, self.lines, lambda: self.client_capabilities).all():
            self.handle(method, handler, options)

    def handle(self, method: str, handler: Any, options: object = None) -> None:
        # pygls sets attributes on a handler, which a bound method does not allow.
        self.feature(method, options)(lambda params: handler(params))

    def lines(self, text: str) -> Lines:
        encoding = self.workspace.position_encoding
        return Lines(text, str(getattr(encoding, "value", encoding)))

    def current(self) -> Workspace:
        if self._must_look:
            self._must_look = False
            self.files.look_at_disk()
        return self.files

    def _on_initialize(self, params: types.InitializeParams) -> None:
        folders = [folder.uri for folder in params.workspace_folders or ()]
        self._root_uris = folders or list(filter(None, [self.workspace.root_uri]))
        self._first_settings = self._settings = self._with(params.initialization_options)
        self._configure()

    def _on_initialized(self, _: types.InitializedParams) -> None:
        abilities = self.client_capabilities.workspace
        watching = abilities and abilities.did_change_watched_files
        if watching and watching.dynamic_registration:
            options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher(_WATCHED)])
            watch = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            self.client_register_capability(types.RegistrationParams([watch]))
        self._polling = self._polling or asyncio.create_task(self._poll())
        self._check_soon()

    def _on_open(self, params: types.DidOpenTextDocumentParams) -> None:
        self._must_look = True
        self._put(params.text_document.uri, params.text_document.version, params.text_document.text)

    def _on_change(self, params: types.DidChangeTextDocumentParams) -> None:
        if buffer := self.files.sources.buffers.get(name_of(params.text_document.uri)):
            text = buffer.text
            for change in params.content_changes:
                text = self.lines(text).changed(change)
            self._put(buffer.uri, params.text_document.version, text)

    def _put(self, uri: str, version: int, text: str) -> None:
        self.files.put(uri, version, text)
        self._touched.add(name_of(uri))
        self._check_soon()

    def _on_close(self, params: types.DidCloseTextDocumentParams) -> None:
        self.files.close(params.text_document.uri)
        self._on_disk_change(params)

    def _on_disk_change(self, _: object) -> None:
        self._must_look = True
        self._check_soon()

    def _on_folders(self, params: types.DidChangeWorkspaceFoldersParams) -> None:
        removed = {path_of(folder.uri) for folder in params.event.removed}
        kept = [uri for uri in self._root_uris if path_of(uri) not in removed]
        self._root_uris = kept + [folder.uri for folder in params.event.added]
        self._configure()

    def _on_configuration(self, params: types.DidChangeConfigurationParams) -> None:
        abilities = self.client_capabilities.workspace
        if params.settings:
            self._take(params.settings)
        elif abilities and abilities.configuration:
            # Some editors only say that something has changed.
            asked = types.ConfigurationParams([types.ConfigurationItem(section=SECTION)])
            self.workspace_configuration(asked, lambda answers: self._take(answers[0] if answers else None))

    def _take(self, given: object) -> None:
        self._told.clear()
        self._settings = self._with(given)
        self._configure()

    def _with(self, given: object) -> Settings:
        usable, complaints = read_settings(given)
        self.files.complaints += complaints
        return replace(self._first_settings, **usable)

    def _configure(self) -> None:
        self.files.configure(filter(None, map(path_of, self._root_uris)), self._settings)
        if self._polling:
            self._check_soon()

    async def _poll(self) -> None:
        pause = POLL_SECONDS
        while True:
            await asyncio.sleep(pause)
            start = time.monotonic()
            if self.files.look_at_disk():
                self._check_soon()
            pause = max(POLL_SECONDS, (time.monotonic() - start) / _POLL_SHARE)

    def _check_soon(self) -> None:
        if self._checking:
            self._checking.cancel()
        self._checking = asyncio.create_task(self._check())
        self._checking.add_done_callback(self._report_failure)

    def _report_failure(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (error := task.exception()):
            self.window_log_message(types.LogMessageParams(types.MessageType.Error, "".join(format_exception(error))))
            self._tell("Mindstack has failed to check the files, so its findings may be old; its log says why.")

    def _tell(self, complaint: str) -> None:
        if complaint not in self._told:
            self._told.add(complaint)
            self.window_show_message(types.ShowMessageParams(types.MessageType.Warning, complaint))

    def _on_shutdown(self, _: None) -> None:
        for task in filter(None, [self._checking, self._polling]):
            task.cancel()

    async def _check(self) -> None:
        await asyncio.sleep(DEBOUNCE_SECONDS)
        edited, reported = set(self._touched), set()
        projects = sorted(self.current().projects(), key=lambda it: edited.isdisjoint(doc.name for doc in it.checked))
        for project in projects:
            if len(project.checked) > MAX_NEARBY:
                if not edited.isdisjoint(document.name for document in project.checked):
                    self._report(project.near(edited, self._fully_checked, self.files.sources.buffers))
                    await asyncio.sleep(LULL_SECONDS)
                await project.check_in(self._background)
            reported |= self._report(project)
            # A key that is pressed meanwhile need not wait for the other projects.
            await asyncio.sleep(0)
        self._fully_checked = [document for project in projects for document in project.checked]
        for complaint in self.files.complaints:
            self._tell(complaint)
        self.files.complaints.clear()
        for name in sorted((self._published.keys() | self._touched) - reported, key=self._touched.__contains__):
            self._publish(name, None, [])

    def _report(self, project: Project) -> set[str]:
        """Returns the files that it has spoken for."""
        by_file = defaultdict(list)
        for finding in project.findings:
            by_file[finding.file].append(finding)
        documents = {**dict.fromkeys(by_file), **{document.name: document for document in project.checked}}
        names = sorted(filter(self.files.is_reported, documents), key=lambda name: name not in self._touched)
        for name in names:
            self._publish(name, documents[name], by_file[name])
        return set(names)

    def _publish(self, name: str, document: Document | None, findings: list[Finding]) -> None:
        uri, buffer = self.files.sources.uri_of(name), self.files.sources.buffers.get(name)
        earlier = self._published.pop(name, None)
        if findings:
            self._published[name] = uri, document, findings
        if earlier and earlier[0] != uri:
            # The editor may spell a URI otherwise than we do, and would then show both lists.
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(earlier[0], []))
        if self._published.get(name) != earlier or (buffer and name in self._touched):
            lines = self.lines(document.text if document else "")
            diagnostics = [diagnostic_of(finding, lines) for finding in findings]
            version = buffer.version if buffer else None
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics, version))
        self._touched.discard(name)


def serve(version: str) -> int:
    """Returns the exit code that the protocol asks for."""
    # pygls would write a traceback for each refused rename. The editor gets every failure as an answer or a message.
    logging.getLogger("pygls").addHandler(logging.NullHandler())
    server = Server(version)
    # pygls closes the stream that it is given, and the command line still flushes its own.
    with os.fdopen(os.dup(sys.stdout.fileno()), "wb") as output:
        server.start_io(stdout=output)
    return 0 if server.protocol.is_shut_down else 1
