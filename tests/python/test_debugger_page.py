"""The live debugger's page in a real browser, attached to games that run in processes of their own."""

import json
import re
import subprocess
import sys
from textwrap import dedent

import pytest
from test_replay import HOSTILE, ROOT, browser  # noqa: F401 - It is a fixture.

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)

# The guards stand still and see far, so that they fight as soon as the thief shows himself, and no sooner.
WATCHMAN = """{ mindstack = 1;
    machines = { Idle = { GLOBAL = { ENTER = ("setStateTo: STAND"); }; STAND = {}; }; };
    archetypes = { watchman = { like = guard; sight = { range = 60; field_of_view = 360; rate = 200; }; }; }; }"""
THIEF = """{ mindstack = 1;
    machines = { Thief = {
        GLOBAL = { ENTER = ("setStateTo: HIDE"); };
        HIDE = { SHOW = ("addTag: Player", "setStateTo: STROLL"); };
        STROLL = { UPDATE = ("compare: nerve > 5 BOLD"); BOLD = ("setStateTo: BRAG"); };
        BRAG = {}; }; };
    archetypes = { thief = { ai_type = Thief; values = { nerve = 1; }; }; }; }"""
OTHERS = """{ mindstack = 1;
    trees = { Sentry = { selector = (
        { name = nap; while = "tired > 0"; wait = 1000; },
        { name = watch; while = "tired == 0"; wait = 1000; }); }; };
    brains = { Cook = { behaviours = { stir = { weight = 0.8; }; taste = { weight = 0.25; }; }; }; };
    flows = { Errand = { start = Sentry; children = { Sentry = { failed = Cook; }; Cook = {}; }; }; };
    vocabulary = { world_values = { hour = 6; }; };
    archetypes = { sentry = { ai_type = Sentry; values = { tired = 0; }; }; }; }"""

PYTHON_HOST = """\
import os
import sys
import time

import mindstack as ms

library, settings, options = ms.Library(sys.argv[1]), {{}}, {{"port": 0}}
{before}
world = ms.World(library, **settings)


def spawn(archetype, label, position=(0, 0, 0), **more):
    world.spawn(archetype, position=position, **more).label = label


{cast}
debugger = ms.Debugger("The yard", **options)
print(debugger.address, flush=True)
while True:
    if os.path.exists(order := f"{{sys.argv[1]}}/order"):
        with open(order) as file:
            exec(file.read())
        os.remove(order)
    if not os.path.exists(f"{{sys.argv[1]}}/hang") and debugger.serve(world):
        world.tick(0.05)
        world.drain_commands()
    time.sleep(0.05)
"""
YARD = """
spawn("watchman", "Ada", (-8, 6, 0))
spawn("watchman", "Bram", (10, -6, 0))
spawn("thief", "the thief", (-20, -9, 0))
"""


class Game:
    """A host that runs until the test ends, and the files that it has loaded."""

    def __init__(self, folder):
        self.folder, self.process = folder, None
        folder.mkdir()
        for name, text in [("watchman", WATCHMAN), ("thief", THIEF), ("others", OTHERS)]:
            (folder / f"{name}.plist").write_text(text)

    def start(self, *command):
        self.process = subprocess.Popen([*command, self.folder], stdout=subprocess.PIPE, text=True)
        self.address = re.search(r"http://\S+", self.process.stdout.readline())[0]
        return self

    def start_c(self):
        built = sorted(ROOT.glob("build/*/tests/docs/debugged"), key=lambda path: "release" not in path.parts)
        return self.start(built[0] if built else pytest.skip("the C example has not been built"))

    def start_python(self, cast=YARD, before=""):
        return self.start(sys.executable, "-c", PYTHON_HOST.format(cast=dedent(cast), before=before))

    def order(self, code):
        """Has the Python host run some code between two frames."""
        (self.folder / "draft").write_text(code)
        (self.folder / "draft").rename(self.folder / "order")

    def end(self):
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.process = None


@pytest.fixture
def game(tmp_path):
    game = Game(tmp_path / "ai")
    yield game
    game.end()


@pytest.fixture
def attach(browser, game):  # noqa: F811
    """Opens a tab on the game. The test fails if a page throws, opens a dialog or asks anyone else for anything."""
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    troubles = []

    def open_tab(state="Running"):
        page, origin = context.new_page(), game.address.split("?")[0]
        page.on("pageerror", lambda error: troubles.append(error.stack))
        page.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: request.url.startswith(origin) or troubles.append(request.url))
        page.goto(game.address)
        expect_state(page, state)
        return page

    yield open_tab
    context.close()
    assert troubles == []


