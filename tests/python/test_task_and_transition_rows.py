"""The lane of a task's row, reports on many tasks, and the rows that tell of changes."""

import pytest

import mindstack as ms

BUSY = {
    "GLOBAL": {
        "ENTER": ["pushTask: movement walk", "wave", "pushTask: action juggle"],
        "TASK_SUCCEEDED walk": ["arrived"],
        "TASK_FAILED juggle": ["dropped"],
    }
}


@pytest.fixture
def world():
    world = ms.World(ms.Library({"machines": {"busy": BUSY}}))
    world.spawn("busy")
    world.tick(0.125)
    return world


def test_rows_name_their_lanes_when_asked(world):
    assert {"movement", "action"} <= set(world.lanes)
    rows = world.drain_commands(lanes=True)
    lanes = {row["name"]: row["lane"] for row in world.decode(rows)}
    assert lanes == {"walk": "movement", "wave": "", "juggle": "action"}
    assert world.text(rows[rows["lane"] == ms.symbol("action")]["name"]).tolist() == ["juggle"]
    assert sorted(world.text(world.open_host_tasks(lanes=True)["lane"])) == ["action", "movement"]
    assert world.decode(world.drain_commands(lanes=True)) == []


def test_rows_are_otherwise_as_they_were_released(world):
    twin = ms.World.load(world.library, world.save())
    plain, with_lanes = world.decode(world.drain_commands()), twin.decode(twin.drain_commands(lanes=True))
    columns = ["agent", "key", "name", "text", "task", "subject", "subject_key", "number", "position", "kind"]
    assert list(plain[0]) == [*columns, "has_position"]
    assert plain == [{key: it for key, it in row.items() if key != "lane"} for row in with_lanes]


def test_tasks_are_reported_with_an_outcome_each(world):
    tasks = {row["name"]: row["task"] for row in world.decode(world.drain_commands())}
    world.finish_tasks([], [])
    with pytest.raises(ms.ArgumentError, match="succeeded or failed"):
        world.finish_tasks([tasks["walk"], tasks["juggle"]], ["failed", "cancelled"])
    world.finish_tasks([tasks["walk"], tasks["juggle"]], ["succeeded", "failed"])
    world.tick(0.125)
    assert sorted(world.text(world.drain_commands()["name"])) == ["arrived", "dropped"]


def test_transitions_tell_of_states_rungs_and_enemies():
    world = ms.World(reports_transitions=True)
    guard, thief = world.spawn("guard", key=7), world.spawn(position=(-2, 0, 0), key=9)
    calm = guard.state
    [first] = world.decode(world.drain_transitions())
    assert (first["kind"], first["name"], first["previous"], first["agent"], first["key"]) == (
        "state",
        calm,
        "",
        guard,
        7,
    )

    guard.raise_stimulus("touch", subject=thief, position=(-2, 0, 0))
    world.tick(0.125)
    waiting = world.waiting_transitions
    oldest, rows = world.drain_transitions(1), world.drain_transitions()
    assert (len(oldest), len(rows), world.waiting_transitions) == (1, waiting - 1, 0)
    latest = {row["kind"]: row for row in world.decode(oldest) + world.decode(rows)}
    assert (latest["enemy"]["subject"], latest["enemy"]["subject_key"]) == (thief, 9)
    assert (latest["rung"]["previous_rung"], latest["rung"]["rung"], latest["rung"]["previous"]) == (0, 4, calm)
    assert (latest["state"]["name"], latest["state"]["alert_cause"]) == (guard.state, "touch")
    assert (latest["state"]["time"], latest["state"]["position"]) == (0.125, [-2, 0, 0])
    assert rows["kind"][-1] == ms.TransitionKind.STATE


def test_there_are_no_transitions_unless_the_host_asks(world):
    assert (world.waiting_transitions, len(world.drain_transitions())) == (0, 0)
