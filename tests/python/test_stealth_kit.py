"""What the stealth kit promises, one behaviour at a time. The audit in tests/sandbox plays it as a whole."""

import collections
import itertools
import re

import pytest

import mindstack as ms
from mindstack.testing import ScriptedHost, run_until

HALL = [
    "##############################",
    "#A..........................B#",
    "#............................#",
    "#...&.......C.......&........#",
    "#............................#",
    "#D..........N..............E.#",
    "#######+############+#########",
    "#::::::::::::::#::::::::::#:X#",
    "#:T::::::::::::#::::::::::####",
    "##############################",
]
TASKS = [
    "walkTo",
    "runTo",
    "turnTo",
    "lookAt",
    "attack",
    "shoot",
    "inspect",
    "close",
    "relight",
    "rouse",
    "ring",
    "talk",
]


def kit():
    library = ms.Library()
    library.load_kit("stealth")
    return library


class Play:
    """A scene in the hall, with every task that its actors start."""

    def __init__(self, actors, seed=0, **keys):
        library = kit()
        library.load({"scenes": {"hall": {"map": HALL, "actors": actors, **keys}}})
        self.run = ms.Sandbox(library, seed=seed, narrate=False)
        self.world, self.actors, self.started = self.run.world, self.run.actors, []

    def step(self):
        rows = self.world.decode(self.run.step())
        self.started += [{**row, "time": self.world.time} for row in rows if row["kind"] == "task_start"]

    def wait(self, seconds):
        end = self.world.time + seconds
        while self.world.time < end:
            self.step()

    def until(self, condition, within):
        start = self.world.time
        while not condition():
            assert self.world.time < start + within
            self.step()
        return self.world.time - start

    def tasks(self, name, who=None):
        return [row for row in self.started if row["name"] == name and who in (None, row["agent"])]


def guard(at, archetype="guard", **keys):
    return {"archetype": archetype, "at": at, **keys}


def test_the_kit_needs_no_code_state():
    library = kit()
    library.remove("archetypes", "enemy")
    library.remove("flows", "enemy")
    for name in library.names("states"):
        library.remove("states", name)
    assert library.check() == []
    rungs = ms.World(library).spawn("guard").archetype.rungs
    assert list(rungs) == ["Idle", "Suspicious", "Searching", "AgitatedSearching", "Combat"]


def test_a_patrol_honours_its_waypoints_and_turns_back():
    route = [{"at": "A", "wait": 4, "facing": 90, "action": "yawn"}, "C", "X", "B"]
    play = Play({"Ada": guard("A", route=route, turns_back=True)})
    ada = play.actors["Ada"]
    play.wait(3)
    assert ada.facing.y == pytest.approx(1, abs=0.02)
    assert [row["number"] for row in play.tasks("yawn")] == [4]
    play.until(lambda: len(play.tasks("yawn")) == 2, within=90)
    # X is sealed off. It is tried on the way out, and has been given up on the way back.
    assert [tuple(row["position"][:2]) for row in play.tasks("walkTo")] == [
        (1.5, 1.5),
        (12.5, 3.5),
        (28.5, 7.5),
        (28.5, 1.5),
        (12.5, 3.5),
        (1.5, 1.5),
    ]


def test_a_glimpse_gets_a_glance_and_then_a_stare():
    world = ms.World(kit())
    ada, thief = world.spawn("guard", route=[(0, 30, 0)], facing=(1, 0, 0)), world.spawn("player", position=(3, 1, 0))
    thief.light = 0.25
    host = ScriptedHost(world)
    run_until(ada, "Suspicious", host=host)
    assert [name for name in host.names(ada) if name != "bark"][:2] == ["lookAt", "walkTo"]
    host.run(0.2)
    assert host.calls[-1].name in ("turnTo", "bark")
    assert [task.name for task in ada.tasks if task.lane == "movement"] == ["turnTo"]


def test_an_investigation_does_not_decay_until_he_is_there():
    play = Play({"Ada": guard("A", walk_speed=0.5)})
    ada = play.actors["Ada"]
    ada.raise_stimulus("door", position=(27.5, 5.5, 0))
    play.wait(1)
    level = ada.alert_level
    assert play.until(lambda: ada.position.x > 27, within=70) > 45
    assert ada.alert_level == level
    play.until(lambda: ada.stack == ["Idle"], within=60)


