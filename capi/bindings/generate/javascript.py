"""JavaScript gets the C API as wasm32 lays it out, and the structs that it returns as plain objects.

A browser downloads these files with their comments, so only the plain objects, which a game handles, are documented.
"""

import json
import re
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from .header import Header, Signature, Type, Variable

# The names are those of DataView's methods.
_NUMBERS = {"float": "Float32", "double": "Float64", "size_t": "Uint32", "int64_t": "BigInt64", "uint64_t": "BigUint64"}
_NUMBERS |= {f"{sign}int{bits}_t": f"{'Ui' if sign else 'I'}nt{bits}" for sign in ("", "u") for bits in (8, 16, 32)}
_POINTER = "Uint32"
_TEXTS = Type("char", (True, True))
_WASM_TYPES = {"Float32": "f32", "Float64": "f64", "BigInt64": "i64", "BigUint64": "i64"}
_MEANINGS = {"mst_agent": "id", "mst_task": "id", "mst_symbol": "symbol", "mst_bool": "bool"}
# Any other field of 64 bits is a count, which a JavaScript number holds.
_USES_ALL_BITS = re.compile(r"(.*_)?(key|id|seed|hash|incident)")
# The structs that also come in bulk, as an array for each field.
_WITH_COLUMNS = ("mst_command", "mst_query", "mst_transition", "mst_event", "mst_state_info", "mst_recollection")
# How the comment of a field says which constants it holds.
_HOLDS = re.compile(r"^An (MST_[A-Z]+_) value\. ?")
# A record must not hide one of JavaScript's own globals.
_RENAMED = {"mst_event": "WorldEvent", "mst_option": "BrainOption"}


class Field(NamedTuple):
    name: str
    offset: int
    size: int
    stored: str  # One of _NUMBERS, or a struct.
    meaning: str  # "number", "count", "bits", "id", "symbol", "bool", "text", "pointer", "struct", or an enum.
    type: Type


class Layout(NamedTuple):
    size: int
    alignment: int
    fields: list[Field]


def declarations(header: Header) -> str:
    lines = ["", *(f"export const {name} = {value};" for name, value in header.constants.items())]
    enums = _enums(header)
    for name, members in enums.values():
        values = [f"  {member}: {value}," for member, value in members.items()]
        lines += ["", f"export const {name} = Object.freeze({{", *values, "});"]
    lines += ["", "export const enums = {", *(f"  {name}," for name, _ in enums.values()), "};"]

    lines += ["", "/** The size of each struct in bytes, and its fields. */", "export const structs = {"]
    for name, layout in layouts(header).items():
        lines += [f"  {name}: {{", f"    size: {layout.size},", "    fields: {"]
        for it in layout.fields:
            facts = f'offset: {it.offset}, size: {it.size}, stored: "{it.stored}", meaning: "{it.meaning}"'
            lines += [f"      {it.name}: {{ {facts} }},"]
        lines += ["    },", "  },"]

    lines += ["};", "", "/** The WebAssembly types of each callback's parameters and results. */"]
    lines += ["export const callbacks = {"]
    for name, signature in header.callbacks.items():
        results = [] if signature.result == Type("void") else [signature.result]
        types = [[it.type for it in signature.parameters], results]
        lines += [f"  {name}: {json.dumps([[_wasm_type(header, it) for it in each] for each in types])},"]

    lines += ["};", "", "/** Each function, and whether it returns a status. */", "export const functions = {"]
    lines += [f"  {name}: {json.dumps(it.result == Type('mst_status'))}," for name, it in header.functions.items()]
    lines += ["};"]
    for name, signatures in (("Callbacks", header.callbacks), ("Functions", header.functions)):
        typed = [(_function_type(header, it), each, None) for each, it in signatures.items()]
        lines += _typedef(name, "A pointer is an address in the module's memory.", typed)
    return "\n".join([*lines, ""])


