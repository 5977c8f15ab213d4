"""Puts Godot projects together from the sources and the built libraries, and runs Godot in them.

As a program it serves ./dev: `play`, `edit` and `bench` run a project in build/godot, and `zip` packs the addon.
"""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
SOURCES = ROOT / "capi/bindings/godot"
DEMO = SOURCES / "demo"
LINUX_LIBRARIES = ROOT / "build/release/capi/bindings/godot"
WINDOWS_LIBRARIES = ROOT / "build/cross/windows/capi/bindings/godot"
GODOT = os.environ.get("GODOT", str(ROOT / "build/godot/root/usr/bin/godot"))
ADDON = "addons/mindstack"

# Godot goes on after an error, and reports leaks as it ends, so its exit status does not tell all.
TROUBLE = re.compile(
    r"^\s*(SCRIPT ERROR|ERROR|WARNING)|leaked|still in use|Orphan StringName|handle_crash", re.MULTILINE
)


def addon_files(*library_folders):
    """Each file of the addon, by its path in a project."""
    files = {path.relative_to(SOURCES / "addon").as_posix(): path for path in (SOURCES / "addon").rglob("*")}
    files |= {name: ROOT / name for name in ("LICENSE", "NOTICES.txt")}
    for folder in library_folders:
        libraries = [path for path in folder.glob("mindstack.*") if path.suffix in (".so", ".dll")]
        assert len(libraries) == 2, f"{folder} should have a debug and a release library; run ./dev godot"
        files |= {f"bin/{path.name}": path for path in libraries}
    return {f"{ADDON}/{name}": path for name, path in sorted(files.items()) if path.is_file()}


def uid_of(name):
    """Scenes name scripts by these, so each release must give the same. Godot reads the letters as a number."""
    return "uid://b" + "".join(chr(ord("a") + byte % 25) for byte in hashlib.sha256(name.encode()).digest()[:12])


def write_zip(path, *library_folders):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, source in addon_files(*library_folders).items():
            archive.write(source, name)
            if name.endswith((".gd", ".gdextension")):
                archive.writestr(f"{name}.uid", f"{uid_of(name)}\n")
    return path


def run(folder, *arguments, timeout=120, home=None):
    """Godot's settings and saves go in `home`, or beside the project, so that runs leave the user's own alone."""
    home = Path(home or f"{folder}-home")
    environment = os.environ | {f"XDG_{kind}_HOME": str(home / kind) for kind in ("CONFIG", "DATA", "CACHE")}
    environment["GODOT_SILENCE_ROOT_WARNING"] = "1"
    command = [GODOT, "--headless", "--path", folder, *arguments]
    return subprocess.run(
        command,
        env=environment,
        timeout=timeout,
        check=False,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )


def run_cleanly(folder, *arguments, **options):
    """Returns the output, which has no error, warning or leak."""
    result = run(folder, *arguments, **options)
    assert result.returncode == 0 and not TROUBLE.search(result.stdout), f"status {result.returncode}\n{result.stdout}"
    return result.stdout


def copy_project(folder, *sources):
    """A project with the addon, and with the contents of the `sources` folders, the later on top."""
    folder = Path(folder)
    for source in sources:
        shutil.copytree(source, folder, dirs_exist_ok=True)
    for name, source in addon_files(LINUX_LIBRARIES).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(source, folder / name)
    return folder


def make_project(folder, *sources):
    """The same, imported."""
    folder = copy_project(folder, *sources)
    run_cleanly(folder, "--import")
    return folder


def main(chore, *arguments):
    if chore == "zip":
        version = re.search(r'version="(.*)"', (SOURCES / "addon/plugin.cfg").read_text())[1]
        print(write_zip(ROOT / f"dist/mindstack-godot-{version}.zip", LINUX_LIBRARIES, WINDOWS_LIBRARIES))
    elif chore == "bench":
        folder = make_project(ROOT / "build/godot/bench", HERE / "bench")
        result = run(folder, "--fixed-fps", "60", "--no-header", "-s", "bench.gd", timeout=None)
        # The alarm in the large crowd overfills inboxes, which is reported as warnings.
        print(re.sub(r"^WARNING: Mindstack.*\n( +.*\n)*", "", result.stdout, flags=re.MULTILINE))
        sys.exit(result.returncode)
    else:
        folder = make_project(ROOT / "build/godot/demo", DEMO)
        os.execv(GODOT, [GODOT, "--path", folder, *(["--editor"] if chore == "edit" else []), *arguments])


if __name__ == "__main__":
    main(*sys.argv[1:])
