"""Copy a scene into a new folder, to start from."""

import argparse
import shlex
import shutil
from pathlib import Path

from .._tools.sandbox import SHIPPED_SCENES, scene_files, scene_library, scene_path
from .._values.errors import ArgumentError, FileError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="it must be new or empty")
    parser.add_argument(
        "--from",
        dest="scene",
        metavar="SCENE",
        default="heist",
        help=f"a file, a folder, or one of {', '.join(SHIPPED_SCENES)} (default: heist)",
    )


def run(arguments: argparse.Namespace) -> int:
    folder: Path = arguments.folder
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise ArgumentError(f"'{folder}' is in the way; name a folder that is new or empty")
    if not scene_library(arguments.scene).names("scenes"):
        raise ArgumentError(f"'{arguments.scene}' has no 'scenes' section")
    source = scene_path(arguments.scene)
    root = source if source.is_dir() else source.parent
    copies = {folder / Path(name).relative_to(root): data for name, data in scene_files(source)}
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
    print(f"Edit, and see what changes: mindstack run {shlex.quote(str(folder))} --watch --html replay.html")
    return 0
