"""Each mistake in a Tree is an error that says where it is and what it is, and that leaves all else as it was."""

import json
import time

import pytest

import mindstack as ms

WAIT = {"wait": 1}
COMPOSITES = ("sequence", "selector", "parallel", "random", "utility")


def nested(depth, leaf=WAIT):
    for _ in range(depth - 1):
        leaf = {"sequence": [leaf]}
    return leaf


def node_with(key, value):
    """A node that would be sound if the value suited the key."""
    if key in (*COMPOSITES, "tree", "do", "task", "wait", "wait_for", "condition", "state"):
        return {key: value}
    if key in ("weight", "score"):
        return {"random" if key == "weight" else "utility": [WAIT | {key: value}]}
    others = {
        "until": {"parallel": [WAIT]},
        "reactive": {"selector": [WAIT]},
        "momentum": {"utility": [WAIT | {"score": 1}]},
        "fails_on": {"do": "wave"},
        "claim_score": WAIT | {"claim": "sit"},
    }
    return others.get(key, WAIT) | {key: value}


def as_openstep(value, margin="\n"):
    inner = margin + "  "
    if isinstance(value, dict):
        return "{" + "".join(f"{inner}{key} = {as_openstep(it, inner)};" for key, it in value.items()) + margin + "}"
    if isinstance(value, list):
        return "(" + ",".join(inner + as_openstep(it, inner) for it in value) + margin + ")"
    return json.dumps(value)


WRITERS = {"plist": as_openstep, "json": lambda value: json.dumps(value, indent=1)}

# The Tree `T`, what its error says, and how the text starts at the place that the error gives.
MISTAKES = {
    "no kind": ({"sequence": [{"name": "idle"}]}, "has no kind; give it one of: sequence, selector", "{"),
    "two kinds": ({"wait": 1, "do": "wave"}, "both 'wait' and 'do'", "do"),
    "unknown key": (WAIT | {"coldown": 1}, "did you mean 'cooldown'?", "coldown"),
    "misspelt kind": ({"seqence": [WAIT]}, "did you mean 'sequence'?", "seqence"),
    "key of the root in a child": ({"sequence": [WAIT | {"ends": True}]}, "'ends' is only for the root", "true"),
    "no children": ({"selector": []}, "at least one node", ("(", "[")),
    "child that is a word": ({"sequence": ["wave"]}, "must be a dictionary, not 'wave'", "wave"),
    "missing subtree": ({"tree": "Suub"}, "there is no tree 'Suub'; did you mean 'Sub'?", "Suub"),
    "subtree of another kind": ({"tree": "Idle"}, "run it with 'state'", "Idle"),
    "missing State": ({"state": "Idel"}, "there is no State or machine 'Idel'", "Idel"),
    "contains itself": ({"sequence": [WAIT, {"tree": "T"}]}, "contains itself: T -> T", "T"),
    "too deep": (nested(65), "at most 64 nodes deep", "{"),
    "too deep with a subtree": (nested(64, {"tree": "Sub"}), "more than 64 nodes deep", "Sub"),
    "name twice": ({"sequence": [WAIT | {"name": "nap"}] * 2}, "already has a node named 'nap'", "nap"),
    "name of the Tree": ({"sequence": [WAIT | {"name": "T"}]}, "is the name of the Tree", "T"),
    "name with a slash": (WAIT | {"name": "a/b"}, "has no '/'", "a/b"),
    "force and invert": (WAIT | {"force": "success", "invert": True}, "remove 'invert'", "true"),
    "unknown force": (WAIT | {"force": "win"}, "use one of: success, failure", "win"),
    "unknown policy": (node_with("until", "one"), "use one of: all, any, first", "one"),
    "several messages": ({"wait_for": "GO, STOP"}, "must be one message", "GO"),
    "until of several messages": ({"do": "wave", "until": "GO, STOP"}, "must be one message", "GO"),
    "failures in one string": ({"do": "wave", "fails_on": "GO, STOP"}, "need an array", "GO"),
    "outcomes in one string": ({"state": "Idle", "fails_on": ["lost,late"]}, "need an array", "lost"),
    "until of an array": ({"do": "wave", "until": ["GO"]}, "'until' must be one message", ("(", "[")),
    "task that is a command": ({"task": "pushTask: action dig"}, "its lane and its name", "pushTask"),
    "no score": ({"utility": [WAIT]}, "needs the key 'score'", "{"),
    "task without a lane": ({"task": "walkTo"}, "its lane and its name", "walkTo"),
    "unknown lane": ({"task": "legs walkTo"}, "there is no lane 'legs'", "legs"),
    "task with a bad timeout": ({"task": "action dig timeout=soon"}, "not 'soon'", "action"),
    "purpose of two words": (WAIT | {"claim": "sit down"}, "'sit down' cannot be a claim", "sit down"),
    "decimal comma": ({"wait": "1,5"}, "write decimals with a point", "1,5"),
    "seconds with a unit": ({"wait": "2s"}, "'2s' is not a number", "2s"),
}
for key, number in [("wait", -1), ("cooldown", -1), ("timeout", 0), ("weight", -1), ("score", -1), ("momentum", 0.5)]:
    MISTAKES[f"{key} of {number}"] = (node_with(key, number), f"'{key}' must be a number", str(number))
