"""Animations, loops and transparency, as Pillow decodes them; and what a failed render leaves behind."""
import json
import os
import pathlib
import signal
import subprocess
import sys
import time
import unittest

from PIL import Image, ImageChops, ImageStat

from command import BIN, CommandTest, colours, largest_difference, seen

CLEAR = ["--background", "transparent"]
DART = "[[emitter]]\nbursts = [{ count = 1 }]\nlife = 0.99\nspeed = 900\ndirection = 0\noffset = { x = 0.5, y = 0.5 }\n"
GLOW = "[[emitter]]\nbursts = [{ count = 3 }]\nlife = 9\nspeed = 9\ndraw = 'sprite'\nsprite = 'glow'\nsize = 40\n"
SHEET = ["-o", "out.png", "--sheet"]


def over(frame, colour):
    return Image.alpha_composite(Image.new("RGBA", frame.size, colour), frame).convert("RGB")


class Animations(CommandTest):
    def test_every_kind_of_file_has_the_same_frames(self):
        for flags in (["boom", *CLEAR], ["magic", "--palette", "pico8", "--background", "black"],
                      ["magic", "--palette", "cga", *CLEAR]):
            flags += ["--size", "41x30", "--scale", 2, "--fps", 20, "--seconds", 0.5]
            stills = [seen(self.png(*flags, "--time", n / 20)) for n in range(10)]
            flags += ["--time", 0]
            self.motes("render", *flags, "-o", "f_%02d.png")
            self.assertTrue([seen(Image.open(path)) for path in sorted(self.folder.glob("f_*"))] == stills, flags)
            self.assertTrue([seen(frame) for frame in self.apng(*flags)] == stills, flags)
            self.assertTrue([seen(frame) for frame, _ in self.gif(*flags)] == stills, flags)
        flags = ["frost", "--size", "50x50", "--seconds", 0.5, *CLEAR]
        self.assertTrue(seen(self.apng(*flags, "--time", 0)[9]) == seen(self.png(*flags, "--time", 0.3)))

    def test_every_run_gives_the_same_bytes(self):
        simd = self.motes("--version").stdout.split()[-1]
        for output in (["-o", "out.gif"], ["-o", "out.apng"], ["-o", "out.png", "--atlas"]):
            files = set()
            for flags in ([], ["--threads", 3, "--simd", simd]):
                self.motes("render", "charge", "--loop", "--frames", 3, *output, *flags)
                files.add((self.folder / output[1]).read_bytes())
            self.assertEqual(len(files), 1, output)

    def test_with_no_flags_a_one_shot_is_whole(self):
        self.write("e.toml", DART)
        frames = self.apng("e.toml")
        self.assertEqual([frame.convert("RGB").getbbox() for frame in frames],
                         [(30 * n + 16, 1, 30 * n + 17, 2) for n in range(30)])
        self.assertEqual(frames[0].size, (888, 3))
        self.write("e.toml", DART + "[preview]\nsize = { width = 20, height = 10 }\nscale = 2")
        self.assertEqual(self.apng("e.toml")[0].size, (2 * 897, 20))

    def test_numbered_frames_are_fit_for_a_game(self):
        plain = "[[emitter]]\nbursts = [{ count = 1 }]\nlife = 0.2\ndraw = 'square'\nsize = 4\ncolor = '#ffe080'\n"
        self.write("e.toml", plain + "[preview]\nsize = { width = 40, height = 30 }\nscale = 3\nseconds = 2\n"
                                     "background = '#123456'\nmove = { x = 99 }\npan = { y = 99 }")
        for flags, edge in (([], (255, 224, 128, 0)), (["--no-bleed"], (0, 0, 0, 0))):
            self.motes("render", "e.toml", "-o", "f%d.png", *flags)
            frames = [Image.open(path) for path in self.folder.glob("f*.png")]
            self.assertEqual([(it.size, it.getchannel("A").getbbox(), it.getpixel((0, 0))) for it in frames],
                             [((6, 6), (1, 1, 5, 5), edge)] * 6)

    def test_an_effect_can_be_made_to_fit(self):
        frames = self.apng("explosion", "--max-size", "48x40", "--frames", 6, *CLEAR)
        width, height = frames[0].size
        self.assertTrue(len(frames) == 6 and width <= 48 and height <= 40 and (width > 42 or height > 35))
        self.assertTrue(frames[0].getbbox())
        for left, top, right, bottom in filter(None, (frame.getbbox() for frame in frames)):
            self.assertTrue(left > 0 and top > 0 and right < width and bottom < height)

    def test_what_is_unlikely_to_be_wanted_gets_a_warning(self):
        self.write("e.toml", GLOW + "blend = 'multiply'\n" + GLOW + "blend = 'add'")
        self.write("far.toml", DART + "draw = 'circle'")
        for flags, word in ((["hit", "--time", 9], "blank"), (["e.toml", "--frames", 1, *CLEAR], "grey"),
                            (["far.toml", "--max-size", "32x32"], "crop")):
            self.assertIn(word, self.motes("render", *flags, "-o", "out.apng").stderr)

    def test_an_endless_effect_that_is_changed_is_not_cropped_by_its_preview(self):
        frames = self.apng("torch", "--effect-scale", 3, "--scale", 1, "--fps", 5, *CLEAR)
        self.assertTrue(frames[0].height > 100 and all(frame.getbbox()[1] > 0 for frame in frames))

    def test_delays_add_up_and_are_ones_that_browsers_keep_to(self):
        flags = ["fireball", "--size", "9x9", "--seconds", 2]
        for fps, count in ((7, 14), (24, 48), (50, 100), (60, 100)):
            said = self.motes("render", *flags, "--fps", fps, "-o", "out.gif").stderr
            delays = [delay for _, delay in self.frames("out.gif")]
            self.assertEqual((len(delays), sum(delays), min(delays) >= 20), (count, 2000, True))
            self.assertEqual("50" in said and "60" in said, fps > 50)
        self.assertIn("at most 100 ", self.motes("render", *flags, "--frames", 150, "-o", "out.gif",
                                                 status=1).stderr)
        for fps in (0.5, 29.97, 60, 120):
            said = self.motes("render", *flags, "--fps", fps, "-o", "out.apng").stderr
            self.assertAlmostEqual(self.frames("out.apng")[0][1], 1000 / fps, delta=1e-3)
            self.assertEqual(bool(said), fps > 100)

    def test_a_gif_has_one_good_palette(self):
        flags = ["explosion", "--size", "160x160", "--fps", 10, "--background", "#203040"]
        exact, frames = self.apng(*flags), [frame for frame, _ in self.gif(*flags)]
        shown_as = {}
        for wanted, frame in zip(exact, frames, strict=True):
            self.assertLess(max(ImageStat.Stat(ImageChops.difference(wanted, frame)).rms), 2.5)
            for colour, shown in set(zip(wanted.getdata(), frame.getdata())):
                self.assertEqual(shown_as.setdefault(colour, shown), shown)
        self.assertGreater(len(shown_as), 2000)
        self.assertEqual(shown_as[0x20, 0x30, 0x40, 255], (0x20, 0x30, 0x40, 255))

    def test_a_gif_that_is_all_transparent_or_all_one_colour_is_valid(self):
        flags = [self.write("e.toml", DART + "alpha = 0"), "--size", "3x3"]
        self.assertEqual(colours(self.gif(*flags)[-1][0]), {(0, 0, 0, 255)})
        self.assertEqual(colours(self.gif(*flags, *CLEAR)[-1][0]), {(0, 0, 0, 0)})


