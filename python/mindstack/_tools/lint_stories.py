"""Writes the stories of lint's findings as scenario files."""

import re
import shlex
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from .._values.errors import FileError
from .lint_reports import Finding

_LONGEST_NAME = 100


def _comment(text: str) -> str:
    return f"# {''.join(letter if letter.isprintable() else ' ' for letter in text)}\n"


def write_stories(findings: Sequence[Finding], folder: Path, files: Iterable[str]) -> list[Path]:
    """One file for each finding that has a scenario. `files` are all those that lint has read."""
    read = (Path(file) for file in files if Path(file).suffix.lower() != ".js" and Path(file).is_file())
    own_vocabularies = Path(__file__).parents[1] / "vocabularies"
    # Oolite names an AI in a subfolder by its way from AIs.
    homes = (each for path in read for each in path.parents if each == path.parent or each.name == "AIs")
    folders = [str(each) for each in dict.fromkeys(homes) if each != own_vocabularies]
    uses: Counter[str] = Counter()
    written = []
    for finding in findings:
        if not finding.scenario:
            continue
        name = re.sub(r"[^\w.]+", "_", f"{Path(finding.file).stem}.{finding.where}").strip(".")[:_LONGEST_NAME]
        # Some file systems take no notice of letter case.
        uses[name.lower()] += 1
        path = folder / (f"{name}.txt" if uses[name.lower()] == 1 else f"{name}-{uses[name.lower()]}.txt")
        # A machine in the finding's own folder must win over a namesake elsewhere.
        own = str(Path(finding.file).parent)
        nearest_first = sorted(folders, key=own.__ne__)
        command = ["mindstack", "trace", str(path), *(word for each in nearest_first for word in ("--path", each))]
        header = _comment(f"{finding.file}:{finding.line}: {finding.message}") + _comment(shlex.join(command))
        try:
            folder.mkdir(parents=True, exist_ok=True)
            path.write_text(header + finding.scenario, encoding="utf-8")
        except OSError as error:
            raise FileError(f"cannot write '{path}': {error.strerror}") from None
        written.append(path)
    return written
