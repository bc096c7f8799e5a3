-- Runs the cases of the files that it is given the names of, and exits with 1 if any fails.
function love.errorhandler(message)
    io.stderr:write(debug.traceback(tostring(message)), "\n")
    os.exit(1)
end

function love.load(files)
    if os.getenv("POSE_AS") then
        require("poses")[os.getenv("POSE_AS")]()
    end
    local passed, failed = 0, 0
    for _, file in ipairs(files) do
        local cases, names = require(file), {}
        for name in pairs(cases) do
            names[#names + 1] = name
        end
        table.sort(names)
        for _, name in ipairs(names) do
            love.graphics.reset()
            local is_right, problem = xpcall(cases[name], debug.traceback)
            passed, failed = passed + (is_right and 1 or 0), failed + (is_right and 0 or 1)
            if not is_right then
                io.stderr:write(name, ": ", problem, "\n")
            end
        end
    end
    print(passed .. " passed")
    love.event.quit(math.min(failed, 1))
end
