-- The game's own physics: the player walks between boxes, and logic hears what they touch and use.

-- In metres. What is lower than a step is walked over.
local RADIUS, STEP, HEIGHT, REACH = 0.3, 0.45, 1.8, 1.5

local player = { RADIUS = RADIUS }
local contacts, was_using = {}, false

--- Each mesh and trigger as this game sees it: a box that is never turned.
function player.boxes(game)
  local boxes = {}
  for _, id in ipairs(game:objects()) do
    local object = game:object(id)
    local is_trigger = object.type == "core.volume"
    if is_trigger or object.type == "core.mesh" then
      local size, half = is_trigger and game:get(id, "size") or { 1, 1, 1 }, {}
      for axis = 1, 3 do half[axis] = math.abs(object.scale[axis] * size[axis]) / 2 end
      local is_solid = not is_trigger and game:get(id, "physics.collider/shape") ~= "none"
      table.insert(boxes, { id = id, centre = object.position, half = half, trigger = is_trigger, solid = is_solid })
    end
  end
  return boxes
end

local function touches(box, feet)
  local centre, half = box.centre, box.half
  return math.abs(feet[1] - centre[1]) < half[1] + RADIUS and math.abs(feet[3] - centre[3]) < half[3] + RADIUS
    and centre[2] + half[2] > feet[2] + STEP and centre[2] - half[2] < feet[2] + HEIGHT
end

-- Each axis is tried alone, so the player slides along walls. A door that has shut on them can be walked out of.
local function walk(game, id, feet, boxes)
  local way = { game:control("D") - game:control("A"), 0, game:control("S") - game:control("W") }
  local length = math.sqrt(way[1] ^ 2 + way[3] ^ 2)
  if length == 0 then return end
  for axis = 1, 3, 2 do
    local ahead, is_free = { unpack(feet) }, true
    ahead[axis] = feet[axis] + way[axis] / length * (game:get(id, "speed") or 4) / 60
    for _, box in ipairs(boxes) do
      is_free = is_free and not (box.solid and touches(box, ahead) and not touches(box, feet))
    end
    if is_free then feet[axis] = ahead[axis] end
  end
  game:move_to(id, feet)
end

--- Forgets the last level's triggers.
function player.begin()
  contacts = {}
end

--- Call it before each tick.
function player.move(game)
  local state = game:state()
  local body = not state.paused and not state.recording_in_charge and game:object(state.player)
  if not body then return end
  local feet, boxes = body.position, player.boxes(game)
  walk(game, body.id, feet, boxes)

  local now, nearest, reach = {}, nil, REACH
  for _, box in ipairs(boxes) do
    now[box.id] = box.trigger and touches(box, feet) or nil
    if now[box.id] ~= contacts[box.id] then
      game:input(now[box.id] and "enter" or "leave", { object = box.id, other = body.id })
    end
    local distance = math.sqrt((box.centre[1] - feet[1]) ^ 2 + (box.centre[3] - feet[3]) ^ 2)
    if box.solid and distance < reach then nearest, reach = box.id, distance end
  end
  contacts = now

  local is_using = game:control("E") > 0
  if is_using and not was_using and nearest then game:input("use", { object = nearest, other = body.id }) end
  was_using = is_using
end

return player
