"""The player, in a real window."""
import os
import subprocess

from command import BIN
from display import DisplayTest, main

GREEN, BLUE, ERROR_TEXT = (0, 255, 0), (0, 0, 255), (255, 110, 100)
BLOCK = """[params]
size = 20
[[emitter]]
bursts = [{{ count = 1 }}]
life = 9999
space = "local"
draw = "square"
size = "$size"
color = "{}"
"""


class Player(DisplayTest):
    def test_a_whole_sitting(self):
        self.write("e.toml", BLOCK.format("#00ff00"))
        self.write("other.toml", BLOCK.format("#00ff00").replace("20", "6"))
        player = self.start(BIN / "motes", "play", "e.toml", "other.toml", "--size", "640x480", env=self.environment,
                            stderr=subprocess.PIPE, text=True)
        self.expect(GREEN, (310, 230, 330, 250))

        self.xdotool("mousemove", 200, 200, "mousedown", 1, "mousemove", 100, 300, "mouseup", 1)
        self.expect(GREEN, (90, 290, 110, 310))
        self.xdotool("mousedown", 3, "mousemove", 150, 280, "mouseup", 3)
        self.expect(GREEN, (140, 270, 160, 290))
        self.xdotool("key", "equal", "equal")
        self.expect(GREEN, (138, 268, 162, 292))

        self.write("e.toml", BLOCK.format("#0000ff") + "sped = 1")
        self.wait_for(ERROR_TEXT, bool)
        self.expect(GREEN, (138, 268, 162, 292))
        os.replace(self.folder / self.write("saved.tmp", BLOCK.format("#0000ff")), self.folder / "e.toml")
        self.expect(BLUE, (138, 268, 162, 292))
        self.expect(ERROR_TEXT, None)

        self.xdotool("keydown", "Right", "sleep", 0.3, "keyup", "Right")
        self.wait_for(BLUE, lambda box: box and box[0] > 138 and box[1] == 268)
        self.xdotool("keydown", "shift+Down", "sleep", 0.3, "keyup", "Down", "keyup", "shift")
        self.wait_for(BLUE, lambda box: box and box[1] < 268)
        self.xdotool("key", "n")
        self.expect(GREEN, (317, 237, 323, 243))

        self.xdotool("key", "Escape")
        self.assertIn('e.toml:10:1: unknown key "sped"', player.communicate(timeout=30)[1])
        self.assertEqual(player.returncode, 0)

    def test_comma_and_period_scrub_through_time_and_a_save_keeps_the_moment(self):
        self.write("e.toml", BLOCK.format("#00ff00") + "drift = { x = 6 }")
        self.start(BIN / "motes", "play", "e.toml", "--size", "640x480", "--tick-rate", "1", env=self.environment)
        self.wait_for(GREEN, bool)
        self.xdotool("key", *["comma"] * 40, "period", "period", "period")
        self.expect(GREEN, (328, 230, 348, 250))
        self.xdotool("key", "comma")
        self.expect(GREEN, (322, 230, 342, 250))
        self.write("e.toml", BLOCK.format("#0000ff") + "drift = { x = 60 }")  # Saving keeps the moment, and the place.
        self.expect(BLUE, (322, 230, 342, 250))

    def test_it_reloads_when_only_an_included_file_changes(self):
        self.write("e.toml", '[[include]]\neffect = "part.toml"\noffset = { x = 100 }')
        self.write("part.toml", BLOCK.format("#00ff00"))
        self.start(BIN / "motes", "play", "e.toml", "--size", "640x480", env=self.environment)
        self.expect(GREEN, (410, 230, 430, 250))
        self.write("part.toml", BLOCK.format("#0000ff") + "sped = 1")
        self.wait_for(ERROR_TEXT, bool)
        self.write("part.toml", BLOCK.format("#0000ff"))
        self.expect(BLUE, (410, 230, 430, 250))

    def test_it_follows_an_effects_blur(self):
        self.write("e.toml", "[blur]\nradius = 3\ncolors = '#0000ff'\n" + BLOCK.format("#00ff00"))
        self.start(BIN / "motes", "play", "e.toml", "--size", "640x480", env=self.environment)
        self.expect(BLUE, (307, 227, 333, 253))


if __name__ == "__main__":
    main()
