"""The playground, in Chromium. Screenshots are left in build/web/screenshots."""

import functools
import http.server
import json
import re
import subprocess
import threading
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from mindstack._cli import main
from mindstack._tools.sandbox import SHIPPED_SCENES

ROOT = Path(__file__).parents[2]
WEB = ROOT / "build/web"
# Every wait is for a condition, so this much is spent only by a test that fails.
PATIENCE_MILLISECONDS = 120_000
expect.set_options(timeout=PATIENCE_MILLISECONDS)

HASHES_IN_WASM = """
import { readFileSync } from "node:fs";
import { init, Library, Sandbox } from "./package/src/index.js";
await init();
const hashes = JSON.parse(readFileSync("playground/scenes.json")).map(({ name, files }) => {
  const library = new Library();
  library.loadFiles(files.map(({ name, text }) => ({ name, contents: text })));
  const run = new Sandbox(library);
  run.run();
  return [name, run.summary().hash.toString(16).padStart(16, "0")];
});
console.log(JSON.stringify(Object.fromEntries(hashes)));
"""


class PlainServer(http.server.SimpleHTTPRequestHandler):
    """Like an old server, it does not know WebAssembly's type."""

    def guess_type(self, path):
        return "application/octet-stream" if str(path).endswith(".wasm") else super().guess_type(path)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The address of the zip's files, two folders down."""
    folder = tmp_path_factory.mktemp("site")
    with zipfile.ZipFile(ROOT / "dist/mindstack-playground.zip") as packed:
        packed.extractall(folder / "my games")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(PlainServer, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/my%20games/mindstack-playground/"
        server.shutdown()


class Playground:
    def __init__(self, page, site):
        self.page, self.site = page, site
        self.viewer = page.frame_locator("iframe")
        self.verdict = page.locator("#verdict")

    def open(self, scene):
        self.page.goto(f"{self.site}#{scene}")
        expect(self.page).to_have_title(re.compile(f"^{scene} "))
        self.wait_until(f"replay.recording.title === '{scene}' && replay.recording.end > 0")

    def ask(self, expression):
        return self.page.frames[-1].evaluate(expression)

    def wait_until(self, expression):
        expect(self.viewer.locator("#game-state")).not_to_be_empty()
        self.page.frames[-1].wait_for_function(f"() => {expression}", polling=50)

    def type_in_place_of_hint(self, text):
        self.page.click("#try")
        self.page.keyboard.type(text)

    def replace_text(self, text):
        self.page.click(".cm-content")
        self.page.keyboard.press("Control+A")
        self.page.keyboard.insert_text(text)

    def photograph(self, name):
        self.page.screenshot(path=WEB / "screenshots" / f"playground-{name}.png")


@pytest.fixture
def playground(browser, site):
    """The test fails if the page logs an error, opens a dialog or asks for anything outside its folder."""
    troubles = []
    with browser.new_context(viewport={"width": 1366, "height": 700}) as context:
        context.set_default_timeout(PATIENCE_MILLISECONDS)
        page = context.new_page()
        page.on("console", lambda line: line.type == "error" and troubles.append(line.text))
        page.on("pageerror", lambda error: troubles.append(error.stack))
        page.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: request.url.startswith((site, "blob:")) or troubles.append(request.url))
        yield Playground(page, site)
    assert troubles == []


def named(name):
    return f"replay.recording.agents.find(({{ name }}) => name === '{name}')"


def test_an_error_is_shown_in_place_and_mended_and_then_a_guard_catches_the_player(playground):
    page, viewer = playground.page, playground.viewer
    playground.open("heist")
    expect(playground.verdict).to_have_text("No findings. This text is running.")
    assert playground.ask(f"{named('Ada')}.identity.sight") == 16
    playground.photograph("opened")

    # Each of these letters is one of the viewer's keys.
    playground.type_in_place_of_hint("vast")
    expect(playground.verdict).to_have_text("1 error. The last good version is still running.")
    expect(page.locator(".cm-lintRange-error")).to_have_text("vast")
    expect(page.locator(".cm-lint-marker-error")).to_have_count(1)
    expect(viewer.locator("#stale")).to_be_visible()
    playground.wait_until(f"replay.recording.end > {playground.ask('replay.recording.end')}")
    assert all(playground.ask("replay.layers").values())
    playground.photograph("error")

    page.keyboard.press("Control+End")
    page.locator("#findings button", has_text="heist.plist:9").click()
    page.keyboard.press("Control+Delete")
    page.keyboard.type("25")
    expect(playground.verdict).to_have_text("No findings. This text is running.")
    playground.wait_until(f"{named('Ada')}?.identity.sight === 25")
    expect(page.locator(".cm-lintRange-error")).to_have_count(0)
    expect(viewer.locator("#stale")).to_be_hidden()

    # A restart puts him back at the gate, however far his script has got on a slow machine.
    viewer.get_by_role("button", name="Play as the thief").click()
    playground.ask("() => { window.earlier = replay.recording; }")
    viewer.locator("#restart").click()
    thief = f"{named('the thief')}?.poseAt(Infinity)"
    playground.wait_until(f"replay.recording !== earlier && replay.recording.end > 0.5 && {thief}")
    expect(viewer.locator("#danger")).to_have_text("Unnoticed")

    page.click("#try")
    page.keyboard.press("ArrowRight", delay=200)
    expect(viewer.locator("#prompt")).to_have_text("Click the map to steer")
    assert playground.ask(f"[{thief}.x, {thief}.y]") == [2.5, 2.5]

    viewer.locator("#map").click(position={"x": 5, "y": 5})
    page.keyboard.down("Shift")
    page.keyboard.down("KeyD")
    expect(viewer.locator("#danger")).to_have_text(re.compile("Spotted by|Caught"))
    playground.photograph("spotted")
    expect(viewer.locator("#outcome h2")).to_have_text("Caught!")
    expect(viewer.locator("#hearts")).to_have_text("♡♡♡")
    assert playground.ask(f"{thief}.x") > 4
    assert any("brought down the thief" in note for note in playground.ask("replay.recording.notes.map(it => it.name)"))
    playground.photograph("caught")


