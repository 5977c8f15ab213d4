"""A call that is refused changes nothing, down to the bytes of the save."""

import inspect
import math
from types import SimpleNamespace

import pytest

import mindstack as ms

NAN, NOWHERE = math.nan, (math.nan, 0, 0)
DEFINITIONS = {
    "vocabulary": {"blackboard": ["food"], "relations": ["opinion"], "world_values": ["hour"]},
    "machines": {
        "base": {"GLOBAL": {"GO": ["pushState: top"], "RESTARTED": ["resumed", "removeSelf"]}},
        "top": {"GLOBAL": {}},
    },
}
# Each of these would fit alone.
NEW = {"tags": ["new tag"], "faction": "new faction", "values": {"new value": 1}}


@pytest.fixture
def scene(tmp_path):
    """A World with room for one more tag, faction and value, and an agent that runs hooks as soon as it is touched."""
    library = ms.Library(DEFINITIONS)
    world = ms.World(library, max_neighbor_entries=1, on_event="keep")
    guard, *_ = (world.spawn("guard", key=key) for key in (1, 2, 3))
    gone, waiting = world.spawn(), world.spawn("base")
    gone.remove()
    waiting.send_priority("GO")
    library.remove("machines", "top")
    with pytest.warns(ms.DefinitionWarning):
        world.reload()
    # Landmark and Player are tags already, and guards is a faction.
    world.spawn(tags=[f"t{n}" for n in range(60)], values={f"v{n}": n for n in range(1023)})
    for n in range(253):
        world.set_factions([], f"f{n}")
    stranger = ms.World()
    crowded = stranger.export_agents([stranger.spawn(key=9, tags=["a", "b"])])
    return SimpleNamespace(**locals())


def filled(scene):
    """Uses up the room that is left."""
    scene.world.spawn(**NEW)
    scene.before = scene.world.save()
    return scene


def broken(scene):
    scene.library.load_text("broken.plist", '{ GLOBAL = { UPDATE = ("pauseAI: soon"); }; }')
    return scene


def opinionated(scene):
    """Leaves the guard room for one more relation, and for no more claims."""
    scene.crowd = scene.world.spawn_many(count=1025)
    scene.world.set_relations(scene.guard, scene.crowd[2:], "opinion", 1)
    for target in scene.crowd[:64]:
        scene.guard.claim(target, "sit")
    scene.before = scene.world.save()
    return scene


def far_off(scene):
    scene.guard.blackboard["food"] = (3e38, 0, 0)
    scene.before = scene.world.save()
    return scene


def everyone(scene):
    return [scene.waiting, scene.guard]


