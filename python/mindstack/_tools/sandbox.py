"""The sandbox: a small host that plays a scene, so that definitions can be tried without a game."""

import json
import os
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple, Self, TypeAlias, get_args

import numpy as np

from .. import _core
from .._runtime.agent import Agent, AgentLike, id_of
from .._runtime.library import Library
from .._runtime.world import World
from .._values.arrays import whole_number
from .._values.definitions import SourceFile, StrPath, machine_names, read_file, read_files
from .._values.errors import ArgumentError, Error, FileError, SaveError
from .._values.records import DEFAULT_SETTINGS
from .._values.rows import COMMANDS, Rows
from .._values.vectors import VectorLike
from .formats import convert
from .kits import copies_beside
from .replay import to_html, to_iframe

_SHIPPED_FOLDER = Path(__file__).parents[1] / "scenes"
SHIPPED_SCENES = ("heist", "patrol", "convoy", "village", "colony", "arena", "manor")
_JSON_STRING = re.compile(r'"((?:[^"\\]++|\\.)*+)"')
# Between two batches Ctrl-C is heard, and progress is told.
_TICKS_IN_A_BATCH = 16

# Both are in the order of the core's enums.
Pace: TypeAlias = Literal["walk", "run", "sneak"]
Action: TypeAlias = Literal["climb", "hide", "douse", "knock_out"]
_PACES: tuple[Pace, ...] = get_args(Pace)
_ACTIONS: tuple[Action | None, ...] = (None, *get_args(Action))


@dataclass(frozen=True, slots=True)
class Summary:
    """What a run has come to, counted from its very start even if it was saved and resumed.

    states: agent-seconds with each State on top.
    activities: the same for each Machine's state, Brain's behaviour and Tree's activity, as "State/activity".
    counts: catches, departures, faults, hits, spottings, tasks_failed, tasks_succeeded, unknown_rows and warnings.
    """

    seconds: float
    hash: int
    states: dict[str, float]
    activities: dict[str, float]
    counts: dict[str, int]


@dataclass(frozen=True, slots=True)
class StoryLine:
    """One sentence of a run's story. `where` is the "file:line" that decided it, where that is known."""

    time: float
    actors: list[str]
    text: str
    where: str
    is_problem: bool


@dataclass(frozen=True, slots=True)
class ActorStatus:
    """How an actor stands, for a player's HUD.

    health: the hits that bring it down; with 0, none do.
    at_hand: what `Sandbox.interact` would do.
    """

    is_steered: bool
    is_hidden: bool
    hits_taken: int
    health: int
    at_hand: Action | None


class _About(NamedTuple):
    name: str
    description: str
    seconds: float
    tick_length: float
    floors: list[list[str]]
    tile_size: float
    storey_height: float


def scene_path(scene: StrPath) -> Path:
    """A file or folder of that name comes before a shipped scene."""
    if os.fspath(scene) and os.path.exists(scene):  # noqa: PTH110 - Path.exists raises for a name that is too long.
        return Path(scene)
    if scene in SHIPPED_SCENES:
        return _SHIPPED_FOLDER / scene
    raise FileError(f"there is no file or folder '{scene}'; the shipped scenes are {', '.join(SHIPPED_SCENES)}")


def _as_json(file: SourceFile) -> str:
    """Empty for a file that cannot be read, since loading it says why."""
    try:
        return convert(file[1], "json", name=file[0])
    except Error:
        return ""


def _with_its_machines(path: Path) -> list[SourceFile]:
    beside = defaultdict(list)
    for other in sorted(path.parent.iterdir()):
        for name in machine_names(other) if other.suffix.lower() in _core.definitions_suffixes else ():
            beside[name].append(other)
    files, seen = [read_file(path)], {path}
    # The list grows while it is read, since a machine may name others.
    for file in files:
        strings = _JSON_STRING.findall(_as_json(file))
        # A name stands alone, or is the argument of a command.
        names = [name.strip() for text in strings for name in (text, text.partition(": ")[2])]
        for other in sorted({other for name in names for other in beside.pop(name, ())} - seen):
            seen.add(other)
            if other.is_file() and "mindstack" not in json.loads(_as_json(named := read_file(other)) or "{}"):
                files.append(named)
    return files


