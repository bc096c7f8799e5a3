"""motes built from its sources by other projects. That takes minutes, so it is `.ci/run` that runs this, not CTest."""
import os
import re
import shutil
import subprocess
import unittest

from PIL import Image

from consumer import LINK_PARTS, PARTS, ROOT, ConsumerTest, blocks_of

# One instruction set is quicker to build. This one has a fused multiply-add, which no part of motes may come to use.
ONLY_AVX2 = "-DHWY_COMPILE_ONLY_STATIC -march=haswell -maes"
ENGINE = {"libmotes_core.a", "libmotes_io.a", "libmotes_threads.a"}
HASHES = (ROOT / "tests/determinism/golden_hashes.txt").read_text()
OTHERS = "SDL|Allegro|pugixml|TIFF|ZLIB|GIF|CLI11|GTest|_JSON"

# Its toml++ has other options than ours, and is the first that the linker meets.
OWN_COPIES = r"""
#define STB_IMAGE_IMPLEMENTATION
#include <stb/stb_image.h>
#define TOML_EXCEPTIONS 0
#include <toml++/toml.h>

#include <motes/motes.hpp>

int main() {
    const char* const text = "[[emitter]]\nrate = 9\ndraw = 'sprite'\nsprite = 'art.png'\ngravity = {\n  y = 1,\n}";
    if (toml::parse(text) || !toml::parse("a = 1")) {
        return 1; // Only our copy lets an inline table span lines.
    }
    stbi_set_flip_vertically_on_load(1);
    int width = 0, height = 0, channels = 0;
    const stbi_uc* const flipped = stbi_load("art.png", &width, &height, &channels, 4);
    const motes::Image upright = motes::parse_png(motes::read_file("art.png").value()).value();
    return motes::load_effect_text(text) && flipped[0] == 0 && upright.pixels[0].r == 255 ? 0 : 2;
}
"""