class Transparency(CommandTest):
    def test_light_never_darkens_what_it_is_laid_on(self):
        for keys in ("blend = 'add'\ncolor = '#601808'", "blend = 'screen'\ncolor = '#203080'", "blend = 'add'"):
            flags = [self.write("e.toml", GLOW + keys), "--size", "64x64", "--time", 1]
            frame = self.png(*flags, *CLEAR)
            self.assertLessEqual(largest_difference(over(frame, "black"), self.png(*flags)), 1)
            for grey in (128, 255):
                self.assertGreaterEqual(min(map(max, over(frame, (grey,) * 3).getdata())), grey - 1)
            for indexed in (self.png(*flags, *CLEAR, "--palette", "pico8"), self.gif(*flags, *CLEAR)[0][0]):
                self.assertGreater(min([255] + [max(it[:3]) for it in colours(indexed) if it[3]]), 150, keys)

    def test_paint_looks_as_it_does_live_on_any_background(self):
        for keys in ("color = '#ffd040'", "color = '#304050'\n" + GLOW + "blend = 'add'\ncolor = '#000000'"):
            flags = [self.write("e.toml", GLOW + keys), "--size", "64x64", "--time", 1]
            for colour in ("#000000", "#808080", "#ffffff"):
                live = self.png(*flags, "--background", colour)
                self.assertLessEqual(largest_difference(over(self.png(*flags, *CLEAR), colour), live), 3)

    def test_a_stain_keeps_its_colour(self):
        stain = GLOW + "blend = 'multiply'\ncolor = '#e02040'\n"
        flags = ["e.toml", "--size", "64x64", "--time", 1]
        for text in (GLOW + "blend = 'subtract'\ncolor = '#206080'", stain + GLOW + "color = '#30405080'", stain):
            self.write("e.toml", text)
            frame = self.png(*flags, *CLEAR)
            self.assertLessEqual(largest_difference(over(frame, "white"), self.png(*flags, "--background=fff")), 1)
        multiplied = ImageChops.multiply(over(frame, "white"), Image.new("RGB", frame.size, "#80c060"))
        self.assertLessEqual(largest_difference(multiplied, self.png(*flags, "--background=80c060")), 3)
        self.assertEqual(self.motes("render", *flags, "--frames", 1, *SHEET).stderr, "")
        self.assertIn('"blend":"multiply"', (self.folder / "out.json").read_text())

    def test_an_outline_goes_round_all_that_is_drawn(self):
        flags = ["poof", "--size", "30x30", "--time", 0.3]
        wide = self.png("poof", "--size", "32x32", "--time", 0.3, *CLEAR).getchannel("A").load()
        for more, ink in ((CLEAR, (1, 2, 250)), ([], (1, 2, 250)), (["--palette", "cga", *CLEAR], (0, 0, 170))):
            expected = self.png(*flags, *more)
            for x, y in ((x, y) for x in range(1, 31) for y in range(1, 31) if not wide[x, y]):
                if wide[x - 1, y] or wide[x + 1, y] or wide[x, y - 1] or wide[x, y + 1]:
                    expected.putpixel((x - 1, y - 1), ink)
            self.assertTrue(seen(self.png(*flags, *more, "--outline", "0102fa")) == seen(expected), more)


