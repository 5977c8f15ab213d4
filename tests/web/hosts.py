"""Where ./dev web leaves what these tests and the benchmark use, and how they run programs."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "build/web/package"
EXAMPLE = ROOT / "docs/examples/js"
STORY = ROOT / "docs/examples/guards"
NATIVE_LIBRARY = Path(os.environ.get("MINDSTACK_LIB_DIR", ROOT / "build/release/capi"))


def run(*command: str | Path, cwd: Path | None = None) -> str:
    finished = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=600, check=False)
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return finished.stdout


def build_native(source: Path, folder: Path) -> Path:
    program = folder / source.stem
    options = ["-std=c99", "-O2", "-ffp-contract=off", "-Wall", "-Werror", f"-I{ROOT}/capi/include"]
    run(
        "gcc",
        *options,
        source,
        f"-L{NATIVE_LIBRARY}",
        f"-Wl,-rpath,{NATIVE_LIBRARY}",
        "-lmindstack",
        "-lm",
        "-o",
        program,
    )
    return program
