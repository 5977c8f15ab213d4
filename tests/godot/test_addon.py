import re

import pytest
from harness import HARNESS, list_tests, run_test
from projects import HERE, ROOT, SOURCES, make_project

CASES = HERE / "cases"
MANUAL = ROOT / "docs/guide/godot.md"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """It has a global class for each name that the addon uses inside a script. In a type hint, the global one wins."""
    folder = tmp_path_factory.mktemp("cases") / "project"
    scripts = "".join(path.read_text("utf-8") for path in (SOURCES / "addon").rglob("*.gd"))
    folder.mkdir()
    for name in set(re.findall(r"^(?:enum|class|const) ([A-Z][a-z]\w*)", scripts, re.MULTILINE)):
        (folder / f"rival_{name}.gd").write_text(f"class_name {name}\nextends Control\n")
    (camera,) = re.findall(r"^```plist\n(.*?)^```$", MANUAL.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    (folder / "manual").mkdir()
    (folder / "manual/camera.plist").write_text(camera, "utf-8")
    return make_project(folder, HARNESS, CASES)


@pytest.mark.parametrize("test", list_tests(CASES))
def test_case(project, test, tmp_path):
    run_test(project, test, tmp_path)


@pytest.mark.parametrize(
    "body",
    [
        "check(true)\n\tvar nothing = null\n\tnothing.free()",
        "check(true)\n\tNode.new()",
        "check(true)\n\tpush_warning('odd')",
        "check(true)\n\texpect('never printed')",
        "check(false)",
        "pass",
    ],
    ids=["script error", "leak", "warning", "missing error", "false check", "no check"],
)
def test_the_harness_fails_a_bad_test(project, body, tmp_path):
    (project / "bad.gd").write_text(f'extends "res://test.gd"\nfunc test_it():\n\t{body}\n')
    with pytest.raises(AssertionError, match=r"PASSED|FAILED"):
        run_test(project, "bad.gd:test_it", tmp_path)