class Loops(CommandTest):
    def test_the_frame_after_the_last_is_the_first_for_every_endless_effect(self):
        endless = 0
        for name in [line.split()[0] for line in self.motes("list").stdout.splitlines()]:
            flags = [name, "--loop", "--seconds", 0.7, "--fps", 10, "--size", "120x120", "--camera", "9,9"]
            said = self.motes("render", *flags, "-o", "out.apng").stderr
            if "one-shot" not in said:
                endless += 1
                frames = [seen(frame) for frame, _ in self.frames("out.apng")]
                # Starting a frame late, its last frame is played through to.
                late = [seen(frame) for frame in self.apng(*flags, "--time", 0.1)]
                self.assertTrue(late == frames[1:] + frames[:1] and len(set(frames)) == 7, name)
                self.assertNotIn("not perfect", said)
        self.assertGreaterEqual(endless, 20)

    def test_a_blurred_loop_joins_as_smoothly_as_it_runs_at_any_rates(self):
        for flags in ([], ["--tick-rate", 50, "--fps", 24, "--seconds", 0.83]):
            frames = self.apng("fire", "--loop", "--size", "60x90", *flags)
            steps = [sum(ImageStat.Stat(ImageChops.difference(one, other)).mean)
                     for one, other in zip(frames, frames[1:] + frames[:1])]
            self.assertLess(steps[-1], 1.3 * max(steps[:-1]))

    def test_only_a_large_change_is_reported_and_a_length_is_chosen_to_avoid_one(self):
        def said(*flags):
            return self.motes("render", "e.toml", "--loop", "-o", "out.gif", *flags).stderr
        self.write("e.toml", "[[emitter]]\nname = 'drips'\nrate = 1.2\nspeed = 30")
        self.assertRegex(said("--seconds", 1), r'^motes: warning: .* rate of "drips" goes from 1.2 to 1 \(-17%\)\n$')
        self.assertEqual(said("--seconds", 2.4) + said(), "")
        self.assertAlmostEqual(3 / (len(self.frames("out.gif")) / 30), 1.2, delta=0.06)

    def test_weather_tiles_and_keeps_its_density(self):
        self.write("e.toml", "[[emitter]]\nrate = 500\nlife = 1\nshape = { type = 'box', width = 600, height = 400 }\n"
                             "wrap = { width = 600, height = 400 }\nspeed = 90\ndraw = 'circle'\nsize = 7\n")
        for name in ("e.toml", "rain", "snow"):
            flags = [name, "--size", "250x170", "--loop"]
            self.assertTrue(seen(ImageChops.offset(self.png(*flags), -101, 37))
                            == seen(self.png(*flags, "--camera", "101,-37")), name)
        flags = ["--size", "500x340", "--seconds", 1, "--fps", 5, *CLEAR]
        for name in ("e.toml", "snow", "stars"):
            live, looped = (sum(ImageStat.Stat(frame.getchannel("A").point(lambda alpha: alpha > 128)).sum[0]
                                for frame in self.apng(name, *flags, *more)) for more in ([], ["--loop"]))
            self.assertAlmostEqual(looped / live, 1, delta=0.25, msg=name)


