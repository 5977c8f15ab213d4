"""Serve an editor, by the Language Server Protocol on standard input and output.

It gives findings as you type, completion, hover, definitions, references, renaming and an outline. It needs pygls:
pip install 'pygls>=3,<4'.
"""

import argparse
import importlib.util
from pathlib import Path

from .. import Error, __version__

_SETTINGS = {"neovim": "neovim.lua", "helix": "helix.toml"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--settings", choices=_SETTINGS, help="print the settings for an editor, and stop")
    parser.add_argument("--stdio", action="store_true", help="changes nothing, but many editors pass it")


def run(arguments: argparse.Namespace) -> int:
    if arguments.settings:
        print((Path(__file__).parents[1] / "editors" / _SETTINGS[arguments.settings]).read_text("utf-8"), end="")
        return 0
    if importlib.util.find_spec("pygls") is None:
        raise Error("the language server needs pygls; install it with: pip install 'pygls>=3,<4'")
    from .._lsp.server import serve

    return serve(__version__)