def expect_state(page, state):
    expect(page.locator("#game-state")).to_have_text(state)


def row(page, name):
    return page.locator("#agents .row", has_text=name)


def choose(page, name):
    row(page, name).click()
    expect(page.locator("#heading h2")).to_contain_text(name)


def open_panel(page, title):
    page.get_by_role("tab", name=title).click()
    return page.get_by_role("tabpanel", name=title)


def edit(page, form, **fields):
    """Fills in a row of the Edit tab and submits it. Gives what the page says of that."""
    panel = open_panel(page, "Edit")
    for label, value in fields.items():
        panel.locator(form).get_by_label(label, exact=True).fill(str(value))
    panel.locator(f"{form} button").last.click()
    return panel.locator(".outcome")


def add_breakpoint(page, on, name, who="any"):
    panel = open_panel(page, "Breakpoints")
    panel.get_by_label("Who").select_option(who)
    panel.get_by_label("Does what").select_option(on)
    panel.get_by_label("Name").fill(name)
    panel.get_by_role("button", name="Add").click()
    return panel


def pause(page):
    page.click("#pause-game")
    expect_state(page, "Paused")


def step(page, ticks):
    """Both hosts tick twenty times a second."""
    clock = page.locator("#game-clock")
    before = float(clock.inner_text().split()[1])
    page.get_by_label("Ticks in a step").select_option(str(ticks))
    page.click("#step-game")
    expect(clock).to_have_text(f"at {before + ticks / 20:.2f} s")


def expect_lit(page, *names):
    expect(page.locator("#graph .box.lit .name")).to_have_text(list(names))


def box(page, name):
    return page.locator("#graph .box").filter(has=page.locator(".name", has_text=name))


def click_on_map(page, name):
    at = page.evaluate(
        "name => replay.map.camera.toScreen(replay.recording.agents.find(a => a.name === name).poseAt(replay.time))",
        name,
    )
    page.click("#map", position=at)


@pytest.mark.parametrize("start", [Game.start_c, Game.start_python], ids=["c", "python"])
def test_a_designer_attaches_breaks_steps_edits_reloads_and_comes_back(game, attach, start):
    start(game)
    page = attach()
    assert page.evaluate("replay.recording.start") > 0

    choose(page, "Bram")
    panel = add_breakpoint(page, "state", "Combat", who="chosen")
    expect(panel.locator(".breakpoint")).to_contain_text("Bram enters Combat0 hits")
    choose(page, "the thief")
    edit(page, "#post", Name="SHOW")
    expect_state(page, "Paused")
    expect(page.locator("#game-reason")).to_have_text(re.compile(r"Bram entered Combat<stock>:\d+"))
    expect(page.locator("#heading h2")).to_have_text("BramCombat")
    expect(open_panel(page, "Breakpoints").locator(".breakpoint.hit")).to_contain_text("1 hit")
    step(page, 1)
    expect(page.locator("#game-reason")).to_have_text("")

    choose(page, "the thief")
    expect(edit(page, "#set-value", Name="nerv", Number=9)).to_contain_text("nerve")
    expect(edit(page, "#set-value", Name="nerve", Number=9)).to_contain_text("Set nerve of the thief to 9.")
    expect(row(page, "the thief")).to_contain_text("STROLL")
    page.click("#pause-game")
    expect(row(page, "the thief")).to_contain_text("BRAG")

    page.click("#reload")
    expect(page.locator("#notice")).to_have_text("No file has changed.")
    file = game.folder / "thief.plist"
    file.write_text(THIEF.replace("BRAG = {};", 'BRAG = { UPDATE = ("setStateTo: RUN"]; }; RUN = {};'))
    page.click("#reload")
    expect(page.locator("#reloaded .error code")).to_have_text(re.compile(r"thief\.plist:6:\d+$"))
    expect(page.locator("#reloaded .error pre")).to_have_text(re.compile(r"setStateTo: RUN.*\^", re.DOTALL))
    expect_state(page, "Running")
    open_panel(page, "Graph")
    expect(page.locator("#graph .name")).to_have_text(["GLOBAL", "HIDE", "STROLL", "BRAG"])
    expect_lit(page, "BRAG")

    file.write_text(file.read_text().replace("]", ")"))
    page.keyboard.press("r")
    expect(page.locator("#notice")).to_have_text("Reloaded 1 file.")
    expect_lit(page, "RUN")
    expect(open_panel(page, "Reload")).to_contain_text("thief.plist")

    page.close()
    page = attach()
    expect(row(page, "the thief")).to_contain_text("RUN")
    panel = open_panel(page, "Breakpoints")
    expect(panel.locator(".breakpoint")).to_contain_text("Bram enters Combat1 hit")
    panel.get_by_role("button", name="Remove").click()
    expect(panel).to_contain_text("No breakpoints.")


