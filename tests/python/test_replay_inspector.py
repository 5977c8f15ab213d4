"""The replay page's inspector: scores, rollbacks, the history, source lines, and a recording that grows."""

import base64
import struct
import zlib

import pytest
from test_replay import (  # noqa: F401 - Two are fixtures.
    HOSTILE,
    ROOT,
    browser,
    look,
    run,
    show,
    start,
    text,
    texts,
    wait_until_drawn,
)

import mindstack as ms
from mindstack._tools.replay import to_html

# ruff: noqa: F811 - The fixture `show` is imported.

FIRST_NEW_ENTRY = 27
WORK = """{ mindstack = 1;
    vocabulary = { messages = (DONE, REST); world_values = { hour = 7; }; };
    machines = {
        Sleep = { GLOBAL = { ENTER = ("setStateTo: HELD"); }; HELD = { DONE = (endState); }; };
        Craft = { GLOBAL = { ENTER = ("setStateTo: HELD"); };
                  HELD = { ENTER = ("pushTask: movement walkTo 0.5"); DONE = (endState); }; }; };
    brains = {
        Worker = { behaviours = {
            nap = { when = "tired > 5"; weight = 2; on_start = ("pushState: Sleep"); };
            carve = { context = single_target; on_start = ("pushState: Craft"); }; }; };
        Boss = { behaviours = {
            fight = { when = "angry > 0"; run = Fight; };
            sulk = { weight = 0.2; considerations = ({ input = tired; bookends = (0, 10); }); }; }; };
        Fight = { behaviours = { jab = { weight = 0.7; }; duck = { weight = 0.4; }; }; };
        Gambler = { selection = weighted_random; behaviours = { high = { weight = 2; }; low = { weight = 1; }; }; }; };
    archetypes = {
        worker = { ai_type = Worker; neighbor_radius = 9; values = { tired = 0; }; };
        boss = { ai_type = Boss; values = { tired = 0; angry = 0; }; }; }; }"""


def begin(kind, definitions=WORK, **options):
    library = ms.Library()
    library.load_text("work.plist", definitions)
    world, recorder = ms.World(library, on_event="keep"), ms.Recorder(**options)
    recorder.sample(world)
    agent = world.spawn(kind)
    agent.label = "Ada"
    return world, recorder, agent


def entries_of(recording):
    at = 24
    while at < len(recording):
        first, size, shift = at, 0, 0
        while recording[at := at + 1] >= 128:
            size, shift = size | (recording[at] & 127) << shift, shift + 7
        at += 1 + (size | recording[at] << shift)
        yield recording[first:at]


def recording_of(entries):
    return struct.pack("<8sIIQ", b"MSTTRACE", 1, zlib.crc32(entries), len(entries)) + entries


def as_old(recording):
    """With only the kinds of entry that release 0.1 wrote."""
    return recording_of(b"".join(entry for entry in entries_of(recording) if entry[0] < FIRST_NEW_ENTRY))


def clock(page):
    return text(page, "#clock")


def test_each_brain_on_the_stack_has_its_own_scores_and_none_from_an_earlier_stay(show):
    world, recorder, boss = begin("boss")
    run(world, recorder, 1)
    for angry in (1, 0, 1):
        boss.set_value("angry", angry)
        boss.set_value("tired", 5)
        run(world, recorder, 1)
    page = show(recorder.to_html())
    look(page, "Ada", 1)
    assert "Boss · Nothing won at" in text(page, ".verdict")
    assert texts(page, ".winner") == []
    look(page, "Ada", 1.25)
    assert texts(page, ".verdict") == ["Fight · Chose jab at 1.25 s.", "Boss · Chose fight at 1.13 s."]
    assert texts(page, ".winner .choice") == ["jab", "fight"]
    look(page, "Ada", 3)
    assert texts(page, ".verdict b") == ["Boss"]
    look(page, "Ada", 3.125)
    assert texts(page, ".verdict")[0] == "Fight · No scores since it came onto the stack."


def test_a_winner_that_was_drawn_by_lot_says_so(show):
    world, recorder, gambler = begin("Gambler")
    while gambler.activity != "low":
        run(world, recorder, 1 / 8)
    page = show(recorder.to_html())
    look(page, "Ada", world.time)
    assert texts(page, ".winner .choice") == ["low"]
    assert "drawn by lot" in text(page, ".verdict")


