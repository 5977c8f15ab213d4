"""`mindstack lsp`, through a real client."""

import importlib.util
import json
import re
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

import mindstack as ms

pytest.importorskip("pytest_lsp")

from editing import CURSOR, FARM, Desk, edited, position_of, within
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from editor import Editor

DOG, NAP = "dogAI.plist", "more/napAI.plist"
SCENES = Path(ms.__file__).parent / "scenes"


@pytest.fixture(scope="module")
def editor():
    editor = Editor()
    editor.begin()
    yield editor
    editor.end()


@pytest.fixture
def empty(editor, tmp_path):
    desk = Desk(editor, tmp_path.resolve())
    yield desk
    desk.leave()
    assert not editor.client.log_messages


@pytest.fixture
def desk(empty):
    empty.save(FARM)
    return empty


def test_without_pygls_it_says_what_to_install(mindstack, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    finished = mindstack("lsp")
    assert finished.code != 0
    assert "pip install 'pygls>=3,<4'" in finished.err


def test_a_finding_comes_and_goes_as_one_types(desk):
    assert desk.rules() == {}
    desk.replace(DOG, '"setStateTo: WATCH");\n    };\n}', '"setStateTo: WACTH");\n    };\n}')
    (found,) = [it for it in desk.diagnostics()[DOG] if it.code == "missing-state"]
    assert found.severity == types.DiagnosticSeverity.Error
    assert "did you mean 'WATCH'?" in found.message
    assert "WACTH" in within(desk.texts[DOG], found.range)
    start = desk.texts[DOG].index("WACTH")
    span = types.Range(*(position_of(desk.texts[DOG], offset) for offset in (start + 2, start + 4)))
    desk.editor.change(desk.uri(DOG), "TC", span)
    assert desk.rules() == {}


def test_an_unsaved_edit_counts_for_other_files_until_it_is_dropped(desk):
    desk.type(NAP, FARM[NAP].replace("DOZE", "SLEEP"))
    assert desk.rules() == {DOG: ["missing-state"]}
    desk.close(NAP)
    assert desk.rules() == {}


def test_files_may_come_and_go_on_disk(desk):
    (desk.root / NAP).unlink()
    desk.save({})
    assert "missing-machine" in desk.rules()[DOG]
    desk.type(NAP, FARM[NAP])
    assert desk.rules() == {}


def test_a_half_typed_file_has_one_finding_and_the_others_none(desk):
    desk.replace("farm.plist", "ram = {", 'lamb = { tags = ("Woo\n ram = {')
    assert desk.rules() == {"farm.plist": ["syntax"]}
    assert desk.definition(DOG, "target.hun¦ger") == ["farm.plist:5 hunger"]
    assert {"lamb", "ram"} <= desk.outline("farm.plist")["archetypes"].keys()


def test_the_findings_are_lints(empty):
    cases = Path(__file__).parents[1] / "lint/cases"
    empty.save({path.name: path.read_text("utf-8") for path in cases.glob("[d-m]*.fail.plist")} | FARM)
    assert len({rule for _, _, rule, _ in empty.assert_agrees_with_lint()}) > 5


def test_a_stuck_agents_finding_tells_its_story(desk):
    desk.replace(DOG, 'RESTARTED = ("setStateTo: WATCH");', "")
    desk.replace(DOG, ', "setStateTo: DOZE"', "")
    desk.save({DOG: desk.texts[DOG]})
    told = {f"{it.message}\n{it.story}" for it in ms.lint(desk.root) if it.story}
    assert told
    assert told <= {it.message for found in desk.diagnostics().values() for it in found}


def test_a_large_project_has_the_edited_file_and_its_users_checked_first(desk):
    desk.save({f"idle{number}AI.plist": "{ GLOBAL = { UPDATE = (bleat); }; }" for number in range(30)})
    desk.editor.settle()
    found = desk.editor.findings_after(lambda: desk.type(NAP, FARM[NAP].replace("DOZE", "SLEEP")), desk.uri(DOG))
    assert [it.code for it in found] == ["missing-state"]
    found = desk.editor.findings_after(lambda: desk.type(NAP, "{ mindstack = 1; }"), desk.uri(DOG))
    assert "missing-machine" in [it.code for it in found]
    desk.replace("farm.plist", "(bleat, ", "(")
    desk.save({name: desk.texts[name] for name in (NAP, "farm.plist")})
    assert len(desk.assert_agrees_with_lint()) > 30


def test_folders_with_scenes_are_separate_games(empty):
    shutil.copytree(SCENES, empty.root / "scenes")
    empty.save({"package.json": '{"name": "game"}', "Info.plist": "{ CFBundleName = game; }"})
    assert empty.rules() == {}


def test_an_expansion_is_read_as_oolite_reads_it(empty):
    machine = '{ GLOBAL = { ENTER = (performAtack, "setAITo: dockingAI.plist"); }; }'
    ships = '{ raider = { ai_type = "raidAI.plist"; }; }'
    empty.save({"raid.oxp/AIs/raiderAI.plist": machine, "raid.oxp/Config/shipdata.plist": ships})
    empty.save({"raid.oxp/Extra/AIs/lostAI.plist": "{ GLOBAL = { UPDATE = (performIdle); }; }"})
    rules = {rule for _, _, rule, _ in empty.assert_agrees_with_lint()}
    assert rules >= {"unknown-command", "missing-machine", "not-portable"}
    assert "performAttack" in empty.complete("raid.oxp/AIs/raiderAI.plist", "{ GLOBAL = { ENTER = (perf¦); }; }")


def test_each_setting_is_lints_argument(empty, tmp_path_factory):
    host = tmp_path_factory.mktemp("host")
    (host / "game.py").write_text("agent.send('HAILED')")
    (host / "words.json").write_text('{"mindstack": 1, "vocabulary": {"commands": ["wave"], "messages": ["HIT"]}}')
    empty.save({"aAI.plist": "{ GLOBAL = { UPDATE = (wave); HAILED = (wave); DOCKED = (wink); }; }"})
    words = {"vocabulary": str(host / "words.json")}
    seen = []
    for settings in ({}, words, {"vocabulary": "oolite"}, {"strict": True}, words | {"allow": ["DOCKED"]}):
        empty.configure(**settings)
        seen.append(tuple(empty.assert_agrees_with_lint(**settings)))
    empty.configure(**words, paths=[str(host / "game.py")], ignore=["unknown-command"])
    seen.append(tuple(empty.assert_agrees_with_lint(**words, context=host / "game.py", ignore="unknown-command")))
    assert len(set(seen)) == len(seen)


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"strict": "yes"}, "'strict' must be true or false"),
        ({"ignore": ["dead-handlr"]}, "'dead-handlr', which is no rule"),
        ({"allow": [1]}, "'allow' must be a list of strings"),
        ({"vocabulary": "nowhere.json"}, "nowhere.json', which is no file"),
        ({"vocabulary": DOG}, "is no vocabulary"),
        ({"paths": ["nowhere"]}, "which is no file or folder"),
    ],
)
def test_a_wrong_setting_is_told_and_left_out(desk, settings, complaint):
    desk.configure(**settings)
    assert desk.rules() == {}
    assert complaint in desk.editor.client.messages[-1].message


