"""Builds small games outside the checkout, as users of motes would."""
import os
import shlex
import shutil
import subprocess

from PIL import Image

from command import BIN, ROOT, CommandTest, blocks_of

START = "cmake_minimum_required(VERSION 3.25)\nproject(game {})\n"


class ConsumerTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(("MAKE", "MOTES"))}
        self.environment["CCACHE_BASEDIR"] = str(self.folder)  # So that the folder's random name spoils no cache.
        self.write("main.cpp", blocks_of("README.md", "cpp")[0])

    def call(self, *command, fails=False):
        """Returns all that it printed, with each run of spaces and line ends as one space."""
        done = subprocess.run(list(map(str, command)), cwd=self.folder, env=self.environment, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(done.returncode != 0, fails, f"{command}\n{done.stdout[-6000:]}")
        return " ".join(done.stdout.split())

    def configure(self, text, *options, languages="CXX", fails=False):
        self.write("CMakeLists.txt", text if text.startswith("cmake_min") else START.format(languages) + text)
        shutil.rmtree(self.folder / "build", ignore_errors=True)
        return self.call("cmake", "-B", "build", "-G", "Ninja", *options, fails=fails)

    def build(self):
        return self.call("cmake", "--build", "build", "--parallel", os.cpu_count())

    def expect_fire(self, program):
        """Of the README's program: a flame on black that has been moved to x = 155, and its trail."""
        self.call(program)
        with Image.open(self.folder / "fire.ppm") as fire:
            left, _, right, _ = fire.getbbox()
            self.assertTrue(30 < left < 100 and 160 < right < 200, fire.getbbox())
            self.assertGreater(dict(map(reversed, fire.getcolors()))[(255, 163, 0)], 200)
        (self.folder / "fire.ppm").unlink()

    def expect_sparks(self, program):
        """Of examples/c99.c."""
        self.assertIn("@", self.call(program))

    def check_installed(self, prefix):
        """Its command, and games that find it through CMake and through pkg-config."""
        self.call(prefix / "bin/motes", "render", "fireball", "-o", "installed.png")
        with Image.open(self.folder / "installed.png") as installed:
            self.assertEqual(installed.convert("RGBA").tobytes(), self.png("fireball").tobytes())

        self.write("parts.cpp", PARTS)
        self.configure("find_package(motes 1.0 REQUIRED)\n" + LINK_PARTS, f"-DCMAKE_PREFIX_PATH={prefix}")
        self.build()
        self.expect_fire("build/game")
        self.call("build/parts")

        self.environment["PKG_CONFIG_PATH"] = str(prefix / "lib/pkgconfig")
        for compiler, source, packages, check in (
                ("c++ -std=c++20", "main.cpp", "motes", self.expect_fire),
                ("c++ -std=c++20", "parts.cpp", "motes-import motes-gif motes-sdl2", self.call),
                ("cc -std=c99", ROOT / "examples/c99.c", "motes-c", self.expect_sparks)):
            flags = shlex.split(self.call("pkg-config", "--cflags", "--libs", *packages.split()))
            self.call(*compiler.split(), source, *flags, f"-Wl,-rpath,{prefix}/lib", "-o", "by_hand")
            check("./by_hand")


LINK_PARTS = """
add_executable(game main.cpp)
target_link_libraries(game PRIVATE motes::motes)
add_executable(parts parts.cpp)
target_link_libraries(parts PRIVATE motes::import motes::gif motes::sdl2)
"""

# It calls on each part that links another library.
PARTS = """
#include <motes/bake.hpp>
#include <motes/import.hpp>
#include <motes/sdl2.hpp>
#define SDL_MAIN_HANDLED
#include <SDL.h>

int main() {
    std::string png;
    motes::write_png({1, 1, {{}}}, [&](std::string_view bytes) { return !png.append(bytes).empty(); });
    const bool refuses_gif = !motes::write_gif({}, {}).empty();
    const bool imports = !motes::import_effect("nothing.pex");
    const bool draws = motes::sdl2_texture(nullptr).width == 0 && *SDL_GetError() != 0;
    return motes::parse_png(png) && refuses_gif && imports && draws ? 0 : 1;
}
"""

BUILD = BIN.parent
