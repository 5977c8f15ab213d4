"""Writes the declarations for C#, Rust, LuaJIT and JavaScript from mindstack.h and mindstack_debugger.h."""

from pathlib import Path

from . import csharp, javascript, lua, rust
from .header import Header, read_header

FOLDER = Path(__file__).resolve().parent.parent
HEADERS = FOLDER.parent / "include"


def read_headers() -> tuple[Header, Header]:
    """The main header, and the debugger's."""
    main = read_header((HEADERS / "mindstack.h").read_text())
    return main, read_header((HEADERS / "mindstack_debugger.h").read_text(), "mindstack_debugger", included=main)


def outputs() -> dict[Path, str]:
    """Each generated file, with what it should hold.

    The debugger's declarations stand apart, so that a program which does not use them never needs its library.
    """
    main, debugger = read_headers()
    return {
        FOLDER / "csharp/Native.cs": f"// {_notice(main)}\n{csharp.declarations(main, 'Native')}",
        FOLDER
        / "csharp/NativeDebugger.cs": f"// {_notice(debugger)}\n{csharp.declarations(debugger, 'NativeDebugger')}",
        FOLDER / "rust/src/sys.rs": f"//! {_notice(main)}\n{rust.declarations(main)}",
        FOLDER / "rust/src/sys/debugger.rs": f"//! {_notice(debugger)}\n{rust.declarations(debugger)}",
        FOLDER / "lua/mindstack.lua": f"-- {_notice(main)}\n{lua.declarations(main)}",
        FOLDER / "lua/mindstack/native_debugger.lua": f"-- {_notice(debugger)}\n{lua.declarations(debugger)}",
        FOLDER / "js/src/native/declarations.js": f"// {_notice(main)}\n{javascript.declarations(main)}",
        FOLDER / "js/src/native/records.js": f"// {_notice(main)}\n{javascript.records(main)}",
    }


def _notice(header: Header) -> str:
    return f"Generated from {header.library}.h, which documents every name. Do not edit: run `./dev bindings`."
