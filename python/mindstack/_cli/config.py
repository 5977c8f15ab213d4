"""Print how to build a C program on the library that comes with this package.

For example: gcc game.c $(mindstack config --cflags --libs)
"""

import argparse
import shlex
from pathlib import Path

from .. import ArgumentError, Error

PACKAGE = Path(__file__).resolve().parent.parent


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--cflags", action="store_true", help="the compiler's flags, to find mindstack.h")
    parser.add_argument("--libs", action="store_true", help="the linker's flags, to link the library and find it later")
    parser.add_argument("--library", action="store_true", help="the path of the shared library alone, for an FFI")


def run(arguments: argparse.Namespace) -> int:
    if arguments.library == (arguments.cflags or arguments.libs):
        raise ArgumentError("give --cflags, --libs or both, or else --library")
    library = next((PACKAGE / "lib").glob("libmindstack.*"), None)
    if library is None:
        raise Error(f"there is no C library in {PACKAGE}, since pip did not install it; use `cmake --install` instead")
    flags = []
    if arguments.cflags:
        flags.append(f"-I{PACKAGE / 'include'}")
    if arguments.libs:
        # By its path, since a wheel cannot hold the link that -lmindstack looks for.
        flags += [str(library), f"-Wl,-rpath,{library.parent}"]
    # Quoted as a Makefile or `eval` needs it, if the path has a space.
    print(library if arguments.library else shlex.join(flags))
    return 0
