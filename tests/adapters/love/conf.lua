if os.getenv("JIT_OFF") then -- As LÖVE 11.5 does on ARM.
    jit.off()
end

function love.conf(settings)
    settings.identity = "motes-tests"
    settings.window.width, settings.window.height, settings.window.vsync = 160, 120, 0
    settings.gammacorrect = os.getenv("GAMMA_CORRECT") ~= nil
    settings.modules.audio, settings.modules.joystick = false, false
end