def test_an_old_recording_names_no_winner_and_takes_levels_from_its_records(show):
    world, recorder = start(recording={"interval": 1})
    world.spawn("villager").label = "Vera"
    guard = world.spawn("guard", position=(50, 0, 0))
    guard.label = "Bram"
    run(world, recorder, 1.25)
    guard.raise_alert_to(12)
    run(world, recorder, 2)
    page = show(to_html(as_old(recorder.save())))
    look(page, "Vera", 2)
    assert "Sampled between thinks" in text(page, ".verdict")
    assert texts(page, ".option")
    assert texts(page, ".winner, .choice b") == []
    for time, level in [(1.2, "0.00"), (1.5, "12.00")]:
        look(page, "Bram", time)
        assert text(page, "#alert output") == level
    look(page, "Vera", 2)
    page.click(".frame .where")
    assert "too old to hold these lines of ai.plist" in text(page, "#source")


def test_a_recording_of_the_first_release_opens_whole(show):
    """It is 25 s of the village, as release 0.1.0 wrote it. At 20.67 s its scores had `find_food` winning."""
    page = show(to_html((ROOT / "tests/saves/migration/village-1.trace").read_bytes()))
    assert page.evaluate("replay.recording.end") == pytest.approx(25)
    look(page, "Edwin", 20.7)
    assert "eat" in text(page, "#heading .pill")
    assert "Sampled between thinks" in text(page, ".verdict")
    assert texts(page, ".winner, .choice b") == []


def test_the_alert_level_never_rises_before_its_cause(show):
    world, recorder = start(recording={"interval": 2})
    guard = world.spawn("guard")
    guard.label = "Bram"
    run(world, recorder, 3)
    guard.set_alert_level(9.99)
    recorder.sample(world)
    run(world, recorder, 1)
    page = show(recorder.to_html())
    for time, level in [(2.99, "0.00"), (3, "9.99"), (3.1, "9.99")]:
        look(page, "Bram", time)
        assert text(page, "#alert output") == level
        assert page.evaluate("replay.selected.poseAt(replay.time).alert") == float(level)
    look(page, "Bram", 0)
    wait_until_drawn(page)
    rises_at = page.evaluate("""() => {
        const { alertPlot } = replay.textPanels.find(panel => panel.alertPlot);
        const { pen, width, height } = alertPlot.surface;
        const { data } = pen.getImageData(0, height - 8, width, 1);
        for (let x = 4; x < width; ++x)
            if (data[4 * x + 3] > 128 && data[4 * x] > 180) return alertPlot.timeAt(x); }""")
    assert rises_at == pytest.approx(3, abs=0.03)


@pytest.fixture(scope="module")
def rolled_back():
    """Ada naps from 1 s. In a future that is abandoned at 4 s, for the World of 2 s, she carves and naps anew."""
    world, recorder, ada = begin("worker")
    world.spawn(position=(1, 0, 0)).label = "Bench"
    ada.set_value("tired", 9)
    run(world, recorder, 2)
    snapshot, save = world.snapshot(), world.save()
    for tired in (0, 9):
        ada.set_value("tired", tired)
        ada.post("DONE")
        run(world, recorder, 1)
    world.restore(snapshot)
    run(world, recorder, 1)
    world.load_in_place(save)
    run(world, recorder, 1)
    return recorder.to_html()


def test_after_a_rollback_the_causes_are_those_of_the_snapshot(show, rolled_back):
    page = show(rolled_back)
    look(page, "Ada", 2)
    causes = texts(page, ".frame")
    look(page, "Ada", 3.9)
    assert texts(page, ".frame") != causes
    look(page, "Ada", 4.5)
    assert texts(page, ".frame") == causes
    assert "No scores since the rollback" in text(page, ".verdict")
    assert texts(page, ".moment.break") == [
        "4.00The World was rolled back to its snapshot from 2.00 s on the timeline."
    ]
    assert "chose carve" in text(page, ".moment.undone")
    assert all(2 < float(time) <= 4 for time in texts(page, ".moment.undone > :first-child"))
    look(page, "Ada", 4.05)
    assert "not known until the next sample, at 4.13 s" in text(page, "#not-known")
    assert texts(page, ".frame") == []
    look(page, "Ada", 5.5)
    assert all("from before the load" in frame for frame in texts(page, ".frame"))
    assert texts(page, ".moment.break")[0] == "5.00A save was loaded."