@unittest.skipUnless(sys.platform == "linux", "uses signals, limits and a terminal")
class Failures(CommandTest):
    LONG = [BIN / "motes", "render", "fire", "--size", "300x300", "--seconds", "3000"]

    def setUp(self):
        super().setUp()
        for output in (SHEET, ["-o", "f%d.png"]):
            self.motes("render", "hit", "--frames", 1, *output)
        for name in ("out.gif", "out.apng", "out.png"):
            self.write(name, "precious")
        self.before = self.files()

    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}

    def assert_untouched(self):
        self.assertEqual(self.files(), self.before)

    def test_a_full_disk(self):
        import resource
        for output in (["-o", "out.gif"], ["-o", "out.apng"], ["-o", "f%d.png"], SHEET):
            done = subprocess.run([BIN / "motes", "render", "magic", "--size", "99x99", *output], cwd=self.folder,
                                  capture_output=True, text=True,
                                  preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)))
            self.assertEqual(done.returncode, 1)
            self.assertRegex(done.stderr, r"^motes: cannot write \d+ bytes to \w+\.\w+: File too large\n$")
            self.assert_untouched()

    def test_a_sheet_that_is_too_large(self):
        self.assertRegex(self.motes("render", "rain", "--seconds", 100, *SHEET, status=1).stderr,
                         r"3000 frames of 640x480 take \d+x\d+, .* at most 8192x8192")
        self.assertRegex(self.motes("render", "fire", "--atlas", "--max-sheet-size", "256x256", "--seconds", 3000,
                                    "--size", "99x99", *SHEET, status=1).stderr, r"first \d+ of 90000 .* 256x256")
        self.assertIn("64x64 take", self.motes("render", "fire", "--pico8", "--size", "64x64", "--frames", 5, *SHEET,
                                               status=1).stderr)
        self.assertIn("18000x18", self.motes("render", "fire", "--size", "9000x9", "--scale", 2, "-o", "out.gif",
                                             status=1).stderr)
        self.assert_untouched()

    def test_ctrl_c_after_progress_has_shown(self):
        import pty
        for output in ("out.gif", "out.apng", "f%d.png"):
            ours, theirs = pty.openpty()
            with subprocess.Popen([*self.LONG, "-o", output], cwd=self.folder, stderr=theirs) as process:
                shown = b""
                while b"%)" not in shown:
                    shown += os.read(ours, 999)
                process.send_signal(signal.SIGINT)
                while b"written" not in shown:
                    shown += os.read(ours, 999)
                self.assertEqual(process.wait(), 130)
            os.close(ours), os.close(theirs)
            self.assertRegex(shown.decode(), r"\rfire: pass 1, frame \d+ of 90000 .*stopped after \d+ of 90000 frames")
            self.assert_untouched()

    def test_memory_does_not_grow_with_the_length(self):
        def peak(seconds, output):
            process = subprocess.Popen([BIN / "motes", "render", "fireball", "--size", "128x128", "--palette", "pico8",
                                        "--seconds", str(seconds), "-o", self.folder / output],
                                       env=os.environ | {"ASAN_OPTIONS": "quarantine_size_mb=0"})
            kilobytes = 0
            while process.poll() is None:
                status = pathlib.Path(f"/proc/{process.pid}/status").read_text()
                kilobytes = max(kilobytes, int((status.partition("VmRSS:")[2] or "0").split()[0]))
                time.sleep(0.002)
            self.assertEqual(process.returncode, 0)
            return kilobytes
        for output in ("out.gif", "out.apng"):  # The frames of the longer come to 39 MB.
            self.assertLess(peak(20, output), peak(3, output) + 8000)

    def test_an_input_is_never_written_over(self):
        Image.new("RGB", (2, 2), "red").save(self.folder / "art.png")
        art = (self.folder / "art.png").read_bytes()
        self.write("e.toml", DART + "draw = 'sprite'\nsprite = 'art.png'")
        self.motes("render", "e.toml", "-o", "./art.png", status=1)
        self.motes("render", "boom", "--palette", "art.png", "-o", "art.png", status=1)
        self.assertEqual((self.folder / "art.png").read_bytes(), art)
        pixi = json.dumps({"lifetime": {"min": 1, "max": 1}, "frequency": 0.1, "pos": {"x": 0, "y": 0}})
        self.motes("render", "boom", "--sheet", "-o", self.write("fx.json", pixi)[:-4] + "png", status=1)
        self.assertEqual((self.folder / "fx.json").read_text(), pixi)
        for _ in range(2):
            self.motes("render", "hit", *SHEET)

    def test_a_link_is_followed(self):
        (self.folder / "link.gif").symlink_to("out.gif")
        self.motes("render", "hit", "-o", "link.gif")
        self.assertTrue((self.folder / "link.gif").is_symlink() and self.frames("out.gif"))

    def test_flags_that_do_not_go_together(self):
        for flags in (["--sheet", "-o", "x.gif"], ["--atlas", "-o", "x%d.png"], ["--variants", 2, "-o", "x.apng"],
                      ["--padding", 1, "-o", "x.gif"], ["--frames", 3, "-o", "x.png"], ["-o", "x%d.gif"],
                      ["--atlas", "--columns", 2, *SHEET],
                      ["--loop", "--pan", "1,0", *SHEET], ["--size", "9x9", "--max-size", "9x9", *SHEET],
                      ["--frames", 1, "--fps", 1, "--seconds", 1, *SHEET], ["--pico8", "--palette", "cga", *SHEET]):
            self.assertTrue(self.motes("render", "fire", *flags, status=2).stderr, flags)
        self.assert_untouched()


