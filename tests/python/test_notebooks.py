"""What a notebook shows, and the notebooks of the manual."""

import copy
import json
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import mindstack as ms

NOTEBOOKS = Path(__file__).parents[2] / "docs/notebooks"
MARKUP = '<script>"&\x01'
SHOWN = '<script>"&'


def elements(thing, tag):
    return ElementTree.fromstring(thing._repr_svg_()).findall(f".//{{*}}{tag}")


def words(thing):
    return [element.text for element in elements(thing, "text")]


def test_a_curve_is_drawn_as_it_is_evaluated():
    curve = ms.Curve("falling_late")
    [line] = elements(curve, "polyline")
    xs, ys = np.array([point.split(",") for point in line.get("points").split()], float).T
    assert (ys.max() - ys) / np.ptp(ys) == pytest.approx(curve((xs - xs.min()) / np.ptp(xs)), abs=1e-3)


def test_a_plot_follows_its_bookends():
    plot = ms.plot({MARKUP: ms.Curve("rising"), "level": 0.4}, bookends=(30, 10), input="metres")
    xs, ys = plot.lines[MARKUP]
    assert (xs[0], ys[0], xs[-1], ys[-1]) == (30, 0, 10, 1)
    assert {SHOWN, "level", "metres", "10", "30"} <= set(words(plot))
    assert len(elements(ms.Plot({"": ([3], [0])}), "polyline")) == 1
    for lines in ({}, {"a": ([1, 2], [1])}, {"a": ([1], [np.nan])}):
        with pytest.raises(ms.ArgumentError):
            ms.Plot(lines)


def test_a_decision_shows_the_best_options_as_bars():
    behaviours = {f"idle {number}": {"weight": 0.5} for number in range(13)}
    behaviours[SHOWN] = {"weight": 4, "considerations": [{"input": "light", "bookends": [0, 2]}]}
    world = ms.World(ms.Library({"brains": {"brain": {"behaviours": behaviours}}}))
    decision = world.spawn("brain").explain()
    assert words(decision)[:4] == [SHOWN, "2 wins (weight 4)", "light", "0.50 from 1"]
    assert words(decision)[-1] == "and 2 more"
    widths = [float(bar.get("width")) for bar in elements(decision, "rect")[1:7]]
    assert [filled / whole for whole, filled in zip(widths[::2], widths[1::2], strict=True)] == [1, 0.5, 0.25]
    assert words(world.spawn().explain()) == ["No Brain is deciding."]


def test_a_definition_is_a_dict_that_shows_as_its_graph():
    library = ms.scene_library("village")
    brain = library.definition("brains", "villager")
    assert {"chat", "find_food"} <= set(words(copy.deepcopy(brain)))
    assert json.loads(json.dumps(brain)) == brain


def test_a_trace_as_a_frame(monkeypatch):
    pytest.importorskip("pandas")
    world = ms.World()
    world.start_tracing()
    assert list(world.trace_frame().columns[:4]) == ["time", "agent", "kind", "key"]
    world.spawn("guard").set_alert_level(7)
    world.tick(0.5)
    assert world.trace_frame().query("kind == 'push'").name.tolist() == ["Idle", "Suspicious"]
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match=r"pip install 'mindstack\[pandas\]'"):
        world.trace_frame()


@pytest.fixture
def execute(tmp_path, monkeypatch):
    """Runs cells in a fresh kernel, and gives each one's outputs."""
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))

    def run(sources):
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in sources])
        nbclient.execute(notebook, cwd=tmp_path, timeout=300, kernel_name="python3")
        return [cell.outputs for cell in notebook.cells]

    return run


def code_of(name):
    cells = [it for it in json.loads((NOTEBOOKS / name).read_text("utf-8"))["cells"] if it["cell_type"] == "code"]
    assert not any(cell["outputs"] or cell["execution_count"] for cell in cells), "store it without outputs"
    return ["".join(cell["source"]) for cell in cells]


@pytest.mark.parametrize(
    ("name", "pictures", "replays", "tables", "printed"),
    [
        ("1-first-guard.ipynb", 2, 1, 1, "dropped her lantern"),
        ("2-brain-curves.ipynb", 6, 0, 0, "sudden: eats from"),
        ("3-compare-tunings.ipynb", 1, 1, 1, "2,000 of 2,000 runs"),
    ],
)
def test_a_notebook_runs_and_shows_its_pictures(execute, name, pictures, replays, tables, printed):
    outputs = [output for cell in execute(code_of(name)) for output in cell]
    # A warning goes there, and so does a picture that fails.
    assert not [output for output in outputs if output.get("name") == "stderr" or output.output_type == "error"]
    shown = [output.data for output in outputs if "data" in output]
    pages = [data.get("text/html", "") for data in shown]
    assert sum("image/svg+xml" in data for data in shown) == pictures
    assert sum(page.startswith("<iframe") for page in pages) == replays
    assert sum("<table" in page for page in pages) == tables
    assert printed in "".join(output.get("text", "") for output in outputs)


DEFINING_CELL = """
library.load({"machines": {"greeter": {"GLOBAL": {"UPDATE": ["greet", "WORD", "pushState: Bow"]}}}})

@library.command
def greet(ctx):
    ctx.command("WORD_command")

@library.state
class Bow(ms.State):
    def enter(self, ctx):
        ctx.command("WORD_state")

for each in (library, pickle.loads(pickle.dumps(library))):
    world = ms.World(each)
    world.spawn("greeter")
    world.tick(0.125)
    print(*world.text(world.drain_commands()["name"]))
"""


def test_running_a_cell_again_redefines_what_it_defined(execute):
    spoken = ["hello", "hello", "bye"]
    cells = [DEFINING_CELL.replace("WORD", word) for word in spoken]
    outputs = execute(["import pickle, mindstack as ms; library = ms.Library()", *cells])[1:]
    for word, cell in zip(spoken, outputs, strict=True):
        assert "".join(output.text for output in cell) == f"{word}_command {word} {word}_state\n" * 2
