"""The replay page's address, filter, keys, layout and map, in a real browser."""

# ruff: noqa: F811 - The fixture `show` is imported.

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from test_replay import (  # noqa: F401 - Two of them are fixtures.
    browser,
    look,
    on_screen,
    run,
    show,
    start,
    text,
    texts,
)
from test_replay_floors import pixel

import mindstack as ms
from mindstack._tools.replay import to_html, to_iframe

Show = Callable[..., Any]

CREW = """{ mindstack = 1;
    machines = { Sailing = { GLOBAL = { ENTER = ("setStateTo: DRIFT"); };
                             DRIFT = { AHOY = ("setStateTo: BOARD"); }; BOARD = { AHOY = ("setStateTo: DRIFT"); }; }; };
    archetypes = { corsair = { ai_type = Sailing; faction = reavers; tags = (Armed); }; }; }"""


@pytest.fixture(scope="module")
def harbour() -> bytes:
    """At 30 ticks a second, Cole's transitions at 1.033 s and 2.067 s are shown rounded down and up."""
    library = ms.Library()
    library.load_text("crew.plist", CREW)
    world, recorder = ms.World(library), ms.Recorder("The harbour")
    recorder.sample(world)
    cast = [("Ada", "guard"), ("Adam", "guard"), ("Cole", "corsair"), ("Twin", "guard"), ("Twin", "guard")]
    agents = [world.spawn(kind, position=(3 * at, 0, 0)) for at, (_, kind) in enumerate(cast)]
    for agent, (name, _) in zip(agents, cast, strict=True):
        recorder.set_label(agent, name)
    for tick in range(70 * 30):
        if tick in (31, 62):
            agents[2].send_priority("AHOY")
            recorder.sample(world)
        world.tick(1 / 30)
        recorder.sample(world)
    return recorder.save()


def go_to(page: Any, address: str) -> None:
    script = """hash => new Promise(done => {
        addEventListener("hashchange", () => requestAnimationFrame(done), { once: true });
        location.hash = hash; })"""
    page.evaluate(script, address)


def chosen(page: Any) -> str:
    return str(page.evaluate("replay.selected.name"))


def test_the_address_moves_an_open_page_and_says_what_it_cannot_do(show: Show, harbour: bytes) -> None:
    page = show(to_html(harbour))
    for address, clock, name, trouble in [
        ("t=56&agent=ada", "56.00 s", "Ada", ""),
        ("t=1:05.5&agent=COLE", "65.50 s", "Cole", ""),
        ("t=12s", "12.00 s", "Cole", ""),
        ("t=13.00 s", "13.00 s", "Cole", ""),
        ("t=soon&agent=Adam", "13.00 s", "Adam", "“soon” is not a time"),
        ("t=3&agent=<b>Zed", "3.00 s", "Adam", "No agent has the name or the id “<b>Zed”"),
        ("time=9", "3.00 s", "Adam", "and not “time”"),
        ("t=99", "70.00 s", "Adam", "“99” is outside the recording"),
        ("t=4&agent=twin", "4.00 s", "Twin", "2 agents are called “twin”"),
    ]:
        go_to(page, address)
        assert (text(page, "#clock"), chosen(page)) == (clock, name)
        said = text(page, "#address-note span")
        assert trouble in said if trouble else not said
    page.click("#address-note button")
    assert not page.is_visible("#address-note")


def test_a_time_from_the_clock_lands_after_its_transition(show: Show, harbour: bytes) -> None:
    page = show(to_html(harbour))
    for address, state in [("1.03", "BOARD"), ("1.02", "DRIFT"), ("2.07", "DRIFT"), ("1.030", "DRIFT")]:
        go_to(page, f"t={address}&agent=Cole")
        assert page.evaluate("replay.selected.part('stack', replay.time)[0].activity") == state


