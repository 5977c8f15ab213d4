"""Setting an agent's home, changing its archetype, and shifting the origin."""

import numpy as np
import pytest

import mindstack as ms

OFFSET = ms.Vec3(-64, 8, 0)


def test_the_host_sets_a_home():
    guard = ms.World().spawn("guard", facing=(0, 1, 0))
    guard.set_home((5, 6, 0))
    assert (guard.memory.home, guard.memory.home_facing, guard.position) == ((5, 6, 0), (0, 1, 0), (0, 0, 0))
    guard.set_home(np.zeros(3), (-2, 0, 0))
    assert (guard.memory.home, guard.memory.home_facing) == ((0, 0, 0), (-1, 0, 0))


def test_a_new_archetype_ends_the_states_and_keeps_the_agent(library):
    log = []

    @library.state
    class Peasant(ms.State):
        def enter(self, ctx):
            log.append(("enter", ctx.agent.key))

        def exit(self, ctx):
            log.append(("exit", ctx.agent.key))

    library.load({"vocabulary": {"blackboard": ["cow"]}})
    world = ms.World(library)
    ann, bob, gone = (world.spawn("Peasant", key=key) for key in (1, 2, 3))
    ann.blackboard["cow"] = bob
    gone.remove()
    log.clear()

    assert world.set_archetype([ann, gone, bob], "guard").tolist() == [1]
    assert (ann.archetype.name, bob.stack, ann.blackboard["cow"].agent) == ("guard", ["Idle"], bob)
    ann.set_archetype("Peasant")
    bob.set_archetype(None)
    assert (ann.stack, bob.stack, log) == (["Peasant"], [], [("exit", 1), ("exit", 2), ("enter", 1)])
    with pytest.raises(ms.ArgumentError, match="did you mean 'guard'"):
        ann.set_archetype("gaurd")
    with pytest.raises(ms.StaleAgentError):
        gone.set_archetype("guard")


def test_a_shift_moves_what_the_world_keeps_and_tells_states_and_tasks(library):
    places = {}

    class KeepsAPlace:
        place = ms.Vec3(1, 2, 3)

        def shift_origin(self, offset):
            self.place += offset
            places[type(self).__name__] = self.place

    @library.task
    class Walk(KeepsAPlace, ms.Task):
        def think(self, ctx):
            places["argument"] = ctx.arguments.position

    @library.state
    class Covered(KeepsAPlace, ms.State):
        def enter(self, ctx):
            ctx.push_task("movement", "Walk", position=(1, 2, 3), keep=True)
            ctx.push_state("Placeless")

    library.state("Placeless")(ms.State)
    library.load({"vocabulary": {"blackboard": ["well"]}})
    world = ms.World(library, on_event="raise")
    agent = world.spawn("Covered", position=(1, 2, 3))
    agent.blackboard["well"] = (1, 2, 3)
    world.tick(1)
    world.shift_origin(OFFSET)
    world.tick(1)
    moved = OFFSET + ms.Vec3(1, 2, 3)
    assert (agent.position, agent.blackboard["well"].position) == (moved, moved)
    assert places == dict.fromkeys(["Covered", "Walk", "argument"], moved)


def test_a_shift_finishes_before_it_raises_what_a_state_raised(library):
    told = []

    @library.state
    class Clumsy(ms.State):
        def shift_origin(self, offset):
            told.append(offset)
            raise KeyError("lost")

    world = ms.World(library)
    world.spawn_many("Clumsy", 2)
    with pytest.raises(KeyError, match="lost"):
        world.shift_origin(OFFSET)
    assert (told, world.positions().tolist()) == ([OFFSET] * 2, [list(OFFSET)] * 2)
