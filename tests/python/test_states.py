import dataclasses
import itertools

import pytest

import mindstack as ms

RUNGS = ["Idle", "Suspicious", "Searching", "AgitatedSearching", "Combat"]


def run(world, ticks, dt=0.125):
    for _ in range(ticks):
        world.tick(dt)


def logging_class(base, log, name, **actions):
    """Logs each hook with its argument, and then runs the action of that name, if there is one."""

    def hook(hook_name):
        def method(self, ctx, *argument):
            if hook_name != "think":
                log.append((name, hook_name, *(getattr(it, "name", it) for it in argument)))
            return actions[hook_name](ctx, *argument) if hook_name in actions else None

        return method

    return type(name, (base,), {it: hook(it) for it in vars(base) if not it.startswith("_")})


def test_hooks_run_in_order(library):
    log = []
    library.state(logging_class(ms.State, log, "A", on_message=lambda ctx, message: ctx.push_state("B")))
    library.state(logging_class(ms.State, log, "B", enter=lambda ctx: ctx.switch_state("C")))
    library.state(logging_class(ms.State, log, "C", think=lambda ctx: ctx.end_state("done")))
    with ms.World(library) as world:
        world.spawn("A").post("GO")
        run(world, 2)
    assert [" ".join(entry) for entry in log] == [
        *("A enter", "A on_message GO", "A suspend", "B enter", "B exit"),
        *("C enter", "C exit", "A resume done", "A exit"),
    ]


def test_tasks_cover_queue_and_end(library):
    log, outcomes = [], []

    def hand_out(ctx, message):
        if message.name == "FIRST":
            ctx.queue_task("action", "Slow", timeout=0.5)
            ctx.queue_task("action", "Quick", "failed")
        elif message.name == "COVER":
            ctx.push_task("action", "Quick", "succeeded")
        elif message.name == "SWITCH":
            ctx.push_task("action", "Slow")
            ctx.switch_task("action", "wave")
            assert ctx.front_task("action") == "wave"
            ctx.clear_tasks("action")

    library.task(logging_class(ms.Task, log, "Slow"))
    library.task(logging_class(ms.Task, log, "Quick", think=lambda ctx: ctx.arguments.text))
    hear = lambda ctx, result: outcomes.append(result.outcome)  # noqa: E731
    library.state(logging_class(ms.State, [], "Boss", on_message=hand_out, on_task_finished=hear))
    world = ms.World(library)
    boss = world.spawn("Boss")
    for message, ticks in [("FIRST", 1), ("COVER", 10), ("SWITCH", 2)]:
        boss.post(message)
        run(world, ticks)
    assert [" ".join(entry) for entry in log] == [
        *("Slow start", "Slow suspend", "Quick start", "Quick stop succeeded"),
        *("Slow resume", "Slow stop timed_out", "Quick start", "Quick stop failed"),
    ]
    assert outcomes == ["succeeded", "timed_out", "failed", "cancelled", "cancelled"]


def test_a_context_reads_and_acts(library):
    library.load({"archetypes": {"a": {"ai_type": "Look", "neighbor_radius": 5, "tuning": {"nerve": 3}}}})
    seen = {}

    @library.state(tuning={"nerve": 1})
    class Look(ms.State):
        def think(self, ctx):
            other = ctx.nearest_neighbor(stance="enemy")
            seen.update(
                clock=(ctx.time, ctx.dt, ctx.time_in_state),
                space=(ctx.up, ctx.units_per_metre, ctx.heading(0), ctx.route, ctx.tuning("nerve")),
                other=(other.key, other.position, other.value("hp"), other.has_tag("Red"), ctx.stance_towards(other)),
                lists=(ctx.neighbors(), ctx.neighbors(tag="Red", stance="friendly"), ctx.random_neighbor("Red")),
            )
            ctx.enemy = other
            ctx.set_value("hp", ctx.random() + 1)
            ctx.set_tag("Red")
            ctx.set_alert_level(2)
            ctx.raise_alert_to(1)
            ctx.add_alert(3)
            ctx.set_alert_cause("hunch", (1, 1, 1), 9)
            ctx.command("point", "at a new name", number=4, subject=ctx.enemy)
            seen["alert"] = (ctx.alert_level, ctx.alert_index, ctx.memory.cause)

    world = ms.World(library, up="y", units_per_metre=2)
    agent = world.spawn("a", faction="us", route=[(7, 0, 0)])
    other = world.spawn(position=(8, 0, 0), key=5, tags=["Red"], faction="them", values={"hp": 6})
    world.set_stance("us", "them", "enemy")
    world.tick(0.5)
    assert seen == {
        "clock": (0.5, 0.5, 0.5),
        "space": ((0, 1, 0), 2, (1, 0, 0), ((7, 0, 0),), 3),
        "other": (5, (8, 0, 0), 6, True, "enemy"),
        "lists": ([other], [], other),
        "alert": (5, 0, "hunch"),
    }
    assert (agent.enemy, agent.tags, int(agent.value("hp"))) == (other, {"Red"}, 1)
    (row,) = world.decode(world.drain_commands())
    assert (row["text"], row["number"], row["subject_key"], row["position"]) == ("at a new name", 4, 5, [8, 0, 0])


