"""Random Trees start and end their nodes in the same order as py_trees does, on the nodes that both have.

The classes of py_trees are used unchanged. `AtOnce` and `AbortsFirst` each bridge one difference, and the tests at the
end show each difference by itself.
"""

import itertools
import operator
import random
from collections import Counter
from types import SimpleNamespace

import py_trees
import pytest
from py_trees import composites, decorators
from py_trees.blackboard import Blackboard
from py_trees.common import ComparisonExpression, ParallelPolicy, Status
from tree_cases import DT, LANES, VALUES, Tick, children_of, kind_of, random_script, seeds, walk
from tree_host import Host, library_of, steps_of

WORDS = {Status.SUCCESS: "succeeded", Status.FAILURE: "failed"}
# A time of py_trees is up when it has been passed, and ours when it has been reached.
SHADE = DT / 2


class HostTask(py_trees.behaviour.Behaviour):
    def __init__(self, twin, lane):
        super().__init__("task")
        self.twin, self.lane = twin, lane

    def initialise(self):
        self.began = self.twin.time

    def update(self):
        outcome = self.twin.outcomes.get(self.lane) if self.twin.time > self.began else None
        return {"succeeded": Status.SUCCESS, "failed": Status.FAILURE, None: Status.RUNNING}[outcome]


class Inner(decorators.PassThrough):
    """Notes starts and aborts. It lies inside a node's guard and timeout, since those abort it."""

    def __init__(self, name, child, steps):
        super().__init__(name, child)
        self.steps, self.is_open = steps, False

    def initialise(self):
        self.steps.append(("started", self.name))
        self.is_open = True

    def stop(self, new_status):
        super().stop(new_status)
        if self.is_open and new_status == Status.INVALID:
            self.steps.append(("aborted", self.name))
            self.is_open = False


class Outer(decorators.PassThrough):
    """Notes results. It lies outside the decorators that change them."""

    def __init__(self, child, inner):
        super().__init__(inner.name, child)
        self.inner = inner

    def terminate(self, new_status):
        if self.inner.is_open and new_status in WORDS:
            self.inner.steps.append((WORDS[new_status], self.name))
            self.inner.is_open = False


class AtOnce(decorators.PassThrough):
    """Ticks a Retry or a Repeat again when a round has ended, where py_trees would wait for the next tick."""

    def update(self):
        loop = self.decorated
        while loop.status == Status.RUNNING and loop.decorated.status != Status.RUNNING:
            loop.tick_once()
        return loop.status


class AbortsFirst(decorators.PassThrough):
    """When a Selector's earlier child takes over, moves the later one's aborts to before the earlier one's steps."""

    def __init__(self, selector, twin):
        super().__init__("reordered", selector)
        self.twin = twin

    def tick(self):
        steps, selector = self.twin.steps, self.decorated
        old, mark = selector.current_child if selector.status == Status.RUNNING else None, len(steps)
        yield from super().tick()
        if old and selector.children.index(selector.current_child) < selector.children.index(old):
            aborts = {("aborted", node.name) for node in old.iterate()}
            steps[mark:] = sorted(steps[mark:], key=lambda step: step not in aborts)
            self.twin.takeovers += 1


class Twin:
    """A Tree, written with py_trees."""

    def __init__(self, spec, clock, *, bridged=True):
        self.clock, self.bridged = clock, bridged
        self.time, self.steps, self.takeovers = 0, [], 0
        self.root = self.node(spec)

    def play(self, tick):
        self.time = self.clock.now = self.time + DT
        self.outcomes = tick.outcomes
        for name, number in tick.values.items():
            Blackboard.set(name, number)
        self.steps.clear()
        self.root.tick_once()
        return list(self.steps)

    def node(self, spec):
        node = self.body(spec)
        for key, loop in (("retry", decorators.Retry), ("repeat", decorators.Repeat)):
            if key in spec:
                node = loop(key, node, -1 if spec[key] == "forever" else spec[key])
                node = AtOnce("at once", node) if self.bridged else node
        node = inner = Inner(spec["name"], node, self.steps)
        if "timeout" in spec:
            node = decorators.Timeout("timeout", node, spec["timeout"] - SHADE * self.bridged)
        if "while" in spec:
            name, number, compare = comparison(spec["while"])
            node = decorators.EternalGuard("while", node, lambda: compare(Blackboard.get(name), number))
        if "force" in spec:
            forced = decorators.FailureIsSuccess if spec["force"] == "success" else decorators.SuccessIsFailure
            node = forced("force", node)
        if "invert" in spec:
            node = decorators.Inverter("invert", node)
        return Outer(node, inner)

    def body(self, spec):
        children = [self.node(child) for child in children_of(spec)]
        match kind_of(spec):
            case "sequence":
                return composites.Sequence("sequence", True, children)
            case "selector":
                selector = composites.Selector("selector", not spec.get("reactive", True), children)
                return AbortsFirst(selector, self) if self.bridged and not selector.memory else selector
            case "parallel" if spec["until"] == "all":
                return composites.Parallel("all", ParallelPolicy.SuccessOnAll(synchronise=True), children)
            case "parallel":
                return composites.Parallel("first", ParallelPolicy.SuccessOnOne(), children)
            case "condition":
                check = ComparisonExpression(*comparison(spec["condition"]))
                return py_trees.behaviours.CheckBlackboardVariableValue("condition", check)
            case "wait":
                return py_trees.timers.Timer("wait", spec["wait"] - SHADE * self.bridged)
            case "do":
                return py_trees.behaviours.Success("do")
        return HostTask(self, spec["task"].split()[0])


