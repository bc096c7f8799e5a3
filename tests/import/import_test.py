"""The import command: messy files, images, refusals, and what it writes."""
import base64
import csv
import gzip
import io
import json
import plistlib
import re
import tomllib
import unittest
import zlib

from PIL import Image, PngImagePlugin

from crowd import CORPUS, FIXTURES, CrowdTest, corpus_files, needs_corpus

SAMPLES = ["fountain.plist", "smoke.pex", "new_layout.p", "old_ring.json", "v5_rect.json", "godot/g4_cpu.tscn"]
FOUNTAIN = (FIXTURES / "fountain.plist").read_text()


def noise(mode="RGBA"):
    return Image.frombytes("RGBA", (7, 5), bytes(i * 37 % 256 for i in range(140))).convert(mode)


def encoded(image, kind, **options):
    data = io.BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def plist(name="dot.png", data=None, extra=""):
    if data is not None:
        extra += f"<key>textureImageData</key><string>{base64.encodebytes(data).decode()}</string>"
    return FOUNTAIN.replace("wide.png", name).replace(">770<", ">1<").replace("</dict>", extra + "</dict>")


class Import(CrowdTest):
    def put(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return name

    def convert(self, source, *flags):
        """The effect, and the warnings."""
        done = self.motes("import", source, "-o", "out/e.toml", "--force", *flags)
        self.assertEqual(self.motes("check", "out/e.toml").stderr, "")
        return tomllib.loads((self.folder / "out/e.toml").read_text(encoding="utf-8")), done.stderr

    def sprite(self, source, *flags):
        with Image.open(self.folder / "out" / self.convert(source, *flags)[0]["emitter"][0]["sprite"]) as image:
            return image.convert("RGBA")

    def files(self):
        return {str(path.relative_to(self.folder)) for path in self.folder.rglob("*") if path.is_file()}

    def test_every_command_sees_a_foreign_file_as_the_file_that_import_writes(self):
        for name in SAMPLES:
            self.convert(FIXTURES / name)
            for command in ("hash", "dump"):
                direct, written = (self.motes(command, it, "--time", 0.5).stdout
                                   for it in (FIXTURES / name, "out/e.toml"))
                self.assertEqual(direct, written, name)
            self.assertEqual(self.png(FIXTURES / name).tobytes(), self.png("out/e.toml").tobytes(), name)
        self.motes("check", *(FIXTURES / name for name in SAMPLES))
        self.motes("bench", FIXTURES / SAMPLES[1], "--seconds", 0.01)

    def test_a_file_as_people_save_it_gives_the_clean_files_result(self):
        def quoted_numbers(text):
            return re.sub(r"(?<=: )(-?[\d.]+)", r'"\1"', text)

        everywhere = [lambda text: "\ufeff" + text, lambda text: text.replace("\n", "\r\n"),
                      lambda text: text.replace("\n", " \t\n"), str.rstrip, lambda text: "\n\n" + text + "\n\n"]
        own = {".plist": [lambda text: re.sub(r"<key>\w+", lambda key: "<key>" + key[0][5:].upper(), text),
                          lambda text: re.sub("real>|integer>", "string>", text),
                          lambda text: re.sub(r"(?<=<real>\d)\.(?=\d\d?<)", ",", text),
                          lambda text: text.replace("<integer>770</integer>", "<string>GL_SRC_ALPHA</string>"),
                          lambda text: text.replace("<integer>770</integer>", "<string>sourceAlpha</string>")],
               ".pex": [str.lower, lambda text: text.replace('Type value="0"', 'Type value="Gravity"'),
                        lambda text: re.sub(r'<(\w+) value="(.*)"/>', r"<\1>\2</\1>", text)],
               ".p": [lambda text: text.replace("true", "TRUE"), lambda text: text.replace("\n", "\r\r\n"),
                      lambda text: re.sub(r"(?m)^(\w+\.png)", r"/C:\\My Art\\\1", text)],
               ".json": [quoted_numbers, lambda text: "// Sparks\n" + text,
                         lambda text: re.sub(r'"\w+":', lambda key: key[0].upper(), text)],
               ".tscn": [lambda text: "; Sparks\n" + text,
                         lambda text: re.sub(r"(?m)^[^;].*", lambda line: line[0].replace(", ", ",\n  "), text)]}
        for image in FIXTURES.rglob("*.png"):
            self.put(image.name, image.read_bytes())
        for name in SAMPLES:
            text, suffix = (FIXTURES / name).read_text(), (FIXTURES / name).suffix
            clean = self.convert(self.put("effect", text))[0]
            for number, change in enumerate(everywhere + own[suffix]):
                with self.subTest(name=name, change=number):
                    self.assertEqual(self.convert(self.put("effect", change(text)))[0], clean)

    def test_an_unknown_setting_is_named_in_a_warning_and_a_comment(self):
        extras = {"fountain.plist": ("</dict>", "<key>wibble</key><dict><key>speed</key><real>1</real></dict></dict>"),
                  "smoke.pex": ("<angle ", '<wibble value="1"/><angle '),
                  "new_layout.p": ("- Options -", "- wibble -\nactive: true\n- Options -"),
                  "old_ring.json": ('"start": 60,', '"start": 60, "wibble": [1],'),
                  "godot/g4_cpu.tscn": ("\namount =", "\nwibble = 3\namount =")}
        texture = ("--texture", self.texture(4, 4))
        for name, (old, new) in extras.items():
            text = (FIXTURES / name).read_text()
            clean = self.convert(self.put("a", text), *texture)[0]
            effect, warnings = self.convert(self.put("a", text.replace(old, new, 1)), *texture)
            line = text[:text.index(old) + 1].count("\n") + 1
            self.assertEqual(effect, clean, name)
            self.assertRegex(warnings, f"a:{line}:1: warning: .*wibble")
            self.assertRegex((self.folder / "out/e.toml").read_text(), "(?m)^# Warning: .*wibble")
            self.assertIn("wibble", self.motes("import", "a", "-o", "strict/e.toml", "--strict", status=1).stderr)
            self.assertFalse((self.folder / "strict").exists())

    def test_embedded_images_keep_their_pixels(self):
        for mode, kind, options in (("RGBA", "PNG", {}), ("LA", "PNG", {}), ("RGBA", "TIFF", {}), ("RGB", "TIFF", {}),
                                    ("RGB", "BMP", {}), ("LA", "TIFF", {}), ("RGBA", "WEBP", dict(lossless=True)),
                                    ("RGBA", "TIFF", dict(compression="tiff_adobe_deflate")),
                                    ("RGBA", "TIFF", dict(compression="tiff_lzw", tiffinfo={317: 2, 278: 2}))):
            for wrap in (bytes, gzip.compress, zlib.compress):
                source = self.put("a.plist", plist(data=wrap(encoded(noise(mode), kind, **options))))
                self.assertEqual(self.sprite(source, "--strict").tobytes(), noise(mode).convert("RGBA").tobytes(),
                                 (mode, kind, wrap))

    def test_a_missing_damaged_or_huge_image_gets_a_warning_and_a_soft_dot(self):
        tiff = encoded(noise(), "TIFF")
        for data, cause in ((None, "not found"), (gzip.compress(tiff)[:-20], "damaged"), (tiff[:40], "damaged"),
                            (gzip.compress(bytes(65 << 20)), "inflates to over"),
                            (encoded(noise(), "WEBP")[:40], "damaged"),
                            (encoded(Image.new("1", (9000, 1)), "TIFF"), "8192")):
            effect, warnings = self.convert(self.put("a/b/c.plist", plist(data=data)))
            self.assertIn(cause, warnings)
            self.assertEqual(effect["emitter"][0]["sprite"], "glow")

    def test_images_are_found_nearby_or_supplied(self):
        for number, (name, place) in enumerate((("C:\\art\\Dot.PNG", "fx/dot.png"), ("/home/al/dot.png", "dot.png"),
                                                ("dot", "fx/any/dot.png"), ("dot.tiff", "images/dot.png"),
                                                ("../other/dot.png", "other/dot.png"))):
            self.put(f"{number}/game/{place}", encoded(noise(), "PNG"))
            self.assertEqual(self.sprite(self.put(f"{number}/game/fx/a.plist", plist(name))).size, (7, 5), name)
        for name in ("dot.png", "another.png"):
            self.assertEqual(self.sprite("0/game/fx/a.plist", "--texture", self.texture(3, 2, name)).size, (3, 2))
        refused = self.motes("check", "0/game/fx/a.plist", "--texture", "absent.png", status=1)
        self.assertIn("absent.png", refused.stderr)
        effect = self.convert(FIXTURES / "old_ring.json", "--texture", "dot.png;another.png")[0]
        self.assertEqual(len(effect["emitter"][0]["sprite"]["pick"]), 2)

    def test_a_frame_of_a_sheet_is_unpacked(self):
        whole = Image.new("RGBA", (10, 9))
        whole.paste(noise(), (2, 1))
        packed = Image.new("RGBA", (16, 16), "red")
        packed.paste(noise().transpose(Image.Transpose.ROTATE_270), (3, 4))
        self.put("images/sheet.png", encoded(packed, "PNG"))
        frame = dict(frame=dict(x=3, y=4, w=7, h=5), rotated=True, spriteSourceSize=dict(x=2, y=1, w=7, h=5),
                     sourceSize=dict(w=10, h=9))
        self.put("images/sheet.json", json.dumps(dict(frames={"coin.png": frame}, meta=dict(image="sheet.png"))))
        self.put("fx/a.json", json.dumps(dict(lifetime=dict(min=1, max=1), behaviors=[
            dict(type="textureSingle", config=dict(texture="coin.png"))])))
        for flags in ((), ("--texture", "images/sheet.json")):
            self.assertEqual(self.sprite("fx/a.json", "--strict", *flags).tobytes(), whole.tobytes())

    def test_a_region_of_a_libgdx_atlas_is_unpacked(self):
        whole = Image.new("RGBA", (10, 9))
        whole.paste(noise(), (2, 1))
        packed = Image.new("RGBA", (16, 16), "red")
        packed.paste(noise().transpose(Image.Transpose.ROTATE_90), (3, 4))
        self.put("game/images/pack.png", encoded(packed, "PNG"))
        self.put("game/fx/a.p", (FIXTURES / "new_layout.p").read_text())
        older = (FIXTURES / "pack.atlas").read_text()
        newer = "pack.png\nsize:16,16\nother\nbounds:0,0,1,1\nfx/wide\nbounds:3,4,7,5\noffsets:2,3,10,9\nrotate:90"
        for atlas in (older, newer, "\ufeff" + older.replace("\n", "\r\n")):
            self.put("game/images/pack.atlas", atlas)
            for flags in ((), ("--texture", "game/images/pack.atlas")):
                self.assertEqual(self.sprite("game/fx/a.p", *flags).tobytes(), whole.tobytes())

    def test_a_binary_plist_is_read_as_its_xml_is(self):
        text = plist(data=encoded(noise(), "PNG"))
        clean = self.convert(self.put("a.plist", text))
        binary = plistlib.dumps(plistlib.loads(text.encode()), fmt=plistlib.FMT_BINARY)
        self.assertEqual(self.convert(self.put("a.plist", binary)), clean)
        shared = ["a"]
        for _ in range(40):
            shared = [shared, shared]
        self.put("a.plist", plistlib.dumps(shared, fmt=plistlib.FMT_BINARY))
        self.assertIn("over 32 MiB", self.motes("check", "a.plist", status=1).stderr)

    def test_an_svg_is_drawn_or_else_a_dot_of_its_size_stands_in(self):
        svg = '<svg width="{}" height="6" viewBox="0 0 5 3"><path d="M0 0H2V3H0z" fill="#f80"/></svg>'
        self.put("dot.svg", svg.format(10))
        wanted = Image.new("RGBA", (10, 6))
        wanted.paste("#f80", (0, 0, 4, 6))
        drawn = self.sprite(self.put("a.plist", plist("dot.svg")), "--strict")
        self.assertEqual(drawn.convert("RGBa").tobytes(), wanted.convert("RGBa").tobytes())
        self.put("dot.svg", svg.format("90in"))
        self.assertIn("SVG cannot be drawn", self.convert("a.plist")[1])
        self.assertEqual(self.sprite(self.put("a.plist", plist("b", svg.format(12).encode()))).size, (12, 6))

    def test_cocos_multiplies_by_a_textures_alpha_twice_and_clear_particles_can_add_light(self):
        half = plist(data=encoded(Image.new("RGBA", (2, 2), (255, 255, 255, 128)), "PNG"))
        for source, light in ((1, 128), (770, 64)):
            text = re.sub(r"(?<=blendFuncSource</key><integer>)1", str(source), half)
            self.assertEqual(self.sprite(self.put("a.plist", text)).convert("RGBa").getpixel((0, 0))[0], light)
        clear = re.sub(r"(Color(Variance)?Alpha</key>)<\w+>.*?</\w+>", r"\1<real>0</real>", half)
        self.assertEqual(self.convert(self.put("a.plist", clear), "--strict")[0]["emitter"][0]["blend"], "add")

    def test_an_import_that_would_show_nothing_says_why(self):
        scene = '[gd_scene format=2]\n[node name="a" type="CPUParticles2D"]\n'
        for more, cause in (("scale_amount = 0.2", "metres"), ("scale_amount = 0.0", "size of 0"),
                            ("color = Color(1, 1, 1, 0)", "transparent")):
            self.assertIn(cause, self.convert(self.put("a.tscn", scene + more))[1])

    def test_a_scripts_variables_get_no_warning(self):
        self.convert(self.put("a.tscn", '[gd_scene format=3]\n[ext_resource type="Script" path="res://a.gd" id="1"]\n'
                              '[node name="a" type="CPUParticles2D"]\nscript = ExtResource("1")\nmine = 2\n'),
                     "--strict")

    def test_the_colour_of_a_gpu_node_follows_the_projects_renderer(self):
        self.put("a.tscn", '[gd_scene format=3]\n[sub_resource type="ParticleProcessMaterial" id="m"]\n'
                           'color = Color(0.5, 0, 1, 1)\n[node name="a" type="GPUParticles2D"]\n'
                           'process_material = SubResource("m")\n')
        for setting, color in (("", "#3700ff"), ('renderer/rendering_method="gl_compatibility"', "#8000ff"),
                               ("viewport/hdr_2d=true", "#8000ff")):
            self.put("project.godot", f"config_version=5\n[rendering]\n{setting}\n")
            self.assertEqual(self.convert("a.tscn")[0]["emitter"][0]["color"], color)

    def test_what_is_no_effect_is_refused_by_name(self):
        for contents, cause in (
                ("<plist><dict><key>frames</key><dict/></dict></plist>", "sprite atlas"),
                ("<plist><dict><key>CFBundleName</key><string>a</string></dict></plist>", "no maxParticles"),
                (b"bplist00\xd4", "binary property list"), ("%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n", "Unity"),
                ('emitters {\n  id: "a"\n}', "Defold"), ("{unique:{},data:[],assets:[]}", "3D effect of libGDX"),
                ('{"frames": {}, "meta": {}}', "sprite sheet"),
                ('{"name": "a"}', "no PixiJS"), ("{lifetime: 1}", "not valid JSON"), (FOUNTAIN[:500], "not valid XML"),
                ('[gd_scene format=3]\n[node name="a" type="Node2D"]', "no particles"),
                ('[gd_scene format=3]\n[node name="a" type="GPUParticles3D"]', "3D"),
                ("[gd_scene format=1]", "Godot 2"), ('{"lifetime": 1,}', "comma after the last"),
                ('[gd_scene format=3]\n[ext_resource type="PackedScene" path="res://gone.tscn" id="1"]\n'
                 '[node name="a" instance=ExtResource("1")]', '"gone.tscn" cannot be read'),
                ((FIXTURES / "v5_rect.json").read_text().replace('"rect"', '""'), "type"),
                (FOUNTAIN.encode("utf-16"), "UTF-16"), ("", "empty"), ("[[emitter]]", "motes effect already"),
                (FOUNTAIN.replace("1.51", "1,510"), 'duration: expected a number, not "1,510"'),
                (FOUNTAIN.replace("1.51", "nan"), "finite")):
            self.put("a.plist", contents)
            for command in (("import", "a.plist", "-o", "e.toml"), ("check", "a.plist")):
                self.assertRegex(self.motes(*command, status=1).stderr, "^a.plist.*" + cause)
            self.assertEqual(self.files(), {"a.plist"})

    def test_an_approximation_is_a_warning(self):
        scene = '[gd_scene format=2]\n[node name="a" type="CPUParticles2D"]\ninitial_velocity = 9.0\n'
        self.assertEqual(self.convert(self.put("a.tscn", scene), "--strict")[1], "")
        for more, cause in (("damping = 1.0\nscale = Vector2(1, 3)", "uneven"), ("fixed_fps = 8", "fixed_fps"),
                            ("modulate = Color(2, 1, 1, 1)", "brightness"), ("scale_amount = 9000", "`size`"),
                            ("skew = 0.5", "shear"), ("clip_children = 1", "clip_children")):
            self.assertIn(cause, self.convert(self.put("a.tscn", scene + more))[1])

    def test_a_ramp_warns_only_if_its_texture_has_a_fill(self):
        scene = ('[gd_scene format=3]\n[sub_resource type="Gradient" id="g"]\n'
                 '[sub_resource type="GradientTexture2D" id="t"]\ngradient = SubResource("g")\n{}\n'
                 '[sub_resource type="ParticleProcessMaterial" id="m"]\ncolor_ramp = SubResource("t")\n'
                 '[node name="a" type="GPUParticles2D"]\nprocess_material = SubResource("m")\n')
        self.assertEqual(self.convert(self.put("a.tscn", scene.format("")))[1], "")
        for fill in ("fill = 1", "fill_from = Vector2(1, 0)", "fill_to = Vector2(0.5, 0)"):
            self.assertIn("fill is left out", self.convert(self.put("a.tscn", scene.format(fill)))[1])

    def test_an_unread_setting_of_any_godot_resource_is_named(self):
        resources = (("Gradient", "g", 'resource_name = "ramp"'),
                     ("GradientTexture1D", "t", 'gradient = SubResource("g")\nwidth = 512'),
                     ("Curve", "c", "_data = [Vector2(0, 1), 0.0, 0.0, 0, 0]\npoint_count = 1\nmax_value = 2.0"),
                     ("CurveTexture", "s", 'curve = SubResource("c")'),
                     ("GradientTexture2D", "i", 'gradient = SubResource("g")\nfill = 1'),
                     ("AtlasTexture", "a", 'atlas = SubResource("i")\nregion = Rect2(0, 0, 8, 8)'),
                     ("CanvasTexture", "v", 'diffuse_texture = SubResource("a")'),
                     ("ParticleProcessMaterial", "m", 'color_ramp = SubResource("t")\nscale_curve = SubResource("s")'))

        def warnings(odd):
            scene = "[gd_scene format=3]\n"
            for kind, name, body in resources:
                scene += f'[sub_resource type="{kind}" id="{name}"]\n{body}\n' + "odd = 1\n" * (kind == odd)
            scene += ('[node name="a" type="GPUParticles2D"]\nprocess_material = SubResource("m")\n'
                      'texture = SubResource("v")\n')
            return self.convert(self.put("a.tscn", scene))[1]

        self.assertEqual(warnings(None), "")
        for kind, _, _ in resources:
            self.assertIn('unknown setting "odd"', warnings(kind), kind)

    def test_behaviours_that_set_the_same_thing_get_a_warning(self):
        effect = json.loads((FIXTURES / "v5_rect.json").read_text())
        for index, what in enumerate(("speed", "scale", "alpha", "color"), 2):
            twice = dict(effect, behaviors=effect["behaviors"] + [effect["behaviors"][index]])
            self.assertIn("several behaviours set the " + what, self.convert(self.put("a.json", json.dumps(twice)))[1])

    def test_an_emitter_is_placed_by_the_controls_and_layers_above_it(self):
        scene = ('[gd_scene format={}]\n[node name="r" type="Node2D"]\n[node name="a" type="{}" parent="."]\n{}\n'
                 '[node name="p" type="CPUParticles2D" parent="a"]\nposition = Vector2(10, 0)\n')
        for version, kind, settings, offset, layer in (
                (2, "Control", "margin_left = 5.0\nrect_scale = Vector2(2, 2)\nrect_rotation = 90.0", (5, 20), 0),
                (3, "Control", "scale = Vector2(2, 2)\npivot_offset = Vector2(50, 30)", (-30, -30), 0),
                (3, "Control", "anchor_left = 1.0\nanchor_top = 0.5\noffset_left = -2.0", (8, 0), 0),
                (3, "CanvasLayer", "layer = 2\noffset = Vector2(100, 7)", (110, 7), 20000)):
            emitter = self.convert(self.put("a.tscn", scene.format(version, kind, settings)), "--strict")[0]["emitter"]
            place = emitter[0]["offset"]
            self.assertEqual(((place["x"], place.get("y", 0)), emitter[0].get("layer", 0)), (offset, layer))
        self.assertIn("Container", self.convert(self.put("a.tscn", scene.format(3, "Control", "layout_mode = 2")))[1])

    def test_it_writes_only_in_its_folder_whatever_the_names(self):
        for name in ("../../evil.png", "/tmp/evil.png", "..\\..\\evil", "..", "-rf", "e.toml", "CON", 'a"\n#b.png'):
            self.convert(self.put("in/a.plist", plist(name, encoded(noise(), "PNG"))))
        for path in self.files() - {"in/a.plist", "out/e.toml"}:
            self.assertRegex(path, r"^out/(?!CON\.)\w[\w-]*\.png$")

    def test_it_never_replaces_a_different_file_unasked(self):
        self.put("in/a.plist", plist(data=encoded(noise(), "PNG")))
        self.put("out/dot.png", "mine")
        self.put("out/e.toml", "mine")
        self.assertIn("--force", self.motes("import", "in/a.plist", "-o", "out/e.toml", status=1).stderr)
        self.assertEqual(self.files(), {"in/a.plist", "out/dot.png", "out/e.toml"})
        self.assertEqual((self.folder / "out/e.toml").read_text(), "mine")
        self.assertEqual(self.convert("in/a.plist")[0]["emitter"][0]["sprite"], "dot_2.png")
        self.motes("import", "in/a.plist", "-o", "out/e.toml")
        self.assertEqual(self.files(), {"in/a.plist", "out/dot.png", "out/dot_2.png", "out/e.toml"})
        self.assertEqual((self.folder / "out/dot.png").read_text(), "mine")
        self.motes("import", "in/a.plist", "-o", "out/dot.png", "--force", status=2)

    def test_a_png_that_mentions_svg_and_toml_that_opens_like_json_are_taken_for_what_they_are(self):
        note = PngImagePlugin.PngInfo()
        note.add_text("source", "<svg/>")
        noise().save(self.folder / "dot.png", pnginfo=note)
        self.assertEqual(self.sprite(self.write("a.plist", plist())).size, (7, 5))
        self.write("a.toml", "// mine\n[[emitter]]")
        self.assertIn("starts with #", self.motes("check", "a.toml", status=1).stderr)

    def test_the_output_is_named_after_the_input_by_default(self):
        self.motes("import", FIXTURES / "smoke.pex")
        self.motes("check", "smoke.toml")

    def test_a_scene_with_nothing_to_import_is_refused_for_that_reason(self):
        self.write("a.tscn", '[gd_scene format=3]\n[node name="A" type="Node2D"]\nskew = 0.1\n'
                             '[node name="B" type="GPUParticles2D" parent="."]\n')
        self.assertIn("material", self.motes("check", "a.tscn", status=1).stderr)

    @needs_corpus
    def test_the_corpus_imports_shows_and_seldom_loses_anything(self):
        with open(CORPUS / "pixi/textures.tsv", encoding="utf-8") as listing:
            textures = {CORPUS / "pixi" / row["file"]: [name for name in row["textures"].split(";") if name]
                        for row in csv.DictReader(listing, delimiter="\t")}
        paths, lossy = corpus_files("plist", "pex", "libgdx", "pixi", "godot"), []
        for path in paths:
            with self.subTest(str(path)):
                warnings = self.convert(path, *(f"--texture={CORPUS}/pixi/{it}" for it in textures.get(path, ())))[1]
                lossy += [path] if any("a soft dot stands in" not in line for line in warnings.splitlines()) else []
                extremes = self.png("out/e.toml").getextrema()
                self.assertGreater(max(high - low for low, high in extremes), 16)
        self.assertLessEqual(len(lossy), len(paths) / 10, lossy)


if __name__ == "__main__":
    unittest.main()
