"""libGDX's 2D particle emitter. Times are in milliseconds, and y is up until a particle is shown."""
import bisect
import cmath
import math
import random

from crowd import TICK_RATE, Particle

EDGE_ANGLES = {"both": (0, 360), "top": (-179, 0), "bottom": (0, 179)}


class Section(dict):
    """The `key: value` lines under one heading."""

    def flag(self, key):
        return self.get(key, "").lower() == "true"

    def numbers(self, stem):
        return [float(self[f"{stem}{index}"]) for index in range(int(self.get(stem + "Count", 0)))]

    def bounds(self, stem):
        return float(self.get(stem + "Min", 0)), float(self.get(stem + "Max", 0))


def read(path):
    """For each emitter, its sections by name."""
    emitters = []
    for line in map(str.strip, path.read_text(encoding="utf-8").splitlines()):
        if line == "- Delay -":
            emitters.append({"Y Scale": Section(active="false")})
        if line.startswith("- ") and line.endswith(" -"):
            section = emitters[-1]["X Scale" if line == "- Scale -" else line[2:-2]] = Section()
        elif ": " in line and emitters:
            key, value = line.split(": ", 1)
            section[key] = value
    return emitters


def interpolate(times, values, time):
    after = bisect.bisect_right(times, time)
    if after in (0, len(times)):
        return values[-1 if after else 0]
    share = (time - times[after - 1]) / (times[after] - times[after - 1])
    return values[after - 1] + (values[after] - values[after - 1]) * share


class Value:
    """A Range or Scaled block. An inactive one has no numbers, and so gives 0."""

    def __init__(self, section):
        self.active = "active" not in section or section.flag("active")
        self.low, self.high = section.bounds("low"), section.bounds("high")
        self.relative, self.independent = section.flag("relative"), section.flag("independent")
        self.times, self.scaling = section.numbers("timeline") or [0], section.numbers("scaling") or [1]
        self.curved = len(self.times) > 1

    def draw_low(self, chance):
        return chance.uniform(*self.low)

    def draw(self, chance, rounding=float):
        """The value as a function of the share of a life or a cycle."""
        low, high = rounding(self.draw_low(chance)), rounding(chance.uniform(*self.high))
        span = high if self.relative else high - low
        if not self.curved:
            return lambda _: low + span * self.scaling[0]
        return lambda share: low + span * interpolate(self.times, self.scaling, share)


class Mote:
    """Its motion affects nothing else, so the steps are taken only when it is shown."""

    def __init__(self, emitter, life, head_start):
        self.emitter, self.life, self.head_start = emitter, life, head_start
        self.tick = emitter.tick - 1
        self.birth = emitter.clock(self.tick) - head_start
        self.position = None

    def launch(self, spawn_size):
        values, chance = self.emitter.values, self.emitter.random
        self.width, self.height, self.speed, self.angle, self.rotation, self.wind, self.gravity, self.alpha = (
            values[name].draw(chance) for name in
            ("X Scale", "Y Scale", "Velocity", "Angle", "Rotation", "Wind", "Gravity", "Transparency"))
        self.position = complex(values["X Offset"].draw_low(chance), values["Y Offset"].draw_low(chance))
        self.position += self.point_of_shape(*spawn_size)
        if self.head_start:
            self.move(self.head_start / self.life, self.head_start / 1000)

    def point_of_shape(self, width, height):
        shape, chance = self.emitter.sections["Spawn Shape"], self.emitter.random
        if shape["shape"] == "line":
            return chance.random() * complex(width, height)
        if shape["shape"] == "square":
            return complex(width * (chance.random() - 0.5), height * (chance.random() - 0.5))
        if shape["shape"] == "point" or not width or not height:
            return 0
        if shape.flag("edges"):
            angle = chance.uniform(*EDGE_ANGLES[shape["side"]])
            point = cmath.rect(0.5, math.radians(angle))
            if not self.emitter.values["Angle"].curved:
                self.angle = lambda _: angle
        else:
            point = cmath.rect(0.5 * math.sqrt(chance.random()), chance.uniform(0, math.tau))
        return complex(point.real * width, point.imag * height)

    def move(self, share, seconds):
        if self.emitter.values["Velocity"].active:
            travel = cmath.rect(self.speed(share), math.radians(self.angle(share)))
            self.position += (travel + complex(self.wind(share), self.gravity(share))) * seconds

    def show(self, aspect):
        emitter, values = self.emitter, self.emitter.values
        for self.tick in range(self.tick + 1, emitter.tick + 1):
            self.move((emitter.clock(self.tick) - self.birth) / self.life, 1 / TICK_RATE)
        share = (emitter.clock(self.tick) - self.birth) / self.life
        rotation = self.rotation(share)
        if emitter.sections["Options"].flag("aligned") and (values["Rotation"].curved or not values["Angle"].curved):
            rotation += self.angle(share)
        width = self.width(share)
        height = self.height(share) if values["Y Scale"].active else width * aspect
        rgb = (interpolate(values["Tint"].times, channel, share) for channel in emitter.channels)
        return Particle(self.position.real, -self.position.imag, width, height, -rotation, *rgb, self.alpha(share))


