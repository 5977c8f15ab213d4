"""A plain evaluator of Trees, written from docs/guide/trees.md. It favours being obvious over being fast."""

import operator
from collections import Counter

from tree_cases import UNKNOWN, children_of, kind_of

RUNNING, SUCCEEDED, FAILED = "running", "succeeded", "failed"
OPERATORS = {">": operator.gt, "<": operator.lt, "*": operator.mul, "-": operator.sub}


def evaluate(expression, values):
    """A number, a name, or two of them around an operator. Unknown is None."""
    words = str(expression).split()
    if UNKNOWN in words:
        return None
    numbers = [values[word] if word in values else float(word) for word in words[::2]]
    return OPERATORS[words[1]](*numbers) if len(words) == 3 else numbers[0]


class Node:
    """The decorators. A subclass is a kind of node, and fills in the last four methods."""

    def __init__(self, spec, path, scope, tree):
        self.spec, self.path, self.tree, self.mind = spec, path, tree, tree.mind
        self.kind = kind_of(spec)
        self.value = spec[self.kind]
        self.running, self.claim, self.cool_at = False, None, 0
        self.children, seen = [], Counter()
        specs = children_of(spec)
        if self.kind == "tree":
            specs, scope = [self.mind.trees[self.value]], path + "/"
        for child in specs:
            label = label_of(child)
            seen[label] += "name" not in child
            unnamed = f"{path}/{label}" + (f"#{seen[label]}" if seen[label] > 1 else "")
            self.children.append(tree.build(child, scope + child["name"] if "name" in child else unnamed, scope))

    def number(self, key, default=None):
        return evaluate(self.spec[key], self.mind.values) if key in self.spec else default

    def holds(self, key):
        return bool(self.number(key, True))

    def barred(self):
        cooling = self.mind.time < self.mind.cooldowns.get((self.tree.name, self.path), 0)
        if cooling:
            return "cooldown"
        if "claim" in self.spec and not self.mind.has_room(self.tree.target, self.spec["claim"]):
            return "claim"
        return next((key for key in ("if", "while") if not self.holds(key)), None)

    def dressed(self, result):
        if result == RUNNING:
            return result
        result = {"success": SUCCEEDED, "failure": FAILED}.get(self.spec.get("force"), result)
        return {SUCCEEDED: FAILED, FAILED: SUCCEEDED}[result] if self.spec.get("invert") else result

    def foresee(self):
        """How it can be seen to end without doing anything, or else RUNNING."""
        return self.dressed(FAILED if self.barred() else self.foresee_inside())

    def possible(self):
        return self.foresee() != FAILED

    def turn(self):
        if self.running:
            self.acted = True  # It has waited, so it is past its leading conditions.
            if not self.holds("while"):
                return self.give_up("while")
        elif reason := self.barred():
            self.mind.log("skipped", self.path, f"skipped by {reason}")
            return self.dressed(FAILED)
        else:
            self.start()
        if self.claim and self.claim.status in ("refused", "lost") and not self.inside:
            return self.end(FAILED, cools=False)
        if self.claim and self.claim.status == "lost":
            return self.give_up("claim lost")
        result = RUNNING if self.claim and self.claim.status != "held" else self.rounds()
        if result is None:
            return self.give_up("while between rounds")
        if result != RUNNING:
            return self.end(result, cools=result == SUCCEEDED or self.acted)
        return self.give_up("timeout") if self.is_late() else RUNNING

    def start(self):
        self.mind.log("started", self.path, self.kind)
        self.running, self.inside, self.acted = True, False, False
        self.successes = self.failures = 0
        timeout = self.number("timeout")
        self.deadline = None if timeout is None else self.mind.time + timeout
        if "claim" in self.spec:
            self.claim = self.mind.ask(self.tree, self.spec["claim"], self.number("claim_score", 0))

    def is_late(self):
        return self.deadline is not None and self.mind.time >= self.deadline

    def rounds(self):
        """The result of `repeat` around `retry`, or None if `while` stops a new round."""
        while True:
            if not self.inside:
                self.inside = True
                self.begin()
            result = self.step()
            if result == RUNNING:
                return result
            self.inside = False
            if result == SUCCEEDED:
                self.successes, self.failures = self.successes + 1, 0
                key, count = "repeat", self.successes
            else:
                self.failures += 1
                key, count = "retry", self.failures
            if count == self.spec.get(key, 1):
                return result
            if not self.holds("while"):
                return None
            self.mind.reached[key] += 1

    def give_up(self, reason):
        self.abort(reason)
        return self.dressed(FAILED)

    def abort(self, reason):
        if not self.running:
            return
        self.abort_children("parent")
        if self.inside:
            self.cancel()
        self.mind.log("aborted", self.path, f"aborted by {reason}")
        self.leave(cools=True)

    def abort_children(self, reason):
        # A child State lies above the Tree on the stack, so it ends before any node does.
        if self.tree.leaf in self.walk():
            self.tree.leaf.cancel()
        for child in self.children:
            child.abort(reason)

    def end(self, result, cools):
        self.mind.log(self.dressed(result), self.path, f"{self.kind} {result}")
        self.leave(cools)
        return self.dressed(result)

    def leave(self, cools):
        self.running = False
        self.tree.run(self.spec.get("on_exit", ()))
        if self.claim:
            self.mind.release(self.claim)
            self.claim = None
        if cools and (seconds := self.number("cooldown")):
            self.mind.cooldowns[self.tree.name, self.path] = self.mind.time + seconds

    def walk(self):
        if self.running:
            yield self
            for child in self.children:
                yield from child.walk()

    def child_turn(self, child):
        before = self.tree.actions
        result = child.turn()
        self.acted |= self.tree.actions != before
        return result

    def foresee_inside(self):
        return RUNNING

    def begin(self):
        """Starts one round."""

    def step(self):
        raise NotImplementedError

    def cancel(self):
        """Stops a round that is under way."""


