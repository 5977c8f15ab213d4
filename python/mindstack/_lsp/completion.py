"""Says what can be typed at a place."""

import re

from lsprotocol import types

from .documents import Document
from .language import title_of
from .mentions import Mention
from .names import Names
from .text import Lines
from .tokens import escaped, written

# With a letter at the cursor there is a name to complete, even where nothing has been typed yet.
_STAND_IN = "X"
_REST_OF_WORD = re.compile(r"\w*:?")
_ICONS = {
    "State": types.CompletionItemKind.Class,
    "state": types.CompletionItemKind.EnumMember,
    "message": types.CompletionItemKind.Event,
    "command": types.CompletionItemKind.Function,
    "task": types.CompletionItemKind.Function,
    "value": types.CompletionItemKind.Variable,
}


def _choices(names: Names, file: str, at: Mention) -> dict[str, tuple[str, str]]:
    """Each with its kind and its description. The user's own names come first."""
    choices = {}
    # A name that is being declared is a new one, unless several places may declare it.
    is_new = at.declares and (at.is_definition or at.kind in ("state", "behaviour"))
    for kind in filter(None, () if is_new else (at.kind, *at.other_kinds)):
        for document, it in sorted(names.candidates(kind, at), key=lambda it: (it[0].is_shipped, it[1].name)):
            if it.name and (document.name, it.span[0]) != (file, at.span[0]):
                choices[it.name] = it.kind, ""
    for word, about in at.words.items():
        # Oolite's vocabulary lists those of the built-in commands that the game has.
        if word in choices or at.kind != "command" or not names.is_for_oolite:
            choices[word] = at.kind if at.kind in ("command", "message") else "", about
    return {name: choice for name, choice in choices.items() if name not in at.taken}


def completions(
    names: Names, marked: Document, offset: int, lines: Lines, markup: types.MarkupKind, *, only_in_strings: bool
) -> list[types.CompletionItem]:
    """`marked` is what `with_stand_in` gives, and `lines` are those of the buffer."""
    at = next((it for it in reversed(marked.mentions(names.aliases)) if it.span[0] <= offset < it.span[1]), None)
    if at is None:
        return []
    rest = _REST_OF_WORD.match(lines.text, offset, at.span[1] - len(_STAND_IN))
    start, end = at.span[0], rest.end() if rest else offset
    edited = lines.range(start, end)
    is_bare = not at.token.is_quoted and marked.form != "xml"
    if edited.start.line != edited.end.line or (is_bare and only_in_strings):
        return []
    is_whole = at.name == at.token.text
    is_markdown = markup == types.MarkupKind.Markdown
    items = []
    for number, (name, (kind, about)) in enumerate(_choices(names, marked.name, at).items()):
        text = escaped(name, marked.form)
        if kind == "command" and name.endswith(":") and is_whole:
            text = f'"{text} "' if is_bare else f"{text} "
        elif is_bare and is_whole:
            text = written(name, marked.form)
        items.append(
            types.CompletionItem(
                name,
                kind=_ICONS.get(
                    kind, types.CompletionItemKind.Property if at.entry else types.CompletionItemKind.Value
                ),
                detail=title_of(kind) if kind else None,
                documentation=types.MarkupContent(markup, about) if about and is_markdown else about or None,
                sort_text=f"{number:05}",
                text_edit=types.TextEdit(edited, text),
            )
        )
    return items


def with_stand_in(document: Document, offset: int) -> Document:
    return Document(document.name, text=document.text[:offset] + _STAND_IN + document.text[offset:])
