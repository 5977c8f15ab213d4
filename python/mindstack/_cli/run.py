"""Run a scene in the sandbox, and tell what happened.

The exit code is 1 if an agent had a fault.
"""

import argparse
import dataclasses
import json
import sys
import time
from pathlib import Path
from typing import NoReturn

from .. import _core
from .._tools.sandbox import SHIPPED_SCENES, Sandbox, scene_files
from .._values.definitions import SourceFile
from .._values.errors import ArgumentError, Error, FileError
from ._account import ProgressBar, account, problems
from ._live import play_live

_WATCH_INTERVAL = 0.3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scene", metavar="SCENE", help=f"a file, a folder, or one of {', '.join(SHIPPED_SCENES)}")
    parser.add_argument("--name", default="", help="which scene, if SCENE defines several")
    parser.add_argument("--seconds", metavar="S", type=float, help="how long to run (default: to the scene's end)")
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--seed", metavar="N", type=int, help="default: 0")
    start.add_argument("--resume", metavar="FILE", type=Path, help="go on from a save; --seconds counts from there")
    parser.add_argument("--save", metavar="FILE", type=Path, help="save the run at its end")
    parser.add_argument("--html", metavar="FILE", type=Path, help="write the replay, as one page that works offline")
    parser.add_argument("--json", action="store_true", help="print one JSON object instead of the story")
    parser.add_argument(
        "--threads",
        metavar="N",
        type=int,
        default=_core.default_threads,
        help="it changes no result (default: %(default)s)",
    )
    manner = parser.add_mutually_exclusive_group()
    manner.add_argument("--watch", action="store_true", help="run again whenever one of the scene's files changes")
    manner.add_argument(
        "--debug",
        action="store_true",
        help="play in real time with the live debugger, and print its address; without --seconds, until Ctrl-C",
    )
    parser.add_argument("--port", metavar="N", type=int, help="the debugger's (default: any that is free)")


def _check_outputs(arguments: argparse.Namespace) -> None:
    """Before the run, so that a long one is not lost to a slip."""
    taken = {Path(name).resolve() for name, _ in scene_files(arguments.scene)}
    for path in filter(None, (arguments.save, arguments.html)):
        if path.is_dir() or not path.parent.is_dir():
            raise FileError(f"cannot write '{path}': {'it is a folder' if path.is_dir() else 'its folder is missing'}")
        if path.resolve() in taken:
            raise ArgumentError(f"writing '{path}' would replace a file that this run needs; name another")
        # A save may replace the one that it resumed from, but a page may not.
        taken |= {other.resolve() for other in (path, arguments.resume) if other}


def _as_json(run: Sandbox) -> str:
    summary = dataclasses.asdict(run.summary)
    return json.dumps(
        {
            "scene": run.name,
            "seed": run.world.settings.seed,
            **summary,
            # Many readers of JSON would round a 64-bit number.
            "hash": f"{summary['hash']:016x}",
            "stacks": {name: stack for name, agent in run.actors.items() if (stack := agent.stack)},
            "story": [{**dataclasses.asdict(line), "time": round(line.time, 6)} for line in run.story],
        },
        ensure_ascii=False,
    )


def _play(arguments: argparse.Namespace) -> int:
    _check_outputs(arguments)
    options = {"name": arguments.name, "threads": arguments.threads, "record": arguments.html is not None}
    if arguments.resume is None:
        run = Sandbox(arguments.scene, seed=arguments.seed or 0, **options)
    else:
        run = Sandbox.resume(arguments.scene, arguments.resume, **options)
    start, bar = run.world.time, ProgressBar()
    try:
        if arguments.debug:
            # Whatever reads the JSON must find nothing else.
            play_live(run, arguments.seconds, arguments.port or 0, sys.stderr if arguments.json else sys.stdout)
        else:
            run.run(arguments.seconds, progress=bar)
    finally:
        bar.erase()
    written = []
    if arguments.save is not None:
        run.save_file(arguments.save)
        written.append(f"Saved to {arguments.save}; go on with --resume.")
    if arguments.html is not None:
        try:
            arguments.html.write_text(run.to_html(), encoding="utf-8")
        except OSError as error:
            raise FileError(f"cannot write '{arguments.html}': {error.strerror}") from None
        written.append(f"Wrote the replay to {arguments.html}; open it in a browser.")
    print(_as_json(run) if arguments.json else "\n".join([account(run, start), *written]), flush=True)
    for problem in problems(run):
        print(problem, file=sys.stderr)
    return 1 if run.summary.counts["faults"] else 0


def _contents(scene: str) -> list[SourceFile] | None:
    try:
        return scene_files(scene)
    except (Error, OSError):
        # An editor may remove a file for a moment while it saves.
        return None


def _watch(arguments: argparse.Namespace) -> NoReturn:
    files = scene_files(arguments.scene)
    while True:
        try:
            _play(arguments)
        except Error as error:
            print(error if error.diagnostics else f"mindstack: error: {error}", file=sys.stderr)
        print(f"\nWatching {arguments.scene}; Ctrl-C ends.\n", file=sys.stderr, flush=True)
        while (now := _contents(arguments.scene)) is None or now == files:
            time.sleep(_WATCH_INTERVAL)
        files = now


def run(arguments: argparse.Namespace) -> int:
    if arguments.port is not None and not arguments.debug:
        raise ArgumentError("--port is the debugger's; give --debug too")
    return _watch(arguments) if arguments.watch else _play(arguments)
