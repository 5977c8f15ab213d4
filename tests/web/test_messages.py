"""The module is compiled for size, and handles exceptions in its own way. Its errors must still be the native ones."""

import json
from itertools import starmap

from hosts import PACKAGE, ROOT, run

import mindstack as ms
from mindstack import _core

IN_NODE = f"""
import {{ readFileSync }} from "node:fs";
import {{ init, Library }} from {json.dumps((PACKAGE / "src/index.js").as_uri())};
await init();
const verdicts = JSON.parse(readFileSync(process.argv[1])).map(([name, hex]) => {{
  const [library, contents] = [new Library(), Buffer.from(hex, "hex")];
  const findings = library.lint([{{ name, contents }}]).map((it) => [it.line, it.column, it.message, it.story]);
  try {{
    library.load(name, contents);
    return [findings, library.check().map((it) => it.message)];
  }} catch (error) {{
    return [findings, error.message];
  }}
}});
console.log(JSON.stringify(verdicts));
"""


def native_verdict(name, contents):
    library = ms.Library()
    rows = _core.lint(library._native, [(name, contents)], [], [], [], False)
    findings = [[it.line, it.column, it.message, it.story] for it in starmap(ms.Finding, rows)]
    try:
        library.load_text(name, contents)
    except ms.Error as error:
        return [findings, str(error)]
    return [findings, [it.message for it in library.check()]]


def test_whole_and_damaged_files_get_the_native_findings_and_errors(tmp_path):
    files = [(path.name, path.read_bytes()) for path in sorted(ROOT.glob("tests/lint/cases/*.plist"))]
    files += [(name, contents[: len(contents) // 2]) for name, contents in files[::4]]
    (tmp_path / "files.json").write_text(json.dumps([(name, contents.hex()) for name, contents in files]))
    expected = [native_verdict(*file) for file in files]
    assert {type(outcome) for _, outcome in expected} == {str, list}
    assert json.loads(run("node", "--input-type=module", "--eval", IN_NODE, tmp_path / "files.json")) == expected
