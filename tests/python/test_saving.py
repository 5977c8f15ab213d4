import copy
import pickle
import subprocess
import sys
from collections import Counter, deque
from pathlib import Path

import numpy as np
import pytest

import mindstack as ms


class Wander(ms.State):
    def __init__(self):
        self.met = []

    def enter(self, ctx):
        self.task = ctx.push_task("action", "Count")

    def think(self, ctx):
        self.met.append(ctx.random_neighbor())
        ctx.command("greet", number=len(set(self.met)), subject=self.met[0])

    def on_task_finished(self, ctx, result):
        assert result.task == self.task
        ctx.switch_state("Wander")


class Count(ms.Task):
    __slots__ = ("left",)

    def start(self, ctx):
        self.left = 3

    def think(self, ctx):
        self.left -= 1
        return None if self.left else "succeeded"


class Holder(ms.State):
    """Takes its attribute from the class, and shows it there again when it thinks."""

    shown = None

    def enter(self, ctx):
        self.held = Holder.shown

    def think(self, ctx):
        Holder.shown = self.held


class Game:
    def __init__(self):
        self.greetings = 0
        self.library = make_library()
        self.library.command("greet")(self.greet)
        self.world = make_world(self.library)

    def greet(self, ctx):
        self.greetings += 1


def make_library():
    library = ms.Library({"archetypes": {"wanderer": {"ai_type": "Wander", "neighbor_radius": 5}}})
    library.state(Wander)
    library.state(Holder)
    library.task(Count)
    return library


def make_world(library=None):
    world = ms.World(library or make_library(), seed=3)
    world.spawn_many("wanderer", keys=range(1, 6))
    return world


def play(world, ticks=8):
    for _ in range(ticks):
        world.tick(0.125)
    return world.decode(world.drain_commands()), world.state_hash()


def test_loading_and_saving_on_every_frame_changes_nothing():
    world = make_world()
    for _ in range(8):
        world = ms.World.load(world.library, world.save())
        world.tick(0.125)
    assert play(world, 0) == play(make_world())


def test_rollback_replays_the_same():
    world = make_world()
    play(world, 2)
    snapshot = world.snapshot()
    first = play(world)
    world.restore(snapshot)
    assert play(world) == first
    assert world.snapshot(into=snapshot) is snapshot
    assert snapshot.size > 0
    with pytest.raises(ms.ArgumentError):
        make_world().restore(snapshot)


def test_first_difference_names_the_agent():
    world, other = make_world(), make_world()
    assert world.first_difference(other) is world.first_difference(world) is None
    other.find(4).light = 0.5
    assert "key 4" in world.first_difference(other)


def test_files_and_damaged_saves(tmp_path):
    world = make_world()
    world.save_file(tmp_path / "é.save")
    before = world.state_hash()
    assert ms.World.load(world.library, tmp_path / "é.save", threads=2).state_hash() == before
    _, after = play(world)
    with pytest.raises(ms.SaveError):
        world.load_in_place(world.save()[:-1])
    assert world.state_hash() == after
    assert world.load_in_place(str(tmp_path / "é.save")).agents == 5
    assert world.state_hash() == before
    with pytest.raises(ms.FileError):
        world.save_file(tmp_path / "no/folder")


@pytest.mark.parametrize(
    "value",
    [
        [None, True, 2**70, -0.0, float("inf"), 0.1, "é\ud800", b"\xff"],
        {1: (2, [3]), (4, 5): {"list": frozenset({6})}},
        (ms.Vec3(1, 2, 3), Counter("aab"), deque([1], maxlen=4), {7}),
        ms.Message("M", position=ms.Vec3(1, 2, 3)),
        [np.arange(6, dtype=np.float32).reshape(2, 3).T, np.uint64(2**63), np.float64(0.5), np.zeros(0), np.str_("a")],
    ],
    ids=["plain", "nested", "containers", "record", "numpy"],
)
def test_attributes_come_back_with_their_types(value):
    world = ms.World(make_library())
    Holder.shown = value
    world.spawn("Holder")
    ms.World.load(world.library, world.save()).tick(1)
    assert Holder.shown is not value
    assert repr(Holder.shown) == repr(value)


def test_the_hash_does_not_depend_on_the_order_of_a_set():
    def hash_of(items):
        world = ms.World(make_library())
        Holder.shown = set(items)
        world.spawn("Holder")
        return world.state_hash()

    assert list({0, 8}) != list(set([8, 0]))  # noqa: C405
    assert hash_of([0, 8]) == hash_of([8, 0]) != hash_of([0, 9])


def test_what_cannot_be_saved_is_named():
    loop = []
    loop.append(loop)
    for value, message in [
        ({"tools": [1, print]}, r"Holder\.held\.tools\[1\], which is of the type builtin_function.*save\(\)"),
        (loop, r"Holder\.held, which holds itself"),
        (np.array([None]), "ndarray"),
        (ms.World().spawn(), "another World"),
    ]:
        world = ms.World(make_library())
        Holder.shown = value
        world.spawn("Holder")
        with pytest.raises(ms.SaveError, match=message):
            world.save()
        world.tick(1)