def test_rollbacks_with_nothing_between_them_share_a_line_of_the_history(show):
    world, recorder = ms.World(), ms.Recorder()
    recorder.sample(world)
    ada = world.spawn("guard")
    ada.label = "Ada"
    for rollbacks in (30, 2):
        ada.set_alert_level(ada.alert_level + 7)
        run(world, recorder, 0.5)
        snapshot = world.snapshot()
        for _ in range(rollbacks):
            world.tick(0.125)
            world.restore(snapshot)
            recorder.sample(world)
    run(world, recorder, 0.5)
    page = show(recorder.to_html())
    look(page, "Ada", 5.25)
    assert texts(page, ".moment.break") == [
        "5.00The World was rolled back 2 times, most recently to its snapshot from 4.75 s on the timeline.",
        "4.25The World was rolled back 30 times, most recently to its snapshot from 0.50 s on the timeline.",
    ]


def test_a_rollback_takes_back_setbacks_and_the_results_of_nodes(show):
    tree = {"selector": [{"name": "flee", "if": "scared > 0", "sequence": [{"condition": "brave > 5"}]}, {"wait": 0.5}]}
    archetype = {"ai_type": "Ogre", "values": {"scared": 0, "brave": 0}}
    world = ms.World(ms.Library({"trees": {"Ogre": tree}, "archetypes": {"ogre": archetype}}))
    recorder = ms.Recorder()
    recorder.sample(world)
    ogre = world.spawn("ogre")
    ogre.label = "Grum"
    run(world, recorder, 1)
    snapshot = world.snapshot()
    ogre.set_value("scared", 1)
    run(world, recorder, 2)
    world.restore(snapshot)
    recorder.sample(world)
    page = show(recorder.to_html())
    shown = []
    for time in (1, 2.9, 3):
        look(page, "Grum", time)
        shown.append(texts(page, ".node, #setbacks .moment, .frame"))
    assert "brave > 5" in " ".join(shown[1])
    assert shown[2] == shown[0] != shown[1]


def test_a_pushed_job_shows_as_its_behaviour_and_values_have_charts(show, rolled_back):
    page = show(rolled_back)
    colours = set()
    for time, job, tired in [(1, "nap", "9"), (2.9, "carve", "0")]:
        look(page, "Ada", time)
        assert text(page, ".pill") == job
        assert texts(page, "#values .value") == [f"tired{tired}"]
        colours.add(page.evaluate("replay.moods.colourAt(replay.selected, replay.time)"))
    assert len(colours) == 2
    assert "HELD" not in text(page, "#legend")
    assert texts(page, "#world .value") == ["hour7"]
    page.click("#values canvas")
    assert float(clock(page).split()[0]) == pytest.approx(3.06, abs=0.05)


def test_a_task_shows_its_goal_and_a_fault_its_message(show):
    definitions = """{ mindstack = 1; vocabulary = { messages = (GO, BREAK); };
        machines = { m = { GLOBAL = { GO = ("pushTask: movement walkTo 0.5"); BREAK = (snap); }; }; }; }"""
    library = ms.Library()
    library.load_text("work.plist", definitions)

    @library.command("snap")
    def snap(*_):
        raise ValueError(HOSTILE)

    world, recorder = ms.World(library, on_event="keep"), ms.Recorder()
    recorder.sample(world)
    ada, bench = world.spawn("m"), world.spawn()
    ada.label, bench.label = "Ada", "Bench"
    ada.post("GO", subject=bench)
    run(world, recorder, 1)
    ada.post("BREAK")
    with pytest.raises(ValueError, match="script"):
        world.tick(1 / 8)
    recorder.sample(world)
    page = show(recorder.to_html())
    look(page, "Ada", 1)
    assert text(page, ".goal") == "→ Bench, 0.5 work.plist:2"
    page.keyboard.press("End")
    assert HOSTILE in text(page, "#history")
    assert page.locator("img").count() == 0


