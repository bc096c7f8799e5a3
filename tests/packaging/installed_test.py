"""This build, installed and packed, and then used from outside."""
import shutil
import unittest

from consumer import BUILD, ROOT, ConsumerTest, blocks_of


class Installed(ConsumerTest):
    def install(self):
        self.call("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        return (self.folder / "first").rename(self.folder / "moved")

    def test_it_can_be_moved_and_names_no_folder_of_this_machine(self):
        prefix = self.install()
        self.check_installed(prefix)
        for path in [*prefix.glob("lib/cmake/motes/*"), *prefix.glob("lib/pkgconfig/*")]:
            self.assertNotRegex(path.read_text(), f"{ROOT}|{self.folder}|/usr/", path)
        self.assertTrue((prefix / "lib/motes/love/motes/init.lua").exists())

    def test_the_archive_holds_the_same_and_its_c_library_serves_a_c_project_by_itself(self):
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", "packed")
        [archive] = self.folder.glob("packed/motes-*.tar.gz")
        shutil.unpack_archive(archive, self.folder / "unpacked")
        [prefix], installed = (self.folder / "unpacked").iterdir(), self.install()
        self.assertEqual(*({path.relative_to(top) for path in top.rglob("*")} for top in (prefix, installed)))

        self.configure(f"find_package(motes REQUIRED)\nadd_executable(game {ROOT}/examples/c99.c)\n"
                       "target_link_libraries(game motes::c)", f"-DCMAKE_PREFIX_PATH={prefix}", languages="C")
        self.build()
        self.expect_sparks("build/game")
        self.assertNotRegex(self.call("ldd", prefix / "lib/libmotes_c.so"), "hwy|fmt|toml|motes")

    def test_the_commands_in_the_docs_install_it_and_build_a_c_game(self):
        shutil.copy(ROOT / "examples/c99.c", self.folder / "game.c")
        (self.folder / "motes/build").mkdir(parents=True)
        (self.folder / "motes/include").symlink_to(ROOT / "include")
        (self.folder / "motes/build/release").symlink_to(BUILD)
        libraries = self.folder / ".local/lib"
        self.environment.update(HOME=str(self.folder), PKG_CONFIG_PATH=str(libraries / "pkgconfig"))
        build, install = blocks_of("docs/guides/packages.md", "sh")[0].splitlines()
        self.assertEqual(build, "make build")
        self.call("sh", "-c", f"cd motes && {install}")
        for line in blocks_of("docs/guides/c-api.md", "sh")[0].splitlines():
            self.call("sh", "-c", line)
            self.expect_sparks("./a.out")
            self.environment["LD_LIBRARY_PATH"] = str(libraries)

    def test_only_a_part_in_use_needs_its_library_and_then_the_message_says_how_to_get_it(self):
        options = [f"-DCMAKE_PREFIX_PATH={self.install()}", "-DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON"]
        game = "find_package(motes REQUIRED {})\nadd_executable(game main.cpp)\ntarget_link_libraries(game motes::{})"
        self.configure(game.format("", "motes"), *options)
        self.assertNotRegex((self.folder / "build/CMakeCache.txt").read_text(), "TIFF|GIF|pugixml|SDL3|Allegro")
        for components, part in (("", "sdl2"), ("sdl2", "motes")):
            message = self.configure(game.format(components, part), *options, fails=True)
            self.assertIn("apt-get install libsdl2-dev", message)
        message = self.configure(game.format("vulkan", "motes"), *options, fails=True)
        self.assertIn("built without motes::vulkan", message)

    def test_a_c_game_gets_the_raylib_adapter_from_cmake_and_from_pkg_config(self):
        headers = ROOT / "build/sources/raylib/src"
        if not (BUILD / "libraylib.a").exists():
            self.skipTest("needs raylib")
        prefix = self.install()
        libraries = f"{BUILD}/libraylib.a {BUILD}/liboutside_glfw.a -lX11 -lm"
        game = f"find_package(motes REQUIRED)\nadd_executable(game {ROOT}/examples/raylib.c)\n" \
               "target_link_libraries(game motes::raylib)\n"
        options = [f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_DISABLE_FIND_PACKAGE_raylib=ON"]
        self.assertIn("brew install raylib", self.configure(game, *options, languages="C", fails=True))
        self.configure(game + f"add_library(raylib INTERFACE)\ntarget_link_libraries(raylib INTERFACE {libraries})\n"
                       f"target_include_directories(raylib INTERFACE {headers})", *options, languages="C")
        self.build()

        self.write("raylib.pc", f"Name: raylib\nDescription:\nVersion: 6\nCflags: -I{headers}\nLibs: {libraries}\n")
        self.environment["PKG_CONFIG_PATH"] = f"{prefix}/lib/pkgconfig:{self.folder}"
        flags = self.call("pkg-config", "--cflags", "--libs", "motes-raylib").split()
        self.call("cc", "-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", ROOT / "examples/raylib.c", *flags)

    def test_each_adapter_links_and_an_older_standard_is_named(self):
        prefix = self.install()
        adapters = [name for name in ("allegro4", "allegro5", "sdl3", "sfml")
                    if (prefix / f"lib/libmotes_{name}.a").exists()]
        self.configure("find_package(motes REQUIRED)\n" + "".join(
            f"add_executable({name} {ROOT}/examples/{name}.cpp)\n"
            f"target_link_libraries({name} motes::motes motes::{name})\n"
            for name in ["sdl2", *adapters]), f"-DCMAKE_PREFIX_PATH={prefix}", f"-DSDL3_ROOT={ROOT}/build/conda/sdl3")
        self.build()
        message = self.call("c++", "-std=c++17", "-c", f"-I{prefix}/include", "main.cpp", fails=True)
        self.assertIn("motes needs C++20", message)


if __name__ == "__main__":
    unittest.main()
