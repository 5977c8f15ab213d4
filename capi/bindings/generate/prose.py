"""What the languages share in turning the header's comments into their own."""

import re
import textwrap
from collections.abc import Callable

_WIDTH = 120


def marked_up(text: str, plain: Callable[[str], str], code: Callable[[str], str]) -> str:
    """Passes what is between backticks, and each of the API's names, to `code`, and the rest to `plain`."""
    parts = re.split(r"(`[^`]+`|\b(?:mst|MST)_\w+)", text)
    return "".join(code(part.strip("`")) if index % 2 else plain(part) for index, part in enumerate(parts))


def wrapped(text: str, prefix: str) -> list[str]:
    """No line after the first starts with a digit or a sign, which Markdown could take for the start of a list."""
    glued = re.sub(r' (?![A-Za-z"(]|\[?`\w|<c>)', "\0", text)
    lines = textwrap.wrap(glued, _WIDTH - len(prefix), break_long_words=False, break_on_hyphens=False)
    return [prefix + line.replace("\0", " ") for line in lines]
