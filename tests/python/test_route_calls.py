"""Waypoints and paths, for the host, for States and for ScriptedHost."""

import math
import pickle

import pytest

import mindstack as ms
from mindstack.testing import ScriptedHost

ROUTE = (
    ms.Waypoint((0, 0, 0)),
    ms.Waypoint((5, 0, 0), wait=2, facing=(0, 1, 0), action="sit"),
    ms.Waypoint((9, 0, 0), wait=0),
)
GOAL = (3, 4, 0)


@pytest.fixture
def notes():
    return []


@pytest.fixture
def library(notes):
    library = ms.Library()

    @library.state
    class Walker(ms.State):
        def on_message(self, ctx, message):
            if message.name == "NEXT":
                notes.append(ctx.waypoint())
                ctx.pass_waypoint()
            elif message.name == "ASK":
                ctx.ask_path(GOAL)
            elif message.name == "GIVE_UP":
                ctx.give_up(GOAL, 2)
            else:
                notes.append(ctx.path_to(GOAL))

    return library


def walk(agent, count):
    for _ in range(count):
        agent.send_priority("NEXT")


def test_a_route_keeps_what_is_done_at_each_point(library, notes):
    walker = ms.World(library).spawn("Walker", position=(6, 0, 0))
    walk(walker, 1)
    assert (walker.waypoints, walker.waypoint_index, notes) == ((), None, [None])
    walker.route = [(0, 0, 0), ms.Waypoint([5, 0, 0], 2, (0, 3, 0), "sit"), ROUTE[2]]
    assert (walker.waypoints, walker.waypoint_index) == (ROUTE, 1)
    assert walker.route == ((0, 0, 0), (5, 0, 0), (9, 0, 0))
    walk(walker, 3)
    assert notes[1:] == [ROUTE[1], ROUTE[2], ROUTE[0]]
    walker.route = [(1, 2, 3)]
    assert walker.waypoints == (ms.Waypoint((1, 2, 3)),)
    assert pickle.loads(pickle.dumps(ROUTE)) == ROUTE


@pytest.mark.parametrize("route", [ROUTE, [point.position for point in ROUTE]])
@pytest.mark.parametrize("given_by", ["spawn", "spawn_many", "set_waypoints"])
def test_a_route_may_turn_back(library, notes, route, given_by):
    world = ms.World(library)
    if given_by == "spawn":
        walker = world.spawn("Walker", key=4, route=route, turns_back=True)
    elif given_by == "spawn_many":
        walker = world.agent(world.spawn_many("Walker", keys=[3, 4], route=route, turns_back=True)[1])
    else:
        walker = world.spawn("Walker", key=4)
        walker.set_waypoints(route, turns_back=True)
    walk(walker, 6)
    assert [point.position.x for point in notes] == [0, 5, 9, 5, 0, 5]
    assert (walker.key, walker.waypoint_index, notes[3].action) == (4, 2, "sit" if route is ROUTE else "")


def test_a_spawn_whose_hook_raises_still_gives_the_waypoints(library):
    @library.state
    class Clumsy(ms.State):
        def enter(self, ctx):
            raise KeyError("dropped it")

    world = ms.World(library)
    with pytest.raises(KeyError, match="dropped it"):
        world.spawn("Clumsy", key=1, route=ROUTE)
    assert world.find(1).waypoints == ROUTE


@pytest.mark.parametrize(
    ("fields", "error", "words"),
    [
        ({"position": (1, 2)}, ms.ArgumentError, "position must be three numbers"),
        ({"wait": math.inf}, ms.ArgumentError, "wait must be finite"),
        ({"wait": "long"}, TypeError, "wait must be a number"),
        ({"facing": (0, 0, 0)}, ms.ArgumentError, "facing must be finite, and not zero"),
        ({"action": 7}, TypeError, "action must be a str"),
    ],
)
def test_a_waypoint_refuses_what_is_wrong(fields, error, words):
    with pytest.raises(error, match=words):
        ms.Waypoint(**{"position": GOAL} | fields)


def test_a_callback_answers_a_path_query_of_a_loaded_world(library, notes):
    asked = []

    def answer(queries):
        asked.extend(queries)
        return ms.Answer(length=12)

    world = ms.World.load(library, ms.World(library).save(), give_answers=answer, path_queries=True)
    world.spawn("Walker").send_priority("ASK")
    ScriptedHost(world).run(0.125)
    [query] = world.decode(asked[0])
    assert (len(asked), query["kind"], query["from"], query["to"]) == (1, "path", [0, 0, 0], list(GOAL))
    assert notes == [ms.PathInfo(metres=12, end=GOAL, is_reachable=True, is_known=True)]


def test_with_no_path_queries_the_way_is_straight_until_it_is_given_up(library, notes):
    walker = ms.World(library).spawn("Walker")
    for message in ("ASK", "GIVE_UP", "LOOK"):
        walker.send_priority(message)
    walker.world.tick(3)
    walker.send_priority("LOOK")
    straight = ms.PathInfo(5, GOAL, True, False)
    assert notes == [straight, ms.PathInfo(5, (0, 0, 0), False, True), straight]


@pytest.fixture
def host(library):
    return ScriptedHost(ms.World(library, path_queries=True, buffered_queries=True))


def test_a_scripted_host_answers_paths_in_turn(host, notes):
    walkers = [host.world.spawn("Walker") for _ in range(4)]
    host.on_path(ms.Answer(0, position=(1, 1, 0)), lambda call: ms.Answer(length=2 * call.position.length()), None)
    host.on_path(agent=walkers[3])
    for walker in walkers:
        walker.send_priority("ASK")
        host.run(1)
    assert notes == [
        ms.PathInfo(5, (1, 1, 0), False, True),
        ms.PathInfo(10, GOAL, True, True),
        ms.PathInfo(5, GOAL, True, False),
        ms.PathInfo(5, GOAL, True, True),
    ]
    assert [(call.agent, call.name, call.position) for call in host.paths] == [(it, "path", GOAL) for it in walkers]
    assert host.calls == []


def test_a_scripted_host_may_be_slow_over_paths_and_lets_all_be_seen(host, notes):
    guard, thief = host.world.spawn("guard"), host.world.spawn(position=(15, 0, 0), tags=["Player"])
    host.on_path(ms.Answer(length=7), after=0.25)
    host.world.spawn("Walker").send_priority("ASK")
    host.run(0.25)
    assert (notes, guard.seen) == ([], [thief])
    host.run(0.125)
    assert [path.metres for path in notes] == [7]


def test_a_scripted_host_leaves_queries_alone_until_it_has_a_script_for_them(host):
    host.world.spawn("Walker").send_priority("ASK")
    host.step()
    assert host.world.waiting_queries == 1
    with pytest.raises(ms.ArgumentError, match="an Answer, a function or None"):
        host.on_path(12)
    with pytest.raises(ms.ArgumentError, match="path_queries=True"):
        ScriptedHost(ms.World(buffered_queries=True)).on_path()
