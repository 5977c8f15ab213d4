"""Each dictionary that has fixed keys: where it stands, and what the parser cannot say about it.

A new key that holds a number, a flag, a choice or names needs only a row in the manual. List it under `shapes` if its
names are of a kind that editors complete, or if it holds an array or a dictionary.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from .shapes import (
    NAME,
    Refinement,
    Schema,
    array,
    either,
    name,
    naming,
    number,
    number_or_name,
    one_or_more,
    or_expression,
    ref,
    table,
)

Content: TypeAlias = dict[str, Any]
Placing: TypeAlias = Callable[[Any], Content]


@dataclass(frozen=True)
class Dictionary:
    place: Placing
    """Gives a whole file that has such a dictionary."""
    manual: Sequence[str] = ()
    """The tables that describe its keys, as `manual.rows` takes them."""
    shapes: Mapping[str, Schema | Refinement] = field(default_factory=dict)
    about: Mapping[str, str] = field(default_factory=dict)
    """Descriptions of the keys that the manual explains outside its tables."""
    samples: Sequence[Content] = ({},)
    """Valid contents. For each key there is one with which the parser reads that key."""
    short_form: Schema | None = None
    """What may stand in place of the dictionary."""
    may_inherit: bool = False
    """What it lacks may come from what its owner is `like`."""
    rules: Schema = field(default_factory=dict)


def inside(owner: Placing, *steps: str | int, beside: Content | None = None) -> Placing:
    """A step is a key, or 0 for the first item of an array. `beside` is what else the owner needs."""

    def place(content: Any) -> Content:
        for step in reversed(steps):
            content = [content] if step == 0 else {step: content}
        return owner((beside or {}) | content)

    return place


def in_file(content: Content) -> Content:
    return {"mindstack": 1, **content}


_archetype = inside(in_file, "archetypes", "it")
_brain = inside(in_file, "brains", "it")
_behaviour = inside(_brain, "behaviours", "it")
_flow = inside(in_file, "flows", "it")
_ladder = inside(in_file, "ladders", "it")
_tree = inside(in_file, "trees", "it")
_vocabulary = inside(in_file, "vocabulary")
_lint = inside(_vocabulary, "lint")
_scene = inside(in_file, "scenes", "it")
_actor = inside(_scene, "actors", "it")
in_curves = inside(in_file, "curves", "it")

MACHINE_HANDLER = one_or_more({"type": "string", "x-mindstack": "command"})
_COMMANDS = one_or_more(name("command"))
_HANDLERS = table(_COMMANDS, "message")
_MESSAGES = one_or_more(name("message"))
_CONDITION = either(name("expression"), {"type": "boolean"})
_NODES = array(ref("node"), 1)
_COUNT = number(whole=True, minimum=1, maximum=10**9)
_COUNT |= {"pattern": f"^forever$|{_COUNT['pattern']}", "patternErrorMessage": "Write a number, or forever."}
_COUNT |= {"examples": ["forever"]}
_PLACE = either(NAME, array(number(), 2, 3))
_ROWS = array({"type": "string", "minLength": 1})
_TIMES = either(number(minimum=0), array(number(minimum=0), 2, 2))
_SIGHTED: Content = {"sight": {}}
_SOMEWHERE = {"at": [0, 0]}
_LEAF = {"wait": 1}
_TAGS = naming("tag")


def _section(dictionary: str, kind: str) -> Schema:
    return table(ref(dictionary), kind, declares=True)


def _unless_like(rules: Schema) -> Schema:
    return {"if": {"required": ["like"]}, "else": rules}


def _not_both(first: str, second: str) -> Schema:
    message = f"Give '{first}' or '{second}', not both."
    return {"dependencies": {first: {"not": {"required": [second]}, "errorMessage": message}}}


_FILES = {
    "definitions": Dictionary(
        in_file,
        shapes={
            "mindstack": {"enum": [1, "1"]},
            "$schema": {"type": "string"},
            "vocabulary": ref("vocabulary"),
            "machines": _section("machine", "machine"),
            "brains": _section("brain", "State"),
            "packs": _section("pack", "pack"),
            "curves": _section("curve", "curve"),
            "trees": _section("node", "tree"),
            "flows": _section("flow", "State"),
            "ladders": _section("ladder", "ladder"),
            "archetypes": _section("archetype", "archetype"),
            "stimuli": _section("stimulus", "stimulus"),
            "factions": _section("faction", "faction"),
            "scenes": _section("scene", "scene"),
        },
        about={
            "mindstack": "The version of the format. A file with this key holds sections; any other is one machine.",
            "$schema": "Where editors find the JSON Schema. Mindstack ignores it.",
            "kits": "The built-in kits that the file builds on, such as `stealth`.",
            "vocabulary": "What the host understands, so that typos are caught without the game.",
            "machines": "State machines: states, with a list of commands for each message.",
            "brains": "Utility Brains, which score their behaviours and run the best.",
            "packs": "Behaviours that several Brains share.",
            "curves": "Response curves that considerations may name.",
            "trees": "Behaviour trees, each written as its root node.",
            "flows": "States that run child States, and choose the next by the last one's outcome.",
            "ladders": "Alert ladders: the State that runs at each level of alert.",
            "archetypes": "What each kind of agent is: its first State, tags, values and senses.",
            "stimuli": "What each kind of stimulus does to an agent's alert.",
            "factions": "Who is friend and who is enemy.",
            "scenes": "Maps and casts for the sandbox.",
        },
    ),
    "vocabulary": Dictionary(
        _vocabulary,
        ["guide/definitions.md#The vocabulary"],
        {
            "commands": naming("command", declares=True),
            "aliases": table(one_or_more(NAME), "command", declares=True),
            "tasks": naming("task", declares=True),
            "inputs": naming("input", declares=True),
            "messages": naming("message", declares=True),
            "values": naming("value", declares=True),
            "tags": naming("tag", declares=True),
            "lanes": naming("lane", declares=True),
            "blackboard": naming("entry", declares=True),
            "relations": naming("relation", declares=True),
            "claims": naming("purpose", declares=True),
            "spawns": naming("archetype"),
            "world_values": either(
                one_or_more(name("world_value", declares=True)),
                table(number_or_name("constant", number()), "world_value", declares=True),
            ),
            "constants": table(number(), "constant", declares=True),
            "builtins": naming("command"),
            "lint": ref("lint"),
        },
        {
            "world_values": "Numbers that all agents share: a list of names, or each name with its first number.",
            "relations": "Names of the numbers that one agent keeps about another.",
        },
    ),
    "lint": Dictionary(
        _lint,
        ["guide/lint.md#Telling lint about a host", "guide/stuck.md#Telling lint how the host answers"],
        {
            "machines": naming("machine", declares=True),
            "states": naming("State", declares=True),
            "entered_states": table(one_or_more(name("state")), "machine"),
            "senders": naming("command"),
            "word_counts": table(number(whole=True, minimum=0), "command"),
            "answers": table(ref("answer"), "command"),
            "activities": table(ref("activity"), "command"),
            "tasks": table(
                either({"type": "string", "pattern": "^(succeeded|failed)$"}, array({"enum": ["succeeded", "failed"]})),
                "task",
            ),
            **dict.fromkeys(("events", "failures", "important", "important_at_start", "final"), _MESSAGES),
            **dict.fromkeys(("pushes", "returning_machines"), one_or_more(name("machine"))),
        },
    ),
    "answer": Dictionary(
        inside(_lint, "answers", "it"),
        ["guide/stuck.md#Answers"],
        shapes={"one_of": _MESSAGES},
        samples=[{"one_of": ["DONE"]}],
        short_form=_MESSAGES | {"examples": ["anything"]},
    ),
    "activity": Dictionary(
        inside(_lint, "activities", "it"),
        ["guide/stuck.md#Activities"],
        shapes=dict.fromkeys(("ends", "meanwhile", "troubles"), _MESSAGES),
    ),
}

_AGENTS = {
    "archetype": Dictionary(
        _archetype,
        ["guide/definitions.md#Archetypes"],
        {
            "like": naming("archetype"),
            "ai_type": naming("State"),
            "ladder": naming("ladder"),
            "faction": naming("faction"),
            "tags": naming("tag", declares=True),
            "blackboard": naming("entry", declares=True),
            **dict.fromkeys(("neighbor_tags", "neighbor_without_tags", "watched_tags", "ignored_tags"), _TAGS),
            "interrupts": table(ref("interrupt"), "message"),
            "values": table(number_or_name("constant", number()), "value", declares=True),
            "capacities": table(number_or_name("value", number(whole=True, minimum=0)), "purpose", declares=True),
            "tuning": table(number()),
            **{sense: ref(sense) for sense in ("sight", "hearing", "awareness")},
            "notices": table(ref("notice"), "tag"),
        },
        {
            "tags": "The tags that the agent starts with.",
            "faction": "The faction that the agent starts in.",
            "values": "The agent's values, each with the number or constant that it starts with.",
            "neighbor_radius": "Metres within which others are neighbors. Default: the sight's range, or 0.",
            "sight": "How the agent sees. Without it, the agent is blind.",
            "hearing": "How the agent hears. Without it, the agent is deaf.",
            "awareness": "A meter for each target, which must fill before the target is seen.",
            "notices": "By tag: the stimulus that the sight of such a thing raises.",
            "watched_tags": "Tags that make another agent a threat to look at.",
            "ignored_tags": "Tags that keep another agent from being a threat.",
        },
        rules=_not_both("ai_type", "ladder")
        | _unless_like(
            {
                "properties": {
                    "interrupts": {"additionalProperties": {"required": ["state"]}},
                    "notices": {"additionalProperties": {"required": ["stimulus"]}},
                }
            }
        ),
    ),
    "interrupt": Dictionary(
        inside(_archetype, "interrupts", "it"),
        ["guide/ladder.md#Knockouts and deaths"],
        {"state": naming("State")},
        samples=[{"state": "Dead"}],
        short_form=name("State"),
        may_inherit=True,
    ),
    "sight": Dictionary(inside(_archetype, "sight"), ["guide/senses.md#Sight"]),
    "hearing": Dictionary(
        inside(_archetype, "hearing"),
        ["guide/senses.md#Hearing"],
        about={"acuity": "Multiplies the alert that a sound adds. Default: 1."},
    ),
    "awareness": Dictionary(inside(_archetype, "awareness", beside=_SIGHTED), ["guide/senses.md#Awareness"]),
    "notice": Dictionary(
        inside(_archetype, "notices", "it", beside=_SIGHTED),
        ["guide/senses.md#Things that are amiss"],
        {"stimulus": naming("stimulus")},
        samples=[{"stimulus": "body"}],
        short_form=name("stimulus"),
        may_inherit=True,
    ),
    "stimulus": Dictionary(
        inside(in_file, "stimuli", "it"),
        ["guide/senses.md#Stimuli"],
        {"adds_values": table(number(), "value", declares=True)},
    ),
    "faction": Dictionary(
        inside(in_file, "factions", "it"),
        shapes=dict.fromkeys(("friends", "enemies", "neutrals"), naming("faction")),
        about={
            key: f"The factions that are its {key}. Each takes the same stance back, unless it declares another."
            for key in ("friends", "enemies", "neutrals")
        },
    ),
    "ladder": Dictionary(
        _ladder,
        ["guide/ladder.md##Key of a ladder"],
        {"like": naming("ladder"), "rungs": either(array(ref("rung")), table(ref("rung")))},
        {"rungs": "The rungs, from the bottom. With `like`, it may be a dictionary of changes, by a rung's number."},
        samples=[{"rungs": [{"state": "Idle"}]}],
        rules=_unless_like({"required": ["rungs"], "properties": {"rungs": array({"required": ["state"]}, 1)}}),
    ),
    "rung": Dictionary(
        inside(_ladder, "rungs", 0),
        ["guide/ladder.md##Key of a rung"],
        {"state": naming("State"), "on_rise": _COMMANDS, "on_fall": _COMMANDS},
        {
            "grace_time": "Seconds after a rise during which small amounts from the same source are ignored.",
            "grace_fraction": "An amount is small if it is below this many times the first. Default: 1.",
            "grace_count": "The most small amounts that one grace period ignores. Default: 0.",
            "on_rise": "Commands that run when the agent climbs to this rung and stops there.",
            "on_fall": "Commands that run when the agent descends to this rung and stops there.",
        },
        # The time is the upper bound of `decay_fuzz`.
        samples=[{"state": "Idle", "decay_time": 1e30}],
        may_inherit=True,
    ),
}

_STATES = {
    "settings": Dictionary(
        inside(in_file, "machines", "it", "GLOBAL", "SETTINGS"),
        ["guide/machines.md#A state's settings"],
        {"parent": naming("state"), "timeout": or_expression, "timeout_message": naming("message", declares=True)},
        samples=[{"timeout": 1}],
        short_form=MACHINE_HANDLER,
    ),
    "flow": Dictionary(
        _flow,
        shapes={"start": naming("State"), "children": table(table(ref("ending"), "outcome"), "State")},
        about={
            "start": "The child that runs first.",
            "children": "By child State, and then by its outcome: the next child, or `{ end = OUTCOME; }`.",
            "check_alert_level": "Whether the Flow ends when the alert index changes.",
        },
        samples=[{"start": "Idle", "children": {"Idle": {}}}],
    ),
    "ending": Dictionary(
        inside(_flow, "children", "Idle", "done", beside={"start": "Idle"}),
        shapes={"end": name("outcome", declares=True) | {"minLength": 0}},
        about={"end": "Ends the Flow with this outcome, which may be empty."},
        samples=[{"end": "done"}],
        short_form=name("State"),
    ),
    "brain": Dictionary(
        _brain,
        ["guide/brains.md#A brain"],
        {"packs": naming("pack"), "messages": _HANDLERS, "behaviours": _section("behaviour", "behaviour")},
    ),
    "pack": Dictionary(
        inside(in_file, "packs", "it"),
        ["guide/brains.md#A brain"],
        {"behaviours": _section("behaviour", "behaviour")},
        samples=[{"behaviours": {}}],
    ),
    "behaviour": Dictionary(
        _behaviour,
        ["guide/brains.md##Key of a behaviour", "guide/brains.md#A behaviour#Key"],
        {
            **dict.fromkeys(("tags", "without_tags", "target_tags", "target_without_tags"), _TAGS),
            **dict.fromkeys(("on_start", "on_think", "on_stop"), _COMMANDS),
            "considerations": array(ref("consideration")),
            "when": _CONDITION,
            "run": naming("State"),
            "claim": naming("purpose", declares=True),
        },
        {
            "context": "What it is scored for and acts on: nothing, the agent, each neighbor, or a place.",
            "target_cooldown": "Seconds after it stops during which it cannot be chosen for the same target.",
            "target_tags": "A neighbor must have all of these tags.",
            "target_without_tags": "A neighbor must have none of these tags.",
            "on_start": "Commands that run when the behaviour starts.",
            "on_think": "Commands that run in each think while the behaviour runs.",
            "on_stop": "Commands that run when the behaviour stops.",
        },
        samples=[{"context": "single_target"}],
    ),
    "consideration": Dictionary(
        inside(_behaviour, "considerations", 0),
        ["guide/brains.md#A consideration"],
        {"input": _CONDITION, "bookends": either(number(), array(number(), 2, 2)), "curve": ref("curve_or_name")},
        {"curve": "The response curve: a preset, a named curve, or a type with parameters. Default: `rising`."},
        samples=[{"input": "light"}],
    ),
    "node": Dictionary(
        _tree,
        [f"guide/trees.md#{it}" for it in ("Composites", "Leaves", "Decorators", "The keys of the root")],
        {
            **dict.fromkeys(("sequence", "selector", "parallel", "random", "utility"), _NODES),
            **dict.fromkeys(("condition", "if", "while"), _CONDITION),
            **dict.fromkeys(("wait", "cooldown", "timeout", "claim_score", "weight", "score"), or_expression),
            "tree": naming("tree"),
            "state": naming("State"),
            "do": _COMMANDS,
            "on_exit": _COMMANDS,
            "task": {"type": "string", "x-mindstack": "task", "x-mindstack-arguments-of": "pushTask:"},
            "wait_for": name("message"),
            "until": name("message") | {"examples": ["all", "any", "first"]},
            "fails_on": naming("message"),
            "repeat": _COUNT,
            "retry": _COUNT,
            "claim": naming("purpose", declares=True),
            "messages": _HANDLERS,
        },
        {
            "name": "What explanations and reloads know the node by. It is unique in its Tree.",
            "claim_score": "The score of the node's `claim`. The highest is granted first.",
            "weight": "For a child of a `random`: how likely it is to be drawn.",
            "score": "For a child of a `utility`: its score. With 0 it is not run.",
            "reactive": "For a `selector` or a `utility`: whether a better child aborts the running one. Default: yes.",
            "until": "For a `parallel`: `all`, `any` or `first`. For a `do`: the message that ends it.",
            "momentum": "For a `utility`: what the running child's score is multiplied by.",
            "fails_on": "For a `do`: the replies that fail it. For a `state`: the outcomes that do.",
        },
        samples=[_LEAF, {}, {"selector": [_LEAF]}],
    ),
}

_SCENE_STEPS = {
    **dict.fromkeys(("walk", "run", "sneak", "face", "hide", "douse", "sound", "at"), _PLACE),
    **dict.fromkeys(("wait", "until", "prowl"), _TIMES),
    **dict.fromkeys(("knock_out", "kill", "subject"), NAME),
    **dict.fromkeys(("remove", "to"), one_or_more(NAME)),
    "post": name("message", declares=True),
    **dict.fromkeys(("stimulus", "kind"), name("stimulus")),
}
_ABOUT_STEPS = {
    "time": "When it happens, in seconds.",
    "loudness": "For a `sound`: its decibels. Default: 50.",
    "kind": "For a `sound`: its kind.",
    "to": "For a `post` or a `stimulus`: the actors that get it.",
    "at": "For a `post` or a `stimulus`: the place that it is about.",
    "subject": "For a `post` or a `stimulus`: the actor that it is about.",
}
_NEEDS = table(number(), "value", declares=True)

_SCENES = {
    "scene": Dictionary(
        _scene,
        ["guide/sandbox.md#A scene#Key"],
        {
            "map": _ROWS,
            "floors": array(_ROWS | {"minItems": 1}),
            "places": table(_PLACE),
            "world_values": table(number(), "world_value"),
            "actors": table(ref("actor")),
            "spawned": table(ref("spawned"), "archetype"),
            "events": array(ref("event")),
            "phrases": table(NAME | {"minLength": 0}, "phrase"),
        },
        {
            "rules": "How machines behave: `standard`, the default, or `oolite`.",
            "actors": "The cast, by name.",
            "spawned": "By archetype: the body of an agent that `spawn:` makes.",
            "events": "What happens at set times.",
            "phrases": "The words in which the story tells of States, behaviours, stimuli and barks.",
            "retell_after": "Seconds for which a phrase that has been told is left out, whoever it is about.",
        },
        rules=_not_both("map", "floors"),
    ),
    "actor": Dictionary(
        _actor,
        ["guide/sandbox.md#Actors"],
        {
            "at": _PLACE,
            "archetype": naming("archetype"),
            "faction": naming("faction"),
            "tags": naming("tag", declares=True),
            "values": table(either(number(), array(number(), 2, 2)), "value", declares=True),
            "needs": _NEEDS,
            "route": array(ref("waypoint")),
            "script": array(ref("step")),
            "when_spotted": array(ref("step")),
        },
        {
            "tags": "Tags that it has, besides its archetype's.",
            "faction": "Its faction.",
            "values": "The numbers that its values start with. Each may be a range to draw from: `(0, 0.6)`.",
        },
        samples=[_SOMEWHERE],
        rules=_not_both("count", "names"),
    ),
    "spawned": Dictionary(inside(_scene, "spawned", "guard"), ["guide/sandbox.md#Actors"], {"needs": _NEEDS}),
    "waypoint": Dictionary(
        inside(_actor, "route", 0, beside=_SOMEWHERE),
        shapes={"at": _PLACE, "action": naming("task", declares=True)},
        about={
            "at": "Its place.",
            "wait": "Seconds to stay there.",
            "facing": "The direction to face there, in degrees.",
            "action": "The task to do there.",
        },
        samples=[_SOMEWHERE],
        short_form=_PLACE,
    ),
    "step": Dictionary(
        inside(_actor, "script", 0, beside=_SOMEWHERE),
        ["guide/sandbox.md#Steps and events"],
        _SCENE_STEPS,
        _ABOUT_STEPS,
        samples=[{"sound": [0, 0]}, {"say": "hello"}],
    ),
    "event": Dictionary(
        inside(_scene, "events", 0),
        ["guide/sandbox.md#Steps and events"],
        _SCENE_STEPS,
        _ABOUT_STEPS,
        samples=[{"time": 0, "sound": [0, 0]}, {"time": 0, "say": "hello"}],
    ),
}

DICTIONARIES = _FILES | _AGENTS | _STATES | _SCENES


def curve_of_type(word: str) -> Dictionary:
    """The keys of a curve depend on its type."""
    points = array(array(number(minimum=0, maximum=1), 2, 2), 2)
    return Dictionary(
        in_curves,
        shapes={"type": NAME, "points": points},
        about={
            "type": "A type of curve, or a preset to start from.",
            "slope": "How steeply the line rises. Default: 1.",
            "height": "What the curve is multiplied by. Default: 1.",
            "exponent": "The power. Default: 1.",
            "steepness": "How sharply the curve turns. Default: 1.",
            "centre": "The x of the curve's middle. Default: 0.5.",
            "shift": "Moves the curve to the right. Default: 0.",
            "offset": "Moves the curve up. Default: 0.",
            "points": "The points (x, y) that straight lines join, from left to right.",
        },
        samples=[{"type": word}],
    )