def test_a_state_may_change_its_reaction_to_what_it_senses(library):
    log = []
    library.load({"archetypes": {"ears": {"ai_type": "Jumpy", "hearing": {}, "sight": {}, "watched_tags": ["P"]}}})

    @library.state
    class Jumpy(ms.State):
        def on_sound(self, ctx, sound):
            ctx.react(dataclasses.replace(sound, add=100))

        def on_sight(self, ctx, sight):
            log.append((sight.is_new, ctx.sees(sight.subject), ctx.nearest_seen()))

        def on_sight_lost(self, ctx, sight):
            log.append("lost")

    world = ms.World(library)
    agent, prowler = world.spawn("ears"), world.spawn(position=(2, 0, 0), tags=["P"])
    world.make_sound((1, 0, 0), 50, kind="creak")
    run(world, 2)
    prowler.position = (-2, 0, 0)
    run(world, 1)
    assert (agent.alert_level, agent.memory.cause) == (100, "creak")
    assert log == [(True, True, prowler), (False, True, prowler), "lost"]


def test_agents_call_out_to_each_other(library):
    log = []
    library.load({"archetypes": {"ears": {"ai_type": "Listen", "hearing": {}, "faction": "us"}}})

    def shout(ctx, message):
        if message.name == "SHOUT":
            ctx.set_alert_level(10)
            ctx.broadcast("HEY", 5)
            ctx.raise_alarm(5, share=0.5)

    def note(ctx, stimulus):
        log.append((stimulus.kind, stimulus.raise_to))

    heard = []
    library.state(logging_class(ms.State, heard, "Listen", on_message=shout, on_stimulus=note))
    world = ms.World(library)
    world.spawn_many("ears", positions=[(3, 0, 0), (30, 0, 0)])
    world.spawn("ears").send_priority("SHOUT")
    run(world, 2)
    assert (log, heard.count(("Listen", "on_message", "HEY"))) == ([("alarm", 5)], 1)


def test_a_callback_answers_at_once(library):
    library.load_text("m", '{ GLOBAL = { ENTER = ("ask: 3 times", after); ANSWER = (during); }; }')
    calls = []
    library.command("*")(lambda ctx: calls.append(ctx.name))

    @library.command("ask:")
    def ask(ctx):
        calls.append((ctx.arguments.text, ctx.arguments.number))
        ctx.send_priority(ctx.agent, "ANSWER")
        calls.append(ctx.time)

    world = ms.World(library)
    world.spawn("m")
    assert calls == [("3 times", 3), "during", 0, "after"]
    assert world.waiting_commands == 0


def test_only_states_switch_states_or_hand_out_tasks():
    for call in ("push_state", "switch_state", "end_state", "push_task", "queue_task", "switch_task", "clear_tasks"):
        assert hasattr(ms.StateContext, call)
        assert not any(hasattr(kind, call) for kind in (ms.TaskContext, ms.CommandContext, ms.Agent, ms.World))


@pytest.fixture
def story(library):
    """A guard in Searching, whose rungs are Python States, and a player behind its back."""

    class Rung(ms.State):
        def on_sight_lost(self, ctx, sight):
            ctx.enemy = None

    for name in RUNGS:
        library.state(name)(Rung)

    @library.state
    class Combat(Rung):
        def on_message(self, ctx, message):
            ctx.switch_state("Flee")

    @library.state
    class Flee(ms.State):
        def think(self, ctx):
            ctx.set_alert_level(0)
            ctx.end_state()

    world = ms.World(library.variant({"archetypes.guard.sight.rate": 200}))
    guard, player = world.spawn("guard"), world.spawn(position=(-3, 0, 0), tags=["Player"])
    guard.set_alert_level(12)
    world.tick(0.125)
    assert guard.stack == RUNGS[:3]
    return world, guard, player


def stacks_over(world, guard, seconds):
    stacks = []
    for _ in range(seconds * 4):
        world.tick(0.25)
        stacks.append(guard.stack)
    return [stack for stack, _ in itertools.groupby(stacks)]