def test_the_past_can_be_seen_while_the_game_goes_on_and_saved_once_it_has_ended(game, attach, mindstack, tmp_path):
    game.start_python()
    page = attach()
    choose(page, "the thief")
    pause(page)
    step(page, 1)
    edit(page, "#post", Name="SHOW")
    page.keyboard.press("p")
    open_panel(page, "Graph")
    expect_lit(page, "STROLL")

    page.keyboard.press("Home")
    expect_lit(page, "HIDE")
    clock, behind = page.locator("#clock").inner_text(), page.locator("#past").text_content()
    expect(page.locator("#past")).not_to_have_text(behind)
    expect(page.locator("#clock")).to_have_text(clock)
    expect_state(page, "Running")
    expect(open_panel(page, "Edit")).to_contain_text("You are looking at the past")
    page.click("#back-to-live")
    expect(page.locator("#past")).to_be_hidden()
    expect(row(page, "the thief")).to_contain_text("STROLL")

    game.end()
    expect_state(page, "Game ended")
    expect(page.locator("#pause-game")).to_be_disabled()
    with page.expect_download() as download:
        page.click("#save-recording")
    assert download.value.suggested_filename == "the-yard.trace"
    download.value.save_as(tmp_path / "yard.trace")
    assert mindstack("view", tmp_path / "yard.trace", "--html", tmp_path / "yard.html").code == 0
    replay = page.context.new_page()
    replay.goto((tmp_path / "yard.html").as_uri())
    expect(row(replay, "the thief")).to_contain_text("HIDE")
    replay.keyboard.press("End")
    expect(row(replay, "the thief")).to_contain_text("STROLL")


def test_a_breakpoint_from_another_tab_leaves_the_focus_where_it_is(game, attach):
    game.start_python()
    page = attach()
    breakpoints = add_breakpoint(page, "state", "Combat").locator(".breakpoint")
    remove = breakpoints.filter(has_text="Combat").get_by_role("button", name="Remove")
    remove.focus()
    add_breakpoint(attach(), "state", "Searching")
    expect(breakpoints).to_have_count(2)
    expect(remove).to_be_focused()


def test_a_game_that_hangs_is_not_responding_even_while_it_is_paused(game, attach):
    game.start_python()
    page = attach()
    pause(page)
    (game.folder / "hang").touch()
    expect_state(page, "Not responding")
    (game.folder / "hang").unlink()
    expect_state(page, "Paused")


def test_another_run_on_the_same_port_has_another_token(game, attach):
    game.start_python()
    page = attach()
    port = re.search(r":(\d+)/", game.address)[1]
    game.end()
    game.start_python(before=f'options["port"] = {port}')
    expect_state(page, "Wrong token")
    expect(row(page, "Bram")).to_be_visible()
    expect(page.locator("#save-recording")).to_be_enabled()


def test_the_game_answers_questions_and_shows_its_profile(game, attach):
    game.start_python()
    page = attach()
    choose(page, "Bram")
    pause(page)
    panel = open_panel(page, "Why")
    expect(page.locator("#why")).to_contain_text("Bram is in Idle")
    panel.get_by_role("button", name="On the map").click()
    click_on_map(page, "the thief")
    expect(panel.locator(".sentence")).to_contain_text("Bram does not see the thief, since the target is no threat")
    expect(panel.locator(".factors")).to_contain_text("Distance30.1")

    panel.get_by_label("Expression").press_sequentially("target.nerve + 2")
    page.keyboard.press("Enter")
    expect(page.locator("#evaluation .outcome")).to_contain_text("3 for Bram")
    panel.get_by_label("Expression").fill("1 + * 2")
    page.keyboard.press("Enter")
    expect(page.locator("#evaluation pre")).to_have_text(re.compile(r"1 \+ \* 2.*\^", re.DOTALL))

    expect(add_breakpoint(page, "state", "Combta").locator(".outcome")).to_contain_text("Combat")
    expect(add_breakpoint(page, "expression", "nerve >").locator("pre")).to_contain_text("^")
    add_breakpoint(page, "message", "SHOW")
    choose(page, "the thief")
    edit(page, "#post", Name="SHOW")
    page.click("#pause-game")
    expect(page.locator("#game-reason")).to_contain_text("the thief was given SHOW")
    choose(page, "Bram")
    open_panel(page, "Why")
    page.click("#pause-game")
    expect(panel.locator(".sentence")).to_contain_text("Bram sees the thief")

    panel = open_panel(page, "Profile")
    expect(panel).to_contain_text(re.compile(r"A tick takes [\d.]+ [µm]s on average, and [\d.]+ [µm]s at worst"))
    expect(panel.locator(".steps")).to_contain_text("thinking")
    expect(panel.locator(".steps")).to_contain_text("“watching” is the working out of scores")
    expect(panel.locator(".states")).to_contain_text("Combat")


