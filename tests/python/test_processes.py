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
