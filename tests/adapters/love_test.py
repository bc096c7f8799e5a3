"""The LÖVE module, in LÖVE itself. The cases are in love/."""
import shutil
import subprocess

from PIL import Image

from command import BIN, ROOT, blocks_of
from display import DisplayTest, main

BUILT = BIN.parent / "love"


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
        self.write("a game/manual.lua", blocks_of("docs/guides/love.md", "lua")[0])

    def love(self, game, cases):
        return subprocess.run(["love", game, cases], cwd=self.folder, env=self.environment, capture_output=True,
                              text=True, timeout=300)

    def expect_to_pass(self, game, cases):
        done = self.love(game, cases)
        count = (self.game / f"{cases}.lua").read_text().count("\nfunction cases.")
        self.assertEqual((done.returncode, done.stdout), (0, f"{count} passed\n"), done.stderr)

    def test_pixels(self):
        self.expect_to_pass(self.game, "pixels")

    def test_materials(self):
        self.expect_to_pass(self.game, "materials")

    def test_textures(self):
        self.expect_to_pass(self.game, "textures")

    def test_textures_with_gamma_correction(self):
        self.environment["GAMMA_CORRECT"] = "1"
        self.expect_to_pass(self.game, "textures")

    def test_calls(self):
        self.expect_to_pass(self.game, "calls")

    def test_the_program_of_release_1_0(self):
        shutil.copy(ROOT / "tests/v1/programs/game.lua", self.game)
        self.expect_to_pass(self.game, "game")

    def test_calls_from_a_love_file_whose_header_has_windows_line_ends(self):
        header = self.game / "lib/motes/motes.h"
        header.write_bytes(header.read_bytes().replace(b"\n", b"\r\n"))
        archive = shutil.move(shutil.make_archive(self.folder / "game", "zip", self.game), self.folder / "game.love")
        self.expect_to_pass(archive, "calls")

    def test_calls_with_gamma_correction(self):
        self.environment["GAMMA_CORRECT"] = "1"
        self.expect_to_pass(self.game, "calls")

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
