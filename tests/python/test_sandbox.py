import gc
import json
import os
import queue
import re
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import mindstack as ms
from mindstack._cli import _account, main
from mindstack._tools.sandbox import SHIPPED_SCENES

RUNGS = ["Idle", "Suspicious", "Searching", "AgitatedSearching", "Combat"]


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(*words):
        code = main([str(word) for word in words])
        return code, *capsys.readouterr()

    return call


def write_scene(actors, **sections):
    Path("s.json").write_text(json.dumps({"mindstack": 1, "scenes": {"s": {"actors": actors}}, **sections}, indent=1))
    return "s.json"


def test_the_heist_is_told_as_a_short_story(command):
    code, out, err = command("run", "heist", "--html", "heist.html")
    assert (code, err) == (0, "")
    assert re.search(r"threw a stone.*heard a clatter.*gave chase.*lost the trail.*settled down", out, re.DOTALL)
    assert "Ada, Bram, Cole and the cook are in Idle." in out
    assert len(out.splitlines()) < 50
    assert Path("heist.html").read_text(encoding="utf-8").lower().startswith("<!doctype html>")


def test_the_colony_is_told_whole_and_a_copy_lints_clean(command):
    code, out, err = command("run", "colony")
    assert (code, err) == (0, "")
    day = r"rang for work.*finished crate.*Raiders!.*ran for the sandbags.*brought down.*all-clear.*fell asleep"
    assert re.search(day, out, re.DOTALL)
    assert all(deed in out for deed in ("shouldered a crate", "remembered where", "fell out with", "dress the wounds"))
    assert "more lines" not in out
    assert "nullAI" not in out
    assert command("new", "mine", "--from", "colony")[0] == 0
    assert command("lint", "--strict", "mine")[0] == 0


def test_json_has_the_time_in_each_state(command):
    result = json.loads(command("run", "heist", "--json")[1])
    assert all(result["states"][rung] > 1 for rung in RUNGS)
    assert result["stacks"]["Ada"] == ["Idle"]
    assert (result["seconds"], result["counts"]["faults"]) == (180, 0)


@pytest.mark.parametrize("scene", SHIPPED_SCENES)
def test_a_copy_that_is_saved_and_resumed_on_threads_ends_like_the_original(command, scene):
    whole = json.loads(command("run", scene, "--seconds", 40, "--seed", 3, "--json")[1])
    assert command("new", "my copy", "--from", scene)[0] == 0
    assert command("run", f"my copy/{scene}.plist", "--seconds", 30, "--seed", 3, "--save", "half")[::2] == (0, "")
    rest = json.loads(command("run", "my copy", "--resume", "half", "--seconds", 10, "--threads", 2, "--json")[1])
    assert {**rest, "story": None} == {**whole, "story": None}
    assert json.loads(command("run", scene, "--seconds", 40, "--json")[1])["hash"] != whole["hash"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["run", "hiest"], "the shipped scenes are heist, patrol, convoy, village, colony, arena, manor"),
        (["run", "patrol", "--seconds", "nan"], "from 0 to 1e9 seconds"),
        (["run", "patrol", "--seed", "-1"], "seed"),
        (["run", "patrol", "--threads", "0"], "threads must be from 1 to 256"),
        (["run", "patrol", "--name", "other"], "name one of: patrol"),
        (["run", "patrol", "--html", "no/page.html"], "its folder is missing"),
        (["run", "patrol", "--resume", "s.json"], "s.json: "),
        (["run", "patrol", "--resume", "absent"], "cannot read 'absent'"),
        (["run", "patrol", "--save", "x", "--html", "x"], "would replace"),
        (["run", "s.json", "--save", "s.json"], "would replace"),
        (["run", "s.json"], "s.json:7:19: error: there is no archetype or State 'gaurd'; did you mean 'guard'?"),
        (["new", "."], "is in the way"),
        (["new", "fresh", "--from", "absent"], "there is no file or folder 'absent'"),
    ],
)
def test_unusable_input_is_refused_and_nothing_is_written(command, words, message):
    write_scene({"a": {"archetype": "gaurd", "at": [0, 0]}})
    code, out, err = command(*words)
    assert (code, out) == (2, "")
    assert message in err
    assert [path.name for path in Path().iterdir()] == ["s.json"]


def test_a_file_takes_only_the_machines_beside_it_that_it_names(command):
    Path("first.plist").write_text('{ GLOBAL = { UPDATE = ("switchAITo: second.plist"); }; }')
    Path("second.plist").write_text('{ GLOBAL = { ENTER = ("say: got here"); }; }')
    Path("broken.plist").write_text("{ oops")
    code, out, err = command("run", write_scene({"a": {"archetype": "first", "at": [0, 0]}}), "--seconds", 1)
    assert (code, err) == (0, "")
    assert "A got here." in out


def test_a_fault_is_located_and_gives_the_exit_code_1(command):
    machines = {"loop": {"GLOBAL": {"UPDATE": ["setStateTo: A"]}, "A": {"ENTER": ["setStateTo: A"]}}}
    code, out, err = command("run", write_scene({"a": {"archetype": "loop", "at": [0, 0]}}, machines=machines))
    assert code == 1
    assert "1 fault." in out
    assert re.match(r"s\.json:\d+: fault in loop: .* \(a, first at 0:00\)", err)


