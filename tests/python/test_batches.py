"""Batched commands and States that are written in Python."""

import copy
import gc
import pickle
import threading
import traceback
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import mindstack as ms

MINER = {"GLOBAL": {"UPDATE": ["dig: 2 deep"], "GOLD": ["cheer"], "GEM": ["pushState: Admire"]}}


class Admire(ms.State):
    def enter(self, ctx):
        self.payload = ctx.payload


def mine(dig, count=4, **options):
    library = ms.Library({"machines": {"miner": MINER}})
    library.state(Admire)
    library.batched_command("dig:")(dig)
    world = ms.World(library, **options)
    world.spawn_many("miner", keys=range(1, count + 1), values={"ore": 1})
    return world


def meadow(graze, count=3, **options):
    library = ms.Library()
    library.batched_state("Graze", **options)(graze)
    library.flow("day", "Graze", {"Graze": {"full": "Idle"}})
    world = ms.World(library)
    world.spawn_many("day", keys=range(1, count + 1), values={"fed": 1})
    return world


def cheering(world):
    return world.drain_commands()["key"].tolist()


def odd_keys_strike_gold(batch):
    batch.reply("GOLD", where=batch.keys % 2 == 1)


def graze_by_key(batch):
    fed = batch.values("fed") + batch.keys * batch.dt
    batch.set_values("fed", fed)
    batch.reply("full", fed > 5)


def test_one_call_has_the_columns_of_all_agents():
    seen = []

    def dig(batch):
        places = batch.world.positions(batch.agents)
        seen.append((batch, batch.dt, batch.time_in_state, batch.rows(), batch.values("ore"), places))

    world = mine(dig)
    world.set_positions(world.ids(), (1, 2, 3))
    world.tick(0.25)
    [(batch, dt, time_in_state, rows, ore, places)] = seen
    assert (len(batch), batch.name, batch.text, batch.number, batch.world) == (4, "dig:", "2 deep", 2, world)
    assert (batch.agents.tolist(), batch.keys.tolist()) == (world.ids().tolist(), [1, 2, 3, 4])
    assert (dt.tolist(), time_in_state.tolist(), ore.tolist()) == ([0.25] * 4, [0] * 4, [1] * 4)
    assert [(row["name"], row["key"]) for row in world.decode(rows)] == [("dig:", key) for key in (1, 2, 3, 4)]
    assert places.tolist() == [[1, 2, 3]] * 4
    assert repr(batch) == "<Batch of 4 for 'dig:'>"


@pytest.mark.parametrize(
    ("where", "keys"),
    [
        (None, [1, 2, 3, 4]),
        (np.array([False, True, False, True]), [2, 4]),
        (np.tile([True, False], 4)[::-2], []),
        ([True, False, False, False], [1]),
        (True, [1, 2, 3, 4]),
        (np.False_, []),
        ([3, 0], [1, 4]),
        (np.array([2], np.uint8), [3]),
        (range(2), [1, 2]),
        (1, [2]),
        ([], []),
    ],
)
def test_the_chosen_rows_handle_their_reply_in_the_same_tick(where, keys):
    world = mine(lambda batch: batch.reply("GOLD", where))
    world.tick(0.125)
    assert cheering(world) == keys


def test_a_row_keeps_its_last_reply():
    def dig(batch):
        batch.reply("GEM", number=1)
        batch.reply("GOLD", [0, 1, 2])
        batch.reply("", [1])

    world = mine(dig)
    world.tick(0.125)
    assert (cheering(world), [agent.state for agent in world]) == ([1, 3], ["miner"] * 3 + ["Admire"])


def test_a_reply_has_none_of_an_earlier_ones_payload():
    def dig(batch):
        batch.reply("GOLD", [0, 1], number=1)
        batch.reply("", [2], number=2)
        batch.reply("GEM")

    world = mine(dig)
    world.tick(0.125)
    assert [state.payload.number for state in world._owner.objects.values()] == [0] * 4


@pytest.mark.parametrize(("registered", "written"), [("dig", "dig: 2"), ("dig:", "dig")])
def test_a_name_that_differs_only_by_its_colon_is_warned_of(registered, written):
    library = ms.Library({"machines": {"miner": {"GLOBAL": {"UPDATE": [written]}}}})
    library.batched_command(registered)(print)
    with pytest.warns(ms.DefinitionWarning, match=f"becomes a row; the batched command is '{registered}'"):
        ms.World(library)


