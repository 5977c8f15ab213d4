"""A folder of modules/ imports only from the folders before it, and stays small enough to have one job."""

import functools
import re
from collections import Counter
from pathlib import Path

import pytest

MODULES = Path(__file__).parents[2] / "modules"
# Folders that share a line do not import one another.
ORDER = """
    core
    plist
    space scores
    agents
    chunks
    mind
    sending navigation impressions batches phrases
    expressions
    commands
    code flow machine brain tree
    senses
    library
    simulation
    persist
    inspect
    world
    replay
    monitor
    stalls
    stock lint
    mindstack
    sandbox
"""
RANKS = {folder: rank for rank, line in enumerate(ORDER.splitlines()) for folder in line.split()}
# These work on definitions, so they import nothing of a running World.
WITHOUT_A_WORLD = {"stalls", "stock", "lint"}
RUNNING_WORLD = {"simulation", "persist", "inspect", "world", "replay", "monitor"}
MOST_LINES = 3500

# The language wants each of these at the start of a line of its own.
DECLARATION = re.compile(r"^[ \t]*export\s+module\s+([\w.]+)", re.MULTILINE)
# A unit that implements a module imports it too.
IMPORT = re.compile(r"^[ \t]*(?:export\s+)?(?:import|module)\s+([\w.]+)\s*[:;]", re.MULTILINE)
INCLUDE_FROM_BESIDE = re.compile(r'^[ \t]*#\s*include\s*"(?:\.\./)+(\w+)/', re.MULTILINE)


@functools.cache
def read_sources():
    paths = sorted(path for path in MODULES.glob("*/**/*") if path.is_file())
    return {path.relative_to(MODULES).as_posix(): path.read_text("utf-8") for path in paths}


def folder_of(path):
    return path.partition("/")[0]


def may_import(folder, other):
    if folder in WITHOUT_A_WORLD and other in RUNNING_WORLD:
        return False
    return other == folder or (other in RANKS and RANKS[other] < RANKS[folder])


def faults(sources):
    homes = {module: folder_of(path) for path, text in sources.items() for module in DECLARATION.findall(text)}
    lines = Counter()
    for path, text in sources.items():
        folder = folder_of(path)
        lines[folder] += text.count("\n")
        if folder in RANKS:
            used = {homes.get(module, module) for module in IMPORT.findall(text)}
            used.update(INCLUDE_FROM_BESIDE.findall(text))
            yield from (f"{path} may not import {other}" for other in sorted(used) if not may_import(folder, other))
    for folder, count in lines.items():
        if folder not in RANKS:
            yield f"{folder}/ has no place in the order"
        if count > MOST_LINES:
            yield f"{folder}/ has {count} lines; split it"


def test_the_folders_import_in_order_and_stay_small():
    assert list(faults(read_sources())) == []


def test_the_order_names_only_folders_that_exist():
    assert set(RANKS) <= set(map(folder_of, read_sources()))


@pytest.mark.parametrize(
    ("path", "text", "fault"),
    [
        ("mind/new.cpp", "import mindstack.machine;", "mind/new.cpp may not import machine"),
        ("core/new.cppm", "  export import mindstack.plist; // Why.", "core/new.cppm may not import plist"),
        ("brain/new.cpp", "import mindstack.flow;", "brain/new.cpp may not import flow"),
        ("lint/new.cpp", "import mindstack.world;", "lint/new.cpp may not import world"),
        ("stock/new.cpp", "import mindstack;", "stock/new.cpp may not import mindstack"),
        ("agents/new.cpp", "module mindstack.mind;", "agents/new.cpp may not import mind"),
        (
            "space/kernels/new.cpp",
            '#include "../../scores/kernels/kernels.hpp"',
            "space/kernels/new.cpp may not import scores",
        ),
        ("misc/new.cpp", "", "misc/ has no place in the order"),
        ("senses/new.cpp", "\n" * MOST_LINES, "senses/ has"),
    ],
    ids=lambda value: value[:24].strip(),
)
def test_a_breach_is_caught(path, text, fault):
    new = set(faults(read_sources() | {path: text})) - set(faults(read_sources()))
    assert [found[: len(fault)] for found in new] == [fault]
