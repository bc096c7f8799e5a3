std = "luajit+love"
max_line_length = 120
files["adapters/love/motes/versions.lua"] = { read_globals = { "love.graphics.readbackTexture" } } -- Of LÖVE 12.
files["tests/adapters/love/poses.lua"] = { globals = { "love" } }