def test_a_payload_has_an_item_for_all_or_for_every_row():
    def dig(batch):
        batch.reply("GEM", [0], subject=batch.world.find(4), position=(1, 2, 3), number=7)
        unchosen = np.nan
        places = np.arange(12).reshape(4, 3)
        batch.reply("GEM", [2, 1], subject=batch.agents[::-1], position=places, number=[unchosen, 1, 2, unchosen])

    world = mine(dig)
    world.tick(0.125)
    payloads = [state.payload for state in world._owner.objects.values()]
    assert [(it.subject.key, it.position, it.number) for it in payloads] == [
        (4, (1, 2, 3), 7),
        (3, (3, 4, 5), 1),
        (2, (6, 7, 8), 2),
    ]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda it: it.reply("GOLD", [True]), ms.ArgumentError, r"4 rows, but the mask has the shape \(1,\)"),
        (lambda it: it.reply("GOLD", [0, 4]), ms.ArgumentError, "no row 4; its rows are 0 to 3"),
        (lambda it: it.reply("GOLD", [0, -1]), ms.ArgumentError, "no row -1"),
        (lambda it: it.reply("GOLD", [0.5]), TypeError, "a mask or the numbers of rows"),
        (lambda it: it.reply("GOLD", [[0]]), TypeError, "a mask or the numbers of rows"),
        (lambda it: it.reply(7), TypeError, "a name must be a str"),
        (lambda it: it.reply("GOLD", [0, 1], number=[1, 2]), ms.ArgumentError, r"number must have the shape \(4,\)"),
        (lambda it: it.reply("GOLD", number=[1, 2, 3, np.nan]), ms.ArgumentError, "finite"),
        (lambda it: it.reply("GOLD", position=(1, 2)), ms.ArgumentError, "position must have the shape"),
        (lambda it: it.reply("GOLD", subject=it.agents[:2]), ms.ArgumentError, "4 rows, but subject has 2"),
        (lambda it: it.reply("GOLD", subject=np.arange(4)), ms.ArgumentError, "needs agents' ids, and 1 is none"),
        (lambda it: it.reply("GOLD", subject=ms.World().spawn()), ms.ArgumentError, "another World"),
        (lambda it: it.values("oar"), ms.ArgumentError, "'oar'"),
        (lambda it: it.set_values("ore", [1, 2]), ms.ArgumentError, r"values must have the shape \(4,\)"),
        (lambda it: it.set_values("ore", [5, 5, 5, np.inf]), ms.ArgumentError, "finite"),
        (lambda it: it.world.spawn(), ms.BusyError, "may only read it"),
        (lambda it: it.world.find(1).why(), ms.BusyError, "cannot call its World"),
    ],
)
def test_a_refused_call_changes_nothing(call, error, words):
    def dig(batch):
        with pytest.raises(error, match=words):
            call(batch)

    world = mine(dig)
    world.tick(0.125)
    assert (cheering(world), world.values(None, "ore").tolist()) == ([], [1] * 4)


def test_a_state_keeps_values_and_ends_with_its_reply():
    times = []

    def graze(batch):
        times.append((batch.name, batch.time_in_state.tolist()))
        graze_by_key(batch)

    world = meadow(graze)
    for _ in range(2):
        world.tick(1)
    assert times == [("Graze", [1] * 3), ("Graze", [2] * 3)]
    assert world.values(None, "fed").tolist() == [3, 5, 7]
    assert [agent.state for agent in world] == ["Graze", "Graze", "Idle"]


def test_a_hooks_command_is_a_batch_of_one(library):
    seen = []

    @library.batched_command("*")
    def anything(batch):
        seen.append((len(batch), batch.name, batch.text, batch.rows()["position"].tolist()))
        batch.reply("made up too")

    @library.state
    class Caller(ms.State):
        def think(self, ctx):
            ctx.command("wave", "made up", position=(1, 2, 3))
            seen.append(ctx.time)

        def on_message(self, ctx, message):
            seen.append(message.name)

    world = ms.World(library)
    world.spawn("Caller")
    world.tick(1)
    assert seen == [(1, "wave", "made up", [[1, 2, 3]]), 1, "made up too"]


