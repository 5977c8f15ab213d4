import numpy as np
import pytest

import mindstack as ms

DEFINITIONS = {
    "machines": {
        "talker": {"GLOBAL": {"ENTER": ["say: 2.5 hello"], "PING": ["pong"], "UPDATE": ["tock"]}, "OTHER": {}},
        "walker": {"GLOBAL": {"ENTER": ["pushTask: movement walk"], "TASK_FAILED": ["sulk"]}},
    },
    "brains": {
        "chooser": {
            "behaviours": {
                "rest": {"weight": 0.3},
                "chase": {"context": "single_target", "considerations": [{"input": "appeal"}]},
            }
        }
    },
    "archetypes": {"dot": {"neighbor_radius": 10}, "chooser": {"ai_type": "chooser", "neighbor_radius": 10}},
}


@pytest.fixture
def library():
    library = ms.Library(DEFINITIONS)
    library.input("appeal", takes_target=True)(lambda batch: batch.target_keys / 10)
    return library


@pytest.fixture
def world(library):
    return ms.World(library)


def drained_names(world):
    return world.text(world.drain_commands()["name"]).tolist()


def test_default_settings_are_the_cores():
    assert ms.World().settings == ms.Settings(*ms._core.default_settings)
    chosen = ms.Settings(2**64 - 1, "oolite", "y", 100, 0.5, 11, 12, 13, 14, True)
    assert ms.World(**{name: getattr(chosen, name) for name in chosen.__slots__}).settings == chosen


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"rules": "elite"}, "'elite' is not one of .'standard', 'oolite'"),
        ({"seed": -1}, "seed"),
        ({"threads": 0}, "threads"),
        ({"step_budget": 2**32}, "step_budget"),
        ({"on_event": "shrug"}, "on_event"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(ms.ArgumentError, match=message):
        ms.World(**settings)


def test_an_agents_properties_read_back(world):
    agent = world.spawn("talker", position=np.arange(3), key=2**64 - 1, tags="Red", faction="f", values={"hp": 3})
    assert (agent.position, agent.key, agent.tags, agent.faction) == ((0, 1, 2), 2**64 - 1, {"Red"}, "f")
    agent.position += (1, 1, 1)
    agent.facing, agent.light, agent.faction, agent.route = (0, 5, 0), 0.5, None, [(1, 0, 0)]
    agent.set_value("hp", agent.value("hp") + 1)
    agent.set_tag("Red", False)
    agent.control_machine("setStateTo: OTHER")
    assert (agent.position, agent.facing, agent.light, agent.route) == ((1, 2, 3), (0, 1, 0), 0.5, ((1, 0, 0),))
    assert (agent.value("hp"), agent.has_tag("Red"), agent.faction) == (4, False, "")
    assert (agent.state, agent.activity, agent.states[0].kind) == ("talker", "OTHER", ms.StateKind.MACHINE)
    assert "hp" in world.value_names
    world.set_stance("f", "g", "enemy")
    assert (world.stance("f", "g"), world.stance("g", "f")) == ("enemy", "neutral")


def test_handles_act_as_ids(world):
    first, second = world.spawn(key=5), world.spawn()
    ids = world.ids()
    assert {first: 1}[world.find(5)] == {first.id: 1}[first] == 1
    assert sorted([second, first]) == list(world) == ids.tolist()
    assert (ids == second).tolist() == [False, True]
    assert np.array([first, second]).tolist() == ids.tolist()
    assert world.agent(ids[1]) == second != first
    assert (world.find(6), len(world)) == (None, 2)

    stranger = ms.World().spawn()
    assert stranger.id == first.id
    assert stranger != first
    assert stranger not in world
    with pytest.raises(ms.ArgumentError, match="another World"):
        world.positions([stranger])


def test_a_stale_agent_raises_alone_and_is_skipped_in_bulk(world):
    ids = world.spawn_many(count=3)
    gone = world.agent(ids[1])
    gone.remove()
    world.spawn()
    assert not gone.alive
    with pytest.raises(ms.StaleAgentError):
        gone.post("PING")
    assert world.set_lights(ids, 0.5).tolist() == [1]
    assert world.alive(ids).tolist() == [True, False, True]
    with pytest.warns(ms.AgentWarning, match=r"rows \[1\]"):
        assert world.lights(ids).tolist() == [0.5, 0, 0.5]
    assert (world.remove(ids).tolist(), len(world)) == ([1], 1)


@pytest.mark.parametrize(
    "call",
    [
        lambda world, nobody: world.set_dormant(nobody),
        lambda world, nobody: world.set_factions(nobody, "blue"),
        lambda world, nobody: world.set_positions(nobody, (1, 2, 3)),
        lambda world, nobody: world.post(nobody, "PING"),
        lambda world, nobody: world.send_priority(nobody, "PING"),
        ms.World.remove,
        ms.World.alive,
        ms.World.export_agents,
    ],
)
def test_a_lookup_that_found_nobody_does_not_stand_for_everyone(world, call):
    world.spawn("talker", key=1)
    before = world.state_hash()
    with pytest.raises(TypeError, match="not None"):
        call(world, world.find(99))
    assert world.state_hash() == before


@pytest.mark.parametrize(("word", "key"), [("friendly", 3), ("friend", 3), ("neutral", 2), ("enemy", 4), ("any", 2)])
def test_commands_and_brains_have_the_same_words_for_stances(word, key):
    aim = {"context": "single_target", "target_stance": word, "on_start": ["aim"]}
    aim["considerations"] = [{"input": "distance", "bookends": [0, 20], "curve": "falling"}]
    finder = {"GLOBAL": {"UPDATE": [f"findNearest: {word}"], "TARGET_FOUND": ["aim"]}}
    kinds = {name: {"ai_type": name, "faction": "us", "neighbor_radius": 20} for name in ("finder", "aimer")}
    library = ms.Library(
        {"machines": {"finder": finder}, "brains": {"aimer": {"behaviours": {"aim": aim}}}, "archetypes": kinds}
    )
    for archetype in kinds:
        world = ms.World(library)
        world.set_stance("us", "them", "enemy")
        world.spawn(archetype)
        for place, faction in [(2, "others"), (3, "us"), (4, "them")]:
            world.spawn(position=(place, 0, 0), key=place, faction=faction)
        world.tick(0.125)
        assert world.drain_commands()["subject_key"].tolist() == [key], archetype


def test_columns_go_in_and_out_in_any_layout(world):
    ids = world.spawn_many("talker", keys=[7, 8, 9], facings=(0, 2, 0))
    positions = np.arange(18.0).reshape(3, 6)[:, ::2]
    world.set_positions(ids[::-1], positions)
    world.set_values(world.ids(), "hp", [1, 2, 3])
    world.set_alert_levels(ids.astype(np.int64), [4, 5, 6])
    world.set_tags(ids[:1], "Red")
    world.set_factions(ids[1], "blue")
    world.set_facings(ids[2:], [(0, 0, 3)])
    assert world.positions().tolist() == positions[::-1].tolist()
    assert world.facings().tolist() == [[0, 1, 0], [0, 1, 0], [0, 0, 1]]
    assert (world.keys().tolist(), world.values(ids, "hp").tolist()) == ([7, 8, 9], [1, 2, 3])
    assert (world.alert_levels().tolist(), world.have_tag(ids, "Red").tolist()) == ([4, 5, 6], [True, False, False])
    assert world.text(world.factions()).tolist() == ["", "blue", ""]
    assert world.decode(world.top_states(ids[0])) == [
        {
            "name": "talker",
            "kind": "machine",
            "rung": -1,
            "entered": True,
            "machine": "talker",
            "activity": "GLOBAL",
            "suspended_machines": 0,
            "target": 0,
        }
    ]


def test_empty_arrays_are_fine(world):
    assert len(world.spawn_many(positions=[])) == len(world.set_positions([], [])) == len(world.post([], [])) == 0
    assert world.positions().shape == (0, 3)
    assert world.decode(world.drain_commands()) == world.text([]).tolist() == []
    assert world.all_neighbors().offsets.tolist() == [0]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda world, ids: world.set_positions(ids, np.ones((2, 2))), ms.ArgumentError, r"shape \(2, 3\)"),
        (lambda world, ids: world.set_positions(ids, np.ones(6)), ms.ArgumentError, "shape"),
        (lambda world, ids: world.set_positions(ids, [[1, 1, 1], [1e300, 0, 0]]), ms.ArgumentError, "key 2.*finite"),
        (lambda world, ids: world.set_positions(ids.astype(float), (1, 1, 1)), TypeError, "whole number"),
        (lambda world, ids: world.post(ids, ["A", "B", "C"]), ms.ArgumentError, "3 rows"),
        (lambda world, ids: world.spawn_many(count=2, keys=[]), ms.ArgumentError, "0 keys"),
        (lambda world, ids: world.spawn(position=(1, 2)), TypeError, "three numbers"),
        (lambda world, ids: world.spawn(7), TypeError, "must be a str"),
        (lambda world, ids: world.spawn("gaurd"), ms.ArgumentError, "did you mean 'guard'"),
        (lambda world, ids: world.tick(float("nan")), ms.ArgumentError, "finite"),
    ],
)
def test_a_bad_call_changes_nothing(world, call, error, message):
    ids = world.spawn_many(keys=[1, 2])
    before = world.state_hash()
    with pytest.raises(error, match=message):
        call(world, ids)
    assert world.state_hash() == before


