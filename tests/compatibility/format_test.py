"""The effect files of release 1.0 still give what they gave then."""
import copy
import csv
import io
import json
import math
import shutil
import tomllib
import unittest

from PIL import Image, ImageChops

from command import ROOT, CommandTest

FROZEN = ROOT / "tests/v1"
EFFECTS = sorted(ROOT.glob("tests/v*/effects/*.toml"))
KEYS = {word for path in ROOT.glob("tests/v*/keys.txt") for word in path.read_text().split()}
TIMES = (0.5, 1.5)
SCENE = ("--seed", 7, "--wind", "10,0", "--move", "30,0")

# docs/compatibility.md states these.
TOLERANCES = {"x": 0.05, "y": 0.05, "vx": 0.1, "vy": 0.1, "age": 0.001, "life": 0.001, "width": 0.05, "height": 0.05,
              "rotation": 0.1, "r": 0.004, "g": 0.004, "b": 0.004, "a": 0.004}
LEVELS, PIXELS, SHARE_OF_PIXELS = 4, 4, 0.002

# The command cannot show what these do. The frozen programs do.
FOR_PROGRAMS = {"description", "emitter.motion", "emitter.dies_on_stop", "emitter.events", "emitter.events.hit",
                "emitter.events.death", "emitter.events.arrival", "emitter.ground", "emitter.material",
                "emitter.material.x", "emitter.material.y", "emitter.material.z", "emitter.material.w"}


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def settings_in(value, path=()):
    """The path and the value of everything in a file."""
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for name, item in items:
        yield (*path, name), item
        yield from settings_in(item, (*path, name))


def key_of(path):
    return ".".join(part for part in path if isinstance(part, str))


def as_toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {as_toml(item)}" for key, item in value.items()) + " }"
    return "[" + ", ".join(map(as_toml, value)) + "]" if isinstance(value, list) else json.dumps(value)


class FormatOne(CommandTest):
    def difference(self, path, frozen):
        """What the file gives that is not as the frozen one gave it, or None."""
        expected, name = frozen.parents[1] / "expected", frozen.stem
        for time in TIMES:
            found = rows_of(self.motes("dump", path, "--time", time, *SCENE).stdout)
            wanted = rows_of((expected / f"{name}_{time}.csv").read_text())
            if [(it["emitter"], it["id"]) for it in found] != [(it["emitter"], it["id"]) for it in wanted]:
                return f"other particles at {time} s"
            for now, then in zip(found, wanted):
                for column, tolerance in TOLERANCES.items():
                    if not abs(float(now[column]) - float(then[column])) <= tolerance:
                        return f"{column} at {time} s: {now}, not {then}"
        found, wanted = self.png(path).convert("RGB"), Image.open(expected / f"{name}.png").convert("RGB")
        if found.size != wanted.size:
            return f"a picture of {found.size}"
        drawn = wanted.width * wanted.height - max(wanted.getcolors(1 << 24))[0]
        changed = sum(max(pixel) > LEVELS for pixel in ImageChops.difference(found, wanted).getdata())
        return f"{changed} of {drawn} pixels" if changed > max(PIXELS, SHARE_OF_PIXELS * drawn) else None

    def test_each_gives_the_same_particles_and_picture(self):
        self.assertGreater(len(EFFECTS), 9)
        for path in EFFECTS:
            self.assertIsNone(self.difference(path, path), path.name)

    def test_what_was_stored_follows_the_closed_form(self):
        [particle, *_] = rows_of((FROZEN / "expected/values_1.5.csv").read_text())
        scale, drag, time = 1.25, 0.5, 1.5
        coast = (1 - math.exp(-drag * time)) / drag
        self.assertAlmostEqual(float(particle["x"]), scale * 30 * math.cos(math.radians(300)) * coast, 2)
        fall = 40 * (time - coast) / drag
        self.assertAlmostEqual(float(particle["y"]), scale * (30 * math.sin(math.radians(300)) * coast + fall), 2)

    def test_they_use_every_key_and_name(self):
        used = set()
        for effect in EFFECTS:
            for path, value in settings_in(tomllib.loads(effect.read_text())):
                used |= {key_of(path), f"{key_of(path)}={value}", f"={value}"}
        self.assertEqual(KEYS - used, set())

    def test_the_loss_of_any_key_would_be_noticed(self):
        unproven = {word for word in KEYS if "=" not in word} - FOR_PROGRAMS
        shutil.copy(FROZEN / "effects/sheet.png", self.folder)
        for effect in EFFECTS:
            whole = tomllib.loads(effect.read_text())
            for path, _ in settings_in(whole):
                if key_of(path) in unproven and isinstance(path[-1], str):
                    table = less = copy.deepcopy(whole)
                    for part in path[:-1]:
                        table = table[part]
                    del table[path[-1]]
                    self.write("less.toml", "".join(f"{key} = {as_toml(it)}\n" for key, it in less.items()))
                    is_refused = self.motes("check", "less.toml", status=(0, 1)).returncode != 0
                    if is_refused or self.difference("less.toml", effect):
                        unproven.remove(key_of(path))
        self.assertEqual(unproven, set())


if __name__ == "__main__":
    unittest.main()
