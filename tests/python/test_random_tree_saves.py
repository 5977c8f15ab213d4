"""Saves, rollbacks, exports, threads and tracing change nothing that a random Tree does."""

import numpy as np
import pytest
from tree_cases import DT, MESSAGES, POSTS, VALUES, random_case, seeds
from tree_host import Host, library_of, new_world

import mindstack as ms


def story(case, between=None, *, tracing=False, hashed=True):
    """What a host sees of each tick. `between` is called before each."""
    host = Host(library_of(case.trees), tracing=tracing)
    told = []
    for number, tick in enumerate(case.script):
        if between:
            between(host, case.script[number:])
        rows = host.play(tick)
        agent = host.agent
        claims = sorted((claim.target.key, claim.purpose) for claim in agent.claims)
        told.append((rows, agent.running_nodes, agent.stack, claims, hashed and host.world.state_hash()))
    return told


def load_a_save(host, _):
    host.world = ms.World.load(host.world.library, host.world.save(), on_event="raise")
    assert host.world.load_report.notes == []


def reload(host, _):
    host.world.reload()
    assert host.world.load_report.notes == []


def roll_back(host, future):
    snapshot, posts = host.world.snapshot(), host.posts
    for tick in reversed(future[:3]):
        host.play(tick)
    host.world.restore(snapshot)
    host.posts = posts


def explain(host, _):
    assert host.agent.why()


def move_to_another_world(host, _):
    old = host.world
    host.world = new_world(old.library)
    # The stranger gives everybody another id, and the clocks differ, as they do between levels.
    host.world.spawn()
    host.world.tick(old.time + 1)
    host.world.import_agents(old.export_agents([agent for agent in old.agents() if agent.key]))
    host.world.drain_commands()


@pytest.mark.filterwarnings("ignore::mindstack.DefinitionWarning")
@pytest.mark.parametrize("between", [load_a_save, reload, roll_back, explain])
def test_doing_this_before_every_tick_changes_nothing(between):
    for seed in seeds(25):
        case = random_case(seed)
        assert story(case, between) == story(case), seed


def test_an_export_and_import_before_every_tick_changes_nothing():
    for seed in seeds(25):
        case = random_case(seed)
        assert story(case, move_to_another_world, hashed=False) == story(case, hashed=False), seed


def test_tracing_changes_nothing():
    for seed in seeds(25):
        case = random_case(seed)
        assert story(case, tracing=True) == story(case), seed


def crowd_story(seed, threads):
    """Several runs of 256 agents compete for a few posts. Python code would keep them all on one thread."""
    case = random_case(seed, states=("Machine", "Brain", "Tree"))
    world = new_world(library_of(case.trees, code=False), threads=threads)
    rng = np.random.default_rng(seed)
    agents = world.spawn_many("subject", positions=rng.uniform(0, 1000, (600, 3)))
    posts = world.spawn_many(count=200)
    told = []
    for _ in range(16):
        world.remove(posts[:10])
        posts = np.concatenate([posts[10:], world.spawn_many(count=10)])
        for entry in POSTS:
            world.remember(agents, entry, rng.choice(posts, len(agents)))
        world.set_values(agents, rng.choice(VALUES), rng.integers(0, 4, len(agents)))
        world.post(rng.choice(agents, 100, replace=False), rng.choice(MESSAGES), subject=posts[-1])
        tasks = world.open_host_tasks()["task"]
        fates = rng.random(len(tasks))
        world.finish_task(tasks[fates < 0.3], "succeeded")
        world.finish_task(tasks[fates > 0.85], "failed")
        world.tick(DT)
        rows = world.drain_commands()[["kind", "agent", "name", "task", "subject"]]
        told.append((rows.tolist(), world.state_hash()))
    return told


def test_a_second_thread_changes_nothing():
    rows = 0
    for seed in seeds(12):
        alone = crowd_story(seed, threads=1)
        assert crowd_story(seed, threads=2) == alone, seed
        rows += sum(len(each) for each, _ in alone)
    assert rows > 10_000
