"""Compares the C ABI of a header and its library with their baseline in this folder, or rewrites the baseline.

abidiff reads types from debug information, which a release build lacks. So the library is compared for its soname and
symbols, and the types come from a small library that defines the header's functions and does nothing else.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
_COMMON_OPTIONS = ["--no-architecture", "--no-show-locs", "--exported-interfaces-only"]
_ABIDIFF_FAILED = 3  # The two low bits of its exit code; the others tell of changes.


def run(*command: str | Path, folder: Path | None = None) -> str:
    return subprocess.run(command, cwd=folder, check=True, text=True, stdout=subprocess.PIPE).stdout


def baseline_of(header: Path) -> Path:
    return FOLDER / f"{header.stem}.abi"


def constants_file_of(header: Path) -> Path:
    """No function's type names the enums, so abidiff does not see them. A header with none has no such file."""
    return FOLDER / ("constants.txt" if header.stem == "mindstack" else f"{header.stem}_constants.txt")


def build_outline(header: Path, soname: str, folder: Path) -> Path:
    code = re.sub(r"^MST_\w*API ([^;]*);", r"\1 { __builtin_trap(); }", header.read_text(), flags=re.MULTILINE)
    (folder / "mindstack.c").write_text(code)
    link = f"-Wl,-soname,{soname},--version-script={FOLDER / 'exports.map'}"
    options = ["-std=c99", "-g", "-shared", "-fPIC", "-nostdlib", f"-I{header.resolve().parent}", link]
    run("gcc", *options, "mindstack.c", "-o", "outline.so", folder=folder)
    return folder / "outline.so"


def constants(header: Path) -> list[str]:
    return re.findall(r"\bMST_\w+ = \w+", header.read_text())


def abidiff(baseline: Path, library: Path) -> str:
    # Without --harmless, it would let two fields of one type change places, or a field change its sign.
    options = [*_COMMON_OPTIONS, "--harmless", "--no-default-suppression"]
    result = subprocess.run(["abidiff", *options, baseline, library], text=True, stdout=subprocess.PIPE, check=False)
    if result.returncode & _ABIDIFF_FAILED:
        raise subprocess.CalledProcessError(result.returncode, "abidiff")
    return result.stdout if result.returncode else ""


def differences(header: Path, outline: Path, stripped_library: Path) -> str:
    baseline, recorded = baseline_of(header), constants_file_of(header)
    if not baseline.exists():
        return f"== There is no baseline for {header.name}\n"
    old, new = set(recorded.read_text().splitlines() if recorded.exists() else []), set(constants(header))
    lines = [f"was: {each}\n" for each in sorted(old - new)] + [f"now: {each}\n" for each in sorted(new - old)]
    parts = {
        "constants": "".join(lines),
        "header": abidiff(baseline, outline),
        "library": abidiff(baseline, stripped_library),
    }
    return "".join(f"== In the {name}\n{report}" for name, report in parts.items() if report)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("header", type=Path)
    parser.add_argument("library", type=Path)
    parser.add_argument("--rewrite", action="store_true", help="after printing the differences, accept them")
    arguments = parser.parse_args()
    header = arguments.header
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # A debug build names its functions without their types, which would read as changes.
        run("strip", "--strip-debug", arguments.library, "-o", folder / "library.so")
        soname = run("objdump", "-p", folder / "library.so").partition("SONAME")[2].split()[0]
        outline = build_outline(header, soname, folder)
        report = differences(header, outline, folder / "library.so")
        print(report, end="")
        if not arguments.rewrite:
            return 1 if report else 0
        no_paths = ["--no-corpus-path", "--no-comp-dir-path", "--type-id-style", "hash"]
        baseline_of(header).write_text(run("abidw", *_COMMON_OPTIONS, *no_paths, outline))
        if lines := "".join(f"{each}\n" for each in constants(header)):
            constants_file_of(header).write_text(lines)
        else:
            constants_file_of(header).unlink(missing_ok=True)
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, subprocess.CalledProcessError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
