"""Random Trees take the same steps as the plain evaluator in tree_reference.py."""

from collections import Counter

import pytest
import tree_reference as reference
from tree_cases import COMPOSITES, DECORATORS, DT, LEAVES, random_case, seeds, walk
from tree_host import Host, library_of, new_world, steps_of
from tree_reference_mind import Mind


@pytest.fixture(scope="module")
def runs():
    """Each case, and what the real Tree did in each of its ticks."""
    return [(case, observe(case)) for case in map(random_case, seeds(300))]


def observe(case):
    host = Host(library_of(case.trees))
    return [
        {
            "rows": host.play(tick),
            "steps": steps_of(host.records()),
            "running": [node.path for node in host.agent.running_nodes],
            "claims": {(claim.target.key, claim.purpose) for claim in host.agent.claims},
        }
        for tick in case.script
    ]


def first_difference(mind, case, observed):
    for number, (tick, real) in enumerate(zip(case.script, observed, strict=True)):
        mind.play(tick, real["steps"])
        running = [node.path for node in mind.top.walk()]
        expected = {"steps": mind.steps, "rows": mind.rows, "running": running, "claims": mind.held()}
        for key, value in expected.items():
            if real[key] != value:
                return f"the {key} of tick {number}\nreal:      {real[key]}\nreference: {value}\n{case.trees}"
    return None


def test_they_agree_with_the_reference(runs):
    found = {seed: first_difference(Mind(case.trees), case, observed) for seed, (case, observed) in enumerate(runs)}
    differing = [seed for seed, difference in found.items() if difference]
    assert not differing, f"The seeds {differing} differ, the first in {found[differing[0]]}"


def test_they_have_every_key(runs):
    keys = Counter(key for case, _ in runs for root in case.trees.values() for node in walk(root) for key in node)
    options = ("until", "reactive", "momentum", "score", "weight", "claim_score", "fails_on", "ends", "name")
    assert [key for key in (*COMPOSITES, *LEAVES, *DECORATORS, *options) if keys[key] < 10] == []


def test_they_reach_every_kind_of_event(runs):
    reached = Counter()
    for case, observed in runs:
        mind = Mind(case.trees)
        first_difference(mind, case, observed)
        reached += mind.reached
    aborts = ("selector", "utility", "while", "while between rounds", "timeout", "claim lost", "parent", "exit")
    wanted = [
        *(f"{kind} succeeded" for kind in COMPOSITES + LEAVES),
        *(f"{kind} failed" for kind in COMPOSITES + LEAVES if kind != "wait_for"),
        *(f"aborted by {reason}" for reason in aborts),
        *(f"aborted by parallel {until}" for until in ("all", "any", "first")),
        *(f"skipped by {key}" for key in ("if", "while", "cooldown", "claim")),
        *(f"state {kind}" for kind in ("Machine", "Brain", "Code", "Child")),
        *("repeat", "retry", "claim held", "claim refused", "cancelled"),
        *("wait_for hears", "do hears", "do until a reply"),
        *("draw among several", "momentum holds", "a failed child is held back"),
    ]
    assert {event: reached[event] for event in wanted if reached[event] < 3} == {}


class LateTimeout:
    def is_late(self):
        return self.deadline is not None and self.mind.time > self.deadline


class AbortsBackwards:
    def abort_children(self, reason):
        for child in reversed(self.children):
            child.abort(reason)


class FailureAlwaysCools:
    def end(self, result, cools):
        return super().end(result, cools=True)


class NeverTakesOver:
    def challenger(self):
        return None


class ForgetsFailures:
    def note_failure(self, child):
        pass


class HasNoMomentum:
    def __init__(self, spec, *rest):
        super().__init__(spec | {"momentum": 1}, *rest)


class SuccessWinsATie:
    def decide(self, results):
        wins = self.spec.get("until") == "first" and reference.SUCCEEDED in results
        return reference.SUCCEEDED if wins else super().decide(results)


class LeavesItsTask:
    def cancel(self):
        pass


class DrawsOnlyTheFirst:
    def candidates(self):
        return super().candidates()[:1]


@pytest.mark.parametrize(
    ("kind", "flaw"),
    [
        ("task", LateTimeout),
        ("parallel", AbortsBackwards),
        ("sequence", FailureAlwaysCools),
        ("selector", NeverTakesOver),
        ("selector", ForgetsFailures),
        ("utility", HasNoMomentum),
        ("parallel", SuccessWinsATie),
        ("task", LeavesItsTask),
        ("random", DrawsOnlyTheFirst),
    ],
)
def test_a_flawed_reference_is_found_out(runs, kind, flaw):
    kinds = reference.KINDS | {kind: type("Flawed", (flaw, reference.KINDS[kind]), {})}
    assert any(
        first_difference(Mind(case.trees, kinds), case, observed)
        and not first_difference(Mind(case.trees), case, observed)
        for case, observed in runs
    )


@pytest.mark.parametrize(
    ("children", "shares"),
    [
        ([{}, {}, {}], (1, 1, 1)),
        ([{"weight": 1}, {"weight": "a + 2"}, {"weight": 7}], (1, 2, 7)),
        ([{"weight": 3}, {"weight": 9, "if": "a > 0"}, {}], (3, 0, 1)),
        ([{"weight": 3}, {"weight": 9, "force": "failure"}, {}], (3, 0, 1)),
        ([{"weight": "a - 1"}, {"weight": "enemy.distance"}, {"weight": 0.001}], (0, 0, 1)),
    ],
)
def test_random_draws_by_weight(children, shares):
    """The reference only follows the draws, so how often each comes up is checked here."""
    count = 8000
    root = {"random": [child | {"do": f"setValue: b {number + 1}"} for number, child in enumerate(children)]}
    world = new_world(library_of({"Main": root}, code=False))
    agents = world.spawn_many("subject", positions=[(10 * number, 0, 0) for number in range(count)])
    world.tick(DT)
    drawn = Counter(world.values(agents, "b").tolist())
    for number, share in enumerate(shares):
        chance = share / sum(shares)
        assert abs(drawn[number + 1] - count * chance) <= 4 * (count * chance * (1 - chance)) ** 0.5