def test_an_edit_of_the_kit_is_run_kept_downloaded_and_reset(playground, tmp_path):
    page, cast = playground.page, "kits/stealth/cast.plist"
    edited = (ROOT / "modules/stock" / cast).read_text("utf-8").replace("range = 20;", "range = 7;")
    playground.open("manor")
    page.select_option("#file", cast)
    playground.replace_text(edited)
    playground.wait_until(f"{named('Ada')}?.identity.sight === 7")
    page.reload()
    playground.wait_until(f"{named('Ada')}?.identity.sight === 7")

    with page.expect_download() as download:
        page.click("#download")
    with zipfile.ZipFile(download.value.path()) as packed:
        packed.extractall(tmp_path)
    assert (tmp_path / "manor" / cast).read_text("utf-8") == edited
    assert main(["run", str(tmp_path / "manor"), "--seconds", "5"]) == 0

    page.click("#reset")
    playground.wait_until(f"{named('Ada')}?.identity.sight === 20")
    assert page.evaluate("localStorage.length") == 0


def test_a_huge_crowd_or_an_endless_tick_does_not_hold_the_page(playground):
    page, viewer = playground.page, playground.viewer
    playground.open("convoy")
    playground.type_in_place_of_hint("5000")
    expect(page.locator("#findings")).to_contain_text("5004 agents, and the playground shows at most 2000")
    page.reload()
    expect(playground.verdict).to_have_text("1 error. The last good version is still running.")
    playground.wait_until("replay.recording.agents.length === 7")

    # All these actors plan their ways through a large maze in the same tick.
    playground.open("patrol")
    rows = ["." * 500 if y % 2 == 0 else ("#" * 499 + ".")[:: 1 if y % 4 == 1 else -1] for y in range(499)]
    crowd = {"at": [0.5, 0.5], "count": 1900, "script": [{"wait": 0.2}, {"walk": [0.5, 498.5]}]}
    playground.replace_text(json.dumps({"mindstack": 1, "scenes": {"maze": {"map": rows, "actors": {"a": crowd}}}}))
    expect(playground.verdict).to_have_text("No findings. This text is running.")
    expect(viewer.locator("#game-state")).to_have_text("Busy")
    page.click("#reset")
    playground.wait_until("replay.recording.title === 'patrol' && session.state === 'running'")


def test_a_loop_in_the_definitions_is_told_and_their_text_stays_text(playground):
    markup = "<img src=x onerror=alert(1)>"
    playground.open("patrol")
    playground.replace_text(f"""{{ mindstack = 1;
        machines = {{ Loop = {{ GLOBAL = {{ UPDATE = ("check: (time > 0) AGAIN DONE");
                                          AGAIN = ("check: (time > 0) AGAIN DONE"); DONE = (); }}; }}; }};
        scenes = {{ s = {{ description = "{markup}"; actors = {{
            "{markup}" = {{ archetype = Loop; at = (0, 0); tags = (Player); }}; }}; }}; }}; }}""")
    expect(playground.page.locator("#findings")).to_contain_text("In the run: ")
    expect(playground.page.locator("#description")).to_have_text(markup)
    expect(playground.viewer.locator("#take-over")).to_have_text(f"Play as {markup}")


def test_the_map_keeps_the_whole_width_of_a_phone_while_one_plays(playground):
    playground.page.set_viewport_size({"width": 375, "height": 700})
    playground.open("manor")
    playground.viewer.locator("#take-over").click()
    expect(playground.viewer.locator("#hearts")).to_be_in_viewport()
    assert playground.viewer.locator("main").bounding_box()["width"] == 375
    playground.photograph("phone")


def test_every_shipped_scene_starts_with_no_findings(playground):
    for scene in SHIPPED_SCENES:
        playground.open(scene)
        expect(playground.verdict).to_have_text("No findings. This text is running.")
    assert playground.page.locator("#scenes a").count() == len(SHIPPED_SCENES)


def test_every_shipped_scene_has_the_hash_that_it_has_natively(capsys):
    native = {}
    for scene in SHIPPED_SCENES:
        assert main(["run", scene, "--json"]) == 0
        native[scene] = json.loads(capsys.readouterr().out)["hash"]
    command = ["node", "--input-type=module", "--eval", HASHES_IN_WASM]
    assert json.loads(subprocess.check_output(command, cwd=WEB, timeout=600)) == native


def test_the_notices_have_the_editor_and_what_is_compiled_in():
    notices = (WEB / "playground/NOTICES.txt").read_text("utf-8")
    assert (ROOT / "NOTICES.txt").read_text("utf-8") in notices
    assert all(f"\n{name} " in notices for name in ("@codemirror/view", "@lezer/highlight", "fflate"))
