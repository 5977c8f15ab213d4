"""Makes the links that are written for the repository work on the site."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.treeprocessors import Treeprocessor
from markdown_it import MarkdownIt

from . import ROOT
from .sources import place_of


def _target(address: str, origin: Path) -> Path | None:
    """The file or folder of the repository that a link names. MkDocs itself reports a link that names nothing."""
    parts = urlsplit(address)
    if parts.scheme or parts.netloc or not parts.path:
        return None
    path = ((origin if origin.is_dir() else origin.parent) / unquote(parts.path)).resolve()
    return path if path.is_relative_to(ROOT) and path.exists() else None


def targets_of(markdown: str, origin: Path) -> Iterator[Path]:
    """All that a page links to in the repository. `origin` is the file or folder that the page shows."""
    for block in MarkdownIt().parse(markdown):
        for token in block.children or ():
            if path := _target(str(token.attrGet("href") or token.attrGet("src") or ""), origin):
                yield path


class SiteLinks(Extension):
    """Points each link at the page that shows its target. Set `origin` before each page is rendered."""

    origin = ROOT

    def extendMarkdown(self, md: Markdown) -> None:
        # This comes after the links are parsed, at 20, and before MkDocs checks them, at 0.
        md.treeprocessors.register(_Relinker(self.origin), "site_links", 10)


class _Relinker(Treeprocessor):
    def __init__(self, origin: Path) -> None:
        super().__init__()
        self.origin = origin

    def run(self, root: Element) -> None:
        folder = posixpath.dirname(place_of(self.origin)) or "."
        for tag, attribute in (("a", "href"), ("img", "src")):
            for element in root.iter(tag):
                address = element.get(attribute, "")
                if path := _target(address, self.origin):
                    _, mark, anchor = address.partition("#")
                    element.set(attribute, quote(posixpath.relpath(place_of(path), folder)) + mark + anchor)


def link_names_in_code(html: str) -> str:
    """On a reference page, makes each name in the code a link to the heading of that name."""
    headings = re.findall(r'<h3 id="([^"]+)">(?:<code>)?(\w+)<', html)
    anchors = {name: anchor for anchor, name in headings}

    def linked(match: re.Match[str]) -> str:
        # A C++ parameter often has the name of a free function, such as `length`, so only types and C names are linked.
        is_linked = match[1] in anchors and (match[1][0].isupper() or match[1].startswith("mst_"))
        return f'<a class="name" href="#{anchors[match[1]]}">{match[0]}</a>' if is_linked else match[0]

    return re.sub(r'<span class="n">(\w+)</span>', linked, html)
