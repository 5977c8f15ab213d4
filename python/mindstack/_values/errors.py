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
    """One finding about a definition. Lines and columns count from 1, and are 0 if unknown."""

    severity: Literal["note", "warning", "error"]
    file: str
    line: int
    column: int
    message: str
    excerpt: str = ""

    def __str__(self) -> str:
        return _core.describe_diagnostic(astuple(self))


class Error(Exception):
    """A refused call, which has changed nothing. `diagnostics` holds the located findings, if there are any."""

    diagnostics: tuple[Diagnostic, ...] = ()


class ArgumentError(Error, ValueError):
    """An argument is out of range, or names nothing."""


class DefinitionError(Error, ValueError):
    """A file or definition is malformed, or does not link."""


class FileError(Error, OSError):
    """A file cannot be read or written."""


class StaleAgentError(Error, LookupError):
    """The agent has been removed, or never was."""


class BusyError(Error, RuntimeError):
    """A World was called from its own hook or from a second thread, or a context was used outside its hook."""


class LimitError(Error, RuntimeError):
    """A documented limit was met."""


class SaveError(Error, ValueError):
    """Saved data is truncated, corrupted or from a later release, or a State holds what cannot be saved."""


class AgentError(Error, RuntimeError):
    """An agent had a fault or a refused request, under `on_event="raise"`. The call itself has finished."""


class DefinitionWarning(UserWarning):
    """Linking found something that runs, but is probably a mistake; or a graph is too large for Mermaid."""


class NearMissWarning(UserWarning):
    """A value, a tag or a hook has a name that nothing knows, and that is a letter away from one that is known."""


class AgentWarning(RuntimeWarning):
    """An agent had a fault or a refused request, a bulk read met removed agents, or a State's set was saved."""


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
