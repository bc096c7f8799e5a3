"""Godot 4 scenes that between them vary every property of both kinds of particle node."""
import math
import random
import re
import struct

from PIL import Image, ImageDraw


def curve(*values):
    points = (f"Vector2({i / (len(values) - 1)}, {value}), 0.0, 0.0, 0, 0" for i, value in enumerate(values))
    return "Curve", f"_limits = [-1000.0, 1000.0, 0.0, 1.0]\n_data = [{', '.join(points)}]"


def data_texture(form, values, count):
    data = struct.pack(f"<{len(values)}f", *values) if form == "RGFloat" else bytes(values)
    image = (f'data = {{"data": PackedByteArray({", ".join(map(str, data))}), "format": "{form}", "height": 1, '
             f'"mipmaps": false, "width": {count}}}')
    return "ImageTexture", {"image": ("Image", image)}


def pair(name, low, high):
    return {f"{name}_min": float(low), f"{name}_max": float(high)}


def vector(*values):
    return f"Vector{len(values)}{values}"


def texture(name):
    return "Texture2D", name


def xyz(*curves):
    return "CurveXYZTexture", dict(zip(("curve_x", "curve_y", "curve_z"), curves))


def canvas_material(**settings):
    return {"material": ("CanvasItemMaterial", settings)}


FALLING, RISING, HUMP = curve(1, 0), curve(0, 1), curve(0.2, 1, 0.4)
SUNSET = "Gradient", "offsets = PackedFloat32Array(0, 0.4, 1)\ncolors = PackedColorArray(1,1,0,1, 1,0,0,0.8, 0,0,1,0.3)"
FRAMES = {"texture": texture("frames.png")} | canvas_material(
    particles_animation=True, particles_anim_h_frames=2, particles_anim_v_frames=2)
ARROW = {"texture": texture("arrow.png")}
STILL = pair("initial_velocity", 0, 0) | {"gravity": vector(0, 0)}
ROUND = {"emission_shape": 2, "emission_sphere_radius": 30.0}
FEW = {"amount": 1, "spread": 0.0, "lifetime": 2.0} | pair("initial_velocity", 20, 20) | ARROW
PLACES, NORMALS = (-30, 10, 20, 20, 40, -30), (0, -1, 1, 0, -0.6, 0.8)
BASE = {"amount": 83, "texture": texture("dot.png"), "direction": vector(1, -1), "spread": 25.0,
        "gravity": vector(0, 40)} | pair("initial_velocity", 40, 70)

