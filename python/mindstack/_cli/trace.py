"""Test a plist AI without the game: play a scenario, and print what the machine does.

Machines are read from the scenario's folder, and then from each --path. Warnings and faults go to standard error, and
leave the exit code alone. With 'use FILE' a scenario plays any State of a definitions file, and the trace also tells of
its decisions, nodes, claims, failed conditions, memories and preempted jobs.
"""

import argparse
import difflib
import sys
from pathlib import Path

from .. import _core
from .._tools.scenario import Line, play, read_lines
from .._values.records import DEFAULT_SETTINGS, Event


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scenario", metavar="SCENARIO", type=Path, help="lines such as 'load a.plist', 'advance 0.5'")
    parser.add_argument(
        "--rules", choices=_core.words["Rules"], default=DEFAULT_SETTINGS.rules, help="default: %(default)s"
    )
    parser.add_argument("--path", metavar="DIR", type=Path, action="append", default=[], help="a folder of machines")
    parser.add_argument(
        "--expect", metavar="FILE", type=Path, help="compare with this trace; exit with 1 if it differs"
    )


def _report(line: Line, event: Event) -> None:
    place = f"{event.file}:{event.line}: " if event.line else ""
    print(f"{line.file}:{line.number}: {event.kind}: {place}{event.message}", file=sys.stderr)


def run(arguments: argparse.Namespace) -> int:
    expected = None if arguments.expect is None else read_lines(arguments.expect)
    trace = play(arguments.scenario, arguments.rules, arguments.path, _report)
    if expected is None:
        print(*trace, sep="\n")
    elif trace == expected:
        print(f"{arguments.scenario}: all {len(trace)} lines are as expected")
    else:
        print(*difflib.unified_diff(expected, trace, str(arguments.expect), "actual", lineterm=""), sep="\n")
        return 1
    return 0
