"""Mistakes that load and run without a word, and the places at which findings end."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

import mindstack as ms
from mindstack._cli import main

ROOT = Path(__file__).parents[2]
COLONY = ROOT / "python/mindstack/scenes/colony/colony.plist"


@pytest.fixture
def lint(tmp_path):
    def run(text, **options):
        (tmp_path / "a.plist").write_bytes(text if isinstance(text, bytes) else text.encode())
        return ms.lint(tmp_path / "a.plist", **options)

    return run


def places(findings):
    return [(finding.rule, finding.where) for finding in findings]


def pointed_at(text, finding):
    lines = text.splitlines(keepends=True)[finding.line - 1 : finding.end_line]
    lines[-1] = lines[-1][: finding.end_column - 1]
    return "".join(lines)[finding.column - 1 :]


@pytest.mark.parametrize(
    ("right", "wrong", "rule", "culprit"),
    [
        ("target_tags = (Bed)", "target_tags = (Beds)", "unmatched-name", "Beds"),
        ("target_tags = (Bed)", "target_tags = (Hammock)", "unmatched-name", "Hammock"),
        ("(Landmark, Cover)", "(Landmrk, Cover)", "unmatched-name", "Landmrk"),
        ("addTag: Asleep", "addTag: Alseep", "unmatched-name", "Alseep"),
        ("count(Raider, within", "count(Raiders, within", "unmatched-name", "Raiders"),
        ("findNearest: Stockpile", "findNearest: StockPile", "unmatched-name", "StockPile"),
        ("enemies = (raiders)", "enemies = (raider)", "unmatched-name", "raider"),
        (
            "bush = { ai_type = Bush; faction = colony",
            "bush = { ai_type = Bush; faction = colny",
            "unmatched-name",
            "colny",
        ),
        ("needs = { hunger", "needs = { hungr", "unmatched-name", "hungr"),
        ("values = { hunger = 0;", "values = { hunger = 0; fatige = 1;", "unmatched-name", "fatige"),
        ("claim = haul", "claim = hual", "unmatched-name", "hual"),
        ('ring_for_night = "', 'ring_for_nigt = "', "unmatched-name", "ring_for_nigt"),
        ("seconds = 240;", "world_values = { huor = 1; };", "unmatched-name", "huor"),
        ("timeout=15", "timout=15", "bad-argument", "timout"),
        ("timeout=8", "timeout 8", "bad-argument", "timeout"),
        ("timeout=8", "kepe", "bad-argument", "kepe"),
        ("walkTo 0.2", "walkTo 0,2", "bad-argument", '"switchTask: movement walkTo 0,2"'),
        ("neighbor_radius = 80; neighbor_tags = (Raider)", "neighbor_tags = (Raider)", "no-neighbors", "lookout"),
        ("seconds = 240", "second = 240", "bad-definition", "second"),
        ("archetype = lookout", "archetype = lookuot", "bad-definition", "lookuot"),
    ],
)
def test_a_typo_in_the_colony_is_pointed_at(lint, right, wrong, rule, culprit):
    text = COLONY.read_text().replace(right, wrong, 1)
    assert [(found.rule, pointed_at(text, found)) for found in lint(text)] == [(rule, culprit)]


@pytest.mark.parametrize(
    ("file", "right", "wrong", "rule"),
    [
        ("cast", "KNOCKED_OUT = {", "KNOCKED_OTU = {", "dead-handler"),
        ("cast", "capacities = { melee", "capacities = { mele", "unmatched-name"),
        ("search", "setAlertCause: touch", "setAlertCause: tuoch", "unmatched-name"),
        ("moving", "runTo 0.3", "runto 0.3", "unmatched-name"),
        ("moving", "messageTarget: WAKE", "messageTarget: WAEK", "unmatched-name"),
    ],
)
def test_a_typo_in_the_stealth_kit_is_found(tmp_path, file, right, wrong, rule):
    path = shutil.copytree(ROOT / "modules/stock/kits/stealth", tmp_path / "mine") / f"{file}.plist"
    path.write_text(path.read_text().replace(right, wrong, 1))
    assert [finding.rule for finding in ms.lint(path.parent)] == [rule]


@pytest.mark.parametrize(
    ("given", "sought", "is_slip"),
    [
        *(("Prey", "prey", True), ("Prey", "Pery", True), ("Prey", "Preys", True), ("Hostile", "Jostile", True)),
        *(("Team1", "Team2", False), ("Red", "Bed", False), ("side_a", "side_b", False), ("SideA", "SideB", False)),
        ("Prey", "Player", False),
    ],
)
def test_without_a_list_of_tags_only_a_slip_is_reported(lint, given, sought, is_slip):
    text = f"{{ mindstack = 1; archetypes = {{ a = {{ tags = ({given}); watched_tags = ({sought}); }}; }}; }}"
    assert places(lint(text)) == [("unmatched-name", "a")] * is_slip
    assert lint(text, allow=[given, sought]) == []


def test_the_tags_that_a_kit_lists_do_not_close_the_list(lint):
    assert lint("{ mindstack = 1; kits = (stealth); archetypes = { a = { watched_tags = (Wolf); }; }; }") == []


def test_a_slip_in_a_handler_is_found_without_a_list_of_messages(lint):
    found = lint('{ GLOBAL = { ENTER = ("pushTask: action wait 1"); "TASK_SUCEEDED wait" = (go); }; }')
    assert places(found) == [("dead-handler", "GLOBAL.TASK_SUCEEDED wait")]


@pytest.mark.parametrize(
    ("archetypes", "is_found"),
    [
        ("a = { ai_type = job; };", True),
        ("a = { ai_type = job; }; b = { tags = (Landmark, Rock); };", True),
        ("a = { ai_type = job; }; b = { tags = (Landmark, Food); };", False),
        ("a = { ai_type = job; sight = { range = 5; }; };", False),
        ("a = { ai_type = job; }; b = { like = a; neighbor_radius = 5; };", False),
    ],
)
def test_a_search_needs_a_radius_or_a_landmark(lint, archetypes, is_found):
    found = lint(f"""{{ mindstack = 1; archetypes = {{ {archetypes} }};
        machines = {{ job = {{ GLOBAL = {{ HUNGRY = ("pushState: forage"); }}; }}; }};
        brains = {{ forage = {{ behaviours = {{
            eat = {{ context = single_target; target_tags = (Food); }}; }}; }}; }}; }}""")
    assert places(found) == [("no-neighbors", "a")] * is_found


@pytest.mark.parametrize(
    ("first", "rest", "dead"),
    [
        ('ENTER = (wave, "setStateTo: A"); HIT = (run); UPDATE = (run); EXIT = (run);', "", ["HIT", "UPDATE"]),
        ('ENTER = ("setStateTo: A"); HIT = ();', "", []),
        ('ENTER = ("setStateTo: A"); HIT = (run);', "SETTINGS = { parent = GLOBAL; };", []),
        ('ENTER = ("rollD: 2", "setStateTo: A"); ROLL_1 = (findSeen); TARGET_FOUND = (run); HIT = (run);', "", ["HIT"]),
        ('ENTER = ("setStateTo: A", "rollD: 2"); HIT = (run);', "", ["HIT"]),
        ('UPDATE = ("setStateTo: A"); HIT = (run);', "", []),
    ],
)
def test_a_state_that_is_left_at_once_hears_only_replies(lint, first, rest, dead):
    found = lint(f"{{ GLOBAL = {{ {first} }}; A = {{ {rest} }}; }}")
    assert places(found) == [("dead-handler", f"GLOBAL.{message}") for message in dead]


@pytest.mark.parametrize(
    ("command", "reply", "is_dead"),
    [("scanForHostiles", "TARGET_FOUND", True), ("increaseAlertLevel", "RED_ALERT", False)],
)
def test_the_game_answers_some_commands_at_once(lint, command, reply, is_dead):
    text = f'{{ GLOBAL = {{ ENTER = ({command}, "setStateTo: A"); {reply} = (performFlee); }}; A = {{}}; }}'
    assert (("dead-handler", f"GLOBAL.{reply}") in places(lint(text, vocabulary="oolite"))) == is_dead


def test_a_callback_may_answer_before_its_state_is_left(lint):
    library = ms.Library()
    library.command("look")(lambda ctx: None)
    assert lint('{ GLOBAL = { ENTER = (look, "setStateTo: A"); FOUND = (run); }; A = {}; }', library=library) == []


@pytest.mark.parametrize(
    ("boil", "simmer", "is_stale"),
    [
        ('TURN = ("setStateTo: SIMMER");', "queueTask: action wait 10", True),
        ('TURN = ("setStateTo: SIMMER");', "switchTask: senses wait 10", True),
        (
            'TURN = ("setStateTo: PASS"); }; PASS = { UPDATE = ("setStateTo: SIMMER");',
            "queueTask: action wait 10",
            True,
        ),
        ('TURN = ("setStateTo: SIMMER");', "switchTask: action wait 10", False),
        ('TURN = ("setStateTo: SIMMER");', "pushTask: action wait 10", False),
        ('TURN = ("clearTasks: action", "setStateTo: SIMMER");', "queueTask: action wait 10", False),
        ('TURN = ("setStateTo: SIMMER"); EXIT = ("clearTasks: action");', "queueTask: action wait 10", False),
        ('TURN = ("setStateTo: SIMMER"); SETTINGS = { own_tasks = true; };', "queueTask: action wait 10", False),
    ],
)
def test_a_stale_task_is_found_exactly_when_it_ends_the_wait_early(lint, tmp_path, boil, simmer, is_stale):
    found = lint(f"""{{ GLOBAL = {{ ENTER = ("queueTask: action wait 3"); {boil} }};
        SIMMER = {{ ENTER = ("{simmer}"); "TASK_SUCCEEDED wait" = (removeSelf); }}; }}""")
    assert places(found) == [("stale-task", "SIMMER.ENTER")] * is_stale
    world = ms.World(ms.Library(tmp_path / "a.plist"))
    kettle = world.spawn("a")
    kettle.post("TURN")
    for _ in range(40):
        world.tick(0.125)
    assert kettle.alive != is_stale


@pytest.mark.parametrize(
    ("wait", "rival", "blocks"),
    [
        ("bookends = 10;", "", False),
        ("bookends = 10;", 'idle = { when = "time > 99"; weight = 0.1; };', False),
        ("bookends = 10;", "idle = { weight = 0.5; };", True),
        ("bookends = (9, 10);", "", True),
    ],
)
def test_a_cooldown_is_found_exactly_when_it_does_not_block(lint, tmp_path, wait, rival, blocks):
    found = lint(f"""{{ mindstack = 1; brains = {{ clock = {{ behaviours = {{ {rival}
        chime = {{ duration = instant; considerations = ({{ input = cooldown; {wait} }}); on_start = (chime); }};
    }}; }}; }}; }}""")
    assert places(found) == [("never-blocks", "clock.chime")] * (not blocks)
    world, chimes = ms.World(ms.Library(tmp_path / "a.plist")), 0
    world.spawn("clock")
    for _ in range(20):
        world.tick(0.25)
        chimes += len(world.drain_commands())
    assert (chimes == 1) == blocks


@pytest.mark.parametrize(
    ("node", "rule"), [("wait = 1; on_exit = endState;", "never-runs"), ("state = t;", "contains-itself")]
)
def test_a_tree_cannot_end_on_exit_or_run_itself(lint, node, rule):
    assert places(lint(f"{{ mindstack = 1; trees = {{ t = {{ {node} }}; }}; }}")) == [(rule, "t")]


def xml(encoding="", comment=b"", text=b"x"):
    head = f'<?xml version="1.0"{encoding and f" encoding={encoding!r}"}?><!-- '.encode() + comment
    body = (
        b"<dict><key>GLOBAL</key><dict><key>ENTER</key><array><string>commsMessage: %s</string></array></dict></dict>"
    )
    return head + b" --><plist>" + body % text + b"</plist>"


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (xml("ISO-8859-1", text=b"\xe9"), ""),
        (xml("windows-1252", comment=b"\x93"), ""),
        (xml(text=b"\\U00E9 &#92;n"), ""),
        (xml("cp1252", text=b"\xe9"), "not UTF-8"),
        (xml(text=b"\xe9"), "not UTF-8"),
        (xml(comment=b"\x93"), "even in a comment"),
        (xml(text=b"&#92;U00E9"), "as the character \\U00E9"),
        (xml(text=b"x<![CDATA[y]]>"), "CDATA"),
        (b"{ GLOBAL = { ENTER = (performIdle); }; /* \x93 */ }", ""),
        (b"{ GLOBAL = { ENTER = (performIdle) }; }", "';' is missing"),
    ],
)
def test_not_portable_agrees_with_gnustep(lint, data, said):
    assert [(found.rule, said in found.message) for found in lint(data, vocabulary="oolite")] == [
        ("not-portable", True)
    ] * bool(said)
    assert lint(data) == []


def test_the_games_commands_are_the_only_ones_suggested(lint):
    (found,) = lint('{ GLOBAL = { ATTACKED = ("switchStateTo: GLOBAL"); }; }', vocabulary="oolite")
    assert found.message.endswith("did you mean 'setStateTo:'?")


AI = "{ GLOBAL = { ENTER = (performIdle); }; }"


def expansion(ai_type, files):
    ships = f'{{ ship = {{ ai_type = "{ai_type}"; }}; }}'
    return {"manifest.plist": "{ identifier = a; }", "Config/shipdata.plist": ships, **files}


PLAIN = expansion("my.plist", {"AIs/my.plist": AI})


@pytest.mark.parametrize(
    ("files", "rules"),
    [
        (expansion("my.plist", {"my.plist": AI}), []),
        (expansion("sub/my.plist", {"AIs/sub/my.plist": AI, "AIs/my.plist": AI}), []),
        (expansion("sub/my.js", {"AIs/sub/my.js": ""}), []),
        (expansion("nullAI.plist", {"Config/descriptions.plist": "{ a = b; }"}), []),
        (expansion("my.plist", {"AIs/sub/my.plist": AI}), ["missing-machine"]),
        (expansion("my.js", {"Scripts/my.js": ""}), ["missing-machine"]),
        (expansion("Idle", {}), ["missing-machine"]),
        (expansion("my.plist", {"ais/my.plist": AI}), ["not-portable"]),
        (expansion("my.plist", {"Config/AIs/my.plist": AI}), ["not-portable"]),
        (PLAIN | {"Config/shipdata-overrides.plist": '{ ship = { ai_type = "ym.plist"; }; }'}, ["missing-machine"]),
        (PLAIN | {"Config/autoAImap.plist": '{ pirate = "ym.plist"; trader = "my.plist"; }'}, ["missing-machine"]),
    ],
)
def test_an_expansion_is_laid_out_as_the_game_reads_it(tmp_path, files, rules):
    with zipfile.ZipFile(tmp_path / "a.oxz", "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
        archive.extractall(tmp_path / "checkout")
    for path in ("a.oxz", "checkout"):
        assert [finding.rule for finding in ms.lint(tmp_path / path)] == rules


@pytest.mark.parametrize(
    ("name", "files", "said"),
    [
        ("a.oxz", {f"my.oxp/{name}": text for name, text in PLAIN.items()}, ["and not the folder"]),
        ("a.zip", {f"my.oxp/{name}": text for name, text in PLAIN.items()}, []),
        ("a.oxz", expansion("my.plist", {"AIs\\my.plist": AI}), ["backslash"]),
    ],
)
def test_the_game_reads_an_oxz_as_it_is_packed(tmp_path, name, files, said):
    with zipfile.ZipFile(tmp_path / name, "w") as archive:
        for member, text in files.items():
            archive.writestr(member, text)
    assert all(words in found.message for words, found in zip(said, ms.lint(tmp_path / name), strict=True))
    assert ms.lint(tmp_path / name, ignore="not-portable") == []


@pytest.mark.parametrize(
    ("text", "token"),
    [
        ('{ GLOBAL = { A = ("é", "setStateTo:\n  \\"X"); }; }', '"setStateTo:\n  \\"X"'),
        ('{"GLOBAL": {}, "LOST ONE": {}}', '"LOST ONE"'),
        ("<dict><key>GLOBAL</key><dict/><key>LOST</key><dict/></dict>", "<key>LOST</key>"),
    ],
)
def test_a_finding_ends_where_its_token_does(lint, text, token):
    assert pointed_at(text, lint(text)[-1]) == token


def test_a_name_cannot_become_a_link_in_sarif(lint, tmp_path, capsys):
    lint(json.dumps({"GLOBAL": {"ENTER": ["setStateTo: \\[a](b)"]}}))
    main(["lint", str(tmp_path / "a.plist"), "--format", "sarif"])
    (result,) = json.loads(capsys.readouterr().out)["runs"][0]["results"]
    assert result["message"]["text"].endswith(r"'\\\[a\](b)'")


def test_a_graph_past_mermaids_limit_gives_a_warning():
    def ring(count):
        names = ["GLOBAL", *(f"S{number}" for number in range(1, count))]
        states = {name: {"GO": [f"setStateTo: {names[number - 1]}"]} for number, name in enumerate(names)}
        return ms.graph(ms.Library({"machines": {"m": states}}), "m")

    assert ring(500).mermaid().count("-->") == 500
    with pytest.warns(ms.DefinitionWarning, match="501 arrows"):
        ring(501).mermaid()
