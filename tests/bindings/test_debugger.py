"""The debugger in each language, driven over HTTP as its page drives it.

A host is given a port that is taken, and prints the error that it gets for it. Then it prints its debugger's address
and the id of a guard called Zoë. For each line that it reads, it plays a frame and prints "ticked" or "paused".
"""

import json
import re
import socket
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from installation import Tools

HERE = Path(__file__).parent


class Host:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdin and process.stdout
        self.input, self.output = process.stdin, process.stdout
        self.refusal = self.output.readline()
        address, self.guard = self.output.readline().split()
        self.address = urlsplit(address)
        self.ticks = 0

    def play(self, frames: int) -> None:
        for _ in range(frames):
            print(file=self.input, flush=True)
            self.ticks += {"ticked\n": 1, "paused\n": 0}[self.output.readline()]

    def fetch(self, method: str, path: str, body: str | None = None) -> bytes:
        with closing(HTTPConnection("127.0.0.1", self.address.port, timeout=30)) as connection:
            connection.request(method, path + self.address.query, body)
            response = connection.getresponse()
            content = response.read()
        assert response.status == 200, content
        return content

    def ask(self, **request: object) -> dict[str, str]:
        """The game must play frames, or the request would never be served."""
        with ThreadPoolExecutor(1) as browser:
            reply = browser.submit(self.fetch, "POST", "/request?", json.dumps(request))
            while wait([reply], timeout=0.005).not_done:
                self.play(1)
        return dict(json.loads(reply.result()))


@pytest.fixture(scope="module", params=["C#", "LuaJIT"])
def host(request: pytest.FixtureRequest, debugger_tools: Tools) -> Iterator[Host]:
    if request.param == "C#":
        command = ["mono", debugger_tools.build_csharp("DebuggedHost", [HERE / "DebuggedHost.cs", HERE / "Checks.cs"])]
    else:
        command = ["luajit", HERE / "debugged_host.lua"]
    with socket.create_server(("127.0.0.1", 0)) as rival:
        command.append(str(rival.getsockname()[1]))
        pipe = subprocess.PIPE
        with subprocess.Popen(command, env=debugger_tools.environment, stdin=pipe, stdout=pipe, text=True) as process:
            yield Host(process)
    assert process.returncode == 0


def test_a_taken_port_is_a_clear_error(host: Host) -> None:
    assert re.search(r"cannot listen on port \d+: another program is using it", host.refusal)


def test_the_game_pauses_steps_and_goes_on(host: Host) -> None:
    host.ask(do="pause")
    host.ticks = 0
    host.play(5)
    assert host.ticks == 0
    host.ask(do="step", ticks=3)
    host.play(10)
    assert host.ticks == 3
    host.ask(do="resume")
    host.ticks = 0
    host.play(5)
    assert host.ticks == 5


def test_why_uses_the_label(host: Host) -> None:
    assert "Zoë" in host.ask(do="why", agent=host.guard)["text"]


def test_the_stream_has_the_title_the_walls_and_the_notes(host: Host) -> None:
    host.ask(do="attach")
    host.play(5)
    stream = host.fetch("GET", "/stream?from=0&")
    assert b"The yard" in stream
    # A recording has the wall's ends, (1, 2) and (3, 4), in centimetres and as zigzag LEB128.
    assert bytes.fromhex("c801 9003 d804 a006") in stream
    assert b"A bell rings." in stream


def test_the_debugger_in_rust(debugger_tools: Tools) -> None:
    crate = debugger_tools.root / "capi/bindings/rust"
    output = debugger_tools.cargo("test", crate, "--features", "debugger", "--test", "debugger")
    assert re.search(r"ok\. [1-9]\d* passed", output)


def test_luajit_needs_the_library_only_to_start(tools: Tools) -> None:
    program = 'print(pcall(require("mindstack.debugger").start))'
    assert re.match(r"false\t.*libmindstack_debugger\.so", tools.run("luajit", "-e", program))


@pytest.mark.parametrize("name", ["libmindstack.so", "libmindstack.so.0"])
def test_luajit_finds_the_library_beside_the_one_that_is_named(debugger_tools: Tools, name: str) -> None:
    environment = ["env", "-u", "LD_LIBRARY_PATH", f"MINDSTACK_LIBRARY={debugger_tools.library.parent / name}"]
    program = 'print(require("mindstack.debugger").start().address)'
    assert debugger_tools.run(*environment, "luajit", "-e", program).startswith("http://127.0.0.1:")
