"""Trees on the replay page, in a real browser."""

import pytest
from test_replay import HOSTILE, browser, look, run, show, text, texts  # noqa: F401 - Two of them are fixtures.

import mindstack as ms

# ruff: noqa: F811 - The fixture `show` is imported.

OGRE = {
    "selector": [
        {"name": "flee", "if": "health < 30", "cooldown": 20, "timeout": 1, "task": "movement runTo"},
        {"name": "hunt", "sequence": [{"condition": "hunger > 5"}, {"task": "movement walkTo"}]},
        {"name": "doze", "wait": 50},
    ]
}
NAP = {"GLOBAL": {"WAKE": ["endState"]}}


def start(trees, *, ai=None, **sections):
    archetype = {"values": {"health": 100, "hunger": 0}, **(ai or {"ai_type": next(iter(trees))})}
    world = ms.World(ms.Library({"trees": trees, "archetypes": {"ogre": archetype}, **sections}))
    recorder = ms.Recorder()
    recorder.sample(world)
    ogre = world.spawn("ogre")
    recorder.set_label(ogre, "Grum")
    return world, recorder, ogre


def lit(page):
    return texts(page, ".node.running .title")


def reasons(page, name):
    return text(page, f".node:has(b:text-is('{name}')) .reason")


def test_running_nodes_are_lit_and_the_others_say_what_stopped_them(show):
    world, recorder, ogre = start({"Ogre": OGRE})
    run(world, recorder, 1)
    ogre.set_value("hunger", 9)
    run(world, recorder, 1)
    ogre.set_value("health", 10)
    run(world, recorder, 3)
    page = show(recorder.to_html())
    look(page, "Grum", 0.5)
    assert "Tree" in text(page, ".frame")
    assert lit(page) == ["selector", "doze wait 50"]
    assert texts(page, ".decorators") == ["if health < 30; cooldown 20; timeout 1"]
    assert reasons(page, "flee") == "0.13 s health < 30 is false, as it compares 100 with 30"
    assert reasons(page, "hunt") == "0.13 s hunger > 5 is false, as it compares 0 with 5"
    look(page, "Grum", 1.5)
    assert lit(page) == ["selector", "hunt sequence", "task movement walkTo"]
    assert reasons(page, "doze") == "1.13 s aborted by hunt"
    assert [line.split(" <")[0] for line in texts(page, "#history .moment")[:2]] == [
        "1.13hunt started",
        "1.13doze aborted by hunt",
    ]
    look(page, "Grum", 4)
    assert reasons(page, "flee") == "3.13 s aborted by a timeout"
    page.click("#all-records")
    look(page, "Grum", 0.5)
    assert "flee skipped: its “if” is not true" in text(page, "#history")


def test_the_child_of_a_tree_counts_as_its_rung_or_its_node(show):
    tree = {"sequence": [{"name": "rest", "state": "Nap"}]}
    ladder = {"rungs": [{"state": "Ogre"}, {"state": "Rage", "threshold": 5}]}
    for ai, mood in [(None, "rest"), ({"ladder": "moods"}, "Ogre")]:
        world, recorder, _ = start({"Ogre": tree}, ai=ai, machines={"Nap": NAP, "Rage": NAP}, ladders={"moods": ladder})
        run(world, recorder, 1)
        page = show(recorder.to_html())
        look(page, "Grum", 1)
        assert text(page, ".pill") == mood
        assert "job of rest" in texts(page, ".frame")[0]
        assert lit(page) == ["sequence", "rest state Nap"]


def test_each_tree_on_the_stack_has_its_own_outline(show):
    inner = {"selector": [{"name": "a", "if": "health < 1", "wait": 1}, {"name": "b", "wait": 9}]}
    world, recorder, _ = start({"Outer": {"sequence": [{"name": "a", "state": "Inner"}]}, "Inner": inner})
    run(world, recorder, 1)
    page = show(recorder.to_html())
    look(page, "Grum", 1)
    assert texts(page, ".outline > div:not(.node)") == ["Inner", "Outer"]
    assert lit(page) == ["selector", "b wait 9", "sequence", "a state Inner"]
    assert len(texts(page, ".reason")) == 1


