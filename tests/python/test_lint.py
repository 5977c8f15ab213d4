import copy
import csv
import json
import re
import time
import zipfile
from pathlib import Path

import pytest
from stories import assert_ends_stuck

import mindstack as ms
from mindstack._cli import main
from mindstack._tools import lint_files
from mindstack._tools.sandbox import SHIPPED_SCENES

ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests/lint/cases"
OOLITE = ROOT.parent / "shared/oolite"
needs_oolite = pytest.mark.skipif(not OOLITE.is_dir(), reason="Oolite's stock AIs are not beside the repository")

EXPANSION = {
    "manifest.plist": "{ identifier = test; }",
    "AIs/raiderAI.plist": """{
        GLOBAL = { ATTACKED = ("setAITo: pirateAI.plist"); ALARM = ("switchAITo: clever"); RETREAT = (performFlee);
                   TARGET_CLOAKED = (performIdle); };
        AMBUSH = {};
    }""",
    "AIs/clever.js": "",
    "Scripts/raider.js": "// Don't wait.\nship.reactToAIMessage('ALARM'); ship.AIState = \"AMBUSH\";",
    "Config/script.plist": '{ raid = ("messageShipAIs: raider RETREAT"); }',
    "Config/shipdata.plist": '{ raider = { like_ship = adder; ai_type = "RaiderAI.plist"; }; }',
    "Config/descriptions.plist": "not even a plist",
    "__MACOSX/AIs/._raiderAI.plist": "\0",
}
EXPANSION_FAULTS = [("dead-handler", "GLOBAL.TARGET_CLOAKED"), ("missing-machine", "raider")]


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def pack(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def faults(*paths, **options):
    return [(finding.rule, finding.where) for finding in ms.lint(paths, **options)]


@pytest.fixture
def run(capsys):
    return lambda *arguments: (main(["lint", *map(str, arguments)]), *capsys.readouterr())


# Each of these was read against its file.
STUCK = {
    "unhandled-reply": [
        ("dockingAI", "AWAIT_COORDS.DOCKING_REFUSED"),
        ("fttAI", "NEXT_RING.NOTHING_FOUND"),
        ("fttAI", "NEXT_RING.NO_CURRENT_BEACON"),
        ("route2sunskimAI", "LOOK_FOR_SUN.NO_SUN_FOUND"),
    ],
    "idle-after-return": [
        ("dockingAI", "ATTACK_SHIP.CASCADE_WEAPON_DETECTED"),
        ("dockingAI", "ATTACK_SHIP.ENTER WORMHOLE"),
        ("escortAI", "NEXT_TARGET.ENTER WORMHOLE"),
        ("minerAI", "DOCK_WITH_STATION.DOCKING_REFUSED"),
        ("oolite-player-AI", "BEGIN_DOCKING.DOCKING_REFUSED"),
        ("pirateAI", "DOCK_WITH_STATION.DOCKING_REFUSED"),
        ("route2patrolAI", "GO_TO_WAYPOINT_PLANET.ENTER WORMHOLE"),
        ("route2patrolAI", "GO_TO_WAYPOINT_SUN.ENTER WORMHOLE"),
        ("scavengerAI", "DOCK_WITH_STATION.DOCKING_REFUSED"),
    ],
}


@needs_oolite
def test_the_bugs_in_oolites_history_are_found_before_their_fixes_and_not_after():
    def findings(fault, when):
        found = ms.lint(OOLITE / "history" / fault["folder"] / when, vocabulary="oolite", strict=True)
        return {(it.rule, it.where) for it in found if it.story and it.where.split(".")[0] == fault["state"]}

    with (OOLITE / "history/faults.tsv").open() as file:
        faults = list(csv.DictReader(file, delimiter="\t"))
    assert len(faults) == 15
    assert [fault for fault in faults if not findings(fault, "before") - findings(fault, "after")] == []


@needs_oolite
@pytest.mark.filterwarnings("ignore::mindstack.DefinitionWarning")
def test_the_stories_of_the_stock_ais_end_stuck(tmp_path):
    told = [it for it in ms.lint(OOLITE / "AIs", vocabulary="oolite", strict=True) if it.story]
    assert len(told) > 100
    for finding in told:
        assert_ends_stuck(finding, OOLITE / "AIs", "oolite", tmp_path)


@needs_oolite
def test_the_stock_ais_have_the_known_faults(run):
    started = time.process_time()
    code, out, _ = run(OOLITE / "AIs", "--vocabulary", "oolite", "--format", "json")
    assert time.process_time() - started < 1  # CPU time, which a busy machine does not stretch.
    with (OOLITE / "lint-expected.tsv").open() as file:
        expected = [(row["file"], row["rule"], row["where"]) for row in csv.DictReader(file, delimiter="\t")]
    assert (code, len(expected)) == (1, 23)
    expected.append(("homeAI.plist", "never-pops", "MOVE_AWAY.DESIRED_RANGE_ACHIEVED"))
    expected += [(f"{machine}.plist", rule, where) for rule, places in STUCK.items() for machine, where in places]
    assert sorted((Path(row["file"]).name, row["rule"], row["where"]) for row in json.loads(out)) == sorted(expected)


@needs_oolite
def test_the_15_state_changes_after_a_push_are_checked_in_the_pushed_machine(tmp_path):
    after_push = re.compile(r'(AITo: [^"]*", "setStateTo: )')
    write(tmp_path, {path.name: after_push.sub(r"\1NO_", path.read_text()) for path in (OOLITE / "AIs").iterdir()})
    missing = [it for it in ms.lint(tmp_path, vocabulary="oolite") if it.rule == "missing-state"]
    assert len(missing) == 15
    assert all("nterceptAI.plist, which this handler has just made active" in it.message for it in missing)


@needs_oolite
def test_a_stock_ai_named_alone_has_the_faults_that_it_has_in_its_folder():
    together = ms.lint(OOLITE / "AIs", vocabulary="oolite")
    alone = [it for path in sorted((OOLITE / "AIs").iterdir()) for it in ms.lint(path, vocabulary="oolite")]
    # With fewer machines to start from, a story may begin elsewhere.
    assert [str(it).split("\n")[0] for it in alone] == [str(it).split("\n")[0] for it in together]


@needs_oolite
def test_a_library_loads_the_oolite_vocabulary():
    library = ms.Library(Path(ms.__file__).parent / "vocabularies/oolite.json", OOLITE / "AIs")
    assert ["receivingDockingAI" in found.message for found in library.check("oolite")] == [True, True]


def test_the_stock_definitions_lint_clean(tmp_path):
    library = ms.Library()
    sections = ("machines", "brains", "packs", "flows", "ladders", "archetypes", "stimuli", "factions")
    stock = {
        section: {name: library.definition(section, name) for name in library.names(section)} for section in sections
    }
    assert ms.lint(write(tmp_path, {"stock.json": json.dumps({"mindstack": 1, **stock})})) == []


@pytest.mark.parametrize(
    "folder",
    [*(f"python/mindstack/scenes/{name}" for name in SHIPPED_SCENES), "modules/stock/kits/stealth", "docs/examples/ai"],
)
def test_the_shipped_files_lint_clean(folder):
    assert [str(finding) for finding in ms.lint(ROOT / folder)] == []


def test_a_file_named_alone_knows_the_archetypes_and_machines_beside_it():
    assert faults(ROOT / "docs/examples/ai/traderAI.plist") == faults(ROOT / "docs/examples/ai/convoy.plist") == []


def test_text_has_the_line_a_caret_and_a_suggestion(run):
    path = CASES / "unknown-command.fail.plist"
    assert run(path, "--vocabulary", "oolite") == (
        1,
        f"{path}:2:25: error: in GLOBAL.ENTER: unknown command 'performAtack'; did you mean 'performAttack'? "
        "[unknown-command]\n"
        "        GLOBAL = { ENTER = (performAtack); };\n"
        "                            ^\n"
        "1 error in 1 file.\n",
        "",
    )
    assert run(path) == (0, "No findings in 1 file.\n", "")


def test_json_has_the_documented_keys(run):
    (row,) = json.loads(run(CASES / "duplicate-key.fail.plist", "--format", "json")[1])
    assert " ".join(row) == "file line column severity rule where message end_line end_column story scenario"
    assert [row["line"], row["column"], row["severity"], row["where"]] == [4, 9, "warning", "GLOBAL.HIT"]


def test_sarif_has_its_required_fields(run, tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"my ai.plist": '{ GLOBAL = { A = ("setStateTo: {0}"); }; }'}))
    log = json.loads(run("my ai.plist", tmp_path / "absent.plist", "--strict", "--format", "sarif")[1])
    assert log["version"] == "2.1.0"
    (only,) = log["runs"]
    driver = only["tool"]["driver"]
    assert driver["name"] == "mindstack"
    assert [result["level"] for result in only["results"]] == ["error", "note", "error"]
    for result in only["results"]:
        assert driver["rules"][result["ruleIndex"]]["id"] == result["ruleId"]
        assert result["message"]["text"]
    absent, _, missing = (result["locations"][0]["physicalLocation"] for result in only["results"])
    assert absent == {"artifactLocation": {"uri": (tmp_path / "absent.plist").as_uri()}}
    region = {"startLine": 1, "startColumn": 19, "endLine": 1, "endColumn": 36}
    assert missing == {"artifactLocation": {"uri": "my%20ai.plist"}, "region": region}
    for rule in driver["rules"]:
        assert len({rule[key]["text"] for key in ("shortDescription", "fullDescription", "help")} - {""}) == 3
    assert "'{{0}}'" in only["results"][2]["message"]["text"]


