"""Floors, fixtures and awareness on the replay page, in a real browser."""

from collections.abc import Callable
from typing import Any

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
    wait_until_drawn,
)

import mindstack as ms

# ruff: noqa: F811 - The fixture `show` is imported.

Show = Callable[[str], Any]

LODGE = """{ mindstack = 1;
    machines = { Still = { GLOBAL = {}; }; Down = { GLOBAL = { ENTER = ("addTag: Body"); }; }; };
    archetypes = { sentry = {
        ai_type = Still; watched_tags = (Player); sight = { range = 12; full_range = 12; field_of_view = 100; };
        awareness = { rate = 0.2; }; interrupts = { KNOCKED_OUT = { state = Down; senses = no; }; }; }; };
    scenes = { lodge = { seconds = 30;
        floors = (("#############",
                   "#:::::#:::::#",
                   "#A::::+::::T#",
                   "#^::*:#:::&:#",
                   "#############"),
                  ("#############",
                   "#...........#",
                   "#B....C....D#",
                   "#v..........#",
                   "#############"));
        actors = {
            Ada = { archetype = sentry; at = A; };
            Bo = { archetype = sentry; at = B; };
            Cy = { archetype = guard; at = D; };
            spy = { at = C; tags = (Player); };
            thief = { at = T; leaves_doors_open = yes; script = (
                { hide = T; }, { until = 4; }, { douse = A; }, { until = 13; }, { knock_out = Ada; }, { until = 18; },
                { walk = B; }); };
        };
        events = ({ time = 1; sound = (9.5, 1.5, 1); loudness = 45; }); }; }; }"""


@pytest.fixture(scope="module")
def lodge() -> str:
    library = ms.Library()
    library.load_text("lodge.plist", LODGE)
    scene = ms.Sandbox(library, record=True)
    scene.run()
    return scene.to_html()


def pixel(page: Any, time: float, *place: float, up: float = 0) -> list[int]:
    """Red, green and blue, `up` pixels above a place."""
    page.evaluate("time => replay.seek(time)", time)
    at = on_screen(page, *place)
    script = """([x, y]) => {
        const copy = new OffscreenCanvas(1, 1).getContext("2d");
        copy.drawImage(replay.map.surface.canvas, -Math.round(x), -Math.round(y));
        return [...copy.getImageData(0, 0, 1, 1).data.slice(0, 3)]; }"""
    return list(page.evaluate(script, [at["x"], at["y"] - up]))


def test_each_floor_has_its_own_picture_and_its_own_agents(show: Show, lodge: str) -> None:
    page = show(lodge)
    for name, height, floor in [("Ada", 0, "ground floor"), ("Bo", 3, "floor 1")]:
        page.click("#map", position=on_screen(page, 1.5, 2.5, height))
        assert text(page, "#heading h2").startswith(name)
        assert f"(1.5, 2.5, {height}), {floor}" in text(page, "#knowledge")
    look(page, "thief", 30)
    assert "floor 1" in text(page, "#knowledge")
    assert page.evaluate("replay.recording.sounds.find(sound => !sound.agent).height") == 3
    assert page.evaluate("replay.roster.agents[2].part('attention', 1.5).cause.height") == 3


def test_fixtures_stay_out_of_the_list_until_they_are_sought(show: Show, lodge: str) -> None:
    page = show(lodge)
    assert texts(page, ".row .name") == ["Ada", "Bo", "Cy", "spy", "thief"]
    assert text(page, "#summary").startswith("5 agents · 5 fixtures")
    page.click("#map", position=on_screen(page, 6.5, 2.5))
    assert text(page, "#heading h2") == "door 1shut"
    for wanted, time, status in [
        ("door", 17, "left open"),
        ("lamp", 1, "lit"),
        ("lamp", 17, "dark"),
        ("thief", 3, "hidden"),
    ]:
        page.fill("#filter", wanted)
        page.evaluate("time => replay.seek(time)", time)
        assert texts(page, ".row .doing") == [status]


def test_a_lamp_lights_its_own_room_and_floor_until_it_is_put_out(show: Show, lodge: str) -> None:
    page = show(lodge)
    for layer in "vstn":
        page.keyboard.press(layer)
    assert pixel(page, 0.5, 4.5, 1.5)[0] > pixel(page, 17, 4.5, 1.5)[0] + 30
    assert pixel(page, 0.5, 7.5, 3.5) == pixel(page, 17, 7.5, 3.5)
    assert pixel(page, 0.5, 3.5, 1.3, 3) == pixel(page, 17, 3.5, 1.3, 3)


