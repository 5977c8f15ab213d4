"""What telling of a fault costs in memory and in text."""

import tracemalloc
import warnings

import pytest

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


def world_that(think, **options):
    library = ms.Library()
    library.state(type("S", (ms.State,), {"think": lambda self, ctx: think(ctx)}))
    world = ms.World(library, **options)
    world.spawn("S")
    return world


def raiser(error):
    def think(_):
        raise error

    return think


def test_each_nested_world_adds_one_note_that_quotes_no_other():
    world = world_that(raiser(KeyError("oops")))
    for _ in range(7):
        world = world_that(lambda _, inner=world: inner.tick(1))
    with pytest.raises(KeyError) as raised:
        world.tick(1)
    assert [note.count("oops") for note in raised.value.__notes__] == [1] * 8


def test_an_exception_that_is_raised_again_gives_the_same_fault():
    world = world_that(raiser(KeyError("oops")))
    for _ in range(5):
        with pytest.raises(KeyError):
            world.tick(1)
    (message,) = {event.message for event in world.drain_events()}
    assert message.endswith("KeyError: 'oops'")


class MuteError(Exception):
    def __str__(self):
        raise ValueError


@pytest.mark.parametrize(
    ("error", "text"),
    [
        (OSError(), "OSError"),
        (OSError("é\ud800"), "OSError: é\\ud800"),
        (MuteError(), "MuteError: its __str__ failed"),
    ],
    ids=["empty", "surrogate", "mute"],
)
def test_any_exception_has_a_text(error, text):
    world = world_that(raiser(error))
    with pytest.raises(type(error)):
        world.tick(1)
    assert world.drain_events()[0].message.endswith(text)
