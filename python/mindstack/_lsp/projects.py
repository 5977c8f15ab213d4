"""The files that lint is given together."""

from collections.abc import Callable, Collection, Iterable
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path

from .._runtime.library import Library
from .._tools.kits import is_copy
from .._tools.lint_files import Gathering
from .._tools.lint_reports import Finding
from .._tools.linting import check
from .._values.errors import Error
from .background import Background
from .documents import WORD, Document
from .names import Names
from .settings import Settings
from .shipped import shipped_beneath

MAX_NEARBY = 12
"""Files that are checked ahead of the rest of a large project."""


def _lint(gathering: Gathering, settings: Settings, faults: list[Finding]) -> list[Finding]:
    try:
        return faults + check(gathering, Library(), list(settings.ignore), settings.strict)
    except Error as error:
        return faults + [Finding("error", name, 0, 0, str(error), rule="unreadable") for name, _ in gathering.checked]


@dataclass(frozen=True)
class Project:
    """Two are equal only if lint would say the same of both."""

    checked: tuple[Document, ...]
    context: tuple[Document, ...]
    settings: Settings
    allowed: frozenset[str]
    gathered: Gathering
    """What lint found out while it looked for the files, such as those that cannot be read."""
    stand_ins: dict[str, Document] = field(default_factory=dict, compare=False)
    """For files that do not parse: their last versions that did."""
    _found: list[list[Finding]] = field(default_factory=list, compare=False, init=False)

    @property
    def documents(self) -> tuple[Document, ...]:
        return self.checked + self.context

    @property
    def findings(self) -> list[Finding]:
        if not self._found:
            self._found.append(self._job()())
        return self._found[0]

    async def check_in(self, background: Background) -> None:
        """Afterwards `findings` takes no time."""
        if not self._found:
            self._found.append(await background.run(self._job()))

    def _job(self) -> Callable[[], list[Finding]]:
        """A file that does not parse has only that finding, and the others still see what it defined."""
        broken = [document for document in self.checked if document.faults]
        gathering = copy(self.gathered)
        gathering.checked = [(it.name, it.data) for it in self.checked if not it.faults]
        gathering.context = [(it.name, self.stand_ins.get(it.name, it).data) for it in (*self.context, *broken)]
        gathering.mentions = set(self.allowed)
        faults = [fault for it in broken for fault in it.faults if fault.rule not in self.settings.ignore]
        return partial(_lint, gathering, self.settings, faults)

    @cached_property
    def names(self) -> Names:
        folders = {Path(document.name).parent for document in self.documents}
        copied_kits = [folder.name for folder in folders if is_copy(folder)]
        return Names([*self.documents, *shipped_beneath(self.documents, copied_kits)])

    def near(self, edited: Collection[str], earlier: Iterable[Document], opened: Collection[str]) -> "Project":
        """Checks only the edited files, those that name what these define or did `earlier`, and the open ones."""
        versions = (document for document in (*self.checked, *earlier) if document.name in edited)
        defined = (mention for document in versions for mention in document.declarations)
        words = {word for it in defined if it.is_definition for word in WORD.findall(it.answers_to()[-1][1])}

        def rank(it: Document) -> tuple[bool, ...]:
            is_tied = not words.isdisjoint(it.words)
            return it.name in edited, is_tied and it.name in opened, is_tied, it.name in opened

        ranks = {document: rank(document) for document in self.checked}
        first = sorted((it for it in ranks if any(ranks[it])), key=ranks.__getitem__, reverse=True)[:MAX_NEARBY]
        checked, others = (tuple(it for it in self.checked if (it in first) == wanted) for wanted in (True, False))
        return replace(self, checked=checked, context=self.context + others)

    def with_documents(self, changed: dict[Document, Document]) -> "Project":
        checked, context = (tuple(changed.get(it, it) for it in part) for part in (self.checked, self.context))
        return replace(self, checked=checked, context=context)