def test_the_history_acts_once_lets_text_be_selected_and_shows_that_there_is_more(show):
    world, recorder = start()
    ship = world.spawn("pirate")
    ship.label = "Corsair"
    for _ in range(60):
        ship.post("PREY")
        run(world, recorder, 4)
    page = show(recorder.to_html())
    look(page, "Corsair", 240)
    rows, times = page.locator("#history .moment"), texts(page, "#history .moment > :first-child")
    assert len(times) == 16
    total = page.evaluate("replay.selected.transitions.length")
    assert text(page, "#earlier") == f"Show 64 of {total - 16} earlier lines"

    rows.nth(2).hover(position={"x": 61, "y": 10})
    box = rows.nth(2).bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + 140, box["y"] + 10, steps=3)
    page.mouse.up()
    assert "tate" in page.evaluate("String(getSelection())")
    assert clock(page) == "240.00 s"

    page.mouse.move(box["x"] + 30, box["y"] + 10)
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        assert clock(page) == f"{times[2]} s"

    page.focus("#all-records")
    # Each row has a file:line, which is a stop too.
    for key in ["Tab", "Tab", "Tab", "Enter"]:
        page.keyboard.press(key)
    assert clock(page) == f"{times[3]} s"
    assert texts(page, ".moment:focus > :first-child") == [times[3]]

    page.click("#earlier")
    page.click("#earlier:not(:has-text(' of '))")
    assert len(texts(page, "#history .moment")) == total - 3
    assert texts(page, "#earlier") == []


def test_a_place_opens_its_lines_as_they_were_then(show):
    world, recorder, ada = begin("boss")
    ada.set_value("tired", 5)
    run(world, recorder, 1)
    world.library.load_text("work.plist", WORK.replace("weight = 0.2", "weight = 0.3"))
    world.reload()
    ada.set_value("tired", 0)
    run(world, recorder, 1)
    ada.set_value("tired", 5)
    run(world, recorder, 1)
    page = show(recorder.to_html())
    for time, weight in [(0.5, "0.2"), (3, "0.3")]:
        look(page, "Ada", time)
        page.locator("#history .where", has_text="work.plist:13").first.press("Enter")
        assert f"sulk = {{ weight = {weight};" in text(page, "#source .cited")
        assert page.get_attribute("#source .cited", "data-number") == "13"
        for key in ["End", "Escape"]:
            page.keyboard.press(key)
        assert texts(page, "#source") == []
        assert clock(page) == f"{time:.2f} s"


def focused_line(page):
    """The time of the line of the history that has the focus within it, and the words of what has the focus."""
    return texts(page, "#history .moment:focus-within > :first-child"), texts(page, "#history :focus")


def test_what_has_the_focus_keeps_it_while_new_lines_come(show):
    world, recorder = start()
    ship, prey = world.spawn("pirate"), world.spawn()
    ship.label, prey.label = "Corsair", "Sloop"
    for _ in range(5):
        ship.post("PREY", sender=prey)
        run(world, recorder, 4)
    page = show(recorder.to_html())
    page.click("#all-records")
    for control in [".where", ".link"]:
        look(page, "Corsair", 8)
        page.locator(f"#history {control}").first.focus()
        before = focused_line(page)
        assert all(before)
        page.evaluate("replay.seek(8.25)")
        assert texts(page, "#history .moment > :first-child")[0] == "8.13"
        assert focused_line(page) == before


def test_closing_the_source_gives_the_focus_back_though_new_lines_have_come(show):
    world, recorder = start()
    ship = world.spawn("pirate")
    ship.label = "Corsair"
    for _ in range(3):
        ship.post("PREY")
        run(world, recorder, 4)
    page = show(recorder.to_html())
    look(page, "Corsair", 5)
    page.locator("#history .where").first.focus()
    before = focused_line(page)
    page.keyboard.press("Enter")
    page.evaluate("replay.seek(9)")
    assert text(page, "#source .cited")
    page.keyboard.press("Escape")
    page.wait_for_selector("#history .moment:has-text('8.13')")
    assert focused_line(page) == before


def open_place(page, where):
    """Clicks a file:line such as any panel might make."""
    page.evaluate(
        """title => document.body.appendChild(
            Object.assign(document.createElement("span"), { className: "where", title })).click()""",
        where,
    )
    words = text(page, "#source")
    page.click("#source h2 button")
    return words


def test_a_place_that_is_in_no_file_of_the_users_says_what_it_is(show):
    sandbox = ms.Sandbox("manor", record=True)
    sandbox.run(5)
    page = show(sandbox.to_html())
    page.keyboard.press("End")
    wait_until_drawn(page)
    page.locator(".where[title^='stealth/']").first.click()
    assert text(page, "#source .cited").strip()
    page.keyboard.press("Escape")
    for kit in (ROOT / "modules/stock/kits").iterdir():
        assert f"part of the {kit.name} kit" in open_place(page, f"{kit.name}/any.plist:1")
    assert "built into the library" in open_place(page, "<stock>:12")
    assert "is in code. Open /home/me/game/ai.py in" in open_place(page, "/home/me/game/ai.py:7")
    assert HOSTILE in open_place(page, f"{HOSTILE}:1")
    assert page.locator("img").count() == 0