def test_answers_follow_a_host_that_changes_a_paused_world_and_name_their_clock(game, attach):
    game.start_python(YARD + "snapshot = world.snapshot()")
    page = attach()
    choose(page, "Bram")
    pause(page)
    open_panel(page, "Why")
    expect(page.locator("#why")).to_contain_text("Bram is in Idle")
    expect(page.locator("#why-clock")).to_be_hidden()
    game.order("world.set_archetype(world.ids()[1:2], 'sentry')")
    expect(page.locator("#why")).to_contain_text("Bram is in Sentry")

    game.order("world.restore(snapshot)")
    expect(page.locator("#why")).to_contain_text("At 0 s, Bram is in Idle")
    page.click("#step-game")
    expect(page.locator("#why-clock")).to_contain_text("behind the timeline")
    expect(page.locator("#game-clock")).to_have_text(re.compile(r"World 0\.05 s · timeline [\d.]+ s"))
    assert page.locator("#game-clock").inner_text().split()[-2] in page.locator("#clock").inner_text()


def test_the_bar_gives_the_time_of_an_earlier_hit_and_tells_of_an_undone_edit(game, attach):
    game.start_python(YARD + "snapshot = world.snapshot()")
    page = attach()
    choose(page, "the thief")
    pause(page)
    expect(edit(page, "#set-value", Name="nerve", Number=2)).to_contain_text("Set nerve")
    expect(add_breakpoint(page, "message", "SHOW").locator(".breakpoint")).to_be_visible()
    game.order("world.restore(snapshot); world.tick(1); world.send_priority(world.ids()[2:], 'SHOW'); world.tick(1)")
    expect(page.locator("#notice")).to_contain_text("that edit was undone")
    expect(page.locator("#game-reason")).to_contain_text("the thief was given SHOW at World time 1.00 s")
    expect(page.locator("#game-clock")).to_contain_text("World 2.00 s")


def test_a_place_in_code_opens_with_no_error(game, attach):
    code = """\
        import mindstack as ms

        def install(library):
            @library.state
            class Nap(ms.State):
                def enter(self, ctx):
                    ctx.push_task("action", "snore")
        """
    (game.folder / "napping.py").write_text(dedent(code))
    game.start_python(before="sys.path.append(sys.argv[1]); import napping; napping.install(library)")
    page = attach()
    game.order("spawn('Nap', 'Dot')")
    choose(page, "Dot")
    page.locator(".where:visible", has_text="napping.py").first.click()
    expect(page.locator("#source p")).to_have_text([re.compile(r"in code\. Open .*napping\.py in your editor")])


def test_the_graph_lights_what_runs_and_offers_its_source_and_a_breakpoint(game, attach):
    game.start_python(YARD + 'spawn("Errand", "Eve", (0, 9, 0), values={"tired": 0}); spawn("Cook", "Cy", (5, 9, 0))')
    page = attach()
    choices = page.locator("#graph-choices")
    choose(page, "the thief")
    expect_lit(page, "HIDE")
    expect(page.locator("#graph .arrow.lit text")).to_have_text("SHOW")

    choose(page, "Cy")
    expect_lit(page, "stir")
    expect(box(page, "taste").locator(".score")).to_have_text("0.25")

    choose(page, "Ada")
    expect_lit(page, "STAND")
    choices.get_by_role("button", name="Ladder").press("Enter")
    expect_lit(page, "Idle")
    expect(choices.get_by_role("button", name="Ladder")).to_be_focused()
    edit(page, "#set-alert", Level=15)
    open_panel(page, "Graph")
    expect_lit(page, "Searching")

    choose(page, "Eve")
    expect_lit(page, "selector", "watch")
    choices.get_by_role("button", name="Errand").click()
    expect_lit(page, "Sentry")
    choices.get_by_role("button", name="Auto").click()
    box(page, "nap").click()
    page.click("#graph-node .where")
    expect(page.locator("#source .cited")).to_contain_text("name = nap")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Break here", exact=True).click()
    expect(page.locator("#graph .breaks .name")).to_have_text("nap")
    edit(page, "#set-value", Name="tired", Number=1)
    expect(page.locator("#game-reason")).to_contain_text("Eve started nap")
    open_panel(page, "Graph")
    expect_lit(page, "selector", "nap")


