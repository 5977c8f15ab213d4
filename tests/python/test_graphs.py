import json
import pickle
import re
import shutil
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest

import mindstack as ms
from mindstack._cli import main

STOCK_AIS = Path(__file__).parents[3] / "shared/oolite/AIs"
CAMP = Path(__file__).parents[1] / "lint/cases/camp.plist"
needs_graphviz = pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")

MACHINE = {
    "WALK": {
        "HIT": ["setStateTo: RUN"],
        "SHOT": ["duck", "setStateTo:  RUN"],
        "HUNGRY": ["setStateMachine: eat.plist", "setStateTo: WALK"],
        "LOST": ["setStateTo: WLAK"],
    },
    "GLOBAL": {"ENTER": "setStateTo: WALK"},
    "RUN": {"SAFE": ["exitAI"]},
}
NAP = {"weight": 2, "considerations": [{"input": "light", "bookends": 4, "curve": {"type": "logistic"}}]}
DEFINITIONS = {
    "mindstack": 1,
    "machines": {"walker": MACHINE},
    "packs": {"lazy": {"behaviours": {"nap": NAP}}},
    "brains": {"cat": {"packs": ["lazy"]}},
}


def arrows(picture):
    """Source title, label and target title of each arrow in the Mermaid text."""
    text = picture.mermaid()
    titles = dict(re.findall(r'(\w+)\("([^"<]*)', text))
    found = re.findall(r'(\w+) -\.?->(?:\|"(.*)"\|)? (\w+)', text)
    return [(titles[source], label, titles[target]) for source, label, target in found]


def texts(svg):
    return [element.text.strip() for element in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


@pytest.fixture
def file(tmp_path):
    (tmp_path / "all.json").write_text(json.dumps(DEFINITIONS))
    return tmp_path / "all.json"


@pytest.fixture
def no_graphviz(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))


def test_a_machine_merges_parallel_arrows_and_follows_pushes(file):
    picture = ms.graph(file, "walker")
    assert arrows(picture) == [
        ("WALK", "HIT<br/>SHOT", "RUN"),
        ("WALK", "LOST", "WLAK"),
        ("GLOBAL", "ENTER", "WALK"),
        ("WALK", "HUNGRY", "push eat.plist at WALK"),
        ("RUN", "SAFE", "exitAI"),
    ]
    assert re.search(r"WLAK.*not defined.*:::missing", picture.mermaid())
    assert picture.dot().count(" -> ") == 5
    assert picture.dot() == ms.graph(ms.Library(file), "machines.walker").dot()


def test_the_arrows_to_a_place_that_many_states_lead_to_become_lines_in_their_boxes():
    def picture(length):
        chain = ["GLOBAL", *(f"S{number}" for number in range(length))]
        shared = {"FIRE": ["setAITo: flee"], "HIT": ["setStateTo: FIGHT"]}
        machine = {state: {"NEXT": [f"setStateTo: {after}"], **shared} for state, after in pairwise([*chain, "GLOBAL"])}
        return ms.graph(ms.Library({"machines": {"m": {**machine, "FIGHT": {}}}}), "m")

    small, large = picture(4), picture(19)
    assert [label for _, label, _ in arrows(small)].count("HIT") == 5
    assert small.dot().count("FIRE → push flee") == 5
    assert [arrow for arrow in arrows(large) if arrow[1] != "NEXT"] == [("GLOBAL", "HIT", "FIGHT")]
    assert large.dot().count("HIT → FIGHT") == 19


