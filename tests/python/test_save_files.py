"""Writing a save to paths as users have them."""

import fcntl
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import mindstack as ms


@pytest.fixture(params=[ms.World, ms.Recorder, lambda: ms.Sandbox("patrol")], ids=["world", "recorder", "sandbox"])
def saver(request):
    return request.param()


def listing(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_link_is_followed_to_a_file_that_does_not_exist_yet(saver, tmp_path):
    (tmp_path / "cloud").mkdir()
    (tmp_path / "first").symlink_to("cloud/second")
    (tmp_path / "cloud/second").symlink_to("a.sav")
    saver.save_file(tmp_path / "first")
    assert (tmp_path / "cloud/a.sav").read_bytes() == saver.save()
    assert (tmp_path / "first").is_symlink()


def test_the_longest_name_can_be_written(saver, tmp_path):
    path = tmp_path / ("n" * os.pathconf(tmp_path, "PC_NAME_MAX"))
    saver.save_file(path)
    assert path.read_bytes() == saver.save()


@pytest.mark.parametrize(
    ("name", "cause"),
    [("q\0.sav", "NUL"), ("", "empty"), ("n" * 300, "too long"), ("loop", "symbolic links"), ("lost", "No such")],
)
def test_a_path_that_cannot_be_written_changes_nothing(saver, tmp_path, monkeypatch, name, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "loop").symlink_to("loop")
    (tmp_path / "lost").symlink_to("unmounted/a.sav")
    with pytest.raises(ms.FileError, match=cause):
        saver.save_file(name)
    assert listing(tmp_path) == ["loop", "lost"]
    assert all(path.is_symlink() for path in tmp_path.iterdir())


def test_the_next_save_in_a_folder_removes_what_killed_ones_left(tmp_path):
    # The system kills a process whose file outgrows this limit.
    program = """
import mindstack, resource, signal, sys
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))
mindstack.World().save_file(sys.argv[1])
"""
    (tmp_path / "a.sav").write_text("old")
    for name in ("a.sav", "b.sav"):
        assert subprocess.run([sys.executable, "-c", program, tmp_path / name]).returncode == -signal.SIGXFSZ
    assert listing(tmp_path) == [".mindstack-0.part", "a.sav"]
    assert (tmp_path / "a.sav").read_text() == "old"
    ms.World().save_file(tmp_path / "c.sav")
    assert listing(tmp_path) == ["a.sav", "c.sav"]


def test_a_draft_that_is_being_written_is_left_alone(tmp_path):
    (tmp_path / ".mindstack-3.part").write_text("abandoned")
    with (tmp_path / ".mindstack-0.part").open("w") as draft:
        fcntl.flock(draft, fcntl.LOCK_EX)
        print("half", file=draft, flush=True)
        ms.World().save_file(tmp_path / "a.sav")
    assert listing(tmp_path) == [".mindstack-0.part", "a.sav"]
    assert (tmp_path / ".mindstack-0.part").read_text() == "half\n"


def test_writers_in_one_folder_each_get_their_own_bytes(tmp_path):
    program = """
import mindstack, pathlib, sys
world, path = mindstack.World(seed=int(sys.argv[2])), pathlib.Path(sys.argv[1], sys.argv[2])
for _ in range(100):
    world.save_file(path)
    assert path.read_bytes() == world.save()
"""
    with ThreadPoolExecutor(4) as pool:
        codes = pool.map(subprocess.call, [[sys.executable, "-c", program, tmp_path, seed] for seed in "1234"])
    assert list(codes) == [0] * 4
    assert listing(tmp_path) == list("1234")
