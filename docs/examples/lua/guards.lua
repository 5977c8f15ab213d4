-- Three guards and a thief in a yard with a thicket: the story of ../c/guards.c, with the same output.
--
--     LUA_PATH='../../../capi/bindings/lua/?.lua' luajit guards.lua ../guards
local bit = require("bit")
local ffi = require("ffi")
local mst = require("mindstack")

local BODIES, TICKS, BATCH = 4, 1200, 64
local DT, WALK_SPEED, RUN_SPEED, REACH = 0.05, 1.5, 4, 1 -- Seconds and metres.
local THICKET_X, THICKET_Y, THICKET_RADIUS = 3, -4, 4
-- By key. Each starts at the first point of its route.
local CAST = {
    { name = "Ada", archetype = "watchman", route = { { -8, 6, 0 }, { 8, 6, 0 } } },
    { name = "Bram", archetype = "watchman", route = { { 10, -6, 0 }, { 10, 8, 0 } } },
    { name = "Cole", archetype = "watchman", route = { { 24, 12, 0 }, { 16, 12, 0 } } },
    { name = "the thief", archetype = "thief", route = { { -20, -9, 0 }, { 14, -2, 0 } } },
}
local ATTACK, RUN_TO, TURN_TO = mst.mst_symbol_of("attack"), mst.mst_symbol_of("runTo"), mst.mst_symbol_of("turnTo")

-- Made once, and filled by the calls.
local count, text = ffi.new("size_t[1]"), ffi.new("const char*[1]")
local rows, event = ffi.new("mst_command[?]", BATCH), ffi.new("mst_event")
local facing, states = ffi.new("mst_vec3"), ffi.new("mst_state_info[?]", BODIES)

local function check(status)
    if status ~= mst.MST_OK then error(ffi.string(mst.mst_last_error()), 2) end
end

local function default(name)
    local def = ffi.new(name)
    check(mst[name .. "_init"](def, ffi.sizeof(def)))
    return def
end

