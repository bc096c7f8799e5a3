"""Pictures of imported Godot 4 scenes against those that Godot itself draws. `make test-godot` runs this.

Each scene must be alike in the amount, centre and spread of its paint, or else get a warning from the importer.
MOTES_SEEDS chooses other mixtures, and MOTES_SCENES is a pattern for the scenes to try. The two pictures of each
are left in build/godot/pictures.
"""
import concurrent.futures
import json
import os
import pathlib
import re
import shutil
import subprocess
import unittest

from PIL import Image, ImageChops, ImageDraw, ImageSequence

import godot4_scenes
from command import ROOT, CommandTest
from crowd import TICK_RATE, corpus_files, needs_corpus
from godot_scene import File, copy_stripped, without_autoplay
from paint import differences, summarise

RUNS = 6
LEAST_ALIKE = 0.95
GREY = "#505050"
EULER_ERROR = 1.5  # The pixels by which 30 steps a second can miss a fall.
EARLIEST = 3  # A GPU node steps 30 times a second and shows the step before, so it may be this many frames behind.


class Godot4Pictures(CommandTest):
    def setUp(self):
        super().setUp()
        self.project = self.folder / "project"
        self.project.mkdir()

    def photograph(self, scenes):
        """Returns what Godot prints."""
        (self.project / "project.godot").write_text("config_version=5\n")
        shutil.copy(pathlib.Path(__file__).with_name("godot4_camera.gd"), self.project)
        (self.project / "job.json").write_text(json.dumps({"background": GREY, "runs": RUNS, "scenes": scenes}))
        environment = os.environ | {name: str(self.folder) for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME")}
        for command in ([ROOT / "scripts/godot", "--headless", "--import"],
                        ["xvfb-run", "-a", ROOT / "scripts/godot", "--rendering-method", "mobile",
                         "--resolution", "64x64", "--audio-driver", "Dummy", "--fixed-fps", str(TICK_RATE),
                         "-s", "godot4_camera.gd"]):
            done = subprocess.run(command, cwd=self.project, env=environment, timeout=1500, text=True,
                                  stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
            self.assertEqual(done.returncode, 0, done.stdout)
        return done.stdout

    def compare(self, index, scene):
        """Returns the importer's warnings, how the pictures differ, and one of each."""
        side, effect = scene["side"], f"{index}/effect.toml"
        warnings = self.motes("import", scene["source"], "-o", effect).stderr
        blank, lines, is_drawn = Image.new("RGB", (side, side), GREY), [], False

        def summary_of(pictures):
            return summarise([ImageChops.difference(it, blank) for it in pictures], (0, 0, side, side))

        for tick in scene["ticks"]:
            theirs = [Image.frombytes("RGB", blank.size, (self.project / f"{index}_{tick}_{run}.rgb").read_bytes())
                      for run in range(RUNS)]
            ours = [self.near(effect, tick, side, seed) for seed in range(RUNS)]
            is_drawn = is_drawn or any(ImageChops.difference(it, blank).getbbox() for it in theirs)
            references = [summary_of(runs) for runs in zip(*ours)]
            lines += [f"at tick {tick}, Godot's {line}"
                      for line in differences(summary_of(theirs), references, EULER_ERROR)]
        self.assertTrue(is_drawn, f"Godot drew nothing of {scene['name']}")
        return warnings, lines, (theirs[0], ours[0][1])

    def near(self, effect, tick, side, seed):
        """Three of our pictures, two ticks apart."""
        name = effect.replace("toml", "apng")
        self.motes("render", effect, "--time", (tick - EARLIEST) / TICK_RATE, "--seconds", 6 / TICK_RATE, "--fps", 30,
                   "--size", f"{side}x{side}", "--camera", "0,0", "--scale", 1, "--seed", seed, "--background", GREY,
                   "-o", name)
        with Image.open(self.folder / name) as image:
            frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(image)]
        return (frames + frames[-1:] * 2)[:3]  # Frames that are the same are stored as one.

    def judge(self, title, scenes):
        scenes = [scene for scene in scenes if re.search(os.environ.get("MOTES_SCENES", ""), scene["name"])]
        output = self.photograph(scenes)
        with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
            results = list(pool.map(self.compare, range(len(scenes)), scenes))
        unlike = [(scene, *result) for scene, result in zip(scenes, results) if result[1]]
        shown = unlike if len(scenes) > 24 else [(scene, *result) for scene, result in zip(scenes, results)]
        sheet = Image.new("RGB", (4 * 392, 196 * (len(shown) // 4 + 1)))
        for number, (scene, _, _, pictures) in enumerate(shown):
            corner = 392 * (number % 4), 196 * (number // 4)
            for side, picture in enumerate(pictures):
                sheet.paste(picture.resize((192, 192)), (corner[0] + 193 * side, corner[1]))
            ImageDraw.Draw(sheet).text(corner, scene["name"][:60])
        (ROOT / "build/godot/pictures").mkdir(parents=True, exist_ok=True)
        sheet.save(ROOT / f"build/godot/pictures/godot_and_imported_{title}.png")
        print(f"{title}: {len(scenes) - len(unlike)} of {len(scenes)} alike, "
              f"{sum(bool(it[0]) for it in results)} warned of")
        for scene, warnings, lines, _ in unlike:
            print("warned:" if warnings else "SILENT:", scene["name"], *lines[:3], sep="\n    ")
        self.assertEqual([scene["name"] for scene, warnings, _, _ in unlike if not warnings], [])
        self.assertLessEqual(len(unlike), (1 - LEAST_ALIKE) * len(scenes))
        return output

    def test_scenes_that_vary_every_property(self):
        godot4_scenes.write_images(self.project)
        scenes, varied = [], {False: set(), True: set()}
        for is_gpu in varied:
            seed = int(os.environ.get("MOTES_SEEDS", 0))
            for number, variation in enumerate(godot4_scenes.variations(is_gpu, 25, seed)):
                path = self.project / f"{'gpu' if is_gpu else 'cpu'}{number}.tscn"
                varied[is_gpu] |= godot4_scenes.write_scene(path, is_gpu, variation)
                keys = (key if isinstance(value, tuple) else f"{key}={value}" for key, value in variation.items())
                scenes.append({"name": " ".join([path.stem, *keys]), "path": f"res://{path.name}", "source": str(path),
                               "ticks": [27, 79], "side": 192})
        listed = re.findall(r"PROPERTY (\w+) (\w+)", self.judge("generated", scenes))
        self.assertGreater(len(listed), 150)
        self.assertEqual([name for kind, name in listed if name not in varied[kind != "CPUParticles2D"]
                          and not godot4_scenes.UNSEEN.fullmatch(name)], [])

    @needs_corpus
    def test_the_corpus(self):
        scenes = []
        for number, path in enumerate(path for path in corpus_files("godot") if File(path).version == 4):
            folder = self.project / str(number)
            scene = copy_stripped(without_autoplay(path, self.folder), folder)
            for text in [*folder.rglob("*.tscn"), *folder.rglob("*.tres")]:
                text.write_text(re.sub(r' uid="[^"]*"', "", text.read_text()).replace("res://", f"res://{number}/"))
            scenes.append({"name": f"{path.parent.name}/{path.name}", "source": str(scene),
                           "path": f"res://{scene.relative_to(self.project)}", "ticks": [11, 27, 79],
                           "side": 1024 if "particles." in path.name else 384})
        self.judge("corpus", scenes)


if __name__ == "__main__":
    unittest.main()
