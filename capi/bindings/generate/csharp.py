"""C# gets blittable structs, and a SafeHandle for each handle that has a function to free it."""

from xml.sax.saxutils import escape

from .header import Header, Signature, Type
from .prose import marked_up, wrapped

_TYPES = {"char": "byte", "size_t": "UIntPtr", "int8_t": "sbyte", "uint8_t": "byte"}
_TYPES |= {
    f"{sign}int{bits}_t": sign + name for sign in ("", "u") for bits, name in ((16, "short"), (32, "int"), (64, "long"))
}
_KEYWORDS = {"base", "checked", "event", "fixed", "in", "lock", "object", "out", "params", "ref", "string"}
_SAFE_HANDLE = """\
    public class {name}Handle : SafeHandle
    {{
        public {name}Handle() : base(IntPtr.Zero, true) {{ }}
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected override bool ReleaseHandle() => {natives}.{free}(handle) == Mst.Ok;
    }}"""


def pascal_case(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def declarations(header: Header, natives: str) -> str:
    """`natives` names the class of the functions."""
    owned = {name: free for each in header.with_included() for name, free in _freeing_functions(each).items()}
    lines = ["using System;", "using System.Runtime.InteropServices;", "", "namespace Mindstack", "{"]
    constants = []
    for name, value in header.constants.items():
        constants += [*_docs(header, name, 2), f"        public const int {pascal_case(name[4:])} = {value};"]
    if constants:
        lines += ["    public static partial class Mst", "    {", *constants, "    }"]
    for name, free in _freeing_functions(header).items():
        lines += ["", *_docs(header, name, 1), _SAFE_HANDLE.format(name=pascal_case(name), natives=natives, free=free)]
    for name, fields in header.structs.items():
        lines += ["", *_docs(header, name, 1), "    [StructLayout(LayoutKind.Sequential)]"]
        lines += [f"    public unsafe partial struct {pascal_case(name)}", "    {"]
        for field in fields:
            lines += _docs(header, f"{name}.{field.name}", 2)
            lines += [f"        public {_type(header, field.type)} {pascal_case(field.name)};"]
        lines += ["    }"]
    lines += [""] if header.callbacks else []
    for name, signature in header.callbacks.items():
        lines += [*_docs(header, name, 1), "    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]"]
        lines += [f"    public unsafe delegate {_signature(header, pascal_case(name), signature, [])};"]
    lines += ["", f"    public static unsafe class {natives}", "    {"]
    lines += [f'        const string Name = "{header.library}";', ""]
    for name, signature in header.functions.items():
        safe = [] if name in owned.values() else list(owned)
        lines += [*_docs(header, name, 2), "        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]"]
        lines += [f"        public static extern {_signature(header, name, signature, safe)};"]
    return "\n".join([*lines, "    }", "}", ""]).replace("{\n\n", "{\n")


def _docs(header: Header, name: str, depth: int) -> list[str]:
    lines = []
    for tag, paragraph in zip(("summary", "remarks"), header.paragraphs(name), strict=False):
        text = marked_up(paragraph, escape, lambda code: f"<c>{escape(code)}</c>")
        lines += wrapped(f"<{tag}>{text}</{tag}>", "    " * depth + "/// ")
    return lines


def _freeing_functions(header: Header) -> dict[str, str]:
    """By the handle that each frees."""
    candidates = ((name, f"{name}_{verb}") for name in header.handles for verb in ("stop", "destroy"))
    return {name: function for name, function in candidates if function in header.functions}


def _type(header: Header, type: Type) -> str:
    headers = header.with_included()
    if any(type.name in each.handles for each in headers):
        return "IntPtr" + "*" * (len(type.pointers) - 1)
    if any(type.name in each.callbacks for each in headers):
        name = "IntPtr"  # A delegate would make its struct need marshalling.
    elif any(type.name in each.structs for each in headers):
        name = pascal_case(type.name)
    else:
        name = next((each.aliases[type.name] for each in headers if type.name in each.aliases), type.name)
    return _TYPES.get(name, name) + "*" * len(type.pointers)


def _signature(header: Header, name: str, signature: Signature, safe_handles: list[str]) -> str:
    parameters = []
    for parameter, type in signature.parameters:
        # A getter only lends its handle, which a SafeHandle would go on to free.
        is_lent = "_get_" in name and len(type.pointers) == 2
        if type.name in safe_handles and not is_lent:
            spelled = f"{'out ' if len(type.pointers) == 2 else ''}{pascal_case(type.name)}Handle"
        else:
            spelled = _type(header, type)
        parameters.append(f"{spelled} {'@' if parameter in _KEYWORDS else ''}{parameter}")
    return f"{_type(header, signature.result)} {name}({', '.join(parameters)})"
