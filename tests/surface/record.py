"""The public surface, as sorted lines in this folder. As a script, it prints what has changed and records that."""

from pathlib import Path

import command_surface
import cpp_surface
import files_surface
import python_surface

FOLDER = Path(__file__).resolve().parent
MODULES = FOLDER.parents[1] / "modules"


def read_sources():
    return {path.relative_to(MODULES).as_posix(): path.read_text("utf-8") for path in MODULES.glob("*/*.cpp*")}


SURFACES = {
    "command-line.txt": command_surface.surface,
    "cpp.txt": lambda: cpp_surface.surface(read_sources()),
    "files.txt": lambda: files_surface.surface(read_sources()),
    "python.txt": python_surface.surface,
}


def differences(name, lines):
    """Empty if `lines` are those recorded in the file `name`."""
    recorded = set((FOLDER / name).read_text("utf-8").splitlines())
    parts = {
        f"A BREAK: these lines of {name} are gone or changed, and users may rely on them:": recorded - lines,
        f"New in {name}; if it is to be public for good, record it with ./dev surface:": lines - recorded,
    }
    return "".join("\n  ".join([title, *sorted(found)]) + "\n" for title, found in parts.items() if found)


if __name__ == "__main__":
    for file, surface in SURFACES.items():
        present = surface()
        print(differences(file, present), end="")
        (FOLDER / file).write_text("".join(f"{line}\n" for line in sorted(present)), "utf-8", newline="\n")
