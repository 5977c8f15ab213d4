"""The packed package, as a user gets it."""

import gzip
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from hosts import ROOT, VITE, run, vite_serving

HERE = Path(__file__).parent
TSC = [ROOT / "build/eslint/node_modules/.bin/tsc", "--noEmit", "--strict", "--exactOptionalPropertyTypes"]
PAGES = [ROOT / "docs/guide/javascript.md", ROOT / "capi/bindings/js/README.md"]


@pytest.fixture
def installed(project):
    return project / "node_modules/mindstack"


def test_it_carries_the_licences(installed):
    for name in ("LICENSE", "NOTICES.txt"):
        assert (installed / name).read_bytes() == (ROOT / name).read_bytes()


def test_the_module_is_at_most_a_megabyte_gzipped(installed):
    """Each file is compressed alone, as a server would."""
    files = [installed / "mindstack.wasm", *installed.rglob("*.js")]
    assert len(files) > 10
    assert sum(len(gzip.compress(path.read_bytes())) for path in files) <= 1_000_000


def test_a_strict_typescript_game_compiles(project):
    shutil.copy(HERE / "typescript/game.ts", project)
    run(*TSC, "--target", "es2022", "--module", "nodenext", "game.ts", cwd=project)


def test_it_runs_under_a_content_security_policy_and_in_a_worker(project, serve, visit):
    shutil.copytree(HERE / "pages", project / "strict")
    page = visit(f"{serve(project)}/strict/index.html")
    page.locator("li").nth(1).wait_for()
    assert page.locator("li").all_text_contents() == ["3 thinks; file_error"] * 2


@pytest.fixture
def bundled(project):
    """The example's page, with no import map."""
    page = (project / "index.html").read_text()
    (project / "vite.html").write_text(re.sub(r'<script type="importmap">.*?</script>', "", page, flags=re.S))
    (project / "vite.config.js").write_text(
        'export default { base: "./", build: { rollupOptions: { input: "vite.html" } } };'
    )
    return project


def told_on(page):
    page.locator("pre", has_text=re.compile("hash|Error")).wait_for()
    return page.locator("pre").text_content()


def test_vite_builds_it_with_no_warning(bundled, serve, visit, told_in_c):
    built = subprocess.run([VITE, "build", "--logLevel=warn"], cwd=bundled, capture_output=True, text=True, check=False)
    assert (built.returncode, built.stdout + built.stderr) == (0, "")
    shutil.copytree(bundled.parent / "guards", bundled / "guards", dirs_exist_ok=True)
    assert told_on(visit(f"{serve(bundled)}/dist/vite.html")) == told_in_c


def test_vite_serves_it(bundled, visit, told_in_c):
    shutil.copytree(bundled.parent / "guards", bundled / "public/guards")
    with vite_serving(bundled) as address:
        page = visit(f"{address}/vite.html")
        assert told_on(page) == told_in_c
        page.goto("about:blank")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manual_runs_and_prints_what_it_says(project, page):
    """A page's blocks are one program. A comment that follows console.log is the line that it prints."""
    program = "".join(re.findall(r"^```js\n(.*?)^```$", page.read_text("utf-8"), re.M | re.S))
    (project / "manual.js").write_text(program, "utf-8")
    shown = re.findall(r"console\.log\(.*\); // (.*)", program)
    assert shown
    assert run("node", "manual.js", cwd=project).splitlines() == shown
    run(
        *TSC[:3],
        "--allowJs",
        "--checkJs",
        "--skipLibCheck",
        "--noImplicitAny",
        "false",
        "--module",
        "nodenext",
        "manual.js",
        cwd=project,
    )
