"""Plays the scenarios that lint writes on the real runtime, and makes up machines for it to find faults in."""

import random
import re

from mindstack._tools.scenario import play

ANSWERS = {"scan": ["FOUND", "NOTHING"], "probe": ["NEAR", "FAR", "GONE"], "weigh": ["HEAVY", "LIGHT"]}
HOST = {
    "answers": {
        "scan": ANSWERS["scan"],
        "probe": {"one_of": ANSWERS["probe"], "at_once": True},
        "weigh": {"one_of": ANSWERS["weigh"], "or_nothing": True},
    },
    "activities": {"fly": {"ends": ["ARRIVED", "BLOCKED"]}, "spin": {}, "halt": {"rest": True}},
    "events": ["HIT", "HAILED"],
    "failures": ["NOTHING", "BLOCKED", "GONE"],
    "important": ["HIT"],
}
LIMITS = re.compile("nest|budget|already suspended|already holds")


def run(scenario, folder, rules, tmp_path):
    """The machine and the state after each line of the scenario, and what the runtime complained of."""
    path, complaints = tmp_path / "story.txt", []
    path.write_text(scenario)
    trace = play(path, rules, [folder], lambda _, event: complaints.append(event))
    found = (
        re.search(r"(?:machine=(\S+) depth=\d+ state=|([^ =]+)/)(\S+)$", line) for line in trace if line[:2] == "t="
    )
    places = [match and (match[1] or match[2], match[3]) for match in found]
    return places, [event.message for event in complaints if event.kind in ("fault", "refused")]


def assert_ends_stuck(finding, folder, rules, tmp_path, answers=None):
    """`answers` has those of each command: none of them may free the agent afterwards."""
    assert finding.story and finding.scenario, finding
    told = f"{finding}\n{finding.scenario}"
    places, complaints = run(finding.scenario, folder, rules, tmp_path)
    if finding.rule in ("instant-cycle", "push-cycle"):
        assert any(map(LIMITS.search, complaints)), told
        return
    # Made-up handlers may ask for two changes at once, or for one while they exit.
    assert all("is refused: a " in complaint for complaint in complaints), f"{told}\n{complaints}"
    is_only_ignored = finding.rule in ("sibling-handler", "ignored-event")
    # The others end with two lines that wait.
    end = places[-1 if is_only_ignored else -3]
    assert end and end[1] == finding.where.split(".")[0], f"{told}\n{places}"
    if is_only_ignored:
        return
    waiting = "".join(
        f"cycle {command} priority {answer}\n" for command, some in (answers or {}).items() for answer in some
    )
    places, _ = run(finding.scenario + waiting + "advance 60\n" * 6, folder, rules, tmp_path)
    assert set(places[-8 - waiting.count("\n") :]) == {end}, f"{told}\n{places}"


def random_machines(seed, is_oolite):
    """Three small machines that push one another, with everything that the search follows."""
    dice = random.Random(seed)
    names = ["a.plist", "b.plist", "c.plist"]
    states = ["GLOBAL", "ONE", "TWO", "THREE"]
    messages = ["ENTER"] * 4 + [
        "UPDATE",
        "RESTARTED",
        "HIT",
        "HAILED",
        "ARRIVED",
        "BLOCKED",
        "ROLL_1",
        "ROLL_2",
        "PING",
    ]
    messages += [answer for some in ANSWERS.values() for answer in some]
    commands = [f"setStateTo: {state}" for state in states[1:]] * 2 + [f"setAITo: {name}" for name in names]
    commands += [*ANSWERS, *ANSWERS, "fly", "fly", "spin", "halt", "exitAI", "exitAIWithMessage: HIT", "rollD: 2"]
    commands += ["switchAITo: b.plist", "pauseAI: 3", "randomPauseAI: 1 2", "messageSelf: PING", "dropMessages: FOUND"]
    if not is_oolite:
        messages += ["TASK_SUCCEEDED", "TASK_SUCCEEDED walkTo", "TASK_FAILED", "TASK_CANCELLED", "TARGET_FOUND"]
        commands += ["switchTask: movement walkTo", "switchTask: movement walkTo", "queueTask: movement runTo"]
        commands += ["pushTask: action attack timeout=20", "switchTask: action wait 5", "clearTasks: movement"]
        commands += ["pushState: c.plist", "endState", "endState: done", "switchState: b.plist", "findNearest: any"]

    def state(name):
        chosen = dict.fromkeys(dice.choices(messages, k=dice.randint(3, 8)))
        handlers = {message: dice.sample(commands, dice.randint(1, 2)) for message in chosen}
        if not is_oolite and name in states[2:] and dice.random() < 0.4:
            options = [{"parent": "ONE"}, {"timeout": 30}, {"own_tasks": True}, {"parent": "ONE", "own_tasks": True}]
            handlers["SETTINGS"] = dice.choice(options)
            if "timeout" in handlers["SETTINGS"]:
                handlers["TIMEOUT"] = dice.sample(commands, 1)
        return handlers

    return {name: {each: state(each) for each in states} for name in names}
