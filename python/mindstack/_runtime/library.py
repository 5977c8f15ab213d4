"""The Library: named definitions, apart from any running World."""

import functools
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar, overload

from numpy.typing import ArrayLike

from .. import _core
from .._values.definitions import Given, StrPath, as_bytes, given_path, path_at, to_json
from .._values.errors import DefinitionError, Diagnostic
from .._values.pictures import svg_of
from .._values.records import DEFAULT_SETTINGS
from .._values.rows import InputBatch
from .._values.words import Rules
from .batches import Batch
from .contexts import CommandContext
from .spelling import check_hooks
from .states import State, Task
from .variants import override_steps

Source: TypeAlias = StrPath | Mapping[str, Any]
# A call that registers code: a method of `_core.Library` and its arguments, with a hook in the place of its number.
Step: TypeAlias = tuple[Any, ...]
Pickled: TypeAlias = tuple[int, tuple[Step, ...], bytes]

StateClass = TypeVar("StateClass", bound=type[State])
TaskClass = TypeVar("TaskClass", bound=type[Task])
CommandFunction = TypeVar("CommandFunction", bound=Callable[[CommandContext], object])
BatchFunction = TypeVar("BatchFunction", bound=Callable[[Batch], object])
InputFunction = TypeVar("InputFunction", bound=Callable[[InputBatch], ArrayLike])

_MOST_PLACES = 20
_DRAWN_SECTIONS = ("machines", "ladders", "flows", "brains", "trees")
_DRAWN_WITH = {"brains": ["curves"], "ladders": ["ladders"], "trees": ["trees"]}


@dataclass(frozen=True)
class Edition:
    """A Library at one moment. `Library.__setstate__` takes its state."""

    changes: int
    code: tuple[Step, ...]
    history: _core.History

    @property
    def state(self) -> Pickled:
        # A new tuple each time, since a hook may lead pickle back here before it has finished the last one.
        return self.changes, tuple(step for step in self.code), self._saved

    @functools.cached_property
    def _saved(self) -> bytes:
        return self.history.save()


class Definition(dict[str, Any]):
    """A machine, ladder, flow, brain or tree as a dict, which a notebook shows as its graph."""

    # A pickle from an earlier release has neither.
    _vocabulary: Mapping[str, Any] | None = None
    _shared: Mapping[str, Any] = {}  # The other sections that its picture needs, by their names.

    def __init__(
        self,
        content: Mapping[str, Any],
        section: str,
        name: str,
        packs: Mapping[str, Any],
        vocabulary: Mapping[str, Any] | None,
        shared: Mapping[str, Any],
    ) -> None:
        super().__init__(content)
        self._section, self._name, self._packs, self._vocabulary = section, name, packs, vocabulary
        self._shared = shared

    def _repr_svg_(self) -> str:
        return svg_of(self)


