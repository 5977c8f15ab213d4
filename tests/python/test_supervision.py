"""A Python State that supervises a child."""

import copy
import sys

import pytest

import mindstack as ms


@pytest.fixture
def log():
    return []


@pytest.fixture
def foreman(library, log):
    """Makes an agent whose State supervises a Job, with these further hooks."""

    @library.state
    class Job(ms.State):
        def enter(self, ctx):
            log.append(f"job {ctx.payload.number:g}")

        def think(self, ctx):
            log.append("works")

        def exit(self, ctx):
            log.append("stops")

    class Foreman(ms.State):
        def enter(self, ctx):
            assert ctx.supervise("Job", number=7)

        def resume(self, ctx, outcome):
            log.append(outcome)

        def think(self, ctx):
            log.append("thinks")

    def make(**hooks):
        library.state(type("Foreman", (Foreman,), hooks))
        return ms.World(library).spawn("Foreman")

    return make


def test_a_child_is_preempted_and_its_supervisor_thinks_at_once(foreman, log):
    agent = foreman(child_goes_on=lambda self, ctx: ctx.time < 2)
    agent.world.tick(1)
    assert agent.stack == ["Foreman", "Job"]
    agent.world.tick(1)
    assert (agent.stack, log) == (["Foreman"], ["job 7", "works", "stops", "preempted", "thinks"])


def test_a_request_from_the_hook_preempts_the_child(foreman, log):
    agent = foreman(child_goes_on=lambda self, ctx: ctx.supervise("Job", number=8))
    agent.world.tick(1)
    assert agent.stack == ["Foreman", "Job"]
    assert [entry for entry in log if entry != "preempted"] == ["job 7", "stops", "job 8", "works"]


def test_a_copy_goes_on_supervising(foreman):
    agent = foreman(child_goes_on=lambda self, ctx: False)
    twin = copy.deepcopy(agent)
    twin.world.tick(1)
    assert (agent.stack, twin.stack) == (["Foreman", "Job"], ["Foreman"])


def test_a_forgotten_return_is_a_fault_and_the_child_goes_on(foreman):
    agent = foreman(child_goes_on=lambda self, ctx: None)
    with pytest.raises(TypeError, match=r"Foreman\.child_goes_on must return True or False, not None"):
        agent.world.tick(1)
    assert agent.stack == ["Foreman", "Job"]


def child_goes_on(self, ctx):
    return True


@pytest.mark.parametrize("hooks", [{}, {"child_goes_on": child_goes_on}])
def test_the_hook_is_called_only_if_it_is_overridden(foreman, hooks):
    agent, called = foreman(**hooks), []
    earlier = sys.getprofile()
    sys.setprofile(lambda frame, *_: called.append(frame.f_code.co_name))
    try:
        agent.world.tick(1)
    finally:
        sys.setprofile(earlier)
    assert "think" in called
    assert any("child_goes_on" in name for name in called) == bool(hooks)
    assert agent.stack == ["Foreman", "Job"]
