"""Compares an imported effect with its home engine, by the statistics of the live particles over several runs.

    ours = self.crowd(path, time=1, runs=8)
    self.assert_alike(ours, [Crowd(runs_a_frame_early), Crowd(runs_on_time), Crowd(runs_a_frame_late)])
"""
import collections
import csv
import io
import math
import os
import pathlib
import unittest

from PIL import Image

from command import ROOT, CommandTest

FIXTURES = ROOT / "tests/data/import"
CORPUS = pathlib.Path(os.environ["MOTES_CORPUS"]).resolve() if os.environ.get("MOTES_CORPUS") else None
needs_corpus = unittest.skipUnless(CORPUS, "set MOTES_CORPUS to a folder of effects with an EFFECTS.tsv")

TICK_RATE = 60
STANDARD_ERRORS = 4.5  # Thousands of statistics are compared, and chance must not fail any.
STEP_ERROR = 0.03  # The share of a value that the home engine's Euler steps may account for.
FEWEST_PARTICLES = 20  # Smaller samples are compared only by count.
# The differences too small to see, for each measured quantity. `cos` and `sin` are those of the rotation.
UNSEEN = dict(x=0.5, y=0.5, width=0.1, height=0.1, r=0.01, g=0.01, b=0.01, a=0.01, cos=0.02, sin=0.02)

# As in a dump: pixels with y down, degrees clockwise, straight colours from 0 to 1.
Particle = collections.namedtuple("Particle", "x y width height rotation r g b a")
# `noise` is the standard error that a single run would give.
Estimate = collections.namedtuple("Estimate", "value noise")


def corpus_files(*formats):
    """The corpus's effects in those formats: plist, pex, libgdx, pixi or godot."""
    with open(CORPUS / "EFFECTS.tsv", encoding="utf-8") as listing:
        return [CORPUS / row["path"] for row in csv.DictReader(listing, delimiter="\t") if row["format"] in formats]


def pooled_mean(runs):
    """The mean of a list of lists. Its noise allows for a run's values sharing a random draw."""
    total = sum(map(len, runs))
    mean = sum(map(sum, runs)) / total
    independent = sum((value - mean) ** 2 for run in runs for value in run)
    shared = sum((sum(run) - mean * len(run)) ** 2 for run in runs)
    return Estimate(mean, math.sqrt(max(independent, shared) * len(runs)) / total)


class Crowd:
    """The particles at one moment of several runs, given as a list of lists of Particle.

    crowd["count"] is the Estimate of the live count. Each name in UNSEEN has two more, such as crowd["mean x"] and
    crowd["sd x"], unless there are no particles.
    """

    def __init__(self, runs):
        self.runs = len(runs)
        self.total = sum(map(len, runs))
        self.estimates = {"count": pooled_mean([[len(run)] for run in runs])}
        if self.total:
            columns = {name: [[particle[index] for particle in run] for run in runs]
                       for index, name in enumerate(Particle._fields)}
            for wave in (math.cos, math.sin):
                columns[wave.__name__] = [[wave(math.radians(turn)) for turn in run] for run in columns["rotation"]]
            for name in UNSEEN:
                self.measure(name, columns[name])

    def measure(self, name, runs):
        mean = pooled_mean(runs)
        variance = pooled_mean([[(value - mean.value) ** 2 for value in run] for run in runs])
        sd = math.sqrt(variance.value)
        self.estimates["mean " + name] = mean
        self.estimates["sd " + name] = Estimate(sd, variance.noise / (2 * sd) if sd else 0)

    def __getitem__(self, statistic):
        return self.estimates[statistic]


def allowance(statistic, reference, step_error):
    """The difference allowed on top of sampling error."""
    if statistic == "count":
        return step_error * reference["count"].value + 0.5
    quantity = statistic.split()[1]
    size = reference["sd " + quantity].value
    if statistic.startswith("mean"):
        size += abs(reference["mean " + quantity].value)
    return step_error * size + UNSEEN[quantity]


def differences(ours, references, skip=(), step_error=STEP_ERROR):
    """A line for each statistic of `ours` that is outside the range of `references`, crowds of neighbouring frames.

    `skip` holds statistics ("sd a") or quantities ("a") to leave out.
    """
    lines = []
    for statistic, mine in ours.estimates.items():
        if statistic in skip or statistic.split()[-1] in skip:
            continue
        usable = [crowd for crowd in references if statistic == "count" or crowd.total >= FEWEST_PARTICLES]
        if statistic != "count" and (not usable or ours.total < FEWEST_PARTICLES):
            continue
        values = [crowd[statistic].value for crowd in usable]
        noise = max(crowd[statistic].noise for crowd in [ours, *usable])
        tolerance = (STANDARD_ERRORS * noise * math.sqrt(1 / ours.runs + 1 / usable[0].runs)
                     + max(allowance(statistic, crowd, step_error) for crowd in usable))
        if not min(values) - tolerance <= mine.value <= max(values) + tolerance:
            lines.append(f"{statistic} is {mine.value:.4g}, not {min(values):.4g} to {max(values):.4g}"
                         f" within {tolerance:.3g}")
    return lines


class CrowdTest(CommandTest):
    def texture(self, width, height, name="stand_in.png"):
        """Writes a white image for --texture, and returns its path."""
        Image.new("RGBA", (width, height), "white").save(self.folder / name)
        return self.folder / name

    def rows(self, effect, time, *flags, seed=0):
        """The rows of one dump, as dictionaries of text."""
        done = self.motes("dump", effect, "--time", time, "--seed", seed, *flags)
        return list(csv.DictReader(io.StringIO(done.stdout)))

    def particles(self, effect, time, *flags, seed=0):
        return [Particle(*(float(row[name]) for name in Particle._fields))
                for row in self.rows(effect, time, *flags, seed=seed)]

    def crowd(self, effect, time, *flags, runs):
        return Crowd([self.particles(effect, time, *flags, seed=seed) for seed in range(runs)])

    def assert_alike(self, ours, references, **options):
        """Takes the options of `differences`."""
        lines = differences(ours, references, **options)
        if lines:
            self.fail("\n" + "\n".join(lines))
