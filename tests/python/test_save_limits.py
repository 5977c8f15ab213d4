"""A save brings its own limits, which the host may bound."""

import copy

import pytest

import mindstack as ms

LIMITS = ["step_budget", "max_commands", "max_events", "max_neighbor_entries"]


def save_with(**settings):
    world = ms.World(**settings)
    world.spawn("guard")
    return world.save()


@pytest.mark.parametrize("limit", LIMITS)
def test_a_save_that_raises_a_limit_is_refused_and_changes_nothing(limit):
    most = getattr(ms.Settings(), limit)
    save, cause = save_with(**{limit: most + 1}), f"the save's {limit} is {most + 1}, but .* allow {most}$"
    with pytest.raises(ms.SaveError, match=cause):
        ms.World.load(ms.Library(), save, save_limits=ms.Settings())
    world = ms.World(save_limits=ms.Settings())
    world.spawn("guard", key=3)
    before = world.state_hash()
    for bounded in (world, copy.deepcopy(world)):
        with pytest.raises(ms.SaveError, match=cause):
            bounded.load_in_place(save)
        assert (bounded.state_hash(), bounded.settings) == (before, ms.Settings())


@pytest.mark.parametrize("limit", LIMITS)
def test_a_lower_limit_is_raised_and_the_other_settings_stay(limit):
    limits = ms.Settings(**{limit: 300_000_000})
    for number in (300_000_000, 1):
        world = ms.World.load(ms.Library(), save_with(seed=4, up="y", **{limit: number}), save_limits=limits)
        world.reload()
        assert world.settings == ms.Settings(seed=4, up="y", **{limit: 300_000_000})


def test_a_save_cannot_make_every_tick_fail():
    crippled = ms.World(max_neighbor_entries=1)
    crippled.spawn_many("guard", 5)
    world = ms.World(save_limits=ms.Settings())
    world.load_in_place(crippled.save())
    assert len(world.all_neighbors().neighbors) == 20


def test_a_host_that_states_no_limits_gets_those_of_the_save():
    assert ms.World.load(ms.Library(), save_with(step_budget=10**9)).settings.step_budget == 10**9


@pytest.mark.parametrize("budget", [0, 2 * 10**9])
def test_an_honest_save_is_not_blamed_for_impossible_limits(budget):
    with pytest.raises(ms.ArgumentError, match="step_budget must be from 1"):
        ms.World.load(ms.Library(), save_with(), save_limits=ms.Settings(step_budget=budget))


def test_a_group_brings_no_limits():
    source, world = ms.World(step_budget=10**9), ms.World()
    world.import_agents(source.export_agents(source.spawn("guard", key=1)))
    assert world.settings == ms.Settings()


@pytest.mark.parametrize("budget", [5, 20_000])
def test_a_world_whose_own_saves_would_not_load_unchanged_is_refused(budget):
    with pytest.raises(ms.ArgumentError, match=f"step_budget is {budget}, but that of save_limits is 10000"):
        ms.World(step_budget=budget, save_limits=ms.Settings())


@pytest.mark.parametrize(("limits", "error"), [(True, TypeError), (ms.Settings(max_events=-1), ms.ArgumentError)])
def test_wrong_limits_are_named(limits, error):
    with pytest.raises(error, match=r"save_limits takes|max_events"):
        ms.World(save_limits=limits)
