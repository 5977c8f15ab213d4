import subprocess
import sys

import pytest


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


def test_the_baseline_holds_no_absolute_path(tools):
    assert "='/" not in (tools.root / "capi/abi/mindstack.abi").read_text()
