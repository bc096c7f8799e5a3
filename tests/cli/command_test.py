"""The motes command, checked with Pillow, jsonschema and Python's own CSV and TOML readers."""
import csv
import io
import json
import math
import random
import subprocess
import tomllib
import unittest

import jsonschema
from PIL import Image, ImageChops, ImageStat

from command import BIN, CLASSICS, ROOT, CommandTest, colours

DOT = "[[emitter]]\nbursts = [{ count = 1 }]\nlife = 99\n"


def lit(image):
    rgb = image.convert("RGB")
    return {(x, y) for y in range(rgb.height) for x in range(rgb.width) if rgb.getpixel((x, y)) != (0, 0, 0)}


class Commands(CommandTest):
    def dump(self, *arguments):
        return list(csv.DictReader(io.StringIO(self.motes("dump", *arguments).stdout)))

    def test_every_listed_effect_renders_with_no_flags(self):
        names = [line.split()[0] for line in self.motes("list").stdout.splitlines()]
        self.assertLessEqual(set(CLASSICS), set(names))
        for name in names:
            self.assertGreater(len(colours(self.png(name))), 1, name)
            frames = self.gif(name)
            self.assertGreater(len({frame.tobytes() for frame, _ in frames}), 10, name)

    def test_the_wind_blows_and_the_floor_can_be_turned_off(self):
        leaf = self.write("leaf.toml", "[[emitter]]\nbursts = [{ count = 1 }]\nlife = 2\nwind = 0.5\n"
                                       "collision = { type = 'stick', floor = 10 }")
        for flags, expected in (([], (5, 10)), (["--no-floor"], (20, 40))):
            row = self.dump(leaf, "--time", "1", "--wind", "40,80", *flags)[0]
            self.assertAlmostEqual(complex(float(row["x"]), float(row["y"])), complex(*expected), delta=0.05)

    def test_dump_is_the_closed_form(self):
        self.write("e.toml", DOT + 'speed = 10\ndirection = 0\ngravity = { y = 8 }\ndrift = "$wind"\nalpha = 0.5\n'
                   'color = "#ff000080"\n[params]\nwind = { x = 0 }')
        output = self.motes("dump", "e.toml", "--time", "1.996", "--at=-1,2", "--set", "wind=3,4").stdout
        header, row = output.splitlines()
        self.assertEqual(header, "emitter,id,x,y,vx,vy,age,life,width,height,rotation,r,g,b,a")
        expected = [0, 0, -1 + 26, 2 + 8 + 16, 13, 20, 2, 99, 1, 1, 0, 1, 0, 0, 64 / 255]
        for cell, value in zip(row.split(","), expected, strict=True):
            self.assertAlmostEqual(float(cell), value, delta=1e-4)

    def test_a_full_budget_gets_a_warning(self):
        self.write("e.toml", "[[emitter]]\nbursts = [{ count = 1000001 }]")
        self.assertEqual(self.motes("hash", "e.toml", "--time", 0.05).stderr.count("dropped"), 1)

    def test_names_stay_text_in_a_dump(self):
        self.write("e.toml", DOT + 'name = "a,\\"b\\"\\nc"\n' + DOT + 'name = "=1+1"')
        self.assertEqual([row["emitter"] for row in self.dump("e.toml", "--time", 1)], ['a,"b"\nc', "'=1+1"])

    def test_a_moving_effect_is_evenly_spaced_at_any_frame_rate(self):
        self.write("e.toml", "[[emitter]]\nrate = 1000\nlife = 9")
        for fps in (0.5, 7, 144):
            rows = self.dump("e.toml", "--time", 1, "--move", "2000,0", "--fps", fps)
            self.assertEqual([round(float(row["x"]), 2) for row in rows], list(range(0, 2000, 2)))

    def test_the_hash_depends_on_the_scene_and_nothing_else(self):
        last_line = self.motes("--version").stdout.splitlines()[-1].split()
        self.assertEqual(last_line[0], "simd:")
        for name in CLASSICS:
            def hashed(*flags):
                return self.motes("hash", name, "--time", 0.3, *flags).stdout
            usual = hashed()
            self.assertRegex(usual, r"^[0-9a-f]{16}\n$")
            others = [("--fps", 23, "--camera", "9,9"), ("--threads", 3)]
            for flags in [("--simd", simd) for simd in last_line[1:]] + others:
                self.assertEqual(hashed(*flags), usual, flags)
            self.assertNotEqual(hashed("--seed", 1), usual)

    def test_threads_change_no_byte_of_a_picture(self):
        pictures = []
        for threads in (1, 2, 7):
            self.motes("render", ROOT / "bench/fountain.toml", "--time", 0.6, "--threads", threads, "-o", "x.png")
            pictures.append((self.folder / "x.png").read_bytes())
        self.assertEqual(len(set(pictures)), 1)

    def test_seeking_gives_what_playing_does(self):
        for name, time in (("snow", 7.3), ("fireworks", 11), ("gem_shards", 0.2), ("gem_shards", 9), ("fire", 5.01)):
            flags = [name, "--time", time, "--seed", 3, "--at", "4,5"]
            for command in ("hash", "dump"):
                self.assertEqual(self.motes(command, *flags, "--seek").stdout, self.motes(command, *flags).stdout)
        for flags in (["fire", "--time", 5.01, "--tick-rate", 50], ["rain", "--time", 3, "--fps", 7]):
            flags += ["--size", "48x48", "--seconds", 0.3]
            self.assertEqual(self.png(*flags, "--seek").tobytes(), self.png(*flags).tobytes())
            self.assertEqual(*([frame.tobytes() for frame, _ in self.gif(*flags, *more)] for more in ([], ["--seek"])))
        self.assertEqual(int(self.dump("snow", "--time", 36000, "--seek")[-1]["id"]), 600 * 36001.5 - 1)

    def test_a_picture_puts_each_dumped_particle_on_its_pixel(self):
        flags = ["gem_shards", "--time", 0.2, "--at", "3.5,-2"]
        expected = {(math.floor(float(row["x"])) + 2 + 20, math.floor(float(row["y"])) - 7 + 25)
                    for row in self.dump(*flags)}
        image = self.png(*flags, "--size", "41x50", "--camera=-1.5,1", "--pan", "0,32")
        self.assertEqual(lit(image), expected)
        large = self.png(*flags, "--size", "41x50", "--camera=-1.5,1", "--pan", "0,32", "--scale", 3)
        self.assertEqual(large.tobytes(), image.resize((123, 150), Image.NEAREST).tobytes())

    def test_the_preview_holds_only_without_a_size(self):
        self.write("e.toml", DOT + '[preview]\nsize = { width = 9, height = 7 }\nscale = 2\nbackground = "#123456"')
        self.assertEqual(self.png("e.toml").size, (18, 14))
        self.assertEqual(self.png("e.toml").getpixel((0, 0)), (0x12, 0x34, 0x56, 255))
        self.assertEqual(lit(self.png("e.toml", "--size", "4x4")), {(2, 2)})

    def test_gif_frames_are_the_pictures_of_their_times(self):
        flags = ["fireball", "--size", "48x48"]
        frames = self.gif(*flags, "--time", 0, "--seconds", 1, "--fps", 30)
        self.assertEqual((len(frames), sum(duration for _, duration in frames)), (30, 1000))
        for n in (1, 14, 29):
            self.assertEqual(frames[n][0].tobytes(), self.png(*flags, "--time", n / 30).tobytes())

    def test_gif_frames_between_ticks_show_their_own_times(self):
        self.write("e.toml", DOT + "speed = 50\ndirection = 0\noffset = { x = 0.5 }")
        frames = self.gif("e.toml", "--size", "40x1", "--time", 0, "--seconds", 0.3, "--fps", 50, "--tick-rate", 7)
        self.assertEqual([lit(frame) for frame, _ in frames[1:]], [{(20 + n, 0)} for n in range(1, 15)])

    def test_a_gif_of_many_colours_is_close_to_the_picture(self):
        flags = [ROOT / "bench/fountain.toml", "--set", "rate=500", "--size", "200x200", "--time", 2]
        exact = self.png(*flags)
        self.assertGreater(len(colours(exact)), 256)
        error = ImageChops.difference(self.gif(*flags, "--seconds", 0.01)[0][0], exact)
        self.assertLess(max(ImageStat.Stat(error).mean), 3)

    def test_backgrounds_and_palettes(self):
        self.write("e.toml", DOT + 'color = "#f01040c0"')
        clear = ["e.toml", "--size", "2x2", "--time", 1, "--background", "transparent"]
        self.assertEqual(self.png(*clear).getpixel((1, 1))[3], 0xC0)
        self.assertEqual(colours(self.png(*clear, "--palette", "pico8")), {(0, 0, 0, 0), (255, 0, 77, 255)})
        self.assertEqual([self.gif(*clear)[5][0].getpixel((n, n))[3] for n in (0, 1)], [0, 255])

    def test_a_sprite_beside_its_effect_is_drawn_as_pillow_saved_it(self):
        (self.folder / "fx/art").mkdir(parents=True)
        sprite = Image.frombytes("RGB", (6, 4), random.Random(1).randbytes(72))
        self.write("fx/e.toml", DOT + "draw = 'sprite'\nsprite = 'art\\é.png'")
        for image in (sprite, sprite.quantize(16), sprite.convert("L")):
            image.save(self.folder / "fx/art/é.png")
            drawn = self.png("fx/e.toml", "--size", "6x4", "--time", 1)
            self.assertEqual(drawn.tobytes(), image.convert("RGBA").tobytes())

    def test_every_command_reports_a_bad_file_as_check_does(self):
        self.write("bad.toml", "[[emitter]]\nsped = 1\nlife = nan")
        self.write("kept.png", "precious")
        report = self.motes("check", "bad.toml", ROOT / "effects/rain.toml", status=1).stderr
        self.assertRegex(report, r'^bad.toml:2:1: .*did you mean "speed"\?\nbad.toml:3:8: life: .*finite.*\n$')
        for command in (["dump", "--time=1"], ["hash", "--time=1"], ["bench"], ["play"], ["render", "-o", "kept.png"]):
            done = self.motes(command[0], "bad.toml", *command[1:], status=1)
            self.assertEqual((done.stdout, done.stderr), ("", report))
        self.motes("render", "rain", "--set", "rte=1", "-o", "kept.png", status=1)
        self.motes("render", "rain", "--camera=1e9,0", "--pan=1e9,0", "-o", "kept.png", status=1)
        self.assertEqual((self.folder / "kept.png").read_text(), "precious")
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["bad.toml", "kept.png"])

    def test_bad_input_is_status_1_and_bad_usage_status_2(self):
        self.assertIn('"snow"', self.motes("hash", "snwo", "--time", 1, status=1).stderr)
        self.motes("check", "missing.toml", status=1)
        self.motes("render", "rain", "-o", "no/folder/x.png", status=1)
        for flags in (["--time=-1"], ["--time", "nan"], ["--size", "0x5"], ["--at", "1"], ["--seed=-1"],
                      ["--threads", 0], ["--palette", "pico9"], ["--simd", "z80"], ["--set", "rate"], ["--fps", 0],
                      ["--background", "pink"], ["--nonsense"]):
            self.assertTrue(self.motes("render", "rain", "-o", "x.png", *flags, status=2).stderr, flags)
        for arguments in ([], ["nonsense"], ["render", "rain"], ["render", "rain", "-o", "x.bmp"], ["dump", "rain"]):
            self.motes(*arguments, status=2)

    def test_the_status_is_the_same_if_the_message_cannot_be_written(self):
        for arguments, status in (("check missing.toml", 1), ("--nonsense", 2), ("render rain -o x.bmp", 2)):
            done = subprocess.run(["sh", "-c", f'"$0" {arguments} 2>&-', BIN / "motes"], cwd=self.folder)
            self.assertEqual(done.returncode, status, arguments)

    def test_bench_reports_the_steady_population(self):
        report = json.loads(self.motes("bench", ROOT / "bench/fountain.toml", "--set", "rate=100", "--instances", 20,
                                       "--seconds", 0.2, "--json").stdout)
        self.assertAlmostEqual(report["live"], 3000, delta=90)
        self.assertEqual(list(report), ["live", "simd", "step_ns", "list_ns", "quads_ns", "world", "effects"])
        self.assertRegex(self.motes("bench", "slime", "--seconds", 0.1).stdout, r"^live +[1-9]")

    def test_bench_names_the_dearest_effect_first_and_its_parts_add_up(self):
        # As a tick ends, the oldest has just died and the next is still to be born, so each has rate * life - 1.
        small = self.write("small, 'é'.toml", "[[emitter]]\nrate = 60\nlife = 0.25")
        large = self.write("large.toml", "[[emitter]]\nrate = 120000\nlife = 0.25\nturbulence = { speed = 9 }")
        report = json.loads(self.motes("bench", small, large, "--instances", 3, "--seconds", 1, "--json").stdout)
        self.assertEqual([(it["name"], it["live"]) for it in report["effects"]], [(large, 89997), (small, 42)])
        world = report["world"]
        self.assertEqual(world.pop("live"), 90039)
        self.assertLessEqual(sum(it["total_us"] for it in report["effects"]), world["total_us"])
        self.assertAlmostEqual(world.pop("total_us"), sum(world.values()), delta=0.01)
        self.assertRegex(self.motes("bench", small, "--seconds", 0.1).stdout, r"draw_us +total_us \n +14 .* small, 'é'")

    def test_the_schema_accepts_good_files_and_refuses_bad_ones(self):
        schema = json.loads(self.motes("schema").stdout)
        jsonschema.Draft7Validator.check_schema(schema)
        validator = jsonschema.Draft7Validator(schema)
        for path in [*ROOT.glob("effects/*.toml"), ROOT / "bench/fountain.toml", ROOT / "tests/data/every_key.toml"]:
            # Python reads TOML 1.0, where an inline table must keep to one line.
            text = path.read_text().replace("{\n", "{").replace(",\n}", "}").replace(",\n", ",")
            validator.validate(tomllib.loads(text))
        for line in ("sped = 1", "alpha = 2", "draw = 'blob'", "life = [1, 2, 3]", "gravity = [0, 1]", "layer = 0.5",
                     "size = { from = 1 }", "color = ['#fff']", "delay = { curve = [1, 2] }", "shape = { radius = 1 }"):
            self.assertFalse(validator.is_valid(tomllib.loads("[[emitter]]\n" + line)), line)


if __name__ == "__main__":
    unittest.main()