@pytest.mark.parametrize(("start", "line_end"), [("", "\n"), ("", "\r\n"), ("\ufeff", "\r\n"), ("", "\r")])
def test_positions_are_in_utf16_whatever_the_line_ends(empty, start, line_end):
    first = '{ /* é🐑\u2028\f */ GLOBAL = { ENTER = ("say: 🐑", "setStateTo: NÖ🐑", "setStateTo: B"); };'
    text = start + line_end.join([first, '/* 🐑 */ B = { UPDATE = ("say: \\U00E9", "setStateTo: C"); };', "}"])
    empty.type("aAI.plist", text)
    found = [within(text, it.range) for it in empty.diagnostics()["aAI.plist"] if it.code == "missing-state"]
    assert [it.strip('"').removeprefix("setStateTo: ") for it in found] == ["NÖ🐑", "C"]
    assert empty.definition("aAI.plist", "setStateTo: ¦B") == ["aAI.plist:2 B"]
    renamed = empty.rename("aAI.plist", "¦B = {", "D")["aAI.plist"]
    assert renamed == text.replace(": B", ": D").replace(" B =", " D =")


@pytest.mark.parametrize(
    ("name", "old", "new", "offered", "withheld"),
    [
        ("farm.plist", "mindstack = 1;", "mindstack = 1; ¦", "ladders flows", "archetypes ai_type"),
        ("farm.plist", "like = sheep;", "like = sheep; nei¦", "neighbor_radius sight", "like weight"),
        ("farm.plist", "like = sheep;", "sight = { ¦ };", "range", "ai_type"),
        ("farm.plist", "like = sheep", "like = ¦", "sheep dog guard", "Grazer"),
        ("farm.plist", "ai_type = Ram", "ai_type = R¦", "Ram Grazer dogAI.plist", "sheep"),
        ("farm.plist", "weight = 0.1;", "context = ¦;", "single_target stand_alone", "weight"),
        ("farm.plist", "weight = 0.1;", "tags = (¦);", "Woolly", "hunger"),
        ("farm.plist", "curve = rising", "curve = ¦", "rising falling", "hunger"),
        ("farm.plist", "> peckish", "> ¦", "peckish hunger time min", "Woolly distance_to"),
        ("farm.plist", "tag.Woolly", "tag.¦", "Woolly", "hunger"),
        ("farm.plist", "name = stare;", "¦", "cooldown timeout", "ai_type"),
        ("farm.plist", '"action chew"; }', '"¦"; }', "movement action", "chew"),
        ("farm.plist", '"action chew"; }', '"action ¦"; }', "chew", "movement"),
        (DOG, '"remember: stray"', "¦", "bleat shout: exitAI setStateTo:", "WATCH"),
        (DOG, '"remember: stray"', '"set¦"', "setStateTo: setValue:", "WATCH"),
        (DOG, "setStateTo: HERD", "setStateTo: ¦", "GLOBAL WATCH HERD", "DOZE"),
        (DOG, "setStateTo: DOZE", "setStateTo: ¦", "WATCH DOZE", "HERD"),
        (DOG, "setAITo: napAI.plist", "setAITo: n¦", "napAI.plist", "Grazer"),
        (DOG, "remember: stray", "addValue: ¦", "hunger", "Woolly"),
        (DOG, "remember: stray", "addTag: ¦", "Woolly", "hunger"),
        (DOG, "remember: stray", "claim: ¦", "graze", "hunger"),
        (DOG, "setTarget: stray", "setTarget: ¦", "stray home enemy", "hunger"),
        (DOG, "target.hunger", "target.¦", "hunger distance", "time"),
        (DOG, "target.hunger", "stray.¦", "hunger distance", "time"),
        (DOG, "target.hunger", "count(¦)", "Woolly", "hunger"),
        (DOG, "findNearest: Woolly", "findNearest: Bed, not ¦", "Woolly", "hunger"),
        (DOG, "RESTARTED =", "¦\nRESTARTED =", "EXIT UPDATE SEEN SETTINGS", "ENTER PENNED WATCH"),
        (DOG, "RESTARTED =", "SETTINGS = { parent = ¦ }; RESTARTED =", "WATCH", "DOZE"),
        (DOG, '"setStateTo: HERD");\n    };', '"setStateTo: H¦', "HERD WATCH", "DOZE"),
        (DOG, '"remember: stray", "setStateTo: HERD");', '"addValue: hunger (2 * ¦', "hunger peckish", "HERD"),
    ],
)
def test_completion(desk, name, old, new, offered, withheld):
    assert old in FARM[name]
    labels = desk.complete(name, FARM[name].replace(old, new, 1)).keys()
    assert labels >= set(offered.split())
    assert not labels & set(withheld.split())


