"""Things that designers ask of a game's AI, each done with definitions alone."""

import itertools
from collections import Counter

import pytest

import mindstack as ms
from mindstack.testing import ScriptedHost


def library_of(sections):
    library = ms.Library()
    library.load_text("wish.plist", "{ mindstack = 1; " + sections + " }")
    return library


@pytest.fixture
def stage():
    """Makes a World and its host, and requires that it has no warning and raises no event."""
    worlds = []

    def make(sections):
        worlds.append(ms.World(library := library_of(sections)))
        assert not library.check()
        return worlds[-1], ScriptedHost(worlds[-1])

    yield make
    assert not [event for world in worlds for event in world.drain_events()]


def calls_to(host, name):
    return [call for call in host.calls if call.name == name]


def test_a_brain_acts_only_on_what_it_sees(stage):
    world, host = stage("""
        archetypes = { camera = { ai_type = Watch; sight = { range = 15; }; watched_tags = (Burglar); }; };
        brains = { Watch = { behaviours = { film = {
            context = single_target; target_tags = (Burglar); when = "target.visible"; on_start = (record);
        }; }; }; };""")
    camera, burglar = world.spawn("camera"), world.spawn(tags=["Burglar"])
    for place, light, films in [((-4, 0, 0), 1, False), ((4, 0, 0), 0, False), ((4, 0, 0), 1, True)]:
        burglar.position, burglar.light = place, light
        host.run(1)
        assert (camera.activity == "film", bool(host.calls)) == (films, films)
    burglar.light = 0
    host.run(1)
    assert not camera.activity


def test_each_gets_a_target_of_its_own_and_the_rest_wait(stage):
    world, host = stage("""
        archetypes = { ship = { ai_type = Harbour; neighbor_radius = 50; }; };
        brains = { Harbour = { behaviours = { moor = {
            context = single_target; target_tags = (Berth); claim = dock; on_start = (sailIn);
            considerations = ({ input = distance; bookends = 50; curve = falling; });
        }; }; }; };""")
    berths = [world.spawn(position=(10 + 5 * number, 0, 0), tags=["Berth"]) for number in range(3)]
    ships = [world.spawn("ship") for _ in range(4)]
    host.run(2)
    assert [(call.agent, call.subject) for call in host.calls] == list(zip(ships, berths, strict=False))
    assert not ships[3].activity
    ships[1].remove()
    host.run(1)
    assert [(call.agent, call.subject) for call in host.calls[3:]] == [(ships[3], berths[1])]


def test_a_group_of_behaviours_is_left_when_it_no_longer_wins(stage):
    world, host = stage("""
        archetypes = { bear = { ai_type = Year; values = { cold = 1; }; }; };
        brains = {
            Year = { behaviours = { winter = { considerations = ({ input = cold; }); run = Den; };
                                    summer = { weight = 0.3; }; }; };
            Den = { behaviours = { doze = { on_start = (curlUp); on_stop = (stretch); }; }; };
        };""")
    bear = world.spawn("bear")
    host.run(1)
    assert (bear.stack, bear.activity) == (["Year", "Den"], "doze")
    bear.set_value("cold", 0.1)
    host.step()
    assert (bear.stack, bear.activity, host.names()) == (["Year"], "summer", ["curlUp", "stretch"])


def test_a_target_that_cannot_be_reached_is_rested_and_a_save_knows_it(stage):
    sections = """
        archetypes = { bee = { ai_type = Forage; neighbor_radius = 20; }; };
        brains = { Forage = {
            messages = { TASK_FAILED = (stopBehaviour); };
            behaviours = { visit = {
                context = single_target; target_tags = (Flower); target_cooldown = 10;
                considerations = ({ input = distance; bookends = 20; curve = falling; });
                on_start = ("switchTask: movement flyTo");
            }; };
        }; };"""
    world, host = stage(sections)
    behind_glass, in_the_open = (world.spawn(position=(x, 0, 0), tags=["Flower"]) for x in (2, 8))
    world.spawn("bee")
    host.on_task("flyTo", "failed", None, after=0.5)
    host.run(2)
    assert [call.subject for call in host.calls] == [behind_glass, in_the_open]

    later = ScriptedHost(ms.World.load(library_of(sections), world.save()))
    later.run(10)
    assert [(call.subject.id, round(call.time, 0)) for call in later.calls] == [
        (behind_glass.id, pytest.approx(10, abs=1))
    ]


