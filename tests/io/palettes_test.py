"""Palette files as programs and people save them. An indexed PNG shows what was read."""
import io
import random
import unittest

from PIL import Image

from command import ROOT, CommandTest, colours

SIX = [(26, 28, 44), (177, 62, 83), (255, 205, 117), (56, 183, 100), (0, 0, 255), (244, 244, 244)]
SAMPLES = {path.name: path.read_bytes() for path in (ROOT / "tests/data/palettes").iterdir()}
MAGIC = ["magic", "--size", "64x64", "--time", 0.3]


def strip(entries, across, side=1, mode="RGBA"):
    image = Image.new("RGBA", (across, len(entries) // across))
    image.putdata(entries)
    image = image.resize((image.width * side, image.height * side), Image.NEAREST)
    file = io.BytesIO()
    (image.quantize() if mode == "P" else image.convert(mode)).save(file, "PNG")
    return file.getvalue()


class Palettes(CommandTest):
    def render(self, data, *flags, status=0, output="out.png"):
        (self.folder / "my.palette").write_bytes(data)
        return self.motes("render", *MAGIC, "--palette", "my.palette", *flags, "-o", output, status=status).stderr

    def read(self, data, *flags):
        self.assertEqual(self.render(data, *flags), "")
        with Image.open(self.folder / "out.png") as image:
            self.assertEqual(image.mode, "P")
            return list(zip(*[iter(image.getpalette())] * 3))

    def test_every_format_gives_the_same_colours_however_its_lines_end(self):
        for name, data in SAMPLES.items():
            for form in (data, data.replace(b"\n", b"\r\n"), data.replace(b"\n", b"\r"), b"\xef\xbb\xbf" + data,
                         data.rstrip(), b"\n" + data.replace(b"\n", b" \t\n\n"), data + b"\x1a"):
                self.assertEqual(self.read(form), SIX, (name, form))

    def test_colours_as_people_type_them(self):
        self.assertEqual(self.read(b"# mine\n#1A1C2C, 0xb13e53\n  ffcd75 ; gold\n#38b764 // green\n#00f\tF4F4F4,"), SIX)

    def test_strips_of_any_scale_and_direction(self):
        for across, side, mode in ((6, 1, "RGB"), (6, 8, "RGBA"), (6, 32, "P"), (1, 4, "RGB"), (3, 5, "RGB")):
            self.assertEqual(self.read(strip(SIX, across, side, mode)), SIX)
        self.assertEqual(self.read(strip(SIX[:2] + SIX, 8, 2)), SIX[:2] + SIX)

    def test_a_transparent_entry_keeps_its_place_and_is_not_drawn_with(self):
        for data in (SAMPLES["aseprite.gpl"].replace(b"#\n", b"0 0 0 0 Clear\n"), strip([(0, 0, 0, 0)] + SIX, 7),
                     SAMPLES["jasc.pal"].replace(b"\n6\n", b"\n7\n0 0 0 0\n")):
            self.assertEqual(self.read(data), [(0, 0, 0)] + SIX)
            with Image.open(self.folder / "out.png") as image:
                self.assertEqual(image.getextrema(), (1, 6))
            self.assertEqual(self.read(data, "--background", "transparent"), [(0, 0, 0)] + SIX)
            with Image.open(self.folder / "out.png") as image:
                self.assertEqual((image.getextrema(), image.info["transparency"]), ((0, 6), 0))

    def test_every_output_holds_only_the_palette(self):
        generator = random.Random(1)
        for size in (2, 255, 256):
            entries = [(*generator.randbytes(3), 255) for _ in range(size)]
            for flags in ([], ["--background", "transparent"], ["--no-dither", "--outline", "fff"]):
                found = set()
                for output, more in (("a.gif", []), ("a.apng", []), ("a.png", ["--atlas"])):
                    self.render(strip(entries, size), *flags, *more, "--seconds", 0.1, output=output)
                    with Image.open(self.folder / output) as image:
                        self.assertTrue(image.mode == "P" or (size, output) == (256, "a.apng"))
                        image.seek(image.n_frames - 1)
                        found |= {colour for colour in colours(image) if colour[3]}
                self.assertTrue(found and found <= set(entries), (size, flags))

    def test_a_damaged_palette_is_named_with_its_line_and_cause(self):
        jasc, gimp, noise = SAMPLES["jasc.pal"], SAMPLES["gimp.gpl"], random.Random(1).randbytes(1200)
        self.write("out.png", "precious")
        for data, message in (
                (b"", "no colours"), (b"GIMP Palette\nName: x\n", "no colours"),
                (b"ff0000\n00ff0\n", ':2:1: .*"00ff0"'), (b"ff0000\r\n\r\n00gg00", ':3:1: .*"00gg00"'),
                (b"255 128 100\n", '"255"'), (b"ff0000ff", "alpha first or last"),
                (b"000000\n" * 257, ":257:1: .* 256"),
                (jasc[:-12], "6 colours, but it has 5"), (jasc + b"1 2 3\n", "6 colours, but it has 7"),
                (jasc.replace(b"0100", b"0200"), ":2:1: .*0100"), (jasc.replace(b"\n6\n", b"\nsix\n"), ':3:1: .*"six"'),
                (jasc.replace(b"177", b"277"), ":5:1: .*0 to 255.*277"), (jasc.replace(b"83", b"83 1 1"), ":5:1: "),
                (gimp.replace(b" 83", b""), ":6:1: .*3 numbers"), (gimp.replace(b" 26", b" -26"), ":5:1: .*-26"),
                (gimp.replace(b"205", b"20.5"), ":7:1: "), (gimp.decode().encode("utf-16"), "UTF-16"),
                (b"RIFF\x10\0\0\0PAL data", "RIFF"), (noise + b"\0", "binary"), (b" " * 2_000_000, "2000000 bytes"),
                (strip(SIX, 6)[:-20], "cut short"), (strip(list(zip(*[iter(noise)] * 3)), 20), "more than 256")):
            self.assertRegex(self.render(data, status=1), f"^my.palette(?=:).*{message}.*\n$")
        self.assertIn("no opaque", self.render(strip([(0, 0, 0, 0)], 1), status=1))
        self.assertIn("gone.gpl", self.motes("render", "hit", "--palette=gone.gpl", "-o", "out.png", status=1).stderr)
        self.assertEqual((self.folder / "out.png").read_text(), "precious")


if __name__ == "__main__":
    unittest.main()
