-- A host for test_debugger.py, which describes what it reads and prints.
local ffi = require("ffi")
local mst = require("mindstack")
local Debugger = require("mindstack.debugger")

local function check(status) assert(status == mst.MST_OK, ffi.string(mst.mst_last_error())) end
local function port_of(debugger) return tonumber(debugger.address:match(":(%d+)/")) end

local function refusal(...)
    local succeeded, message = pcall(...)
    assert(not succeeded, "nothing was raised")
    return message
end

local function is_free(port)
    local started, debugger = pcall(Debugger.start, port)
    if started then debugger:stop() end
    return started
end

local library, worlds, agents = ffi.new("mst_library*[1]"), ffi.new("mst_world*[1]"), ffi.new("mst_agent[1]")
check(mst.mst_library_create(library))
check(mst.mst_world_create(library[0], nil, nil, worlds))
check(mst.mst_world_spawn(worlds[0], "guard", nil, agents, 1))
local world, guard = worlds[0], agents[0]
check(mst.mst_world_set_label(world, guard, "Zoë"))

for _, port in ipairs({ -1, 0.5, 2 ^ 32, "80" }) do assert(refusal(Debugger.start, port):find("a port is from")) end

local stopped = Debugger.start()
assert(refusal(stopped.add_note, stopped, "a\0b"):find("no NUL"))
stopped:set_walls({})
assert(not is_free(port_of(stopped)))
stopped:stop()
stopped:stop()
assert(is_free(port_of(stopped)))
assert(refusal(stopped.serve, stopped, world):find("has been stopped"))

local forgotten = port_of(Debugger.start())
collectgarbage()
collectgarbage()
assert(is_free(forgotten))

io.stdout:setvbuf("line")
print(refusal(Debugger.start, tonumber(arg[1])))

-- This one is still running when the program ends.
local debugger = Debugger.start(0, "The yard")
debugger:set_walls({ { from = { 1, 2, 0 }, to = { 3, 4, 0 } } })
print(debugger.address .. " " .. tostring(guard):match("%d+"))
for _ in io.lines() do
    debugger:add_note("A bell rings.", guard)
    local should_tick = debugger:serve(world)
    if should_tick then check(mst.mst_world_tick(world, 0.125)) end
    print(should_tick and "ticked" or "paused")
end