def test_a_small_clue_turns_a_guard_aside_only_once_he_has_reached_his_cause():
    play = Play({"Ada": guard("A")})
    ada = play.actors["Ada"]
    play.world.make_sound((4, 1, 0), 35)
    play.wait(0.5)
    assert (ada.stack, ada.memory.cause) == (["Idle"], "sound")
    ada.raise_stimulus("door", position=(12.5, 1.5, 0))
    play.wait(2)
    ada.raise_stimulus("door", position=(1.5, 5.5, 0))
    play.until(lambda: ada.position.x > 12, within=10)
    play.wait(1)
    ada.raise_stimulus("light", position=(28.5, 1.5, 0))
    play.until(lambda: ada.position.x > 28, within=15)


def test_why_cites_the_kits_own_lines():
    world = ms.World(kit())
    ada = world.spawn("guard")
    world.tick(0.1)
    assert re.search(r"post: tree KitStandPost \[stealth/patrol\.plist:\d+\]", ada.why())


def test_an_unreachable_cause_is_approached_and_given_up():
    play = Play({"Ada": guard("E")})
    ada = play.actors["Ada"]
    ada.raise_stimulus("door", position=(28.5, 7.5, 0))
    play.wait(1)
    play.until(lambda: ada.stack == ["Idle"], within=90)
    assert sum(row["position"] == [28.5, 7.5, 0] for row in play.tasks("walkTo")) == 1


def test_two_search_the_hiding_places_while_the_others_watch_the_doors():
    play = Play({name: guard(name) for name in "ABDE"})
    for name in "ABDE":
        play.actors[name].raise_stimulus("projectile", position=(12.5, 3.5, 0))
    play.wait(14)
    inspections = play.tasks("inspect")
    assert (
        len(inspections)
        == len({row["agent"] for row in inspections})
        == len({row["subject"] for row in inspections})
        == 2
    )
    watchers = [play.actors[name] for name in "ABDE" if play.actors[name].activity.endswith("watch_exit")]
    doors = [
        min(("door 1", "door 2"), key=lambda door, it=it: it.position.distance(play.actors[door].position))
        for it in watchers
    ]
    assert sorted(doors) == ["door 1", "door 2"]


def test_a_hidden_thief_is_found():
    thief = {"archetype": "player", "at": "D", "script": [{"hide": "hiding place 1"}]}
    play = Play({"Ada": guard("B"), "thief": thief})
    play.wait(8)
    play.actors["Ada"].raise_stimulus("door", position=(8, 3, 0))
    play.until(lambda: play.tasks("attack"), within=40)
    assert play.tasks("inspect")[0]["subject"] == play.actors["hiding place 1"]


def seconds_to_recognise(difficulty, prepare=None):
    world = ms.World(kit())
    world.world_values["difficulty"] = difficulty
    ada = world.spawn("guard")
    host = ScriptedHost(world)
    for task in TASKS:
        host.on_task(task, after=0.2)
    if prepare:
        prepare(ada)
        host.run(200)
        assert ada.alert_level == 0
    world.spawn("player", position=(3, 0, 0)).light = 0.4
    return run_until(ada, "Combat", host=host)


def test_guards_are_keener_at_a_higher_difficulty_and_for_good_after_evidence():
    easy, normal, hard = map(seconds_to_recognise, range(3))
    assert easy > normal + 0.3 > hard + 0.5
    assert seconds_to_recognise(1, lambda ada: ada.raise_stimulus("blood")) == pytest.approx(hard, abs=0.15)
    assert seconds_to_recognise(1, lambda ada: ada.set_alert_level(12)) == pytest.approx(normal, abs=0.15)


@pytest.mark.parametrize(("difficulty", "limit"), [(0, 1), (1, 2), (2, 3)])
def test_no_more_attack_than_the_limit_and_the_rest_circle(difficulty, limit):
    actors = {"guard": guard("N", count=5, scatter=2), "thief": {"archetype": "player", "at": "C"}}
    play = Play(actors, world_values={"difficulty": difficulty})
    guards = [play.actors[f"guard {number}"] for number in range(1, 6)]
    for it in guards:
        it.raise_stimulus("touch", subject=play.actors["thief"])
    duels, circling = set(), set()
    for _ in range(600):
        play.step()
        duels.add(sum(task.name == "attack" for it in guards for task in it.tasks))
        circling.add(sum(it.activity == "melee/circle" for it in guards))
    assert max(duels) == limit
    assert max(circling) >= 5 - limit
    assert len({row["agent"] for row in play.tasks("attack")}) > limit


