"""What a notebook shows, and the notebooks of the manual."""

import copy
import json
import sys
from concurrent.futures import ThreadPoolExecutor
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
    with pytest.raises(ImportError, match="pip install pandas"):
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
        ("4-wolves-and-sheep.ipynb", 2, 1, 3, "curve = { type = logistic; steepness = -2; centre = 0.7; };"),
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
    assert max(map(len, pages), default=0) <= 4 << 20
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


def shop(**behaviours):
    eat = {"considerations": [{"input": "light", "bookends": 2, "curve": {"type": "logistic", "centre": 0.7}}]}
    brain = {"packs": ["basics"], "behaviours": {"eat": eat, **behaviours}}
    return {"brains": {"shop": brain}, "packs": {"basics": {"behaviours": {"rest": {"weight": 0.1}}}}}


def scores(library):
    return {option.behaviour: option.score for option in ms.World(library).spawn("shop").explain()}


def test_a_plot_takes_what_a_consideration_holds():
    sudden = {"type": "logistic", "centre": 0.7}
    lines = ms.plot({"preset": "rising_late", "dict": sudden}, bookends=20).lines
    xs, ys = lines["preset"]
    assert (xs[0], xs[-1]) == (0, 20)
    assert ys == pytest.approx((xs / 20) ** 2, abs=1e-6)
    assert (
        lines["dict"][1].tolist()
        == ms.plot(sudden).lines[""][1].tolist()
        == ms.plot(ms.Curve(sudden)).lines[""][1].tolist()
    )
    with pytest.raises(ms.DefinitionError, match="did you mean 'rising'"):
        ms.plot("risng")
    with pytest.raises(TypeError, match="a dict of them by name"):
        ms.plot([ms.Curve(), ms.Curve()])


def test_a_curve_scores_in_a_definition_as_it_does_alone():
    curve = ms.Curve("logistic", offset=0.25)
    library = ms.Library(shop(nap={"considerations": [{"input": "light", "bookends": 2, "curve": curve}]}))
    assert scores(library)["nap"] == curve(0.5)
    variant = library.variant({"brains.shop.behaviours.eat.considerations.0.curve": curve})
    assert scores(variant)["eat"] == scores(copy.deepcopy(variant))["eat"] == curve(0.5) != scores(library)["eat"]
    added = library.variant({"brains.shop.behaviours.new": {"considerations": [{"input": "light", "curve": curve}]}})
    assert scores(added)["new"] == curve(1)


def test_a_graph_shows_the_parameters_of_a_curve():
    assert "light: logistic (centre 0.7), 0 to 2" in ms.graph(ms.Library(shop()), "shop").dot()


def test_a_path_cannot_lead_through_a_behaviour_that_is_not_there():
    library = ms.Library(shop())
    advice = {"eta": "'brains.shop.behaviours.eat'", "rest": "'packs.basics.behaviours.rest'", "nap": "its whole dict"}
    for name, expected in advice.items():
        with pytest.raises(ms.DefinitionError, match=expected):
            library.variant({f"brains.shop.behaviours.{name}.weight": 2})
    assert (
        scores(library.variant({"brains.shop.behaviours.nap.weight": 2, "brains.shop.behaviours.nap": {}}))["nap"] == 2
    )
    assert scores(library.variant({"packs.basics.behaviours.rest.weight": 2}))["rest"] == 2


def test_an_error_in_a_dict_names_the_keys_that_lead_to_it():
    library = ms.Library(shop())
    world = ms.World(library)
    with pytest.raises(ms.DefinitionError) as refused:
        library.load(shop(nap={"on_start": ['say: "a": b'], "wieght": 2}))
    assert refused.value.__notes__[0].endswith(" is brains.shop.behaviours.nap.wieght")
    library.load(shop(nap={"considerations": [{"input": "light", "bookends": [0, 1]}, {"input": "tierd"}]}))
    library.load({"scenes": {"store": {"actors": {"Kim": {"at": [1, 1]}}}}})
    for link in (world.reload, lambda: ms.World(library), lambda: ms.Sandbox(library)):
        with pytest.raises(ms.DefinitionError) as refused:
            link()
        assert refused.value.__notes__[0].endswith(" is brains.shop.behaviours.nap.considerations.1.input")


def test_the_length_of_a_batch_is_its_rows():
    library = ms.Library(shop(serve={"considerations": [{"input": "busy"}]}))
    library.input("busy")(lambda batch: np.full(len(batch), 0.5))
    assert scores(library)["serve"] == 0.5


def test_bars_name_actors_and_leave_out_filtered_targets():
    chat, flee = ({"context": "single_target", "target_tags": [tag]} for tag in ("Customer", "Robber"))
    actors = {
        "Kim": {"archetype": "keeper"},
        "Cy": {"tags": ["Customer"]},
        "bread": {},
        "Rob": {"tags": ["Robber"], "enters_at": 9},
    }
    scene = {"actors": {name: {"at": [1, 1], **actor} for name, actor in actors.items()}}
    keeper = {"ai_type": "shop", "neighbor_radius": 5}
    run = ms.Sandbox(
        ms.Library(shop(chat=chat, flee=flee), {"archetypes": {"keeper": keeper}, "scenes": {"store": scene}})
    )
    run.step()
    assert [word for word in words(run.actors["Kim"].explain()) if word.startswith(("chat", "flee"))] == [
        "chat → Cy",
        "flee",
    ]


def test_a_sweep_shows_no_rounding_noise():
    variants = [{"archetypes.drone.sight.range": 0.2 * 3}]
    with ThreadPoolExecutor(1) as thread:
        [row] = ms.sweep("patrol", variants, 1, thread, seconds=0)
    assert row["variant"] == "archetypes.drone.sight.range=0.6"
    rows = ms.Sweep({"variant": "a", "seed": seed, "time": 40 + seed * 1e-6, "hits": seed} for seed in (0, 1))
    assert "<td>40</td>" in rows._repr_html_()
    assert "<td>0.5 ± 0.5</td>" in rows._repr_html_()
