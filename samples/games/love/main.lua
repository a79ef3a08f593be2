-- A small game in LÖVE, for a 3D level or a tile map. It walks and draws. Doors, coins and guards are logic.

local maquette = require("maquette")
local map_player = require("map_player")
local map_view = require("map_view")
local player = require("player")
local draw = require("view")

local USAGE = "usage: love samples/games/love LEVEL [--replay FILE] [--trace FILE] [--record FILE] [--link]"
local OPTIONS = { ["--replay"] = "replay", ["--trace"] = "trace", ["--record"] = "record", ["--link"] = "link" }
local LIBRARIES = { Windows = "maquette_capi.dll", OSX = "libmaquette_capi.dylib" }
-- Logic's names for the keys that LÖVE calls something else. The arrows walk.
local KEYS = { up = "W", left = "A", down = "S", right = "D", ["return"] = "Enter", lshift = "Shift", rshift = "Shift" }

-- `map` is the level's first tile map, if it has one.
local game, map
local options, news = {}, ""

-- A game of your own would ship the library and the header beside it. This one finds them in the release archive or
-- the checkout.
local function load_library()
  local root = love.filesystem.getSource() .. "/../../../"
  local packed = io.open(root .. "include/maquette_game.h", "rb")
  local header = packed or assert(io.open(root .. "plugin-api/capi/include/maquette_game.h", "rb"))
  local folder = os.getenv("MAQUETTE_LIB") or root .. (packed and "lib" or "target/debug")
  maquette.load(folder .. "/" .. (LIBRARIES[jit.os] or "libmaquette_capi.so"), header:read("*a"))
  header:close()
end

-- The screen is drawn from the level's objects afresh, so only a change to a layer's cells needs handling here.
local function hear()
  for event in game:events() do
    if event.kind == "started" then
      map = nil
      player.begin()
      map_player.begin()
      map_view.forget()
    elseif event.kind == "created" and not map then
      map = (game:object(event.object) or {}).type == "tiles.map" and event.object or nil
    elseif event.kind == "changed" and event.name == "cells" then
      map_view.forget(event.object)
    elseif event.kind == "problem" or event.kind == "effect" and (event.name == "log" or event.name == "quit") then
      news = event.kind == "problem" and event.value or event.value.text
      print(news)
    end
  end
end

local function tick()
  if map then map_player.move(game) else player.move(game) end
  game:tick()
  hear()
end

local function save(path, text)
  local file = assert(io.open(path, "wb"))
  assert(file:write(text))
  assert(file:close())
end

function love.load(arguments)
  io.stdout:setvbuf("line")
  local level = table.remove(arguments, 1) or error(USAGE, 0)
  while arguments[1] do
    local name = OPTIONS[table.remove(arguments, 1)] or error(USAGE, 0)
    options[name] = name == "link" or table.remove(arguments, 1) or error(USAGE, 0)
  end
  load_library()
  game = maquette.open(level, options)
  hear()
  if options.replay then
    while game:state().replaying and not game:state().over do tick() end
    love.event.quit()
  else
    love.graphics.setNewFont(20)
  end
end

function love.update(seconds)
  for _ = 1, game:due(seconds) do tick() end
end

function love.draw()
  draw(game, map, news)
end

function love.keypressed(_, place)
  if place == "escape" then love.event.quit() end
  game:input("press", { name = KEYS[place] or place })
end

function love.keyreleased(_, place)
  game:input("release", { name = KEYS[place] or place })
end

function love.quit()
  if options.trace then save(options.trace, game:take_trace()) end
  if options.record then save(options.record, game:recording()) end
end

function love.errorhandler(message)
  io.stderr:write(tostring(message), "\n")
  return function() return 1 end
end
