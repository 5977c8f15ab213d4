"""The JSON Schema and its companions. python/vscode/grammar.test.mjs tests the grammar."""

import dataclasses
import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest
from editor_files import FOLDER, generated_files, probing
from editor_files.dictionaries import DICTIONARIES, in_file
from editor_files.schema import make_schema, parts_of
from jsonschema import Draft7Validator

import mindstack as ms

ROOT = Path(__file__).parents[2]
SCHEMA = json.loads((FOLDER / "mindstack.schema.json").read_text("utf-8"))
LANGUAGE = json.loads((FOLDER / "language.json").read_text("utf-8"))
VALIDATOR = Draft7Validator(SCHEMA)
SHIPPED = [
    "python/mindstack/scenes",
    "python/mindstack/vocabularies",
    "modules/stock/kits",
    "docs/examples",
    "capi/bindings/godot/demo",
]
LEAF = {"wait": 1}


def objections(text: str | bytes) -> list[str]:
    return [f"{it.json_path}: {it.message}" for it in VALIDATOR.iter_errors(json.loads(ms.convert(text, "json")))]


def test_the_files_are_not_stale() -> None:
    stale = [path.name for path, text in generated_files().items() if path.read_text("utf-8") != text]
    assert stale == [], "run ./dev editors"


@pytest.mark.parametrize(("forgotten", "advice"), [("shapes", "`shapes`"), ("about", "needs a row")])
def test_a_key_of_the_parser_cannot_be_left_out(monkeypatch: pytest.MonkeyPatch, forgotten: str, advice: str) -> None:
    nothing: dict[str, Any] = {forgotten: {}}
    monkeypatch.setitem(DICTIONARIES, "flow", dataclasses.replace(DICTIONARIES["flow"], **nothing))
    with pytest.raises(probing.UndescribedError, match=f"of 'flow' .*{advice}"):
        make_schema()


def test_it_is_a_schema_of_draft_7() -> None:
    Draft7Validator.check_schema(SCHEMA)


def test_each_kind_of_name_is_in_the_manual() -> None:
    marks = ("x-mindstack", "x-mindstack-keys", "x-mindstack-declares")
    kinds = {part[mark] for part in parts_of(SCHEMA) for mark in marks if mark in part}
    assert "command" in kinds
    assert kinds <= set(re.findall(r"`(\w+)`", (ROOT / "docs/guide/schema.md").read_text("utf-8")))


@pytest.mark.parametrize("folder", SHIPPED)
def test_every_shipped_definition_passes(folder: str) -> None:
    not_ours = {"target", "node_modules", "package.json"}  # Those are Cargo's and npm's.
    paths = [path for suffix in ("plist", "json", "xml") for path in (ROOT / folder).rglob(f"*.{suffix}")]
    found = {path: objections(path.read_bytes()) for path in paths if not_ours.isdisjoint(path.relative_to(ROOT).parts)}
    assert found
    assert {path: said for path, said in found.items() if said} == {}