@pytest.mark.parametrize(
    ("name", "typed", "label", "result"),
    [
        ("aAI.plist", "{ GLOBAL = { ENTER = (setS¦); }; }", "setStateTo:", '("setStateTo: ")'),
        ("aAI.plist", '{ GLOBAL = { ENTER = ("setStateTo: A ¦"); }; "A B" = {}; }', "A B", '("setStateTo: A B")'),
        ("aAI.json", '{"GLOBAL": {"ENTER": [ex¦]}}', "exitAI", '["exitAI"]'),
        ("a.json", '{"mindstack": 1, "arch¦": {}}', "archetypes", '"archetypes": {}'),
        ("new.plist", "{ ¦ }", "mindstack", "{ mindstack }"),
        ("new.plist", "{ G¦ }", "GLOBAL", "{ GLOBAL }"),
        ("a.xml", "<plist><dict><key>GLOBAL</key><dict><key>EN¦</key></dict></dict></plist>", "ENTER", ">ENTER<"),
    ],
)
def test_a_completion_is_written_as_its_format_wants(empty, name, typed, label, result):
    item = empty.complete(name, typed)[label]
    assert result in edited(typed.replace(CURSOR, ""), [item.text_edit])


@pytest.mark.parametrize(
    ("typed", "opens"),
    [('("¦"); ', True), ('("setStateTo: ¦"); ', True), ('("exitAI"¦); ', False), ("(exitAI); ¦", False)],
)
def test_a_list_opens_by_itself_only_inside_a_string(empty, typed, opens):
    text = f"{{ GLOBAL = {{ ENTER = {typed}}}; }}"
    context = types.CompletionContext(types.CompletionTriggerKind.TriggerCharacter, text[text.index(CURSOR) - 1])
    assert bool(empty.complete("aAI.plist", text, context)) == opens