def scene_files(scene: StrPath) -> list[SourceFile]:
    """All the definitions in a folder; or a file, with the machines and the copies of kits beside it that it names."""
    path = scene_path(scene)
    if path.is_dir():
        return list(read_files(path))
    files = _with_its_machines(path)
    return files + [file for copy in copies_beside(path, files[0][1]) for file in read_files(copy)]


def scene_library(scene: StrPath) -> Library:
    """The definitions of a shipped scene, of a folder, or of a file and the machines beside it that it names."""
    path = scene_path(scene)
    # The user's own files are loaded by path, so that `refresh` reads them again.
    is_own = not path.is_relative_to(_SHIPPED_FOLDER)
    if is_own and path.is_dir():
        return Library(path)
    # Where the package is installed means nothing to the reader of a replay.
    files = {name.removeprefix(f"{_SHIPPED_FOLDER.as_posix()}/"): data for name, data in scene_files(path)}
    if is_own and all(map(os.path.isfile, files)):
        return Library(list(files))
    library = Library()
    library.load_from(files, files.get)
    return library


class Sandbox:
    """One run of a scene. A notebook shows one that records as its replay.

    scene: a shipped name, a file, a folder or a Library. Python States and commands of a Library run as in any World.
    name: which scene, if the definitions have several.
    narrate: keep a story. Like `record` and `threads`, it changes no result.
    record: keep a recording, for the replay page.
    """

    def __init__(
        self,
        scene: StrPath | Library,
        *,
        name: str = "",
        seed: int = DEFAULT_SETTINGS.seed,
        threads: int = _core.default_threads,
        narrate: bool = _core.default_narrate,
        record: bool = False,
    ) -> None:
        self._open(scene, None, name, whole_number(seed, "seed"), threads, narrate, record)

    @classmethod
    def resume(
        cls,
        scene: StrPath | Library,
        save: bytes | StrPath,
        *,
        name: str = "",
        threads: int = _core.default_threads,
        narrate: bool = _core.default_narrate,
        record: bool = False,
    ) -> Self:
        """Goes on from what `save` returned, or from the path of a file, under the scene's present definitions."""
        file, data = (
            read_file(save, _core.max_save_bytes)
            if isinstance(save, str | os.PathLike)
            else ("", bytes(memoryview(save)))
        )
        run = cls.__new__(cls)
        try:
            run._open(scene, data, name, 0, threads, narrate, record)
        except SaveError as error:
            raise SaveError(f"{file}: {error}" if file else str(error)) from None
        run.world._warn_of_drops()
        return run

    def _open(
        self,
        scene: StrPath | Library,
        save: bytes | None,
        name: str,
        seed: int,
        threads: int,
        narrate: bool,
        record: bool,
    ) -> None:
        library = scene if isinstance(scene, Library) else scene_library(scene)
        self._world = world = World.__new__(World)
        world._prepare(library, threads, None, "keep")
        with library._placing_errors():
            self._native = _core.Sandbox(
                world._owner.native, library._native, save, name, seed, world._threads, narrate, record
            )
        self._records = record
        self._about = _About(*self._native.about())
        world._warn_of_linking()

    @property
    def name(self) -> str:
        """The scene's."""
        return self._about.name

    @property
    def description(self) -> str:
        return self._about.description

    @property
    def seconds(self) -> float:
        """How long the scene is meant to run."""
        return self._about.seconds

    @property
    def tick_length(self) -> float:
        """Seconds."""
        return self._about.tick_length

    @property
    def map(self) -> tuple[str, ...]:
        """The tiles of the scene's ground floor, row by row; none in open space."""
        return self.floors[0] if self._about.floors else ()

    @property
    def floors(self) -> tuple[tuple[str, ...], ...]:
        """The tiles of every floor, from the ground up."""
        return tuple(map(tuple, self._about.floors))

    @property
    def storey_height(self) -> float:
        """Metres."""
        return self._about.storey_height

    def walking_distance(self, start: VectorLike, goal: VectorLike) -> float | None:
        """The metres on foot, as the sandbox answers a path query; None if there is no way."""
        return self._native.walking_distance(start, goal)

    @property
    def tile_size(self) -> float:
        """Metres."""
        return self._about.tile_size

    @property
    def world(self) -> World:
        """It may be read and changed between steps; leave ticking and draining it to the Sandbox."""
        return self._world

    @property
    def actors(self) -> dict[str, Agent]:
        """Those who are there now, by name, after the map's doors, lamps, hiding places and stairs."""
        return {name: Agent(self._world, agent) for name, agent in self._native.actors()}

    def steer(self, actor: AgentLike, direction: VectorLike, pace: Pace = "walk") -> None:
        """Takes the actor over from its script and its moving tasks. It keeps going until it is steered again.

        A direction shorter than 1 is slower, zero stands still, and z is not read.
        """
        if pace not in _PACES:
            raise ArgumentError(f"the pace must be walk, run or sneak, not {pace!r}")
        self._native.steer(id_of(self._world._owner, actor), direction, _PACES.index(pace))

    def interact(self, actor: AgentLike) -> Action | None:
        """Has a steered actor stop, and deal with the nearest thing in its reach. Steering it away breaks that off."""
        return _ACTIONS[self._native.interact(id_of(self._world._owner, actor))]

    def stop_steering(self, actor: AgentLike) -> None:
        """Its script goes on with the step that was broken off."""
        self._native.stop_steering(id_of(self._world._owner, actor))

    def status(self, actor: AgentLike) -> ActorStatus:
        """Like the three calls that steer, it refuses a fixture."""
        is_steered, is_hidden, hits_taken, health, at_hand = self._native.status(id_of(self._world._owner, actor))
        return ActorStatus(is_steered, is_hidden, hits_taken, health, _ACTIONS[at_hand])

    def step(self) -> Rows:
        """One tick. Returns the rows that the World had for its host, as `World.drain_commands` would."""
        return np.frombuffer(self._native.step(), COMMANDS.dtype)

    def run(self, seconds: float | None = None, *, progress: Callable[[float], object] | None = None) -> Summary:
        """Runs for `seconds`, or by default to the end of the scene. `progress` hears the fraction that is done."""
        if seconds is None:
            seconds = max(0, self.seconds - self._world.time)
        ticks = self._native.ticks_in(seconds)
        # A hook's exception must stop the run in the tick that raised it.
        batch = 1 if self._world._owner.native.runs_python else _TICKS_IN_A_BATCH
        for done in range(0, ticks, batch):
            self._native.run(min(batch, ticks - done) * self.tick_length)
            if progress is not None:
                progress(min(done + batch, ticks) / ticks)
        return self.summary

    @property
    def summary(self) -> Summary:
        return Summary(*self._native.summary())

    @property
    def story(self) -> list[StoryLine]:
        """Since this Sandbox was made, up to 10,000 lines. Without `narrate` it has only the problems."""
        return [StoryLine(*fields) for fields in self._native.story()]

    def save(self) -> bytes:
        """The World's save, and the sandbox's own state."""
        return self._world._owner.saving(self._native.save)

    def save_file(self, path: StrPath) -> None:
        """Written whole or not at all."""
        self._world._owner.saving(self._native.save_file, os.fsencode(path))

    def recording(self) -> bytes:
        """What a Recorder would save. It needs `record`."""
        return self._native.recording()

    def to_html(self, *, max_bytes: int | None = None) -> str:
        """The replay page. It needs `record`. Past `max_bytes` it is thinned, and says so."""
        return to_html(self.recording(), max_bytes)

    def _repr_html_(self) -> str | None:
        return to_iframe(self.recording()) if self._records else None

    def __repr__(self) -> str:
        return f"<Sandbox {self.name!r}>"
