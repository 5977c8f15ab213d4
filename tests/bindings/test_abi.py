import re
import subprocess
import sys
from pathlib import Path

import pytest
from installation import Tools

SOCKET_FUNCTION = re.compile(
    r"_*(socket(pair)?|bind|listen|connect|accept4?|shutdown|(send|recv)(to|from|m?msg)?|[gs]etsockopt"
    r"|get(sock|peer)name|get(addr|name)info|gethostby\w+)(_chk)?"
)
RUNTIME = re.compile(r"(libstdc\+\+|libgcc_s|libm|libc|libpthread|ld-linux[^.]*)\.so.*")


def compare(tools, header, library):
    script = tools.root / "capi/abi/baseline.py"
    return subprocess.run([sys.executable, script, header, library], capture_output=True, text=True, timeout=120)


def test_the_installed_library_matches_the_baseline(tools):
    result = compare(tools, tools.header, tools.library)
    assert result.returncode == 0, f"{result.stdout}{result.stderr}If old programs still work, run ./dev surface"


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("    float z;\n", "    float z;\n    float w;\n", "mst_vec3"),
        ("    float x;\n    float y;\n", "    float y;\n    float x;\n", "mst_vec3"),
        ("    uint16_t kind;", "    int16_t kind;", "mst_command"),
        ("    const uint64_t* target_keys;\n", "", "mst_input_batch"),
        ("mst_world* world, double dt", "mst_world* world, float dt", "mst_world_tick"),
        ("MST_BUSY = 5", "MST_BUSY = 50", "MST_BUSY"),
    ],
)
def test_a_change_to_the_header_is_caught(tools, tmp_path, old, new, named):
    (tmp_path / "mindstack.h").write_text(tools.header.read_text().replace(old, new))
    result = compare(tools, tmp_path / "mindstack.h", tools.library)
    assert result.returncode == 1
    assert named in result.stdout


def test_a_library_that_lacks_a_function_is_caught(tools, tmp_path):
    (tmp_path / "small.c").write_text('const char* mst_version(void) { return "0"; }\n')
    link = f"-Wl,-soname,libmindstack.so.0,--version-script={tools.root}/capi/abi/exports.map"
    tools.run("gcc", "-shared", "-fPIC", link, tmp_path / "small.c", "-o", tmp_path / "small.so")
    result = compare(tools, tools.header, tmp_path / "small.so")
    assert result.returncode == 1
    assert "mst_world_tick" in result.stdout
    assert "mst_version" not in result.stdout


def test_the_debuggers_library_matches_its_baseline(debugger_tools: Tools) -> None:
    result = compare(debugger_tools, debugger_tools.debugger_header, debugger_tools.debugger_library)
    assert result.returncode == 0, f"{result.stdout}{result.stderr}If old programs still work, run ./dev surface"


def test_a_change_to_the_debuggers_header_is_caught(debugger_tools: Tools, tmp_path: Path) -> None:
    tools, header = debugger_tools, tmp_path / "mindstack_debugger.h"
    (tmp_path / "mindstack.h").write_text(tools.header.read_text())
    header.write_text(tools.debugger_header.read_text().replace("uint32_t port", "uint16_t port"))
    result = compare(tools, header, tools.debugger_library)
    assert result.returncode == 1
    assert "mst_debugger_start" in result.stdout


@pytest.mark.parametrize("name", ["mindstack", "mindstack_debugger"])
def test_the_baseline_holds_no_absolute_path(tools, name):
    assert "='/" not in (tools.root / f"capi/abi/{name}.abi").read_text()


def socket_functions_of(tools: Tools, library: Path) -> set[str]:
    imported = tools.run("nm", "--dynamic", "--undefined-only", "--format=just-symbols", library).split()
    return set(filter(SOCKET_FUNCTION.fullmatch, (symbol.partition("@")[0] for symbol in imported)))


def needs_beyond_the_runtimes(tools: Tools, library: Path) -> list[str]:
    needed = re.findall(r"NEEDED +(\S+)", tools.run("objdump", "-p", library))
    return [name for name in needed if not RUNTIME.fullmatch(name)]


def test_only_the_debuggers_library_imports_socket_functions(debugger_tools: Tools) -> None:
    assert socket_functions_of(debugger_tools, debugger_tools.library) == set()
    assert socket_functions_of(debugger_tools, debugger_tools.debugger_library) >= {"socket", "bind", "listen"}


def test_the_debuggers_library_needs_only_the_main_one_and_the_runtimes(debugger_tools: Tools) -> None:
    assert needs_beyond_the_runtimes(debugger_tools, debugger_tools.library) == []
    assert needs_beyond_the_runtimes(debugger_tools, debugger_tools.debugger_library) == ["libmindstack.so.0"]
