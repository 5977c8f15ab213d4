"""A value, a tag or a hook whose name is a letter away from a known one gives a warning. Any other is an error here."""

import warnings

import pytest

import mindstack as ms

DEFINITIONS = {"archetypes": {"mouse": {"tags": ["Prey"], "values": {"hunger": 1, "goal_x": 0}, "neighbor_radius": 5}}}


@pytest.mark.parametrize(
    "slip",
    [
        lambda world, mouse: mouse.set_value("hungr", 1),
        lambda world, mouse: world.set_values([mouse], "Hunger", [1]),
        lambda world, mouse: world.spawn("mouse", values={"hugner": 1}),
        lambda world, mouse: world.spawn_many("mouse", 2, tags=["prey"]),
        lambda world, mouse: mouse.set_tag("Pery"),
        lambda world, mouse: mouse.has_tag("Preys"),
        lambda world, mouse: world.set_tags([mouse], "Pray"),
        lambda world, mouse: world.have_tag([mouse], "Pray"),
        lambda world, mouse: world.agents_around((0, 0, 0), 1, "Pray"),
    ],
)
def test_a_slip_is_told_once_at_the_callers_line(slip):
    world = ms.World(ms.Library(DEFINITIONS))
    mouse = world.spawn("mouse")
    with pytest.warns(ms.NearMissWarning, match="did you mean '(hunger|Prey)'") as told:
        slip(world, mouse)
    assert [warning.filename for warning in told] == [__file__]
    slip(world, mouse)


def test_new_names_of_the_hosts_own_are_no_slips():
    mouse = ms.World(ms.Library(DEFINITIONS)).spawn("mouse", tags=["Team1", "Team2"], values={"goal_y": 1, "anger": 1})
    assert mouse.tags == {"Prey", "Team1", "Team2"}


def test_as_an_error_it_changes_nothing():
    world = ms.World(ms.Library(DEFINITIONS))
    with warnings.catch_warnings(action="error"), pytest.raises(ms.NearMissWarning):
        world.spawn("mouse", values={"hungr": 1})
    assert sorted(world.value_names) == ["goal_x", "hunger"]


def test_a_hook_is_told_of_a_slip_in_a_tag():
    library = ms.Library(DEFINITIONS)

    @library.state
    class Hunt(ms.State):
        def think(self, ctx):
            ctx.neighbors("Prey", without_tags="Pery")

    world = ms.World(library)
    world.spawn("Hunt")
    with pytest.warns(ms.NearMissWarning, match="the tag 'Pery'"):
        world.tick(1)


@pytest.mark.parametrize(
    ("base", "name", "meant"),
    [
        (ms.State, "on_mesage", "on_message"),
        (ms.State, "onTaskFinished", "on_task_finished"),
        (ms.State, "on_enter", "enter"),
        (ms.State, "Think", "think"),
        (ms.Task, "strat", "start"),
    ],
)
def test_a_method_that_is_nearly_a_hook(base, name, meant):
    register = ms.Library().state if base is ms.State else ms.Library().task
    with pytest.warns(ms.NearMissWarning, match=f"Mine.{name} is no hook.*'{meant}'"):
        register(type("Mine", (base,), {name: lambda self, ctx: None}))
    register(type("Mine", (base,), {name: lambda self, ctx: None, meant: lambda self, ctx: None}))


def test_a_helper_that_the_class_calls_is_no_slip():
    library = ms.Library()

    @library.task
    class Walk(ms.Task):
        def think(self, ctx):
            self.step()

        def step(self):
            pass

    assert "Walk" in library.names("tasks")
