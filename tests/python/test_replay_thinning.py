"""A replay that is thinned to fit says so, and all that it shows is what the whole one shows."""

import json
import re
import struct
import zlib

import numpy as np
import pytest
from test_replay import browser, run, show, start, text  # noqa: F401 - Two of them are fixtures.

import mindstack as ms
from mindstack._tools import replay

# ruff: noqa: F811 - The fixture `show` is imported.

EMPTY = len(ms.Recorder().to_html().encode())
# By time and id: the pose and the stack of each agent that is present, and its scores and values if they are known.
READ = """times => {
    const { recording } = replay, frames = times ?? recording.frames.map(({ time }) => time);
    const rows = frames.flatMap(time => recording.agents.filter(it => it.isPresent(time)).map(it => {
        const { x, y, height, heading, alert } = it.poses.findLast(pose => pose.time <= time);
        const stack = it.part("stack", time).map(({ name, activity, target }) => `${name} ${activity} ${target?.id}`);
        const parts = ["scores", "values"].map(kind => it.part(kind, time)?.map(one => one.score ?? one.value));
        const details = it.isDetailed(time) ? `${parts} ${it.records.length}` : "";
        return [`${time} ${it.id}`, [`${[x, y, height, heading, alert, stack]}`, details]];
    }));
    return JSON.stringify([frames, Object.fromEntries(rows), recording.notes.length]);
}"""


@pytest.fixture(scope="module")
def crowd():
    """It has births, deaths, agents that stop, a rollback, and several segments."""
    world, recorder = start(recording={"max_bytes": 4 << 20})
    chance = np.random.default_rng(1)
    world.spawn_many("villager", positions=chance.random((150, 3)) * (60, 60, 0))
    for tick in range(400):
        ids = chance.permutation(world.ids())
        world.set_positions(ids[:100], world.positions(ids[:100]) + chance.normal(0, 0.5, (100, 3)))
        world.set_facings(ids[:9], chance.normal(0, 1, (9, 3)))
        if tick % 5 == 0:
            world.remove(ids[-1])
            world.spawn("pirate", position=(1000 * (tick == 200), tick / 9, 0))
        if tick == 101:
            snapshot = world.snapshot()
        if tick == 122:
            world.restore(snapshot)
        run(world, recorder, 1 / 8)
    return recorder


def read(page, times=None):
    return json.loads(page.evaluate(READ, times))


@pytest.mark.parametrize(
    ("room", "words"),
    [
        (600_000, r"it has the scores, values and history of \d+ of 2\d\d agents"),
        (250_000, r"it has 1 frame in \d, and the scores"),
        (60_000, r"it has 1 frame in 8, and \d+ of 2\d\d agents, and the scores"),
    ],
)
def test_what_is_left_is_true(show, crowd, room, words):
    html = crowd.to_html(max_bytes=EMPTY + room)
    assert EMPTY + room / 2 < len(html.encode()) <= EMPTY + room
    page = show(html)
    assert re.search(f"Thinned to fit: {words}", text(page, "#warning"))
    times, thinned, notes = read(page)
    assert "thinned" not in text(page, "#inspector")
    page.evaluate("replay.select(replay.recording.agents.find(it => it.spell && it.isPresent(replay.time)))")
    assert "thinned to fit" in text(page, "#inspector")
    page.fill("#filter", "detailed")
    text(page, "#agents")
    assert page.evaluate("replay.roster.listed.length && replay.roster.listed.every(it => it.isDetailed(Infinity))")

    _, whole, all_notes = read(show(crowd.to_html()), times)
    agents = {key.split()[1] for key in thinned}
    assert (times[-1], notes) == (50, all_notes)
    assert thinned.keys() == {key for key in whole if key.split()[1] in agents}
    assert all(seen == whole[key][0] and details in ("", whole[key][1]) for key, (seen, details) in thinned.items())


def test_a_house_with_floors_and_trees_plays_when_thinned(show):
    sandbox = ms.Sandbox("manor", record=True)
    sandbox.run(40)
    page = show(sandbox.to_html(max_bytes=(EMPTY + len(sandbox.to_html().encode())) // 2))
    assert "Thinned" in text(page, "#warning")
    for step in range(12):
        page.evaluate("step => { replay.select(replay.roster.agents[step]); replay.seek(step * 3); }", step)
        assert text(page, "#clock")


def test_a_notebook_and_the_command_thin_only_what_is_too_large(crowd, mindstack, tmp_path, monkeypatch):
    assert crowd.to_html(max_bytes=len(crowd.to_html().encode())) == crowd.to_html()
    assert crowd._repr_html_().endswith("</iframe>")
    monkeypatch.setattr(replay, "_NOTEBOOK_BYTES", 500_000)
    assert len(crowd._repr_html_().encode()) <= 500_000
    assert "</iframe><p>Thinned to fit" in crowd._repr_html_()
    crowd.save_file(tmp_path / "crowd.trace")
    assert "Thinned to fit" in mindstack("view", tmp_path / "crowd.trace", "--max-bytes", 500_000).out
    assert (tmp_path / "crowd.html").stat().st_size <= 500_000


def test_too_little_room_and_damage_are_refused(crowd):
    for recorder in (crowd, ms.Recorder()):
        with pytest.raises(ms.LimitError, match="cannot be thinned to 1,000 bytes"):
            recorder.to_html(max_bytes=1000)
    entries = crowd.save()[24:20_000]
    for damaged in (entries[:-1] + b"\xff" * 40, b"\x00\x00\x09\x01\x07", b"\x06\x00", b""):
        header = struct.pack("<8sIIQ", b"MSTTRACE", 1, zlib.crc32(damaged), len(damaged))
        with pytest.raises(ms.SaveError, match="damaged"):
            replay.to_html(header + damaged, 1000)
