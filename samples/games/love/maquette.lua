-- Maquette's C library, for LuaJIT. Copy this file into your game; it needs nothing from LÖVE.
--
-- An id is a string, spelled as in a scene. A value is a boolean, a number, a string, a table (a list, a map, or the
-- numbers of a vector, rotation or colour), or for a reference its id. A failure raises an error with the message.

local bit = require("bit")
local ffi = require("ffi")

local maquette = {}
local C

local Game = {}
Game.__index = Game

-- The library may call a game's reader, which LuaJIT allows only from code that it has not compiled.
jit.off(true, true)

--- Loads the library, given its path and the text of maquette_game.h.
function maquette.load(library, header)
  local loaded = ffi.load(library)
  ffi.cdef((assert(header:match("// BEGIN[^\n]*(.-)// END"), "this is not maquette_game.h")))
  C, maquette.C = loaded, loaded
end

local function check(status)
  if status < 0 then error(ffi.string(C.mqg_error()), 0) end
  return status
end

local function text_of(pointer)
  if pointer == nil then check(-1) end
  return ffi.string(pointer)
end

local function sized(name, fields)
  local struct = ffi.new(name, fields or {})
  struct.size = ffi.sizeof(name)
  return struct
end

local function from_id(id)
  if id.run == 0 then return nil end
  return bit.tohex(id.run, 16) .. "-" .. bit.tohex(id.serial, 16):match("^0*(.+)$")
end

local function whole_of(digits)
  return ffi.new("uint64_t", tonumber("0" .. digits:sub(1, -9), 16)) * 2 ^ 32 + tonumber(digits:sub(-8), 16)
end

local function to_id(id)
  if not id then return ffi.new("MqgId") end
  local run, serial = id:match("^(%x+)%-(%x+)$")
  if not run then error(("%q is not an object's id"):format(id), 0) end
  return ffi.new("MqgId", whole_of(run), whole_of(serial))
end

local function from_numbers(numbers, count)
  local list = {}
  for at = 1, count do list[at] = numbers[at - 1] end
  return list
end

local function from_value(value)
  local kind = value.kind
  if kind == C.MQG_KIND_BOOL then return value.whole ~= 0 end
  if kind == C.MQG_KIND_INT or kind == C.MQG_KIND_NUMBER then return value.numbers[0] end
  if kind == C.MQG_KIND_TEXT or kind == C.MQG_KIND_ASSET then return ffi.string(value.text, value.length) end
  if kind == C.MQG_KIND_VEC2 then return from_numbers(value.numbers, 2) end
  if kind == C.MQG_KIND_VEC3 then return from_numbers(value.numbers, 3) end
  if kind == C.MQG_KIND_QUAT or kind == C.MQG_KIND_COLOUR then return from_numbers(value.numbers, 4) end
  if kind == C.MQG_KIND_OBJECT then return from_id(value.object) end
  if kind ~= C.MQG_KIND_LIST and kind ~= C.MQG_KIND_MAP and kind ~= C.MQG_KIND_BLOB then return nil end
  local items = {}
  for at = 1, tonumber(value.length) do
    local item = value.items[at - 1]
    if kind == C.MQG_KIND_BLOB then
      items[at] = { place = from_numbers(item.numbers, 3), bytes = from_value(item) }
    else
      items[kind == C.MQG_KIND_MAP and ffi.string(item.name) or at] = from_value(item)
    end
  end
  return items
end