local function load_definitions(folder)
    local out = ffi.new("mst_library*[1]")
    check(mst.mst_library_create(out))
    for _, name in ipairs({ "watchman.plist", "thief.json" }) do
        local file = assert(io.open(folder .. "/" .. name, "rb"))
        local bytes = file:read("*a")
        file:close()
        check(mst.mst_library_load_memory(out[0], ffi.new("mst_file", name, bytes, #bytes), 1))
    end
    return out[0]
end

local function is_blocked(from, to)
    local dx, dy = to.x - from.x, to.y - from.y
    local cx, cy = THICKET_X - from.x, THICKET_Y - from.y
    local along, square = cx * dx + cy * dy, dx * dx + dy * dy
    local t = along <= 0 and 0 or along >= square and 1 or along / square
    local x, y = cx - t * dx, cy - t * dy
    return x * x + y * y < THICKET_RADIUS * THICKET_RADIUS
end

local host = default("mst_host_def")
host.answer_queries = function(_, queries, fractions, query_count)
    for i = 0, tonumber(query_count) - 1 do
        local query = queries[i]
        if query.kind == mst.MST_QUERY_SIGHT and is_blocked(query.from, query.to) then fractions[i] = 0 end
    end
    return mst.MST_OK
end

-- LuaJIT cannot be called back from a call that it has compiled.
local function tick_world(world) check(mst.mst_world_tick(world, DT)) end
jit.off(tick_world)

local Game = {}
Game.__index = Game

-- All that this engine knows is in the World, so it can take up a new one or a loaded one.
function Game.new(world)
    local game = setmetatable({
        world = world,
        agents = ffi.new("mst_agent[?]", BODIES),
        positions = ffi.new("mst_vec3[?]", BODIES),
        moves = ffi.new("mst_command[?]", BODIES), -- The row that started each one's movement, or a task of 0.
        states = ffi.new("mst_state_info[?]", BODIES),
    }, Game)
    for body = 0, BODIES - 1 do check(mst.mst_world_find(world, body + 1, game.agents + body)) end
    check(mst.mst_world_get_positions(world, game.agents, BODIES, game.positions, 0))
    return game
end

function Game.begin(library)
    local settings, world = default("mst_settings_def"), ffi.new("mst_world*[1]")
    settings.seed = 7
    check(mst.mst_world_create(library, settings, host, world))
    -- A pointer in a struct keeps nothing alive, so these outlive the loop.
    local def, keys, route = default("mst_spawn_def"), ffi.new("uint64_t[1]"), ffi.new("mst_vec3[2]")
    def.keys, def.positions, def.route, def.route_count = keys, route, route, 2
    for key, actor in ipairs(CAST) do
        keys[0], route[0], route[1] = key, actor.route[1], actor.route[2]
        check(mst.mst_world_spawn(world[0], actor.archetype, def, ffi.new("mst_agent[1]"), 1))
    end
    return Game.new(world[0])
end

function Game.resume(library, save)
    local world = ffi.new("mst_world*[1]")
    check(mst.mst_world_create_from_save(library, save, #save, host, world))
    local game = Game.new(world[0])
    check(mst.mst_world_get_top_states(game.world, game.agents, BODIES, game.states, 0))
    check(mst.mst_world_open_host_tasks(game.world, rows, BATCH, count))
    for i = 0, tonumber(count[0]) - 1 do game:carry_out(rows[i]) end
    print("loaded the save")
    return game
end

function Game:save()
    check(mst.mst_world_save(self.world, nil, 0, count))
    local bytes = ffi.new("char[?]", count[0])
    check(mst.mst_world_save(self.world, bytes, count[0], count))
    return ffi.string(bytes, count[0])
end

function Game:carry_out(row)
    local body = row.key - 1
    if row.kind ~= mst.MST_COMMAND_TASK_START and row.kind ~= mst.MST_COMMAND_TASK_RESUME then
        if row.task == self.moves[body].task then self.moves[body].task = 0 end
    elseif row.name == ATTACK then -- It takes no time here.
        check(mst.mst_world_finish_task(self.world, row.task, mst.MST_OUTCOME_SUCCEEDED))
    else -- walkTo, runTo, steerTo or turnTo.
        self.moves[body] = row
    end
end

function Game:advance(body)
    local move, position = self.moves[body], self.positions[body]
    local goal = move.subject_key ~= 0 and self.positions[move.subject_key - 1] or move.position
    local dx, dy = goal.x - position.x, goal.y - position.y
    local distance = math.sqrt(dx * dx + dy * dy)
    if distance > 0 then
        facing.x, facing.y = dx, dy
        check(mst.mst_world_set_facings(self.world, self.agents + body, 1, facing, 0))
    end
    if move.name == TURN_TO or distance <= REACH then
        check(mst.mst_world_finish_task(self.world, move.task, mst.MST_OUTCOME_SUCCEEDED))
        move.task = 0
    else
        local share = (move.name == RUN_TO and RUN_SPEED or WALK_SPEED) * DT / distance
        position.x, position.y = position.x + dx * share, position.y + dy * share
    end
end

function Game:run_frame(tick)
    for body = 0, BODIES - 1 do
        if self.moves[body].task ~= 0 then self:advance(body) end
    end
    check(mst.mst_world_set_positions(self.world, self.agents, BODIES, self.positions, 0))
    tick_world(self.world)
    repeat
        check(mst.mst_world_drain_commands(self.world, rows, BATCH, count))
        for i = 0, tonumber(count[0]) - 1 do self:carry_out(rows[i]) end
    until count[0] < BATCH
    check(mst.mst_world_drain_events(self.world, event, 1, count))
    if count[0] > 0 then error(ffi.string(event.text)) end

    check(mst.mst_world_get_top_states(self.world, self.agents, BODIES, states, 0))
    for body = 0, BODIES - 1 do
        if states[body].name ~= self.states[body].name then
            self.states[body] = states[body]
            check(mst.mst_world_text(self.world, states[body].name, text))
            print(("tick %d: %s is in %s"):format(tick, CAST[body + 1].name, ffi.string(text[0])))
        end
    end
end

local library = load_definitions(arg[1] or "../guards")
local game = Game.begin(library)
for tick = 0, TICKS - 1 do
    if tick == TICKS / 2 then
        local save = game:save()
        check(mst.mst_world_destroy(game.world))
        game = Game.resume(library, save)
    end
    game:run_frame(tick)
end

local hash = ffi.new("uint64_t[1]")
check(mst.mst_world_state_hash(game.world, hash))
print("state hash " .. bit.tohex(hash[0], 16))
check(mst.mst_world_destroy(game.world))
check(mst.mst_library_destroy(library))