WORLD = {
    "tick": [lambda s: s.world.tick(-1), lambda s: s.world.tick(0.1)],
    "spawn": [
        lambda s: s.world.spawn("nobody", **NEW),
        lambda s: s.world.spawn(key=1, **NEW),
        lambda s: s.world.spawn(route=[NOWHERE], **NEW),
        lambda s: s.world.spawn(route=[ms.Waypoint(NOWHERE, action="new")], **NEW),
        lambda s: s.world.spawn(route=[ms.Waypoint((0, 0, 0), facing=(1e39, 0, 0))], **NEW),
        lambda s: s.world.spawn(key=1, route=[ms.Waypoint((0, 0, 0), action="new")], **NEW),
        lambda s: s.world.spawn(**NEW | {"tags": ["a", "b"]}),
        lambda s: s.world.spawn(**NEW | {"tags": ["a", ""]}),
        lambda s: s.world.spawn(**NEW | {"values": {"a": 1, "b": 2}}),
        lambda s: s.world.spawn(**NEW | {"values": {"a": NAN}}),
        lambda s: filled(s).world.spawn(faction="another"),
    ],
    "spawn_many": [
        lambda s: s.world.spawn_many("guard", keys=[7, 7], **NEW),
        lambda s: s.world.spawn_many("guard", 2, route=[ms.Waypoint((0, 0, 0), action="new")] * 1025, **NEW),
        lambda s: s.world.spawn_many("guard", positions=[(0, 0, 0), NOWHERE], **NEW),
        lambda s: s.world.spawn_many("guard", 2, **NEW | {"values": {"a": 1, "b": 2}}),
    ],
    "remove": [lambda s: s.world.remove([s.guard, -1])],
    "set_archetype": [lambda s: s.world.set_archetype(everyone(s), "nobody")],
    "shift_origin": [lambda s: s.world.shift_origin(NOWHERE), lambda s: far_off(s).world.shift_origin((3e38, 0, 0))],
    "set_positions": [lambda s: s.world.set_positions(everyone(s), [(1, 1, 1), NOWHERE])],
    "set_facings": [lambda s: s.world.set_facings(everyone(s), [(0, 1, 0), (0, 0, 0)])],
    "set_lights": [lambda s: s.world.set_lights(everyone(s), [0.5, -1])],
    "set_alert_levels": [lambda s: s.world.set_alert_levels(everyone(s), [5, NAN])],
    "set_values": [
        lambda s: s.world.set_values(everyone(s), "new", [1, NAN]),
        lambda s: filled(s).world.set_values(everyone(s), "another", 1),
    ],
    "set_tags": [lambda s: filled(s).world.set_tags(everyone(s), "another")],
    "set_factions": [lambda s: filled(s).world.set_factions(everyone(s), "another")],
    "set_stance": [
        lambda s: s.world.set_stance("a", "b", "enemy"),
        lambda s: s.world.set_stance("a", "guards", "sulky"),
    ],
    "set_think_interval": [
        lambda s: s.world.set_think_interval(everyone(s), -1),
        lambda s: s.world.set_think_interval(everyone(s), 1, [0.5, 2]),
    ],
    "set_dormant": [lambda s: s.world.set_dormant([s.waiting, -1])],
    **{
        name: [
            lambda s, name=name: getattr(s.world, name)(everyone(s), "NEW", number=[1, NAN]),
            lambda s, name=name: getattr(s.world, name)(everyone(s), ["NEW", ""]),
            lambda s, name=name: getattr(s.world, name)(everyone(s), ["NEW", "A", "B"]),
        ]
        for name in ("post", "send_priority")
    },
    "symbol": [lambda s: s.world.symbol(["NEW", "\ud800"])],
    "finish_task": [lambda s: s.world.finish_task(s.waiting.id, "cancelled")],
    "answer_queries": [lambda s: s.world.answer_queries([1, 2], [1, 2])],
    "finish_tasks": [
        lambda s: s.world.finish_tasks([s.waiting.id] * 2, ["succeeded", "cancelled"]),
        lambda s: s.world.finish_tasks([s.waiting.id] * 2, ["succeeded"]),
    ],
    "give_answers": [
        lambda s: s.world.give_answers([1, 2], [ms.Answer(), ms.Answer(2)]),
        lambda s: s.world.give_answers([1, 2], ms.Answer(length=-1)),
        lambda s: s.world.give_answers([1, 2], ms.Answer(position=NOWHERE)),
        lambda s: s.world.give_answers([1, 2], ms.Answer.rows(3)),
    ],
    "set_query_budget": [lambda s: s.world.set_query_budget(-1)],
    "set_sense_scales": [
        lambda s: s.world.set_sense_scales(everyone(s), [0.5, -1]),
        lambda s: s.world.set_sense_scales(everyone(s), 0.5, [1, 1001]),
    ],
    "awareness": [lambda s: s.world.awareness(everyone(s), s.stranger.spawn())],
    "awareness_of": [lambda s: s.world.awareness_of(s.gone)],
    "make_sound": [
        lambda s: s.world.make_sound(NOWHERE, 50, kind="new"),
        lambda s: s.world.make_sound((0, 0, 0), 50, kind="new", source=s.gone),
    ],
    "fix_draws": [lambda s: s.world.fix_draws(roll=1, fraction=2)],
    "start_tracing": [lambda s: s.world.start_tracing(agents=[s.guard, s.gone])],
    "save_file": [lambda s: s.world.save_file(s.tmp_path / "missing" / "a.save")],
    "load": [lambda s: s.world.load(s.library, s.before[:-1])],
    "load_in_place": [
        lambda s: s.world.load_in_place(s.before[:-1]),
        lambda s: broken(s).world.load_in_place(s.stranger.save()),
    ],
    "reload": [lambda s: broken(s).world.reload()],
    "reload_from": [lambda s: s.world.reload_from(broken(s).library.variant())],
    "restore": [lambda s: s.world.restore(s.stranger.snapshot())],
    "export_agents": [lambda s: s.world.export_agents([s.guard, s.waiting])],
    "import_agents": [
        lambda s: s.world.import_agents(s.crowded),
        lambda s: s.world.import_agents(s.stranger.export_agents(s.stranger.spawn_many(keys=[8, 1]))),
        lambda s: s.world.import_agents(s.before),
    ],
    "all_neighbors": [lambda s: s.world.all_neighbors()],
    "neighbor_rows": [lambda s: s.world.neighbor_rows([s.guard, s.guard])],
    "nodes": [lambda s: s.world.nodes("new")],
    "neighbors": [lambda s: s.world.neighbors(s.gone)],
    "agents_around": [lambda s: s.world.agents_around(NOWHERE, 1, "new")],
    "values": [lambda s: s.world.values(everyone(s), "new")],
    "recall": [lambda s: s.world.recall(everyone(s), "new")],
    "remember": [
        lambda s: s.world.remember(everyone(s), "new", s.guard),
        lambda s: s.world.remember(everyone(s), "food", s.guard, [(1, 1, 1), NOWHERE]),
    ],
    "relations": [lambda s: s.world.relations(everyone(s), s.guard, "new")],
    "set_relations": [
        lambda s: s.world.set_relations(everyone(s), s.guard, "new", 1),
        lambda s: s.world.set_relations(everyone(s), s.guard, "opinion", [1, NAN]),
        lambda s: opinionated(s).world.set_relations(s.guard, s.crowd[:2], "opinion", 1),
    ],
    "stances_towards": [lambda s: s.world.stances_towards(everyone(s), [s.guard] * 3)],
    "set_stances_towards": [
        lambda s: s.world.set_stances_towards(everyone(s), s.guard, "sulky"),
        lambda s: opinionated(s).world.set_stances_towards(s.guard, s.crowd[:2], "enemy"),
    ],
    "claims_on": [lambda s: s.world.claims_on(s.gone)],
    "evaluate": [lambda s: s.world.evaluate(everyone(s), "new + 1")],
}
# These only read, hand over what waits, or end the World, and refuse nothing but an argument of the wrong type.
NEVER_REFUSED = """agent agents alert_levels alive claims close decode drain_commands drain_events drain_queries
    drain_transitions facings factions find first_difference have_tag ids keys lights open_host_tasks positions save
    snapshot stance state_hash stop_tracing text top_states trace trace_frame"""

