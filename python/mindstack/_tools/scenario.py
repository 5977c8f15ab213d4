"""Plays a scenario: one agent on plist machines or other definitions, with a script in the place of the game."""

import difflib
import json
import re
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .. import _core
from .._runtime.agent import Agent
from .._runtime.contexts import CommandContext
from .._runtime.library import Library
from .._runtime.world import World
from .._values.definitions import machine_names, read_file
from .._values.errors import ArgumentError, DefinitionError, Diagnostic, FileError
from .._values.records import Event
from .._values.rows import CommandKind
from .._values.words import Rules
from .formats import convert
from .kits import copies_beside
from .outline import MachineOutline, outline_machine
from .trace_words import in_words

# What follows each verb. A word that ends with dots takes the rest of the line.
USAGES = {
    "alias": "FROM TO",
    "expand": "FROM WORDS...",
    "unknown": "COMMAND",
    "rules": "standard|oolite",
    "load": "FILE...",
    "advance": "SECONDS",
    "message": "NAME...",
    "priority": "NAME...",
    "on": "COMMAND message|priority NAME...",
    "off": "COMMAND",
    "once": "COMMAND message|priority|nothing [NAME...]",
    "cycle": "COMMAND message|priority|nothing [NAME...]",
    "stand-in": "STATE...",
    "push": "STATE...",
    "end": "[OUTCOME...]",
    "do": "BUILTIN [ARG...]",
    "roll": "K",
    "fraction": "U",
    "use": "FILE...",
    "add": "ARCHETYPE...",
    "set": "NAME NUMBER",
    "finish": "TASK succeeded|failed",
}
BEFORE_LOAD = ("alias", "expand", "unknown", "rules", "use", "stand-in", "load")
AFTER_LOAD = ("message", "priority", "do", "set", "finish", "push", "end")
ONLY_WITH_USE = ("add", "set", "finish", "push", "end")
CHOICES = {"finish": "outcome", "rules": "rules"}
CURLY_QUOTES = tuple("\u2018\u201a\u201c\u201e\u00ab")
COMMAND_NAME = re.compile(r"\w+:?", re.ASCII)
NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)


@dataclass(frozen=True)
class Line:
    file: str
    number: int
    text: str

    @property
    def words(self) -> list[str]:
        return self.text.split()

    def rest(self, first: int = 1) -> str:
        return " ".join(self.words[first:])

    def error(self, word: int, message: str) -> DefinitionError:
        """Points at the word of that number, or at the end of the line if it is missing."""
        starts = [match.start() for match in re.finditer(r"\S+", self.text)]
        column = starts[word] if word < len(starts) else len(self.text.rstrip())
        excerpt = f"    {self.text.expandtabs(1)}\n    {' ' * column}^"
        diagnostic = Diagnostic("error", self.file, self.number, column + 1, message, excerpt)
        error = DefinitionError(str(diagnostic))
        error.diagnostics = (diagnostic,)
        return error

    def read_number(self, highest: float, what: str) -> float:
        word = self.words[1]
        if not (NUMBER.fullmatch(word) and 0 <= float(word) <= highest):
            advice = "; write decimals with a point, and no other separator" if "," in word else ""
            raise self.error(1, f"'{word}' is not {what}{advice}")
        return float(word)


def read_lines(path: Path) -> list[str]:
    """Whatever its encoding and line ends."""
    name, data = read_file(path)
    text = _core.decode(data, name)
    if "\0" in text:
        raise FileError(f"{name} is not a text file; save it as UTF-8")
    return text.rstrip("\n").split("\n") if text.strip() else []


def read_scenario(path: Path) -> list[Line]:
    numbered = (Line(str(path), number, text) for number, text in enumerate(read_lines(path), 1))
    lines = [line for line in numbered if line.words and not line.words[0].startswith("#")]
    loaded = False
    for line in lines:
        _check_form(line)
        verb = line.words[0]
        if verb in (BEFORE_LOAD if loaded else AFTER_LOAD):
            place = (
                "can be given only once" if verb == "load" else f"must come {'before' if loaded else 'after'} 'load'"
            )
            raise line.error(0, f"'{verb}' {place}")
        if verb in ONLY_WITH_USE and not _uses_definitions(lines):
            raise line.error(0, f"'{verb}' needs definitions; name their file before 'load', with 'use FILE'")
        loaded |= verb == "load"
    if not loaded:
        raise DefinitionError(f"{path} has no line 'load FILE', so there is nothing to run")
    return lines


def _uses_definitions(lines: Sequence[Line]) -> bool:
    return any(line.words[0] == "use" for line in lines)


