"""The little of a Mind and a World that the reference evaluator needs: a stack, an inbox, host tasks and claims."""

from collections import Counter
from dataclasses import dataclass

from tree_cases import CHILD_LANE, DT, LANES, POSTS, kind_of
from tree_host import FIRST_POST, RIVAL_SCORE
from tree_reference import KINDS, RUNNING, Action


@dataclass(eq=False)
class HostTask:
    lane: str
    name: str
    target: int
    status: str = RUNNING
    started: bool = False


@dataclass(eq=False)
class Claim:
    owner: "Tree"
    target: int
    purpose: str
    score: float
    status: str = "asked"


class Chore:
    """The Machine, the Brain or the code State. Each hands out one task, and ends as that does."""

    def __init__(self, mind, name, target):
        self.mind, self.name = mind, name
        # A Brain takes the target of its behaviour, which has none.
        self.target = 0 if name == "Brain" else target
        self.task, self.outcome = None, None
        # Brains are scored before agents think, so a new one first chooses in the next tick.
        self.first_think = mind.time + (DT if name == "Brain" else 0)

    def think(self):
        if self.mind.time < self.first_think:
            return
        self.task = self.task or self.mind.start_task(CHILD_LANE, "chore", self.target)

    def hear_of_tasks(self):
        if self.task and self.task.status != RUNNING:
            self.outcome = self.task.status

    def hear(self, name, subject):
        return False

    def exit(self):
        if self.task:
            self.mind.cancel_task(self.task)

    def walk(self):
        return []


class Tree:
    """A Tree as a State, with the child State that one of its leaves may run."""

    def __init__(self, mind, name, target=0):
        self.mind, self.name, self.target = mind, name, target
        self.leaf = self.child = self.outcome = None
        self.actions, self.ended_at, self.has_thought = 0, None, False
        spec = mind.trees[name]
        self.root = self.build(spec, spec.get("name", name), "")

    def build(self, spec, path, scope):
        return self.mind.kinds[kind_of(spec)](spec, path, scope, self)

    def run(self, commands, stops_at=()):
        """Returns the reply, if there was one."""
        reply = None
        for command in commands:
            match command.split():
                case ["setTarget:", post]:
                    self.target = self.mind.posts[post]
                case ["setValue:", name, number]:
                    self.mind.values[name] = float(number)
                case ["addValue:", name, number]:
                    self.mind.values[name] += float(number)
                case ["findNearest:", _]:
                    reply = "NOTHING_FOUND"
                case ["doNothing"]:
                    pass
                case _:
                    self.mind.row("command", command, self.target)
            if reply in stops_at:
                break
        return reply

    def turn(self):
        if self.ended_at != self.mind.time and (result := self.root.turn()) != RUNNING:
            self.ended_at = self.mind.time
            if self.root.spec.get("ends"):
                self.outcome = result
        if self.leaf and not self.child:
            kind = Tree if self.leaf.value in self.mind.trees else Chore
            self.child = kind(self.mind, self.leaf.value, self.target)
            self.child_thinks()

    def exit_child(self):
        if self.child:
            self.child.exit()
        self.child = None

    def child_thinks(self):
        self.child.think()
        self.collect()

    def collect(self):
        if self.child and self.child.outcome:
            leaf, self.leaf = self.leaf, None
            leaf.child_ended(self.child.outcome)
            self.exit_child()
            self.turn()

    def hear_of_tasks(self):
        if self.child:
            self.child.hear_of_tasks()
        # The turn that it takes on being uncovered is its turn for this think.
        self.has_thought = bool(self.child and self.child.outcome)
        self.collect()

    def think(self):
        if self.has_thought:
            return
        child = self.child
        self.turn()
        if child and child is self.child:
            self.child_thinks()

    def hear(self, name, subject):
        if self.child and self.child.hear(name, subject):
            self.collect()
            return True
        heard = [node for node in self.root.walk() if isinstance(node, Action) and node.hear(name)]
        if heard:
            self.target = subject or self.target
            self.turn()
        return bool(heard)

    def exit(self):
        self.exit_child()
        self.root.abort("exit")

    def walk(self):
        return [*self.root.walk(), *(self.child.walk() if self.child else [])]


