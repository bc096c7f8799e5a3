"""The example programs, and the game above all."""
import shutil
import subprocess

from PIL import Image

from command import BIN, ROOT
from display import DisplayTest, main

PICO8 = [tuple(bytes.fromhex(colour)) for colour in """
    000000 1d2b53 7e2553 008751 ab5236 5f574f c2c3c7 fff1e8 ff004d ffa300 ffec27 00e436 29adff 83769c ff77a8 ffccaa
""".split()]
FIELD, FLAME, SLIME, GEM, WEATHER = {12}, {9, 10}, {11}, {8, 14}, {6, 13}


def where(frame, indices, box=(0, 0, 128, 128)):
    colours = {PICO8[index] for index in indices}
    pixels = frame.load()
    return [(x, y) for y in range(box[1], box[3]) for x in range(box[0], box[2]) if pixels[x, y] in colours]


class Game(DisplayTest):
    SCREEN = "640x640"

    def record(self, script, renderer="software"):
        folder = self.folder / "frames"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        done = subprocess.run([BIN / "example_game", script, folder], capture_output=True, text=True, check=True,
                              env=dict(self.environment, SDL_RENDER_DRIVER=renderer))
        self.assertEqual(done.stderr, "")
        drawn_by, self.summary = done.stdout.splitlines()
        self.assertEqual(drawn_by, "Drawn by " + renderer)
        frames = []
        for path in sorted(folder.iterdir()):
            with Image.open(path) as frame:
                frames.append(frame.convert("RGB"))
        return frames

    def test_the_tour_wins_and_looks_the_same_on_two_renderers_in_only_the_palettes_colours(self):
        script = (ROOT / "examples/game/tour.txt").read_text()
        frames = self.record(script)
        self.assertTrue(self.summary.startswith("0 gems"), self.summary)
        self.assertEqual({colour for frame in frames for _, colour in frame.getcolors()} - set(PICO8), set())
        self.assertTrue(frames == self.record(script, "opengl"))

    def test_the_field_follows_the_wizard_and_flies_off_narrower_to_break_things(self):
        frames = self.record("40, 12 right, 40, 1 fire, 100")
        for frame, wizard in ((frames[39], 36), (frames[91], 48)):
            ring = [((x + 0.5 - wizard) ** 2 + (y + 0.5 - 100) ** 2) ** 0.5 for x, y in where(frame, FIELD)]
            self.assertTrue(len(ring) > 8 and all(5 < radius < 7 for radius in ring), ring)
        wake = where(frames[122], FIELD)
        self.assertTrue(len(wake) > 15 and all(x > 52 and 98 <= y <= 102 for x, y in wake), wake)
        self.assertEqual(self.summary, "6 gems and 3 slimes are left")

        underground = (0, 108, 128, 128)  # Only what falls there has these colours.
        for colours in (GEM, SLIME):
            self.assertEqual(where(frames[91], colours, underground), [])
            self.assertGreater(max(len(where(frame, colours, underground)) for frame in frames[92:]), 5)

    def test_wisps_fly_up_from_a_gem_and_home_in_on_the_wizard(self):
        frames = self.record("1, 1 fire, 80")
        wisps = [where(frame, {7, 10, 14}, (20, 40, 90, 94)) for frame in frames]
        self.assertTrue(any(x > 70 for x, _ in wisps[30]) and not any(x > 60 for x, _ in wisps[68]))
        self.assertTrue(any(x < 50 for found in wisps[45:70] for x, _ in found))

    def test_weather_has_no_gap_in_the_first_frames_after_a_far_jump(self):
        for start in ("1", "1, 1 weather", "1, 1 weather, 1, 1 weather"):
            frames = self.record(start + ", 20" + ", 1 warp, 9" * 8)[-80:]
            arrivals = frames[::10]
            for x in range(0, 128, 32):
                for y in range(0, 96, 32):
                    seen = sum(len(where(frame, WEATHER, (x, y, x + 32, y + 32))) for frame in arrivals)
                    self.assertGreater(seen, 25, (start, x, y))
            # The portal is now on the right, and now on the left.
            self.assertTrue(where(arrivals[0], {14}, (110, 88, 128, 104)))
            self.assertTrue(where(arrivals[1], {14}, (0, 88, 18, 104)))

    def test_the_towers_roof_keeps_the_weather_off_and_hail_bounces_on_it(self):
        to_the_tower = "1 warp, 5, 1 fire, 70, 50 left, 10 left jump, 40 left, 240"
        crowding = []
        for changes in range(3):  # Rain, hail, snow.
            frames = self.record("1, " + "1 weather, 1, " * changes + to_the_tower)[-200:]

            def seen(box):
                return sum(len(where(frame, {6}, box)) for frame in frames)

            self.assertEqual(len(where(frames[-1], {15}, (4, 24, 60, 25))), 42)  # The top of the roof.
            self.assertEqual(seen((12, 25, 52, 40)) + seen((12, 56, 52, 80)), 0, changes)
            self.assertGreater(seen((4, 0, 60, 24)), 300, changes)
            # Just above the roof, against the same height in the sky. What lies on the roof is left out.
            crowding.append(seen((4, 17, 60, 21)) / max(seen((4, 0, 60, 4)), 1))
        self.assertTrue(crowding[1] > 2.5 > crowding[0], crowding)

    def test_a_pause_holds_the_fire_but_not_the_rain(self):
        frames = self.record("1 warp, 60, 1 pause, 30")
        first, last = frames[62], frames[-1]
        self.assertGreater(len(where(first, FLAME)), 100)
        self.assertNotEqual(where(first, WEATHER), where(last, WEATHER))
        changed = [{a, b} for a, b in zip(first.getdata(), last.getdata()) if a != b]
        self.assertTrue(all(pair & {PICO8[index] for index in WEATHER} for pair in changed))

    def test_it_is_played_with_the_keyboard(self):
        game = self.start(BIN / "example_game", env=self.environment, stdout=subprocess.DEVNULL)
        self.wait_for(PICO8[12], lambda box: box and box[2] < 250)
        self.xdotool("mousemove", 300, 300, "key", "t")
        self.wait_for(PICO8[12], lambda box: box and box[0] > 400)
        self.xdotool("key", "Escape")
        self.assertEqual(game.wait(timeout=30), 0)

    def test_a_bad_script_or_folder_is_refused(self):
        for arguments, status in ((["5 rihgt", "."], 2), (["-1", "."], 2), (["5"], 2), (["5", "nowhere"], 1)):
            done = subprocess.run([BIN / "example_game", *arguments], env=self.environment, capture_output=True)
            self.assertTrue(done.returncode == status and done.stderr, arguments)


