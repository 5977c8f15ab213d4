"""Blackboards, world values, relations, claims and expressions, as a Python host and Python States use them."""

import copy
import math
import pickle

import numpy as np
import pytest

import mindstack as ms
from mindstack.testing import ScriptedHost, run_until

VILLAGE = {
    "vocabulary": {
        "world_values": {"hour": 6, "grain": 0},
        "relations": ["opinion"],
        "constants": {"grumpy": 2},
        "claims": ["sit"],
        "spawns": ["chick"],
        "tags": ["Food", "Ripe", "Rotten"],
    },
    "machines": {
        "villager": {
            "GLOBAL": {
                "NOTE": ["setTarget: sender", "remember: food", "addValue: target.relation.opinion 2"],
                "FETCH": ["setTarget: food", "take"],
                "SIT": ["setTarget: sender", "claim: sit"],
                "CLAIMED": ["setStateTo: SEATED"],
                "CLAIM_REFUSED": ["setStateTo: STANDING"],
                "HARVEST": ["addValue: world.grain 3", "check: (world.hour > 12) LATE"],
                "HATCH": ["spawn: chick"],
            },
            "SEATED": {},
            "STANDING": {},
        },
        "chick": {"GLOBAL": {"ENTER": ["cheep"]}},
    },
    "archetypes": {
        "villager": {
            "ai_type": "villager",
            "blackboard": ["food", "bed"],
            "neighbor_radius": 10,
            "values": {"hunger": 20, "mood": "grumpy"},
        },
        "bench": {"capacities": {"sit": 2}},
        "chick": {"ai_type": "chick"},
    },
}


@pytest.fixture
def library():
    return ms.Library(VILLAGE)


@pytest.fixture
def world(library):
    return ms.World(library, on_event="raise")


@pytest.fixture
def ann(world):
    return world.spawn("villager", key=1)


@pytest.fixture
def bob(world):
    return world.spawn("villager", key=2, position=(3, 4, 0))


def thinking(library, think, **options):
    """A World with the State `Probe`, and the list of what its `think` has returned."""
    results = []

    @library.state
    class Probe(ms.State):
        def think(self, ctx):
            results.append(think(ctx))

    library.load({"archetypes": {"probe": {"ai_type": "Probe", "neighbor_radius": 10}}})
    return ms.World(library, **{"on_event": "raise"} | options), results


# The blackboard


def test_an_entry_holds_an_agent_a_place_or_both(world, ann, bob):
    world.tick(2)
    ann.blackboard["food"] = bob
    ann.blackboard["bed"] = np.array([1, 2, 3])
    assert ann.blackboard == {"food": ms.Recollection(bob, None, 2), "bed": ms.Recollection(None, (1, 2, 3), 2)}
    ann.blackboard["food"] = ms.Recollection(bob, ms.Vec3(7, 8, 9), time=100)
    assert ann.blackboard["food"] == ms.Recollection(bob, (7, 8, 9), 2)
    ann.blackboard["food"] = world.ids()[1]
    assert ann.blackboard["food"].agent == bob
    assert bob.blackboard == {}


def test_an_empty_entry_is_a_missing_key(world, ann, bob):
    assert sorted(world.blackboard_names) == ["bed", "food"]
    assert ("food" in ann.blackboard, ann.blackboard.get("food"), len(ann.blackboard)) == (False, None, 0)
    with pytest.raises(KeyError, match="food"):
        ann.blackboard["food"]
    with pytest.raises(KeyError, match="food"):
        del ann.blackboard["food"]
    for forget in (lambda it: it.pop("food"), lambda it: it.update(food=None), lambda it: it.clear()):
        ann.blackboard["food"] = bob
        assert list(ann.blackboard) == ["food"]
        forget(ann.blackboard)
        assert not ann.blackboard


def test_a_misspelt_entry_is_an_error_and_not_an_empty_one(world, ann):
    for call in (ann.blackboard.get, ann.blackboard.__contains__, lambda name: world.recall(None, name)):
        with pytest.raises(ms.ArgumentError, match="did you mean 'food'"):
            call("fod")


@pytest.mark.parametrize("wrong", ["bob", 1.5, (1, 2), object()])
def test_an_entry_refuses_what_is_no_agent_or_place(ann, wrong):
    with pytest.raises(TypeError, match=r"must be (three numbers|a whole number)"):
        ann.blackboard["food"] = wrong


def test_a_removed_agent_leaves_its_last_place(ann, bob):
    ann.blackboard["food"] = bob
    bob.remove()
    assert ann.blackboard["food"] == ms.Recollection(None, (3, 4, 0), 0)
    with pytest.raises(ms.StaleAgentError):
        dict(bob.blackboard)


