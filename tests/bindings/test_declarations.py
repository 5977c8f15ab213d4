"""The generated declarations are fresh, keep the header's comments, and have the C compiler's layout."""

import html
import re
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

import pytest
from generate import csharp, lua, outputs, read_headers, rust
from generate.csharp import pascal_case
from generate.header import Header, read_header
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


AWKWARD = read_header(
    """/* Is a < b && c > d, <b>bold</b>, &amp; or *starred*, as in [this](that), _it_, ~~that~~ or \\n? */
typedef struct mst_pair {
    float first; /* It is `out[at[i]] < 2 && *p`, or ]=] with "quotes". */
} mst_pair;
/* A group. */
enum { MST_A_ONE = 1, MST_A_TWO = 2 };
/* Another group. */
enum {
    MST_B_ONE = 1 /* # Its own words. */
};
/* Wherever these lines break, none is a list: """
    + "word - word + word 1. " * 40
    + """See mst_pair and mst_missing. */
MST_API void mst_take(const mst_pair* pair);
"""
)


def test_every_declaration_has_a_comment() -> None:
    for it in (DECLARED, DECLARED_BY_DEBUGGER):
        names = [*it.handles, *it.aliases, *it.structs, *it.callbacks, *it.functions, *it.constants]
        assert [name for name in names if not it.paragraphs(name)] == []


def test_a_constant_has_its_own_comment_and_its_groups() -> None:
    assert AWKWARD.paragraphs("MST_A_TWO") == ["A group."]
    assert AWKWARD.paragraphs("MST_B_ONE") == ["# Its own words.", "Another group."]


def words(text: str) -> str:
    """As a reader sees them, whatever the font, the line breaks and the style of the quotation marks."""
    return " ".join(text.translate(str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"", "`")).split())


def comments_of(header: Header) -> dict[str, str]:
    return {name: words(" ".join(header.paragraphs(name))) for name in header.comments | header.group_comments}


def csharp_docs(tools: Tools, header: Header, folder: Path) -> dict[str, str]:
    """What the compiler writes for an editor's tooltips. C# has no aliases, and a class only for an owned handle."""
    (folder / "Native.cs").write_text(csharp.declarations(header, "Native"))
    flags = ["-unsafe", "-target:library", "-warnaserror", "-nowarn:1591", f"-doc:{folder}/docs.xml"]
    tools.run("mcs", *flags, folder / "Native.cs")
    members = ElementTree.parse(folder / "docs.xml").iter("member")
    found = {re.sub(r"^.:Mindstack\.|\(.*", "", it.attrib["name"]): "".join(it.itertext()) for it in members}

    def spelled(name: str) -> str:
        if name in header.functions:
            return f"Native.{name}"
        if name in header.constants:
            return f"Mst.{pascal_case(name[4:])}"
        return ".".join(map(pascal_case, name.split("."))) + "Handle" * (name in header.handles)

    return {name: found[spelled(name)] for name in comments_of(header) if spelled(name) in found}


def rust_docs(tools: Tools, header: Header, folder: Path) -> dict[str, str]:
    """What the pages that rustdoc makes show."""
    (folder / "sys.rs").write_text(rust.declarations(header))
    rustdoc = ["rustdoc", "--edition=2021", folder / "sys.rs"]
    tools.run(*rustdoc, "--deny=warnings", "--out-dir", folder)
    assert "running 0 tests" in tools.run(*rustdoc, "--test")
    found = {}
    for name in comments_of(header):
        item, _, field = name.partition(".")
        (page,) = folder.glob(f"sys/*.{item}.html")
        start = f'id="structfield.{identifier(field)}"' if field else "top-doc"
        block = re.search(rf'{start}.*?<div class="docblock">(.*?)</div>', page.read_text(), re.DOTALL)
        found[name] = html.unescape(re.sub(r"<[^>]*>", "", block[1])) if block else ""
    return found


@pytest.mark.parametrize("header", [DECLARED, AWKWARD], ids=["real", "awkward"])
@pytest.mark.parametrize("docs", [csharp_docs, rust_docs])
def test_each_languages_own_tool_shows_the_comments(
    tools: Tools, docs: Callable[[Tools, Header, Path], dict[str, str]], header: Header, tmp_path: Path
) -> None:
    expected = comments_of(header)
    if docs is csharp_docs:
        unowned = [name for name in header.handles if f"{name}_destroy" not in header.functions]
        expected = {name: text for name, text in expected.items() if name not in [*header.aliases, *unowned]}
    assert {name: words(text) for name, text in docs(tools, header, tmp_path).items()} == expected


@pytest.mark.parametrize("header", [DECLARED, AWKWARD], ids=["real", "awkward"])
def test_luajit_accepts_the_declarations_with_their_comments(tools: Tools, header: Header, tmp_path: Path) -> None:
    spy = 'local real = require("ffi").cdef; require("ffi").cdef = function(code) real(code); print(code) end\n'
    (tmp_path / "declared.lua").write_text(spy + lua.declarations(header))
    given = read_header(tools.run("luajit", tmp_path / "declared.lua"))
    assert given.comments == header.comments
    assert given.group_comments == {name: it for name, it in header.group_comments.items() if name not in header.macros}


def test_javascript_documents_its_records_but_not_the_functions_that_a_browser_would_download() -> None:
    files = {path.name: words(text.replace("\n *", " ")) for path, text in outputs().items()}
    for name in ("mst_command", "mst_command.number"):
        assert words(DECLARED.comments[name]) in files["records.js"]
    assert words(DECLARED.comments["mst_world_tick"]) not in files["declarations.js"]
