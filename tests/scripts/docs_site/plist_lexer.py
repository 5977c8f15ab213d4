"""Highlighting for OpenStep plists, which Pygments does not know."""

from typing import ClassVar

from pygments import lexers
from pygments.lexer import RegexLexer
from pygments.token import Comment, Keyword, Name, Number, Punctuation, String, Text, Whitespace

__all__ = ["PlistLexer"]

_QUOTED = r'"(?:\\.|[^"\\])*"'
_WORD = r'[^\s"{}()=;,]+'
_WORD_ENDS = r'(?![^\s"{}()=;,])'


class PlistLexer(RegexLexer):
    name = "OpenStep plist"
    aliases: ClassVar[list[str]] = ["plist"]
    filenames: ClassVar[list[str]] = ["*.plist"]
    tokens: ClassVar = {
        "root": [
            (r"\s+", Whitespace),
            (r"//.*|/\*[\s\S]*?\*/", Comment),
            (rf"(?:{_QUOTED}|{_WORD})(?=\s*=)", Keyword),
            (_QUOTED, String),
            (rf"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?{_WORD_ENDS}", Number),
            (rf"(?i:yes|no|true|false){_WORD_ENDS}", Name.Constant),
            (r"[{}()=;,]", Punctuation),
            (_WORD, Text),
        ]
    }


def register() -> None:
    """Pygments otherwise finds a new lexer only in an installed package."""
    lexers.LEXERS["PlistLexer"] = (__name__, PlistLexer.name, ("plist",), ("*.plist",), ())