def records(header: Header) -> str:
    """A type and a reader for each struct that holds only data."""
    lines = ["", 'import * as declared from "./declarations.js";']
    lines += ['import { nameIn, readArray, readPointedText, readText, view } from "./memory.js";']
    lines += ["", "/** @typedef {(symbol: bigint) => string} TextOf */"]
    known = layouts(header)
    for name, layout in known.items():
        fields = _visible(layout)
        if not _is_data(layout, known):
            continue
        record = _record_name(name)
        members = [(_value_type(it, layout), _camel_case(it.name), _field_comment(header, name, it)) for it in fields]
        lines += _typedef(record, header.comments.get(name), members)
        needs_text = _has_symbols(layout, known)
        lines += ["", "/**", " * @param {number} at", *[" * @param {TextOf} textOf"] * needs_text]
        lines += [
            f" * @returns {{{record}}}",
            " */",
            f"export const read{record} = (at{', textOf' * needs_text}) => ({{",
        ]
        lines += [f"  {_camel_case(it.name)}: {_optional_reading(it, layout, known)}," for it in fields]
        lines += ["});"]
        if name in _WITH_COLUMNS:
            columns = [(_column_type(it), _camel_case(it.name), None) for it in layout.fields if it.name != "padding"]
            about = (
                f"The fields of many of {record}, each as an array. Names are symbols, and a vector is three numbers."
            )
            lines += _typedef(f"{record}Columns", about, [("number", "count", None), *columns])
    return "\n".join([*lines, ""])


def layouts(header: Header) -> dict[str, Layout]:
    known: dict[str, Layout] = {}
    for name, variables in header.structs.items():
        fields, end, alignment = [], 0, 1
        for variable in variables:
            stored = _stored(header, variable.type)
            size = known[stored].size if stored in known else int(re.sub(r"\D", "", stored)) // 8
            step = known[stored].alignment if stored in known else size
            offset = _round_up(end, step)
            fields.append(Field(variable.name, offset, size, stored, _meaning(header, name, variable), variable.type))
            end, alignment = offset + size, max(alignment, step)
        known[name] = Layout(_round_up(end, alignment), alignment, fields)
    return known


