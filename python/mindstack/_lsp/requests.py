"""Translates the editor's requests, and their answers."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from .._values.errors import ArgumentError
from . import navigation
from .completion import completions, with_stand_in
from .disk import stamp_of
from .documents import Document
from .mentions import Mention
from .names import Site
from .projects import Project
from .renaming import Change, Renaming
from .sources import name_of
from .text import Lines
from .workspace import Workspace

MAX_SYMBOLS = 1000

_Place = (
    types.CompletionParams
    | types.HoverParams
    | types.DefinitionParams
    | types.ReferenceParams
    | types.PrepareRenameParams
    | types.RenameParams
)


class _Subject(NamedTuple):
    project: Project
    lines: Lines
    mention: Mention


def _refusal(reason: object) -> JsonRpcException:
    return JsonRpcException(str(reason), types.LSPErrorCodes.RequestFailed)


def _flattened(symbols: Iterable[types.DocumentSymbol], uri: str, within: str | None) -> Iterator[Any]:
    for it in symbols:
        yield types.SymbolInformation(types.Location(uri, it.range), it.name, it.kind, container_name=within)
        yield from _flattened(it.children or (), uri, it.name)


class Requests:
    def __init__(
        self,
        workspace: Callable[[], Workspace],
        lines: Callable[[str], Lines],
        abilities: Callable[[], types.ClientCapabilities],
    ) -> None:
        self._workspace, self._lines, self._abilities = workspace, lines, abilities

    def all(self) -> list[tuple[str, Any, object]]:
        """Each method, with its handler and its options."""
        return [
            (types.TEXT_DOCUMENT_COMPLETION, self._complete, types.CompletionOptions(['"', " ", ".", "("])),
            (types.TEXT_DOCUMENT_HOVER, self._hover, None),
            (types.TEXT_DOCUMENT_DEFINITION, self._definition, None),
            (types.TEXT_DOCUMENT_REFERENCES, self._references, None),
            (types.TEXT_DOCUMENT_PREPARE_RENAME, self._prepare_rename, None),
            (types.TEXT_DOCUMENT_RENAME, self._rename, None),
            (types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, self._outline, None),
            (types.WORKSPACE_SYMBOL, self._symbols, None),
        ]

    def _ability(self, path: str) -> Any:
        ability: Any = self._abilities()
        for name in path.split("."):
            ability = getattr(ability, name, None)
        return ability

    def _markup(self, path: str) -> types.MarkupKind:
        is_known = types.MarkupKind.Markdown in (self._ability(path) or ())
        return types.MarkupKind.Markdown if is_known else types.MarkupKind.PlainText

    def _subject(self, place: _Place) -> _Subject | None:
        if not (found := self._workspace().find(place.text_document.uri)):
            return None
        project, document = found
        lines = self._lines(document.text)
        mention = project.names.mention_at(document, lines.offset(place.position))
        return _Subject(project, lines, mention) if mention else None

    def _is_editable(self, document: Document) -> bool:
        """A member of an archive is not."""
        return document.name in self._workspace().sources.buffers or stamp_of(Path(document.name)) is not None

    def _located(self, sites: Iterable[Site]) -> Iterator[tuple[Mention, types.Location]]:
        lines, is_editable, uri_of = cache(self._lines), cache(self._is_editable), self._workspace().sources.uri_of
        for document, mention in sites:
            if is_editable(document):
                span = (0, 0) if document.is_binary else mention.span
                yield mention, types.Location(uri_of(document.name), lines(document.text).range(*span))

    def _complete(self, params: types.CompletionParams) -> list[types.CompletionItem]:
        workspace, uri = self._workspace(), params.text_document.uri
        found = workspace.find(uri)
        if not found:
            # A new plist does not show yet whether it will hold definitions.
            new = workspace.sources.opened(name_of(uri))
            if not new or not new.name.lower().endswith(".plist") or len(new.root.entries) > 1:
                return []
            found = workspace.alone(new), new
        project, document = found
        lines = self._lines(document.text)
        offset = lines.offset(params.position)
        markup = self._markup("text_document.completion.completion_item.documentation_format")
        # A list that opened by itself after a closing quote or a semicolon would take the next Enter.
        is_unasked = bool(
            params.context and params.context.trigger_kind == types.CompletionTriggerKind.TriggerCharacter
        )
        marked = with_stand_in(document, offset)
        return completions(project.names, marked, offset, lines, markup, only_in_strings=is_unasked)

    def _hover(self, params: types.HoverParams) -> types.Hover | None:
        if not (at := self._subject(params)):
            return None
        markup = self._markup("text_document.hover.content_format")
        text = navigation.hover_text(at.project.names, at.mention, markup == types.MarkupKind.Markdown)
        return types.Hover(types.MarkupContent(markup, text), at.lines.range(*at.mention.span)) if text else None

    def _definition(self, params: types.DefinitionParams) -> list[types.Location] | None:
        if not (at := self._subject(params)):
            return None
        return [location for _, location in self._located(navigation.definitions(at.project.names, at.mention))]

    def _references(self, params: types.ReferenceParams) -> list[types.Location] | None:
        if not (at := self._subject(params)):
            return None
        symbols = at.project.names.symbols(at.mention)
        sites = navigation.references(navigation.sharing(self._workspace().projects(), at.project, symbols), symbols)
        wanted = [site for site in sites if params.context.include_declaration or not site.mention.declares]
        return [location for _, location in self._located(wanted)]

    def _renaming(self, at: _Subject) -> Renaming:
        return Renaming(self._workspace().projects(), at.project, at.mention, self._is_editable)

    def _prepare_rename(self, params: types.PrepareRenameParams) -> types.PrepareRenamePlaceholder | None:
        if not (at := self._subject(params)):
            return None
        try:
            old = self._renaming(at).old
        except ArgumentError as error:
            raise _refusal(error) from None
        return types.PrepareRenamePlaceholder(at.lines.range(*at.mention.span), old)

    def _rename(self, params: types.RenameParams) -> types.WorkspaceEdit | None:
        if not (at := self._subject(params)):
            return None
        try:
            return self._edit(self._renaming(at).to(params.new_name))
        except ArgumentError as error:
            raise _refusal(error) from None

    def _edit(self, change: Change) -> types.WorkspaceEdit:
        uri_of = self._workspace().sources.uri_of
        edits = {}
        for document, spans in change.edits.items():
            lines = self._lines(document.text)
            edits[uri_of(document.name)] = [types.TextEdit(lines.range(start, end), new) for start, end, new in spans]
        if not change.moves:
            return types.WorkspaceEdit(changes=edits)
        if types.ResourceOperationKind.Rename not in (
            self._ability("workspace.workspace_edit.resource_operations") or ()
        ):
            raise _refusal("This machine is named by its file, and this editor does not let a server rename files.")
        steps: list[Any] = [
            types.TextDocumentEdit(types.OptionalVersionedTextDocumentIdentifier(uri), its_edits)
            for uri, its_edits in edits.items()
        ]
        steps += [types.RenameFile(uri_of(old.name), uri_of(new)) for old, new in change.moves.items()]
        return types.WorkspaceEdit(document_changes=steps)

    def _outline(self, params: types.DocumentSymbolParams) -> list[Any] | None:
        if not (found := self._workspace().find(params.text_document.uri)):
            return None
        symbols = navigation.outline(found[1], self._lines(found[1].text))
        if self._ability("text_document.document_symbol.hierarchical_document_symbol_support"):
            return symbols
        return list(_flattened(symbols, params.text_document.uri, None))

    def _symbols(self, params: types.WorkspaceSymbolParams) -> list[types.SymbolInformation]:
        sites = itertools.islice(navigation.matching(self._workspace().projects(), params.query), MAX_SYMBOLS)
        return [
            types.SymbolInformation(location, it.name, navigation.icon_of(it), container_name=it.owner or None)
            for it, location in self._located(sites)
        ]