def test_flags_silence_allow_and_give_context(run, tmp_path):
    write(
        tmp_path, {"a/a.plist": '{ GLOBAL = { MINE = ("switchAITo: b"); }; }', "b/b.plist": "{ GLOBAL = {}; X = {}; }"}
    )
    checked = [tmp_path / "a", "--vocabulary", "oolite"]
    assert run(*checked)[1].endswith("1 error, 1 warning in 1 file.\n")
    assert run(*checked, "--path", tmp_path / "b", "--allow", "MINE")[0] == 0
    assert run(*checked, "--ignore", "dead-handler,missing-machine")[0] == 0


def test_a_vocabulary_file_and_a_library_say_what_the_host_has(tmp_path):
    vocabulary = "{ mindstack = 1; vocabulary = { commands = (wave); }; }"
    write(tmp_path, {"host.plist": vocabulary, "a.plist": '{ GLOBAL = { A = (wave, bow, "pushState: Cower"); }; }'})
    options = {"vocabulary": tmp_path / "host.plist"}
    assert faults(tmp_path / "a.plist", **options) == [("unknown-command", "GLOBAL.A"), ("missing-state", "GLOBAL.A")]
    library = ms.Library()
    library.command("bow")(print)
    library.state(type("Cower", (ms.State,), {}))
    assert faults(tmp_path / "a.plist", library=library, **options) == []


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--ignore", "dead-handlr"], "did you mean 'dead-handler'?"),
        (["--vocabulary", "absent.plist"], "cannot read 'absent.plist'"),
        (["--vocabulary", CASES / "wander.plist"], "is no vocabulary"),
        ([""], "empty"),
    ],
)
def test_unusable_arguments_are_refused(run, arguments, said):
    code, out, err = run(CASES / "wander.plist", *arguments)
    assert (code, out) == (2, "")
    assert said in err


