"""Packs the C# layer and the native libraries as a tarball for Unity's Package Manager.

usage: unity.py VERSION NATIVES OUT
"""

import gzip
import io
import json
import sys
import tarfile
import uuid
from pathlib import Path, PurePosixPath
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parents[3]
NAME = "com.mindstack.runtime"
SAMPLE = "Samples~/GuardAndPlayer"


class Platform(NamedTuple):
    """In Unity's words, but for the pattern of a library's file name."""

    system: str
    build_target: str
    processor: str
    file_name: str


PLATFORMS = {
    "linux-x64": Platform("Linux", "Linux64", "x86_64", "lib{}.so"),
    "win-x64": Platform("Windows", "Win64", "x86_64", "{}.dll"),
    "osx-arm64": Platform("OSX", "OSXUniversal", "ARM64", "lib{}.dylib"),
    "osx-x64": Platform("OSX", "OSXUniversal", "x86_64", "lib{}.dylib"),
}

_PLUGIN = """PluginImporter:
  serializedVersion: 2
  isPreloaded: 0
  isOverridable: 0
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {{}}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: {0.processor}
        DefaultValueInitialized: true
        OS: {0.system}
  - first:
      Standalone: {0.build_target}
    second:
      enabled: 1
      settings:
        CPU: {0.processor}
"""
_IMPORTERS = {
    ".asmdef": "AssemblyDefinitionImporter",
    ".cs": "MonoImporter",
    ".json": "PackageManifestImporter",
    ".md": "TextScriptImporter",
    ".txt": "TextScriptImporter",
}


def contents(version: str, natives: Path) -> dict[str, bytes]:
    """By their paths in the package."""
    manifest = {
        "name": NAME,
        "version": version,
        "displayName": "Mindstack",
        "description": "Game AI: stacks of States, machines, utility brains, behaviour trees and senses.",
        "unity": "2021.3",
        "license": "MIT",
        "dependencies": {"com.unity.modules.physics": "1.0.0"},  # The sample casts rays.
        "samples": [{"displayName": "Guard and player", "description": "A guard gives chase.", "path": SAMPLE}],
    }
    assembly = {"name": "Mindstack", "allowUnsafeCode": True, "noEngineReferences": True}
    sources = {path.name: path for path in (HERE / "README.md", CHECKOUT / "LICENSE", CHECKOUT / "NOTICES.txt")}
    sources |= {f"Runtime/{path.name}": path for path in HERE.parent.glob("*.cs")}
    sources |= {f"{SAMPLE}/{path.name}": path for path in CHECKOUT.glob("docs/examples/csharp/unity/*.cs")}
    sources |= _plugins(natives)
    files = {name: path.read_bytes() for name, path in sources.items()}
    for name, fields in (("package.json", manifest), ("Runtime/Mindstack.asmdef", assembly)):
        files[name] = f"{json.dumps(fields, indent=2)}\n".encode()
    return files | _metas([PurePosixPath(name) for name in files])


def _plugins(natives: Path) -> dict[str, Path]:
    plugins = {}
    for folder in natives.iterdir():
        if folder.name not in PLATFORMS:
            sys.exit(f"{folder} is not named for one of {', '.join(PLATFORMS)}")
        for library in ("mindstack", "mindstack_debugger"):
            path = folder / PLATFORMS[folder.name].file_name.format(library)
            if not path.is_file():
                sys.exit(f"{path} is missing")
            plugins[f"Plugins/{folder.name}/{path.name}"] = path
    if not plugins:
        sys.exit(f"{natives} has no native libraries")
    return plugins


def _metas(files: list[PurePosixPath]) -> dict[str, bytes]:
    """Unity cannot write them into a package, and ignores what has none. It does not look at a name that ends in ~."""
    folders = {folder for path in files for folder in path.parents if folder.name and not folder.name.endswith("~")}
    metas = {}
    for path in (*files, *folders):
        if path in folders:
            importer = "folderAsset: yes\nDefaultImporter:\n  externalObjects: {}\n"
        elif path.parts[0] == "Plugins":
            importer = _PLUGIN.format(PLATFORMS[path.parts[1]])
        else:
            importer = f"{_IMPORTERS.get(path.suffix, 'DefaultImporter')}:\n  externalObjects: {{}}\n"
        # Scenes refer to assets by GUID, so a file's must be the same in every release.
        guid = uuid.uuid5(uuid.NAMESPACE_URL, f"{NAME}/{path}").hex
        metas[f"{path}.meta"] = f"fileFormatVersion: 2\nguid: {guid}\n{importer}".encode()
    return metas


def pack(version: str, natives: Path, out: Path) -> None:
    """The same inputs give the same bytes."""
    files = contents(version, natives)
    with (
        gzip.GzipFile(out / f"{NAME}-{version}.tgz", "wb", mtime=0) as zipped,
        tarfile.open(fileobj=zipped, mode="w") as archive,
    ):
        for name, content in sorted(files.items()):
            entry = tarfile.TarInfo(f"package/{name}")
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))


if __name__ == "__main__":
    pack(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