def _check_form(line: Line) -> None:
    verb, *given = line.words
    if verb not in USAGES:
        near = difflib.get_close_matches(verb.lower(), USAGES, 1)
        advice = f"did you mean '{near[0]}'?" if near else f"the verbs are {', '.join(USAGES)}"
        raise line.error(0, f"unknown verb {verb!r}; {advice}")
    wanted = USAGES[verb].split()
    usage = f"write '{verb} {USAGES[verb].replace('...', '')}'"
    if len(given) < sum(not word.startswith("[") for word in wanted):
        raise line.error(len(given) + 1, f"{wanted[len(given)].rstrip('.')} is missing; {usage}")
    if len(given) > len(wanted) and "..." not in wanted[-1]:
        raise line.error(len(wanted) + 1, f"'{given[len(wanted)]}' is one word too many; {usage}")
    for place, (word, kind) in enumerate(zip(given, wanted, strict=False), 1):
        if "|" in kind and word not in kind.split("|"):
            raise line.error(place, f"'{word}' is not a kind of {CHOICES.get(verb, 'reply')}; {usage}")
        if word.startswith(CURLY_QUOTES) and kind != "[ARG...]":
            raise line.error(
                place, "this name starts with a curly quote; names take no quotes, even with spaces in them"
            )
        if kind == "COMMAND" and not COMMAND_NAME.fullmatch(word):
            raise line.error(place, f"'{word}' is not a command: a name has letters, digits and '_', and maybe a colon")
    if verb in ("once", "cycle") and (given[1] == "nothing") != (len(given) == 2):
        raise line.error(3, "'nothing' takes no NAME" if given[2:] else f"NAME is missing; {usage}")


def _list_machines(folders: Sequence[Path]) -> dict[str, Path]:
    """By each name that the core knows it by. Since names are only looked up here, none can lead out of the folders."""
    files: dict[str, Path] = {}
    for folder in folders:
        try:
            files = {entry.name: entry for entry in sorted(folder.iterdir()) if entry.is_file()} | files
        except OSError as error:
            raise FileError(f"cannot read the folder '{folder}': {error.strerror}") from None
    for path in [
        path for suffix in _core.definitions_suffixes for path in files.values() if path.suffix.lower() == suffix
    ]:
        for name in machine_names(path):
            files.setdefault(name, path)
    return {name: path for name, path in files.items() if not name.endswith(".js")}


def _find_below(name: str, folders: Sequence[Path]) -> Path | None:
    """Oolite names an AI in a subfolder by its way there. Each part is looked up in a listing, so none leads out."""
    *way, last = name.split("/")
    for part in way:
        folders = [entry for folder in folders for entry in folder.glob("*/") if entry.name == part]
    return _list_machines(folders).get(last) if way else None


def _machines_named_in(outline: MachineOutline) -> list[str]:
    effects = (effect for handlers in outline.states.values() for effects in handlers.values() for effect in effects)
    return [name for kind, name in effects if kind in ("pushes_machine", "switches_machine")]


def _find_file(line: Line, files: dict[str, Path], folders: Sequence[Path]) -> Path:
    if (path := files.get(line.rest())) is None:
        near = difflib.get_close_matches(line.rest(), files, 1)
        advice = f"did you mean '{near[0]}'?" if near else "give a file's name alone, and its folder with --path"
        raise line.error(1, f"there is no '{line.rest()}' in {', '.join(map(str, folders))}; {advice}")
    return path


def _own_vocabulary(lines: list[Line]) -> dict[str, Any]:
    aliases: dict[str, str | list[str]] = {}
    for verb, name, *words in (line.words for line in lines if line.words[0] in ("alias", "expand")):
        aliases[name] = words[0] if verb == "alias" else words
    return {"aliases": aliases, "lacking": [line.rest() for line in lines if line.words[0] == "unknown"]}


def _rests_of(verb: str, lines: list[Line]) -> list[str]:
    return list(dict.fromkeys(line.rest() for line in lines if line.words[0] == verb))


def _stand_ins(lines: list[Line]) -> dict[str, Any]:
    """Machines that do nothing until they are told to end."""
    endings = {
        f"END {outcome}".strip(): [f"endState: {outcome}" if outcome else "endState"]
        for outcome in _rests_of("end", lines)
    }
    return {"machines": {name: {"GLOBAL": endings} for name in _rests_of("stand-in", lines)}}


def _with_pushes(library: Library, first: str, lines: list[Line]) -> str:
    """What to spawn in the place of `first`, so that each `push` has an interrupt."""
    interrupts = {f"PUSH {state}": state for state in _rests_of("push", lines)}
    if not interrupts:
        return first
    base = "like" if first in library.names("archetypes") else "ai_type"
    library.load({"archetypes": {"scenario": {base: first, "interrupts": interrupts}}})
    return "scenario"


