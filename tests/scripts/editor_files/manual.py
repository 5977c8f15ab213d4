"""Reads descriptions from the tables of the manual."""

import re
from collections.abc import Iterator
from pathlib import Path

DOCS = Path(__file__).parents[3] / "docs"

_LINK = re.compile(r"\[([^]]+)\]\([^)]*\)")
# An editor has no "below" to look at.
_POINTER = re.compile(r"[;,] see [^.;]*|(?:^| )See [^.]*\.?")
_TITLES = {"It succeeds": "Succeeds", "It fails": "Fails"}


def rows(place: str) -> Iterator[tuple[list[str], dict[str, str]]]:
    """For the tables at "PAGE#HEADING": what each row's first cell has in backticks, and its other cells by column.

    Without a heading it reads the whole page. A further "#TITLE" picks the tables that have a column of that title.
    """
    page, heading, title, *_ = [*place.split("#"), "", ""]
    current, columns = "", list[str]()
    for line in (DOCS / page).read_text("utf-8").splitlines():
        if found := re.match(r"#+ (.*)", line):
            current = found[1]
        cells = [_LINK.sub(r"\1", cell).strip().replace(r"\|", "|") for cell in re.split(r"(?<!\\)\|", line)[1:-1]]
        if not line.startswith("|"):
            columns = []
        elif not columns:
            columns = cells
        elif heading in ("", current) and title in ("", *columns) and (names := re.findall("`([^`]+)`", cells[0])):
            yield names, dict(zip(columns[1:], cells[1:], strict=True))


def in_sentences(cells: dict[str, str]) -> str:
    said = {column: _POINTER.sub("", text).rstrip(".") for column, text in cells.items()}
    default = said.pop("Default", "")
    parts = [
        f"{_TITLES[column]} {text[0].lower()}{text[1:]}." if column in _TITLES else f"{text[0].upper()}{text[1:]}."
        for column, text in said.items()
        if text
    ]
    return " ".join([*parts, f"Default: {default}."] if parts and default else parts)


def descriptions(*places: str) -> dict[str, str]:
    """By the first word of each name. Of several rows that say something of one name, the first counts."""
    found: dict[str, str] = {}
    for place in places:
        for names, cells in rows(place):
            if text := in_sentences(cells):
                # A row that several names share speaks of them in their order.
                lead = ", ".join(f"`{name.split()[0]}`" for name in names) + ": " if len(names) > 1 else ""
                for name in names:
                    found.setdefault(name.split()[0], lead + text)
    return found
