"""What the commands of a machine do, as the core sees it."""

from typing import NamedTuple

from .. import _core


class Effect(NamedTuple):
    kind: str
    """One of the core's EffectKind, such as "enters" or "pushes_machine"."""
    name: str


class MachineOutline(NamedTuple):
    states: dict[str, dict[str, list[Effect]]]
    """By state, and then by message."""
    commands: set[str]
    """The names of all the commands that it uses, once aliases are applied."""


def outline_machine(machine: object, vocabulary: object = None) -> MachineOutline:
    """Both are as JSON gives them. What is malformed is passed over, and left for linking or lint to report."""
    nodes, commands = _core.outline_machine(machine, vocabulary)
    states = {
        state: {message: [Effect(*effect) for effect in effects] for message, effects in handlers.items()}
        for state, handlers in nodes.items()
    }
    return MachineOutline(states, commands)
