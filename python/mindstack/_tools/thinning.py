"""Thins the entries of a recording, so that its page fits a size. docs/reference/recording-format.md has the format.

All that is left is true: a pose that is kept is the one that was recorded at its time. A crowd's recording has millions
of entries, so they are handled as columns.
"""

import math
import zlib
from array import array
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._values.errors import SaveError

Column: TypeAlias = NDArray[Any]

_WORLD, _SEGMENT, _AGENT, _TIME, _FRAME, _RECORD, _POSE, _GONE, _IDENTITY, _STACK = 0, 2, 4, 5, 6, 8, 9, 10, 11, 12
_TASKS, _INBOX, _ATTENTION, _VALUES, _SCORES, _WORLD_VALUES, _HEIGHT, _REWIND, _DETAIL = (
    13,
    14,
    15,
    16,
    17,
    20,
    25,
    29,
    34,
)
# Both kinds of entry start with an agent.
_OUTLINE = (_POSE, _GONE, _IDENTITY, _STACK)
_DETAILS = (_RECORD, _TASKS, _INBOX, _ATTENTION, _VALUES, _SCORES, 18, 19, 22, 26, 27, 28, 32, 33, _DETAIL)
_POSE_FIELDS = 6
# With fewer, movement cannot be followed, and it is better to show fewer agents.
_FEWEST_FRAMES = 50
# No frame and no agent is given up for the details of more agents than this.
_ENOUGH_DETAILED = 100
# Bytes that an agent without details needs in each segment: its identity, first pose and stack, and blank parts.
_BYTES_TO_APPEAR = 75
_SAMPLE_BYTES, _SAMPLES = 1 << 16, 16
_DAMAGED = "the recording is damaged: an entry is cut short, or names an agent that was not declared"


class Thinned(NamedTuple):
    """`packed` is the deflated entries. `notice` says what was left out, and is empty if nothing was."""

    packed: bytes
    notice: str


class _Plan(NamedTuple):
    """Of the agents in a fixed, shuffled order, the first `shown` are kept, and the first `detailed` with all parts."""

    stride: int
    shown: int
    detailed: int


def thin(entries: bytes, most: int) -> Thinned:
    """Packs the entries into `most` bytes. The result is larger only if the scenery, names and notes alone are."""
    ratio = _packing_ratio(entries)
    if len(entries) * ratio < 2 * most and len(packed := zlib.compress(entries)) <= most:
        return Thinned(packed, "")
    try:
        table = _Table(entries)
        room, tried = min(most / ratio, len(entries)) * 0.9, None
        while True:
            if (plan := table.plan(room)) != tried:
                notice, tried = table.notice(plan), plan
                packed = zlib.compress(table.write(plan, notice))
            if len(packed) <= most or room < 1:
                return Thinned(packed, notice)
            room *= 0.9 * max(most, 0) / len(packed)
    except IndexError:
        raise SaveError(_DAMAGED) from None