AGENT = {
    "remove": [lambda s: s.gone.remove()],
    "position": [lambda s: setattr(s.waiting, "position", NOWHERE)],
    "facing": [lambda s: setattr(s.waiting, "facing", (0, 0, 0))],
    "light": [lambda s: setattr(s.waiting, "light", -1)],
    "label": [lambda s: setattr(s.waiting, "label", "a" * 1025), lambda s: setattr(s.gone, "label", "Ada")],
    "faction": [
        lambda s: setattr(s.gone, "faction", "new"),
        lambda s: setattr(filled(s).waiting, "faction", "another"),
    ],
    "route": [lambda s: setattr(s.waiting, "route", [(0, 0, 0)] * 1025)],
    "set_waypoints": [
        lambda s: s.waiting.set_waypoints([ms.Waypoint((0, 0, 0), action="new"), NOWHERE]),
        lambda s: s.waiting.set_waypoints([ms.Waypoint((0, 0, 0), wait=-1)]),
        lambda s: s.gone.set_waypoints([ms.Waypoint((0, 0, 0), action="new")]),
    ],
    "sense_scales": [
        lambda s: setattr(s.waiting, "sense_scales", (0.5, NAN)),
        lambda s: setattr(s.gone, "sense_scales", (1, 1)),
    ],
    "awareness": [lambda s: s.waiting.awareness(s.gone)],
    "why_not_seen": [lambda s: s.waiting.why_not_seen(s.gone), lambda s: s.gone.why_not_seen(s.guard)],
    "set_home": [lambda s: s.waiting.set_home(NOWHERE), lambda s: s.waiting.set_home((1, 1, 1), (0, 0, 0))],
    "set_archetype": [lambda s: s.waiting.set_archetype("nobody"), lambda s: s.gone.set_archetype("guard")],
    "enemy": [lambda s: setattr(s.waiting, "enemy", s.gone)],
    "set_tag": [lambda s: s.gone.set_tag("new"), lambda s: filled(s).waiting.set_tag("another")],
    "set_value": [lambda s: s.waiting.set_value("new", NAN), lambda s: filled(s).waiting.set_value("another", 1)],
    "post": [lambda s: s.waiting.post("NEW", number=NAN), lambda s: s.gone.post("NEW")],
    "send_priority": [lambda s: s.waiting.send_priority("NEW", position=NOWHERE)],
    "control_machine": [
        lambda s: s.waiting.control_machine("pauseAI: soon"),
        lambda s: s.waiting.control_machine("removeSelf"),
        lambda s: s.guard.control_machine("messageSelf: NEW"),
    ],
    "raise_stimulus": [
        lambda s: s.waiting.raise_stimulus("new"),
        lambda s: s.waiting.raise_stimulus("body", number=NAN),
    ],
    "set_alert_level": [lambda s: s.waiting.set_alert_level(NAN)],
    "raise_alert_to": [lambda s: s.waiting.raise_alert_to(NAN)],
    "add_alert": [lambda s: s.waiting.add_alert(NAN)],
    "value": [lambda s: s.waiting.value("new")],
    "has_tag": [lambda s: s.gone.has_tag("new")],
    "relation": [lambda s: s.waiting.relation(s.gone, "opinion"), lambda s: s.waiting.relation(s.guard, "new")],
    "set_relation": [
        lambda s: s.waiting.set_relation(s.guard, "opinion", NAN),
        lambda s: s.waiting.set_relation(s.gone, "opinion", 1),
        lambda s: s.waiting.set_relation(s.guard, "new", 1),
    ],
    "stance_towards": [lambda s: s.waiting.stance_towards(s.gone)],
    "set_stance_towards": [
        lambda s: s.waiting.set_stance_towards(s.gone, "enemy"),
        lambda s: s.waiting.set_stance_towards(s.guard, "sulky"),
    ],
    "capacity": [lambda s: s.gone.capacity("new")],
    "claim": [
        lambda s: s.waiting.claim(s.gone, "new"),
        lambda s: s.waiting.claim(s.guard, ""),
        lambda s: opinionated(s).guard.claim(s.waiting, "new"),
    ],
    "release_claims": [lambda s: s.gone.release_claims(purpose="new")],
    "running_nodes": [lambda s: s.gone.running_nodes],
    "evaluate": [lambda s: s.waiting.evaluate("(1 +"), lambda s: s.gone.evaluate("1")],
    **{name: [lambda s, name=name: getattr(s.gone, name)()] for name in ("explain", "neighbors", "why")},
}