def test_the_host_and_the_definitions_share_a_blackboard(world, ann, bob):
    ann.send_priority("NOTE", sender=bob)
    assert (ann.blackboard["food"].agent, ann.relation(bob, "opinion")) == (bob, 2)
    bob.blackboard["food"] = (5, 6, 7)
    bob.send_priority("FETCH")
    assert world.drain_commands()["position"].tolist() == [[5, 6, 7]]


def test_entries_in_bulk(world):
    ids = world.spawn_many("villager", 3)
    world.tick(1)
    places = np.arange(9).reshape(3, 3)
    assert len(world.remember(ids, "food", [ids[1], None, 0], places, has_position=[False, True, False])) == 0
    rows = world.recall(None, "food")
    assert world.decode(rows) == [
        {"agent": ids[1], "time": 1, "position": [0, 0, 0], "has_position": False},
        {"agent": 0, "time": 1, "position": [3, 4, 5], "has_position": True},
        {"agent": 0, "time": 0, "position": [0, 0, 0], "has_position": False},
    ]
    world.remember(ids, "bed", rows["agent"], rows["position"], has_position=rows["has_position"])
    assert world.recall(ids, "bed").tobytes() == rows.tobytes()

    world.remember(ids, "food", ids[0], (1, 1, 1))
    assert {world.agent(id).blackboard["food"] for id in ids} == {ms.Recollection(world.agent(ids[0]), (1, 1, 1), 1)}
    world.remove(ids[1])
    assert world.remember(ids, "food").tolist() == [1]
    with pytest.warns(ms.AgentWarning, match=r"rows \[1\]"):
        assert not world.recall(ids, "food")["has_position"].any()
    with pytest.raises(ms.ArgumentError, match="3 agents, but 2 subjects"):
        world.remember(ids, "food", ids[:2])


# World values


def test_world_values_are_a_live_mapping(world, ann):
    values = world.world_values
    assert values == {"hour": 6, "grain": 0}
    values["hour"] += 0.1
    ann.send_priority("HARVEST")
    assert values == {"hour": 6.1, "grain": 3}
    values.update({"hour": 20}, grain=1)
    assert ann.evaluate("world.hour + world.grain") == 21
    assert ("hour" in values, "rain" in values, values.get("rain", 5), values.get("hour")) == (True, False, 5, 20)


def test_world_values_keep_their_names(world):
    with pytest.raises(ms.ArgumentError, match="did you mean 'hour'"):
        world.world_values["huor"] = 1
    with pytest.raises(ms.ArgumentError, match="did you mean 'hour'"):
        world.world_values["huor"]
    with pytest.raises(TypeError, match="cannot be deleted"):
        del world.world_values["hour"]
    for wrong in ({"rain": 1}, {"grain": math.inf}):
        with pytest.raises(ms.ArgumentError):
            world.world_values.update({"hour": 1} | wrong)
    assert world.world_values == {"hour": 6, "grain": 0}


def test_a_notebook_shows_what_the_mappings_hold(world, ann, bob):
    ann.blackboard["food"] = bob
    assert repr(ann.blackboard) == f"Blackboard({{'food': Recollection(agent={bob}, position=None, time=0.0)}})"
    assert f"&lt;Agent {bob.id}&gt;" in ann.blackboard._repr_html_()
    assert "<td>hour</td><td>6.0</td>" in world.world_values._repr_html_()
    assert sorted(world.world_values._ipython_key_completions_()) == ["grain", "hour"]


# Relations and stances


def test_a_relation_goes_one_way(world, ann, bob):
    assert world.relation_names == ["opinion"]
    ann.set_relation(bob, "opinion", -1.5)
    assert (ann.relation(bob, "opinion"), bob.relation(ann, "opinion")) == (-1.5, 0)
    assert ann.relations == [ms.Relation(bob, "opinion", -1.5, None)]
    bob.remove()
    assert ann.relations == []
    with pytest.raises(ms.StaleAgentError):
        ann.relation(bob, "opinion")


def test_a_stance_towards_one_agent_overrides_the_factions(world, ann, bob):
    ann.faction = bob.faction = "village"
    ann.set_stance_towards(bob, "enemy")
    assert (ann.stance_towards(bob), bob.stance_towards(ann)) == ("enemy", "friendly")
    assert [(it.other, it.name, it.stance) for it in ann.relations] == [(bob, "", "enemy")]
    ann.set_stance_towards(bob, None)
    assert (ann.stance_towards(bob), ann.relations) == ("friendly", [])