def test_rows_are_the_callers_own(world):
    agent = world.spawn("talker", key=9)
    assert world.waiting_commands == 1
    rows = world.drain_commands()
    world.spawn_many("talker", 100)
    assert len(world.drain_commands(60)) == 60
    assert rows.flags.writeable
    assert rows["name"] == ms.symbol("say:") == world.symbol("say:")
    (row,) = world.decode(rows)
    assert (row["agent"], row["key"], row["text"], row["number"], row["kind"]) == (
        agent,
        9,
        "2.5 hello",
        2.5,
        "command",
    )


def test_messages_in_bulk_carry_their_columns(world):
    ids = world.spawn_many("talker", 2)
    first, second = world
    world.drain_commands()
    world.post(ids, ["A", "B"], sender=ids[::-1], subject=first, position=(1, 2, 3), number=[4, 5], incident=6)
    assert first.inbox == [ms.Message("A", second, first, (1, 2, 3), 4, 6)]
    assert second.inbox == [ms.Message("B", first, first, (1, 2, 3), 5, 6)]
    world.send_priority(ids, ms.symbol("PING"))
    first.send_priority("PING")
    assert drained_names(world) == ["pong"] * 3


def test_dormant_and_slow_agents_think_less(world):
    dormant, slow, usual = (world.spawn("talker") for _ in range(3))
    world.set_dormant(dormant)
    world.set_think_interval([slow], 1, phases=0.5)
    world.drain_commands()
    for _ in range(16):
        world.tick(0.125)
    agents = world.drain_commands()["agent"]
    assert [np.count_nonzero(agents == agent) for agent in (dormant, slow, usual)] == [0, 2, 16]