def test_a_name_stays_text(command):
    name = "</script><b>\x1b[2J"
    scene = write_scene({name: {"archetype": "guard", "at": [0, 0]}})
    _, out, _ = command("run", scene, "--seconds", 1, "--html", "page.html")
    assert "</script><b>\\x1b[2J is in Idle." in out
    assert "</script><b>" not in Path("page.html").read_text(encoding="utf-8")


def test_a_long_run_shows_a_bar_on_a_terminal_only(command, monkeypatch):
    monkeypatch.setattr(_account.ProgressBar, "_DELAY", 0)
    assert command("run", "patrol", "--seconds", 2)[2] == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert re.fullmatch(r"(\r\[#*\.*\] +\d+%, \d+:\d\d left *)+\r +\r", command("run", "patrol", "--seconds", 2)[2])


def test_watch_runs_again_after_each_edit_even_a_broken_one(command):
    scene = write_scene({"first": {"archetype": "guard", "at": [0, 0]}})
    words = [sys.executable, "-m", "mindstack", "run", scene, "--watch", "--seconds", "1"]
    environment = {**os.environ, "PYTHONPATH": str(Path(ms.__file__).parents[1])}
    lines = queue.Queue()

    def next_run():
        return "".join(iter(lambda: lines.get(timeout=60), f"Watching {scene}; Ctrl-C ends.\n"))

    def edit(archetype):
        Path("draft").write_text(re.sub("gaurd|guard", archetype, Path(scene).read_text()))
        shutil.move("draft", scene)

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(words, env=environment, encoding="utf-8", **pipes) as child:
        reader = threading.Thread(target=lambda: [lines.put(line) for line in child.stdout])
        reader.start()
        try:
            assert "First is in Idle." in next_run()
            edit("gaurd")
            assert "did you mean 'guard'?" in next_run()
            edit("enemy")
            assert "First is in Patrol." in next_run()
        finally:
            child.terminate()
            reader.join()


def test_a_run_can_be_stepped_and_its_world_changed():
    run = ms.Sandbox("heist")
    assert {run.world.text(name) for name in run.step()["name"]} == {"walkTo", "turnTo"}
    run.actors["Cole"].set_alert_level(12)
    assert run.run(1).states["Searching"] == 1
    assert run.summary.hash == run.world.state_hash()
    with pytest.raises(ms.ArgumentError, match="not set to record"):
        run.to_html()
    world = run.world
    del run
    gc.collect()
    world.tick(0.1)
    assert len(world.agents()) == 5


def test_a_python_state_plays_in_a_scene_and_is_saved():
    library = ms.scene_library("patrol")

    @library.state(tuning={"patrol_turn_rate": 0, "patrol_radius": 0})
    class Patrol(ms.State):
        thinks = 0

        def think(self, ctx):
            self.thinks += 1
            if self.thinks == 45:
                raise LookupError("from a State")

    run = ms.Sandbox(library)
    run.run(1)
    copy = ms.Sandbox.resume(library, run.save())
    with pytest.raises(LookupError, match="from a State"):
        copy.run()
    assert (copy.summary.seconds, copy.summary.counts["faults"]) == (1.5, 3)
    copy.world.close()
    with pytest.raises(ms.ArgumentError, match="closed"):
        copy.step()


def test_a_variant_changes_the_outcome():
    blind = ms.scene_library("heist").variant({"archetypes": {"watchman": {"sight": {"range": 0}}}})
    assert "Combat" not in ms.Sandbox(blind, narrate=False).run(80).states


def test_floors_and_walking_distances():
    floors = (("A.^", "###", "..."), ("B.v", "###", "..."))
    run = ms.Sandbox(ms.Library({"scenes": {"s": {"floors": [list(rows) for rows in floors], "storey_height": 4}}}))
    assert (run.floors, run.map, run.storey_height) == (floors, floors[0], 4)
    assert run.actors["stair head 1"].position == (2.5, 0.5, 4)
    assert run.walking_distance((0.5, 0.5, 0), (0.5, 0.5, 4)) == pytest.approx(2 + 1.5 * 4 + 2)
    assert run.walking_distance((0.5, 0.5, 0), (0.5, 2.5, 0)) is None
    assert ms.Sandbox("convoy").floors == ms.Sandbox("convoy").map == ()


def test_a_steered_thief_goes_on_from_a_save_and_is_caught():
    run = ms.Sandbox("heist")
    thief = run.actors["the thief"]
    run.steer(thief, (1, 0, 0), "sneak")
    run.run(1)
    assert thief.position == pytest.approx((2.5 + 0.7 * 2, 2.5, 0), abs=1e-3)
    assert run.status(thief) == ms.ActorStatus(is_steered=True, is_hidden=False, hits_taken=0, health=3, at_hand=None)
    assert run.interact(thief) is None
    resumed = ms.Sandbox.resume("heist", run.save())
    assert resumed.run(40) == run.run(40)
    assert run.summary.counts["catches"] == 1
    with pytest.raises(ms.StaleAgentError):
        run.stop_steering(thief)


def test_steering_refuses_what_it_cannot_do():
    run, other = ms.Sandbox("manor"), ms.Sandbox("manor")
    thief = run.actors["the thief"]
    for call, words in [
        (lambda: run.steer(thief, (1, 0, 0), "fly"), "walk, run or sneak, not 'fly'"),
        (lambda: run.steer(run.actors["door 1"], (1, 0, 0)), "door 1 is a fixture"),
        (lambda: run.interact(thief), "the thief is not steered"),
        (lambda: other.status(thief), "of another World"),
    ]:
        with pytest.raises(ms.ArgumentError, match=words):
            call()