def test_a_batch_can_read_a_world_that_is_closing(library):
    seen = []
    library.load({"machines": {"m": {"GLOBAL": {"EXIT": ["wave: twice"]}}}})
    library.batched_command("wave:")(lambda it: seen.append((it.name, it.text, it.world.keys(it.agents).tolist())))
    with ms.World(library) as world:
        world.spawn("m", key=7)
    assert seen == [("wave:", "twice", [7])]


def test_a_batch_says_what_it_lacks_while_a_sandbox_is_made():
    library, numbers = ms.scene_library("patrol"), []

    @library.batched_command("wave:")
    def wave(batch):
        with pytest.raises(ms.BusyError, match="still being made"):
            batch.world.keys(batch.agents)
        numbers.append((batch.name, batch.text, batch.number))

    library.load({"machines": {"m": {"GLOBAL": {"ENTER": ["wave: 2"]}}}})
    ms.Sandbox(library.variant({"archetypes.drone.ai_type": "m"}))
    assert numbers == [("wave:", "2", 2)] * 3


def test_an_exception_is_a_fault_of_that_batch_alone():
    failed = []

    def dig(batch):
        batch.reply("GOLD")
        batch.set_values("ore", 9)
        if not failed:
            failed.extend(batch.keys.tolist())
            raise KeyError("cave-in")

    world = mine(dig, 17000, max_events=17000)
    with pytest.raises(KeyError, match="cave-in") as raised:
        world.tick(0.125)
    assert traceback.extract_tb(raised.tb)[-1].name == "dig"
    assert [event.key for event in world.drain_events()] == failed
    others = sorted(set(range(1, 17001)) - set(failed))
    assert cheering(world) == world.keys()[world.values(None, "ore") == 9].tolist() == others != []
    world.tick(0.125)
    assert len(cheering(world)) == 17000


def test_a_result_or_a_mask_of_integers_is_not_taken_for_an_answer():
    with pytest.raises(TypeError, match=r"answers with batch\.reply, so it must return None, not 'full'"):
        meadow(lambda batch: "full", 1).tick(1)
    with pytest.raises(ms.ArgumentError, match=r"row 1 twice; .* astype\(bool\)"):
        meadow(lambda batch: batch.reply("full", np.array([1, 0, 1], np.uint8)), 3).tick(1)


def test_rows_may_be_given_as_np_where_gives_them():
    world = mine(lambda batch: batch.reply("GOLD", np.where(batch.keys == 2)))
    world.tick(0.125)
    assert cheering(world) == [2]


def test_a_state_that_is_no_longer_batched_starts_again_and_the_report_says_why():
    batched, plain = ms.Library(), ms.Library()
    batched.batched_state("Graze")(lambda batch: None)
    plain.state("Graze")(type("Graze", (ms.State,), {}))
    world = ms.World(batched)
    cow = world.spawn("Graze")
    assert "saved with no fields, as a batched State is" in world.reload_from(plain).notes[0]
    assert cow.stack == ["Graze"]


def test_a_states_fault_names_the_line_that_registered_it():
    world = meadow(lambda batch: 1 / 0, 1)
    with pytest.raises(ZeroDivisionError):
        world.tick(1)
    assert [(it.kind, it.state, it.file) for it in world.drain_events()] == [("fault", "Graze", __file__)]


def test_ctrl_c_skips_the_batched_thinks_that_are_left():
    sizes = []

    def graze(batch):
        sizes.append(len(batch))
        if len(sizes) == 1:
            raise KeyboardInterrupt

    world = meadow(graze, 17000)
    with pytest.raises(KeyboardInterrupt):
        world.tick(1)
    assert len(sizes) == 1
    world.tick(1)
    assert sum(sizes[1:]) == 17000


def test_a_batch_works_only_in_its_own_call_and_its_arrays_are_copies():
    kept, refused = [], []

    def try_batch(batch):
        for call in (lambda: batch.reply("GOLD"), lambda: batch.dt, batch.rows, lambda: batch.set_values("ore", 0)):
            with pytest.raises(ms.BusyError, match="a batch works only inside the call"):
                call()
        refused.append(batch)

    def dig(batch):
        for earlier in kept:
            try_batch(earlier)
        kept.append(batch)
        thread = threading.Thread(target=try_batch, args=[batch])
        thread.start()
        thread.join()
        batch.agents[:] = 0
        batch.reply("GOLD", [0])

    world = mine(dig)
    for _ in range(2):
        world.tick(0.125)
    assert cheering(world) == [1, 1]
    world.close()
    try_batch(kept[0])
    assert (len(refused), kept[0].keys.tolist(), kept[0].name) == (4, [1, 2, 3, 4], "dig:")


