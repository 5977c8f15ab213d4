"""Draw the machines, ladders, flows and brains of a file.

SVG is laid out by Graphviz, which must be installed; DOT and Mermaid need nothing.
"""

import argparse
import sys
from pathlib import Path

from .. import ArgumentError, graph

_FORMATS_BY_SUFFIX = {".svg": "svg", ".dot": "dot", ".gv": "dot", ".mmd": "mermaid"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE")
    add("--name", help="the one definition to draw, as NAME or SECTION.NAME (default: all)")
    add("--format", choices=["svg", "dot", "mermaid"], help="default: by the suffix of OUT, or else svg")
    add("-o", "--output", metavar="OUT", type=Path, help="default: standard output")


def run(arguments: argparse.Namespace) -> int:
    output: Path | None = arguments.output
    chosen = arguments.format or (_FORMATS_BY_SUFFIX.get(output.suffix.lower()) if output else "svg")
    if chosen is None:
        raise ArgumentError(f"'{output}' does not end with {', '.join(_FORMATS_BY_SUFFIX)}, so give --format")
    text = getattr(graph(arguments.file, arguments.name), chosen)()
    if output is None:
        sys.stdout.write(text)
    elif output.exists() and output.samefile(arguments.file):
        raise ArgumentError(f"'{output}' is the file to draw, and would be lost; choose another")
    else:
        output.write_text(text, encoding="utf-8", newline="\n")
    return 0
