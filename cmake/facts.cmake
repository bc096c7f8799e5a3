# All that the build knows of each outside library, and of what each part of motes needs. The installed package uses
# this file too.
include_guard(GLOBAL)

# Sets `name`_KEY to each fact about a library or a part. One that is not given is empty.
macro(motes_facts name)
    get_property(motes_listed GLOBAL PROPERTY motes_facts_${name})
    cmake_parse_arguments(${name} "LINKS_PRIVATELY;ONLY_HEADERS" "TITLE;VERSION;TARGET;HEADER;FOLDER;MAKES"
                          "APT;BREW;VCPKG;GIT;DEFINES;WITHOUT;SOURCES;MODULES;FLAGS;RELEASES;COMPILES;LINKS;PARTS"
                          ${motes_listed})
endmacro()

function(motes_declare name)
    set_property(GLOBAL PROPERTY motes_facts_${name} ${ARGN})
endfunction()

# Each library has a TITLE, its packages on APT, BREW and VCPKG, and perhaps a GIT address and release to fetch.

# These are compiled in. HEADER is one that too old a release lacks, and FOLDER holds the headers in a fetched copy.
set(hub https://github.com)
motes_declare(hwy TITLE "Highway 1.0.3" APT libhwy-dev BREW highway VCPKG highway
              GIT ${hub}/google/highway.git 1.4.0 HEADER hwy/per_target.h)
motes_declare(toml TITLE "toml++ 3.3" APT libtomlplusplus-dev BREW tomlplusplus VCPKG tomlplusplus
              GIT ${hub}/marzer/tomlplusplus.git v3.4.0 HEADER toml++/impl/std_utility.h FOLDER include
              DEFINES toml=motes_toml)
motes_declare(fmt TITLE "fmt 9" APT libfmt-dev BREW fmt VCPKG fmt
              GIT ${hub}/fmtlib/fmt.git 12.2.0 HEADER fmt/std.h FOLDER include DEFINES fmt=motes_fmt FMT_HEADER_ONLY)
motes_declare(stb TITLE stb APT libstb-dev VCPKG stb
              GIT ${hub}/nothings/stb.git fede005abaf93d9d7f3a679d1999b2db341b360f HEADER stb_image.h)
motes_declare(json TITLE "nlohmann-json 3.11" APT nlohmann-json3-dev BREW nlohmann-json VCPKG nlohmann-json
              GIT ${hub}/nlohmann/json.git v3.12.0 HEADER nlohmann/json_fwd.hpp FOLDER include)

# These are linked. find_package(Name VERSION) gives Name::Name, or else TARGET. A fetched copy MAKES a target, and is
# built WITHOUT some options; or else only some SOURCES are compiled.
# A .pc file names MODULES, or passes FLAGS.
motes_declare(pugixml TITLE pugixml APT libpugixml-dev BREW pugixml VCPKG pugixml FLAGS -lpugixml
              GIT ${hub}/zeux/pugixml.git v1.15 SOURCES src/pugixml.cpp FOLDER src)
motes_declare(TIFF TITLE "libtiff 4.5" VERSION 4.5 APT libtiff-dev BREW libtiff VCPKG tiff FLAGS -ltiff
              GIT https://gitlab.com/libtiff/libtiff.git v4.7.2 MAKES tiff
              WITHOUT tiff-tools tiff-tests tiff-contrib tiff-docs tiff-install tiff-cxx cxx
                      jbig jpeg lerc libdeflate lzma webp zstd)
motes_declare(ZLIB TITLE zlib APT zlib1g-dev BREW zlib VCPKG zlib FLAGS -lz
              GIT ${hub}/madler/zlib.git v1.3.2
              SOURCES adler32.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c zutil.c)
motes_declare(GIF TITLE "giflib 5.2" VERSION 5.2 APT libgif-dev BREW giflib VCPKG giflib FLAGS -lgif
              GIT https://git.code.sf.net/p/giflib/code 6.1.3
              SOURCES egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c)
motes_declare(CLI11 TITLE CLI11 APT libcli11-dev BREW cli11 VCPKG cli11 GIT ${hub}/CLIUtils/CLI11.git v2.7.2)
motes_declare(GTest TITLE GoogleTest TARGET GTest::gtest_main APT libgtest-dev BREW googletest VCPKG gtest
              GIT ${hub}/google/googletest.git v1.18.0 WITHOUT INSTALL_GTEST BUILD_GMOCK)
motes_declare(SDL2 TITLE "SDL 2.0.18" VERSION 2.0.18 APT libsdl2-dev BREW sdl2 VCPKG sdl2 MODULES sdl2
              GIT ${hub}/libsdl-org/SDL.git release-2.32.10 MAKES SDL2-static
              WITHOUT SDL_TEST SDL_SHARED SDL_AUDIO SDL_HAPTIC SDL_JOYSTICK SDL_POWER SDL_SENSOR
                      SDL_SYSTEM_ICONV SDL_DBUS SDL_IBUS SDL_LIBUDEV SDL_KMSDRM)
motes_declare(SDL3 TITLE "SDL 3.2" APT libsdl3-dev BREW sdl3 VCPKG sdl3 MODULES sdl3)
# One that names things anew in each major release has a version, a component and a target for each of its RELEASES.
motes_declare(SFML TITLE "SFML 2.5, 2.6 or 3" APT libsfml-dev BREW sfml VCPKG sfml MODULES sfml-graphics>=2.5
              RELEASES 3 Graphics SFML::Graphics 2.5 graphics sfml-graphics)
# One whose TARGET begins with PkgConfig:: is found by its MODULES.
motes_declare(Allegro4 TITLE "Allegro 4.4" TARGET PkgConfig::motes_Allegro4 APT liballegro4-dev pkg-config
              MODULES allegro>=4.4)
motes_declare(Allegro5 TITLE "Allegro 5.2" TARGET PkgConfig::motes_Allegro5 APT liballegro5-dev pkg-config
              BREW allegro pkgconf VCPKG allegro5 pkgconf MODULES allegro-5>=5.2 allegro_primitives-5)
motes_declare(WebP TITLE libwebp TARGET PkgConfig::motes_WebP APT libwebp-dev pkg-config BREW webp pkgconf
              VCPKG libwebp pkgconf MODULES libwebp GIT ${hub}/webmproject/libwebp.git v1.6.0 MAKES webpdecoder FOLDER src
              WITHOUT WEBP_BUILD_ANIM_UTILS WEBP_BUILD_CWEBP WEBP_BUILD_DWEBP WEBP_BUILD_GIF2WEBP WEBP_BUILD_IMG2WEBP
                      WEBP_BUILD_VWEBP WEBP_BUILD_WEBPINFO WEBP_BUILD_LIBWEBPMUX WEBP_BUILD_WEBPMUX WEBP_BUILD_EXTRAS)
motes_declare(SDL2_image TARGET PkgConfig::motes_SDL2_image MODULES SDL2_image>=2.6 TITLE SDL2_image
              GIT ${hub}/libsdl-org/SDL_image.git release-2.8.8 MAKES motes_fetched_SDL2_image
              SOURCES src/IMG_svg.c FOLDER include DEFINES LOAD_SVG LINKS SDL2)
motes_declare(plist TARGET PkgConfig::motes_plist MODULES libplist-2.0)
unset(hub)

# A part, motes::name, COMPILES some libraries in, LINKS others, and passes on other PARTS. An adapter's libraries
# are the game's own; only those of a part that LINKS_PRIVATELY may be fetched.
motes_declare(core COMPILES hwy)
motes_declare(io PARTS core COMPILES toml fmt stb)
motes_declare(threads PARTS core FLAGS -pthread)
motes_declare(motes PARTS core io threads)
motes_declare(bake PARTS core COMPILES stb json)
motes_declare(gif PARTS bake LINKS GIF LINKS_PRIVATELY)
motes_declare(import PARTS io COMPILES fmt stb json LINKS pugixml ZLIB TIFF WebP LINKS_PRIVATELY)
motes_declare(opengl PARTS core)
motes_declare(sdl2 PARTS core LINKS SDL2)
motes_declare(sdl3 PARTS core LINKS SDL3)
motes_declare(allegro4 PARTS core LINKS Allegro4)
motes_declare(allegro5 PARTS core LINKS Allegro5)
motes_declare(sfml PARTS core LINKS SFML)
# This part, which has ONLY_HEADERS, has the name of its library, so the facts of both are here.
motes_declare(raylib PARTS c LINKS raylib ONLY_HEADERS
              TITLE "raylib 5.5" TARGET raylib APT libraylib-dev BREW raylib VCPKG raylib MODULES raylib)
