"""The story of docs/examples is the same natively, under node and in Chromium, and its saves cross between them."""

import subprocess

import pytest
from bench_speed import HOSTS, WORKLOADS, measure
from hosts import EXAMPLE, STORY, build_native, run


def second_half(story):
    return story[story.index("loaded the save") :]


def test_node_tells_the_story_from_the_checkout(told_in_c):
    assert "state hash" in told_in_c
    assert run("node", EXAMPLE / "guards.mjs", STORY) == told_in_c


def test_saves_cross_between_native_node_and_chromium(c_host, told_in_c, project, serve, visit):
    programs = {"native": [c_host, STORY], "node": ["node", project / "guards.mjs", project.parent / "guards"]}
    address = f"{serve(project.parent)}/js/index.html"

    def told_in_chromium(query=""):
        page = visit(address + query)
        page.get_by_role("link").wait_for()
        return page, page.locator("pre").text_content()

    for name, program in programs.items():
        assert run(*program, "--save", project / f"{name}.save") == told_in_c
    page, story = told_in_chromium()
    assert story == told_in_c
    with page.expect_download() as download:
        page.get_by_role("link").click()
    download.value.save_as(project / "chromium.save")

    for save in (project / f"{name}.save" for name in (*programs, "chromium")):
        assert save.read_bytes() == (project / "native.save").read_bytes()
        for program in programs.values():
            assert run(*program, "--resume", save) == second_half(told_in_c)
        assert told_in_chromium(f"?resume={save.name}")[1] == second_half(told_in_c)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [([], "usage: "), ([STORY, "--save"], "usage: "), ([STORY, "--resume", STORY / "thief.json"], "save")],
)
def test_the_example_names_a_mistake_in_one_line(arguments, message):
    finished = subprocess.run(["node", EXAMPLE / "guards.mjs", *arguments], capture_output=True, text=True, check=False)
    assert (finished.returncode, finished.stdout, finished.stderr.count("\n")) == (2, "", 1)
    assert message in finished.stderr


def test_both_hosts_of_the_benchmark_do_the_same_work(tmp_path):
    """This is also the test of Brains and neighbors, whose kernels use WebAssembly's own vectors."""
    native = build_native(HOSTS / "host.c", tmp_path)
    for archetype in WORKLOADS.values():
        measure(native, archetype, runs=1)
