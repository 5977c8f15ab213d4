"""LuaJIT reads C itself, comments and all, once the preprocessor's part is done."""

from .header import Header

_LOAD = 'return ffi.load(os.getenv("MINDSTACK_LIBRARY") or "mindstack")'
_LOAD_BESIDE = """-- It lies beside the main library, and its file is named in the same way.
local before, after = (os.getenv("MINDSTACK_LIBRARY") or ""):match("^(.*)mindstack([^/\\\\]*)$")
return ffi.load((before or "") .. "{library}" .. (after or ""))"""


def declarations(header: Header) -> str:
    lines = [f"enum {{ {name} = {value} }};" for name, value in header.macros.items()]
    code = "\n\n".join([header.commented_code, "\n".join(lines)]).strip()
    # A comment such as "out[offsets[i]]" would end a plain long string.
    level = "="
    while f"]{level}]" in code:
        level += "="
    required = f'require("{header.included.library}")\n' if header.included else ""
    return f"""local ffi = require("ffi")
{required}
ffi.cdef([{level}[
{code}
]{level}])

{_LOAD_BESIDE.format(library=header.library) if header.included else _LOAD}
"""