def test_the_address_follows_the_page_and_leads_back_to_it(browser: Any, harbour: bytes, tmp_path: Path) -> None:
    (tmp_path / "page.html").write_text(to_html(harbour), encoding="utf-8")
    base = (tmp_path / "page.html").as_uri() + "?token=abc"
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page = context.new_page()
        page.goto(base + "#t=2&agent=cole")
        page.wait_for_selector("#clock:has-text('2.00')")
        visits = page.evaluate("history.length")
        # Two decimals would lead past the transition at 1.033 s.
        page.evaluate("replay.seek(1.031)")
        page.wait_for_url(base + "#t=1.031&agent=Cole")
        twin = page.evaluate("String(replay.roster.agents.findLast(({name}) => name === 'Twin').id)")
        page.locator(".row", has_text="Twin").last.click()
        page.keyboard.press("End")
        page.click("#copy-link")
        page.wait_for_selector("#copy-link:has-text('Copied')")
        assert page.evaluate("navigator.clipboard.readText()") == f"{base}#t=70.00&agent={twin}"
        page.wait_for_url(f"{base}#t=70.00&agent={twin}")
        assert page.evaluate("history.length") == visits
        page.reload()
        page.wait_for_selector("#clock:has-text('70.00')")
        assert page.evaluate("String(replay.selected.id)") == twin


def test_the_filter_takes_several_words_of_any_kind(show: Show, harbour: bytes) -> None:
    page = show(to_html(harbour))
    for words, names in [
        *[(word, ["Cole"]) for word in ["REAVERS", "armed", "corsair", "sailing", "drift", "crew.plist"]],
        ("  guard   ada ", ["Ada", "Adam"]),
        ("idle twin", ["Twin", "Twin"]),
        ("guard reavers", []),
        ("list", []),
    ]:
        page.fill("#filter", words)
        assert texts(page, ".row .name") == names, words
    assert text(page, "#agents") == "No agent matches."
    for words, name in [("adam", "Adam"), ("reavers", "Cole"), ("twin", "Cole"), ("ada", "Ada")]:
        page.fill("#filter", words)
        page.keyboard.press("Enter")
        assert chosen(page) == name


def test_controls_and_the_browser_keep_their_keys(show: Show, harbour: bytes) -> None:
    page = show(to_html(harbour))
    look(page, "Cole", 30)
    page.evaluate("""document.getElementById("live-bar").innerHTML =
        "<input id=field><textarea id=area></textarea><input id=box type=checkbox>" """)
    for control, key in [("#speed", "ArrowDown"), ("#follow", "Space"), ("#box", "Space")]:
        page.press(control, key)
    for control in ["#field", "#area"]:
        page.locator(control).press_sequentially("v [")
        assert page.input_value(control) == "v ["
    assert page.input_value("#speed") == "2"
    assert page.is_checked("#box")
    state = "[replay.time, replay.playing, replay.selected.name, replay.layers.Vision, replay.map.camera.following]"
    page.click("#show-help")
    page.keyboard.press("Home")
    page.keyboard.press("Escape")
    left_alone = "init => document.body.dispatchEvent(new KeyboardEvent('keydown', init))"
    for key in ["ArrowLeft", "v"]:
        assert page.evaluate(left_alone, {"key": key, "altKey": True, "bubbles": True, "cancelable": True})
    page.keyboard.press("]")
    assert page.evaluate(state) == [30, False, "Cole", True, True]
    # A button has no use for a bracket, and some keyboards type one with Alt.
    page.press("#follow", "Alt+[")
    assert text(page, "#clock") == "2.07 s"
    page.keyboard.press("Home")
    page.keyboard.press("[")
    assert page.evaluate("replay.time === replay.recording.start")


def test_a_narrow_notebook_frame_keeps_the_list(show: Show, harbour: bytes) -> None:
    page = show(f"<body style='margin: 0'>{to_iframe(harbour)}", ready="iframe")
    frame = page.frame_locator("iframe")
    for width in [860, 600, 380]:
        page.set_viewport_size({"width": width, "height": 660})
        frame.locator(".row", has_text="Adam").click()
        frame.locator("#heading h2", has_text="Adam").wait_for()
        page.keyboard.type("/cole\n")
        frame.locator("#heading h2", has_text="Cole").wait_for()
        assert frame.locator("#follow").get_attribute("aria-pressed") == "false"
        assert frame.locator("#map").bounding_box()["height"] > 200
        frame.locator("#filter").fill("")
    assert not frame.locator("#copy-link").is_visible()


