"""Loading, replacing and copying kits. Nothing here depends on what a kit defines."""

import json
import pickle
from pathlib import Path

import pytest

import mindstack as ms
from mindstack._cli import main

KIT = "stealth"
SOURCES = Path(__file__).parents[2] / "modules" / "stock" / "kits"
SECTIONS = ("archetypes", "brains", "curves", "factions", "flows", "ladders", "machines", "packs", "stimuli", "trees")
ASKS = f"{{ mindstack = 1; kits = ({KIT}); }}"
MINE = {"think_interval": 0.75}


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command(capsys):
    def call(*words):
        return main([str(word) for word in words]), *capsys.readouterr()

    return call


def content(library):
    return {(it, name): library.definition(it, name) for it in SECTIONS for name in library.names(it)}


def with_kit():
    library = ms.Library()
    library.load_kit(KIT)
    return library


def write(path, **sections):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(json.dumps({"mindstack": 1, **sections}, indent=1))
    return path


@pytest.fixture(scope="module")
def archetype():
    """One that only the kit has, and that none of its others is like."""
    kit = with_kit()
    parents = {kit.definition("archetypes", it).get("like") for it in kit.names("archetypes")}
    return min(set(kit.names("archetypes")) - set(ms.Library().names("archetypes")) - parents)


def test_the_library_holds_each_file_of_each_kit_byte_for_byte():
    on_disk = {path.relative_to(SOURCES).as_posix(): path.read_bytes() for path in SOURCES.glob("*/*.plist")}
    assert {name: data for kit in ms._core.kit_names() for name, data in ms._core.kit_files(kit)} == on_disk


def test_a_default_library_has_no_kit(archetype):
    assert ms.Library().names("kits") == []
    assert archetype not in ms.Library().names("archetypes")


def test_a_call_a_file_and_the_kits_own_folder_all_give_the_same():
    assert content(with_kit()) == content(ms.Library({"kits": [KIT]})) == content(ms.Library(SOURCES / KIT))
    assert with_kit().names("kits") == [KIT]
    assert [it for it in with_kit().check() if it.severity == "error"] == []


def test_an_unknown_kit_is_refused_with_the_list_and_changes_nothing():
    library = ms.Library()
    with pytest.raises(ms.ArgumentError, match=r"there is no kit 'stelth'; the kits are: .*stealth"):
        library.load_kit("stelth")
    with pytest.raises(ms.DefinitionError, match=r"a\.plist:2:\d+: .*there is no kit 'stelth'; the kits are"):
        library.load_text("a.plist", f"{{ mindstack = 1;\nkits = ({KIT}, stelth); }}")
    with pytest.raises(ms.DefinitionError, match="'kits'"):
        library.load({"kits": {KIT: True}})
    with pytest.raises(ms.DefinitionError, match="needs the key 'mindstack = 1'"):
        library.load_text("a.plist", f"{{ kits = ({KIT}); }}")
    assert content(library) == content(ms.Library())


def test_a_machine_may_still_have_a_state_called_kits():
    library = ms.Library()
    library.load_text("m.plist", "{ kits = { ENTER = (); }; }")
    assert "m.plist" in library.names("machines")


@pytest.mark.parametrize("order", ["ma", "am", "ama", "mac", "cmc", "b", "bac"])
def test_the_users_definitions_win_in_any_order(order, archetype):
    library = ms.Library()
    steps = {
        "m": lambda: library.load(write("mine.json", archetypes={archetype: MINE})),
        "a": lambda: library.load({"kits": [KIT]}),
        "c": lambda: library.load_kit(KIT),
        "b": lambda: library.load(write("both.json", kits=[KIT], archetypes={archetype: MINE})),
    }
    for step in order:
        steps[step]()
    assert content(library) == content(with_kit()) | {("archetypes", archetype): MINE}


def test_a_kit_stays_until_the_last_that_asks_is_forgotten(archetype):
    library = ms.Library(write("a.json", kits=[KIT]), write("b.json", kits=[KIT], archetypes={archetype: MINE}))
    library.forget("b.json")
    assert content(library) == content(with_kit())
    with pytest.raises(ms.ArgumentError, match="if a file asks for it, forget that file"):
        library.forget(KIT)
    library.load_kit(KIT)
    library.forget("a.json")
    assert content(library) == content(with_kit())
    library.forget(KIT)
    assert content(library) == content(ms.Library())


def test_refresh_follows_the_key():
    library = ms.Library(write("a.json"))
    write("a.json", kits=[KIT])
    assert library.refresh() == ["a.json"]
    assert content(library) == content(with_kit())
    assert library.refresh() == []
    write("a.json")
    library.refresh()
    assert content(library) == content(ms.Library())


def test_what_is_removed_stays_removed(archetype):
    library = with_kit()
    library.remove("archetypes", archetype)
    library.load_kit(KIT)
    assert archetype not in library.names("archetypes")
    library.remove("kits", KIT)
    assert content(library) == content(ms.Library())