def test_a_folder_with_nothing_to_check_is_no_success(run, tmp_path):
    assert run(tmp_path)[0] == 2


def test_an_expansion_is_read_as_shipped(tmp_path):
    folder = write(tmp_path / "raider.oxp", EXPANSION)
    archive = pack(tmp_path / "raider.oxz", EXPANSION)
    before = sorted(tmp_path.rglob("*"))
    assert faults(folder) == faults(archive) == EXPANSION_FAULTS
    assert ms.lint(archive)[0].file == f"{archive}/AIs/raiderAI.plist"
    assert faults(tmp_path) == EXPANSION_FAULTS * 2
    assert faults(folder / "AIs") == faults(folder / "AIs/raiderAI.plist") == EXPANSION_FAULTS[:1]
    assert sorted(tmp_path.rglob("*")) == before


def test_unreadable_files_stop_no_others(run, tmp_path):
    write(
        tmp_path,
        {
            "a.oxz": "no archive",
            "b.plist": "{ GLOBAL = ",
            "e.plist": '{ GLOBAL = { A = ("switchAITo: c"); }; X = {}; }',
        },
    )
    (tmp_path / "c.plist").symlink_to("absent")
    (tmp_path / "loop").symlink_to(".")
    damaged = pack(
        tmp_path / "d.oxz",
        {"manifest.plist": "{}", "AIs/a.plist": "{ GLOBAL = {}; }", "AIs/b.plist": "{}"},
        zipfile.ZIP_STORED,
    )
    damaged.write_bytes(damaged.read_bytes().replace(b"GLOBAL", b"GLOBUS"))
    code, out, _ = run(tmp_path, "--format", "json", "--allow", "A")
    assert code == 2
    assert [(Path(row["file"]).relative_to(tmp_path).as_posix(), row["rule"]) for row in json.loads(out)] == [
        ("a.oxz", "unreadable"),
        ("b.plist", "syntax"),
        ("c.plist", "unreadable"),
        ("d.oxz/AIs/a.plist", "unreadable"),
        ("d.oxz/AIs/b.plist", "missing-state"),
        ("e.plist", "unreachable-state"),
    ]


