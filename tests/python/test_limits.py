"""Crosses each limit of docs/reference/limits.md. The cases run in one child process, whose memory is capped."""

import json
import os
import re
import resource
import struct
import subprocess
import sys
import warnings
import zipfile
from pathlib import Path

import numpy as np
import pytest

import mindstack as ms
from mindstack._cli import main
from mindstack._values.definitions import read_file

MEMORY_CAP = 1 << 30
MIB = 1 << 20
CASES = {}


def limit(most, said, *, reach=True):
    """The function makes something of the given size. With `reach`, the limit itself is tried too."""

    def register(cross):
        CASES[cross.__name__] = (cross, most, said, reach)
        return cross

    return register


def names(count, value=None):
    return {f"n{at}": {} if value is None else value for at in range(count)}


def link(**sections):
    return ms.World(ms.Library(sections), on_event="raise")


def read(data):
    ms.convert(data, "json")


def sparse(name, size):
    with Path(name).open("wb") as file:
        file.truncate(size)
    return name


def binary_plist(objects):
    offsets = np.cumsum([8, *map(len, objects)])
    trailer = struct.pack(">6xBBQQQ", 4, 1, len(objects), 0, offsets[-1])
    return b"bplist00" + b"".join(objects) + offsets[:-1].astype(">u4").tobytes() + trailer


def lint(path):
    if findings := ms.lint(path):
        raise ms.LimitError(findings[0].message)


