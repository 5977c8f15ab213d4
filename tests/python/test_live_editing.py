"""Forgetting files, and reading them again."""

import json
import pickle

import pytest

import mindstack as ms

MACHINE = "{ GLOBAL = {}; }"


@pytest.fixture(autouse=True)
def ai(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ai").mkdir()
    return tmp_path / "ai"


def archetypes(**radii):
    return json.dumps({"mindstack": 1, "archetypes": {name: {"neighbor_radius": it} for name, it in radii.items()}})


def test_a_library_keeps_only_the_latest_of_what_is_loaded_again_and_again(ai, library):
    world, sizes = ms.World(library), []
    for number in range(100, 130):
        (ai / "a.json").write_text(archetypes(rat=number))
        library.load("ai", {"archetypes": {"bat": {"neighbor_radius": number}}, "vocabulary": {"tags": ["Big"]}})
        library.load_text("m.plist", MACHINE + " " * 1000)
        library.load_from(["n.plist"], lambda _: MACHINE + " " * 1000)
        library.flow("hunt", "Chase", {})
        world.reload()
        sizes.append(len(pickle.dumps(library)))
    assert sizes[-1] - sizes[1] < 10, "only the names of dicts get longer"


def test_the_bytes_of_a_file_go_with_its_last_definition(library):
    library.load_text("m.plist", MACHINE + " " * 100_000)
    library.remove("machines", "m.plist")
    assert len(pickle.dumps(library)) < 100_000
