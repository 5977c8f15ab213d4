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
    """A set of named AI definitions, loaded from files or registered in code, from which Worlds are created. Loading
    only parses the definitions. Their names are resolved when a World is created, so you can load them in any order. A
    definition replaces any earlier one with the same name.

    A call that raises an exception changes nothing. A Library can be pickled if its hooks can, and the pickle does not
    need the definition files.
    """

    def __init__(self, *sources: Source | Iterable[Source]) -> None:
        """Creates a Library with the built-in, or "stock", definitions, and then loads `sources` as `load` does."""
        self._native = _core.Library()
        self._changes = 0
        self._latest: Edition | None = None
        self._code: dict[tuple[str, str], Step] = {}  # Not what was replaced: that may no longer be picklable.
        self._hooks: list[Any] = []  # The core knows a hook by its place here.
        self.load(*sources)

    def load(self, *sources: Source | Iterable[Source]) -> None:
        """Loads definitions from files, folders and dicts. If any source fails, nothing is loaded.

        A folder supplies every .plist, .json and .xml file in it and its subfolders. A dict has the structure of a
        definitions file, and may leave out `"mindstack": 1`. Two sources in one call may not define the same name.
        Raises FileError for a file that cannot be read, and DefinitionError for a malformed definition.
        """
        given: list[Given] = []
        self._gather(sources, given)
        if given:
            with self._placing_errors(given):
                self._native.load(given, False)
            self._note_change()

    def load_text(self, name: str, text: str | bytes) -> None:
        """Loads a file's contents from memory. `name` is the path to show in messages. If the file is a single machine,
        the last part of `name` is the machine's name.
        """
        self._native.load_text(name, as_bytes(text))
        self._note_change()

    def load_from(self, names: Iterable[str], read: Callable[[str], str | bytes | None]) -> None:
        """Loads files through your own `read` function, as from an archive:
        `library.load_from(zip.namelist(), zip.read)`.

        You can pass an archive's whole listing. Unless every name loads, the names that are not definitions are
        skipped, such as folders and READMEs.
        """
        self._native.load_from(list(names), lambda name: None if (text := read(name)) is None else as_bytes(text))
        self._note_change()

    def load_shipdata(self, path: StrPath) -> None:
        """Loads the ships in an Oolite shipdata file as archetypes. Only `ai_type` and `like_ship` are read."""
        self._native.load([given_path(path)], True)
        self._note_change()

    def load_kit(self, name: str) -> None:
        """Loads a kit, which is a built-in set of definitions such as "stealth".

        A kit replaces stock definitions, but never yours, whichever is loaded first. Loading it again changes nothing.
        """
        self._native.load_kit(name)
        self._note_change()

    def forget(self, path: StrPath) -> None:
        """Unloads everything that a file or folder defined, and restores the definitions that it had replaced.

        `path` may also be a name that was given to `load_text`, `load_from` or `load_kit`. A World sees the change when
        it reloads.
        """
        self._native.forget(os.fsencode(path))
        self._note_change()

    def refresh(self) -> list[str]:
        """Reads the loaded files and folders again, and returns the files that were changed, added or deleted.

        If any file fails, nothing changes. Each file keeps its place in the order of loading, and a variant keeps its
        overrides. A World sees the changes when it reloads.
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
        """A decorator that registers a subclass of State under `name`, which defaults to the name of the class.

        With `check_alert_level`, the State ends when the alert index changes, unless it is a rung. `tuning` declares
        the keys that an archetype may set for `Context.tuning`, with their defaults.
        """
        return self._decorator("add_state", name, State, _code_options(check_alert_level, tuning))

    @overload
    def task(self, name: TaskClass, /) -> TaskClass: ...
    @overload
    def task(
        self, name: str | None = None, /, *, tuning: Mapping[str, float] | None = None
    ) -> Callable[[TaskClass], TaskClass]: ...
    def task(self, name: Any = None, /, *, tuning: Mapping[str, float] | None = None) -> Any:
        """A decorator that registers a subclass of Task under `name`, which defaults to the name of the class. A task
        whose name is not registered is a host task, which the host must carry out.

        `tuning` is as for `state`.
        """
        return self._decorator("add_task", name, Task, _code_options(False, tuning))

    @overload
    def command(self, name: CommandFunction, /) -> CommandFunction: ...
    @overload
    def command(self, name: str | None = None, /) -> Callable[[CommandFunction], CommandFunction]: ...
    def command(self, name: Any = None, /) -> Any:
        """A decorator that registers `function(ctx)` to carry out a host command at once, instead of queueing a row.

        `ctx` is a CommandContext. If the command takes an argument, `name` includes its colon. The name "*" matches
        every host command that has no function of its own.
        """
        return self._decorator("add_command", name, None)

    @overload
    def batched_command(self, name: BatchFunction, /) -> BatchFunction: ...
    @overload
    def batched_command(self, name: str | None = None, /) -> Callable[[BatchFunction], BatchFunction]: ...
    def batched_command(self, name: Any = None, /) -> Any:
        """A decorator that registers `function(batch)` to carry out a host command for many agents in one call. The
        function answers the agents with `Batch.reply`.

        If the function raises an exception, its replies and values are discarded, and every agent in the Batch has a
        fault.
        """
        return self._decorator("add_batched_command", name, None)

    @overload
    def batched_state(self, name: BatchFunction, /) -> BatchFunction: ...
    @overload
    def batched_state(
        self, name: str | None = None, /, *, check_alert_level: bool = False
    ) -> Callable[[BatchFunction], BatchFunction]: ...
    def batched_state(self, name: Any = None, /, *, check_alert_level: bool = False) -> Any:
        """A decorator that registers `function(batch)` as a State that thinks for many agents in one call.

        The State has no other hooks, so keep its data in the agents' values. `Batch.reply` ends it for an agent, with
        that outcome. `check_alert_level` is as for `state`.
        """
        return self._decorator("add_batched_state", name, None, _code_options(check_alert_level, None))

    @overload
    def input(self, name: InputFunction, /) -> InputFunction: ...
    @overload
    def input(
        self, name: str | None = None, /, *, takes_target: bool = False
    ) -> Callable[[InputFunction], InputFunction]: ...
    def input(self, name: Any = None, /, *, takes_target: bool = False) -> Any:
        """A decorator that registers `function(batch)` as an input, which is a number that Brains and expressions can
        read. The function takes an InputBatch, and returns a number for each row.

        It must have no side effects, because which rows it is asked for is unspecified. Through `batch.world` it may
        read the time, world values, and agents' keys, positions, facings, lights, values, tags, factions and alert
        levels, as they were at the start of the tick. Any other call raises BusyError.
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
        """Defines a Flow, which is a State that runs child States one after another, beginning with `start`.
        `children[child][outcome]` names the next child, or is `{"end": outcome}` to end the Flow.

        The outcome "default" matches any outcome that has no rule of its own. With `check_alert_level`, the Flow and
        its children end when the alert index changes.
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
        """Defines a behaviour Tree from dicts and lists, written as in the `trees` section of a definitions file."""
        self.load({"trees": {name: root}})

    def remove(self, section: str, name: str) -> None:
        """Removes one definition from a section, such as "brains". A World keeps the definition until it reloads.
        Raises ArgumentError if there is no such definition.
        """
        self._native.remove(section, name)
        self._code.pop(("states" if section in _core.state_sections else section, name), None)
        self._note_change()

    def variant(self, overrides: Mapping[str, Any] | None = None) -> "Library":
        """Returns an independent copy of the Library, with some values changed. `overrides` has the structure of a
        definitions file, and its top-level keys may be dotted paths, as in `{"archetypes.guard.sight.range": 10}`.

        Dicts are merged, and a number as a key picks an item of a list. A Curve replaces the whole curve, even a named
        one. A path may end at a new behaviour, which adds that behaviour, but may not lead through an unknown one.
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
        """Returns the errors and warnings that creating a World from this Library would give."""
        return [Diagnostic(*fields) for fields in self._native.check(rules)]

    def names(self, section: str) -> list[str]:
        """Returns the names in one section of the definitions, such as "archetypes", in alphabetical order. For
        registered code, the sections are "states" and "tasks".
        """
        return self._native.names(section)

    def definition(self, section: str, name: str) -> Any:
        """Returns a copy of one definition as it was written, as dicts and lists. Numbers from an OpenStep file are
        strings.

        A notebook shows a machine, ladder, Flow, Brain or Tree as its graph.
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
