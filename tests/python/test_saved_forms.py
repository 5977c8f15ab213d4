"""Files as people and their tools save them."""

import os
import plistlib
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import mindstack as ms

FORMS = {
    "a byte order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-be"),
    "Latin-1": lambda text: text.encode("latin-1"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "tabs": lambda text: text.replace("  ", "\t").encode(),
}
FILES = {
    "ma scène.JSON": """{ "mindstack": 1, // Une scène.
  "archetypes": { "garde": { "ai_type": "vieux garçon" } },
  "scenes": { "s": { "seconds": 1.5, "actors": { "Zoé": { "archetype": "garde", "at": [0.5, 0] }, } } } }
""",
    "vieux garçon.PLIST": '{\n  GLOBAL = { UPDATE = ("switchAITo: café.plist"); };\n}\n',
    "café.plist": """<?xml version="1.0"?>
<plist><dict><key>GLOBAL</key><dict>
  <key>ENTER</key><array><string>say: a payé</string></array>
  <key>DÉPART</key><array><string>leave</string></array>
</dict></dict></plist>
""",
    "hôte.json": """{ "mindstack": 1, /* Le jeu. */
  "vocabulary": { "commands": ["say:", "leave"], "messages": ["HIT"] } }
""",
    "jeu.js": "  send('DÉPART');\n",
    "scénario.txt": "# Déjà vu.\nload  vieux garçon\nadvance  0.5\nmessage DÉPART\nadvance 0.5\n",
    "Config/ShipData.PLIST": '{\n  "vedette à quai" = { ai_type = "café.plist"; };\n}\n',
}


@pytest.fixture(params=FORMS)
def folder(request, tmp_path):
    folder = tmp_path / "mes règles"
    (folder / "Config").mkdir(parents=True)
    for name, text in FILES.items():
        (folder / name).write_bytes(FORMS[request.param](text))
    return folder


def test_a_scene_runs_from_its_folder_or_its_file(mindstack, folder):
    for given in (folder, folder / "ma scène.JSON"):
        finished = mindstack("run", given)
        assert (finished.code, finished.err) == (0, "")
        assert "Zoé a payé." in finished.out


def test_lint_follows_names_through_machines_and_scripts(folder):
    assert ms.lint(folder) == []
    assert ms.lint(folder / "ma scène.JSON") == []
    assert ms.lint(folder / "vieux garçon.PLIST", vocabulary=folder / "hôte.json") == []


def test_a_scenario_plays(mindstack, folder):
    finished = mindstack("trace", folder / "scénario.txt")
    assert (finished.code, finished.err) == (0, "")
    assert [line for line in finished.out.splitlines() if line.startswith("call")] == ["call say: a payé", "call leave"]


def test_ships_are_read(folder):
    assert ms.World(ms.Library(folder)).spawn("vedette à quai").stack == ["café.plist"]


def test_an_archive_may_hold_utf8_names_without_saying_so(tmp_path):
    path = tmp_path / "Mon Café.OXZ"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("AIs\\caf??.PLIST", "{ GLOBAL = {}; }")
        archive.writestr("Config\\shipdata.plist", '{ ship = { ai_type = "café.plist"; }; }')
    path.write_bytes(path.read_bytes().replace(b"??", "é".encode()))
    # The ship finds its machine. The only fault is one that the game has too: it takes a backslash for a letter.
    assert [(Path(it.file).name, "has a backslash" in it.message) for it in ms.lint(path)] == [
        ("café.PLIST", True),
        ("shipdata.plist", True),
    ]


def test_binary_files_may_have_any_name(mindstack, tmp_path):
    (tmp_path / "vieux garçon.PLIST").write_bytes(plistlib.dumps({"GLOBAL": {}}, fmt=plistlib.FMT_BINARY))
    world, recorder = ms.World(ms.Library(tmp_path)), ms.Recorder()
    world.spawn("vieux garçon")
    world.save_file(tmp_path / "partie à moi.SAVE")
    assert ms.World.load(world.library, tmp_path / "partie à moi.SAVE").state_hash() == world.state_hash()
    recorder.sample(world)
    recorder.save_file(tmp_path / "déjà vu.TRACE")
    assert mindstack("view", tmp_path / "déjà vu.TRACE").code == 0


