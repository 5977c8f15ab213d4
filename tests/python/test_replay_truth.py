"""The replay page against what really happened, at every decision and change of rung of every shipped scene.

The truth comes from the World's own trace, and from a second run that nothing records.
"""

import math
import re
from collections import Counter, defaultdict

import numpy as np
import pytest
from test_replay import browser, show  # noqa: F401 - They are fixtures.

import mindstack as ms
from mindstack._tools.sandbox import SHIPPED_SCENES

# ruff: noqa: F811 - The fixture `show` is imported.

# Well below what each scene has, so that a check that finds nothing to look at cannot pass.
LEAST_CHECKED = {
    "heist": {"rungs": 15, "winners": 4, "inputs": 3, "left": 1},
    "manor": {"rungs": 15},
    "village": {"winners": 30, "products": 15, "inputs": 15},
    "colony": {"winners": 800, "products": 400, "inputs": 20},
}
# The page has three decimals.
ROUNDING = 0.00051
TRACE_CAPACITY = 200_000
# Explaining every option is slow in a crowd, so that is done at only about so many ticks, evenly spread.
TICKS_EXPLAINED = 150
# In a scene with more, only decisions and changes of rung are checked, and not every change of state too.
MOST_TICKS = 500

READ_THE_INSPECTOR = """moments => {
    const inspector = replay.textPanels.find(panel => panel.constructor.name === "Inspector");
    // Laying it out and painting its charts would take most of the time.
    document.getElementById("inspector").style.display = "none";
    const all = (root, selector) => [...root.querySelectorAll(selector)].filter(found => !found.closest("[hidden]"));
    const words = (root, selector) => all(root, selector)[0]?.textContent ?? "";
    return moments.map(([id, time]) => {
        replay.select(replay.recording.agentWithId(BigInt(id)));
        replay.pauseAt(time);
        inspector.draw();
        return {
            level: words(document, "#alert output"),
            stack: all(document, "#stack .split b").map(name => name.textContent).reverse(),
            history: all(document, "#history .moment").map(row => row.textContent),
            brains: all(document, "#scores .brain").map(brain => ({
                verdict: words(brain, ".verdict"),
                winner: words(brain, ".winner .choice b"),
                target: all(brain, ".winner .choice .link").map(link => String(link.agent.id)),
                score: words(brain, ".winner .total"),
                product: words(brain, ".winner .multipliers"),
                factors: all(brain, ".winner .factor").map(row => [...row.children].map(cell => cell.textContent)),
            })),
        };
    });
}"""


def moments_of(world):
    """By time and agent, the records of each tick in which an agent decided or changed its state."""
    trace = world.trace()
    assert len(trace) < TRACE_CAPACITY
    kinds = [ms.TraceKind.DECISION, ms.TraceKind.PUSH, ms.TraceKind.POP, ms.TraceKind.MACHINE_STATE]
    moments = defaultdict(lambda: defaultdict(list))
    for record in trace[np.isin(trace["kind"], kinds)]:
        moments[float(record["time"])][int(record["agent"])].append(record)
    if len(moments) > MOST_TICKS:
        for agents in moments.values():
            for agent, records in list(agents.items()):
                if not decisions_in(records) and not moves_ladder(world, records):
                    del agents[agent]
    return {time: agents for time, agents in moments.items() if agents}


def decisions_in(records):
    return [record for record in records if record["kind"] == ms.TraceKind.DECISION]


def moves_ladder(world, records):
    return any(world.text(record["cause"]) == "ladder" for record in records)


def brains_of(agent):
    return {state.name for state in agent.states if state.kind == ms.StateKind.BRAIN} if agent.alive else set()


def options_of(agent):
    """By behaviour and target, as they would be scored now."""
    if not brains_of(agent):
        return {}
    return {(it.behaviour, it.target.id if it.target else 0): it for it in agent.explain()}


def truths_of(scene, moments):
    """Runs the scene again, and asks the World itself just before and after each of those ticks."""
    sandbox = ms.Sandbox(scene, narrate=False)
    world, truths = sandbox.world, []
    stride = len(moments) // TICKS_EXPLAINED + 1
    for count, (time, agents) in enumerate(sorted(moments.items())):
        while world.time + 1.5 * sandbox.tick_length < time:
            sandbox.step()
        explained = [agent for agent in agents if count % stride == 0 and decisions_in(agents[agent])]
        before = {agent: options_of(world.agent(agent)) for agent in explained}
        if world.time < time:
            sandbox.step()
        assert world.time == time
        for number, records in agents.items():
            if (agent := world.agent(number)).alive:
                truths.append(
                    {
                        "agent": number,
                        "time": time,
                        "records": records,
                        "level": agent.alert_level,
                        "stack": list(agent.stack),
                        "before": before.get(number, {}),
                        "after": options_of(agent) if number in before else {},
                    }
                )
    return truths


