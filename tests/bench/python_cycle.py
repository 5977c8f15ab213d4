"""Agents cycle through three states. Each update calls a host action, and a condition that may end the state."""

import numpy as np
import py_trees
import transitions

import mindstack as ms

STATES = ["PATROL", "CHASE", "REST"]
MASK = 2**64 - 1
SEED_STEP, MULTIPLIER, INCREMENT = 0x9E3779B97F4A7C15, 6364136223846793005, 1442695040888963407


class Entity:
    def __init__(self, index):
        self.random = index * SEED_STEP & MASK
        self.work = 0

    def act(self, state):
        self.work = (self.work * 31 + state + 1) & MASK

    def is_done(self):
        self.random = (self.random * MULTIPLIER + INCREMENT) & MASK
        return self.random >> 61 == 0


def cycle_library():
    machine = {"GLOBAL": {"ENTER": ["setStateTo: PATROL"]}}
    for number, state in enumerate(STATES):
        machine[state] = {"UPDATE": [f"act: {number}", "checkDone"], "DONE": [f"setStateTo: {STATES[number - 2]}"]}
    return ms.Library({"machines": {"cycle": machine}})


class Columns:
    """A host whose entities are rows of arrays."""

    def __init__(self, count, library):
        self.world = ms.World(library)
        self.world.spawn_many("cycle", keys=range(1, count + 1))
        self.randoms = np.arange(count, dtype=np.uint64) * np.uint64(SEED_STEP)
        self.works = np.zeros(count, np.uint64)

    def work(self):
        return self.works.tolist()


class Buffered(Columns):
    def __init__(self, count):
        super().__init__(count, cycle_library())

    def run(self, ticks):
        act, check = ms.symbol("act:"), ms.symbol("checkDone")
        for _ in range(ticks):
            self.world.tick(0.125)
            rows = self.world.drain_commands()
            names, entities = rows["name"], rows["key"].astype(np.intp) - 1
            acts, checks = np.flatnonzero(names == act), np.flatnonzero(names == check)
            acting, checking = entities[acts], entities[checks]
            self.works[acting] = self.works[acting] * np.uint64(31) + (rows["number"][acts] + 1).astype(np.uint64)
            self.randoms[checking] = draws = self.randoms[checking] * np.uint64(MULTIPLIER) + np.uint64(INCREMENT)
            self.world.send_priority(rows["agent"][checks[draws >> np.uint64(61) == 0]], "DONE")


class Batched(Columns):
    def __init__(self, count):
        library = cycle_library()
        base, multiplier, increment, eighth = np.array([31, MULTIPLIER, INCREMENT, 2**61], np.uint64)

        @library.batched_command("act:")
        def act(batch):
            keys = batch.keys.view(np.int64)
            works = self.works.take(keys)
            works *= base
            works += int(batch.number + 1)
            self.works[keys] = works

        @library.batched_command("checkDone")
        def check_done(batch):
            keys = batch.keys.view(np.int64)
            draws = self.randoms.take(keys)
            draws *= multiplier
            draws += increment
            self.randoms[keys] = draws
            batch.reply("DONE", where=draws < eighth)

        super().__init__(count, library)
        # With a spare first row, an agent's key is the number of its row.
        self.randoms, self.works = np.insert(self.randoms, 0, 0), np.insert(self.works, 0, 0)

    def work(self):
        return super().work()[1:]

    def run(self, ticks):
        for _ in range(ticks):
            self.world.tick(0.125)


class Host:
    def __init__(self, count):
        self.entities = [Entity(index) for index in range(count)]

    def work(self):
        return [entity.work for entity in self.entities]


class Callbacks(Host):
    def __init__(self, count):
        super().__init__(count)
        library = cycle_library()

        @library.command("act:")
        def act(ctx):
            self.entities[ctx.agent.key - 1].act(int(ctx.arguments.number))

        @library.command("checkDone")
        def check_done(ctx):
            if self.entities[ctx.agent.key - 1].is_done():
                ctx.send_priority(ctx.agent, "DONE")

        self.world = ms.World(library)
        self.world.spawn_many("cycle", keys=range(1, count + 1))

    def run(self, ticks):
        for _ in range(ticks):
            self.world.tick(0.125)


class Transitions(Host):
    """As its manual advises: one Machine for many models, with a conditional transition out of each state."""

    class Model(Entity):
        def act_in_state(self):
            self.act(STATES.index(self.state))

    def __init__(self, count):
        self.entities = [self.Model(index) for index in range(count)]
        machine = transitions.Machine(None, states=STATES, initial=STATES[0], auto_transitions=False)
        machine.add_ordered_transitions(trigger="update", prepare="act_in_state", conditions="is_done")
        machine.add_model(self.entities)

    def run(self, ticks):
        for _ in range(ticks):
            for entity in self.entities:
                entity.update()


class PyTrees(Host):
    """A sequence with memory. A phase that is done succeeds at the next tick, which goes on to the next one."""

    class Phase(py_trees.behaviour.Behaviour):
        def __init__(self, entity, state):
            super().__init__(STATES[state])
            self.entity, self.state = entity, state

        def initialise(self):
            self.done = False

        def update(self):
            last = self.state == len(STATES) - 1
            if not self.done:
                self.entity.act(self.state)
                self.done = self.entity.is_done()
                # The sequence starts again at the tick after its last child succeeds, so that one succeeds at once.
                if not (last and self.done):
                    return py_trees.common.Status.RUNNING
            return py_trees.common.Status.SUCCESS

    def __init__(self, count):
        super().__init__(count)
        self.trees = [
            py_trees.composites.Sequence("cycle", True, [self.Phase(entity, state) for state in range(len(STATES))])
            for entity in self.entities
        ]

    def run(self, ticks):
        for _ in range(ticks):
            for tree in self.trees:
                tree.tick_once()