@pytest.mark.parametrize(("before", "file"), [("", "<stock>"), ('library.load_kit("stealth")', "cast.plist")])
def test_the_source_of_a_stock_line_and_of_a_kit_line_is_shown(game, attach, before, file):
    (game.folder / "watchman.plist").unlink()
    game.start_python('spawn("guard", "Ada")', before)
    page = attach()
    expect(add_breakpoint(page, "state", "Searching").locator(".breakpoint")).to_be_visible()
    edit(page, "#set-alert", Level=15)
    page.locator("#game-reason .where", has_text=file).click()
    expect(page.locator("#source .cited")).to_contain_text("state = Searching")
    # The stream has only the lines around a place, so the first shows that the game gave the whole file.
    expect(page.locator("#source .line").first).to_have_attribute("data-number", "1")


def test_edits_are_made_in_the_hosts_axes_and_units(game, attach):
    cast = 'spawn("watchman", "Ada", (1000, 0, -500)); spawn("watchman", "Bram", (-9000, 0, 2000))'
    game.start_python(cast, 'settings = {"up": "y", "units_per_metre": 100}')
    page = attach()
    pause(page)
    outcome = edit(page, "#make-sound", Loudness=50)
    click_on_map(page, "Ada")
    expect(outcome).to_contain_text("Made a sound of 50 dB")
    position = re.search(r"\((.*)\)", outcome.inner_text())[1].split(", ")
    assert [float(along) for along in position] == pytest.approx([1000, 0, -500], abs=50)
    page.click("#pause-game")
    expect(row(page, "Ada")).to_contain_text("Searching")
    expect(row(page, "Bram")).to_contain_text("Idle")

    edit(page, "#set-world-value", Name="hour", Number=23)
    expect(page.locator("#world")).to_contain_text("hour23")


def test_in_a_large_world_the_chosen_agents_are_followed_or_all_are(game, attach):
    cast = 'for at in range(6): spawn("sentry", f"Sentry {at}", (at * 5, 0, 0))'
    game.start_python(cast, 'options["full_detail_agents"] = 2')
    page = attach()
    choose(page, "Sentry 4")
    expect_lit(page, "selector", "watch")
    unfollowed = "replay.recording.agents.filter(agent => !agent.isDetailed(replay.time)).map(({ name }) => name)"
    assert "Sentry 5" in page.evaluate(unfollowed)
    expect(page.locator("#summary")).to_contain_text("of those followed")
    page.get_by_label("Follow every agent").check()
    # Changes are made in order, so the game has served that one by the time it pauses.
    pause(page)
    assert page.evaluate(unfollowed) == []
    page.get_by_label("Follow every agent").uncheck()
    step(page, 1)
    assert "Sentry 5" in page.evaluate(unfollowed)


def test_labels_and_names_stay_text(game, attach):
    markup = "<img/src=x/onerror=alert(1)>"
    machine = {"GLOBAL": {"ENTER": [f"setStateTo: {markup}"]}, markup: {markup: ["setStateTo: END"]}, "END": {}}
    file = game.folder / "<img src=x onerror=alert(1)>.json"
    file.write_text(json.dumps({"mindstack": 1, "machines": {"<b>Odd": machine}}))
    game.start_python(f'spawn("<b>Odd", {HOSTILE!r})')
    page = attach()
    expect_lit(page, markup)
    expect(page.locator("#graph .arrow.lit text")).to_have_text(markup)
    expect(page.locator("#graph-choices")).to_contain_text("<b>Odd")
    expect(open_panel(page, "Why")).to_contain_text(f"{HOSTILE} is in <b>Odd")
    expect(add_breakpoint(page, "expression", HOSTILE).locator(".outcome")).to_contain_text("<img")
    expect(add_breakpoint(page, "message", markup, "chosen").locator(".breakpoint")).to_contain_text(HOSTILE)
    expect(edit(page, "#post", Name=markup)).to_contain_text(f"Posted {markup} to {HOSTILE}")
    expect(page.locator("#game-reason")).to_contain_text(f"{HOSTILE} was given {markup}")
    file.write_text(HOSTILE)
    page.click("#reload")
    expect(page.locator("#reloaded .error")).to_contain_text(file.name)
    open_panel(page, "Profile")
    assert page.locator("img").count() == 0