def label_of(spec):
    kind = kind_of(spec)
    if kind == "task":
        return f"task {spec[kind].split()[1]}"
    return f"{kind} {spec[kind]}" if kind in ("state", "tree", "wait_for") else kind


class Sequence(Node):
    def foresee_inside(self):
        return next((seen for child in self.children if (seen := child.foresee()) != SUCCEEDED), SUCCEEDED)

    def begin(self):
        self.at = 0

    def step(self):
        for child in self.children[self.at :]:
            if (result := self.child_turn(child)) != SUCCEEDED:
                return result
            self.at += 1
        return SUCCEEDED


class Choice(Node):
    """Tries one child after another until one succeeds. A subclass says which comes next, and which takes over."""

    def foresee_inside(self):
        return RUNNING if any(child.possible() for child in self.eligible()) else FAILED

    def eligible(self):
        return self.children

    def begin(self):
        self.current, self.spent = None, set()

    def step(self):
        if self.current and self.spec.get("reactive", True) and (rival := self.challenger()):
            self.current.abort(self.kind)
            self.current = rival
        self.current = self.current or self.following(None)
        while self.current:
            if (result := self.child_turn(self.current)) != FAILED:
                return result
            self.note_failure(self.current)
            self.current = self.following(self.current)
        return FAILED

    def note_failure(self, child):
        self.spent.add(child)

    def fresh(self):
        return [child for child in self.eligible() if child not in self.spent and child.possible()]

    def candidates(self):
        fresh = self.fresh()
        for child in self.children:
            if child not in fresh and child not in self.spent:
                self.mind.log("skipped", child.path)
        return fresh

    def challenger(self):
        return None


class Selector(Choice):
    def foresee_inside(self):
        return next((seen for child in self.children if (seen := child.foresee()) != FAILED), FAILED)

    def note_failure(self, child):
        if child.possible():
            self.spent.add(child)

    def following(self, failed):
        rest = self.children[self.children.index(failed) + 1 :] if failed else self.children
        self.spent -= set(rest)
        return rest[0] if rest else None

    def challenger(self):
        for child in self.children[: self.children.index(self.current)]:
            if not child.possible():
                self.spent.discard(child)
            elif child in self.spent:
                self.mind.reached["a failed child is held back"] += 1
            else:
                return child
        return None


