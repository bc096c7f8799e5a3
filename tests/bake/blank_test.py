"""A one-shot has no blank ends, and a picture that is blank gets its true cause."""
import json
import unittest

from PIL import Image

from command import CommandTest, colours, seen

CLEAR = ["--background", "transparent"]
BALL = "[[emitter]]\nbursts = [{ count = 1 }]\ndraw = 'circle'\nsize = 9\n"
DOTS = "[[emitter]]\nbursts = [{ count = 1 }]\n"


class Ends(CommandTest):
    def test_every_kind_of_file_starts_and_ends_on_something(self):
        for name in ("hit", "muzzle_flash", "boom", "dust", "frost"):
            self.motes("render", name, "-o", name + "%03d.png")
            numbered = [Image.open(path) for path in sorted(self.folder.glob(name + "*.png"))]
            self.motes("render", name, "--sheet", "-o", "fx.png")
            data = json.loads((self.folder / "fx.json").read_text())
            boxes = [it["frame"].values() for it in data["frames"].values()]
            with Image.open(self.folder / "fx.png") as sheet:
                cells = [sheet.crop((x, y, x + w, y + h)) for x, y, w, h in boxes]
            self.assertTrue([seen(it) for it in numbered] == [seen(it) for it in cells], name)
            gifs = [[frame for frame, _ in self.gif(name, *flags)] for flags in ([], CLEAR)]
            for frames in (cells, self.apng(name), *gifs):
                self.assertTrue(len(colours(frames[0])) > 1 and len(colours(frames[-1])) > 1, name)

    def test_a_previews_length_cuts_a_one_shot_but_does_not_pad_it(self):
        for life, count in ((0.5, 15), (999, 60)):
            self.write("e.toml", f"preview.seconds = 2\n{BALL}life = {life}")
            self.assertEqual(self.motes("render", "e.toml", "-o", "out.apng").stderr, "")
            self.assertEqual(len(self.frames("out.apng")), count)

    def test_one_moment_is_chosen_while_there_are_particles(self):
        for keys in (BALL + "delay = 3\nlife = 0.2", "[[emitter]]\nrate = 9\ndelay = 3"):
            self.assertEqual(len(colours(self.png(self.write("e.toml", keys)))), 2)


class Causes(CommandTest):
    def test_each_cause_is_named(self):
        Image.new("RGBA", (4, 4)).save(self.folder / "clear.png")
        gif, still = ["-o", "a.gif"], ["-o", "a.png"]
        for text, flags, cause in (
                ("[[emitter]]", still, "no emitter has a `rate` or `bursts`"),
                ("[[emitter]]\ndistance_rate = 1", gif, "does not move"),
                ("[params]\nn = 1\n[[emitter]]\nbursts = [{ count = '$n' }]", [*gif, "--set", "n=0"], "comes to 0"),
                (BALL + "chance = 0", gif, "`chance`"),
                ("[[emitter]]\nrate = 1e6\nlife = 0", still, "dies in the tick of its birth"),
                ("[params]\nn = 1\n[[emitter]]\nrate = '$n'", [*gif, "--set", "n=0"], "`rate`"),
                (BALL + "delay = 2", [*still, "--time", 1], "not born until 2.02 s"),
                (BALL, [*still, "--time", 5], "dies at 1 s"),
                (BALL, [*still, "--time", 5, "--seek"], "dies at 1 s"),
                (BALL, [*still, "--time", 500, "--seek"], "over by then"),
                (BALL + BALL + "delay = 4", [*still, "--time", 2], "between 0.983 s and 4.02 s"),
                (BALL + "life = 0.05", [*gif, "--time", 0, "--fps", 2, "--seconds", 2], "between frames"),
                (DOTS + "draw = 'none'", gif, 'draw = "none"'),
                (BALL + "alpha = 0", gif, "are transparent"),
                (BALL + "color = '#ffffff00'", still, "are transparent"),
                (DOTS + "draw = 'square'\nsize = 0", gif, "size of 0"),
                (DOTS + "draw = 'square'\nsize = 0.2", [*gif, "--size", "9x9", "--at", "0.1,0.1"], "too small"),
                (BALL + "offset = { x = 900 }", still, "out of view: one is at 900,0, and the view is 256x256"),
                (DOTS + "draw = 'square'\nsize = 4\npivot = { x = 4 }", [*still, "--size", "9x9"], "out of view"),
                (BALL + "color = '#000000'", gif, "cannot be told from the background"),
                (BALL + "color = '#ff2020'\nblend = 'multiply'", gif, "cannot darken a black background"),
                (BALL + "blend = 'subtract'", still, "cannot darken a black background"),
                (BALL + "blend = 'add'", [*gif, "--background", "white"], "cannot lighten a white background"),
                (BALL + "blend = 'add'\ncolor = '#ff0000'", [*gif, "--background", "f00"], "leaves that background"),
                (BALL + "blend = 'multiply'", [*still, "--sheet"], "multiplying by white"),
                (BALL + "blend = 'add'\ncolor = '#000000'", [*still, "--atlas"], "are black"),
                (BALL + "color = '#040404'", [*gif, "--palette", "cga", "--no-dither"], "palette"),
                (BALL + "alpha = 0.3", [*gif, *CLEAR], "less than half opaque"),
                (DOTS + "alpha = 0.01\n[blur]\nradius = 16", still, "blur"),
                (DOTS + "draw = 'ribbon'\nsize = 4", gif, "two particles"),
                (DOTS + "draw = 'sprite'\nsprite = 'clear.png'", ["-o", "f%d.png"], "sprite is transparent")):
            with self.subTest(text=text, flags=flags):
                said = self.motes("render", self.write("e.toml", text), *flags).stderr
                self.assertEqual(said.count("is blank"), 1, said)
                self.assertIn(cause, next(line for line in said.splitlines() if "is blank" in line))

    def test_a_picture_that_is_filled_or_of_one_pixel_is_not_blank(self):
        self.write("e.toml", "[[emitter]]\nrate = 100\ndraw = 'circle'\nsize = 400")
        for flags in ([], ["--size", "1x1"], CLEAR):
            self.assertEqual(self.motes("render", "e.toml", "-o", "a.png", *flags).stderr, "")

    def test_a_blank_picture_is_known_on_any_background(self):
        self.write("e.toml", BALL + "alpha = 0")
        for flags in (["--background", "#12345608"], ["--background", "#123456", "--palette", "pico8"],
                      [*CLEAR, "--palette", "cga"], ["--outline", "white"]):
            self.assertIn("is blank", self.motes("render", "e.toml", "-o", "a.png", *flags).stderr, flags)


if __name__ == "__main__":
    unittest.main()
