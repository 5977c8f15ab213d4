"""What a header declares. C that the other languages could not be given faithfully is an error."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from pycparser import c_ast, c_parser

_STANDARD_TYPES = ["size_t", *(f"{sign}int{bits}_t" for sign in ("", "u") for bits in (8, 16, 32, 64))]
_COMMENT = r"/\*(?:(?!\*/).)*\*/"
_PREPROCESSED = r"^#ifdef __cplusplus.*?^#endif|^#[^\n]*|\bMST_\w*API | +MST_PADDING_32$"


class Type(NamedTuple):
    name: str
    pointers: tuple[bool, ...] = ()  # From the innermost: whether each points to const.


class Variable(NamedTuple):
    name: str
    type: Type


class Signature(NamedTuple):
    result: Type
    parameters: list[Variable]


@dataclass
class Header:
    library: str  # The name of both the header and the library that has its functions.
    included: "Header | None"  # Its declarations are not repeated here.
    code: str  # With no comments, and nothing left for a preprocessor.
    macros: dict[str, int]
    constants: dict[str, int] = field(default_factory=dict)
    statuses: list[str] = field(default_factory=list)  # The constants that are values of mst_status.
    handles: list[str] = field(default_factory=list)
    aliases: dict[str, str] = field(default_factory=dict)
    structs: dict[str, list[Variable]] = field(default_factory=dict)
    callbacks: dict[str, Signature] = field(default_factory=dict)
    functions: dict[str, Signature] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)  # By name, or by "struct.field".
    group_comments: dict[str, str] = field(default_factory=dict)  # By the name of each constant in the group.
    commented_code: str = ""  # As `code`, but with the comments that are not about the preprocessor's lines.

    def with_included(self) -> list["Header"]:
        return [self.included, self] if self.included else [self]

    def paragraphs(self, name: str) -> list[str]:
        """A name's own comment, and then its group's."""
        return [it[name] for it in (self.comments, self.group_comments) if name in it]


def read_header(text: str, library: str = "mindstack", included: Header | None = None) -> Header:
    macros = {name: int(value) for name, value in re.findall(r"^#define (MST_\w+) (\d+)$", text, re.MULTILINE)}
    # Lines keep their numbers, for messages.
    unwanted = f"{_COMMENT}|{_PREPROCESSED}"
    code = re.sub(unwanted, lambda match: "\n" * match[0].count("\n"), text, flags=re.DOTALL | re.MULTILINE)
    known = list(_STANDARD_TYPES)
    if included:
        known += [*included.handles, *included.aliases, *included.structs, *included.callbacks]
    prelude = "".join(f"typedef int {name};" for name in known)
    header = Header(library, included, code, macros, constants=dict(macros), commented_code=_commented_code(text))
    comments = _comments_by_line(text)
    header.group_comments |= {name: comments[line] for name, line in _lines_of_macros(text) if line in comments}
    for node in c_parser.CParser().parse(prelude + code, f"{library}.h").ext[len(known) :]:
        _add(header, node)
        header.comments |= {name: comments[line] for name, line in _lines_of_names(node) if line in comments}
        header.group_comments |= {name: comments[line] for name, line in _lines_of_groups(node) if line in comments}
    return header


def _commented_code(text: str) -> str:
    # The comment that opens the file stands before the include guard, but is about the whole API.
    pattern = f"\n{_COMMENT}\n(?=#)|(?P<kept>{_COMMENT})|\n? +MST_PADDING_32$|{_PREPROCESSED}"
    code = re.sub(pattern, lambda match: match["kept"] or "", text, flags=re.DOTALL | re.MULTILINE)
    return re.sub(r"\n{3,}", "\n\n", code).strip()


def _comments_by_line(text: str) -> dict[int, str]:
    """A comment belongs to the line that it ends, or else to the next. Headings belong to none."""
    comments: dict[int, str] = {}
    for match in re.finditer(r"/\*(.*?)\*/", text, re.DOTALL):
        words = " ".join(re.sub(r"\n *\*", " ", match[1]).split())
        before = text[: match.start()]
        ends_a_line = before.rpartition("\n")[2].strip() != ""
        line = before.count("\n") + 1 + (0 if ends_a_line else match[0].count("\n") + 1)
        if not words.startswith("----"):
            comments[line] = f"{comments.get(line, '')} {words}".strip()
    return comments


def _lines_of_names(node: c_ast.Node) -> list[tuple[str, int]]:
    match node:
        case c_ast.Decl(type=c_ast.Enum() as enum):
            return [
                (item.name, item.coord.line) for item in enum.values.enumerators if item.coord.line != enum.coord.line
            ]
        case c_ast.Typedef(type=c_ast.TypeDecl(type=c_ast.Struct(decls=list(fields)) as struct)):
            return [(node.name, struct.coord.line), *((f"{node.name}.{it.name}", it.coord.line) for it in fields)]
    return [(node.name, node.coord.line)]


def _lines_of_groups(node: c_ast.Node) -> list[tuple[str, int]]:
    match node:
        case c_ast.Decl(type=c_ast.Enum() as enum):
            return [(item.name, enum.coord.line) for item in enum.values.enumerators]
    return []


def _lines_of_macros(text: str) -> list[tuple[str, int]]:
    """Macros on adjacent lines are one group, which has the line of the first."""
    groups = re.finditer(r"(?:^#define MST_\w+ \d+\n)+", text, re.MULTILINE)
    return [(name, text.count("\n", 0, it.start()) + 1) for it in groups for name in re.findall(r"MST_\w+", it[0])]


def _add(header: Header, node: c_ast.Node) -> None:
    match node:
        case c_ast.Decl(type=c_ast.Enum(name=None) as enum):
            constants = {item.name: _value(item) for item in enum.values.enumerators}
            header.constants |= constants
            header.statuses += constants if "MST_OK" in constants else []
        case c_ast.Decl(type=c_ast.FuncDecl() as function):
            header.functions[node.name] = _signature(function)
        case c_ast.Typedef(type=c_ast.PtrDecl(type=c_ast.FuncDecl() as function)):
            header.callbacks[node.name] = _signature(function)
        case c_ast.Typedef(type=c_ast.TypeDecl(type=c_ast.Struct(decls=None))):
            header.handles.append(node.name)
        case c_ast.Typedef(type=c_ast.TypeDecl(type=c_ast.Struct(decls=fields))):
            header.structs[node.name] = [_variable(each) for each in fields]
        case c_ast.Typedef(type=c_ast.TypeDecl()):
            header.aliases[node.name] = _type(node.type).name
        case _:
            raise _unsupported(node)


def _value(enumerator: c_ast.Node) -> int:
    match enumerator:
        case c_ast.Enumerator(value=c_ast.Constant(type="int", value=digits)):
            return int(digits, 0)
    raise _unsupported(enumerator)


def _signature(function: c_ast.FuncDecl) -> Signature:
    match function.args.params:
        case [c_ast.Typename(type=only)] if _type(only) == Type("void"):
            return Signature(_type(function.type), [])
    return Signature(_type(function.type), [_variable(each) for each in function.args.params])


def _variable(node: c_ast.Node) -> Variable:
    match node:
        case c_ast.Decl(name=str(name), bitsize=None):
            return Variable(name, _type(node.type))
    raise _unsupported(node)


def _type(node: c_ast.Node) -> Type:
    match node:
        case c_ast.TypeDecl(type=c_ast.IdentifierType(names=[name])) if name not in (
            "int",
            "long",
            "short",
            "unsigned",
        ):
            return Type(name)
        case c_ast.PtrDecl(type=target):
            inner = _type(target)
            return Type(inner.name, (*inner.pointers, "const" in target.quals))
    raise _unsupported(node)


def _unsupported(node: c_ast.Node) -> ValueError:
    return ValueError(f"{node.coord}: the bindings have no form for this {type(node).__name__}")
