"""Awareness, reports on sight, the scales of the senses, whole answers and the budget of queries."""

import copy
import pickle

import numpy as np
import pytest

import mindstack as ms

WATCHER = {
    "ai_type": "nullAI.plist",
    "sight": {"range": 20, "full_range": 10, "field_of_view": 120},
    "awareness": {"rate": 0.5, "alert_gain": 0},
    "watched_tags": ["Player"],
}


@pytest.fixture
def library():
    return ms.Library({"archetypes": {"watcher": WATCHER}})


def run(world, seconds):
    for _ in range(round(seconds * 8)):
        world.tick(0.125)


def watch_for(world, seconds):
    """The tick of the first sight fills no meter."""
    run(world, 0.125 + seconds)


def spawn_thief(world, position=(3, 4, 0)):
    return world.spawn(position=position, tags=["Player"])


def blocks_all(queries):
    return ms.Answer(0)


def test_awareness_fills_at_its_rate_and_is_read_singly_and_in_bulk(library):
    world = ms.World(library)
    thief = spawn_thief(world)
    watcher, turned_away = world.spawn("watcher"), world.spawn("watcher", facing=(-1, 0, 0))
    watch_for(world, 1)
    assert watcher.awareness(thief) == pytest.approx(0.5)
    assert world.awareness([turned_away, watcher], thief).tolist() == pytest.approx([0, 0.5])
    assert world.awareness(None, thief).tolist() == pytest.approx([0, 0.5, 0])
    assert world.awareness_of(watcher) == [ms.Awareness(watcher, thief, pytest.approx(0.5), True)]
    assert world.awareness_of(turned_away) == []

    thief.light = 0
    run(world, 0.5)
    assert world.awareness_of(watcher) == [ms.Awareness(watcher, thief, pytest.approx(0.5), False)]
    thief.remove()
    assert world.awareness([watcher], thief).tolist() == [0]


def test_a_report_on_sight_has_every_factor(library):
    world = ms.World(library)
    watcher, thief = world.spawn("watcher"), spawn_thief(world)
    thief.light = 0.125
    report = watcher.why_not_seen(thief)
    assert (report.obstacle, report.distance, report.range, report.light) == ("too_dark", 5, 2.5, 0.125)
    assert (report.angle, report.elevation) == pytest.approx((53.13, 0), abs=0.01)
    assert "in a light of" in str(report)

    thief.light = 1
    watch_for(world, 0.5)
    report = watcher.why_not_seen(thief)
    assert (report.obstacle, report.acuity, report.periphery, report.visibility) == ("none", 1, 1, 1)
    assert (report.clearness, report.awareness) == (1, 0.25)
    with pytest.raises(ms.ArgumentError, match="another World"):
        watcher.why_not_seen(ms.World().spawn())


def test_the_host_scales_the_senses_of_one_or_many(library):
    world = ms.World(library)
    thief, watchers, gone = spawn_thief(world), world.spawn_many("watcher", 2), world.spawn()
    first, second = map(world.agent, watchers)
    gone.remove()
    assert first.sense_scales == ms.SenseScales(1, 1)
    assert world.set_sense_scales([first, gone, second], [0, 1, 2], hearing=0.5).tolist() == [1]
    assert (first.sense_scales, second.sense_scales.sight) == ((0, 0.5), 2)
    run(world, 0.125)
    assert (first.why_not_seen(thief).obstacle, second.seen) == ("senses_off", [thief])
    first.sense_scales = ms.SenseScales(hearing=0)
    run(world, 0.125)
    assert (first.sense_scales, first.seen) == ((1, 0), [thief])


def test_a_state_reads_its_awareness_and_scales_its_own_senses(library):
    levels = []

    @library.state
    class Squint(ms.State):
        def think(self, ctx):
            levels.append(ctx.awareness(ctx.nearest_seen()))

        def on_message(self, ctx, message):
            ctx.scale_senses(sight=message.number)

    library.load({"archetypes": {"squinter": WATCHER | {"ai_type": "Squint"}}})
    world = ms.World(library)
    squinter, thief = world.spawn("squinter"), spawn_thief(world)
    watch_for(world, 0.5)
    assert levels[-1] == 0.25
    squinter.sense_scales = (0.5, 1)
    squinter.send_priority("SQUINT", number=0.25)
    assert (squinter.why_not_seen(thief).acuity, squinter.sense_scales.sight) == (0.125, 0.5)
    with pytest.warns(ms.AgentWarning, match="from 0 to 1000"):
        squinter.send_priority("SQUINT", number=-1)


