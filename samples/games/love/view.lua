-- Draws the level, from above if it has no tile map, with its HUD.

local map_view = require("map_view")
local player = require("player")

local METRES_ACROSS = 24
-- What is wholly above this height, such as a gate that has risen, is not drawn.
local OVERHEAD = 2

local function top(box)
  return box.centre[2] + box.half[2]
end

local function draw_level(game)
  local boxes = player.boxes(game)
  table.sort(boxes, function(a, b) return top(a) < top(b) or top(a) == top(b) and a.id < b.id end)
  for _, box in ipairs(boxes) do
    if not box.trigger and box.centre[2] - box.half[2] < OVERHEAD then
      local x, z, across, down = box.centre[1], box.centre[3], box.half[1], box.half[3]
      love.graphics.setColor(game:get(box.id, "colour"))
      if game:get(box.id, "mesh") == "builtin:sphere" then
        love.graphics.ellipse("fill", x, z, across, down, 24)
      else
        love.graphics.rectangle("fill", x - across, z - down, across * 2, down * 2)
      end
    end
  end
  local body = game:object(game:state().player)
  love.graphics.setColor(1, 1, 1)
  if body then love.graphics.circle("fill", body.position[1], body.position[3], player.RADIUS, 24) end
end

local function hud_text(game)
  local lines = {}
  for _, id in ipairs(game:objects()) do
    local element = game:object(id).type == "hud.text" and game:properties(id)
    if element and element.visible then
      table.insert(lines, (element.text:gsub("{}", function()
        return tostring(game:get(element.source, element.property))
      end)))
    end
  end
  return table.concat(lines, "\n")
end

return function(game, map, news)
  local width, height = love.graphics.getDimensions()
  love.graphics.clear(0.08, 0.09, 0.11)
  if map then
    map_view.draw(game, map)
    love.graphics.setColor(0.08, 0.09, 0.11, 0.7)
    love.graphics.rectangle("fill", 0, 0, width, 80)
  else
    love.graphics.push()
    love.graphics.translate(width / 2, height / 2)
    love.graphics.scale(math.min(width, height * 16 / 9) / METRES_ACROSS)
    draw_level(game)
    love.graphics.pop()
  end
  love.graphics.setColor(1, 1, 1)
  love.graphics.print(hud_text(game), 20, 20)
  local keys = (map and "Space jumps, " or "") .. "WASD walks, E uses, Escape quits"
  love.graphics.printf(keys, 0, 20, width - 20, "right")
  love.graphics.printf(news, 0, height - 44, width, "center")
end
