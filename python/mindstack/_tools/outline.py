"""What the commands of a machine do, as the core sees it."""

from typing import NamedTuple

from .. import _core

# As in a file, they stand where a handler of this name would.
_SETTINGS = "SETTINGS"


class Effect(NamedTuple):
    kind: str
    """One of the core's EffectKind, such as "enters" or "pushes_machine"; or "asks", for a `check:` or a claim."""
    name: str


class StateSettings(NamedTuple):
    parent: str = ""
    """It is a state, and following parents comes to an end."""
    timeout: str = ""
    """A number of seconds or an expression, as it is written."""
    timeout_message: str = ""
    own_tasks: str = ""
    """Not empty if its tasks end with it."""


class MachineOutline(NamedTuple):
    states: dict[str, dict[str, list[Effect]]]
    """By state, and then by message."""
    commands: set[str]
    """The names of all the commands that it uses, once aliases are applied."""
    settings: dict[str, StateSettings]
    """By state, for those that have any."""


def outline_machine(machine: object, vocabulary: object = None) -> MachineOutline:
    """Both are as JSON gives them. What is malformed is passed over, and left for linking or lint to report."""
    nodes, commands = _core.outline_machine(machine, vocabulary)
    settings = {
        state: StateSettings(**dict(handlers.pop(_SETTINGS)))
        for state, handlers in nodes.items()
        if any(key in StateSettings._fields for key, _ in handlers.get(_SETTINGS, ()))
    }
    states = {
        state: {message: [Effect(*effect) for effect in effects] for message, effects in handlers.items()}
        for state, handlers in nodes.items()
    }
    return MachineOutline(states, commands, settings)
