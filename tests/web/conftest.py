import contextlib
import json
import shutil

import pytest
from browsing import chromium, serving
from hosts import EXAMPLE, PACKAGE, ROOT, STORY, build_native, run


@pytest.fixture(scope="session")
def browser():
    with chromium() as started:
        yield started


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
    with contextlib.ExitStack() as servers:
        yield lambda folder: servers.enter_context(serving(folder))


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
