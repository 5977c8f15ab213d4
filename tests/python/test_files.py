"""Loading folders, archives and files as users have them."""

import io
import plistlib
import zipfile

import pytest

import mindstack as ms

MACHINE = "{ GLOBAL = {}; }"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder


def own(library, section="machines"):
    return sorted(set(library.names(section)) - set(ms.Library().names(section)))


def messages(library):
    return [finding.message for finding in library.check()]


@pytest.mark.parametrize(
    ("entry", "column", "cause"),
    [
        ("7", 1, "it must be a dictionary, not '7'"),
        ("{ ai_type = (a); }", 19, "'ai_type' must be a name, not an array"),
        ('{ like_ship = ""; }', 21, "'like_ship' must be a name, not ''"),
        ("{ ai_type = <*Ix>; }", 19, "'ai_type' must be a name, not a malformed value"),
        (f"{{ ai_type = {'a' * 5000}; }}", 1, "a text in a definition has at most 4096 bytes, and this one has 5000"),
    ],
    ids=range(5),
)
def test_a_bad_ship_is_left_out_with_a_warning(library, tmp_path, entry, column, cause):
    path = tmp_path / "shipdata.plist"
    path.write_text(f"{{ good = {{}};\nbad = {entry}; }}")
    library.load_shipdata(path)
    assert own(library, "archetypes") == ["good"]
    for (finding,) in (library.check(), ms.lint(path)):
        assert (finding.severity, finding.line, finding.column) == ("warning", 2, column)
        assert finding.message == f"ship 'bad' is left out: {cause}"
    path.write_text("{ bad = {}; }")
    library.load_shipdata(path)
    assert library.check() == []


@pytest.mark.parametrize(
    "text",
    [
        r'{ cobra = { a = <*I1.5>; b = <0>; c = "C:\users \UD800"; ai_type = m; }; }',
        '{ "cobra": { "a": null, "b": [null], "ai_type": "m" } }',
        """<dict><key>cobra</key><dict><key>a</key><real>1,5</real><key>b</key><integer/><key>c</key><date>x</date>
           <key>d</key><string>Cowell & MgRath</string><key>e</key><float>1</float><key>f</key><data>!</data>
           <key>ai_type</key><string>m</string></dict></dict>""",
        plistlib.dumps({"cobra": {"a": plistlib.UID(1), "b": None, "ai_type": "m"}}, fmt=plistlib.FMT_BINARY),
    ],
    ids=["openstep", "json", "xml", "binary"],
)
def test_faults_in_the_keys_of_a_ship_that_are_not_read_are_ignored(tmp_path, text):
    library = ms.Library(write(tmp_path, {"shipdata.plist": text, "m.plist": MACHINE}))
    assert ms.World(library).spawn("cobra").stack == ["m.plist"]
    assert ms.lint(tmp_path) == []
    with pytest.raises(ms.DefinitionError):
        library.load_text("other.plist", text)


def test_utf8_that_declares_another_encoding_is_read_as_declared_with_a_warning(tmp_path):
    text = '<?xml version="1.0" encoding="ISO-8859-1"?><dict><key>GLOBAL</key><dict><key>é</key><array/></dict></dict>'
    library = ms.Library(write(tmp_path, {"m.xml": text}))
    assert library.definition("machines", "m.xml") == {"GLOBAL": {"Ã©": []}}
    for (finding,) in (library.check(), ms.lint(tmp_path)):
        assert "looks like UTF-8" in finding.message


@pytest.mark.parametrize("encoding", ["ISO-8859-1", "Shift_JIS", "UTF-16"])
def test_a_str_is_not_decoded_again_whatever_it_declares(library, encoding):
    text = f'<?xml version="1.0" encoding="{encoding}"?><plist><dict><key>Café</key><dict/></dict></plist>'
    library.load_text("rat.plist", text)
    assert (list(library.definition("machines", "rat.plist")), library.check()) == (["Café"], [])
    assert "Café" in ms.convert(text, "json")