def test_a_page_that_is_cut_short_anywhere_says_so(show: Show, harbour: bytes) -> None:
    html = to_html(harbour)
    data, script = html.index('id="recording"'), html.index('type="module"')
    cuts = [html.index("<style>") + 99, html.index("<main>"), data, data + 99, script, script + 999]
    for cut in [*cuts, html.rindex("</script>")]:
        show(html[:cut], ready="body:has-text('cut short, and cannot be shown')")
    for missing in [400, 401]:
        show(html[: data + 99] + html[data + 99 + missing :], ready="#status:has-text('damaged or cut short')")


def test_a_live_recording_grows_and_is_replaced(show: Show, harbour: bytes) -> None:
    page = show(to_html(harbour))
    look(page, "Adam", 5)
    page.evaluate("""async () => {
        const packed = Uint8Array.from(atob(document.getElementById("recording").textContent), c => c.charCodeAt(0));
        const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
        const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
        let read = 0;
        window.growTo = time => {
            for (const { recording } = replay; read < bytes.length && recording.end < time; replay.grow()) {
                let end = read + 1, size = 0;
                for (let shift = 0; size += (bytes[end] & 127) << shift, bytes[end++] > 127; ) shift += 7;
                recording.append(bytes.slice(read, read = end + size).buffer);
            }
        };
        replay.isLive = true;
        replay.open(new replay.recording.constructor()); }""")
    assert text(page, "#agents") == "No agents."
    is_at_end = "time => (growTo(time), replay.time === replay.recording.end)"
    assert page.evaluate(is_at_end, 3)
    page.wait_for_url("**/page.html#agent=Adam")
    page.wait_for_selector(".row")
    assert sorted(texts(page, ".row .name")) == ["Ada", "Adam", "Cole", "Twin", "Twin"]
    for time, (key, sticks) in enumerate([("ArrowLeft", False), ("End", True), ("Space", False)], 4):
        page.keyboard.press(key)
        assert page.evaluate(is_at_end, time) == sticks
    page.select_option("#speed", "8")
    page.click("#play")
    page.wait_for_function("() => replay.sticksToEnd")


def test_things_do_not_look_like_people(show: Show) -> None:
    world, recorder = start()
    kinds = {"bed": {}, "bush": {"archetype": "pirate"}, "crate": {"tags": ["Landmark"]}, "cat": {}}
    kinds |= {"hero": {"tags": ["Player"]}, "Bram": {"archetype": "guard"}}
    agents = {}
    for at, (name, kind) in enumerate(kinds.items()):
        agents[name] = world.spawn(kind.get("archetype"), position=(-3 * at, 0, 0), tags=kind.get("tags", []))
        recorder.set_label(agents[name], name)
    run(world, recorder, 1)
    agents["crate"].position, agents["cat"].position = (-6, 2, 0), (-9, 2, 0)
    run(world, recorder, 1)
    page = show(recorder.to_html())
    assert texts(page, ".row .name") == ["Bram", "cat", "hero", "bush", "bed", "crate"]
    assert texts(page, ".row.thing .name") == ["bush", "bed", "crate"]
    for layer in "vnt":
        page.keyboard.press(layer)
    assert [max(pixel(page, 2, x, y, up=9)) > 60 for x, y in [(0, 0), (-9, 2)]] == [False, True]


@pytest.mark.parametrize("count", [10, 30, 1000])
def test_overlapping_cones_leave_the_map_readable(show: Show, count: int) -> None:
    world, recorder = start()
    for at in range(count):
        world.spawn("guard", position=(0, at / count, 0))
    world.spawn(position=(20, 0, 0))
    run(world, recorder, 1 / 8)
    page = show(recorder.to_html())
    page.evaluate("replay.select(replay.roster.agents.at(-1))")
    at = on_screen(page, 4, 0.5)
    assert 20 < page.evaluate("({x, y}) => replay.map.surface.pen.getImageData(x, y, 1, 1).data[3]", at) < 90


def wall(up: str, *ends: tuple[float, float]) -> list[tuple[float, float, float]]:
    """In centimetres."""
    return [(100 * x, 0, 100 * y) if up == "y" else (100 * x, 100 * y, 0) for x, y in ends]