def test_a_state_holds_its_alert_level(library):
    library.command("hold")(lambda ctx: ctx.hold_alert(30))
    library.load({"machines": {"holder": {"GLOBAL": {"ENTER": ["hold"]}}}})
    library.load({"archetypes": {"steady": {"like": "guard", "interrupts": {"HOLD": "holder"}}}})
    world = ms.World(library)
    guards = world.spawn_many("steady", 2)
    world.set_alert_levels(guards, 1)
    world.send_priority(guards[0], "HOLD")
    run(world, 20)
    assert world.alert_levels(guards).tolist() == [1, 0]


def as_records(queries):
    return [ms.Answer(0.5, position=(1, 2, 0)) for _ in queries]


def as_rows(queries):
    answers = ms.Answer.rows(len(queries))
    answers["fraction"], answers["position"], answers["has_position"] = 0.5, (1, 2, 0), True
    return answers


@pytest.mark.parametrize("answer", [as_records, as_rows])
@pytest.mark.parametrize("later", [False, True])
def test_an_answer_says_where_a_noise_seemed_to_come_from(answer, later):
    world = ms.World(buffered_queries=True) if later else ms.World(give_answers=answer)
    guard = world.spawn("guard")
    world.make_sound((5, 0, 0), 70)
    world.tick(0.125)
    if later:
        queries = world.drain_queries()
        assert queries["kind"].tolist() == [ms.QueryKind.SOUND]
        world.give_answers(queries["id"], answer(queries))
    run(world, 0.5)
    # A listener places any noise only roughly.
    assert (guard.memory.cause, guard.memory.cause_position) == ("sound", pytest.approx((1, 2, 0), abs=0.5))


@pytest.mark.parametrize(
    ("result", "error", "words"),
    [
        (None, TypeError, "the result of <lambda> must be Answers"),
        ([1.0], TypeError, "must be Answers, or an array from Answer.rows, not 1.0"),
        ([], ms.ArgumentError, "there are 1 queries, but the result of <lambda> has 0 rows"),
        ([ms.Answer(position=(1, 2))], ms.ArgumentError, "the positions of the result"),
    ],
)
def test_a_callback_with_the_wrong_result_is_told_so(library, result, error, words):
    world = ms.World(library, give_answers=lambda queries: result)
    watcher, _ = world.spawn("watcher"), spawn_thief(world)
    with pytest.raises(error, match=words):
        world.tick(0.125)
    assert watcher.seen == []


def test_wrong_options_are_refused():
    with pytest.raises(ms.ArgumentError, match="not both"):
        ms.World(answer_queries=len, give_answers=blocks_all)
    with pytest.raises(TypeError, match="give_answers must be a function"):
        ms.World(give_answers=1)
    with pytest.raises(ms.ArgumentError, match="query_budget must be from 0"):
        ms.World(query_budget=-1)


def test_the_budget_limits_a_tick_and_can_be_changed(library):
    counts = []
    world = ms.World(library, answer_queries=lambda queries: counts.append(len(queries)) or 1, query_budget=3)
    world.spawn_many("watcher", positions=np.linspace((0, 0, 0), (0, 3, 0), 10))
    spawn_thief(world)
    for budget in (5, 0, 0):
        world.tick(0.125)
        world.set_query_budget(budget)
    assert counts == [3, 5, 10]


@pytest.mark.parametrize("make_copy", [copy.deepcopy, lambda world: pickle.loads(pickle.dumps(world))])
def test_a_copy_keeps_the_options_and_the_latest_budget(library, make_copy):
    world = ms.World(library, give_answers=blocks_all, reports_transitions=True, query_budget=5)
    world.set_query_budget(1)
    twin = make_copy(world)
    thief, watchers = spawn_thief(twin), [twin.spawn("watcher") for _ in range(2)]
    twin.tick(0.125)
    assert sorted(watcher.why_not_seen(thief).obstacle for watcher in watchers) == ["blocked", "unanswered"]
    assert twin.waiting_transitions == 2


def test_a_load_takes_the_options(library):
    world = ms.World(library)
    thief, watchers = spawn_thief(world), world.spawn_many("watcher", 2)
    loaded = ms.World.load(library, world.save(), give_answers=blocks_all, query_budget=1, reports_transitions=True)
    loaded.tick(0.125)
    assert sorted(loaded.agent(id).why_not_seen(thief.id).obstacle for id in watchers) == ["blocked", "unanswered"]
    loaded.spawn("guard")
    assert loaded.waiting_transitions == 1
