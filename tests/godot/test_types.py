"""Godot is GDScript's type checker."""

import re

from harness import HARNESS
from projects import DEMO, ROOT, make_project, run, run_cleanly


def test_the_addon_the_demo_and_the_manuals_scripts_are_typed_and_give_no_warning(tmp_path):
    pages = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/**/*.md"))
    examples = re.findall(r"^```gdscript\n(.*?)^```$", pages, re.MULTILINE | re.DOTALL)
    assert examples
    project = make_project(tmp_path / "project", DEMO)
    for index, example in enumerate(examples):
        (project / f"example_{index}.gd").write_text(example, "utf-8")
    check = ["-s", HARNESS / "check_types.gd", "--", "res://"]
    assert f"COMPILED {len(list(project.rglob('*.gd')))}\n" in run_cleanly(project, *check)

    (project / "untyped.gd").write_text("extends Node\nvar number = 1\n")
    assert "has no static type" in run(project, *check).stdout
