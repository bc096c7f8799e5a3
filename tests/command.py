"""Runs the motes command in a scratch folder."""
import os
import pathlib
import subprocess
import tempfile
import unittest

from PIL import Image, ImageSequence

ROOT = pathlib.Path(__file__).resolve().parent.parent
BIN = pathlib.Path(os.environ.get("MOTES_BIN", ROOT / "build/release/bin")).resolve()
CLASSICS = ["force_field", "gem_shards", "slime", "fireball", "rain", "snow"]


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
        self.assertEqual(done.returncode, status, (arguments, done.stderr))
        self.assertNotIn("Sanitizer", done.stderr)
        return done

    def png(self, *arguments):
        self.motes("render", *arguments, "-o", "out.png")
        with Image.open(self.folder / "out.png") as image:
            return image.convert("RGBA")

    def gif(self, *arguments):
        self.motes("render", *arguments, "-o", "out.gif")
        with Image.open(self.folder / "out.gif") as image:
            self.assertEqual(image.info["loop"], 0)
            return [(frame.convert("RGBA"), frame.info["duration"]) for frame in ImageSequence.Iterator(image)]
