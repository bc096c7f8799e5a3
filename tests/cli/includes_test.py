"""The commands, on an effect that includes others."""
import unittest

from PIL import Image

from command import CommandTest, colours

PART = '[[emitter]]\nname = "dot"\nbursts = [{ count = 1 }]\nlife = 1\ndraw = "sprite"\nsprite = "dot.png"\n'


class Includes(CommandTest):
    def setUp(self):
        super().setUp()
        (self.folder / "parts").mkdir()
        self.write("whole.toml", '[[include]]\neffect = "parts/middle.toml"\noffset = { x = "2 * 5" }')
        self.write("parts/middle.toml", '[[include]]\neffect = "part.toml"')
        self.write("parts/part.toml", PART)
        Image.new("RGBA", (4, 4), "lime").save(self.folder / "parts/dot.png")

    def test_included_particles_are_dumped_drawn_and_measured(self):
        self.assertEqual(self.motes("check", "whole.toml").stderr, "")
        row = self.motes("dump", "whole.toml", "--time", 0.5).stdout.splitlines()[1].split(",")
        self.assertEqual((row[0], float(row[2])), ("middle/part/dot", 10))
        self.assertIn((0, 255, 0, 255), colours(self.png("whole.toml", "--time", 0.5)))
        self.assertIn((0, 255, 0, 255), colours(self.apng("whole.toml")[1]))

    def test_an_error_names_the_file_that_it_is_in(self):
        self.write("parts/part.toml", PART + 'size = "1 + sped"')
        lines = self.motes("check", "whole.toml", status=1).stderr.splitlines()
        self.assertEqual([line.split(":")[:2] for line in lines],
                         [["parts/part.toml", "7"], ["parts/middle.toml", "2"], ["whole.toml", "2"]])

    def test_an_included_effects_image_is_never_written_over(self):
        before = (self.folder / "parts/dot.png").read_bytes()
        for flags in ([], ["--sheet"]):
            self.assertIn("parts/dot.png", self.motes("render", "whole.toml", *flags, "-o", "parts/dot.png",
                                                      status=1).stderr)
            self.assertEqual((self.folder / "parts/dot.png").read_bytes(), before)


if __name__ == "__main__":
    unittest.main()
