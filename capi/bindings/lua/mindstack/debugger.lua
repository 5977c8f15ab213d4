-- Serves a World to a browser, on 127.0.0.1 only. The library mindstack_debugger is loaded by the first `start`, so a
-- game that starts none can ship without it. A failure raises an error.
local ffi = require("ffi")
local mst = require("mindstack")

local native
local should_tick = ffi.new("mst_bool[1]")

-- These three blame the line that called the Debugger.
local function check(status)
    if status ~= mst.MST_OK then error(ffi.string(mst.mst_last_error()), 3) end
end

local function check_running(debugger)
    if not debugger.handle then error("the debugger has been stopped", 3) end
end

local function check_text(text, what)
    if type(text) ~= "string" or text:find("\0", 1, true) then error(what .. " must be a string with no NUL", 3) end
end

-- `address` is the page to open. Whoever has it can read the definitions and change the World.
-- `monitor` is for calls such as mst_monitor_set_map, and is valid only while the Debugger is kept and running.
local Debugger = {}
Debugger.__index = Debugger

-- `port` is from 1 to 65,535; 0 or nil is any that is free. `title` is optional.
function Debugger.start(port, title)
    port = port or 0
    -- The FFI would round any other number, or wrap it round.
    if type(port) ~= "number" or port % 1 ~= 0 or port < 0 or port > 65535 then
        error("a port is from 1 to 65535, or 0 for any that is free; not " .. tostring(port), 2)
    end
    local def = ffi.new("mst_monitor_def")
    check(mst.mst_monitor_def_init(def, ffi.sizeof(def)))
    if title ~= nil then
        check_text(title, "the title")
        def.title = title
    end
    native = native or require("mindstack.native_debugger")
    local out, monitor, address = ffi.new("mst_debugger*[1]"), ffi.new("mst_monitor*[1]"), ffi.new("const char*[1]")
    check(native.mst_debugger_start(port, def, out))
    local handle = ffi.gc(out[0], native.mst_debugger_stop)
    check(native.mst_debugger_get_monitor(handle, monitor))
    check(native.mst_debugger_get_address(handle, address))
    return setmetatable({ handle = handle, monitor = monitor[0], address = ffi.string(address[0]) }, Debugger)
end

-- Call it once a frame with the mst_world*, also while the game is paused, and tick only if it returns true.
function Debugger:serve(world)
    check_running(self)
    check(native.mst_debugger_serve(self.handle, world, should_tick))
    return should_tick[0] ~= 0
end
-- A request may run the host's callbacks, and LuaJIT cannot be called back from a call that it has compiled.
jit.off(Debugger.serve)

-- The walls of the floor at `height` along the up axis, which is 0 by default. They replace its earlier ones.
-- Each is an mst_wall, or a table such as { from = { 0, 0, 0 }, to = { 8, 0, 0 } }.
function Debugger:set_walls(walls, height)
    check_running(self)
    local rows = ffi.new("mst_wall[?]", #walls)
    for at, wall in ipairs(walls) do rows[at - 1] = wall end
    check(mst.mst_monitor_set_walls(self.monitor, rows, #walls, height or 0))
end

-- A line of the host's own on the timeline. It is dropped unless a browser is attached. `agent` is optional.
function Debugger:add_note(text, agent)
    check_running(self)
    check_text(text, "the note")
    check(mst.mst_monitor_add_note(self.monitor, text, agent or 0))
end

-- Closes the port, as the garbage collector would. Stopping again does nothing.
function Debugger:stop()
    if not self.handle then return end
    check(native.mst_debugger_stop(self.handle))
    ffi.gc(self.handle, nil)
    self.handle, self.monitor = nil, nil
end

return Debugger