class Utility(Choice):
    def eligible(self):
        return [child for child in self.children if score_of(child) > 0]

    def following(self, failed):
        return max(self.candidates(), key=score_of, default=None)

    def challenger(self):
        self.spent &= {child for child in self.eligible() if child.possible()}
        best = max((child for child in self.fresh() if child is not self.current), key=score_of, default=None)
        if best and score_of(best) > score_of(self.current) * self.spec.get("momentum", 1.25):
            return best
        self.mind.reached["momentum holds"] += bool(best and score_of(best) > score_of(self.current))
        return None


def score_of(node):
    return node.number("score") or 0


class Random(Choice):
    def __init__(self, spec, *rest):
        super().__init__(spec | {"reactive": False}, *rest)

    def eligible(self):
        return [child for child in self.children if (child.number("weight", 1) or 0) > 0]

    def following(self, failed):
        return self.mind.draw(self.candidates())


class Parallel(Node):
    def decide(self, results):
        until = self.spec.get("until", "all")
        if until == "first":
            return FAILED if FAILED in results else SUCCEEDED if SUCCEEDED in results else RUNNING
        decisive, other = (FAILED, SUCCEEDED) if until == "all" else (SUCCEEDED, FAILED)
        return decisive if decisive in results else RUNNING if RUNNING in results else other

    def foresee_inside(self):
        return self.decide([child.foresee() for child in self.children])

    def begin(self):
        self.results = dict.fromkeys(self.children, RUNNING)

    def step(self):
        for child in self.children:
            if self.results[child] == RUNNING:
                self.results[child] = self.child_turn(child)
        result = self.decide(list(self.results.values()))
        if result != RUNNING:
            self.abort_children(f"parallel {self.spec.get('until', 'all')}")
        return result


class Condition(Node):
    def foresee_inside(self):
        return self.step()

    def step(self):
        return SUCCEEDED if self.holds("condition") else FAILED


class Action(Node):
    """A leaf that does something. It runs until something gives it a result."""

    def begin(self):
        self.acted, self.result = True, RUNNING
        self.tree.actions += 1
        self.act()

    def act(self):
        pass

    def awaits(self):
        """The message that makes it succeed."""

    def hear(self, name):
        heard = self.inside and self.result == RUNNING and name == self.awaits()
        if heard:
            self.result = SUCCEEDED
            self.mind.reached[f"{self.kind} hears"] += 1
        return heard

    def step(self):
        return self.result


class Do(Action):
    def act(self):
        self.ran_at = None

    def step(self):
        if self.result == RUNNING and self.ran_at != self.mind.time:
            self.ran_at = self.mind.time
            fails_on, until = self.spec.get("fails_on", ["NOTHING_FOUND"]), self.spec.get("until")
            reply = self.tree.run(self.value, fails_on)
            if reply in fails_on:
                self.result = FAILED
            elif until in (None, reply):
                self.result = SUCCEEDED
                self.mind.reached["do until a reply"] += bool(until)
        return self.result

    def awaits(self):
        return self.spec.get("until")


class Task(Action):
    def act(self):
        self.task = self.mind.start_task(*self.value.split(), self.tree.target)

    def step(self):
        return self.task.status

    def cancel(self):
        self.mind.cancel_task(self.task)


class Wait(Action):
    def act(self):
        self.began, self.seconds = self.mind.time, self.number("wait")

    def step(self):
        if self.seconds is None:
            return FAILED
        passed = self.mind.time - self.began
        return SUCCEEDED if passed > 0 and passed >= self.seconds else RUNNING


class WaitFor(Action):
    def awaits(self):
        return self.value


class State(Action):
    def act(self):
        self.tree.leaf = self
        self.mind.reached[f"state {self.value.rstrip('0123456789')}"] += 1

    def child_ended(self, outcome):
        self.result = FAILED if outcome in self.spec.get("fails_on", ["failed"]) else SUCCEEDED

    def cancel(self):
        if self.tree.leaf is self:
            self.tree.leaf = None
            self.tree.exit_child()


KINDS = {
    "sequence": Sequence,
    "selector": Selector,
    "parallel": Parallel,
    "random": Random,
    "utility": Utility,
    "tree": Sequence,
    "condition": Condition,
    "do": Do,
    "task": Task,
    "wait": Wait,
    "wait_for": WaitFor,
    "state": State,
}
