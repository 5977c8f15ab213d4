"""Random edits to a Tree while it runs."""

import copy
import itertools
import random

import pytest
from tree_cases import COMPOSITES, Tick, children_of, kind_of, random_case, seeds, walk
from tree_host import Host, library_of, steps_of

import mindstack as ms

pytestmark = pytest.mark.filterwarnings("ignore::mindstack.DefinitionWarning")

IDLE = Tick({}, {}, [])
NEVER = "a > 5"
LEAVES = (
    {"task": "lane1 work"},
    {"state": "Machine"},
    {"state": "Code"},
    {"wait": 100},
    {"wait_for": "PING"},
    {"do": "doNothing", "until": "PING"},
)


class Scene:
    """An agent that waits in one leaf. `spine` is the nodes that lead to it, and all the rest are other branches."""

    def __init__(self, seed, *, named=None):
        self.rng = rng = random.Random(seed)
        self.numbers = itertools.count()
        self.leaf = rng.choice(LEAVES) | {"claim": "sit", "on_exit": "left"}
        self.spine = [self.leaf]
        for _ in range(rng.randint(1, 3)):
            self.spine.insert(0, self.parent_of(self.spine[0]))
        for node in self.spine:
            if rng.random() < 0.3 if named is None else named and node is self.leaf:
                node["name"] = f"spine{next(self.numbers)}"
        for parent, child in itertools.pairwise(self.spine):
            for _ in range(rng.randrange(3)):
                children_of(parent).insert(rng.randint(0, len(children_of(parent))), self.sibling(parent, child))
        self.root = {"sequence": [{"do": "setTarget: left"}, self.spine[0]]}
        self.host = Host(library_of({"Main": self.root}))
        self.play(), self.play()
        assert self.host.agent.claims and self.host.agent.running_nodes[-1].kind == kind_of(self.leaf)

    def parent_of(self, child):
        kind = self.rng.choice(COMPOSITES)
        if kind == "utility":
            child["score"] = 1
        return {kind: [child]}

    def sibling(self, parent, child, *, asleep=True):
        """Another branch, most often of the running child's kind. One that is asleep can never start."""
        rng, number = self.rng, next(self.numbers)
        kind = kind_of(child) if rng.random() < 0.6 else rng.choice(("sequence", "selector", "task"))
        if kind in COMPOSITES:
            inside = rng.choice(({"task": f"lane2 other{number}"}, {"wait": 200 + number}))
            node = {kind: [inside | ({"score": 1} if kind == "utility" else {})]}
        elif kind in child:
            node = {kind: child[kind]}
        else:
            node = {"task": f"lane2 other{number}"}
        if asleep:
            node["if"] = NEVER
            node |= {"force": "success"} if kind_of(parent) in ("sequence", "parallel") else {}
        node |= {"score": 1} if kind_of(parent) == "utility" else {}
        return node | ({"name": f"other{number}"} if rng.random() < 0.3 else {})

    def edit_another_branch(self):
        rng = self.rng
        parent, child = rng.choice(list(itertools.pairwise(self.spine)))
        children = children_of(parent)
        at = index_of(child, children)
        others = [number for number in range(len(children)) if number != at]
        edit = rng.choice(("insert before", "insert after", "remove", "edit", "rename", "reorder") if others else ("",))
        if edit == "remove":
            del children[rng.choice(others)]
        elif edit == "edit":
            children[rng.choice(others)]["timeout"] = rng.randint(1, 99)
        elif edit == "rename":
            children[rng.choice(others)]["name"] = f"other{next(self.numbers)}"
        elif edit == "reorder":
            rng.shuffle(children)
        else:
            # A new branch that is awake would rightly start in a parallel, or take over in a selector.
            asleep = kind_of(parent) in ("parallel", "selector") or rng.random() < 0.5
            place = rng.randint(at + 1, len(children)) if edit == "insert after" else rng.randint(0, at)
            children.insert(place, self.sibling(parent, child, asleep=asleep))

    def replace_leaf(self, node):
        children = children_of(self.spine[-2])
        children[index_of(self.leaf, children)] = node | ({"score": 1} if "utility" in self.spine[-2] else {})

    def reload(self):
        """Returns the notes. A save that is made straight afterwards must load, and go on in the same way."""
        world = self.host.world
        world.library.tree("Main", self.root)
        world.reload()
        self.twin = twin_of(self.host)
        return world.load_report.notes

    def play(self, tick=IDLE):
        rows = self.host.play(tick)
        if twin := getattr(self, "twin", None):
            assert (twin.play(tick), twin.world.state_hash()) == (rows, self.host.world.state_hash())
        steps = [step for step in steps_of(self.host.records()) if step[0] != "skipped"]
        return steps, [row[:2] for row in rows]

    def holdings(self):
        agent = self.host.agent
        return agent.tasks, agent.claims, agent.stack

    def assert_goes_on(self, before):
        assert self.play() == ([], [])
        assert self.holdings() == before
        innermost = [node for node in self.host.agent.running_nodes if "claim sit" in node.decorators]
        assert [node.kind for node in innermost] == [kind_of(self.leaf)]

    def assert_ends_well(self):
        if "wait" in self.leaf:
            # It began at 0.5 s, once it had its claim.
            for world in (self.host.world, self.twin.world):
                world.tick(100 - world.time)
            assert self.play() == ([], [])
        steps, rows = self.play(Tick({}, {"lane0": "succeeded", "lane1": "succeeded"}, [("PING", None)]))
        assert (steps[0][0], rows[0]) == ("succeeded", ("command", "left"))