@pytest.mark.parametrize(("up", "has_tiles"), [("z", False), ("y", False), ("z", True)])
def test_walls_are_drawn_and_stop_sight_on_their_own_floor(show: Show, up: str, has_tiles: bool) -> None:
    world, recorder = start(up=up, units_per_metre=100)
    if has_tiles:
        recorder.set_map(["." * 12] * 8, tile_size=100)
    recorder.set_walls([wall(up, (5, 1), (6, 7)), wall(up, (0, 0), (0, 8))])
    recorder.set_walls([wall(up, (16, 0), (16, 8))], 300)
    recorder.set_walls([wall(up, (0, 0), (3, 0))], -300)
    for name, height in [("Ada", 90), ("Bo", 390), ("Cy", -210)]:
        place = (100, height, 400) if up == "y" else (100, 400, height)
        recorder.set_label(world.spawn("guard", position=place, facing=(1, 0, 0)), name)
    run(world, recorder, 1)
    page = show(recorder.to_html())
    for name, height, floor in [("Bo", 3, "floor 1"), ("Cy", -3, "basement 1"), ("Ada", 0, "ground floor")]:
        page.click("#map", position=on_screen(page, 1, 4, height))
        assert chosen(page) == name
        assert floor in text(page, "#knowledge")
    far, size = on_screen(page, 16, 8, 3), page.locator("#map").bounding_box()
    assert 0 < far["x"] < size["width"]
    assert 0 < far["y"] < size["height"]
    probes = [(1, 4, 4.3, 0), (1, 8, 4.3, 0), (1, 8, 4.3, 3)]
    with_cones = [pixel(page, *probe) for probe in probes]
    page.keyboard.press("v")
    assert [pixel(page, *probe) != was for probe, was in zip(probes, with_cones, strict=True)] == [True, False, True]
    assert pixel(page, 1, 16, 2, 3) != pixel(page, 1, 14, 2, 3)

    page.evaluate("replay.map.pickOnce((place, agent) => (window.picked = [place, agent.name]))")
    page.click("#map", position=on_screen(page, 1, 4, 3))
    assert page.evaluate("picked") == [pytest.approx({"x": 1, "y": 4, "height": 3}, abs=0.1), "Bo"]
    assert chosen(page) == "Ada"
    page.evaluate("replay.map.pickOnce(() => {})")
    page.keyboard.press("Escape")
    page.click("#map", position=on_screen(page, 1, 4, 3))
    assert chosen(page) == "Bo"


def test_sight_stops_at_the_nearest_of_many_walls(show: Show) -> None:
    draw = np.random.default_rng(1)
    starts = draw.uniform(-30, 30, (400, 2)).round(2)
    spans = draw.uniform(-3, 3, (400, 2)).round(2) * np.where(np.arange(400) < 5, 20, 1)[:, None]
    world, recorder = start()
    recorder.set_walls(np.pad(np.stack([starts, starts + spans], axis=1), [(0, 0), (0, 0), (0, 1)]))
    run(world, recorder, 1 / 8)
    page = show(recorder.to_html())
    for eye, angle in zip(draw.uniform(-35, 35, (40, 2)), draw.uniform(0, 7, 40), strict=True):
        way = np.array([np.cos(angle), np.sin(angle)])
        systems = np.stack([np.broadcast_to(way, spans.shape), -spans], axis=2)
        distance, share = np.linalg.solve(systems, (starts - eye)[..., None])[..., 0].T
        nearest = distance[(distance > 0) & (share >= 0) & (share <= 1)].min(initial=20)
        script = """([x, y, across, down]) => {
            const ray = { x: across, y: down, reach: 20 };
            return replay.map.floors.all[0].walls.stop({ x, y }, [ray]), ray.reach; }"""
        assert page.evaluate(script, [*eye.tolist(), *way.tolist()]) == pytest.approx(nearest, abs=1e-6)


def test_the_chosen_agents_goal_is_marked(show: Show) -> None:
    world, recorder = start()
    guard, post = world.spawn("guard"), world.spawn(position=(10, 8, 0))
    recorder.set_label(guard, "Bram")
    recorder.set_label(post, "post")
    world.make_sound((6, 3, 0), 80)
    run(world, recorder, 6)
    page = show(recorder.to_html())
    time, goal = page.evaluate("""replay.recording.frames.flatMap(({ time }) =>
        replay.selected.part("goals", time).flatMap(({ point }) => (point ? [[time, point]] : [])))[0]""")
    assert pixel(page, time, goal["x"], goal["y"]) == [0x7A, 0xB8, 0xFF]
    look(page, "post", time)
    assert pixel(page, time, goal["x"], goal["y"]) != [0x7A, 0xB8, 0xFF]


