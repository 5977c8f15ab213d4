"""Find the mistakes in definition files and in Oolite's expansions.

It exits with 0 if it finds nothing, 1 if it finds something, and 2 if a file cannot be read. The comment
'// lint: ignore RULE' silences a rule on its line or the next, and '// lint: ignore-file RULE' in its file.
"""

import argparse
import sys
from pathlib import Path

from .. import Library, __version__, _core
from .._tools.lint_reports import as_json, as_sarif, as_text
from .._tools.lint_stories import write_stories
from .._tools.linting import check, gather
from ._exit_codes import UNUSABLE_INPUT


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="a file, a folder, an .oxp folder or an .oxz archive")
    add("--path", action="append", default=[], metavar="DIR", help="files and scripts that give context; repeatable")
    add("--vocabulary", metavar="oolite|FILE", help="the host's commands and messages (for an expansion: oolite)")
    add("--strict", action="store_true", help="also note handlers that may have been forgotten")
    add("--stories", type=Path, metavar="DIR", help="write how agents get stuck, as scenarios for 'mindstack trace'")
    add("--format", choices=["text", "json", "sarif"], default="text")
    add("--ignore", action="extend", type=_names, default=[], metavar="RULE,...", help="rules to leave out")
    add("--allow", action="extend", type=_names, default=[], metavar="NAME,...", help="names that the host uses")
    parser.epilog = f"Rules: {', '.join(_core.lint_rules())}."


def run(arguments: argparse.Namespace) -> int:
    gathering = gather(arguments.paths, arguments.path, arguments.vocabulary, arguments.allow)
    findings = check(gathering, Library(), arguments.ignore, arguments.strict)
    if arguments.format == "text":
        print(as_text(findings, len(gathering.checked)))
    else:
        print(as_json(findings) if arguments.format == "json" else as_sarif(findings, __version__))
    if arguments.stories is not None:
        read = [name for name, _ in [*gathering.checked, *gathering.context]]
        for path in write_stories(findings, arguments.stories, read):
            print(f"Wrote {path}", file=sys.stderr)
    return UNUSABLE_INPUT if any(finding.rule == "unreadable" for finding in findings) else 1 if findings else 0
