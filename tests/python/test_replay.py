"""Recordings, and the replay page in a real browser."""

import ctypes
import os
import random
import shutil
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest

import mindstack as ms
from mindstack._cli import main
from mindstack._tools.replay import to_html, to_iframe

ROOT = Path(__file__).resolve().parents[2]
HOSTILE = "</script><img src=x onerror=alert(1)> \"'&amp; $script é"
DEFINITIONS = """{ mindstack = 1;
    machines = { pirate = {
        GLOBAL = { ENTER = ("setStateTo: LURK"); };
        LURK = { UPDATE = (scan, "rollD: 40"); PREY = ("setStateTo: ATTACK"); ROLL_1 = (wave); };
        ATTACK = { ENTER = ("pushTask: movement chase", "pauseAI: 3"); UPDATE = ("setStateTo: LURK"); }; }; };
    brains = { villager = { behaviours = {
        rest = { weight = 0.3; on_think = ("addValuePerSecond: hunger 9 0 100"); };
        chat = { context = single_target; on_think = ("addValuePerSecond: hunger 7 0 100");
                 considerations = ({ input = distance; bookends = (0, 6); curve = falling; }); };
        eat = { weight = 2; considerations = ({ input = hunger; bookends = (0, 100); });
                on_think = ("addValuePerSecond: hunger -5 0 100"); }; }; }; };
    archetypes = { villager = { ai_type = villager; neighbor_radius = 6; values = { hunger = 50; }; }; }; }"""


