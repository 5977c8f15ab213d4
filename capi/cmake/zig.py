"""Makes the `ziglang` package from PyPI, a clang with its own C and C++ libraries, serve as CMake's compiler.

usage: zig.py TARGET FOLDER, to write the programs cc, c++, ar, ranlib and scan into FOLDER

`zig c++` refuses modules, and comes with no clang-scan-deps. So sources go to `zig clang`, the plain driver, with the
flags that `zig c++` would have given it. `zig c++` only links, and this file is the scanner.
"""

import importlib.util
import itertools
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

_DECLARATION = re.compile(r"^[ \t]*(export +)?(module|import) +([\w.:]+) *;", re.MULTILINE)
_KEPT_FLAGS = ("-D", "-nostdinc", "--no-default-config", "-mfloat-abi", "-mmacos")


def scan(command: list[str]) -> None:
    """Prints which module a compile command makes and which it imports, in the P1689 format that CMake reads."""
    place = command.index("-o") + 1
    preprocess = [word for word in (*command[:place], "-", *command[place + 1 :], "-E", "-P") if word != "-c"]
    done = subprocess.run(preprocess, stdout=subprocess.PIPE, encoding="latin-1", check=False)
    if done.returncode != 0:
        sys.exit(done.returncode)
    provides, imports, module = [], [], ""
    for export, word, name in _DECLARATION.findall(done.stdout):
        if word == "import":
            imports.append(module + name if name.startswith(":") else name)
        elif export or ":" in name:
            module = name.partition(":")[0]
            provides.append({"logical-name": name, "is-interface": bool(export)})
        else:
            module = name
            imports.append(name)
    requires = [{"logical-name": name} for name in dict.fromkeys(imports)]
    rule = {"primary-output": command[place], "provides": provides, "requires": requires}
    json.dump({"version": 1, "revision": 0, "rules": [rule]}, sys.stdout)


def flags_of(zig: Path, driver: str, target: str) -> list[str]:
    """The target, headers and macros that zig gives clang. How it prints them may change, so its version is pinned."""
    with tempfile.TemporaryDirectory() as scratch:
        probe = Path(scratch, "probe.c" if driver == "cc" else "probe.cpp")
        # Zig prints nothing for a source that it has compiled before.
        probe.write_text(f"int probe_{os.urandom(8).hex()};\n")
        command: list[str | Path] = [zig, driver, "-target", target, "-O2", "-c", probe, "-o", probe.with_suffix(".o")]
        # From its own folder zig names its headers by relative paths, which have no spaces.
        done = subprocess.run(
            command, cwd=zig.parent, env=os.environ | {"ZIG_VERBOSE_CC": "1"}, capture_output=True, text=True
        )
    if done.returncode != 0:
        sys.exit(f"zig cannot compile for {target}: {done.stderr.strip().splitlines()[0]}")
    words = next(line for line in done.stderr.splitlines() if " clang " in line).split()
    flags = []
    for word, following in itertools.pairwise(words):
        if word == "-isystem":
            flags += [word, str(zig.parent / following)]
        elif word == "-target":
            flags += [word, following]
        elif word.startswith(_KEPT_FLAGS) and word != "-DNDEBUG":
            flags.append(word)
    return flags


def write_programs(target: str, folder: Path) -> None:
    package = importlib.util.find_spec("ziglang")
    if package is None or package.origin is None:
        sys.exit(f"{sys.executable} has no ziglang package")
    zig = Path(package.origin).resolve().with_name("zig")
    run_zig = f"exec {shlex.quote(str(zig))}"
    programs = {tool: f'{run_zig} {tool} "$@"' for tool in ("ar", "ranlib")}
    programs["scan"] = f'exec {shlex.join([sys.executable, "-IS", str(Path(__file__).resolve())])} "$@"'
    for driver in ("cc", "c++"):
        compiling = f'{run_zig} clang {shlex.join(flags_of(zig, driver, target))} "$@"'
        # Zig builds its libc++ again for each set of link flags, which takes minutes. So they never vary.
        linking = f'{run_zig} {driver} -target {shlex.quote(target)} -O2 -s "$@"'
        programs[driver] = f"for word; do case $word in -c | -E) {compiling} ;; esac; done\n{linking}"
    folder.mkdir(parents=True, exist_ok=True)
    for name, script in programs.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)


if __name__ == "__main__":
    if "--" in sys.argv:
        scan(sys.argv[sys.argv.index("--") + 1 :])
    else:
        write_programs(sys.argv[1], Path(sys.argv[2]))