# Those in each group can be mixed with those of any other. A value is a resource if it is a tuple.
BOTH = {
    "timing": [{}, {"amount": 7}, {"lifetime": 0.4}, {"one_shot": True}, {"explosiveness": 0.6},
               {"explosiveness": 1.0, "one_shot": True, "lifetime": 1.6}, {"preprocess": 0.7}, {"speed_scale": 1.7},
               {"speed_scale": 0.5, "preprocess": 0.6}, {"randomness": 1.0}, {"lifetime_randomness": 0.6},
               {"lifetime_randomness": 0.5, "explosiveness": 0.9}, {"fixed_fps": 60, "fract_delta": False}],
    "shape": [{"emission_shape": 1, "emission_sphere_radius": 40.0}, ROUND,
              {"emission_shape": 3, "emission_rect_extents": vector(40, 8)},
              {"emission_shape": 6, "emission_ring_radius": 40.0, "emission_ring_inner_radius": 25.0}],
    "launch": [{"spread": 180.0}, {"direction": vector(-1, 0.3), "spread": 5.0}, {"direction": vector(0, 1)},
               pair("initial_velocity", -60, 10), {"gravity": vector(-70, -30)}],
    "force": [pair("linear_accel", -40, 60), pair("linear_accel", 80, 80) | {"linear_accel_curve": RISING},
              pair("radial_accel", -120, -60), pair("radial_accel", 50, 90) | {"radial_accel_curve": FALLING},
              pair("tangential_accel", 60, 120), pair("tangential_accel", -99, -99) | {"tangential_accel_curve": HUMP},
              pair("damping", 40, 100), pair("damping", 100, 100) | {"damping_curve": RISING},
              pair("orbit_velocity", 0.2, 0.4), pair("orbit_velocity", -0.5, -0.5) | {"orbit_velocity_curve": HUMP}],
    "size": [pair("scale_amount", 0.5, 2), pair("scale_amount", 2, 2) | {"scale_amount_curve": HUMP},
             pair("scale_amount", 0.1, 0.3), {"texture": None}, {"texture": None} | pair("scale_amount", 0.3, 1.5),
             {"texture": None} | pair("scale_amount", 1.5, 4.5)],
    "color": [{"color": "Color(1, 0.5, 0.2, 0.6)"}, {"color_ramp": SUNSET}, {"color_initial_ramp": SUNSET},
              {"color": "Color(1, 0.2, 0.2, 1)"} | pair("hue_variation", 0.1, 0.4),
              {"color": "Color(1, 0.2, 0.2, 1)", "hue_variation_curve": RISING} | pair("hue_variation", -0.3, 0.3),
              {"modulate": "Color(0.4, 1, 0.6, 0.8)", "self_modulate": "Color(1, 0.7, 1, 1)"},
              {"modulate": "Color(3, 1.5, 0.8, 1)", "texture": texture("soft.png")},
              {"color_ramp": (SUNSET[0], SUNSET[1] + "\ninterpolation_mode = 1")},
              {"color_ramp": (SUNSET[0], SUNSET[1] + "\ninterpolation_color_space = 1")},
              {"color_ramp": (SUNSET[0], SUNSET[1] + "\ninterpolation_color_space = 2")}],
    "node": [{"rotation": 2.0}, {"scale": vector(1.4, 1.4)}, {"scale": vector(-1, 1)}, {"scale": vector(1.4, 0.5)},
             {"local_coords": True, "rotation": 2.0, "scale": vector(1.3, 1.3)},
             {"local_coords": True, "scale": vector(-1.3, 0.6)}, {"position": vector(-25, 15)}],
    "blend": [canvas_material(blend_mode=mode) | {"color": "Color(0.8, 0.4, 0.2, 0.5)"} for mode in (1, 2)],
}
BOTH_ALONE = [
    FEW | pair("angle", 50, 50), FEW | pair("angle", 120, 120) | {"angle_curve": RISING},
    FEW | pair("angular_velocity", 70, 70),
    FEW | pair("angular_velocity", 90, 90) | {"angular_velocity_curve": FALLING},
    FEW | {"particle_flag_align_y": True}, FEW | {"rotation": 1.0, "scale": vector(2, 2)},
    FEW | {"particle_flag_align_y": True, "scale": vector(-1, 1), "local_coords": True},
    FRAMES | pair("anim_speed", 1, 1), FRAMES | pair("anim_offset", 0.3, 0.7),
    FRAMES | pair("anim_speed", 1, 1) | {"anim_speed_curve": FALLING},
    FRAMES | pair("anim_offset", 0.3, 0.6) | {"anim_offset_curve": RISING}, FRAMES | {"anim_offset_curve": RISING},
    FRAMES | pair("anim_speed", 1, 3) | canvas_material(**FRAMES["material"][1], particles_anim_loop=True),
    {"draw_order": 1, "color_ramp": SUNSET, "amount": 300}, {"fixed_fps": 10}, {"skew": 0.5},
    {"skew": 0.5, "emission_shape": 3, "emission_rect_extents": vector(8, 40)},
    {"rotation": 0.7, "scale": vector(1.5, 0.5)},
    {"texture": texture("chip.svg")}, {"texture": texture("dot.webp")},
    {"texture_filter": 1} | pair("scale_amount", 2, 2),
    {"texture": ("AtlasTexture", {"atlas": texture("frames.png"), "region": "Rect2(8, 0, 8, 8)"})},
    {"texture": ("AtlasTexture", {"atlas": texture("frames.png"), "region": "Rect2(7.6, 0.4, 5.5, 7.3)"})},
    {"texture": ("GradientTexture2D", {"gradient": SUNSET, "width": 12, "height": 8, "fill": 1})},
    *(canvas_material(blend_mode=mode) | {"color": "Color(0.8, 0.4, 0.2, 0.5)", "texture": texture("frames.png")}
      for mode in (3, 4)),
    {"parent": "Node2D"}, {"parent": "Control"}, {"parent": "instance"},
]
CPU_ALONE = [
    {"emission_shape": 4, "emission_points": f"PackedVector2Array{PLACES}",
     "emission_colors": "PackedColorArray(1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1)"},
    {"emission_shape": 5, "emission_points": f"PackedVector2Array{PLACES}",
     "emission_normals": f"PackedVector2Array{NORMALS}"},
    {"split_scale": True, "scale_curve_x": curve(1, 3), "scale_curve_y": FALLING},
]
POINTS = {"emission_point_count": 3, "emission_point_texture": data_texture("RGFloat", PLACES, 3)}
TURBULENCE = {"turbulence_enabled": True, "spread": 180.0, "emission_shape": 1, "emission_sphere_radius": 40.0}
GPU = {
    "velocity": [pair("radial_velocity", 20, 40), pair("radial_velocity", -50, -50) | ROUND,
                 pair("radial_velocity", 60, 60) | {"radial_velocity_curve": HUMP, "velocity_pivot": vector(20, 9)},
                 pair("directional_velocity", 40, 60) | {"directional_velocity_curve": xyz(curve(-1, 0), RISING)},
                 {"velocity_limit_curve": curve(10, 10, 200)}, {"velocity_limit_curve": curve(90, 20)},
                 pair("damping", 0.5, 2) | {"particle_flag_damping_as_friction": True}],
    "fading": [{"alpha_curve": HUMP}, {"emission_curve": RISING, "color": "Color(0.3, 0.4, 0.2, 1)"},
               {"amount_ratio": 0.4}, {"interpolate": False},
               pair("scale_over_velocity", 0, 90) | {"scale_over_velocity_curve": curve(0, 2)}],
}
GPU_ALONE = [
    POINTS | {"emission_shape": 4, "emission_color_texture": data_texture("RGBA8", (255, 0, 0, 255) * 3, 3)},
    POINTS | {"emission_shape": 5, "emission_normal_texture": data_texture("RGFloat", NORMALS, 3)},
    ROUND | {"emission_shape_offset": vector(-30, 10), "emission_shape_scale": vector(1.5, 0.3)},
    {"emission_shape": 6, "emission_ring_radius": 40.0, "emission_ring_axis": vector(0, 1, 0.4),
     "emission_ring_height": 30.0, "emission_ring_cone_angle": 60.0},
    {"scale_curve": xyz(curve(1, 3), FALLING, RISING)}, STILL | pair("radial_velocity", 40, 60),
    STILL | ROUND | pair("radial_velocity", -60, -60),
    pair("orbit_velocity", 0.3, 0.3) | {"velocity_pivot": vector(20, 9)},
    pair("orbit_velocity", 0.4, 0.4) | {"orbit_velocity_curve": xyz(curve(0, 0), curve(0, 0), curve(1, 1))},
    {"rotation": 1.5, "directional_velocity_curve": xyz(RISING)} | pair("directional_velocity", 60, 60),
    {"particle_flag_disable_z": False, "spread": 80.0}, {"particle_flag_disable_z": False, "flatness": 1.0},
    {"particle_flag_rotate_y": True}, {"inherit_velocity_ratio": 1.0}, {"interp_to_end": 0.03},
    {"draw_order": 2, "color_ramp": SUNSET, "amount": 300}, {"collision_mode": 1, "collision_bounce": 0.5},
    TURBULENCE, TURBULENCE | pair("turbulence_influence", 0.02, 0.05) | {"turbulence_noise_scale": 5.0},
    TURBULENCE | pair("turbulence_initial_displacement", 10, 30) | {"turbulence_influence_over_life": RISING},
    {"trail_enabled": True, "trail_lifetime": 0.4, "amount": 8},
    {"trail_enabled": True, "trail_lifetime": 0.2, "amount": 8, "particle_flag_align_y": True, "color_ramp": SUNSET,
     "scale_curve": HUMP},
    {"sub_emitter_mode": 1, "sub_emitter_frequency": 6.0, "amount": 6},
    {"sub_emitter_mode": 2, "sub_emitter_amount_at_end": 6, "amount": 6, "lifetime": 0.5},
    {"sub_emitter_mode": 2, "sub_emitter_keep_velocity": True, "amount": 20, "lifetime": 0.5},
    {"sub_emitter_mode": 4, "sub_emitter_amount_at_start": 3, "amount": 9},
]
# What changes nothing in a scene that is alone, stands still and is in view; or only the pattern of the turbulence.
UNSEEN = re.compile(r"emitting|use_fixed_seed|seed|visibility_rect|process_material|sub_emitter|collision_\w+|"
                    r"sub_emitter_amount_at_collision|attractor_interaction_enabled|trail_section\w+|"
                    r"turbulence_noise_(strength|speed\w*)")