def test_a_group_keeps_its_agents_and_tasks_through_export():
    world = make_world()
    play(world, 1)
    group = world.export_agents(world.ids())
    other = ms.World(world.library)
    other.spawn_many(count=7, positions=(99, 0, 0))
    assert other.keys(other.import_agents(group)).tolist() == [1, 2, 3, 4, 5]
    started = other.find(1).tasks[0].task
    ours, theirs = ([(row["key"], row["subject_key"]) for row in play(it, 3)[0]] for it in (world, other))
    assert ours[:10] == theirs[:10]
    assert other.find(1).tasks[0].task != started, "Wander has recognised the end of its task, and begun again"


def test_reload_adopts_a_new_class_and_keeps_the_attributes():
    world = ms.World(make_library())
    Holder.shown = "kept"
    world.spawn("Holder")

    @world.library.state("Holder")
    class Edited(ms.State):
        def think(self, ctx):
            ctx.command(self.held)

    assert world.reload() == world.load_report == ms.LoadReport(1, 1, 0, [])
    assert [row["name"] for row in play(world, 1)[0]] == ["kept"]
    world.library.load({"archetypes": {"broken": {"ai_type": "Nowhere"}}})
    with pytest.raises(ms.DefinitionError):
        world.reload()
    assert [row["name"] for row in play(world, 1)[0]] == ["kept"]


def test_a_state_whose_restore_fails_starts_again():
    world = ms.World(make_library())
    Holder.shown = "old"
    world.spawn("Holder")
    world.library.state("Holder")(type("Edited", (Holder,), {"restore": lambda self, data: data["absent"]}))
    Holder.shown = "new"
    with pytest.raises(KeyError, match="absent"):
        world.reload()
    world.tick(1)
    Holder.shown = None
    world.tick(1)
    assert Holder.shown == "new"


def test_loading_warns_of_states_that_it_drops():
    with pytest.warns(ms.DefinitionWarning, match="Wander"):
        world = ms.World.load(ms.Library({"archetypes": {"wanderer": {}}}), make_world().save())
    assert world.load_report.states_dropped == 5


@pytest.mark.parametrize("ticks", [0, 3])
@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_runs_like_the_original(duplicate, ticks):
    world = make_world()
    world.label = "mine"
    play(world, ticks)
    twin = duplicate(world)
    assert (twin.label, play(twin)) == ("mine", play(world))


@pytest.mark.parametrize("start", [lambda game: game, lambda game: game.world, lambda game: game.library])
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_the_hooks_of_a_copy_act_on_the_copy(duplicate, start):
    game = Game()
    _, twin, agent = duplicate((start(game), game, game.world.find(2)))
    play(twin.world, 1)
    assert (game.greetings, twin.greetings) == (0, 5)
    assert agent == twin.world.find(2)
    assert twin.world.library is twin.library


def test_a_pickle_needs_no_files_or_replaced_hooks_and_keeps_pending_edits(tmp_path):
    (tmp_path / "m.plist").write_text("{ GLOBAL = { UPDATE = (old); }; }")
    library = ms.Library(tmp_path)
    library.command("unused")(lambda ctx: None)
    library.command("unused")(print)
    world = ms.World(library)
    world.spawn("m.plist")
    (tmp_path / "m.plist").unlink()
    library.load_text("m.plist", "{ GLOBAL = { UPDATE = (new); }; }")
    twin = pickle.loads(pickle.dumps(world))
    assert play(twin, 1)[0][0]["name"] == "old"
    twin.reload()
    assert play(twin, 1)[0][0]["name"] == "new"


def test_a_spawned_process_gets_the_same_result():
    program = """
import multiprocessing, test_saving as here
with multiprocessing.get_context("spawn").Pool(1) as pool:
    print(pool.apply(here.play, [here.make_world()]))
"""
    finished = subprocess.run(
        [sys.executable, "-c", program], cwd=Path(__file__).parent, capture_output=True, text=True
    )
    assert finished.stdout == f"{play(make_world())}\n", finished.stderr


def test_worlds_made_from_one_seed_in_two_processes_pick_the_same_neighbors(monkeypatch):
    picks = "print(*(row['subject'] for row in here.play(here.make_world())[0]))"
    outputs = []
    for hash_seed in ("1", "2"):
        monkeypatch.setenv("PYTHONHASHSEED", hash_seed)
        command = [sys.executable, "-c", f"import test_saving as here; {picks}"]
        outputs.append(subprocess.check_output(command, cwd=Path(__file__).parent, text=True))
    assert outputs[0] == outputs[1]
    assert len(set(outputs[0].split())) > 2