def check_product(brain, score):
    """The numbers on the page must multiply to the real score, as nearly as their rounding allows."""
    terms, total = brain["product"].split(" = ")
    numbers = [float(term.split()[-1]) for term in terms.split(" × ")]  # noqa: RUF001 - The page has that sign.
    assert total == brain["score"]
    assert numbers[: len(brain["factors"])] == [float(row[4]) for row in brain["factors"]]
    error = 3 * ROUNDING
    assert math.prod(max(it - error, 0) for it in numbers) <= score <= math.prod(it + error for it in numbers)


def check_factors(brain, before, after):
    """Returns how many inputs could be checked: those that were the same before the tick and after it."""
    assert [row[0] for row in brain["factors"]] == [it.name for it in before.considerations]
    assert float(re.search(r"weight (\S+)", brain["product"])[1]) == pytest.approx(before.weight, abs=ROUNDING)
    checked = 0
    for row, first, last in zip(brain["factors"], before.considerations, after.considerations, strict=True):
        if first.input == last.input:
            shown = float(row[1].split()[0].replace("∞", "inf"))
            assert shown == pytest.approx(first.input, abs=ROUNDING, rel=1e-6)
            assert float(row[3]) == pytest.approx(first.score, abs=ROUNDING)
            checked += 1
    return checked


def has_left(world, truth, decision, brain):
    """Whether the Brain that decided left the stack in the same tick."""
    later = truth["records"][[it is decision for it in truth["records"]].index(True) :]
    return brain in {world.text(it["name"]) for it in later if it["kind"] == ms.TraceKind.POP}


def check_decision(world, truth, shown, record, checked):
    name, subject, score = world.text(record["name"]), int(record["subject"]), float(record["number"])
    if world.text(record["cause"]).startswith("CLAIM_"):
        # This is no think: the winner's claim has failed.
        assert any("had its choice stopped" in line for line in shown["history"])
        return
    assert any(f"chose {name or 'nothing'}" in line for line in shown["history"])
    when = re.compile(r" at ([\d.]+) s\.")
    fresh = [
        brain
        for brain in shown["brains"]
        if (found := when.search(brain["verdict"])) and abs(float(found[1]) - truth["time"]) < 0.0051
    ]
    if not name:
        assert [brain for brain in fresh if "Nothing won" in brain["verdict"] and not brain["winner"]]
        checked["nothing"] += 1
        return
    (brain,) = [brain for brain in fresh if brain["winner"] == name]
    assert f"Chose {name} at" in brain["verdict"]
    has_ended = has_left(world, truth, record, brain["verdict"].split(" · ")[0])
    assert ("The Brain then ended." in brain["verdict"]) == has_ended
    checked["left"] += has_ended
    assert brain["target"] == ([str(subject)] if subject else [])
    assert float(brain["score"].lstrip("<")) == pytest.approx(score, abs=2 * ROUNDING if score < 0.001 else ROUNDING)
    checked["winners"] += 1
    before, after = (truth[when].get((name, subject)) for when in ("before", "after"))
    if brain["factors"]:
        check_product(brain, score)
        checked["products"] += 1
    if before and not before.excluded:
        assert len(brain["factors"]) == len(before.considerations)
        if brain["factors"] and after and not after.excluded:
            checked["inputs"] += check_factors(brain, before, after)


@pytest.mark.parametrize("scene", SHIPPED_SCENES)
def test_the_page_shows_the_real_winner_factors_and_level(show, scene):
    sandbox = ms.Sandbox(scene, narrate=False, record=True)
    world = sandbox.world
    world.start_tracing(capacity=TRACE_CAPACITY)
    sandbox.run()
    truths = truths_of(scene, moments_of(world))
    page = show(sandbox.to_html())
    seen = page.evaluate(READ_THE_INSPECTOR, [[str(truth["agent"]), truth["time"]] for truth in truths])
    checked = Counter()
    for truth, shown in zip(truths, seen, strict=True):
        try:
            assert shown["stack"] == truth["stack"]
            assert float(shown["level"] or 0) == pytest.approx(truth["level"], abs=0.0051)
            checked["stacks"] += 1
            checked["rungs"] += moves_ladder(world, truth["records"])
            for record in decisions_in(truth["records"]):
                check_decision(world, truth, shown, record, checked)
        except (AssertionError, ValueError) as error:
            error.add_note(f"Agent {truth['agent']} at {truth['time']} s. The page has {shown}.")
            error.add_note(f"The records are {[(world.text(it['name']), it['number']) for it in truth['records']]}.")
            raise
    assert checked["stacks"] >= 3
    for sort, least in LEAST_CHECKED.get(scene, {}).items():
        assert checked[sort] >= least, checked