def index_of(node, nodes):
    return next(number for number, each in enumerate(nodes) if each is node)


def twin_of(host):
    twin = copy.copy(host)
    twin.world = ms.World.load(host.world.library, host.world.save(), on_event="raise")
    return twin


def each_scene(count, **options):
    for seed in seeds(count):
        print("seed", seed)
        yield Scene(seed, **options)


@pytest.mark.parametrize("named", [None, False], ids=["some names", "no names"])
def test_edits_to_other_branches_leave_a_node_running(named):
    for scene in each_scene(100, named=named):
        before = scene.holdings()
        for _ in range(3):
            for _ in range(scene.rng.randint(1, 4)):
                scene.edit_another_branch()
            assert scene.reload() == []
            scene.assert_goes_on(before)
        scene.assert_ends_well()


@pytest.mark.parametrize("how", ["wrapped", "moved up", "moved to a new branch"])
def test_a_named_node_is_found_wherever_it_goes(how):
    for scene in each_scene(40, named=True):
        before = scene.holdings()
        scene.leaf.pop("score", None)
        if how == "wrapped":
            scene.replace_leaf(scene.parent_of(scene.leaf))
        else:
            scene.replace_leaf({"wait": 300, "if": NEVER})
            scene.root["sequence"].append(scene.leaf if how == "moved up" else scene.parent_of(scene.leaf))
        scene.reload()
        scene.assert_goes_on(before)
        scene.assert_ends_well()


@pytest.mark.parametrize("how", ["removed", "does something else", "needs another claim"])
def test_the_branch_of_a_node_that_is_lost_starts_afresh(how):
    for scene in each_scene(40):
        leaf, old_tasks = scene.leaf, scene.host.agent.tasks
        if how == "removed":
            scene.replace_leaf({"name": "new", "sequence": [{"task": "lane3 fresh"}]})
        elif how == "needs another claim":
            leaf["claim"] = "lean"
        else:
            kind = kind_of(leaf)
            del leaf[kind]
            leaf.pop("until", None)
            leaf |= {"state": "Brain"} if kind == "state" else {"task": "lane1 fresh"}
        assert scene.reload() != []
        steps, rows = scene.play()
        assert rows[: len(old_tasks)] == [("task_cancel", task.name) for task in old_tasks]
        assert ("command", "left") not in rows
        assert "started" in dict(steps)
        scene.play(), scene.play()

        tasks, claims, stack = scene.holdings()
        assert not {task.task for task in tasks} & {task.task for task in old_tasks}
        assert [claim.purpose for claim in claims] == ([] if how == "removed" else [leaf["claim"]])
        assert stack == ["Main"] + ([leaf["state"]] if "state" in leaf and how != "removed" else [])
        if how != "needs another claim":
            assert [task.name for task in tasks] == (["chore"] if len(stack) > 1 else ["fresh"])


def edit_anywhere(rng, trees):
    nodes = [node for root in trees.values() for node in walk(root)]
    node = rng.choice(nodes)
    children = children_of(node)
    if len(children) > 1 and rng.random() < 0.5:
        del children[rng.randrange(len(children))]
    elif children and rng.random() < 0.5:
        rng.shuffle(children)
    elif "sequence" in node:
        node["sequence"] = [{rng.choice(("sequence", "selector")): children}]
    elif "task" in node and rng.random() < 0.5:
        node["task"] += "x"
    else:
        node.pop(rng.choice(("name", "claim", "timeout", "repeat", "retry", "while", "cooldown")), None)
        if "claim" not in node:
            node.pop("claim_score", None)


def test_any_edit_of_a_random_tree_leaves_nothing_behind_and_can_be_saved():
    for seed in seeds(60):
        case, rng = random_case(seed, ticks=24), random.Random(seed)
        host = Host(library_of(case.trees), tracing=False)
        twin = twin_of(host)
        for number, tick in enumerate(case.script):
            if number % 3 == 2:
                edit_anywhere(rng, case.trees)
                host.world.library.load({"trees": case.trees})
                host.world.reload()
                twin = twin_of(host)
            assert (host.play(tick), host.world.state_hash()) == (twin.play(tick), twin.world.state_hash()), seed

            agent = host.agent
            running = agent.running_nodes
            children = [node.text for node in running if node.kind == "state"]
            tasks = [f"{task.lane} {task.name}" for task in agent.tasks if task.name != "chore"]
            assert agent.stack[1:] == children[: len(agent.stack) - 1], seed
            assert sorted(tasks) == sorted(node.text for node in running if node.kind == "task" and node.text in tasks)
            assert all(any(f"claim {claim.purpose}" in node.decorators for node in running) for claim in agent.claims)
