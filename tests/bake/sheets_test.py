"""Sprite sheets, put together again from their JSON."""
import itertools
import json
import os
import unittest

from PIL import Image

from command import CommandTest, colours, seen

CLEAR = ["--background", "transparent"]


class Sheets(CommandTest):
    def sheet(self, *arguments, name="fx.png"):
        self.motes("render", *arguments, "-o", name)
        data = json.loads((self.folder / name).with_suffix(".json").read_text(encoding="utf-8"))
        with Image.open(self.folder / data["meta"]["image"]) as image:
            image.load()
        self.assertEqual(data["meta"]["size"], {"w": image.width, "h": image.height})
        self.assertEqual(data["meta"]["format"], {"P": "I8", "RGBA": "RGBA8888"}[image.mode])
        return image, data

    @staticmethod
    def placed(image, frame, size):
        """With its anchor in the middle."""
        x, y, w, h = frame["frame"].values()
        part, whole, anchor = frame["spriteSourceSize"], frame["sourceSize"], frame["anchor"]
        view = Image.new("RGBA", (size, size))
        view.paste(image.crop((x, y, x + w, y + h)).convert("RGBA"),
                   (size // 2 + part["x"] - round(anchor["x"] * whole["w"]),
                    size // 2 + part["y"] - round(anchor["y"] * whole["h"])))
        return view

    def test_each_frame_stands_by_its_anchor_where_the_effect_draws_it(self):
        for layout, scale in (("--sheet", 1), ("--atlas", 1), ("--sheet", 2), ("--atlas", 3)):
            flags = ["--fps", 12, "--scale", scale]
            image, data = self.sheet("dust", "muzzle_flash", layout, "--variants", 2, "--seed", 7, *flags)
            self.assertEqual(list(data["animations"]), ["dust_7", "dust_8", "muzzle_flash_7", "muzzle_flash_8"])
            self.assertEqual(sum(data["animations"].values(), []), list(data["frames"]))
            for tag in data["meta"]["frameTags"]:
                keys = data["animations"][tag["name"]]
                self.assertEqual(keys, [str(n) for n in range(tag["from"], tag["to"] + 1)])
                frames = [data["frames"][key] for key in keys]
                self.assertEqual(sum(frame["duration"] for frame in frames), round(1000 * len(keys) / 12))
                name, seed = tag["name"].rsplit("_", 1)
                live = self.apng(name, "--seed", seed, "--size", "240x240", *flags, *CLEAR)
                self.assertTrue([seen(self.placed(image, frame, 240 * scale)) for frame in frames]
                                == [seen(frame) for frame in live], (layout, tag))

    def test_a_grid_is_equal_cells_in_reading_order(self):
        image, data = self.sheet("fire", "--sheet", "--size", "20x30", "--frames", 7, "--columns", 3, "--padding", 1)
        self.assertEqual(image.size, (62, 92))
        self.assertEqual([(frame["frame"], frame["trimmed"]) for frame in data["frames"].values()],
                         [({"x": n % 3 * 21, "y": n // 3 * 31, "w": 20, "h": 30}, False) for n in range(7)])
        self.assertNotIn("repeat", data["meta"]["frameTags"][0])
        self.assertEqual(self.sheet("fire", "--sheet", "--size", "20x20", "--frames", 16)[0].size, (80, 80))
        self.assertEqual(self.sheet("fire", "--sheet", "--size", "20x20", "--frames", 16,
                                    "--max-sheet-size", "999x40")[0].size, (160, 40))

    def test_a_grid_that_is_made_to_fit_has_cells_of_just_that_size(self):
        image, data = self.sheet("explosion", "torch", "--sheet", "--frames", 2, "--max-size", "32x32", "--variants", 2)
        self.assertEqual({(frame["frame"]["w"], frame["frame"]["h"]) for frame in data["frames"].values()}, {(32, 32)})
        self.assertEqual(image.size, (96, 96))
        for flags in ([], ["--palette", "cga"]):
            image, _ = self.sheet("torch", "--sheet", "--frames", 4, "--max-size", "32x32", "--background=00f", *flags)
            self.assertEqual({colour[3] for colour in colours(image)}, {255})

    def test_an_atlas_is_trimmed_padded_and_tight(self):
        image, data = self.sheet("boom", "hit", "boom", "--padding", 3)
        self.assertEqual(list(data["animations"]), ["boom", "hit", "boom_2"])
        boxes = {(it["x"], it["y"], it["x"] + it["w"], it["y"] + it["h"])
                 for it in (frame["frame"] for frame in data["frames"].values())}
        self.assertLessEqual(len(boxes), len(data["frames"]) - len(data["animations"]["boom"]))
        for left, top, right, bottom in boxes:
            self.assertIn(image.getchannel("A").crop((left, top, right, bottom)).getbbox(),
                          [(0, 0, right - left, bottom - top)] + [None] * (right - left == bottom - top == 1))
            self.assertGreaterEqual(min(left, top, image.width - right, image.height - bottom), 3)
        for a, b in itertools.combinations(boxes, 2):
            self.assertGreaterEqual(max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3]), 3)
        self.assertGreater(sum((c - a + 3) * (d - b + 3) for a, b, c, d in boxes), 0.8 * image.width * image.height)

    def test_filtering_straight_alpha_leaves_no_dark_edge(self):
        self.write("e.toml", "[[emitter]]\nbursts = [{ count = 4 }]\nspeed = 30\ndraw = 'circle'\nsize = 9\n"
                             "color = '#ffe080'")
        for flags, is_clean in (([], True), (["--no-bleed"], False)):
            image, _ = self.sheet("e.toml", "--atlas", "--frames", 4, *flags)
            filtered = Image.merge("RGBA", [band.resize((3 * image.width, 3 * image.height), Image.BILINEAR)
                                            for band in image.split()])
            self.assertEqual({it[:3] for it in colours(filtered) if it[3]} == {(255, 224, 128)}, is_clean)

    def test_a_sheet_for_pico8(self):
        for flags, count in ((["explosion"], 16), (["torch", "--loop", "--max-size", "16x16", "--variants", 2], 64),
                             (["torch", "hit", "dust", "--loop"], 15), (["rain", "--loop"], 16),
                             (["hit", "--size", "20x9", "--frames", 5], 5)):
            image, data = self.sheet(*flags, "--pico8")
            self.assertEqual((image.mode, image.size, len(data["frames"])), ("P", (128, 128), count))
            self.assertEqual((len(image.getpalette()), image.getpalette()[24:27]), (48, [255, 0, 77]))
            self.assertEqual(image.info["transparency"], 0)
            self.assertEqual({it % 8 for frame in data["frames"].values() for it in frame["frame"].values()}, {0})

    def test_a_parameter_goes_to_the_effects_that_have_it(self):
        self.sheet("slime", "fireball", "--set", "count=1", "--frames", 2)
        self.assertIn("cuont", self.motes("render", "slime", "boom", "--set=cuont=1", "-o", "x.png", status=1).stderr)

    def test_names_stay_text(self):
        name = 'a"b\n\t<script>é\x01{}'
        self.write(name + ".toml", "[[emitter]]\nbursts = [{ count = 1 }]\nblend = 'add'")
        _, data = self.sheet(name + ".toml", "--sheet", "--key-prefix", '"\\', name=name + ".png")
        self.assertEqual((data["meta"]["image"], data["animations"][name][0]), (name + ".png", '"\\0'))
        self.assertEqual(data["meta"]["frameTags"], [{"name": name, "from": 0, "to": 29, "direction": "forward",
                                                      "repeat": "1", "blend": "add"}])
        broken = [os.fsdecode(bytes([97, byte]) + b".toml") for byte in (0xFE, 0xFF)]
        for path in broken:
            self.write(path, "[[emitter]]\nbursts = [{ count = 1 }]")
        self.assertEqual(list(self.sheet(*broken)[1]["animations"]), ["a\ufffd", "a\ufffd_2"])


if __name__ == "__main__":
    unittest.main()