@pytest.fixture(scope="module")
def browser():
    pytest.importorskip("playwright.sync_api")
    if not shutil.which("chromium"):
        pytest.skip("chromium is not on the PATH")
    from browsing import chromium

    with chromium() as browser:
        yield browser


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page. The test fails if the page logs an error, opens a dialog or asks for anything but itself."""
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    troubles = []
    page.on("console", lambda line: line.type in ("error", "warning") and troubles.append(line.text))
    page.on("pageerror", lambda error: troubles.append(error.stack))
    page.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda request: request.url.endswith("/page.html") or troubles.append(request.url))

    def open_page(html, ready="#clock:not(:empty)"):
        (tmp_path / "page.html").write_text(html, encoding="utf-8")
        page.goto((tmp_path / "page.html").as_uri())
        page.wait_for_selector(ready)
        return page

    yield open_page
    page.close()
    assert troubles == []


def wait_until_drawn(page):
    """The page shows a change at its next frame. A chart whose size has changed then takes one more."""
    page.evaluate("new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))")


def texts(page, selector):
    wait_until_drawn(page)
    return page.locator(f"{selector} >> visible=true").all_text_contents()


def text(page, selector):
    return " ".join(texts(page, selector))


def look(page, name, time):
    page.locator(".row", has_text=name).click()
    page.evaluate("time => replay.seek(time)", time)
    wait_until_drawn(page)


def on_screen(page, x, y, height=0):
    """A click on the map finds what was last drawn there."""
    wait_until_drawn(page)
    return page.evaluate("place => replay.map.camera.toScreen(place)", {"x": x, "y": y, "height": height})


def start(title="", *, recording=None, **settings):
    library = ms.Library()
    library.load_text("ai.plist", DEFINITIONS)
    world, recorder = ms.World(library, **settings), ms.Recorder(title, **(recording or {}))
    recorder.sample(world)
    return world, recorder


def run(world, recorder, seconds):
    for _ in range(round(seconds * 8)):
        world.tick(1 / 8)
        recorder.sample(world)


@pytest.fixture(scope="module")
def cellar():
    world, recorder = start("The cellar")
    recorder.set_map(["#" * 12, *["#....#.....#"] * 4, "#" * 12], light=np.full((6, 12), 0.5))
    guard, ship = world.spawn("guard", position=(2, 2, 0)), world.spawn("pirate", position=(8, 2, 0))
    villager = world.spawn("villager", position=(30, 4, 0))
    for agent, name in [(guard, "Bram"), (ship, "Corsair"), (villager, "Vera")]:
        recorder.set_label(agent, name)
    run(world, recorder, 2)
    ship.send_priority("PREY")
    ship.post("HAIL", sender=guard)
    guard.raise_alert_to(12)
    recorder.add_note("A bottle falls")
    run(world, recorder, 6)
    villager.remove()
    run(world, recorder, 2)
    return recorder.save()


def test_scrubbing_and_choosing_an_agent_shows_its_stack(show, cellar):
    page = show(to_html(cellar))
    assert text(page, "#title") == "The cellar"
    page.locator(".row", has_text="Bram").click()
    assert texts(page, ".frame .split b") == ["Idle"]
    bar = page.locator("#scrub").bounding_box()
    page.mouse.move(bar["x"] + 5, bar["y"] + 30)
    page.mouse.down()
    page.mouse.move(bar["x"] + bar["width"] * 0.3, bar["y"] + 30, steps=4)
    page.mouse.up()
    assert float(text(page, "#clock").split()[0]) == pytest.approx(0.125 + 0.3 * 9.875, abs=0.02)
    assert texts(page, ".frame .split b") == ["Searching", "Suspicious", "Idle"]
    assert "by the ladder: alert 12 by the host" in texts(page, ".frame")[0]
    assert "passed through" in texts(page, ".frame")[1]
    assert text(page, "#caption") == "A bottle falls"
    assert "Searching1" in texts(page, "#legend > span")


def test_machines_and_brains_show_their_insides(show, cellar):
    page = show(to_html(cellar))
    look(page, "Corsair", 2.5)
    assert "ATTACK 2.00 s by LURK.PREY ai.plist:4" in text(page, ".frame")
    assert "chase movement" in text(page, "#knowledge")
    assert "HAIL from Bram" in text(page, "#knowledge")
    assert texts(page, "#alert") == []
    look(page, "Vera", 1)
    assert texts(page, "#knowledge dd")[:2] == ["none", "none"]
    assert texts(page, ".option")[0].startswith("eat")
    _, shown_input, _, score = texts(page, ".factor > *")[:4]
    assert float(shown_input.split()[0]) == pytest.approx(46, abs=2)
    assert float(score) == pytest.approx(0.46, abs=0.02)
    look(page, "Vera", 9)
    assert text(page, ".pill") == "not in the World"


@pytest.fixture(scope="module")
def camp():
    """Two want one bed. Lengths are centimetres and y is up, which must not touch the numbers of a condition."""
    world = ms.World(ms.Library(ROOT / "tests/lint/cases/camp.plist"), up="y", units_per_metre=100)
    recorder = ms.Recorder("The camp")
    recorder.sample(world)
    bed = world.spawn("bed", position=(300, 0, 0))
    ada, bo = world.spawn("camper", values={"tired": 0.4}), world.spawn("camper", position=(0, 0, 200))
    for agent, name in [(bed, "Cot"), (ada, "Ada"), (bo, "Bo")]:
        recorder.set_label(agent, name)
    bo.blackboard["banner"] = (100, 0, 250)
    bo.set_stance_towards(ada, "enemy")
    run(world, recorder, 4)
    bo.post("ALARM")
    run(world, recorder, 2)
    bed.remove()
    bo.blackboard["banner"] = None
    run(world, recorder, 1)
    return recorder.save()


def test_a_brain_shows_its_behaviour_and_scores_under_its_job(show, camp):
    page = show(to_html(camp))
    look(page, "Bo", 3)
    job, brain = texts(page, ".frame")
    assert "job of sleep" in job
    assert "▸ sleep → Cot" in brain
    assert text(page, ".pill") == "sleep"
    options = texts(page, ".option")
    assert options[0].startswith("sleep → Cot")
    assert "flee: in its condition, 'danger > 0.5' is false, as it compares 0 with 0.5" in options
    assert "tired * 2 - danger" in text(page, ".factor")
    assert dict(zip(texts(page, "#ties dt"), texts(page, "#ties dd"), strict=True)) == {
        "Claims": "sleep on Cot",
        "home_bed": "Cot",
        "banner": "the place (100, 250)",
        "Relations": "enemy towards Adaopinion 2 of Cot",
    }
    look(page, "Cot", 3)
    assert texts(page, "#ties dd") == ["Bo for sleep"]
    look(page, "Ada", 3)
    assert "visit: in an input, 'home_bed.distance' is unknown" in texts(page, ".option")
    assert "sleep → Cot: the target has no room" in text(page, "#scores")
    assert "held by Bo" in text(page, "#scores")
    look(page, "Bo", 7)
    assert texts(page, "#ties dt") == ["home_bed", "Relations"]
    assert texts(page, "#ties dd")[0] == "the place (300, 0)"


def test_setbacks_say_which_condition_failed_why_a_claim_did_and_what_preempted_a_job(show, camp):
    page = show(to_html(camp))
    look(page, "Bo", 3)
    assert texts(page, "#world output") == ["21", "0", "0"]
    failure = "tired < 0.25 is false, as it compares 0.9 with 0.25, in (tired < 0.25 and world.hour > 6)"
    assert failure in text(page, "#setbacks")
    look(page, "Bo", 5)
    assert "Sleep was preempted by flee camp.plist:" in texts(page, "#setbacks .moment")[0]
    assert texts(page, "#world output") == ["21", "1", "0"]
    page.click("#all-records")
    assert "added 1 to world.raids" in text(page, "#history")
    assert "released sleep on Cot" in text(page, "#history")
    look(page, "Bo", 0.125)
    for words in ["claimed sleep on Cot", "remembered Cot as home_bed", "opinion of Cot is 2", "towards Ada is enemy"]:
        assert words in text(page, "#history")
    look(page, "Ada", 1)
    assert "claim sleep on Cot refused: its one place is taken (Bo)" in text(page, "#setbacks")
    look(page, "Ada", 7)
    assert "claim sleep on Cot lost: the target was removed" in text(page, "#setbacks")


def test_a_condition_that_fails_at_every_think_is_thinned_and_stays_text(show):
    condition = "(x <1 and x >0 or x <x)"
    library = ms.Library(
        {"vocabulary": {"values": ["x"]}, "machines": {"m": {"GLOBAL": {"UPDATE": [f"check: {condition} YES"]}}}}
    )
    world, recorder = ms.World(library), ms.Recorder(score_interval=1)
    recorder.sample(world)
    world.spawn("m")
    run(world, recorder, 10)
    assert np.count_nonzero(world.trace()["kind"] == ms.TraceKind.CONDITION) == 80
    page = show(recorder.to_html())
    assert page.evaluate("replay.selected.setbacks.length") in (10, 11)
    page.keyboard.press("End")
    assert "x <1 and x >0 or x <x" in text(page, "#setbacks code")


def test_a_claim_that_ends_as_a_segment_does_is_not_shown_after_it(show):
    world, recorder = ms.World(ms.Library({"vocabulary": {"claims": ["sit"]}})), ms.Recorder(max_bytes=4096)
    recorder.sample(world)
    sitter, bench = world.spawn(), world.spawn()
    for step in range(300):
        sitter.release_claims() if step % 2 else sitter.claim(bench, "sit")
        recorder.add_note("." * (step % 7))
        run(world, recorder, 1 / 8)
    page = show(recorder.to_html())
    held = page.evaluate("""replay.recording.frames.map(({time}) =>
        [time * 8 % 2, replay.recording.agents.flatMap(agent => replay.recording.claimsOn(agent, time)).length])""")
    assert len(held) > 40
    assert all(is_odd == claims for is_odd, claims in held)


def test_keys_play_step_and_choose(show, cellar):
    page = show(to_html(cellar))
    page.locator(".row", has_text="Bram").click()
    for key, clock in [("ArrowRight", "0.25 s"), ("]", "2.13 s"), ("End", "10.00 s"), ("Shift+ArrowLeft", "5.00 s")]:
        page.keyboard.press(key)
        assert text(page, "#clock") == clock
    page.keyboard.press("ArrowDown")
    assert text(page, "#heading h2").startswith("Corsair")
    page.keyboard.press("Space")
    page.wait_for_function("() => replay.time > 5.2")
    # While it plays, the panels are written only a few times a second, and the time depends on the machine's load.
    page.keyboard.press("Space")
    assert not page.evaluate("replay.playing")
    page.evaluate("replay.seek(5.25)")
    page.keyboard.press("/")
    page.keyboard.type("search")
    assert texts(page, ".row .name") == ["Bram"]
    page.keyboard.press("Enter")
    page.keyboard.press("?")
    assert "Play or pause" in text(page, "#help")


def test_the_map_picks_agents_and_stops_sight_at_walls(show, cellar):
    page = show(to_html(cellar))
    page.locator("#map").hover()
    page.mouse.wheel(0, 300)
    page.wait_for_function("() => !replay.map.camera.fitting")
    for name, x in [("Corsair", 8), ("Bram", 2)]:
        page.click("#map", position=on_screen(page, x, 2))
        assert text(page, "#heading h2").startswith(name)

    def pixels():
        wait_until_drawn(page)
        return page.evaluate("""[4.5, 7.5].map(x => {
            const at = replay.map.camera.toScreen({x, y: 3.5}), copy = new OffscreenCanvas(1, 1).getContext("2d");
            copy.drawImage(replay.map.surface.canvas, -at.x, -at.y);
            return copy.getImageData(0, 0, 1, 1).data.join(); })""")

    before_wall, behind_wall = pixels()
    page.keyboard.press("v")
    assert pixels()[0] != before_wall
    assert pixels()[1] == behind_wall


def test_a_crowd_that_looks_one_way_does_not_hide_the_floor(show):
    world, recorder = start("The parade")
    for _ in range(100):
        world.spawn("guard", position=(0, 0, 0))
    run(world, recorder, 1)
    page = show(to_html(recorder.save()))
    page.wait_for_function("() => replay.map.surface.canvas.width > 300")
    wait_until_drawn(page)
    opacities = page.evaluate("""(() => {
        const { canvas, pen } = replay.map.surface, { data } = pen.getImageData(0, 0, canvas.width, canvas.height);
        return Array.from({ length: data.length / 400 }, (_, i) => data[400 * i + 3] / 255); })()""")
    tinted = [opacity for opacity in opacities if opacity > 0.15]
    assert len(tinted) > 100
    assert np.median(tinted) < 0.6


def test_hostile_names_stay_text(show):
    library = ms.Library()
    library.load_text(f"{HOSTILE.replace('/', '')}.plist", "{ GLOBAL = {}; }")
    library.state(HOSTILE)(type("Odd", (ms.State,), {}))
    world, recorder = ms.World(library), ms.Recorder(HOSTILE)
    recorder.sample(world)
    recorder.set_label(world.spawn(HOSTILE, tags=[HOSTILE]), HOSTILE)
    recorder.add_note(HOSTILE)
    run(world, recorder, 1)
    page = show(recorder.to_html())
    for selector in ["#title", ".row .name", ".pill", ".frame .split b", "#caption"]:
        assert text(page, selector) == HOSTILE
    assert page.locator("img").count() == 0


def test_a_notebook_frame_plays_it(show, cellar):
    frame = show(f"<div style='width: 700px'>{to_iframe(cellar)}</div>", ready="iframe").frame_locator("iframe")
    frame.locator("#clock", has_text="0.13 s").wait_for()
    frame.locator("#forward").click()
    frame.locator("#clock", has_text="0.25 s").wait_for()
    assert frame.locator("#map").bounding_box()["width"] > 350


@pytest.mark.parametrize(("up", "plane"), [("x", [-2, 3]), ("y", [1, 3]), ("z", [1, -2])])
def test_any_up_axis_and_units(show, up, plane):
    world, recorder = start(up=up, units_per_metre=100)
    world.spawn("guard", position=(100, -200, 300))
    run(world, recorder, 1)
    page = show(recorder.to_html())
    page.keyboard.press("End")
    assert "(100, -200, 300)" in text(page, "#knowledge")
    assert page.evaluate("['x', 'y'].map(axis => replay.selected.poseAt(1)[axis])") == plane
    assert page.evaluate("replay.selected.identity.sight") == 20


def test_a_trimmed_and_rolled_back_recording_plays(show):
    world, recorder = start(recording={"max_bytes": 4096})
    ship = world.spawn("pirate")
    for step in range(400):
        ship.position = (step, 0, 0)
        run(world, recorder, 1 / 8)
    snapshot = world.snapshot()
    ship.remove()
    run(world, recorder, 1)
    world.restore(snapshot)
    run(world, recorder, 1)
    page = show(recorder.to_html())
    assert "start was dropped" in text(page, "#warning")
    assert page.evaluate("replay.recording.start") > 20
    assert page.evaluate("replay.selected.poses.every(({time, x}) => x === Math.min(time * 8 - 1, 399))")
    assert page.evaluate("[50, 50.5, 51.5].map(time => replay.selected.isPresent(time))") == [True, False, True]
    page.keyboard.press("End")
    assert "clock went back" in text(page, "#caption")


def test_an_empty_recording_plays(show):
    page = show(ms.Recorder().to_html())
    for key in ["Space", "ArrowRight", "ArrowDown", "]", "c", "End"]:
        page.keyboard.press(key)
    assert text(page, "#agents") == "No agents."


def test_malformed_entries_are_an_error_on_the_page(show):
    entries = b"\x05\x02ab"
    page = show(
        to_html(struct.pack("<8sIIQ", b"MSTTRACE", 1, zlib.crc32(entries), len(entries)) + entries),
        ready="#status:has-text('cannot')",
    )
    assert "ends in the middle of a field" in text(page, "#status")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"", "not a recording"),
        (lambda data: ms.World().save(), "not a recording"),
        (lambda data: data[:12], "cut short"),
        (lambda data: data[:-1], "cut short"),
        (lambda data: data + b"\n", "damaged"),
        (lambda data: data[:99] + bytes([data[99] ^ 1]) + data[100:], "damaged"),
        (lambda data: data[:8] + b"\2" + data[9:], "has format 2"),
    ],
)
def test_view_refuses_a_damaged_recording(cellar, tmp_path, capsys, damage, message):
    (tmp_path / "a.trace").write_bytes(damage(cellar))
    assert main(["view", str(tmp_path / "a.trace")]) == 2
    said = capsys.readouterr().err
    assert "a.trace: " in said
    assert message in said
    assert not (tmp_path / "a.html").exists()


def with_entries(recording, more):
    entries = recording[24:] + more
    return recording[:12] + struct.pack("<IQ", zlib.crc32(entries), len(entries)) + entries


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (b"\5\x08" + struct.pack("<d", float("inf")), "a number is not finite"),
        (b"\5\x08" + struct.pack("<d", -1), "its time goes back"),
        # The first agent's inbox, which is not read until it is drawn.
        (b"\x0e\2\1\x80", "an entry ends in the middle of a field"),
    ],
)
def test_the_page_refuses_damage_that_the_checksum_hides(browser, cellar, tmp_path, entry, message):
    (tmp_path / "page.html").write_text(to_html(with_entries(cellar, entry)), encoding="utf-8")
    with browser.new_page() as page:
        page.goto((tmp_path / "page.html").as_uri() + "#t=1e9&agent=Bram")
        page.wait_for_selector(f"#status:has-text('cannot be shown: {message}')")


def test_view_never_replaces_the_recording(cellar, tmp_path):
    (tmp_path / "a.html").write_bytes(cellar)
    assert main(["view", str(tmp_path / "a.html")]) == 2
    assert main(["view", str(tmp_path / "a.html"), "--html", str(tmp_path / "missing" / "b.html")]) == 2
    assert (tmp_path / "a.html").read_bytes() == cellar


def test_a_sample_asks_for_no_input():
    """The scores are those of the Brain's own thinks."""
    library, recorder, asked = ms.Library(), ms.Recorder(score_interval=0), []
    library.load({"brains": {"odd": {"behaviours": {"act": {"considerations": [{"input": "luck"}]}}}}})
    library.input("luck")(lambda batch: asked.append(len(batch)) or np.ones(len(batch)))
    world = ms.World(library)
    world.spawn("odd")
    recorder.sample(world)
    assert asked == []
    world.tick(1 / 8)
    assert asked
    asked.clear()
    recorder.sample(world)
    assert asked == []


