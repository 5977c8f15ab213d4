"""Turns lint's findings into the protocol's diagnostics."""

import re

from lsprotocol import types

from .._tools.lint_reports import Finding
from .text import Lines

_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "note": types.DiagnosticSeverity.Information,
}
_SUBJECT = re.compile(r'"(?:[^"\\\r\n]|\\.)*+"?|<(\w+)>[^<\r\n]*</\1>|[\w.:+-]*\w|[^\r\n]|')


def _end_of(finding: Finding, start: int, lines: Lines) -> int:
    """Where lint knows no end, the finding is about the string or the word at its start."""
    end = lines.offset_of_finding(finding.end_line, finding.end_column)
    if finding.end_line and end > start:
        return end
    subject = _SUBJECT.match(lines.text, start)
    return subject.end() if subject else start


def diagnostic_of(finding: Finding, lines: Lines) -> types.Diagnostic:
    start = lines.offset_of_finding(finding.line, finding.column)
    return types.Diagnostic(
        lines.range(start, _end_of(finding, start, lines)),
        "\n".join(filter(None, [finding.message, finding.story])),
        severity=_SEVERITIES[finding.severity],
        code=finding.rule,
        source="mindstack",
    )
