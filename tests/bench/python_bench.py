"""The benchmarks that are run from Python."""

import math
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

import mindstack as ms
import python_cycle
import scaling

ROUNDS = 5


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    meaning: str


def race(*contenders: Callable[[], object]) -> list[list[float]]:
    """Each contender's CPU seconds in each round. They run in turn, after a round that warms them."""
    seconds: list[list[float]] = [[] for _ in contenders]
    for _ in range(1 + ROUNDS):
        for taken, run in zip(seconds, contenders, strict=True):
            start = time.thread_time()
            run()
            taken.append(time.thread_time() - start)
    return [taken[1:] for taken in seconds]


def neighbors(count: int = 100_000) -> Iterator[Figure]:
    """From an array of positions to all neighbor lists in CSR form, in a uniform world with about 20 in each."""
    from scipy.sparse import csr_array
    from scipy.spatial import cKDTree

    radius = 10
    side = (count * 4 / 3 * math.pi * radius**3 / 20) ** (1 / 3)
    # On a lattice of 1/64, squared distances near the radius are exact in float32 too, so the lists must be equal.
    points = np.random.default_rng(1).integers(0, int(side * 64), (count, 3)) / 64
    world = ms.World(ms.Library({"archetypes": {"dot": {"neighbor_radius": radius}}}))
    ids = world.spawn_many("dot", positions=points)

    def ours() -> ms.NeighborTable:
        world.set_positions(ids, points)
        return world.all_neighbors()

    def theirs() -> csr_array:
        # Its fastest way: each pair once, from a tree that is quick to build. Its radius is inclusive.
        tree = cKDTree(points, balanced_tree=False, compact_nodes=False)
        pairs = tree.query_pairs(radius - 1e-9, output_type="ndarray")
        both_ways = np.concatenate([pairs, pairs[:, ::-1]])
        return csr_array((np.ones(len(both_ways), bool), both_ways.T), shape=(count, count))

    table = ours()
    our_matrix = csr_array(
        (np.ones(len(table.neighbors), bool), np.searchsorted(ids, table.neighbors), table.offsets), (count, count)
    )
    if not np.array_equal(table.agents, ids) or our_matrix.nnz != theirs().nnz or (our_matrix != theirs()).nnz:
        raise RuntimeError("cKDTree and all_neighbors disagree")

    our_seconds, their_seconds = race(ours, theirs)
    yield Figure(
        "neighbors_python_ns",
        float(np.median(our_seconds)) * 1e9 / count,
        "ns",
        f"set_positions and all_neighbors, for each of {count:,} agents",
    )
    yield Figure(
        "neighbors_ckdtree_ns", float(np.median(their_seconds)) * 1e9 / count, "ns", "the same with scipy's cKDTree"
    )
    yield Figure(
        "neighbors_vs_ckdtree", float(np.median(np.divide(their_seconds, our_seconds))), "x", "its time over ours"
    )


def cycle(agents: int = 10_000) -> Iterator[Figure]:
    """The C++ benchmark's cycle of three states, with a host in Python."""
    ticks = 8
    hosts = {
        "buffered": python_cycle.Buffered(agents),
        "batched": python_cycle.Batched(agents),
        "callbacks": python_cycle.Callbacks(agents),
        "transitions": python_cycle.Transitions(agents),
        "py_trees": python_cycle.PyTrees(agents),
    }
    seconds = dict(zip(hosts, race(*(partial(host.run, ticks) for host in hosts.values())), strict=True))
    if len({tuple(host.work()) for host in hosts.values()}) != 1:
        raise RuntimeError("the cycles disagree")
    for figure, host, way in (
        ("python_speedup", "buffered", "rows and NumPy"),
        ("python_batched_speedup", "batched", "batched commands and NumPy"),
        ("python_callbacks_speedup", "callbacks", "a callback for each agent"),
    ):
        speedup = float(np.median(np.divide(seconds["transitions"], seconds[host])))
        yield Figure(figure, speedup, "x", f"the transitions package's time over ours, with {way}")
    for name, taken in seconds.items():
        yield Figure(f"python_{name}_ns", float(np.median(taken)) * 1e9 / (agents * ticks), "ns", "an update")


def growth() -> Iterator[Figure]:
    """What ten times the input costs."""
    for name, (unit, size, _) in scaling.WORKLOADS.items():
        (seconds, peak), (more_seconds, higher_peak) = scaling.measure(name, (size, size * 10))
        sizes = f"for {size:,} and {size * 10:,} {unit}"
        yield Figure(
            f"scaling_{name}_time",
            more_seconds / seconds,
            "x",
            f"{seconds * 1e3:.0f} and {more_seconds * 1e3:.0f} ms {sizes}",
        )
        yield Figure(
            f"scaling_{name}_memory", higher_peak / peak, "x", f"{peak / 1e6:.1f} and {higher_peak / 1e6:.1f} MB"
        )


def editing() -> Iterator[Figure]:
    """From a key in the editor to the findings, in a project of 200 files."""
    import typing_in_a_project

    for name, seconds, meaning in typing_in_a_project.measure():
        yield Figure(f"lsp_{name}", seconds * 1e3, "ms", meaning)


BENCHMARKS = {"neighbors": neighbors, "cycle": cycle, "scaling": growth, "lsp": editing}