@pytest.mark.parametrize(
    ("limit", "said"),
    [("MAX_FILE_BYTES", "larger than"), ("MAX_ARCHIVE_BYTES", "come to more"), ("MAX_ARCHIVE_MEMBERS", "members")],
)
def test_archives_are_read_under_limits(tmp_path, monkeypatch, limit, said):
    monkeypatch.setattr(lint_files, limit, 1)
    (finding,) = ms.lint(
        pack(tmp_path / "a.oxz", {"manifest.plist": "", "AIs/a.plist": "{ GLOBAL = {}; }", "Images/a.png": "picture"})
    )
    assert finding.rule == "unreadable"
    assert said in finding.message


def test_a_name_from_a_file_cannot_drive_the_terminal(tmp_path):
    (finding,) = ms.lint(write(tmp_path, {"a.plist": '{ GLOBAL = {}; "\x1b[2J" = {}; }'}))
    assert "\x1b" not in str(finding)


def test_any_part_of_the_wrong_type_is_a_finding_and_still_draws(tmp_path):
    curve = {"type": "piecewise", "points": [[0, 0], [1, 1]]}
    behaviour = {
        "considerations": [{"input": "light", "bookends": [0, 2], "curve": curve}],
        "on_start": ["endState: x"],
    }
    sound = {
        "mindstack": 1,
        "vocabulary": {"aliases": {"a": "b"}, "lint": {"entered_states": {"*": ["X"]}}},
        "machines": {"M": {"GLOBAL": {"A": ["pushState: B"]}}},
        "packs": {"P": {"behaviours": {"b": behaviour}}},
        "brains": {"B": {"packs": ["P"], "messages": {"A": ["a"]}}},
        "flows": {"F": {"start": "B", "children": {"B": {"x": "M"}, "M": {"default": {"end": "y"}}}}},
        "ladders": {"L": {"rungs": [{"state": "M"}, {"state": "F", "threshold": 1}]}},
        "archetypes": {"a": {"like": "guard", "ladder": "L"}},
    }

    def paths(value, path=()):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, key)
            if isinstance(part, dict | list):
                yield from paths(part, (*path, key))

    file = tmp_path / "a.json"
    file.write_text(json.dumps(sound))
    assert ms.lint(file) == []
    for *parents, key in paths(sound):
        part = broken = copy.deepcopy(sound)
        for parent in parents:
            part = part[parent]
        part[key] = [[]]
        file.write_text(json.dumps(broken))
        assert "bad-definition" in [finding.rule for finding in ms.lint(file)], (parents, key)
        assert ms.graph(file).dot().startswith("digraph")


@pytest.mark.parametrize(
    ("section", "culprit"),
    [
        ('brains = { b = { behaviours = { x = { when = "time > 1 and tmie < 2"; }; }; }; };', "tmie"),
        ('brains = { b = { behaviours = { x = { considerations = ({ input = "time * / 2"; }); }; }; }; };', "/ 2"),
        ('machines = { m = { GLOBAL = { A = ("say: \\"é\\"", "check:  (time  <  tmie) YES"); }; }; };', "tmie"),
        ('machines = { m = { GLOBAL = { A = ("check: (1 < food.age) YES"); }; }; };', "food.age"),
    ],
)
def test_every_format_points_inside_an_expression(tmp_path, capsys, section, culprit):
    text = f"{{ mindstack = 1; vocabulary = {{ blackboard = (food); }};\n{section} }}"
    (tmp_path / "a.plist").write_text(text, encoding="utf-8")

    def printed(form):
        assert main(["lint", str(tmp_path / "a.plist"), "--format", form]) == 1
        return capsys.readouterr().out

    column = section.index(culprit) + 1
    headline, excerpt, caret, _ = printed("text").splitlines()
    assert f"a.plist:2:{column}: " in headline
    assert excerpt[caret.index("^") :].startswith(culprit)
    assert [(row["line"], row["column"]) for row in json.loads(printed("json"))] == [(2, column)]
    [result] = json.loads(printed("sarif"))["runs"][0]["results"]
    region = {"startLine": 2, "startColumn": column, "endLine": 2, "endColumn": column + len(culprit.split()[0])}
    assert result["locations"][0]["physicalLocation"]["region"] == region


def test_an_entry_that_the_hosts_source_mentions_counts_as_written(tmp_path):
    reader = CASES / "unwritten-entry.fail.plist"
    assert [finding.rule for finding in ms.lint(reader)] == ["unwritten-entry"]
    assert ms.lint(reader, context=write(tmp_path, {"game.cpp": 'world.remember(agent, "food", bush);'})) == []
