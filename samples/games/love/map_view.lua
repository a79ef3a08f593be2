-- Draws a level's tile maps as the camera follows the player. The runtime says what goes where, and which frame shows.

local METRES_DOWN = 13

local view = {}
local images, quads, layers = {}, {}, {}

local function image_of(game, asset)
  if not images[asset] then
    local file = assert(io.open(game:asset_path(asset), "rb"))
    images[asset] = love.graphics.newImage(love.filesystem.newFileData(file:read("*a"), asset))
    images[asset]:setFilter("nearest")
    file:close()
  end
  return images[asset]
end

local function quad_of(image, picture)
  local x, y, width, height = picture.corner[1], picture.corner[2], picture.size[1], picture.size[2]
  local key = table.concat({ picture.image, x, y, width, height }, " ")
  quads[key] = quads[key] or love.graphics.newQuad(x, y, width, height, image)
  return quads[key]
end

local function placed(pictures)
  for _, picture in ipairs(pictures) do
    local origin, across, down = picture.origin, picture.across, picture.down
    picture.key = picture.tileset .. " " .. table.concat(picture.tile, " ")
    picture.place = love.math.newTransform():setMatrix(
      across[1], down[1], 0, origin[1], across[2], down[2], 0, origin[2],
      0, 0, 1, 0, 0, 0, 0, 1)
  end
  return pictures
end

-- Each animated tile is asked about once a frame, however many cells hold it.
local function draw_pictures(game, pictures, frame)
  for _, picture in ipairs(pictures) do
    if picture.animated and not frame.shown[picture.key] then
      frame.shown[picture.key] = game:ask(picture.tileset, "picture", { tile = picture.tile, time = frame.time })
    end
    local shown = frame.shown[picture.key] or picture
    local image = image_of(game, shown.image)
    love.graphics.draw(image, quad_of(image, shown), picture.place)
  end
end

local function draw_image(game, layer, own, frame)
  local image, map = image_of(game, own.image), frame.map
  local width = image:getWidth() / map.pixels_per_metre
  local x = layer.position[1] + (frame.centre[1] - map.least[1]) * (1 - own.parallax[1])
  local y = layer.position[2] + (frame.centre[2] - map.most[2]) * (1 - own.parallax[2])
  local first, last = math.floor((map.least[1] - x) / width), math.floor((map.most[1] - x) / width)
  for copy = own.repeat_x and first or 0, own.repeat_x and last or 0 do
    love.graphics.draw(image, x + copy * width, y, 0, 1 / map.pixels_per_metre, -1 / map.pixels_per_metre)
  end
end

local function draw_sprites(game, layer, own, frame)
  local sprites = {}
  for at, id in ipairs(game:objects(layer.id)) do
    local object = game:object(id)
    if object.type == "tiles.sprite" and game:get(id, "visible") then
      table.insert(sprites, { id = id, at = at, y = own.draw_order == "sort by y" and object.position[2] or 0 })
    end
  end
  table.sort(sprites, function(a, b) return a.y > b.y or a.y == b.y and a.at < b.at end)
  for _, sprite in ipairs(sprites) do draw_pictures(game, placed(game:ask(sprite.id, "pictures")), frame) end
end

local function draw_tiles(game, layer, _, frame)
  layers[layer.id] = layers[layer.id] or placed(game:ask(layer.id, "pictures"))
  draw_pictures(game, layers[layer.id], frame)
end

local function draw_layers(game, parent, frame)
  local painters = {
    ["tiles.layer"] = draw_tiles, ["tiles.image_layer"] = draw_image, ["tiles.object_layer"] = draw_sprites,
  }
  for _, id in ipairs(game:objects(parent)) do
    local layer = game:object(id)
    if painters[layer.type] and game:get(id, "visible") then
      local own = {}
      for _, name in ipairs({ "image", "parallax", "repeat_x", "draw_order" }) do own[name] = game:get(id, name) end
      love.graphics.setColor(1, 1, 1, game:get(id, "opacity"))
      painters[layer.type](game, layer, own, frame)
    end
  end
end

--- Forgets a layer's cells, or with no layer all of them.
function view.forget(layer)
  if layer then layers[layer] = nil else layers = {} end
end

function view.draw(game, map_id)
  local state, map, size = game:state(), game:ask(map_id, "extent"), { love.graphics.getDimensions() }
  local scale = math.max(1, math.floor(size[2] / METRES_DOWN / map.pixels_per_metre + 0.5)) * map.pixels_per_metre
  local body, centre = game:object(state.player), {}
  for axis = 1, 2 do
    local half, middle = size[axis] / scale / 2, (map.least[axis] + map.most[axis]) / 2
    local least, most = math.min(map.least[axis] + half, middle), math.max(map.most[axis] - half, middle)
    centre[axis] = math.max(least, math.min(most, body and body.position[axis] or middle))
  end
  love.graphics.push()
  love.graphics.translate(
    math.floor(size[1] / 2 - centre[1] * scale + 0.5), math.floor(size[2] / 2 + centre[2] * scale + 0.5))
  love.graphics.scale(scale, -scale)
  draw_layers(game, map_id, { time = state.time, shown = {}, map = map, centre = centre })
  love.graphics.pop()
end

return view
