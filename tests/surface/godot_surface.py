"""The public members of the Godot addon's named classes. gdformat gives their declarations one shape."""

import re
from collections.abc import Iterator
from pathlib import Path

ADDON = Path(__file__).parents[2] / "capi/bindings/godot/addon"

MEMBER = re.compile(
    r"^(?P<help>(?:##.*\n)*)(?P<export>@export\w*(?:\(.*\))?\s)?"
    r"(?P<text>(?:static )?func [a-z_]\w*\((?:.|\n)*?\) -> .*(?=:$)|enum \w+ \{(?:.|\n)*?\}|(?:signal|var|const) .*)",
    re.MULTILINE,
)


def declarations() -> Iterator[tuple[str, bool]]:
    """Each as a line, and whether it has a comment for the editor's help."""
    for path in sorted(ADDON.rglob("*.gd")):
        source = path.read_text("utf-8")
        if not (header := re.search(r"class_name (\w+)\nextends (\w+)\n(##)?", source)):
            continue
        # Scenes name a script by its path.
        yield f"{header[1]} extends {header[2]}, in {path.relative_to(ADDON).as_posix()}", bool(header[3])
        for member in MEMBER.finditer(source[header.end() :]):
            text = re.sub(r"\(\s+|\s+\)", lambda it: it[0].strip(), " ".join(re.sub("#.*", "", member["text"]).split()))
            is_private = re.match(r"(?:static )?\w+ _", text)
            is_hook = path.parent.name == "scripting" and text.startswith("func") and member["help"]
            if text.startswith("enum") and not is_private:
                (name, _), *constants = re.findall(r"(\w+)(?: = (\d+))?", text)[1:]
                for index, (constant, number) in enumerate(constants):
                    yield f"{header[1]}: {name}.{constant} = {number or index}", bool(member["help"])
            elif is_hook or not is_private:
                yield f"{header[1]}: {'@export ' if member['export'] else ''}{text.rstrip(':')}", bool(member["help"])


def surface() -> set[str]:
    return {line for line, _ in declarations()}
