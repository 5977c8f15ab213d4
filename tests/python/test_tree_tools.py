"""Trees in graphs, scenarios and the helpers for tests."""

import json
import pickle
import re
from xml.etree import ElementTree

import pytest
from test_graphs import needs_graphviz, texts

import mindstack as ms
from mindstack.testing import run_until

TREES = {
    "Ogre": {
        "messages": {"HIT": ["addValue: health -40"]},
        "selector": [
            {"name": "flee", "if": "health < 30", "cooldown": 20, "timeout": 1, "tree": "Run"},
            {"name": "rest", "sequence": [{"do": ["yawn", "stretch"]}, {"name": "nap", "state": "Nap"}]},
        ],
    },
    "Run": {"sequence": [{"task": "movement runTo"}, {"wait": 2}]},
}
DEFINITIONS = {
    "mindstack": 1,
    "trees": TREES,
    "machines": {"Nap": {"GLOBAL": {"WAKE": ["endState"]}}},
    "archetypes": {"ogre": {"ai_type": "Ogre", "values": {"health": 100}}},
}
TITLES = ["selector", "1. flee", "sequence", "1. task movement runTo", "2. wait 2", "2. rest", "1. do yawn, stretch"]


def boxes(picture):
    """The lines and the style of each box in the Mermaid text."""
    found = re.findall(r'\w+\("(.*)"\):::(\w+)', picture if isinstance(picture, str) else picture.mermaid())
    plain = [(re.sub(r"#(\d+);", lambda code: chr(int(code[1])), label), style) for label, style in found]
    return [(label.split("<br/>"), style) for label, style in plain]


def lit(picture):
    return [lines[0] for lines, style in boxes(picture) if style == "running"]


@pytest.fixture
def drawn(tmp_path):
    def draw(trees):
        (tmp_path / "ai.json").write_text(json.dumps({"mindstack": 1, "trees": trees}))
        return ms.graph(tmp_path / "ai.json", next(iter(trees)))

    return draw


@pytest.fixture
def ogre():
    return ms.World(ms.Library(DEFINITIONS)).spawn("ogre")


def test_a_tree_has_its_nodes_in_order_with_decorators_subtrees_and_states(drawn):
    found = boxes(drawn(TREES))
    assert [lines[0] for lines, _ in found] == [*TITLES, "2. nap"]
    assert found[0] == (["selector", "on HIT: addValue: health -40"], "start")
    assert found[1][0][1:] == ["tree Run", "if health < 30", "cooldown 20", "timeout 1"]
    assert found[-1] == (["2. nap", "state Nap"], "outside")
    assert boxes(ms.graph(ms.Library(DEFINITIONS), "trees.Ogre")) == found


@needs_graphviz
@pytest.mark.parametrize("name", ["Wide", None])
def test_graphviz_keeps_the_children_in_order(tmp_path, name):
    branches = [{"name": f"b{it}", "sequence": [{"wait": 1}] * (1 + it * 7 % 4)} for it in range(9)]
    (tmp_path / "ai.json").write_text(json.dumps({**DEFINITIONS, "trees": {"Wide": {"selector": branches}, **TREES}}))
    labels = ElementTree.fromstring(ms.graph(tmp_path / "ai.json", name).svg()).iter("{http://www.w3.org/2000/svg}text")
    heights = {it.text: float(it.get("y")) for it in labels if re.fullmatch(r"\d\. b\d", it.text)}
    assert sorted(heights, key=heights.get) == [f"{it + 1}. b{it}" for it in range(9)]


def test_a_notebook_shows_a_tree_without_graphviz(monkeypatch):
    monkeypatch.setenv("PATH", "")
    definition = pickle.loads(pickle.dumps(ms.Library(DEFINITIONS).definition("trees", "Ogre")))
    assert [line for line in texts(definition._repr_svg_()) if line in TITLES and line != "sequence"] == [
        line for line in TITLES if line != "sequence"
    ]


@pytest.mark.parametrize(
    ("root", "said"),
    [
        ({"tree": "Absent"}, "(not defined)"),
        ({"sequence": [{"tree": "A"}]}, "(it contains itself)"),
        ({"tree": "B"}, "(it contains itself)"),
        ({"wait": 1, "do": "x"}, "(it is also a wait)"),
        ({"selector": []}, "(it has no nodes)"),
        ({"selector": {"wait": 1}}, "(it has no nodes)"),
        ({"sequence": [3, [], {"name": {}, "if": [{}]}]}, "1. (no kind)"),
        ({"tree": {"a": []}, "messages": 3}, "(not defined)"),
        ("word", "(no kind)"),
    ],
)
def test_a_broken_tree_is_drawn_with_its_fault(drawn, root, said):
    picture = drawn({"A": root, "B": {"tree": "A"}})
    assert any(said in lines and style in ("missing", "broken") for lines, style in boxes(picture))
    assert said in texts(picture._repr_svg_())


