"""Input past a limit is refused, and input at one is bounded work. Each runs under a cap on memory and time."""
import resource
import struct
import subprocess
import unittest
import zlib

from command import BIN, CommandTest

SANITIZED = b"__asan_init" in (BIN / "motes").read_bytes()
MEMORY = 1 << 30
DOT = "[[emitter]]\nbursts = [{ count = 1 }]\nlife = 99\n"
SPRITE = DOT + "draw = 'sprite'\nsprite = 's.png'\n"


def png(side, rows):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
    header = struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0)
    pixels = zlib.compress(bytes((1 + side // 8) * rows))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header) + chunk(b"IDAT" + pixels) + chunk(b"IEND")


class Limits(CommandTest):
    def capped(self, *arguments, status=0, memory=MEMORY, seconds=10):
        def cap():
            resource.setrlimit(resource.RLIMIT_CPU, (seconds * (30 if SANITIZED else 1),) * 2)
            if not SANITIZED:  # Its shadow memory takes terabytes of addresses.
                resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        done = subprocess.run([BIN / "motes", *map(str, arguments)], cwd=self.folder, capture_output=True, text=True,
                              preexec_fn=cap)
        self.assertEqual(done.returncode, status, (arguments, done.stderr[:500]))
        return done.stderr

    def test_a_file_past_a_limit_is_refused_with_that_limit(self):
        many = ", ".join(["1"] * 257)
        for text, limit in (("#" * (2 << 20), "1 MiB"),
                            (DOT + "size = " + "[" * 100000, "nest"),
                            (DOT + "size = " + "{ a = " * 100000, "nest"),
                            (DOT + "a." * 100000 + "a = 1", "parts"),
                            ("[[emitter]]\n" * 80000, "256"),
                            (DOT + f"size = {{ curve = [{many}] }}", "256"),
                            ("[params]\n" + "".join(f"p{n} = 1\n" for n in range(50000)) + DOT, "64"),
                            (DOT + f"name = '{'x' * 500000}'", "1024"),
                            (DOT + "rate = 1e12", "1000000000"),
                            (DOT + "prewarm = 1e9", "3600"),
                            (DOT + "duration = 1e-9\nloop = true", "0.001"),
                            (DOT + "delay = 1e300", "1000000000"),
                            (DOT + "wrap = { width = 1e-6 }", "at least 1"),
                            (DOT + "draw = 'circle'\nsize = 1e9", "4095"),
                            (DOT + "speed = nan", "finite"),
                            ("[preview]\nsize = { width = 100000 }\n" + DOT, "16384")):
            self.assertIn(limit, self.capped("check", self.write("e.toml", text), status=1), text[:99])

    def test_an_endless_file_a_vast_image_and_a_vast_canvas_are_refused(self):
        self.assertIn("MiB", self.capped("check", "/dev/zero", status=1))
        (self.folder / "s.png").write_bytes(png(100000, 1))
        self.assertIn("8192", self.capped("check", self.write("e.toml", SPRITE), status=1))
        self.assertIn("16384", self.capped("render", "snow", "--size", "99999x99999", "-o", "o.png", status=2))
        self.assertIn("16384", self.capped("render", "snow", "--size", "9999x9", "--scale", 9, "-o", "o.png", status=1))
        self.assertIn("1000000", self.capped("hash", "snow", "--time", "1e12", "--seek", status=2))

    @unittest.skipIf(SANITIZED, "needs the cap on memory")
    def test_running_out_of_memory_is_an_error(self):
        (self.folder / "s.png").write_bytes(png(8192, 8192))
        self.write("e.toml", SPRITE)
        for megabytes in (200, 350, 450):
            self.assertRegex(self.capped("check", "e.toml", status=1, memory=megabytes << 20), "e.toml.*out of memory")
        for effect, side in (("snow", 16384), ("fire", 8000)):
            self.assertIn("memory", self.capped("render", effect, "--size", f"{side}x{side}", "-o", "o.png", status=1,
                                                memory=800 << 20))

    def test_what_parameters_and_scale_push_past_a_limit_is_bounded_work(self):
        for keys, value in (("rate = '$p * 1e6'", 1e6),
                            ("rate = 99\nwrap = { width = 1, height = 1 }\ndraw = 'circle'\nsize = '$p'", 200),
                            ("rate = 99\nwrap = { width = 1, height = 1 }\ndraw = 'streak'\nspeed = '$p'", 1e9),
                            ("rate = 99\ndraw = 'circle'\nsize = '$p'", 1e9),
                            ("rate = 99\ndraw = 'sprite'\nsprite = 'glow'\nsize = '$p'", 1e9),
                            ("rate = 99\ndraw = 'ribbon'\nspeed = '$p'\nsize = '$p'", 1e9),
                            ("rate = 99\nduration = '$p'\nloop = true", 0),
                            ("bursts = [{ count = 9, every = '$p' }]", 0),
                            ("rate = 9\nlife = 0\nspawn = [{ on = 'death', emitter = '0', count = '$p' }]", 1e9)):
            self.write("e.toml", f"[params]\np = 1\n[[emitter]]\n{keys}")
            self.capped("render", "e.toml", "--set", f"p={value}", "--time", 0.1, "-o", "o.png")
        self.write("e.toml", "scale = 1e-6\n[[emitter]]\nrate = 999\nwrap = { width = 1, height = 1 }")
        self.capped("render", "e.toml", "--time", 0.1, "-o", "o.png")

    def test_the_longest_lists_play(self):
        def list_of(entry):
            return "[" + ", ".join([entry] * 256) + "]"
        force = list_of("{ type = 'vortex', angular_speed = [1, 2], radius = [5, 9], absorb = [0, 1] }")
        spawn = list_of("{ on = 'path', emitter = '1', rate = [1, 2] }")
        ramps = list_of("{ gradient = ['#f00', '#0f0', '#00f'] }")
        self.write("e.toml", f"[[emitter]]\nrate = 99\nforces = {force}\nspawn = {spawn}\n"
                   + f"[[emitter]]\ncolor = {{ pick = {ramps} }}\n" + "[[emitter]]\nrate = 9\n" * 254)
        self.capped("render", "e.toml", "--time", 0.1, "-o", "o.png")

    @unittest.skipIf(SANITIZED, "is seconds of work even without them")
    def test_a_seek_or_prewarm_that_would_take_hours_is_cut_short_with_a_warning(self):
        bursts = ", ".join(["{ count = [0, 0.4], every = 0.001 }"] * 256)
        for keys, time in (("rate = 1e9\nlife = 3600\nprewarm = 3600", 0),
                           (f"bursts = [{bursts}]\nlife = 3600\nprewarm = 3600", 0),
                           ("rate = 9\nduration = [0.001, 0.002]\nloop = true", 1e6)):
            self.write("e.toml", "[[emitter]]\n" + keys)
            self.assertIn("too much work", self.capped("hash", "e.toml", "--time", time, "--seek", seconds=60))


if __name__ == "__main__":
    unittest.main()
