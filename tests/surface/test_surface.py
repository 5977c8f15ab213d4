import shutil
import subprocess
import sys
from pathlib import Path

import cpp_surface
import godot_surface
import pytest
from record import FOLDER, SURFACES, differences

import mindstack as ms
from mindstack import _cli as cli

# Two modules in the shape of ours: one that declares things, and one that says which of them are public.
MODULES = {
    "inner": """export module inner;
export namespace mindstack {
enum class QueryKind { sight, sound };
struct Options { int seed = 0, threads = 1; };
struct Secret {};
constexpr double usual_share = 0.9;
class Base {
public:
    void load_text(const char* text);
};
class World : public Base {
public:
    explicit World(Secret secret);
    void tick(double dt);
    void raise_alarm(double share = usual_share) {}
    /// Not public.
    void commit();
    void stop_tracing();
private:
    int ticks_ = 0;
};
class Recorder {};
}""",
    "outer": """export module outer;
import inner;
namespace mindstack {
export using mindstack::Options;
export using mindstack::QueryKind;
export using mindstack::Recorder;
export using mindstack::World;
export struct StoryLine {};
}""",
}


@pytest.mark.parametrize("name", SURFACES)
def test_the_public_surface_is_as_recorded(name):
    if report := differences(name, SURFACES[name]()):
        pytest.fail(report, pytrace=False)


def broken(report):
    """The part of a report that tells of a break."""
    return report.partition("New in ")[0]


def surface_of_modules(folder, *edits):
    folder.mkdir()
    flags = ["-std=c++20", f"-fprebuilt-module-path={folder}"]
    assert all(old in "".join(MODULES.values()) for old, _ in edits)
    for name, text in MODULES.items():
        for old, new in edits:
            text = text.replace(old, new)
        (source := folder / f"{name}.cppm").write_text(text)
        subprocess.run(["clang++-19", *flags, "--precompile", source, "-o", folder / f"{name}.pcm"], check=True)
    return cpp_surface.surface(flags, ["outer"])


@pytest.fixture(scope="module")
def unedited(tmp_path_factory):
    return surface_of_modules(tmp_path_factory.mktemp("cpp") / "unedited")


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("export using mindstack::Recorder;", "", "class Recorder"),
        ("void stop_tracing();", "", "stop_tracing"),
        ("void stop_tracing();", "/// Not public.\nvoid stop_tracing();", "stop_tracing"),
        ("void tick(double dt);", "void tick(float dt);", "tick(double dt)"),
        ("threads = 1;", "threads = 2;", "int threads = 1"),
        ("usual_share = 0.9", "usual_share = 0.8", "usual_share = 0.9"),
        ("void load_text(", "private: void load_text(", "load_text"),
        ("{ sight, sound }", "{ sound, sight }", "QueryKind"),
        ("export struct StoryLine", "struct StoryLine", "StoryLine"),
    ],
)
def test_a_break_in_cpp_is_caught(unedited, tmp_path, old, new, named):
    assert named in "\n".join(unedited - surface_of_modules(tmp_path / "edited", (old, new)))


def test_an_addition_in_cpp_loses_no_line(unedited, tmp_path):
    edited = surface_of_modules(tmp_path / "edited", ("void stop_tracing();", "void stop_tracing(); void pause();"))
    assert edited == unedited | {"mindstack::World: void pause()"}


def test_a_move_or_a_private_change_in_cpp_changes_no_line(unedited, tmp_path):
    moved = [("class Recorder {};", ""), ("export using mindstack::Recorder;", "export class Recorder {};")]
    private = [("commit()", "settle()"), ("ticks_", "steps_"), ("Secret secret", "Secret other"), ("{}\n", ";\n")]
    assert surface_of_modules(tmp_path / "edited", *moved, *private) == unedited


def test_a_word_that_files_lose_or_gain_is_caught(tmp_path):
    """The words are renamed in a copy of the compiled extension."""
    renamed = {"landmark_radius": "landmark_extent", "forgetEnemy": "forgetRival", "falling_late": "sinking_late"}
    shutil.copytree(Path(ms.__file__).parent, tmp_path / "mindstack")
    (extension,) = tmp_path.rglob(Path(ms._core.__file__).name)
    binary = extension.read_bytes()
    for old, new in renamed.items():
        binary = binary.replace(f"{old}\0".encode(), f"{new}\0".encode())
    extension.write_bytes(binary)
    script = f"""import sys
sys.path[:0] = [{str(tmp_path)!r}, {str(FOLDER)!r}]
from record import SURFACES, differences
print(differences("files.txt", SURFACES["files.txt"]()))"""
    report = subprocess.run([sys.executable, "-c", script], check=True, stdout=subprocess.PIPE, text=True).stdout
    lost, _, gained = report.partition("New in ")
    assert [old for old in renamed if old not in lost] == []
    assert [new for new in renamed.values() if new not in gained] == []


def test_a_break_in_python_is_caught(monkeypatch):
    monkeypatch.setattr(ms, "__all__", [name for name in ms.__all__ if name != "plot"])
    monkeypatch.setattr(ms.World, "tick", lambda self, seconds: None)
    report = broken(differences("python.txt", SURFACES["python.txt"]()))
    assert "mindstack.plot(" in report
    assert "mindstack.World.tick(self, dt)" in report


def test_a_lost_command_is_caught(monkeypatch):
    monkeypatch.setattr(cli, "COMMANDS", [name for name in cli.COMMANDS if name != "convert"])
    assert "convert: --to may be xml" in broken(differences("command-line.txt", SURFACES["command-line.txt"]()))


def test_an_addition_is_no_break_but_must_be_recorded():
    report = differences("cpp.txt", SURFACES["cpp.txt"]() | {"mindstack::World: void pause_tracing()"})
    assert not broken(report)
    assert "./dev surface" in report
    assert "pause_tracing" in report


def test_every_public_member_of_the_godot_addon_has_its_help():
    assert [line for line, is_documented in godot_surface.declarations() if not is_documented] == []
