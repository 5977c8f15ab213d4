"""Worlds in a process that forks or ends."""

import subprocess
import sys

import pytest


def outcome_of(program):
    """The timeout only turns a hang into a failure."""
    command = [sys.executable, "-W", "ignore::DeprecationWarning", "-c", program]
    finished = subprocess.run(command, capture_output=True, text=True, timeout=60)
    return finished.returncode, finished.stdout, finished.stderr


@pytest.mark.parametrize("ending", ["world.close()", "del world", "world.me = world; del world; gc.collect()", "pass"])
@pytest.mark.parametrize("ticks", [0, 2])
def test_a_forked_child_may_tick_and_end_a_threaded_world(ending, ticks):
    program = f"""
import gc, os, signal, sys
import mindstack as ms
world = ms.World(threads=4)
world.spawn_many("guard", positions=[(at * 9, 0, 0) for at in range(1000)])
world.tick(0.1)
child = os.fork()
signal.alarm(30)
status = os.waitpid(child, 0)[1] if child else 0
for _ in range({ticks}): world.tick(0.1)
print(world.state_hash())
{ending}
sys.exit(status != 0)
"""
    code, out, err = outcome_of(program)
    assert (code, err) == (0, "")
    in_child, in_parent = out.split()
    assert in_child == in_parent


# The last object to go lets go of the GIL many times, so every daemon thread asks for it while Python is shutting down.
WITH_A_DAEMON = """
import sys, threading, time, types
import mindstack as ms

class Last:
    def __del__(self, sleep=time.sleep):
        for _ in range(20): sleep(0.005)

sys.modules["last"] = types.ModuleType("last")
sys.modules["last"].it = Last()
library, inside = ms.Library(), threading.Event()

def linger(*_):
    inside.set()
    while True: time.sleep(0.001)

def crowd(**options):
    world = ms.World(library, **options)
    world.spawn_many("guard", positions=[(at, 0, 0) for at in range(600)])
    return world

def repeat(call, *arguments):
    while True:
        call(*arguments)
        inside.set()

def agent(**hooks):
    library.state(type("S", (ms.State,), hooks))
    return ms.World(library).spawn("S")

def blinded():
    world = crowd(answer_queries=linger, threads=2)
    world.spawn(position=(0.5, 0, 0), tags=["Player"])
    return world

threading.Thread(target=lambda: {call}, daemon=True).start()
inside.wait()
"""


@pytest.mark.parametrize(
    "call",
    [
        "repeat(crowd().tick, 0.1)",
        "repeat(crowd(threads=3).tick, 0.1)",
        "repeat(crowd().save)",
        "repeat(crowd().state_hash)",
        "repeat(crowd().all_neighbors)",
        "repeat(ms.Sandbox('heist').run, 1)",
        "repeat(blinded().tick, 0.1)",
        "agent(think=linger).world.tick(1)",
        "library.load_from(['a.plist'], linger)",
        "agent(__init__=linger)",
        "agent(__del__=linger).remove()",
        "agent(exit=linger).world.close()",
        "agent(save=linger).world.save()",
        "ms.World.load(library, agent(restore=linger).world.save())",
        "agent(think=lambda *_: agent(think=linger).world.tick(1)).world.tick(1)",
    ],
)
def test_a_program_may_end_while_a_daemon_thread_is_in_a_call(call):
    assert outcome_of(WITH_A_DAEMON.format(call=call)) == (0, "", "")


def test_an_exit_hook_has_all_of_python_and_comes_after_atexit():
    program = """
import atexit
atexit.register(lambda: print("agents:", len(world)))
import mindstack as ms
library = ms.Library()
@library.state
class S(ms.State):
    def exit(self, ctx):
        import colorsys
        try:
            ctx.agent.remove()
        except ms.BusyError:
            print(tuple(ctx.agent.position), colorsys.ONE_SIXTH * 6)
        if ctx.agent.key: raise KeyError("oops")
world, newer = ms.World(library), ms.World(library)
world.spawn("S", position=(1, 2, 3))
newer.spawn("S", key=1)
"""
    code, out, err = outcome_of(program)
    assert (code, out) == (0, "agents: 1\n(0.0, 0.0, 0.0) 1.0\n(1.0, 2.0, 3.0) 1.0\n")
    assert (err.count("Traceback"), "\nKeyError: 'oops'\n" in err) == (1, True)


def test_positions_and_refusals_need_no_import_while_python_shuts_down():
    program = """
import mindstack as ms
class Game:
    agent = ms.World().spawn(position=(1, 2, 3))
    def __del__(self):
        try:
            self.agent.world.tick(-1)
        except ms.ArgumentError:
            print(*self.agent.position)
game = Game()
"""
    assert outcome_of(program) == (0, "1.0 2.0 3.0\n", "")


def test_a_daemon_thread_ends_quietly_if_it_calls_a_world_that_the_exit_has_closed():
    program = """
import threading
import mindstack as ms
library, closing = ms.Library(), threading.Event()
@library.state
class S(ms.State):
    def exit(self, ctx):
        closing.set()
        thread.join()
        print("exit")
world = ms.World(library)
world.spawn("S")
def late():
    closing.wait()
    world.close()
    print("closed")
    world.tick(1)
thread = threading.Thread(target=late, daemon=True)
thread.start()
"""
    assert outcome_of(program) == (0, "closed\nexit\n", "")
