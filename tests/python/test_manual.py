"""The manual: every fenced block is run or compiled, every link leads somewhere, and every key is named.

The blocks of a page are taken in order, in one empty folder and one Python scope. A block that follows "`NAME`:" is
written to that file, or applied to it if it is a diff. A `text` block after Python is what that prints, and a `console`
block has commands with their output. In output, `...` stands for any text.
"""

import doctest
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import NamedTuple

import pytest

import mindstack as ms
from mindstack._cli import COMMANDS

ROOT = Path(__file__).parents[2]
PATHS = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
PAGES = {path.name: path for path in PATHS}
FENCED = re.compile(r"(?:`(?P<file>[\w./]+\.\w+)`:\n\n)?^```(?P<language>[\w+]*)\n(?P<text>.*?)^```$", re.M | re.S)

# Blocks that are not run here, by their page and first words, with what covers them.
ELSEWHERE = {
    ("README.md", "./dev demo"): "CI runs ./dev test; the demo's two steps are in test_package.py and test_sandbox.py",
    ("architecture.md", " files ── load"): "a diagram",
    ("bindings.md", "./dev build"): "tests/bindings/test_hosts.py",
    ("brains.md", "score ="): "a formula; tests/brain checks it",
    ("debugging.md", "mindstack new"): "it plays until Ctrl-C, which test_debugging.py sends",
    ("editors.md", "pip install"): "./dev installs pygls, which test_language_server.py needs",
    ("hardening.md", "./dev fuzz"): "too slow for CI, which replays what it has found in tests/fuzz",
    ("installing.md", "apt install"): "./dev installs these packages",
    ("installing.md", "cmake -S"): "tests/capi/downstream/check.sh",
    ("installing.md", "gcc game.c"): "./dev package",
    ("notebooks.md", "pip install"): "test_notebooks.py runs the notebooks, though not JupyterLab",
    ("playground.md", "./dev web"): "tests/web/test_playground.py serves the same files with that module",
    ("editors.md", "mkdir -p ~/.config/nvim"): "test_editor_settings.py installs it, outside the home folder",
    ("editors.md", "mkdir -p ~/.config/helix"): "test_editor_settings.py installs it, outside the home folder",
}

# Pages whose blocks are all run by that language's own tests.
OWN_TESTS = {
    "csharp.md": "tests/bindings/test_csharp.py",
    "javascript.md": "tests/web/test_npm_package.py",
    "rust.md": "tests/bindings/test_rust.py",
    "web.md": "tests/web/test_web_guide.py",
}

RAIDER = """{
    GLOBAL = {
        UPDATE = ("setStateTo: FLEE");
        ATTACKED = (setTargetToPrimaryAggressor, "setStateTo: FLE");
    };
    FLEE = {};
}"""


class Block(NamedTuple):
    file: str | None
    language: str
    text: str


def blocks_of(page):
    text = PAGES[page].read_text("utf-8")
    blocks = [Block(**match.groupdict()) for match in FENCED.finditer(text)]
    assert len(re.findall(r"^\s*(?:```|~~~)", text, re.M)) == 2 * len(blocks), f"{page} has a fence that is not read"
    return blocks


def shell(command):
    """Its output and its errors, as a terminal would mix them."""
    python = shlex.quote(sys.executable)
    script = f'set -eo pipefail; python() {{ {python} "$@"; }}; mindstack() {{ python -m mindstack "$@"; }}; {command}'
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    return subprocess.run(["bash", "-c", script], timeout=300, check=False, **streams)


def succeed(*command):
    finished = shell(shlex.join(map(str, command)) if len(command) > 1 else command[0])
    assert finished.returncode == 0, finished.stdout


def assert_shows(shown, printed):
    if not doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS):
        assert printed == shown


def play_definitions(block):
    stock, library = ms.Library(), ms.Library()
    library.load_text(f"example.{block.language}", block.text)
    world = ms.World(library, on_event="raise")
    for section in ("archetypes", "brains", "flows", "machines"):
        for name in sorted(set(library.names(section)) - set(stock.names(section))):
            world.spawn(name)
    for _ in range(8):
        world.tick(0.125)
    for scene in library.names("scenes"):
        counts = ms.Sandbox(library, name=scene).run().counts
        assert counts["faults"] == counts["warnings"] == 0


