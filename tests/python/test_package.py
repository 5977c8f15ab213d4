"""The package's surface, its example host and its benchmarks."""

import ast
import inspect
import pickle
import pkgutil
import re
import runpy
import types
import typing
from pathlib import Path

import pytest

import mindstack as ms

ROOT = Path(__file__).parents[2]


def public(names):
    return {name for name in names if not name.startswith("_")}


def test_all_lists_the_public_names():
    assert set(ms.__all__) == public(name for name, it in vars(ms).items() if not isinstance(it, types.ModuleType))
    assert all(it.__doc__ or typing.get_origin(it) is typing.Literal for it in map(vars(ms).get, ms.__all__))


def test_the_stub_matches_the_extension():
    submodules = {"_Context": ms._core.context, "_Batch": ms._core.batch}

    def check(body, real):
        declared = {getattr(node, "name", None) or node.target.id: node for node in body if not is_import(node)}
        assert public(declared) == public(vars(real))
        for name, node in declared.items():
            if isinstance(node, ast.ClassDef):
                check(node.body, submodules.get(name) or getattr(real, name))
            elif isinstance(node, ast.FunctionDef) and not node.args.vararg:
                signature = getattr(real, name).__doc__.partition("\n")[0]
                count = len(node.args.posonlyargs + node.args.args) - (real in submodules.values())
                assert len(re.findall(r"\w: ", signature)) == count, signature

    def is_import(node):
        return isinstance(node, ast.Import | ast.ImportFrom)

    check(ast.parse(Path(ms.__file__).with_name("_core.pyi").read_text()).body, ms._core)


def test_the_convoy_example_tells_its_story(capsys):
    runpy.run_path(str(ROOT / "docs/examples/python/convoy.py"), run_name="__main__")
    story = capsys.readouterr().out
    ships, shots, fled, docked, destroyed, leaders, escorts, left = map(int, re.findall(r"\d+", story)[:8])
    assert (ships, leaders, escorts) == (10_000, 1000, 3000)
    assert shots > fled > destroyed > 0 < docked
    assert left == ships - docked - destroyed - leaders - escorts


def test_the_neighbor_benchmark_agrees_with_scipy():
    pytest.importorskip("scipy")
    figures = list(runpy.run_path(str(ROOT / "tests/bench/python_bench.py"))["neighbors"](2000))
    assert [figure.name for figure in figures] == [
        "neighbors_python_ns",
        "neighbors_ckdtree_ns",
        "neighbors_vs_ckdtree",
    ]


def test_the_cycle_benchmark_agrees_with_its_peers():
    pytest.importorskip("transitions")
    pytest.importorskip("py_trees")
    cycle = runpy.run_path(str(ROOT / "tests/bench/python_bench.py"))["cycle"]
    assert next(cycle(20)).name == "python_speedup"


def test_only_the_package_and_its_testing_module_look_public():
    assert public(module.name for module in pkgutil.iter_modules(ms.__path__)) == {"testing"}
    assert b"mindstack._" not in pickle.dumps([ms.World(), ms.Curve(), ms.Vec3(1, 2, 3), ms.ArgumentError()])


def test_the_recorders_defaults_are_the_cores():
    parameters = inspect.signature(ms.Recorder).parameters
    names = "interval", "score_interval", "max_bytes", "trace_capacity", "title"
    assert tuple(parameters[name].default for name in names) == ms._core.default_recorder_options


@pytest.mark.parametrize("protocol", [0, 5])
def test_pickles_of_the_first_release_still_load(protocol):
    things = pickle.loads((Path(__file__).parent / f"pickles/0.1-protocol-{protocol}.pickle").read_bytes())
    world = things["world"]
    assert (world.time, world.settings.seed) == (0.5, 7)
    assert (world.lamp.activity, world.lamp.position) == ("ON", (1, 2, 3))
    assert world.lamp == world.find(5)
    assert things["inbox"] == world.lamp.inbox != []
    assert things["definition"] == world.library.definition("machines", "lamp")
    assert "ON" in things["graph"].mermaid()
    assert "ON" in things["definition"]._repr_svg_()
    assert "rest" in things["decision"].svg()
    assert things["curve"](0.25) == ms.Curve("logistic")(0.25)


def test_the_words_that_a_type_checker_sees_are_the_cores():
    literals = {
        "Axis": typing.get_type_hints(ms.World.__init__)["up"],
        "EventKind": typing.get_type_hints(ms.Event.__init__)["kind"],
        "Severity": typing.get_type_hints(ms.Diagnostic.__init__)["severity"],
        "TextFormat": typing.get_type_hints(ms.convert)["to"],
        **{name: getattr(ms, name) for name in ("Rules", "SightObstacle", "Stance", "TaskOutcome", "TaskStatus")},
    }
    spelt = {name: set(typing.get_args(literal)) for name, literal in literals.items()}
    assert spelt == {name: set(words) for name, words in ms._core.words.items()}


@pytest.mark.parametrize("kinds", ["Command", "Query", "State", "Trace", "Transition"])
def test_an_enum_lacks_none_of_the_cores_kinds(kinds):
    members = {member.name.lower(): member.value for member in getattr(ms, f"{kinds}Kind")}
    assert members == getattr(ms._core, f"{kinds.lower()}_kinds")
