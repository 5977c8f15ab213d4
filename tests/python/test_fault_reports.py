"""What telling of a fault costs in memory and in text."""

import tracemalloc
import warnings

import mindstack as ms


def test_the_texts_of_drained_faults_are_let_go(library):
    @library.state
    class Lost(ms.State):
        def think(self, ctx):
            ctx.fail(f"no path at {ctx.time} " + "." * 900)

    def play():
        for _ in range(1000):
            world.tick(1)
            world.drain_events()
        return tracemalloc.get_traced_memory()[0]

    world = ms.World(library)
    world.spawn("Lost")
    shown = []
    with warnings.catch_warnings(action="default"):
        warnings.showwarning = lambda message, category, *_: shown.append(category)
        tracemalloc.start()
        try:
            before, after = play(), play()
        finally:
            tracemalloc.stop()
    assert shown == [ms.AgentWarning] * 2000
    assert after - before < 300 * 1000, "a fault leaves a hash behind, and not its 900 letters"


def test_a_warning_that_many_worlds_give_is_shown_once_for_each_line(library):
    library.state(type("Lost", (ms.State,), {"enter": lambda self, ctx: ctx.fail("no path")}))
    with warnings.catch_warnings(record=True, action="default") as shown:
        for _ in range(3):
            ms.World(library).spawn("Lost")
            ms.World(library).spawn("Lost")
    assert [(it.filename, it.lineno - shown[0].lineno) for it in shown] == [(__file__, 0), (__file__, 1)]
