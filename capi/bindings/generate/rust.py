"""Rust keeps the header's names."""

import re

from .header import Header, Signature, Type
from .prose import marked_up, wrapped

_TYPES = {"void": "c_void", "char": "c_char", "float": "f32", "double": "f64", "size_t": "usize"}
_TYPES |= {f"{sign}int{bits}_t": f"{sign or 'i'}{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)}
_KEYWORDS = {"as", "box", "fn", "in", "loop", "match", "mod", "move", "ref", "self", "type", "use", "where", "yield"}
_MAIN_OPENING = """#![allow(non_camel_case_types, missing_docs)]

use std::os::raw::{c_char, c_void};

#[cfg(feature = "debugger")]
mod debugger;
#[cfg(feature = "debugger")]
pub use debugger::*;
"""


def identifier(name: str) -> str:
    return f"{name}_" if name in _KEYWORDS else name


def declarations(header: Header) -> str:
    lines = ["", "use super::*;", ""] if header.included else [_MAIN_OPENING]
    for name, value in header.constants.items():
        lines += [*_docs(header, name), f"pub const {name}: {_constant_type(header, name)} = {value};"]
    lines += [""]
    for name, target in header.aliases.items():
        lines += [*_docs(header, name), f"pub type {name} = {_TYPES[target]};"]
    lines += [""]
    for name, it in header.callbacks.items():
        lines += [*_docs(header, name), f'pub type {name} = Option<unsafe extern "C" fn{_signature(it)}>;']
    for name in header.handles:
        lines += ["", *_docs(header, name), "#[repr(C)]", f"pub struct {name} {{", "    _opaque: [u8; 0],", "}"]
    for name, fields in header.structs.items():
        lines += ["", *_docs(header, name), "#[repr(C)]", "#[derive(Clone, Copy, Debug)]", f"pub struct {name} {{"]
        for field in fields:
            lines += _docs(header, f"{name}.{field.name}", "    ")
            lines += [f"    pub {identifier(field.name)}: {_type(field.type)},"]
        lines += ["}", f"impl Default for {name} {{", "    fn default() -> Self { unsafe { std::mem::zeroed() } }", "}"]
    lines += ["", f'#[link(name = "{header.library}")]', 'extern "C" {']
    for name, it in header.functions.items():
        lines += [*_docs(header, name, "    "), f"    pub fn {name}{_signature(it)};"]
    return re.sub(r"\n{3,}", "\n\n", "\n".join([*lines, "}", ""]))


def _docs(header: Header, name: str, indent: str = "") -> list[str]:
    def code(text: str) -> str:
        is_declared = "." not in text and any(it.paragraphs(text) for it in header.with_included())
        return f"[`{text}`]" if is_declared else f"`{text}`"

    lines: list[str] = []
    for paragraph in header.paragraphs(name):
        lines += [f"{indent}///", *wrapped(marked_up(paragraph, _escaped, code), f"{indent}/// ")]
    return lines[1:]


def _escaped(text: str) -> str:
    """Markdown would take these for links, HTML, emphasis, or a block of code that rustdoc would run."""
    return re.sub(r"[][<>*_`~&#\\]", r"\\\g<0>", text)


def _constant_type(header: Header, name: str) -> str:
    """That of the field or result that it is compared with."""
    if name in header.statuses:
        return "mst_status"
    return "u16" if name.startswith("MST_COMMAND_") else "u32"


def _type(type: Type) -> str:
    pointers = "".join("*const " if is_const else "*mut " for is_const in reversed(type.pointers))
    return pointers + _TYPES.get(type.name, type.name)


def _signature(signature: Signature) -> str:
    parameters = ", ".join(f"{identifier(each.name)}: {_type(each.type)}" for each in signature.parameters)
    return f"({parameters})" + ("" if signature.result == Type("void") else f" -> {_type(signature.result)}")
