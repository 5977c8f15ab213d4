"""LuaJIT reads C itself, once the preprocessor's part is done."""

from .header import Header

_LOAD = 'return ffi.load(os.getenv("MINDSTACK_LIBRARY") or "mindstack")'
_LOAD_BESIDE = """-- It lies beside the main library, and its file is named in the same way.
local before, after = (os.getenv("MINDSTACK_LIBRARY") or ""):match("^(.*)mindstack([^/\\\\]*)$")
return ffi.load((before or "") .. "{library}" .. (after or ""))"""


def declarations(header: Header) -> str:
    lines = [f"enum {{ {name} = {value} }};" for name, value in header.macros.items()]
    lines += [line.rstrip() for line in header.code.splitlines() if line.strip()]
    code = "\n".join(lines)
    required = f'require("{header.included.library}")\n' if header.included else ""
    return f"""local ffi = require("ffi")
{required}
ffi.cdef([[
{code}
]])

{_LOAD_BESIDE.format(library=header.library) if header.included else _LOAD}
"""
