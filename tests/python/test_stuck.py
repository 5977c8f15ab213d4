"""Lint's search for stuck agents. Every story that it tells here is played on the real runtime."""

import json
import shlex
from collections import Counter
from pathlib import Path

import pytest
from stories import ANSWERS, HOST, assert_ends_stuck, random_machines

import mindstack as ms
from mindstack._cli import main

RULES = {"unhandled-reply", "unhandled-failure", "idle-after-return", "push-cycle", "instant-cycle"}
RULES |= {"sibling-handler", "ignored-event", "search-limit"}
CASES = Path(__file__).parents[1] / "lint" / "cases"


def stalls(folder, **options):
    return [finding for finding in ms.lint(folder, **options) if finding.rule in RULES]


@pytest.fixture
def found(tmp_path):
    """Lints machines and sections, plays each story, and gives 'rule where' for each finding."""

    def check(strict=False, host=HOST, sections="", **machines):
        folder = tmp_path / "ai"
        folder.mkdir(exist_ok=True)
        for name, states in machines.items():
            (folder / f"{name}.plist").write_text(f"{{ {states} }}")
        (folder / "rest.plist").write_text(f"{{ mindstack = 1; {sections} }}")
        (folder / "host.json").write_text(json.dumps({"mindstack": 1, "vocabulary": {"lint": host}}))
        assert not [finding for finding in ms.lint(folder) if finding.severity == "error"]
        findings = stalls(folder, strict=strict, ignore=[] if "HIT" in str(machines) else ["ignored-event"])
        for finding in findings:
            assert_ends_stuck(finding, folder, "standard", tmp_path, ANSWERS if host else {})
        return [f"{finding.rule} {finding.where}" for finding in findings]

    return check


ASKING = 'GLOBAL = {{ ENTER = (scan); FOUND = ("setStateTo: GO"); {} }}; GO = {{ ENTER = (spin); }};'
WALKING = 'GLOBAL = {{ ENTER = ("switchTask: movement {}"); TASK_SUCCEEDED = (endState); {} }};'
FLINCH = "GLOBAL = { ENTER = (halt); UPDATE = (exitAI); };"


@pytest.mark.parametrize("more", ["", 'UPDATE = ("pauseAI: 2");', 'HAILED = ("setStateTo: GO");'])
def test_an_unhandled_reply_leaves_the_agent_stuck(found, more):
    assert found(a=ASKING.format(more)) == ["unhandled-reply GLOBAL.NOTHING"]


@pytest.mark.parametrize(
    "way_on",
    [
        "NOTHING = ();",
        "UPDATE = (scan);",
        'SETTINGS = { timeout = 5; }; TIMEOUT = ("setStateTo: GO");',
        'WHISTLE = ("setStateTo: GO");',
        "SETTINGS = { parent = ABOVE; }; }; ABOVE = { NOTHING = (spin);",
    ],
)
def test_any_other_way_on_excuses_it(found, way_on):
    assert found(a=ASKING.format(way_on)) == []


def test_a_question_on_account_of_an_event_is_not_what_a_state_waits_for(found):
    assert found(a="GLOBAL = { HAILED = (scan); FOUND = (spin); };") == []


def test_the_answer_is_followed_into_the_next_state(found):
    machine = 'GLOBAL = { ENTER = (scan, "setStateTo: WAIT"); }; WAIT = { FOUND = (spin); };'
    assert found(a=machine) == ["unhandled-reply WAIT.NOTHING"]


def test_an_activity_that_ends_badly(found):
    assert found(a="GLOBAL = { ENTER = (fly); ARRIVED = (spin); };") == ["unhandled-reply GLOBAL.BLOCKED"]


def test_a_face_without_a_handler_and_a_silent_test(found):
    die = 'GLOBAL = { ENTER = ("rollD: 3"); ROLL_1 = (spin); ROLL_3 = (spin); };'
    test = 'GLOBAL = { ENTER = ("setStateTo: TRY"); }; TRY = { ENTER = ("check: (time > 3) LATE"); LATE = (spin); };'
    assert found(a=die, b=test) == ["unhandled-reply GLOBAL.ROLL_2", "unhandled-reply TRY"]