class Subproject(ConsumerTest):
    def setUp(self):
        super().setUp()
        names = subprocess.check_output(["git", "ls-files", "-zco", "--exclude-standard"], cwd=ROOT, text=True)
        for name in filter(lambda name: (ROOT / name).is_file(), names.split("\0")):
            (self.folder / "motes" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, self.folder / "motes" / name)

    def commit(self, folder, tag):
        for command in ("init -q", "add -A", "-c user.name=a -c user.email=a@example.com commit -qm all", "tag " + tag):
            self.call("git", "-C", folder, *command.split())
        return (self.folder / folder).as_uri()

    def cache(self):
        """What was looked for. The options are always there, and one is named after a library."""
        lines = (self.folder / "build/CMakeCache.txt").read_text().splitlines(True)
        return "".join(line for line in lines if not line.startswith(("/", "#", "MOTES_BUILD_")))

    def linking(self, targets, *options, fails=False):
        return self.configure("add_subdirectory(motes)\nadd_executable(game main.cpp)\n"
                              f"target_link_libraries(game PRIVATE {targets})", *options, fails=fails)

    def golden_program(self):
        """Returns the CMake lines that make the program `golden`."""
        self.write("golden_hashes.inc", f'R"({HASHES})"')
        names = ("golden", "busy_scene", "crowd_scene", "materials_scene", "matter_scene", "terrain_scene")
        sources = " ".join(f"motes/tests/determinism/{name}.cpp" for name in names)
        return (f"add_executable(golden {sources})\ntarget_include_directories(golden PRIVATE . motes/tests)\n"
                "target_link_libraries(golden PRIVATE motes::motes)\n")

    def test_the_readmes_project_gains_nothing_but_the_engine(self):
        """It is not built: the next test builds and runs the README's program."""
        self.configure(blocks_of("README.md", "cmake")[0] + "enable_testing()\n")
        self.assertNotRegex(self.cache(), OTHERS + r"|\bCPACK_|BUILD_TESTING")
        self.assertIn("CMAKE_BUILD_TYPE:STRING=\n", self.cache())
        self.assertEqual(set(re.findall(r"libmotes\S*", self.call("ninja", "-C", "build", "-t", "commands"))), ENGINE)
        self.assertIn("Total Tests: 0", self.call("ctest", "--test-dir", "build", "-N"))
        self.call("cmake", "--install", "build", "--prefix", "installed")
        self.assertFalse((self.folder / "installed").exists())
        command = self.call("ninja", "-C", "build", "-t", "commands", "CMakeFiles/game.dir/main.cpp.o").split(" -MD")[0]
        flags = command.removeprefix("ccache ").split()[1:]
        self.assertEqual(flags, [f"-I{self.folder}/motes/include", "-std=gnu++20"])

    def test_fetched_into_a_game_with_hostile_flags_and_its_own_stb_and_toml_it_gives_the_golden_hashes(self):
        url = self.commit("motes", "v1")
        self.write("own_copies.cpp", OWN_COPIES)
        art = Image.new("RGB", (1, 2))
        art.putpixel((0, 0), (255, 0, 0))
        art.save(self.folder / "art.png")
        self.configure(f"""
            add_compile_options(-ffast-math -ffp-contract=fast -fno-exceptions -fno-rtti -Wall)
            include(FetchContent)
            FetchContent_Declare(motes GIT_REPOSITORY {url} GIT_TAG v1)
            set_property(DIRECTORY APPEND PROPERTY COMPILE_OPTIONS -Wconversion -Werror)
            FetchContent_MakeAvailable(motes)
            set_property(DIRECTORY PROPERTY COMPILE_OPTIONS -ffast-math -O0)
            add_executable(game main.cpp)
            add_executable(own_copies own_copies.cpp)
            target_link_libraries(game PRIVATE motes::motes)
            target_link_libraries(own_copies PRIVATE motes::motes)
            {self.golden_program()}
            """, "-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_CXX_FLAGS=-ffast-math", "-DCMAKE_CXX_FLAGS_RELEASE=-Ofast")
        self.build()
        self.expect_fire("build/game")
        self.call("build/own_copies")
        self.assertIn("scalar, 1 thread: same", self.call("build/golden"))
        self.assertEqual({path.name for path in self.folder.glob("build/**/libmotes*")}, ENGINE)
        [archive] = self.folder.glob("build/**/libmotes_io.a")
        self.assertNotRegex(self.call("nm", "-C", "--extern-only", archive), r"\b(toml|fmt)::|\bstbi_")

    def test_unoptimised_shared_libraries_install_and_serve_as_static_ones_do(self):
        self.call("cmake", "-S", "motes", "-B", "shared", "-G", "Ninja", "-DBUILD_SHARED_LIBS=ON",
                  "-DMOTES_UNITY_BUILD=OFF",  # No other build shows that each source compiles alone.
                  "-DMOTES_BUILD_TESTS=OFF", f"-DCMAKE_CXX_FLAGS={ONLY_AVX2} -O0")
        self.call("cmake", "--build", "shared", "--target", "motes_installable", "--parallel", os.cpu_count())
        prefix = self.folder / "prefix"
        self.call("cmake", "--install", "shared", "--prefix", prefix)
        shutil.rmtree(self.folder / "shared")
        self.check_installed(prefix)
        self.assertIn("libmotes_core.so", self.call("ldd", "build/game"))
        exported = self.call("nm", "-DC", "--defined-only", prefix / "lib/libmotes_io.so")
        self.assertNotRegex(exported, r" [TW] (motes_|std::)")

        self.configure("find_package(motes REQUIRED)\n" + self.golden_program(), f"-DCMAKE_PREFIX_PATH={prefix}")
        self.build()
        self.assertEqual(self.call("build/golden", "--print").split(), HASHES.split())

    def test_each_target_asks_only_for_its_own_libraries(self):
        for target, wanted, unwanted in (("motes::core", "HWY", OTHERS + "|TOML|FMT|STB"),
                                         ("motes::c", "TOML", OTHERS.removesuffix("|_JSON")),
                                         ("motes::bake", "_JSON", "GIF|TOML|TIFF|SDL"),
                                         ("motes::sdl2", "SDL2_DIR", "TOML|TIFF|GIF|SDL3|Allegro"),
                                         ("motes::allegro5", "Allegro5", "TOML|SDL"),
                                         ("motes::sfml", "SFML_DIR", "TOML|SDL|Allegro"),
                                         ("$<BUILD_INTERFACE:motes::gif>", "GIF", "TOML|TIFF|SDL"),
                                         ("motes::import", "TIFF", "GIF|SDL")):
            self.linking(target)
            self.assertIn(wanted, self.cache())
            self.assertNotRegex(self.cache(), unwanted, target)

    def test_the_first_effects_lines_link_the_engine_and_the_adapter(self):
        self.configure("add_executable(game main.cpp)\n" + blocks_of("docs/tutorials/first-effect.md", "cmake")[0])
        self.assertRegex(self.call("ninja", "-C", "build", "-t", "commands", "-s", "game"), "libmotes_sdl2.*libSDL2")

    def test_a_c_project_needs_no_word_of_cpp(self):
        self.configure("add_subdirectory(motes)\nadd_executable(game motes/examples/c99.c)\n"
                       "target_link_libraries(game PRIVATE motes::c)", languages="C")
        self.assertRegex(self.call("ninja", "-C", "build", "-t", "commands", "-s", "game"), r"/cc .*libmotes_c\.so")

    def test_the_raylib_adapter_takes_the_raylib_that_a_c_game_makes_later(self):
        game = ("add_subdirectory(motes)\nadd_executable(game motes/examples/raylib.c)\n"
                "target_link_libraries(game PRIVATE motes::raylib)\n")
        self.assertIn("brew install raylib",
                      self.configure(game, "-DCMAKE_DISABLE_FIND_PACKAGE_raylib=ON", languages="C", fails=True))
        self.configure(game + "add_library(raylib INTERFACE)\ntarget_link_libraries(raylib INTERFACE -lthe_games_own)",
                       languages="C")
        self.assertRegex(self.call("ninja", "-C", "build", "-t", "commands", "-s", "game"),
                         r"/cc .*libmotes_c\.so.*-lthe_games_own")

    def test_a_game_in_another_folder_links_every_kind_of_part_and_the_sdl_that_it_makes_later(self):
        (self.folder / "game").mkdir()
        shutil.copy(self.folder / "main.cpp", self.folder / "game")
        self.write("game/parts.cpp", PARTS)
        self.write("game/CMakeLists.txt", LINK_PARTS)
        self.configure("add_subdirectory(motes)\nadd_subdirectory(game)\nadd_library(own_sdl INTERFACE)\n"
                       "target_link_libraries(own_sdl INTERFACE -lthe_games_sdl)\n"
                       "add_library(SDL2::SDL2 ALIAS own_sdl)")
        link = self.call("ninja", "-C", "build", "-t", "commands", "-s", "game/parts")
        for library in ("the_games_sdl", "libtiff", "libgif", "libpugixml"):
            self.assertIn(library, link)
        self.assertNotIn("SDL2_DIR", self.cache())

    def test_a_missing_library_is_fetched_or_the_message_says_how_to_get_it(self):
        self.assertIn("apt-get install libsdl2-dev",
                      self.linking("motes::sdl2", "-DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON", fails=True))
        self.assertRegex(self.linking("motes::import", "-DCMAKE_DISABLE_FIND_PACKAGE_TIFF=ON", fails=True),
                         "motes::import needs libtiff.*brew install libtiff.*MOTES_BUILD_IMPORT")

        # Git is told that GitHub is a folder here.
        self.environment.update(GIT_CONFIG_COUNT="1", GIT_CONFIG_VALUE_0="https://github.com/",
                                GIT_CONFIG_KEY_0=f"url.{self.folder.as_uri()}/hub/.insteadOf")
        no_headers = "-DCMAKE_IGNORE_PATH=/usr/include;/usr/local/include"
        self.assertRegex(self.linking("motes::core", no_headers, fails=True), "install libhwy-dev.*cannot reach")
        shutil.copytree("/usr/include/hwy", self.folder / "hub/google/highway.git/hwy")
        self.commit("hub/google/highway.git", "1.4.0")
        self.assertIn("install libhwy-dev", self.linking("motes::core", no_headers, "-DMOTES_FETCH=OFF", fails=True))
        self.linking("motes::core", no_headers)
        shutil.rmtree(self.folder / "hub")
        self.call("cmake", "build")
        self.assertIn("motes_hwy-src", self.call("ninja", "-C", "build", "-t", "commands", "motes_core"))
        self.assertTrue((self.folder / "build/_deps/motes_hwy-src/hwy/highway.h").exists())


if __name__ == "__main__":
    unittest.main()