class Emitter:
    def __init__(self, sections, seed, aspect):
        """`aspect` is the image's height over its width."""
        self.sections, self.aspect = sections, aspect
        self.random = random.Random(seed)
        self.values = {name: Value(section) for name, section in sections.items()}
        self.values["Transparency"].relative = False
        self.channels = [sections["Tint"].numbers("colors")[channel::3] for channel in range(3)]
        self.fewest, self.most = int(sections["Count"]["min"]), int(sections["Count"]["max"])
        self.live = []
        self.tick = self.owed = 0
        self.started = False
        self.carry = seed % 3 / 3  # Steps last 16, 17 and 17 ms in turn, and a game may start on any of them.
        self.start_cycle()

    def clock(self, tick):
        """The whole milliseconds that have passed after a tick."""
        return int(tick * 1000 / TICK_RATE + self.carry + 1e-6)

    def start_cycle(self):
        self.timer = 0
        self.delay, self.duration = (self.values[name].draw_low(self.random) for name in ("Delay", "Duration"))
        self.cycle = {name: self.values[name].draw(self.random, int) for name in ("Emission", "Life", "Life Offset")}
        self.cycle |= {name: self.values[name].draw(self.random) for name in ("Spawn Width", "Spawn Height")}

    def current(self, name):
        value = self.values[name].draw(self.random, int) if self.values[name].independent else self.cycle[name]
        return value(self.timer / self.duration if self.duration else 1)

    def spawn(self, count):
        for _ in range(min(count, self.most - len(self.live))):
            life = int(self.current("Life"))
            mote = Mote(self, life, head_start=max(min(int(self.current("Life Offset")), life - 1), 0))
            mote.launch((self.current("Spawn Width"), self.current("Spawn Height")))
            self.live.append(mote)

    def emit(self, elapsed):
        if self.delay > 0:
            self.delay -= elapsed
            return
        if not self.started:
            self.started = True
            self.spawn(1)
        if self.timer < self.duration:
            self.timer += elapsed
        elif self.sections["Options"].flag("continuous"):
            self.start_cycle()
        else:
            return
        self.owed += elapsed
        rate = self.current("Emission")
        if rate > 0:
            births, self.owed = divmod(self.owed, 1000 / rate)
            self.spawn(int(births))
        self.spawn(self.fewest - len(self.live))

    def step(self):
        self.tick += 1
        now = self.clock(self.tick)
        self.emit(now - self.clock(self.tick - 1))
        self.live = [mote for mote in self.live if now - mote.birth < mote.life]

    def particles(self):
        return [mote.show(self.aspect) for mote in self.live]