def test_a_host_that_is_not_described_may_answer_anything(found):
    machine = 'GLOBAL = {{ ENTER = ("findNearest: any"); TARGET_FOUND = (endState); {} }};'
    assert found(host={}, a=machine.format("")) == ["unhandled-reply GLOBAL.NOTHING_FOUND"]
    assert found(host={}, a=machine.format("UPDATE = (lookAbout);")) == []


@pytest.mark.parametrize(
    ("task", "more", "expected"),
    [
        ("walkTo", "", ["TASK_FAILED walkTo"]),
        ("walkTo timeout=9", "TASK_FAILED = ();", ["TASK_TIMED_OUT walkTo"]),
        ("walkTo", '"TASK_FAILED walkTo" = (endState);', []),
        ("wait 2", "", []),
    ],
)
def test_a_task_whose_failure_nobody_handles(found, task, more, expected):
    assert found(a=WALKING.format(task, more)) == [f"unhandled-failure GLOBAL.{message}" for message in expected]


@pytest.mark.parametrize(
    ("more", "is_warning"), [("OUCH = (groan);", True), ("UPDATE = (footsteps);", True), ("OUCH = (endState);", False)]
)
def test_a_host_that_is_not_described_hides_no_failure(found, more, is_warning):
    machine, expected = WALKING.format("walkTo", more), ["unhandled-failure GLOBAL.TASK_FAILED walkTo"]
    assert found(host={}, a=machine) == (expected if is_warning else [])
    assert found(host={}, strict=True, a=machine) == expected


def test_a_success_that_nobody_handles_is_a_note(found):
    machine = 'GLOBAL = { ENTER = ("switchTask: movement walkTo"); TASK_FAILED = (endState); };'
    assert found(a=machine) == []
    assert found(strict=True, a=machine) == ["unhandled-reply GLOBAL.TASK_SUCCEEDED walkTo"]


def test_the_silence_of_two_tests_is_a_note(found):
    machine = """GLOBAL = { ENTER = ("check: (time < 2) EARLY", "check: (time >= 2) LATE");
                            EARLY = (endState); LATE = (endState); };"""
    assert found(a=machine) == []
    assert found(strict=True, a=machine) == ["unhandled-reply GLOBAL"]


@pytest.mark.parametrize(
    ("facts", "meant"),
    [
        ("answers = { askBerht = (FREE, FULL); };", "askBerth"),
        ("activities = { sailTo = { ends = (ARRIVED); }; };", "sailTo:"),
        ("answers = { askBerth = (FREE, FULL); }; failures = (FUL);", "FULL"),
    ],
)
def test_a_slip_in_the_description_of_a_host(tmp_path, facts, meant):
    (tmp_path / "host.plist").write_text(f"{{ mindstack = 1; vocabulary = {{ lint = {{ {facts} }}; }}; }}")
    (tmp_path / "a.plist").write_text('{ GLOBAL = { UPDATE = (askBerth, "sailTo: home"); }; }')
    (finding,) = ms.lint(tmp_path)
    assert (finding.rule, Path(finding.file).name) == ("unmatched-name", "host.plist")
    assert f"did you mean '{meant}'" in finding.message


def test_the_vocabulary_says_which_tasks_cannot_fail(found):
    assert found(host={"tasks": {"dig": ["succeeded"]}}, a=WALKING.format("dig", "")) == []


@pytest.mark.parametrize(
    ("supervisor", "is_stuck"),
    [
        ("brains = { B = { behaviours = { work = { run = a; }; }; }; };", True),
        (
            "brains = { B = { behaviours = { work = { run = a; }; }; messages = { TASK_FAILED = (halt); }; }; };",
            False,
        ),
        ("trees = { T = { state = a; }; };", True),
        ("trees = { T = { timeout = 9; state = a; }; };", False),
    ],
)
def test_a_supervisor_may_deal_with_a_failure(found, supervisor, is_stuck):
    assert bool(found(sections=supervisor, a=WALKING.format("walkTo", ""))) == is_stuck