def _load_used_files(lines: list[Line], folders: Sequence[Path]) -> tuple[Library, str]:
    """They are loaded as a game would load them, so every built-in is Mindstack's own. Also names what to spawn."""
    files = _list_machines(folders)
    used = dict.fromkeys(_find_file(line, files, folders) for line in lines if line.words[0] == "use")
    first = next(line.rest() for line in lines if line.words[0] == "load")
    copies = dict.fromkeys(copy for path in used for copy in copies_beside(path, read_file(path)[1]))
    library = Library(list(used), list(copies), {"vocabulary": _own_vocabulary(lines)})
    library.load(_stand_ins(lines))
    return library, _with_pushes(library, first, lines)


def _build_library(lines: list[Line], folders: Sequence[Path]) -> tuple[Library, str]:
    """With only the machines that the scenario can reach, so that no other file matters. Also names the first."""
    files = _list_machines(folders)
    load = next(line for line in lines if line.words[0] == "load")
    first, vocabulary = _find_below(load.rest(), folders) or _find_file(load, files, folders), _own_vocabulary(lines)
    stand_ins = _stand_ins(lines)
    first_name = load.rest() if "/" in load.rest() else first.name
    reached, seen = [(first_name, first)], {first, *map(files.get, stand_ins["machines"])}
    below: dict[str, Any] = {}
    names: set[str] = set()

    def follow(outline: MachineOutline) -> None:
        names.update(outline.commands)
        for machine in _machines_named_in(outline):
            if (path := files.get(machine) or _find_below(machine, folders)) and path not in seen:
                seen.add(path)
                reached.append((machine, path))

    # What the scenario does is outlined as one more handler. The host's own commands take no aliases.
    follow(outline_machine({"scenario": {"do": [line.rest() for line in lines if line.words[0] == "do"]}}))
    for machine, path in reached:  # It grows on the way.
        name, data = read_file(path)
        states = json.loads(convert(data, "json", name=name))
        follow(outline_machine(states, {"aliases": vocabulary["aliases"]}))
        if "/" in machine:
            below[machine] = states

    # Once declared, a name is the host's even if Mindstack has added a built-in of that name to Oolite's.
    vocabulary["commands"] = sorted(filter(COMMAND_NAME.fullmatch, names))
    library = Library(
        [path for name, path in reached if name not in below], {"vocabulary": vocabulary, "machines": below}
    )
    library.load(stand_ins)
    if first_name not in library.names("machines"):
        raise load.error(1, f"'{first.name}' is not a machine, but a file of definitions; name it with 'use'")
    return library, first_name


class _Player:
    def __init__(self, library: Library, machine: str, rules: Rules, lines: list[Line]) -> None:
        self.output: list[str] = []
        self.machine = machine
        self.replies: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        self.next_replies: defaultdict[str, deque[tuple[str, str]]] = defaultdict(deque)
        self.cycled_replies: defaultdict[str, deque[tuple[str, str]]] = defaultdict(deque)
        self.roll, self.fraction = 0, 0.5
        self.agent: Agent
        # A built-in gives way to the host's command of the same name.
        for command in {"*", *(line.words[1] for line in lines if line.words[0] in ("once", "cycle"))}:
            library.command(command)(self.call)
        self.world = World(library, rules=rules, on_event="keep")

    def call(self, ctx: CommandContext) -> None:
        self.output.append(f"call {ctx.name} {ctx.arguments.text}" if ctx.name.endswith(":") else f"call {ctx.name}")
        self.reply(ctx)

    def reply(self, ctx: CommandContext) -> None:
        replies = self.replies[ctx.name]
        if waiting := self.next_replies[ctx.name]:
            replies = [waiting.popleft()]
        elif cycled := self.cycled_replies[ctx.name]:
            replies = [cycled[0]]
            cycled.rotate(-1)
        for kind, message in replies:
            if kind != "nothing":
                (ctx.post if kind == "message" else ctx.send_priority)(ctx.agent, message)

    def play(self, line: Line) -> None:
        self.world.fix_draws(roll=self.roll, fraction=self.fraction)
        self.perform(line)
        self.tell()

    def perform(self, line: Line) -> None:
        match line.words:
            case ["load", *_]:
                self.agent = self.world.spawn(self.machine)
            case ["advance", _]:
                self.world.tick(line.read_number(1e30, "a number of seconds, such as 0.125"))
            case ["message", *_]:
                self.agent.post(line.rest())
            case ["priority", *_]:
                self.agent.send_priority(line.rest())
            case ["on", command, kind, *_]:
                self.replies[command].append((kind, line.rest(3)))
            case ["once" | "cycle" as verb, command, kind, *_]:
                (self.next_replies if verb == "once" else self.cycled_replies)[command].append((kind, line.rest(3)))
            case ["off", command]:
                for replies in (self.replies, self.next_replies, self.cycled_replies):
                    replies[command].clear()
            case ["do", *_]:
                self.agent.control_machine(line.rest())
            case ["roll", word]:
                what = "a whole number from 0 to 4294967295"
                if not (roll := line.read_number(2**32 - 1, what)).is_integer():
                    raise line.error(1, f"'{word}' is not {what}")
                self.roll = int(roll)
            case ["fraction", _]:
                self.fraction = line.read_number(1, "a number from 0 to 1")

    def tell(self) -> None:
        top = self.agent.states[-1] if len(self.world) else None
        machine, depth, state = (top.machine, top.suspended_machines, top.activity) if top else ("-", 0, "-")
        self.output.append(f"t={self.world.time:.6f} machine={machine} depth={depth} state={state}")


