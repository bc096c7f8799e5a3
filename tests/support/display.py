"""Runs programs in a real window under Xvfb, worked by xdotool and judged by screenshots."""
import os
import shutil
import subprocess
import time
import unittest

from PIL import ImageChops, ImageGrab

from command import CommandTest


class DisplayTest(CommandTest):
    SCREEN = "640x480"

    def start(self, *command, **options):
        process = self.enterContext(subprocess.Popen(command, cwd=self.folder, **options))
        self.addCleanup(process.terminate)
        return process

    def setUp(self):
        super().setUp()
        server = self.start("Xvfb", "-displayfd", "1", "-screen", "0", f"{self.SCREEN}x24", "-nolisten", "tcp",
                            "-noreset", stdout=subprocess.PIPE, text=True)
        self.display = ":" + server.stdout.readline().strip()
        # The X libraries keep memory until the process ends.
        self.environment = dict(os.environ, DISPLAY=self.display, SDL_VIDEODRIVER="x11", SDL_RENDER_DRIVER="software",
                                SDL_FRAMEBUFFER_ACCELERATION="0", ASAN_OPTIONS="detect_leaks=0")

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], env=self.environment, check=True)

    def box_of(self, colour):
        screen = ImageGrab.grab(xdisplay=self.display)
        masks = [band.point(lambda v, c=c: 255 * (v == c)) for band, c in zip(screen.split(), colour)]
        return ImageChops.darker(ImageChops.darker(masks[0], masks[1]), masks[2]).getbbox()

    def wait_for(self, colour, is_right):
        deadline = time.monotonic() + 30
        while not is_right(box := self.box_of(colour)):
            self.assertLess(time.monotonic(), deadline, f"{colour} is at {box}")
            time.sleep(0.05)
        return box

    def expect(self, colour, box):
        self.wait_for(colour, lambda found: found == box)


def main():
    if shutil.which("Xvfb") and shutil.which("xdotool"):
        unittest.main()
    else:
        print("SKIPPED: needs Xvfb and xdotool")
