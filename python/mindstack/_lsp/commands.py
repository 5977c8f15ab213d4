"""Finds the names in a list of commands, by what each built-in says of its arguments."""

import re
from collections.abc import Iterator, Mapping

from .expressions import mentions_in_expression, mentions_in_path
from .language import Argument, arguments_by_command, commands_in, words_of
from .mentions import Mention
from .tokens import Token

_NAME = re.compile(r"\s*([^\s:]*:?)\s*")
_PIECE = re.compile(r"\w+=(?!=)|[^\s,()]+|\(")
_PARENTHESIS = re.compile(r"[()]")
_COMMA = re.compile(r"\s*,")
_LISTED = re.compile(r"[^\s,](?:[^,]*[^\s,])?")
_TWO_WORDS = re.compile(r"((TASK|CLAIM)\w+|HEARD|NOTICED|RESTARTED) +")
_SECOND_KINDS = {"TASK": "task", "CLAIM": "purpose", "HEARD": "stimulus", "NOTICED": "stimulus", "RESTARTED": "outcome"}
# These may have spaces in them, so as a command's one argument they run to the end of the string.
_KINDS_WITH_SPACES = {"state", "machine", "State", "message", "outcome"}


def mentions_in_message(token: Token, first: int, last: int) -> list[Mention]:
    """The library's own messages may have a second word, as `TASK_FAILED walk` has."""
    words, pair = words_of("messages"), _TWO_WORDS.match(token.text, first, last)
    if not pair or pair[1] not in words:
        return [Mention("message", token, first, last, words)]
    second = Mention(_SECOND_KINDS[pair[2] or pair[1]], token, pair.end(), last)
    return [Mention("message", token, first, pair.end(1), words), second]


def _pieces(text: str, first: int) -> Iterator[tuple[int, int]]:
    """Words, and whole groups in parentheses. A group that is not closed runs to the end."""
    while piece := _PIECE.search(text, first):
        first, depth = piece.end(), int(piece[0] == "(")
        while depth:
            mark = _PARENTHESIS.search(text, first)
            first, depth = (mark.end(), depth + (1 if mark[0] == "(" else -1)) if mark else (len(text), 0)
        yield piece.start(), first


def _within_reach(arguments: list[Argument]) -> list[Argument]:
    """Those that the next word could belong to."""
    return arguments[: next((number + 1 for number, it in enumerate(arguments) if not it.optional), None)]


class CommandList:
    """Reads the commands of one handler in order, since one that changes the machine changes what a state means."""

    def __init__(self, section: str, owner: str, aliases: Mapping[str, str]) -> None:
        self._section, self._aliases = section, aliases
        self._machine = owner if section == "machines" else ""
        self._has_left_machine = False

    def mentions_in(self, token: Token) -> Iterator[Mention]:
        name = _NAME.match(token.text)
        assert name
        yield Mention("command", token, *name.span(1), commands_in(self._section))
        command = self._aliases.get(name[1], name[1])
        yield from self.mentions_in_argument(command, token, name.end())
        self._has_left_machine |= command.startswith("exitAI") and command in arguments_by_command()

    def mentions_in_alias(self, name: Token, *pieces: Token) -> Iterator[Mention]:
        """An alias gives a command's name, and then its argument in pieces."""
        yield from self.mentions_in(name)
        for number, piece in enumerate(pieces):
            yield from self.mentions_in_argument(name.text, piece, 0, number)

    def mentions_in_argument(self, command: str, token: Token, first: int, given: int = 0) -> Iterator[Mention]:
        """`given` arguments have come before."""
        arguments, text = arguments_by_command().get(command, [])[given:], token.text
        if not given and len(arguments) == 1 and arguments[0].kind in _KINDS_WITH_SPACES:
            whole = [(first, len(text.rstrip()))] if first < len(text) else []
            for span in [it.span() for it in _LISTED.finditer(text, first)] if arguments[0].repeats else whole:
                yield from self._named(arguments[0].kind, token, *span, {})
            return
        for start, end in _pieces(text, first):
            if not arguments:
                return
            word, possible = text[start:end], _within_reach(arguments)
            keyed = next((number for number, it in enumerate(possible) if word in it.words), None)
            words = {it: "" for argument in possible for it in argument.words}
            argument, *rest = arguments = arguments[keyed or 0 :]
            if word.startswith("("):
                yield from mentions_in_expression(token, start, end)
            elif keyed is None:
                yield from self._named(argument.kind, token, start, end, words)
            # A word such as `where` or `not` only leads to its argument.
            is_leading = keyed is not None and argument.optional and argument.kind
            if not is_leading and not (argument.repeats and _COMMA.match(text, end)):
                arguments = rest

    def _named(self, kind: str, token: Token, first: int, last: int, words: Mapping[str, str]) -> Iterator[Mention]:
        name = token.text[first:last]
        if kind == "message":
            yield from mentions_in_message(token, first, last)
        elif kind == "state":
            yield Mention(kind, token, first, last, owner=self._machine, has_left_owner=self._has_left_machine)
        elif kind == "expression" or (kind == "value" and "." in name):
            yield from mentions_in_path(token, first, last)
        elif kind != "number":
            yield Mention(kind, token, first, last, words, owner=self._machine)
        elif name.isidentifier():
            yield Mention("constant", token, first, last, words)
        if kind == "machine":
            self._machine, self._has_left_machine = name, False