def test_a_cone_stops_at_a_shut_door_and_a_body_has_none(show: Show, lodge: str) -> None:
    page = show(lodge)
    for layer in "stn":
        page.keyboard.press(layer)
    probes = [(0.5, 3.5, 2.2), (0.5, 7.5, 2.3), (12, 7.5, 2.3), (17.5, 3.5, 2.2)]
    with_cones = [pixel(page, *probe) for probe in probes]
    page.keyboard.press("v")
    is_in_a_cone = [pixel(page, *probe) != was for probe, was in zip(probes, with_cones, strict=True)]
    assert is_in_a_cone == [True, False, True, False]


def test_awareness_is_shown_over_the_observer_and_in_the_inspector(show: Show, lodge: str) -> None:
    page = show(lodge)
    look(page, "Bo", 2.55)
    (meter,) = texts(page, "#awareness .option")
    # It fills by a fifth in a second, and is sampled ten times in one.
    assert int(meter.removeprefix("of spy").removesuffix("%")) == pytest.approx(51, abs=3)
    look(page, "spy", 10)
    assert texts(page, "#awareness .option") == ["Bo is aware of it100%"]
    radius = min(max(page.evaluate("replay.map.camera.scale") * 0.42, 6), 13)
    assert pixel(page, 10, 1.5, 2.5, 3, up=radius + 9) == [0xFF, 0x55, 0x66]
    # The stock guard keeps no meters.
    look(page, "Cy", 10)
    assert texts(page, "#awareness") == []


@pytest.mark.parametrize(("up", "upstairs"), [("y", (150, 420, 50)), ("z", (150, 50, 420))])
def test_any_host_can_add_floors(show: Show, up: str, upstairs: tuple[int, int, int]) -> None:
    world, recorder = start(up=up, units_per_metre=100)
    recorder.set_map(["...", "..."], tile_size=100)
    recorder.add_floor(["#..", "..."], 400, light=[[0.5] * 3] * 2)
    recorder.add_floor("...\n...", 900)
    recorder.set_label(world.spawn("guard", position=upstairs), "Bram")
    run(world, recorder, 1)
    page = show(recorder.to_html())
    assert "floor 1" in text(page, "#knowledge")
    corners = [on_screen(page, 0, 0, height) for height in (0, 4, 9)]
    assert len({(at["x"], at["y"]) for at in corners}) == 3


def test_a_bad_floor_or_radius_is_refused_and_changes_nothing() -> None:
    recorder = ms.Recorder()
    with pytest.raises(ms.ArgumentError, match="call set_map first"):
        recorder.add_floor([".."], 3)
    recorder.set_map([".."])
    flat = recorder.save()
    recorder.add_floor([".."], 3)
    before = recorder.save()
    for rows, height, message in [([], 6, "1 rows of 2"), (["."], 6, "1 rows of 2"), ([".."], 3, "above that of")]:
        with pytest.raises(ms.ArgumentError, match=message):
            recorder.add_floor(rows, height)
    with pytest.raises(ms.ArgumentError, match="at least 0"):
        recorder.set_lamp_radius(-1)
    assert recorder.save() == before
    for height in range(4, 18):
        recorder.add_floor([".."], height)
    with pytest.raises(ms.Error, match="at most 16 floors"):
        recorder.add_floor([".."], 99)
    recorder.set_map([".."])
    assert recorder.save() == flat


@pytest.mark.parametrize("height", [400, 460, 520, 800])
def test_the_floors_are_arranged_to_be_as_large_as_they_can(show: Show, height: int) -> None:
    world, recorder = start()
    for level in (0, 3):
        recorder.set_walls([[(0, 0, 0), (40, 0, 0)], [(40, 0, 0), (40, 16, 0)]], level)
    world.spawn("guard", position=(5, 5, 0))
    run(world, recorder, 1)
    page = show(recorder.to_html())
    page.set_viewport_size({"width": 1280, "height": height})
    for _ in range(2):
        wait_until_drawn(page)
    wide, high, scale = page.evaluate("[replay.map.surface.width, replay.map.surface.height, replay.map.camera.scale]")
    wide, high, gap = wide - 32, high - 32 - 116, 2.4
    beside, stacked = min(wide / (80 + gap), high / 16), min(wide / 40, high / (32 + gap))
    assert scale == pytest.approx(max(beside, stacked), rel=0.05)
