"""Rust keeps the header's names."""

import re

from .header import Header, Signature, Type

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
    lines += [
        f"pub const {name}: {_constant_type(header, name)} = {value};" for name, value in header.constants.items()
    ]
    lines += ["", *(f"pub type {name} = {_TYPES[target]};" for name, target in header.aliases.items()), ""]
    lines += [
        f'pub type {name} = Option<unsafe extern "C" fn{_signature(it)}>;' for name, it in header.callbacks.items()
    ]
    for name in header.handles:
        lines += ["", "#[repr(C)]", f"pub struct {name} {{", "    _opaque: [u8; 0],", "}"]
    for name, fields in header.structs.items():
        lines += ["", "#[repr(C)]", "#[derive(Clone, Copy, Debug)]", f"pub struct {name} {{"]
        lines += [f"    pub {identifier(field.name)}: {_type(field.type)}," for field in fields]
        lines += ["}", f"impl Default for {name} {{", "    fn default() -> Self { unsafe { std::mem::zeroed() } }", "}"]
    lines += ["", f'#[link(name = "{header.library}")]', 'extern "C" {']
    lines += [f"    pub fn {name}{_signature(it)};" for name, it in header.functions.items()]
    return re.sub(r"\n{3,}", "\n\n", "\n".join([*lines, "}", ""]))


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
