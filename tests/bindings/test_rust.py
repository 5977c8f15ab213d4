"""The Rust crate: its own tests, the manual's programs, what the compiler must refuse, and finding the library."""

import fnmatch
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from installation import ROOT, Tools

CRATE = ROOT / "capi/bindings/rust"
MANUAL = (ROOT / "docs/guide/rust.md").read_text("utf-8")
PROGRAMS = re.findall(r"^```rust\n(.*?)^```$", MANUAL + (CRATE / "README.md").read_text("utf-8"), re.M | re.S)

# Each would let safe code reach freed memory or race, with the compiler's objection to it.
UNSOUND = {
    "keeping a context's text": (
        "struct S(&'static str); saved_fields!(S {}); impl CodeState for S {"
        " fn think(&mut self, c: &StateContext) -> Result<()> { self.0 = c.text(1)?; Ok(()) } }",
        "borrowed data escapes",
    ),
    "keeping a task's arguments": (
        "fn f(c: &TaskContext) -> Result<Arguments<'static>> { c.arguments() }",
        "lifetime may not live long enough",
    ),
    "keeping a batch's rows": (
        "fn f(b: &Batch) -> &'static [Agent] { b.agents() }",
        "lifetime may not live long enough",
    ),
    "keeping an input's World": (
        "fn f(b: &InputBatch) -> &'static WorldView { b.world }",
        "lifetime may not live long enough",
    ),
    "replying while the replies are lent": (
        'fn f(b: &mut Batch) { let r = b.replies(); b.reply(0, "A", Payload::default()); r[0] = 1; }',
        "as mutable more than once",
    ),
    "a context on another thread": (
        "fn f(c: &Context) { std::thread::scope(|s| { s.spawn(|| c.random()); }); }",
        "cannot be shared between threads",
    ),
    "a view on another thread": (
        "fn f(v: &WorldView) { std::thread::scope(|s| { s.spawn(|| v.time()); }); }",
        "cannot be shared between threads",
    ),
    "a World on two threads": (
        "fn f(w: &World) { std::thread::scope(|s| { s.spawn(|| w.save()); }); }",
        "cannot be shared between threads",
    ),
    "a State that cannot change threads": (
        "struct S(std::rc::Rc<u8>); saved_fields!(S {}); impl CodeState for S {}",
        "cannot be sent between threads",
    ),
    "a closure that cannot be shared": (
        "fn f(n: std::cell::Cell<u8>) { Callback::new(move |_, _| Ok(n.set(1))); }",
        "cannot be shared between threads",
    ),
    "a closure that borrows": (
        "fn f(n: u8) { Input::new(|_, out| Ok(out.fill(n.into()))); }",
        "may outlive the current function",
    ),
}


@pytest.fixture(scope="module")
def rustc(tools: Tools) -> list[str]:
    """A command that compiles a program with the crate."""
    tools.cargo("build", CRATE)
    crate = f"--extern=mindstack={tools.folder}/target/debug/libmindstack.rlib"
    return ["rustc", "--edition=2021", "--forbid=unsafe_code", crate, f"-L{tools.library.parent}"]


def test_the_crates_own_tests(tools: Tools) -> None:
    """The debugger's need its library, and are run by test_debugger.py."""
    passed = re.findall(r"ok\. ([1-9]\d*) passed", tools.cargo("test", CRATE))
    assert len(passed) == len([path for path in (CRATE / "tests").iterdir() if path.stem != "debugger"])


