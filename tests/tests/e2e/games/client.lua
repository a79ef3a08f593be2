-- Uses the Lua module as a game would. Its arguments are the module, the library, the header and a scene.

local maquette = dofile(arg[1])
maquette.load(arg[2], assert(io.open(arg[3], "rb")):read("*a"))

local function read(path)
  return assert(io.open(path, "rb")):read("*a")
end

local function fails(message, ...)
  local is_well, found = pcall(...)
  assert(not is_well and found:find(message, 1, true), found)
end

local game = maquette.open(arg[4], { read = read, trace = true })
local door, odd = game:find("Door"), "3f9a0c1d2e4b5a69-3"
assert(door == "3f9a0c1d2e4b5a69-2" and game:object(door).position[2] == 0.37 and game:find("Nobody") == nil)
assert(game:object("ffffffffffffffff-ffffffffffffffff").type == "core.group")
assert(game:objects()[5] == "ffffffffffffffff-ffffffffffffffff" and #game:objects(game:find("Cellar")) == 3)
assert(game:get(door, "open") == false and game:get(door, "owner") == nil and game:properties(door).health == 100)
assert(game:get(odd, "tags")[""].list == 1 and game:get(odd, "texts")[3]:sub(1, 2) == "\0\31")
assert(game:get(game:get(door, "key"), "tiles")[1].bytes == "\1\0\255\254")
assert(game:asset_path(game:get(door, "mesh")):match("/kit/door%.glb$"))

game:set(door, "tint", { 0, 0, 1, 1 })
game:set(door, "health", 7)
game:set(door, "owner", odd)
game:set(door, "mesh", "a.glb")
game:set(door, "note", "a\0b")
game:input("message", { name = "hello", value = false })
game:input("axis", { name = "x", value = 0.5 })
game:tick()
assert(game:control("x") == 0.5 and game:state().ticks == 1 and game:events()().kind == "started")
local trace = game:take_trace()
for _, text in ipairs({ "colour(0.0 0.0 1.0 1.0)", '"health" 7\n', "#" .. odd, 'asset("a.glb")', [["a\u0000b"]],
  '"hello" false' }) do
  assert(trace:find(text, 1, true), text .. " is not in " .. trace)
end

fails("cannot be set", game.set, game, door, "tint", "red")
fails("not an object's id", game.get, game, "door", "name")
fails("gone.mqb: the game could not read it", maquette.open, "gone.mqb", { read = read })
fails("gone.so", maquette.open, arg[4], { packs = { "gone.so" } })
game:close()
game:close()
fails("`game` is null", game.tick, game)

-- Enough to be compiled, and to run out of callbacks if they were never freed.
for _ = 1, 2500 do maquette.open(arg[4], { read = read }):close() end
