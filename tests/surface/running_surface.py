"""The words of files.txt that only a running World shows: its messages and outcomes, and those of the stock States."""

from collections.abc import Iterator

from probing import candidates, complaints, library_of

import mindstack as ms

_CAPITALS = r"[A-Z][A-Z_]{3,}"


def _run(world: ms.World, seconds: float) -> None:
    """As a host at which every task but `hang` ends at once."""
    for _ in range(round(seconds * 8)):
        world.tick(1 / 8)
        world.drain_commands()
        for row in world.decode(world.open_host_tasks()):
            if row["name"] != "hang":
                world.finish_task(row["task"], "failed" if row["name"] == "fail" else "succeeded")


def _traced(world: ms.World, kind: ms.TraceKind, column: str) -> set[str]:
    trace = world.trace()
    return {world.text(int(symbol)) for symbol in set(trace[column][trace["kind"] == kind])} - {""}


def _machine_words() -> Iterator[str]:
    """A machine provokes every message, and has a handler for each word that might be one."""
    tasks = ["succeed", "fail", "hang timeout=0.1", "hang"]
    searches = ["findSeen", "setEnemy", "checkEnemy"]
    provocations = {
        "first": [*searches, "rollD: 1", *(f"pushTask: lane{at} {task}" for at, task in enumerate(tasks))],
        "second": [*searches, "clearTasks: lane3"],
        "third": ["checkEnemy", "setAITo: Brief"],
    }
    handlers = {word: [f"got: {word}"] for word in candidates(_CAPITALS)} | {"ROLL_1": ["got: ROLL_"]}
    machines = {
        "Probe": {"GLOBAL": handlers | provocations, "OTHER": {}},
        "Brief": {"GLOBAL": {"UPDATE": ["exitAIWithMessage:"]}},
    }
    archetypes = {"probe": {"ai_type": "Probe", "sight": {"rate": 0}, "hearing": {}, "watched_tags": ["Player"]}}
    lanes = {"lanes": [f"lane{at}" for at in range(len(tasks))]}
    with ms.World(library_of(machines=machines, archetypes=archetypes, vocabulary=lanes), on_event="keep") as world:
        world.start_tracing()
        agent = world.spawn("probe")
        _run(world, 1)
        yield f"built-in message or state: {agent.activity}"
        agent.post("first")
        _run(world, 1)
        player = world.spawn(position=(1, 0, 0), tags=["Player"])
        world.make_sound((1, 0, 0), 90)
        agent.raise_stimulus("door")
        _run(world, 1)
        agent.post("second")
        _run(world, 1)
        player.position = (1000, 0, 0)
        _run(world, 2)
        agent.post("third")
        _run(world, 1)
        agent.control_machine("setStateTo: OTHER")
        yield from (f"built-in message or state: {word}" for word in _traced(world, ms.TraceKind.COMMAND, "detail"))
        yield from (f"outcome of a task: {word}" for word in _traced(world, ms.TraceKind.TASK_END, "detail"))


def _stock_words() -> Iterator[str]:
    """The stock States see an intruder, lose it and calm down."""
    archetypes = {"coward": {"ai_type": "Flee"}}
    with ms.World(library_of(archetypes=archetypes), on_event="keep") as world:
        world.start_tracing()
        guard = world.spawn("guard", route=[(0, 0, 0), (5, 0, 0)])
        world.spawn("enemy")
        world.spawn("coward")
        _run(world, 3)
        player = world.spawn(position=(1, 0, 0), tags=["Player"])
        guard.raise_stimulus("touch", subject=player)
        _run(world, 3)
        player.position = (1000, 0, 0)
        for _ in range(8 * 20):
            rung = guard.state
            _run(world, 1 / 8)
            if rung == "Combat" and guard.state != rung:
                yield from (guard.state, guard.memory.cause)
        yield from _traced(world, ms.TraceKind.TASK_START, "name") | _traced(world, ms.TraceKind.TASK_START, "detail")
        yield from _traced(world, ms.TraceKind.POP, "detail")


def _tuning_keys() -> list[str]:
    """An archetype may set only a key that a State has declared, and any State can read its default."""
    keys = [key for key in candidates(r"[a-z][a-z_]+") if not complaints(archetypes={"probe": {"tuning": {key: 1}}})]
    lines: list[str] = []
    library = ms.Library()

    @library.state
    class Reader(ms.State):
        def enter(self, ctx: ms.StateContext) -> None:
            lines.extend(f"tuning key: {key} = {ctx.tuning(key):g}" for key in keys)

    with ms.World(library) as world:
        world.spawn("Reader")
        world.tick(1)
    return lines


def surface() -> set[str]:
    return {*_machine_words(), *_tuning_keys(), *(f"word of the stock States: {word}" for word in _stock_words())}
