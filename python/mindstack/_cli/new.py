"""Copy a scene or a kit into a new folder, to start from.

A scene comes with a copy of each kit that it uses, in kits/NAME, which stands in for the built-in one.
"""

import argparse
import shlex
import shutil
from pathlib import Path

from .. import _core
from .._tools.kits import copy_of, place_of_copy
from .._tools.sandbox import SHIPPED_SCENES, scene_files, scene_library, scene_path
from .._values.errors import ArgumentError, FileError


class _Default(str):
    """A flag's value that the user did not give."""

    __slots__ = ()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="it must be new or empty")
    parser.add_argument(
        "--from",
        dest="scene",
        default=_Default("heist"),
        metavar="SCENE",
        help=f"a file, a folder, or one of {', '.join(SHIPPED_SCENES)} (default: heist, unless --kit is given)",
    )
    parser.add_argument("--kit", metavar="NAME", help=f"copy a kit's files: one of {', '.join(_core.kit_names())}")


def _files_of_scene(scene: str, further_kit: str | None) -> dict[Path, bytes]:
    """By their paths in the new folder."""
    library = scene_library(scene)
    if not library.names("scenes"):
        raise ArgumentError(f"'{scene}' has no 'scenes' section")
    source = scene_path(scene)
    root = source if source.is_dir() else source.parent
    files = {Path(name).relative_to(root): data for name, data in scene_files(source)}
    for kit in library.names("kits") + ([] if further_kit is None else [further_kit]):
        place = place_of_copy(kit)
        # The scene may have a copy of its own already, with its author's edits.
        if not any(path.parent.parts[-2:] == place.parts for path in files):
            files |= {place / name: data for name, data in copy_of(kit).items()}
    return files


def run(arguments: argparse.Namespace) -> int:
    folder: Path = arguments.folder
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise ArgumentError(f"'{folder}' is in the way; name a folder that is new or empty")
    if isinstance(arguments.scene, _Default) and arguments.kit is not None:
        files = copy_of(arguments.kit)
        advice = f"Edit, and load the folder in place of the kit. Check it: mindstack lint {shlex.quote(str(folder))}"
    else:
        files = _files_of_scene(str(arguments.scene), arguments.kit)
        advice = f"Edit, and see what changes: mindstack run {shlex.quote(str(folder))} --watch --html replay.html"
    copies = {folder / name: data for name, data in files.items()}
    existed = folder.exists()
    try:
        for path, data in copies.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
    except OSError as error:
        if not existed:
            shutil.rmtree(folder, ignore_errors=True)
        raise FileError(f"cannot write in '{folder}': {error.strerror}") from None
    print(*(f"Wrote {path}" for path in copies), sep="\n")
    print(advice)
    return 0
