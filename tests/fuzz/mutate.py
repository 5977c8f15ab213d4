"""Seeded mutation of the files that only Python and the replay page read: mutate.py recording|scenario SECONDS FOLDER.

Each input that fails is written to FOLDER. Run `number` is the same every time.
"""

import contextlib
import faulthandler
import io
import itertools
import math
import shutil
import struct
import sys
import tempfile
import time
import traceback
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from browsing import chromium
from playwright.sync_api import BrowserContext

import mindstack as ms
from mindstack._cli import main as run_mindstack

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 20
HEADER_SIZE = 24
DOUBLES = [0, -1, 1e-300, 1e-9, 1e17, 1e300, -1e300, math.inf, math.nan]
COUNTS = [0, 1, 2, 127, 2**31, 2**53, 2**64 - 1, 2**1100]
WORDS = 'nan 1e999 1e30 -1 0 1e-320 4294967296 é \x85 \u2028 \x1c \ufeff : * .. a.js nullAI.plist ٣ scenario.txt " \\'
# Draws the start, the middle and the end, each with another agent chosen.
TOUR = """async () => {
    const { agents, start, end } = replay.recording;
    for (const [at, share] of [0, 0.5, 1].entries()) {
        replay.select(agents[(at * 3) % agents.length]);
        replay.seek(start + share * (end - start));
        await new Promise(requestAnimationFrame);
    }
    document.body.id = "toured";
}"""


def command(*arguments: object) -> int:
    """Runs `mindstack`, which must succeed, or else say why not. A hang ends this process, with a traceback."""
    said = io.StringIO()
    faulthandler.dump_traceback_later(PATIENCE, exit=True, file=sys.__stderr__)
    try:
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(said):
            code = run_mindstack(list(map(str, arguments)))
    finally:
        faulthandler.cancel_dump_traceback_later()
    assert code == 0 or (code == 2 and "error: " in said.getvalue()), said.getvalue()
    return code


def damage(random: Random, data: bytes) -> bytes:
    at = random.randrange(len(data) + 1)
    return (
        data[:at] + random.randbytes(random.choice([0, 1, 1, 4])) + data[at + random.choice([0, 1, 1, 4, len(data)]) :]
    )


def leb128(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + leb128(number >> 7)


def entries_of(recording: bytes) -> Iterator[tuple[int, bytes]]:
    stream = io.BytesIO(recording[HEADER_SIZE:])
    while kind := stream.read(1):
        size = 0
        for shift in itertools.count(0, 7):
            (byte,) = stream.read(1)
            size |= (byte & 127) << shift
            if byte < 128:
                break
        yield kind[0], stream.read(size)


def forge(random: Random, recording: bytes) -> bytes:
    """Changes a few entries, and makes the header agree."""
    entries = list(entries_of(recording))
    for _ in range(random.randint(1, 4)):
        kind = random.choice(sorted({kind for kind, _ in entries}))
        places = [at for at, entry in enumerate(entries) if entry[0] == kind]
        at = random.choice([places[0], places[-1], random.choice(places)])
        body = entries[at][1]
        cut = random.randrange(min(len(body), 28) + 1)
        match random.randrange(8):
            case 0:
                del entries[at]
            case 1:
                entries[at] = (random.randrange(19), body)
            case 2:
                entries[at] = (kind, damage(random, body))
            case 3 | 4:
                # Where `map` and `time` have their doubles.
                cut = {1: 2 + 8 * random.randrange(3), 5: 0}.get(kind, cut)
                entries[at] = (kind, body[:cut] + struct.pack("<d", random.choice(DOUBLES)) + body[cut + 8 :])
            case _:
                entries[at] = (kind, body[:cut] + leb128(random.choice(COUNTS)) + body[cut + 1 :])
    data = b"".join(bytes([kind]) + leb128(len(body)) + body for kind, body in entries)
    return recording[:12] + struct.pack("<IQ", zlib.crc32(data), len(data)) + data


def check_page(browser: BrowserContext, path: Path) -> None:
    """The page must play, or else say that it cannot."""
    with contextlib.closing(browser.new_page()) as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(path.as_uri())
        refusal = "#status:has-text('cannot be shown'):visible"
        page.wait_for_selector(f"#status[hidden], {refusal}", state="attached")
        page.evaluate(f"window.replay && void setTimeout({TOUR})")
        page.wait_for_selector(f"#toured, {refusal}", state="attached")
        assert not errors or page.locator(refusal).count(), errors[0]


@contextlib.contextmanager
def recordings(folder: Path) -> Iterator[Callable[[Random, Path], None]]:
    seeds = []
    for scene in sorted((ROOT / "python/mindstack/scenes").iterdir()):
        run = ms.Sandbox(scene, record=True)
        run.run(3)
        seeds.append(run.recording())

    def attempt(random: Random, path: Path) -> None:
        seed, page = random.choice(seeds), folder / "page.html"
        for _ in range(20):
            path.write_bytes(
                damaged := damage(random, seed[:40]) + seed[40:] if random.random() < 0.3 else damage(random, seed)
            )
            assert command("view", path, "--html", page) == (0 if damaged == seed else 2)
        path.write_bytes(forge(random, seed))
        if command("view", path, "--html", page) == 0:
            check_page(browser, page)

    with chromium() as launched:
        browser = launched.new_context(viewport={"width": 900, "height": 500})
        yield attempt


@contextlib.contextmanager
def scenarios(folder: Path) -> Iterator[Callable[[Random, Path], None]]:
    seeds = sorted((ROOT / "tests/cases").glob("*/*/scenario.txt"))
    lines = sorted({line for seed in seeds for line in seed.read_text().splitlines() if not line.startswith("#")})
    words = sorted({word for line in lines for word in line.split()})

    def attempt(random: Random, path: Path) -> None:
        seed = random.choice(seeds)
        text = [line.split() for line in seed.read_text().splitlines() if not line.startswith("#")]
        for _ in range(random.randint(1, 3)):
            line = random.choice(text)
            if random.random() < 0.4:
                text.insert(random.randrange(len(text) + 1), line := random.choice(lines).split())
            if random.random() < 0.7:
                at = random.randrange(len(line) + 1)
                line[at : at + random.randrange(2)] = [random.choice(random.choice([words, WORDS.split(" ")]))]
        data = "\n".join(map(" ".join, text)).encode(random.choice(["utf-8"] * 9 + ["utf-16"]))
        path.write_bytes(damage(random, data) if random.random() < 0.2 else data)
        command("trace", path, "--path", seed.parent, "--rules", random.choice(["standard", "oolite"]))

    yield attempt


def main(target: str, seconds: float, faults: Path) -> int:
    failed, end = 0, time.monotonic() + seconds
    with (
        tempfile.TemporaryDirectory() as folder,
        {"recording": recordings, "scenario": scenarios}[target](Path(folder)) as attempt,
    ):
        for number in itertools.takewhile(lambda _: time.monotonic() < end, itertools.count(1)):
            path = Path(folder, "input")
            try:
                attempt(Random(number), path)
            except Exception:
                failed += 1
                print(shutil.copy(path, faults / f"{target}-{number}"), traceback.format_exc(-2), flush=True)
    print(f"{target}: {number} runs, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], float(sys.argv[2]), Path(sys.argv[3])))
