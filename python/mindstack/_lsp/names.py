"""What each name in a project stands for."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from .documents import Document
from .mentions import Mention, Name, namespace_of

# These need no declaration: using one anywhere makes it exist.
FREE_KINDS = {"message", "tag", "task", "faction", "outcome", "command", "stimulus"}
_PHRASED = ("state", "behaviour", "State", "stimulus")


class Symbol(NamedTuple):
    namespace: str
    name: str
    owner: str = ""


class Site(NamedTuple):
    document: Document
    mention: Mention


class Names:
    def __init__(self, documents: list[Document]) -> None:
        self.aliases = {old: new for document in documents for old, new in document.aliases.items()}
        self.is_for_oolite = any(it.key.text == "oolite" for document in documents for it in document.host_facts)
        self._documents = documents
        self._declared: defaultdict[Name, list[Site]] = defaultdict(list)
        for document in documents:
            for mention in document.declarations:
                self._declared[mention.key].append(Site(document, mention))
        states = [site.mention for (space, _), sites in self._declared.items() if space == "State" for site in sites]
        # The exact name wins, then the .plist, and then the first in alphabetical order.
        self._states: dict[str, str] = {mention.name: mention.name for mention in states}
        for mention in sorted(states, key=lambda mention: (not mention.name.endswith(".plist"), mention.name)):
            for _, name in mention.answers_to():
                self._states.setdefault(name, mention.name)

    def sites(self) -> Iterator[Site]:
        return (Site(document, mention) for document in self._documents for mention in document.mentions(self.aliases))

    def symbols(self, mention: Mention) -> set[Symbol]:
        """What it may mean. That is one thing, unless the file cannot tell which machine is meant."""
        namespace, name = mention.key
        if namespace == "archetype" and mention.key not in self._declared and name in self._states:
            namespace = "State"
        if namespace == "State":
            return {Symbol(namespace, self._states.get(name, name))}
        if namespace == "phrase":
            declared = [site.mention for kind in _PHRASED for site in self._declared.get((kind, name), ())]
            return {symbol for it in declared for symbol in self.symbols(it)} or {Symbol("message", name)}
        if namespace in ("state", "behaviour"):
            return {Symbol(namespace, name, owner) for owner in self._owners(mention)}
        return {Symbol(namespace, name)} if namespace else set()

    def _owners(self, mention: Mention) -> set[str]:
        owner = self._states.get(mention.owner, mention.owner)
        if owner not in ("", "*") and not mention.has_left_owner:
            return {owner}
        having = {site.mention.owner for site in self._declared.get(mention.key, ())}
        return (having & self._pushers[owner] if mention.has_left_owner else set()) or having

    @cached_property
    def _pushers(self) -> defaultdict[str, set[str]]:
        """By machine, the machines that name it."""
        pushers = defaultdict(set)
        for _, mention in self.sites():
            if mention.kind == "machine" and mention.name in self._states:
                pushers[self._states[mention.name]].add(mention.owner)
        return pushers

    def declarations(self, symbol: Symbol) -> list[Site]:
        """The user's come first."""
        sites = self._declared.get((symbol.namespace, symbol.name), [])
        return [site for site in sites if not symbol.owner or site.mention.owner == symbol.owner]

    def references(self, symbols: set[Symbol]) -> list[Site]:
        """With the declarations."""
        names = {symbol.name for symbol in symbols}
        names |= {other for other, name in self._states.items() if name in names}
        return [site for site in self.sites() if site.mention.name in names and symbols & self.symbols(site.mention)]

    def candidates(self, kind: str, at: Mention) -> list[Site]:
        """The names of a kind that could be typed at a place, where each is declared, or used if that is enough."""
        namespace, owner = namespace_of(kind), self._states.get(at.owner, at.owner)
        found = [site for (space, _), sites in self._declared.items() if space == namespace for site in sites]
        if kind in FREE_KINDS:
            found += [site for site in self.sites() if site.mention.kind == kind]
        if kind not in ("State", "value"):
            found = [site for site in found if site.mention.kind == kind]
        if kind == "state" and owner not in ("", "*"):
            owners = self._pushers[owner] if at.has_left_owner else {owner}
            found = [site for site in found if site.mention.owner in owners]
        return found

    def mention_at(self, document: Document, offset: int) -> Mention | None:
        """The cursor may stand just after a name, unless another starts there."""
        near = [it for it in document.mentions(self.aliases) if it.token.start <= offset <= it.token.end]
        near = [it for it in near if not it.is_file]
        inside = [it for it in near if it.span[0] <= offset <= it.span[1]]
        return inside[-1] if inside else near[0] if len(near) == 1 and near[0].name == near[0].token.text else None

    def is_state(self, name: str) -> bool:
        return name in self._states
