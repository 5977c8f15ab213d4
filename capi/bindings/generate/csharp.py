"""C# gets blittable structs, and a SafeHandle for each handle that has a _destroy function."""

from .header import Header, Signature, Type

_TYPES = {"char": "byte", "size_t": "UIntPtr", "int8_t": "sbyte", "uint8_t": "byte"}
_TYPES |= {
    f"{sign}int{bits}_t": sign + name for sign in ("", "u") for bits, name in ((16, "short"), (32, "int"), (64, "long"))
}
_KEYWORDS = {"base", "checked", "event", "fixed", "in", "lock", "object", "out", "params", "ref", "string"}
_SAFE_HANDLE = """
    public sealed class {name}Handle : SafeHandle
    {{
        public {name}Handle() : base(IntPtr.Zero, true) {{ }}
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected override bool ReleaseHandle() => Native.{c_name}_destroy(handle) == Mst.Ok;
    }}"""


def pascal_case(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def declarations(header: Header) -> str:
    owned = [name for name in header.handles if f"{name}_destroy" in header.functions]
    lines = ["using System;", "using System.Runtime.InteropServices;", "", "namespace Mindstack", "{"]
    lines += ["    public static class Mst", "    {"]
    lines += [
        f"        public const int {pascal_case(name[4:])} = {value};" for name, value in header.constants.items()
    ]
    lines += ["    }", *(_SAFE_HANDLE.format(name=pascal_case(name), c_name=name) for name in owned)]
    for name, fields in header.structs.items():
        lines += ["", "    [StructLayout(LayoutKind.Sequential)]"]
        lines += [f"    public unsafe partial struct {pascal_case(name)}", "    {"]
        lines += [f"        public {_type(header, field.type)} {pascal_case(field.name)};" for field in fields]
        lines += ["    }"]
    lines += [""]
    for name, signature in header.callbacks.items():
        lines += ["    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]"]
        lines += [f"    public unsafe delegate {_signature(header, pascal_case(name), signature, [])};"]
    lines += ["", "    public static unsafe class Native", "    {", '        const string Name = "mindstack";', ""]
    for name, signature in header.functions.items():
        safe = [] if name.endswith("_destroy") else owned
        lines += ["        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]"]
        lines += [f"        public static extern {_signature(header, name, signature, safe)};"]
    return "\n".join([*lines, "    }", "}", ""])


def _type(header: Header, type: Type) -> str:
    if type.name in header.handles:
        return "IntPtr" + "*" * (len(type.pointers) - 1)
    if type.name in header.callbacks:
        name = "IntPtr"  # A delegate would make its struct need marshalling.
    elif type.name in header.structs:
        name = pascal_case(type.name)
    else:
        name = header.aliases.get(type.name, type.name)
    return _TYPES.get(name, name) + "*" * len(type.pointers)


def _signature(header: Header, name: str, signature: Signature, safe_handles: list[str]) -> str:
    parameters = []
    for parameter, type in signature.parameters:
        if type.name in safe_handles:
            spelled = f"{'out ' if len(type.pointers) == 2 else ''}{pascal_case(type.name)}Handle"
        else:
            spelled = _type(header, type)
        parameters.append(f"{spelled} {'@' if parameter in _KEYWORDS else ''}{parameter}")
    return f"{_type(header, signature.result)} {name}({', '.join(parameters)})"
