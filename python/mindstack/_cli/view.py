"""Make the replay page of a recording.

The recording is a file that a Recorder saved, from C, C++ or Python. The page is one HTML file that works offline.
"""

import argparse
from pathlib import Path

from .. import _core
from .._tools.replay import fitted_page
from .._values.definitions import read_file
from .._values.errors import ArgumentError, FileError, SaveError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("trace", metavar="TRACE")
    parser.add_argument("--html", metavar="FILE", help="where to write the page (default: TRACE, ending in .html)")
    parser.add_argument("--max-bytes", metavar="N", type=int, help="thin the replay until the page is no larger")


def run(arguments: argparse.Namespace) -> int:
    name, recording = read_file(arguments.trace, _core.max_save_bytes)
    try:
        page, notice = fitted_page(recording, arguments.max_bytes)
    except SaveError as error:
        raise SaveError(f"{name}: {error}") from None
    path = Path(arguments.html or Path(arguments.trace).with_suffix(".html"))
    if path.exists() and path.samefile(arguments.trace):
        raise ArgumentError(f"the page would replace the recording '{name}'; name another file with --html")
    try:
        path.write_text(page, encoding="utf-8")
    except OSError as error:
        raise FileError(f"cannot write '{path}': {error.strerror}") from None
    print(f"Wrote {path}; open it in a browser. {notice}".rstrip())
    return 0