def test_idling_after_a_return(found):
    machine = 'GLOBAL = {{ ENTER = ({}); HAILED = ("setAITo: b"); {} }};'
    assert found(a=machine.format("spin", ""), b=FLINCH) == ["idle-after-return GLOBAL.RESTARTED"]
    assert found(a=machine.format("spin", "RESTARTED = (spin);"), b=FLINCH) == []
    assert found(a=machine.format("halt", ""), b=FLINCH) == []
    assert found(a=machine.format("spin", ""), b="GLOBAL = { UPDATE = (exitAI); };") == []


def test_a_return_is_followed_through_two_machines(found):
    top = 'GLOBAL = { ENTER = ("setAITo: b"); RESTARTED = (spin); };'
    middle = 'GLOBAL = { ENTER = ("setAITo: c"); RESTARTED = ("exitAIWithMessage: DONE"); };'
    assert found(a=top, b=middle, c=FLINCH) == ["idle-after-return GLOBAL.DONE"]


def test_a_state_of_another_kind_cancels_the_task_that_was_awaited(found):
    tree = "trees = { Greet = { ends = true; wait = 1; }; };"
    machine = WALKING.format("walkTo", 'TASK_FAILED = (); HAILED = ("pushState: Greet");')
    assert found(sections=tree, a=machine) == ["idle-after-return GLOBAL.RESTARTED succeeded"]
    assert found(sections=tree, a=machine.replace("walkTo", "walkTo keep")) == []


def test_an_interrupt_does_so_too(found):
    sections = "archetypes = { x = { ai_type = a; interrupts = { TRIPPED = Fall; }; }; };"
    sections += "trees = { Fall = { ends = true; wait = 1; }; };"
    machine = WALKING.format("walkTo", "TASK_FAILED = (); @")
    assert found(sections=sections, a=machine.replace("@", "")) == ["idle-after-return GLOBAL.RESTARTED"]
    assert found(sections=sections, a=machine.replace("@", 'RESTARTED = ("setStateTo: GLOBAL");')) == []


def test_the_hosts_own_push(found):
    host = HOST | {"pushes": ["b.plist"]}
    assert found(host=host, a="GLOBAL = { ENTER = (spin); };", b="GLOBAL = {};") == [
        "idle-after-return GLOBAL.RESTARTED"
    ]


def test_machines_that_only_push_each_other(found):
    # The way out is there, but nothing leads to it.
    machine = 'GLOBAL = {{ HAILED = ("setAITo: {}"); }}; OUT = {{ ENTER = (exitAI); }};'
    assert found(a=machine.format("b"), b=machine.format("a")) == ["push-cycle GLOBAL"]
    assert found(a=machine.format("b"), b='GLOBAL = { HAILED = ("setAITo: a"); UPDATE = (exitAI); };') == []


@pytest.mark.parametrize(
    ("machine", "expected"),
    [
        ('GLOBAL = { ENTER = ("rollD: 3"); ROLL_1 = ("rollD: 3"); ROLL_2 = ("rollD: 3"); ROLL_3 = (); };', []),
        ('GLOBAL = { ENTER = ("rollD: 2"); ROLL_1 = ("setStateTo: GLOBAL"); ROLL_2 = (); };', ["GLOBAL.ENTER"]),
        ('GLOBAL = { ENTER = ("rollD: 9"); ROLL_1 = ("setStateTo: GLOBAL"); UPDATE = (spin); };', []),
        ("GLOBAL = { UPDATE = (probe); FAR = (probe); };", ["GLOBAL.FAR"]),
        ('GLOBAL = { UPDATE = (probe); FAR = ("addValue: tries 1", probe); };', []),
        ('GLOBAL = { HAILED = ("setAITo: b"); RESTARTED = ("setAITo: b"); };', ["GLOBAL.RESTARTED"]),
        (
            'GLOBAL = { HAILED = ("setAITo: b"); RESTARTED = ("setStateTo: TWO"); };'
            'TWO = { ENTER = ("setAITo: b"); RESTARTED = (); };',
            [],
        ),
    ],
)
def test_cycles_within_one_think(found, machine, expected):
    cycles = found(sections="vocabulary = { values = (tries); };", a=machine, b="GLOBAL = { ENTER = (exitAI); };")
    assert cycles == [f"instant-cycle {where}" for where in expected]


