"""The `mindstack` command.

Each subcommand is a module of this package. Its docstring is its help, `add_arguments(parser)` declares its arguments,
and `run(arguments)` returns 0 if all is fine, or 1 for findings or a mismatch. For unusable input it raises a
`mindstack.Error` or an OSError, which becomes a message and the exit code 2.
"""

import argparse
import importlib
import io
import os
import sys
import warnings
from collections.abc import Sequence

from .. import Error, __version__
from ._exit_codes import BROKEN_PIPE, INTERRUPTED, UNUSABLE_INPUT

COMMANDS = [
    "run",
    "new",
    "trace",
    "convert",
    "graph",
    "lint",
    "lsp",
    "view",
    "config",
]


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="mindstack", description="Run, test and inspect game AIs without the game.")
    parser.add_argument("--version", action="version", version=f"mindstack {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in COMMANDS:
        module = importlib.import_module(f"{__name__}.{name}")
        about = module.__doc__ or ""
        command = commands.add_parser(name, help=about.partition("\n")[0], description=about)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = make_parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # The same bytes whatever the locale or the platform.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        with warnings.catch_warnings(action="always"):
            warnings.showwarning = lambda message, *_, **__: print(message, file=sys.stderr)
            code: int = arguments.run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # Otherwise Python would complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BROKEN_PIPE
    except (Error, OSError) as error:
        is_located = isinstance(error, Error) and error.diagnostics
        print(error if is_located else f"mindstack: error: {error}", file=sys.stderr)
        return UNUSABLE_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    return code