for key in ("repeat", "retry"):
    for count in (0, -1, 1.5, 10**10, "always"):
        MISTAKES[f"{key} of {count}"] = (node_with(key, count), "must be 'forever', or a whole number", str(count))
for key in ("reactive", "until", "momentum", "fails_on", "claim_score", "weight", "score"):
    given = {"reactive": True, "until": "all", "fails_on": "NO"}.get(key, 2)
    MISTAKES[f"misplaced {key}"] = (WAIT | {key: given}, f"'{key}' is only for", (key, str(given).lower(), "NO"))
for key in ("condition", "if", "while", "wait", "cooldown", "timeout", "weight", "score", "claim_score"):
    MISTAKES[f"unknown input in {key}"] = (node_with(key, "1 + helth"), "did you mean 'health'?", "helth")
    MISTAKES[f"broken expression in {key}"] = (node_with(key, "health * * 2"), "not '*'", "* 2")
for command, words in [
    ("pushTask: legs walkTo", "there is no lane 'legs'"),
    ("setValue: health (1 + helth)", "did you mean 'health'?"),
    ("setStateTo: REST", "does not work in this kind of State"),
    ("setValue: health", "setValue:"),
]:
    for key, value in [("do", command), ("on_exit", [command]), ("messages", {"HIT": [command]})]:
        MISTAKES[f"{command} in {key}"] = (node_with(key, value), words, tuple(command.split()))

TAKE_NO_ARRAY = """tree task wait wait_for condition state name if while cooldown timeout repeat retry invert force
    claim claim_score weight score reactive until momentum ends check_alert_level messages"""
for key in TAKE_NO_ARRAY.split():
    MISTAKES[f"array for {key}"] = (node_with(key, ["x"]), key, ("(", "["))
for key in {*TAKE_NO_ARRAY.split(), *COMPOSITES, "do", "on_exit", "fails_on"} - {"messages"}:
    MISTAKES[f"dictionary for {key}"] = (node_with(key, {"x": "y"}), key, "{")
for key in (*COMPOSITES, "invert", "reactive", "momentum", "ends", "check_alert_level", "messages"):
    MISTAKES[f"word for {key}"] = (node_with(key, "maybe"), f"'{key}' must be", "maybe")

each_mistake = pytest.mark.parametrize("name", sorted(MISTAKES))
SOUND = {"archetypes": {"ogre": {"ai_type": "T", "values": {"health": 1}}}, "trees": {"T": WAIT, "Sub": WAIT}}


def errors_of(load):
    """Those of loading, or else those of a reload. Neither may change what it was refused by."""
    library = ms.Library(SOUND)
    world = ms.World(library)
    world.spawn("ogre")
    world.tick(0.25)
    before, names = world.save(), library.names("trees")
    try:
        load(library)
    except ms.DefinitionError as refusal:
        assert library.names("trees") == names
        world.reload()
        diagnostics = refusal.diagnostics
    else:
        with pytest.raises(ms.DefinitionError) as caught:
            world.reload()
        diagnostics = caught.value.diagnostics
    assert world.save() == before
    assert [node.text for node in world.nodes("T")] == ["1"]
    return [each for each in diagnostics if each.severity == "error"]


def trees_with(root):
    return {"mindstack": 1, "trees": {"Fine": WAIT, "T": root}}


@each_mistake
def test_a_mistake_is_located_in_every_form(name):
    root, words, starts = MISTAKES[name]
    for suffix, write in WRITERS.items():
        text = write(trees_with(root))
        error = errors_of(lambda library, text=text, suffix=suffix: library.load_text(f"bad.{suffix}", text))[0]
        assert words in error.message
        assert error.file == f"bad.{suffix}"
        assert min(error.line, error.column) > 0
        assert text.splitlines()[error.line - 1][error.column - 1 :].lstrip('"').startswith(starts)
    error = errors_of(lambda library: library.tree("T", root))[0]
    assert words in error.message
    assert error.excerpt