def test_neighbors_equal_brute_force(world):
    points = np.random.default_rng(3).integers(0, 60, (300, 3))
    ids = world.spawn_many("dot", positions=points)
    near = ((points[:, None] - points) ** 2).sum(axis=2) < 100
    assert sorted(world.agents_around(points[0], 10)) == sorted(ids[near[0]])
    np.fill_diagonal(near, False)
    agents, offsets, neighbors = world.all_neighbors()
    assert agents.tolist() == ids.tolist()
    assert [sorted(each) for each in np.split(neighbors, offsets[1:-1])] == [sorted(ids[row]) for row in near]
    assert sorted(world.neighbors(ids[0])) == sorted(ids[near[0]])


def test_neighbor_rows_index_the_agents_that_were_given(world):
    assert [each.tolist() for each in world.neighbor_rows()] == [[0], []]
    random = np.random.default_rng(4)
    points = random.integers(0, 60, (300, 3))
    ids = world.spawn_many("dot", positions=points)
    near = ((points[:, None] - points) ** 2).sum(axis=2) < 100
    np.fill_diagonal(near, False)
    for chosen in (np.arange(300), random.permutation(300), random.permutation(300)[:100]):
        offsets, rows = world.neighbor_rows(ids[chosen])
        assert rows.dtype == offsets.dtype == np.uint32
        expected = [np.flatnonzero(row).tolist() for row in near[np.ix_(chosen, chosen)]]
        assert [sorted(each) for each in np.split(rows, offsets[1:-1])] == expected
    assert np.array_equal(ids[world.neighbor_rows().rows], world.all_neighbors().neighbors)

    with pytest.raises(ms.ArgumentError, match="in both row 0 and row 2"):
        world.neighbor_rows(ids[[5, 6, 5]])
    world.remove(ids[0])
    with pytest.warns(ms.AgentWarning, match="have empty lists"):
        offsets, rows = world.neighbor_rows(ids)
    assert offsets[1] == 0
    assert 0 not in rows


def test_a_brain_asks_a_python_input_and_explains_itself(world):
    chooser = world.spawn("chooser")
    plain, lovely = world.spawn(key=1), world.spawn(key=8)
    world.tick(0.1)
    assert (chooser.activity, chooser.states[-1].target) == ("chase", lovely)
    options = {option.target: option for option in chooser.explain()}
    assert [options[target].wins for target in (None, plain, lovely)] == [False, False, True]
    assert options[lovely].considerations == [ms.Consideration("appeal", pytest.approx(0.8), pytest.approx(0.8))]