ON_A_GPU_NODE = re.compile("amount.*|texture.*|material|lifetime|one_shot|explosiveness|preprocess|speed_scale|"
                           "randomness|fixed_fps|fract_delta|(self_)?modulate|rotation|scale|skew|position|"
                           "local_coords|draw_order|interp.*|trail.*")
CHILD = {"amount": 200, "lifetime": 0.4, "color": "Color(1, 0.3, 0.3, 1)", "spread": 180.0, "emission_shape": 3,
         "emission_rect_extents": vector(60, 60), "position": vector(30, 30)}


class Writer:
    def __init__(self):
        self.files, self.resources, self.names = [], [], set()

    def value(self, value):
        if not isinstance(value, tuple):
            return str(value).lower() if isinstance(value, bool) else value
        kind, body = value
        if kind in ("Texture2D", "PackedScene"):
            self.files.append(f'[ext_resource type="{kind}" path="res://{body}" id="{len(self.files) + 1}"]')
            return f'ExtResource("{len(self.files)}")'
        body = body if isinstance(body, str) else self.lines(body)
        self.resources.append(f'[sub_resource type="{kind}" id="r{len(self.resources)}"]\n{body}')
        return f'SubResource("r{len(self.resources) - 1}")'

    def lines(self, settings):
        self.names |= set(settings)
        return "\n".join(f"{key} = {self.value(value)}" for key, value in settings.items() if value is not None)

    def node(self, name, is_gpu, settings, parent):
        if is_gpu:
            process = {"particle_flag_disable_z": True}
            for key in [key for key in settings if not ON_A_GPU_NODE.fullmatch(key)]:
                value = settings.pop(key)
                if isinstance(value, tuple) and value[0] in ("Curve", "Gradient"):
                    value = ("CurveTexture" if value[0] == "Curve" else "GradientTexture1D"), {value[0].lower(): value}
                elif str(value).startswith("Vector2"):
                    value = value.replace("2", "3", 1).replace(")", ", 0)")
                process[key.replace("scale_amount", "scale").replace("_rect_", "_box_")] = value
            settings |= {"process_material": ("ParticleProcessMaterial", process),
                         "visibility_rect": "Rect2(-999, -999, 2000, 2000)"}
        return f'[node name="{name}" type="{"G" if is_gpu else "C"}PUParticles2D"{parent}]\n{self.lines(settings)}'

    def text(self, *nodes):
        return "\n".join(["[gd_scene format=3]", *self.files, *self.resources, *nodes]) + "\n"


