import pytest
from harness import HARNESS, list_tests, run_test
from projects import HERE, make_project

CASES = HERE / "cases"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return make_project(tmp_path_factory.mktemp("cases") / "project", HARNESS, CASES)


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
