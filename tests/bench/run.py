"""Runs the C++ and the Python benchmarks, prints their figures, and can write them as one flat JSON object."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from python_bench import BENCHMARKS


def run_native(program: str, name: str) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "figures.json")
        status = subprocess.run([program, name, "--json", output], check=False).returncode
        if status != 0:
            sys.exit(status)
        return json.loads(output.read_text())


def run_python(name: str) -> dict[str, float]:
    figures = list(BENCHMARKS[name]())
    print(f"{name}, from Python")
    width = max(len(figure.name) for figure in figures)
    for figure in figures:
        print(f"  {figure.name:<{width}} {figure.value:>10.2f} {figure.unit:<3} {figure.meaning}", flush=True)
    return {figure.name: figure.value for figure in figures}


def main() -> None:
    program, *arguments = sys.argv[1:]
    native = subprocess.check_output([program, "--help"], text=True).rpartition(":")[2].split()
    known = sorted({*native, *BENCHMARKS})
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("names", metavar="NAME", nargs="*", help=f"of {', '.join(known)}; by default all")
    parser.add_argument("--json", metavar="FILE", type=argparse.FileType("w"))
    options = parser.parse_intermixed_args(arguments)
    for name in options.names:
        if name not in known:
            parser.error(f"there is no benchmark '{name}'; there are: {', '.join(known)}")
    figures: dict[str, float] = {}
    for name in dict.fromkeys(options.names or known):
        if name in native:
            figures |= run_native(program, name)
        if name in BENCHMARKS:
            figures |= run_python(name)
    if options.json:
        with options.json:
            options.json.write(json.dumps(figures, indent=2) + "\n")


if __name__ == "__main__":
    main()
