"""Writes the JSON Schema, the table of the language and the TextMate grammar. `./dev editors` runs it.

Keys, types, ranges and commands come from the built parser, and descriptions from the manual's tables. Only what
neither can tell is written here: see dictionaries.py.
"""

import json
from pathlib import Path

from .grammar import make_grammar
from .language import make_language
from .schema import make_schema

FOLDER = Path(__file__).parents[3] / "python/mindstack/editors"


def generated_files() -> dict[Path, str]:
    schema, language = make_schema(), make_language()
    contents = {
        "mindstack.schema.json": schema,
        "language.json": language,
        "mindstack.tmLanguage.json": make_grammar(schema, language),
    }
    return {FOLDER / name: json.dumps(it, indent=1, ensure_ascii=False) + "\n" for name, it in contents.items()}
