"""What a host input that is written in Python may read."""

import copy
import threading

import numpy as np
import pytest

import mindstack as ms

# More than one Chunk, so that threads have work to share.
CROWD = 600
DEFINITIONS = {
    "vocabulary": {"world_values": {"tide": 2}, "values": ["depth", "size"]},
    "machines": {"gauge": {"GLOBAL": {"UPDATE": ["addValue: size 1", "setValue: depth (probe)"]}}},
    "brains": {
        "wader": {
            "behaviours": {
                "swim": {"considerations": [{"input": "probe", "bookends": [0, 200]}]},
                "walk": {"weight": 0.5},
            }
        }
    },
}


def world_with(probe, **options):
    library = ms.Library(DEFINITIONS)
    library.input("probe")(probe)
    return ms.World(library, on_event="raise", **options)


def crowd(world, archetype):
    return world.spawn_many(archetype, positions=np.arange(CROWD)[:, None] * (1, 0, 0), values={"size": 10})


def from_arrays(batch):
    world = batch.world
    return world.positions(batch.agents)[:, 0] + world.values(batch.agents, "size") + world.world_values["tide"]


def from_handles(batch):
    agents = map(batch.world.agent, batch.agents)
    return [agent.position.x + agent.value("size") + batch.world.world_values["tide"] for agent in agents]


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("probe", [from_arrays, from_handles])
def test_an_input_reads_the_world_as_the_tick_began(probe, threads):
    callers = set()

    def watched(batch):
        callers.add(threading.get_ident())
        return probe(batch)

    world = world_with(watched, threads=threads)
    gauges, waders = crowd(world, "gauge"), crowd(world, "wader")
    world.tick(0.125)
    assert np.array_equal(world.values(gauges, "size"), np.full(CROWD, 11))
    assert np.array_equal(world.values(gauges, "depth"), np.arange(CROWD) + 12)
    swims = world.top_states(waders)["activity"] == ms.symbol("swim")
    assert (swims[:88].any(), swims[89:].all()) == (False, True)
    assert callers == {threading.get_ident()}


def test_an_input_reads_every_column():
    def columns(world):
        agent = world.find(7)
        single = [agent.alive, agent.key, agent.position, agent.facing, agent.light, agent.value("size")]
        single += [agent.has_tag("Player"), agent.faction, agent.alert_level, world.time, agent in world]
        reads = [world.alive, world.keys, world.positions, world.facings, world.lights, world.factions]
        arrays = [read([agent]) for read in [*reads, world.alert_levels]]
        arrays += [world.values(agent, "size"), world.have_tag(agent, "Player")]
        return single, [array.tolist() for array in arrays]

    seen = []
    world = world_with(lambda batch: seen.append(columns(batch.world)) or 0)
    world.spawn(key=7, position=(1, 2, 3), tags=["Player"], faction="eels", values={"size": 4}).light = 0.5
    world.spawn("wader")
    world.tick(1)
    assert seen[-1] == columns(world)


def test_an_input_of_a_copy_reads_the_copy():
    world = world_with(from_arrays)
    agent = world.spawn(values={"size": 1})
    twin = copy.deepcopy(agent)
    twin.position = (40, 0, 0)
    assert (agent.evaluate("probe"), twin.evaluate("probe")) == (3, 43)


@pytest.mark.parametrize(
    "call",
    [
        lambda world, agent: world.tick(1),
        lambda world, agent: world.close(),
        lambda world, agent: world.save(),
        lambda world, agent: world.snapshot(),
        lambda world, agent: world.export_agents([]),
        lambda world, agent: world.drain_commands(),
        lambda world, agent: world.world_values.update(tide=0),
        lambda world, agent: agent.set_value("size", 0),
        lambda world, agent: agent.stack,
        lambda world, agent: agent.evaluate("probe"),
    ],
)
def test_an_input_cannot_change_the_world_or_read_a_mind(call):
    world = world_with(lambda batch: call(batch.world, batch.world.agent(batch.agents[0])))
    agent = world.spawn("wader", values={"size": 1})
    with pytest.raises(ms.BusyError, match="cannot call its World"):
        world.tick(1)
    assert (world.time, world.world_values["tide"], agent.value("size")) == (1, 2, 1)


def test_another_thread_cannot_read_while_an_input_runs():
    refusals = []

    def read(world):
        try:
            refusals.append(world.time)
        except ms.BusyError as error:
            refusals.append(str(error))

    def probe(batch):
        thread = threading.Thread(target=read, args=[batch.world])
        thread.start()
        thread.join()
        return 0

    world_with(probe).spawn().evaluate("probe")
    assert refusals == ["another thread is using this World; one thread may use it at a time"]
