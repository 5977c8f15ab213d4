"""Where ./dev web leaves what these tests and the benchmark use, and how they run programs."""

import contextlib
import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "build/web/package"
EXAMPLE = ROOT / "docs/examples/js"
STORY = ROOT / "docs/examples/guards"
VITE = ROOT / "build/tools/vite/node_modules/.bin/vite"
NATIVE_LIBRARY = Path(os.environ.get("MINDSTACK_LIB_DIR", ROOT / "build/release/capi"))


def run(*command: str | Path, cwd: Path | None = None) -> str:
    finished = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=600, check=False)
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return finished.stdout


@contextlib.contextmanager
def vite_serving(folder: Path) -> Iterator[str]:
    """Runs Vite's development server on loopback, and gives its address."""
    command = [str(VITE), "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        try:
            lines = (re.sub(r"\x1b\[\d+m", "", line) for line in server.stdout or ())
            yield next(found[0] for line in lines if (found := re.search(r"http://127\.0\.0\.1:\d+", line)))
        finally:
            server.terminate()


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
