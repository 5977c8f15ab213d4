"""Where the parts of a Tree meet: changes of State, the budget, draws, replies, sleep, and edits to equal siblings."""

import pytest

import mindstack as ms

NAP = "Nap = { ends = yes; wait = 0.4; };"


def library_of(root, others="", library=None):
    library = library or ms.Library()
    library.load_text(
        "edge.plist",
        f"""{{ mindstack = 1;
            vocabulary = {{ values = (x); claims = (bed); }};
            archetypes = {{ a = {{ ai_type = T; neighbor_radius = 9; }}; bed = {{ tags = (Bed); }}; }};
            trees = {{ T = {{ {root} }}; {others} }}; }}""",
    )
    return library


class Play:
    def __init__(self, root, others=""):
        self.world = ms.World(library_of(root, others), on_event="keep")
        self.world.start_tracing()
        self.world.spawn("bed")
        self.agent = self.world.spawn("a")

    def run(self, ticks):
        """The host commands of that many quarter seconds."""
        said = []
        for _ in range(ticks):
            self.world.tick(0.25)
            rows = self.world.drain_commands()
            said += list(self.world.text(rows[rows["kind"] == ms.CommandKind.COMMAND]["name"]))
        return said

    def reload(self, root):
        library_of(root, library=self.world.library)
        return self.world.reload()

    def events(self):
        return [event.message for event in self.world.drain_events()]


@pytest.mark.parametrize("loop", ['repeat = forever; do = "pushState: Nap";', "retry = forever; condition = false;"])
def test_a_loop_that_is_held_up_neither_outlasts_its_timeout_nor_starves_its_siblings(loop):
    timed = Play(f"sequence = ({{ force = success; timeout = 1; {loop} }}, {{ do = after; }}, {{ wait = 99; }});", NAP)
    assert timed.run(12) == ["after"]
    racing = f"{{ until = any; parallel = ({{ {loop} }}, {{ wait = 1; }}); }}"
    assert Play(f"sequence = ({racing}, {{ do = after; }}, {{ wait = 99; }});", NAP).run(12) == ["after"]


@pytest.mark.parametrize(
    "pusher",
    [
        "{ until = first; parallel = ({ state = Long; },"
        ' { sequence = ({ wait = 1; }, { do = "pushState: Nap"; }); }); }',
        '{ force = success; timeout = 2; do = "pushState: Nap"; until = GO; }',
    ],
)
def test_a_tree_keeps_its_place_under_a_state_that_it_pushed(pusher):
    play = Play(
        f"sequence = ({{ do = before; }}, {pusher}, {{ do = after; }}, {{ wait = 99; }});",
        NAP + "Long = { wait = 99; };",
    )
    assert play.run(20) == ["before", "after"]


def test_an_on_exit_cannot_change_the_state():
    play = Play("sequence = ({ wait = 0; on_exit = endState; }, { do = one; }, { do = two; }, { wait = 99; });")
    assert play.run(3) == ["one", "two"]
    assert play.agent.stack == ["T"]
    assert play.events() == ["an 'on_exit' cannot ask for a change of State; do that in a 'do' leaf"]


def test_a_child_state_is_ended_only_for_a_rival_that_then_runs():
    choice = '{ repeat = forever; selector = ({ if = "random < 0.2"; do = rival; }, { state = Long; }); }'
    play = Play(
        f"parallel = ({{ repeat = forever; wait = 0; }}, {choice});", "Long = { on_exit = ended; wait = 1000; };"
    )
    said = " ".join(play.run(400))
    assert said.count("ended") > 40
    assert said.count("ended") == said.count("ended rival")


def test_each_round_has_a_new_draw_even_if_a_state_runs_in_it():
    toss = '{ selector = ({ if = "random < 0.5"; do = heads; }, { do = tails; }); }'
    rounds = f"{{ repeat = 40; sequence = ({toss}, {{ state = Blink; }}); }}"
    said = Play(f"sequence = ({rounds}, {{ wait = 99; }});", "Blink = { ends = yes; do = (); };").run(1)
    assert len(said) == 40
    assert 8 < said.count("heads") < 32


@pytest.mark.parametrize("by_message", [False, True])
def test_a_sleeping_node_is_aborted_when_a_command_releases_its_claim(by_message):
    release = (
        "{ wait = 99; }" if by_message else '{ sequence = ({ wait = 2; }, { do = "release: bed"; }, { wait = 99; }); }'
    )
    play = Play(
        f"""messages = {{ UP = "release: bed"; }};
        sequence = ({{ do = "findNearest: Bed"; }},
            {{ parallel = ({{ force = success; claim = bed; on_exit = out; wait = 50; }}, {release}); }});"""
    )
    assert play.run(6) == []
    if by_message:
        play.agent.send_priority("UP")
    assert play.run(6) == ["out"]


def test_a_reply_is_handled_at_once_and_also_heard_by_a_wait_for_that_follows():
    play = Play(
        """messages = { HI = "setValue: x 1"; };
        sequence = ({ do = "check: (time > 0) HI"; }, { if = "x > 0"; do = handled; },
            { wait_for = HI; }, { do = heard; }, { wait_for = HI; }, { do = twice; });"""
    )
    assert play.run(4) == ["handled", "heard"]


