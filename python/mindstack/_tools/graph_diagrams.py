"""Turns a definition, as JSON gives it, into boxes and arrows.

A part of the wrong type is left out rather than refused: a picture helps most while a file is unfinished.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

from .._values.definitions import entries
from .graph_inheritance import inherited, interrupts_of
from .graph_shapes import LONGEST_LINE, Arrow, Box, Diagram, Style, few, printable, wrapped
from .graph_trees import draw_tree
from .outline import Effect, StateSettings, outline_machine

_Sources = dict[str, dict[str, list[str]]]
"""By target and then by the state that leads there: the messages that do."""

# The arrows to a place that many states lead to would hide all the others, so they become lines in those states' boxes.
_SOURCES_OF_A_HUB = 4
_READABLE_ARROWS = 24

# The Effects that are drawn as ways out. After those of the first table, another machine is the active one.
_TO_A_MACHINE = {"pushes_machine": "push", "switches_machine": "switch to", "pops_machine": "exitAI"}
_WAYS_OUT = {**_TO_A_MACHINE, "pushes_state": "push", "switches_state": "switch to", "ends": "end"}


class _Builder:
    """Makes each box once, and one arrow of all that join the same two boxes."""

    def __init__(self, title: str, direction: Literal["TB", "BT", "LR"] = "TB") -> None:
        self._diagram = Diagram(printable(title), direction)
        self._numbers: dict[tuple[str, str], int] = {}
        self._labels: dict[tuple[int, int, bool], dict[str, None]] = defaultdict(dict)

    def box(self, title: str, style: Style = "plain", lines: Iterable[str] = (), kind: str = "state") -> int:
        """The style is that of the first call."""
        number = self._numbers.setdefault((kind, title), len(self._numbers))
        if number == len(self._diagram.boxes):
            self._diagram.boxes.append(Box(printable(title), style))
        self._diagram.boxes[number].lines.extend(lines)
        return number

    def nest(self, child: int, parent: int) -> None:
        self._diagram.boxes[child].parent = parent

    def arrow(self, source: int, target: int, *labels: str, dashed: bool = False) -> None:
        self._labels[source, target, dashed].update(dict.fromkeys(labels))

    def finish(self) -> Diagram:
        for box in self._diagram.boxes:
            box.lines = few(box.lines)
        for (source, target, dashed), labels in self._labels.items():
            self._diagram.arrows.append(Arrow(source, target, few(labels), dashed))
        return self._diagram


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _names(value: Any) -> list[str]:
    return [item for item in _items(value) if isinstance(item, str)]


def _changes(effects: Iterable[Effect]) -> tuple[list[str], list[str]]:
    """The states of its own machine that a handler enters, and its ways out of that machine."""
    states: list[str] = []
    ways_out: list[str] = []
    has_left = False
    for kind, name in effects:
        if kind == "enters" and has_left:
            ways_out[-1] += f" at {name}"
        elif kind == "enters":
            states.append(name)
        elif kind in _WAYS_OUT:
            ways_out.append(f"{_WAYS_OUT[kind]} {name}".strip())
            has_left = has_left or kind in _TO_A_MACHINE
    return states, ways_out


def _first_sources(sources: _Sources) -> dict[str, str]:
    """For each state, the one before it on a shortest way from GLOBAL."""
    targets = defaultdict(list)
    for target, messages_by_state in sources.items():
        for state in messages_by_state:
            targets[state].append(target)
    first, reached = {"GLOBAL": "GLOBAL"}, ["GLOBAL"]
    for state in reached:
        for target in targets[state]:
            if target not in first:
                first[target] = state
                reached.append(target)
    return first


def _hubs(sources: _Sources) -> set[str]:
    """The states that most others lead to, as few as leave the rest of the arrows readable."""
    arrows = sum(map(len, sources.values()))
    hubs = set()
    for target in sorted(sources, key=lambda target: -len(sources[target])):
        if arrows > _READABLE_ARROWS and len(sources[target]) >= _SOURCES_OF_A_HUB:
            hubs.add(target)
            arrows -= len(sources[target]) - 1
    return hubs


def _describe_settings(settings: StateSettings) -> list[str]:
    lines = wrapped(f"after {settings.timeout} s: {settings.timeout_message}") if settings.timeout else []
    return lines + ["its tasks end with it"] * bool(settings.own_tasks)


def _describe_question(message: str, command: str) -> list[str]:
    """A `check:` or a claim, whose answers are the labels of arrows."""
    name, _, argument = command.partition(": ")
    condition, _, replies = argument.rpartition(")")
    if name != "check" or not replies.strip():
        return wrapped(f"{message}: {name} {argument}")
    return wrapped(f"{message}: if {condition[1:]} → {', else '.join(replies.split())}")


def _machine(name: str, machine: dict[str, Any], sections: Mapping[str, Any]) -> Diagram:
    builder = _Builder(name)
    states, _, settings = outline_machine(machine, sections.get("vocabulary"))
    for state in sorted(states, key=lambda state: state != "GLOBAL"):
        builder.box(state, "start" if state == "GLOBAL" else "plain")
    for state, its in settings.items():
        box = builder.box(state, lines=_describe_settings(its))
        if its.parent:
            builder.nest(box, builder.box(its.parent))
    inward: _Sources = defaultdict(lambda: defaultdict(list))
    outward: _Sources = defaultdict(lambda: defaultdict(list))
    for state, handlers in states.items():
        for message, effects in handlers.items():
            questions = (command for kind, command in effects if kind == "asks")
            builder.box(state, lines=[line for it in questions for line in _describe_question(message, it)])
            for sources, targets in zip((inward, outward), _changes(effects), strict=True):
                for target in targets:
                    sources[target][state].append(message)
    hubs, first_sources = _hubs(inward), _first_sources(inward)
    for target, messages_by_state in inward.items():
        for state, messages in messages_by_state.items():
            box = builder.box(target, "missing")
            if target in hubs and state != first_sources.get(target):
                builder.box(state, lines=[f"{message} → {target}" for message in messages])
            else:
                builder.arrow(builder.box(state), box, *messages)
    for way, messages_by_state in outward.items():
        for state, messages in messages_by_state.items():
            if len(messages_by_state) >= _SOURCES_OF_A_HUB:
                builder.box(state, lines=[f"{message} → {way}" for message in messages])
            else:
                builder.arrow(builder.box(state), builder.box(way, "outside", kind="way"), *messages, dashed=True)
    return builder.finish()


def _is_true(flag: Any) -> bool:
    return str(flag).lower() in ("true", "yes", "1")


def _seconds(keys: Mapping[str, Any], *wanted: str) -> list[str]:
    return [f"{key.replace('_', ' ')} {keys[key]} s" for key in wanted if key in keys]


def _command_lines(occasion: str, commands: Any) -> list[str]:
    whole = [f"{occasion}: {command}" for command in _names(commands)]
    return [line for it in whole for line in (wrapped(it) if "(" in it and len(it) > LONGEST_LINE else [it])]


def _commands(keys: Mapping[str, Any], *lists: str) -> list[str]:
    return [line for key in lists for line in _command_lines(key.replace("_", " "), keys.get(key))]


def _title(kind: str, name: str, definition: Mapping[str, Any]) -> str:
    return f"{kind} {name}, like {definition['like']}" if "like" in definition else f"{kind} {name}"


def _ladder(name: str, written: dict[str, Any], sections: Mapping[str, Any]) -> Diagram:
    builder = _Builder(_title("ladder", name, written), "BT")
    ladder, absent = inherited(name, written, entries(sections.get("ladders")))
    if isinstance(changes := ladder.get("rungs", {}), dict) and absent is not None:
        parent = builder.box(f"ladder {absent}", "outside", kind="ladder")
        for number, rung in changes.items():
            lines = [f"{key} {it}" for key, it in entries(rung).items() if key not in ("on_rise", "on_fall")]
            lines += _commands(entries(rung), "on_rise", "on_fall")
            builder.arrow(parent, builder.box(f"rung {number}", lines=lines), dashed=True)
        return builder.finish()
    below = None
    for rung in map(entries, _items(ladder.get("rungs"))):
        notes = _seconds(rung, "decay_time", "grace_time") + _commands(rung, "on_rise", "on_fall")
        box = builder.box(str(rung.get("state", "?")), "start" if below is None else "plain", notes)
        if below is not None:
            threshold = rung.get("threshold", "?")
            needs_enemy = _is_true(rung.get("needs_enemy"))
            builder.arrow(below, box, f"level ≥ {threshold}", *["and an enemy"] * needs_enemy)
            margin = f" - {ladder['hysteresis']}" if "hysteresis" in ladder else ""
            builder.arrow(box, below, f"level < {threshold}{margin}", *["or no enemy"] * needs_enemy, dashed=True)
        below = box
    return builder.finish()


def _archetype(name: str, written: dict[str, Any], sections: Mapping[str, Any]) -> Diagram:
    builder = _Builder(_title("interrupts of", name, written), "LR")
    archetype, _ = inherited(name, written, entries(sections.get("archetypes")))
    first = [f"{key.replace('_', ' ')} {archetype[key]}" for key in ("ai_type", "ladder") if key in archetype]
    anywhere = builder.box("any State", "start", first, kind="archetype")
    for message, interrupt in interrupts_of(archetype).items():
        is_final = _is_true(interrupt.get("final"))
        notes = [f"priority {interrupt['priority']}"] if "priority" in interrupt else []
        notes += ["senses off"] * (not _is_true(interrupt.get("senses", True))) + ["final"] * is_final
        label = f"{message} ({', '.join(notes)})" if notes else message
        builder.arrow(anywhere, builder.box(str(interrupt.get("state", "?"))), label, dashed=not is_final)
    return builder.finish()


def _flow(name: str, flow: dict[str, Any], _sections: Mapping[str, Any]) -> Diagram:
    builder = _Builder(f"flow {name}", "LR")
    children, start = entries(flow.get("children")), flow.get("start")
    for child in sorted(children, key=lambda child: child != start):
        builder.box(child, "start" if child == start else "plain")
    for child, rows in children.items():
        for outcome, row in entries(rows).items():
            ends = isinstance(row, dict)
            if ends:
                target = builder.box(f"end {row.get('end', '')}", "outside", kind="way")
            else:
                target = builder.box(str(row), "missing")
            builder.arrow(builder.box(child), target, outcome, dashed=ends)
    return builder.finish()


def _describe_behaviour(behaviour: dict[str, Any]) -> list[str]:
    lines = [f"weight {behaviour.get('weight', 1)}"]
    for key in ("context", "duration", "tags", "without_tags", "target_tags", "target_without_tags", "target_stance"):
        if names := _names(behaviour.get(key)):
            lines.append(f"{key.replace('_', ' ')}: {', '.join(names)}")
    if "when" in behaviour:
        when = behaviour["when"]
        lines += wrapped(f"when {str(when).lower() if isinstance(when, bool) else when}")
    lines += [f"claims its target for {purpose}" for purpose in _names(behaviour.get("claim"))]
    lines += _seconds(behaviour, "cooldown", "target_cooldown", "min_duration")
    lines += ["urgent"] * _is_true(behaviour.get("urgent"))
    return lines + _commands(behaviour, "on_start", "on_think", "on_stop")


def _describe_curve(curve: Any) -> str:
    kind = str(curve.get("type", "linear") if isinstance(curve, dict) else curve)
    if changed := [f"{key} {it}" for key, it in entries(curve).items() if key not in ("type", "points")]:
        kind += f" ({', '.join(changed)})"
    return kind


def _describe_consideration(consideration: dict[str, Any], curves: Mapping[str, Any]) -> list[str]:
    name = consideration.get("input", "?")
    curve = consideration.get("curve", name if name in ("cooldown", "runtime") else "rising")
    kind = _describe_curve(curve)
    if isinstance(curve, str) and curve in curves:
        kind += f" = {_describe_curve(curves[curve])}"
    if ends := [str(end) for end in _items(consideration.get("bookends"))]:
        kind += f", {ends[0] if len(ends) > 1 else 0} to {ends[-1]}"
    line = f"{name}: {kind}"
    return [line] if len(line) <= LONGEST_LINE else [*wrapped(f"{name}:"), f"→ {kind}"]


def _brain(name: str, brain: dict[str, Any], sections: Mapping[str, Any]) -> Diagram:
    packs, curves = entries(sections.get("packs")), entries(sections.get("curves"))
    builder = _Builder(f"brain {name}", "LR")
    notes = [f"selection: {brain.get('selection', 'best')}", *["keeps its choice"] * _is_true(brain.get("keep_choice"))]
    choice = builder.box(name, "start", notes, kind="brain")
    behaviours = dict(entries(brain.get("behaviours")))
    for pack in _names(brain.get("packs")):
        if pack not in packs:
            builder.arrow(builder.box(f"pack {pack}", "outside", kind="pack"), choice, dashed=True)
        for title, behaviour in entries(entries(packs.get(pack)).get("behaviours")).items():
            behaviours.setdefault(title, behaviour)
    for title, behaviour in behaviours.items():
        box = builder.box(title, lines=_describe_behaviour(entries(behaviour)))
        builder.arrow(box, choice)
        for job in _names(entries(behaviour).get("run")):
            builder.arrow(box, builder.box(f"run {job}", "outside", kind="job"), dashed=True)
        if considerations := _items(entries(behaviour).get("considerations")):
            lines = [line for each in considerations for line in _describe_consideration(entries(each), curves)]
            builder.arrow(builder.box("considerations", "outside", lines, kind=f"of {title}"), box)
    for message, commands in entries(brain.get("messages")).items():
        builder.box(name, lines=_command_lines(f"on {message}", commands), kind="brain")
    return builder.finish()


DRAWERS: dict[str, Callable[[str, dict[str, Any], Mapping[str, Any]], Diagram]] = {
    "machines": _machine,
    "ladders": _ladder,
    "flows": _flow,
    "brains": _brain,
    "trees": draw_tree,
    "archetypes": _archetype,
}
"""By section. Each takes a name, its definition, and the sections that hold what definitions share."""
