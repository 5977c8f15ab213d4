"""What `import mindstack;` and `import mindstack.sandbox;` export.

It is read from the text of the module interfaces, so it needs no compiler, and is the same under each.
"""

import re
from collections import defaultdict
from typing import NamedTuple

_UMBRELLA, _SANDBOX = "mindstack/mindstack.cppm", "sandbox/sandbox.cppm"
_HIDDEN = "NOT_PUBLIC"
_LITERAL = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)'"""
_TEMPLATE = r"(?:template <[^{};]*?> )?"
_TYPE = re.compile(rf"{_TEMPLATE}(enum class|class|struct) (\w+)(?: final)?(?: : (.*))?")
_SCOPE = re.compile(rf"(?:^|\s)(?:namespace|{_TEMPLATE}(?:class|struct|enum class))\b[^()=]*$")


class Declaration(NamedTuple):
    head: str
    body: str | None
    """Of a namespace or a type. A function's is left out."""


def _without_comments(source):
    def replace(match):
        return match[1] or (f" {_HIDDEN} " if match[0].startswith("/// Not public") else " ")

    return re.sub(rf"({_LITERAL})|//[^\n]*|/\*.*?\*/|^#[^\n]*", replace, source, flags=re.DOTALL | re.MULTILINE)


def _outermost(text):
    """Each semicolon, comma and pair of brackets that is in no bracket: its first character, start and end."""
    depth = start = 0
    for match in re.finditer(rf"{_LITERAL}|[(){{}};,]", text):
        if match[0] in "({":
            start, depth = match.start() if depth == 0 else start, depth + 1
        elif match[0] in ")}":
            depth -= 1
            if depth == 0:
                yield text[start], start, match.end()
        elif depth == 0 and match[0] in ";,":
            yield match[0], match.start(), match.end()


def _declarations(text):
    begin = 0
    for mark, start, end in _outermost(text):
        if mark not in ";{":
            continue
        head = " ".join(text[begin:start].split())
        is_scope = mark == "{" and _SCOPE.search(head)
        # The braces of a field's default, or of a constructor's initializer, end nothing.
        if mark == ";" or is_scope or not (_is_field(head) or text[end:].lstrip().startswith((",", "{"))):
            begin = end
            if head:
                yield Declaration(re.sub(r"\) : .*", ")", head), text[start + 1 : end - 1] if is_scope else None)


def _name(head):
    if kind := _TYPE.fullmatch(head):
        return kind[2]
    return re.search(r"(\w+)(?:\(| =|\[|\{|$)", re.sub(f"^{_TEMPLATE}", "", head))[1]


def _exports(source):
    for outer in _declarations(_without_comments(source)):
        if outer.head.endswith("namespace mindstack"):
            for head, body in _declarations(outer.body):
                is_exported = outer.head.startswith("export ") or head.startswith("export ")
                is_forward = body is None and _TYPE.fullmatch(head)
                if is_exported and not is_forward and not head.startswith("namespace "):
                    yield Declaration(head.removeprefix("export ").replace("inline ", ""), body)


def _split_at_commas(text):
    # A comma between angle brackets separates nothing.
    cuts = [at for mark, at, _ in _outermost(text) if mark == "," and text.count("<", 0, at) <= text.count(">", 0, at)]
    parts = [text[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(text)], strict=True)]
    return [" ".join(part.split()) for part in parts if part.strip()]


def _is_field(head):
    declarator = re.sub(r"<.*>", "", head.partition(" = ")[0])
    return "(" not in declarator and not re.search(r"\b(using|static|friend|operator)\b", declarator)


def _describe(scope, declaration, private_types):
    """Fields and enumerators are numbered, since code may depend on their order."""
    head, body = declaration
    yield f"{scope}: {head}"
    if body is None:
        return
    keyword, name, _ = _TYPE.fullmatch(head).groups()
    scope = f"{scope}::{name}"
    if keyword == "enum class":
        yield from (f"{scope}: enumerator {at:02}: {each}" for at, each in enumerate(_split_at_commas(body)))
        return
    is_public, fields = keyword == "struct", []
    for member, inside in _declarations(body):
        if label := re.match(r"(public|protected|private): (.*)", member):
            is_public, member = label[1] == "public", label[2]
        member = member.replace("inline ", "")
        takes_private_type = re.match(rf"(explicit )?{name}\(", member) and private_types & _words(member)
        inherits_constructors = re.fullmatch(r"using (\w+)::\1", member)
        if not is_public or _HIDDEN in member or takes_private_type or inherits_constructors:
            continue
        if inside is None and _is_field(member):
            first, *others = _split_at_commas(member)
            kind = first.partition(" = ")[0].rpartition(" ")[0]
            fields += [first, *(f"{kind} {other}" for other in others)]
        else:
            yield from _describe(scope, Declaration(member, inside), private_types)
    yield from (f"{scope}: field {at:02}: {field}" for at, field in enumerate(fields))


def _words(text):
    return set(re.findall(r"\w+", re.sub(_LITERAL, "", text)))


def surface(sources):
    """`sources` has the text of each file, by its path under modules/."""
    known, public = defaultdict(list), set()
    for path, source in sources.items():
        for declaration in _exports(source) if path.endswith(".cppm") else ():
            if path == _UMBRELLA and declaration.head.startswith("using mindstack::"):
                public.add(_name(declaration.head))
            else:
                known[name := _name(declaration.head)].append(declaration)
                public |= {name} if path in (_UMBRELLA, _SANDBOX) else set()
    assert public <= known.keys(), f"found no declaration of {public - known.keys()}"
    # The members of a base are public even where its name is not.
    kinds = [_TYPE.fullmatch(head) for name in public for head, _ in known[name]]
    bases = {word for kind in kinds if kind for word in _words(kind[3] or "")} & known.keys() - public
    private_types = {name for name in known.keys() - public - bases if known[name][0].body is not None}

    def describe(names):
        return {line for name in names for each in known[name] for line in _describe("mindstack", each, private_types)}

    lines = describe(public | bases)
    # So are the constants and concepts that a signature names.
    named = _words(" ".join(lines)) & known.keys() - public
    return lines | describe(name for name in named if re.search(r"\bconcept\b|^constexpr [^(]*=", known[name][0].head))
