import json
import plistlib
import subprocess
import sys
from pathlib import Path

import pytest

import mindstack as ms

ROOT = Path(__file__).parents[2]
CASES = sorted((ROOT / "tests/cases").glob("*/*/"))
OOLITE = ROOT.parent / "shared/oolite"
WALKS = sorted(OOLITE.glob("walks/*/"))
needs_oolite = pytest.mark.skipif(not OOLITE.is_dir(), reason="Oolite's own AIs are not beside the repository")


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write_files(files):
        for name, text in files.items():
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_bytes(text.encode() if isinstance(text, str) else text)

    return write_files


def machine(*commands):
    return json.dumps({"GLOBAL": {"ENTER": commands}})


def calls(finished):
    return [line.removeprefix("call ") for line in finished.out.splitlines() if line.startswith("call ")]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.parent.name}/{case.name}")
def test_case_matches_byte_for_byte(mindstack, case):
    code, out, _ = mindstack("trace", case / "scenario.txt", "--rules", case.parent.name)
    assert (code, out.encode()) == (0, (case / "expected.txt").read_bytes())


@needs_oolite
@pytest.mark.parametrize("walk", WALKS, ids=lambda walk: walk.name)
def test_walk_matches_byte_for_byte(mindstack, walk):
    code, out, _ = mindstack("trace", walk / "scenario.txt", "--rules", "oolite", "--path", OOLITE / "AIs")
    assert (code, out.encode()) == (0, (walk / "expected.txt").read_bytes())


def test_no_case_or_walk_is_missing():
    assert (len(CASES), len(WALKS)) == (34, 39 if OOLITE.is_dir() else 0)


def test_the_command_runs_as_a_program():
    case = ROOT / "tests/cases/oolite/15_recursion"
    command = [sys.executable, "-m", "mindstack", "trace", case / "scenario.txt", "--rules", "oolite"]
    finished = subprocess.run(command, capture_output=True, check=True)
    assert finished.stdout == (case / "expected.txt").read_bytes()
    assert b"fault" in finished.stderr


def test_version_and_usage(mindstack):
    assert mindstack("--version") == (0, f"mindstack {ms.__version__}\n", "")
    assert mindstack().code == 2


def test_expect_shows_a_diff(mindstack, write):
    write({"a.plist": machine("wave"), "s.txt": "load a.plist"})
    trace = mindstack("trace", "s.txt").out
    write({"good.txt": trace, "bad.txt": trace.replace("wave", "bow")})
    assert mindstack("trace", "s.txt", "--expect", "good.txt").code == 0
    code, out, _ = mindstack("trace", "s.txt", "--expect", "bad.txt")
    assert code == 1
    assert "-call bow\n+call wave\n" in out
    assert mindstack("trace", "s.txt", "--expect", "absent.txt").code == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_files_from_other_editors_read_like_clean_ones(mindstack, write, encoding, line_end):
    scenario = "load a.plist\n\n  # A comment.\nadvance\t0.5 \n"
    write({"a.plist": machine("say: héllo"), "s.txt": scenario})
    trace = mindstack("trace", "s.txt").out
    write(
        {name: text.replace("\n", line_end).encode(encoding) for name, text in [("s.txt", scenario), ("e.txt", trace)]}
    )
    assert mindstack("trace", "s.txt").out == trace
    assert mindstack("trace", "s.txt", "--expect", "e.txt").code == 0


def test_only_reachable_machines_are_read_and_the_first_folder_wins(mindstack, write):
    write(
        {
            "s.txt": "alias go: setAITo:\nload a\ndo setAITo: nullAI.plist",
            "a.plist": machine("go: b"),
            "broken.plist": "{ oops",
            "one/b.plist": machine("first", "setStateMachine: c.plist"),
            "two/a.plist": "{ oops",
            "two/b.plist": machine("second"),
            "two/c.plist": machine("third"),
            "two/nullAI.plist": machine("own"),
        }
    )
    finished = mindstack("trace", "s.txt", "--path", "one", "--path", "two")
    assert (finished.code, calls(finished), finished.err) == (0, ["first", "third", "own"], "")


def test_a_name_cannot_leave_the_folders(mindstack, write, tmp_path):
    write({"outside.plist": machine("leak"), "in/a.plist": machine("setAITo: ../outside.plist")})
    for name in ("../outside.plist", tmp_path / "outside.plist"):
        write({"in/s.txt": f"load {name}"})
        assert mindstack("trace", "in/s.txt")[:2] == (2, "")
    write({"in/s.txt": "load a.plist"})
    finished = mindstack("trace", "in/s.txt")
    assert (finished.code, calls(finished)) == (0, [])
    assert "in/a.plist:1:" in finished.err
    assert "in/s.txt:1: missing:" in finished.err


def test_with_definitions_the_trace_tells_of_jobs_claims_and_conditions(mindstack, write):
    steps = ["use camp.plist", "add bed", "load camper", "advance 0.25", "advance 0.25", "finish lie succeeded"]
    steps += ["advance 0.25", "set tired 0.125", "set world.hour 3", "on snore message ALARM", *["advance 0.25"] * 3]
    write({"s.txt": "\n".join(steps)})
    code, out, err = mindstack("trace", "s.txt", "--path", ROOT / "tests/lint/cases")
    assert (code, err) == (0, "")
    assert "t=0.250000 stack=camper/sleep > Sleep/GLOBAL" in out
    whole = ", in '(tired < 0.25 and world.hour > 6)'"
    assert list(dict.fromkeys(line for line in out.splitlines() if not line.startswith("t="))) == [
        "chose sleep on bed 1",
        "claim sleep on bed 1 granted",
        "call yawn",
        "remembered bed 1 as home_bed",
        "opinion of bed 1 is 2",
        f"'tired < 0.25' is false, as it compares 0.9 with 0.25{whole}",
        "call snore",
        "task lie",
        "claim talk on bed 1 granted",
        f"'world.hour > 6' is false, as it compares 3 with 6{whole}",
        "claim talk on bed 1 released",
        "Sleep preempted by flee",
        "claim sleep on bed 1 released",
        "call wake",
        "chose flee",
        "added 1 to world.raids",
    ]