def test_subtrees_that_double_or_go_on_and_on_are_cut_short(drawn):
    bomb = {f"T{it}": {"sequence": [{"tree": f"T{it + 1}"}] * 2} for it in range(30)}
    assert len(found := boxes(drawn(bomb))) < 310
    assert any("(not drawn here, to save room)" in lines for lines, _ in found)
    chain = {f"T{it}": {"tree": f"T{it + 1}"} for it in range(2000)}
    assert "(too deep)" in boxes(drawn(chain))[-1][0]


@needs_graphviz
def test_a_users_text_stays_text(drawn):
    hostile = '<b>"]\\N&amp;'
    assert {hostile, f"do {hostile}"} <= set(texts(drawn({"A": {"name": hostile, "do": hostile}}).svg()))


def test_an_agent_is_drawn_with_its_running_nodes_lit(ogre):
    assert "with no node running" in repr(ms.graph(ogre))
    ogre.world.tick(0.25)
    assert lit(ms.graph(ogre)) == ["▶ selector", "▶ 2. rest", "▶ 2. nap"]
    assert ms.graph(ogre).mermaid().count("==>") == 2
    # The World has not reloaded, so the edit is not what the agent runs.
    ogre.world.library.tree("Ogre", {"wait": 1})
    assert [lines[0].removeprefix("▶ ") for lines, _ in boxes(ms.graph(ogre, "Ogre"))] == [*TITLES, "2. nap"]
    with pytest.raises(ms.ArgumentError, match="runs no Tree 'Run'; its stack is Ogre > Nap"):
        ms.graph(ogre, "Run")


def test_each_tree_on_the_stack_is_lit_and_a_large_one_is_folded(library):
    plans = [{"name": f"p{it}", "if": f"{it} > 20", "sequence": [{"wait": 9}] * 20} for it in range(40)]
    library.tree("Inner", {"selector": plans})
    library.tree("Outer", {"state": "Inner"})
    agent = ms.World(library).spawn("Outer")
    agent.world.tick(0.25)
    assert lit(ms.graph(agent)) == ["▶ state Inner", "▶ selector", "▶ 22. p21", "▶ 1. wait 9"]
    found = boxes(ms.graph(agent, "Inner"))
    assert (len(found), found[1][0][-1]) == (61, "(20 nodes inside)")


def test_the_command_draws_an_actor_of_a_scene(mindstack, tmp_path):
    scene = tmp_path / "cave.dot"
    actors = {"Grum": {"archetype": "ogre", "at": "A"}}
    scene.write_text(json.dumps({**DEFINITIONS, "scenes": {"cave": {"seconds": 2, "map": [".A."], "actors": actors}}}))
    done = mindstack("graph", scene, "--actor", "Grum", "--at", 1, "--seed", 3, "--format", "mermaid")
    assert (done.code, "has no command 'yawn'" in done.err) == (0, True)
    assert lit(done.out) == ["▶ selector", "▶ 2. rest", "▶ 2. nap"]
    assert "tree Ogre at 2 s" in mindstack("graph", scene, "--actor", "Grum", "--format", "dot").out
    for arguments, said in [
        (["--actor", "Grun"], "no actor 'Grun' at 2 s; did you mean 'Grum'?"),
        (["--at", 1], "give --actor too"),
        (["--actor", "Grum", "--at", -1], "seconds"),
        (["--actor", "Grum", "-o", scene], "would be lost"),
    ]:
        done = mindstack("graph", scene, *arguments)
        assert (done.code, said in done.err) == (2, True), done.err


def test_a_run_names_a_tree_once_where_its_nodes_have_no_names(mindstack, tmp_path):
    scenes = {"cave": {"seconds": 2, "map": [".A."], "actors": {"Grum": {"archetype": "ogre", "at": "A"}}}}
    trees = {"Ogre": {"sequence": [{"wait": 9}]}}
    (tmp_path / "cave.json").write_text(json.dumps({**DEFINITIONS, "trees": trees, "scenes": scenes}))
    out = mindstack("run", tmp_path / "cave.json").out
    assert "Grum is in Ogre/wait." in out
    assert "\n  Ogre/wait " in out


def test_a_scenario_tells_of_nodes(mindstack, tmp_path):
    (tmp_path / "ai.json").write_text(json.dumps(DEFINITIONS))
    steps = ["use ai.json", "load ogre", "advance 0.25", "set health 10", "advance 0.25", "advance 1", "advance 1"]
    (tmp_path / "day.txt").write_text("\n".join(steps))
    lines = mindstack("trace", tmp_path / "day.txt").out.splitlines()
    wanted = [
        "node flee skipped: its 'if' is not true",
        "node rest/do succeeded",
        "t=0.250000 stack=Ogre/nap > Nap/GLOBAL",
        "node rest aborted by flee",
        "node flee started",
        "node flee aborted by a timeout",
    ]
    assert [line for line in dict.fromkeys(lines) if line in wanted] == wanted


@pytest.mark.parametrize("goal", ["rest", "nap", "Ogre/rest"])
def test_run_until_takes_any_running_node_as_a_goal(ogre, goal):
    assert run_until(ogre, goal) == 1 / 32
    with pytest.raises(AssertionError, match="passed over flee"):
        run_until(ogre, "flee", within=0.1)
