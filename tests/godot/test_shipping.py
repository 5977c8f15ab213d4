"""What a user gets: the zip alone, the tutorial's level, and an exported game."""

import os
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from harness import HARNESS
from projects import ADDON, GODOT, HERE, LINUX_LIBRARIES, ROOT, TROUBLE, run_cleanly, write_zip

TUTORIAL = ROOT / "docs/guide/godot-tutorial.md"
RELEASED_ZIP = os.environ.get("MINDSTACK_GODOT_ZIP")
PLAY = ["--fixed-fps", "60", "--quit-after", "10000"]

# Godot exports a .json by itself, and neither of the others.
PACKED = {
    "ai/more/scout.json": '{"mindstack": 1, "archetypes": {"json_scout": {"like": "watchman"}}}',
    "ai/more/sentry.xml": "<plist><dict><key>mindstack</key><integer>1</integer></dict><!-- xml_sentry --></plist>",
    "elsewhere/spare.plist": "{ mindstack = 1; /* spare_plist */ }",
}
LEFT_OUT = {"drafts/idea.plist": "{ /* excluded_plist */ }", "elsewhere/notes.xml": "<other_xml/>"}


def blocks_of_the_tutorial(language):
    return re.findall(rf"^```{language}\n(.*?)^```$", TUTORIAL.read_text("utf-8"), re.MULTILINE | re.DOTALL)


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    return RELEASED_ZIP or write_zip(tmp_path_factory.mktemp("zip") / "addon.zip", LINUX_LIBRARIES)


@pytest.fixture(scope="module")
def project(archive, tmp_path_factory):
    """The first import, of a project with no .godot folder, must be clean."""
    folder = tmp_path_factory.mktemp("shipping") / "project"
    shutil.copytree(HERE / "tutorial", folder)
    shutil.copy(HARNESS / "test.gd", folder)
    shutil.unpack_archive(archive, folder)
    player, level = blocks_of_the_tutorial("gdscript")
    (watchman,) = blocks_of_the_tutorial("plist")
    for name, text in (
        {"player.gd": player, "level.gd": level, "ai/watchman.plist": watchman} | PACKED | LEFT_OUT
    ).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    run_cleanly(folder, "--import")
    return folder


def test_the_zip_holds_the_addon_and_nothing_else(archive):
    with zipfile.ZipFile(archive) as opened:
        names = opened.namelist()
    assert all(name.startswith(f"{ADDON}/") and not name.endswith(".import") for name in names)
    assert all(f"{name}.uid" in names for name in names if name.endswith(".gd"))
    suffixes = ["so", "dll"] if RELEASED_ZIP else ["so"]
    libraries = [f"bin/mindstack.{kind}.x86_64.{suffix}" for kind in ("debug", "release") for suffix in suffixes]
    assert {f"{ADDON}/{name}" for name in ["plugin.cfg", "LICENSE", "NOTICES.txt", *libraries]} <= set(names)


def test_the_tutorials_guard_patrols_hunts_and_strikes(project):
    lines = run_cleanly(project, *PLAY, "res://level.tscn").splitlines()
    assert {"The guard sees 20 m", "Struck by Guard", "PASSED"} <= set(lines), lines


def test_the_tutorials_next_steps_work(project):
    lines = run_cleanly(project, *PLAY, "res://next_steps.tscn").splitlines()
    assert {"The watchman sees 10 m", "Guard says there_he_is", "PASSED"} <= set(lines), lines


def test_an_exported_game_runs_with_its_definitions_and_the_release_library(project, tmp_path):
    folders = os.pathsep.join([str(Path(GODOT).parent), os.environ["PATH"]])
    template = shutil.which("godot-template-release", path=folders)
    if template is None:
        pytest.skip("Debian's godot-template-release is neither beside Godot nor on the PATH")
    presets = project / "export_presets.cfg"
    presets.write_text(presets.read_text().replace("TEMPLATE", template))
    game = tmp_path / "game/game.x86_64"
    game.parent.mkdir()
    (project / "empty").mkdir()
    run_cleanly(project, "--export-release", "Linux", game)

    assert [path.name for path in game.parent.glob("mindstack*")] == ["mindstack.release.x86_64.so"]
    pack = game.with_suffix(".pck").read_bytes()
    assert [name for name, text in PACKED.items() if pack.count(text.encode()) != 1] == []
    assert [name for name, text in LEFT_OUT.items() if text.encode() in pack] == []
    assert b"empty/.mindstack" in pack, "a world's folder must be in the pack even if it is empty"

    environment = os.environ | {"XDG_DATA_HOME": str(tmp_path), "GODOT_SILENCE_ROOT_WARNING": "1"}
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    result = subprocess.run(
        [game, "--headless", *PLAY], cwd=tmp_path, env=environment, timeout=120, check=False, **streams
    )
    assert result.returncode == 0 and not TROUBLE.search(result.stdout), result.stdout
    assert {"The watchman sees 10 m", "Struck by Guard", "PASSED"} <= set(result.stdout.splitlines()), result.stdout