def test_what_the_host_does_between_ticks_is_reached_where_it_shows(show: Show) -> None:
    world, recorder = start()
    world.spawn(position=(9, 9, 0))
    run(world, recorder, 1)
    guard = world.spawn("guard")
    guard.label = "Bram"
    ship = world.spawn("pirate")
    ship.label = "Corsair"
    run(world, recorder, 1)
    ship.send_priority("PREY")
    run(world, recorder, 1)
    page = show(recorder.to_html())
    look(page, "Corsair", 0)
    for key, state in [("]", "LURK"), ("]", "ATTACK"), ("[", "LURK")]:
        page.keyboard.press(key)
        assert text(page, "#heading .pill") == state
    look(page, "Corsair", 3)
    page.locator("#history .moment", has_text="state ATTACK").click(position={"x": 9, "y": 9})
    assert (text(page, "#clock"), text(page, "#heading .pill")) == ("2.13 s", "ATTACK")
    for address, state in [("t=1&agent=Bram", "Idle"), ("t=2.00&agent=Corsair", "ATTACK"), ("t=2.000", "LURK")]:
        go_to(page, address)
        assert text(page, "#heading .pill") == state


def test_a_push_that_does_not_show_yet_hides_no_cause(show: Show) -> None:
    world, recorder = start()
    guard = world.spawn("guard")
    guard.label = "Bram"
    run(world, recorder, 1)
    world.set_archetype([guard], "pirate")
    run(world, recorder, 1)
    page = show(recorder.to_html())
    look(page, "Bram", 1)
    assert "on spawning" in text(page, "#stack")


def test_an_agent_is_shown_as_it_was_though_its_id_has_gone_to_another(show: Show) -> None:
    world, recorder = start()
    world.spawn(position=(9, 9, 0))
    snapshot = world.snapshot()
    guard = world.spawn("guard")
    run(world, recorder, 1)
    guard.label = "Bram"
    run(world, recorder, 1)
    world.restore(snapshot)
    ship = world.spawn("pirate")
    ship.label = "Corsair"
    assert ship.id == guard.id
    run(world, recorder, 2)
    page = show(recorder.to_html())
    for time, name, archetype, sees in [(0.5, "Bram", "guard", True), (3, "Corsair", "pirate", False)]:
        go_to(page, f"t={time}&agent={name}")
        assert text(page, "#heading").startswith(name)
        assert f"{archetype} · " in text(page, "#heading")
        assert name in texts(page, ".row .name")
        assert page.evaluate("replay.selected.identity.sight > 0") == sees
    assert "undefined" not in page.evaluate("replay.moods.all.map(({ name }) => String(name))")


def test_agents_are_listed_in_the_worlds_order_and_a_long_name_is_cut(show: Show) -> None:
    world, recorder = start()
    guards = [world.spawn("guard", position=(at * 3, 0, 0)) for at in range(4)]
    for guard, name in zip(guards, ["Ada", "Bram", "Cole", "Dora " * 30], strict=True):
        guard.label = name
    guards[0].enemy = guards[2]
    run(world, recorder, 1)
    page = show(recorder.to_html())
    assert [name.split()[0] for name in texts(page, ".row .name")] == ["Ada", "Bram", "Cole", "Dora"]
    drawn = """() => {
        const drawn = [];
        replay.map.surface.pen.fillText = words => drawn.push(words);
        replay.select(replay.roster.agents.at(-1));
        replay.map.draw();
        return drawn; }"""
    (name,) = [words for words in page.evaluate(drawn) if words.startswith("Dora")]
    assert name.endswith("…")
    assert len(name) < 50


def test_an_archetype_with_no_ai_type_is_said_to_have_no_ai(show: Show) -> None:
    world, recorder = ms.World(ms.Library({"archetypes": {"bed": {"tags": ["Bed"]}}})), ms.Recorder()
    world.spawn("bed")
    run(world, recorder, 1)
    assert texts(show(recorder.to_html()), ".row .doing") == ["no AI"]
