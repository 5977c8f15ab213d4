"""Hooks that fail, contexts that linger, threads, and the end of a World."""

import copy
import gc
import signal
import subprocess
import sys
import threading
import traceback
import weakref

import numpy as np
import pytest

import mindstack as ms


def world_with(library, count=1, options=None, **hooks):
    library.state(type("S", (ms.State,), hooks))
    world = ms.World(library, **options or {})
    world.spawn_many("S", keys=range(1, count + 1))
    return world


def test_tick_finishes_and_then_raises_with_the_traceback(library):
    thought = []

    def think(self, ctx):
        thought.append(ctx.agent.key)
        if ctx.time == 1 and ctx.agent.key > 1:
            ctx.end_state()
            raise KeyError(ctx.agent.key)

    world = world_with(library, 3, think=think)
    with pytest.raises(KeyError) as raised:
        world.tick(1)
    assert raised.value.args == (2,)
    assert traceback.extract_tb(raised.tb)[-1].name == "think"
    assert "KeyError: 3" in raised.value.__notes__[0]
    events = world.drain_events()
    assert [(it.kind, it.key, it.state, it.file) for it in events] == [("fault", key, "S", __file__) for key in (2, 3)]
    world.tick(1)
    assert thought == [1, 2, 3] * 2


def test_a_failing_callback_leaves_others_their_messages(library):
    library.load_text("m", "{ GLOBAL = { GO = (act); }; }")
    acted = []
    library.command("act")(lambda ctx: acted.append(1 / (ctx.agent.key - 1)))
    world = ms.World(library)
    world.post(world.spawn_many("m", keys=[1, 2, 3]), "GO")
    with pytest.raises(ZeroDivisionError):
        world.tick(1)
    assert acted == [1, 0.5]


def test_a_failing_exit_or_constructor_is_one_fault(library):
    def fail(self, ctx=None):
        raise OSError("no")

    library.state(type("Stillborn", (ms.State,), {"__init__": fail}))
    world = world_with(library, think=lambda self, ctx: ctx.end_state(), exit=fail)
    with pytest.raises(OSError, match="no"):
        world.tick(1)
    assert (world.waiting_events, world.find(1).stack) == (1, ["nullAI.plist"])
    with pytest.raises(OSError, match="no"):
        world.spawn("Stillborn")
    world.tick(1)
    assert len(world.drain_events()) == 2


@pytest.mark.parametrize(
    ("hooks", "error"), [({"think": lambda self, ctx: True}, TypeError), ({}, NotImplementedError)]
)
def test_a_task_that_gives_no_status_fails(library, hooks, error):
    library.task(type("T", (ms.Task,), hooks))
    world = world_with(library, enter=lambda self, ctx: ctx.push_task("action", "T"))
    with pytest.raises(error, match="think"):
        world.tick(1)
    assert world.find(1).tasks == []


def test_ctrl_c_skips_the_thinks_that_are_left(library):
    thought = []

    def think(self, ctx):
        thought.append(ctx.agent.key)
        if ctx.time == 1 and ctx.agent.key == 1:
            raise ValueError
        if ctx.time == 1:
            signal.raise_signal(signal.SIGINT)

    world = world_with(library, 4, think=think)
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            world.tick(1)
    finally:
        signal.signal(signal.SIGINT, earlier)
    world.tick(1)
    assert thought == [1, 2, 1, 2, 3, 4]


def test_a_refusal_warns_once_or_raises_or_only_waits(library):
    def think(self, ctx):
        ctx.push_state("Nowhere")

    world = world_with(library, 3, think=think)
    with pytest.warns(ms.AgentWarning, match="Nowhere") as caught:
        for _ in range(2):
            world.tick(1)
    assert [warning.filename for warning in caught] == [__file__]
    assert [len(world.drain_events(4)), len(world.drain_events())] == [4, 2]

    world = world_with(library, options={"on_event": "raise"}, think=think)
    with pytest.raises(ms.AgentError, match="Nowhere"):
        world.tick(1)

    world = world_with(library, options={"on_event": "keep"}, think=think)
    world.tick(1)
    assert [event.kind for event in world.drain_events()] == ["missing"]


def test_undrained_events_are_bounded(library):
    world = world_with(library, 2, {"max_events": 3}, think=lambda self, ctx: ctx.fail("again"))
    with pytest.warns(ms.AgentWarning):
        for _ in range(10):
            world.tick(1)
    assert [event.kind for event in world.drain_events()] == ["fault", "fault", "fault", "dropped"]


