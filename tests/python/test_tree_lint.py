"""The lint rules about Trees, and what the other rules see inside a Tree."""

import json

import pytest

import mindstack as ms

WAIT, DO, TEST = {"wait": 1}, {"do": "wave"}, {"condition": "light > 0.5"}
WALK, DIG, FIND = {"task": "movement walk"}, {"task": "action dig"}, {"do": "findNearest: any"}
IF, FOREVER, RETRY = {"if": "light > 0.5"}, {"repeat": "forever"}, {"retry": "forever"}
LAST = {"name": "last", "wait": 2}


@pytest.fixture
def lint(tmp_path):
    def run(root, subtree=WAIT, **sections):
        definitions = {"mindstack": 1, "trees": {"T": root, "Sub": subtree}, **sections}
        (path := tmp_path / "trees.json").write_text(json.dumps(definitions, indent=1))
        findings = ms.lint(path)
        assert all(each.line > 0 for each in findings)
        return [f"{each.rule} {each.where}" for each in findings]

    return run


@pytest.mark.parametrize(
    ("kind", "first", "blocks"),
    [
        *[("selector", node, True) for node in (WAIT, DO, {"wait_for": "GO"}, {"tree": "Sub"})],
        ("selector", WALK | IF | {"force": "success"}, True),
        ("selector", WALK | RETRY, True),
        ("selector", DO | {"until": "GO"}, True),
        ("selector", FIND | {"until": "GO"}, False),
        ("selector", FIND | {"fails_on": []}, True),
        ("selector", {"sequence": [DO, WAIT]}, True),
        ("selector", {"selector": [TEST, WAIT]}, True),
        ("selector", {"parallel": [WALK, WAIT], "until": "any"}, True),
        ("selector", {"random": [WAIT, WALK]}, True),
        *[("selector", node, False) for node in (WALK, TEST, FIND, {"state": "Idle"}, {"wait": "target.distance"})],
        *[("selector", WAIT | {key: 1}, False) for key in ("cooldown", "timeout", "invert")],
        ("selector", WAIT | IF, False),
        ("selector", WAIT | {"while": "light > 0.5"}, False),
        ("selector", WAIT | {"claim": "sit"}, False),
        ("selector", WALK | {"retry": 3}, False),
        ("selector", DO | {"fails_on": "NO"}, False),
        ("selector", {"parallel": [WALK, WAIT]}, False),
        ("selector", {"parallel": [WALK, WAIT], "until": "first"}, False),
        ("selector", {"utility": [WAIT | {"score": "light"}]}, False),
        ("sequence", WALK | FOREVER, True),
        ("sequence", WALK | {"force": "failure"}, True),
        ("sequence", {"tree": "Sub", "invert": True}, True),
        ("sequence", {"parallel": [WAIT, WALK | FOREVER]}, True),
        ("sequence", {"parallel": [WAIT, WALK | FOREVER], "until": "first"}, False),
        ("sequence", WALK | FOREVER | {"force": "success"}, False),
        ("sequence", WAIT | FOREVER | {"timeout": 5, "invert": True}, False),
        ("sequence", WALK | {"repeat": 3}, False),
        ("parallel", WALK | FOREVER, False),
        ("random", WAIT, False),
    ],
)
def test_a_node_never_runs_after_one_that_never_hands_over(lint, kind, first, blocks):
    assert lint({kind: [first, LAST]}) == ["never-runs T.last"] * blocks


def test_only_the_first_of_the_nodes_that_never_run_is_told(lint):
    assert lint({"selector": [WAIT, LAST, WALK]}) == ["never-runs T.last"]


@pytest.mark.parametrize(
    ("root", "spins"),
    [
        (DO | FOREVER, True),
        (TEST | RETRY, True),
        (FIND | RETRY, True),
        ({"tree": "Sub"} | FOREVER, True),
        ({"selector": [TEST, WAIT]} | FOREVER, True),
        ({"sequence": [TEST, WAIT]} | RETRY, True),
        ({"sequence": [WAIT | IF | {"invert": True}]} | FOREVER, True),
        ({"sequence": [WAIT | {"cooldown": 1, "force": "success"}]} | FOREVER, True),
        ({"parallel": [DO, WAIT], "until": "any"} | FOREVER, True),
        ({"random": [DO, WAIT]} | FOREVER, True),
        (DO, False),
        (DO | {"until": "GO"} | FOREVER, False),
        (DO | {"repeat": 3}, False),
        (DO | RETRY, False),
        (WALK | FOREVER | RETRY, False),
        (WAIT | IF | FOREVER | {"force": "success"}, False),
        ({"wait": 0} | FOREVER, False),
        ({"sequence": [TEST, WAIT]} | FOREVER, False),
        ({"sequence": [WAIT, TEST]} | RETRY, False),
        ({"sequence": [DO | {"claim": "sit"}]} | FOREVER, False),
        ({"parallel": [DO, WAIT]} | FOREVER, False),
    ],
)
def test_a_loop_never_waits_if_one_way_round_does_not(lint, root, spins):
    assert lint(root, DO) == ["never-waits T"] * spins


