"""Runs the motes command in a scratch folder."""
import os
import pathlib
import re
import subprocess
import tempfile
import unittest

from PIL import Image, ImageChops, ImageSequence

ROOT = pathlib.Path(__file__).resolve().parents[2]
BIN = pathlib.Path(os.environ.get("MOTES_BIN", ROOT / "build/release/bin")).resolve()
CLASSICS = ["force_field", "gem_shards", "slime", "fireball", "rain", "snow"]


def blocks_of(page, language):
    """The snippets of a page of the docs."""
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.S)


def colours(image):
    return {colour for _, colour in image.convert("RGBA").getcolors(1 << 24)}


def largest_difference(one, other):
    return max(high for _, high in ImageChops.difference(one.convert("RGB"), other.convert("RGB")).getextrema())


def seen(image):
    """Its bytes, but for the colours of transparent pixels."""
    image = image.convert("RGBA")
    image.paste((0, 0, 0, 0), mask=image.getchannel("A").point(lambda alpha: 255 * (alpha == 0)))
    return image.size, image.tobytes()


class CommandTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = pathlib.Path(scratch.name)

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")
        return name

    def motes(self, *arguments, status=0):
        done = subprocess.run([BIN / "motes", *map(str, arguments)], cwd=self.folder, capture_output=True, text=True)
        self.assertIn(done.returncode, status if isinstance(status, tuple) else (status,), (arguments, done.stderr))
        self.assertNotIn("Sanitizer", done.stderr)
        return done

    def png(self, *arguments):
        self.motes("render", *arguments, "-o", "out.png")
        with Image.open(self.folder / "out.png") as image:
            return image.convert("RGBA")

    def frames(self, name):
        """Of an animated file, with their milliseconds."""
        with Image.open(self.folder / name) as image:
            self.assertEqual(image.info["loop"], 0)
            return [(frame.convert("RGBA"), frame.info["duration"]) for frame in ImageSequence.Iterator(image)]

    def apng(self, *arguments):
        self.motes("render", *arguments, "-o", "out.apng")
        return [frame for frame, _ in self.frames("out.apng")]

    def gif(self, *arguments):
        self.motes("render", *arguments, "-o", "out.gif")
        return self.frames("out.gif")
