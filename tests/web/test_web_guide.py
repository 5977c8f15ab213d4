"""docs/guide/web.md, followed from an empty folder to the built game."""

import math
import re
import shlex
import shutil

import pytest
from hosts import ROOT, VITE, run, vite_serving

GUIDE = (ROOT / "docs/guide/web.md").read_text("utf-8")
BLOCKS = re.findall(r"(?:`([\w.]+)`:\n\n)?^```\w+\n(.*?)^```$", GUIDE, re.M | re.S)
COMMANDS = [shlex.split(line) for name, text in BLOCKS if not name for line in text.splitlines()]
SCREENSHOT = ROOT / "build/web/screenshots/web-guard.png"
PIXELS_PER_METRE = 30

# The test calls each frame itself, so that what happens does not depend on the machine's speed. It also notes where
# the guard is drawn, whose circle is the only one with a radius of half a metre.
PROBE = """
let now = 0;
window.requestAnimationFrame = (callback) => (window.nextFrame = callback);
const { arc } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.arc = function (x, y, radius, ...angles) {
  if (radius === 0.5) window.guard = [x, y];
  arc.call(this, x, y, radius, ...angles);
};
window.play = (seconds, until) => {
  const frames = [];
  for (const end = now + 1000 * seconds; now < end && frames.at(-1)?.state !== until; ) {
    window.nextFrame((now += 100));
    frames.push({ state: document.querySelector("output").value, place: window.guard });
  }
  return frames;
};
"""


class Game:
    def __init__(self, visit, address):
        self.page = visit("about:blank")
        self.page.add_init_script(PROBE)
        self.page.goto(address)
        self.page.wait_for_function("'nextFrame' in window", polling=50)

    def play(self, seconds, until=""):
        """The guard's State and his place in each frame, for that long or until he is in that State."""
        frames = self.page.evaluate("([seconds, until]) => play(seconds, until)", [seconds, until])
        return [frame["state"] for frame in frames], [frame["place"] for frame in frames]

    def point_at(self, x, y):
        self.page.hover("canvas", position={"x": x * PIXELS_PER_METRE, "y": y * PIXELS_PER_METRE})


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guide") / "yard"
    folder.mkdir()
    start, install, install_vite, serve, _ = COMMANDS
    shutil.copy(ROOT / "dist" / install[-1], folder)
    run(*start, cwd=folder)
    run(*install, "--offline", "--no-audit", "--no-fund", cwd=folder)
    # The Vite that ./dev has installed stands in for a download.
    assert (install_vite, serve) == (["npm", "install", "--save-dev", "vite"], ["npx", "vite"])
    for name, text in BLOCKS:
        if name:
            (folder / name).write_text(text, "utf-8")
    return folder


@pytest.fixture(scope="module")
def site(folder):
    assert COMMANDS[-1][:2] == ["npx", "vite"]
    run(VITE, *COMMANDS[-1][2:], cwd=folder)
    assert sorted(path.suffix for path in (folder / "dist").rglob("*.*")) == [".html", ".js", ".wasm"]
    return folder


@pytest.fixture
def game(site, serve, visit):
    """The built game, in a folder that is not the root of its server."""
    return Game(visit, f"{serve(site)}/dist/")


def test_the_guard_patrols_on_vites_own_server(folder, visit):
    with vite_serving(folder) as address:
        game = Game(visit, address)
        states, places = game.play(35)
        game.page.goto("about:blank")
    assert set(states) == {"Idle"}, "he cannot see into the hedge"
    for corner in [(18, 3), (18, 11), (6, 11)]:
        assert min(math.dist(place, corner) for place in places) < 0.5


def test_the_guard_chases_the_pointer_searches_and_gives_up(game):
    assert set(game.play(1)[0]) == {"Idle"}
    game.point_at(15, 2)
    states, _ = game.play(10, until="Combat")
    assert states[-1] == "Combat" and "Suspicious" in states
    game.point_at(19, 4)
    game.play(0.5)
    SCREENSHOT.parent.mkdir(exist_ok=True)
    game.page.locator("canvas").screenshot(path=SCREENSHOT)
    assert math.dist(game.play(4)[1][-1], (19, 4)) < 1.6

    game.point_at(12, 7)
    states, _ = game.play(120, until="Idle")
    assert states[-1] == "Idle" and "Searching" in states