-- Lua cannot tell a colour from a rotation or an id from text, so `like` is the kind that the property has now.
local function to_value(value, like)
  if type(value) == "boolean" then return { kind = C.MQG_KIND_BOOL, whole = value and 1 or 0 } end
  if type(value) == "number" then return { kind = C.MQG_KIND_NUMBER, numbers = { value, 0 } } end
  if like == C.MQG_KIND_OBJECT then return { kind = like, object = to_id(value) } end
  if type(value) == "string" then
    return { kind = like == C.MQG_KIND_ASSET and like or C.MQG_KIND_TEXT, text = value, length = #value }
  end
  local four = like == C.MQG_KIND_COLOUR and like or C.MQG_KIND_QUAT
  local kind = type(value) == "table" and ({ [2] = C.MQG_KIND_VEC2, [3] = C.MQG_KIND_VEC3, [4] = four })[#value]
  if not kind then error("a value must be a boolean, a number, a string, or 2 to 4 numbers", 0) end
  return { kind = kind, numbers = value }
end

--- Starts a level. `options` may have `seed`, `trace`, `record`, `link`, `replay` (a path), `packs` (a list of paths)
--- and `read`, a function from a path to a file's contents or nil, such as `love.filesystem.read`.
function maquette.open(path, options)
  options = options or {}
  local packs = ffi.new("const char *[?]", #(options.packs or {}) + 1, options.packs or {})
  local read = options.read and ffi.cast("MqgStatus (*)(void *, const char *, MqgFile *)", function(_, name, file)
    -- An error must not unwind through the library.
    local is_well, bytes = pcall(options.read, ffi.string(name))
    return is_well and type(bytes) == "string" and C.mqg_file_append(file, bytes, #bytes) or C.MQG_UNREADABLE
  end)
  local handle = ffi.new("MqgGame *[1]")
  local status = C.mqg_open(path, sized("MqgOptions", {
    flags = (options.trace and C.MQG_OPEN_TRACE or 0) + (options.record and C.MQG_OPEN_RECORD or 0)
      + (options.link and C.MQG_OPEN_LIVE_LINK or 0),
    seed = options.seed, replay = options.replay, packs = packs, pack_count = #(options.packs or {}), read = read,
  }), handle)
  local function close(game)
    C.mqg_close(game)
    if read then read:free() end
  end
  if status < 0 then close(nil) end
  check(status)
  return setmetatable({ handle = ffi.gc(handle[0], close), finalise = close }, Game)
end

--- Frees the game now, rather than when it is collected.
function Game:close()
  if self.handle then self.finalise(ffi.gc(self.handle, nil)) end
  self.handle = nil
end

--- How many ticks are due, now that `seconds` more have passed.
function Game:due(seconds) return check(C.mqg_due(self.handle, seconds)) end

--- Runs logic for a sixtieth of a second.
function Game:tick() check(C.mqg_tick(self.handle)) end

--- A table of `over`, `paused`, `replaying`, `recording_in_charge`, `linked`, `ticks`, `time` and `player`.
function Game:state()
  local state = sized("MqgState")
  check(C.mqg_state(self.handle, state))
  local result = { ticks = tonumber(state.ticks), time = state.time, player = from_id(state.player) }
  for _, name in ipairs({ "over", "paused", "replaying", "recording_in_charge", "linked" }) do
    result[name] = bit.band(state.flags, C["MQG_STATE_" .. name:upper()]) ~= 0
  end
  return result
end

local EVENTS = { "started", "created", "removed", "changed", "written", "effect", "problem" }

--- Iterates over what has happened: tables of `kind` (one of the above), `object`, `name` and `value`.
function Game:events()
  local event = sized("MqgEvent")
  return function()
    if check(C.mqg_next_event(self.handle, event)) ~= C.MQG_OK then return nil end
    local name, value = ffi.string(event.name), from_value(event.value)
    return { kind = EVENTS[event.kind] or "unknown", object = from_id(event.object), name = name, value = value }
  end
end

--- Tells logic of a `kind` of input, such as "press" or "enter". `fields` may have `name`, `object`, `other`, `value`.
function Game:input(kind, fields)
  fields = fields or {}
  check(C.mqg_input(self.handle, sized("MqgInput", {
    kind = C["MQG_INPUT_" .. kind:upper()], object = to_id(fields.object), other = to_id(fields.other),
    name = fields.name, value = fields.value ~= nil and to_value(fields.value) or nil,
  })))
end

--- 1 for a key that is down, or else the value of the axis of that name, or 0.
function Game:control(name)
  local value = ffi.new("double[1]")
  check(C.mqg_control(self.handle, name, value))
  return value[0]
end

--- The ids of every object inside one, or in the level. Each comes before its children.
function Game:objects(inside)
  local ids, count, list = ffi.new("const MqgId *[1]"), ffi.new("size_t[1]"), {}
  check(C.mqg_objects(self.handle, to_id(inside), ids, count))
  for at = 1, tonumber(count[0]) do list[at] = from_id(ids[0][at - 1]) end
  return list
end

--- The first object of this name, or nil.
function Game:find(name)
  local id = ffi.new("MqgId")
  check(C.mqg_find(self.handle, name, id))
  return from_id(id)
end

--- A table of `id`, `type`, `name`, `parent`, and `position`, `rotation` and `scale` in the world. Nil if it has gone.
function Game:object(id)
  local object = sized("MqgObject")
  if check(C.mqg_object(self.handle, to_id(id), object)) ~= C.MQG_OK then return nil end
  return {
    id = id, type = ffi.string(object.type_id), name = ffi.string(object.name), parent = from_id(object.parent),
    position = from_numbers(object.position, 3), rotation = from_numbers(object.rotation, 4),
    scale = from_numbers(object.scale, 3),
  }
end

local function lent_value(game, id, name)
  local value = ffi.new("MqgValue")
  check(C.mqg_get(game.handle, to_id(id), name, value))
  return value
end

--- A property, or its type's default, or nil.
function Game:get(id, name) return from_value(lent_value(self, id, name)) end

--- All of an object's properties by name, or nil if it has gone.
function Game:properties(id)
  local map = ffi.new("MqgValue")
  check(C.mqg_properties(self.handle, to_id(id), map))
  return from_value(map)
end

--- Writes a property at once.
function Game:set(id, name, value)
  check(C.mqg_set(self.handle, to_id(id), name, ffi.new("MqgValue", to_value(value, lent_value(self, id, name).kind))))
end

--- Asks a query about an object, with a table of named arguments. Nil if there is no answer.
function Game:ask(id, query, arguments)
  local items, answer = {}, ffi.new("MqgValue")
  for name, value in pairs(arguments or {}) do
    table.insert(items, to_value(value))
    items[#items].name = name
  end
  local lent = ffi.new("MqgValue[?]", #items + 1)
  for at, item in ipairs(items) do lent[at] = item end
  lent[0] = { kind = C.MQG_KIND_MAP, items = lent + 1, length = #items }
  check(C.mqg_ask(self.handle, to_id(id), query, lent, answer))
  return from_value(answer)
end

--- Puts an object at a place in the world.
function Game:move_to(id, place) check(C.mqg_move_to(self.handle, to_id(id), place[1], place[2], place[3])) end

--- The file that an asset names, or "" for one such as "builtin:cube".
function Game:asset_path(asset) return text_of(C.mqg_asset_path(self.handle, asset)) end

--- The lines of the trace since the last call, if `trace` was asked for.
function Game:take_trace() return text_of(C.mqg_take_trace(self.handle)) end

--- The text of a recording of the run so far, if `record` was asked for.
function Game:recording() return text_of(C.mqg_recording(self.handle)) end

return maquette
