"""What the modules `mindstack`, `mindstack.sandbox` and `mindstack.debugger` export, as clang sees them when built.

Code completion gives the names that an importer can use, and a using-declaration of each leads to what it declares.
"""

import functools
import json
import shlex
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from clang import cindex
from clang.cindex import AccessSpecifier, Cursor, CursorKind, Token, TokenKind

_NAMESPACE = "mindstack"
# Each exports all of `mindstack` too.
_PUBLIC_MODULES = ("mindstack.sandbox", "mindstack.debugger")
_CLASSES = (CursorKind.CLASS_DECL, CursorKind.STRUCT_DECL, CursorKind.CLASS_TEMPLATE)
_TYPES = (*_CLASSES, CursorKind.ENUM_DECL)
_FUNCTIONS = (
    CursorKind.FUNCTION_DECL,
    CursorKind.FUNCTION_TEMPLATE,
    CursorKind.CXX_METHOD,
    CursorKind.CONSTRUCTOR,
    CursorKind.DESTRUCTOR,
    CursorKind.CONVERSION_FUNCTION,
    CursorKind.FRIEND_DECL,
)
_TEMPLATE_PARAMETERS = (CursorKind.TEMPLATE_TYPE_PARAMETER, CursorKind.TEMPLATE_NON_TYPE_PARAMETER)


@functools.cache
def _index() -> cindex.Index:
    # Only the version of clang that built a module can read it.
    cindex.Config.set_library_file("libclang-19.so.19")
    return cindex.Index.create()


def flags_of(build: Path) -> list[str]:
    """The flags that let a compiler import the modules of a CMake build."""
    units = json.loads((build / "compile_commands.json").read_text("utf-8"))
    command = shlex.split(next(unit["command"] for unit in units if unit["file"].endswith(".cppm")))
    flags = [flag for flag in command if flag.startswith(("-std=", "-f", "-O"))]
    for module in _PUBLIC_MODULES:
        interface = next(build.rglob(f"{module}.pcm"), None)
        if interface is None:
            raise FileNotFoundError(f"{build} has no {module} that clang built; run ./dev build, with CXX=clang++-19")
        flags.append(f"-fprebuilt-module-path={interface.parent}")
    return flags


def _exported(modules: Sequence[str], flags: list[str]) -> list[Cursor]:
    """The declarations of all the names in the namespace that importing `modules` makes visible."""

    def parse(text: str) -> cindex.TranslationUnit:
        unit = _index().parse("importer.cpp", flags, [("importer.cpp", text)])
        if errors := [each.format() for each in unit.diagnostics if each.severity >= each.Error]:
            raise RuntimeError(
                "\n".join([f"clang cannot import {', '.join(modules)}; is the build up to date?", *errors])
            )
        return unit

    opening, prefix = "".join(f"import {module};\n" for module in modules), f"using {_NAMESPACE}::"
    line, column = len(modules) + 1, len(prefix) + 1
    offered = parse(opening).codeComplete("importer.cpp", line, column, [("importer.cpp", opening + prefix)])
    words = {chunk.spelling for each in offered.results for chunk in each.string if chunk.isKindTypedText()}
    unit = parse(opening + "".join(f"{prefix}{word};\n" for word in sorted(words) if word.isidentifier()))
    library = cindex.conf.lib
    return [
        library.clang_getOverloadedDecl(using.referenced, at)
        for using in unit.cursor.get_children()
        if using.kind == CursorKind.USING_DECLARATION and using.location.file.name == "importer.cpp"
        for at in range(library.clang_getNumOverloadedDecls(using.referenced))
    ]


def _text(tokens: Iterable[Token]) -> str:
    """The tokens as they are written, with one space for any gap, and without comments and `inline`."""
    text, end = "", 0
    for token in tokens:
        if token.kind != TokenKind.COMMENT and token.spelling != "inline":
            text += (" " if text and token.extent.start.offset > end else "") + token.spelling
            end = token.extent.end.offset
    return text


def _head(cursor: Cursor) -> list[Token]:
    """The tokens of a declaration, without the body of a type or a function and the initializers of a constructor."""
    ends = ("{", ":") if cursor.kind in _FUNCTIONS else ("{",) if cursor.kind in _TYPES else ()
    tokens, depth = [], 0
    for token in cursor.get_tokens():
        depth += (token.spelling == "(") - (token.spelling == ")")
        if depth == 0 and token.spelling in ends:
            break
        tokens.append(token)
    return tokens


def _declaration(cursor: Cursor) -> str:
    # An attribute that stands before a declaration is not within its extent.
    start = cursor.extent.start.offset
    before = [each for each in cursor.get_children() if each.kind.is_attribute() and each.extent.start.offset < start]
    return "".join(f"[[{text}]] " for each in before if (text := _text(each.get_tokens()))) + _text(_head(cursor))