def test_a_variant_and_its_pickle_keep_their_overrides_above_the_kit(archetype):
    original = ms.Library(write("a.json", kits=[KIT]))
    variant = original.variant({f"archetypes.{archetype}.think_interval": 0.75})
    variant.load_kit(KIT)
    twin = pickle.loads(pickle.dumps(variant))
    assert twin.definition("archetypes", archetype) == original.definition("archetypes", archetype) | MINE
    twin.forget("a.json")
    assert content(twin) == content(variant)
    assert content(original) == content(with_kit())
    with pytest.raises(ms.DefinitionError, match="a variant cannot ask for a kit"):
        ms.Library().variant({"kits": [KIT]})


def test_a_diagnostic_cites_the_kits_file_and_line():
    library = with_kit()
    own = [library.definition("archetypes", it) for it in library.names("archetypes")]
    parent = next(it["like"] for it in own if "like" in it)
    library.remove("archetypes", parent)
    cited = next(it for it in library.check() if it.file.startswith(f"{KIT}/") and parent in it.message)
    lines = (SOURCES / cited.file).read_text("utf-8").splitlines()
    assert lines[cited.line - 1].strip() in cited.excerpt


def test_the_users_vocabulary_wins_over_a_kits():
    numbers = {"constants": {"pace": 1, "span": 2}, "world_values": {"speed": "pace", "hour": 3, "reach": "span"}}
    write(f"game/kits/{KIT}/words.json", vocabulary=numbers)
    write("game/a.json", kits=[KIT], vocabulary={"constants": {"pace": 5}, "world_values": {"hour": 9}})
    world = ms.World(ms.Library("game"))
    assert [world.world_values[name] for name in ("speed", "hour", "reach")] == [5, 9, 2]
    assert ms.lint("game") == []


def test_a_copy_stands_in_for_the_kit_and_lies_beneath_its_load(archetype):
    write(f"game/kits/{KIT}/a.json", archetypes={"rat": {}, "bat": {}})
    library = ms.Library(Path(write("game/z.json", kits=[KIT], archetypes={"rat": MINE})).parent)
    for each in (library, pickle.loads(pickle.dumps(library))):
        assert content(each) == content(ms.Library({"archetypes": {"rat": MINE, "bat": {}}}))
    assert ms.lint("game") == []
    write("game/z.json", kits=[KIT])
    library.refresh()
    assert library.definition("archetypes", "rat") == {}
    library.forget("game/kits")
    assert content(library) == content(with_kit())


def test_new_copies_a_kit_that_loads_as_a_folder(command):
    code, out, _ = command("new", "mine", "--kit", KIT)
    assert (code, "mindstack lint mine" in out) == (0, True)
    assert {it.name for it in Path("mine").iterdir()} == {it.name for it in (SOURCES / KIT).glob("*.plist")}
    assert content(ms.Library("mine")) == content(with_kit())
    code, _, err = command("new", "other", "--kit", "stelth")
    assert (code, "the kits are" in err, Path("other").exists()) == (2, True, False)


def test_new_copies_the_kit_of_a_scene_and_edits_there_take_effect(command, archetype):
    write("s.json", kits=[KIT], scenes={"s": {"seconds": 1, "actors": {"Al": {"archetype": archetype, "at": [0, 0]}}}})
    assert command("run", "s.json")[0] == 0
    assert command("new", "mine", "--from", "s.json")[0] == 0
    assert content(ms.Library("mine")) == content(with_kit())
    for file in Path("mine/kits", KIT).iterdir():
        root = json.loads(ms.convert(file.read_bytes(), "json"))
        if archetype in root.get("archetypes", {}):
            root["archetypes"][archetype] |= MINE
            file.write_text(json.dumps(root))
    assert command("new", "again", "--from", "mine/s.json")[0] == 0
    for scene in ("mine", "mine/s.json", "again"):
        assert ms.scene_library(scene).definition("archetypes", archetype)["think_interval"] == 0.75


def test_lint_knows_a_kit_only_if_a_file_asks(archetype):
    heir = {"heir": {"like": archetype}}
    assert [it.rule for it in ms.lint(write("a.json", archetypes=heir))] == ["bad-definition"]
    assert ms.lint([write("a.json", kits=[KIT], archetypes=heir), write("b.json", kits=[KIT])]) == []
    assert "there is no kit 'stelth'" in ms.lint(write("a.json", kits=["stelth"]))[0].message


def test_the_tools_read_the_copy_beside_a_file(command):
    write(f"kits/{KIT}/a.json", trees={"Doze": {"wait": 7}})
    write(f"kits/{KIT}/b.json", archetypes={"dozer": {"ai_type": "Doze"}})
    write("s.json", kits=[KIT], archetypes={"heir": {"like": "dozer"}})
    assert ms.lint("s.json") == ms.lint(f"kits/{KIT}/b.json") == []
    assert "Doze" in ms.graph("s.json", "Doze").dot()
    Path("play.txt").write_text("use s.json\nload heir\nadvance 1\n")
    code, out, _ = command("trace", "play.txt")
    assert (code, "Doze" in out) == (0, True)


def test_graph_draws_what_a_file_takes_from_a_kit():
    Path("a.plist").write_text(ASKS)
    assert ms.graph("a.plist", "ladders.guard").dot() == ms.graph(with_kit(), "ladders.guard").dot()