class Previews(CommandTest):
    def test_every_command_meets_the_previews_colliders_at_the_effects_scale(self):
        self.write("e.toml", """
            preview.colliders = [{ type = "circle", center = { y = 30 }, radius = 10 }]
            [[emitter]]
            bursts = [{ count = 1 }]
            life = 9
            drift = { y = 40 }
            collision = { type = "stick" }""")
        for flags, y in (((), 20), (("--effect-scale", 2), 40), (("--no-colliders",), 40)):
            row = self.motes("dump", "e.toml", "--time", 1.01, "--tick-rate", 100, *flags).stdout.split()[1]
            found = float(row.split(",")[3])
            self.assertAlmostEqual(found, y, delta=0.5)
            picture = self.png("e.toml", "--time", 1.01, "--tick-rate", 100, "--size", "8x100", *flags)
            self.assertEqual(picture.convert("RGB").getbbox()[1], 50 + int(found))

    def test_a_blank_picture_and_a_motion_that_is_left_out_are_warned_of(self):
        self.assertIn("is blank", self.motes("render", self.write("e.toml", "[[emitter]]"), "-o", "e.png").stderr)
        self.write("e.toml", "preview.move = { x = 9 }\n[[emitter]]\nrate = 9\nspeed = 9")
        self.assertIn("--move", self.motes("render", "e.toml", "-o", "e.png", "--sheet").stderr)
        self.assertEqual(self.motes("render", "e.toml", "-o", "e.png", "--sheet", "--move", "0,0").stderr, "")


if __name__ == "__main__":
    unittest.main()
