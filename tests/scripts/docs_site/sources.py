"""Pages for the files and folders that the manual links to, so that the site needs no copy of the repository."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from pygments.lexers import find_lexer_class_for_filename

from . import ROOT
from .writing import fenced, prose

DOCS = ROOT / "docs"
IMAGES = (".png", ".svg")
# A larger folder, such as a fuzzer's corpus, is listed without a page for each file.
_MOST_FILES_SHOWN = 60
_BUILD_OUTPUT = ("__pycache__", "node_modules", "target", "obj", "bin")
_LANGUAGES = {".cppm": "cpp", ".h": "c", ".gd": "gdscript", ".csproj": "xml", ".lock": "toml"}


def is_in_the_manual(path: Path) -> bool:
    """Whether MkDocs takes the file from docs/ by itself."""
    return path.is_relative_to(DOCS) and path.suffix in (".md", *IMAGES)


def place_of(path: Path) -> str:
    """The name by which MkDocs knows the page, or the picture, that shows `path`."""
    if is_in_the_manual(path):
        return path.relative_to(DOCS).as_posix()
    if path.suffix == ".ipynb":
        return f"notebooks/{path.stem}.md"
    name = Path("source", path.relative_to(ROOT)).as_posix()
    return f"{name}/index.md" if path.is_dir() else name if path.suffix in IMAGES else f"{name}.md"


def page_of(path: Path) -> str:
    """Markdown whose links are relative to `path`, or start in it if it is a folder."""
    if path.suffix == ".ipynb":
        return _notebook(path)
    hidden_from_search = "---\nsearch:\n  exclude: true\nhide: [toc]\n---\n"
    if path.suffix == ".md":
        return hidden_from_search + path.read_text("utf-8")
    body = _listing(path) if path.is_dir() else _code(path)
    where = f"`{path.relative_to(ROOT).as_posix()}` in the source tree."
    return f"{hidden_from_search}# {prose(path.name)}\n\n{where}\n\n{body}\n"


def _text_of(path: Path) -> str | None:
    try:
        text = path.read_text("utf-8")
    except UnicodeDecodeError:
        return None
    return None if "\0" in text else text


def _code(path: Path) -> str:
    text = _text_of(path)
    if text is None:
        return "This file is not text."
    lexer = find_lexer_class_for_filename(path.name)
    return fenced(_LANGUAGES.get(path.suffix, lexer.aliases[0] if lexer else "text"), text, 'linenums="1"')


def _entries(folder: Path) -> list[Path]:
    return sorted(it for it in folder.iterdir() if not it.name.startswith(".") and it.name not in _BUILD_OUTPUT)


def _files_under(folder: Path) -> Iterator[Path]:
    for entry in _entries(folder):
        yield from _files_under(entry) if entry.is_dir() else [entry]


def _listing(folder: Path) -> str:
    files = list(_files_under(folder))
    if len(files) > _MOST_FILES_SHOWN:
        names = "\n".join(f"- `{entry.name}{'/' * entry.is_dir()}`" for entry in _entries(folder))
        return f"This folder holds {len(files):,} files, which the site does not show.\n\n{names}"
    lines = []
    for file in files:
        name = Path(os.path.relpath(file, folder)).as_posix()
        lines.append(f"- `{name}`" if _text_of(file) is None else f"- [`{name}`]({quote(name)})")
    return "\n".join(lines)


def _notebook(path: Path) -> str:
    cells = [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(path.read_text("utf-8"))["cells"]]
    opening, *rest = (text if kind == "markdown" else fenced("python", text) for kind, text in cells)
    download = (
        "This page shows a Jupyter notebook without its output. "
        f'<a href="{quote(path.name)}" download>Download it</a>, '
        "and [run it](../guide/notebooks.md) to see the pictures and the replays."
    )
    return "\n\n".join([opening, download, *rest]) + "\n"
