"""What Mindstack raises and warns of."""

import functools
import sys
import warnings
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from typing import Any, Literal

from .. import _core


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """An error, warning or note about a definition, with its place in the source. Lines and columns count from 1, and
    are 0 if unknown. `str()` formats it for a log.
    """

    severity: Literal["note", "warning", "error"]
    file: str
    line: int
    column: int
    message: str
    excerpt: str = ""

    def __str__(self) -> str:
        return _core.describe_diagnostic(astuple(self))


class Error(Exception):
    """The base class of Mindstack's exceptions. A call that is refused has changed nothing. The attribute `diagnostics`
    holds a Diagnostic for each problem that has a place in a source.
    """

    diagnostics: tuple[Diagnostic, ...] = ()


class ArgumentError(Error, ValueError):
    """An argument is out of range, or is an unknown name. It is also a ValueError."""


class DefinitionError(Error, ValueError):
    """A definition is malformed, or uses a name that is not defined. It is also a ValueError."""


class FileError(Error, OSError):
    """A file cannot be read or written. It is also an OSError."""


class StaleAgentError(Error, LookupError):
    """The agent has been removed, or never existed. It is also a LookupError."""


class BusyError(Error, RuntimeError):
    """A World was called from its own hook or from a second thread, or a context was used after its hook returned. It
    is also a RuntimeError.
    """


class LimitError(Error, RuntimeError):
    """The call would exceed a documented limit. It is also a RuntimeError."""


class SaveError(Error, ValueError):
    """Saved data is truncated, corrupted or from a later release, or a State holds something that cannot be saved. It
    is also a ValueError.
    """


class AgentError(Error, RuntimeError):
    """An agent had a fault or a refused request in a World with `on_event="raise"`. The call that raises it has
    finished its work. It is also a RuntimeError.
    """


class DefinitionWarning(UserWarning):
    """A definition probably has a mistake, a load had to drop a State, or a graph is too large for Mermaid."""


class NearMissWarning(UserWarning):
    """The name of a value, tag or hook is unknown, and is so close to a known name that it is probably a typo."""


class AgentWarning(RuntimeWarning):
    """An agent had a fault or a refused request, a bulk read included removed agents, or a State saved a set."""


_BY_CODE = {
    _core.error_codes["invalid_argument"]: ArgumentError,
    _core.error_codes["definition"]: DefinitionError,
    _core.error_codes["file"]: FileError,
    _core.error_codes["stale_agent"]: StaleAgentError,
    _core.error_codes["busy"]: BusyError,
    _core.error_codes["limit"]: LimitError,
    _core.error_codes["bad_save"]: SaveError,
}


def error_from_core(code: int, message: str, diagnostics: Iterable[tuple[Any, ...]]) -> Error:
    """The compiled core calls this with its ErrorCode."""
    error = _BY_CODE[code](message)
    error.diagnostics = tuple(Diagnostic(*fields) for fields in diagnostics)
    return error


def warn(message: str, category: type[Warning]) -> None:
    """Warns at the line of the user's code that called into the package."""
    frame = sys._getframe()
    while frame.f_back is not None and str(frame.f_globals.get("__package__")).partition(".")[0] == "mindstack":
        frame = frame.f_back
    file, module = frame.f_code.co_filename, frame.f_globals.get("__name__", "<string>")
    warnings.warn_explicit(message, category, file, frame.f_lineno, module, _registry(file, message))


@functools.lru_cache(maxsize=256)
def _registry(_file: str, _message: str) -> dict[Any, Any]:
    """Where Python notes that it has shown a warning. The caller's own registry would keep every text for ever."""
    return {}
