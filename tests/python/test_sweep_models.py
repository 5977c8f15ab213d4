"""Sweeps with a grid, a measure and a model of the user's own."""

import itertools
import random
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

import mindstack as ms

RANGE, FOOD = "archetypes.drone.sight.range", "archetypes.cow.values.food"


@pytest.fixture
def threads():
    with ThreadPoolExecutor(2) as executor:
        yield executor


@pytest.fixture
def farm():
    cow = {"ai_type": "chew", "values": {"food": 1}}
    chew = {"behaviours": {"chew": {"on_think": ["addValue: food (random)"]}}}
    return ms.Library({"archetypes": {"cow": cow}, "brains": {"chew": chew}})


def graze(library, seed, cows=1):
    world = ms.World(library, seed=seed)
    world.spawn_many("cow", cows)
    world.tick(1)
    return world


def food(world):
    return world.values(None, "food").sum()


def test_a_grid_runs_every_combination_as_variants_would(threads):
    grid = {RANGE: np.array([9, 30]), "archetypes.drone.sight.full_range": (1, 2)}
    rows = ms.sweep("patrol", seeds=2, executor=threads, grid=grid, seconds=3)
    points = [dict(zip(grid, values, strict=True)) for values in itertools.product([9, 30], [1, 2])]
    listed = ms.sweep("patrol", points, 2, threads, seconds=3)
    assert rows == [row | points[at // 2] for at, row in enumerate(listed)]
    assert list(rows[0])[:4] == ["variant", *grid, "seed"]
    assert "<tr><td>30</td><td>1</td><td>3</td>" in rows._repr_html_()


def test_a_measure_adds_columns_to_the_summary(threads):
    def sweep(**options):
        return ms.sweep("patrol", seeds=[4], executor=threads, seconds=2, **options)[0]

    run = ms.Sandbox("patrol", seed=4)
    run.run(2)
    east = run.world.positions()[:, 0].max()
    assert sweep(measure=lambda run: run.world.positions()[:, 0].max()) == sweep() | {"measure": east}
    assert sweep(measure={"time": lambda run: run.world.time}) == sweep(measure=lambda _: {"time": run.world.time})
    with pytest.raises(ms.ArgumentError, match="column 'hits' already"):
        sweep(measure=lambda run: {"hits": 1})


def test_a_model_gets_each_variant_override_parameter_and_seed(farm):
    variants = {"usual": {}, "idle": {"brains.chew.behaviours.chew.on_think": []}}
    grid = {FOOD: {"thin": 0, "fat": 9}, "cows": [1, 3]}
    rows = ms.sweep(farm, variants, [7, 8], grid=grid, model=graze, measure={"food": food})
    wanted = list(itertools.product(variants, grid[FOOD], [1, 3], [7, 8]))
    assert [(row["base"], row[FOOD], row["cows"], row["seed"]) for row in rows] == wanted
    for row in rows:
        library = farm.variant(variants[row["base"]] | {FOOD: grid[FOOD][row[FOOD]]})
        assert row["food"] == food(graze(library, row["seed"], row["cows"]))
    assert rows.column("food")[f"idle, {FOOD}=fat, cows=3"] == [27, 27]


def test_no_run_leaves_anything_to_the_next(farm):
    def careless(library, seed, herd):
        herd.append(seed)
        library.load({"archetypes": {f"calf {seed}": {}}})
        return {"left": len(herd) + len(library.names("archetypes")), "luck": random.random() + np.random.random()}

    def sweep(executor, seeds):
        return ms.sweep(farm, None, seeds, executor, model=careless, grid={"herd": [[]]})

    with ProcessPoolExecutor(1) as one, ProcessPoolExecutor(3) as three:
        rows = sweep(one, 130)
        assert sweep(three, range(129, 0, -1)) == rows[:0:-1]
    assert {row["left"] for row in rows} == {len(farm.names("archetypes")) + 2}
    assert len({row["luck"] for row in rows}) == 130


def test_what_a_run_did_not_measure_is_none(farm, threads):
    def model(library, seed):
        return {"who": "<b>", "series": np.arange(3), "big": 1200 + 400 * seed} | ({"end": seed} if seed else {})

    rows = ms.sweep(farm, None, 3, threads, model=model)
    assert rows.column("end") == {"unchanged": [None, 1, 2]}
    assert "<td>1600 ± 230</td></tr><tr><td>end</td><td>1.5 ± 0.5 (2 of 3 runs)</td>" in rows._repr_html_()
    assert rows.plot("end").lines["unchanged"][0].tolist() == [1, 1, 1, 2, 2, 2]
    with pytest.raises(ms.ArgumentError, match="does not hold numbers"):
        rows.plot("who")


class Stampede(Exception):
    def __init__(self, cows, cause):
        super().__init__(f"{cows} ran")
        self.cause = cause


@pytest.mark.parametrize(("cause", "kind"), [(lambda: "a fly", Stampede), (lambda: threading.Lock(), ms.Error)])
def test_an_exception_names_its_run_even_if_pickle_cannot_carry_it(farm, cause, kind):
    def model(library, seed, cows):
        if (seed, cows) == (1, 5):
            raise Stampede(cows, cause())
        return 0

    with pytest.raises(kind, match="5 ran\nin variant 'cows=5', with seed 1") as raised:
        ms.sweep(farm, seeds=2, grid={"cows": [4, 5]}, model=model)
    assert ", in model" in str(raised.value.__cause__)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"grid": {"cows": [1]}}, ms.ArgumentError, "there is none; an override is a dotted path"),
        ({"grid": {"cowz": [1]}, "model": graze}, TypeError, r"model\(library, seed, cowz=...\)"),
        ({"grid": {"seed": [1]}, "model": graze}, ms.ArgumentError, "cannot have 'seed'"),
        ({"grid": {FOOD: 3}}, ms.ArgumentError, r"list of values .* as in \[3\]"),
        ({"grid": {FOOD: []}}, ms.ArgumentError, "no values"),
        ({"grid": {FOOD: [1, 1]}}, ms.ArgumentError, "two variants"),
        ({"grid": [FOOD]}, TypeError, "a dict of lists"),
        ({"grid": {"archetypes.cow.sihgt": [1]}}, ms.DefinitionError, "in variant 'archetypes.cow.sihgt=1'"),
        ({"grid": {f"a.{axis}": range(100) for axis in range(9)}}, ms.LimitError, "1,000,000 runs"),
        ({"variants": {FOOD: [1, 2]}}, ms.ArgumentError, "pass grid="),
        ({"model": graze}, TypeError, "a model with no measure must return"),
        ({"model": graze, "measure": lambda world: None}, TypeError, "a measure must return"),
        ({"model": graze, "measure": "food"}, TypeError, "measure must be a function"),
        ({"model": graze, "seconds": 1}, ms.ArgumentError, "are for a scene"),
        ({"model": "graze"}, TypeError, "model must be a function"),
    ],
)
def test_bad_input_is_refused(farm, threads, options, error, words):
    with pytest.raises(error, match=words):
        ms.sweep(farm, executor=threads, **options)


CELL = """
import dataclasses, multiprocessing
import mindstack as ms

multiprocessing.set_start_method("spawn")
GUARDS = 2

@dataclasses.dataclass
class Count:
    agents: int

def model(library, seed):
    return Count(len(ms.World(library).spawn_many("guard", GUARDS + seed)))

rows = ms.sweep(ms.Library(), seeds=2, model=model, measure=lambda count: {"count": count})
print([row["count"] for row in rows] == [Count(2), Count(3)])
"""


def test_a_model_and_a_lambda_that_workers_cannot_import_are_sent_to_them():
    finished = subprocess.run([sys.executable, "-c", CELL], capture_output=True, text=True, timeout=120)
    assert (finished.stdout, finished.stderr) == ("True\n", "")


def test_a_measure_may_be_an_array_of_no_dimensions_but_not_a_table(farm, threads):
    (row,) = ms.sweep(farm, executor=threads, model=lambda library, seed: np.where(seed, 1, 2))
    assert row["measure"] == 2
    table = pytest.importorskip("pandas").DataFrame({"cows": [1, 2]})
    with pytest.raises(TypeError, match="one row, not a table"):
        ms.sweep(farm, executor=threads, model=lambda library, seed: table)
