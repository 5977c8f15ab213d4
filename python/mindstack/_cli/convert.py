"""Print a plist or JSON file in another format.

It reads OpenStep, XML and binary plists, and JSON. Comments are not carried over.
"""

import argparse
import sys

from .. import convert
from .._values.definitions import read_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("--to", required=True, choices=["json", "xml", "openstep"])


def run(arguments: argparse.Namespace) -> int:
    name, data = read_file(arguments.file)
    sys.stdout.write(convert(data, arguments.to, name=name))
    return 0