def _field(field: Cursor, fields: list[Cursor]) -> str:
    """Each field of `float x = 0, y = 0;` reads as though it were declared alone."""
    first = next(each for each in fields if each.extent.start == field.extent.start)
    tokens = list(field.get_tokens())
    if field == first:
        return _text(tokens)
    kind = _text(token for token in tokens if token.location.offset < first.location.offset)
    return f"{kind} {_text(token for token in tokens if token.location.offset >= field.location.offset)}"


def _is_ours(cursor: Cursor) -> bool:
    parent = cursor.semantic_parent
    while parent is not None and parent.kind == CursorKind.UNEXPOSED_DECL:  # This is how libclang shows `export`.
        parent = parent.semantic_parent
    return parent is not None and parent.kind == CursorKind.NAMESPACE and parent.spelling == _NAMESPACE


def _named_by(cursor: Cursor) -> Iterator[Cursor]:
    """What the head of a declaration refers to, of all that stands in our namespace."""
    end = _head(cursor)[-1].extent.end.offset
    for each in cursor.walk_preorder():
        is_reference = each.kind.is_reference() or each.kind == CursorKind.DECL_REF_EXPR
        if is_reference and each.location.offset < end and each.referenced is not None and _is_ours(each.referenced):
            yield each.referenced


def _is_public(member: Cursor, public_names: set[str]) -> bool:
    if not member.kind.is_declaration() or member.kind in (CursorKind.CXX_ACCESS_SPEC_DECL, *_TEMPLATE_PARAMETERS):
        return False
    if member.kind == CursorKind.USING_DECLARATION:
        return bool(member.spelling != member.semantic_parent.spelling)  # Inherited constructors are the base's.
    if member.kind == CursorKind.CONSTRUCTOR:
        return all(each.spelling in public_names for each in _named_by(member) if each.kind in _TYPES)
    return True


def _public_members(kind: Cursor, public_names: set[str]) -> Iterator[Cursor]:
    # A friend has no access of its own, so the labels are followed instead.
    keyword = next(token.spelling for token in reversed(_head(kind)) if token.spelling in ("class", "struct"))
    is_open = keyword == "struct"
    # A compiled module keeps no comments, so a mark is found among the tokens, and belongs to the next member.
    marks = [token.location.offset for token in kind.get_tokens() if token.spelling.startswith("/// Not public")]
    for member in kind.get_children():
        later = [mark for mark in marks if mark > member.extent.start.offset]
        is_marked, marks = later != marks, later
        if member.kind == CursorKind.CXX_ACCESS_SPEC_DECL:
            is_open = member.access_specifier == AccessSpecifier.PUBLIC
        elif is_open and not is_marked and _is_public(member, public_names):
            yield member


def _describe(scope: str, cursor: Cursor, public_names: set[str]) -> Iterator[tuple[str, Cursor]]:
    """Each line, with its declaration. Fields and enumerators are numbered, since code may depend on their order."""
    yield f"{scope}: {_declaration(cursor)}", cursor
    scope = f"{scope}::{cursor.spelling}"
    if cursor.kind == CursorKind.ENUM_DECL:
        enumerators = [each for each in cursor.get_children() if each.kind == CursorKind.ENUM_CONSTANT_DECL]
        yield from ((f"{scope}: enumerator {at:02}: {_declaration(it)}", it) for at, it in enumerate(enumerators))
    elif cursor.kind in _CLASSES:
        members = list(_public_members(cursor, public_names))
        fields = [each for each in members if each.kind == CursorKind.FIELD_DECL]
        yield from ((f"{scope}: field {at:02}: {_field(it, fields)}", it) for at, it in enumerate(fields))
        for member in members:
            if member.kind != CursorKind.FIELD_DECL:
                yield from _describe(scope, member, public_names)


def _with_bases(cursor: Cursor) -> Iterator[Cursor]:
    """The members of a base are public even where its name is not."""
    if cursor.kind not in _TYPES:
        yield cursor.canonical
        return
    kind = cursor.get_definition() or cursor
    yield kind
    for base in kind.get_children():
        if base.kind == CursorKind.CXX_BASE_SPECIFIER and _is_ours(base.referenced):
            yield from _with_bases(base.referenced)


def surface(flags: list[str], modules: Sequence[str] = _PUBLIC_MODULES) -> set[str]:
    public = [each for cursor in _exported(modules, flags) for each in _with_bases(cursor)]
    names = {cursor.spelling for cursor in public}
    described = [pair for cursor in public for pair in _describe(_NAMESPACE, cursor, names)]
    # The constants and concepts that a declaration names are a part of it.
    named = [each for _, cursor in described for each in _named_by(cursor)]
    parts = [each for each in named if each.kind in (CursorKind.VAR_DECL, CursorKind.CONCEPT_DECL)]
    return {line for line, _ in described} | {f"{_NAMESPACE}: {_declaration(each)}" for each in parts}
