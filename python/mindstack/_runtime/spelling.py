"""Warns of the names that need no declaration, and look like a slip for one that is known."""

from collections.abc import Callable, Iterable

from .. import _core
from .._values.errors import NearMissWarning, warn

# A host that makes up names for ever must not exhaust memory.
_MOST_REMEMBERED = 4096


class Spelling:
    """The names of one kind, such as a World's tags. Each name is looked at once."""

    __slots__ = ("_checked", "_kind", "_known")

    def __init__(self, kind: str, known: Callable[[], Iterable[str]]) -> None:
        self._kind, self._known = kind, known
        self._checked: set[str] = set()

    def check(self, name: object) -> None:
        """What is no name is left for the core to refuse."""
        if not isinstance(name, str) or name in self._checked:
            return
        known = list(self._known())
        if name not in known and (meant := slip_of(name, known)):
            warn(f"the {self._kind} '{name}' is not known yet; did you mean '{meant}'?", NearMissWarning)
        if len(self._checked) == _MOST_REMEMBERED:
            self._checked.clear()
        self._checked.add(name)


def slip_of(name: str, known: Iterable[str]) -> str:
    """The known name that this one misses by a letter or by its case, or ""."""
    return _core.slip_of(name.encode(errors="replace"), list(known))


def check_hooks(subclass: type, base: type) -> None:
    """Warns of each method that is nearly named as a hook which the class leaves as `base` has it."""
    hooks = [name for name in dir(base) if not name.startswith("_") and getattr(subclass, name) is getattr(base, name)]
    # `onMessage` and `on_enter` are slips of habit rather than of the fingers.
    by_letters = {hook.removeprefix("on_").replace("_", ""): hook for hook in hooks}
    for name in dir(subclass):
        if name.startswith("_") or hasattr(base, name) or not callable(getattr(subclass, name, None)):
            continue
        letters = name.lower().replace("_", "")
        meant = slip_of(name, hooks) or (by_letters.get(letters[2:]) if letters.startswith("on") else None)
        if meant and not _is_used_by(subclass, name):
            warn(
                f"{subclass.__name__}.{name} is no hook, so Mindstack never calls it; did you mean '{meant}'?",
                NearMissWarning,
            )


def _is_used_by(subclass: type, name: str) -> bool:
    """Whether one of its methods names it, so that it is a helper."""
    codes = (getattr(it, "__code__", None) for parent in subclass.__mro__ for it in vars(parent).values())
    return any(code is not None and code.co_name != name and name in code.co_names for code in codes)
