import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class Tools:
    """Builds and runs programs in each language, against the library as installed in a folder of its own."""

    root = ROOT
    examples = ROOT / "docs/examples"
    story = examples / "guards"

    def __init__(self, folder):
        self.folder = folder
        self.header = folder / "include/mindstack.h"
        self.environment = dict(os.environ)
        self.run(
            "cmake",
            "--install",
            ROOT / os.getenv("MINDSTACK_BUILD", "build/release"),
            "--component",
            "c",
            "--prefix",
            folder,
        )
        (self.library,) = folder.rglob("libmindstack.so")
        self.debugger_header = self.header.with_name("mindstack_debugger.h")
        self.debugger_library = self.library.with_name("libmindstack_debugger.so")
        self.environment.pop("MINDSTACK_LIBRARY", None)
        self.environment |= {
            "LD_LIBRARY_PATH": str(self.library.parent),
            "PKG_CONFIG_PATH": str(self.library.parent / "pkgconfig"),
            "MINDSTACK_LIB_DIR": str(self.library.parent),
            "CARGO_TARGET_DIR": str(folder / "target"),
            "LUA_PATH": f"{ROOT}/capi/bindings/lua/?.lua",
            "PYTHONPATH": str(ROOT / "python"),
            # The system's Rust comes first, since Debian's is the oldest that the crate supports.
            "PATH": os.pathsep.join([os.defpath, os.environ["PATH"]]),
        }

    def run(self, *command):
        environment = self.environment
        result = subprocess.run(command, env=environment, cwd=self.folder, capture_output=True, text=True, timeout=300)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def build_c(self, source):
        program = self.folder / source.stem
        flags = self.run("pkg-config", "--cflags", "--libs", "mindstack").split()
        strict = ["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]
        self.run("gcc", *strict, "-O2", "-ffp-contract=off", source, *flags, "-lm", "-o", program)
        return program

    def build_csharp(self, main: str, sources: list[Path]) -> Path:
        layer = sorted(ROOT.glob("capi/bindings/csharp/*.cs"))
        self.run("mcs", "-unsafe", "-optimize", "-warnaserror", f"-main:{main}", f"-out:{main}.exe", *sources, *layer)
        return self.folder / f"{main}.exe"

    def run_csharp(self, main, sources, *arguments):
        return self.run("mono", self.build_csharp(main, sources), *arguments)

    def cargo(self, command, crate, *arguments):
        return self.run("cargo", command, "--offline", "--locked", "--manifest-path", crate / "Cargo.toml", *arguments)
