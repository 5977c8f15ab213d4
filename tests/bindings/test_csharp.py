"""The C# layer, on Mono and on current .NET. `./dev package` tries the packed packages."""

import doctest
import json
import re
import runpy
import shutil
import socket
import subprocess
import tarfile
from pathlib import Path

import pytest
from generate import read_headers
from installation import ROOT, Tools

HERE = Path(__file__).parent
LAYER = sorted(ROOT.glob("capi/bindings/csharp/*.cs"))
PACKAGING = ROOT / "capi/bindings/csharp/package"
MANUAL = ROOT / "docs/guide/csharp.md"
GUARDS = Tools.examples / "csharp/Guards.cs"


class Mono:
    def __init__(self, tools: Tools) -> None:
        self.tools = tools

    def compile(self, out: Path, *arguments: str | Path) -> None:
        self.tools.run("mcs", "-optimize", "-warnaserror", f"-out:{out}", *arguments)

    def command(self, program: Path) -> list[str | Path]:
        return ["mono", program]


class DotNet:
    """It calls the compiler itself, since MSBuild would take several times as long."""

    def __init__(self, tools: Tools) -> None:
        dotnet = shutil.which("dotnet", path=ROOT / "build/tools/dotnet/lib/dotnet") or shutil.which("dotnet")
        if not dotnet:
            pytest.skip("there is no .NET SDK; ./dev test installs one if it finds micromamba")
        self.tools, self.dotnet = tools, dotnet
        tools.environment |= {"DOTNET_CLI_TELEMETRY_OPTOUT": "1", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"}
        self.sdk = self.newest("--list-sdks", "")
        self.runtime = self.newest("--list-runtimes", "Microsoft.NETCore.App ")

    def newest(self, listing: str, prefix: str) -> Path:
        version, folder = re.findall(rf"^{prefix}(\S+) \[(.*)\]$", self.tools.run(self.dotnet, listing), re.M)[-1]
        return Path(folder, version)

    def compile(self, out: Path, *arguments: str | Path) -> None:
        """A library is for .NET Standard, as in both packages."""
        if "-target:library" in arguments:
            references = [self.sdk / "ref/netstandard.dll"]
        else:
            pack = max(self.sdk.parents[1].glob("packs/Microsoft.NETCore.App.Ref/*"), key=lambda it: it.stat().st_mtime)
            references = list(pack.glob("ref/*/*.dll"))
        compiler = [self.dotnet, self.sdk / "Roslyn/bincore/csc.dll", "-nologo", "-optimize", "-warnaserror"]
        self.tools.run(*compiler, f"-out:{out}", *(f"-r:{each}" for each in references), *arguments)

    def command(self, program: Path) -> list[str | Path]:
        options = {"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": self.runtime.name}}}
        program.with_suffix(".runtimeconfig.json").write_text(json.dumps(options))
        return [self.dotnet, program]


@pytest.fixture(scope="module", params=[Mono, DotNet])
def runtime(request: pytest.FixtureRequest, tools: Tools) -> Mono | DotNet:
    return request.param(tools)


@pytest.fixture(scope="module")
def layer(runtime: Mono | DotNet, tmp_path_factory: pytest.TempPathFactory) -> Path:
    """As an assembly. What is compiled against it gets no -unsafe, and so proves that a game needs none."""
    assembly = tmp_path_factory.mktemp("layer") / "Mindstack.dll"
    runtime.compile(assembly, "-target:library", "-unsafe", *LAYER)
    return assembly


@pytest.fixture(scope="module")
def runner(runtime: Mono | DotNet, layer: Path) -> list[str | Path]:
    program = layer.with_name("Runner.exe")
    runtime.compile(program, "-main:Runner", f"-r:{layer}", GUARDS, *HERE.glob("*.cs"))
    return runtime.command(program)