def test_pairs_in_bulk_take_one_agent_on_either_side(world):
    ids = world.spawn_many("villager", 3)
    world.set_relations(ids[0], ids, "opinion", [1, 2, 3])
    world.set_relations(ids[1:], ids[0], "opinion", 9)
    assert world.relations(ids[0], ids, "opinion").tolist() == [1, 2, 3]
    assert world.relations(None, ids[0], "opinion").tolist() == [1, 9, 9]
    assert world.relations(ids, ids[::-1], "opinion").tolist() == [3, 0, 9]
    assert world.relations([], ids[0], "opinion").shape == (0,)

    world.set_stances_towards(ids[1:], ids[0], "enemy")
    world.set_stances_towards(ids[2], ids[0], "friendly")
    assert world.stances_towards(None, ids[0]).tolist() == ["neutral", "enemy", "friendly"]
    with pytest.raises(ms.ArgumentError, match="3 agents, but 2 others"):
        world.relations(ids, ids[:2], "opinion")
    with pytest.raises(TypeError, match="others must be"):
        world.set_stances_towards(ids, None, "enemy")


def test_a_pair_is_skipped_if_either_has_been_removed(world):
    ids = world.spawn_many("villager", 3)
    world.remove(ids[2])
    assert world.set_relations(ids, ids[[1, 2, 0]], "opinion", 1).tolist() == [1, 2]
    assert world.set_stances_towards(ids, ids[[1, 2, 0]], "enemy").tolist() == [1, 2]
    with pytest.warns(ms.AgentWarning, match=r"rows \[1 2\]"):
        assert world.relations(ids, ids[[1, 2, 0]], "opinion").tolist() == [1, 0, 0]


def test_an_agent_of_another_world_is_refused(world, ann):
    stranger = copy.deepcopy(world).find(1)
    calls = [
        lambda: ann.blackboard.update(food=stranger),
        lambda: ann.set_relation(stranger, "opinion", 1),
        lambda: ann.claim(stranger, "sit"),
        lambda: world.evaluate(ann, "1", [stranger]),
    ]
    for call in calls:
        with pytest.raises(ms.ArgumentError, match="another World"):
            call()


# Claims


def test_the_hosts_claims_share_a_capacity_with_those_of_states(world, ann, bob):
    bench, player = world.spawn("bench"), world.spawn()
    assert (bench.capacity("sit"), bench.capacity("paint")) == (2, 1)
    assert player.claim(bench, "sit") is True
    world.post([ann, bob], "SIT", sender=bench)
    world.tick(0.125)
    assert (ann.activity, bob.activity, bob.claim(bench, "sit")) == ("SEATED", "STANDING", False)
    assert ann.claims == [ms.Claim(ann, bench, "sit", "villager")]
    assert player.claims == [ms.Claim(player, bench, "sit", "")]
    assert world.claims() == [*ann.claims, *player.claims]
    assert set(world.claims_on(bench)) == set(world.claims())

    ann.release_claims()
    assert len(ann.claims) == 1, "the host releases only its own"
    player.claim(bench, "paint")
    assert [claim.holder for claim in world.claims_on(bench, "paint")] == [player]
    player.release_claims(ann, "sit")
    assert len(player.claims) == 2
    player.release_claims(purpose="sit")
    assert [claim.purpose for claim in player.claims] == ["paint"]
    bench.remove()
    assert world.claims() == []


# Expressions


def test_evaluate_gives_a_number_or_none(world, ann, bob):
    before = world.state_hash()
    assert ann.evaluate("hunger / 8 + (mood == grumpy)") == 3.5
    assert ann.evaluate("target.distance", bob) == 5
    assert ann.evaluate("target.distance") is None
    assert ann.evaluate("1 / (hunger - 20)") is None
    assert ann.evaluate("random") == ann.evaluate("random")
    assert world.state_hash() == before


def test_evaluate_in_bulk_agrees_with_numpy(world):
    places = np.random.default_rng(1).uniform(0, 50, (700, 3)).astype(np.float32)
    ids = world.spawn_many("villager", positions=places)
    hunger = np.arange(700.0)
    world.set_values(ids, "hunger", hunger)
    assert np.array_equal(world.evaluate(None, "hunger % 7 + world.hour"), hunger % 7 + 6)
    distances = np.linalg.norm(places - places[0], axis=1)
    assert world.evaluate(ids, "target.distance", ids[0]) == pytest.approx(distances, rel=1e-5)
    assert np.array_equal(world.evaluate(ids[0], "target.hunger", ids), hunger)
    assert np.array_equal(world.evaluate(ids[:2], "target.hunger", [ids[5], None]), [5, np.nan], equal_nan=True)