def comparison(text):
    name, sign, number = text.split()
    return name, int(number), {">": operator.gt, "<": operator.lt}[sign]


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0)
    clock.time = clock.monotonic = lambda: clock.now
    monkeypatch.setattr(py_trees.decorators, "time", clock)
    monkeypatch.setattr(py_trees.timers, "time", clock)
    yield clock
    Blackboard.clear()


def shared_tree(rng):
    names, lanes = (f"n{number}" for number in itertools.count()), list(LANES)

    def condition():
        return f"{rng.choice(VALUES)} {rng.choice(('> 0', '< 3', '> 1'))}"

    def guarded(child):
        # It fails only at its guard, because py_trees would try a child that fails otherwise again in every tick.
        child.pop("invert", None)
        return {"name": next(names), "while": condition(), "sequence": [child | {"force": "success"}]}

    def body(depth, lane):
        if depth == 0 or (depth < 3 and rng.random() < 0.4):
            leaves = ({"task": f"{lane} work"}, {"condition": condition()}, {"wait": DT * rng.randint(1, 4)})
            return rng.choices((*leaves, {"do": "doNothing"}), (6, 2, 1, 1))[0]
        kind, count = rng.choice(("sequence", "memory", "reactive", "all", "first")), rng.randint(1, 3)
        if kind in ("all", "first") and len(lanes) >= count:
            own = [lane] + [lanes.pop() for _ in range(count - 1)]
            return {"parallel": [node(depth - 1, each) for each in own], "until": kind}
        children = [node(depth - 1, lane) for _ in range(count)]
        if kind == "reactive":
            return {"selector": [*map(guarded, children[:-1]), children[-1]]}
        return {"selector": children, "reactive": False} if kind == "memory" else {"sequence": children}

    def node(depth, lane):
        spec = {"name": next(names)} | body(depth, lane)
        extras = [
            rng.choice(({"invert": True}, {"force": "success"}, {"force": "failure"})),
            {"while": condition()},
            {"timeout": DT * rng.randint(1, 6)},
            {"repeat": rng.choice((2, 3, "forever" if "task" in spec else 1))},
            {"retry": rng.randint(1, 3)},
        ]
        for extra in extras:
            spec |= extra if rng.random() < 0.15 else {}
        return spec

    return node(3, lanes.pop())


def ours(spec, script):
    host = Host(library_of({"Main": spec}, code=False))
    told = []
    for tick in script:
        host.play(tick)
        steps = steps_of(host.records())
        told.append([step for step in steps if step[0] in ("started", "succeeded", "failed", "aborted")])
    return told


def test_random_trees_take_the_same_steps(clock):
    reached = Counter()
    for seed in seeds(150):
        rng = random.Random(seed)
        spec, script = shared_tree(rng), random_script(rng, 30)
        twin, specs = Twin(spec, clock), {node["name"]: node for node in walk(spec)}
        for number, (tick, steps) in enumerate(zip(script, ours(spec, script), strict=True)):
            assert steps == twin.play(tick), f"seed {seed}, tick {number}: {spec}"
            reached.update((what, key) for what, name in steps for key in specs[name])
        reached["takeovers"] += twin.takeovers
    keys = ("sequence", "selector", "parallel", "task", "invert", "force", "while", "timeout", "repeat", "retry")
    wanted = ["takeovers", *itertools.product(("succeeded", "failed", "aborted"), keys)]
    assert [event for event in wanted if reached[event] < 10] == []


@pytest.fixture
def last_ticks(clock):
    """The steps of the script's last tick, as ours and as those of py_trees with no bridge."""

    def play(spec, *ticks):
        spec, script = {"name": "root"} | spec, [Tick(values, outcomes, []) for values, outcomes in ticks]
        twin = Twin(spec, clock, bridged=False)
        both = ours(spec, script)[-1], [twin.play(tick) for tick in script][-1]
        return [", ".join(" ".join(step) for step in steps) for steps in both]

    return play


HIGH, LOW = {"name": "high", "task": "lane0 high"}, {"name": "low", "task": "lane1 low"}
IDLE = ({}, {})


def test_py_trees_starts_the_new_child_before_it_stops_the_old(last_ticks):
    assert last_ticks({"selector": [HIGH | {"while": "a > 0"}, LOW]}, ({"a": 0}, {}), ({"a": 1}, {})) == [
        "aborted low, started high",
        "started high, aborted low",
    ]


def test_py_trees_tries_a_failed_child_again_in_every_tick(last_ticks):
    steps = last_ticks({"selector": [HIGH, LOW]}, IDLE, ({}, {"lane0": "failed"}), IDLE)
    assert steps == ["", "started high, aborted low"]


def test_py_trees_runs_the_conditions_that_we_only_look_at(last_ticks):
    steps = last_ticks({"selector": [{"name": "check", "condition": "a > 0"}, LOW]}, ({"a": 0}, {}), IDLE)
    assert steps == ["", "started check, failed check"]


@pytest.mark.parametrize(("key", "outcome"), [("repeat", "succeeded"), ("retry", "failed")])
def test_py_trees_goes_round_once_in_a_tick(last_ticks, key, outcome):
    steps = last_ticks({key: 2, "sequence": [HIGH]}, IDLE, ({}, {"lane0": outcome}))
    assert steps == [f"{outcome} high, started high", f"{outcome} high"]


def test_py_trees_goes_on_at_the_very_moment_that_a_time_is_up(last_ticks):
    assert last_ticks({"task": "lane0 work", "timeout": DT}, IDLE, IDLE) == ["aborted root", ""]
    assert last_ticks({"wait": DT}, IDLE, IDLE) == ["succeeded root", ""]
