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
_SUBJECT = re.compile(r'"(?:[^"\\\r\n]|\\.)*"?|<(\w+)>[^<\r\n]*</\1>|[\w.:+-]*\w|[^\r\n]|')


def diagnostic_of(finding: Finding, lines: Lines) -> types.Diagnostic:
    start = lines.offset_of_finding(finding.line, finding.column)
    subject = _SUBJECT.match(lines.text, start)
    return types.Diagnostic(
        lines.range(start, subject.end() if subject else start),
        finding.message,
        severity=_SEVERITIES[finding.severity],
        code=finding.rule,
        source="mindstack",
    )
