"""Workloads that grow with one number, to show that time and memory grow in step with it.

`python scaling.py NAME SIZE` runs one, and prints its CPU seconds and the bytes by which it raised the process's peak.
"""

import ctypes
import json
import plistlib
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

import mindstack as ms

Run = Callable[[], object]


def machine(states: int, name: str = "STATE", goal: str = "STATE") -> dict:
    ring = {
        f"{name}_{at}": {"UPDATE": ["scan", "pauseAI: 0.5", f"setStateTo: {goal}_{(at + 1) % states}"]}
        for at in range(states)
    }
    return {"GLOBAL": {"ENTER": [f"setStateTo: {name}_0"]}, **ring}


def machines(count: int, goal: str = "ai") -> dict:
    """Each pushes the next."""
    pushes = [{"GLOBAL": {"UPDATE": [f"setAITo: {goal}_{min(at + 1, count - 1)}"]}} for at in range(count)]
    pushes[-1]["GLOBAL"]["UPDATE"] = ["clearAIStack"]
    return {f"ai_{at}": each for at, each in enumerate(pushes)}


def archetypes(count: int) -> dict:
    return {f"kind_{at}": {"like": "guard", "sight": {"range": 5 + at % 9}} for at in range(count)}


def wide_heir(keys: int) -> dict:
    parent, own = ({f"{name}_{at}": "Flee" for at in range(keys)} for name in ("HIT", "HURT"))
    return {"parent": {"interrupts": parent}, "heir": {"like": "parent", "interrupts": own}}


def brain(behaviours: int) -> dict:
    each = {"considerations": [{"input": "light"}], "on_start": ["act"]}
    return {"behaviours": {f"act_{at}": each for at in range(behaviours)}}


def flow(children: int) -> dict:
    rows = {f"ai_{at}": {"default": f"ai_{(at + 1) % children}"} for at in range(children)}
    return {"machines": machines(children), "flows": {"round": {"start": "ai_0", "children": rows}}}


def as_file(sections: dict) -> str:
    """On one line, which is the worst for messages that show theirs."""
    return json.dumps({"mindstack": 1, **sections})


def reading(form: str, states: int) -> Run:
    content = machine(states)
    data = plistlib.dumps(content, fmt=plistlib.FMT_BINARY)
    data = data if form == "binary" else ms.convert(data, form).encode()
    return partial(ms.Library().load_text, "ai", data)


def linking(sections: dict, faultless: bool = True) -> Run:
    text, library = as_file(sections), ms.Library()

    def run() -> None:
        library.load_text("all.json", text)
        if (not library.check()) != faultless:
            raise RuntimeError("the workload is not as meant")

    return run


def linting(files: dict[str, str], only: str = "") -> Run:
    folder = tempfile.TemporaryDirectory()
    for name, text in files.items():
        Path(folder.name, name).write_text(text)
    return lambda: ms.lint(Path(folder.name, only))


def machine_files(count: int, goal: str = "ai") -> dict[str, str]:
    return {f"{name}.plist": json.dumps(content) for name, content in machines(count, goal).items()}


def scene(actors: int) -> Run:
    cast = {f"actor_{at}": {"archetype": "guard", "at": [at, 0]} for at in range(actors)}
    events = [{"time": 1, "post": "GO", "to": name} for name in cast]
    text, library = as_file({"scenes": {"s": {"actors": cast, "events": events}}}), ms.Library()
    return lambda: (library.load_text("s.json", text), ms.Sandbox(library))


def spawning(agents: int) -> Run:
    places = np.random.default_rng(1).random((agents, 3)) * [agents**0.5 * 10, agents**0.5 * 10, 0]
    return partial(ms.World().spawn_many, "guard", positions=places, keys=np.arange(1, agents + 1))


def crowd(agents: int) -> ms.World:
    spawn = spawning(agents)
    spawn()
    world = spawn.func.__self__
    world.tick(0.1)
    return world


def scattered(agents: int, square_metres_each: float) -> np.ndarray:
    side = (agents * square_metres_each) ** 0.5
    return np.random.default_rng(1).uniform(-side / 2, side / 2, (agents, 3)) * [1, 1, 0]


def sound(guards: int) -> Run:
    """A dense crowd hears one blast, and every guard raises the alarm."""
    world = ms.World(on_event="keep")
    ids = world.spawn_many("guard", positions=scattered(guards, 4))
    world.tick(1 / 60)

    def run() -> None:
        world.make_sound((0, 0, 0), 140)
        for _ in range(4):
            world.tick(1 / 60)
        if world.waiting_events or world.alert_levels(ids).min() < 18:
            raise RuntimeError("a stimulus was dropped, or a guard was not alarmed")

    return run


def onlookers(handlers: dict) -> ms.World:
    """A World for the archetype `onlooker`, whose handlers look at its neighbors outside a tick."""
    archetypes = {"onlooker": {"ai_type": "m", "neighbor_radius": 10}}
    return ms.World(ms.Library({"machines": {"m": {"GLOBAL": handlers}}, "archetypes": archetypes}))