@pytest.mark.parametrize(
    ("archetype", "cause"),
    [
        ("ai_type = \u201cgarde\u201d;", "curly quote"),
        ("neighbor_radius = 1,5;", "write decimals with a point"),
        ('neighbor_radius = "1,5";', "write decimals with a point"),
        ('ai_type = "café.plist";', "an accented letter may be one character or two"),
        ('ai_type = "\x1b[32mgarde";', r"'\\x1b\[32mgarde'"),
    ],
)
def test_what_is_ambiguous_or_invisible_is_named(library, archetype, cause):
    def link():
        library.load_text("cafe\u0301.plist", "{ GLOBAL = {}; }")
        library.load_text("a.plist", f"{{ mindstack = 1; archetypes = {{ a = {{ {archetype} }}; }}; }}")
        ms.World(library)

    with pytest.raises(ms.DefinitionError, match=cause):
        link()


def test_a_save_or_a_recording_that_was_copied_as_text_is_refused(mindstack, tmp_path):
    world, recorder = ms.World(), ms.Recorder("two\nlines")
    world.spawn("guard").post("two\nlines")
    recorder.sample(world)
    for change in (lambda data: data.replace(b"\n", b"\r\n"), lambda data: data.decode("latin-1").encode()):
        with pytest.raises(ms.SaveError, match="corrupted"):
            ms.World.load(world.library, change(world.save()))
        (tmp_path / "a.trace").write_bytes(change(recorder.save()))
        assert mindstack("view", tmp_path / "a.trace").code == 2


ALL_THAT_HAS_NUMBERS = """
import hashlib, locale, sys
import mindstack as ms

locale.setlocale(locale.LC_ALL, "")
print(locale.str(1.5))
for form in ("openstep", "xml", "json"):
    print(ms.convert(ms.convert('[0.25, 1e-3, 1234567.5, "2.5"]', form), "xml"))
run = ms.Sandbox("heist", record=True)
run.run(20)
print(*run.story, *(agent.why() for agent in run.actors.values()), sep="\\n")
village = ms.Sandbox("village")
village.run(2)
print(*(agent.why() for agent in village.actors.values()), ms.graph(ms.Library(), "guard").dot(), sep="\\n")
print([hashlib.sha256(data).hexdigest() for data in (run.save(), run.to_html().encode())])
from mindstack._cli import main
for form in ("text", "sarif"):
    main(["lint", "b.json", "--format", form])
main(["trace", "s.txt"])
"""


def test_a_locale_with_a_decimal_comma_changes_nothing(tmp_path):
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", tmp_path / "de_DE.UTF-8"], check=True)
    (tmp_path / "b.json").write_text(
        '{"mindstack": 1, "brains": {"b": {"behaviours": {"a": {"weight": 1.5}, "b": {"weight": 0.25}}}}}'
    )
    (tmp_path / "m.plist").write_text('{ GLOBAL = { UPDATE = (wave, "pauseAI: 0.75"); }; }')
    (tmp_path / "s.txt").write_text("load m\n" + "advance 0.5\n" * 4)

    def output(name):
        environment = os.environ | {"LOCPATH": str(tmp_path), "LC_ALL": name}
        command = [sys.executable, "-c", ALL_THAT_HAS_NUMBERS]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, encoding="utf-8").split("\n", 1)

    (point, plain), (comma, german) = output("C"), output("de_DE.UTF-8")
    assert (point, comma) == ("1.5", "1,5")
    assert german == plain
    assert "at most 0.25, and 'a' at least 1.5" in german
    assert "<real>1234567.5</real>" in german