def test_the_strict_rules_need_strict(found):
    machine = 'GLOBAL = { ENTER = (spin); HIT = (); HAILED = ("setStateTo: TALK"); }; TALK = { HAILED = (); };'
    assert found(a=machine) == []
    assert found(strict=True, a=machine) == ["ignored-event TALK.HIT"]


def test_an_end_that_is_lost_in_a_passing_state(found):
    machine = """GLOBAL = { ENTER = (fly); ARRIVED = (spin); BLOCKED = (spin); HAILED = ("setStateTo: WAVE"); };
                 WAVE = { UPDATE = ("setStateTo: GLOBAL"); BLOCKED = (); };"""
    assert found(strict=True, a=machine) == ["sibling-handler WAVE.ARRIVED"]


def test_the_story_is_the_shortest(tmp_path):
    long_way = "".join(f'S{step} = {{ UPDATE = ("setStateTo: S{step + 1}"); }};' for step in range(5))
    start = 'GLOBAL = { AAA = ("setStateTo: S0"); ZZZ = ("setStateTo: S4"); };'
    end = 'S5 = { ENTER = ("findNearest: any"); TARGET_FOUND = (endState); };'
    (tmp_path / "a.plist").write_text(f"{{ {start} {long_way} {end} }}")
    (finding,) = stalls(tmp_path)
    assert [step.split(";")[0] for step in finding.story.split("\n")] == ["a.plist starts", "ZZZ comes", "UPDATE comes"]


def test_a_tree_that_waits_for_one_answer_of_two(tmp_path):
    steps = '{{ do = ("switchTask: action dig"); }}, {{ wait_for = TASK_SUCCEEDED; {} }}, {{ do = removeSelf; }}'
    tree = "{{ mindstack = 1; trees = {{ T = {{ sequence = (" + steps + "); }}; }}; }}"
    (tmp_path / "t.plist").write_text(tree.format(""))
    (finding,) = stalls(tmp_path)
    assert (finding.rule, finding.scenario) == ("unhandled-failure", "")
    with ms.World(ms.Library(tmp_path)) as world:
        agents = [world.spawn("T"), world.spawn("T")]
        world.tick(1)
        for row, outcome in zip(world.drain_commands(), ["failed", "succeeded"], strict=True):
            world.finish_task(int(row["task"]), outcome)
        for _ in range(9):
            world.tick(60)
        assert len(world.open_host_tasks()) == 0 and [agent.alive for agent in agents] == [True, False]
    (tmp_path / "t.plist").write_text(tree.format("timeout = 5;"))
    assert stalls(tmp_path) == []


def test_the_search_says_when_it_meets_a_limit(tmp_path):
    asks = ", ".join(["checkEnemy"] * 20)
    (tmp_path / "a.plist").write_text(f"{{ GLOBAL = {{ UPDATE = ({asks}); NO_ENEMY = (); }}; }}")
    (finding,) = stalls(tmp_path)
    assert (finding.rule, finding.severity) == ("search-limit", "note")
    assert "1000 sets of answers" in finding.message