def test_a_mistake_in_an_expression_has_a_caret(ann):
    with pytest.raises(ms.ArgumentError, match="did you mean 'hunger'") as refusal:
        ann.evaluate("1 + hungre")
    line, caret = str(refusal.value).splitlines()[-2:]
    assert line[caret.index("^") :].startswith("hungre")
    assert len(refusal.value.diagnostics) == 1


# Saving


def reloaded(world):
    world.reload()
    return world


def restored(world):
    snapshot = world.snapshot()
    world.world_values["hour"] = 0
    world.remove(world.ids())
    world.restore(snapshot)
    return world


@pytest.mark.parametrize(
    "copied",
    [
        copy.deepcopy,
        lambda world: pickle.loads(pickle.dumps(world)),
        lambda world: ms.World.load(world.library, world.save()),
        reloaded,
        restored,
    ],
)
def test_ties_go_with_a_copy(world, ann, bob, copied):
    ann.blackboard["food"] = ms.Recollection(bob, (1, 2, 3))
    ann.set_relation(bob, "opinion", 4)
    ann.set_stance_towards(bob, "enemy")
    ann.claim(bob, "sit")
    world.world_values["hour"] = 23
    before = world.state_hash()

    twin = copied(world)
    ann, bob = twin.find(1), twin.find(2)
    assert ann.blackboard == {"food": ms.Recollection(bob, (1, 2, 3))}
    assert (ann.relation(bob, "opinion"), ann.stance_towards(bob)) == (4, "enemy")
    assert twin.claims() == [ms.Claim(ann, bob, "sit", "")]
    assert (twin.world_values["hour"], twin.state_hash()) == (23, before)


def test_a_state_can_keep_a_recollection(library):
    @library.state
    class Keeper(ms.State):
        def think(self, ctx):
            self.kept = getattr(self, "kept", None) or ctx.recall("food")
            ctx.remember("bed", self.kept.agent, self.kept.position)

    world = ms.World(library)
    keeper, food = world.spawn("Keeper", key=1), world.spawn(key=2)
    keeper.blackboard["food"] = ms.Recollection(food, (1, 2, 3))
    world.tick(1)
    keeper.blackboard.clear()
    other = ms.World(library)
    other.spawn_many(count=5)
    other.import_agents(world.export_agents([keeper, food]))
    other.tick(1)
    assert other.find(1).blackboard == {"bed": ms.Recollection(other.find(2), (1, 2, 3), 1)}


# Contexts


def test_a_hook_reads_and_writes_its_own_ties(library):
    def think(ctx):
        before = ctx.recall("food"), ctx.relation(other, "opinion"), ctx.stance_towards(other)
        ctx.remember("food", other, (1, 2, 3))
        ctx.remember("bed")
        ctx.set_relation(other, "opinion", 7)
        ctx.set_stance_towards(other, "enemy" if ctx.time == 1 else None)
        return before

    world, results = thinking(library, think)
    probe, other = world.spawn("probe"), world.spawn()
    probe.blackboard["bed"] = other
    world.tick(1)
    world.tick(1)
    assert results == [(None, 0, "neutral"), (ms.Recollection(other, (1, 2, 3), 1), 7, "enemy")]
    assert (list(probe.blackboard), probe.stance_towards(other)) == (["food"], "neutral")


def test_world_values_change_at_the_end_of_the_tick(library):
    def think(ctx):
        ctx.add_world_value("grain", 2)
        ctx.set_world_value("hour", ctx.agent.key)
        return ctx.world_value("grain")

    world, results = thinking(library, think)
    world.spawn_many("probe", keys=[9, 8, 7])
    world.tick(1)
    assert (results, world.world_values) == ([0, 0, 0], {"hour": 7, "grain": 6})


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda ctx: ctx.recall("fod"), "food"),
        (lambda ctx: ctx.remember("fod", ctx.agent), "food"),
        (lambda ctx: ctx.add_world_value("grian", 1), "grain"),
        (lambda ctx: ctx.set_relation(ctx.agent, "opinon", 1), "opinion"),
        (lambda ctx: ctx.spawn("chik"), "chick"),
    ],
)
def test_a_hooks_misspelt_name_is_an_event(library, call, advice):
    world, results = thinking(library, call)
    world.spawn("probe")
    with pytest.raises(ms.AgentError, match=f"did you mean '{advice}'"):
        world.tick(1)
    assert (results, len(world)) == ([None], 1)


