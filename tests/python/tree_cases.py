"""Seeded random Trees, and the scripts that say what happens around them."""

import itertools
import os
import random
from dataclasses import dataclass

DT = 0.25  # Sums of it are exact, so that no test depends on rounding.
VALUES = ("a", "b", "c", "d")
MESSAGES = ("PING", "PONG")
POSTS = ("left", "right")
PURPOSES = ("sit", "lean")
LANES = tuple(f"lane{number}" for number in range(24))
CHILD_LANE = LANES[0]  # The tasks of child States go here.
COMPOSITES = ("sequence", "selector", "parallel", "random", "utility")
LEAVES = ("do", "task", "wait", "wait_for", "condition", "state", "tree")
DECORATORS = ("invert", "force", "cooldown", "if", "while", "on_exit", "timeout", "claim", "repeat", "retry")
# Nobody has an enemy, so this is never known.
UNKNOWN = "enemy.distance"


def seeds(count):
    """For a longer search, set MINDSTACK_TREE_SEEDS to a factor."""
    return range(count * int(os.environ.get("MINDSTACK_TREE_SEEDS", "1")))


def kind_of(node):
    return next(key for key in node if key in COMPOSITES or key in LEAVES)


def children_of(node):
    return node[kind_of(node)] if kind_of(node) in COMPOSITES else []


def walk(node):
    yield node
    for child in children_of(node):
        yield from walk(child)


@dataclass
class Tick:
    """What the host does before one tick."""

    values: dict
    outcomes: dict  # By lane: how the task that is under way there ends.
    messages: list  # Pairs of a name and the post that it is about, or None.
    replaced_post: str | None = None
    rival: tuple | None = None  # A message for the rival, and the post that it is about.


@dataclass
class Case:
    trees: dict  # The agent runs "Main".
    script: list


def random_script(rng, length):
    script = []
    for number in range(length):
        values = {name: rng.randrange(4) for name in VALUES if number == 0 or rng.random() < 0.2}
        outcomes = {lane: rng.choice(("succeeded", "succeeded", "failed")) for lane in LANES if rng.random() < 0.35}
        messages = [(name, rng.choice((None, *POSTS))) for name in MESSAGES if rng.random() < 0.2]
        replaced = rng.choice(POSTS) if rng.random() < 0.1 else None
        rival = (rng.choice(("GRAB", "LEAVE")), rng.choice(POSTS)) if rng.random() < 0.5 else None
        script.append(Tick(values, outcomes, messages, replaced, rival))
    return script


