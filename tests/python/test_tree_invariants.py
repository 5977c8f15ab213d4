"""In random Trees each start has one end, and nothing outlives its node, however the Tree is cut short."""

import random
from collections import Counter

import pytest
from tree_cases import CHILD_LANE, DT, random_case, seeds
from tree_host import AGENT, Host, library_of

ENDS = ("succeeded", "failed", "aborted")
LADDER = {
    "machines": {"Alarmed": {"GLOBAL": {}}},
    "ladders": {"nerves": {"rungs": [{"state": "Main"}, {"state": "Alarmed", "threshold": 5}]}},
}


class Ledger:
    """Follows one agent's trace and rows, and holds them against what the agent says that it has."""

    def __init__(self, host, trees):
        self.host = host
        self.open, self.tasks = Counter(), set()
        self.exits_due = Counter()
        # No name is used twice in a case, so paths are unique across its Trees.
        self.paths = {node.path: node for tree in trees for node in host.world.nodes(tree)}

    def read(self):
        world = self.host.world
        for record in self.host.records():
            if record["kind"] == "node" and record["detail"] != "skipped":
                self.note(record["name"], record["detail"])
        for row in world.decode(world.drain_commands()):
            if row["kind"] == "task_start":
                self.tasks.add(row["task"])
            elif row["kind"] == "task_cancel":
                self.tasks.remove(row["task"])
            elif row["name"].startswith("exit"):
                self.exits_due[row["name"]] -= 1
            assert row["kind"] != "task_suspend"
        assert not any(self.exits_due.values()), "on_exit runs once for each start"

    def note(self, path, what):
        assert what == "started" or what in ENDS
        self.open[path] += 1 if what == "started" else -1
        assert self.open[path] in (0, 1), f"{path} {what} out of turn"
        if what in ENDS and (command := decorator(self.paths[path], "on_exit")):
            self.exits_due[command] += 1

    def play(self, tick):
        self.tasks -= {task.task for task in self.host.agent.tasks if task.lane in tick.outcomes}
        self.host.prepare(tick)
        self.host.world.tick(DT)
        self.check()

    def check(self):
        self.read()
        world, agent = self.host.world, self.host.agent
        running = agent.running_nodes if agent else []
        assert sorted(node.path for node in running) == sorted(+self.open)

        tasks = agent.tasks if agent else []
        assert {task.task for task in tasks} == self.tasks == set(world.open_host_tasks()["task"].tolist())
        leaves = {(node.state, node.text) for node in running if node.kind == "task"}
        assert {(task.owner, f"{task.lane} {task.name}") for task in tasks if task.lane != CHILD_LANE} <= leaves

        children = {node.text for node in running if node.kind == "state"}
        assert {task.owner for task in tasks if task.lane == CHILD_LANE} <= children
        assert set(agent.stack if agent else []) - {"Main", "Stunned", "Alarmed", "nullAI.plist"} <= children

        claimants = {(node.state, decorator(node, "claim")) for node in running}
        claims = [claim for claim in world.claims() if claim.holder.key == AGENT or not claim.holder.alive]
        assert {(claim.owner, claim.purpose) for claim in claims} <= claimants


def decorator(node, key):
    return dict(each.split(" ", 1) for each in node.decorators.split("; ") if each).get(key)


def begin(seed, archetype="subject"):
    case = random_case(seed)
    library = library_of(case.trees)
    values = library.definition("archetypes", "subject")["values"]
    if archetype == "nervous":
        library.load(LADDER, {"archetypes": {"nervous": {"ladder": "nerves", "neighbor_radius": 1, "values": values}}})
    host = Host(library, archetype=archetype)
    return case, host, Ledger(host, [name for name in case.trees if not name.startswith("Sub")])


@pytest.mark.parametrize("ending", ["removal", "another archetype"])
def test_nothing_is_left_when_the_tree_goes(ending):
    cut_short = 0
    for seed in seeds(40):
        case, host, ledger = begin(seed)
        for tick in case.script:
            ledger.play(tick)
        cut_short += bool(host.agent.tasks and host.agent.claims)
        if ending == "removal":
            host.agent.remove()
        else:
            host.agent.set_archetype("Stunned")
        ledger.check()
        assert not +ledger.open, seed
    assert cut_short


def test_a_higher_rung_aborts_every_node():
    cut_short = 0
    for seed in seeds(40):
        case, host, ledger = begin(seed, "nervous")
        rng = random.Random(seed)
        for tick in case.script:
            alarmed = rng.random() < 0.15
            cut_short += alarmed and bool(host.agent.claims)
            host.agent.set_alert_level(8 if alarmed else 0)
            ledger.play(tick)
            if alarmed:
                assert (host.agent.stack, host.agent.running_nodes) == (["Main", "Alarmed"], []), seed
    assert cut_short


def test_an_interrupt_leaves_no_task_and_aborts_the_tree_that_it_covers():
    cut_short = 0
    for seed in seeds(40):
        case, host, ledger = begin(seed)
        rng = random.Random(seed)
        for tick in case.script:
            if rng.random() < 0.2:
                cut_short += bool(host.agent.claims)
                host.agent.send_priority("WAKE" if host.agent.state == "Stunned" else "STUN")
                ledger.check()
            ledger.play(tick)
            if host.agent.state == "Stunned":
                assert host.agent.tasks == [], seed
                assert host.agent.stack[-2] not in {node.state for node in host.agent.running_nodes}, seed
    assert cut_short
