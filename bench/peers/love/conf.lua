function love.conf(settings)
    settings.window = { width = 1024, height = 1152, vsync = 0 }
    for _, module in ipairs({ "audio", "joystick", "physics", "sound", "video" }) do
        settings.modules[module] = false
    end
end
