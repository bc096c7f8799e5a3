function love.conf(settings)
    settings.window = { width = 1920, height = 1080, vsync = 0 }
    settings.gammacorrect = os.getenv("DRAWING") == "gammacorrect"
    for _, module in ipairs({ "audio", "joystick", "physics", "sound", "video" }) do
        settings.modules[module] = false
    end
end
