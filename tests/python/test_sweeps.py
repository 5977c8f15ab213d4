"""Sweeps: their rows, executors, progress and refusals."""

import itertools
import multiprocessing
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

import mindstack as ms

VARIANTS = {"blind": {"archetypes.drone.sight": {"range": 0.1, "full_range": 0.1}}, "as it is": {}}
SEEDS = [5, 2**64 - 1, 0]


def sweep(executor=None, **options):
    return ms.sweep("patrol", VARIANTS, SEEDS, executor, seconds=12, **options)


@pytest.fixture(scope="module")
def rows():
    return sweep()


@pytest.fixture
def threads():
    with ThreadPoolExecutor(2) as executor:
        yield executor


def test_each_row_is_the_outcome_of_its_run(rows):
    assert [(row["variant"], row["seed"]) for row in rows] == list(itertools.product(VARIANTS, SEEDS))
    for row in rows:
        outcome = ms.Sandbox(ms.scene_library("patrol").variant(VARIANTS[row["variant"]]), seed=row["seed"]).run(12)
        assert (row["hash"], row["seconds"]) == (outcome.hash, 12)
        assert row["state.Chase"] == outcome.states.get("Chase", 0)
        assert outcome.counts.items() <= row.items()
        assert list(row) == list(rows[0])
    chases = rows.column("state.Chase")
    assert max(chases["blind"]) == 0 < max(chases["as it is"])
    assert len(set(rows.column("hash")["blind"])) == len(SEEDS)


def test_a_dask_cluster_gives_the_same_rows(rows):
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": None, "n_workers": 2, "threads_per_worker": 1}
    # Even with no dashboard, the scheduler listens for HTTP.
    options["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(**options) as cluster, distributed.Client(cluster) as client:
        assert sweep(client.get_executor()) == rows
        measured = sweep(client.get_executor(), measure=lambda run: run.world.state_hash())
        assert measured == sweep(measure=lambda run: run.world.state_hash())
        # A worker is daemonic. It cannot import this module, so it is given nothing from here.
        assert client.submit(ms.sweep, "patrol", VARIANTS, SEEDS, seconds=12).result() == rows
        with pytest.raises(TypeError, match="get_executor"):
            sweep(client)


def test_other_executors_give_the_same_rows_and_stay_open(rows, threads):
    assert sweep(threads) == sweep(threads) == rows
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        assert sweep(fresh) == rows


def test_variants_name_themselves_or_are_libraries(threads):
    named = ms.sweep("patrol", [{}, {"archetypes.drone.sight.range": 9}], np.int64(2), threads, seconds=0)
    assert named.column("seed") == {"unchanged": [0, 1], "archetypes.drone.sight.range=9": [0, 1]}
    [row] = ms.sweep("patrol", {"other": ms.scene_library("heist")}, 1, threads, seconds=1)
    assert row["state.Idle"] == pytest.approx(4)


def test_progress(threads, capsys):
    fractions = []
    sweep(threads, progress=fractions.append)
    assert fractions == [count / 6 for count in range(1, 7)]
    sweep(threads)
    assert capsys.readouterr() == ("", "")
    sweep(threads, progress=True)
    assert f"\r[{'#' * 30}] 6 of 6 runs" in "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("variants", "seeds", "error", "words"),
    [
        ({"typo": {"archetypes.drone.sihgt.range": 1}}, 1, ms.DefinitionError, "(?s)sihgt.*in variant 'typo'"),
        ({"archetypes.drone.sight.range": 1}, 1, ms.ArgumentError, "dicts of overrides"),
        ([{}, {}], 1, ms.ArgumentError, "two variants"),
        ([], 1, ms.ArgumentError, "needs a variant"),
        ([{}], 0, ms.ArgumentError, "at least one seed"),
        ([{}], [-1], ms.ArgumentError, "a seed"),
        ([{}], itertools.count(), ms.LimitError, "1,000,000 runs"),
    ],
)
def test_bad_input_is_refused(variants, seeds, error, words):
    with pytest.raises(error, match=words):
        ms.sweep("patrol", variants, seeds)


class Broken(ms.State):
    def think(self, ctx):
        raise KeyError("oops")


