"""Hosts that unload the library while a World's threads are running."""

import sys

LUA = """
local ffi, mst = require("ffi"), require("mindstack")
local library, world, host = ffi.new("mst_library*[1]"), ffi.new("mst_world*[1]"), ffi.new("mst_host_def")
assert(mst.mst_library_create(library) == mst.MST_OK)
assert(mst.mst_host_def_init(host, ffi.sizeof(host)) == mst.MST_OK)
host.threads = 4
assert(mst.mst_world_create(library[0], nil, host, world) == mst.MST_OK)
local destroy = mst.mst_world_destroy
package.loaded.mindstack, mst = nil, nil
collectgarbage()
collectgarbage()
print(tonumber(destroy(world[0])))
"""


def test_luajit_may_collect_the_library_before_a_world(tools):
    assert tools.run("luajit", "-e", LUA) == "0\n"


def test_the_library_stays_after_dlclose(tools):
    program = """
import _ctypes, ctypes, pathlib, sys
_ctypes.dlclose(ctypes.CDLL(sys.argv[1])._handle)
print("libmindstack.so" in pathlib.Path("/proc/self/maps").read_text())
"""
    assert tools.run(sys.executable, "-c", program, tools.library) == "True\n"