def test_an_archer_backs_off_and_shoots():
    play = Play({"Edda": guard((14.5, 3.5), "archer", facing=180), "thief": {"archetype": "player", "at": "C"}})
    play.wait(10)
    assert play.actors["Edda"].position.distance(play.actors["thief"].position) >= 5
    assert len(play.tasks("shoot")) >= 3
    assert not play.tasks("attack")


def test_a_guard_turns_on_a_nearer_attacker():
    world = ms.World(kit())
    ada, far = world.spawn("guard"), world.spawn("player", position=(9, 0, 0))
    run_until(ada, "Combat")
    near = world.spawn("player", position=(-1, 0, 0))
    ada.post("ATTACKED", sender=near, subject=near)
    assert ada.enemy == far
    run_until(ada, lambda _: ada.enemy == near, within=0.5)


@pytest.mark.parametrize("level", [0, 7, 12, 20])
def test_a_blow_from_behind_starts_a_fight_on_any_rung(level):
    world = ms.World(kit())
    ada, thief = world.spawn("guard"), world.spawn("player", position=(-1, 0, 0))
    ada.set_alert_level(level)
    world.tick(0.1)
    ada.post("ATTACKED", subject=thief)
    run_until(ada, "Combat", within=0.5)
    assert ada.enemy == thief


@pytest.mark.parametrize("ending", ["truce", "death", "removal"])
def test_a_fight_that_is_over_leads_to_no_search(ending):
    world = ms.World(kit())
    ada, thief = world.spawn("guard"), world.spawn("player", position=(5, 0, 0), faction="thieves")
    host = ScriptedHost(world)
    run_until(ada, "Combat", host=host)
    host.run(1)
    if ending == "truce":
        world.set_stance("guards", "thieves", "friendly")
    elif ending == "death":
        thief.set_tag("Body")
    else:
        world.remove(thief)
    run_until(ada, "Idle", within=5, host=host)
    host.run(10)
    assert ada.stack == ["Idle"]


@pytest.mark.parametrize("seed", range(4))
def test_a_guard_keeps_an_enemy_on_a_ledge_in_sight(seed):
    world = ms.World(kit(), seed=seed)
    ada, thief = world.spawn("guard"), world.spawn("player", position=(7, 0, 3))
    run_until(ada, "Combat")
    paces = 0
    for _ in range(600):
        world.tick(0.1)
        assert ada.enemy == thief
        for row in world.decode(world.drain_commands()):
            if row["kind"] != "task_start" or row["name"] not in ("runTo", "turnTo"):
                continue
            x, y, z = row["position"]
            is_step = row["name"] == "runTo" and z == 0
            if (is_step or row["name"] == "turnTo") and (x, y) != (ada.position.x, ada.position.y):
                ada.facing = (x - ada.position.x, y - ada.position.y, 0)
            if is_step:
                ada.position, paces = (x, y, 0), paces + 1
            world.finish_task(row["task"], "succeeded" if is_step or row["name"] == "turnTo" else "failed")
    assert paces > 20


def test_a_second_blow_puts_down_one_who_is_coming_round():
    world = ms.World(kit())
    ada, host = world.spawn("guard"), ScriptedHost(world)
    for message in ("KNOCKED_OUT", "WAKE"):
        ada.send_priority(message)
    host.run(1)
    assert ada.stack[-1] == "ComeRound"
    ada.send_priority("KNOCKED_OUT")
    host.run(10)
    assert (ada.stack[-1], ada.has_tag("Body")) == ("Unconscious", True)


@pytest.mark.parametrize(("bell", "rings"), [("D", True), ("B", False)])
def test_a_civilian_runs_to_a_guard_or_a_bell_whichever_is_nearer(bell, rings):
    thief = {"archetype": "player", "at": "A", "script": [{"wait": 2}, {"leave": True}]}
    actors = {"maid": guard((4.5, 1.5), "civilian", facing=180), "bell": {"at": bell, "tags": ["Bell"]}}
    play = Play({**actors, "Ada": guard((20.5, 8.5)), "thief": thief})
    ada = play.actors["Ada"]
    play.until(lambda: ada.stack[-1] == "AgitatedSearching", within=15)
    assert bool(play.tasks("ring")) == rings
    play.until(lambda: ada.position.distance((1.5, 1.5, 0)) < 1, within=15)


