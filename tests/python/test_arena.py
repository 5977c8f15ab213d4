"""What the shipped scene `arena` promises, over many seeds, and that a flawed boss breaks each promise."""

import math
import re
from dataclasses import dataclass
from itertools import pairwise

import pytest

import mindstack as ms
from mindstack._cli import main

SEEDS = range(100)
TICK = 1 / 30
# What is due at a time happens in the first tick that is not before it.
SLACK = TICK + 1e-6


@dataclass
class Run:
    """One run of a node, from its start to its end."""

    path: str
    start: float
    end: float = math.inf
    result: str = "running"
    cause: str = ""

    @property
    def length(self):
        return self.end - self.start


class Fight:
    def __init__(self, library, seed):
        sandbox = ms.Sandbox(library, seed=seed, narrate=False)
        world, ogre = sandbox.world, sandbox.actors["the ogre"]
        world.start_tracing()
        self.counts = sandbox.run().counts
        self.seconds = sandbox.seconds
        self.paths = {node.path for node in world.nodes("Boss")}
        records = world.decode(world.trace())
        assert len(records) == world.trace_count
        self.events = [record for record in records if record["kind"] == "event"]
        self.records = [record for record in records if record["agent"] == ogre.id]
        self.runs = []
        running = {}
        for record in self.records:
            if record["kind"] != "node" or record["detail"] == "skipped":
                continue
            path = record["name"]
            if record["detail"] == "started":
                assert path not in running
                running[path] = Run(path, record["time"])
                self.runs.append(running[path])
            else:
                run = running.pop(path)
                run.end, run.result, run.cause = record["time"], record["detail"], record["cause"]

    def of(self, *paths, during=None):
        start, end = (during.start, during.end) if during else (0, math.inf)
        return [run for run in self.runs if run.path in paths and start <= run.start <= end]


def every_node_runs(fight):
    assert {run.path for run in fight.runs} == fight.paths


def nothing_goes_wrong(fight):
    assert fight.events == []
    assert [fight.counts[name] for name in ("faults", "warnings", "unknown_rows")] == [0, 0, 0]


def the_scout_escapes_and_the_knights_fall(fight):
    assert (fight.counts["departures"], fight.counts["catches"]) == (1, 2)


def a_retreat_is_flee_heal_return(fight):
    order = ["flee", "heal", "return"]
    assert any(retreat.result == "succeeded" for retreat in fight.of("retreat"))
    for retreat in fight.of("retreat"):
        steps = fight.of(*order, during=retreat)
        assert [step.path for step in steps] == (order if retreat.result == "succeeded" else order[: len(steps)])
        assert all(first.result == "succeeded" and first.end == then.start for first, then in pairwise(steps))


def a_retreat_heals_in_a_state_of_its_own(fight):
    pushes = [record["time"] for record in fight.records if (record["kind"], record["name"]) == ("push", "Heal")]
    assert pushes == [heal.start for heal in fight.of("heal")]
    assert all(abs(heal.length - 2) < 2 * SLACK for heal in fight.of("heal") if heal.result == "succeeded")


def cooldowns_hold(fight):
    for path, seconds in {"retreat": 20, "special": 8, "chase": 2}.items():
        assert len(fight.of(path)) > 1
        assert all(then.start - first.end > seconds - 1e-6 for first, then in pairwise(fight.of(path))), path


def timeouts_hold(fight):
    for path, seconds in {"retreat": 10, "chase": 5}.items():
        assert all(min(run.end, fight.seconds) - run.start < seconds + SLACK for run in fight.of(path)), path
        cut_short = [run.length for run in fight.of(path) if run.cause == "timeout"]
        assert cut_short, path
        assert min(cut_short) > seconds - 1e-6, path


def slam_and_roar_follow_the_windup_together(fight):
    whole = [special for special in fight.of("special") if special.result == "succeeded"]
    assert whole
    for special in whole:
        windup, slam, roar = fight.of("windup", "slam", "roar", during=special)
        assert windup.length == pytest.approx(1, abs=SLACK)
        assert windup.end == slam.start == roar.start
        assert slam.result == roar.result == "succeeded"
        assert slam.end < roar.end == special.end


PROMISES = [
    every_node_runs,
    nothing_goes_wrong,
    the_scout_escapes_and_the_knights_fall,
    a_retreat_is_flee_heal_return,
    a_retreat_heals_in_a_state_of_its_own,
    cooldowns_hold,
    timeouts_hold,
    slam_and_roar_follow_the_windup_together,
]


@pytest.fixture(scope="module")
def fights():
    library = ms.scene_library("arena")
    return [Fight(library, seed) for seed in SEEDS]


@pytest.mark.parametrize("promise", PROMISES)
def test_a_promise_is_kept_under_every_seed(fights, promise):
    for fight in fights:
        promise(fight)


def test_seeds_give_different_fights(fights):
    assert len({tuple(run.start for run in fight.of("retreat", "special")) for fight in fights}) > len(SEEDS) / 2


RETREAT, FIGHT = "trees.Boss.selector.0", "trees.Boss.selector.1"


@pytest.mark.parametrize(
    ("promise", "flaw"),
    [
        (every_node_runs, {f"{FIGHT}.selector.2.timeout": 50}),
        (nothing_goes_wrong, {"machines.Heal.GLOBAL.ENTER": ["pauseAI: (0 - health - 1)", "pushTask: action wait 2"]}),
        (the_scout_escapes_and_the_knights_fall, {f"{FIGHT}.selector.1.sequence.1.task": "action wait 1"}),
        (a_retreat_is_flee_heal_return, {f"{RETREAT}.sequence.1.name": "return", f"{RETREAT}.sequence.4.name": "flee"}),
        (a_retreat_is_flee_heal_return, {f"{RETREAT}.while": "health < 30"}),
        (a_retreat_heals_in_a_state_of_its_own, {"machines.Heal.GLOBAL.ENTER": ["pushTask: action wait 1"]}),
        (cooldowns_hold, {f"{RETREAT}.cooldown": 5}),
        (cooldowns_hold, {f"{FIGHT}.selector.0.cooldown": 7}),
        (timeouts_hold, {f"{RETREAT}.timeout": 11}),
        (timeouts_hold, {f"{FIGHT}.selector.2.timeout": 4}),
        (slam_and_roar_follow_the_windup_together, {f"{FIGHT}.selector.0.sequence.1.until": "any"}),
    ],
)
def test_a_flawed_boss_breaks_a_promise(promise, flaw):
    fight = Fight(ms.scene_library("arena").variant(flaw), seed=0)
    with pytest.raises(AssertionError):
        promise(fight)


def test_the_fight_is_told_whole_and_a_copy_lints_clean(capsys, tmp_path):
    assert main(["run", "arena"]) == 0
    out, err = capsys.readouterr()
    story = (
        r"walked his round.*went after the scout.*glared.*raised his club.*with a roar.*went sprawling.*swung at"
        r".*fled to the shrine.*knelt.*ran back.*brought down.*brought down"
    )
    assert re.search(story, out, re.DOTALL)
    assert "went to" not in out
    assert err == ""
    assert main(["new", str(tmp_path / "mine"), "--from", "arena"]) == 0
    assert main(["lint", "--strict", str(tmp_path / "mine")]) == 0