def test_a_script_and_a_machine_in_one_encoding_name_the_same_state(tmp_path):
    # The first two bytes of the name would be a character of UTF-8.
    files = {"m.plist": '{ GLOBAL = {}; "É»éé" = {}; }', "game.lua": 'enter("É»éé")', "wide.js": ""}
    write(tmp_path, {name: text.encode("cp1252" if text else "utf-32") for name, text in files.items()})
    assert ms.lint(tmp_path) == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("package.json", '{"name": "game", "private": true, "scripts": {"test": "jest"}}'),
        ("package.json", '{"dependencies": {"left-pad": "^1.3.0"}}'),
        ("tsconfig.json", '{"extends": null}'),
        ("levels.json", "[1, 2]"),
        ("pom.xml", "<project></project>"),
    ],
)
def test_an_unrelated_file_is_said_to_be_taken_for_a_machine(tmp_path, name, text):
    write(tmp_path, {name: text, "rat.plist": MACHINE})
    said = rf"{name}:1:\d+: error: .*taken for a machine"
    with pytest.raises(ms.DefinitionError, match=said):
        ms.World(ms.Library(tmp_path))
    assert any("taken for a machine" in finding.message for finding in ms.lint(tmp_path))


def test_a_mistake_in_a_real_machine_casts_no_doubt_on_it(tmp_path):
    for text in ("{ GLOBAL = ); }", "{ GLOBAL = {}; FLEE = 3; }"):
        with pytest.raises(ms.DefinitionError) as raised:
            ms.World(ms.Library(write(tmp_path, {"a.plist": text.encode("utf-16"), "b.plist": MACHINE})))
        assert "taken for" not in str(raised.value)


@pytest.mark.parametrize(
    ("winner", "loser"), [("rat.plist", "rat.json"), ("rat.json", "rat.xml"), ("rat.plist", "rat.PLIST")]
)
def test_two_files_that_claim_one_machine_name_are_warned_of(tmp_path, winner, loser):
    library = ms.Library(write(tmp_path, {f"a/{winner}": MACHINE, f"b/{loser}": MACHINE}))
    with pytest.warns(ms.DefinitionWarning, match=f"claim the name 'rat': '{winner}' at .* wins"):
        world = ms.World(library)
    assert world.spawn("rat").stack == [winner]
    assert world.spawn(loser).stack == [loser]
    (finding,) = ms.lint(tmp_path)
    assert (finding.rule, finding.file) == ("duplicate-definition", str(tmp_path / "b" / loser))
    assert [finding.message] == messages(library)


def test_linked_folders_are_read_once_each_and_cycles_are_not_followed(tmp_path):
    rats = "{ mindstack = 1; archetypes = { rat = {}; }; }"
    write(tmp_path, {"game/z/own.plist": MACHINE, "mods/a/mod.plist": MACHINE, "mods/a/rats.plist": rats})
    write(tmp_path, {"beside.plist": "not ours", "mods/b/unlinked.plist": "not ours"})
    links = {"game/mod": "mods/a", "game/again": "mods/a", "game/a": "game/z", "game/own.plist": "game/z/own.plist"}
    cycles = {"game/up": ".", "mods/a/up": "mods", "mods/a/back": "game", "game/self": "game/self", "game/no": "gone"}
    for link, target in (links | cycles).items():
        (tmp_path / link).symlink_to(tmp_path / target)
    library = ms.Library(tmp_path / "game")
    assert (own(library), own(library, "archetypes")) == (["mod.plist", "own.plist"], ["rat"])
    assert ms.lint(tmp_path / "game") == []


