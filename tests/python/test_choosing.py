"""Each form that docs/guide/choosing.md gives for another library's node does what that node is for."""

import re
from pathlib import Path

import pytest

import mindstack as ms

PAGE = (Path(__file__).parents[2] / "docs/guide/choosing.md").read_text("utf-8")
FORMS = set(re.findall(r"^\| `[^|]*\| `([^`]+ = [^`]+)` \|", PAGE, re.M))
KINDS = ("sequence", "selector", "parallel", "random", "do", "wait", "condition", "tree")
A, B = 'task = "movement a"', 'task = "action b"'

# A story is what the host does, each followed by one tick, with what the Tree does in answer. The host ends a task
# with `a+` or `a-`, sets the condition with `C` or `!C`, and lets 1 s pass with `.`. Any other tick is very short.
# The Tree starts a task with `a`, cancels it with `~a`, and ends with `yes` or `no`.
# The host's `again` then starts it anew.
STORIES = {
    "sequence = (A, B)": ["go:a a+:b b+:yes", "go:a a-:no"],
    'while = "C"': ["C:a !C:~a,no", "go:no", "C:a a+:yes"],
    "reactive = no; selector = (A, B)": ["go:a a-:b .: b-:no", "go:a a+:yes"],
    "selector = (A, B)": ["go:a a-:b .: b+:yes"],
    "parallel = (A, B)": ["go:a,b a+: .: b+:yes", "go:a,b b-:~a,no"],
    "until = first; parallel = (A, B)": ["go:a,b a+:~b,yes", "go:a,b a-:~b,no"],
    "until = any; parallel = (A, B)": ["go:a,b a-: b+:yes", "go:a,b a+:~b,yes", "go:a,b a-: b-:no"],
    "invert = yes": ["go:a a+:no", "go:a a-:yes"],
    "force = success": ["go:a a-:yes", "go:a a+:yes"],
    "force = failure": ["go:a a-:no", "go:a a+:no"],
    "repeat = 3": ["go:a a+:a a+:a a+:yes", "go:a a+:a a-:no"],
    "retry = 3": ["go:a a-:a a-:a a-:no", "go:a a-:a a+:yes"],
    "repeat = forever": ["go:a a+:a a+:a a+:a a-:no"],
    "retry = forever": ["go:a a-:a a-:a a-:a a+:yes"],
    "repeat = forever; force = success": ["go:a a+:a a-:yes"],
    "timeout = 2": ["go:a .: .:~a,no"],
    "cooldown = 2": ["go:a a+:yes again:no .: .: again:a a-:no again:no"],
    'if = "not tag.Done"; on_exit = "addTag: Done"': ["go:a a+:yes again:no", "go:a a-:no again:no"],
    'on_exit = "addTag: Done"': ["go:a a+:yes", "go:a a-:no"],
    "wait = 2": ["go: .: .:yes"],
    "sequence = ({ wait = 2; }, A)": ["go: .: .:a a+:yes"],
    "condition = true": ["go:yes"],
    "condition = false": ["go:no"],
    "repeat = forever; wait = 60": ["go:" + " .:" * 130],
    'do = "setValue: ammo 6"': ["go:yes"],
    'condition = "C"': ["C:yes", "go:no"],
    'retry = forever; sequence = ({ wait = 0; }, { condition = "C"; })': ["go: .: .: C:yes", "C: go:yes"],
    'reactive = no; selector = ({ if = "C"; sequence = (A); }, { if = "not (C)"; sequence = (B); })': [
        "C:a a-:no",
        "C:a !C: a-:b",
        "go:b C: b+:yes",
    ],
    'selector = ({ while = "C"; sequence = (A); }, { while = "not (C)"; sequence = (B); })': [
        "C:a !C:~a,b C:~b,a a-:no",
        "go:b C:~b,a !C:~a,b b+:yes",
    ],
    "tree = Patrol": ["go:b b+:yes"],
    'if = "not (C)"': ["C:no", "go:a C: a+:yes"],
    'if = "not (C)"; force = success': ["C:yes", "go:a a-:yes"],
}
BY_CHANCE = {"random = (A, B)", 'if = "random < 0.25"', 'wait = "1 + 2 * random"'}


class Player:
    def __init__(self, form, seed=0):
        if not re.search(rf"(^|; )({'|'.join(KINDS)}) = ", form):
            form += f"; {A}"
        for letter, text in {"A": f"{{ {A}; }}", "B": f"{{ {B}; }}", "C": "c > 0"}.items():
            form = re.sub(rf"\b{letter}\b", text, form)
        library = ms.Library()
        library.load_text(
            "form.plist",
            f"""{{
                mindstack = 1;
                vocabulary = {{ values = (c, ammo); tags = (Done); }};
                trees = {{ Form = {{ ends = yes; {form}; }}; Patrol = {{ {B}; }}; }};
                machines = {{ Base = {{ GLOBAL = {{
                    START = ("pushState: Form"); "RESTARTED succeeded" = (yes); "RESTARTED failed" = (no);
                }}; }}; }};
            }}""",
        )
        self.world = ms.World(library, seed=seed, on_event="raise")
        self.agent = self.world.spawn("Base")
        self.tasks = {}
        self.has_started = False

    def play(self, move):
        if move in ("C", "!C"):
            self.agent.set_value("c", move == "C")
        elif move[-1] in "+-":
            self.world.finish_task(self.tasks[move[0]], "succeeded" if move[-1] == "+" else "failed")
        if move == "again" or not self.has_started:
            self.agent.send_priority("START")
            self.has_started = True
        self.world.tick(1 if move == "." else 1 / 1024)
        answers = []
        for row in self.world.decode(self.world.drain_commands()):
            answers.append(("~" if "cancel" in row["kind"] else "") + row["name"])
            self.tasks[row["name"]] = row["task"]
        return ",".join(answers)


def test_every_form_on_the_page_is_tried():
    assert set(STORIES) | BY_CHANCE == FORMS


@pytest.mark.parametrize(("form", "story"), [(form, story) for form, stories in STORIES.items() for story in stories])
def test_a_form_tells_its_story(form, story):
    player = Player(form)
    moves = [step.partition(":")[0] for step in story.split()]
    assert [f"{move}:{player.play(move)}" for move in moves] == story.split()
    assert player.agent.value("ammo") == (6 if "ammo" in form else 0)
    assert player.agent.has_tag("Done") == ("Done" in form)


def test_the_forms_that_go_by_chance():
    firsts, runs, waits = set(), 0, set()
    for seed in range(100):
        player = Player("random = (A, B)", seed)
        first = player.play("go")
        firsts.add(first)
        assert {first, player.play(f"{first}-")} == {"a", "b"}
        runs += Player('if = "random < 0.25"', seed).play("go") == "a"
        player = Player('wait = "1 + 2 * random"', seed)
        waits.add([player.play(move) for move in ("go", ".", ".", ".")].index("yes"))
    assert (firsts, waits) == ({"a", "b"}, {2, 3})
    assert 12 < runs < 38
