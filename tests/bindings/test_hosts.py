"""One story, told by a host in each language."""

import re
import runpy
import sys

import pytest

HOSTS = {
    "C#": lambda tools: tools.run_csharp("Guards", [tools.examples / "csharp/Guards.cs"], tools.story),
    "LuaJIT": lambda tools: tools.run("luajit", tools.examples / "lua/guards.lua", tools.story),
    "Python": lambda tools: tools.run(sys.executable, tools.examples / "python/guards.py", tools.story),
    "Rust": lambda tools: tools.cargo("run", tools.examples / "rust", "--", tools.story),
}


@pytest.fixture(scope="module")
def c_host(tools):
    return tools.build_c(tools.examples / "c/guards.c")


@pytest.fixture(scope="module")
def told_in_c(tools, c_host):
    return tools.run(c_host, tools.story)


@pytest.mark.parametrize("language", HOSTS)
def test_each_host_prints_the_same_story_and_hash(tools, told_in_c, language):
    assert HOSTS[language](tools) == told_in_c


def test_the_story_is_not_trivial(told_in_c):
    before, after = told_in_c.split("loaded the save\n")
    assert "is in Combat" in before
    assert "is in LostTrackOfEnemy" in after
    assert re.search(r"\nstate hash [0-9a-f]{16}\n\Z", after)


def test_a_save_file_gives_the_same_second_half(tools, c_host, told_in_c, tmp_path):
    assert tools.run(c_host, tools.story, "--save", tmp_path / "save") == told_in_c
    assert tools.run(c_host, tools.story, "--resume", tmp_path / "save") == told_in_c[told_in_c.index("loaded") :]


@pytest.mark.parametrize("has_thicket", [True, False])
def test_the_hash_depends_on_the_answers_and_not_on_the_save(tools, told_in_c, has_thicket):
    host = runpy.run_path(str(tools.examples / "python/guards.py"))
    if not has_thicket:
        host["is_blocked"].__globals__["THICKET_RADIUS"] = 0
    game = host["Game"].begin(host["load_definitions"](tools.story))
    for tick in range(host["TICKS"]):
        game.run_frame(tick)
    assert (f"{game.world.state_hash():016x}" in told_in_c) == has_thicket