def test_the_csharp_layer(tools: Tools, runner: list[str | Path]) -> None:
    assert tools.run(*runner, "LayerTests", tools.story) == "garbage in 1199 frames: 0 bytes\n"


def test_batches_in_csharp(tools: Tools, runner: list[str | Path]) -> None:
    assert tools.run(*runner, "BatchTests") == "all passed\n"


@pytest.mark.parametrize("suite", ["CodeTests", "SafetyTests", "SavingTests", "ThreadTests"])
def test_a_suite_passes(tools: Tools, runner: list[str | Path], suite: str) -> None:
    assert tools.run(*runner, suite) == "all passed\n"


def test_the_world_and_its_recording(tools: Tools, runner: list[str | Path]) -> None:
    recording = tools.folder / "yard.recording"
    recording.unlink(missing_ok=True)
    assert tools.run(*runner, "WorldTests") == "all passed\n"
    assert all(text.encode() in recording.read_bytes() for text in ("MSTTRACE", "The yard", "Zoë", "A bell rings."))


def test_the_story_is_that_of_c(tools: Tools, runner: list[str | Path]) -> None:
    told_in_c = tools.run(tools.build_c(tools.examples / "c/guards.c"), tools.story)
    assert tools.run(*runner, "Guards", tools.story) == told_in_c


def test_the_debugger_opens_and_closes_its_port(debugger_tools: Tools, runner: list[str | Path]) -> None:
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [*runner, "DebuggedHost", str(taken.getsockname()[1])]
        printed = subprocess.check_output(command, env=debugger_tools.environment, input=b"\n", timeout=300)
    assert printed.endswith(b"\nticked\n")


@pytest.mark.parametrize("form", ["assembly", "loose sources"])
def test_a_unity_game_can_use_both_namespaces(tools: Tools, runtime: Mono | DotNet, layer: Path, form: str) -> None:
    """Player.cs has `using AOT; using Mindstack;`, and marks a method with MonoPInvokeCallback."""
    engine, program = layer.with_name("UnityEngine.dll"), layer.with_name("Player.exe")
    if not engine.exists():
        runtime.compile(engine, "-target:library", HERE / "unity/StandIn.cs")
    game = [HERE / "unity/Player.cs", tools.examples / "csharp/unity/GuardAndPlayer.cs", f"-r:{engine}"]
    runtime.compile(program, *game, *([f"-r:{layer}"] if form == "assembly" else ["-unsafe", *LAYER]))
    printed = tools.run(*runtime.command(program))
    assert "The guard is in Combat\n" in printed
    assert "warning" not in printed
    assert printed.endswith("The guard has reached the player.\n")


@pytest.mark.parametrize("page", [MANUAL, PACKAGING / "README.md"], ids=lambda page: page.name)
def test_a_page_is_one_program(debugger_tools: Tools, runtime: Mono | DotNet, layer: Path, page: Path) -> None:
    usings, statements, classes, shown = [], "", "", ""
    fenced = r"(?:`([\w.]+)`:\n\n)?^```(\w*)\n(.*?)^```$"
    for file, language, text in re.findall(fenced, page.read_text("utf-8"), re.M | re.S):
        if file:
            (debugger_tools.folder / file).write_text(text, "utf-8")
        elif language == "text":
            shown += text
        elif text.startswith("sealed class "):
            classes += text
        else:
            assert language == "csharp"
            usings += re.findall(r"^using [\w.]+;$", text, re.M)
            statements += re.sub(r"^using [\w.]+;$", "", text, flags=re.M)
    source, program = layer.with_name("Page.cs"), layer.with_name("Page.exe")
    source.write_text(f"{''.join(usings)} class Page {{ static void Main() {{\n{statements}}} }}\n{classes}", "utf-8")
    runtime.compile(program, f"-r:{layer}", source)
    printed = debugger_tools.run(*runtime.command(program))
    assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


