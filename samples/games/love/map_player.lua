-- The game's own physics on a tile map: a box moves among the shapes that the runtime gives.

local TICK, STEP = 1 / 60, 0.15

local player = {}
local contacts, was_using, was_jumping, rising, facing = {}, false, false, 0, "right"
-- The objects that need not be asked again.
local shapeless = {}

local function shapes_near(game, id, feet)
  local found = {}
  for _, part in ipairs(game:objects(id)) do shapeless[part] = true end
  local area = { least = { feet[1] - 2, feet[2] - 2 }, most = { feet[1] + 2, feet[2] + 2 } }
  for _, object in ipairs(game:objects()) do
    local shapes = not shapeless[object] and game:ask(object, "shapes", area)
    shapeless[object] = not shapes
    for _, shape in ipairs(shapes or {}) do table.insert(found, shape) end
  end
  return found
end

local function holds(points, x, y)
  local inside, a = false, points[#points]
  for _, b in ipairs(points) do
    if (a[2] > y) ~= (b[2] > y) and x < a[1] + (y - a[2]) / (b[2] - a[2]) * (b[1] - a[1]) then inside = not inside end
    a = b
  end
  return inside
end

-- Nine points of the box stand for all of it.
local function touches(shape, x, y, size)
  for across = -0.5, 0.5, 0.5 do
    for up = 0, 1, 0.5 do
      if holds(shape.points, x + across * size[1], y + up * size[2]) then return true end
    end
  end
  return false
end

local function is_free(shapes, feet, x, y, size)
  for _, shape in ipairs(shapes) do
    local sole = { size[1], 0 }
    local lands = shape.kind == "one-way" and y < feet[2]
      and touches(shape, x, y, sole) and not touches(shape, x, feet[2], sole)
    if lands or shape.kind == "solid" and touches(shape, x, y, size) then return false end
  end
  return true
end

-- It goes in short steps, so it stops close to what is in the way. It says whether it went all the way.
local function slide(shapes, feet, size, dx, dy)
  for _ = 1, 4 do
    if not is_free(shapes, feet, feet[1] + dx / 4, feet[2] + dy / 4, size) then return false end
    feet[1], feet[2] = feet[1] + dx / 4, feet[2] + dy / 4
  end
  return true
end

local function run_and_jump(game, own, shapes, feet, dx)
  local is_standing = not is_free(shapes, feet, feet[1], feet[2] - 0.05, own.size)
  local is_jumping = game:control("Space") > 0
  if not slide(shapes, feet, own.size, dx, 0) and is_standing and slide(shapes, feet, own.size, 0, STEP) then
    slide(shapes, feet, own.size, dx, 0)
    slide(shapes, feet, own.size, 0, -STEP)
  end
  if is_standing and is_jumping and not was_jumping then rising = math.sqrt(2 * own.gravity * own.jump_height) end
  rising, was_jumping = math.max(rising - own.gravity * TICK, -20), is_jumping
  if not slide(shapes, feet, own.size, 0, rising * TICK) then rising = 0 end
end

local function dress(game, id, action)
  for _, part in ipairs(game:objects(id)) do
    if game:object(part).type == "tiles.sprite" then
      local tile = (game:ask(game:get(part, "tileset"), "classes") or {})[action .. "_" .. facing:gsub("left", "right")]
      if tile then game:set(part, "tile", tile) end
      game:set(part, "flip_x", facing == "left")
    end
  end
end

--- Forgets the last level's triggers.
function player.begin()
  contacts, shapeless, rising, facing = {}, {}, 0, "right"
end

--- Call it before each tick.
function player.move(game)
  local state = game:state()
  local body = not state.paused and not state.recording_in_charge and game:object(state.player)
  if not body or not body.type:match("^flat%.") then return end
  local own, feet, is_side_view = game:properties(body.id), body.position, body.type == "flat.side_view"
  local shapes = shapes_near(game, body.id, feet)
  local x, y = game:control("D") - game:control("A"), is_side_view and 0 or game:control("W") - game:control("S")
  local stride = own.speed * TICK / math.max(1, math.sqrt(x ^ 2 + y ^ 2))
  if is_side_view then
    run_and_jump(game, own, shapes, feet, x * stride)
  else
    slide(shapes, feet, own.size, x * stride, 0)
    slide(shapes, feet, own.size, 0, y * stride)
  end
  game:move_to(body.id, feet)
  facing = x < 0 and "left" or x > 0 and "right" or y > 0 and "up" or y < 0 and "down" or facing
  dress(game, body.id, x == 0 and y == 0 and "idle" or "walk")

  local now, is_using, used = {}, game:control("E") > 0, {}
  for _, shape in ipairs(shapes) do
    if shape.kind == "trigger" and not now[shape.object] and touches(shape, feet[1], feet[2], own.size) then
      now[shape.object] = true
      if not contacts[shape.object] then game:input("enter", { object = shape.object, other = body.id }) end
    end
    local reach = { own.size[1] + own.reach, own.size[2] + own.reach }
    if is_using and not was_using and not used[shape.object]
      and touches(shape, feet[1], feet[2] - own.reach / 2, reach) then
      used[shape.object] = true
      game:input("use", { object = shape.object, other = body.id })
    end
  end
  for trigger in pairs(contacts) do
    if not now[trigger] and game:object(trigger) then game:input("leave", { object = trigger, other = body.id }) end
  end
  contacts, was_using = now, is_using
end

return player