def test_a_guard_climbs_in_one_think_and_steps_down_through_each_rung(story):
    world, guard, player = story
    player.position = (3, 0, 0)
    world.tick(0.125)
    assert (guard.stack, guard.enemy, guard.alert_index) == (RUNGS, player, 4)
    player.position = (500, 0, 0)
    assert stacks_over(world, guard, 120) == [RUNGS[:4], RUNGS[:3], RUNGS[:2], RUNGS[:1]]


def test_a_guard_that_flees_ends_in_idle_with_its_backbone_whole(story):
    world, guard, player = story
    player.position = (3, 0, 0)
    world.tick(0.125)
    guard.send_priority("WOUNDED")
    assert guard.stack == [*RUNGS[:4], "Flee"]
    player.position = (500, 0, 0)
    world.tick(0.125)
    assert guard.stack == ["Idle"]
    player.position = (3, 0, 0)
    world.tick(0.125)
    assert guard.stack == RUNGS


def test_a_guard_with_no_enemy_never_gets_past_agitated_searching(story):
    world, guard, _ = story
    for _ in range(20):
        guard.add_alert(100)
        world.tick(0.125)
        assert guard.stack == RUNGS[:4]


def test_a_message_posted_by_a_handler_waits_for_it(library):
    log = []

    def relay(ctx, message):
        if message.name == "FIRST":
            ctx.post(ctx.agent, "SECOND")
            log.append("returned")

    library.state(logging_class(ms.State, log, "S", on_message=relay))
    world = ms.World(library)
    world.spawn("S").post("FIRST")
    run(world, 3)
    assert log[1:] == [("S", "on_message", "FIRST"), "returned", ("S", "on_message", "SECOND")]


def test_a_request_in_exit_is_refused_and_reported(library):
    log = []
    actions = {"think": lambda ctx: ctx.end_state(), "exit": lambda ctx: log.append(ctx.push_state("S"))}
    library.state(logging_class(ms.State, log, "S", **actions))
    world = ms.World(library)
    agent = world.spawn("S")
    with pytest.warns(ms.AgentWarning, match="refused"):
        run(world, 2)
    assert (log, agent.stack) == ([("S", "enter"), ("S", "exit"), False], ["nullAI.plist"])


def test_removals_in_mid_tick_disturb_no_one(library):
    thinks, exits, last_words = [], [], []

    @library.state
    class Reaper(ms.State):
        def think(self, ctx):
            thinks.append(ctx.agent)
            if ctx.agent == agents[0]:
                ctx.send_priority(agents[1], "FAREWELL")
                ctx.remove(ctx.agent)
                ctx.remove(agents[2])

        def on_message(self, ctx, message):
            last_words.append(message.sender.alive)

        def exit(self, ctx):
            exits.append(ctx.agent)

    world = ms.World(library)
    agents = [world.spawn("Reaper") for _ in range(4)]
    agents[3].enemy = agents[2]
    world.tick(1)
    assert (thinks, exits, last_words) == (agents, [agents[0], agents[2]], [True])
    assert (world.agents(), agents[3].enemy) == ([agents[1], agents[3]], None)
    assert world.drain_commands()["kind"].tolist() == [ms.CommandKind.REMOVED] * 2


def test_a_payload_survives_an_interruption(library):
    payloads = []
    library.load({"archetypes": {"a": {"ai_type": "Wait", "interrupts": {"STUN": "Stunned"}}}})
    library.state(logging_class(ms.State, [], "Wait", on_message=lambda ctx, message: ctx.push_state("Go")))
    library.state(logging_class(ms.State, [], "Go", resume=lambda ctx, outcome: payloads.append(ctx.payload)))
    library.state(logging_class(ms.State, [], "Stunned", think=lambda ctx: ctx.end_state()))
    world = ms.World(library)
    agent = world.spawn("a")
    agent.send_priority("ORDER", position=(1, 2, 3), number=7)
    agent.send_priority("STUN")
    world.tick(1)
    assert payloads == [ms.Message("ORDER", position=(1, 2, 3), number=7)]


def test_a_new_state_does_not_get_the_old_ones_task_ending(library):
    log = []

    def finish(ctx):
        ctx.send_priority(ctx.agent, "SWITCH")
        return "succeeded"

    actions = {"enter": lambda ctx: ctx.push_task("action", "T"), "on_message": lambda ctx, _: ctx.switch_state("New")}
    library.task(logging_class(ms.Task, [], "T", think=finish))
    library.state(logging_class(ms.State, [], "Old", **actions))
    library.state(logging_class(ms.State, log, "New"))
    world = ms.World(library)
    world.spawn("Old")
    run(world, 3)
    assert log == [("New", "enter")]
