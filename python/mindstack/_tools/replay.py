"""Recording a World, and turning a recording into a page that plays it."""

import base64
import html
import os
import struct
import zlib
from collections.abc import Iterable
from importlib import resources
from string import Template

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from .._runtime.agent import AgentLike
from .._runtime.world import World
from .._values.arrays import numbers, whole_number
from .._values.definitions import StrPath
from .._values.errors import ArgumentError, LimitError, SaveError
from .._values.vectors import VectorLike
from .thinning import thin

_MAGIC, _VERSION = _core.recording_magic, _core.recording_version
_INTERVAL, _SCORE_INTERVAL, _MAX_BYTES, _TRACE_CAPACITY, _TITLE = _core.default_recorder_options
_HEADER = struct.Struct("<8sIIQ")
# A notebook stores its outputs, and sends them again at every save.
_NOTEBOOK_BYTES = 4 << 20


def _tiles(rows: str | Iterable[str], light: ArrayLike | None) -> tuple[list[bytes], NDArray[np.float32]]:
    lines = [row.encode("ascii", "replace") for row in (rows.splitlines() if isinstance(rows, str) else rows)]
    shape = (len(lines), len(lines[0]) if lines else 0)
    if light is not None and np.ndim(light) != 1 and np.shape(light) != shape:
        raise ArgumentError(f"light must have the map's shape {shape}, not {np.shape(light)}")
    return lines, numbers(np.ravel([] if light is None else light), "light", None)


class Scenery:
    """The calls by which a host adds to what a page shows."""

    _native: "_core.Recorder | _core.Monitor"

    def set_map(
        self,
        rows: str | Iterable[str],
        *,
        tile_size: float = 1,
        origin: VectorLike = (0, 0, 0),
        light: ArrayLike | None = None,
    ) -> None:
        """Sets a tile map for the page to draw. Each character of `rows` is a tile: "#" is a wall, and any other is
        floor.

        `origin` is the outer corner of the first tile, and `tile_size` is in the host's units. `light` has a level from
        0 to 1 for each tile, by row and column. A map can have up to 2,048 by 2,048 tiles.
        """
        lines, levels = _tiles(rows, light)
        self._native.set_map(lines, tile_size, origin, levels)

    def add_floor(self, rows: str | Iterable[str], height: float, *, light: ArrayLike | None = None) -> None:
        """Adds a floor above the map's other floors, at `height` along the up axis. It must have the size of the map.

        `rows` and `light` are as for `set_map`, which removes the added floors. A map can have 16 floors.
        """
        lines, levels = _tiles(rows, light)
        self._native.add_floor(lines, height, levels)

    def set_lamp_radius(self, radius: float) -> None:
        """Sets how far each agent with the tag "Lamp" shines on the page, in the host's units. It starts at 0."""
        self._native.set_lamp_radius(radius)

    def set_walls(self, walls: ArrayLike, height: float = 0) -> None:
        """Sets the walls for the page to draw on the floor at `height`, and replaces that floor's earlier walls.

        Each wall is given by its two ends, so `walls` has the shape (n, 2, 3). The heights of the ends are ignored. You
        can use walls with or without a tile map.
        """
        with np.errstate(over="ignore"):  # The core refuses an infinity, and names the wall.
            ends = np.ascontiguousarray(walls, np.float32)
        if ends.shape != (0,) and ends.shape[1:] != (2, 3):
            raise ArgumentError(f"walls must have the shape (n, 2, 3), not {ends.shape}")
        self._native.set_walls(ends.ravel(), height)

    def add_note(self, text: str, agent: AgentLike | None = None) -> None:
        """Adds your own line of text to the page's timeline, at the time of the latest sample.

        A Monitor drops the note unless a tool is attached.
        """
        self._native.add_note(text, 0 if agent is None else whole_number(agent, "agent"))


