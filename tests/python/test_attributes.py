"""Sets, absent agents and ids in the attributes of Python States and Tasks."""

import copy
import subprocess
import sys

import pytest

import mindstack as ms


class Keeper(ms.State):
    def enter(self, ctx):
        self.held = None


def held_by(world):
    """The one Keeper of a World."""
    (keeper,) = (it for it in world._owner.objects.values() if isinstance(it, Keeper))
    return keeper


@pytest.fixture
def world(library):
    library.state(Keeper)
    world = ms.World(library)
    world.spawn("Keeper", key=1)
    return world


def emptied_set():
    items = set(range(100))
    for item in range(100):
        items.remove(item)
    return items


@pytest.mark.parametrize(
    "save",
    [
        lambda world, _: world.save(),
        lambda world, path: world.save_file(path),
        lambda world, _: world.snapshot(),
        lambda world, _: world.export_agents(world.ids()),
        lambda world, _: world.reload(),
        lambda world, _: world.reload_from(world.library.variant()),
        lambda world, _: copy.deepcopy(world),
    ],
)
def test_each_way_of_saving_warns_of_a_set_once(world, save, tmp_path):
    held_by(world).held = {8, 0}
    world.state_hash()
    with pytest.warns(ms.AgentWarning, match=r"a set in Keeper\.held may come back in another order") as caught:
        for _ in range(2):
            save(world, tmp_path / "save")
    assert len(caught) == 1


@pytest.mark.parametrize(
    "value", [frozenset("ab"), [{"deep": ({1, 2},)}], {frozenset({1, 2})}, {frozenset({1, 2}): 3}, emptied_set()]
)
def test_frozen_nested_and_emptied_sets_warn_too(world, value):
    held_by(world).held = value
    with pytest.warns(ms.AgentWarning, match=r"a set in Keeper\.held ") as caught:
        world.save()
    assert [warning.filename for warning in caught] == [__file__]


def test_a_sandbox_warns_of_a_set_in_a_task(library):
    @library.task
    class Tour(ms.Task):
        def think(self, ctx):
            self.rooms = {"hall", "vault"}

    library.state(type("Guide", (ms.State,), {"enter": lambda self, ctx: ctx.push_task("action", "Tour")}))
    library.load({"scenes": {"one": {"actors": {"it": {"archetype": "Guide", "at": [0, 0]}}}}})
    run = ms.Sandbox(library)
    run.run(1)
    with pytest.warns(ms.AgentWarning, match=r"a set in Tour\.rooms "):
        run.save()


def test_a_hash_of_nested_sets_is_the_same_in_every_process(monkeypatch):
    program = """
import mindstack as ms
library = ms.Library()
@library.state
class S(ms.State):
    def enter(self, ctx): self.held = {frozenset("abc"), frozenset("cde"), ("f", frozenset("gh")), "i", None, ctx.agent}
world = ms.World(library)
world.spawn("S")
print(world.state_hash())
"""
    hashes = set()
    for hash_seed in "123":
        monkeypatch.setenv("PYTHONHASHSEED", hash_seed)
        hashes.add(int(subprocess.check_output([sys.executable, "-W", "error", "-c", program])))
    assert len(hashes) == 1


def moved(world):
    """Another World, with other ids, that has imported the Keeper alone."""
    other = ms.World(world.library)
    other.spawn_many(count=3)
    other.import_agents(world.export_agents(world.find(1)))
    return other


@pytest.mark.parametrize("key", [0, 2])
def test_an_agent_that_stayed_behind_is_none_after_an_import(world, key):
    left, me = world.spawn(key=key), world.find(1)
    held_by(world).held = [left, me, {left: (left,)}, {left}, ms.Message("M", sender=left, subject=me)]
    other = moved(world)
    me = other.find(1)
    assert held_by(other).held == [None, me, {None: (None,)}, {None}, ms.Message("M", subject=me)]


def test_a_removed_agent_keeps_its_handle_in_a_world_and_in_its_copies(library):
    @library.state
    class Watch(ms.State):
        def on_message(self, ctx, message):
            self.marks = [message.subject]

        def think(self, ctx):
            for mark in getattr(self, "marks", ()):
                ctx.command("present" if mark.alive else "absent", number=mark.id)

    def report(world):
        world.tick(1)
        return [(row["name"], row["number"]) for row in world.decode(world.drain_commands())]

    world = ms.World(library)
    mark = world.spawn()
    world.spawn("Watch").send_priority("MARK", subject=mark)
    assert report(world) == [("present", mark.id)]
    mark.remove()
    world.spawn()
    loaded, snapshot = ms.World.load(library, world.save()), world.snapshot()
    assert report(world) == report(loaded) == [("absent", mark.id)]
    world.restore(snapshot)
    assert report(world) == [("absent", mark.id)]
    assert world.state_hash() == loaded.state_hash()


def test_the_handle_of_no_agent_hashes_as_it_loads(world):
    held_by(world).held = world.agent(0)
    loaded = ms.World.load(world.library, world.save())
    assert (held_by(loaded).held, loaded.state_hash()) == (None, world.state_hash())