def write_scene(path, is_gpu, variation):
    """Returns the names of the properties that it sets."""
    settings, writer = BASE | variation, Writer()
    parent = settings.pop("parent", None)
    nodes = ['[node name="Root" type="Node2D"]']
    if parent == "instance":
        inner = Writer()
        path.with_suffix(".part.tscn").write_text(inner.text(inner.node("Part", is_gpu, settings, "")))
        scene = writer.value(("PackedScene", path.with_suffix(".part.tscn").name))
        nodes.append(f'[node name="It" parent="." instance={scene}]\nposition = Vector2(-20, 20)\namount = 20')
    elif parent:
        place = ("offset_left = -30.0\noffset_top = 10.0\noffset_right = 30.0\noffset_bottom = 50.0\n"
                 "pivot_offset = Vector2(20, 5)" if parent == "Control" else "position = Vector2(-30, 10)")
        nodes.append(f'[node name="Above" type="{parent}" parent="."]\n{place}\n'
                     'rotation = 0.6\nscale = Vector2(1.2, 1.2)')
        if parent == "Control":
            nodes.append('[node name="Inner" type="Control" parent="Above"]\nlayout_mode = 1\nanchor_left = 0.5\n'
                         'anchor_top = 1.0\nanchor_right = 0.5\nanchor_bottom = 1.0\noffset_left = -8.0')
        above = "Above/Inner" if parent == "Control" else "Above"
        nodes.append(writer.node("It", is_gpu, settings | {"position": vector(9, -9)}, f' parent="{above}"'))
    else:
        has_child = "sub_emitter_mode" in settings
        nodes.append(writer.node("It", is_gpu, settings, ' parent="."'))
        if has_child:
            nodes += ['sub_emitter = NodePath("../Child")', writer.node("Child", True, BASE | CHILD, ' parent="."')]
    path.write_text(writer.text(*nodes))
    return writer.names


