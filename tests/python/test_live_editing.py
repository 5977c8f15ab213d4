"""Forgetting files, and reading them again."""

import copy
import json
import os
import pickle
import random
import threading

import pytest

import mindstack as ms

MACHINE = "{ GLOBAL = {}; }"


@pytest.fixture(autouse=True)
def ai(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ai").mkdir()
    return tmp_path / "ai"


def archetypes(**radii):
    return json.dumps({"mindstack": 1, "archetypes": {name: {"neighbor_radius": it} for name, it in radii.items()}})


def radii(library):
    found = {name: library.definition("archetypes", name) for name in library.names("archetypes")}
    return {name: it["neighbor_radius"] for name, it in found.items() if "neighbor_radius" in it}


def pickled(it):
    return pickle.loads(pickle.dumps(it))


def test_forgetting_brings_back_what_a_file_replaced(library):
    for name, text in {"a": archetypes(rat=1), "b": archetypes(rat=2, bat=2), "c": archetypes(rat=3, guard=3)}.items():
        library.load_text(name, text)
    library.forget("b")
    assert radii(library) == {"rat": 3, "guard": 3}
    library.forget("c")
    assert radii(library) == {"rat": 1}
    assert library.definition("archetypes", "guard") == ms.Library().definition("archetypes", "guard")


def test_forgetting_brings_back_code_and_takes_the_vocabulary(library):
    library.state("Nap")(ms.State)
    machines = {"Nap": {}, "Idle": {}, "nullAI.plist": {}}
    library.load_text("mod", json.dumps({"mindstack": 1, "machines": machines, "vocabulary": {"commands": ["a"]}}))
    library.load({"machines": {"m": {"GLOBAL": {"ENTER": ["b"]}}}})
    assert len(library.check()) == 1
    for each in (pickled(library), library):
        each.forget("mod")
        assert {"Nap", "Idle"} <= set(each.names("states"))
        assert (each.names("machines"), each.check()) == (["m", "nullAI.plist"], [])
        assert ms.World(each).spawn("Nap").stack == ["Nap"]


def test_every_version_of_a_file_is_forgotten(library):
    library.load_text("a", archetypes(rat=1, bat=1))
    library.load_text("a", archetypes(rat=2))
    assert radii(library) == {"rat": 2, "bat": 1}
    library.forget("a")
    assert radii(library) == {}


@pytest.mark.parametrize("spelling", ["ai/a.json", "./ai//a.json", "link/a.json", "ai", "ai/", "link", "ai/../ai/."])
def test_a_file_or_its_folder_is_forgotten_by_any_path_to_it(ai, spelling):
    (ai / "a.json").write_text(archetypes(rat=1))
    (ai.parent / "link").symlink_to(ai)
    library = ms.Library(ai)
    library.forget(spelling)
    assert (library.refresh(), radii(library)) == ([], {})
    (ai / "b.json").write_text(archetypes(bat=1))
    assert len(library.refresh()) == spelling.endswith("json")
    library.load(ai)
    (ai / "a.json").write_text(archetypes(rat=2))
    library.refresh()
    assert radii(library) == {"rat": 2, "bat": 1}


@pytest.mark.parametrize(
    ("path", "cause"),
    [("a.json", "did you mean 'ai/a.json'"), ("a", "no file"), ("<stock>", "no file"), ("", "empty"), ("ai\0", "NUL")],
)
def test_only_what_was_loaded_can_be_forgotten(ai, path, cause):
    (ai / "a.json").write_text(archetypes(rat=1))
    library = ms.Library("ai")
    with pytest.raises(ms.ArgumentError, match=cause):
        library.forget(path)
    assert radii(library) == {"rat": 1}


@pytest.mark.parametrize("spelling", ["ai/mod", "ai/mod/"])
def test_a_forgotten_folder_stays_out_whole_until_it_is_loaded_again(ai, spelling):
    (ai / "mod").mkdir()
    (ai / "mod/a.json").write_text(archetypes(a=1))
    library = ms.Library("ai")
    library.forget(spelling)
    (ai / "mod/a.json").rename(ai / "mod/b.json")
    (ai / "modest.json").write_text(archetypes(m=2))
    library = pickled(library)
    assert (library.refresh(), radii(library)) == (["ai/modest.json"], {"m": 2})
    library.load("ai")
    (ai / "mod/a.json").write_text(archetypes(b=3))
    assert (library.refresh(), radii(library)) == (["ai/mod/a.json"], {"a": 1, "b": 3, "m": 2})


def test_refresh_finds_what_changed_came_and_went(ai, monkeypatch):
    for name in "abc":
        (ai / f"{name}.json").write_text(archetypes(**{name: 1, name * 2: 1}))
    library = ms.Library("ai")
    world = ms.World(library)
    monkeypatch.chdir(ai)
    assert library.refresh() == []
    (ai / "a.json").write_text(archetypes(a=2))
    (ai / "b.json").rename(ai / "d.json")
    assert library.refresh() == ["ai/a.json", "ai/b.json", "ai/d.json"]
    assert radii(library) == {"a": 2, "b": 1, "bb": 1, "c": 1, "cc": 1}
    assert library.refresh() == []
    assert pickled(world).spawn("a").archetype.neighbor_radius == 1
    world.reload()
    assert world.spawn("a").archetype.neighbor_radius == 2


def test_refresh_drops_what_only_an_older_version_defined(ai):
    (ai / "a.json").write_text(archetypes(rat=1, bat=1))
    library = ms.Library("ai")
    (ai / "a.json").write_text(archetypes(rat=2))
    library.load(ai / "a.json")
    assert radii(library) == {"rat": 2, "bat": 1}
    assert (len(library.refresh()), radii(library), library.refresh()) == (1, {"rat": 2}, [])


@pytest.mark.parametrize(
    ("text", "cause"), [("{ oops", "b.json:1"), (archetypes(bat=-1), "from 0"), (archetypes(rat=1), "also defined")]
)
def test_a_refresh_that_fails_changes_nothing(ai, text, cause):
    (ai / "a.json").write_text(archetypes(rat=1))
    library = ms.Library("ai")
    (ai / "a.json").write_text(archetypes(rat=2))
    (ai / "b.json").write_text(text)
    with pytest.raises(ms.DefinitionError, match=cause):
        library.refresh()
    assert radii(library) == {"rat": 1}
    (ai / "b.json").unlink()
    assert (library.refresh(), radii(library)) == (["ai/a.json"], {"rat": 2})


def test_a_loaded_path_that_is_gone_is_an_error_until_it_is_forgotten(ai):
    (ai / "a.json").write_text(archetypes(rat=1))
    library = ms.Library("ai/a.json")
    (ai / "a.json").unlink()
    with pytest.raises(ms.FileError, match="forget it"):
        library.refresh()
    assert radii(library) == {"rat": 1}
    library.forget("ai/a.json")
    assert (library.refresh(), radii(library)) == ([], {})


@pytest.mark.parametrize("scene", ["ai", "ai/a.json"])
def test_the_library_of_a_scene_is_refreshed_like_any_other(ai, scene):
    (ai / "a.json").write_text(archetypes(a=1))
    library = ms.scene_library(scene)
    (ai / "a.json").write_text(archetypes(a=2))
    assert (library.refresh(), radii(library)) == (["ai/a.json"], {"a": 2})


def test_a_pipe_is_read_only_once(ai):
    os.mkfifo("pipe")
    writer = threading.Thread(target=(ai.parent / "pipe").write_text, args=[archetypes(rat=1)])
    writer.start()
    library = ms.Library("pipe")
    writer.join()
    assert (library.refresh(), radii(library)) == ([], {"rat": 1})


def test_shipdata_is_read_again_as_shipdata(ai, library):
    (ai / "ships.plist").write_text("{ cobra = 7; }")
    library.load_shipdata("ai/ships.plist")
    assert len(pickled(library).check()) == 1
    (ai / "ships.plist").write_text("{ cobra = { speed = 3; }; }")
    assert (library.refresh(), library.check()) == (["ai/ships.plist"], [])
    assert library.definition("archetypes", "cobra") == {}


def test_a_variant_keeps_its_overrides_on_top(ai):
    (ai / "a.json").write_text(archetypes(rat=1))
    library = ms.Library("ai")
    variant = pickled(library.variant({"archetypes.rat.faction": "vermin"}).variant({"archetypes.rat.tags": "Big"}))
    (ai / "a.json").write_text(archetypes(bat=1))
    variant.refresh()
    assert all("'rat', which is no longer" in finding.message for finding in variant.check())
    assert len(variant.check()) == 2
    (ai / "a.json").write_text(archetypes(rat=2))
    assert (variant.refresh(), variant.check()) == (["ai/a.json"], [])
    assert variant.definition("archetypes", "rat") == {"neighbor_radius": 2, "faction": "vermin", "tags": "Big"}
    assert radii(library) == {"rat": 1}


def test_a_refresh_is_refused_if_the_overrides_no_longer_fit(ai):
    (ai / "a.json").write_text(archetypes(rat=1))
    variant = ms.Library("ai").variant({"archetypes.rat.ladder": "guard"})
    (ai / "a.json").write_text("{ mindstack = 1; archetypes = { rat = { ai_type = Idle; }; }; }")
    with pytest.raises(ms.DefinitionError, match="not both"):
        variant.refresh()
    assert radii(variant) == {"rat": 1}


@pytest.mark.parametrize("seed", range(20))
def test_a_refreshed_library_equals_one_made_by_the_same_calls(ai, seed):
    draw = random.Random(seed)
    library, calls = ms.Library(), []

    def some():
        return {name: draw.randrange(100) for name in draw.sample("pqrs", draw.randrange(4))}

    def edit(path):
        files[path] = some()
        (ai / path).write_text(archetypes(**files[path]))

    files = {}
    for path in ("a.json", "b.json", "c.json"):
        edit(path)
    for _ in range(60):
        path, name, given = draw.choice(list(files)), draw.choice("pqrs"), some()
        match draw.choice(["edit", "load", "load", "text", "dict", "remove", "vary", "forget", "pickle"]):
            case "edit":
                edit(path)
            case "load":
                library.load(ai / path)
                calls.append((path, "define", None))
            case "text":
                library.load_text(name, archetypes(**given))
                calls.append((name, "define", given))
            case "dict":
                library.load(json.loads(archetypes(**given)))
                calls.append(("", "define", given))
            case "remove" if name in radii(library):
                library.remove("archetypes", name)
                calls.append(("", "define", {name: None}))
            case "vary" if name in radii(library):
                library = library.variant({f"archetypes.{name}.neighbor_radius": 500})
                calls.append(("", "vary", {name: 500}))
            case "forget" if sources := [call[0] for call in calls if call[0]]:
                source = draw.choice(sources)
                library.forget(ai / source if source in files else source)
                calls = [call for call in calls if call[0] != source]
            case "pickle":
                library = draw.choice([pickled, copy.deepcopy])(library)
        library.refresh()
        expected = {}
        for source, kind, given in calls:
            changes = files[source] if given is None else given
            expected |= {key: it for key, it in changes.items() if kind == "define" or expected.get(key) is not None}
        assert radii(library) == {key: it for key, it in expected.items() if it is not None}


def test_a_library_keeps_only_the_latest_of_what_is_loaded_again_and_again(ai, library):
    world, sizes = ms.World(library), []
    for number in range(100, 130):
        (ai / "a.json").write_text(archetypes(rat=number))
        library.load("ai", {"archetypes": {"bat": {"neighbor_radius": number}}, "vocabulary": {"tags": ["Big"]}})
        library.load_text("m.plist", MACHINE + " " * 1000)
        library.load_from(["n.plist"], lambda _: MACHINE + " " * 1000)
        library.flow("hunt", "Chase", {})
        world.reload()
        sizes.append(len(pickle.dumps(library)))
    assert sizes[-1] - sizes[1] < 10, "only the names of dicts get longer"


def test_the_bytes_of_a_file_go_with_its_last_definition(library):
    library.load_text("m.plist", MACHINE + " " * 100_000)
    library.remove("machines", "m.plist")
    assert len(pickle.dumps(library)) < 100_000
    pickled(library).forget("m.plist")


def counting_library(step):
    library = ms.Library()
    if step > 1:
        library.command("unused")(lambda ctx: None)  # Its hooks then have other numbers.

    @library.state
    class Counter(ms.State):
        total = 0

        def think(self, ctx):
            self.total += step
            ctx.command("total", number=self.total)

        def restore(self, data):
            super().restore(data)
            if step < 0:
                raise LookupError("no way back")

    return library


def test_a_world_reloads_from_another_library_with_other_code():
    world, other = ms.World(counting_library(1)), counting_library(10)
    world.spawn("Counter")
    world.tick(1)
    assert world.reload_from(other).states_kept == 1
    world.tick(1)
    world.reload()
    world.tick(1)
    assert world.library is other
    assert world.drain_commands()["number"].tolist() == [1, 11, 21]


def test_a_library_is_adopted_unless_the_reload_is_refused():
    first, failing = counting_library(1), counting_library(-1)
    world = ms.World(first, on_event="keep")
    world.spawn("Counter")
    with pytest.raises(ms.DefinitionError, match="nowhere"):
        world.reload_from(ms.Library({"archetypes": {"a": {"ladder": "nowhere"}}}))
    assert world.library is first
    with pytest.raises(LookupError):
        world.reload_from(failing)
    assert world.library is failing
    world.tick(1)
    assert world.drain_commands()["number"].tolist() == [-1]


def test_a_pickle_follows_a_reload_from_a_variant():
    world = ms.World()
    guard = world.spawn("guard")
    world.reload_from(world.library.variant({"archetypes.guard.sight.range": 5}))
    assert pickle.loads(pickle.dumps(world)).agent(guard.id).archetype.sight_range == 5