def test_the_manual_lists_just_what_the_layer_leaves_out() -> None:
    written = "".join(path.read_text("utf-8") for path in LAYER if not path.name.startswith("Native"))
    declared = {name for header in read_headers() for name in header.functions}
    freed_by_handles = {name for name in declared if name.endswith(("_destroy", "_stop"))}
    unused = declared - freed_by_handles - set(re.findall(r"Native\w*\.(mst_\w+)", written))
    listed = re.findall(r"`(mst_[\w*]+)`", MANUAL.read_text("utf-8").partition("| Left out |")[2])
    expanded = {name for name in declared for each in listed if re.fullmatch(each.replace("*", ".*"), name)}
    assert unused == expanded - freed_by_handles


def test_every_native_callback_is_static_and_marked_for_il2cpp() -> None:
    addressed = 0
    for path in LAYER:
        text = path.read_text("utf-8")
        assert "GetFunctionPointerForDelegate" not in text or path.name == "Callback.cs"
        for kind, method in re.findall(r"Address<(Mst\w+)>\((\w+)\)", text):
            assert re.search(rf"\[MonoPInvokeCallback\(typeof\({kind}\)\)\]\s+(public )?static \w+ {method}\(", text)
            addressed += 1
    assert addressed > 30


@pytest.fixture
def natives(tmp_path: Path) -> Path:
    for runtime_id, name in (("win-x64", "{}.dll"), ("osx-arm64", "lib{}.dylib")):
        (tmp_path / "natives" / runtime_id).mkdir(parents=True)
        for library in ("mindstack", "mindstack_debugger"):
            (tmp_path / "natives" / runtime_id / name.format(library)).write_text(runtime_id)
    return tmp_path / "natives"


def pack_for_unity(version: str, natives: Path) -> dict[str, str]:
    runpy.run_path(str(PACKAGING / "unity.py"))["pack"](version, natives, natives.parent)
    with tarfile.open(natives.parent / f"com.mindstack.runtime-{version}.tgz") as archive:
        files = {each.name: archive.extractfile(each) for each in archive}
        return {name.removeprefix("package/"): file.read().decode() for name, file in files.items() if file}


def test_each_asset_of_the_unity_package_has_a_guid_that_lasts(natives: Path) -> None:
    files, later = pack_for_unity("1.2.3", natives), pack_for_unity("2.0.0", natives)
    metas = {name: text for name, text in files.items() if name.endswith(".meta")}
    assets = {*files.keys() - metas.keys(), "Runtime", "Plugins", "Plugins/win-x64"}
    assert {f"{name}.meta" for name in assets} <= metas.keys()
    assert {"LICENSE", "NOTICES.txt", *(f"Runtime/{path.name}" for path in LAYER)} <= assets
    assert len({re.findall(r"^guid: [0-9a-f]{32}$", text, re.M)[0] for text in metas.values()}) == len(metas)
    assert metas.items() <= later.items()
    assert "guid: 77f34a21eefd5189aaef0ac9134b67f0\n" in metas["Runtime/Mindstack.asmdef.meta"]
    assert "Standalone: Win64" in metas["Plugins/win-x64/mindstack.dll.meta"]
    assert "CPU: ARM64" in metas["Plugins/osx-arm64/libmindstack.dylib.meta"]
    manifest = json.loads(files["package.json"])
    assert manifest["version"] == "1.2.3"
    assert f"{manifest['samples'][0]['path']}/GuardAndPlayer.cs" in files


def test_packing_names_a_native_library_that_is_missing_or_misplaced(natives: Path) -> None:
    (natives / "win-x64/mindstack.dll").unlink()
    with pytest.raises(SystemExit, match=r"mindstack\.dll is missing"):
        pack_for_unity("1.2.3", natives)
    shutil.rmtree(natives / "win-x64")
    (natives / "windows").mkdir()
    with pytest.raises(SystemExit, match="windows is not named for one of linux-x64"):
        pack_for_unity("1.2.3", natives)
    assert not list(natives.parent.glob("*.tgz"))
