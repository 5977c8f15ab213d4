"""The public surface, as sorted lines in this folder. As a script, it prints what has changed and records that."""

import os
from collections.abc import Callable
from pathlib import Path

import command_surface
import cpp_surface
import files_surface
import godot_surface
import python_surface

FOLDER = Path(__file__).resolve().parent
BUILD = FOLDER.parents[1] / os.getenv("MINDSTACK_BUILD", "build/release")

SURFACES: dict[str, Callable[[], set[str]]] = {
    "command-line.txt": command_surface.surface,
    "cpp.txt": lambda: cpp_surface.surface(cpp_surface.flags_of(BUILD)),
    "files.txt": files_surface.surface,
    "godot.txt": godot_surface.surface,
    "python.txt": python_surface.surface,
}


def _lines(name: str) -> set[str]:
    return set((FOLDER / name).read_text("utf-8").splitlines())


def _errata(name: str, sign: str) -> set[str]:
    """The lines that errata.txt adds to a record (+) or takes from it (-)."""
    start = f"{name} {sign} "
    return {line.removeprefix(start) for line in _lines("errata.txt") if line.startswith(start)}


def differences(name: str, lines: set[str]) -> str:
    """Empty if `lines` are those recorded in the file `name`."""
    recorded = _lines(name) - _errata(name, "-") | _errata(name, "+")
    parts = {
        f"A BREAK: these lines of {name} are gone or changed, and users may rely on them:": recorded - lines,
        f"New in {name}; if it is to be public for good, record it with ./dev surface:": lines - recorded,
    }
    return "".join("\n  ".join([title, *sorted(found)]) + "\n" for title, found in parts.items() if found)


if __name__ == "__main__":
    for file, surface in SURFACES.items():
        present = surface()
        print(differences(file, present), end="")
        written = present - _errata(file, "+") | _errata(file, "-")
        (FOLDER / file).write_text("".join(f"{line}\n" for line in sorted(written)), "utf-8", newline="\n")