def test_many_machines_that_push_each_other_from_like_states_are_searched_whole(tmp_path):
    def ship(pushed):
        legs = {
            f"LEG_{leg}": {
                "ENTER": ["switchTask: movement runTo"],
                "UPDATE": ["findNearest: Ship", "check: (hull < 2) CRIPPLED"],
                "TARGET_FOUND": ["say: contact", f"setAITo: {pushed}"],
                "CRIPPLED": ["exitAI"],
                "TASK_FAILED": [f"setStateTo: LEG_{leg}"],
                "TASK_SUCCEEDED runTo": [f"setStateTo: LEG_{(leg + 1) % 12}"],
            }
            for leg in range(12)
        }
        return {"GLOBAL": {"ENTER": ["setStateTo: LEG_0"]}, **legs}

    rings = {f"s{ring}n{at}": ship(f"s{ring}n{(at + 1) % 9}") for ring in range(16) for at in range(9)}
    (tmp_path / "a.json").write_text(
        json.dumps({"mindstack": 1, "vocabulary": {"values": ["hull"]}, "machines": rings})
    )
    assert ms.lint(tmp_path) == []


def test_a_limit_in_one_machine_hides_no_cycle_in_others(tmp_path):
    machines = {name: {"GLOBAL": {"UPDATE": [f"pushState: {other}"]}} for name, other in ("pq", "qp")}
    machines["z"] = {"GLOBAL": {"UPDATE": ["checkEnemy"] * 20, "NO_ENEMY": []}}
    (tmp_path / "a.json").write_text(json.dumps({"mindstack": 1, "machines": machines}))
    assert sorted(finding.rule for finding in stalls(tmp_path)) == ["push-cycle", "search-limit"]


def test_a_story_past_its_limit_is_not_told(tmp_path):
    chain = {f"S{n}": {"UPDATE": [f"setStateTo: S{n + 1}"]} for n in range(300)}
    chain |= {"GLOBAL": {"ENTER": ["setStateTo: S0"]}, "S300": {"ENTER": ["findSeen"], "TARGET_FOUND": ["endState"]}}
    (tmp_path / "a.json").write_text(json.dumps(chain))
    (finding,) = stalls(tmp_path)
    assert (finding.where, finding.story, finding.scenario) == (
        "S300.NOTHING_FOUND",
        "the story is too long to tell",
        "",
    )


def test_an_interrupt_counts_only_for_the_states_of_its_archetype(found):
    archetype = "archetypes = {{ x = {{ ai_type = {}; interrupts = {{ NOTHING = b; }}; }}; }};"
    assert found(sections=archetype.format("a"), a=ASKING.format(""), b="GLOBAL = {};") == []
    assert found(sections=archetype.format("b"), a=ASKING.format(""), b="GLOBAL = {};") == [
        "unhandled-reply GLOBAL.NOTHING"
    ]


def test_the_chances_of_a_cycle_do_not_add_up_over_its_callers(found):
    die = 'GLOBAL = { UPDATE = ("setStateTo: A"); };'
    die += 'A = { ENTER = ("rollD: 3"); ROLL_1 = ("setStateTo: A"); UPDATE = (spin); };'
    assert found(a='GLOBAL = { UPDATE = ("setAITo: d"); };', b='GLOBAL = { UPDATE = ("pushState: d"); };', d=die) == []


@pytest.mark.parametrize("rule", sorted(RULES - {"search-limit"}))
def test_the_example_of_each_rule_is_played_from_the_command_line(rule, tmp_path, capsys):
    folder = tmp_path / "my AIs"
    folder.mkdir()
    (folder / "a.plist").write_text((CASES / f"{rule}.fail.plist").read_text())
    options = {"vocabulary": "oolite"} if rule in ("idle-after-return", "ignored-event") else {}
    (finding,) = stalls(folder, strict=rule in ("sibling-handler", "ignored-event"), **options)
    assert_ends_stuck(finding, folder, "standard", tmp_path)
    flags = [f"--{key}={value}" for key, value in options.items()]
    assert main(["lint", str(folder), "--strict", "--stories", str(tmp_path / "out"), *flags]) == 1
    assert f"    1. {finding.story.splitlines()[0]}\n" in capsys.readouterr().out
    story = next(path.read_text() for path in (tmp_path / "out").iterdir() if finding.scenario in path.read_text())
    assert main(shlex.split(story.splitlines()[1])[2:]) == 0