def removal(agents: int, in_bulk: bool) -> Run:
    world = onlookers({"EXIT": ["findNearest: any", "messageTarget: BYE"]})
    ids = world.spawn_many("onlooker", positions=scattered(agents, 20))
    return partial(world.remove, ids) if in_bulk else lambda: [agent.remove() for agent in world]


def spawning_singly(agents: int) -> Run:
    world, places = onlookers({"ENTER": ["findNearest: any"]}), scattered(agents, 20).tolist()
    return lambda: [world.spawn("onlooker", position=place) for place in places]


def priority(agents: int) -> Run:
    world = onlookers({"HIT": ["findNearest: any", "addTag: Hurt"]})
    return partial(world.send_priority, world.spawn_many("onlooker", positions=scattered(agents, 20)), "HIT")


def shrinking(peak: int) -> Run:
    """A World is thinned out to 100 guards from all over, which then play 600 frames with a snapshot in each."""
    world = crowd(peak)
    ids = world.ids()
    kept = ids[:: peak // 100]
    places = world.positions(kept)
    world.remove(np.setdiff1d(ids, kept))

    def run() -> None:
        snapshot = ms.Snapshot()
        for _ in range(600):
            world.set_positions(kept, places)
            world.tick(1 / 60)
            world.snapshot(snapshot)

    return run


# By name: what grows, its smaller size, and what prepares a run.
WORKLOADS: dict[str, tuple[str, int, Callable[[int], Run]]] = {
    **{f"read_{form}": ("states", 5000, partial(reading, form)) for form in ("openstep", "xml", "json", "binary")},
    "wide_dictionary": ("keys", 10_000, lambda n: linking({"archetypes": wide_heir(n)})),
    "machines": ("machines", 2500, lambda n: linking({"machines": machines(n)})),
    "states": ("states", 5000, lambda n: linking({"machines": {"ai": machine(n)}})),
    "archetypes": ("archetypes", 2500, lambda n: linking({"archetypes": archetypes(n)})),
    "behaviours": ("behaviours", 2500, lambda n: linking({"brains": {"b": brain(n)}})),
    "brains": ("brains", 2500, lambda n: linking({"brains": {f"b_{at}": brain(1) for at in range(n)}})),
    "flow": ("children", 2500, lambda n: linking(flow(n))),
    "misspelt_states": ("states", 2500, lambda n: linking({"machines": {"ai": machine(n, goal="STAET")}}, False)),
    "lint_files": ("files", 1000, lambda n: linting(machine_files(n))),
    "lint_tied_files": ("files", 1000, lambda n: linting(machine_files(n), "ai_0.plist")),
    "lint_misspelt_files": ("files", 1000, lambda n: linting(machine_files(n, "ia"))),
    "lint_states": ("states", 5000, lambda n: linting({"ai.json": json.dumps(machine(n))})),
    "lint_behaviours": ("behaviours", 2500, lambda n: linting({"b.json": as_file({"brains": {"b": brain(n)}})})),
    "lint_flow": ("children", 2500, lambda n: linting({"f.json": as_file(flow(n))})),
    "scene": ("actors", 2500, scene),
    "spawn": ("guards", 10_000, spawning),
    "save": ("guards", 10_000, lambda n: crowd(n).save),
    "load": ("guards", 10_000, lambda n: partial(ms.World.load, ms.Library(), crowd(n).save())),
    "sound": ("guards", 500, sound),
    "removal": ("agents", 5000, partial(removal, in_bulk=True)),
    "removal_singly": ("agents", 5000, partial(removal, in_bulk=False)),
    "spawning_singly": ("agents", 5000, spawning_singly),
    "priority": ("agents", 5000, priority),
    "shrinking": ("guards at the peak", 10_000, shrinking),
}


def _resident_bytes(field: str) -> int:
    return 1024 * int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1])


def _measure_here(name: str, size: int) -> tuple[float, int]:
    run = WORKLOADS[name][2](size)
    # What the preparation has freed is given back, and the peak starts again from what is left.
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")
    before, start = _resident_bytes("VmRSS"), time.thread_time()
    run()
    return time.thread_time() - start, _resident_bytes("VmHWM") - before


def measure(name: str, sizes: tuple[int, ...], rounds: int = 5) -> list[list[float]]:
    """For each size, the least CPU seconds and the least added peak bytes of some runs, each in a new process."""
    commands = [[sys.executable, __file__, name, str(size)] for size in sizes]
    # The sizes take turns, so that a spell of load on the machine does not fall on one of them alone.
    runs = [[json.loads(subprocess.check_output(command)) for command in commands] for _ in range(rounds)]
    return np.min(runs, axis=0).tolist()


if __name__ == "__main__":
    print(json.dumps(_measure_here(sys.argv[1], int(sys.argv[2]))))