@pytest.mark.parametrize(
    ("vocabulary", "command", "target"),
    [
        ({"aliases": {"goTo:": "setStateTo:"}}, "goTo: A", "A"),
        ({"aliases": {"flee": ["setAITo:", "run.plist"]}}, "flee", "push run.plist"),
        ({"aliases": {"exitAI": "endState"}}, "exitAI", "end"),
        ({"aliases": {"setStateTo:": "say:"}}, "setStateTo: A", None),
        ({}, "setStateMachine: run.plist", "push run.plist"),
        ({"commands": ["pushState:"]}, "pushState: Idle", None),
        ({"commands": ["setStateTo:"]}, "setStateTo: A", "A"),
    ],
)
def test_an_arrow_is_what_the_command_does_in_its_vocabulary(vocabulary, command, target, tmp_path, no_graphviz):
    machines = {"m": {"GLOBAL": {"HIT": [command]}, "A": {}}}
    (tmp_path / "m.json").write_text(json.dumps({"mindstack": 1, "vocabulary": vocabulary, "machines": machines}))
    library = ms.Library(tmp_path / "m.json")
    for source in (library, tmp_path / "m.json"):
        assert arrows(ms.graph(source, "m")) == ([("GLOBAL", "HIT", target)] if target else [])
    copy = pickle.loads(pickle.dumps(library.definition("machines", "m")))
    assert copy._repr_svg_() == ms.graph(library, "m")._repr_svg_()


def test_a_callback_in_the_place_of_a_built_in_is_no_arrow():
    library = ms.Library({"machines": {"m": {"GLOBAL": {"HIT": ["endState"]}}}})
    assert arrows(ms.graph(library, "m")) == [("GLOBAL", "HIT", "end")]
    library.command("endState")(lambda ctx: None)
    assert arrows(ms.graph(library, "m")) == []


def test_ladders_flows_and_brains(file):
    library = ms.Library(file)
    assert ("AgitatedSearching", "level ≥ 23<br/>and an enemy", "Combat") in arrows(ms.graph(library, "guard"))
    assert arrows(ms.graph(library, "enemy")) == [("Patrol", "spotted", "Chase"), ("Chase", "lost", "Patrol")]
    assert arrows(ms.graph(library, "cat")) == [("nap", "", "cat"), ("considerations", "", "nap")]
    assert "light: logistic, 0 to 4" in ms.graph(library, "cat").dot()


def test_a_brain_shows_its_conditions_jobs_claims_and_named_curves(no_graphviz):
    for source in (CAMP, ms.Library(CAMP)):
        picture = ms.graph(source, "brains.camper")
        assert ("sleep", "", "run Sleep") in arrows(picture)
        assert {
            "when world.hour > 20 or world.hour < 6",
            "claims its target for sleep",
            "cooldown 5 s",
            "min duration 1 s",
            "urgent",
            "tired * 2 - danger: sudden = logistic (steepness 2)",
        } <= set(texts(picture._repr_svg_()))
    assert source.definition("brains", "camper")._repr_svg_() == picture._repr_svg_()


def test_a_machine_shows_its_checks_and_claims(no_graphviz):
    drawn = texts(ms.graph(CAMP, "Sleep")._repr_svg_())
    assert "UPDATE: if tired < 0.25 and world.hour > 6 → RESTED, else TIRED" in " ".join(drawn)
    assert "TASK_SUCCEEDED lie: claim talk" in drawn
    machine = {"GLOBAL": {"ENTER": ["check: (oil) NOW", "claim: reward"]}}
    hosts = ms.Library({"vocabulary": {"commands": ["check:", "claim:"]}, "machines": {"m": machine}})
    assert texts(ms.graph(hosts, "m")._repr_svg_()) == ["m", "GLOBAL"]