def test_a_knocked_out_guard_perceives_nothing(stage):
    world, host = stage("""
        machines = { Out = { GLOBAL = { REVIVED = (endState); }; }; };
        archetypes = { sentry = { like = guard; interrupts = { CLUBBED = { state = Out; senses = no; }; }; }; };""")
    sentry = world.spawn("sentry")
    sentry.post("CLUBBED")
    host.run(1)
    intruder = world.spawn(position=(2, 0, 0), tags=["Player"])
    world.make_sound((2, 0, 0), 70)
    host.run(3)
    assert (sentry.state, sentry.alert_level, sentry.enemy, sentry.seen) == ("Out", 0, None, [])
    intruder.position = (500, 0, 0)
    sentry.post("REVIVED")
    host.run(1)
    assert sentry.state == "Idle"
    intruder.position = (2, 0, 0)
    host.run(3)
    assert sentry.enemy == intruder


def test_one_member_of_a_hostile_faction_is_spared(stage):
    world, host = stage("""
        factions = { wild = { enemies = (settlers); }; };
        machines = { Feed = { GLOBAL = { ENTER = ("setValue: sender.stance friendly", endState); }; }; };
        archetypes = { wolf = { like = guard; faction = wild; interrupts = { FED = Feed; }; }; };""")
    wolf, keeper = world.spawn("wolf"), world.spawn(position=(2, 0, 0), faction="settlers")
    wolf.send_priority("FED", sender=keeper)
    host.run(3)
    assert (wolf.state, wolf.enemy, wolf.stance_towards(keeper)) == ("Idle", None, "friendly")
    stranger = world.spawn(position=(4, 0, 0), faction="settlers")
    host.run(3)
    assert (wolf.state, wolf.enemy) == ("Combat", stranger)


def test_a_guard_keeps_its_post_when_the_origin_moves_and_can_be_given_another(stage):
    world, host = stage("")
    guard = world.spawn("guard", position=(8000, 20, 0))
    host.on_task("turnTo")
    host.run(1)
    world.shift_origin((-8000, 0, 0))
    host.run(10)
    assert (guard.position, calls_to(host, "walkTo")) == ((0, 20, 0), [])
    guard.set_home((6, 20, 0))
    host.run(10)
    assert [call.position for call in calls_to(host, "walkTo")] == [(6, 20, 0)]


def test_chance_is_an_input(stage):
    world, host = stage("""
        brains = { Frog = { behaviours = {
            croak = { duration = instant; considerations = ({ input = random; }); on_start = (croak); };
            sit = { duration = instant; weight = 0.75; on_start = (sit); };
        }; }; };""")
    frogs = [world.spawn("Frog") for _ in range(2)]
    for _ in range(400):
        host.step()
    assert Counter(host.names())["croak"] == pytest.approx(200, abs=40)
    assert host.names(frogs[0]) != host.names(frogs[1])


def test_time_is_an_input_and_a_day_comes_round(stage):
    world, host = stage("""
        brains = { Bat = { momentum = 1; behaviours = {
            roost = { weight = 0.5; on_start = (roost); };
            fly = { considerations = ({ input = "time % 8"; bookends = 8; }); on_start = (fly); };
            migrate = { weight = 2; considerations = ({ input = time; bookends = 44; curve = step_up; });
                        on_start = (migrate); };
        }; }; };""")
    world.spawn("Bat")
    host.run(30)
    assert host.names() == ["roost", "fly"] * 3 + ["migrate"]
    assert [call.time for call in host.calls] == pytest.approx([0, 4, 8, 12, 16, 20, 22], abs=0.2)