def archive(members):
    with zipfile.ZipFile("a.oxz", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        for name, data in members:
            packed.writestr(name, data)
    return "a.oxz"


def scene(**keys):
    ms.Sandbox(ms.Library({"scenes": {"s": keys}}))


def run_state(**hooks):
    library = ms.Library()
    library.state(type("S", (ms.State,), hooks))
    world = ms.World(library, on_event="raise")
    world.spawn("S")
    return world


# Files


@limit(64 * MIB, "longer than 64 MiB", reach=False)
def file_size(size):
    ms.Library(sparse("a.plist", size))


@limit(0, "longer than 64 MiB", reach=False)
def a_file_far_larger_than_memory(_):
    ms.Library(sparse("a.plist", 1 << 36))


@limit(64 * MIB, "longer than 64 MiB")
def text_in_memory(size):
    read(b"{}".ljust(size))


@limit((4 << 30) - 1, "longer than 4,096 MiB", reach=False)
def save_size(size):
    ms.World.load(ms.Library(), sparse("a.save", size))


@limit(256, "256 deep")
def nesting(depth):
    read("(" * depth + ")" * depth)


@limit(256, "256 deep")
def nesting_in_xml(depth):
    read("<array>" * depth + "</array>" * depth)


@limit(1_000_000, "more than 1000000 values")
def list_entries(count):
    read("(" + "a," * (count - 1) + ")")


@limit(0, "more than 1000000 values", reach=False)
def a_whole_file_of_tiny_values(_):
    read(b"[" + b"1," * (30 * MIB) + b"]")


@limit(0, "more than 1000000 values", reach=False)
def a_whole_file_of_tags(_):
    read(b"<array>" * (9 * MIB))


@limit(0, "contains itself", reach=False)
def a_binary_plist_that_holds_itself(_):
    read(binary_plist([b"\xa1\x01", b"\xa1\x00"]))


@limit(0, "more than 1000000 values", reach=False)
def a_binary_plist_that_doubles_at_each_level(_):
    read(binary_plist([*(bytes([0xA2, at, at]) for at in range(1, 200)), b"\x09"]))


@limit(0, "entities are not expanded", reach=False)
def xml_entities_that_multiply(_):
    entities = "".join(f'<!ENTITY e{at + 1} "{f"&e{at};" * 10}">' for at in range(30))
    read(f'<?xml version="1.0"?><!DOCTYPE plist [<!ENTITY e0 "ha">{entities}]><plist><string>&e30;</string></plist>')


@limit(0, "entities are not expanded", reach=False)
def an_xml_entity_that_names_a_file(_):
    Path("other.txt").write_text("private")
    read('<?xml version="1.0"?><!DOCTYPE plist [<!ENTITY e SYSTEM "other.txt">]><plist><string>&e;</string></plist>')


# Definitions


@limit(256, "a name has at most 256 bytes")
def name_length(size):
    link(machines={"m": {"S" * size: {}}})


@limit(4096, "at most 4096 bytes")
def text_length(size):
    link(machines={"m": {"GLOBAL": {"ENTER": ["say: ".ljust(size, "a")]}}})


@limit(4096, "an alias has at most 4096 bytes")
def alias_length(size):
    link(vocabulary={"aliases": {"a": ["b" * 2000, "c" * (size - 2001)]}})


@limit(30_000, "at most 30000 States")
def states(count):
    stock = sum(len(ms.Library().names(section)) for section in ("machines", "brains", "flows", "states"))
    link(machines=names(count - stock))


@limit(30_000, "as many archetypes")
def archetypes(count):
    link(archetypes=names(count - len(ms.Library().names("archetypes"))))


@limit(256, "more than 256 ancestors")
def inheritance_depth(count):
    link(archetypes={"n0": {}} | {f"n{at + 1}": {"like": f"n{at}"} for at in range(count)})


@limit(0, "more than 2000000 values in all", reach=False)
def many_heirs_of_a_large_archetype(_):
    link(archetypes={"base": {"interrupts": names(20_000, "Flee")}, **names(20_000, {"like": "base"})})


@limit(0, "more than 2000000 values in all", reach=False)
def many_brains_with_a_large_pack(_):
    link(packs={"base": {"behaviours": names(20_000)}}, brains=names(20_000, {"packs": ["base"]}))


@limit(63, "at most 63 different tags")
def tags(count):
    stock = ["Landmark", "Player"]
    link(vocabulary={"tags": [*stock, *names(count - len(stock))]})


@limit(255, "at most 255 different factions")
def factions(count):
    link(factions={"guards": {}, **names(count - 1)})


@limit(1024, "at most 1024 different values")
def values(count):
    link(vocabulary={"values": list(names(count))})


@limit(32, "at most 32 lanes")
def lanes(count):
    link(vocabulary={"lanes": list(names(count - 4))})


@limit(32, "from 1 to 32 'rungs'")
def rungs(count):
    ladder = {"rungs": [{"state": name, "threshold": at} for at, name in enumerate(names(count))]}
    link(machines=names(count), ladders={"tall": ladder})


@limit(64, "2 to 64 points")
def points_of_a_curve(count):
    ms.Curve("piecewise", points=[[at / count, 0.5] for at in range(count)])


# A World


@limit(1 << 26, "at most 67108864 agents", reach=False)
def agents(count):
    link().spawn_many(count=count)


@limit(64, "already holds 64")
def stack_depth(depth):
    left = iter(range(depth - 1, -1, -1))
    run_state(enter=lambda _, ctx: next(left) and ctx.push_state("S"))


@limit(32, "32 machines are already suspended")
def suspended_machines(count):
    agent = link(machines={"m": {"GLOBAL": {}}}).spawn("m")
    for _ in range(count):
        agent.control_machine("setAITo: m")


@limit(33, "nest more than 33 deep")
def nested_handlers(depth):
    chain = {f"S{at}": {"ENTER": [f"setStateTo: S{at + 1}" if at < depth else "stop"]} for at in range(2, depth + 1)}
    link(machines={"m": {"GLOBAL": {"ENTER": ["setStateTo: S2"]}, **chain}}).spawn("m")


@limit(32, "the inbox is full")
def inbox(count):
    agent = link().spawn("nullAI.plist")
    for name in names(count):
        agent.post(name)


@limit(256, "already has 256 tasks")
def tasks(count):
    run_state(enter=lambda _, ctx: [ctx.queue_task("action", "wave") for _ in range(count)])


@limit(1024, "at most 1024 points")
def route(count):
    link().spawn("guard", route=np.zeros((count, 3)))


@limit(4_000_000, "max_commands", reach=False)
def undrained_rows(count):
    world = link(machines={"m": {"GLOBAL": {"UPDATE": ["wave"] * 1000}}})
    world.spawn_many("m", count=count // 1000 + 1)
    world.tick(1)


@limit(200_000_000, "max_neighbors", reach=False)
def neighbor_entries(count):
    world = link(archetypes={"dot": {"neighbor_radius": 1}})
    world.spawn_many("dot", count=int(count**0.5) + 2)
    world.all_neighbors()


@limit(255, "at most 256 MiB of names")
def names_made_up_while_running(mebibytes):
    agent = link().spawn("nullAI.plist")
    for name in names(mebibytes):
        agent.send_priority(name.ljust(MIB))


# Tools


@limit(16 * MIB, "larger than 16 MiB")
def a_file_for_lint(size):
    lint(archive([("AIs/a.plist", b"{ GLOBAL = {}; }".ljust(size))]))


@limit(128, "more than 128 MiB", reach=False)
def an_archive_once_inflated(mebibytes):
    lint(archive((f"AIs/{name}.plist", bytes(MIB)) for name in names(mebibytes)))


@limit(20_000, "more than 20,000 members")
def members_of_an_archive(count):
    lint(archive((name, b"") for name in names(count)))


@limit(0, "more than 4000000 values", reach=False)
def a_small_archive_of_very_many_values(_):
    lint(archive((f"AIs/{name}.plist", "{ jsScript = (" + "," * 500_000 + "); }") for name in names(100)))


@limit(100, "at most 100 files that define one name")
def files_that_define_one_name(count):
    lint(archive((f"{name}.oxp/AIs/a.plist", "{ GLOBAL = {}; }") for name in names(count)))


@limit(512, "at most 512 tiles")
def map_side(count):
    scene(map=["." * count])


@limit(8, "at most 8 floors")
def floors(count):
    scene(floors=[["."]] * count)


@limit(2000, "at most 2000 doors, lamps")
def fixtures(count):
    scene(map=[("&" * count)[start : start + 500].ljust(500) for start in range(0, count, 500)])


@limit(32, "at most 32 tiles")
def lamp_radius(count):
    scene(map=["*"], lamp_radius=count)


@limit(100_000, "from 0 to 100000", reach=False)
def actors(count):
    scene(actors={"a": {"at": [0, 0], "count": count}})


@limit(0, "address at most 1000000 actors", reach=False)
def many_events_for_many_actors(_):
    scene(actors={"a": {"at": [0, 0], "count": 50_000}}, events=[{"time": 1, "post": "GO", "to": "a"}] * 5000)


def outcome(cross, size):
    try:
        cross(size)
    except (ms.Error, MemoryError) as error:
        return f"{type(error).__name__}: {error}"[:1000]
    return "accepted"


def run_capped():
    in_use = 1024 * int(re.search(r"VmSize:\s*(\d+)", Path("/proc/self/status").read_text())[1])
    resource.setrlimit(resource.RLIMIT_AS, (in_use + MEMORY_CAP,) * 2)
    warnings.simplefilter("error")
    for name, (cross, most, _, reach) in CASES.items():
        print(json.dumps([name, [outcome(cross, most) if reach else "accepted", outcome(cross, most + 1)]]), flush=True)


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    finished = subprocess.run(
        [sys.executable, __file__],
        cwd=tmp_path_factory.mktemp("limits"),
        env=os.environ | {"PYTHONPATH": str(Path(ms.__file__).parent.parent)},
        stdout=subprocess.PIPE,
        check=True,
    )
    return dict(map(json.loads, finished.stdout.splitlines()))


@pytest.mark.parametrize("name", CASES)
def test_a_limit_is_reached_and_then_refused_under_a_memory_cap(outcomes, name):
    at_the_limit, past_it = outcomes[name]
    assert at_the_limit == "accepted"
    assert CASES[name][2] in past_it


def test_a_stream_without_a_size_is_cut_off():
    reader, writer = os.pipe()
    os.write(writer, bytes(1001))
    os.close(writer)
    with pytest.raises(ms.LimitError):
        read_file(f"/dev/fd/{reader}", 1000)
    os.close(reader)


def test_a_pipe_in_a_folder_is_passed_over(tmp_path):
    os.mkfifo(tmp_path / "a.plist")
    assert "a.plist" not in ms.Library(tmp_path).names("machines")


def test_a_name_in_a_file_cannot_reach_outside_its_folder(tmp_path, capsys):
    (tmp_path / "outside.plist").write_text('{ GLOBAL = { ENTER = ("say: leak"); }; }')
    ways_out = ["../outside.plist", str(tmp_path / "outside.plist")]
    machine = {"GLOBAL": {"ENTER": [f"switchAITo: {name}" for name in ways_out]}}
    actors = {"a": {"archetype": "m", "at": [0, 0]}}
    file = tmp_path / "given/s.json"
    file.parent.mkdir()
    file.write_text(json.dumps({"mindstack": 1, "machines": {"m": machine}, "scenes": {"s": {"actors": actors}}}))
    for given in (file, file.parent):
        assert [finding.rule for finding in ms.lint(given)] == ["missing-machine"] * 2
        main(["run", str(given), "--seconds", "1"])
        out, err = capsys.readouterr()
        assert "leak" not in out
        assert all(f"'{name}'" in err for name in ways_out)


if __name__ == "__main__":
    run_capped()