def test_hover(desk):
    assert "setStateTo: STATE" in desk.hover(DOG, "setSta¦teTo")
    assert "UPDATE = (exitAI)" in desk.hover(DOG, "setStateTo: DO¦ZE")
    assert "peckish = 40" in desk.hover("farm.plist", "> pec¦kish")
    assert "neighbor" in desk.hover("farm.plist", "neighbor_¦radius").lower()
    assert desk.hover(DOG, "¦    GLOBAL") is None


def test_hover_keeps_the_users_text_as_text(empty):
    empty.type("aAI.plist", '{ GLOBAL = { ENTER = ("setStateTo: A"); }; A = {\n// ``` ![x](y)\n}; }')
    assert re.search(r"````mindstack\n.*\n *// ``` !\[x\]\(y\)\n.*\n````$", empty.hover("aAI.plist", "To: ¦A"))


@pytest.mark.parametrize(
    ("name", "place", "expected"),
    [
        (DOG, "setStateTo: W¦ATCH", "dogAI.plist:3 WATCH"),
        (DOG, "setStateTo: DOZE¦", "more/napAI.plist:4 DOZE"),
        (DOG, "nap¦AI", "more/napAI.plist:1 "),
        (DOG, "messageSelf: PEN¦NED", "dogAI.plist:9 PENNED"),
        (DOG, "setTarget: st¦ray", "farm.plist:6 stray"),
        (DOG, "Wool¦ly", "farm.plist:5 Woolly"),
        ("farm.plist", "dog¦AI", "dogAI.plist:1 "),
        ("farm.plist", "ai_type = Gra¦zer", "farm.plist:9 Grazer"),
        ("farm.plist", "like = sh¦eep", "farm.plist:5 sheep"),
        ("farm.plist", ", ble¦at)", "farm.plist:3 bleat"),
        ("farm.plist", "1 + hun¦ger", "farm.plist:5 hunger"),
    ],
)
def test_definition(desk, name, place, expected):
    assert desk.definition(name, place) == [expected]


def test_references_tell_states_of_one_name_apart(desk):
    assert desk.references(NAP, "¦WATCH = ") == [f"{NAP}:2 WATCH", f"{NAP}:3 WATCH"]
    assert desk.references(NAP, "¦DOZE = ", declarations=False) == [f"{DOG}:9 DOZE", f"{NAP}:3 DOZE"]


@pytest.mark.parametrize("old", ["hunger", "Woolly", "peckish", "stray", "DOZE", "PENNED", "Grazer", "sheep", "chew"])
def test_rename_changes_every_use(desk, old):
    name = next(name for name in FARM if old in FARM[name])
    assert desk.rename(name, CURSOR + old, "other") == {name: FARM[name].replace(old, "other") for name in FARM}


def test_rename_moves_a_machines_file_and_adds_quotes_where_needed(desk):
    after = desk.rename(DOG, "¦napAI", "restAI")
    assert after == {name.replace("napAI", "restAI"): text.replace("napAI", "restAI") for name, text in FARM.items()}
    after = desk.rename(NAP, "¦DOZE = ", "DEEP SLEEP")
    assert '"DEEP SLEEP" = {' in after[NAP]
    assert '"setStateTo: DEEP SLEEP"' in after[DOG]


@pytest.mark.parametrize(
    ("place", "new", "reason"),
    [
        ("¦HERD = ", "WATCH", "is taken"),
        ("¦HERD = ", "", "one line of text"),
        ("¦GLOBAL", "START", "built in"),
        ("¦UPDATE", "TICK", "built in"),
        ("¦TARGET_FOUND", "GOT", "built in"),
        ("¦setStateTo", "go:", "built in"),
        ("¦hunger", "a - b", "would not be read as one name"),
        ("¦Woolly", "Landmark", "is taken"),
        ("¦napAI", "../napAI", "cannot be a file's name"),
    ],
)
def test_a_rename_that_would_break_something_is_refused(desk, place, new, reason):
    with pytest.raises(JsonRpcException, match=reason):
        desk.rename(DOG, place, new)


@pytest.mark.parametrize("scene", ["arena", "convoy"])
def test_no_rename_changes_what_a_scene_does(empty, scene):
    def outcome(files):
        library = ms.Library()
        for name, text in files.items():
            library.load_text(name, text)
        summary = ms.Sandbox(library, narrate=False, threads=1).run(30)
        return summary.counts, sorted(summary.activities.values())

    files = {path.name: path.read_text("utf-8") for path in (SCENES / scene).glob("*.plist")}
    empty.save(files)
    text, before, renamed = files[f"{scene}.plist"], outcome(files), []
    for word in dict.fromkeys(re.findall(r"(?<=[( ])\w+(?=[,)])", re.sub("//.*", "", text))):
        place = re.search(rf"([( ])({word}[,)])", text).expand(rf"\1{CURSOR}\2")
        with suppress(JsonRpcException):
            if empty.references(f"{scene}.plist", place):
                assert outcome(empty.rename(f"{scene}.plist", place, f"{word}Too")) == before, word
                renamed.append(word)
    assert len(renamed) > 1