def test_an_input_takes_an_argument_as_an_expression_and_a_curve_has_a_name(stage):
    world, _ = stage("""
        vocabulary = { world_values = { temperature = 20; }; };
        curves = { eager = { type = polynomial; exponent = 0.5; }; };
        brains = { Walker = { behaviours = {
            coat = { considerations = ({ input = "12 - world.temperature"; bookends = 16; curve = eager; }); };
            gloves = { considerations = ({ input = "0 - world.temperature"; bookends = 16; curve = eager; }); };
        }; }; };""")
    walker = world.spawn("Walker")
    for temperature, scores in {20: [0, 0], 8: [0.5, 0], -4: [1, 0.5]}.items():
        world.world_values["temperature"] = temperature
        found = {option.behaviour: option.score for option in walker.explain()}
        assert [found["coat"], found["gloves"]] == pytest.approx(scores, abs=1e-3)


def test_a_value_is_one_of_several_names(stage):
    world, host = stage("""
        vocabulary = { constants = { egg = 0; larva = 1; adult = 2; }; };
        archetypes = { moth = { ai_type = Moth; values = { stage = larva; }; }; };
        brains = { Moth = {
            messages = { SPRING = ("setValue: stage adult"); };
            behaviours = { chew = { when = "stage == larva"; }; flutter = { when = "stage == adult"; }; };
        }; };""")
    moth = world.spawn("moth")
    host.run(1)
    assert moth.activity == "chew"
    moth.post("SPRING")
    host.run(1)
    assert (moth.activity, moth.value("stage")) == ("flutter", 2)


OGRE = """
    factions = { ogres = { enemies = (knights); }; };
    archetypes = { ogre = { ai_type = Ogre; faction = ogres; neighbor_radius = 12; blackboard = (post);
                            values = { health = 100; }; }; };
    brains = { Ogre = { behaviours = {
        withdraw = { weight = 9; when = "health < 30 or post.known"; cooldown = 20; run = Withdraw; };
        stomp = { weight = 3; context = single_target; target_stance = enemy; cooldown = 8; run = Stomp;
                  when = "(distance < 3 and health >= 50) or runtime > 0"; };
        glare = { context = single_target; target_stance = enemy; };
    }; }; };
    machines = {
        Withdraw = {
            GLOBAL = { ENTER = ("setTarget: self", "remember: post", "findNearest: Spring");
                       TARGET_FOUND = ("switchTask: movement runTo"); TASK_SUCCEEDED = ("setStateTo: RETURN"); };
            RETURN = { ENTER = ("addValue: health 60", "setTarget: post", "switchTask: movement runTo");
                       TASK_SUCCEEDED = ("forget: post", endState); };
        };
        Stomp = { GLOBAL = { ENTER = ("switchTask: action windUp"); TASK_SUCCEEDED = (stomp, endState); }; };
    };"""


def test_a_boss_goes_back_to_the_place_that_it_left(stage):
    world, host = stage(OGRE)
    world.spawn(position=(40, 0, 0), tags=["Landmark", "Spring"])
    ogre = world.spawn("ogre")
    host.on_task("runTo", after=2, arrive=True)
    ogre.position = (5, 7, 0)
    ogre.set_value("health", 20)
    host.run(6)
    assert [call.position for call in host.calls] == [(40, 0, 0), (5, 7, 0)]
    assert (ogre.position, ogre.value("health"), ogre.stack, ogre.alert_level) == ((5, 7, 0), 80, ["Ogre"], 0)


@pytest.mark.parametrize(("metres", "health", "stomps"), [(2, 50, True), (4, 50, False), (2, 49, False)])
def test_a_boss_starts_an_attack_on_a_condition_and_then_sees_it_through(stage, metres, health, stomps):
    world, host = stage(OGRE)
    knight = world.spawn(position=(metres, 0, 0), faction="knights")
    world.spawn("ogre", values={"health": health})
    host.on_task("windUp", after=1)
    host.run(0.5)
    knight.position = (9, 0, 0)
    host.run(1)
    assert host.names() == (["windUp", "stomp"] if stomps else [])


def test_a_cooldown_is_hard_however_well_the_behaviour_scores(stage):
    world, host = stage(OGRE)
    for y in (-1, 1):
        world.spawn(position=(1, y, 0), faction="knights")
    world.spawn("ogre")
    host.on_task("windUp", after=1)
    host.run(30)
    stomps = [call.time for call in calls_to(host, "stomp")]
    assert len(stomps) == 4
    assert all(9 <= later - earlier < 9.5 for earlier, later in itertools.pairwise(stomps))