class Mind:
    def __init__(self, trees, kinds=KINDS):
        self.trees, self.kinds = trees, kinds
        self.time, self.values, self.cooldowns = 0, {}, {}
        self.tasks, self.claims, self.rival_holds = [], [], set()
        self.posts = {post: FIRST_POST + number for number, post in enumerate(POSTS)}
        self.reached = Counter()
        self.top = Tree(self, "Main")

    def play(self, tick, traced=()):
        """One tick. `traced` are the real steps, of which only the draws of `random` nodes are looked at."""
        self.steps, self.rows, self.traced = [], [], traced
        self.time += DT
        self.values |= tick.values
        for task in self.tasks:
            task.status = tick.outcomes.get(task.lane, RUNNING)
        self.tasks = [task for task in self.tasks if task.status == RUNNING]
        if tick.replaced_post:
            self.replace(tick.replaced_post)
        self.top.hear_of_tasks()
        self.top.think()
        for name, post in tick.messages:
            self.top.hear(name, self.posts.get(post))
        self.run_lanes()
        self.answer_claims(tick.rival)

    def log(self, what, name, event=None):
        self.steps.append((what, name))
        self.reached[event or what] += 1

    def draw(self, legal):
        """Follows the real draw if that was legal. Otherwise the steps will differ."""
        paths = [name for _, name in self.traced[len(self.steps) :][:1]]
        self.reached["draw among several"] += len(legal) > 1
        return next((node for node in legal if node.path in paths), legal[0] if legal else None)

    def row(self, kind, name, target):
        self.log("cancelled" if kind == "task_cancel" else kind, name)
        self.rows.append((kind, name, target if target in self.posts.values() else 0))

    def start_task(self, lane, name, target):
        self.tasks.append(HostTask(lane, name, target))
        return self.tasks[-1]

    def cancel_task(self, task):
        if task in self.tasks:
            self.tasks.remove(task)
            if task.started:
                self.row("task_cancel", task.name, task.target)

    def run_lanes(self):
        for task in sorted(self.tasks, key=lambda task: LANES.index(task.lane)):
            if not task.started:
                task.started = True
                self.row("task_start", task.name, task.target)

    def replace(self, post):
        for claim in self.claims:
            if claim.target == self.posts[post]:
                claim.status = "lost"
        self.claims = [claim for claim in self.claims if claim.status != "lost"]
        self.posts[post] = max(self.posts.values()) + 1

    def has_room(self, target, purpose):
        return target in self.posts.values() and (target, purpose) not in self.rival_holds

    def ask(self, tree, purpose, score):
        status = "held" if (tree.target, purpose) in self.held(tree) else "asked"
        self.claims.append(Claim(tree, tree.target, purpose, score, status))
        return self.claims[-1]

    def release(self, claim):
        if claim in self.claims:
            self.claims.remove(claim)

    def held(self, owner=None):
        claims = [claim for claim in self.claims if claim.status == "held" and owner in (None, claim.owner)]
        return {(claim.target, claim.purpose) for claim in claims}

    def answer_claims(self, rival):
        asked = [claim for claim in self.claims if claim.status == "asked"]
        if rival and rival[0] == "LEAVE":
            self.rival_holds.clear()
        elif rival:
            wanted = (self.posts[rival[1]], "sit")
            outbid = any((claim.target, claim.purpose) == wanted and claim.score > RIVAL_SCORE for claim in asked)
            if not outbid and wanted not in self.held():
                self.rival_holds.add(wanted)
        for claim in asked:
            claim.status = "held" if self.has_room(claim.target, claim.purpose) else "refused"
            self.reached[f"claim {claim.status}"] += 1
        self.claims = [claim for claim in self.claims if claim.status == "held"]
