"""The site that ./dev docs has built, in Chromium."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

SITE = Path(__file__).parents[2] / "build/site"
# Every wait is for a condition, so this much is spent only by a test that fails.
expect.set_options(timeout=60_000)


@pytest.mark.parametrize(
    ("words", "link"),
    [
        ("mst_world_tick", "[href*='/c-reference.html'][href$='#mst_world_tick']"),
        ("MST_SHORT_BUFFER", "[href*='/c-reference.html']"),
        ("World::set_archetype", "[href*='/cpp-reference.html'][href$='#worldset_archetype']"),
        ("why_not_seen", "[href*='/python-reference.html'][href$='#agentwhy_not_seen']"),
        ("decay_time", "[href*='/ladder.html']"),
        ("alert ladder", "[href*='/ladder.html']"),
    ],
)
def test_search_puts_the_right_page_among_the_first(tab, words, link):
    tab.goto("index.html")
    tab.get_by_role("textbox", name="Search").press_sequentially(words)
    expect(tab.locator(f".md-search-result__item:nth-child(-n+4) a{link}").first).to_be_visible()


def test_the_playground_starts_from_the_navigation(tab):
    tab.goto("guide/world.html")
    tab.locator(".md-tabs").get_by_role("link", name="Playground").click()
    expect(tab.frame_locator("iframe").locator("#game-state")).not_to_be_empty()
    tab.frames[-1].wait_for_function("() => replay.recording.end > 0", polling=50)


def test_the_colours_follow_the_system_and_the_switch(tab):
    tab.emulate_media(color_scheme="dark")
    tab.goto("index.html")
    expect(tab.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    tab.get_by_title("Switch to light colours").click()
    expect(tab.locator("body")).to_have_attribute("data-md-color-scheme", "default")


def test_a_block_of_code_is_copied_as_it_was_written(tab):
    tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.goto("tutorial.html")
    tab.get_by_title("Copy to clipboard").first.click()
    copied = tab.evaluate("navigator.clipboard.readText()")
    assert copied
    assert f"\n{copied}\n```" in (SITE.parents[1] / "docs/tutorial.md").read_text("utf-8")


def test_a_notebook_can_be_downloaded(tab):
    tab.goto("notebooks/1-first-guard.html")
    with tab.expect_download() as started:
        tab.get_by_role("link", name="Download it").click()
    assert started.value.path().read_bytes() == (SITE.parents[1] / "docs/notebooks/1-first-guard.ipynb").read_bytes()


def test_every_page_loads_whole_and_fits_a_phone(tab):
    """The fixture watches the requests. The pages of source files are all alike, so one stands for them."""
    pages = [path.relative_to(SITE) for path in sorted(SITE.rglob("*.html"))]
    pages = [page for page in pages if page.parts[0] not in ("source", "playground", "404.html")]
    tab.set_viewport_size({"width": 375, "height": 700})
    # Each page would otherwise index the whole manual, which takes longer than all the rest.
    index = json.loads((SITE / "search/search_index.json").read_text("utf-8"))
    tab.route("**/search_index.json", lambda route: route.fulfill(json=index | {"docs": []}))
    faults = []
    for page in [*pages, "source/capi/include/mindstack_debugger.h.html"]:
        tab.goto(str(page))
        broken = tab.evaluate("[...document.images].filter((it) => !it.naturalWidth).map((it) => it.src)")
        faults += [f"{page}: {image} is broken" for image in broken]
        if tab.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append(f"{page} is wider than the screen")
    assert len(pages) > 50
    assert faults == []
