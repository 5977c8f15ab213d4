"""The generated declarations are fresh, and agree with the WebAssembly compiler."""

import json

import pytest
from generate import javascript, outputs, read_headers
from generate.header import read_header
from hosts import PACKAGE, ROOT, run

HEADER = read_headers()[0]
DECLARATIONS = ROOT / "capi/bindings/js/src/native/declarations.js"


def test_the_declarations_are_fresh():
    ours = {path: text for path, text in outputs().items() if path.suffix == ".js"}
    assert DECLARATIONS in ours
    assert [path for path, text in ours.items() if path.read_text() != text] == [], "run ./dev bindings"


def evaluate(expression):
    script = f"import * as declared from {json.dumps(DECLARATIONS.as_uri())}; console.log(JSON.stringify({expression}))"
    return json.loads(run("node", "--input-type=module", "--eval", script))


def test_every_size_offset_and_constant_is_the_compilers(tmp_path):
    declared = evaluate("declared")
    facts = [f"{name} == {declared[name]}" for name in HEADER.constants]
    for struct, fields in HEADER.structs.items():
        layout = declared["structs"][struct]
        facts += [f"sizeof({struct}) == {layout['size']}"]
        for name, _ in fields:
            field = layout["fields"][name]
            facts += [
                f"offsetof({struct}, {name}) == {field['offset']}",
                f"sizeof((({struct}*)0)->{name}) == {field['size']}",
            ]
    source = tmp_path / "layout.c"
    check = ["emcc", "-fsyntax-only", f"-I{ROOT}/capi/include", source]
    source.write_text("#include <mindstack.h>\n" + "".join(f'_Static_assert({fact}, "");\n' for fact in facts))
    run(*check)

    source.write_text(source.read_text() + '_Static_assert(sizeof(void*) == 8, "");\n')
    with pytest.raises(AssertionError, match="static assertion failed"):
        run(*check)


def test_the_module_exports_the_header_and_little_else():
    module = f"new WebAssembly.Module(fs.readFileSync({json.dumps(str(PACKAGE / 'mindstack.wasm'))}))"
    names = run("node", "--print", f"WebAssembly.Module.exports({module}).map((it) => it.name).join(' ')").split()
    assert {name for name in names if name.startswith("mst_")} == set(HEADER.functions)
    assert len(names) < len(HEADER.functions) + 16


def test_a_comment_goes_to_the_name_that_it_is_about():
    header = read_header("""/* ---- A heading ---- */
/* Two
 * lines. */
typedef struct mst_pair {
    float first; /* At the end. */
    /* Above. */
    float second;
    float third;
} mst_pair;""")
    assert header.comments == {"mst_pair": "Two lines.", "mst_pair.first": "At the end.", "mst_pair.second": "Above."}


def test_a_struct_by_value_is_refused():
    header = read_header("typedef struct mst_one { float x; } mst_one; void mst_take(mst_one one);")
    with pytest.raises(ValueError, match="mst_one by value"):
        javascript.declarations(header)