# Python 3.12 and 3.13 warn of a fork beside any thread, such as pytest-xdist's, and pytest.warns raises that again.
@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded:DeprecationWarning")
def test_trouble_in_a_run_names_its_variant_and_seed():
    library = ms.Library({"scenes": {"one": {"actors": {"it": {"archetype": "Loop", "at": [0, 0]}}}}})
    library.load({"machines": {"Loop": {"GLOBAL": {"UPDATE": ["setStateTo: A"]}, "A": {"ENTER": ["setStateTo: A"]}}}})
    with pytest.warns(ms.AgentWarning, match="faults in 1 of 1 runs.*seed 7 of variant 'unchanged'"):
        ms.sweep(library, [{}], [7], seconds=1)
    library.state("Loop")(Broken)
    with pytest.raises(KeyError, match="in variant 'unchanged', with seed 7"):
        ms.sweep(library, [{}], [7])


def test_rows_as_a_table_a_plot_and_a_frame(rows):
    made = ms.Sweep({"variant": "<b>", "seed": seed, "hits": hits} for seed, hits in enumerate([1, 1, 1, 5]))
    assert "<th>&lt;b&gt;</th>" in made._repr_html_()
    assert "<td>hits</td><td>2 ± 1</td>" in made._repr_html_()
    xs, ys = made.plot("hits").lines["<b>"]
    assert (xs.tolist(), ys.tolist()) == ([1, 1, 1, 5, 5, 5], [0, 0, 0.75, 0.75, 1, 1])
    with pytest.raises(ms.ArgumentError, match="there are variant, seed, hits"):
        made.plot("hit")
    pytest.importorskip("pandas")
    assert rows.to_frame().to_dict("records") == rows


CELL = """
import multiprocessing, sys
from concurrent.futures import ProcessPoolExecutor
import mindstack as ms

def hits(executor=None):
    return [row["unknown_rows"] for row in ms.sweep(library, [{}], 2, executor, seconds=1)]

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    library = ms.Library({"scenes": {"one": {"actors": {"it": {"archetype": "Shout", "at": [0, 0]}}}}})
    TIMES = 3

    class Hoarse(Exception): pass

    @library.state
    class Shout(ms.State):
        def enter(self, ctx):
            for _ in range(TIMES): ctx.command("shout")

    with ProcessPoolExecutor(1) as pool:
        print(hits(), hits(pool))

    @library.state
    class Shout(ms.State):
        def think(self, ctx): raise Hoarse("no voice")

    try:
        ms.sweep(library, [{}], 1)
    except Hoarse as error:
        print(error, "/", error.__notes__[-1])
"""


def output_of(*arguments):
    finished = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=120)
    assert (finished.returncode, finished.stderr) == (0, "")
    return finished.stdout


@pytest.mark.parametrize(("method", "in_a_file"), [("spawn", False), ("forkserver", True), ("fork", False)])
def test_a_state_that_workers_cannot_import_is_sent_to_them(method, in_a_file, tmp_path):
    (tmp_path / "script.py").write_text(CELL)
    output = output_of(*([tmp_path / "script.py"] if in_a_file else ["-c", CELL]), method)
    assert output == "[3, 3] [3, 3]\nno voice / in variant 'unchanged', with seed 0\n"


def test_a_pool_that_outlives_a_cell_gets_the_new_class_and_a_lock_may_stay_behind():
    program = """
import multiprocessing, threading
from concurrent.futures import ProcessPoolExecutor
import mindstack as ms

library = ms.Library({"scenes": {"one": {"actors": {"it": {"archetype": "Shout", "at": [0, 0]}}}}})
lock = threading.Lock()
for body in ("ctx.command('a')", "ctx.command('a'), ctx.command('b')", "lock.locked() or ctx.command('a')"):
    exec(f"class Shout(ms.State):\\n    def enter(self, ctx): {body}")
    library.state(Shout)
    if "'b'" not in body:
        pool = ProcessPoolExecutor(1, multiprocessing.get_context("fork"))
    print(ms.sweep(library, [{}], 1, pool, seconds=1)[0]["unknown_rows"])
    if "'b'" in body:
        pool.shutdown()  # A fork while a dropped pool's thread is ending can hang Python at exit.
"""
    assert output_of("-W", "ignore::DeprecationWarning", "-c", program).split() == ["1", "2", "1"]


def test_a_state_from_inside_a_function_reaches_other_processes():
    library = ms.Library({"scenes": {"one": {"actors": {"it": {"archetype": "Shout", "at": [0, 0]}}}}})
    library.state(type("Shout", (ms.State,), {"enter": lambda self, ctx: ctx.command("shout")}))
    assert ms.sweep(library, [{}], 2, seconds=1).column("unknown_rows") == {"unchanged": [1, 1]}


def test_a_daemonic_process_can_sweep(rows):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(ms.sweep, ("patrol", VARIANTS, SEEDS), {"seconds": 12}) == rows