def test_cargo_runs_the_example_with_no_search_path(tools: Tools, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.delitem(tools.environment, "LD_LIBRARY_PATH")
    story = "the sheep has had 4 mouthfuls\nit runs to x = -30\nthe sheep has had 5 mouthfuls\n"
    assert tools.cargo("run", CRATE, "--example", "sheep") == story


def test_the_programs_of_the_manual_and_the_readme_run(tools: Tools, rustc: list[str], tmp_path: Path) -> None:
    """They are linked as one, which is quicker. Each asserts what its page says."""
    assert len(PROGRAMS) >= 5 and all("assert" in program for program in PROGRAMS)
    modules = [f"mod program{n} {{ {text.replace('fn main', 'pub fn main')} }}" for n, text in enumerate(PROGRAMS)]
    calls = "".join(f"program{n}::main().unwrap();" for n in range(len(PROGRAMS)))
    (tmp_path / "manual.rs").write_text("\n".join([*modules, f"fn main() {{ {calls} }}"]), "utf-8")
    tools.run(*rustc, "--deny=warnings", "--out-dir", tmp_path, tmp_path / "manual.rs")
    assert "Combat" in tools.run(tmp_path / "manual")


@pytest.mark.parametrize("mistake", UNSOUND)
def test_the_compiler_refuses(tools: Tools, rustc: list[str], mistake: str, tmp_path: Path) -> None:
    code, objection = UNSOUND[mistake]
    (tmp_path / "mistake.rs").write_text(f"use mindstack::*; {code}")
    with pytest.raises(AssertionError, match=objection):
        tools.run(*rustc, "--crate-type=lib", "--emit=metadata", "--out-dir", tmp_path, tmp_path / "mistake.rs")


def test_the_manual_lists_exactly_the_functions_that_the_safe_layer_leaves_out() -> None:
    declared = set(re.findall(r"pub fn (mst_\w+)", (CRATE / "src/sys.rs").read_text()))
    used = {name for path in CRATE.glob("src/**/*.rs") for name in re.findall(r"sys::(mst_\w+)", path.read_text())}
    patterns = re.findall(r"`(mst_[\w*]+)`", MANUAL.partition("| Functions | Why |")[2])
    assert declared - used == {name for pattern in patterns for name in fnmatch.filter(declared, pattern)}


@pytest.fixture(scope="module")
def script(tools: Tools) -> Path:
    tools.run("rustc", "--edition=2021", "--out-dir", tools.folder, CRATE / "build.rs")
    return tools.folder / "build"


def look(script: Path, folder: Path, **variables: str) -> tuple[list[str], list[str]]:
    """The folders that the build script gives the linker, and its warnings. Only `folder` is on PATH."""
    environment = {"PATH": str(folder), "OUT_DIR": str(folder), "HOST": "here", "TARGET": "here"} | variables
    output = subprocess.run([script], env=environment, capture_output=True, text=True, check=True).stdout
    return re.findall(r"link-search=native=(.*)", output)[1:], re.findall(r"warning=(.*)", output)


def test_the_wheel_names_the_library_unless_the_variable_does(script: Path, tools: Tools, tmp_path: Path) -> None:
    (tmp_path / "mindstack").write_text(f'#!/bin/sh\n[ "$*" = "config --library" ] && echo {tools.library}.0\n')
    (tmp_path / "mindstack").chmod(0o755)
    assert look(script, tmp_path) == ([str(tools.library.parent)], [])
    assert look(script, tmp_path, TARGET="elsewhere")[0] == []
    warning = f"libmindstack.so is not in {tmp_path}, which MINDSTACK_LIB_DIR names"
    assert look(script, tmp_path, MINDSTACK_LIB_DIR=str(tmp_path)) == ([str(tmp_path)], [warning])


def test_pkg_config_names_the_library(script: Path, tools: Tools, tmp_path: Path) -> None:
    (tmp_path / "pkg-config").symlink_to(str(shutil.which("pkg-config")))
    (folder,), warnings = look(script, tmp_path, PKG_CONFIG_PATH=tools.environment["PKG_CONFIG_PATH"])
    assert Path(folder).samefile(tools.library.parent) and not warnings


@pytest.mark.parametrize(("linked", "loaded"), [("so", "so.0"), ("dylib", "0.dylib")])
def test_a_lone_library_is_offered_under_its_soname(script: Path, tmp_path: Path, linked: str, loaded: str) -> None:
    library = tmp_path / f"libmindstack.{linked}"
    library.touch()
    look(script, tmp_path, MINDSTACK_LIB_DIR=str(tmp_path))
    assert (tmp_path / f"libraries/libmindstack.{loaded}").samefile(library)


def test_a_missing_library_is_the_line_that_the_manual_shows(script: Path, tmp_path: Path) -> None:
    _, (warning,) = look(script, tmp_path, TARGET="elsewhere")
    assert f"`{warning}`" in MANUAL


def test_windows_needs_the_import_library(script: Path, tmp_path: Path) -> None:
    windows = {"CARGO_CFG_TARGET_OS": "windows", "CARGO_CFG_TARGET_ENV": "msvc", "MINDSTACK_LIB_DIR": str(tmp_path)}
    (tmp_path / "mindstack.dll").touch()
    assert look(script, tmp_path, **windows)[1][0].startswith("mindstack.lib is not in")
    (tmp_path / "mindstack.lib").touch()
    assert look(script, tmp_path, **windows)[1] == []
    assert [path.name for path in (tmp_path / "libraries").iterdir()] == ["mindstack.dll"]
    assert look(script, tmp_path, CARGO_FEATURE_DEBUGGER="1", **windows)[1][0].startswith("mindstack_debugger")