def test_a_value_may_not_take_the_name_of_an_input_that_it_would_hide(desk):
    desk.replace("farm.plist", "hunger = 0;", "hunger = 0; wool = 0;")
    desk.replace("farm.plist", "1 + hunger", "1 + time")
    with pytest.raises(JsonRpcException, match="is taken"):
        desk.rename("farm.plist", "¦wool =", "time")


def test_rename_is_refused_while_a_file_with_that_name_is_half_typed(desk):
    desk.replace(DOG, "HERD = {", "HERD = ")
    with pytest.raises(JsonRpcException, match=r"dogAI\.plist has 'hunger' in it, and does not parse"):
        desk.rename("farm.plist", "¦hunger", "appetite")


def test_rename_reaches_aliases_scenes_and_the_hosts_facts(empty):
    text = """{ mindstack = 1; stimuli = { clang = { weight = 9; }; };
        vocabulary = {
            values = (fear); aliases = { look = ("check:", "(fear > 1) RUN"); };
            lint = { senders = ("tell:"); entered_states = { Cat = (HIDE); }; };
        };
        machines = { Cat = {
            GLOBAL = { "HEARD clang" = (look, "makeSound: 50 clang"); RUN = ("tell: RUN", "say: \\"fear"); };
            HIDE = {};
        }; };
        scenes = { yard = { events = ({ time = 1; sound = (1, 1); kind = clang; }); phrases = { HIDE = hid; }; }; };
    }"""
    empty.save({"cat.plist": text})
    for old in ("clang", "RUN", "HIDE", "Cat", "look"):
        assert empty.rename("cat.plist", CURSOR + old, "other") == {"cat.plist": text.replace(old, "other")}
    assert empty.rename("cat.plist", "¦fear", "other") == {"cat.plist": text.replace("(fear", "(other")}


@pytest.mark.parametrize("form", ["json", "xml"])
def test_other_formats_are_understood(empty, form):
    other = f"farm.{form}"
    empty.save({DOG: FARM[DOG], NAP: FARM[NAP], other: ms.convert(FARM["farm.plist"].encode(), form)})
    assert empty.rules() == {}
    after = empty.rename(DOG, "¦hunger", "appetite")
    assert after == {name: text.replace("hunger", "appetite") for name, text in empty.texts.items()}


def test_outline(desk):
    assert desk.outline(NAP) == {"GLOBAL": {"ENTER": {}}, "WATCH": {"UPDATE": {}}, "DOZE": {"UPDATE": {}}}
    farm = desk.outline("farm.plist")
    assert list(farm["archetypes"]) == ["sheep", "dog", "ram"]
    assert list(farm["brains"]["Grazer"]) == ["eat", "rest"]
    assert farm["trees"] == {"Ram": {"stare": {}}}
    found = desk.editor.ask(types.WORKSPACE_SYMBOL, types.WorkspaceSymbolParams("doz"))
    assert [(it.name, desk.name(it.location.uri)) for it in found] == [("DOZE", NAP)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("farm.plist", FARM["farm.plist"].replace("mindstack = 1", "mindstack = 1.0")),
        ("farm.plist", FARM["farm.plist"].replace("mindstack = 1", "mindstack = ")),
        ("more.json", '{"mindstack": 1.0, "archetypes": {"ewe": {"like": "shepe"}}}'),
        ("catAI.json", '{"GLOBL": {"ENTER": ["exitAI"]}}'),
    ],
    ids=["1.0", "no version", "1.0 in JSON", "no GLOBAL"],
)
def test_a_file_with_an_odd_mark_is_still_checked(desk, name, text):
    desk.save({name: text})
    desk.assert_agrees_with_lint()


def test_a_file_stays_in_the_project_while_an_edit_has_taken_its_mark(desk):
    desk.type(NAP, "{ }")
    assert "missing-state" in desk.rules()[NAP]


def test_a_file_that_holds_no_definitions_is_left_alone(desk):
    desk.save({"package.json": '{"mindstack": "0.2.0", "keys": {"menu": {"ENTER": ["accept"]}}}'})
    assert desk.complete("package.json", json.dumps({"name": CURSOR}, ensure_ascii=False)) == {}
    assert desk.rules() == {}