def test_reported_events_wait_in_order_and_go_with_a_copy(library):
    world = world_with(library, 1, think=lambda self, ctx: ctx.fail("again"))
    with pytest.warns(ms.AgentWarning):
        for _ in range(3):
            world.tick(1)
    assert [event.time for event in world.drain_events(1)] == [1]
    for each in (copy.deepcopy(world), world):
        assert each.waiting_events == 2
        assert [event.time for event in each.drain_events()] == [2, 3]
        assert each.waiting_events == 0


def test_a_context_works_only_in_its_own_hook(library):
    kept, refused = [], []

    def try_context(ctx):
        with pytest.raises(ms.BusyError, match="only inside the hook"):
            ctx.end_state()
        refused.append(ctx)

    def think(self, ctx):
        for earlier in kept:
            try_context(earlier)
        kept.append(ctx)
        thread = threading.Thread(target=try_context, args=[ctx])
        thread.start()
        thread.join()

    world = world_with(library, 2, think=think)
    world.tick(1)
    try_context(kept[1])
    world.close()
    try_context(kept[1])
    assert len(refused) == 5


@pytest.mark.parametrize(
    "call",
    [
        lambda world: world.tick(1),
        lambda world: world.spawn(),
        lambda world: world.close(),
        lambda world: world.reload(),
        lambda world: world.agent(1 << 32).remove(),
    ],
)
def test_a_hook_cannot_call_its_world(library, call):
    world = world_with(library, think=lambda self, ctx: call(ctx.agent.world))
    with pytest.raises(ms.BusyError, match="use its context"):
        world.tick(1)
    assert (len(world), world.time) == (1, 1)


def test_a_hook_may_run_another_world():
    inner = world_with(ms.Library(), think=lambda self, ctx: ctx.command("inner"))

    def think(self, ctx):
        inner.tick(1)
        ctx.command("outer")

    outer = world_with(ms.Library(), think=think)
    outer.tick(1)
    assert [world.text(world.drain_commands()["name"]).tolist() for world in (inner, outer)] == [["inner"], ["outer"]]


def test_tick_releases_the_gil_and_a_second_thread_is_refused():
    world = ms.World(threads=2)
    world.spawn_many("guard", positions=np.random.default_rng(1).uniform(0, 300, (2000, 3)))
    refusals, done = [], threading.Event()

    def intrude():
        while not refusals and not done.wait(0.0001):
            try:
                len(world)
            except ms.BusyError as error:
                refusals.append(str(error))

    thread = threading.Thread(target=intrude)
    thread.start()
    # With no hooks, the other thread can find the World busy only if a call has let go of the GIL.
    while not refusals and world.time < 100:
        world.tick(0.1)
    done.set()
    thread.join()
    assert refusals == ["another thread is using this World; one thread may use it at a time"]


def test_cycles_through_hooks_and_attributes_are_collected():
    exits = []

    def build():
        library = ms.Library()
        library.command("anything")(lambda ctx: world)

        def enter(self, ctx):
            self.me = ctx.agent

        world = world_with(library, 2, enter=enter, exit=lambda self, ctx: exits.append(self.me.key))
        return weakref.ref(world), weakref.ref(library)

    references = build()
    gc.collect()
    assert ([reference() for reference in references], exits) == ([None, None], [1, 2])


def test_a_state_is_freed_when_it_ends(library):
    states = weakref.WeakSet()
    world = world_with(library, 3, enter=lambda self, ctx: states.add(self), think=lambda self, ctx: ctx.end_state())
    assert len(states) == 3
    world.tick(1)
    assert len(states) == 0


def test_a_world_may_end_while_handles_and_arrays_are_held(library):
    exits = []
    hooks = {"enter": lambda self, ctx: ctx.command("hi"), "exit": lambda self, ctx: exits.append(ctx.agent.key)}
    world = world_with(library, 2, **hooks)
    agent, rows = world.find(1), world.drain_commands()
    del world
    assert (agent.alive, exits) == (True, [])
    agent.world.close()
    agent.world.close()
    assert (rows["key"].tolist(), exits) == ([1, 2], [1, 2])
    with pytest.raises(ms.ArgumentError, match="closed"):
        agent.post("HELLO")

    world_with(library, **hooks)
    assert exits == [1, 2, 1], "with no handle left, it ends at once"


def test_a_world_that_is_alive_at_exit_ends_quietly():
    program = """
import mindstack as ms
library = ms.Library()
@library.state
class S(ms.State):
    def enter(self, ctx): self.me = ctx.agent
    def exit(self, ctx): print("exit", ctx.agent.key)
world = ms.World(library, threads=2)
agent = world.spawn("S", key=4)
"""
    finished = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert (finished.stdout, finished.stderr) == ("exit 4\n", "")