class Recorder(Scenery):
    """Records one World, so that the replay page can show what happened. Recording does not change what the agents do.
    A notebook shows a Recorder as that page, with less detail if it would be over 4 MiB.
    """

    _native: _core.Recorder

    def __init__(
        self,
        title: str = _TITLE,
        *,
        interval: float = _INTERVAL,
        score_interval: float = _SCORE_INTERVAL,
        max_bytes: int = _MAX_BYTES,
        trace_capacity: int = _TRACE_CAPACITY,
    ) -> None:
        """Creates a Recorder. `title` is the title that the replay shows.

        The arguments are:

            interval: The seconds between samples of positions, facings and alert levels, or 0 for every tick.
            score_interval: The seconds between samples of values, and of a Brain's scores while its choice is
                unchanged.
            max_bytes: When the recording exceeds this size, its oldest quarter is dropped.
            trace_capacity: The most trace records that are kept between two samples.
        """
        limits = whole_number(max_bytes, "max_bytes"), whole_number(trace_capacity, "trace_capacity")
        self._native = _core.Recorder(interval, score_interval, *limits, title)

    def set_label(self, agent: AgentLike, text: str) -> None:
        """Sets the name that the replay shows for an agent from the next sample on, instead of `Agent.label`."""
        self._native.set_label(whole_number(agent, "agent"), text)

    def sample(self, world: World) -> None:
        """Records the World as it is now. Call it after each tick. Agents are traced from the first call on, so also
        call it once before the first spawn.
        """
        self._native.sample(world._owner.native)

    @property
    def lost_records(self) -> int:
        """How many trace records were overwritten before they were sampled. If it is not 0, raise `trace_capacity`."""
        return self._native.lost_records()

    def save_file(self, path: StrPath) -> None:
        """Saves the recording so far to a file for `mindstack view`. The file is written completely or not at all."""
        self._native.save_file(os.fsencode(path))

    def save(self) -> bytes:
        """Returns the recording so far as bytes. You can continue recording afterwards."""
        return self._native.save()

    def to_html(self, *, max_bytes: int | None = None) -> str:
        """Returns the replay page as HTML that needs no other file and no network. If the page would be larger than
        `max_bytes`, it leaves out detail and says so.

        Raises LimitError if even a page with no agents would be too large.
        """
        return to_html(self.save(), max_bytes)

    def _repr_html_(self) -> str:
        return to_iframe(self.save())


def _entries(recording: bytes) -> bytes:
    """What follows the header, once the header has vouched for it."""
    if not recording or not _MAGIC.startswith(recording[: len(_MAGIC)]):
        raise SaveError("this is not a recording; a Recorder makes one")
    if len(recording) < _HEADER.size:
        raise SaveError("the recording is cut short, within its header")
    _, version, checksum, size = _HEADER.unpack_from(recording)
    entries = recording[_HEADER.size :]
    if version != _VERSION:
        raise SaveError(f"the recording has format {version}, and this release reads format {_VERSION}")
    if len(entries) < size:
        raise SaveError(f"the recording is cut short: it has {len(recording)} of its {_HEADER.size + size} bytes")
    if len(entries) > size or zlib.crc32(entries) != checksum:
        raise SaveError("the recording is damaged: its checksum does not match; copy it again, as a binary file")
    return entries


def _source(name: str) -> str:
    return (resources.files("mindstack") / "viewer" / name).read_text(encoding="utf-8")


def _page(packed: bytes) -> str:
    # The scripts share one scope, and the last starts the page.
    names = [name for name in _source("parts.txt").split() if not name.startswith("live/")]
    style, script = ("\n".join(_source(name) for name in names if name.endswith(end)) for end in (".css", ".js"))
    # As base64, nothing in a recording can be read as markup.
    recording = base64.b64encode(packed).decode()
    return Template(_source("page.html")).substitute(style=style, script=script, recording=recording, connect="'none'")


def _room_in(max_bytes: int, empty_page: str) -> int:
    """For the packed entries, of which base64 makes four bytes from three."""
    return (max_bytes - len(empty_page.encode())) // 4 * 3


def fitted_page(recording: bytes, max_bytes: int | None) -> tuple[str, str]:
    """The page, and the sentence in which it says how it was thinned; that is empty if it was not."""
    entries = _entries(bytes(memoryview(recording)))
    if max_bytes is None:
        return _page(zlib.compress(entries)), ""
    packed, notice = thin(entries, _room_in(whole_number(max_bytes, "max_bytes"), _page(b"")))
    page = _page(packed)
    if (size := len(page.encode())) > max_bytes:
        raise LimitError(f"the page cannot be thinned to {max_bytes:,} bytes; even with no agents it takes {size:,}")
    return page, notice


def to_html(recording: bytes, max_bytes: int | None = None) -> str:
    """One page that needs no other file and no network. Raises SaveError if the recording is damaged."""
    return fitted_page(recording, max_bytes)[0]


def to_iframe(recording: bytes) -> str:
    """The page as HTML for a notebook. If its scenery alone is too large, it is shown all the same."""
    style = "width: 100%; height: 640px; border: 0; border-radius: 6px"
    markup = 1024  # Enough for the frame and the notice.
    room = _room_in(_NOTEBOOK_BYTES - markup, html.escape(_page(b"")))
    packed, notice = thin(_entries(bytes(memoryview(recording))), room)
    page = html.escape(_page(packed))
    frame = f'<iframe title="Mindstack replay" sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'
    return f"{frame}<p>{notice} <code>to_html()</code> gives the whole replay.</p>" if notice else frame