class Minimal(DisplayTest):
    def test_canvas(self):
        subprocess.run([BIN / "example_canvas"], cwd=self.folder, check=True, capture_output=True)
        with Image.open(self.folder / "fire.ppm") as fire:
            self.assertGreater(len(where(fire, FLAME, (0, 0, 256, 256))), 1000)

    def test_c(self):
        rows = subprocess.run([BIN / "example_c"], check=True, capture_output=True, text=True).stdout.splitlines()
        self.assertTrue(len(rows) == 20 and "@" in rows[17][28:33], rows)

    def test_sdl2(self):
        example = self.start(BIN / "example_sdl2", env=self.environment)
        self.wait_for(PICO8[10], bool)
        self.xdotool("mousemove", 100, 400, "click", 1)
        self.wait_for(PICO8[10], lambda box: box and box[2] < 200 and box[1] > 300)
        self.xdotool("key", "Escape")
        self.assertEqual(example.wait(timeout=30), 0)

    def example(self, name, *arguments):
        if not (BIN / f"example_{name}").exists():
            self.skipTest(f"example_{name} was not built, for want of its library")
        return self.start(BIN / f"example_{name}", *arguments, env=self.environment)

    def quit(self, example):
        self.xdotool("mousemove", 300, 300, "keydown", "Escape")
        self.assertEqual(example.wait(timeout=30), 0)
        self.xdotool("keyup", "Escape")

    def test_sdl3(self):
        example = self.example("sdl3")
        self.wait_for(PICO8[10], lambda box: box and box[0] > 250)
        self.xdotool("mousemove", 100, 400, "click", "--repeat", 3, 1)
        self.wait_for(PICO8[10], lambda box: box and box[0] < 130 and box[3] > 370)
        self.quit(example)

    def test_allegro5(self):
        example = self.example("allegro5")
        self.wait_for(PICO8[10], lambda box: box and box[0] > 200)
        self.xdotool("mousemove", 90, 380, "sleep", 0.1, "mousemove", 100, 400)
        self.wait_for(PICO8[10], lambda box: box and box[2] < 200 and box[1] > 300)
        self.quit(example)

    def test_sfml(self):
        example = self.example("sfml")
        self.wait_for(PICO8[10], lambda box: box and box[0] > 200)
        self.xdotool("mousemove", 90, 380, "sleep", 0.1, "mousemove", 100, 400)
        self.wait_for(PICO8[10], lambda box: box and box[2] < 200 and box[1] > 300 and box[2] - box[0] > 20)
        self.xdotool("click", "--repeat", 8, "--delay", 10, 5)  # From four pixels to one.
        self.wait_for(PICO8[10], lambda box: box and 80 < box[0] and box[2] < 120 and box[2] - box[0] < 16)
        self.quit(example)

    def test_raylib(self):
        example = self.example("raylib")
        self.wait_for((220, 220, 220), lambda box: box and box[2] - box[0] > 500)
        self.xdotool("mousemove", 90, 380, "sleep", 0.1, "mousemove", 100, 400)
        self.wait_for(PICO8[10], lambda box: box and box[2] < 200 and box[1] > 300)
        self.quit(example)

    def test_allegro4_rains_and_snows_but_not_in_the_ground_at_each_depth(self):
        # The rain and the snow, as Allegro shows them on a screen of 24 bits.
        for depth, colours in ((8, [(40, 174, 255), (255, 243, 235)]), (16, [(41, 174, 255), (255, 242, 239)]),
                               (32, [PICO8[12], PICO8[7]])):
            example = self.example("allegro4", str(depth))
            for colour in colours:
                self.wait_for(colour, lambda box: box and box[2] - box[0] > 600 and box[1] < 20 and 300 < box[3] < 440)
            self.quit(example)

    def test_opengl(self):
        example = self.start(BIN / "example_opengl", env=self.environment)
        self.wait_for((255, 255, 255), lambda box: box and box[3] < 240)  # Sparks add up to white.
        self.quit(example)


if __name__ == "__main__":
    main()
