"""Imported Godot scenes against the reference simulator: each emitter's count, spread, size and colour over time."""
import collections
import math
import random
import statistics
import unittest

import godot_reference
from crowd import FIXTURES, TICK_RATE, Crowd, CrowdTest, Particle, corpus_files, differences, needs_corpus

SAMPLE = 400  # The number of independent particles wanted from each emitter,
MOST_RUNS = 24  # unless that takes more runs than this.


def runs_for(emitter):
    return min(max(math.ceil(SAMPLE * emitter.trail_length / emitter.amount), 3), MOST_RUNS)


def telling_ticks(emitters):
    """Early in the shortest cycle, late in a usual one, and when even the longest has begun again."""
    cycles = [emitter.lifetime / emitter.speed_scale * TICK_RATE for emitter in emitters]
    return sorted({max(round(tick), 2)
                   for tick in (0.4 * min(cycles), 0.8 * statistics.median(cycles), 1.3 * max(cycles))})


def from_origin(row, emitter):
    """Tolerances grow with distance, so positions are taken from the emitter's own origin."""
    particle = Particle(*(float(row[name]) for name in Particle._fields))
    return particle._replace(x=particle.x - emitter.origin.real, y=particle.y - emitter.origin.imag,
                             width=abs(particle.width), height=abs(particle.height))


class Godot(CrowdTest):
    def rows_by_emitter(self, path, tick, seed):
        found = collections.defaultdict(list)
        for row in self.rows(path, tick / TICK_RATE, seed=seed):
            found[row["emitter"]].append(row)
        return found

    def disagreements(self, emitter, dumps):
        """`dumps` has a list of runs for each tick."""
        generator = random.Random(emitter.name)
        ticks = {tick + lag for tick in dumps for lag in (-1, 0, 1)}
        expected = [emitter.run(ticks, generator) for _ in range(runs_for(emitter))]
        for tick, runs in dumps.items():
            ours = Crowd([[from_origin(row, emitter) for row in run[emitter.name]] for run in runs[:len(expected)]])
            references = [Crowd([run[tick + lag] for run in expected]) for lag in (-1, 0, 1)]
            for line in differences(ours, references, skip=emitter.unknown_quantities()):
                yield f"{emitter.name} at {tick / TICK_RATE:.3f} s: {line}"

    def compare(self, path):
        emitters, sub_emitters = godot_reference.load(path)
        left_out = sub_emitters + [f"{' and '.join(quantities)} of {emitter.name}" for emitter in emitters
                                   if (quantities := emitter.unknown_quantities())]
        if left_out:
            print(f"Not compared in {path.name}: {', '.join(left_out)}")
        dumps = {tick: [self.rows_by_emitter(path, tick, seed) for seed in range(max(map(runs_for, emitters)))]
                 for tick in telling_ticks(emitters)}
        names = {name for runs in dumps.values() for run in runs for name in run}
        self.assertLessEqual(names, {*sub_emitters, *(emitter.name for emitter in emitters)})
        lines = [line for emitter in emitters for line in self.disagreements(emitter, dumps)]
        if lines:
            self.fail("\n" + "\n".join(lines))

    def compare_all(self, paths):
        self.assertTrue(paths)
        for path in paths:
            with self.subTest(str(path)):
                self.compare(path)

    def test_fixtures(self):
        self.compare_all(sorted((FIXTURES / "godot").glob("*.tscn")))

    @needs_corpus
    def test_corpus(self):
        self.compare_all(corpus_files("godot"))


if __name__ == "__main__":
    unittest.main()