class _DefinitionsPlayer(_Player):
    """For a scenario with `use`. There may be other agents, and it tells what the loaded one does from the trace."""

    def __init__(self, library: Library, first: str, rules: Rules, lines: list[Line]) -> None:
        super().__init__(library, first, rules, lines)
        self.stand_ins = _rests_of("stand-in", lines)
        self.names: dict[int, str] = {}
        self.is_loaded = False
        self.records_told = 0
        self.world.start_tracing()

    def call(self, ctx: CommandContext) -> None:
        self.reply(ctx)

    def perform(self, line: Line) -> None:
        match line.words:
            case ["add", *_]:
                self.world.spawn(line.rest())
            case ["set", name, word]:
                if not NUMBER.fullmatch(word):
                    raise line.error(2, f"'{word}' is not a number")
                if name.startswith("world."):
                    self.world.world_values[name.removeprefix("world.")] = float(word)
                elif name in self.world.value_names:
                    self.agent.set_value(name, float(word))
                else:
                    near = difflib.get_close_matches(name, self.world.value_names, 1)
                    advice = f"did you mean '{near[0]}'?" if near else "an archetype or the vocabulary must declare it"
                    raise line.error(1, f"there is no value '{name}'; {advice}")
            case ["finish", name, outcome]:
                self.world.finish_task(self.open_task(name, line), "failed" if outcome == "failed" else "succeeded")
            case ["push", *_]:
                self.agent.send_priority(f"PUSH {line.rest()}")
            case ["end", *_]:
                if not self.agent.states or self.agent.states[-1].name not in self.stand_ins:
                    raise line.error(
                        0, "'end' needs a stand-in as the top State; name one before 'load', with 'stand-in STATE'"
                    )
                self.agent.send_priority(f"END {line.rest()}".strip())
            case _:
                super().perform(line)
        self.is_loaded |= line.words[0] == "load"
        self.world.drain_commands()

    def open_task(self, name: str, line: Line) -> int:
        for row in self.world.open_host_tasks():
            is_own = row["agent"] == self.agent.id and row["kind"] == CommandKind.TASK_START
            if is_own and self.world.text(row["name"]) == name:
                return int(row["task"])
        raise line.error(1, f"the agent has no task '{name}' under way")

    def tell(self) -> None:
        records = self.world.decode(self.world.trace(self.records_told))
        self.records_told = self.world.trace_count
        for record in records:
            if record["kind"] == "spawn":
                self.names[record["agent"]] = f"{record['name']} {len(self.names) + 1}"
        own = [record for record in records if self.is_loaded and record["agent"] == self.agent.id]
        self.output += filter(
            None, (in_words(record, lambda agent: self.names.get(agent, "someone")) for record in own)
        )
        states = self.agent.states if self.is_loaded and self.agent.alive else []
        stack = " > ".join(f"{state.name}/{state.activity}" if state.activity else state.name for state in states)
        self.output.append(f"t={self.world.time:.6f} stack={stack or '-'}")


def play(scenario: Path, rules: Rules, folders: Sequence[Path], report: Callable[[Line, Event], object]) -> list[str]:
    """The lines of the trace. Machines are read from the scenario's folder, and then from `folders`."""
    lines = read_scenario(scenario)
    if own_rules := _rests_of("rules", lines):
        rules = "oolite" if own_rules[-1] == "oolite" else "standard"
    kind, build = (_DefinitionsPlayer, _load_used_files) if _uses_definitions(lines) else (_Player, _build_library)
    player = kind(*build(lines, [scenario.parent, *folders]), rules, lines)
    with player.world:
        for line in lines:
            try:
                player.play(line)
            except ArgumentError as error:
                raise line.error(1, str(error)) from None
            for event in player.world.drain_events():
                report(line, event)
        # Closing runs the last EXIT, which is no part of the trace.
        return player.output.copy()