def _round_up(size: int, step: int) -> int:
    return -(-size // step) * step


def _stored(header: Header, type: Type) -> str:
    if type.pointers or type.name in header.callbacks:
        return _POINTER
    return type.name if type.name in header.structs else _NUMBERS[header.aliases.get(type.name, type.name)]


def _meaning(header: Header, struct: str, variable: Variable) -> str:
    name, type = variable
    if type.pointers or type.name in header.callbacks:
        return "text" if type == Type("char", (True,)) else "pointer"
    if type.name in header.structs:
        return "struct"
    if type.name in _MEANINGS:
        return _MEANINGS[type.name]
    if _stored(header, type).startswith("Big"):
        return "bits" if _USES_ALL_BITS.fullmatch(name) else "count"
    holds = _HOLDS.match(header.comments.get(f"{struct}.{name}", ""))
    return _enums(header)[holds[1]][0] if holds else "number"


def _enums(header: Header) -> dict[str, tuple[str, dict[str, int]]]:
    """The name and members of each group of constants, by its prefix."""
    kinds = {it[1] for name, text in header.comments.items() if name.endswith(".kind") and (it := _HOLDS.match(text))}
    enums = {"MST_": ("Status", {name[4:].lower(): header.constants[name] for name in header.statuses})}
    for constant, value in header.constants.items():
        if constant not in header.statuses and constant not in header.macros:
            _, group, member = constant.split("_", 2)
            name = group.capitalize() + "Kind" * (f"MST_{group}_" in kinds)
            enums.setdefault(f"MST_{group}_", (name, {}))[1][member.lower()] = value
    return enums


def _wasm_type(header: Header, type: Type) -> str:
    if _stored(header, type) in header.structs:
        raise ValueError(f"JavaScript cannot pass the struct {type.name} by value")
    return _WASM_TYPES.get(_stored(header, type), "i32")


def _function_type(header: Header, signature: Signature) -> str:
    def name_of(type: Type) -> str:
        return "void" if type == Type("void") else "bigint" if _wasm_type(header, type) == "i64" else "number"

    names = [f"{it.name}_" if it.name == "arguments" else it.name for it in signature.parameters]
    parameters = ", ".join(f"{name}: {name_of(it.type)}" for name, it in zip(names, signature.parameters, strict=True))
    return f"({parameters}) => {name_of(signature.result)}"


def _camel_case(name: str) -> str:
    return re.sub(r"_(.)", lambda match: match[1].upper(), name)


def _record_name(struct: str) -> str:
    return _RENAMED.get(struct) or _camel_case(struct.removeprefix("mst"))


def _field_named(name: str, layout: Layout) -> Field | None:
    return next((it for it in layout.fields if it.name == name), None)


def _flag_of(field: Field, layout: Layout) -> Field | None:
    return _field_named(f"has_{field.name}", layout)


def _count_of(field: Field, layout: Layout) -> Field | None:
    """The length of an array of structs or of texts."""
    is_array = field.type == _TEXTS or (field.type.name.startswith("mst_") and len(field.type.pointers) == 1)
    return _field_named(f"{field.name.removesuffix('s')}_count", layout) if is_array else None


def _visible(layout: Layout) -> list[Field]:
    """An absent field is null and an array has a length, so their flags and counts are left out."""
    folded = [partner(it, layout) for it in layout.fields for partner in (_flag_of, _count_of)]
    return [it for it in layout.fields if it not in folded and it.name not in ("size", "padding")]


def _is_data(layout: Layout, known: dict[str, Layout]) -> bool:
    pointers = [it for it in layout.fields if it.meaning == "pointer"]
    inner = [known[it.type.name] for it in layout.fields if it.type.name in known]
    return all(_count_of(it, layout) for it in pointers) and all(_is_data(it, known) for it in inner)


def _has_symbols(layout: Layout, known: dict[str, Layout]) -> bool:
    inner = (known[it.type.name] for it in layout.fields if it.type.name in known)
    return any(it.meaning == "symbol" for it in layout.fields) or any(_has_symbols(it, known) for it in inner)


def _value_type(field: Field, layout: Layout) -> str:
    plain = {"number": "number", "count": "number", "bits": "bigint", "id": "bigint", "bool": "boolean"}
    plain |= {"symbol": "string", "text": "string"}
    plain |= {"struct": _record_name(field.type.name), "pointer": f"{_record_name(field.type.name)}[]"}
    type = "string[]" if field.type == _TEXTS else plain.get(field.meaning, f"keyof typeof declared.{field.meaning}")
    return f"{type} | null" if _flag_of(field, layout) else type


def _column_type(field: Field) -> str:
    return "string[]" if field.meaning == "text" else f"{field.stored.replace('mst_vec3', 'Float32')}Array"


def _optional_reading(field: Field, layout: Layout, known: dict[str, Layout]) -> str:
    reading, flag = _reading(field, layout, known), _flag_of(field, layout)
    return f"{_number_at(flag)} ? {reading} : null" if flag else reading


def _reading(field: Field, layout: Layout, known: dict[str, Layout]) -> str:
    if field.type == _TEXTS and (count := _count_of(field, layout)):
        return f"readArray({_number_at(field)}, {_number_at(count)}, 4, readPointedText)"
    if field.type.name in known:
        inner = known[field.type.name]
        read = f"read{_record_name(field.type.name)}({{}}{', textOf' * _has_symbols(inner, known)})"
        if count := _count_of(field, layout):
            return f"readArray({_number_at(field)}, {_number_at(count)}, {inner.size}, (item) => {read.format('item')})"
        return read.format(f"at + {field.offset}")
    forms = {"count": "Number({})", "bool": "{} !== 0", "symbol": "textOf({})", "text": "readText({})"}
    forms |= dict.fromkeys(("number", "bits", "id"), "{}")
    return forms.get(field.meaning, f"nameIn(declared.{field.meaning}, {{}})").format(_number_at(field))


def _number_at(field: Field) -> str:
    return f"view.get{field.stored}(at + {field.offset}{', true' * (field.size > 1)})"


def _field_comment(header: Header, struct: str, field: Field) -> str | None:
    """The type of a field says which enum it is from."""
    comment = header.comments.get(f"{struct}.{field.name}")
    return comment and _HOLDS.sub("", comment)


def _wrapped(text: str | None, indent: str = " * ") -> list[str]:
    return textwrap.wrap(text or "", 120, initial_indent=indent, subsequent_indent=indent)


def _typedef(name: str, comment: str | None, members: Sequence[tuple[str, str, str | None]]) -> list[str]:
    lines = ["", "/**", *_wrapped(comment), f" * @typedef {{object}} {name}"]
    for type, member, about in members:
        line = f" * @property {{{type}}} {member}"
        whole = f"{line} {about or ''}".rstrip()
        lines += [whole] if len(whole) <= 120 else [line, *_wrapped(about, " *   ")]
    return [*lines, " */"]
