"""A plain simulator of Godot 3.2 and Godot 4 particles, on CPU and GPU nodes, for the importer to be judged against.

It works in the plane and steps at 60 Hz whatever `fixed_fps` says. Points and vectors are complex numbers. As in an
import, the root's position is dropped, every emitter is switched on, and there is nothing to collide with.
"""
import bisect
import cmath
import functools
import itertools
import math
import struct

from PIL import Image

from crowd import TICK_RATE, Particle
from godot_scene import EMITTER_TYPES, File

WHITE = (1, 1, 1, 1)
FORCES = ("linear_accel", "radial_accel", "tangential_accel", "orbit_velocity", "damping")
LOOKS = ("angle", "angular_velocity", "scale", "hue_variation")
SHAPES = {3: ("point", "surface", "box", "points", "directed", "ring"),
          4: ("point", "volume", "surface", "box", "points", "directed", "ring")}
# Settings that move particles in ways that are not simulated here.
OTHER_MOTION = ("turbulence_enabled", "radial_velocity_min", "radial_velocity_max", "directional_velocity_curve",
                "velocity_limit_curve", "particle_flag_damping_as_friction")
LUMA = (0.299, 0.587, 0.114)
HUE_COS = ((0.701, -0.587, -0.114), (-0.299, 0.413, -0.114), (-0.300, -0.588, 0.886))
HUE_SIN = ((0.168, 0.330, -0.497), (-0.328, 0.035, 0.292), (1.250, -1.050, -0.203))


def lerp(a, b, share):
    return a + (b - a) * share


def unit(vector):
    return vector / abs(vector) if vector else 0


def vector(values):
    return complex(*values[:2])


def stretch(point, factors):
    return complex(point.real * factors.real, point.imag * factors.imag)


def groups(values, size):
    return list(zip(*[iter(values)] * size))


def tinted(color, tint):
    return [a * b for a, b in zip(color, tint)]


def clamped(color):
    return [min(max(channel, 0), 1) for channel in color]


def linear_light(level):
    return level / 12.92 if level < 0.04045 else ((level + 0.055) / 1.055) ** 2.4


def hue_turned(color, turns):
    cos, sin = math.cos(math.tau * turns), math.sin(math.tau * turns)
    return [sum(color[source] * (LUMA[out] + HUE_COS[source][out] * cos + HUE_SIN[source][out] * sin)
                for source in range(3)) for out in range(3)] + [color[3]]


def curve(resource):
    """A Curve or CurveTexture as a function, or None."""
    if resource is None:
        return None
    points = [point[:3] for point in groups(resource.get("curve", resource).get("_data", []), 5)]
    xs = [position[0] for position, _, _ in points]

    def at(x):
        after = bisect.bisect(xs, x)
        if after in (0, len(xs)):
            return points[max(after - 1, 0)][0][1] if points else 0
        ((ax, ay), _, leaving), ((bx, by), arriving, _) = points[after - 1:after + 1]
        t, third = (x - ax) / (bx - ax), (bx - ax) / 3
        s = 1 - t
        return s ** 3 * ay + 3 * s * t * (s * (ay + leaving * third) + t * (by - arriving * third)) + t ** 3 * by
    return at


def gradient(resource, clamp):
    """A Gradient or its texture as a function, or None. Cubic blending is taken as linear."""
    if resource is None:
        return None
    resource = resource.get("gradient", resource)
    colors = groups(resource.get("colors", (0, 0, 0, 1, *WHITE)), 4)
    offsets, colors = zip(*sorted(zip(resource.get("offsets", (0, 1)), colors), key=lambda stop: stop[0]))

    def at(x):
        after = bisect.bisect(offsets, x)
        if after in (0, len(offsets)) or resource.get("interpolation_mode") == 1:
            return colors[max(after - 1, 0)]
        share = (x - offsets[after - 1]) / (offsets[after] - offsets[after - 1])
        return [lerp(a, b, share) for a, b in zip(colors[after - 1], colors[after])]
    return (lambda x: clamped(at(x))) if clamp else at


def opaque_if_hidden(color):
    return (*color[:3], color[3] or 1)