def _packing_ratio(entries: bytes) -> float:
    step = max(len(entries) // _SAMPLES, _SAMPLE_BYTES)
    sample = b"".join(entries[at : at + _SAMPLE_BYTES] for at in range(0, len(entries), step))
    return len(zlib.compress(sample)) / max(len(sample), 1)


def _entry_starts(entries: bytes) -> Column:
    """And the end of the last."""
    starts, at, end = array("q"), 0, len(entries)
    add = starts.append
    while at < end:
        add(at)
        size = entries[at + 1]
        if size > 127:
            size, shift = size & 127, 0
            while entries[at + 1] > 127 and shift < 63:
                at, shift = at + 1, shift + 7
                size |= (entries[at + 1] & 127) << shift
        at += size + 2
    if at != end:
        raise SaveError(_DAMAGED)
    add(end)
    return np.frombuffer(starts, np.int64)


def _read_counts(data: Column, places: Column) -> tuple[Column, Column]:
    """The LEB128 number at each place, and the place after it."""
    first = data[places]
    counts, after, rows = (first & 127).astype(np.int64), places + 1, np.flatnonzero(first > 127)
    for shift in range(7, 63, 7):
        byte = data[after[rows]]
        counts[rows] |= (byte & 127).astype(np.int64) << shift
        after[rows] += 1
        rows = rows[byte > 127]
    return counts, after


def _count_sizes(counts: Column) -> Column:
    return np.searchsorted(1 << np.arange(7, 63, 7), counts, "right") + 1


def _write_counts(counts: Column) -> Column:
    sizes = _count_sizes(counts)
    places = _ranges(np.zeros_like(sizes), sizes)
    goes_on = places < (sizes - 1).repeat(sizes)
    written: Column = ((counts.repeat(sizes) >> 7 * places) & 127 | goes_on << 7).astype(np.uint8)
    return written


def _ranges(starts: Column, sizes: Column) -> Column:
    """All the places in each range, one range after another."""
    places: Column = (starts - (np.cumsum(sizes) - sizes)).repeat(sizes) + np.arange(sizes.sum())
    return places


def _differs_from_last(column: Column) -> Column:
    differs = np.ones(len(column), np.bool_)
    differs[1:] = column[1:] != column[:-1]
    return differs


class _Piece(NamedTuple):
    """New bytes, of which `sizes[i]` go where the entry `rows[i]` was, or after it."""

    rows: Column
    sizes: Column
    data: Column


class _Table:
    """A recording with a row for each entry."""

    def __init__(self, entries: bytes) -> None:
        self._data = data = np.frombuffer(entries, np.uint8)
        bounds = _entry_starts(entries)
        self._starts, self._sizes = bounds[:-1], np.diff(bounds)
        self._kinds = kinds = data[self._starts]
        if kinds[0] != _WORLD:
            raise SaveError("the recording is damaged: it does not start with its World")
        self._moments = np.cumsum(kinds == _TIME, dtype=np.int32)
        self._frames = np.flatnonzero(kinds == _FRAME)

        declarations = np.flatnonzero(kinds == _AGENT)
        ids = data[self._bodies(declarations)[:, None] + np.arange(8)].view("<u8").ravel()
        distinct, agent_declared = np.unique(ids, return_inverse=True)
        rows = np.flatnonzero(np.isin(kinds, _OUTLINE + _DETAILS))
        numbers = _read_counts(data, self._bodies(rows))[0]
        rows, numbers = rows[numbers > 0], numbers[numbers > 0]
        segment_rows = np.flatnonzero(kinds == _SEGMENT)
        declared_before = np.searchsorted(declarations, segment_rows)
        # Each entry's agent, as its row among all the declarations, and so within one segment.
        declared = declared_before[np.searchsorted(segment_rows, rows) - 1] + numbers - 1
        agents = agent_declared[declared]
        self._find_lives(rows, declared)

        # A multiplicative hash spreads neighbouring ids evenly, and so gives each kind of agent its share.
        has_pose = np.bincount(agents[kinds[rows] == _POSE], minlength=len(distinct)) > 0
        ranks = np.argsort(np.lexsort((distinct * np.uint64(0x9E3779B97F4A7C15), ~has_pose)))
        self._agent_count = int(has_pose.sum())
        self._ranks = np.full(len(kinds), -1, np.int32)
        self._ranks[rows] = ranks[agents]
        self._is_detail = np.isin(kinds, _DETAILS) & (self._ranks >= 0)
        details = self._ranks[self._is_detail], self._sizes[self._is_detail]
        self._detail_bytes = np.cumsum(np.bincount(*details, minlength=len(distinct)))[: self._agent_count]

    def _bodies(self, rows: Column) -> Column:
        return _read_counts(self._data, self._starts[rows] + 1)[1]

    def _find_lives(self, rows: Column, declared: Column) -> None:
        """Sorts poses and stacks by life: an agent's stay in one segment, over which its poses add up."""
        wanted = np.isin(self._kinds[rows], (_POSE, _STACK, _GONE))
        order = np.argsort(declared[wanted], kind="stable")
        rows, is_new = rows[wanted][order], _differs_from_last(declared[wanted][order])
        kinds = self._kinds[rows]
        is_new[1:] |= kinds[:-1] == _GONE
        lives = np.cumsum(is_new, dtype=np.int32)
        self._by_life = {kind: (rows[kinds == kind], lives[kinds == kind]) for kind in (_POSE, _STACK)}

    def plan(self, room: float) -> _Plan:
        """What about `room` bytes can hold. Details get up to a third of them, and whatever movement leaves."""
        poses, lives = self._by_life[_POSE]
        fixed = _BYTES_TO_APPEAR * int(_differs_from_last(lives).sum())
        moving = int(self._sizes[poses].sum() + self._sizes[self._by_life[_STACK][0]].sum())
        for_details = min(room / 3, self._detail_bytes[:_ENOUGH_DETAILED].max(initial=0))
        longest = max(1, len(self._frames) // _FEWEST_FRAMES)
        stride = min(longest, max(1, math.ceil(moving / max(room - for_details - fixed, 1))))
        needed = max(fixed + moving / stride, 1)
        shown = int(self._agent_count * min(1, (room - for_details) / needed))
        detailed = int(np.searchsorted(self._detail_bytes, max(for_details, room - needed), "right"))
        return _Plan(stride, shown, min(shown, detailed))

    def notice(self, plan: _Plan) -> str:
        every = self._agent_count
        parts = [f"1 frame in {plan.stride:,}"] if plan.stride > 1 else []
        if plan.shown < every:
            parts.append(f"{plan.shown:,} of {every:,} agents")
        if plan.detailed < plan.shown:
            parts.append(f"the scores, values and history of {plan.detailed:,} of {plan.shown:,} agents")
        return f"Thinned to fit: it has {', and '.join(parts)}." if parts else ""

    def write(self, plan: _Plan, notice: str) -> bytes:
        kinds, ranks = self._kinds, self._ranks
        # An agent that never had a pose is ranked last, and is kept only if all are.
        shown, detailed = (count if count < self._agent_count else len(kinds) for count in plan[1:])
        keep = ranks < np.where(self._is_detail, detailed, shown)
        heights = np.flatnonzero(kinds == _HEIGHT)
        keep[heights] = keep[heights - 1]
        frames = self._kept_frames(plan.stride)
        keep[self._frames] = False
        keep[frames] = True

        # A span ends with a frame that is kept, or with a rewind. Only the last news of each span is wanted.
        ends_span = np.zeros(self._moments[-1] + 2, np.int32)
        ends_span[self._moments[frames] + 1] = 1
        spans = np.cumsum(ends_span, dtype=np.int32)[self._moments] + np.cumsum(kinds == _REWIND, dtype=np.int32)
        values = np.flatnonzero(kinds == _WORLD_VALUES)
        keep[values[1:-1][spans[values[1:-1]] == spans[values[2:]]]] = False

        stacks, _, is_wanted = self._news(_STACK, keep, spans)
        keep[stacks[~is_wanted & (ranks[stacks] >= detailed)]] = False
        poses, is_first, is_wanted = self._news(_POSE, keep, spans)
        firsts = poses[is_first]
        pieces = [self._world(notice), self._blanks(firsts[ranks[firsts] >= detailed])]
        keep[0] = False
        if plan.stride > 1 and len(poses):
            pieces.insert(0, self._summed_poses(poses, is_wanted))
            keep[poses] = False

        is_used = np.zeros(self._moments[-1] + 1, np.bool_)
        for rows in (keep & (kinds != _TIME), *(piece.rows for piece in pieces), -1):
            is_used[self._moments[rows]] = True
        keep[kinds == _TIME] = is_used[1:]
        return self._joined(np.flatnonzero(keep), pieces)

    def _kept_frames(self, stride: int) -> Column:
        """Each `stride`-th, the last, and those on either side of a rewind or of a segment's start."""
        keep = np.arange(len(self._frames)) % stride == 0
        breaks = np.searchsorted(self._frames, np.flatnonzero(np.isin(self._kinds, (_SEGMENT, _REWIND))))
        if len(keep):
            keep[np.concatenate([breaks - 1, breaks, [len(keep)]]).clip(0, len(keep) - 1)] = True
        kept: Column = self._frames[keep]
        return kept

    def _news(self, kind: int, keep: Column, spans: Column) -> tuple[Column, Column, Column]:
        """The kept entries of a kind, by life; which start a life; and which do that or end a span."""
        rows, lives = self._by_life[kind]
        rows, lives = rows[keep[rows]], lives[keep[rows]]
        is_first = _differs_from_last(lives)
        return rows, is_first, is_first | np.roll(is_first | _differs_from_last(spans[rows]), -1)

    def _summed_poses(self, rows: Column, is_wanted: Column) -> _Piece:
        """A pose is a difference from the last, so each that is wanted takes in those left out before it."""
        agents, places = _read_counts(self._data, self._bodies(rows))
        changed, places = _read_counts(self._data, places)
        groups = np.flatnonzero(np.roll(is_wanted, 1))
        fields = np.zeros((len(groups), _POSE_FIELDS), np.int64)
        for field in range(_POSE_FIELDS):
            present, steps = np.flatnonzero(changed >> field & 1), np.zeros(len(rows), np.int64)
            zigzags, places[present] = _read_counts(self._data, places[present])
            steps[present] = zigzags >> 1 ^ -(zigzags & 1)
            sums = np.add.reduceat(steps, groups)
            fields[:, field] = sums << 1 ^ sums >> 63
        body = np.column_stack([agents[is_wanted], (fields != 0) @ (1 << np.arange(_POSE_FIELDS)), fields])
        is_written = np.column_stack([np.ones((len(groups), 4), np.bool_), fields != 0])
        sizes = (_count_sizes(body) * is_written[:, 2:]).sum(axis=1)
        counts = np.column_stack([np.full_like(sizes, _POSE), sizes, body])
        return _Piece(rows[is_wanted], sizes + 2, _write_counts(counts[is_written]))

    def _blanks(self, rows: Column) -> _Piece:
        """What follows the first pose of an agent without details, as the debugger would write it."""
        agents = _read_counts(self._data, self._bodies(rows))[0]
        size, columns = _count_sizes(agents), []
        for kind, zeros in ((_DETAIL, 1), (_TASKS, 0), (_INBOX, 0), (_VALUES, 0), (_SCORES, 0), (_ATTENTION, 2)):
            columns += [np.full_like(agents, kind), size + zeros, agents, *[np.zeros_like(agents)] * zeros]
        counts = np.column_stack(columns)
        return _Piece(rows, _count_sizes(counts).sum(axis=1), _write_counts(counts.ravel()))

    def _world(self, notice: str) -> _Piece:
        """The page reads the notice after the fields of the first entry."""
        first, text = np.zeros(1, np.int64), np.frombuffer(notice.encode(), np.uint8)
        fields = self._data[self._bodies(first)[0] : self._sizes[0]]
        body = np.concatenate([fields, _write_counts(np.array([len(text)])), text])
        entry = np.concatenate([_write_counts(np.array([_WORLD, len(body)])), body])
        return _Piece(first, np.array([len(entry)]), entry)

    def _joined(self, kept: Column, pieces: list[_Piece]) -> bytes:
        new_sizes = np.concatenate([piece.sizes for piece in pieces])
        starts = np.concatenate([self._starts[kept], len(self._data) + np.cumsum(new_sizes) - new_sizes])
        sizes = np.concatenate([self._sizes[kept], new_sizes])
        order = np.argsort(np.concatenate([kept, *(piece.rows for piece in pieces)]), kind="stable")
        pool = np.concatenate([self._data, *(piece.data for piece in pieces)])
        return pool[_ranges(starts[order], sizes[order])].tobytes()
