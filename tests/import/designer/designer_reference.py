"""Particle Designer effects as their home engines run them: cocos2d-x for .plist, and Starling for .pex.

Positions and velocities are complex numbers in the home engine's axes until a particle is shown.
"""
import cmath
import collections
import math
import random
from xml.etree import ElementTree

from crowd import TICK_RATE, Particle

STEP = 1 / TICK_RATE
CHANNELS = ("red", "green", "blue", "alpha")
UNFADED_BLENDS = {(1, 1), (1, 772), (772, 1)}  # Additive, with no part for the particle's alpha.


def read_plist(text):
    entries = ElementTree.fromstring(text[:text.index("</plist>")] + "</plist>").find("dict")
    for key, value in zip(entries[::2], entries[1::2]):
        if key.text == "configName":
            yield key.text, bool(value.text)
        elif value.tag in ("true", "false"):
            yield key.text, value.tag == "true"
        elif value.tag in ("real", "integer"):
            yield key.text, value.text


def read_pex(text):
    yield "duration", -1
    for element in ElementTree.fromstring(text):
        for part, value in element.attrib.items():
            if part in ("value", "x", "y", *CHANNELS):
                yield element.tag + part.removesuffix("value"), value


def read(path):
    """The file's numbers by their plist names in lower case. A missing one is 0."""
    reader = read_plist if path.suffix == ".plist" else read_pex
    pairs = reader(path.read_text(encoding="utf-8-sig"))
    return collections.defaultdict(float, {key.lower(): float(value) for key, value in pairs})


def clamp(value):
    return 0 if value < 0 else 1 if value > 1 else value


class Mote:
    """Its motion affects nothing else, so the steps are taken only when it is shown."""

    def __init__(self, engine, life, first_step):
        vary = engine.vary
        self.life, self.age = life, 0
        self.tick = engine.tick
        self.last_tick = self.tick + math.ceil((life - first_step) * TICK_RATE) - 1
        self.orbits = engine.settings["emittertype"] == 1
        self.flip = engine.flip
        self.angle = vary("angle")
        self.position = complex(vary("", "sourcepositionvariancex"), vary("", "sourcepositionvariancey"))
        self.velocity = self.launch = cmath.rect(vary("speed"), math.radians(self.angle))
        self.gravity = complex(engine.settings["gravityx"], engine.settings["gravityy"])
        # Multiplied by the outward direction, this gives both accelerations.
        self.swirl = complex(vary("radialacceleration", "radialaccelvariance"),
                             vary("tangentialacceleration", "tangentialaccelvariance"))
        self.orbit_rate = vary("rotatepersecond")
        # The rest are pairs: the value at birth and at death.
        self.radius = [vary("maxradius"), vary("minradius")]
        self.size = [max(vary(end + "particlesize"), engine.smallest_size) for end in ("start", "finish")]
        self.rotation = [vary("rotationstart"), vary("rotationend")]
        self.color = [[vary(f"{end}color{channel}", f"{end}colorvariance{channel}") for end in ("start", "finish")]
                      for channel in CHANNELS]
        self.advance(first_step, steps=1)

    def advance(self, seconds, steps):
        self.age += seconds * steps
        position, velocity = self.position, self.velocity
        fall, swirl, stride = self.gravity * seconds, self.swirl * seconds, seconds * self.flip
        for _ in range(0 if self.orbits else steps):
            velocity += fall + swirl * position / abs(position) if swirl and position else fall
            position += velocity * stride
        self.position, self.velocity = position, velocity

    def now(self, pair):
        return pair[0] + (pair[1] - pair[0]) * self.age / self.life

    def place(self):
        if not self.orbits:
            return self.position
        point = -cmath.rect(self.now(self.radius), math.radians(self.angle + self.orbit_rate * self.age))
        return complex(point.real, point.imag * self.flip)


class Engine:
    def __init__(self, settings, seed, y_up, aspect):
        """`aspect` is the sprite's height over its width."""
        self.settings, self.y_up, self.aspect = settings.copy(), y_up, aspect
        self.random = random.Random(seed)
        self.capacity = int(settings["maxparticles"])
        self.live = []
        self.tick = self.timer = 0
        self.emitting = True

    def vary(self, name, variance=None):
        return self.settings[name] + self.settings[variance or name + "variance"] * (2 * self.random.random() - 1)

    def remove_dead(self):
        self.live = [mote for mote in self.live if self.tick <= mote.last_tick]

    def show(self, mote):
        mote.advance(STEP, self.tick - mote.tick)
        mote.tick = self.tick
        place, size = mote.place(), mote.now(mote.size)
        *rgb, alpha = (clamp(mote.now(pair)) for pair in mote.color)
        if (self.settings["blendfuncsource"], self.settings["blendfuncdestination"]) in UNFADED_BLENDS:
            alpha = 1
        return Particle(place.real, -place.imag if self.y_up else place.imag, size, size * self.aspect,
                        mote.now(mote.rotation), *rgb, alpha)

    def particles(self):
        return [self.show(mote) for mote in self.live]


class Cocos(Engine):
    smallest_size = 0

    def __init__(self, settings, seed):
        super().__init__(settings, seed, y_up=True, aspect=1)
        self.flip = settings.get("ycoordflipped", 1)
        if settings["configname"]:
            for name in ("maxradius", "minradius", "rotatepersecond"):
                self.settings[name] = int(settings[name])

    def spawn(self):
        life = self.vary("particlelifespan")
        if life <= 0:
            return
        mote = Mote(self, life, STEP)
        mote.color = [[clamp(end) for end in pair] for pair in mote.color]
        if self.settings["finishparticlesize"] == -1:
            mote.size[1] = mote.size[0]
        if self.settings["minradius"] == -1:
            mote.radius[1] = mote.radius[0]
        if self.settings["rotationisdir"] and not mote.orbits:
            # The rate of turning is settled first, and stays.
            heading = -math.degrees(cmath.phase(mote.launch))
            mote.rotation = [heading, heading + mote.rotation[1] - mote.rotation[0]]
        self.live.append(mote)

    def step(self):
        self.tick += 1
        if self.emitting:
            interval = self.settings["particlelifespan"] / self.capacity
            free = self.capacity - len(self.live)
            if free:
                self.timer += STEP
            births = min(free, int(self.timer / interval)) if interval else free
            self.timer -= births * interval
            for _ in range(births):
                self.spawn()
            self.emitting = self.settings["duration"] == -1 or self.tick * STEP <= self.settings["duration"]
        self.remove_dead()


class Starling(Engine):
    smallest_size = 0.1
    flip = 1

    def step(self):
        self.tick += 1
        self.remove_dead()
        if self.emitting:
            self.timer += STEP
            while self.timer > 0:
                life = self.vary("particlelifespan")
                if len(self.live) < self.capacity and life > self.timer:
                    self.live.append(Mote(self, life, self.timer))
                self.timer -= max(self.settings["particlelifespan"], 0.01) / (self.capacity - 1)
            self.emitting = self.settings["duration"] < 0 or self.tick * STEP < self.settings["duration"]
