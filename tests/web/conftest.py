import contextlib
import functools
import http.server
import json
import shutil
import threading

import pytest
from hosts import EXAMPLE, PACKAGE, ROOT, STORY, build_native, run
from playwright.sync_api import sync_playwright

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or pytest.fail("chromium is not on the PATH")
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def visit(browser):
    """Opens a page. The test fails if that logs an error or a warning."""
    page, troubles = browser.new_page(), []
    page.set_default_timeout(120_000)
    page.on("console", lambda line: line.type in ("error", "warning") and troubles.append(line.text))
    page.on("pageerror", lambda error: troubles.append(str(error)))

    def open_page(address):
        page.goto(address)
        return page

    yield open_page
    page.close()
    assert troubles == []


@pytest.fixture
def serve():
    """Serves a folder on loopback, and gives its address."""

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with contextlib.ExitStack() as servers:

        def start(folder):
            server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
            servers.enter_context(server)
            threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
            servers.callback(server.shutdown)
            return f"http://127.0.0.1:{server.server_port}"

        yield start


@pytest.fixture(scope="session")
def c_host(tmp_path_factory):
    return build_native(ROOT / "docs/examples/c/guards.c", tmp_path_factory.mktemp("native"))


@pytest.fixture(scope="session")
def told_in_c(c_host):
    return run(c_host, STORY)


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """A copy of the example outside the checkout, in which npm has installed the packed package."""
    folder = tmp_path_factory.mktemp("outside") / "js"
    shutil.copytree(STORY, folder.parent / "guards")
    shutil.copytree(EXAMPLE, folder, ignore=shutil.ignore_patterns("node_modules", "package*.json"))
    (folder / "package.json").write_text('{"private": true, "type": "module"}')
    version = json.loads((PACKAGE / "package.json").read_text())["version"]
    run("npm", "install", "--offline", "--no-audit", "--no-fund", ROOT / f"dist/mindstack-{version}.tgz", cwd=folder)
    return folder