def variations(is_gpu, mixtures, seed):
    """Each alone, and then some mixtures."""
    groups = list((BOTH | GPU if is_gpu else BOTH).values())
    yield from (it for group in [*groups, BOTH_ALONE, GPU_ALONE if is_gpu else CPU_ALONE] for it in group)
    draws = random.Random(2 * seed + is_gpu)
    for _ in range(mixtures):
        yield {key: value for group in draws.sample(groups, 5) for key, value in draws.choice(group).items()}


def write_images(folder):
    dot = Image.new("RGBA", (6, 6), (255, 255, 255, 0))
    ImageDraw.Draw(dot).ellipse((0, 0, 5, 5), "white")
    dot.save(folder / "dot.png")
    dot.resize((9, 5)).save(folder / "dot.webp", lossless=True)
    soft = Image.new("RGBA", (12, 12))
    soft.putdata([(160, 160, 160, round(255 * max(0, 1 - math.hypot(i % 12 - 5.5, i // 12 - 5.5) / 6)))
                  for i in range(144)])
    soft.save(folder / "soft.png")
    arrow = Image.new("RGBA", (40, 40), (255, 255, 255, 0))
    ImageDraw.Draw(arrow).polygon([(20, 20), (38, 22), (38, 38)], "white")
    arrow.save(folder / "arrow.png")
    frames = Image.new("RGBA", (16, 16))
    for index, color in enumerate(("red", "lime", "blue", "white")):
        frames.paste(color, (index % 2 * 8, index // 2 * 8, index % 2 * 8 + 8, index // 2 * 8 + 8))
    frames.save(folder / "frames.png")
    (folder / "chip.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="10" height="6" viewBox="0 0 5 3">'
                                     '<path d="M0 0H5L2 3z" fill="#fc4"/></svg>')
