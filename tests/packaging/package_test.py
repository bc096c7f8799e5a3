"""The archives that `make package` has made, unpacked in a folder whose name is not ASCII. Windows is Wine here."""
import pathlib
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest

from PIL import Image

from command import BIN, ROOT, blocks_of
from display import DisplayTest

HOME = "José 粒子"
BLOCK = "[[emitter]]\nbursts = [{ count = 1 }]\nlife = 999\ndraw = 'sprite'\nsprite = 'größe/блок.png'\n"
RAYLIB_GAME = f"""cmake_minimum_required(VERSION 3.25)
project(game C)
add_library(raylib INTERFACE)
target_include_directories(raylib INTERFACE "{ROOT}/build/sources/raylib/src")
target_link_directories(raylib INTERFACE "{BIN.parent}")
target_link_libraries(raylib INTERFACE -lraylib -loutside_glfw X11 m)
find_package(motes REQUIRED)
add_executable(game raylib.c)
target_link_libraries(game motes::raylib)
"""


def output_of(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", errors="replace", **options)
    assert done.returncode == 0, (command, done.returncode, done.stdout[-3000:], done.stderr[-3000:])
    return done.stdout


class Archive:
    """What holds for both."""

    @classmethod
    def setUpClass(cls):
        cls.home = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory())) / HOME
        [archive] = (ROOT / "build/package").glob(cls.PATTERN)
        shutil.unpack_archive(archive, cls.home)
        [cls.prefix] = cls.home.iterdir()

    def setUp(self):
        super().setUp()
        self.folder = self.folder / HOME
        (self.folder / "größe").mkdir(parents=True)
        Image.new("RGBA", (6, 4), "red").save(self.folder / "größe/блок.png")
        self.write("блок.toml", BLOCK)
        self.write("éclat.toml", "[[include]]\neffect = './größe/../блок.toml'\n")

    def packed(self, *arguments, status=0):
        done = subprocess.run([*self.command(), *map(str, arguments)], cwd=self.folder, env=self.environment,
                              capture_output=True, encoding="utf-8")
        self.assertEqual(done.returncode, status, (arguments, done.stderr))
        return done

    def test_the_command_gives_the_bytes_that_this_checkouts_does(self):
        self.assertRegex(self.packed("--version").stdout, r"simd: .*sse4 scalar\n")
        for effect, name in (("fire", "a.gif"), ("boom", "a.apng"), ("éclat.toml", "a.png")):
            self.motes("render", effect, "-o", name)
            self.packed("render", effect, "-o", f"größe/ñ{name}", "--threads", 2)
            self.assertEqual((self.folder / f"größe/ñ{name}").read_bytes(), (self.folder / name).read_bytes(), effect)

    def test_the_command_reads_writes_replaces_and_names_files_that_are_not_ascii(self):
        for _ in range(2):
            self.packed("render", self.path_of(self.folder / "éclat.toml"), "--sheet", "--frames", 2, "-o", "лист.png")
        self.assertIn('"image": "лист.png"', (self.folder / "лист.json").read_text(encoding="utf-8"))
        self.packed("new", "fire", "-o", "größe/火.toml")
        self.assertEqual(self.packed("check", "größe/火.toml").stderr, "")
        self.assertRegex(self.packed("check", "größe/水.toml", status=1).stderr, "größe/水.toml.*cannot read")
        self.assertRegex(self.packed("render", "блок.toml", "-o", "größe/блок.png", status=1).stderr,
                         "блок.png is one of the inputs")
        self.assertIn("--größe", self.packed("list", "--größe", status=2).stderr)
        shutil.copy(ROOT / "tests/data/import/wide.png", self.folder / "größe")
        shutil.copy(ROOT / "tests/data/import/fountain.plist", self.folder / "größe/fuente ñ.plist")
        self.packed("import", "größe/fuente ñ.plist", "--strict")
        self.assertEqual(self.packed("check", "fuente ñ.toml").stderr, "")
        self.assertEqual(list(self.folder.rglob("*.partial")), [])

    def test_the_command_passes_the_importers_tests_of_images(self):
        launcher = self.write("motes", "#!/bin/sh\nexec " + shlex.join(map(str, self.command())) + ' "$@"')
        (self.folder / launcher).chmod(0o755)
        output_of(sys.executable, "-B", ROOT / "tests/import/import_test.py", "-k", "embedded_images",
                  "-k", "an_svg_is", env=dict(self.environment, MOTES_BIN=str(self.folder)))

    def test_the_player_shows_an_effect_and_follows_its_image(self):
        self.start(*self.command(), "play", "éclat.toml", "--size", "320x240", "--scale", "1", env=self.environment)
        left, top, right, bottom = self.wait_for((255, 0, 0), bool)
        self.assertEqual((right - left, bottom - top), (6, 4))
        Image.new("RGBA", (6, 4), (0, 255, 0)).save(self.folder / "größe/блок.png")
        self.expect((0, 255, 0), (left, top, right, bottom))

    def test_its_c_example_runs(self):
        self.assertIn("@", self.run_c(self.prefix / "share/doc/motes/examples/c99.c"))

    def test_the_c_library_takes_paths_in_utf8_from_any_thread_and_names_one_that_is_not(self):
        self.assertRegex(self.run_c(ROOT / "tests/packaging/paths.c"), self.NOT_UTF8)

    def test_it_has_the_headers_and_the_licences(self):
        for folder in ("include/motes", "adapters/include/motes"):
            for header in (ROOT / folder).rglob("*.h*"):
                packed = self.prefix / "include/motes" / header.relative_to(ROOT / folder)
                self.assertEqual(packed.read_bytes(), header.read_bytes())
        self.assertEqual({path.parent.name for path in self.prefix.glob("share/doc/motes/licences/*/*")},
                         set("hwy toml fmt stb json pugixml ZLIB TIFF WebP GIF CLI11 SDL2 SDL2_image".split()))


