-- Finds and opens the shared library, which each system keeps in a place of its own.
local ffi = require("ffi")
local versions = require((...):match("(.*%.)") .. "versions")

-- ffi.load would read the path in Windows' code page, and LÖVE's are UTF-8. Once the library is in the process, its
-- bare name finds it. The aliases keep clear of the game's own declarations.
local function load_on_windows(directory, name)
    ffi.cdef([[
        int motes_widen(unsigned page, unsigned long flags, const char* text, int size, wchar_t* wide, int room)
            __asm__("MultiByteToWideChar");
        void* motes_load_library(const wchar_t* path) __asm__("LoadLibraryW");
        unsigned long motes_last_error(void) __asm__("GetLastError");]])
    local path, utf8_page = (directory .. "/" .. name):gsub("/", "\\"), 65001
    local wide = ffi.new("wchar_t[?]", #path + 1)
    ffi.C.motes_widen(utf8_page, 0, path, #path, wide, #path)
    if ffi.C.motes_load_library(wide) == nil then
        error(("cannot load %s: Windows error %d"):format(path, ffi.C.motes_last_error()), 0)
    end
    return ffi.load(name)
end

local function load_from(directory, name)
    return ffi.os == "Windows" and load_on_windows(directory, name) or ffi.load(directory .. "/" .. name)
end

-- Each build has a name of its own there, since Windows locks the copy that a running game has open. Such a one is
-- removed at a later start.
local function copy_to_save_directory(path, name)
    local bytes = assert(love.filesystem.read(path))
    local copy = versions.md5(bytes) .. "-" .. name
    if not love.filesystem.getInfo(copy) or love.filesystem.read(copy) ~= bytes then
        assert(love.filesystem.write(copy, bytes))
    end
    for _, file in ipairs(love.filesystem.getDirectoryItems("")) do
        if file ~= copy and #file == #copy and file:match("^%x+%-(.*)") == name then
            love.filesystem.remove(file)
        end
    end
    return copy
end

local function from_folder(folder, name)
    local home = love.filesystem.getRealDirectory(folder .. name)
    if not home then
        return ffi.load("motes_c")
    end
    local is_open, library = pcall(load_from, (home .. "/" .. folder):gsub("/$", ""), name)
    if is_open then
        return library
    end
    -- No system can load it from inside a .love file.
    local copy = copy_to_save_directory(folder .. name, name)
    return load_from(love.filesystem.getSaveDirectory(), copy)
end

local function from_the_program()
    return ffi.C.motes_version and ffi.C
end

-- `folder` is the module's, and is empty or ends in a slash. motes.h must have been declared.
return function(folder)
    local system = require("love.system").getOS() -- ffi.os takes iOS for macOS, and Android for Linux.
    local place, is_open, library
    if system == "iOS" then
        place, is_open, library = "its library linked into the app", pcall(from_the_program)
    elseif system == "Android" then -- It runs no code from the save directory, and the folder's library is Linux's.
        place, is_open, library = "libmotes_c.so among the APK's own libraries", pcall(ffi.load, "motes_c")
    else
        local name = ({ Windows = "motes_c.dll", OSX = "libmotes_c.dylib" })[ffi.os] or "libmotes_c.so"
        place, is_open, library = folder .. name, pcall(from_folder, folder, name)
    end
    if not is_open then
        error(("motes needs %s, built for %s on %s: %s"):format(place, system, ffi.arch, library), 0)
    end
    return library
end
