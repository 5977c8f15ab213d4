"""The HTML that ./dev docs has built, beside the Markdown and the sources that it comes from."""

import functools
import re
from html.parser import HTMLParser
from itertools import takewhile
from urllib.parse import unquote, urlsplit

import markdown
import pytest
from docs_site import ROOT, c_reference, github, writing
from generate import read_headers
from markdown_it import MarkdownIt
from mkdocs.config import load_config
from mkdocs.structure.files import File, get_files
from mkdocs.structure.nav import get_navigation

SITE = ROOT / "build/site"
PAGES = sorted(path.relative_to(ROOT / "docs").as_posix() for path in ROOT.glob("docs/**/*.md"))
PAGES = [page for page in PAGES if not page.startswith("examples/")]
BLOCKS = {"h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "table", "tr", "th", "td", "pre", "blockquote", "img"}


class Html(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.ids, self.addresses, self.outline = set(), [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        self.ids.add(attributes.get("id"))
        self.addresses += [attributes[name] for name in ("href", "src") if name in attributes]
        if tag in BLOCKS:
            self.outline.append(f"<{tag}>")

    def handle_endtag(self, tag):
        if tag in ("ul", "ol"):
            self.outline.append(f"</{tag}>")

    def handle_data(self, data):
        if self.outline:
            self.outline[-1] += re.sub(r"[\s¶]", "", data)


@functools.cache
def whole(path):
    return Html(path.read_text("utf-8"))


def article(page):
    html = (SITE / page).with_suffix(".html").read_text("utf-8")
    return re.search(r"<article[^>]*>(.*)</article>", html, re.S)[1]


@pytest.mark.parametrize("page", PAGES)
def test_a_page_has_the_blocks_and_the_text_that_github_shows(page):
    """MkDocs reads an older Markdown. It needs a blank line before a list, and 4 spaces before a nested one."""
    on_github = Html(MarkdownIt().enable("table").render((ROOT / "docs" / page).read_text("utf-8"))).outline
    on_site = Html(article(page)).outline
    if page.endswith("-reference.md"):
        # The site generates all that follows the introduction.
        on_github = list(takewhile(lambda block: not block.startswith("<h2>"), on_github))
        on_site = on_site[: len(on_github)]
    assert on_site == on_github


def test_every_link_and_anchor_leads_somewhere_in_the_site():
    broken = []
    for path in sorted(set(SITE.rglob("*.html")) - {SITE / "404.html"}):
        for address in set(whole(path).addresses):
            parts = urlsplit(address)
            target = (path.parent / unquote(parts.path)).resolve() if parts.path else path
            if parts.scheme:
                continue
            is_there = target.is_relative_to(SITE) and target.exists()
            if not is_there or (parts.fragment and unquote(parts.fragment) not in whole(target).ids):
                broken.append((path.name, address))
    assert broken == []


def test_anchors_are_githubs():
    slugify = github.anchors()
    headings = ["From Python, C and C++", "1. Walk - or run", "mst_world_tick", "Limits", "Limits", "Café"]
    anchors = ["from-python-c-and-c", "1-walk---or-run", "mst_world_tick", "limits", "limits-1", "café"]
    assert [slugify(heading, "-") for heading in headings] == anchors


def test_a_page_that_is_not_in_the_navigation_fails_the_build(caplog):
    config = load_config(str(ROOT / "tests/scripts/docs_site/mkdocs.yml"), hooks=[])
    files = get_files(config)
    files.append(File("guide/forgotten.md", config.docs_dir, config.site_dir, config.use_directory_urls))
    get_navigation(files, config)
    assert config.strict
    assert any(record.levelname == "WARNING" and "forgotten.md" in record.message for record in caplog.records)


def test_a_linked_file_is_shown_whole_and_a_linked_folder_leads_to_its_files():
    shown = Html(article("source/capi/include/mindstack_debugger.h.md")).outline[-1]
    assert shown == "<pre>" + "".join((ROOT / "capi/include/mindstack_debugger.h").read_text("utf-8").split())
    assert "c/guards.c.html" in Html(article("source/docs/examples/index.md")).addresses


def test_plists_are_highlighted():
    assert '<span class="k">ENTER</span>' in article("tutorial.md")


def test_the_c_reference_has_every_declaration_and_its_comment():
    html = article("reference/c-reference.md")
    page = Html(html)
    text = re.sub(r"\W", "", "".join(re.sub(r"^<\w+>", "", block) for block in page.outline))
    sections = (ROOT / "capi/include/mindstack.h").read_text("utf-8").count("/* ---- ")
    assert html.count("<h2 ") == sections + 2, "the page adds one section for the rules and one for the debugger"
    for header in read_headers():
        assert {*header.functions, *header.structs, *header.callbacks, *header.handles, *header.aliases} <= page.ids
        assert [name for name in header.constants if not re.search(rf"\b{name}\b", html)] == []
        sentences = (sentence for comment in header.comments.values() for sentence in comment.split(". "))
        assert [sentence for sentence in sentences if re.sub(r"\W", "", sentence) not in text] == []


def test_a_c_comment_goes_with_its_declaration():
    header = """/* ---- Time ----------
 *
 * It only goes
 * forward.
 *
 * Units   Seconds,
 *         as doubles.
 * Threads Any. */

/* Moves on by <dt>; see mst_time. */
MST_API void mst_tick(double dt,
                      int steps);
typedef int mst_id; /* Never 0. */
typedef struct mst_span {
    double start; /* In seconds. */
    /* After the
     * start. */
    double end;
} mst_span;
"""
    assert [part.strip() for part in c_reference.parts_of(header)] == [
        "## Time",
        "It only goes forward.\n\n### Units\n\nSeconds, as doubles.\n\n### Threads\n\nAny.",
        "### `mst_tick`",
        "```c\nvoid mst_tick(double dt,\n              int steps);\n```",
        "Moves on by &lt;dt>; see `mst_time`.",
        "### `mst_id`",
        "```c\ntypedef int mst_id;\n```",
        "Never 0.",
        "### `mst_span`",
        "```c\ntypedef struct mst_span {\n    double start;\n    double end;\n} mst_span;\n```",
        "",
        "- `start`: In seconds.\n- `end`: After the start.",
    ]


def test_the_cpp_reference_has_every_public_type_and_nothing_that_is_not_public():
    html = article("reference/cpp-reference.md").partition("<h2")[2]
    recorded = (ROOT / "tests/surface/cpp.txt").read_text("utf-8")
    types = re.findall(r"^mindstack: (?:class|struct|enum class|using) (\w+)", recorded, re.M)
    assert len(types) > 50
    assert [name for name in types if f"<code>{name}</code>" not in html] == []
    assert "Not public" not in html
    assert re.search(r'id="worldtick"(?:(?!<h4).)*<p>\w', html, re.S), "World::tick has lost its comment"


def test_the_python_reference_has_every_member_of_the_committed_page_with_its_types():
    html = article("reference/python-reference.md")
    committed = (ROOT / "docs/reference/python-reference.md").read_text("utf-8")
    assert html.count("<h4 ") == committed.count("\n- `") > 300
    assert any(block.startswith("<pre>tick(dt:float") for block in Html(html).outline)


def test_a_comment_or_a_file_cannot_put_markup_in_a_page():
    assert markdown.markdown(writing.prose("# <b>a</b> *b* [c](d) &lt; `<e>`")) == (
        "<p># &lt;b&gt;a&lt;/b&gt; *b* [c](d) &amp;lt; <code>&lt;e&gt;</code></p>"
    )
    assert "<b>" not in markdown.markdown(writing.fenced("text", "```\n<b>"), extensions=["pymdownx.superfences"])
