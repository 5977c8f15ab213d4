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
    """The totals of a Sandbox's run, counted from the start of the scene even if the run was saved and resumed. `hash`
    is the World's state hash. `states` has the seconds that agents spent with each State on top, summed over the
    agents. `activities` has the same for each "State/activity".

    `counts` has the keys catches, departures, faults, hits, spottings, tasks_failed, tasks_succeeded, unknown_rows and
    warnings.
    """

    seconds: float
    hash: int
    states: dict[str, float]
    activities: dict[str, float]
    counts: dict[str, int]


@dataclass(frozen=True, slots=True)
class StoryLine:
    """One sentence of `Sandbox.story`. `actors` names the actors that it is about, and `where` is the "file:line" that
    caused it, if known. `is_problem` says whether it reports an Event, or something that the sandbox could not do.
    """

    time: float
    actors: list[str]
    text: str
    where: str
    is_problem: bool


@dataclass(frozen=True, slots=True)
class ActorStatus:
    """An actor's present condition in a Sandbox, for a player's HUD. `health` is how many hits bring the actor down, or
    0 if no number of hits does. `at_hand` is what `Sandbox.interact` would do now.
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
    """Returns a Library with a scene's definitions. `scene` is a file, a folder, or the name of a shipped scene such as
    "heist". Machines that a file names are loaded too, if they are in the same folder.
    """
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
    """A small stand-in for a game, which plays one run of a scene. A scene is a definition with a map and named agents,
    the "actors". The Sandbox moves the actors, carries out their tasks and answers their queries. Units are metres, and
    z is up. With `record=True`, a notebook shows the Sandbox as a replay.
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
        """Sets up a run of `scene`, which is a file, a folder, a Library, or the name of a shipped scene such as
        "heist".

        A Library's Python States and commands run as in any World. `threads`, `narrate` and `record` do not change what
        happens in the scene.

        The arguments are:

            name: The scene to play, if the definitions have several.
            narrate: Whether to write the `story`.
            record: Whether to make a recording for the replay page.
        """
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
        """Creates a Sandbox that continues from the bytes that `save` returned, or from the path of a save file. It
        uses the scene's present definitions.
        """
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
        """The name of the scene."""
        return self._about.name

    @property
    def description(self) -> str:
        """The description that the scene's definition gives."""
        return self._about.description

    @property
    def seconds(self) -> float:
        """How long the scene is meant to run, in seconds."""
        return self._about.seconds

    @property
    def tick_length(self) -> float:
        """The seconds that pass in one `step`."""
        return self._about.tick_length

    @property
    def map(self) -> tuple[str, ...]:
        """The tiles of the scene's ground floor, with a string for each row. It is empty for a scene in open space."""
        return self.floors[0] if self._about.floors else ()

    @property
    def floors(self) -> tuple[tuple[str, ...], ...]:
        """The tiles of every floor from the ground up, each in the form of `map`."""
        return tuple(map(tuple, self._about.floors))

    @property
    def storey_height(self) -> float:
        """The height from one floor to the next, in metres."""
        return self._about.storey_height

    def walking_distance(self, start: VectorLike, goal: VectorLike) -> float | None:
        """Returns the walking distance between two places in metres, or None if there is no path."""
        return self._native.walking_distance(start, goal)

    @property
    def tile_size(self) -> float:
        """The width of one tile of the map, in metres."""
        return self._about.tile_size

    @property
    def world(self) -> World:
        """The Sandbox's World. You may read it and change it between steps, but do not tick it or drain it."""
        return self._world

    @property
    def actors(self) -> dict[str, Agent]:
        """The actors that are in the scene now, by name. The fixtures come first: the map's doors, lamps, hiding places
        and stairs.
        """
        return {name: Agent(self._world, agent) for name, agent in self._native.actors()}

    def steer(self, actor: AgentLike, direction: VectorLike, pace: Pace = "walk") -> None:
        """Takes control of an actor from its script and its movement tasks, so that a player can move it. The actor
        keeps moving in `direction` until you steer it again.

        A direction shorter than 1 is slower, a zero direction stands still, and z is ignored. `pace` is "walk", "run"
        or "sneak". A fixture cannot be steered.
        """
        if pace not in _PACES:
            raise ArgumentError(f"the pace must be walk, run or sneak, not {pace!r}")
        self._native.steer(id_of(self._world._owner, actor), direction, _PACES.index(pace))

    def interact(self, actor: AgentLike) -> Action | None:
        """Makes a steered actor stop and use the nearest thing within its reach. Returns "climb", "hide", "douse",
        "knock_out", or None if there is nothing to use. Steering the actor away interrupts the action.
        """
        return _ACTIONS[self._native.interact(id_of(self._world._owner, actor))]

    def stop_steering(self, actor: AgentLike) -> None:
        """Hands a steered actor back to its script, at the step that was interrupted."""
        self._native.stop_steering(id_of(self._world._owner, actor))

    def status(self, actor: AgentLike) -> ActorStatus:
        """Returns an actor's present condition. Raises ArgumentError for a fixture, such as a door."""
        is_steered, is_hidden, hits_taken, health, at_hand = self._native.status(id_of(self._world._owner, actor))
        return ActorStatus(is_steered, is_hidden, hits_taken, health, _ACTIONS[at_hand])

    def step(self) -> Rows:
        """Plays one tick, and returns the agents' commands as rows like those of `World.drain_commands`."""
        return np.frombuffer(self._native.step(), COMMANDS.dtype)

    def run(self, seconds: float | None = None, *, progress: Callable[[float], object] | None = None) -> Summary:
        """Plays for `seconds`, by default to the end of the scene, and returns the Summary. If you pass `progress`, it
        is called from time to time with the fraction that is done.
        """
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
        """The totals of the run so far."""
        return Summary(*self._native.summary())

    @property
    def story(self) -> list[StoryLine]:
        """An account in words of what has happened since this Sandbox was created, up to 10,000 lines. Without
        `narrate`, it has only the problems.
        """
        return [StoryLine(*fields) for fields in self._native.story()]

    def save(self) -> bytes:
        """Returns the Sandbox and its World as bytes for `Sandbox.resume`."""
        return self._world._owner.saving(self._native.save)

    def save_file(self, path: StrPath) -> None:
        """Saves the Sandbox and its World to a file. The file is written completely or not at all."""
        self._world._owner.saving(self._native.save_file, os.fsencode(path))

    def recording(self) -> bytes:
        """Returns the recording so far, as `Recorder.save` does. Raises ArgumentError without `record=True`."""
        return self._native.recording()

    def to_html(self, *, max_bytes: int | None = None) -> str:
        """Returns the replay page, as `Recorder.to_html` does. Raises ArgumentError without `record=True`."""
        return to_html(self.recording(), max_bytes)

    def _repr_html_(self) -> str | None:
        return to_iframe(self.recording()) if self._records else None

    def __repr__(self) -> str:
        return f"<Sandbox {self.name!r}>"
