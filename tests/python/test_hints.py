"""What the library says when a newcomer makes a common mistake."""

import copy

import pytest

import mindstack as ms


def world_of(machine, sections=""):
    library = ms.Library()
    library.load_text("cook.plist", f"{{ mindstack = 1; machines = {{ Cook = {machine}; }}; {sections} }}")
    return ms.World(library)


def test_why_tells_of_a_pause_and_of_the_messages_that_it_holds_up():
    world = world_of('{ GLOBAL = { UPDATE = ("pauseAI: 5"); }; }')
    cook = world.spawn("Cook")
    assert "paused" not in cook.why()
    world.tick(0.125)
    for order in "ABCDEF":
        cook.post(order)
    world.tick(1)
    assert "it is paused, and has no UPDATE or ordinary message before 5." in cook.why()
    assert "Waiting in its inbox: A, B, C, D, and 2 more." in cook.why()


def test_why_is_silent_about_an_agent_that_thinks_as_usual():
    world = world_of("{ GLOBAL = { UPDATE = (stir); }; }")
    cook = world.spawn("Cook")
    for _ in range(100):
        world.tick(1 / 60)
        assert not any(word in cook.why() for word in ("paused", "inbox", "dormant", "once every"))


def test_why_tells_of_a_dormant_or_slow_agent():
    world = world_of("{ GLOBAL = {}; }")
    cook = world.spawn("Cook")
    world.set_think_interval(cook, 30)
    assert "It thinks only once every 30 s." in cook.why()
    world.set_dormant(cook, True)
    assert "It is dormant" in cook.why()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("setStateto: A", "setStateTo:"), ("FINDNEAREST: any", "findNearest:"), ("pauseAI", "pauseAI:")],
)
def test_a_command_that_is_almost_a_builtin_warns_and_still_reaches_the_host(typed, meant):
    machine, name = f'{{ GLOBAL = {{ ENTER = ("{typed}"); }}; }}', typed.split()[0]
    with pytest.warns(ms.DefinitionWarning, match=f"cook.plist:1:.*did you mean '{meant}'"):
        world = world_of(machine)
    world.spawn("Cook")
    assert [row["name"] for row in world.decode(world.drain_commands())] == [name]
    assert world_of(machine, f'vocabulary = {{ commands = ("{name}"); }};').warnings == []


def test_a_bare_word_that_a_newer_builtin_resembles_does_not_warn():
    assert world_of("{ GLOBAL = { UPDATE = (release, check, claim, spawn); }; }").warnings == []


def test_why_tells_that_sight_alone_makes_no_enemy():
    eyes = "ai_type = Cook; sight = {}; watched_tags = (Player);"
    world = world_of(
        "{ GLOBAL = {}; }", f"archetypes = {{ plain = {{ {eyes} }}; keen = {{ {eyes} awareness = {{}}; }}; }};"
    )
    plain, keen, player = world.spawn("plain"), world.spawn("keen"), world.spawn(position=(2, 0, 0), tags=["Player"])
    for _ in range(30):
        world.tick(0.1)
    assert (plain.memory.enemy, keen.memory.enemy) == (None, player)
    assert ["sight gives it no enemy" in it.why() for it in (plain, keen)] == [True, False]
    world.remove(player)
    assert "sight gives it no enemy" not in plain.why()


def test_a_variant_that_misspells_a_value_warns():
    library = ms.Library({"archetypes": {"till": {"values": {"speed": 1}}, "fast_till": {"like": "till"}}})
    with pytest.warns(
        ms.NearMissWarning, match="'archetypes.fast_till.values.sped' adds a new value; did you mean 'speed'"
    ):
        library.variant({"archetypes.fast_till.values.sped": 2})
    library.variant({"archetypes.fast_till.values": {"speed": 2, "drawer": 5}})


def test_a_difference_is_put_down_to_its_own_entry_or_to_none():
    machine = '{ GLOBAL = { ENTER = ("pushTask: action wave"); }; }'
    world = world_of(machine, "vocabulary = { blackboard = (goal); relations = (trust); };")
    cook, friend = world.spawn("Cook"), world.spawn()
    cook.blackboard["goal"] = (1, 0, 0)
    cook.set_relation(friend, "trust", 1)
    moved, soured = copy.deepcopy(world), copy.deepcopy(world)
    moved.remember(cook.id, "goal", positions=(2, 0, 0))
    soured.set_relations(cook.id, friend.id, "trust", 0.5)
    assert f"agent {cook.id}, blackboard entry 'goal', entry's position: (1, 0, 0)" in world.first_difference(moved)
    assert f"agent {cook.id}, relation's number: 1 here" in world.first_difference(soured)


def test_the_answer_to_a_check_can_reply_to_the_sender():
    world = world_of("""{ GLOBAL = {
        TAKE = ("check: (true) GIVE"); GIVE = ("setTarget: sender", "messageTarget: GOT"); GOT = (eat); }; }""")
    seller, buyer = world.spawn("Cook"), world.spawn("Cook")
    seller.post("TAKE", sender=buyer)
    for _ in range(3):
        world.tick(0.125)
    assert world.drain_commands()["agent"].tolist() == [buyer.id]


def test_a_check_passes_on_the_sender_of_its_states_payload():
    machine = '{ GLOBAL = { ENTER = ("check: (sender.known) YES"); YES = ("setTarget: sender", hit); }; }'
    world = world_of(machine, "archetypes = { cook = { interrupts = { OW = Cook; }; }; };")
    cook, rat = world.spawn("cook"), world.spawn()
    cook.send_priority("OW", sender=rat)
    assert world.drain_commands()["subject"].tolist() == [rat.id]


def test_a_named_node_stays_the_activity_while_a_step_of_it_asks_for_a_claim():
    steps = [{"wait": 0.25}, {"do": "setTarget: self"}, {"claim": "pay", "wait": 9}]
    world = ms.World(ms.Library({"trees": {"Shop": {"selector": [{"name": "shopping", "sequence": steps}]}}}))
    buyer = world.spawn("Shop")
    for _ in range(8):
        world.tick(0.125)
        assert buyer.states[-1].activity == "shopping"
    assert len(buyer.claims) == 1


def story_of(definitions, actors, **scene):
    run = ms.Sandbox(ms.Library(definitions | {"scenes": {"shop": {"seconds": 4, "actors": actors, **scene}}}))
    run.run()
    return [line.text for line in run.story]


def test_the_story_does_not_tell_of_a_node_whose_claim_is_refused():
    pay = {"sequence": [{"do": "findNearest: Till"}, {"name": "paying", "claim": "pay", "wait": 99}]}
    definitions = {
        "trees": {"Pay": {"selector": [pay, {"name": "waiting", "wait": 99}]}},
        "archetypes": {"buyer": {"ai_type": "Pay", "neighbor_radius": 9}},
    }
    buyers = {"archetype": "buyer", "names": ["Ann", "Bo"], "at": [0, 0]}
    story = story_of(definitions, {"till": {"at": [1, 0], "tags": ["Till"]}, "buyers": buyers})
    assert story == ["Ann chose paying.", "Bo chose waiting."]


def test_the_story_does_not_date_a_deed_before_its_actor_came():
    actors = {name: {"archetype": "Buy", "at": [0, 0], "enters_at": at} for name, at in [("Ann", 1), ("Bo", 2.4)]}
    story = story_of({"brains": {"Buy": {"behaviours": {"browse": {}}}}}, actors)
    assert [line for line in story if "browse" in line] == ["Ann chose browse.", "Bo chose browse."]
