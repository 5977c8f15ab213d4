"""Writes the declarations for C#, Rust and LuaJIT from mindstack.h."""

from pathlib import Path

from . import csharp, lua, rust
from .header import read_header

FOLDER = Path(__file__).resolve().parent.parent
HEADER = FOLDER.parent / "include/mindstack.h"
NOTICE = "Generated from mindstack.h, which documents every name. Do not edit: run `./dev bindings`."


def outputs(header_text: str) -> dict[Path, str]:
    """Each generated file, with what it should hold."""
    header = read_header(header_text)
    return {
        FOLDER / "csharp/Native.cs": f"// {NOTICE}\n{csharp.declarations(header)}",
        FOLDER / "rust/src/sys.rs": f"//! {NOTICE}\n{rust.declarations(header)}",
        FOLDER / "lua/mindstack.lua": f"-- {NOTICE}\n{lua.declarations(header)}",
    }
