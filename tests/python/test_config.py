"""mindstack config. `./dev package` builds a program with the flags of a real wheel."""

import shlex
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

import mindstack as ms
from mindstack._cli import config


@pytest.fixture
def package(tmp_path, monkeypatch):
    folder = tmp_path / "my games" / "mindstack"
    (folder / "lib").mkdir(parents=True)
    (folder / "lib/libmindstack.so.0").touch()
    monkeypatch.setattr(config, "PACKAGE", folder)
    return folder


def test_flags_survive_a_space_in_the_path(mindstack, package):
    compiling, linking = [f"-I{package}/include"], [f"{package}/lib/libmindstack.so.0", f"-Wl,-rpath,{package}/lib"]
    assert shlex.split(mindstack("config", "--cflags").out) == compiling
    assert shlex.split(mindstack("config", "--libs", "--cflags").out) == compiling + linking
    assert mindstack("config", "--library") == (0, f"{package}/lib/libmindstack.so.0\n", "")


@pytest.mark.parametrize("arguments", [(), ("--libs", "--library"), ("--debugger",)])
def test_it_asks_what_to_print(mindstack, package, arguments):
    code, out, err = mindstack("config", *arguments)
    assert (code, out) == (2, "")
    assert "give --cflags, --libs or both" in err


def test_a_checkout_that_is_not_built_has_no_library_to_name(mindstack, package):
    (package / "lib/libmindstack.so.0").unlink()
    code, out, err = mindstack("config", "--libs")
    assert (code, out) == (2, "")
    assert "cmake --install" in err


def test_the_debuggers_library_is_named_only_if_asked_for(mindstack: Callable[..., Any], package: Path) -> None:
    library, debugger = package / "lib/libmindstack.so.0", package / "lib/libmindstack_debugger.so.0"
    code, out, err = mindstack("config", "--libs", "--debugger")
    assert (code, out) == (2, "")
    assert f"there is no {debugger}" in err
    debugger.touch()
    linking = [str(library), f"-Wl,-rpath,{package}/lib"]
    assert shlex.split(mindstack("config", "--libs").out) == linking
    assert shlex.split(mindstack("config", "--libs", "--debugger").out) == [str(debugger), *linking]
    assert mindstack("config", "--library", "--debugger") == (0, f"{debugger}\n", "")


def test_a_c_program_with_the_debugger_builds_and_runs(mindstack: Callable[..., Any], tmp_path: Path) -> None:
    source = Path(__file__).parents[1] / "capi/downstream/c/watched.c"
    flags = shlex.split(mindstack("config", "--cflags", "--libs", "--debugger").out)
    subprocess.run(["gcc", source, *flags, "-o", tmp_path / "game"], check=True)
    assert subprocess.check_output([tmp_path / "game"], text=True, env={}).startswith("http://127.0.0.1:")


def test_a_c_program_builds_and_runs_with_the_flags_of_this_checkout(mindstack, tmp_path):
    source = tmp_path / "game.c"
    source.write_text("#include <mindstack.h>\n#include <stdio.h>\nint main(void) { puts(mst_version()); }\n")
    flags = shlex.split(mindstack("config", "--cflags", "--libs").out)
    subprocess.run(["gcc", source, *flags, "-o", tmp_path / "game"], check=True)
    assert subprocess.check_output([tmp_path / "game"], text=True, env={}) == f"{ms.__version__}\n"
    assert mindstack("config", "--library").out.endswith("/libmindstack.so.0\n")
