"""The LÖVE module, in LÖVE itself. The cases are in love/."""
import shutil
import subprocess

from PIL import Image

from command import BIN, ROOT, blocks_of
from display import DisplayTest, main

BUILT = BIN.parent / "love"
PORTABLE = ["pixels", "materials", "textures", "calls", "tools", "window"]


class Love(DisplayTest):
    def setUp(self):
        super().setUp()
        self.environment["XDG_DATA_HOME"] = str(self.folder / "saves")
        self.game = shutil.copytree(ROOT / "tests/adapters/love", self.folder / "a game")
        shutil.copytree(BUILT / "motes", self.game / "lib/motes")
        for folder in ("art", "fx"):
            (self.game / folder).mkdir()
        Image.new("RGBA", (6, 4), "red").save(self.game / "art/block.png")
        self.write("a game/fx/löve.toml",
                   "\ufeff[[emitter]]\r\nrate = 60\r\ndraw = 'sprite'\r\nsprite = '../art/block.png'")
        self.write("a game/manual.glsl", blocks_of("docs/guides/materials.md", "glsl")[1])
        for name, block in zip(("game", "motion", "baking"), blocks_of("docs/guides/love.md", "lua"), strict=True):
            self.write(f"a game/manual_{name}.lua", block)

    def love(self, game, *files):
        return subprocess.run(["love", game, *files], cwd=self.folder, env=self.environment, capture_output=True,
                              text=True, timeout=300)

    def expect_to_pass(self, game, *files):
        done = self.love(game, *files)
        count = sum((self.game / f"{file}.lua").read_text().count("\nfunction cases.") for file in files)
        self.assertEqual((done.returncode, done.stdout), (0, f"{count} passed\n"), done.stderr)

    def packed(self):
        return shutil.move(shutil.make_archive(self.folder / "game", "zip", self.game), self.folder / "game.love")

    def test_everything(self):
        self.expect_to_pass(self.game, *PORTABLE, "motions")

    def test_everything_without_the_jit(self):
        self.environment["JIT_OFF"] = "1"
        self.expect_to_pass(self.game, *PORTABLE, "motions", "interpreter")

    def test_with_gamma_correction(self):
        self.environment["GAMMA_CORRECT"] = "1"
        self.expect_to_pass(self.game, "textures", "calls", "window", "interpreter")

    def test_posing_as_love_12(self):
        self.environment["POSE_AS"] = "love_12"
        self.expect_to_pass(self.packed(), *PORTABLE)

    def test_posing_as_ios_with_the_library_in_the_program_and_no_callbacks(self):
        library = shutil.move(self.game / "lib/motes/libmotes_c.so", self.folder)
        self.environment |= {"POSE_AS": "ios", "JIT_OFF": "1", "LOVE_GRAPHICS_USE_OPENGLES": "1"}
        self.assertIn("motes needs its library linked into the app", self.love(self.game, "calls").stderr)
        self.environment |= {"LD_PRELOAD": library, "LD_LIBRARY_PATH": str(self.folder)}  # A thread does not pose.
        self.expect_to_pass(self.game, *PORTABLE)
        self.assertIn("motions need FFI callbacks", self.love(self.game, "motions").stderr)

    def test_posing_as_android_with_the_library_among_the_systems(self):
        self.environment |= {"POSE_AS": "android", "JIT_OFF": "1", "LOVE_GRAPHICS_USE_OPENGLES": "1"}
        self.assertIn("among the APK's own libraries", self.love(self.game, "calls").stderr)
        self.environment["LD_LIBRARY_PATH"] = str(BUILT / "motes")
        self.expect_to_pass(self.packed(), "materials", "motions")
        self.assertEqual(list(self.folder.glob("saves/**/*.so")), [])

    def test_the_program_of_release_1_0(self):
        shutil.copy(ROOT / "tests/v1/programs/game.lua", self.game)
        self.expect_to_pass(self.game, "game")

    def test_calls_from_a_love_file_whose_header_has_windows_line_ends(self):
        header = self.game / "lib/motes/motes.h"
        header.write_bytes(header.read_bytes().replace(b"\n", b"\r\n"))
        self.expect_to_pass(self.packed(), "calls")

    def test_a_new_build_of_a_love_file_replaces_the_old_copy_of_the_library(self):
        saves = self.folder / "saves/love/motes-tests"
        saves.mkdir(parents=True)
        (saves / "my-libmotes_c.so").write_text("the game's own")
        for build in (b"one", b"two"):
            with open(self.game / "lib/motes/libmotes_c.so", "ab") as library:
                library.write(build)
            self.expect_to_pass(self.packed(), "tools")
        self.assertEqual(sorted(path.read_bytes()[-3:] for path in saves.glob("*.so")), [b"own", b"two"])

    def test_a_missing_library_is_named(self):
        (self.game / "lib/motes/libmotes_c.so").unlink()
        self.assertIn("motes needs lib/motes/libmotes_c.so", self.love(self.game, "calls").stderr)

    def test_the_example(self):
        example = self.start("love", BUILT, env=self.environment)
        self.wait_for((102, 102, 153), bool)
        self.xdotool("mousemove", 60, 300)
        self.wait_for((255, 255, 255), lambda box: box and box[3] > 290 and box[2] < 160)  # The text, and hot sparks.
        self.xdotool("key", "Escape")
        self.assertEqual(example.wait(timeout=30), 0)


if __name__ == "__main__":
    if shutil.which("love"):
        main()
    else:
        print("SKIPPED: needs LÖVE 11")