def test_a_tree_hears_the_messages_that_a_child_written_in_code_has_heard():
    heard = []
    library = library_of(
        """messages = { HIT = "addValue: x 1"; };
        sequence = ({ until = any; parallel = ({ state = Code; }, { wait_for = GO; }); }, { wait = 99; });"""
    )

    @library.state
    class Code(ms.State):
        def on_message(self, ctx, message):
            heard.append(message.name)

    world = ms.World(library)
    agent = world.spawn("a")
    world.tick(0.25)
    agent.post("HIT")
    agent.post("GO")
    world.tick(0.25)
    assert (heard, agent.value("x"), agent.stack) == (["HIT", "GO"], 1, ["T"])


def test_dt_in_a_leaf_that_runs_in_every_think_leaves_out_the_sleep_before_it():
    play = Play('sequence = ({ wait = 5; }, { do = "addValue: x (dt)"; until = FULL; });')
    play.run(25)
    assert play.agent.value("x") == 1


def test_a_cooldown_alone_lets_a_tree_sleep_until_it_is_over():
    play = Play('selector = ({ cooldown = 5; do = "setValue: x (dt)"; }, { wait = 99; });')
    play.run(22)
    # `dt` is the time since the agent last thought.
    assert play.agent.value("x") > 4


def test_tracing_calls_no_host_input_more_often():
    def calls(traced):
        library, asked = (
            library_of('utility = ({ score = 2; if = "sense > 0"; wait = 1; }, { score = 1; wait = 1; });'),
            [],
        )
        library.input("sense")(lambda batch: asked.append(1) or [0])
        world = ms.World(library)
        if traced:
            world.start_tracing()
        world.spawn("a")
        for _ in range(8):
            world.tick(0.25)
        return len(asked)

    assert calls(True) == calls(False) > 0


def test_a_node_that_starts_afresh_under_a_claim_which_is_asked_for_again_goes_on():
    def root(leaf):
        sleeper = f"{{ name = n; claim = bed; sequence = ({leaf}); }}"
        meddler = '{ sequence = ({ wait = 2; }, { do = ("release: bed", "claim: bed"); }, { wait = 99; }); }'
        return f'sequence = ({{ do = "findNearest: Bed"; }}, {{ parallel = ({meddler}, {sleeper}); }});'

    play = Play(root("{ wait = 50; }"))
    play.run(8)
    play.reload(root("{ do = afresh; }, { wait_for = NEVER; }"))
    assert play.run(8) == ["afresh"]


@pytest.mark.parametrize("running", range(3))
@pytest.mark.parametrize("edited", range(3))
def test_an_edit_to_one_of_several_equal_siblings_skips_and_repeats_nothing(running, edited):
    def root(changed):
        steps = [f"{{ wait = {1.1 if at == changed else 1}; }}, {{ do = step{at}; }}" for at in range(3)]
        return f"sequence = ({', '.join(steps)}, {{ wait_for = NEVER; }});"

    play = Play(root(None))
    said = play.run(4 * running + 2)
    assert play.reload(root(edited)).notes == []
    assert said + play.run(20) == ["step0", "step1", "step2"]


def test_a_branch_that_failed_has_another_chance_once_it_is_edited():
    def root(mended):
        steps = f'{{ do = try; }}, {{ condition = "{mended}"; }}, {{ wait = 99; }}'
        flee = f'{{ name = flee; if = "x == 0"; sequence = ({steps}); }}'
        return f"selector = ({flee}, {{ name = idle; wait = 99; }});"

    play = Play(root("false"))
    assert (play.run(8), play.agent.activity) == (["try"], "idle")
    assert "a 'cooldown' would have it tried again" in play.agent.why()
    play.reload(root("true"))
    assert (play.run(1), play.agent.activity) == (["try"], "flee")


def test_why_names_the_nodes_that_gave_up_and_not_their_parents():
    play = Play(
        """selector = ({ name = look; sequence = ({ do = "findNearest: Food"; }, { wait = 1; }); },
        { name = slow; timeout = 1; sequence = ({ wait = 9; }); }, { wait = 99; });"""
    )
    play.run(8)
    told = play.agent.why().partition("Nodes that last gave up:\n")[2].splitlines()
    assert told == [
        "  'slow' was aborted by its timeout at 1.25 s [edge.plist:5]",
        "  'look/do' failed at 0.25 s [edge.plist:4]",
    ]


def test_a_state_leaf_whose_tree_never_ends_is_pointed_out(tmp_path):
    path = tmp_path / "stuck.plist"
    text = "{ mindstack = 1; trees = { T = { sequence = ({ state = J; }, { wait = 1; }); }; J = { wait = 1; %s }; }; }"
    path.write_text(text % "")
    (finding,) = ms.lint(path)
    assert (finding.rule, finding.message.endswith("give its Tree 'ends = yes'")) == ("never-runs", True)
    path.write_text(text % "ends = yes;")
    assert ms.lint(path) == []


def test_a_choice_among_too_many_is_refused():
    ms.Library().tree("T", {"random": [{"wait": 1}] * 256})
    with pytest.raises(ms.DefinitionError, match="at most 256 children"):
        ms.Library().tree("T", {"random": [{"wait": 1}] * 257})