def test_a_recording_made_through_the_c_abi_plays(show, tmp_path):
    built = sorted(ROOT.glob("build/*/capi/libmindstack.so"), key=lambda path: "release" not in path.parts)
    c = ctypes.CDLL(built[0] if built else pytest.skip("the C library has not been built"))
    library, world, recorder, guard = ctypes.c_void_p(), ctypes.c_void_p(), ctypes.c_void_p(), ctypes.c_uint64()
    statuses = [
        c.mst_library_create(ctypes.byref(library)),
        c.mst_world_create(library, None, None, ctypes.byref(world)),
        c.mst_recorder_create(None, ctypes.byref(recorder)),
        c.mst_recorder_sample(recorder, world),
        c.mst_world_spawn(world, b"guard", None, ctypes.byref(guard), ctypes.c_size_t(1)),
        c.mst_recorder_set_label(recorder, guard, b"Bram"),
        c.mst_world_raise_alert_to(world, guard, ctypes.c_double(7)),
        c.mst_world_tick(world, ctypes.c_double(0.25)),
        c.mst_recorder_sample(recorder, world),
        c.mst_recorder_save_file(recorder, os.fsencode(tmp_path / "game.trace")),
        c.mst_recorder_destroy(recorder),
        c.mst_world_destroy(world),
        c.mst_library_destroy(library),
    ]
    assert set(statuses) == {0}
    assert main(["view", str(tmp_path / "game.trace")]) == 0
    page = show((tmp_path / "game.html").read_text(encoding="utf-8"))
    look(page, "Bram", 0.25)
    assert texts(page, ".frame .split b") == ["Suspicious", "Idle"]