class Library:
    """Named definitions, starting with the stock ones, and then `sources` as `load` takes them.

    Loading only parses; a World links. A call that raises changes nothing, and a name that is defined again replaces
    the old definition. It can be pickled if its hooks can, and the pickle needs no files.
    """

    def __init__(self, *sources: Source | Iterable[Source]) -> None:
        self._native = _core.Library()
        self._changes = 0
        self._latest: Edition | None = None
        self._code: dict[tuple[str, str], Step] = {}  # Not what was replaced: that may no longer be picklable.
        self._hooks: list[Any] = []  # The core knows a hook by its place here.
        self.load(*sources)

    def load(self, *sources: Source | Iterable[Source]) -> None:
        """Loads files, folders and dicts, all or none.

        A folder gives every .plist, .json and .xml file in it and below it. A dict has the shape of a definitions
        file, and may leave out `"mindstack": 1`. Two sources of one load may not define the same name.
        """
        given: list[Given] = []
        self._gather(sources, given)
        if given:
            with self._placing_errors(given):
                self._native.load(given, False)
            self._note_change()

    def load_text(self, name: str, text: str | bytes) -> None:
        """Loads a file from memory. If it is one machine, the last part of `name` is the machine's name."""
        self._native.load_text(name, as_bytes(text))
        self._note_change()

    def load_from(self, names: Iterable[str], read: Callable[[str], str | bytes | None]) -> None:
        """Loads files that `read` fetches, as from an archive: `library.load_from(zip.namelist(), zip.read)`.

        Unless every name loads, those that are no definitions are passed over, such as folders and READMEs.
        """
        self._native.load_from(list(names), lambda name: None if (text := read(name)) is None else as_bytes(text))
        self._note_change()

    def load_shipdata(self, path: StrPath) -> None:
        """Reads Oolite's ships as archetypes. Only `ai_type` and `like_ship` are taken."""
        self._native.load([given_path(path)], True)
        self._note_change()

    def load_kit(self, name: str) -> None:
        """Loads a kit that is built into the library, such as "stealth".

        It replaces stock definitions, but none of yours, be they earlier or later. Asking again changes nothing.
        """
        self._native.load_kit(name)
        self._note_change()

    def forget(self, path: StrPath) -> None:
        """Takes back all that a file or a folder defined, and brings back what it had replaced.

        `path` may be a name that was given to `load_text`, `load_from` or `load_kit`. A World sees the change when it
        reloads.
        """
        self._native.forget(os.fsencode(path))
        self._note_change()

    def refresh(self) -> list[str]:
        """Reads the loaded files and folders again, all or none, and returns the files that have changed, come or gone.

        Each keeps its place in the order of loading, and a variant keeps its overrides on top. A World sees the changes
        when it reloads.
        """
        changed = self._native.refresh()
        if changed:
            self._note_change()
        return changed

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
    def batched_command(self, name: BatchFunction, /) -> BatchFunction: ...
    @overload
    def batched_command(self, name: str | None = None, /) -> Callable[[BatchFunction], BatchFunction]: ...
    def batched_command(self, name: Any = None, /) -> Any:
        """As `command`, but one call of `function(batch)` answers for many agents, with `Batch.reply`.

        If it raises, its replies and values are dropped, and each agent of that Batch has a fault.
        """
        return self._decorator("add_batched_command", name, None)

    @overload
    def batched_state(self, name: BatchFunction, /) -> BatchFunction: ...
    @overload
    def batched_state(
        self, name: str | None = None, /, *, check_alert_level: bool = False
    ) -> Callable[[BatchFunction], BatchFunction]: ...
    def batched_state(self, name: Any = None, /, *, check_alert_level: bool = False) -> Any:
        """A decorator that makes `function(batch)` the think of a State, with one call for many agents.

        The State has no other hooks, keeps its data in the agents' values, and ends with the outcome that `Batch.reply`
        gives. `check_alert_level` is as for `state`.
        """
        return self._decorator("add_batched_state", name, None, _code_options(check_alert_level, None))

    @overload
    def input(self, name: InputFunction, /) -> InputFunction: ...
    @overload
    def input(
        self, name: str | None = None, /, *, takes_target: bool = False
    ) -> Callable[[InputFunction], InputFunction]: ...
    def input(self, name: Any = None, /, *, takes_target: bool = False) -> Any:
        """A decorator that makes `function(batch)` an input for expressions and Brains. It returns a number per row.

        It must be pure, since which rows it is asked for is not specified. From `batch.world` and its Agents it may
        read the time, world values, and agents' keys, positions, facings, lights, values, tags, factions and alert
        levels, as they stood when the tick began. Other calls raise BusyError.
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
        self._register(("add_flow", name, start, rows, check_alert_level))

    def tree(self, name: str, root: Mapping[str, Any]) -> None:
        """Defines a Tree from dicts and lists, as a file's `trees` section would have it."""
        self.load({"trees": {name: root}})

    def remove(self, section: str, name: str) -> None:
        """Forgets a definition, in a section as `names` has them. A World keeps it until it reloads."""
        self._native.remove(section, name)
        self._code.pop(("states" if section in _core.state_sections else section, name), None)
        self._note_change()

    def variant(self, overrides: Mapping[str, Any] | None = None) -> "Library":
        """An independent copy with some values changed.

        `overrides` has the shape of a definitions file, and its top-level keys may be dotted paths, as in
        `{"archetypes.guard.sight.range": 10}`. Dicts are merged, and a number as a key picks an item of a list.
        A Curve replaces the whole curve, also a named one. A path may end at a new behaviour, but not lead through one.
        """
        steps = override_steps(self._native, overrides or {})
        copy = Library()
        copy._native, copy._changes = self._native, self._changes
        copy._code, copy._hooks = self._code.copy(), self._hooks.copy()
        for changes in steps:
            copy._native = copy._native.variant(to_json(changes))
            copy._note_change()
        return copy

    def check(self, rules: Rules = DEFAULT_SETTINGS.rules) -> list[Diagnostic]:
        """The errors and warnings that making a World would give."""
        return [Diagnostic(*fields) for fields in self._native.check(rules)]

    def names(self, section: str) -> list[str]:
        """The names in a section of a definitions file, or in "states" or "tasks" for code, in alphabetical order."""
        return self._native.names(section)

    def definition(self, section: str, name: str) -> Any:
        """A definition as it was written, as dicts and lists. An OpenStep file's numbers are strings.

        A notebook shows a machine, ladder, flow, brain or tree as its graph.
        """
        content = json.loads(self._native.to_json(section, name))
        if section not in _DRAWN_SECTIONS or not isinstance(content, dict):
            return content
        packs = self._section("packs") if section == "brains" else {}
        vocabulary = _core.command_vocabulary(self._native) if section == "machines" else None
        shared = {other: self._section(other) for other in _DRAWN_WITH.get(section, ())}
        return Definition(content, section, name, packs, vocabulary, shared)

    def __reduce__(self) -> tuple[Any, ...]:
        return Library, (), self._edition().state

    def __setstate__(self, state: Pickled) -> None:
        changes, code, history = state
        # A World in the same pickle may have needed it already.
        if changes <= self._changes:
            return
        self._code = {}
        for step in code:
            self._register(step)
        self._native.restore(history)
        self._changes, self._latest = changes, None

    def _section(self, section: str) -> dict[str, Any]:
        return {name: json.loads(self._native.to_json(section, name)) for name in self.names(section)}

    def _edition(self) -> Edition:
        edition = self._latest
        if edition is None or edition.changes != self._changes:
            edition = self._latest = Edition(self._changes, tuple(self._code.values()), self._native.history())
        return edition

    def _note_change(self) -> None:
        self._changes, self._latest = self._changes + 1, None

    def _register(self, step: Step) -> None:
        method, name, *arguments = step
        getattr(self._native, method)(name, *(len(self._hooks) if callable(it) else it for it in arguments))
        self._hooks += filter(callable, arguments)
        # Flows and code States share their names, and so do the batched and the plain of one kind.
        kind = "state" if method == "add_flow" else method.removeprefix("add_").removeprefix("batched_")
        self._code[f"{kind}s", name] = step
        self._note_change()

    @contextmanager
    def _placing_errors(self, loading: Iterable[Given] = ()) -> Iterator[None]:
        """Notes the keys that lead to each error in a dict, since nobody has seen the lines that it counts."""
        try:
            yield
        except DefinitionError as error:
            texts = {name: text.decode(errors="replace") for name, text, _ in loading}
            for it in [it for it in error.diagnostics if it.file.startswith("<dict ")][:_MOST_PLACES]:
                if path := path_at(texts.get(it.file) or self._native.history().text_of(it.file), it.line):
                    error.add_note(f"{it.file}:{it.line} is {path}")
            raise

    def _gather(self, source: Any, given: list[Given]) -> None:
        if isinstance(source, Mapping):
            # A vocabulary goes by the name of its file, so no two dicts may share one.
            name = f"<dict {self._changes + 1}.{len(given) + 1}>"
            given.append((name, to_json({"mindstack": 1, **source}).encode(), None))
        elif isinstance(source, str) or hasattr(source, "__fspath__"):
            given.append(given_path(source))
        elif isinstance(source, Iterable) and not isinstance(source, bytes):
            for each in source:
                self._gather(each, given)
        else:
            raise TypeError(f"a Library loads paths and dicts, not {source!r:.80}; for text, use load_text")

    def _decorator(self, method: str, name: Any, base: type | None, *options: object) -> Any:
        def register(hook: Any) -> Any:
            if base is not None and not (isinstance(hook, type) and issubclass(hook, base)):
                raise TypeError(f"{hook!r} must be a subclass of mindstack.{base.__name__}")
            if method.startswith("add_batched") and isinstance(hook, type) and issubclass(hook, State):
                raise TypeError(f"{hook!r} is a State with hooks, which `state` registers; a batch needs a function")
            if not callable(hook):
                raise TypeError(f"{hook!r} is not a name or a function")
            if base is not None:
                check_hooks(hook, base)
            self._register((method, name if isinstance(name, str) else hook.__name__, hook, *options))
            return hook

        return register if name is None or isinstance(name, str) else register(name)


def _code_options(check_alert_level: bool, tuning: Mapping[str, float] | None) -> tuple[object, ...]:
    caller = sys._getframe(2)
    return bool(check_alert_level), list((tuning or {}).items()), caller.f_code.co_filename, caller.f_lineno
