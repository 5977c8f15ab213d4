"""A scripted thief plays the demo, by the input actions that a person's keys and mouse give."""

import re

import pytest
from harness import HARNESS, list_tests, run_test
from projects import DEMO, HERE, ROOT, make_project

PLAYS = HERE / "demo"
SAVE, GO_ON = "saving_test.gd:test_save_in_combat", "saving_test.gd:test_go_on_from_the_save"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return make_project(tmp_path_factory.mktemp("demo") / "project", DEMO, HARNESS, PLAYS)


@pytest.mark.parametrize("test", [test for test in list_tests(PLAYS) if test not in (SAVE, GO_ON)])
def test_play(project, test, tmp_path):
    run_test(project, test, tmp_path)


def test_a_fight_goes_on_in_a_new_process(project, tmp_path):
    run_test(project, SAVE, tmp_path)
    run_test(project, GO_ON, tmp_path)


def test_every_line_of_the_kit_has_a_subtitle():
    kit = "".join(path.read_text("utf-8") for path in (ROOT / "modules/stock/kits/stealth").glob("*.plist"))
    lines = {line for bark in re.findall(r'"bark: \d+ ([^"]*)"', kit) for line in re.findall(r"[a-z_]+", bark)}
    worded = re.findall(r'^\t&"(\w+)": "', (DEMO / "hud/subtitles.gd").read_text("utf-8"), re.MULTILINE)
    assert lines and set(worded) == lines
