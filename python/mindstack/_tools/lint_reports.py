"""A finding of the linter's, and the three ways to write a list of them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from .._values.errors import Diagnostic

_JSON_KEYS = ("file", "line", "column", "severity", "rule", "where", "message")


@dataclass(frozen=True, slots=True)
class Finding(Diagnostic):
    """One fault that `lint` found. `str()` gives it as a compiler would."""

    rule: str = ""
    where: str = ""
    """STATE or STATE.MESSAGE in a machine; elsewhere the definition's name, then the part's; or nothing."""
    story: str = ""
    """For an agent that gets stuck: the shortest way there, with one line for each step."""
    scenario: str = ""
    """That story as a scenario for `mindstack trace`; empty if none can be written."""

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        inside = f"in {self.where}: " if self.where else ""
        headline = f"{place}: {self.severity}: {inside}{self.message} [{self.rule}]"
        # A name from a file must not drive the terminal.
        shown = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in headline)
        excerpt = "".join(letter if letter.isprintable() or letter == "\n" else " " for letter in self.excerpt)
        return f"{shown}\n{excerpt}" if excerpt else shown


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
    region = {key: number for key, number in (("startLine", finding.line), ("startColumn", finding.column)) if number}
    if region:
        physical["region"] = region
    logical = {"logicalLocations": [{"fullyQualifiedName": finding.where}]} if finding.where else {}
    return {"physicalLocation": physical, **logical}


def as_sarif(findings: Sequence[Finding], rules: Mapping[str, str], version: str) -> str:
    """SARIF 2.1.0. `rules` has each rule's summary."""
    driver = {
        "name": "mindstack",
        "version": version,
        "rules": [{"id": rule, "shortDescription": {"text": summary}} for rule, summary in rules.items()],
    }
    results = [
        {
            "ruleId": finding.rule,
            "ruleIndex": list(rules).index(finding.rule),
            "level": finding.severity,
            # A lone brace would start a placeholder.
            "message": {"text": finding.message.replace("{", "{{").replace("}", "}}")},
            "locations": [_sarif_location(finding)],
        }
        for finding in findings
    ]
    run = {"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}
    schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2)
