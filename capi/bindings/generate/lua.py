"""LuaJIT reads C itself, once the preprocessor's part is done."""

from .header import Header


def declarations(header: Header) -> str:
    lines = [f"enum {{ {name} = {value} }};" for name, value in header.macros.items()]
    lines += [line.rstrip() for line in header.code.splitlines() if line.strip()]
    code = "\n".join(lines)
    return f"""local ffi = require("ffi")

ffi.cdef([[
{code}
]])

return ffi.load(os.getenv("MINDSTACK_LIBRARY") or "mindstack")
"""
