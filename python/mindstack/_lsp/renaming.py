"""Renames one thing everywhere, or says why that cannot be done."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from .._values.errors import ArgumentError
from .documents import MAX_LETTERS, Document
from .language import title_of, words_of
from .mentions import Mention
from .names import FREE_KINDS, Symbol
from .navigation import references, sharing
from .projects import Project
from .shipped import compiled_names
from .tokens import escaped, is_bare_word, written

Edit = tuple[int, int, str]


@dataclass
class Change:
    edits: dict[Document, list[Edit]] = field(default_factory=dict)
    moves: dict[Document, str] = field(default_factory=dict)
    """A machine that is a whole file is renamed with that file."""


def _applied(text: str, edits: list[Edit]) -> str:
    pieces, done = [], 0
    for start, end, new in edits:
        pieces += [text[done:start], new]
        done = end
    return "".join([*pieces, text[done:]])


class Renaming:
    """Raises an ArgumentError whose message is for the user."""

    def __init__(self, projects: list[Project], own: Project, at: Mention, is_editable: Callable[[Document], bool]):
        symbols = own.names.symbols(at)
        if at.kind in ("", "phrase") or not at.name:
            raise ArgumentError("Only a name of your own can be renamed, where it is defined or used.")
        if len(symbols) != 1:
            raise ArgumentError(f"It is not known which '{at.name}' this is; rename it where it is defined.")
        (self._symbol,) = symbols
        self._projects = sharing(projects, own, symbols)
        self._compiled = compiled_names(any(it.has_scene for project in self._projects for it in project.documents))
        sites = references(self._projects, symbols)
        self._sites = [site for site in sites if not site.document.is_shipped]
        declared = [site.mention for site in self._sites if site.mention.declares]
        self._title = title_of(declared[0].kind if declared else at.kind)
        is_machine = any(mention.kind == "machine" for mention in declared)
        self.old = declared[0].answers_to()[-1][1] if is_machine else self._symbol.name
        """Without a machine's suffix, which each reference keeps."""
        shipped = [site.mention for site in sites if site.document.is_shipped]
        is_built_in = (
            at.key in self._compiled
            # A value of the user's wins over a built-in input of its name.
            or (at.key[0] != "value" and any(site.mention.name in site.mention.words for site in sites))
            or not all(it.declares for it in shipped)
            or (not declared and (bool(shipped) or at.name in at.words))
        )
        if is_built_in:
            raise ArgumentError(f"'{at.name}' is built in, so it cannot be renamed.")
        if not declared and at.kind not in FREE_KINDS:
            raise ArgumentError(f"There is no {self._title} '{at.name}' to rename.")
        self._check_reach(is_editable)

    def _check_reach(self, is_editable: Callable[[Document], bool]) -> None:
        for project in self._projects:
            for document in project.documents:
                if (document.faults or len(document.text) > MAX_LETTERS) and self.old in document.text:
                    reason = "does not parse; mend it first" if document.faults else "is too long to be searched"
                    raise ArgumentError(f"{document.file_name} has '{self.old}' in it, and {reason}.")
            for document, mention in project.names.references({self._symbol}):
                if not document.is_shipped and (document.is_binary or not is_editable(document)):
                    raise ArgumentError(f"{document.file_name} names '{self.old}', and cannot be edited.")
                if mention.kind != "phrase" and len(project.names.symbols(mention)) > 1:
                    raise ArgumentError(f"{document.file_name} has a '{self.old}' that may be another machine's too.")

    def to(self, new: str) -> Change:
        if new != new.strip() or not new or not new.isprintable():
            raise ArgumentError("A name must be one line of text, with no space at either end.")
        suffix = self._symbol.name.removeprefix(self.old)
        new = new.removesuffix(suffix) or new
        if new == self.old:
            return Change()
        self._check_free(new, suffix)
        change = Change()
        by_token: defaultdict[tuple[Document, int], list[Mention]] = defaultdict(list)
        for document, mention in self._sites:
            if mention.is_file:
                change.moves[document] = self._moved(document, new + suffix)
            # A phrase that other things of this name share stays theirs.
            elif mention.kind != "phrase" or len(self._projects[0].names.symbols(mention)) == 1:
                by_token[document, mention.token.start].append(mention)
        for (document, _), mentions in by_token.items():
            change.edits.setdefault(document, []).extend(self._edits(document, mentions, new))
        for edits in change.edits.values():
            edits.sort()
        self._check_result(change, new)
        return change

    def _check_free(self, new: str, suffix: str) -> None:
        namespace, _, owner = self._symbol
        rivals = {Symbol(namespace, name, owner) for name in (new, new + suffix, f"{new}.plist")}
        is_taken = (namespace, new) in self._compiled or any(new in site.mention.words for site in self._sites)
        # Every expression that reads that input would then read the value.
        is_taken |= namespace == "value" and (new in words_of("inputs") or new in words_of("members"))
        for names in (project.names for project in self._projects):
            is_taken |= any(map(names.declarations, rivals)) or (names.is_state(new) and namespace == "State")
            is_taken |= namespace in FREE_KINDS and bool(names.references(rivals))
        if is_taken:
            raise ArgumentError(f"The name '{new}' is taken{f' in {owner}' if owner else ''}.")

    @staticmethod
    def _moved(document: Document, name: str) -> str:
        if any(letter in name for letter in '/\\:*?"<>|') or name.startswith("."):
            raise ArgumentError(f"This machine is named by its file, and '{name}' cannot be a file's name.")
        path = PurePosixPath(document.name).with_name(name).as_posix()
        if name.casefold() != document.file_name.casefold() and Path(path).exists():
            raise ArgumentError(f"There is a file {name} already.")
        return path

    def _edits(self, document: Document, mentions: list[Mention], new: str) -> list[Edit]:
        token = mentions[0].token
        slices = sorted((mention.first, mention.first + len(self.old), new) for mention in mentions)
        if not token.is_quoted and document.form != "xml" and not is_bare_word(new):
            return [(token.start, token.end, written(_applied(token.text, slices), document.form))]
        return [(token.place(first), token.place(last), escaped(new, document.form)) for first, last, _ in slices]

    def _check_result(self, change: Change, new: str) -> None:
        """Trying it out catches every name that the syntax of some command or expression cannot hold."""
        changed = {
            old: Document(change.moves.get(old, old.name), text=_applied(old.text, change.edits.get(old, [])))
            for old in (*change.edits, *change.moves)
        }
        for project in self._projects:
            for old in changed.keys() & project.documents:
                kinds = [[it.kind for it in version.mentions(project.names.aliases)] for version in (old, changed[old])]
                if kinds[0] != kinds[1] and self._symbol.namespace != "command":
                    raise ArgumentError(f"'{new}' would not be read as one name where {old.file_name} uses it.")
            known = Counter((it.rule, it.line) for it in project.findings)
            for finding in project.with_documents(changed).findings:
                known[finding.rule, finding.line] -= 1
                if known[finding.rule, finding.line] < 0:
                    place = f"{PurePosixPath(finding.file).name}:{finding.line}"
                    raise ArgumentError(f"Renaming it to '{new}' would bring a mistake, at {place}: {finding.message}")
