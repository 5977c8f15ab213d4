"""The Library: named definitions, apart from any running World."""

import difflib
import functools
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar, overload

from numpy.typing import ArrayLike

from . import _core
from ._contexts import CommandContext
from ._definitions import Defined, SourceFile, StrPath, merge, path_at, read_file, read_files, to_json
from ._errors import DefinitionError, Diagnostic, FileError
from ._graph_diagrams import DRAWERS, entries
from ._graphs import Definition
from ._records import Rules
from ._rows import InputBatch
from ._states import State, Task

Source: TypeAlias = StrPath | Mapping[str, Any]
# The name of a method of `_core.Library` and its arguments, with a hook in the place of its number.
Step: TypeAlias = tuple[Any, ...]

StateClass = TypeVar("StateClass", bound=type[State])
TaskClass = TypeVar("TaskClass", bound=type[Task])
CommandFunction = TypeVar("CommandFunction", bound=Callable[[CommandContext], object])
InputFunction = TypeVar("InputFunction", bound=Callable[[InputBatch], ArrayLike])

_BEHAVIOUR_DEPTH = 4  # brains.BRAIN.behaviours.NAME
_MOST_PLACES = 20


@dataclass(frozen=True)
class Edition:
    """A Library at one moment. `Library.__setstate__` takes its state."""

    changes: int
    state: tuple[Step, ...]


