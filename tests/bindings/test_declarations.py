"""The generated declarations are fresh, and each language lays them out as the C compiler does."""

import pytest
from generate import outputs, read_headers
from generate.csharp import pascal_case
from generate.header import read_header
from generate.rust import identifier
from installation import Tools

DECLARED, DECLARED_BY_DEBUGGER = read_headers()
FIELDS = [(struct, field.name) for struct, fields in DECLARED.structs.items() for field in fields]
LABELS = [
    *(f"size of {struct}" for struct in DECLARED.structs),
    *(f"{what} of {struct}.{field}" for struct, field in FIELDS for what in ("offset", "size")),
    *DECLARED.constants,
]


def probe(statement, struct_size, field_offset, field_size, constant):
    """Statements that print a number for each of LABELS. The other arguments give the expressions."""
    expressions = [
        *map(struct_size, DECLARED.structs),
        *(measure(*pair) for pair in FIELDS for measure in (field_offset, field_size)),
        *map(constant, DECLARED.constants),
    ]
    return "\n".join(statement.replace("VALUE", each) for each in expressions)


def measure_c(tools, folder):
    body = probe(
        'printf("%d\\n", (int)VALUE);',
        "sizeof({})".format,
        "offsetof({}, {})".format,
        "sizeof((({}*)0)->{})".format,
        str,
    )
    (folder / "layout.c").write_text(f"#include <mindstack.h>\n#include <stdio.h>\nint main(void) {{ {body} }}\n")
    return tools.run(tools.build_c(folder / "layout.c"))


def measure_csharp(tools, folder):
    body = probe(
        "System.Console.WriteLine(VALUE);",
        lambda struct: f"sizeof({pascal_case(struct)})",
        lambda struct, field: f"(byte*)&{struct}.{pascal_case(field)} - (byte*)&{struct}",
        lambda struct, field: f"(byte*)(&{struct}.{pascal_case(field)} + 1) - (byte*)&{struct}.{pascal_case(field)}",
        lambda name: f"Mst.{pascal_case(name[4:])}",
    )
    variables = "".join(f"var {struct} = new {pascal_case(struct)}();" for struct in DECLARED.structs)
    # Prelinking finds each function in the library, and proves that its signature can be marshalled.
    body += "System.Runtime.InteropServices.Marshal.PrelinkAll(typeof(Native));"
    (folder / "Layout.cs").write_text(
        f"using Mindstack; unsafe class Layout {{ static void Main() {{ {variables} {body} }} }}"
    )
    return tools.run_csharp("Layout", [folder / "Layout.cs"])


def measure_rust(tools, folder):
    body = probe(
        "show(VALUE as usize);",
        "size_of::<{}>()".format,
        lambda struct, field: f"(addr_of!({struct}.{identifier(field)}) as usize - addr_of!({struct}) as usize)",
        lambda struct, field: f"size_of_val(&{struct}.{identifier(field)})",
        str,
    )
    variables = "".join(f"let {struct} = {struct}::default();" for struct in DECLARED.structs)
    (folder / "layout.rs").write_text(f"""
        #[path = "{tools.root}/capi/bindings/rust/src/sys.rs"] #[allow(dead_code)] mod sys;
        use {{std::mem::*, std::ptr::addr_of, sys::*}};
        fn show(number: usize) {{ println!("{{number}}"); }}
        fn main() {{ {variables} {body} }}""")
    tools.run("rustc", "--edition=2021", "-L", tools.library.parent, "--out-dir", folder, folder / "layout.rs")
    return tools.run(folder / "layout")


def measure_lua(tools, folder):
    types = {(struct, field.name): field.type for struct, fields in DECLARED.structs.items() for field in fields}
    body = probe(
        "print(VALUE)",
        'ffi.sizeof("{}")'.format,
        'ffi.offsetof("{}", "{}")'.format,
        lambda *pair: f'ffi.sizeof("{types[pair].name}{"*" * len(types[pair].pointers)}")',
        "mst.{}".format,
    )
    body += "".join(f"\nassert(mst.{name})" for name in DECLARED.functions)
    (folder / "layout.lua").write_text(f'local ffi, mst = require("ffi"), require("mindstack")\n{body}')
    return tools.run("luajit", folder / "layout.lua")


def labelled(output):
    return dict(zip(LABELS, map(int, output.split()), strict=True))


@pytest.fixture(scope="module")
def layout_in_c(tools, tmp_path_factory):
    return labelled(measure_c(tools, tmp_path_factory.mktemp("c")))


@pytest.mark.parametrize("measure", [measure_csharp, measure_rust, measure_lua])
def test_sizes_offsets_and_constants_equal_those_of_c(tools, layout_in_c, measure, tmp_path):
    assert labelled(measure(tools, tmp_path)) == layout_in_c


def test_the_fields_fill_each_struct(layout_in_c):
    """So the generator has missed none, and no compiler has padding to choose."""
    for struct, fields in DECLARED.structs.items():
        total = sum(layout_in_c[f"size of {struct}.{field.name}"] for field in fields)
        assert total == layout_in_c[f"size of {struct}"], struct


def test_every_exported_function_is_declared(debugger_tools: Tools) -> None:
    tools = debugger_tools
    for library, header in ((tools.library, DECLARED), (tools.debugger_library, DECLARED_BY_DEBUGGER)):
        symbols = tools.run("nm", "--dynamic", "--defined-only", library).splitlines()
        assert {line.split()[2].partition("@")[0] for line in symbols if " T " in line} == set(header.functions)


def test_the_debuggers_header_has_no_layout_that_would_go_unmeasured() -> None:
    assert not DECLARED_BY_DEBUGGER.structs
    assert not DECLARED_BY_DEBUGGER.constants


def test_the_generated_files_are_fresh():
    stale = [path.name for path, text in outputs().items() if path.read_text() != text]
    assert not stale, "run ./dev bindings"


@pytest.mark.parametrize(
    "code",
    [
        "typedef struct a { float b[3]; } a;",
        "typedef struct a { uint32_t b : 1; } a;",
        "typedef union a { float b; } a;",
        "enum { MST_A };",
        "MST_API long mst_a(void);",
        "MST_API void mst_a(const char* b, ...);",
    ],
)
def test_what_cannot_be_translated_is_refused_with_its_line(code):
    with pytest.raises(ValueError, match=r"^mindstack\.h:3:\d+: the bindings have no form"):
        read_header(f"/* Two\nlines. */\n{code}\n")
