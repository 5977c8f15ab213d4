"""Monitors, the debugger and labels, from Python. The page is tested in test_debugger_page.py."""

import json
import multiprocessing
import pickle
import re
import signal
import subprocess
import sys
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import mindstack as ms
from mindstack._tools.sandbox import SHIPPED_SCENES, scene_library


def ask(monitor, game, do, **keys):
    ticket = monitor.request({"do": do, **keys})
    monitor.serve(game)
    return monitor.take_reply(ticket)


def post(address, **request):
    """To a debugger that the test has started, so never through a proxy."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(address.replace("/?", "/request?"), json.dumps(request).encode(), timeout=30) as answer:
        return json.load(answer)


@pytest.mark.parametrize("scene", SHIPPED_SCENES)
def test_a_scene_that_is_only_watched_has_the_same_hash(scene):
    plain, watched, monitor = ms.Sandbox(scene, narrate=False), ms.Sandbox(scene), ms.Monitor()
    plain.run(40)
    watched.run(5)
    ask(monitor, watched, "attach")
    while watched.world.time < plain.world.time and monitor.serve(watched):
        watched.step()
    assert watched.summary == plain.summary
    told = [line.text for line in watched.story if 6 < line.time < 38]
    stream, cursor = b"", 0
    while (read := monitor.read(cursor))[0]:
        stream, cursor = stream + read[0], read[1]
    assert stream[0] == 0
    assert [text for text in told if text.encode() not in stream] == []


def test_requests_take_agents_and_numpy_numbers():
    world, monitor = ms.World(), ms.Monitor()
    guard = world.spawn("guard")
    ask(monitor, world, "attach")
    assert ask(monitor, world, "make_sound", position=np.array([2, 0, 0]), loudness=np.float32(70)) == {}
    world.tick(1)
    assert guard.alert_level > 0
    assert ask(monitor, world, "evaluate", agent=guard, expression="alert_level") == {
        "number": pytest.approx(guard.alert_level)
    }
    assert ask(monitor, world, "evaluate", agent=guard, expression="enemy.distance") == {"number": None}
    assert "has been removed" in ask(monitor, world, "why", agent=7)["error"]
    with pytest.raises(TypeError, match="World or a Sandbox"):
        monitor.serve(guard)


def test_an_input_that_fails_only_when_a_watcher_asks_troubles_no_game():
    rest = {"weight": 0.5, "considerations": [{"input": "risky"}]}
    library = ms.Library({"brains": {"B": {"behaviours": {"work": {}, "rest": rest}}}})
    asked = []
    library.input("risky")(lambda batch: asked.append(batch) or 1 / 0)
    world, monitor = ms.World(library, on_event="raise"), ms.Monitor()
    agent = world.spawn("B")
    world.tick(1)
    assert asked == []
    ask(monitor, world, "attach")
    world.tick(1)
    assert asked != []
    assert "ZeroDivisionError" in ask(monitor, world, "why", agent=agent)["text"]
    assert "ZeroDivisionError" in ask(monitor, world, "evaluate", agent=agent, expression="risky")["error"]
    ask(monitor, world, "break", on="expression", name="risky > 0")
    world.tick(1)
    assert monitor.serve(world)
    assert world.drain_events() == []


def test_a_world_that_a_request_has_reloaded_pickles_with_the_new_definitions(tmp_path):
    (tmp_path / "owl.plist").write_text("{ GLOBAL = { GO = (hoot); }; }")
    world, monitor = ms.World(ms.Library(tmp_path)), ms.Monitor()
    owl = world.spawn("owl")
    pickle.dumps(world)
    (tmp_path / "owl.plist").write_text("{ GLOBAL = { GO = (screech); }; }")
    ask(monitor, world, "attach")
    assert ask(monitor, world, "reload")["files"] == [str(tmp_path / "owl.plist")]
    assert monitor.reloads == 1
    for twin in (pickle.loads(pickle.dumps(world)), world):
        twin.agent(owl.id).send_priority("GO")
        assert [twin.text(row["name"]) for row in twin.drain_commands()] == ["screech"]


def test_a_debugger_answers_over_http_and_frees_its_port():
    world = ms.World()
    guard = world.spawn("guard")
    guard.label = "Ada"
    with ms.Debugger("a game") as debugger, ThreadPoolExecutor(1) as browser:
        port = int(re.fullmatch(r"http://127\.0\.0\.1:(\d+)/\?token=[0-9a-f]{32}", debugger.address)[1])
        with pytest.raises(ms.ArgumentError, match=f"port {port}: another program is using it"):
            ms.Debugger(port=port)
        answers = browser.submit(
            lambda: [post(debugger.address, do="pause"), post(debugger.address, do="why", agent=guard.id)]
        )
        while not answers.done():
            debugger.serve(world)
        assert "Ada is in Idle" in answers.result()[1]["text"]
        assert not debugger.serve(world)
        child = multiprocessing.get_context("fork").Process(target=signal.pause)
        child.start()
    try:
        world.tick(0)
        assert "not traced" in guard.why()
        assert debugger.serve(world)
        ms.Debugger(port=port).stop()
    finally:
        child.kill()
        child.join()


def test_labels_name_agents_in_events_and_scenes_give_them():
    library = ms.Library({"machines": {"M": {"GLOBAL": {"GO": ["setStateTo: NOWHERE"]}}}})
    with pytest.warns(ms.DefinitionWarning):
        world = ms.World(library, on_event="keep")
    agent = world.spawn("M")
    agent.label = "Ada"
    agent.send_priority("GO")
    [event] = pickle.loads(pickle.dumps(world)).drain_events()
    assert event.label == "Ada"
    assert str(event).endswith("(Ada, in M)")
    run = ms.Sandbox("heist")
    assert all(actor.label == name for name, actor in ms.Sandbox.resume("heist", run.save()).actors.items())


def test_with_all_scores_zero_why_speaks_of_the_enemy_and_not_of_a_friend():
    library = scene_library("heist").variant({"archetypes": {"watchman": {"sight": {"range": 18}}}})
    run, told = ms.Sandbox(library, seed=1437), set()
    while run.world.time < run.seconds:
        run.step()
        for guard in filter(lambda it: it.stack[-1:] == ["Combat"], run.actors.values()):
            options = [it for it in guard.explain() if it.behaviour == "strike"]
            if (
                len(options) > 1
                and not any(it.score for it in options)
                and guard.memory.enemy in [it.target for it in options]
            ):
                told.update(re.findall(r"strike on (.*) scores 0", guard.why()))
    assert told == {"the thief"}


def test_walls_of_the_wrong_shape_are_refused():
    for watcher in (ms.Recorder(), ms.Monitor()):
        watcher.set_walls([])
        with pytest.raises(ms.ArgumentError, match=r"\(n, 2, 3\), not \(1, 2, 2\)"):
            watcher.set_walls([[(0, 0), (1, 1)]])
        with pytest.raises(ms.ArgumentError, match="wall 0 is not finite"):
            watcher.set_walls([[(0, 0, 0), (1e99, 1, 0)]])


def test_run_with_debug_plays_until_it_is_interrupted_and_then_tells_the_story(tmp_path):
    command = [sys.executable, "-m", "mindstack", "run", "heist", "--debug", "--json", "--html", tmp_path / "a.html"]
    # A test run in the background would hand down that Ctrl-C is to be ignored.
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as game:
        try:
            address = re.search(r"http://\S+", game.stderr.readline())[0]
            assert "Combat" in post(address, do="names")["states"]
        finally:
            game.send_signal(signal.SIGINT)
        out, err = game.communicate(timeout=30)
    assert (game.returncode, err) == (0, "")
    assert json.loads(out)["scene"] == "heist"
    assert (tmp_path / "a.html").exists()


def test_run_with_debug_gives_the_same_run_and_refuses_a_taken_port(mindstack):
    plain, debugged = (mindstack("run", "heist", "--seconds", 0.3, "--json", *more) for more in ((), ("--debug",)))
    assert debugged.out == plain.out
    with ms.Debugger() as other:
        refused = mindstack("run", "heist", "--debug", "--port", re.search(r":(\d+)/", other.address)[1])
    assert refused.code == 2
    assert "another program is using it" in refused.err
    assert "give --debug too" in mindstack("run", "heist", "--port", 8000).err
