"""What a definitions file, a scene or a scenario may say.

The stock names and the lint rules are asked of the library. It has no call that lists the rest, so that is read from
the tables in the source of its readers.
"""

import re

import mindstack as ms
from mindstack._tools.scenario import USAGES

_STRINGS = r'((?:\s*"[^"]*",?)+)\s*'
_SECTIONS = ("archetypes", "brains", "factions", "flows", "ladders", "machines", "packs", "states", "stimuli", "tasks")

# What the words are, the start of the paths that have them, and a pattern whose group holds them as string literals.
_TABLES = [
    (
        "command",
        "commands/builtins.cpp",
        r'(?:\{|\w\(\s*)("[a-z]\w+(?::[^"]*)?"),\s*(?:\[|compile_|end_state|[A-Z]\w+::|true|false)',
    ),
    ("command of a Brain", "brain/state.cpp", r'("[a-z]\w+: [A-Z][^"]*")'),
    ("command of a Machine", "machine/linking.cpp", r'\{("[a-z]\w+(?::[^"]*)?"), (?:\[|compile_)'),
    ("operator of compare:", "commands/builtins.cpp", rf"operators\{{{_STRINGS}\}}"),
    ("stance", "agents/records.cppm", r"stance_\w*words\{([^}]*)\}"),
    ("curve", "brain/curve.cpp", r'\{("\w+"), \{'),
    ("input of a Brain", "brain/compile.cpp", r'\{("[\w.]+"), InputSource::'),
    ("prefix of an input", "brain/compile.cpp", r'_prefix = ("[^"]+")'),
    ("key of a ship", "world/catalog.cpp", r'entry\.key == ("\w+")'),
    ("built-in message or state", ("commands/", "machine/", "mind/", "brain/"), r'("[A-Z][A-Z_]{3,}")'),
    ("outcome of a task", "mind/blueprint.cppm", rf"task_outcomes\[\] = \{{{_STRINGS}\}}"),
    ("word of the stock States", "stock/", r"constexpr Name ([^;]*);"),
]


def _literals(text):
    return re.findall(r'"([^"]*)"', text)


def _keys(source):
    """From each `Fields`, which is given its dictionary's name for messages and all the keys that it may have."""
    for match in re.finditer(rf"(\bwhat|\"[^\"\n]*\")[^\"{{}};]*,\s*found_?,\s*\{{{_STRINGS}\}}", source):
        before, title = source[: match.start()], match[1]
        if cases := re.search(r"(?:case CurveType::\w+:\s*)+return \{value, $", before):
            titles = [f"{name} curve" for name in re.findall(r"CurveType::(\w+)", cases[0])]
        else:
            words = _literals(re.findall(r"what = cat\((.*)", before)[-1] if title == "what" else title)
            titles = [re.sub(r"^(an?|the) ", "", " ".join(re.findall(r"\w+(?:'s)?", " ".join(words))))]
        yield from (f"key of {title}: {key}" for title in titles for key in _literals(match[2]))
    for key, choices in re.findall(rf'fields\.choice\("(\w+)",\s*\{{{_STRINGS}\}}', source):
        yield from (f"choice of {key}: {choice}" for choice in _literals(choices))


def _stock():
    library = ms.Library()
    for section in _SECTIONS:
        yield from (f"stock {section}: {name}" for name in library.names(section))


def surface(sources):
    """`sources` has the text of each file, by its path under modules/."""
    lines = {*_stock(), *(f"lint rule: {rule}" for rule in ms._core.lint_rules())}
    lines |= {f"line of a scenario: {verb} {usage}" for verb, usage in USAGES.items()}
    for path, commented in sources.items():
        source = re.sub(r"(^|\s)///? .*", "", commented, flags=re.MULTILINE)
        lines.update(_keys(source))
        lines.update(f"tuning key: {key} = {n}" for key, n in re.findall(r'(\w+)\{"\1", ([\d.]+)\}', source))
        for title, paths, pattern in _TABLES:
            found = re.findall(pattern, source) if path.startswith(paths) else []
            lines.update(f"{title}: {word}" for text in found for word in _literals(text))
    return lines
