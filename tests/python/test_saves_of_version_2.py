"""Saves of version 2, each beside its definitions. Never write them again: every later release must load them.

At the inn, two seconds in, the guests 2 and 3 have the bunk (1) and 4 waits for it. Guest 3 is stunned, and 5 is dead.
Guest 2 remembers a purse that has gone, trusts 3, and is hostile to 4. The origin has then moved by 100.
"""

from pathlib import Path

import pytest

import mindstack as ms

FOLDER = Path(__file__).parents[1] / "saves/v2"


def run(world, seconds):
    for _ in range(int(seconds * 4)):
        world.tick(0.25)


def load_world():
    return ms.World.load(ms.Library(FOLDER / "inn"), FOLDER / "inn/world.save")


def import_group():
    world = ms.World(ms.Library(FOLDER / "inn"))
    run(world, 30)
    world.import_agents((FOLDER / "inn/group.save").read_bytes())
    return world


@pytest.mark.parametrize(("open_it", "served"), [(load_world, 4), (import_group, 0)])
def test_the_inn_opens_whole_and_goes_on(open_it, served):
    world = open_it()
    bunk, sleeper, stunned, waiting, dead = map(world.find, range(1, 6))
    assert world.load_report.notes == []
    assert [claim.holder for claim in world.claims_on(bunk)] == [sleeper, stunned]
    assert (stunned.stack, dead.stack) == (["Guest", "Sleep", "Stunned"], ["Dead"])
    assert sleeper.blackboard["bed"].agent == bunk
    assert tuple(sleeper.blackboard["purse"].position) == (101, 2, 0)
    assert (sleeper.relation(stunned, "trust"), sleeper.stance_towards(waiting)) == (0.5, "enemy")

    with pytest.warns(ms.AgentWarning, match="stays for good"):
        dead.send_priority("WAKE")
    run(world, 8.25)
    assert [task.name for task in sleeper.tasks] == ["snore"]
    run(world, 0.5)
    # Its timeout has come, and its cooldown keeps it from taking the bunk again.
    assert [claim.holder for claim in world.claims_on(bunk)] == [stunned, waiting]
    assert (sleeper.stack, dead.stack) == (["Guest"], ["Dead"])
    assert world.world_values["served"] == served


def test_the_colony_opens_in_the_middle_of_its_raid():
    scene = ms.Sandbox.resume(ms.Library(FOLDER / "colony"), FOLDER / "colony/run.save")
    world = scene.world
    assert world.load_report.notes == []
    assert world.world_values["alarm"] == 1
    assert {claim.purpose for claim in world.claims()} >= {"hide", "aim"}
    scene.run(125)
    assert world.world_values["alarm"] == 0
    assert sum(claim.purpose == "sleep" for claim in world.claims()) == 30


@pytest.mark.parametrize("is_edited", [False, True])
@pytest.mark.parametrize("is_group", [False, True])
def test_the_camp_opens_in_the_middle_of_its_nodes(is_group, is_edited):
    """The edit is found out by fingerprints that the save holds, so this also pins how those are made."""
    text = (FOLDER / "camp/camp.plist").read_text("utf-8")
    library = ms.Library()
    library.load_text(
        "camp.plist", text.replace("({ wait = 1; },", "({ wait = 7; }, { wait = 1; },") if is_edited else text
    )
    if is_group:
        world = ms.World(library)
        run(world, 30)
        world.import_agents((FOLDER / "camp/group.save").read_bytes())
    else:
        world = ms.World.load(library, FOLDER / "camp/world.save")
    tent, camper = world.find(1), world.find(2)
    assert world.load_report.notes == []
    assert [claim.holder for claim in world.claims_on(tent)] == [camper]
    assert camper.stack == ["Camper", "Doze"]

    def said_within(seconds):
        run(world, seconds)
        return [row["name"] for row in world.decode(world.drain_commands())]

    (task,) = camper.tasks
    world.finish_task(task.task)
    assert said_within(0.75) == ["snore"]
    camper.post("DAWN")
    assert said_within(0.75) == []
    assert said_within(0.25) == ["rested", "leave"]
    assert (camper.value("beats"), world.claims_on(tent)) == (10, [])