@pytest.mark.parametrize("scene", ["heist", "arena"])
def test_a_recording_that_grows_an_entry_at_a_time_ends_up_the_same(show, scene):
    sandbox = ms.Sandbox(scene, record=True)
    sandbox.run(40)
    page = show(sandbox.to_html())
    whole, grown = page.evaluate(
        """entries => {
            const recording = new replay.recording.constructor(new ArrayBuffer(0));
            const moods = new replay.moods.constructor(recording);
            for (const entry of entries) {
                recording.append(Uint8Array.from(atob(entry), letter => letter.charCodeAt(0)).buffer);
                moods.grow();
            }
            return [replay.recording, recording].map(({ start, end, agents, transitions }) => ({
                start, end,
                transitions: transitions.map(({ serial, pushes }) => `${serial} ${pushes?.record.serial}`),
                agents: Object.fromEntries(agents.map(({ id, name, moods, transitions }) =>
                    [id, [name, transitions.length, ...moods.map(({ time, mood }) => `${time} ${mood?.name}`)]])),
            }));
        }""",
        [base64.b64encode(entry).decode() for entry in entries_of(sandbox.recording())],
    )
    assert len(whole["transitions"]) > 10
    assert grown == whole


def test_an_agent_that_is_not_followed_shows_nothing_stale(show):
    world, _, ada = begin("worker")
    bench = world.spawn(position=(1, 0, 0))
    monitor = ms.Monitor(full_detail_agents=1)
    monitor.request({"do": "attach"})
    for followed, tired in [(ada, 0), (bench, 9), (ada, 9)]:
        monitor.request({"do": "follow", "agents": [followed]})
        monitor.serve(world)
        if ada.value("tired") != tired:
            ada.set_value("tired", tired)
            ada.post("DONE")
        for _ in range(8):
            world.tick(1 / 8)
            monitor.serve(world)
    stream, cursor = b"", 0
    while (read := monitor.read(cursor))[0]:
        stream, cursor = stream + read[0], read[1]
    page = show(to_html(recording_of(stream)))
    look(page, "Ada", 0.9)
    assert "walkTo" in text(page, "#knowledge")
    assert texts(page, "#not-known") == []
    look(page, "Ada", 1.9)
    assert "not followed" in text(page, "#not-known")
    assert texts(page, "#knowledge dt") == ["Position"]
    assert texts(page, "#scores, #values, #ties, #setbacks") == []
    assert page.evaluate("replay.selected.part('goals', replay.time)") == []
    look(page, "Ada", 2.9)
    assert texts(page, ".frame .split b") == ["Sleep", "Worker"]
    assert all("from before it was followed" in frame for frame in texts(page, ".frame"))
    assert texts(page, ".option") == []
    assert "walkTo" not in text(page, "#knowledge")


def test_a_line_of_the_story_that_others_join_names_them_all(show):
    sandbox = ms.Sandbox("convoy", record=True)
    sandbox.run(56)
    (line,) = [line for line in sandbox.story if "Kestrel and Merlin followed" in line.text][-1:]
    page = show(sandbox.to_html())
    notes = page.evaluate("at => replay.recording.notesBetween(at - 0.01, at + 2).map(it => it.name)", line.time)
    assert [note for note in notes if "followed" in note] == [line.text]
    look(page, "Merlin", line.time + 2)
    assert line.text in text(page, "#caption")


def test_a_behaviour_that_scores_0_on_every_target_is_shown_with_the_one_that_matters(show):
    sandbox = ms.Sandbox("heist", record=True)
    ada = sandbox.actors["Ada"]
    while ada.activity != "trail":
        assert sandbox.world.time < sandbox.seconds
        sandbox.step()
    strikes = [(option.target.label, option.score) for option in ada.explain() if option.behaviour == "strike"]
    assert strikes[0] == ("Bram", 0)
    assert ("the thief", 0) in strikes
    page = show(sandbox.to_html())
    look(page, "Ada", sandbox.world.time)
    assert [choice for choice in texts(page, ".choice") if "strike" in choice] == ["strike → the thief"]
