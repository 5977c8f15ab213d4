"""How the build finds a library, fetches it, or says that it cannot. The archives here are the tests' own."""

import functools
import hashlib
import http.server
import os
import shutil
import subprocess
import tarfile
import threading
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Project:
    """It needs gadget/gadget.h, whose makers' site is a server on this machine."""

    def __init__(self, folder, site, url):
        self.folder, self.site, self.url = folder, site, url
        self.archive = site / "gadget-1.0.tar.gz"
        for name in ("gadget/gadget.h", "docs/manual.txt"):
            (folder / "made" / name).parent.mkdir(parents=True)
            (folder / "made" / name).write_text(name)
        with tarfile.open(self.archive, "w:gz") as archive:
            archive.add(folder / "made", "gadget-1.0")
        (folder / "CMakeLists.txt").write_text(f"""
            cmake_minimum_required(VERSION 3.28)
            set(CMAKE_CXX_COMPILER unused)
            include({ROOT}/capi/cmake/pick-compiler.cmake)
            project(trial NONE)
            include({ROOT}/capi/cmake/libraries.cmake)
            mindstack_find_library(GADGET_INCLUDE HEADER gadget/gadget.h DEBIAN libgadget-dev
              ARCHIVE gadget-1.0.tar.gz PART gadget URL {url}/gadget-1.0.tar.gz
              SHA256 {hashlib.sha256(self.archive.read_bytes()).hexdigest()})
            file(WRITE ${{PROJECT_BINARY_DIR}}/found.txt ${{GADGET_INCLUDE}})""")

    def configure(self, *options, **environment):
        command = ["cmake", "-G", "Ninja", "-S", self.folder, "-B", self.folder / "my build", *options]
        environment = os.environ | {"no_proxy": "127.0.0.1", "MINDSTACK_MIRROR": ""} | environment
        return subprocess.run(command, capture_output=True, text=True, env=environment)

    def found(self, *options, **environment):
        done = self.configure(*options, **environment)
        assert done.returncode == 0, done.stderr
        return Path((self.folder / "my build/found.txt").read_text())

    def complaint(self, *options):
        return only_complaint(self.configure(*options))


def only_complaint(done):
    assert done.returncode != 0
    (line,) = (line.strip() for line in done.stderr.splitlines() if line.startswith("   "))
    return line


@pytest.fixture
def project(tmp_path):
    site = tmp_path / "the site"
    site.mkdir()
    with http.server.HTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=site)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield Project(tmp_path, site, f"http://127.0.0.1:{server.server_port}")
        server.shutdown()


def test_a_missing_library_is_downloaded_once_and_only_its_headers_are_unpacked(project):
    folder = project.found()
    assert [path.name for path in folder.iterdir()] == ["gadget"]
    assert (folder / "gadget/gadget.h").read_text() == "gadget/gadget.h"
    project.archive.unlink()
    assert project.found("--fresh") == folder


def test_deleted_headers_are_fetched_again(project):
    shutil.rmtree(project.found().parent)
    assert (project.found() / "gadget/gadget.h").exists()


def test_the_systems_library_comes_first_unless_all_are_to_be_fetched(project):
    system = f"-DCMAKE_INCLUDE_PATH={project.folder}/made"
    assert project.found(system) == project.folder / "made"
    assert project.found(system, "-DMINDSTACK_FETCH=all").name == "gadget-1.0"


def test_a_folder_that_the_user_names_is_taken(project):
    assert project.found("-DMINDSTACK_FETCH=all", f"-DGADGET_INCLUDE={project.folder}/made") == project.folder / "made"


@pytest.mark.parametrize("kind", ["folder", "relative", "url"])
def test_a_mirror_stands_in_for_the_makers_site(project, kind):
    (project.site / "mirror").mkdir()
    project.archive.rename(project.site / "mirror" / project.archive.name)
    mirror = {"folder": str(project.site), "relative": project.site.name, "url": project.url}[kind] + "/mirror"
    assert (project.found(MINDSTACK_MIRROR=mirror) / "gadget/gadget.h").exists()


def test_a_failed_download_is_one_line_and_can_be_tried_again(project):
    aside = project.archive.rename(project.site / "aside")
    line = project.complaint()
    assert f"needs gadget-1.0.tar.gz, but cannot fetch {project.url}/gadget-1.0.tar.gz" in line
    assert "apt install libgadget-dev" in line
    assert "MINDSTACK_MIRROR" in line
    aside.rename(project.archive)
    assert (project.found() / "gadget/gadget.h").exists()


def test_a_mirror_that_lacked_the_archive_can_be_replaced(project):
    assert "cannot fetch" in only_complaint(project.configure(MINDSTACK_MIRROR=str(project.folder)))
    assert (project.found(MINDSTACK_MIRROR=str(project.site)) / "gadget/gadget.h").exists()


def test_another_archive_is_refused_and_not_unpacked(project):
    project.archive.write_bytes(project.archive.read_bytes() + b"\0")
    assert "is not the pinned release" in project.complaint()
    assert not list(project.folder.glob("my build/**/gadget.h"))


def test_downloads_can_be_forbidden(project):
    assert "needs gadget/gadget.h. Install it (on Debian: apt install libgadget-dev)" in project.complaint(
        "-DMINDSTACK_FETCH=none"
    )
    assert "must be missing, all or none" in project.complaint("-DMINDSTACK_FETCH=never")


@pytest.mark.parametrize(
    ("options", "named"),
    [
        (["-DCMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH=OFF"], "needs clang 19 or later"),
        (["-DCMAKE_CXX_COMPILER=g++-12"], "is version 12"),
        (["-G", "Unix Makefiles"], "-G Ninja"),
        (["-DMINDSTACK_ZIG_TARGET=x86_64-linux-gnu", "-DPython_EXECUTABLE=/usr/bin/python3"], "has no ziglang package"),
    ],
)
def test_a_missing_tool_is_one_line(tmp_path, options, named):
    environment = {name: value for name, value in os.environ.items() if name != "CXX"} | {"CMAKE_GENERATOR": "Ninja"}
    command = ["cmake", "-S", ROOT, "-B", tmp_path, *options]
    assert named in only_complaint(subprocess.run(command, capture_output=True, text=True, env=environment))
