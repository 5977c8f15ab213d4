"""Print how to build a C program on the library that comes with this package, or where its files for editors are.

For example: gcc game.c $(mindstack config --cflags --libs)
"""

import argparse
import shlex
import sys
from pathlib import Path

from .. import ArgumentError, Error

PACKAGE = Path(__file__).resolve().parent.parent


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--cflags", action="store_true", help="the compiler's flags, to find mindstack.h")
    parser.add_argument("--libs", action="store_true", help="the linker's flags, to link the library and find it later")
    parser.add_argument("--library", action="store_true", help="the path of the shared library alone, for an FFI")
    parser.add_argument("--schema", action="store_true", help="the path of the JSON Schema of definition files")
    parser.add_argument("--grammar", action="store_true", help="the path of the TextMate grammar of .plist files")
    parser.add_argument(
        "--debugger", action="store_true", help="have --libs add the live debugger's library, or --library name it"
    )


def run(arguments: argparse.Namespace) -> int:
    if sum((arguments.cflags or arguments.libs, arguments.library, arguments.schema, arguments.grammar)) != 1:
        raise ArgumentError("give --cflags, --libs or both, or else one of --library, --schema and --grammar")
    if arguments.schema or arguments.grammar:
        print(PACKAGE / "editors" / ("mindstack.schema.json" if arguments.schema else "mindstack.tmLanguage.json"))
        return 0
    library, headers = _find_library()
    libraries = [_debugger_beside(library), library] if arguments.debugger else [library]
    flags = []
    if arguments.cflags:
        flags.append(f"-I{headers.as_posix()}")
    if arguments.libs:
        flags += _linker_flags(libraries)
    # Quoted as a Makefile or `eval` needs it, if the path has a space.
    print(libraries[0] if arguments.library else shlex.join(flags))
    return 0


def _linker_flags(libraries: list[Path]) -> list[str]:
    if sys.platform == "win32":
        # Windows has no run path. It looks for the DLL beside the program, and on the PATH.
        return [library.with_suffix(".lib").as_posix() for library in libraries]
    return [*map(str, libraries), f"-Wl,-rpath,{libraries[0].parent}"]


def _debugger_beside(library: Path) -> Path:
    debugger = library.with_name(library.name.replace("mindstack", "mindstack_debugger"))
    if not debugger.exists():
        raise Error(f"there is no {debugger}; in a checkout run `./dev build`")
    return debugger


def _find_library() -> tuple[Path, Path]:
    """The shared library and the folder of its header: those that pip installed, or else those of a checkout."""
    checkout = PACKAGE.parent.parent
    # Of the library's names, this is the one that a program asks for when it starts.
    name = {"win32": "mindstack.dll", "darwin": "libmindstack.0.dylib"}.get(sys.platform, "libmindstack.so.0")
    for library, headers in (
        (PACKAGE / "lib" / name, PACKAGE / "include"),
        (checkout / "build/release/capi" / name, checkout / "capi/include"),
    ):
        if library.exists():
            return library, headers
    raise Error(f"there is no C library for {PACKAGE}; in a checkout run `./dev build`, or else use `cmake --install`")