def test_with_definitions_the_trace_says_why_a_claim_was_refused(mindstack, write):
    steps = ["use camp.plist", "add bed", "add camper", "load camper", "advance 0.25"]
    write({"s.txt": "\n".join(steps)})
    out = mindstack("trace", "s.txt", "--path", ROOT / "tests/lint/cases").out
    assert "claim sleep on bed 1 refused: others have all of its capacity of 1\n" in out


@pytest.mark.parametrize(
    ("scenario", "message"),
    [
        ("add bed\nload camper", "s.txt:1:1: error: 'add' needs definitions"),
        ("use cmap.plist\nload camper", "s.txt:1:5: error: there is no 'cmap.plist'"),
        ("use camp.plist\nload campr", "did you mean 'camper'?"),
        ("use camp.plist\nload camper\nuse camp.plist", "s.txt:3:1: error: 'use' must come before 'load'"),
        ("use camp.plist\nload camper\nset tird 1", "did you mean 'tired'?"),
        ("use camp.plist\nload camper\nset world.our 1", "did you mean 'hour'?"),
        ("use camp.plist\nload camper\nset tired much", "s.txt:3:11: error: 'much' is not a number"),
        ("use camp.plist\nload camper\nfinish lie well", "s.txt:3:12: error: 'well' is not a kind of outcome"),
        ("use camp.plist\nload camper\nfinish lie failed", "s.txt:3:8: error: the agent has no task 'lie'"),
    ],
)
def test_a_bad_scenario_with_definitions_is_refused(mindstack, write, scenario, message):
    write({"s.txt": scenario})
    code, out, err = mindstack("trace", "s.txt", "--path", ROOT / "tests/lint/cases")
    assert (code, out) == (2, "")
    assert message in err


def test_added_built_ins_are_traced_as_the_hosts(mindstack, write):
    write({"a.plist": machine("findNearest: Player", "endState"), "s.txt": "load a.plist"})
    assert calls(mindstack("trace", "s.txt")) == ["findNearest: Player", "endState"]


@pytest.mark.parametrize(
    ("scenario", "message"),
    [
        ("load a.plist\nadvnce 1", "s.txt:2:1: error: unknown verb 'advnce'; did you mean 'advance'?"),
        ("load a.plist\nadvance", "s.txt:2:8: error: SECONDS is missing"),
        ("load a.plist\nadvance 1 2", "s.txt:2:11: error: '2' is one word too many"),
        (
            "load a.plist\nadvance 1,5",
            "s.txt:2:9: error: '1,5' is not a number of seconds, such as 0.125; write decimals",
        ),
        ("load a.plist\nadvance -1", "s.txt:2:9: error"),
        ("load a.plist\nadvance nan", "s.txt:2:9: error"),
        ("load a.plist\nroll 1.5", "s.txt:2:6: error"),
        ("load a.plist\nfraction 2", "s.txt:2:10: error"),
        ("load a.plist\non wave shout X", "s.txt:2:9: error"),
        ("load a.plist\ndo wave", "s.txt:2:4: error: 'wave' is not a built-in"),
        ("load a.plist\nalias a b", "s.txt:2:1: error: 'alias' must come before 'load'"),
        ("load a.plist\nload a.plist", "s.txt:2:1: error: 'load' can be given only once"),
        ("message X\nload a.plist", "s.txt:1:1: error: 'message' must come after 'load'"),
        ("load b.plist", "did you mean 'a.plist'?"),
        ("load broken.plist", "broken.plist:1:"),
        ("load sections.plist", "is not a machine"),
        ("", "has no line 'load FILE'"),
        ("load a.plist\nmessage \u201cGO\u201d", "s.txt:2:9: error: this name starts with a curly quote"),
        (b"load a.plist\nmessage \0", "s.txt is not a text file"),
    ],
)
def test_a_bad_scenario_is_a_located_error(mindstack, write, scenario, message):
    write({"a.plist": machine("wave"), "broken.plist": "{ oops", "sections.plist": "{mindstack=1;}", "s.txt": scenario})
    code, out, err = mindstack("trace", "s.txt")
    assert (code, out) == (2, "")
    assert message in err


def test_convert_goes_round_every_format(mindstack, write):
    value = {"GLOBAL": {"ENTER": ["say: <é>", "bow"]}}
    write({"file": plistlib.dumps(value, fmt=plistlib.FMT_BINARY)})
    for form in ("openstep", "xml", "json"):
        write({"file": mindstack("convert", "file", "--to", form).out})
    assert json.loads(Path("file").read_bytes()) == value


def test_convert_refuses_what_it_cannot_read(mindstack, write):
    write({"bad.plist": "{\n a = );\n}"})
    for name, message in [("bad.plist", "bad.plist:2:6: error"), ("absent", "cannot read"), (".", "cannot read")]:
        code, out, err = mindstack("convert", name, "--to", "json")
        assert (code, out) == (2, "")
        assert message in err
