"""The sliders that shape a curve."""

import json
import re
import sys
from pathlib import Path

import numpy as np
import pytest

import mindstack as ms

pytest.importorskip("ipywidgets")

DEFINITIONS = """{ mindstack = 1;
    vocabulary = { world_values = { hour = 12; }; };
    curves = { keen = { type = rising_late; height = 0.8; }; };
    archetypes = { cook = { ai_type = cook; neighbor_radius = 30; values = { hunger = 10; }; }; };
    brains = { cook = { packs = (basics); behaviours = {
        work = { weight = 0.4; };
        eat = { considerations = ({ input = hunger; bookends = 100; }); };
        "fetch.<b>" = { context = single_target;
            considerations = ({ input = distance; bookends = (20, 0); curve = keen; name = "<i>"; }); }; }; }; };
    packs = { basics = { behaviours = {
        sleep = { considerations = ({ input = world.hour; bookends = (20, 24); }); }; }; }; }; }"""


def cook_of(library):
    world = ms.World(library)
    world.spawn(position=(18, 0, 0))
    return world.spawn("cook")


@pytest.fixture
def cook(library):
    library.load_text("cook.plist", DEFINITIONS)
    return cook_of(library)


def controls(widget):
    found = {widget.description: widget} if getattr(widget, "description", "") else {}
    return found | {name: it for child in getattr(widget, "children", ()) for name, it in controls(child).items()}


def shown(sliders):
    return "".join(it.value for it in sliders.widget.children if type(it).__name__ == "HTML")


def test_a_slider_moves_the_flip_and_changes_no_original(cook):
    before = cook.world.save(), cook.world.library.definition("brains", "cook")
    sliders = ms.Sliders(cook, "eat", "hunger")
    assert sliders.flips == [(40, "work", "eat")]
    assert "0.4 wins" in shown(sliders)
    controls(sliders.widget)["slope"].value = 2
    assert "<b>work</b> wins, then <b>eat</b> from 20." in shown(sliders)
    controls(sliders.widget)["hunger"].value = 30
    assert "0.6 wins" in shown(sliders)
    controls(sliders.widget)["slope"].value = 0.1 + 0.2
    assert "does not flip" in shown(sliders)
    assert sliders.text == "curve = { type = linear; slope = 0.3; };"
    assert before == (cook.world.save(), cook.world.library.definition("brains", "cook"))


def test_the_text_and_the_overrides_give_the_scores_that_were_shown(cook):
    sliders = ms.Sliders(cook, "eat")
    controls(sliders.widget)["type"].value = "normal"
    controls(sliders.widget)["centre"].value = 0.2
    assert [flip[1:] for flip in sliders.flips] == [("work", "eat"), ("eat", "work")]
    edited = ms.Library()
    edited.load_text("cook.plist", DEFINITIONS.replace("bookends = 100;", f"bookends = 100; {sliders.text}"))
    for library in (edited, cook.world.library.variant(sliders.overrides)):
        assert [it.score for it in cook_of(library).explain()] == [it.score for it in sliders.decide(10)]


def test_a_distance_a_named_curve_a_pack_and_a_world_value(cook):
    fetch = ms.Sliders(cook, "fetch.<b>")
    assert fetch.text == "curve = { type = polynomial; height = 0.8; exponent = 2; };"
    assert controls(fetch.widget)["<i>"].value == 18
    assert fetch.flips == [(pytest.approx(20 - 20 * 0.5**0.5, abs=0.01), "fetch.<b>", "work")]
    assert not re.search(r"<i>|\.<b>", shown(fetch))
    assert cook_of(cook.world.library.variant(fetch.overrides)).explain()[2].score == fetch.decide(18)[2].score
    sleep = ms.Sliders(cook, "sleep")
    assert sleep.flips == [(pytest.approx(21.6, abs=0.01), "work", "sleep")]
    assert list(sleep.overrides) == ["packs.basics.behaviours.sleep.considerations.0.curve"]


def test_the_sliders_start_where_the_cores_curves_are(cook):
    sliders, xs = ms.Sliders(cook, "eat"), np.linspace(0, 1, 41)
    source = (Path(__file__).parents[2] / "modules/scores/curve.cpp").read_text("utf-8")
    names = re.findall(r'^ +\{"(\w+)", \{', source, re.M)
    assert list(controls(sliders.widget)["type"].options) == names
    for name in set(names) - {"piecewise"}:
        sliders.curve = name
        placed = {key: it.value for key, it in controls(sliders.widget).items() if key != "hunger"}
        written = json.loads(ms.convert(f"{{ {sliders.text} }}", "json"))["curve"]
        assert ms.Curve(written)(xs).tolist() == ms.Curve(name)(xs).tolist()
        assert "x1" in placed or ms.Curve(placed)(xs).tolist() == ms.Curve(name)(xs).tolist()


def test_points_may_pass_each_other(cook):
    sliders = ms.Sliders(cook, "eat")
    controls(sliders.widget)["type"].value = "piecewise"
    controls(sliders.widget)["x2"].value = 0.9
    assert sliders.text == "curve = { type = piecewise; points = ((0, 0), (0.67, 0.67), (0.9, 0.33), (1, 1)); };"


def test_bad_input_is_refused(cook, monkeypatch):
    for arguments, error, words in [
        ((cook.id, "eat"), TypeError, r"world.agent\(id\)"),
        ((cook.world.spawn("guard"), "eat"), ms.ArgumentError, "no Brain"),
        ((cook, "eta"), ms.ArgumentError, "it has work, eat, fetch.<b>, sleep"),
        ((cook, "eat", 1), ms.ArgumentError, "it has hunger"),
        ((cook, "work"), ms.ArgumentError, "it has none"),
    ]:
        with pytest.raises(error, match=words):
            ms.Sliders(*arguments)
    monkeypatch.setitem(sys.modules, "ipywidgets", None)
    with pytest.raises(ImportError, match=r"pip install ipywidgets"):
        ms.Sliders(cook, "eat")
