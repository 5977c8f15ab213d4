"""The editor plugin, in a headless editor, and the overlay."""

import pytest
from harness import HARNESS, list_tests, run_test
from projects import HERE, TROUBLE, copy_project, run

EDITOR = HERE / "editor"
OVERLAY = HERE / "overlay"
METHODS = [test.partition(":")[2] for test in list_tests(EDITOR)]


@pytest.fixture(scope="module")
def edited(tmp_path_factory):
    """A project, and the result of the one editor that has imported it and run the tests."""
    project = copy_project(tmp_path_factory.mktemp("editor") / "project", HARNESS, EDITOR, OVERLAY)
    return project, run(project, "--editor", "--quit-after", "5000", "--", *METHODS)


def test_the_editor(edited):
    _, result = edited
    failed = [method for method in METHODS if f"PASSED {method}\n" not in result.stdout]
    assert (result.returncode, failed) == (0, []) and not TROUBLE.search(result.stdout), result.stdout


@pytest.mark.parametrize("test", list_tests(OVERLAY))
def test_the_overlay(edited, test, tmp_path):
    project, _ = edited
    run_test(project, test, tmp_path)
