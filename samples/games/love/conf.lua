-- A replay needs no window, so it also runs where there is no display.

function love.conf(settings)
  settings.window.title, settings.window.width, settings.window.height = "Maquette sample", 960, 540
  settings.window.resizable = true
  settings.modules.audio, settings.modules.sound, settings.modules.joystick = false, false, false
  for _, argument in ipairs(arg) do
    if argument == "--replay" then settings.modules.window, settings.modules.graphics = false, false end
  end
end
