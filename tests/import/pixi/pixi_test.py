"""Imported PixiJS emitters, against closed forms and against statistics of the real library."""
import cmath
import collections
import csv
import json
import math
import statistics
import types
import unittest

from crowd import CORPUS, FIXTURES, STANDARD_ERRORS, TICK_RATE, CrowdTest, corpus_files, needs_corpus

FRAME = 1 / TICK_RATE
RECORDED_RUNS = 200  # Behind each row of expected.tsv.
TEXTURE_WIDTH = 20


def blend(start, end, share):
    return start + (end - start) * share


class Fixtures(CrowdTest):
    def dump(self, name, time, *flags):
        """The particles, oldest first, with `place` and `velocity` as complex numbers."""
        particles = []
        for row in self.rows(FIXTURES / name, time, *flags):
            particle = types.SimpleNamespace(**{key: float(row[key]) for key in row if key != "emitter"})
            particle.place, particle.velocity = complex(particle.x, particle.y), complex(particle.vx, particle.vy)
            particles.append(particle)
        self.assertTrue(particles)
        return sorted(particles, key=lambda particle: -particle.age)

    def assert_angle(self, degrees, expected, delta=0.5):
        self.assertAlmostEqual(math.remainder(degrees - expected, 360), 0, delta=delta, msg=(degrees, expected))

    def assert_color(self, particle, *expected):
        for channel, value in zip("rgba", expected):
            self.assertAlmostEqual(getattr(particle, channel), value, delta=0.02, msg=(channel, particle))

    def assert_uniform(self, values, low, high):
        span = high - low
        self.assertAlmostEqual(min(values), low, delta=0.04 * span)
        self.assertAlmostEqual(max(values), high, delta=0.04 * span)
        self.assertAlmostEqual(statistics.fmean(values), (low + high) / 2,
                               delta=STANDARD_ERRORS * span / math.sqrt(12 * len(values)))

    def test_waves_come_until_the_last_that_fits_the_emitters_life(self):
        ages = [particle.age for particle in self.dump("old_burst.json", 1.5)]
        self.assertEqual(len(ages), 12)
        for age, expected in zip(ages, [1.5] * 6 + [1.1] * 6):
            self.assertAlmostEqual(age, expected, delta=1.01 * FRAME)

    def test_a_burst_fans_out_slows_and_spins(self):
        particles = self.dump("old_burst.json", 1.5)
        for wave in (particles[:6], particles[6:]):
            wave.sort(key=lambda particle: cmath.phase(particle.velocity) % math.tau)
            for index, particle in enumerate(wave):
                age, heading = particle.age, 15 + 50 * index
                travel = cmath.rect(100 * age - 20 * age ** 2, math.radians(heading))
                self.assertAlmostEqual(particle.place, 10 - 20j + travel, delta=1.5)
                self.assert_angle(particle.rotation, heading + 40 * age + 15 * age ** 2)

    def test_start_and_end_values_blend_over_life(self):
        for particle in self.dump("old_burst.json", 1.5, "--texture", FIXTURES / "wide.png"):
            share = particle.age / 2
            self.assertAlmostEqual(particle.width, 8 * blend(1, 3, share), delta=0.1)
            self.assertAlmostEqual(particle.height, 4 * blend(1, 3, share), delta=0.1)
            self.assert_color(particle, 1 - share, blend(128, 64, share) / 255, share, blend(1, 0.2, share))

    def test_a_ring_launches_outward_and_acceleration_overrides_the_speed_curve(self):
        acceleration, radii, headings = -20 + 90j, [], []
        for particle in self.dump("old_ring.json", 1):
            launch = particle.velocity - acceleration * particle.age
            birth = particle.place - launch * particle.age - acceleration * particle.age ** 2 / 2 - (30 + 5j)
            self.assertAlmostEqual(launch, 60 * birth / abs(birth), delta=1)
            if abs(particle.velocity) > 10:
                self.assert_angle(particle.rotation, math.degrees(cmath.phase(particle.velocity)))
            radii.append(abs(birth))
            headings.append(cmath.phase(birth))
        self.assert_uniform(radii, 10, 50)
        self.assert_uniform(headings, -math.pi, math.pi)

    def test_the_pool_limit_the_range_of_lives_and_the_scale_multiplier(self):
        particles = self.dump("old_ring.json", 1, "--texture", FIXTURES / "wide.png")
        self.assertEqual(len(particles), 800)
        self.assert_uniform([particle.life for particle in particles], 2, 3)
        self.assert_uniform([particle.width for particle in particles], 8, 16)

    def test_spawn_chance_thins_the_waves(self):
        self.assertAlmostEqual(len(self.dump("v5_chain.json", 1.5)), 500,
                               delta=STANDARD_ERRORS * math.sqrt(2000 * 0.25 * 0.75))

    def test_births_are_even_along_separate_open_chains(self):
        def distance_along(particle):
            for on_side, distance in ((abs(particle.y) < 0.001 and particle.x >= 0, particle.x),
                                      (abs(particle.x - 100) < 0.001, 100 + particle.y),
                                      (abs(particle.x + 40) < 0.001, 150 + particle.y)):
                if on_side:
                    return distance
            self.fail(f"{particle.place} is on no chain")
        self.assert_uniform([distance_along(particle) for particle in self.dump("v5_chain.json", 1.5)], 0, 200)

    def test_the_ease_remaps_smooth_and_stepped_curves(self):
        for particle in self.dump("v5_chain.json", 1.5):
            start, control, end = (0, 0.1, 0.6) if particle.age < 0.5 else (0.6, 0.9, 1)
            along = 2 * particle.age - (particle.age >= 0.5)
            eased = blend(blend(start, control, along), blend(control, end, along), along)
            self.assertAlmostEqual(particle.width, 8 * blend(1, 3, eased), delta=0.2)
            self.assertAlmostEqual(particle.a, min(eased / 0.25, blend(1, 0.4, (eased - 0.25) / 0.75)), delta=0.03)
            if FRAME < abs(particle.age - 0.5) < 0.5 - FRAME:
                self.assert_color(particle, *((1, 0, 0) if eased < 0.6 else (0, 1, 0)))

    def test_a_path_is_turned_by_the_launch_and_the_sprite_is_not(self):
        for particle in self.dump("v5_path.json", 1.5):
            along = 80 * particle.age - 10 * particle.age ** 2
            self.assertAlmostEqual(particle.place, complex(along, 15 * math.sin(along / 20)) * 1j, delta=1.5)
            self.assert_angle(particle.rotation, 30)

    def test_ordered_textures_take_turns(self):
        sizes = [(particle.width, particle.height) for particle in self.dump("v5_path.json", 1.5)]
        self.assertEqual(sizes, [(8, 4), (2, 6)] * 7)

    def test_a_rectangle_hangs_from_its_corner_and_speed_has_a_limit(self):
        particles = self.dump("v5_rect.json", 0.9)
        for particle in particles:
            self.assertAlmostEqual(particle.velocity, min(50 + 200 * particle.age, 100) * 1j, delta=1)
        fallen = [100 * particle.age - 100 * (0.25 ** 2 - max(0.25 - particle.age, 0) ** 2) for particle in particles]
        self.assert_uniform([particle.x for particle in particles], -10, 70)
        self.assert_uniform([particle.y - fall for particle, fall in zip(particles, fallen)], 20, 50)

    def test_static_looks(self):
        particles = self.dump("v5_rect.json", 0.9)
        self.assert_uniform([particle.height for particle in particles], 3, 9)
        for particle in particles:
            self.assertAlmostEqual(particle.width, particle.height / 3, delta=0.001)
            self.assert_angle(particle.rotation, 90)
            self.assert_color(particle, 0.2, 0.4, 0.8, 0.6)


