"""The language server survives any text and any order of requests."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

import mindstack as ms

pytest.importorskip("pytest_lsp")

from editing import FARM, position_of
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from editor import Editor

ROUNDS = int(os.environ.get("MINDSTACK_LSP_ROUNDS", "100"))
SEED = int(os.environ.get("MINDSTACK_LSP_SEED", "1"))
JUNK = [*'{}()[]<>=;:,."\\/*& \n\r\0é🐑\ufeff\u2028\ud800', "/*", "//", "\\U", "\\UD800", "\\0", "&#0;", "&#x110000;"]
JUNK += [
    "<dict>",
    "</key>",
    "<![CDATA[",
    "mindstack = 1;",
    "kits = (stealth);",
    "tag.",
    "count(",
    "(" * 400,
    "{a=" * 400,
]
REFUSALS = {
    types.ErrorCodes.InvalidRequest,
    types.ErrorCodes.InvalidParams,
    types.ErrorCodes.MethodNotFound,
    types.ErrorCodes.ServerNotInitialized,
    types.LSPErrorCodes.RequestFailed,
}
TEXTS = FARM | {f"farm.{form}": ms.convert(FARM["farm.plist"].encode(), form) for form in ("json", "xml")}


def damaged(text, chance):
    for _ in range(chance.randrange(4)):
        start, other = chance.randrange(len(text) + 1), chance.randrange(len(text) + 1)
        insert = chance.choice([chance.choice(JUNK), chance.choice(JUNK), "", text[other : other + 30]])
        text = text[:start] + insert + text[start + chance.choice([0, 0, 1, 5, 40, len(text)]) :]
    return text


def requests_at(uri, position, chance):
    document = types.TextDocumentIdentifier(uri)
    return [
        (types.TEXT_DOCUMENT_COMPLETION, types.CompletionParams(document, position)),
        (types.TEXT_DOCUMENT_HOVER, types.HoverParams(document, position)),
        (types.TEXT_DOCUMENT_DEFINITION, types.DefinitionParams(document, position)),
        (types.TEXT_DOCUMENT_REFERENCES, types.ReferenceParams(types.ReferenceContext(True), document, position)),
        (types.TEXT_DOCUMENT_PREPARE_RENAME, types.PrepareRenameParams(document, position)),
        (types.TEXT_DOCUMENT_RENAME, types.RenameParams(document, position, chance.choice(["fine", "x" * 300, *JUNK]))),
        (types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, types.DocumentSymbolParams(document)),
        (types.WORKSPACE_SYMBOL, types.WorkspaceSymbolParams(chance.choice(JUNK))),
    ]


def refusal(editor, method, params):
    """The code with which a request is refused, if it is. It may not fail in any other way."""
    try:
        editor.ask(method, params)
    except JsonRpcException as error:
        assert error.code in REFUSALS, f"{method} {params}: {error} {error.data}"
        return error.code
    return None


def framed(bodies):
    return b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)


def assert_still_works(editor, root):
    uri = (root / "lastAI.plist").as_uri()
    editor.open(uri, '{ GLOBAL = { ENTER = ("setStateTo: GONE"); }; }')
    editor.settle()
    assert "missing-state" in [it.code for it in editor.client.diagnostics[uri]]
    assert [it.message for it in editor.client.log_messages] == []
    assert [it.message for it in editor.client.messages if it.type == types.MessageType.Error] == []


@pytest.fixture
def root(tmp_path):
    for name, text in FARM.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    return tmp_path.resolve()


@pytest.fixture
def editor():
    editor = Editor()
    yield editor
    editor.end()


def test_damaged_text(editor, root):
    chance = random.Random(SEED)
    editor.begin(root)
    for number in range(ROUNDS):
        name = chance.choice(list(TEXTS))
        uri, text = (root / name).as_uri(), damaged(TEXTS[name], chance)
        editor.open(uri, text)
        for request in requests_at(uri, position_of(text, chance.randrange(len(text) + 1)), chance):
            refusal(editor, *request)
        if number % 4 == 0:
            editor.settle()
        editor.close(uri)
    assert_still_works(editor, root)


@pytest.mark.parametrize(("methods", "code"), [(["initialize", "shutdown", "shutdown", "exit"], 0), (["exit"], 1)])
def test_it_ends_quietly_with_the_protocols_exit_code(methods, code):
    bodies = [b"\xff{", b"[]", b'{"jsonrpc": "2.0"}', b'{"jsonrpc": "2.0", "id": 9, "result": 1}']
    bodies.append(b'{"jsonrpc": "2.0", "id": 8, "method": "textDocument/hover", "params": {"position": 5}}')
    for number, method in enumerate(methods):
        message = {"jsonrpc": "2.0", "method": method} | ({} if method == "exit" else {"id": number})
        bodies.append(json.dumps(message | ({"params": {"capabilities": {}}} if number == 0 == code else {})).encode())
    stream = framed(bodies)
    ended = subprocess.run([sys.executable, "-m", "mindstack", "lsp"], input=stream, capture_output=True, timeout=120)
    assert (ended.returncode, ended.stderr) == (code, b"")
    assert ended.stdout.count(b'"id"') == len(methods)


def test_its_worker_ends_when_the_server_is_killed(tmp_path):
    for number in range(20):
        (tmp_path / f"n{number}AI.plist").write_text('{ GLOBAL = { ENTER = ("setStateTo: GONE"); }; }')
    start = {"id": 1, "method": "initialize", "params": {"capabilities": {}, "rootUri": tmp_path.as_uri()}}
    messages = [start, {"method": "initialized", "params": {}}]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "mindstack", "lsp"], **pipes) as server:
        server.stdin.write(framed(json.dumps({"jsonrpc": "2.0"} | message).encode() for message in messages))
        server.stdin.flush()
        assert any(b"missing-state" in line for line in server.stdout)
        server.kill()
        # The worker holds these pipes too, so they end only when it has.
        server.communicate(timeout=60)


def test_any_order_of_requests(editor, root):
    chance = random.Random(SEED)
    uris = [
        (root / name).as_uri() for name in [*TEXTS, "no/such.plist", "more", "x" * 300 + ".plist", "x" * 300 + "/a.xml"]
    ]
    uris += ["untitled:1", "", "file:", (root / "a").as_uri() + "%00.plist", (root / "a").as_uri() + "%FF.plist"]
    hover = requests_at(uris[0], types.Position(0, 0), chance)[1]
    editor.open(uris[0], "{")
    assert refusal(editor, *hover) == types.ErrorCodes.ServerNotInitialized
    editor.begin(root, like=None, encoding="utf-8")
    again = types.InitializeParams(types.ClientCapabilities())
    assert refusal(editor, types.INITIALIZE, again) == types.ErrorCodes.InvalidRequest

    def position():
        return types.Position(chance.choice([0, 1, 3, 8, 2**31 - 1]), chance.choice([0, 5, 20, 38, 2**31 - 1]))

    def text():
        return damaged(chance.choice(list(TEXTS.values())), chance)

    def write(_):
        path = Path(root, chance.choice(list(TEXTS)))
        path.unlink(missing_ok=True)
        if chance.random() < 0.7:
            path.write_bytes(text().encode(chance.choice(["utf-8", "utf-16", "cp1252"]), "replace"))
        editor.tell(types.WORKSPACE_DID_CHANGE_WATCHED_FILES, types.DidChangeWatchedFilesParams([]))

    def configure(_):
        key = chance.choice(["vocabulary", "strict", "ignore", "allow", "paths"])
        value = chance.choice([None, 1, True, "oolite", "farm.plist", ["more"], "x" * 300, chance.choice(JUNK[:3]), {}])
        editor.tell(types.WORKSPACE_DID_CHANGE_CONFIGURATION, types.DidChangeConfigurationParams({key: value}))

    def move(uri):
        folders = [[types.WorkspaceFolder(chance.choice([uri, root.as_uri()]), "")], []]
        event = types.WorkspaceFoldersChangeEvent(*chance.sample(folders, 2))
        editor.tell(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, types.DidChangeWorkspaceFoldersParams(event))

    acts = [
        *[lambda uri: refusal(editor, *chance.choice(requests_at(uri, position(), chance)))] * 6,
        *[lambda uri: editor.open(uri, text())] * 2,
        lambda uri: editor.change(uri, text()),
        lambda uri: editor.change(uri, chance.choice(JUNK), types.Range(position(), position())),
        lambda _: editor.tell(types.CANCEL_REQUEST, types.CancelParams(chance.randrange(9))),
        lambda _: editor.tell(types.INITIALIZED, types.InitializedParams()),
        lambda _: refusal(editor, "no/such", {}),
        lambda _: editor.settle(),
        *[editor.close, write, configure, move],
    ]
    for _ in range(4 * ROUNDS):
        chance.choice(acts)(chance.choice(uris))
    assert_still_works(editor, root)
