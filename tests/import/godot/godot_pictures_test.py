"""Pictures of imported Godot 3 scenes against those that Godot 3 itself draws, under Xvfb."""
import json
import os
import shutil
import subprocess
import unittest

from PIL import Image, ImageChops, ImageStat

import godot_reference
from command import CommandTest
from crowd import FIXTURES, TICK_RATE, corpus_files, needs_corpus
from godot_scene import File, copy_stripped, without_autoplay
from paint import differences, summarise

ANIMATED = FIXTURES / "godot/animated"  # Godot plays these whole.
RUNS = 12
LAGS = (-1, 0, 1)  # The engines may differ by a frame.
GRID_SIZE, CELL = (384, 288), 96  # Each child of a fixture's root has a cell to itself.
PIXEL_ERROR = 0.08  # About the share of a 30 px sprite's ink that moves when it shifts by half a pixel.

PROJECT = """config_version=4
[display]
window/size/width=64
window/size/height=64
"""
# Each run has a viewport, which is tiny between pictures. Textures are set up as the editor's importer would.
CAMERA = """extends SceneTree

func _initialize():
    var job = parse_json(OS.get_environment("JOB"))
    var size = Vector2(job.size[0], job.size[1])
    VisualServer.set_default_clear_color(Color(job.background))
    var textures = []
    for path in job.images:
        var image = Image.new()
        image.load(path)
        image.fix_alpha_edges()
        textures.append(ImageTexture.new())
        textures[-1].create_from_image(image, Texture.FLAG_FILTER)
        textures[-1].take_over_path(path)
    var scene = load(job.scene)
    if not scene:
        return quit()
    yield(VisualServer, "frame_post_draw")
    var views = []
    for run in job.runs:
        var view = Viewport.new()
        view.render_target_update_mode = Viewport.UPDATE_ALWAYS
        view.render_target_v_flip = true
        var instance = scene.instance()
        instance.position = size / 2
        view.add_child(instance)
        root.add_child(view)
        views.append(view)
    for tick in range(1, job.ticks.max() + 1):
        var wanted = float(tick) in job.ticks
        for view in views:
            view.size = size if wanted else Vector2(8, 8)
        yield(VisualServer, "frame_post_draw")
        for run in len(views) if wanted else 0:
            var picture = views[run].get_texture().get_data()
            picture.convert(Image.FORMAT_RGB8)
            var file = File.new()
            file.open("res://%d_%d.rgb" % [tick, run], File.WRITE)
            file.store_buffer(picture.get_data())
            file.close()
    quit()
"""


def cells(path):
    """The box of each cell of a fixture, by the name of the emitter in it."""
    corners = {emitter.name: [(at + side / 2) // CELL * CELL
                              for at, side in zip((emitter.origin.real, emitter.origin.imag), GRID_SIZE)]
               for emitter in godot_reference.load(path)[0]}
    return {name: (x, y, x + CELL, y + CELL) for name, (x, y) in corners.items()}


def ink(picture, other):
    """The total difference, beyond that of rounding."""
    return sum(ImageStat.Stat(ImageChops.difference(picture, other).point(lambda level: level * (level > 2))).sum)