def test_the_story_of_an_ai_in_a_subfolder_is_played(tmp_path, capsys):
    folder = tmp_path / "my.oxp" / "AIs" / "sub"
    folder.mkdir(parents=True)
    (folder / "a.plist").write_text('{ GLOBAL = { ENTER = ("setAITo: sub/b.plist"); TARGET_LOST = (); }; }')
    (folder / "b.plist").write_text('{ GLOBAL = { ENTER = (performIdle); UPDATE = ("exitAIWithMessage: DONE"); }; }')
    main(["lint", str(tmp_path / "my.oxp"), "--vocabulary=oolite", "--stories", str(tmp_path / "out")])
    command = shlex.split((tmp_path / "out" / "a.GLOBAL.DONE.txt").read_text().splitlines()[1])[2:]
    capsys.readouterr()
    assert main(command) == 0
    trace = capsys.readouterr().out
    assert "machine=sub/b.plist" in trace and "machine=sub/a.plist" in trace.splitlines()[-1]
    (tmp_path / "up.txt").write_text("load ../sub/a.plist")
    assert main(["trace", str(tmp_path / "up.txt"), "--path", str(folder)]) != 0


def test_stories_are_in_json_and_sarif(capsys):
    path = str(CASES / "unhandled-failure.fail.plist")
    (finding,) = ms.lint(path)
    main(["lint", path, "--format", "json"])
    (row,) = json.loads(capsys.readouterr().out)
    assert (row["story"], row["scenario"]) == (finding.story, finding.scenario)
    main(["lint", path, "--format", "sarif"])
    (result,) = json.loads(capsys.readouterr().out)["runs"][0]["results"]
    steps = result["codeFlows"][0]["threadFlows"][0]["locations"]
    assert [step["location"]["message"]["text"] for step in steps] == finding.story.split("\n")


def test_a_line_break_in_a_name_adds_no_line_to_a_scenario(tmp_path):
    machine = {"GLOBAL": {"GO\nload b": ["setStateTo: X"]}, "X": {"ENTER": ["findSeen"], "TARGET_FOUND": ["endState"]}}
    (tmp_path / "a.json").write_text(json.dumps(machine))
    (finding,) = stalls(tmp_path)
    assert (finding.story.count("\n"), finding.scenario) == (1, "")


@pytest.mark.parametrize(
    ("facts", "words"),
    [
        ("answers = { a = { at_once = true; }; };", "one_of"),
        ("activities = { a = { end = (X); }; };", "did you mean 'ends'"),
        ("tasks = { a = (done); };", "write 'succeeded' or 'failed'"),
    ],
)
def test_mistakes_in_the_description_of_a_host(tmp_path, facts, words):
    (tmp_path / "host.plist").write_text(f"{{ mindstack = 1; vocabulary = {{ lint = {{ {facts} }}; }}; }}")
    (finding,) = ms.lint(tmp_path)
    assert finding.rule == "bad-definition" and finding.column > 40 and words in finding.message


@pytest.mark.parametrize("rules", ["standard", "oolite"])
def test_the_stories_of_random_machines_end_stuck(rules, tmp_path):
    vocabulary = {"lint": HOST | {"oolite": rules == "oolite"}}
    if rules == "oolite":
        vocabulary["commands"] = [*ANSWERS, *HOST["activities"], "setStateTo:", "setAITo:", "switchAITo:", "rollD:"]
        vocabulary["commands"] += ["exitAIWithMessage:", "pauseAI:", "randomPauseAI:", "messageSelf:", "dropMessages:"]
    folder, played = tmp_path / "ai", Counter()
    folder.mkdir()
    (folder / "host.json").write_text(json.dumps({"mindstack": 1, "vocabulary": vocabulary}))
    for seed in range(200):
        for name, machine in random_machines(seed, rules == "oolite").items():
            (folder / name).write_text(json.dumps(machine))
        for finding in stalls(folder, strict=seed % 8 == 0):
            if finding.scenario:
                assert_ends_stuck(finding, folder, rules, tmp_path, ANSWERS)
                played[finding.rule] += 1
    assert played.keys() >= RULES - {"search-limit", "sibling-handler", "unhandled-failure"}
