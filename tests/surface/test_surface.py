import cpp_surface
import files_surface
import pytest
from record import SURFACES, differences, read_sources

import mindstack as ms
from mindstack import _cli


@pytest.mark.parametrize("name", SURFACES)
def test_the_public_surface_is_as_recorded(name):
    if report := differences(name, SURFACES[name]()):
        pytest.fail(report, pytrace=False)


def broken(report):
    """The part of a report that tells of a break."""
    return report.partition("New in ")[0]


def after_edit(surface, name, path, old, new):
    sources = read_sources()
    assert old in sources[path]
    return differences(name, surface(sources | {path: sources[path].replace(old, new)}))


@pytest.mark.parametrize(
    ("path", "old", "new", "named"),
    [
        ("mindstack/mindstack.cppm", "using mindstack::Recorder;", "", "class Recorder"),
        ("world/api.cppm", "void stop_tracing();", "", "stop_tracing"),
        ("world/api.cppm", "void tick(double dt);", "void tick(float dt);", "tick(double dt)"),
        ("world/api.cppm", "threads = 1;", "threads = 2;", "threads = 1"),
        ("world/library.cppm", "    void load_text(", "private:\n    void load_text(", "load_text"),
        ("agents/records.cppm", "{ sight, sound }", "{ sound, sight }", "QueryKind"),
        ("sandbox/sandbox.cppm", "export struct StoryLine", "struct StoryLine", "StoryLine"),
    ],
)
def test_a_break_in_cpp_is_caught(path, old, new, named):
    assert named in broken(after_edit(cpp_surface.surface, "cpp.txt", path, old, new))


@pytest.mark.parametrize(
    ("path", "word"),
    [
        ("world/archetypes.cpp", "think_interval"),
        ("commands/builtins.cpp", "forgetEnemy"),
        ("brain/curve.cpp", "step_up"),
    ],
)
def test_a_word_that_files_lose_is_caught(path, word):
    assert word in broken(after_edit(files_surface.surface, "files.txt", path, f'"{word}"', '"renamed"'))


def test_a_break_in_python_is_caught(monkeypatch):
    monkeypatch.setattr(ms, "__all__", [name for name in ms.__all__ if name != "plot"])
    monkeypatch.setattr(ms.World, "tick", lambda self, seconds: None)
    report = broken(differences("python.txt", SURFACES["python.txt"]()))
    assert "mindstack.plot(" in report
    assert "mindstack.World.tick(self, dt)" in report


def test_a_lost_command_is_caught(monkeypatch):
    monkeypatch.setattr(_cli, "COMMANDS", [name for name in _cli.COMMANDS if name != "convert"])
    assert "convert: --to may be xml" in broken(differences("command-line.txt", SURFACES["command-line.txt"]()))


def test_an_addition_is_no_break_but_must_be_recorded():
    added = "void stop_tracing();\n    void pause_tracing();"
    report = after_edit(cpp_surface.surface, "cpp.txt", "world/api.cppm", "void stop_tracing();", added)
    assert not broken(report)
    assert "./dev surface" in report
    assert "pause_tracing" in report
