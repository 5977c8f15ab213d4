import functools
import http.server
import shutil
import threading
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

SITE = Path(__file__).parents[2] / "build/site"
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    """The site on loopback. It is one folder down, where a link that starts at the root would break."""
    folder = tmp_path_factory.mktemp("served")
    (folder / "manual").symlink_to(SITE)
    handler = functools.partial(QuietHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/manual/"
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or pytest.fail("chromium is not on the PATH")
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def tab(browser, address):
    """The test fails if a page logs an error, or asks for anything outside the site. Such a request is never sent."""
    context, troubles = browser.new_context(base_url=address, viewport={"width": 1440, "height": 900}), []

    def refuse(route):
        troubles.append(f"a request for {route.request.url}")
        route.abort()

    context.route(lambda url: not url.startswith(address), refuse)
    page = context.new_page()
    page.set_default_timeout(120_000)
    page.on("console", lambda line: line.type == "error" and troubles.append(f"{line.location['url']}: {line.text}"))
    page.on("pageerror", lambda error: troubles.append(f"{page.url}: {error}"))
    yield page
    context.close()
    assert troubles == []
