"""Draw the machines, ladders, flows, brains and trees of a file.

With --actor, FILE is a scene, as for 'mindstack run'. It is played, and that actor's Trees are drawn with their running
nodes lit. SVG is laid out by Graphviz, which must be installed; DOT and Mermaid need nothing.
"""

import argparse
import difflib
import sys
from pathlib import Path

from .. import ArgumentError, Graph, Sandbox, graph
from .._tools.sandbox import SHIPPED_SCENES, scene_files, scene_library
from ._account import ProgressBar, plain, problems

_FORMATS_BY_SUFFIX = {".svg": "svg", ".dot": "dot", ".gv": "dot", ".mmd": "mermaid"}
_MOST_NAMES = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a file of definitions, or a shipped scene")
    add("--name", help="the one definition to draw, as NAME or SECTION.NAME (default: all); with --actor, the scene")
    add("--actor", metavar="NAME", help="draw the Trees that this actor of a scene runs")
    add("--at", metavar="SECONDS", type=float, help="with --actor, when in the scene (default: at its end)")
    add("--seed", metavar="N", type=int, help="with --actor (default: 0)")
    add("--format", choices=["svg", "dot", "mermaid"], help="default: by the suffix of OUT, or else svg")
    add("-o", "--output", metavar="OUT", type=Path, help="default: standard output")


def _graph_of_actor(arguments: argparse.Namespace) -> Graph:
    scene = Sandbox(arguments.file, name=arguments.name or "", seed=arguments.seed or 0, narrate=False)
    bar = ProgressBar()
    try:
        scene.run(arguments.at, progress=bar)
    finally:
        bar.erase()
    for problem in problems(scene):
        print(problem, file=sys.stderr)
    actors = scene.actors
    if arguments.actor in actors:
        return graph(actors[arguments.actor])
    near = difflib.get_close_matches(arguments.actor, actors, 1)
    names = ", ".join(list(actors)[:_MOST_NAMES]) + ", ..." * (len(actors) > _MOST_NAMES)
    advice = f"did you mean '{near[0]}'?" if near else f"it has {names or 'none'}"
    raise ArgumentError(plain(f"the scene has no actor '{arguments.actor}' at {scene.world.time:g} s; {advice}"))


def run(arguments: argparse.Namespace) -> int:
    output: Path | None = arguments.output
    chosen = arguments.format or (_FORMATS_BY_SUFFIX.get(output.suffix.lower()) if output else "svg")
    if chosen is None:
        raise ArgumentError(f"'{output}' does not end with {', '.join(_FORMATS_BY_SUFFIX)}, so give --format")
    if arguments.actor is None and (arguments.at, arguments.seed) != (None, None):
        raise ArgumentError("--at and --seed are for a scene's actor, so give --actor too")
    file = arguments.file
    is_scene = arguments.actor is not None or (file in SHIPPED_SCENES and not Path(file).is_file())
    sources = [name for name, _ in scene_files(file)] if is_scene else [file]
    if arguments.actor is None:
        picture = graph(scene_library(file) if is_scene else file, arguments.name)
    else:
        picture = _graph_of_actor(arguments)
    text = getattr(picture, chosen)()
    if output is None:
        sys.stdout.write(text)
    elif output.exists() and any(map(output.samefile, sources)):
        raise ArgumentError(f"'{output}' is the file to draw, and would be lost; choose another")
    else:
        output.write_text(text, encoding="utf-8", newline="\n")
    return 0
