"""Imported libGDX effects, emitter by emitter, against a simulation of libGDX."""
import tomllib
import unittest

from crowd import FIXTURES, TICK_RATE, Crowd, CrowdTest, Particle, corpus_files, needs_corpus
from libgdx_reference import Emitter, Value, read

ASPECT = 0.5  # Of wide.png and of the stand-in texture.
LATEST = 12000  # Milliseconds.
RUNS = 6
RUNS_FOR_SHARED_DRAWS = 15
DRAWN_ONCE_A_CYCLE = ("Delay", "Duration", "Emission", "Life", "Life Offset", "Spawn Width", "Spawn Height")


def shares_draws(sections):
    """Whether one random draw shapes all of a cycle's particles, so that only many runs can average it out."""
    values = [Value(sections[name]) for name in DRAWN_ONCE_A_CYCLE]
    return any(len(set(bounds)) > 1 for value in values if not value.independent for bounds in (value.low, value.high))


def timing(sections):
    """The typical delay, duration and life. A loop is given at least a life in which to settle."""
    delay, duration = (sum(sections[name].bounds("low")) / 2 for name in ("Delay", "Duration"))
    life = max(sum(sections["Life"].bounds(end)) / 2 for end in ("low", "high"))
    return delay, max(duration, life) if sections["Options"].flag("continuous") else duration, life


def ticks_to_compare(emitters):
    """Early, midway, and after the first cycle; and more, until every emitter is seen at work."""
    timings = [timing(sections) for sections in emitters]
    last = min(max(delay + duration + 0.5 * life for delay, duration, life in timings), LATEST)
    times = [0.2 * last, 0.55 * last, last]
    for delay, duration, life in timings:
        if not any(delay + 0.2 * life < time < delay + duration + 0.7 * life for time in times):
            times.append(delay + (duration + life) / 2)
    return sorted({max(round(time * TICK_RATE / 1000), 3) for time in times})


def simulate(sections, ticks, runs, first_seed):
    """For each tick, the crowds of that tick and of its two neighbours."""
    emitters = [Emitter(sections, first_seed + run, ASPECT) for run in range(runs)]
    crowds = {tick: [] for tick in ticks}
    for now in range(1, max(ticks) + 2):
        for emitter in emitters:
            emitter.step()
        for tick in ticks:
            if abs(tick - now) <= 1:
                crowds[tick].append(Crowd([emitter.particles() for emitter in emitters]))
    return crowds


def source_name(name):
    """A looping emitter's first top-up is imported as an emitter of its own."""
    return name.removesuffix(" at the start")


def crowd_of(name, dumps):
    return Crowd([[Particle(*(float(row[field]) for field in Particle._fields))
                   for row in rows if source_name(row["emitter"]) == name] for rows in dumps])


class LibgdxTest(CrowdTest):
    def compare(self, path, *flags, runs=RUNS):
        emitters = read(path)
        self.motes("import", path, "-o", "effect.toml", "--force", *flags)
        imported = tomllib.loads((self.folder / "effect.toml").read_text(encoding="utf-8"))["emitter"]
        names = list(dict.fromkeys(source_name(emitter["name"]) for emitter in imported))
        self.assertEqual(len(names), len(emitters))
        ticks = ticks_to_compare(emitters)
        if any(map(shares_draws, emitters)):
            runs = max(runs, RUNS_FOR_SHARED_DRAWS)
        dumps = {tick: [self.rows("effect.toml", tick / TICK_RATE, seed=seed) for seed in range(runs)]
                 for tick in ticks}
        for index, (name, sections) in enumerate(zip(names, emitters)):
            for tick, references in simulate(sections, ticks, runs, first_seed=index * runs).items():
                with self.subTest(file="/".join(path.parts[-4:]), emitter=name, time=round(tick / TICK_RATE, 3)):
                    self.assert_alike(crowd_of(name, dumps[tick]), references)


class Fixtures(LibgdxTest):
    def compare_changed(self, name, changes):
        text = (FIXTURES / name).read_text()
        for old, new in changes.items():
            self.assertIn(old, text)
            text = text.replace(old, new)
        self.compare(self.folder / self.write(name, text), "--texture", FIXTURES / "wide.png")

    def lives(self, name, emitter, seed):
        rows = self.rows(FIXTURES / name, 0.35, seed=seed)
        return [float(row["life"]) for row in rows if row["emitter"] == emitter]

    def test_the_oldest_layout(self):
        self.compare(FIXTURES / "old_layout.p")

    def test_the_newest_layout(self):
        self.compare(FIXTURES / "new_layout.p", runs=12)

    def test_the_other_edges_of_an_ellipse(self):
        for side in ("bottom", "both"):
            with self.subTest(side=side):
                self.compare_changed("new_layout.p", {"side: top": "side: " + side})

    def test_curves_over_the_cycle_start_again_in_a_loop(self):
        self.compare_changed("new_layout.p", {"continuous: false": "continuous: true"})

    def test_aligned_sprites_follow_a_curve_of_angles(self):
        self.compare_changed("old_layout.p", {"aligned: false": "aligned: true"})

    def test_births_read_the_cycles_curves_at_the_end_of_their_step(self):
        # In a cycle of 30 ms, the first births are already more than halfway along the curve.
        life = "highMax: 900.0\nrelative: false\n"
        flat = "scalingCount: 1\nscaling0: 1.0\ntimelineCount: 1\ntimeline0: 0.0"
        rising = "scalingCount: 2\nscaling0: 0.2\nscaling1: 1.0\ntimelineCount: 2\ntimeline0: 0.0\ntimeline1: 1.0"
        self.compare_changed("old_layout.p", {life + flat: life + rising,
                                              "lowMin: 10.0\nlowMax: 10.0": "lowMin: 30.0\nlowMax: 30.0"})

    def test_a_cycle_shares_one_life(self):
        runs = [self.lives("old_layout.p", "jet", seed) for seed in range(8)]
        for lives in runs:
            self.assertAlmostEqual(min(lives), max(lives), delta=0.001)
        self.assertGreater(max(map(max, runs)) - min(map(min, runs)), 0.1)

    def test_independent_lives_fill_their_range(self):
        lives = [life for seed in range(3) for life in self.lives("new_layout.p", "halo", seed)]
        self.assertAlmostEqual(min(lives), 0.5, delta=0.04)
        self.assertAlmostEqual(max(lives), 1.1, delta=0.04)


@needs_corpus
class Corpus(LibgdxTest):
    def test_every_file(self):
        for path in corpus_files("libgdx"):
            with self.subTest(file=path.name):
                self.compare(path, "--texture", self.texture(16, 8))


if __name__ == "__main__":
    unittest.main()
