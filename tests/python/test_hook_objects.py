"""The extension makes what a hook is given by filling slots. It must equal what the classes' constructors make."""

import pickle

import mindstack as ms


def test_a_commands_context_keeps_its_agent_and_arguments(library):
    kept = []
    library.command("wave")(kept.append)

    @library.state
    class Waver(ms.State):
        def think(self, ctx):
            ctx.command("wave", "größe", number=2.5, subject=friend, position=(1, 2, 3))
            ctx.command("wave")

    world = ms.World(library)
    friend, waver = world.spawn(), world.spawn("Waver")
    world.tick(1)
    assert [(ctx.name, ctx.agent, ctx.agent.world) for ctx in kept] == [("wave", waver, world)] * 2
    full, bare = (ctx.arguments for ctx in kept)
    assert (full, bare) == (ms.Arguments("größe", 2.5, friend, ms.Vec3(1, 2, 3)), ms.Arguments("", 0, None, None))
    assert (type(full.position), hash(full.position)) == (ms.Vec3, hash((1, 2, 3)))
    assert pickle.loads(pickle.dumps(bare)) == bare


def test_a_hooks_records_are_whole(library):
    given = []

    @library.state
    class Listener(ms.State):
        def enter(self, ctx):
            given.append(ctx.push_task("action", "bow"))

        def on_message(self, ctx, message):
            given.append(message)

        def on_task_finished(self, ctx, result):
            given.append(result)

    world = ms.World(library)
    sender, subject, listener = world.spawn(), world.spawn(), world.spawn("Listener")
    listener.send_priority("HELLO", sender=sender, subject=subject, position=(1, 2, 3), number=4, incident=5)
    world.tick(1)
    world.finish_tasks([given[0]], "failed")
    world.tick(1)
    task, message, result = given
    assert message == ms.Message("HELLO", sender, subject, ms.Vec3(1, 2, 3), 4, 5)
    assert (result, type(result.task)) == (ms.TaskResult(task, "bow", "action", "failed"), ms.TaskId)


def test_what_a_hook_returns_is_dropped_inside_it(library):
    times = []

    class Souvenir:
        def __init__(self, ctx):
            self.ctx = ctx

        def __del__(self):
            times.append(self.ctx.time)

    library.load_text("m", "{ GLOBAL = { UPDATE = (act); }; }")
    library.command("act")(Souvenir)
    world = ms.World(library)
    world.spawn("m")
    world.tick(1)
    assert times == [1]


def test_arguments_that_serve_again_are_never_anothers(library):
    seen = []
    library.command("*")(lambda ctx: seen.append((ctx.name, ctx.arguments.text, repr(ctx.arguments.number))))
    calls = [(f"name{at % 90}", f"text{at % 7}", number) for at in range(200) for number in (0.0, 0.0, -0.0, 1.0)]

    @library.state
    class Caller(ms.State):
        def think(self, ctx):
            for name, text, number in calls:
                ctx.command(name, text, number=number)

    world = ms.World(library)
    world.spawn("Caller")
    world.tick(1)
    assert seen == [(name, text, repr(number)) for name, text, number in calls]