def test_a_reload_changes_the_outline_from_then_on(show):
    world, recorder, _ = start({"Ogre": OGRE})
    run(world, recorder, 1)
    world.library.tree("Ogre", {"selector": [{"name": "sing", "if": "hunger > 99", "wait": 1}, *OGRE["selector"]]})
    world.reload()
    run(world, recorder, 1)
    page = show(recorder.to_html())
    for time, rows in [(1, 6), (1.125, 7)]:
        look(page, "Grum", time)
        assert (len(texts(page, ".node")), lit(page)) == (rows, ["selector", "doze wait 50"])


def test_thinning_leaves_every_node_standing_as_it_does_in_the_trace(show):
    coins = [{"name": f"coin {it}", "force": "success", "if": "random < 0.5", "wait": 0} for it in range(3)]
    world, recorder, ogre = start({"Ogre": {"selector": [{"condition": "random < 0.5"}, {"sequence": coins}]}})
    latest, expected = {}, []
    for _ in range(80):
        count = world.trace_count
        run(world, recorder, 1 / 8)
        latest |= {it["name"]: it["detail"] for it in world.decode(world.trace(count)) if it["kind"] == "node"}
        running = [node.index for node in ogre.running_nodes]
        expected.append([world.time, [latest.get(node.path) for node in world.nodes("Ogre")], running])
    page = show(recorder.to_html())
    found = page.evaluate(
        """times => times.map(time => {
            const agent = replay.selected, nodes = replay.recording.nodesOf("Ogre", time);
            const details = nodes.map(it => agent.lastOfNode("node", it, time)?.detail);
            return [time, details, agent.part("running_nodes", time)[0]?.indices ?? []];
        })""",
        [time for time, *_ in expected],
    )
    assert found == expected
    assert page.evaluate("replay.selected.records.length") < world.trace_count


def test_a_root_that_fails_at_every_think_says_why(show):
    world, recorder, _ = start({"Ogre": {"selector": OGRE["selector"][:2]}})
    run(world, recorder, 2)
    page = show(recorder.to_html())
    look(page, "Grum", 2)
    assert "No node is running" in text(page, "#tree")
    assert "compares 100 with 30" in reasons(page, "flee")


def test_an_agent_keeps_its_colour_while_its_root_starts_again(show):
    world, recorder, _ = start({"Ogre": {"sequence": [{"name": "doze", "wait": 0.5}]}})
    run(world, recorder, 2.25)
    page = show(recorder.to_html())
    look(page, "Grum", 0.625)
    assert (lit(page), texts(page, "#legend > span")) == ([], ["doze1"])


def test_a_large_tree_is_folded_round_its_running_nodes(show):
    steps = [{"wait": 9 + it} for it in range(5)]
    branches = [{"name": f"plan {it}", "if": f"health <= {it + 30}", "sequence": steps} for it in range(100)]
    world, recorder, _ = start({"Ogre": {"selector": branches}})
    run(world, recorder, 1)
    page = show(recorder.to_html())
    look(page, "Grum", 1)
    assert lit(page)[1] == "plan 70 sequence"
    assert texts(page, ".gap .dim") == ["64 more", "26 more"]
    assert len(texts(page, ".node")) == 18
    page.click(".node:has(b:text-is('plan 1'))")
    assert len(texts(page, ".node")) == 23
    page.locator(".gap").last.press("Enter")
    assert len(texts(page, ".node")) == 111
    # The gap has gone, so the root has the focus, and keeps it as it is folded and unfolded.
    for rows in (1, 111):
        page.keyboard.press("Enter")
        assert len(texts(page, ".node")) == rows
    page.click("#all-nodes")
    assert len(texts(page, ".node")) == 601
    row, box = page.locator(".node.running").last.bounding_box(), page.locator("#tree").bounding_box()
    assert box["y"] < row["y"] < box["y"] + box["height"]


@pytest.mark.parametrize("name", [HOSTILE.replace("/", ""), "constructor"])
def test_a_users_text_stays_text(show, name):
    nodes = [
        {"name": name, "if": "health < 1", "do": f"say: {HOSTILE}"},
        {"wait_for": "X", "on_exit": f"say: {HOSTILE}"},
    ]
    world, recorder, _ = start({"Ogre": {"selector": nodes}})
    run(world, recorder, 1)
    page = show(recorder.to_html())
    look(page, "Grum", 1)
    page.click("#all-records")
    assert f"{name} do say: {HOSTILE}" in texts(page, ".node .title")
    assert f"{name} skipped" in text(page, "#history")
    assert page.locator("#inspector img").count() == 0
