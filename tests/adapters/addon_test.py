"""The Godot addon, in Godot: the example project, with the scripts of godot/ added to it. `make test-godot` runs this.

Pictures are left in build/godot/pictures.
"""
import json
import os
import pathlib
import re
import shutil
import subprocess
import tempfile
import unittest

from PIL import Image, ImageChops

from command import BIN, CLASSICS, ROOT, blocks_of

PICTURES = ROOT / "build/godot/pictures"
DRIVERS = {"opengl": ["--rendering-method", "gl_compatibility"],
           "vulkan": ["--rendering-method", "forward_plus", "--rendering-driver", "vulkan"]}
DUSK, DAYLIGHT = "#203048", "#c8d0e0"
SPRAY = """palette = 'pico8'
[[sprite]]
name = 'blink'
pixels = ['89a | c. | 1234', '.b# | ce | 5..6']
[[emitter]]
rate = 120
life = 2
speed = [20, 150]
direction = [0, 360]
"""
PUFFS = "draw = 'sprite'\nsprite = 'puff'\nsize = [12, 40]\nspin = [-90, 90]\n"
RIBBON = "draw = 'ribbon'\nsize = 14\nlaunch_scale = { x = 0, y = 0.1 }\ndrift.x = 150\n"
PIXEL_ART = ["color = { pick = [8, 11] }", "draw = 'circle'\nsize = [1, 9]\ncolor = 2",
             "draw = 'streak'\nstreak = 0.1\ncolor = 4", "draw = 'square'\nsize = [1, 6]\ncolor = 3",
             "draw = 'sprite'\nsprite = 'blink'\nflipbook = { start = [0, 1], rate = 9 }"]
SMOOTH = [PUFFS, "draw = 'circle'\nsize = [4, 20]", "draw = 'streak'\nstreak = 0.2\nsize = [2, 5]",
          RIBBON + "sprite = 'beam'"]
MATERIALS = [PUFFS + "dissolve = { amount = 0.4, edge = 0.15, edge_color = 9 }",
             PUFFS + "additive = [0, 1]\ncolor = '#804020'", PUFFS + "color_map.colors.gradient = [1, 8, 10]",
             PUFFS + "color = 11\nmerge = { outline = 2 }", PUFFS + "color = 2\nbloom.strength = 2",
             "draw = 'circle'\nsize = 9\nmerge = { outline = 1, colors.steps = [3, 11, 7] }",
             RIBBON + "ribbon = { softness = 0.6, turns = 'round' }",
             RIBBON + "sprite = 'glow'\nribbon = { tile = 20, scroll = 9 }", PUFFS + "material.name = 'unknown'",
             PUFFS + "[[emitter]]\nrate = 30\nspeed = 60\nalpha = 0.5\ndistortion = {}\n" + PUFFS]
LINTS = ["unused_variable", "unused_parameter", "unassigned_variable", "unreachable_code", "standalone_expression",
         "shadowed_variable", "shadowed_variable_base_class", "incompatible_ternary", "redundant_await"]
TYPE_CHECKS = ["untyped_declaration", "unsafe_property_access", "unsafe_method_access"]
EXPORT_PRESET = """[preset.0]
name="pack"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
binary_format/embed_pck=false
"""


def cases():
    """Each is an effect's name or its keys, a zoom, a background, and for pixel art how far any level may differ."""
    for zoom in (1, 2):
        yield from ((name, zoom, DUSK, 0) for name in CLASSICS)
        for blend in ("normal", "add", "subtract"):
            rounding = 0 if blend == "normal" else 1  # Godot's target may have ten bits, and its subtracting scales.
            yield from ((f"{look}\nblend = '{blend}'", zoom, "#808080", rounding) for look in PIXEL_ART)
    for blend in ("normal", "add", "multiply", "screen", "subtract"):
        for background in [DAYLIGHT] if blend in ("multiply", "subtract") else [DUSK] + [""] * (blend != "screen"):
            fading = f"\ncolor.gradient = ['#ffe080', '#2060ff40']\nalpha = [0.2, 0.9]\nblend = '{blend}'"
            yield from ((look + fading, 1.5, background, None) for look in SMOOTH)
    yield from ((look, zoom, DUSK, None) for look in MATERIALS for zoom in (1, 2))
    for name in ("clouds", "leaves", "stars", "fire", "explosion", "smoke", "magic", "frost", "shockwave", "torch"):
        yield from ((name, zoom, DUSK, None) for zoom in (0.5, 1, 3))


def largest_of_channels(image):
    red, *others = image.split()
    for channel in others:
        red = ImageChops.lighter(red, channel)
    return red


class GodotTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.home = pathlib.Path(scratch.name)
        self.project = self.home / "José's game"
        shutil.copytree(ROOT / "examples/godot", self.project)
        shutil.copytree(ROOT / "build/godot/addons", self.project / "addons")
        shutil.copytree(ROOT / "tests/adapters/godot", self.project / "tests")
        PICTURES.mkdir(exist_ok=True)
        self.godot("--import")

    def godot(self, *arguments, driver=None, errors=(), folder=None):
        """It must print those errors and no others."""
        display = ["xvfb-run", "-a", "-s", "-screen 0 1600x1000x24"] if driver else []
        environment = os.environ | {name: str(self.home) for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME")}
        # No sanitizer runs in Godot, so glibc is to overwrite all that is freed.
        environment["GLIBC_TUNABLES"] = "glibc.malloc.tcache_count=0:glibc.malloc.perturb=165"
        command = [*display, ROOT / "scripts/godot", *DRIVERS.get(driver, ["--headless"]), "--audio-driver", "Dummy"]
        done = subprocess.run([*command, *arguments], cwd=folder or self.project, env=environment, text=True,
                              timeout=400, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(done.returncode, 0, done.stdout)
        found = [line for line in done.stdout.splitlines()
                 if re.search("ERROR|FAILED|WARNING", line) and "V-Sync" not in line]
        self.assertEqual(len(found), len(errors), done.stdout)
        for line, error in zip(found, errors):
            self.assertRegex(line, error)
        return done.stdout

    def suite(self, name, *arguments, **options):
        output = self.godot("--fixed-fps", "60", "-s", f"res://tests/{name}.gd", *arguments, **options)
        count = (self.project / f"tests/{name}.gd").read_text().count("func test_")
        self.assertIn(f"RAN {count}\n", output)

    def test_playing(self):
        self.suite("playing")
        self.suite("playing", driver="opengl")

    def test_spawning_from_a_node_that_is_being_freed(self):
        """Godot complains of the first try, as it does of any add_child there."""
        (self.project / "tests/leaving.gd").write_text("""extends "suite.gd"
func test_it():
    var enemy := add(Node2D.new(), {position = Vector2(3, 4)})
    enemy.tree_exiting.connect(func(): MotesParticles2D.spawn(MotesEffect.builtin("boom"), scene, enemy.position))
    enemy.queue_free()
    await frames(5)
    check(scene.get_child(0).position == Vector2(3, 4) and scene.get_child(0).get_particle_count() > 0)
""")
        self.suite("leaving", errors=["Parent node is busy"])

    def test_colliding(self):
        self.suite("colliding")

    def test_files(self):
        self.suite("files", errors=['res://live.toml:5:1: .*"sped".*"speed"', "res://mended.toml:1:", "torhc.*torch"])

    def test_drawing(self):
        for driver in DRIVERS:
            with self.subTest(driver):
                self.suite("drawing", driver=driver)

    def test_every_look_is_as_on_a_canvas(self):
        listed = []
        for index, (effect, zoom, background, _) in enumerate(cases()):
            if "=" in effect:
                (self.project / f"{index}.toml").write_text(SPRAY + effect)
            listed.append({"effect": f"{index}.toml" if "=" in effect else effect, "zoom": zoom,
                           "background": background})
        (self.project / "cases.json").write_text(json.dumps(listed))
        (self.project / "pictures").mkdir()
        wanted = [Image.frombytes("RGBA", (128, 128), subprocess.check_output(
            [BIN / "godot_reference", *map(str, case.values())], cwd=self.project)) for case in listed]
        for driver in DRIVERS:
            self.suite("pictures", driver=driver)
            sheet = Image.new("RGBA", (128 * 16, 128 * (len(wanted) // 8 + 1)))
            for index, case in enumerate(cases()):
                found = Image.open(self.project / f"pictures/{index}.png").convert("RGBA")
                for side, image in enumerate((wanted[index], found)):
                    sheet.paste(image, (128 * (2 * (index % 8) + side), 128 * (index // 8)))
                with self.subTest(driver, index=index, case=case):
                    self.assert_alike(found, wanted[index], *case[2:])
            sheet.save(PICTURES / f"canvas_and_{driver}.png")

    def assert_alike(self, found, wanted, background, tolerance):
        blank = Image.new("RGBA", wanted.size, background or (0, 0, 0, 0))
        drawn = sum(largest_of_channels(ImageChops.difference(wanted, blank)).histogram()[1:])
        errors = largest_of_channels(ImageChops.difference(found, wanted)).histogram()
        self.assertGreater(drawn, 4)
        if tolerance is not None:
            self.assertEqual(sum(errors[tolerance + 1:]), 0)
        self.assertLessEqual(sum(errors[4:]), drawn / 50)
        self.assertLessEqual(sum(error * count for error, count in enumerate(errors)), drawn * 3 / 2)

    def test_the_example_plays_the_same_from_an_exported_pack(self):
        self.suite("demo", "--resolution", "960x540", "--", PICTURES / "example.png", driver="opengl")
        (self.project / "export_presets.cfg").write_text(EXPORT_PRESET)
        shipped = self.home / "shipped"
        shutil.copytree(self.project / "addons/motes/bin", shipped / "addons/motes/bin")
        self.godot("--export-pack", "pack", shipped / "game.pck")
        self.suite("demo", "--main-pack", "game.pck", "--resolution", "960x540", "--", shipped / "example.png",
                   driver="opengl", folder=shipped)
        self.assertEqual((shipped / "example.png").read_bytes(), (PICTURES / "example.png").read_bytes())

    def test_the_editor(self):
        (self.project / "Cargo.toml").write_text("[package]\ninclude = ['src']\n")
        (self.project / "addons/test").mkdir()
        shutil.move(self.project / "tests/editor.gd", self.project / "addons/test")
        (self.project / "addons/test/plugin.cfg").write_text(
            '[plugin]\nname="test"\ndescription=""\nauthor=""\nversion=""\nscript="editor.gd"\n')
        with open(self.project / "project.godot", "a") as settings:
            settings.write('[editor_plugins]\nenabled=PackedStringArray("res://addons/test/plugin.cfg")\n')
        self.assertIn("RAN 1", self.godot("--editor", "--resolution", "1600x1000", driver="opengl"))
        for name in ("editor.png", "help.png"):
            shutil.copy(self.project / name, PICTURES)
        subprocess.run([BIN / "motes", "check", "--strict", "old_smoke.toml", "old_smoke_2.toml"], cwd=self.project,
                       check=True, capture_output=True)
        self.assertIn("gravity = { y = 50 }", (self.project / "old_smoke.toml").read_text())
        scene = (self.project / "main.tscn").read_text()
        self.assertIn('path="res://old_smoke_2.toml"', scene)
        self.assertNotIn("emitting", scene)

    def test_every_member_has_help(self):
        (self.project / "members.gd").write_text("""extends SceneTree
func _initialize():
    for type in ["MotesEffect", "MotesParticles2D"]:
        for list in ["method", "property", "signal"]:
            for member in ClassDB.call("class_get_%s_list" % list, type, true):
                print("MEMBER ", type, " ", member.name)
    quit()
""")
        members = re.findall(r"MEMBER (\w+) (\w+)", self.godot("-s", "members.gd"))
        for name in ("MotesEffect", "MotesParticles2D"):
            text = (self.project / f"addons/motes/doc/{name}.xml").read_text()
            helped = re.findall(r'(?:<(?:method|member|signal) name|setter|getter)="(\w+)"', text)
            self.assertEqual(set(helped), {member for owner, member in members if owner == name})

    def test_godots_analyser_passes_every_script_and_finds_the_shipped_ones_typed(self):
        shutil.copytree(self.project / "addons/motes/editor", self.project / "shipped",  # It spares an addon's.
                        ignore=lambda _, names: [name for name in names if not name.endswith(".gd")])
        for script in (ROOT / "bench/peers/godot4").glob("*.gd"):
            shutil.copy(script, self.project / "tests")
        for warnings, scripts in ((LINTS, "tests/*.gd"), (LINTS + TYPE_CHECKS, "shipped/*.gd"),
                                  (LINTS + TYPE_CHECKS, "main.gd")):
            (self.project / "override.cfg").write_text(
                "[debug]\n" + "".join(f"gdscript/warnings/{name}=2\n" for name in warnings))
            for script in self.project.glob(scripts):
                with self.subTest(script.name):
                    self.godot("--check-only", "-s", script)

    def test_the_guide(self):
        playing, hearing = blocks_of("docs/guides/godot.md", "gdscript")
        body = "".join("\t" + line + "\n" for line in playing.splitlines())
        (self.project / "guide.gd").write_text(f"extends Node2D\nfunc _ready():\n{body}")
        (self.project / "hearing.gd").write_text(hearing)
        (self.project / "tests/guide.gd").write_text("""extends "suite.gd"
func test_it():
    var node := add(load("res://guide.gd").new())
    var sparks := add(load("res://hearing.gd").new(), {effect = MotesEffect.builtin("sparks")})
    await frames(5)
    check(node.get_children().map(func(it): return it.get_particle_count() > 0) == [true, true])
    await frames(120)
    check(sparks.get_child_count() > 0)
""")
        self.suite("guide")


if __name__ == "__main__":
    unittest.main()
