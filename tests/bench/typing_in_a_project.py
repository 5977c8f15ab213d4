"""Times the language server through a real client, by the wall clock, in a project of 200 files."""

import json
import re
import statistics
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from lsprotocol import types

import mindstack as ms
from editor import Editor

KEYS = 40
SQUADS = 19
SHIPS = 9
SCENES = Path(ms.__file__).parent / "scenes"


def ship(squad: int, number: int) -> str:
    """Eight states and 52 handlers, about as large as the average of Oolite's own AIs."""
    states = [f"LEG_{leg}" for leg in range(7)]
    lines = ["{", '    GLOBAL = { ENTER = ("setStateTo: LEG_0"); };']
    for state, following in zip(states, [*states[1:], states[0]], strict=True):
        lines.append(f"""    {state} = {{
        ENTER = ("setTarget: home", "scatterTarget: 12", "switchTask: movement runTo");
        UPDATE = ("findNearest: Ship enemy", "check: (hull < 2) CRIPPLED", "pauseAI: 1");
        TARGET_FOUND = ("say: contact", "setAITo: s{squad}n{(number + 1) % SHIPS}AI.plist");
        CRIPPLED = ("addValue: hull 1", exitAI);
        ATTACKED = ("addValue: hull -1", "broadcast: ATTACKED 30");
        TASK_FAILED = ("setStateTo: {state}");
        "TASK_SUCCEEDED runTo" = ("setStateTo: {following}");
    }};""")
    return "\n".join([*lines, "}\n"])


def write_project(root: Path) -> list[Path]:
    """19 folders of ships with their archetypes, the colony with its Brains, and nine shared files."""
    files = {"colony.plist": (SCENES / "colony/colony.plist").read_text("utf-8")}
    files["ships.plist"] = "{ mindstack = 1; vocabulary = { tags = (Ship); values = (hull); }; }"
    files |= {f"s{SQUADS}n{number}AI.plist": ship(SQUADS, number).replace("n8AI", "n0AI") for number in range(8)}
    for squad in range(SQUADS):
        names = [f"s{squad}n{number}" for number in range(SHIPS)]
        files |= {f"squad{squad}/{name}AI.plist": ship(squad, number) for number, name in enumerate(names)}
        archetypes = {name: {"ai_type": f"{name}AI", "tags": ["Ship"], "neighbor_radius": 40} for name in names}
        files[f"squad{squad}/cast.json"] = json.dumps({"mindstack": 1, "archetypes": archetypes}, indent=2)
    for name, text in files.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(text, "utf-8")
    assert len(files) == 200
    return [root / name for name in files]


def timed(call) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def measure() -> Iterator[tuple[str, float, str]]:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder).resolve()
        size = sum(path.stat().st_size for path in write_project(root))
        assert ms.lint(root) == [], "the project must be clean, and searched whole"
        path = root / "squad7/s7n3AI.plist"
        uri, text = path.as_uri(), path.read_text("utf-8")
        editor = Editor()
        editor.begin(root)
        first = timed(lambda: editor.findings_after(partial(editor.open, uri, text), uri))
        yield "first", first, f"from opening a file to its findings, in 200 files of {size / 1e3:.0f} kB in all"

        def type_key(key: int) -> None:
            typed = re.sub("(?<=setStateTo: )LEG_3", f"LEG_3x{key}", text)
            findings = editor.findings_after(partial(editor.change, uri, typed), uri)
            assert any(f"'LEG_3x{key}'" in finding.message for finding in findings)

        editor.settle()
        seconds = []
        for key in range(KEYS):
            # Keys come at every stage of the check of the whole project.
            time.sleep(key % 8 / 10)
            seconds.append(timed(partial(type_key, key)))
        yield "edit", statistics.median(seconds), f"from an edit to its findings; the median of {KEYS}"
        yield "edit_worst", max(seconds), "the slowest of them"
        user = (root / "squad7/s7n2AI.plist").as_uri()

        def break_user(key: int) -> None:
            typed = "{ mindstack = 1; }" if key % 2 else text
            findings = editor.findings_after(partial(editor.change, uri, typed), user)
            assert ("missing-machine" in [finding.code for finding in findings]) == (typed != text)

        seconds = [timed(partial(break_user, key)) for key in range(1, KEYS + 1)]
        yield "edit_other", statistics.median(seconds), "to the findings that it brings in a file that is not open"
        type_key(0)
        yield "all", timed(editor.settle), "from then until every file has been checked again"
        place = types.CompletionParams(types.TextDocumentIdentifier(uri), types.Position(1, 37))
        seconds = [timed(partial(editor.ask, types.TEXT_DOCUMENT_COMPLETION, place)) for _ in range(KEYS)]
        yield "completion", statistics.median(seconds), "to complete a state"
        editor.end()
        yield "lint", min(timed(partial(ms.lint, root)) for _ in range(5)), "for `lint` of that folder, with no server"
