"""Makes Python-Markdown agree with GitHub, for which the pages are written."""

import re
from collections import Counter
from collections.abc import Callable
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.treeprocessors import Treeprocessor


def anchors() -> Callable[[str, str], str]:
    """A `slugify` for one page. GitHub keeps every hyphen and space, and numbers a repeated heading from -1."""
    seen: Counter[str] = Counter()

    def slugify(heading: str, _separator: str) -> str:
        slug = re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
        seen[slug] += 1
        return slug if seen[slug] == 1 else f"{slug}-{seen[slug] - 1}"

    return slugify


class PipesInTables(Extension):
    """GitHub needs a backslash before a `|` in a cell even inside code, and does not show the backslash."""

    def extendMarkdown(self, md: Markdown) -> None:
        md.treeprocessors.register(_PipeUnescaper(), "pipes_in_tables", 10)


class _PipeUnescaper(Treeprocessor):
    def run(self, root: Element) -> None:
        for code in root.iterfind(".//table//code"):
            code.text = (code.text or "").replace("\\|", "|")