MAPPINGS = {
    "blackboard": [
        lambda s: s.waiting.blackboard.update(new=s.guard),
        lambda s: s.waiting.blackboard.update(food=NOWHERE),
        lambda s: s.gone.blackboard.update(food=s.guard),
    ],
    "world_values": [
        lambda s: s.world.world_values.update(hour=1, new=1),
        lambda s: s.world.world_values.update(hour=NAN),
    ],
}


def calls_of(kind):
    """Its methods, and the properties that can be set."""
    members = inspect.getmembers(kind, lambda it: inspect.isroutine(it) or getattr(it, "fset", None))
    return {name for name, _ in members if not name.startswith("_")}


def test_every_call_is_listed():
    assert {*WORLD, *NEVER_REFUSED.split()} == calls_of(ms.World)
    assert set(AGENT) == calls_of(ms.Agent) | {"running_nodes"}


@pytest.mark.parametrize(
    "call",
    [
        pytest.param(call, id=f"{kind}.{name}-{number}")
        for kind, table in {"World": WORLD, "Agent": AGENT, "Mapping": MAPPINGS}.items()
        for name, calls in table.items()
        for number, call in enumerate(calls)
    ],
)
def test_a_refused_call_leaves_the_save_as_it_was(scene, call):
    scene.before = scene.world.save()
    with pytest.raises((ms.Error, ValueError)):
        call(scene)
    assert scene.world.save() == scene.before
    assert scene.waiting.alive