@pytest.mark.parametrize(
    ("root", "shares"),
    [
        ({"parallel": [WALK, {"sequence": [DIG, WALK]}]}, True),
        ({"parallel": [WALK, DIG, {"tree": "Sub"}]}, True),
        ({"parallel": [{"parallel": [WALK, DIG]}, DIG]}, True),
        ({"parallel": [{"state": "Idle"}, {"sequence": [WAIT, {"state": "Sub"}]}]}, True),
        ({"parallel": [{"sequence": [WALK, WALK]}, DIG, {"state": "Idle"}]}, False),
        ({"sequence": [{"parallel": [WALK, DIG]}, {"parallel": [DIG, WALK]}]}, False),
        ({"random": [WALK, WALK]}, False),
    ],
)
def test_the_branches_of_a_parallel_share_no_lane(lint, root, shares):
    assert lint(root, WALK) == ["shared-lane T"] * shares


def test_the_fault_of_a_subtree_is_told_once_and_in_the_subtree(lint):
    assert lint({"sequence": [{"tree": "Sub"}] * 2}, {"selector": [WAIT, LAST]}) == ["never-runs Sub.last"]


def test_a_tree_contains_itself_through_subtrees_but_not_through_states(lint):
    assert lint({"tree": "Sub"}, {"sequence": [WAIT, {"tree": "T"}]}) == ["contains-itself T", "contains-itself Sub"]
    assert lint({"tree": "Sub"}, {"tree": "Sub"}) == ["contains-itself Sub"]
    assert lint({"sequence": [WAIT, {"state": "T"} | IF]}) == []
    assert lint({"sequence": [{"tree": "Sub"}] * 2}) == []


@pytest.mark.parametrize("key", ["if", "while", "condition"])
def test_never_true_sees_each_condition(lint, key):
    node = {"name": "n", key: "time > 9 and time < 3"} | ({} if key == "condition" else WAIT)
    assert lint({"sequence": [node]}) == ["never-true T.n"]


@pytest.mark.parametrize(
    "reader",
    [
        {"condition": "food.known"},
        WAIT | {"while": "food.known"},
        {"wait": "food.age"},
        WAIT | {"cooldown": "food.age"},
        {"utility": [WAIT | {"score": "food.age"}]},
        {"do": "setTarget: food"},
    ],
)
def test_unwritten_entry_sees_what_nodes_read_and_write(lint, reader):
    vocabulary = {"blackboard": ["food"]}
    assert lint(reader, vocabulary=vocabulary) == ["unwritten-entry T"]
    for writer in ({"do": "remember: food"}, WAIT | {"on_exit": "remember: food"}):
        assert lint(reader, writer, vocabulary=vocabulary) == []


def test_dead_handler_sees_what_a_tree_waits_for(lint):
    vocabulary = {"messages": ["GO"], "commands": ["wave"]}
    assert lint({"name": "n", "wait_for": "GONE"}, vocabulary=vocabulary) == ["dead-handler T.n"]
    assert lint(WAIT | {"messages": {"GONE": ["wave"]}}, vocabulary=vocabulary) == ["dead-handler T.GONE"]
    assert lint(DO | {"name": "n", "until": "GONE"}, vocabulary=vocabulary) == ["dead-handler T.n"]
    for message in ("GO", "HEARD sound", "TASK_FAILED"):
        assert lint({"parallel": [WALK, {"wait_for": message}]}, vocabulary=vocabulary) == []
    assert lint({"sequence": [{"do": "messageSelf: GONE"}, {"wait_for": "GONE"}]}, vocabulary=vocabulary) == []


@pytest.mark.parametrize("root", [{"wait_for": "UPDATE"}, WAIT | {"messages": {"ENTER": ["wave"]}}])
def test_a_tree_gets_none_of_the_messages_of_a_machine(lint, root):
    assert [each.split()[0] for each in lint(root)] == ["dead-handler"]


def test_a_flow_must_handle_the_outcomes_of_a_tree_that_ends(lint):
    def flow(**rows):
        return {"F": {"start": "T", "children": {"T": rows}}}

    ending = WALK | {"ends": True}
    assert lint(ending, flows=flow(succeeded="T")) == ["unhandled-outcome F.T"]
    assert lint(ending, flows=flow(succeeded="T", failed="T")) == []
    bored = {"do": "endState: bored", "ends": True, "if": "light > 0.5"}
    assert lint(bored, flows=flow(succeeded="T", failed="T")) == ["unhandled-outcome F.T"]
    assert lint(WALK, flows=flow(failed="T", default="T")) == ["dead-handler F.T"]


def test_a_flow_need_not_handle_an_outcome_that_the_tree_cannot_have(lint):
    assert lint(WAIT | {"ends": True}, flows={"F": {"start": "T", "children": {"T": {"succeeded": "T"}}}}) == []
