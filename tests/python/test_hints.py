"""What the library says when an agent seems to do nothing."""

import pytest

import mindstack as ms


def world_of(machine, sections=""):
    library = ms.Library()
    library.load_text("cook.plist", f"{{ mindstack = 1; machines = {{ Cook = {machine}; }}; {sections} }}")
    return ms.World(library)


def test_why_tells_of_a_pause_and_of_the_messages_that_it_holds_up():
    world = world_of('{ GLOBAL = { UPDATE = ("pauseAI: 5"); }; }')
    cook = world.spawn("Cook")
    assert "paused" not in cook.why()
    world.tick(0.125)
    for order in "ABCDEF":
        cook.post(order)
    world.tick(1)
    assert "it is paused, and has no UPDATE or ordinary message before 5." in cook.why()
    assert "Waiting in its inbox: A, B, C, D, and 2 more." in cook.why()


def test_why_is_silent_about_an_agent_that_thinks_as_usual():
    world = world_of("{ GLOBAL = { UPDATE = (stir); }; }")
    cook = world.spawn("Cook")
    for _ in range(100):
        world.tick(1 / 60)
        assert not any(word in cook.why() for word in ("paused", "inbox", "dormant", "once every"))


def test_why_tells_of_a_dormant_or_slow_agent():
    world = world_of("{ GLOBAL = {}; }")
    cook = world.spawn("Cook")
    world.set_think_interval(cook, 30)
    assert "It thinks only once every 30 s." in cook.why()
    world.set_dormant(cook, True)
    assert "It is dormant" in cook.why()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("setStateto: A", "setStateTo:"), ("FINDNEAREST: any", "findNearest:"), ("exitAI: now", "exitAI")],
)
def test_a_command_that_is_almost_a_builtin_warns_and_still_reaches_the_host(typed, meant):
    machine, name = f'{{ GLOBAL = {{ ENTER = ("{typed}"); }}; }}', typed.split()[0]
    with pytest.warns(ms.DefinitionWarning, match=f"cook.plist:1:.*did you mean '{meant}'"):
        world = world_of(machine)
    world.spawn("Cook")
    assert [row["name"] for row in world.decode(world.drain_commands())] == [name]
    assert world_of(machine, f'vocabulary = {{ commands = ("{name}"); }};').warnings == []