class GodotPictures(CommandTest):
    @classmethod
    def setUpClass(cls):
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "320x240x24", "-nolisten", "tcp", "-noreset"]
        server = cls.enterClassContext(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        cls.addClassCleanup(server.terminate)
        cls.display = ":" + server.stdout.readline().strip()

    def godot_pictures(self, path, ticks, size, runs, background="#000000"):
        """A list of runs for each of the ticks and their neighbours."""
        project = self.folder / "project"
        shutil.rmtree(project, ignore_errors=True)
        if path.parent == ANIMATED:
            project.mkdir()
            scene = shutil.copyfile(path, project / path.name)
        else:
            scene = copy_stripped(path, project)
        (project / "project.godot").write_text(PROJECT)
        (project / "camera.gd").write_text(CAMERA)
        ticks = sorted({tick + lag for tick in ticks for lag in LAGS})
        job = dict(scene=f"res://{scene.relative_to(project)}", size=size, ticks=ticks, runs=runs,
                   background=background,
                   images=[f"res://{image.relative_to(project)}" for image in project.rglob("*.png")])
        homes = {f"XDG_{kind}_HOME": str(self.folder) for kind in ("CONFIG", "DATA", "CACHE")}
        done = subprocess.run(["timeout", "120", "godot3", "--audio-driver", "Dummy", "--fixed-fps", str(TICK_RATE),
                               "--script", "camera.gd"], cwd=project, capture_output=True, text=True,
                              env=dict(os.environ, DISPLAY=self.display, JOB=json.dumps(job), **homes))
        self.assertTrue((project / f"{ticks[-1]}_{runs - 1}.rgb").is_file(), done.stdout + done.stderr)
        return {tick: [Image.frombytes("RGB", size, (project / f"{tick}_{run}.rgb").read_bytes())
                       for run in range(runs)] for tick in ticks}

    def our_picture(self, path, tick, size, seed=0, background="#000000"):
        return self.png(path, "--time", tick / TICK_RATE, "--size", "{}x{}".format(*size), "--seed", seed,
                        "--background", background).convert("RGB")

    def assert_none(self, lines):
        if lines:
            self.fail("\n" + "\n".join(lines))

    def compare_statistics(self, path, ticks, size, boxes):
        theirs, lines = self.godot_pictures(path, ticks, size, RUNS), []
        for tick in ticks:
            ours = [self.our_picture(path, tick, size, seed) for seed in range(RUNS)]
            for name, box in boxes.items():
                references = [summarise(theirs[tick + lag], box) for lag in LAGS]
                lines += [f"{name} at {tick / TICK_RATE:.3f} s: {line}"
                          for line in differences(summarise(ours, box), references)]
        self.assertTrue(any(pictures[0].getbbox() for pictures in theirs.values()), "Godot drew nothing")
        self.assert_none(lines)

    def test_a_scene_without_randomness_matches_pixel_for_pixel(self):
        path, ticks, grey = FIXTURES / "godot/g3_exact.tscn", (15, 50, 87), "#303030"
        theirs, lines = self.godot_pictures(path, ticks, GRID_SIZE, 1, grey), []
        blank = Image.new("RGB", (CELL, CELL), grey)
        for tick in ticks:
            ours = self.our_picture(path, tick, GRID_SIZE, background=grey)
            for name, box in cells(path).items():
                references = [theirs[tick + lag][0].crop(box) for lag in LAGS]
                error = min(ink(ours.crop(box), reference) / ink(reference, blank) for reference in references)
                if error > PIXEL_ERROR:
                    lines.append(f"{name} at {tick / TICK_RATE:.3f} s: {error:.0%} of the ink differs")
        self.assert_none(lines)

    def test_random_scenes_match_on_average(self):
        for path in (FIXTURES / "godot/g3_cpu.tscn", FIXTURES / "godot/g3_gpu.tscn"):
            with self.subTest(path.name):
                self.compare_statistics(path, (30, 80), GRID_SIZE, cells(path))

    def test_an_animation_switches_emitters_at_the_same_moments(self):
        path = ANIMATED / "g3_switched.tscn"
        self.compare_statistics(path, (9, 27, 45, 69, 87, 120), GRID_SIZE, cells(path))

    @needs_corpus
    def test_the_corpus_matches_on_average(self):
        paths = [path for path in corpus_files("godot") if (file := File(path)).version == 3
                 and any(node.type == "CPUParticles2D" for node in file.nodes().values())]
        self.assertTrue(paths)
        for path in paths:
            with self.subTest(str(path)):
                self.compare_statistics(without_autoplay(path, self.folder), (10, 20, 40), (256, 256),
                                        {"the picture": (0, 0, 256, 256)})


if __name__ == "__main__":
    if shutil.which("godot3") and shutil.which("Xvfb"):
        unittest.main()
    else:
        print("SKIPPED: needs godot3 and Xvfb")
