function love.conf(settings)
    settings.identity = "motes-example"
    settings.window.title = "motes"
    settings.window.width, settings.window.height = 640, 480
    settings.modules.audio = false
end
