"""Time series of a World and of its agents."""

import sys

import numpy as np
import pytest

import mindstack as ms

pytest.importorskip("pandas")


@pytest.fixture
def world():
    behaviours = {"eat": {"on_think": ["addValue: fat 1"]}, "rest": {"weight": 2, "when": "fat >= 2"}}
    archetypes = {kind: {"ai_type": "life", "tags": [kind.title()], "values": {"fat": 0}} for kind in ("hen", "fox")}
    vocabulary = {"world_values": {"rain": 3}}
    return ms.World(
        ms.Library({"vocabulary": vocabulary, "brains": {"life": {"behaviours": behaviours}}, "archetypes": archetypes})
    )


def test_births_and_deaths_between_rows_are_counted(world):
    collector = ms.Collector(tags=["Hen", "Fox"], world={"fat": lambda it: it.values(None, "fat").sum()}, interval=1)
    hen, fox = world.spawn("hen"), world.spawn("fox")
    collector.sample(world)
    for tick in range(1, 21):
        world.tick(0.1)
        if tick == 3:
            fox.remove()
            chick = world.spawn("hen")  # It takes the fox's slot.
        if tick == 6:
            chick.remove()
        if tick == 15:
            cub = world.spawn("fox")
        collector.sample(world)
    frame = collector.world_frame()
    assert frame.pop("time").tolist() == pytest.approx([0, 1, 2])
    assert frame.to_dict("list") == {
        "agents": [2, 1, 2],
        "births": [0, 1, 1],
        "deaths": [0, 2, 0],
        "Hen": [1, 1, 1],
        "births.Hen": [0, 1, 0],
        "deaths.Hen": [0, 1, 0],
        "Fox": [1, 0, 1],
        "births.Fox": [0, 0, 1],
        "deaths.Fox": [0, 1, 0],
        "world.rain": [3, 3, 3],
        "fat": [0, 2, 4],
    }
    lives = collector.life_frame()
    assert lives.agent.tolist() == [hen, fox, chick, cub]
    assert lives.Fox.tolist() == [False, True, False, True]
    np.testing.assert_allclose(lives[["born", "died"]], [[np.nan] * 2, [np.nan, 0.3], [0.3, 0.6], [1.5, np.nan]])
    assert collector.plot().lines["Fox"][1].tolist() == [1, 0, 1]


def test_each_row_is_what_its_agent_says(world):
    columns = {name: name for name in ("fat", "y", "key", "state", "activity", "faction")}
    columns |= {"twice": "fat * 2", "east": lambda world, ids: world.positions(ids)[:, 0]}
    collector, wanted = ms.Collector(agents=columns, tags="Hen", agent_interval=2), []
    for second in range(7):
        collector.sample(world)
        for it in sorted(world) if second % 2 == 0 else ():
            fat, (x, y, _), activity = it.value("fat"), it.position, it.states[-1].activity
            wanted.append([second, it.id, it.has_tag("Hen"), fat, y, it.key, "life", activity, "", fat * 2, x])
        before = world.state_hash()
        collector.sample(world)
        assert world.state_hash() == before
        world.tick(1)
        world.spawn(["hen", "fox"][second % 2], position=(second, -second, 0), key=2**63 + second)
        if second == 3:
            world.find(2**63).remove()
    frame = collector.agent_frame()
    assert list(frame) == ["time", "agent", "Hen", *columns]
    assert frame.astype(object).to_numpy().tolist() == wanted
    assert set(frame.activity) == {"", "eat", "rest"}


def test_frames_with_no_rows_have_their_columns(world):
    collector = ms.Collector(agents=["x"], tags=["Hen"])
    assert list(collector.world_frame())[:2] == ["time", "agents"]
    for _ in range(2):
        assert list(collector.agent_frame()) == ["time", "agent", "Hen", "x"]
        assert collector.life_frame().shape == (0, 4)
        collector.sample(world)


def test_a_measure_that_fails_is_named_and_nothing_is_kept(world):
    collector = ms.Collector(agents={"pair": lambda world, ids: [1, 2]})
    world.spawn("hen")
    with pytest.raises(ms.ArgumentError, match=r"(?s)1 agents, .* shape \(2,\).*column 'pair', at 0 s"):
        collector.sample(world)
    world.spawn("hen")
    collector.sample(world)
    assert collector.world_frame()[["agents", "births"]].to_numpy().tolist() == [[2, 0]]
    with pytest.raises(ms.ArgumentError, match="did you mean 'fat'"):
        ms.Collector(agents=["fatt"]).sample(world)


def test_bad_input_is_refused(world, monkeypatch):
    collector = ms.Collector()
    world.tick(1)
    collector.sample(world)
    for call, error, words in [
        (lambda: collector.sample(ms.World()), ms.ArgumentError, "a Collector for each run"),
        (lambda: collector.sample(ms.Sandbox("patrol")), TypeError, "its `world`"),
        (lambda: collector.plot("agent"), ms.ArgumentError, "there are time, agents"),
        (collector.agent_frame, ms.ArgumentError, "no columns of agents"),
        (lambda: ms.Collector(world=world), TypeError, "`sample` takes the World"),
        (lambda: ms.Collector(agents=[len]), TypeError, "a dict of texts or functions"),
        (lambda: ms.Collector(world={"births": len}), ms.ArgumentError, "would be called 'births'"),
        (lambda: ms.Collector(interval=float("nan")), ms.ArgumentError, "finite"),
    ]:
        with pytest.raises(error, match=words):
            call()
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match=r"pip install pandas"):
        collector.life_frame()


def test_each_row_keeps_what_an_array_of_the_hosts_held_then(world):
    grass = np.zeros(2)
    collector = ms.Collector(world={"grass": lambda _: grass})
    for _ in range(2):
        collector.sample(world)
        grass += 1
    assert [it.tolist() for it in collector.world_frame()["grass"]] == [[0, 0], [1, 1]]
    with pytest.raises(ms.ArgumentError, match="'grass' does not hold numbers"):
        collector.plot("grass")