class Emitter:
    def __init__(self, version, lineage):
        """`lineage` is the nodes from the root down to the emitter."""
        self.version, self.node = version, lineage[-1]
        self.name = self.node.attributes["name"]
        self.on_cpu = self.node.type == "CPUParticles2D"
        self.settings = self.node if self.on_cpu else self.node["process_material"]
        self.amount, self.lifetime = int(self.node.get("amount", 8)), self.node.get("lifetime", 1)
        self.speed_scale = self.node.get("speed_scale", 1)
        self.is_local = self.node.get("local_coords", version == 3)
        self.trail_length = int(self.settings.get("trail_divisor", 1))
        self.shape = SHAPES[version][int(self.settings.get("emission_shape", 0))]

        self.origin, self.x_axis, self.y_axis = 0, 1, 1j
        self.modulate = opaque_if_hidden(self.node.get("self_modulate", WHITE))
        for node in lineage:
            if node is not lineage[0]:
                self.origin += self.to_world(vector(node.get("position", (0, 0))))
            turn, scale = cmath.rect(1, node.get("rotation", 0)), vector(node.get("scale", (1, 1)))
            self.x_axis, self.y_axis = self.to_world(turn * scale.real), self.to_world(turn * 1j * scale.imag)
            self.modulate = tinted(self.modulate, opaque_if_hidden(node.get("modulate", WHITE)))

        self.curves = {name: curve(self.settings.get(self.key(name) + "_curve"))
                       for name in (*FORCES, *LOOKS, "initial_velocity", "alpha")}
        self.scale_curves = self.read_scale_curves()
        self.trail_size = curve(self.settings.get("trail_size_modifier"))
        # A GPU node reads its ramps from 8-bit textures.
        self.ramp, self.initial_ramp, self.trail_color = (
            gradient(self.settings.get(key), clamp=not self.on_cpu)
            for key in ("color_ramp", "color_initial_ramp", "trail_color_modifier"))
        self.gravity = self.read_gravity()
        self.cell = self.read_cell()
        self.has_specks = self.version == 4 and "texture" not in self.node and not any(self.scale_curves) and all(
            (self.parameter("scale", 1) or abs)(t / 100) * (abs(self.x_axis) if self.is_local else 1) <= 4
            for t in range(101))

    def key(self, name):
        return "scale_amount" if name == "scale" and self.on_cpu else name

    def flag(self, name):
        return self.settings.get(("flag_" if self.version == 3 else "particle_flag_") + name, False)

    def to_world(self, offset):
        return offset.real * self.x_axis + offset.imag * self.y_axis

    def read_gravity(self):
        if self.on_cpu:
            return vector(self.settings.get("gravity", (0, 98 if self.version == 3 else 980)))
        gravity = vector(self.settings.get("gravity", (0, -9.8)))
        return 98j if gravity == -9.8j and not self.flag("disable_z") else gravity

    def read_scale_curves(self):
        """The curves for width and height, where they are separate."""
        if self.settings.get("split_scale"):
            return [curve(self.settings.get("scale_curve_" + axis)) for axis in "xy"]
        resource = self.settings.get("scale_curve") or {}
        if "curve_x" in resource:
            self.curves["scale"] = None
        return [curve(resource.get("curve_" + axis)) for axis in "xy"]

    def read_cell(self):
        """The size of a sprite at a scale of 1, or None if the texture is not a PNG file."""
        if "texture" not in self.node:
            return 1 + 1j
        if getattr(self.node["texture"], "suffix", None) != ".png":
            return None
        with Image.open(self.node["texture"]) as image:
            size = vector(image.size)
        material = self.node.get("material") or {}
        grid, prefix = (material, "particles_anim_") if material.get("particles_animation") else (self.node, "")
        return stretch(size, complex(1 / grid.get(prefix + "h_frames", 1), 1 / grid.get(prefix + "v_frames", 1)))

    def unknown_quantities(self):
        """Those of a Particle that this simulator cannot tell."""
        return ((["x", "y"] if any(self.settings.get(key) for key in OTHER_MOTION) else [])
                + (["width", "height"] if self.cell is None else []))

    @functools.cache
    def listed(self, kind):
        """The emission "point" or "normal" list."""
        if self.on_cpu:
            return [vector(pair) for pair in groups(self.settings[f"emission_{kind}s"], 2)]
        data = bytes(map(int, self.settings[f"emission_{kind}_texture"]["image"]["data"]["data"]))
        return [vector(pair) for pair in struct.iter_unpack("<2f", data)][:int(self.settings["emission_point_count"])]

    def parameter(self, name, draw):
        """One particle's value, as a function of the share of its life. None if it is always 0."""
        key, over_life, default = self.key(name), self.curves[name], int(name == "scale")
        if self.version == 4:
            low = self.settings.get(key + "_min", default)
            high = self.settings.get(key + "_max", max(low, default))
            value = lerp(min(low, high), high, draw)
            if not value or (name == "hue_variation" and self.on_cpu and not over_life):
                return None
        else:
            value, randomness = self.settings.get(key, default), self.settings.get(key + "_random", 0)
            if name == "scale":
                value = lerp(value, 1, draw * randomness)
            else:
                factor = lerp(1, 2 * draw - 1 if name in ("angular_velocity", "hue_variation") else draw, randomness)
                if over_life:
                    return lambda t: (value + over_life(t)) * factor
                value *= factor
        if not value:
            return None
        return (lambda t: value * over_life(t)) if over_life else (lambda t: value)

    def launch(self, random):
        """A newborn's position and velocity in the node's axes, and the colour of its emission point."""
        get = self.settings.get
        spread = math.radians(get("spread", 45))
        heading = cmath.phase(vector(get("direction", (1, 0)))) + random.uniform(-spread, spread)
        speed = self.parameter("initial_velocity", random.random())
        position, velocity, color = 0, cmath.rect(speed(0) if speed else 0, heading), WHITE
        if self.shape in ("volume", "surface"):
            distance = get("emission_sphere_radius", 1) * (random.random() if self.shape == "volume" else 1)
            if self.shape == "surface" or not self.on_cpu:
                distance *= math.sqrt(1 - random.random() ** 2)
            position = cmath.rect(distance, random.uniform(0, math.tau))
        elif self.shape == "ring":
            squares = get("emission_ring_inner_radius", 0) ** 2, get("emission_ring_radius", 1) ** 2
            position = cmath.rect(math.sqrt(random.uniform(*squares)), random.uniform(0, math.tau))
        elif self.shape == "box":
            extents = get("emission_rect_extents" if self.on_cpu else "emission_box_extents", (1, 1))
            position = stretch(vector(extents), complex(random.uniform(-1, 1), random.uniform(-1, 1)))
        elif self.shape in ("points", "directed"):
            index = random.randrange(len(self.listed("point")))
            position = self.listed("point")[index]
            color = get("emission_colors", [])[4 * index:4 * index + 4] or WHITE
            if self.shape == "directed":
                velocity = velocity.conjugate() * self.listed("normal")[index]
        position = stretch(position, vector(get("emission_shape_scale", (1, 1))))
        return position + vector(get("emission_shape_offset", (0, 0))), velocity, color

    def lives(self, slot, until, random):
        """Yields the number, birth time, life and end of each particle that the slot has up to a time."""
        explosiveness, one_shot = self.node.get("explosiveness", 0), self.node.get("one_shot")
        turns = ((cycle + (slot + self.node.get("randomness", 0) * random.random()) / self.amount * (1 - explosiveness))
                 * self.lifetime for cycle in itertools.count())
        for cycle, (birth, next_turn) in enumerate(itertools.pairwise(turns)):
            if birth > until or (one_shot and cycle):
                return
            while birth < (min(next_turn, self.lifetime) if one_shot else next_turn):
                life = self.lifetime * (1 - self.settings.get("lifetime_randomness", 0) * random.random())
                if random.random() < self.node.get("amount_ratio", 1):
                    yield cycle * self.amount + slot, birth, life, min(birth + life, next_turn)
                # Only a CPU node without explosiveness refills a slot as soon as its particle dies early.
                if not self.on_cpu or explosiveness or life == self.lifetime:
                    break
                birth += life

    def run(self, ticks, random):
        """The live particles at each of the ticks, placed from the emitter's origin."""
        step = self.speed_scale / TICK_RATE
        start = self.node.get("preprocess", 0) * (self.speed_scale if self.version == 3 else 1)
        times = {tick: start + tick * step for tick in sorted(ticks)}
        found = {tick: [] for tick in ticks}
        trail_seeds = {}
        for slot in range(self.amount):
            for number, birth, life, end in self.lives(slot, max(times.values()), random):
                ages = {tick: time - birth for tick, time in times.items() if birth <= time < end}
                if not ages:
                    continue
                draws = random
                if self.trail_length > 1:
                    draws = type(random)(trail_seeds.setdefault(number // self.trail_length, random.random()))
                body = Body(self, number, life, draws)
                for tick, age in ages.items():
                    body.advance(age, step)
                    found[tick].append(body.particle())
        return found


class Body:
    """One particle in flight."""

    def __init__(self, emitter, number, life, random):
        self.emitter, self.age = emitter, 0
        # Godot 3.2 cuts a short life's curves off, where Godot 4 hurries them.
        self.span = emitter.lifetime if emitter.version == 3 else life
        self.position, self.velocity, self.tint = emitter.launch(random)
        if not emitter.is_local:
            self.position, self.velocity = emitter.to_world(self.position), emitter.to_world(self.velocity)
        self.heading = unit(self.velocity) or 1j
        self.forces = [emitter.parameter(name, random.random()) for name in FORCES]
        self.looks = [emitter.parameter(name, random.random()) for name in LOOKS]
        if emitter.initial_ramp:
            self.tint = tinted(self.tint, emitter.initial_ramp(random.random()))
        self.trail_scale = 1
        self.place_in_pixel = (random.random(), random.random()) if emitter.has_specks else None
        if emitter.trail_length > 1:
            place = number % emitter.trail_length / (emitter.trail_length - 1)
            self.trail_scale = emitter.trail_size(place) if emitter.trail_size else 1
            self.tint = tinted(self.tint, emitter.trail_color(place)) if emitter.trail_color else self.tint

    def advance(self, age, step):
        """Moves on to an age in whole steps, but for a shorter first one."""
        linear, radial, tangential, orbit, damping = self.forces
        position, velocity, gravity = self.position, self.velocity, self.emitter.gravity
        steps = math.ceil((age - self.age) / step - 1e-6) if gravity or any(self.forces) else 1
        for left in reversed(range(steps)):
            dt = age - left * step - self.age
            self.age += dt
            t = self.age / self.span
            force = gravity
            if linear:
                force += unit(velocity) * linear(t)
            if radial:
                force += unit(position) * radial(t)
            if tangential:
                force += unit(position) * 1j * tangential(t)
            velocity += force * dt
            if orbit:
                position *= cmath.rect(1, -math.tau * orbit(t) * dt)
            if damping:
                velocity = unit(velocity) * max(0, abs(velocity) - max(0, damping(t)) * dt)
            position += velocity * dt
        self.position, self.velocity, self.heading = position, velocity, unit(velocity) or self.heading

    def color(self, t, hue):
        emitter = self.emitter
        color = emitter.settings.get("color", WHITE)
        if emitter.version == 4 and not emitter.on_cpu:
            color = (*map(linear_light, color[:3]), color[3])
        if emitter.ramp:
            replaces = emitter.version == 3 and not emitter.on_cpu
            color = emitter.ramp(t) if replaces else tinted(color, emitter.ramp(t))
        if emitter.curves["alpha"]:
            color = (*color[:3], color[3] * emitter.curves["alpha"](t))
        color = tinted(hue_turned(color, hue) if hue else color, self.tint)
        if emitter.version == 3 and emitter.on_cpu:
            color = clamped(color)
        return clamped(tinted(color, emitter.modulate))

    def particle(self):
        emitter, t = self.emitter, self.age / self.span
        angle, spin, scale, hue = (look(t) if look else 0 for look in self.looks)
        across = self.heading / 1j if emitter.flag("align_y") else cmath.rect(1, -math.radians(angle + self.age * spin))
        position, down = self.position, across * 1j
        if emitter.is_local:
            position, across, down = map(emitter.to_world, (position, across, down))
        size = (emitter.cell or 0) * max(scale, 0) * self.trail_scale
        size = stretch(size, complex(*(axis(t) if axis else 1 for axis in emitter.scale_curves)))
        sides = abs(size.real * across), abs(size.imag * down)
        if self.place_in_pixel:  # It is as wide as the number of pixel centres that it covers.
            sides = [math.floor(side + place) for side, place in zip(sides, self.place_in_pixel)]
        return Particle(position.real, position.imag, *sides, math.degrees(cmath.phase(across)), *self.color(t, hue))


def load(path):
    """The scene's emitters that emit by themselves, and the names of its sub-emitters."""
    scene = File(path)
    nodes = scene.nodes()
    emitters = [Emitter(scene.version, [nodes[place[:depth]] for depth in range(len(place) + 1)])
                for place, node in nodes.items() if node.type in EMITTER_TYPES]
    children = {emitter.node["sub_emitter"][0].split("/")[-1] for emitter in emitters if "sub_emitter" in emitter.node}
    return [emitter for emitter in emitters if emitter.name not in children], sorted(children)