class Reader:
    """Follows one page. Each language has a method, so a block in any other fails."""

    def __init__(self, capsys):
        self.capsys = capsys
        self.scope = {"__name__": "__main__"}
        self.printed = None
        self.unused_files = set()

    def follow(self, block):
        printed, self.printed = self.printed, None
        self.unused_files = {name for name in self.unused_files if name not in block.text}
        if block.language == "diff":
            self.patch(Path(block.file), block.text)
        elif block.file:
            Path(block.file).write_text(block.text, "utf-8")
            # The build takes up whatever is in modules/, so no later block need name such a file.
            if not block.file.startswith("modules/"):
                self.unused_files.add(block.file)
        elif block.language == "text":
            assert printed is not None, f"nothing prints this:\n{block.text}"
            assert_shows(block.text, printed)
        elif block.language in ("plist", "json", "xml"):
            play_definitions(block)
        else:
            run = getattr(self, f"run_{block.language}", None)
            assert run, f"no test covers this block, in the language '{block.language}':\n{block.text}"
            run(block.text)

    def patch(self, path, diff):
        old, new = ("".join(re.findall(rf"^[ {sign}](.*\n)", diff, re.M)) for sign in "-+")
        text = path.read_text("utf-8")
        assert text.count(old) == 1
        path.write_text(text.replace(old, new), "utf-8")

    def run_python(self, text):
        exec(text, self.scope)
        for name in re.findall(r"^def (test_\w+)", text, re.M):
            self.scope[name]()
        self.printed = self.capsys.readouterr().out

    def run_sh(self, text):
        assert all(line.startswith("mindstack ") for line in text.splitlines()), f"list this in ELSEWHERE:\n{text}"
        succeed(text)

    def run_console(self, text):
        assert text.startswith("$ ")
        for step in re.split(r"^\$ ", text, flags=re.M)[1:]:
            command, _, shown = step.partition("\n")
            finished = shell(command)
            assert_shows(shown, finished.stdout)
            assert (finished.returncode != 0) == (
                " error: " in shown or (command.startswith("mindstack lint") and " warning: " in shown)
            )
            if "." in command.split():
                self.unused_files = {name for name in self.unused_files if not name.endswith(".plist")}

    def run_c(self, text):
        Path("example.c").write_text(text, "utf-8")
        strict = ["-std=c99", "-Wall", "-Wpedantic", "-Werror"]
        succeed("gcc", *strict, "-I", ROOT / "capi/include", "-c", "example.c")

    def run_cpp(self, text):
        """tests/docs/CMakeLists.txt builds each into a program, and ctest runs it."""
        assert "int main()" in text

    def run_gdscript(self, text):
        """tests/godot/test_types.py has Godot compile each, which takes a whole script."""
        assert text.startswith("extends ")


def lay_out_what_the_reader_has(page):
    """The files that a page speaks of as the reader's own."""
    if page == "contributing.md":
        for block in blocks_of(page):
            Path(block.file).parent.mkdir(parents=True, exist_ok=True)
            if block.language == "diff":
                shutil.copy(ROOT / block.file, block.file)
    if page == "lint.md":
        with zipfile.ZipFile("raider.oxz", "w") as archive:
            archive.writestr("manifest.plist", "{ identifier = raider; }")
            archive.writestr("AIs/raiderAI.plist", RAIDER)
        Path("ai").mkdir()
        Path("ai/idle.plist").write_text("{ GLOBAL = { UPDATE = (yawn); }; }")


def is_elsewhere(page, block):
    return page in OWN_TESTS or any(page == name and block.text.startswith(start) for name, start in ELSEWHERE)


@pytest.mark.parametrize("page", [page for page, path in PAGES.items() if "```" in path.read_text("utf-8")])
def test_the_examples_do_what_the_page_shows(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    lay_out_what_the_reader_has(page)
    reader = Reader(capsys)
    for block in blocks_of(page):
        assert block.language, f"this block names no language:\n{block.text}"
        if not is_elsewhere(page, block):
            reader.follow(block)
    assert not reader.unused_files


def test_each_block_that_is_covered_elsewhere_is_still_there():
    for page, start in ELSEWHERE:
        assert sum(block.text.startswith(start) for block in blocks_of(page)) == 1, (page, start)
    for page, tests in OWN_TESTS.items():
        assert page in (ROOT / tests).read_text("utf-8")


@pytest.mark.parametrize(
    "blocks",
    [
        [Block(None, "lua", "print(1)\n")],
        [Block(None, "text", "what nothing printed\n")],
        [Block(None, "python", "print(1)\n"), Block(None, "text", "2\n")],
        [Block(None, "console", "$ echo 1\n2\n")],
        [Block(None, "sh", "true\n")],
        [Block(None, "c", "int f(void) { return mst_gone(); }\n")],
    ],
)
def test_a_wrong_or_uncovered_block_fails(blocks, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    reader = Reader(capsys)
    for block in blocks[:-1]:
        reader.follow(block)
    with pytest.raises(AssertionError):
        reader.follow(blocks[-1])


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", PAGES[page].read_text("utf-8")):
        target = PAGES[page].parent / path if path else PAGES[page]
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings], path


def test_no_two_pages_have_one_name():
    """These tests, and the programs that are built from the C++ examples, know a page by its name alone."""
    assert list(PAGES.values()) == PATHS


def test_the_readme_or_the_index_leads_to_every_page():
    indexes = PAGES["README.md"].read_text("utf-8") + PAGES["index.md"].read_text("utf-8")
    assert set(PAGES) - set(re.findall(r"[(/]([\w-]+\.md)", indexes)) == {"README.md"}


def test_every_key_command_and_rule_is_named():
    """As code in the prose or the tables: an example alone does not explain a word."""
    prose = (FENCED.sub("", path.read_text("utf-8")) for page, path in PAGES.items() if page != "python-reference.md")
    named = {word for text in prose for code in re.findall(r"`([^`]+)`", text) for word in re.findall(r"[\w-]+", code)}
    kinds = ("key of", "choice of", "command", "lint rule", "curve", "input of", "tuning key", "line of", "stock")
    lines = (ROOT / "tests/surface/files.txt").read_text("utf-8").splitlines()
    wanted = {line: re.search(r"[\w-]+", line.partition(": ")[2])[0] for line in lines if line.startswith(kinds)}
    assert all(any(line.startswith(kind) for line in wanted) for kind in kinds)
    assert [line for line, word in wanted.items() if word not in named] == []


def test_the_reference_lists_every_subcommand():
    assert set(re.findall(r"^\| \[`mindstack (\w+)`", PAGES["overview.md"].read_text("utf-8"), re.M)) == set(COMMANDS)


def test_the_python_reference_is_not_stale():
    page = runpy.run_path(str(ROOT / "tests/scripts/python_reference.py"))["page"]()
    assert PAGES["python-reference.md"].read_text("utf-8") == page, "run ./dev surface"