@pytest.mark.parametrize(("answer", "error"), [(None, TypeError), ([1, 2, 3], ms.ArgumentError)])
def test_an_input_must_answer_each_row(library, answer, error):
    library.input("appeal", takes_target=True)(lambda batch: answer)
    world = ms.World(library)
    world.spawn_many("chooser", 2)
    with pytest.raises(error, match="the result of <lambda>"):
        world.tick(0.1)


def test_the_host_carries_out_a_task(world):
    walker = world.spawn("walker")
    world.tick(0.125)
    rows = world.drain_commands()
    assert rows["kind"].tolist() == [ms.CommandKind.TASK_START]
    assert (world.open_host_tasks() == rows).all()
    assert walker.tasks == [ms.TaskInfo(rows["task"][0], "walk", "movement", "walker", True, True)]
    world.finish_task(rows["task"], "failed")
    world.tick(0.125)
    assert drained_names(world) == ["sulk"]


def test_queries_are_answered_by_callback_or_later():
    def scene(**options):
        world = ms.World(**options)
        thieves = [world.spawn(position=(3, y, 0), tags=["Player"], key=y + 2) for y in (-1, 1)]
        return world, world.spawn("guard"), thieves

    world, guard, thieves = scene(answer_queries=lambda queries: queries["subject_key"] == 3)
    world.tick(0.1)
    assert guard.seen == thieves[1:]

    world, guard, thieves = scene(buffered_queries=True)
    world.tick(0.1)
    assert (guard.seen, world.waiting_queries) == ([], 2)
    queries = world.drain_queries()
    assert (queries["kind"] == ms.QueryKind.SIGHT).all()
    assert (queries["agent"] == guard).all()
    world.answer_queries(queries["id"], queries["from"][:, 1] < 0)
    world.tick(0.1)
    assert guard.seen == thieves[:1]


def test_tracing_and_why(world):
    guard, _ = world.spawn("guard"), world.spawn("guard")
    world.start_tracing(agents=[guard])
    guard.raise_stimulus("projectile", position=(1, 2, 3))
    world.tick(0.5)
    world.stop_tracing()
    trace = world.trace()
    assert (len(trace), set(trace["agent"])) == (world.trace_count, {guard})
    assert len(world.trace(skip=1)) == len(trace) - 1
    pushes = trace[trace["kind"] == ms.TraceKind.PUSH]
    assert world.text(pushes["name"]).tolist() == ["Suspicious", "Searching", "AgitatedSearching"]
    (stimulus,) = (row for row in world.decode(trace) if row["kind"] == "stimulus")
    assert (stimulus["time"], stimulus["name"], stimulus["position"]) == (0.5, "projectile", [1, 2, 3])
    assert "projectile" in guard.why()


def test_vectors_do_arithmetic():
    v = ms.Vec3(3, 0, 4)
    assert (v + v, (1, 1, 1) - v, 2 * v, v / 2, -v) == ((6, 0, 8), (-2, 1, -3), (6, 0, 8), (1.5, 0, 2), (-3, 0, -4))
    assert (v.length(), v.distance((3, 2, 4)), v.cross((0, 1, 0)), v.normalized()) == (5, 2, (-4, 0, 3), (0.6, 0, 0.8))
    assert ms.Vec3().normalized() == (0, 0, 0)
    assert (ms.sin_degrees(30), ms.cos_degrees(60), ms.atan2_degrees(1, 1)) == pytest.approx((0.5, 0.5, 45))


def test_large_drains_stay_the_callers_own():
    machine = {"GLOBAL": {"UPDATE": ["ping: 1", "setStateTo: B"]}, "B": {"UPDATE": ["ping: 2"]}}
    world = ms.World(ms.Library({"machines": {"pinger": machine}}))
    ids = world.spawn_many("pinger", 6000)
    world.tick(0.125)
    assert world.drain_commands(10)["agent"].tolist() == ids[:10].tolist()
    kept = world.drain_commands()["number"]
    for _ in range(4):
        world.tick(0.125)
        rows = world.drain_commands()
        assert rows["agent"].tolist() == ids.tolist()
        assert set(rows["number"]) == {2}
        rows["number"] = 7
    world.close()
    del world
    assert kept.tolist() == [1] * 5990
