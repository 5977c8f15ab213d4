"""What turns docs/ into a site. `./dev docs` runs MkDocs with mkdocs.yml, which names hooks.py."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