class Library:
    """Named definitions, starting with the stock ones, and then `sources` as `load` takes them.

    Loading only parses; a World links. A call that raises changes nothing, and a name that is defined again replaces
    the old definition. A Library remembers how it was built, so it can be pickled if its hooks can.
    """

    def __init__(self, *sources: Source | Iterable[Source]) -> None:
        self._native = _core.Library()
        self._steps: list[Step] = []
        self._hooks: list[Any] = []  # The core knows a hook by its place here.
        self.load(*sources)

    def load(self, *sources: Source | Iterable[Source]) -> None:
        """Loads files, folders and dicts, all or none.

        A folder gives every .plist, .json and .xml file in it and below it. A dict has the shape of a definitions
        file, and may leave out `"mindstack": 1`. Two sources of one load may not define the same name.
        """
        files: list[SourceFile] = []
        self._gather(sources, files)
        if files:
            with self._placing_errors(files):
                self._apply(("load", files))

    def load_text(self, name: str, text: str | bytes) -> None:
        """Loads a file from memory. If it is one machine, the last part of `name` is the machine's name."""
        self._apply(("load", [(name, text.encode() if isinstance(text, str) else bytes(text))]))

    def load_from(self, names: Iterable[str], read: Callable[[str], str | bytes | None]) -> None:
        """Loads files that `read` fetches, as from an archive: `library.load_from(zip.namelist(), zip.read)`."""
        files = []
        for name in names:
            if (text := read(name)) is None:
                raise FileError(f"the host could not read '{name}'")
            files.append((name, text.encode() if isinstance(text, str) else bytes(text)))
        self._apply(("load_from", files))

    def load_shipdata(self, path: StrPath) -> None:
        """Reads Oolite's ships as archetypes. Only `ai_type` and `like_ship` are taken."""
        self._apply(("load_shipdata", read_file(path)))

    @overload
    def state(self, name: StateClass, /) -> StateClass: ...
    @overload
    def state(
        self, name: str | None = None, /, *, check_alert_level: bool = False, tuning: Mapping[str, float] | None = None
    ) -> Callable[[StateClass], StateClass]: ...
    def state(
        self, name: Any = None, /, *, check_alert_level: bool = False, tuning: Mapping[str, float] | None = None
    ) -> Any:
        """A decorator that registers a subclass of State, by default under its own name.

        With `check_alert_level` it ends when the alert index changes, unless it is a rung. `tuning` gives the keys
        that an archetype may set for `ctx.tuning`, with their defaults.
        """
        return self._decorator("add_state", name, State, _code_options(check_alert_level, tuning))

    @overload
    def task(self, name: TaskClass, /) -> TaskClass: ...
    @overload
    def task(
        self, name: str | None = None, /, *, tuning: Mapping[str, float] | None = None
    ) -> Callable[[TaskClass], TaskClass]: ...
    def task(self, name: Any = None, /, *, tuning: Mapping[str, float] | None = None) -> Any:
        """A decorator that registers a subclass of Task. A task that is not registered is the host's to carry out."""
        return self._decorator("add_task", name, Task, _code_options(False, tuning))

    @overload
    def command(self, name: CommandFunction, /) -> CommandFunction: ...
    @overload
    def command(self, name: str | None = None, /) -> Callable[[CommandFunction], CommandFunction]: ...
    def command(self, name: Any = None, /) -> Any:
        """A decorator that makes a host command call `function(ctx)` at once, instead of adding a row.

        The name has its colon, if it takes an argument. "*" stands for every command with no function of its own.
        """
        return self._decorator("add_command", name, None)

    @overload
    def input(self, name: InputFunction, /) -> InputFunction: ...
    @overload
    def input(
        self, name: str | None = None, /, *, takes_target: bool = False
    ) -> Callable[[InputFunction], InputFunction]: ...
    def input(self, name: Any = None, /, *, takes_target: bool = False) -> Any:
        """A decorator that makes `function(batch)` an input for Brains. It returns a number for each row.

        It must be pure, since which rows it is asked for is not specified. It cannot call the World or its Agents, so
        it answers from data of your own, by id or key.
        """
        return self._decorator("add_input", name, None, bool(takes_target))

    def flow(
        self,
        name: str,
        start: str,
        children: Mapping[str, Mapping[str, str | Mapping[str, str]]],
        *,
        check_alert_level: bool = False,
    ) -> None:
        """Defines a Flow. `children[child][outcome]` is the next child, or `{"end": outcome}` to end the Flow.

        The outcome "default" stands for any other.
        """
        rows = []
        for child, outcomes in children.items():
            for outcome, then in outcomes.items():
                match then:
                    case str():
                        rows.append((child, outcome, then, False))
                    case {"end": str(ending)} if len(then) == 1:
                        rows.append((child, outcome, ending, True))
                    case _:
                        place = f"in flow '{name}', what follows '{outcome}' of '{child}'"
                        raise DefinitionError(f"{place} must be a child's name or {{'end': OUTCOME}}, not {then!r}")
        self._apply(("add_flow", name, start, rows, check_alert_level))

    def remove(self, section: str, name: str) -> None:
        """Forgets a definition, in a section as `names` has them. A World keeps it until it reloads."""
        self._apply(("remove", section, name))

    def variant(self, overrides: Mapping[str, Any] | None = None) -> "Library":
        """An independent copy with some values changed.

        `overrides` has the shape of a definitions file, and its top-level keys may be dotted paths, as in
        `{"archetypes.guard.sight.range": 10}`. Dicts are merged, and a number as a key picks an item of a list.
        A Curve replaces the whole curve. A path may end at a new behaviour, but not lead through one.
        """
        nested: dict[str, Any] = {}
        names_in = functools.cache(lambda section: set(self.names(section)))
        # Those that end at a behaviour may add it, for a longer path to lead through.
        paths = [(_split_path(path, names_in), value) for path, value in (overrides or {}).items()]
        added: dict[str, Any] = {}
        for keys, value in paths:
            for key in reversed(keys):
                value = {key: value}
            merge(nested, value)
            if len(keys) <= _BEHAVIOUR_DEPTH:
                merge(added, value)
        for keys, _ in paths:
            if len(keys) > _BEHAVIOUR_DEPTH and keys[0] in ("brains", "packs") and keys[1] in names_in(keys[0]):
                self._require_behaviour(keys, added)
        copy = Library()
        copy._native, copy._steps, copy._hooks = self._native, self._steps.copy(), self._hooks.copy()
        # The core merges dicts, which would leave a Curve with the parameters of the one before it.
        if (cleared := _without_curves(nested)) is not None:
            copy._apply(("variant", to_json(cleared)))
        copy._apply(("variant", to_json(nested)))
        return copy

    def check(self, rules: Rules = "standard") -> list[Diagnostic]:
        """The errors and warnings that making a World would give."""
        return [Diagnostic(*fields) for fields in self._native.check(rules)]

    def names(self, section: str) -> list[str]:
        """The names in a section of a definitions file, or in "states" or "tasks" for code, in alphabetical order."""
        return self._native.names(section)

    def definition(self, section: str, name: str) -> Any:
        """A definition as it was written, as dicts and lists. An OpenStep file's numbers are strings.

        A notebook shows a machine, ladder, flow or brain as its graph.
        """
        content = json.loads(self._native.to_json(section, name))
        if section not in DRAWERS or not isinstance(content, dict):
            return content
        packs = {pack: self.definition("packs", pack) for pack in self.names("packs") if section == "brains"}
        return Definition(content, section, name, packs)

    def __reduce__(self) -> tuple[Any, ...]:
        return Library, (), self._edition().state

    def _edition(self) -> Edition:
        return Edition(len(self._steps), self._history())

    def __setstate__(self, steps: tuple[Step, ...]) -> None:
        # A World in the same pickle may have needed some of the steps already.
        for step in steps[len(self._steps) :]:
            self._apply(step)

    def _history(self, count: int | None = None) -> tuple[Step, ...]:
        """The first steps. That of a replaced hook is left empty: after a cell is run again, it cannot be pickled."""
        steps = self._steps[:count]
        latest = {_hook_of(step): at for at, step in enumerate(steps) if any(map(callable, step))}
        return tuple(() if at < latest.get(_hook_of(step), 0) else step for at, step in enumerate(steps))

    def _apply(self, step: Step) -> None:
        if step[:1] == ("load_from",):
            self._native.load_from([name for name, _ in step[1]], dict(step[1]).get)
        elif step:
            method, *arguments = step
            result = getattr(self._native, method)(*(len(self._hooks) if callable(it) else it for it in arguments))
            if method == "variant":
                self._native = result
            self._hooks += filter(callable, arguments)
        self._steps.append(step)

    def _require_behaviour(self, keys: list[str], added: Mapping[str, Any]) -> None:
        """Otherwise a misspelt name would add a behaviour with no considerations, which always scores its weight."""
        section, owner, part, name = keys[:_BEHAVIOUR_DEPTH]
        definition = json.loads(self._native.to_json(section, owner))
        known = entries(entries(definition).get("behaviours"))
        if (
            part != "behaviours"
            or name in known
            or name in entries(entries(entries(added.get(section)).get(owner)).get(part))
        ):
            return
        paths = {it: f"{section}.{owner}.behaviours.{it}" for it in known}
        packs = entries(definition).get("packs", [])
        for pack in [packs] if isinstance(packs, str) else packs:
            if pack in self.names("packs"):
                for it in entries(entries(self.definition("packs", pack)).get("behaviours")):
                    paths.setdefault(it, f"packs.{pack}.behaviours.{it}")
        near = difflib.get_close_matches(name, paths, 1)
        advice = f"did you mean '{paths[near[0]]}'?" if near else "to add one, give its whole dict"
        raise DefinitionError(f"in '{'.'.join(keys)}', '{owner}' has no behaviour '{name}' of its own; {advice}")

    @contextmanager
    def _placing_errors(self, loading: Iterable[SourceFile] = ()) -> Iterator[None]:
        """Notes the keys that lead to each error in a dict, since nobody has seen the lines that it counts."""
        try:
            yield
        except DefinitionError as error:
            loaded = (file for step in self._steps if step[:1] == ("load",) for file in step[1])
            texts = {name: text for name, text in (*loaded, *loading) if name.startswith("<dict ")}
            for it in [it for it in error.diagnostics if it.file in texts][:_MOST_PLACES]:
                if path := path_at(texts[it.file].decode(errors="replace"), it.line):
                    error.add_note(f"{it.file}:{it.line} is {path}")
            raise

    def _gather(self, source: Any, files: list[SourceFile]) -> None:
        if isinstance(source, Mapping):
            # A vocabulary goes by the name of its file, so no two dicts may share one.
            name = f"<dict {len(self._steps) + 1}.{len(files) + 1}>"
            files.append((name, to_json({"mindstack": 1, **source}).encode()))
        elif isinstance(source, str) or hasattr(source, "__fspath__"):
            files += read_files(source)
        elif isinstance(source, Iterable) and not isinstance(source, bytes):
            for each in source:
                self._gather(each, files)
        else:
            raise TypeError(f"a Library loads paths and dicts, not {source!r:.80}; for text, use load_text")

    def _decorator(self, method: str, name: Any, base: type | None, *options: object) -> Any:
        def register(hook: Any) -> Any:
            if base is not None and not (isinstance(hook, type) and issubclass(hook, base)):
                raise TypeError(f"{hook!r} must be a subclass of mindstack.{base.__name__}")
            if not callable(hook):
                raise TypeError(f"{hook!r} is not a name or a function")
            self._apply((method, name if isinstance(name, str) else hook.__name__, hook, *options))
            return hook

        return register if name is None or isinstance(name, str) else register(name)


def _hook_of(step: Step) -> Step:
    """The method and the name of the hook that a step adds or removes, if any."""
    match step:
        case ("remove", "states" | "tasks" as section, name):
            return f"add_{section[:-1]}", name
        case _:
            return step[:2] if any(map(callable, step)) else ()


def _without_curves(overrides: Any) -> Any:
    """Overrides that put a plain name wherever these have a Curve, or None if they have none."""
    if isinstance(overrides, Defined):
        return "linear"
    parts = {key: _without_curves(value) for key, value in entries(overrides).items()}
    return {key: part for key, part in parts.items() if part is not None} or None


def _split_path(path: str, names_in: Callable[[str], set[str]]) -> list[str]:
    section, *keys = path.split(".")
    if not keys:
        return [section]
    # A definition's own name may hold dots, as a machine's does.
    length = max((n for n in range(1, len(keys) + 1) if ".".join(keys[:n]) in names_in(section)), default=1)
    return [section, ".".join(keys[:length]), *keys[length:]]


def _code_options(check_alert_level: bool, tuning: Mapping[str, float] | None) -> tuple[object, ...]:
    caller = sys._getframe(2)
    return bool(check_alert_level), list((tuning or {}).items()), caller.f_code.co_filename, caller.f_lineno
