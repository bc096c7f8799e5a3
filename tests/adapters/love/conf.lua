function love.conf(settings)
    settings.identity = "motes-tests"
    settings.window.width, settings.window.height, settings.window.vsync = 160, 120, 0
    settings.gammacorrect = os.getenv("GAMMA_CORRECT") ~= nil
    settings.modules.audio, settings.modules.joystick = false, false
end
