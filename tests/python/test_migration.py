"""Saves of version 1, written by the release that had it.

The World had its six slots used four times over. Left in it are a body with no key, and a guard with the key 7 who has
met that body, has calmed down and is walking its route. The group is that guard.

In `suspended-1.save`, under the oolite rules, a trader with two messages in its inbox has pushed the machine `flee`.
"""

from pathlib import Path

import mindstack as ms

FOLDER = Path(__file__).parents[1] / "saves/migration"


def run(world, seconds):
    for _ in range(int(seconds * 4)):
        world.tick(0.25)


def test_a_world_keeps_its_ids_settings_and_memories():
    world = ms.World.load(ms.Library(), FOLDER / "world-1.save")
    guard = world.find(7)
    (body,) = (agent for agent in world if agent != guard)
    assert world.load_report.notes == []
    assert sorted(world.ids() >> 32) == [4, 5]
    assert world.stance("guards", "rats") == "enemy"
    assert ms.World.load(world.library, world.save()).first_difference(world) is None

    guard.raise_stimulus("body", subject=body)
    world.finish_task(world.open_host_tasks()["task"])
    run(world, 1)
    assert guard.alert_level == 0
    assert [task.name for task in guard.tasks] == ["wait"]


def test_no_id_of_a_removed_agent_or_task_comes_back():
    world = ms.World.load(ms.Library(), FOLDER / "world-1.save")
    newcomers = world.spawn_many("guard", 8, route=[(9, 0, 0)])
    world.tick(0.25)
    assert min(newcomers >> 32) == 5
    assert min(world.drain_commands()["task"] >> 32) > 6


def test_a_group_is_imported_with_its_tasks():
    world = ms.World()
    (guard,) = map(world.agent, world.import_agents((FOLDER / "group-1.save").read_bytes()))
    assert (guard.key, guard.stack, guard.route) == (7, ["Idle"], ((0, 0, 0), (9, 0, 0)))
    world.finish_task(world.open_host_tasks()["task"])
    run(world, 1)
    assert [task.name for task in guard.tasks] == ["wait"]


def test_a_suspended_machine_gets_its_inbox_back():
    world = ms.World.load(ms.Library(FOLDER / "suspended.plist"), FOLDER / "suspended-1.save")
    (trader,) = world
    assert world.load_report.notes == []
    assert not trader.inbox
    trader.send_priority("SAFE")
    assert [message.name for message in trader.inbox] == ["DOCK", "SELL"]
