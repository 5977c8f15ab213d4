"""A finding of the linter's, and the three ways to write a list of them."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from .. import _core
from .._values.errors import Diagnostic

_JSON_KEYS = (
    "file",
    "line",
    "column",
    "severity",
    "rule",
    "where",
    "message",
    "end_line",
    "end_column",
    "story",
    "scenario",
)


def _escaped(text: str) -> str:
    """A name from a file must not drive the terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


@dataclass(frozen=True, slots=True)
class Finding(Diagnostic):
    """One problem that `lint` has found, with the name of the `rule` that found it. `str()` formats it as a compiler
    would. `where` names the part of the definition. If an agent can get stuck, `story` tells the shortest way for that
    to happen, and `scenario` is that story for `mindstack trace`.
    """

    rule: str = ""
    where: str = ""
    """STATE or STATE.MESSAGE in a machine; elsewhere the definition's name, then the part's; or nothing."""
    end_line: int = 0
    end_column: int = 0
    """With `end_line`: just past the word, string or bracket that it points at. Both are 0 if unknown."""
    story: str = ""
    """For an agent that gets stuck: the shortest way there, with one line for each step."""
    scenario: str = ""
    """That story as a scenario for `mindstack trace`; empty if none can be written."""

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        inside = f"in {self.where}: " if self.where else ""
        headline = f"{place}: {self.severity}: {inside}{self.message} [{self.rule}]"
        excerpt = "".join(letter if letter.isprintable() or letter == "\n" else " " for letter in self.excerpt)
        steps = (f"    {number}. {step}" for number, step in enumerate(self.story.split("\n"), 1) if step)
        return "\n".join(filter(None, [_escaped(headline), excerpt, *map(_escaped, steps)]))


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def as_text(findings: Sequence[Finding], files: int) -> str:
    severities = [finding.severity for finding in findings]
    counts = [_counted(severities.count(kind), kind) for kind in ("error", "warning", "note") if kind in severities]
    return "\n".join([*map(str, findings), f"{', '.join(counts) or 'No findings'} in {_counted(files, 'file')}."])


def as_json(findings: Sequence[Finding]) -> str:
    rows = [{key: getattr(finding, key) for key in _JSON_KEYS} for finding in findings]
    return json.dumps(rows, indent=2)


def _sarif_location(finding: Finding) -> dict[str, Any]:
    path = Path(finding.file)
    physical: dict[str, Any] = {
        "artifactLocation": {"uri": path.as_uri() if path.is_absolute() else quote(finding.file)}
    }
    ends = {"endLine": finding.end_line, "endColumn": finding.end_column} if finding.column else {}
    places = {"startLine": finding.line, "startColumn": finding.column, **ends}
    region = {key: number for key, number in places.items() if number}
    if region:
        physical["region"] = region
    logical = {"logicalLocations": [{"fullyQualifiedName": finding.where}]} if finding.where else {}
    return {"physicalLocation": physical, **logical}


def _sarif_text(text: str) -> dict[str, str]:
    """A lone brace would start a placeholder, and a square bracket a link."""
    return {"text": re.sub(r"[\\\[\]]", r"\\\g<0>", text).replace("{", "{{").replace("}", "}}")}


def _sarif_story(finding: Finding) -> dict[str, Any]:
    """The steps have no places of their own, and viewers want one for each."""
    steps = [
        {"location": {**_sarif_location(finding), "message": _sarif_text(step)}}
        for step in finding.story.split("\n")
        if step
    ]
    return {"codeFlows": [{"threadFlows": [{"locations": steps}]}]} if steps else {}


def as_sarif(findings: Sequence[Finding], version: str) -> str:
    """SARIF 2.1.0."""
    rules = {
        name: {
            "id": name,
            "shortDescription": _sarif_text(summary),
            "fullDescription": _sarif_text(description),
            "help": _sarif_text(advice),
        }
        for name, summary, description, advice in _core.describe_lint_rules()
    }
    driver = {"name": "mindstack", "version": version, "rules": list(rules.values())}
    results = [
        {
            "ruleId": finding.rule,
            "ruleIndex": list(rules).index(finding.rule),
            "level": finding.severity,
            "message": _sarif_text(finding.message),
            "locations": [_sarif_location(finding)],
            **_sarif_story(finding),
        }
        for finding in findings
    ]
    run = {"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}
    schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2)