def test_lint_finds_every_mistake(tmp_path):
    (context := tmp_path / "context.json").write_text(
        json.dumps({"mindstack": 1, "archetypes": SOUND["archetypes"], "trees": {"Sub": WAIT}})
    )
    for name, (root, words, _) in MISTAKES.items():
        (path := tmp_path / "bad.plist").write_text(as_openstep(trees_with(root)))
        errors = [each for each in ms.lint(path, context=context, strict=True) if each.severity == "error"]
        assert any(words in each.message and each.line > 0 for each in errors), (name, errors)


@pytest.mark.parametrize("root", [[WAIT], "wait", 1, {"wait": None}, {"wait": float("nan")}, {"do": {"a", "b"}}])
def test_what_no_file_could_hold_is_refused(root):
    library = ms.Library()
    with pytest.raises((ms.DefinitionError, TypeError)):
        library.tree("T", root)
    assert library.names("trees") == []


def test_a_dict_that_holds_itself_is_refused():
    root = {"sequence": []}
    root["sequence"].append(root)
    with pytest.raises(ms.DefinitionError):
        ms.Library().tree("T", root)


def test_a_kind_that_is_written_twice_is_not_taken_for_one_node():
    text = "{ mindstack = 1; trees = { T = { do = wave;\n do = bow; }; }; }"
    (error,) = errors_of(lambda library: library.load_text("bad.plist", text))
    assert "has 'do' twice" in error.message
    assert error.line == 2


def test_all_the_mistakes_of_a_tree_are_told_at_once():
    root = {"sequence": [{}, WAIT | {"repeat": 0}, {"task": "walkTo"}]}
    assert len(errors_of(lambda library: library.tree("T", root))) == 3


def test_a_circle_is_told_by_each_tree_in_it_and_by_no_other():
    trees = {"T": {"tree": "A"}, "A": {"sequence": [{"tree": "B"}]}, "B": {"tree": "A"}}
    first, second = errors_of(lambda library: library.load({"trees": trees}))
    assert "A -> B -> A" in first.message
    assert "B -> A -> B" in second.message


def test_a_name_may_not_give_the_path_of_another_node():
    trees = {"T": {"tree": "A"}, "A": {"sequence": [WAIT | {"name": "sequence"}]}}
    (error,) = errors_of(lambda library: library.load({"trees": trees}))
    assert "two nodes have the path 'T/sequence'" in error.message


def test_the_limits_themselves_are_allowed():
    world = ms.World(ms.Library({"trees": {"Deep": nested(64), "Wide": {"parallel": [WAIT] * 9999}}}))
    agents = [world.spawn("Deep"), world.spawn("Wide")]
    world.tick(0.25)
    world.reload()
    assert [len(agent.running_nodes) for agent in agents] == [64, 10000]


def doubling(levels):
    return {f"L{n}": {"sequence": [{"tree": f"L{n + 1}"}] * 2} for n in range(levels)} | {f"L{levels}": WAIT}


BOMBS = {
    "wide": (lambda: {"T": {"sequence": [WAIT] * 10000}}, "more than 10000 nodes"),
    "doubling": (lambda: doubling(30), "more than 10000 nodes"),
    "long chain": (lambda: {f"L{n}": {"tree": f"L{n + 1}"} for n in range(2000)} | {"L2000": WAIT}, "nodes deep"),
    "long circle": (lambda: {f"L{n}": {"tree": f"L{(n + 1) % 2000}"} for n in range(2000)}, "nodes deep"),
    "many users": (lambda: doubling(11) | {f"U{n}": {"tree": "L0"} for n in range(2000)}, "nodes in all"),
}


@pytest.mark.parametrize("name", BOMBS)
def test_too_many_nodes_are_refused_quickly(name, tmp_path):
    make, words = BOMBS[name]
    (path := tmp_path / "bomb.json").write_text(json.dumps({"mindstack": 1, "trees": make()}))
    began = time.process_time()
    errors = errors_of(lambda library: library.load(path))
    assert any(words in each.message and each.line > 0 for each in errors)
    assert any(words in each.message for each in ms.lint(path))
    # Writing the largest of them out would take hours.
    assert time.process_time() - began < 30


def test_nesting_that_would_overflow_a_stack_is_refused():
    text = "{ mindstack = 1; trees = { T = " + "{ sequence = (" * 100_000 + "); }" * 100_000 + "; }; }"
    with pytest.raises(ms.LimitError, match=r"deep.plist:1:\d+: .* nested more than"):
        ms.Library().load_text("deep.plist", text)