@pytest.mark.parametrize("layout", [pytest.param("graphviz", marks=needs_graphviz), "no_graphviz"])
def test_a_parent_state_frames_its_children(layout, request):
    if layout == "no_graphviz":
        request.getfixturevalue(layout)
    machine = {
        "GLOBAL": {"ENTER": ["setStateTo: AIM"]},
        "AIM": {"SETTINGS": {"parent": "<FIGHT>", "timeout": 1.5, "own_tasks": True}, "TIMEOUT": ["setStateTo: FIRE"]},
        "FIRE": {"SETTINGS": {"parent": "<FIGHT>", "timeout": "random * 2", "timeout_message": "DONE"}},
        "<FIGHT>": {"SETTINGS": {"parent": "ALIVE"}, "HIT": ["setStateTo: GLOBAL"]},
        "ALIVE": {},
    }
    picture = ms.graph(ms.Library({"machines": {"m": machine}}), "m")
    lines = {"in <FIGHT>", "in ALIVE", "after 1.5 s: TIMEOUT", "its tasks end with it", "after random * 2 s: DONE"}
    assert lines <= set(texts(picture._repr_svg_()))
    nesting = re.findall(r'^( +)(subgraph|\w+\("\W*\d*;?[A-Z]+|end)', picture.mermaid(), re.MULTILINE)
    assert [len(indent) // 2 for indent, _ in nesting] == [1, 1, 2, 2, 3, 3, 3, 2, 1]
    assert ("AIM", "TIMEOUT", "FIRE") in arrows(picture)


HEIRS = {
    "mindstack": 1,
    "ladders": {
        "hound": {"like": "guard", "rungs": {"1": {"threshold": 3, "on_rise": ["growl"], "on_fall": ["whine"]}}},
        "pup": {"like": "hound", "rungs": {"1": {"on_rise": []}}},
        "stray": {"like": "elsewhere", "rungs": {"2": {"threshold": 7, "on_rise": "bark"}}},
        "loop": {"like": "loop", "rungs": [{"state": "Idle"}]},
    },
    "archetypes": {
        "plain": {"like": "guard"},
        "watch": {"like": "guard", "interrupts": {"HIT": "Stumble", "DIED": {"state": "Dead", "final": True}}},
        "elder": {"like": "watch", "interrupts": {"HIT": {"priority": 5, "senses": False}}},
    },
}


def test_a_ladder_is_drawn_whole_with_the_commands_of_its_rungs(tmp_path, no_graphviz):
    (tmp_path / "a.json").write_text(json.dumps(HEIRS))
    library = ms.Library(tmp_path / "a.json")
    for source in (library, tmp_path / "a.json"):
        hound, pup = ms.graph(source, "hound"), ms.graph(source, "pup")
        assert {"ladder hound, like guard", "on rise: growl", "on fall: whine"} <= set(texts(hound._repr_svg_()))
        assert {
            ("Idle", "level ≥ 3", "Suspicious"),
            ("AgitatedSearching", "level ≥ 23<br/>and an enemy", "Combat"),
        } <= {*arrows(pup)}
        assert ("whine" in pup.dot(), "growl" in pup.dot()) == (True, False)
        assert arrows(ms.graph(source, "stray")) == [("ladder elsewhere", "", "rung 2")]
        assert texts(ms.graph(source, "loop")._repr_svg_()) == ["ladder loop, like loop", "Idle"]
    assert library.definition("ladders", "pup")._repr_svg_() == pup._repr_svg_()


def test_an_archetype_with_interrupts_has_a_picture(tmp_path, no_graphviz):
    (tmp_path / "a.json").write_text(json.dumps(HEIRS))
    for source in (ms.Library(tmp_path / "a.json"), tmp_path / "a.json"):
        assert {"ladder guard", "HIT (priority 5, senses off) → Stumble", "DIED (final) → Dead"} <= set(
            texts(ms.graph(source, "elder")._repr_svg_())
        )
        assert "plain" not in repr(ms.graph(source))


def test_a_cycle_of_parents_still_draws(tmp_path):
    machine = {"GLOBAL": {"SETTINGS": {"parent": "A"}}, "A": {"SETTINGS": {"parent": "GLOBAL"}}}
    (tmp_path / "m.json").write_text(json.dumps(machine | {"B": {"SETTINGS": {"parent": "NONE"}}}))
    assert re.findall(r"<b>(\w+)</b>", ms.graph(tmp_path / "m.json").dot()) == ["GLOBAL", "A", "B"]


def test_a_long_expression_is_wrapped_and_not_cut(no_graphviz):
    long = " and ".join(f"time > {number}" for number in range(12))
    behaviour = {"when": long, "considerations": [{"input": long}], "target_cooldown": 2}
    library = ms.Library({"brains": {"b": {"keep_choice": True, "behaviours": {"x": {"when": False}}}}})
    assert {"keeps its choice", "when false"} <= set(texts(ms.graph(library, "b")._repr_svg_()))
    library.load({"brains": {"b": {"behaviours": {"x": {**behaviour, "context": "single_target"}}}}})
    drawn = " ".join(texts(ms.graph(library, "b")._repr_svg_()))
    assert f"when {long} target cooldown 2 s" in drawn
    assert f"{long}: → rising" in drawn


def test_named_curves_are_plotted():
    library = ms.Library(CAMP)
    expected = ms.plot({"type": "logistic", "steepness": 2}).lines[""][1].tolist()
    assert ms.plot(library).lines["sudden"][1].tolist() == expected
    assert ms.plot({"a": "sudden", "b": "rising"}, library=library).lines["a"][1].tolist() == expected
    with pytest.raises(ms.ArgumentError, match="no named curves"):
        ms.plot(ms.Library())


def test_the_picture_of_a_decision_says_what_vetoes_an_option():
    world = ms.World(ms.Library(CAMP))
    camper = world.spawn("camper")
    world.spawn_many("camper", 2)
    world.spawn_many("bed", 2)
    world.world_values["hour"] = 12
    world.tick(0.25)
    drawn = texts(camper.explain()._repr_svg_())
    assert "not scored: in an input, 'home_bed.distance' is unknown" in drawn
    assert sum(line.startswith("sleep") for line in drawn) == 1
    assert "'world.hour > 20 or world.hour < 6' is false" in " ".join(drawn)
    assert "nan" not in " ".join(drawn)


@pytest.mark.parametrize("layout", [pytest.param("graphviz", marks=needs_graphviz), "no_graphviz"])
def test_names_stay_text(layout, request):
    if layout == "no_graphviz":
        request.getfixturevalue(layout)
    names = ['a"];b', "<script>x</script>", "&lt; &nope;", "\\N \\G \\", "end", "`**a**`", "%%{init}%%", "é→]", "a--b"]
    machine = {name: {name: [f"setStateTo: {name}"]} for name in names} | {"": {"\x01\ufffe": ["exitAI"]}}
    picture = ms.graph(ms.Library({"machines": {"<b>": machine}}), "<b>")
    assert {*names, "<b>"} <= set(texts(picture._repr_svg_()))
    labels = [label for _, label, _ in arrows(picture)][: len(names)]
    assert not re.search(r'["<>&`*%\\\]]', "".join(labels))
    assert [re.sub(r"#(\d+);", lambda code: chr(int(code[1])), label) for label in labels] == names


@needs_graphviz
@pytest.mark.skipif(not STOCK_AIS.is_dir(), reason="Oolite's stock AIs are not beside the repository")
def test_every_stock_ai_draws_with_all_its_states():
    paths = list(STOCK_AIS.iterdir())
    assert len(paths) == 39
    for path in paths:
        assert json.loads(ms.convert(path.read_bytes(), "json")).keys() <= set(texts(ms.graph(path).svg())), path


@needs_graphviz
def test_the_command_draws_all_of_a_file_or_one_definition(file, capsys):
    assert main(["graph", str(file)]) == 0
    assert {"walker", "brain cat"} <= set(texts(capsys.readouterr().out))
    assert main(["graph", str(file), "--name", "cat", "-o", str(file.with_suffix(".mmd"))]) == 0
    assert file.with_suffix(".mmd").read_text(encoding="utf-8") == ms.graph(file, "cat").mermaid()


def test_without_graphviz_the_command_says_how_to_get_it_and_notebooks_still_show_a_picture(file, no_graphviz, capsys):
    assert main(["graph", str(file)]) == 2
    assert "apt install graphviz" in capsys.readouterr().err
    assert main(["graph", str(file), "--format", "dot"]) == 0
    assert {"WALK", "HIT,", "SHOT → RUN", "nap"} <= set(texts(ms.graph(file)._repr_svg_()))


def test_mistakes_are_refused(file, capsys):
    for arguments, said in [
        (["--name", "walkr"], "did you mean 'walker'?"),
        (["-o", str(file.with_suffix(".png"))], "give --format"),
        (["-o", str(file), "--format", "dot"], "would be lost"),
    ]:
        assert main(["graph", str(file), *arguments]) == 2
        assert said in capsys.readouterr().err
    file.write_text("[1]")
    with pytest.raises(ms.ArgumentError, match="has no machine"):
        ms.graph(file)
    file.write_text(json.dumps({f"S{number}": {} for number in range(501)}))
    with pytest.raises(ms.LimitError, match="500 boxes"):
        ms.graph(file).svg()
