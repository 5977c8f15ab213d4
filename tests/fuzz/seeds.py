"""Writes each target's seeds and dictionary, from the project's own files: seeds.py FUZZER FOLDER."""

import datetime
import json
import plistlib
import random
import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCES = ["tests/cases", "tests/lint/cases", "tests/saves", "python/mindstack/scenes", "docs/examples", "tests/cross"]
TOKENS = {
    "openstep": r'<*I <*R <*BY> <*D <[ ]> \U \u00e9 \Ud83d\Ude00 \101 /* */ // "" 2024-12-31 23:59:00 +0000 nan inf',
    "json": r'true false null \u0000 \ud83d\ude00 \" /* */ // -0 1e999 1E-5 0.5 [] {} "":',
    "xml": "<dict> </dict> <dict/> <array> </array> <key> </key> <string> </string> <integer> </integer> "
    "<real> </real> <true/> <false/> <date> </date> <data> </data> <![CDATA[ ]]> <!-- --> <!DOCTYPE <!ENTITY "
    r"<?xml ?> encoding= &amp; &#x &#13; &#0; \U00e9 0x nan -inf 1e999 2024-12-31T23:59:00Z",
    "binary": "bplist00",
    "expression": "and or not min( max( abs( clamp( floor( sqrt( count( within <= == != target. enemy. sender. self. "
    "food. tag. world.hour relation.trust claims.sit known distance angle visible age stance time random 1e308 health",
    "calls": "",
    "sandbox": "",
    "request": "true false null 1e999 -1 4294967296 4294967297 4294967298 18446744073709551616 ?token= &from=",
}
EVERY_KIND = [1, -2, 2**63, 0.5, float("inf"), True, b"ab", datetime.datetime(2024, 12, 31), "é😀", {"a": [[], {}]}]


def symbol(name: bytes) -> bytes:
    value = 0xCBF29CE484222325
    for byte in name:
        value = (value ^ byte) * 0x100000001B3 % 2**64
    return value.to_bytes(8, "little")


def words_in(files: Iterable[Path], pattern: bytes) -> set[bytes]:
    return {word for file in files for word in re.findall(pattern, file.read_bytes())}


def write_seeds(fuzzer: str, folder: Path) -> None:
    def add(target: str, data: bytes) -> None:
        (folder / target / f"seed-{len(list((folder / target).iterdir()))}").write_bytes(data)

    files = sorted(file for source in SOURCES for file in (ROOT / source).rglob("*") if file.is_file())
    definitions = [file for file in files if file.suffix in (".plist", ".json")]
    for file in definitions:
        add("link", file.read_bytes())
        add("openstep" if file.suffix == ".plist" else "json", file.read_bytes())
    for parent in sorted({file.parent for file in definitions}):
        together = [file for file in definitions if file.parent == parent]
        if 1 < len(together) < 8:
            add("link", b"".join(b"\f%s\n%s" % (file.name.encode(), file.read_bytes()) for file in together))
    for expression in words_in(definitions, rb'(?:when|input|if|while|condition|score) = "([^"]*)"') | {
        b"clamp(health, 0, 1) % count(Big)"
    }:
        add("expression", expression)
    add("link", b"\fshipdata.plist\n{ a = { ai_type = nullAI.plist; }; b = { like_ship = a; }; }")
    for probe in json.loads((ROOT / "tests/plist/probes.json").read_text())["cases"].values():
        add("openstep", probe["input_latin1"].encode("latin-1"))
    for file in files:
        if file.suffix == ".save":
            add("save", file.read_bytes())
    subprocess.run([fuzzer, f"--seeds={folder}"], check=True)
    add("xml", plistlib.dumps(EVERY_KIND))
    for file in sorted((folder / "xml").iterdir()):
        add("binary", plistlib.dumps(plistlib.loads(file.read_bytes()), fmt=plistlib.FMT_BINARY))
    for target, text in [("openstep", "{a=é;}"), ("json", '{"é":[1,-2.5e3,true]}'), ("xml", "<string>é</string>")]:
        for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252"):
            add(target, text.encode(encoding))
    requests = (ROOT / "tests/fuzz/found/request/one-of-each").read_bytes().splitlines(keepends=True)
    for first in range(len(requests)):
        add("request", b"".join(requests[first : first + 3]))
    for seed in range(200):
        add("calls", random.Random(seed).randbytes(400))
        add("sandbox", random.Random(seed).randbytes(300))


def write_dictionaries(folder: Path) -> None:
    tokens = {target: set(text.encode().split()) for target, text in TOKENS.items()}
    tokens["link"] = words_in(ROOT.glob("modules/*/*.cpp"), rb'"([A-Za-z_.]{2,30}:?)"')
    tokens["save"] = set(map(symbol, words_in((folder / "save").iterdir(), rb"\0([A-Za-z_.]{3,30})")))
    for target, words in tokens.items():
        lines = ('"' + "".join(f"\\x{byte:02x}" for byte in word) + '"\n' for word in sorted(words))
        (folder / f"{target}.dict").write_text("# Written by seeds.py\n" + "".join(lines))


if __name__ == "__main__":
    for name in [*TOKENS, "link", "save"]:
        Path(sys.argv[2], name).mkdir(parents=True)
    write_seeds(sys.argv[1], Path(sys.argv[2]))
    write_dictionaries(Path(sys.argv[2]))
