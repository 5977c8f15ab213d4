"""The header where pointers have 32 bits. `./dev cross` and `./dev web` run the library there."""

import re
import subprocess
from pathlib import Path

import pytest
from generate import read_headers
from installation import ROOT

HEADER = ROOT / "capi/include/mindstack.h"
DECLARED, _ = read_headers()
# Those that a later release may extend: definitions, and the structs that are returned with an `out_size`.
GROWING = sorted(
    {name for name, fields in DECLARED.structs.items() if fields[0].name == "size"}
    | {
        out.type.name
        for function in DECLARED.functions.values()
        for out, size in zip(function.parameters, function.parameters[1:], strict=False)
        if size.name == "out_size"
    }
)
TARGETS = ["wasm32", "arm-linux-gnueabihf", "i386-linux-gnu", "i686-w64-mingw32"]


def sizes(header: Path, target: str, extra_field: str = "") -> dict[str, int]:
    text = re.sub(rf"^(?=\}} ({'|'.join(GROWING)});)", extra_field, header.read_text(), flags=re.MULTILINE)
    text += "".join(f"int size_of_{name} = sizeof({name});\n" for name in GROWING)
    command = ["clang-19", f"--target={target}", "-ffreestanding", "-S", "-emit-llvm", "-xc", "-", "-o", "-"]
    code = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    return {name: int(size) for name, size in re.findall(r"@size_of_(\w+) = .*i32 (\d+)", code)}


def with_hidden_padding(header: Path, target: str) -> list[str]:
    now, later = sizes(header, target), sizes(header, target, "uint32_t later;\n")
    return [name for name in GROWING if later[name] == now[name]]


@pytest.mark.parametrize("target", [*TARGETS, "x86_64-linux-gnu", "x86_64-w64-mingw32"])
def test_a_later_field_would_change_the_size_of_each_struct_that_may_grow(target):
    assert with_hidden_padding(HEADER, target) == []


def test_padding_that_is_not_written_out_is_noticed(tmp_path):
    (tmp_path / "mindstack.h").write_text(HEADER.read_text().replace("    MST_PADDING_32\n", ""))
    assert {"mst_load_report", "mst_recorder_def"} <= set(with_hidden_padding(tmp_path / "mindstack.h", "wasm32"))


@pytest.mark.parametrize("target", TARGETS)
def test_each_size_is_one_that_the_library_accepts(target):
    assert {size % 4 for size in sizes(HEADER, target).values()} == {0}


def test_the_padding_stands_only_last():
    """The bindings leave it out, so a field after it would be in another place there. Fill it with a real field."""
    assert re.findall(r"^ +MST_PADDING_32\n(?!\} )(.*)", HEADER.read_text(), re.MULTILINE) == []