def test_neighbors_by_several_tags_and_their_absence(library):
    def think(ctx):
        lists = {
            "both": ctx.neighbors(["Food", "Ripe"]),
            "fresh": ctx.neighbors("Food", without_tags="Rotten"),
            "neither": ctx.neighbors(without_tags=np.array(["Ripe", "Rotten"])),
            "hated": ctx.neighbors(iter(["Food"]), "enemy", without_tags={"Unheard"}),
            "unheard": ctx.neighbors(["Food", "Unheard"]),
        }
        for wrong in (7, [7], b"Food"):
            with pytest.raises(TypeError, match="a name must be a str"):
                ctx.neighbors(wrong)
        return {name: {agent.key for agent in agents} for name, agents in lists.items()}

    world, results = thinking(library, think)
    probe = world.spawn("probe")
    for key, tags in enumerate([["Food"], ["Food", "Ripe"], ["Food", "Ripe", "Rotten"], []], 1):
        world.spawn(key=key, tags=tags, position=(key, 0, 0))
    probe.set_stance_towards(world.find(3), "enemy")
    world.tick(1)
    assert results == [{"both": {2, 3}, "fresh": {1, 2}, "neither": {1, 4}, "hated": {3}, "unheard": set()}]


def test_states_claim_by_score_and_hear_the_answer(library):
    answers = []

    @library.state
    class Sitter(ms.State):
        def think(self, ctx):
            if ctx.time == 1:
                ctx.claim(bench, "sit", score=ctx.agent.key)
            elif ctx.time == 2:
                answers.append((ctx.agent.key, ctx.holds_claim(bench, "sit"), ctx.claims_on(bench)))
                if ctx.agent.key == 2:
                    ctx.release_claims(bench, "sit")

        def on_message(self, ctx, message):
            answers.append((ctx.agent.key, message.name, message.subject))

    world = ms.World(library, on_event="raise")
    bench = world.spawn("bench")
    world.spawn_many("Sitter", keys=[1, 2, 3])
    world.tick(1)
    assert set(answers) == {(1, "CLAIM_REFUSED", bench), (2, "CLAIMED", bench), (3, "CLAIMED", bench)}
    answers.clear()
    world.tick(1)
    assert answers == [(1, False, 2), (2, True, 1), (3, True, 1)]
    assert world.claims() == [ms.Claim(world.find(3), bench, "sit", "Sitter")]
    bench.remove()
    assert answers[-1][:2] == (3, "CLAIM_LOST")


# Agents that agents make


def test_a_state_spawns_an_agent_and_is_given_its_handle(library):
    children = []

    @library.state
    class Hen(ms.State):
        def enter(self, ctx):
            ctx.spawn("chick")
            ctx.spawn(None, (5, 0, 0))

        def on_message(self, ctx, message):
            children.append((message.name, message.subject, message.subject.position))

    world = ms.World(library, on_event="raise")
    hen = world.spawn("Hen", position=(1, 2, 3))
    _, chick, egg = world.agents()
    assert children == [("SPAWNED", chick, (1, 2, 3)), ("SPAWNED", egg, (5, 0, 0))]
    assert (chick.state, egg.state) == ("chick", "")
    rows = world.drain_commands()
    made = world.decode(rows[rows["kind"] == ms.CommandKind.SPAWNED])
    assert [(row["kind"], row["agent"], row["name"], row["subject"]) for row in made] == [
        ("spawned", chick, "chick", hen),
        ("spawned", egg, "", hen),
    ]


def test_a_scripted_host_serves_spawned_agents(world, ann):
    host = ScriptedHost(world)
    host.on_command("cheep", "FED", after=1)
    ann.post("HATCH")
    run_until(ann, lambda _: host.spawned, within=1, host=host)
    [chick] = host.spawned
    assert (chick.archetype.name, host.names(), host.names(chick)) == ("chick", ["cheep"], ["cheep"])
    host.run(2)
    assert ("message", chick, "FED") in [(it["kind"], it["agent"], it["name"]) for it in world.decode(world.trace())]


def test_the_new_kinds_of_trace_record_are_decoded(world, ann, bob):
    world.start_tracing()
    for message in ("NOTE", "HARVEST", "SIT"):
        ann.send_priority(message, sender=bob)
    records = world.trace()
    named = {(row["kind"], row["name"]) for row in world.decode(records[records["kind"] >= ms.TraceKind.CLAIM])}
    assert named == {
        ("remember", "food"),
        ("relation", "opinion"),
        ("claim", "sit"),
        ("world_value", "grain"),
        ("condition", "(world.hour > 12)"),
    }