class Linux(Archive, DisplayTest):
    PATTERN = "motes-*-Linux-x86_64.tar.gz"
    NOT_UTF8 = "No such file"

    def command(self):
        return [self.prefix / "bin/motes"]

    def path_of(self, path):
        return path

    def run_c(self, source):
        output_of("cc", "-std=c99", source, f"-I{self.prefix}/include", f"-L{self.prefix}/lib", "-lmotes_c", "-pthread",
                  f"-Wl,-rpath,{self.prefix}/lib", cwd=self.folder)
        return output_of("./a.out", cwd=self.folder)

    def test_it_needs_nothing_but_an_old_c_library(self):
        libraries = sorted(self.prefix.rglob("*.so"))
        self.assertEqual([it.name for it in libraries], ["libmotes_c.so", "libmotes_c_import.so", "libmotes_c.so"])
        for name in (self.prefix / "bin/motes", *libraries):
            headers = output_of("objdump", "-p", name)
            self.assertLessEqual(set(re.findall(r"NEEDED +(\S+)\.so", headers)),
                                 {"libc", "libm", "libdl", "libpthread", "librt", "ld-linux-x86-64"}, name)
            self.assertLessEqual(max(map(int, re.findall(r"GLIBC_2\.(\d+)", headers))), 28, name)
            self.assertNotRegex(headers, "RPATH|RUNPATH", name)

    def test_its_raylib_example_builds_with_only_a_c_compiler_and_draws(self):
        shutil.copy(self.prefix / "share/doc/motes/examples/raylib.c", self.folder)
        self.write("CMakeLists.txt", RAYLIB_GAME)
        output_of("cmake", "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={self.prefix}", cwd=self.folder)
        output_of("cmake", "--build", "build", cwd=self.folder)
        self.start("build/game", env=self.environment, stdout=subprocess.DEVNULL)
        self.wait_for((255, 163, 0), bool)

    def test_the_lines_in_the_docs_try_it(self):
        self.assertIn("@", output_of("sh", "-ec", blocks_of("docs/guides/packages.md", "sh")[1], cwd=self.prefix))
        self.assertTrue((self.prefix / "fire.gif").exists())

    def test_its_love_example_draws_sparks(self):
        self.environment["XDG_DATA_HOME"] = str(self.folder)
        self.start("love", self.prefix / "lib/motes/love", env=self.environment)
        self.wait_for((255, 192, 64), bool)


class Windows(Archive, DisplayTest):
    PATTERN = "motes-*-Windows-x86_64.zip"
    NOT_UTF8 = "its path is not UTF-8"

    def setUp(self):
        super().setUp()
        for name in ("SDL_VIDEODRIVER", "SDL_FRAMEBUFFER_ACCELERATION"):
            del self.environment[name]
        self.environment.update(WINEPREFIX=str(ROOT / "build/wine"), WINEDEBUG="-all", LC_ALL="C.UTF-8",
                                WINEDLLOVERRIDES="mscoree=;mshtml=")
        # Wine's own processes are started now and kept, or each call would wait for them to end and close its pipes.
        (ROOT / "build/wine").mkdir(exist_ok=True)
        for command in (["wineserver", "--persistent"], ["wine", "cmd", "/c", "exit"]):
            subprocess.run(command, env=self.environment, check=True, stdout=subprocess.DEVNULL,
                           stderr=subprocess.DEVNULL)
        self.addCleanup(subprocess.run, "wineserver --kill; wineserver --wait", shell=True, env=self.environment)

    def command(self):
        return ["wine", self.prefix / "bin/motes.exe"]

    def path_of(self, path):
        return "Z:" + str(path).replace("/", "\\")

    def run_c(self, source):
        output_of("x86_64-w64-mingw32-gcc-posix", "-std=c99", source, f"-I{self.prefix}/include",
                  self.prefix / "lib/libmotes_c.dll.a", "-static", "-pthread", cwd=self.folder)
        shutil.copy(self.prefix / "bin/libmotes_c.dll", self.folder)
        return output_of("wine", "a.exe", cwd=self.folder, env=self.environment)

    def test_it_needs_nothing_but_what_windows_has(self):
        own = "kernel32 msvcrt advapi32 gdi32 imm32 ole32 oleaut32 setupapi shell32 user32 version winmm".split()
        libraries = sorted(self.prefix.rglob("*.dll"))
        self.assertEqual([it.name for it in libraries], ["libmotes_c.dll", "libmotes_c_import.dll", "motes_c.dll"])
        for name in (self.prefix / "bin/motes.exe", *libraries):
            needed = re.findall(r"dll name: (\S+)\.dll", output_of("objdump", "-p", name).lower())
            self.assertTrue("kernel32" in needed and set(needed) <= set(own), (name, needed))


if __name__ == "__main__":
    unittest.main()
