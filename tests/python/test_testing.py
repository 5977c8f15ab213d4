"""The helpers for users' own tests."""

import pytest

import mindstack as ms
from mindstack.testing import ScriptedHost, run_until

SENTRY = {
    "GLOBAL": {"ENTER": ["setStateTo: WATCH"]},
    "WATCH": {"UPDATE": ["scan"], "FOUND": ["say: halt", "setStateTo: CHASE"]},
    "CHASE": {
        "ENTER": ["pushTask: movement runTo"],
        "TRIP": ["pushTask: movement stumble"],
        "STOP": ["clearTasks: movement"],
        "TASK_SUCCEEDED runTo": ["setStateTo: THERE"],
        "TASK_FAILED": ["setStateTo: WATCH"],
    },
    "THERE": {"VANISH": ["removeSelf"]},
}


@pytest.fixture
def host():
    return ScriptedHost(ms.World(ms.Library({"machines": {"sentry": SENTRY}})))


@pytest.fixture
def sentry(host):
    return host.world.spawn("sentry")


def test_replies_come_in_turn_and_the_last_repeats(host, sentry):
    host.on_command("scan", None, None, "FOUND", priority=True)
    assert run_until(sentry, "CHASE", host=host) == 0.375
    assert host.names() == ["scan", "scan", "scan", "say:"]
    assert host.calls[3].text == "halt"
    assert run_until(sentry, "sentry/CHASE", within=0) == run_until(sentry, "sentry", within=0) == 0
    host.on_task("runTo", "failed", "failed", "succeeded")
    run_until(sentry, "THERE", host=host)
    assert host.names().count("runTo") == 3


def test_a_script_for_one_agent_comes_first(host, sentry):
    other = host.world.spawn("sentry")
    host.on_command("scan", "FOUND", after=1, priority=True)
    host.on_command("scan", None, agent=other)
    assert run_until(sentry, "CHASE", host=host) == 1.125
    assert (other.activity, set(host.names(other))) == ("WATCH", {"scan"})


@pytest.mark.parametrize(("message", "arrival"), [("NOTHING", 1), ("TRIP", 3), ("STOP", None)])
def test_a_task_waits_while_covered_and_is_forgotten_when_cancelled(host, sentry, message, arrival):
    host.on_task("runTo", after=2, arrive=True)
    host.on_task("stumble", after=2)
    sentry.send_priority("FOUND", position=(3, 4, 0))
    host.run(1)
    sentry.send_priority(message)
    if arrival is None:
        host.run(5)
        assert sentry.position == (0, 0, 0)
    else:
        taken = run_until(sentry, lambda agent: agent.position == (3, 4, 0), host=host)
        assert taken == pytest.approx(arrival, abs=0.15)


def test_a_failure_says_why(host, sentry):
    host.on_command("scan", "FOUND")
    host.on_task("runto")
    with pytest.raises(AssertionError, match="did not reach 'THERE' within 2 s") as failure:
        run_until(sentry, "THERE", within=2, host=host)
    message = str(failure.value)
    assert host.world.time == 2
    assert sentry.why().strip() in message
    assert "sentry/WATCH at 0.00 s, sentry/CHASE at 0.25 s" in message
    assert "no script for: runTo, say:\nScripted, but never asked for: runto" in message


def test_an_agent_that_is_removed_fails_at_once_unless_that_is_the_goal(host, sentry):
    sentry.control_machine("setStateTo: THERE")
    sentry.post("VANISH")
    with pytest.raises(AssertionError, match=r"removed by 0\.125 s"):
        run_until(sentry, "WATCH")
    assert run_until(sentry, lambda agent: not agent.alive) == 0


def test_a_sandbox_is_a_host():
    run = ms.Sandbox("heist")
    assert run_until(run.actors["Cole"], "Searching", within=60, host=run) == run.world.time > 0
    assert run.actors["Cole"].state == "Searching"


def test_bad_input_is_refused(host, sentry):
    for call in (
        lambda: ScriptedHost(host.world, dt=0),
        lambda: host.on_task("runTo", "done"),
        lambda: host.on_command("scan", ["FOUND"]),
        lambda: host.on_command("scan", "FOUND", after=-1),
        lambda: host.run(float("nan")),
        lambda: run_until(sentry, "CHASE", within=float("inf")),
        lambda: run_until(sentry, "CHASE", host=ScriptedHost(ms.World())),
    ):
        with pytest.raises(ms.ArgumentError):
            call()