@pytest.mark.parametrize(("blow", "wakes"), [("KNOCKED_OUT", True), ("DIED", False)])
def test_a_body_is_found_and_woken_if_it_can_be(blow, wakes):
    play = Play({"Ada": guard("B", route=["B", "A"]), "Bram": guard("C")})
    ada, bram = play.actors["Ada"], play.actors["Bram"]
    bram.send_priority(blow)
    play.until(lambda: ada.stack[-1] == "AgitatedSearching", within=20)
    assert ada.memory.cause_subject == bram
    play.wait(15)
    assert bram.stack[-1] == ("AgitatedSearching" if wakes else "Dead")
    assert bram.has_tag("Body") != wakes
    play.until(lambda: ada.stack == ["Idle"], within=120)
    play.wait(60)
    assert ada.stack == ["Idle"]


def test_a_door_is_shut_and_a_lamp_lit_again():
    rows = ["##########", "#A,,,*,,,#", "#,,,,,,,,+", "##########"]
    play = Play({"Ada": guard("A")}, map=rows)
    play.actors["door 1"].set_tag("Ajar")
    play.actors["lamp 1"].set_tag("Dark")
    play.until(
        lambda: not play.actors["door 1"].has_tag("Ajar") and not play.actors["lamp 1"].has_tag("Dark"), within=60
    )


def test_a_cutscene_borrows_a_guard_and_gives_him_back():
    play = Play({"Ada": guard("A", route=["A", "C", "B"]), "thief": {"archetype": "player", "at": "T"}})
    ada = play.actors["Ada"]
    play.until(lambda: ada.waypoint_index == 2, within=20)
    ada.send_priority("BORROW")
    ada.send_priority("GO_TO", position=(3.5, 8.5, 0))
    ada.send_priority("KNOCKED_OUT")
    play.until(lambda: ada.position.distance((3.5, 8.5, 0)) < 0.2, within=20)
    play.actors["thief"].position = (2.5, 1.5, 0)
    assert (ada.stack[-1], ada.alert_level) == ("Cutscene", 0)
    play.world.remove(play.actors["thief"])
    ada.send_priority("GIVE_BACK")
    play.wait(0.5)
    assert play.tasks("walkTo")[-1]["position"] == [28.5, 1.5, 0]


def test_two_guards_chat_and_both_break_off():
    play = Play({"Ada": guard("A", route=["A", "B"]), "Bram": guard("B", route=["B", "A"])})
    ada, bram = play.actors["Ada"], play.actors["Bram"]
    play.until(lambda: ada.activity == bram.activity == "chat/talk", within=30)
    play.wait(2)
    assert ada.facing.x == pytest.approx(-bram.facing.x, abs=0.1)
    ada.set_alert_level(8)
    assert play.until(lambda: bram.stack[-1] == "Suspicious", within=1) < 0.5


def test_a_guard_who_is_startled_again_and_again_does_not_repeat_himself():
    play = Play({"Ada": guard("A")})
    for _ in range(20):
        play.actors["Ada"].set_alert_level(7)
        play.wait(3)
    said = collections.defaultdict(list)
    for row in play.tasks("bark"):
        said[row["text"]].append(row["time"])
    assert {"who_is_there", "hello"} <= set(said)
    assert 19.9 < min(later - earlier for times in said.values() for earlier, later in itertools.pairwise(times)) < 25


@pytest.mark.parametrize("archetype", ["guard", "archer", "civilian"])
@pytest.mark.parametrize("outcome", [None, "failed", "succeeded"])
def test_a_host_that_ignores_or_fails_everything_leaves_nobody_stuck(archetype, outcome):
    """The host never moves anyone, and never answers a path query."""
    world = ms.World(kit(), buffered_queries=True, path_queries=True)
    agent = world.spawn(archetype, route=[(5, 0, 0), (5, 5, 0)])
    for place, tags in enumerate((["HidingPlace"], ["Exit", "Ajar"], ["Bell"], ["Body", "Unconscious"])):
        world.spawn(position=(3, place - 2, 0), tags=tags)
    thief = world.spawn("player", position=(6, 0, 0))
    started, points = 0, set()
    for tick in range(9000):
        world.tick(0.1)
        queries = world.drain_queries()
        senses = queries[queries["kind"] != ms.QueryKind.PATH]
        world.answer_queries(senses["id"], [1.0] * len(senses))
        for row in world.decode(world.drain_commands()):
            started += row["kind"] == "task_start"
            if outcome and row["kind"] == "task_start":
                world.finish_task(row["task"], outcome)
        if tick == 100:
            assert agent.enemy == thief
            world.remove(thief)
        if tick > 6000:
            assert agent.stack == ["Idle"]
            points.add(agent.waypoint_index)
    assert points == {0, 1}
    assert started < 1500
    assert world.drain_events() == []
