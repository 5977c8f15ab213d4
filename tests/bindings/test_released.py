"""The first release's example hosts, with its own header and bindings, on today's library and package."""

import subprocess
import sys
from pathlib import Path

import pytest
from installation import ROOT

RELEASE = "7c9ebea"


@pytest.fixture(scope="module")
def released(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("released")
    archive = subprocess.run(["git", "archive", RELEASE, "capi", "docs/examples"], cwd=ROOT, capture_output=True)
    if archive.returncode != 0:
        pytest.skip("this copy lacks the git history that has the first release")
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
    return folder


def in_c(tools, released, name, *arguments):
    program, include = released / name, f"-I{released}/capi/include"
    libraries = tools.run("pkg-config", "--libs", "mindstack").split()
    source = released / f"docs/examples/c/{name}.c"
    tools.run("gcc", "-std=c99", "-ffp-contract=off", include, source, *libraries, "-lm", "-o", program)
    return tools.run(program, *arguments)


def in_csharp(tools, released, story):
    program, layer = released / "Guards.exe", sorted(released.glob("capi/bindings/csharp/*.cs"))
    tools.run("mcs", "-unsafe", f"-out:{program}", released / "docs/examples/csharp/Guards.cs", *layer)
    return tools.run("mono", program, story)


def in_lua(tools, released, story):
    path = f"LUA_PATH={released}/capi/bindings/lua/?.lua"
    return tools.run("env", path, "luajit", released / "docs/examples/lua/guards.lua", story)


def in_rust(tools, released, story):
    return tools.cargo("run", released / "docs/examples/rust", "--target-dir", released / "target", "--", story)


HOSTS = {
    "C": lambda tools, released, story: in_c(tools, released, "guards", story),
    "C#": in_csharp,
    "LuaJIT": in_lua,
    "Python": lambda tools, released, story: tools.run(sys.executable, story.parent / "python/guards.py", story),
    "Rust": in_rust,
}


@pytest.fixture(scope="module")
def told_today(tools):
    return tools.run(sys.executable, tools.examples / "python/guards.py", tools.story)


@pytest.mark.parametrize("language", HOSTS)
def test_a_released_host_tells_todays_story(tools, released, told_today, language):
    assert HOSTS[language](tools, released, released / "docs/examples/guards") == told_today


def test_the_released_convoys_run(tools, released):
    examples = released / "docs/examples"
    today = tools.run(tools.build_c(tools.examples / "c/convoy.c"), tools.examples / "ai")
    assert in_c(tools, released, "convoy", examples / "ai") == today
    assert "10000 ships set out" in tools.run(sys.executable, examples / "python/convoy.py")
