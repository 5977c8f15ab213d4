"""Runs the tests that are written in GDScript, each in a Godot of its own."""

import re

from projects import HERE, TROUBLE, run

HARNESS = HERE / "harness"


def list_tests(folder):
    """Each `func test_...` of the folder's *_test.gd files, as FILE:METHOD."""
    return [
        f"{path.name}:{method}"
        for path in sorted(folder.glob("*_test.gd"))
        for method in re.findall(r"^func (test_\w+)", path.read_text(), re.MULTILINE)
    ]


def run_test(project, test, home):
    """Fails on any error, warning or leak that the test did not expect. Its user:// lies in `home`."""
    file, method = test.split(":")
    options = ["--fixed-fps", "60", "--quit-after", "200000", "-s", "run.gd", "--", f"res://{file}", method]
    result = run(project, *options, home=home)
    lines = result.stdout.splitlines()
    expected = [line.removeprefix("EXPECT ") for line in lines if line.startswith("EXPECT ")]
    trouble = [line for line in lines if TROUBLE.search(line)]
    surprises = [line for line in trouble if not any(text in line for text in expected)]
    missing = [text for text in expected if not any(text in line for line in trouble)]
    assert (result.returncode, surprises, missing) == (0, [], []) and "PASSED" in lines, result.stdout[-6000:]
    return result.stdout
