from pathlib import Path

import pytest
from browsing import chromium, serving

SITE = Path(__file__).parents[2] / "build/site"


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    """The site on loopback. It is one folder down, where a link that starts at the root would break."""
    folder = tmp_path_factory.mktemp("served")
    (folder / "manual").symlink_to(SITE)
    with serving(folder) as root:
        yield f"{root}/manual/"


@pytest.fixture(scope="session")
def browser():
    with chromium() as started:
        yield started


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
