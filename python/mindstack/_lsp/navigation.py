"""Hover, definitions, references and outlines."""

import re
import textwrap
from collections.abc import Iterator

from lsprotocol import types

from .documents import Document
from .language import title_of
from .mentions import Mention
from .names import Names, Site, Symbol
from .projects import Project
from .syntax import Group, Node
from .text import Lines
from .tokens import Token

MAX_EXCERPT_LINES = 16
MAX_OUTLINE_DEPTH = 24
MAX_OUTLINE_KEYS = 10_000

_ICONS = {
    "State": types.SymbolKind.Class,
    "state": types.SymbolKind.EnumMember,
    "behaviour": types.SymbolKind.Method,
    "message": types.SymbolKind.Event,
    "command": types.SymbolKind.Function,
    "task": types.SymbolKind.Function,
    "value": types.SymbolKind.Variable,
}


def icon_of(mention: Mention) -> types.SymbolKind:
    return _ICONS.get(mention.key[0], types.SymbolKind.Struct if mention.is_definition else types.SymbolKind.Field)


def _excerpt(site: Site) -> str:
    text, entry = site.document.text, site.mention.entry
    if site.mention.is_file:
        start, end = 0, len(text)
    elif entry and entry.value:
        start, end = entry.key.start, entry.value.end
    else:
        return ""
    before = re.split(r"[\r\n]", text[max(start - 200, 0) : start])[-1]
    lines = textwrap.dedent(re.sub(r"\S", " ", before) + text[start : min(end, start + 4000)]).strip().splitlines()
    return "\n".join([*(line[:200] for line in lines[:MAX_EXCERPT_LINES]), *["..."][: len(lines) > MAX_EXCERPT_LINES]])


def _as_code(text: str, language: str = "") -> str:
    """A fence that is longer than any in the text keeps it from being read as Markdown."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"


def hover_text(names: Names, mention: Mention, as_markdown: bool) -> str:
    sites = [site for symbol in sorted(names.symbols(mention)) for site in names.declarations(symbol)]
    about = mention.words.get(mention.name, "")
    if not sites:
        heading = f"{title_of(mention.kind)} {mention.name}" if mention.kind and not about else ""
        return about or (_as_code(heading) if heading and as_markdown else heading)
    document, declared = sites[0]
    owner = f" of {declared.owner}" if declared.kind in ("state", "behaviour") else ""
    line = Lines(document.text, "utf-32").position(declared.span[0]).line + 1
    place = "built in" if document.is_shipped else f"{document.file_name}:{line}"
    heading = f"{title_of(declared.kind)} {declared.name}{owner} ({place})"
    excerpt = "" if declared is mention or document.form == "xml" else _excerpt(sites[0])
    if as_markdown:
        heading, excerpt = (
            _as_code(heading),
            excerpt and _as_code(excerpt, "json" if document.form == "json" else "mindstack"),
        )
    return "\n\n".join(filter(None, [heading, about, excerpt]))


def definitions(names: Names, mention: Mention) -> list[Site]:
    symbols = names.symbols(mention)
    sites = [site for symbol in sorted(symbols) for site in names.declarations(symbol)]
    if mention.kind == "message" and mention.entry is None:
        # From a command that sends it, the handlers are what one is looking for.
        return [site for site in names.references(symbols) if site.mention.entry] or sites
    return sites


def sharing(projects: list[Project], own: Project, symbols: set[Symbol]) -> list[Project]:
    """Several projects may take one definition from the same file."""

    def homes(project: Project) -> set[Document]:
        sites = [site for symbol in symbols for site in project.names.declarations(symbol)]
        return {site.document for site in sites if not site.document.is_shipped}

    ours = homes(own)
    others = [it for it in projects if it is not own and not ours.isdisjoint(it.documents)]
    return [own, *(other for other in others if ours & homes(other))]


def references(projects: list[Project], symbols: set[Symbol]) -> list[Site]:
    sites = [site for project in projects for site in project.names.references(symbols)]
    return list({(site.document.name, site.mention.span): site for site in sites}.values())


def outline(document: Document, lines: Lines) -> list[types.DocumentSymbol]:
    named = [it for it in document.mentions() if it.entry and it.kind not in ("", "phrase")]
    keys = {it.token.start: it for it in named[:MAX_OUTLINE_KEYS]}

    def parts(node: Node | None, depth: int) -> Iterator[types.DocumentSymbol]:
        if not isinstance(node, Group) or depth > MAX_OUTLINE_DEPTH:
            return
        for item in node.items:
            # Only its own name, if it has one, tells a node of a Tree or a rung from the next.
            name = item.get("name") if isinstance(item, Group) else None
            if isinstance(name, Token):
                yield symbol(name, item.start, item.end, types.SymbolKind.Object, item, depth)
            else:
                yield from parts(item, depth + 1)
        for entry in node.entries:
            mention = keys.get(entry.key.start)
            if mention:
                yield symbol(entry.key, entry.key.start, entry.end, icon_of(mention), entry.value, depth)
            elif depth == 0 and isinstance(entry.value, Group):
                yield symbol(entry.key, entry.key.start, entry.end, types.SymbolKind.Namespace, entry.value, depth)
            else:
                yield from parts(entry.value, depth + 1)

    def symbol(
        name: Token, start: int, end: int, icon: types.SymbolKind, content: Node | None, depth: int
    ) -> types.DocumentSymbol:
        whole, selected = lines.range(start, max(end, name.end)), lines.range(name.start, name.end)
        children = list(parts(content, depth + 1))
        return types.DocumentSymbol(name.text.strip() or '""', icon, whole, selected, children=children)

    return list(parts(document.root, 0))


def matching(projects: list[Project], query: str) -> Iterator[Site]:
    """The declarations whose names have the query's letters in order."""
    for document in (document for project in projects for document in project.checked):
        for mention in document.declarations:
            letters = iter(mention.name.casefold())
            if mention.name.strip() and all(letter in letters for letter in query.casefold()):
                yield Site(document, mention)
