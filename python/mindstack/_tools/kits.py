"""Finds the kits that a file asks for, and the user's copies of them."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .. import _core
from .._runtime.library import Library
from .._values.definitions import entries
from .._values.errors import Error
from .formats import convert


def place_of_copy(kit: str) -> Path:
    """The core takes the files of a folder whose path ends like this for a copy of the kit."""
    return Path("kits", kit)


def is_copy(folder: Path) -> bool:
    return folder.name in _core.kit_names() and folder.parts[-2:] == place_of_copy(folder.name).parts


def copy_of(kit: str) -> dict[Path, bytes]:
    """The files of a built-in kit, by their bare names."""
    return {Path(Path(name).name): data for name, data in _core.kit_files(kit)}


def kits_named_in(root: Mapping[str, Any]) -> list[str]:
    """What is not the name of a kit is passed over, and left for loading or lint to report."""
    asked = root.get("kits") if "mindstack" in root else None
    return [kit for kit in _core.kit_names() if kit in (asked if isinstance(asked, list) else [asked])]


def _copies(file: Path, kits: list[str]) -> list[Path]:
    return [copy for kit in kits if (copy := file.parent / place_of_copy(kit)).is_dir()]


def copies_beside(file: Path, data: bytes) -> list[Path]:
    """The folders beside a file that hold copies of the kits that it asks for. `data` is its content."""
    # Few files have any, and the others need not be parsed.
    if not _copies(file, _core.kit_names()):
        return []
    try:
        root = json.loads(convert(data, "json"))
    except Error:
        return []  # Loading it says why.
    return _copies(file, kits_named_in(entries(root)))


def library_beneath(file: Path, kits: list[str]) -> Library:
    """What a file builds on: the stock definitions, and those kits or their copies beside it."""
    library = Library(_copies(file, kits))
    for kit in kits:
        library.load_kit(kit)
    return library
