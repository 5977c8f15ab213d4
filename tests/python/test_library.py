import pickle
import zipfile

import numpy as np
import pytest

import mindstack as ms


def test_a_folder_gives_its_definition_files_but_no_hidden_ones(tmp_path):
    for name in ("a.plist", "deep/b.JSON", "._a.plist", ".git/c.plist", "notes.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("{}")
    (tmp_path / "deep/loop").symlink_to(tmp_path)
    assert set(ms.Library(tmp_path).names("machines")) - set(ms.Library().names("machines")) == {"a.plist", "b.JSON"}


def test_dicts_lists_and_archives_load(tmp_path):
    library = ms.Library([{"archetypes": {"rat": {"neighbor_radius": np.float32(5)}}}], {"machines": {"m": {}}})
    with zipfile.ZipFile(tmp_path / "ai.zip", "w") as archive:
        archive.writestr("ai/zipped.plist", "{ GLOBAL = {}; }")
        library.load_from(archive.namelist(), archive.read)
    (tmp_path / "ships.plist").write_text("{ cobra = { ai_type = zipped.plist; speed = 3; }; }")
    library.load_shipdata(tmp_path / "ships.plist")
    assert library.definition("archetypes", "rat") == {"neighbor_radius": 5}
    assert ms.World(library).spawn("cobra").stack == ["zipped.plist"]


def test_vocabularies_of_separate_dicts_add_up(library):
    library.load({"vocabulary": {"commands": ["a"]}})
    library.load({"vocabulary": {"commands": ["b"]}, "machines": {"m": {"GLOBAL": {"ENTER": ["a", "b", "c"]}}}})
    assert [finding.message.split(";")[0] for finding in library.check()] == ["unknown command 'c'"]


def test_a_failed_load_is_located_and_registers_nothing(library, tmp_path):
    (tmp_path / "good.plist").write_text("{ GLOBAL = {}; }")
    (tmp_path / "bad.plist").write_text("{\n GLOBAL = );\n}")
    with pytest.raises(ms.DefinitionError) as raised:
        library.load(tmp_path)
    (finding,) = raised.value.diagnostics
    assert (finding.file, finding.line, finding.column) == (str(tmp_path / "bad.plist"), 2, 11)
    assert str(finding) == str(raised.value)
    assert pickle.loads(pickle.dumps(raised.value)).diagnostics == (finding,)
    for each in (library, pickle.loads(pickle.dumps(library))):
        with pytest.raises(ms.ArgumentError, match="no archetype or State"):
            ms.World(each).spawn("good.plist")


@pytest.mark.parametrize(
    ("source", "error", "message"),
    [
        ("no/such/folder", ms.FileError, "cannot read 'no/such/folder'"),
        ("", ms.FileError, "empty"),
        (7, TypeError, "paths and dicts"),
        ({"archetyps": {}}, ms.DefinitionError, "did you mean 'archetypes'"),
        ({"archetypes": {"a": {"neighbor_radius": float("nan")}}}, ms.DefinitionError, "cannot hold"),
        ({"archetypes": {"a": object()}}, ms.DefinitionError, "cannot hold"),
    ],
)
def test_a_bad_source_is_refused(source, error, message):
    with pytest.raises(error, match=message):
        ms.Library(source)


def test_link_errors_raise_and_link_warnings_warn_at_the_callers_line():
    with pytest.raises(ms.DefinitionError, match="Nowhere"):
        ms.World(ms.Library({"archetypes": {"a": {"ai_type": "Nowhere"}}}))
    library = ms.Library({"machines": {"m": {"GLOBAL": {"X": ["setStateTo: GONE"]}}}})
    with pytest.warns(ms.DefinitionWarning, match="no state 'GONE'") as caught:
        world = ms.World(library)
    assert caught[0].filename == __file__
    assert world.warnings == library.check()


@pytest.mark.parametrize(
    "overrides",
    [
        {"archetypes": {"guard": {"sight": {"range": 9}}}, "ladders": {"guard": {"rungs": {1: {"threshold": 4}}}}},
        {"archetypes.guard.sight.range": 9, "ladders.guard.rungs.1.threshold": 4},
        {
            "archetypes.guard": {"sight": {"range": 1}},
            "archetypes.guard.sight.range": 9,
            "ladders.guard.rungs.1": {"threshold": 4},
        },
    ],
)
def test_a_variant_changes_only_what_it_names(library, overrides):
    variant = library.variant(overrides)
    variant.load({"machines": {"own": {}}})
    for each in (variant, pickle.loads(pickle.dumps(variant))):
        guard = ms.World(each).spawn("guard").archetype
        assert (guard.sight_range, guard.field_of_view, guard.thresholds[:3]) == (9, 120, [0, 4, 10])
    assert ms.World(library).spawn("guard").archetype.sight_range == 20
    assert "own" not in library.names("machines")


def test_a_dotted_path_may_name_a_machine(library):
    library.load_text("a.plist", "{ GLOBAL = { ENTER = (wave); }; }")
    variant = library.variant({"machines.a.plist.GLOBAL.ENTER": ["bow"]})
    assert variant.definition("machines", "a.plist") == {"GLOBAL": {"ENTER": ["bow"]}}
    with pytest.raises(ms.DefinitionError, match="did you mean 'guard'"):
        library.variant({"archetypes.gaurd.sight.range": 1})


def test_registering_checks_its_argument(library):
    with pytest.raises(TypeError, match=r"subclass of mindstack\.State"):
        library.state("Odd")(ms.Task)
    with pytest.raises(ms.ArgumentError, match="letters"):
        library.command("not a name")(print)
    with pytest.raises(ms.DefinitionError, match="what follows 'lost' of 'Chase'"):
        library.flow("hunt", "Chase", {"Chase": {"lost": {"ned": "gave_up"}}})


def test_curves_take_numbers_and_arrays():
    curve = ms.Curve("polynomial", exponent=2)
    xs = np.linspace(0, 1, 12, dtype=np.float32).reshape(3, 4).T
    assert curve(xs) == pytest.approx(xs**2, abs=1e-6)
    assert xs.max(axis=0)[0] == pytest.approx(3 / 11), "the argument is left alone"
    assert (curve(0.5), curve(7), curve([]).shape) == (0.25, 1, (0,))
    assert pickle.loads(pickle.dumps(ms.Curve({"type": "linear", "slope": 0.5}))).range == (0, 0.5)
    with pytest.raises(ms.DefinitionError, match="did you mean 'logistic'"):
        ms.Curve("logistc")


def test_a_copy_of_a_library_forgets_what_was_removed():
    library = ms.Library({"brains": {"shpo": {"packs": ["missing"]}}})
    for name in ("Nap", "Nap", "Doze"):
        library.state(name)(ms.State)
        library.remove("states", name)
    library.state("Nap")(ms.State)
    library.remove("brains", "shpo")
    with pytest.raises(ms.ArgumentError, match="there is no 'shpo' among the brains"):
        library.remove("brains", "shpo")
    copy = pickle.loads(pickle.dumps(library))
    assert "Doze" not in copy.names("states")
    assert ms.World(copy).spawn("Nap").stack == ["Nap"]
