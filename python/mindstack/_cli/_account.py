"""A run of a scene, told for a terminal."""

import re
import sys
import time
from collections import defaultdict
from collections.abc import Iterator

from .._tools.sandbox import Sandbox, StoryLine, Summary

_MOST_LINES = 60
_MOST_NAMES = 5
_BAR_WIDTH = 30
_WIDEST_TEXT = 86
_NO_AI = "nullAI.plist"
# In the singular and the plural.
_COUNTS = {
    "spottings": ("spotting", "spottings"),
    "hits": ("hit", "hits"),
    "catches": ("catch", "catches"),
    "departures": ("departure", "departures"),
    "warnings": ("warning", "warnings"),
    "faults": ("fault", "faults"),
}


def plain(text: str) -> str:
    """A scene's names must not be able to steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda match: repr(match[0])[1:-1], text)


def _clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds + 1e-6), 60))


def _briefly(place: str) -> str:
    """In "State/activity", the path of a Tree's node that has no name starts with the Tree's name again."""
    state, _, activity = place.partition("/")
    return activity if activity.startswith(f"{state}/") else place


def _story(lines: list[StoryLine]) -> Iterator[str]:
    shown = lines[:_MOST_LINES]
    width = min(_WIDEST_TEXT, max((len(line.text) for line in shown), default=0))
    previous = ""
    for line in shown:
        clock = _clock(line.time)
        where = "" if line.where.startswith("<") else line.where.rpartition("/")[2]
        yield f"{'' if clock == previous else clock:>6}  {line.text:{width}}  {where}".rstrip()
        previous = clock
    if len(lines) > len(shown):
        yield f"{'':6}  ... and {len(lines) - len(shown)} more lines; --json has them all."
    if not lines:
        yield f"{'':6}  Nothing worth telling happened."


def _ending(run: Sandbox) -> Iterator[str]:
    by_state = defaultdict(list)
    for name, agent in run.actors.items():
        # A landmark may have an archetype only for the sake of its capacities, and is then no news.
        if (states := agent.states) and not (states[-1].name == _NO_AI and "Landmark" in agent.tags):
            by_state[states[-1].name + (f"/{states[-1].activity}" if states[-1].activity else "")].append(name)
    for state, names in by_state.items():
        if len(names) > _MOST_NAMES:
            names[_MOST_NAMES - 1 :] = [f"{len(names) - _MOST_NAMES + 1} others"]
        who = f"{', '.join(names[:-1])} and {names[-1]} are" if len(names) > 1 else f"{names[0]} is"
        yield f"{who[0].upper()}{who[1:]} in {_briefly(state)}."
    if not by_state:
        yield "Nobody with a Mind is left."


def _chart(summary: Summary) -> Iterator[str]:
    # One State tells little where all that happens is within it.
    only_within = all(any(key.startswith(f"{state}/") for key in summary.activities) for state in summary.states)
    rows = sorted((summary.activities if only_within else summary.states).items(), key=lambda row: -row[1])
    rows = [row for row in rows if row[0].partition("/")[0] != _NO_AI] or rows
    rows = [(_briefly(name), seconds) for name, seconds in rows]
    for name, seconds in rows:
        bar = "█" * round(_BAR_WIDTH * seconds / rows[0][1]) or "▏"
        yield f"  {name:{max(len(row[0]) for row in rows)}} {seconds:9.1f}  {bar}"


def _tally(summary: Summary) -> str:
    parts = [
        f"{count} {words[count != 1]}"
        for key, words in _COUNTS.items()
        if (count := summary.counts[key]) or key == "faults"
    ]
    return f"{', '.join(parts)}. Hash {summary.hash:016x}."


def account(run: Sandbox, start: float) -> str:
    summary = run.summary
    resumed = f", resumed at {_clock(start)}" if start else ""
    lines = [f"{run.name} (seed {run.world.settings.seed}{resumed})", *filter(None, [run.description]), ""]
    lines += _story([line for line in run.story if not line.is_problem])
    lines += [f"{'' if at else _clock(summary.seconds):>6}  {text}" for at, text in enumerate(_ending(run))]
    if summary.states:
        lines += ["", "Agent-seconds spent in", *_chart(summary)]
    return "\n".join(map(plain, [*lines, "", _tally(summary)]))


def problems(run: Sandbox) -> Iterator[str]:
    for line in run.story:
        if line.is_problem:
            moment = ", ".join([*line.actors, f"first at {_clock(line.time)}"])
            yield plain(f"{line.where or run.name}: {line.text} ({moment})")


class ProgressBar:
    """Appears on standard error, if that is a terminal, once a run has taken a moment."""

    _DELAY, _INTERVAL = 0.5, 0.1

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._due = self._started + self._DELAY
        self._width = 0

    def __call__(self, done: float) -> None:
        if (now := time.monotonic()) < self._due or not sys.stderr.isatty():
            return
        self._due = now + self._INTERVAL
        left = _clock((now - self._started) * (1 - done) / done)
        text = f"[{'#' * int(done * _BAR_WIDTH):.<{_BAR_WIDTH}}] {done:4.0%}, {left} left"
        self._width = max(self._width, len(text))
        print(f"\r{text:{self._width}}", end="", file=sys.stderr, flush=True)

    def erase(self) -> None:
        if self._width:
            print(f"\r{'':{self._width}}\r", end="", file=sys.stderr, flush=True)
