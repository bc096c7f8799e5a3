"""PNG files in every form, and the blur and the built-in sprite effects as the command shows them."""
import random
import struct
import unittest
import zlib

from PIL import Image

from command import CommandTest

SPRITE = "[[emitter]]\nbursts = [{ count = 1 }]\nlife = 9\ndraw = 'sprite'\nsprite = 'art.png'\n"
WIDTH, HEIGHT = 11, 9
GREY, RGB, INDEXED, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]


def chunk(name, data=b""):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def encode(rows, kind, depth, interlaced=False, extra=b"", size=(WIDTH, HEIGHT)):
    """Pillow cannot write all of these forms. Each pixel is a tuple of samples."""
    data = b""
    for left, top, across, down in ADAM7 if interlaced else [(0, 0, 1, 1)]:
        for row in rows[top::down]:
            bits = "".join(f"{sample:0{depth}b}" for pixel in row[left::across] for sample in pixel)
            bits += "0" * (-len(bits) % 8)
            data += b"\0" + int(bits, 2).to_bytes(len(bits) // 8, "big")
    packed = zlib.compress(data)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", *size, depth, kind, 0, 0, interlaced))
            + chunk(b"gAMA", struct.pack(">I", 45455)) + extra + chunk(b"IDAT", packed[:9]) + chunk(b"IDAT", packed[9:])
            + chunk(b"tEXt", b"Software\0an editor") + chunk(b"IEND"))


class Images(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("e.toml", SPRITE)
        generator = random.Random(5)
        self.shades = [[generator.randrange(4) for _ in range(WIDTH)] for _ in range(HEIGHT)]

    def rows(self, pixel):
        return [[pixel(shade) for shade in row] for row in self.shades]

    def shown(self, data):
        (self.folder / "art.png").write_bytes(data)
        return list(self.png("e.toml", "--size", f"{WIDTH}x{HEIGHT}", "--time", 1, "--background", "#0000ff").getdata())

    def test_every_form_of_one_picture_looks_the_same(self):
        """Shade 1 is transparent, and the rest are greys that every depth can hold."""
        expected = sum(self.rows(lambda shade: (0, 0, 255, 255) if shade == 1 else (85 * shade,) * 3 + (255,)), [])
        palette = chunk(b"PLTE", bytes(85 * (i // 3) for i in range(12))) + chunk(b"tRNS", b"\xff\0")
        forms = [(self.rows(lambda shade: (shade,)), INDEXED, depth, palette) for depth in (2, 4, 8)]
        for depth in (2, 4, 8, 16):
            third = (2 ** depth - 1) // 3
            for kind, channels in [(GREY, 1)] + [(RGB, 3)] * (depth >= 8):
                key = chunk(b"tRNS", struct.pack(">H", third) * channels)
                forms.append((self.rows(lambda shade: (shade * third,) * channels), kind, depth, key))
            for kind, channels in [(GREY_ALPHA, 1), (RGBA, 3)] * (depth >= 8):
                forms.append((self.rows(lambda shade: (shade * third,) * channels + (3 * third * (shade != 1),)),
                              kind, depth, b""))
        for rows, kind, depth, extra in forms:
            for interlaced in (False, True):
                self.assertEqual(self.shown(encode(rows, kind, depth, interlaced, extra)), expected,
                                 (kind, depth, interlaced))

    def test_a_palette_with_partial_transparency_is_read_as_pillow_reads_it(self):
        art = Image.frombytes("RGBA", (WIDTH, HEIGHT), random.Random(1).randbytes(4 * WIDTH * HEIGHT)).quantize(40)
        art.save(self.folder / "indexed.png")
        art.convert("RGBA").save(self.folder / "plain.png")
        self.assertEqual(*(self.shown((self.folder / name).read_bytes()) for name in ("indexed.png", "plain.png")))

    def test_a_bad_image_is_named_with_its_line_and_cause(self):
        rows = self.rows(lambda shade: (shade,))
        good = encode(rows, GREY, 8)
        flipped = bytearray(good)
        flipped[good.rindex(b"IDAT") + 9] ^= 4
        Image.new("RGB", (4, 4)).save(self.folder / "photo.jpg")
        for data, cause in [(b"", "empty"), (good[:-30], "cut short"), (bytes(flipped), "checksum"),
                            (good.replace(b"\r\n", b"\n"), "as if it were text"),
                            ((self.folder / "photo.jpg").read_bytes(), "not a PNG"),
                            (encode(rows, GREY, 8, size=(WIDTH, 99)), "cannot be decoded"),
                            (encode(rows, GREY, 8, size=(8193, 1)), "8193x1, but can be at most 8192"),
                            (encode(rows, RGBA, 8, size=(2 ** 31, 2 ** 31)), "at most 8192")]:
            (self.folder / "art.png").write_bytes(data)
            self.assertRegex(self.motes("check", "e.toml", status=1).stderr,
                             f'^e.toml:5:10: sprite: "art.png": .*{cause}.*\n$')


class Blurs(CommandTest):
    def test_a_picture_at_any_time_is_the_frame_that_an_animation_reaches(self):
        for name, start in (("fire", 2), ("explosion", 0.5)):
            flags = [name, "--size", "90x70", "--palette", "pico8", "--pan", "9,0"]
            still = self.png(*flags, "--time", start).tobytes()
            for fps in (10, 50):
                frames = self.gif(*flags, "--time", 0, "--fps", fps, "--seconds", start + 1 / fps)
                self.assertTrue(frames[-1][0].tobytes() == still, (name, fps))
            self.assertFalse(self.png(*flags, "--time", start, "--no-blur").tobytes() == still)
            self.assertFalse(self.png(*flags, "--time", start, "--no-dither").tobytes() == still)

    def test_the_endless_effects_start_full_and_stay_so(self):
        for name in ("clouds", "leaves", "stars", "fire", "smoke"):
            first, later = (len(self.motes("dump", name, "--time", time).stdout.splitlines()) for time in (0, 100))
            self.assertAlmostEqual(first / later, 1, delta=0.15, msg=name)
        self.assertEqual(len(self.motes("dump", "explosion", "--time", 2).stdout.splitlines()), 1)

    def test_stars_are_as_dense_far_away_in_every_direction(self):
        def bright(camera):
            return sum(self.png("stars", "--size", "640x480", f"--camera={camera}").convert("L").histogram()[60:])
        for camera in ("90000,0", "-90000,0", "0,90000", "0,-90000"):
            self.assertAlmostEqual(bright(camera) / bright("0,0"), 1, delta=0.3)


if __name__ == "__main__":
    unittest.main()