def test_a_folder_that_is_also_linked_keeps_its_own_name(tmp_path):
    write(tmp_path, {"z/bad.plist": "{ GLOBAL = ); }"})
    (tmp_path / "a").symlink_to("z")
    with pytest.raises(ms.DefinitionError) as raised:
        ms.Library(tmp_path)
    assert [finding.file for finding in raised.value.diagnostics] == [str(tmp_path / "z/bad.plist")]


@pytest.mark.parametrize("name", ["", "/rat.plist"])
@pytest.mark.parametrize(
    "read",
    [
        ms.Library,
        ms.graph,
        ms.lint,
        lambda path: ms.lint(".", context=path),
        lambda path: ms.lint(".", vocabulary=path),
        lambda path: ms.Library().load_shipdata(path),
        lambda path: ms.World.load(ms.Library(), path),
    ],
)
def test_a_path_is_not_cut_short_at_a_nul(tmp_path, monkeypatch, read, name):
    monkeypatch.chdir(write(tmp_path, {"rat.plist": MACHINE}))
    with pytest.raises(ms.Error, match="a path cannot hold a NUL"):
        read(f"{tmp_path}{name}\0.txt")


LITTER = {
    "ai/": b"",
    "__MACOSX/ai/._rat.plist": b"\0\5\x16\7\0\2\0\0Mac OS X",
    "ai/.DS_Store": b"\0\0\0\1Bud1",
    ".vscode/settings.json": '{"a": null}',
    ".old/rat.plist": MACHINE,
    "ai\\._rat.plist": b"\0",
    "README.txt": "My mod",
    "README.rtf": "{\\rtf1 My mod}",
    "README.md": "{{title}}",
    "notes.ipynb": '{"cells": [{"execution_count": null, "source": "import mindstack"}]}',
    "LICENSE": "",
    "icon.png": b"\x89PNG\r\n\x1a\n\0",
    "icon.svg": '<?xml version="1.0"?><svg/>',
}


@pytest.mark.parametrize(
    "litter",
    [*({name: data} for name, data in LITTER.items()), LITTER | {"a.gltf": '{"a": 1}', "ai/rat.plist.bak": MACHINE}],
    ids=[*LITTER, "all"],
)
def test_an_ordinary_zip_gives_only_its_definitions(library, litter):
    with zipfile.ZipFile(io.BytesIO(), "w") as archive:
        for name, data in (litter | {"ai/rat.plist": MACHINE, "ai/bat.ai": MACHINE}).items():
            archive.writestr(name, data)
        library.load_from(archive.namelist(), archive.read)
    assert (own(library), library.check()) == (["bat.ai", "rat.plist"], [])


def test_a_list_that_loads_whole_is_taken_whole(library):
    files = {"rat": "{}", ".mods/bat.plist": MACHINE, "cat.txt": "{ IDLE = {}; }", "dog.plist": MACHINE}
    library.load_from(files, files.get)
    assert own(library) == ["bat.plist", "cat.txt", "dog.plist", "rat"]


def test_the_folders_that_all_names_share_may_be_hidden(library):
    files = {"../.game/./rat.plist": MACHINE, "../.game/README": "My mod"}
    library.load_from(files, files.get)
    assert own(library) == ["rat.plist"]


@pytest.mark.parametrize(
    "files",
    [
        {"bad.plist": "My mod", "README": "My mod", "rat.plist": MACHINE},
        {"bad.ai": "// A rat.\n{ GLOBAL = ); }", "README": "My mod", "rat.plist": MACHINE},
        {"bad.txt": "My mod"},
        {".mods/bad.plist": "{ GLOBAL = ); }", "rat.plist": MACHINE},
        {"/home/.local/bad.plist": "My mod", "README": "My mod", "rat.plist": MACHINE},
    ],
)
def test_a_broken_file_is_not_passed_over_with_the_litter(library, files):
    with pytest.raises(ms.DefinitionError) as raised:
        library.load_from(files, files.get)
    assert [finding.file for finding in raised.value.diagnostics] == [next(iter(files))]
    assert own(library) == []
