"""Godot is GDScript's type checker."""

from harness import HARNESS
from projects import DEMO, make_project, run, run_cleanly


def test_the_addon_and_the_demo_are_typed_and_give_no_warning(tmp_path):
    project = make_project(tmp_path / "project", DEMO)
    scripts = len(list(project.rglob("*.gd")))
    assert f"COMPILED {scripts}\n" in run_cleanly(project, "-s", HARNESS / "check_types.gd", "--", "res://")

    (project / "addons/untyped.gd").write_text("extends Node\nvar number = 1\n")
    assert "has no static type" in run(project, "-s", HARNESS / "check_types.gd", "--", "res://addons").stdout