def test_a_cycle_through_a_kept_batch_is_collected():
    def build():
        kept = []
        world = mine(kept.append)
        world.tick(0.125)
        return weakref.ref(world)

    reference = build()
    gc.collect()
    assert reference() is None


def test_batches_run_on_the_calling_thread_and_equal_plain_callbacks():
    threads = set()

    def dig(batch):
        threads.add(threading.get_ident())
        odd_keys_strike_gold(batch)

    batched, plain = mine(dig, 9000, threads=2), mine(dig, 9000)
    plain.library.command("dig:")(lambda ctx: ctx.agent.key % 2 and ctx.send_priority(ctx.agent, "GOLD"))
    plain.reload()
    for world in (batched, plain):
        world.tick(0.125)
    assert cheering(batched) == cheering(plain) == list(range(1, 9001, 2))
    assert (batched.first_difference(plain), threads) == (None, {threading.get_ident()})


@pytest.mark.parametrize(
    "clone",
    [
        copy.deepcopy,
        lambda world: pickle.loads(pickle.dumps(world)),
        lambda world: ms.World.load(world.library.variant(), world.save()),
    ],
)
@pytest.mark.parametrize("build", [lambda: mine(odd_keys_strike_gold), lambda: meadow(graze_by_key)])
def test_a_copy_goes_on_alike(build, clone):
    world = build()
    world.tick(1)
    world.drain_commands()
    twin = clone(world)
    for each in (world, twin):
        each.tick(1)
    assert (twin.first_difference(world), cheering(twin)) == (None, cheering(world))


def test_a_batched_hook_and_a_plain_one_replace_each_other(library):
    library.command("dig:")(lambda ctx: None)
    library.batched_command("dig:")(odd_keys_strike_gold)
    library.batched_state("Admire")(lambda batch: None)
    library.state(Admire)
    library.batched_state("Gone")(lambda batch: None)
    library.remove("states", "Gone")
    library.load({"machines": {"miner": MINER}})
    world = ms.World(pickle.loads(pickle.dumps(library)))  # A lambda that was still held could not be pickled.
    world.spawn_many("miner", keys=[1, 2])
    world.tick(0.125)
    assert cheering(world) == [1]


def test_a_reload_keeps_the_state_and_takes_the_new_function():
    world = meadow(graze_by_key)
    world.tick(1)
    world.library.batched_state("Graze")(lambda batch: batch.set_values("fed", batch.time_in_state))
    assert world.reload().states_dropped == 0
    world.tick(1)
    assert world.values(None, "fed").tolist() == [2] * 3


def test_the_decorators_take_a_functions_name_and_refuse_a_state_class(library):
    assert library.batched_state(graze_by_key) is graze_by_key
    assert "graze_by_key" in library.names("states")
    with pytest.raises(TypeError, match="a batch needs a function"):
        library.batched_state(Admire)
    with pytest.raises(TypeError, match="not a name or a function"):
        library.batched_command(7)


def test_lint_knows_what_is_registered(library, tmp_path):
    file = tmp_path / "farm.plist"
    file.write_text("""{ mindstack = 1; vocabulary = { commands = (moo); };
        machines = { cow = { GLOBAL = { ENTER = (moo, chew, "pushState: Graze"); }; }; }; }""")
    assert {"'chew'", "'Graze'"} <= {word.strip(";,") for it in ms.lint(file) for word in it.message.split()}
    library.batched_command("chew")(odd_keys_strike_gold)
    library.batched_state("Graze")(graze_by_key)
    assert ms.lint(file, library=library) == []


def doze(batch):
    batch.reply("rested", batch.time_in_state > 1)


def test_a_sandbox_and_a_sweep_run_them():
    library = ms.scene_library("patrol")
    library.batched_state("Doze")(doze)
    library.flow("shift", "Doze", {"Doze": {"rested": "Idle"}})
    library = library.variant({"archetypes.drone.ai_type": "shift"})
    summary = ms.Sandbox(library).run(3)
    assert summary.states["Doze"] > 0 < summary.states["Idle"]
    with ThreadPoolExecutor(1) as threads:
        for executor in (threads, None):
            assert [row["hash"] for row in ms.sweep(library, {"all": {}}, [0], executor, seconds=3)] == [summary.hash]