def recorded_rows():
    """The rows of expected.tsv for each file, without the columns that have no value."""
    lines = (CORPUS / "pixi/expected.tsv").read_text(encoding="utf-8").splitlines()
    rows = collections.defaultdict(list)
    for row in csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t"):
        rows[CORPUS / "pixi" / row.pop("file")].append({key: float(row[key]) for key in row if row[key] != "NA"})
    return rows


@needs_corpus
class Corpus(CrowdTest):
    def compare(self, path, row):
        most_runs = 30 if row["count"] <= 10 else 10  # A small sample also misjudges its own error.
        runs = min(math.ceil(2000 / row["count"]), most_runs) if row["count"] else 1
        ours = self.crowd(path, row["t"], "--texture", self.texture(TEXTURE_WIDTH, 10), runs=runs)
        errors = STANDARD_ERRORS * math.sqrt(1 / runs + 1 / RECORDED_RUNS)
        wave = max(json.loads(path.read_text(encoding="utf-8")).get("particlesPerWave", 1), 1)
        checks = [("count", ours["count"].value, wave + 0.05 * row["count"] + errors * row["count_sd"])]
        if ours.total and row["count"]:
            for axis in "xy":
                allowed = 0.05 * (abs(row["mean_" + axis]) + row["sd_" + axis]) + 1
                for kind in ("mean", "sd"):
                    estimate = ours[f"{kind} {axis}"]
                    checks.append((f"{kind}_{axis}", estimate.value, allowed + errors * estimate.noise))
            for column, value in (("mean_scale", ours["mean width"].value / TEXTURE_WIDTH),
                                  ("mean_alpha", ours["mean a"].value)):
                checks.append((column, value, 0.05 * row[column] + 0.03))
        lines = [f"{column} is {value:.4g}, not {row[column]:.4g} within {tolerance:.3g}"
                 for column, value, tolerance in checks if not abs(value - row[column]) <= tolerance]
        if lines:
            self.fail("\n" + "\n".join(lines))

    def test_every_file(self):
        recorded = recorded_rows()
        self.assertEqual(set(recorded), set(corpus_files("pixi")))
        for path, rows in recorded.items():
            for row in rows:
                with self.subTest(file=str(path.relative_to(CORPUS)), time=row["t"]):
                    self.compare(path, row)


if __name__ == "__main__":
    unittest.main()
