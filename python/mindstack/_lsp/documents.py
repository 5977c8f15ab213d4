"""One version of one file, and all that can be known from it alone."""

import json
import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import PurePosixPath

from .. import _core
from .._runtime.library import Library
from .._tools.lint_files import Gathering
from .._tools.lint_reports import Finding
from .._tools.linting import check
from .._values.definitions import as_bytes
from .._values.errors import Error
from .mentions import Mention
from .syntax import Entry, Group, entries_at, parse, plain, tokens_in
from .tokens import Format, Token, format_of
from .walking import mentions_in

MAX_LETTERS = 1 << 20
"""A longer file gets its findings, but its names are not read."""

WORD = re.compile(r"\w+")
# In JSON the number tells the format's version from that of a package which is called mindstack.
_MARK = re.compile(r"""\bGLOBAL(?:"?\s*[=:]\s*\{|</key>)|\bmindstack(?:"?\s*=|"\s*:\s*(?:\d|"\d(?!\.))|</key>)""")
_HANDLED = ("ENTER", "UPDATE", "EXIT")
_HANDLER = re.compile(rf"""\b(?:{"|".join(_HANDLED)})(?:"?\s*[=:]\s*[(\["]|</key>)""")
_LEGACY_XML = re.compile(r"""<\?xml[^>]*encoding\s*=\s*["'](?!utf-?8)""", re.I)


def _encoded(text: str) -> bytes:
    # Half of a surrogate pair becomes one letter, so that columns stay as they are.
    data = text.encode(errors="replace")
    if not _LEGACY_XML.match(text) or text.isascii():
        return data
    try:
        return text.encode("cp1252")
    except UnicodeError:
        return as_bytes(data.decode())


def _decoded(name: str, data: bytes) -> str:
    try:
        return _core.convert(data, name, "openstep") if data.startswith(b"bplist") else _core.decode(data, name)
    except Error:
        return ""


class Document:
    def __init__(
        self, name: str, data: bytes | None = None, *, text: str | None = None, is_shipped: bool = False
    ) -> None:
        """`name` is the one that lint knows it by. What Mindstack ships is not the user's to change."""
        self.name = name
        self.data = _encoded(text or "") if data is None else data
        self.text = _decoded(name, self.data) if text is None else text
        self.is_shipped = is_shipped
        self._mentions: tuple[Mapping[str, str], list[Mention]] | None = None

    @property
    def file_name(self) -> str:
        return PurePosixPath(self.name).name

    @property
    def is_binary(self) -> bool:
        return self.data.startswith(b"bplist")

    @cached_property
    def form(self) -> Format:
        return format_of(self.name, self.text)

    @cached_property
    def faults(self) -> list[Finding]:
        """Why it does not parse."""
        try:
            _core.convert(self.data, self.name, "openstep")
        except Error:
            alone = Gathering()
            alone.checked.append((self.name, self.data))
            return [it for it in check(alone, Library(), [], False) if it.rule in ("syntax", "unreadable")]
        return []

    @cached_property
    def root(self) -> Group:
        return parse(self.text if len(self.text) <= MAX_LETTERS else "", self.form, bool(self.faults))

    @cached_property
    def repaired(self) -> "Document":
        """With nothing to go by it stays as it is, which lint takes for a machine whose states are not known."""
        return Document(self.name, text=json.dumps(plain(self.root))) if self.root.entries else self

    @cached_property
    def is_plainly_definitions(self) -> bool:
        """A game's folder also holds package.json, Info.plist and the like, which lint would take for machines."""
        is_marked = _MARK.search(self.text) is not None
        if not is_marked and not (self.name.lower().endswith(".plist") and _HANDLER.search(self.text)):
            return False
        if self.faults or len(self.text) > MAX_LETTERS:
            return True
        has_version = self.root.has("mindstack") and not isinstance(self.root.get("mindstack"), Group)
        return has_version or isinstance(self.root.get("GLOBAL"), Group) or self._has_handlers

    @property
    def _has_handlers(self) -> bool:
        return any(it.key.text in _HANDLED for state in self.root.entries for it in entries_at(state.value))

    @cached_property
    def may_be_definitions(self) -> bool:
        """Whether it is taken for definitions among others, as a machine that lacks GLOBAL should be."""
        if not self.name.lower().endswith(".plist"):
            return _HANDLER.search(self.text) is not None and self._has_handlers
        values = [entry.value for entry in self.root.entries]
        return bool(self.faults) or (bool(values) and all(isinstance(it, Group) and it.is_dictionary for it in values))

    @property
    def host_facts(self) -> list[Entry]:
        return entries_at(self.root, "vocabulary", "lint")

    @cached_property
    def aliases(self) -> dict[str, str]:
        """By a command of the host's: one whose argument is read in the same way."""
        aliases = entries_at(self.root, "vocabulary", "aliases")
        senders = [
            name.text for it in self.host_facts if it.key.text == "senders" and it.value for name in tokens_in(it.value)
        ]
        renamed = {entry.key.text: entry.value.text for entry in aliases if isinstance(entry.value, Token)}
        return dict.fromkeys(senders, "messageSelf:") | renamed

    def mentions(self, aliases: Mapping[str, str] | None = None) -> list[Mention]:
        """`aliases` are those of its project. With none given, any will do."""
        aliases = None if aliases is None else {old: new for old, new in aliases.items() if old in self.text}
        if self._mentions is None or aliases not in (None, self._mentions[0]):
            self._mentions = aliases or {}, mentions_in(self.root, self.file_name, aliases or {})
        return self._mentions[1]

    @cached_property
    def declarations(self) -> list[Mention]:
        return [mention for mention in self.mentions() if mention.declares]

    @cached_property
    def words(self) -> frozenset[str]:
        """They tell quickly whether it may name something."""
        return frozenset(WORD.findall(f"{self.file_name} {self.text}"))

    @cached_property
    def has_scene(self) -> bool:
        return "scenes" in self.text and bool(entries_at(self.root, "scenes"))