class Grower:
    """Grows Trees in which no two tasks share a lane at one time, and no loop goes on for ever without waiting."""

    def __init__(self, rng):
        self.rng = rng
        self.trees = {}
        self.numbers = itertools.count()
        self.free_lanes = list(LANES[1:])

    def tree(self, name, depth, states):
        root = self.node(depth, self.free_lanes.pop(), states, self.rng.choice(COMPOSITES))
        self.trees[name] = root
        return root

    def condition(self):
        rng = self.rng
        if rng.random() < 0.04:
            return f"{UNKNOWN} > 1"
        return f"{rng.choice(VALUES)} {rng.choice(('> 0', '> 0', '< 3', '> 1', '< 2'))}"

    def seconds(self):
        rng = self.rng
        return rng.choices((DT * rng.randrange(6), f"{rng.choice(VALUES)} * 0.25", UNKNOWN), (20, 4, 1))[0]

    def commands(self):
        rng = self.rng
        extra = rng.choice(
            (
                f"setTarget: {rng.choice(POSTS)}",
                f"setValue: {rng.choice(VALUES)} {rng.randrange(4)}",
                "findNearest: Unicorn",
                "doNothing",
            )
        )
        return [f"before{next(self.numbers)}", extra, f"after{next(self.numbers)}"]

    def node(self, depth, lane, states, kind=None):
        rng = self.rng
        if kind is None and depth > 0 and rng.random() < 0.6:
            kind = rng.choices((*COMPOSITES, "tree"), (5, 5, 3, 2, 2, 1))[0]
        elif kind is None:
            kind = rng.choices(LEAVES[:-1], (3, 7, 2, 1.5, 3, 2 if states else 0))[0]
        if kind == "parallel" and len(self.free_lanes) < 12:
            kind = "sequence"
        node = self.composite(kind, depth, lane, states) if kind in COMPOSITES else self.leaf(kind, depth, lane, states)
        if rng.random() < 0.5:
            node["name"] = f"n{next(self.numbers)}"
        self.decorate(node)
        if "claim" in node and rng.random() < 0.8:
            return {"sequence": [{"do": [f"setTarget: {rng.choice(POSTS)}"]}, node]}
        return node

    def composite(self, kind, depth, lane, states):
        rng = self.rng
        count = rng.choice((1, 2, 2, 3, 3, 4))
        if kind == "parallel":
            lanes = [lane] + [self.free_lanes.pop() for _ in range(count - 1)]
            # A Tree runs one State at a time.
            chosen = rng.randrange(count)
            children = [self.node(depth - 1, lanes[at], states if at == chosen else ()) for at in range(count)]
            return {kind: children} | rng.choice(({}, {"until": "all"}, {"until": "any"}, {"until": "first"}))
        node = {kind: [self.node(depth - 1, lane, states) for _ in range(count)]}
        for child in node[kind]:
            amount = rng.choices((rng.randrange(4), rng.choice(VALUES), "a - 1", UNKNOWN), (6, 12, 1, 1))[0]
            if kind == "utility":
                child["score"] = amount
            elif kind == "random" and rng.random() < 0.5:
                child["weight"] = amount
            elif kind == "selector" and rng.random() < 0.3:
                child["if"] = self.condition()
        if kind in ("selector", "utility") and rng.random() < 0.2:
            node["reactive"] = False
        elif kind == "utility" and rng.random() < 0.4:
            node["momentum"] = rng.choice((1, 2))
        return node

    def leaf(self, kind, depth, lane, states):
        rng, number = self.rng, next(self.numbers)
        match kind:
            case "do":
                node = {kind: self.commands()} | ({"fails_on": ["TARGET_FOUND"]} if rng.random() < 0.3 else {})
                reply = "findNearest: Unicorn" in node[kind] and "fails_on" in node
                if rng.random() < (0.6 if reply else 0.25):
                    node["until"] = "NOTHING_FOUND" if reply else rng.choice(MESSAGES)
                return node
            case "task":
                return {kind: f"{lane} task{number}"}
            case "wait":
                return {kind: self.seconds()}
            case "wait_for":
                return {kind: rng.choice(MESSAGES)}
            case "condition":
                return {kind: self.condition()}
            case "tree":
                self.trees[f"Sub{number}"] = self.node(depth - 1, lane, states)
                return {kind: f"Sub{number}"}
        state = rng.choice(states)
        if state == "Tree" and len(self.free_lanes) < 5:
            state = "Machine"
        if state == "Tree":
            state = f"Child{number}"
            self.tree(state, 1, [other for other in states if other != "Tree"])["ends"] = True
        return {kind: state} | ({"fails_on": ["succeeded"]} if rng.random() < 0.2 else {})

    def decorate(self, node):
        rng = self.rng
        counts = (1, 2, 3, "forever") if "task" in node else (1, 2, 2, 3)
        choices = {
            "invert": (0.08, True),
            "force": (0.08, rng.choice(("success", "failure"))),
            "cooldown": (0.12, self.seconds() or DT),
            "if": (0.1, self.condition()),
            "while": (0.12, self.condition()),
            "on_exit": (0.25, [f"exit{next(self.numbers)}"]),
            "timeout": (0.12, self.seconds() or DT),
            "claim": (0.08, rng.choice(PURPOSES)),
            "repeat": (0.08, rng.choice(counts)),
            "retry": (0.08, rng.choice(counts)),
        }
        # The order in which decorators are written must not matter.
        for key in rng.sample(DECORATORS, len(DECORATORS)):
            chance, value = choices[key]
            if rng.random() < chance:
                node[key] = value
        if "do" in node and "until" not in node and rng.random() < 0.08:
            # Only a loop that undoes its own condition is stopped between two rounds.
            name = rng.choice(VALUES)
            node |= {"do": [f"addValue: {name} -1"], "while": f"{name} > 0", "repeat": 3}
        if "force" in node:
            node.pop("invert", None)  # The two together are an error.
        if "claim" in node and rng.random() < 0.3:
            node["claim_score"] = 9


STATES = ("Machine", "Brain", "Code", "Tree")


def random_case(seed, ticks=40, states=STATES):
    rng = random.Random(seed)
    grower = Grower(rng)
    grower.tree("Main", rng.choice((1, 2, 2, 3)), states)
    return Case(grower.trees, random_script(rng, ticks))
