"""Rows as a notebook shows them."""

import html
import importlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any


def html_table(header: Iterable[str], rows: Iterable[Iterable[str]], caption: str) -> str:
    def row(cells: Iterable[str], tag: str) -> str:
        return f"<tr>{''.join(f'<{tag}>{html.escape(cell)}</{tag}>' for cell in cells)}</tr>"

    body = "".join(row(cells, "td") for cells in rows)
    return f"<table><caption>{html.escape(caption)}</caption><thead>{row(header, 'th')}</thead>{body}</table>"


def import_pandas() -> Any:
    try:
        return importlib.import_module("pandas")
    except ImportError as error:
        raise ImportError("a DataFrame needs pandas: pip install pandas", name="pandas") from error


def data_frame(rows: Sequence[Mapping[str, Any]], columns: Sequence[str]) -> Any:
    return import_pandas().DataFrame(list(rows), columns=list(columns))