def test_two_minutes_of_200_busy_agents_fit_in_10_mb(show):
    world, recorder = start("A crowd")
    recorder.set_map(["".join(".#"[x % 10 == 0 and y % 10 < 6] for x in range(90)) for y in range(60)])
    draw, steps = random.Random(1), np.random.default_rng(1)
    kinds = ["guard"] * 2 + ["villager", "pirate"]
    agents = [world.spawn(kinds[at % 4]) for at in range(198)] + [world.spawn(tags=["Player"]) for _ in range(2)]
    places, headings = steps.random((200, 3)) * (90, 60, 0), steps.random(200) * 7
    for tick in range(120 * 20):
        headings += steps.normal(0, 0.1, 200)
        facings = np.stack([np.cos(headings), np.sin(headings), np.zeros(200)], axis=1)
        places = np.clip(places + facings * 0.1, 0, (90, 60, 0))
        world.set_positions(agents, places)
        world.set_facings(agents, facings)
        draw.choice(agents[3:198:4]).post("PREY")
        if tick % 20 == 0:
            world.make_sound(draw.choice(places), 45)
        for row in world.drain_commands():
            if row["kind"] == ms.CommandKind.TASK_START and draw.random() < 0.5:
                world.finish_task(row["task"])
        world.tick(1 / 20)
        recorder.sample(world)
    html = recorder.to_html()
    assert len(html.encode()) < 10_000_000
    page = show(html)
    assert text(page, "#summary").startswith("200 agents · ")
    assert page.evaluate("replay.recording.end") == pytest.approx(120)
    assert page.evaluate("replay.recording.transitions.length") > 5000
    assert text(page, "#warning") == ""
    # For the manual's figures; `pytest -s` shows them.
    milliseconds = page.evaluate("""async () => {
        const start = performance.now();
        replay.scrubbing = true;
        for (let scrub = 1; scrub <= 30; ++scrub) {
            replay.seek(scrub * 37 % 120);
            await new Promise(requestAnimationFrame);
        }
        return (performance.now() - start) / 30; }""")
    print(f"recording {len(recorder.save()):,} bytes, page {len(html):,} bytes, {milliseconds:.1f} ms a scrub")