def test_every_definition_in_the_manual_passes() -> None:
    pages = (path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")])
    blocks = [it for page in pages for it in re.findall(r"^```(?:plist|json|xml)\n(.*?)^```", page, re.M | re.S)]
    # Two are there to show a syntax error.
    blocks.remove("{ GLOBAL = { ENTER = (setStateTo: FLY); }; }\n")
    blocks.remove("{ GLOBAL = { UPDATE = (pauseAI: 2); }; }\n")
    # An Oolite manifest is a plist, but no definition.
    blocks = [block for block in blocks if "required_oolite_version" not in block]
    assert blocks
    assert {block: said for block in blocks if (said := objections(block))} == {}


def test_the_stock_definitions_pass() -> None:
    library = ms.Library()
    sections = ("archetypes", "ladders", "stimuli", "flows", "machines")
    stock = {it: {name: library.definition(it, name) for name in library.names(it)} for it in sections}
    assert "guard" in stock["archetypes"]
    assert objections(json.dumps(in_file(stock))) == []


@pytest.mark.parametrize("title", [title for title in DICTIONARIES if title in SCHEMA["definitions"]])
def test_the_schema_and_the_parser_agree_on_every_key(title: str) -> None:
    """The schema cannot know every rule. But it takes what the parser takes, and refuses a wrong type or range."""
    dictionary = DICTIONARIES[title]
    sample = dictionary.samples[0]
    assert probing.complaints(dictionary.place(sample)) == []
    assert not VALIDATOR.is_valid(dictionary.place(sample | {"colour": 1}))
    disagreements = []
    for key in SCHEMA["definitions"][title]["properties"].keys() - {"$schema"}:
        wrong_type = re.compile(rf"(each of )?'{key}' (must be (an?|true)|cannot be) ")
        for value in (-1, 0, 0.5, 1, "yes", "Idle", "", [], ["Idle"], [1, 2], [[]], {}, {"it": [[]]}):
            document = dictionary.place(sample | {key: value})
            said = probing.complaints(document)
            is_valid = VALIDATOR.is_valid(document)
            if (is_valid and any(map(wrong_type.match, said))) or not (is_valid or said):
                disagreements.append((key, value, said))
    assert disagreements == []


@pytest.mark.parametrize(
    "document",
    [
        [],
        {"GLOBAL": ["ENTER"]},
        {"GLOBAL": {"ENTER": [1]}},
        {"GLOBAL": {"ENTER": {"do": "it"}}},
        {"GLOBAL": {"SETTINGS": {"parnet": "GLOBAL"}}},
        {"archetypes": {"rat": {"tags": ["Rat"], "think_interval": 1}}},
        {"mindstack": 2},
        in_file({"kits": {"stealth": 1}}),
        in_file({"archetypes": {"rat": {"sight": {"field_of_view": 361}}}}),
        in_file({"archetypes": {"rat": {"ai_type": "Idle", "ladder": "guard"}}}),
        in_file({"archetypes": {"rat": {"interrupts": {"DIED": {"final": True}}}}}),
        in_file({"archetypes": {"rat": {"values": {"hunger": [1]}}}}),
        in_file({"curves": {"mine": "wobbly"}}),
        in_file({"curves": {"mine": {"type": "linear", "steepness": 2}}}),
        in_file({"curves": {"mine": {"type": "piecewise", "points": [[0, 0], [1, 2]]}}}),
        in_file({"curves": {"mine": {"slope": 2}}}),
        in_file({"packs": {"needs": {}}}),
        in_file({"ladders": {"mine": {"rungs": [{"threshold": 0}]}}}),
        in_file({"ladders": {"mine": {"rungs": {"1": {"threshold": 4}}}}}),
        in_file({"trees": {"Boss": {"if": "health < 3"}}}),
        in_file({"trees": {"Boss": {"sequence": [LEAF | {"do": "setEnemy"}]}}}),
        in_file({"trees": {"Boss": {"sequence": [{"selector": [LEAF | {"repeat": "often"}]}]}}}),
        in_file({"scenes": {"yard": {"actors": {"rat": {"facing": 90}}}}}),
    ],
    ids=json.dumps,
)
def test_both_refuse(document: object) -> None:
    assert probing.complaints(document)
    assert not VALIDATOR.is_valid(document)


@pytest.mark.parametrize(
    "document",
    [
        {"GLOBAL": {"ENTER": ["setStateTo: FLY"], "SETTINGS": ["doNothing"]}, "FLY": {}, "jsScript": "fly.js"},
        {"GLOBAL": {"ENTER": "setStateTo: $schema"}, "$schema": {"UPDATE": "doNothing"}},
        in_file({"packs": {"needs": {"behaviours": {"rest": {"considerations": [{"input": "light"}]}}}}}),
        in_file({"ladders": {"mine": {"like": "guard", "rungs": {"1": {"threshold": 4}}}}}),
        in_file({"archetypes": {"rat": {"like": "guard", "interrupts": {"DIED": {"final": "YES"}}}}}),
        in_file({"curves": {"mine": {"type": "falling", "offset": "+.5"}, "yours": "step_up"}}),
        in_file({"trees": {"Boss": {"wait": "1 + random", "repeat": "forever", "if": True}}}),
    ],
    ids=json.dumps,
)
def test_both_accept(document: object) -> None:
    assert probing.complaints(document) == []
    assert objections(json.dumps(document)) == []


@pytest.mark.parametrize("rules", ["standard", "oolite"])
@pytest.mark.parametrize("content", [{"GLOBAL": {"UPDATE": ["bite"]}}, in_file({"trees": {"rat": {"do": "bite"}}})])
def test_a_file_may_name_its_schema(mindstack: Callable[..., Any], tmp_path: Path, content: Any, rules: Any) -> None:
    path = tmp_path / "rat.json"
    path.write_text(json.dumps({"$schema": "../mindstack.schema.json", **content}))
    assert objections(path.read_text()) == []
    assert ms.lint(path) == []
    assert "$schema" not in (graph := mindstack("graph", str(path), "--format", "dot")).out
    assert (graph.code, graph.err) == (0, "")
    library, bites = ms.Library(path), []
    library.command("bite")(lambda *_: bites.append(1))
    world = ms.World(library, rules=rules)
    world.spawn("rat")
    for _ in range(3):
        world.tick(0.25)
    assert bites


def test_every_listed_input_links() -> None:
    def errors(expressions: list[str]) -> list[str]:
        behaviours = {it: {"context": "single_target", "when": f"target.stance == {it}"} for it in expressions}
        names = {"blackboard": ["it"], "relations": ["it"], "claims": ["it"]}
        library = ms.Library({"vocabulary": names, "brains": {"Reader": {"behaviours": behaviours}}})
        return [it.message for it in library.check() if it.severity == "error"]

    members = [f"it.{it}it" if it.endswith(".") else f"it.{it}" for it in LANGUAGE["members"] if it != "wait"]
    owners = [f"{it}.known" for it in LANGUAGE["owners"] if it != "sender"]
    assert {"it.visible", "home.known", "dt"} <= {*members, *owners, *LANGUAGE["inputs"]}
    assert errors([*LANGUAGE["inputs"], *members, *owners]) == []
    assert len(errors(["it.colour"])) == 1


def test_a_usage_is_split_into_arguments() -> None:
    def told(command: str) -> list[tuple[str, list[str], bool]]:
        return [(it["kind"], it["words"], it["optional"]) for it in LANGUAGE["commands"][command]["arguments"]]

    assert told("setStateTo:") == [("state", [], False)]
    assert told("pushState:") == [("State", [], False)]
    assert told("spawn:") == [("archetype", [], False), ("", ["at", "target"], True)]
    assert told("check:") == [("expression", [], False), ("message", [], False), ("message", [], True)]


def test_config_names_the_files(mindstack: Callable[..., Any]) -> None:
    assert json.loads(Path(mindstack("config", "--schema").out.strip()).read_text("utf-8")) == SCHEMA
    assert "source.mindstack" in Path(mindstack("config", "--grammar").out.strip()).read_text("utf-8")
    assert mindstack("config", "--schema", "--cflags").code == 2


def test_the_extension_has_the_version_of_the_package() -> None:
    assert json.loads((ROOT / "python/vscode/package.json").read_text("utf-8"))["version"] == ms.__version__
