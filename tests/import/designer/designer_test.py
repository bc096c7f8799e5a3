"""Imported .plist and .pex effects, against simulations of cocos2d-x and Starling."""
import math
import re
import unittest

from crowd import FIXTURES, TICK_RATE, Crowd, CrowdTest, corpus_files, needs_corpus
from designer_reference import Cocos, Starling, read

ASPECT = 0.5  # Of wide.png and of the stand-in texture.
LATEST, LATEST_FOR_SMALL_POOLS = 6, 30  # Seconds.
FEWEST_RUNS, MOST_RUNS = 3, 8


def ticks_to_compare(settings):
    """Early, with the pool filling, and then after emission has ended or settled."""
    longest = settings["particlelifespan"] + abs(settings["particlelifespanvariance"])
    duration = settings["duration"]
    last = duration + 0.5 * longest if duration > 0 else 1.5 * longest
    last = min(last, LATEST if settings["maxparticles"] > 200 else LATEST_FOR_SMALL_POOLS)
    return sorted({max(round(last * share * TICK_RATE), 3) for share in (0.15, 0.5, 1)})


def readings(settings):
    """Rounding decides whether a duration of whole frames emits for one more, so such a file is read both ways."""
    frames = settings["duration"] * TICK_RATE
    if frames > 0 and abs(frames - round(frames)) < 1e-3:
        return [settings | {"duration": (round(frames) + nudge) / TICK_RATE} for nudge in (-0.01, 0.01)]
    return [settings]


def simulate(engines, ticks):
    """For each tick, the crowds of that tick and of its two neighbours."""
    crowds = {tick: [] for tick in ticks}
    for now in range(1, max(ticks) + 2):
        for engine in engines:
            engine.step()
        for tick in ticks:
            if abs(tick - now) <= 1:
                crowds[tick].append(Crowd([engine.particles() for engine in engines]))
    return crowds


class DesignerTest(CrowdTest):
    def compare(self, path, *flags, sample=2000):
        """`sample` is roughly how many particles to pool."""
        settings = read(path)
        ticks = ticks_to_compare(settings)
        runs = min(max(math.ceil(sample / settings["maxparticles"]), FEWEST_RUNS), MOST_RUNS)

        def engine(reading, seed):
            if path.suffix == ".plist":
                return Cocos(reading, seed)
            return Starling(reading, seed, "--pex-y-up" in flags, ASPECT)

        homes = [simulate([engine(reading, seed) for seed in range(runs)], ticks) for reading in readings(settings)]
        for tick in ticks:
            with self.subTest(file="/".join(path.parts[-5:]), time=round(tick / TICK_RATE, 3)):
                ours = self.crowd(path, tick / TICK_RATE, *flags, runs=runs)
                references = [crowd for home in homes for crowd in home[tick]]
                # cocos2d stops its timer while the pool is full, and so settles one short of that.
                is_full = path.suffix == ".plist" and ours["count"].value == settings["maxparticles"]
                one_short = is_full and any(crowd["count"].value == ours["count"].value - 1 for crowd in references)
                self.assert_alike(ours, references, skip=["count"] if one_short else [])


class Fixtures(DesignerTest):
    def compare_changed(self, name, **changes):
        text = (FIXTURES / name).read_text()
        for key, value in changes.items():
            text, found = re.subn(rf'(<key>{key}</key><\w+>|<{key} value=")[^<"]*', rf"\g<1>{value}", text)
            self.assertEqual(found, 1, key)
        self.compare(self.folder / self.write(name, text), "--texture", FIXTURES / "wide.png")

    def test_cocos_gravity_mode(self):
        self.compare(FIXTURES / "fountain.plist")

    def test_cocos_radius_mode(self):
        self.compare(FIXTURES / "orbit.plist")

    def test_a_final_radius_of_minus_one_keeps_the_first(self):
        self.compare_changed("orbit.plist", minRadius=-1)

    def test_flipping_reverses_both_axes_in_gravity_mode(self):
        self.compare_changed("fountain.plist", yCoordFlipped=-1)

    def test_flipping_reverses_only_y_in_radius_mode(self):
        self.compare_changed("orbit.plist", yCoordFlipped=-1)

    def test_a_lifespan_of_zero_is_a_burst_and_sprites_can_face_their_launch(self):
        self.compare(FIXTURES / "burst.plist")

    def test_a_lifespan_of_zero_keeps_the_pool_full_while_it_emits(self):
        self.compare_changed("burst.plist", duration=0.61)

    def test_a_negative_duration_other_than_minus_one_emits_once_in_cocos(self):
        self.compare_changed("burst.plist", duration=-0.2)

    def test_starling_gravity_mode(self):
        self.compare(FIXTURES / "smoke.pex")

    def test_starling_with_y_up(self):
        self.compare(FIXTURES / "smoke.pex", "--pex-y-up")

    def test_starling_radius_mode_for_a_while(self):
        self.compare_changed("smoke.pex", emitterType=1, duration=0.81)

    def test_starling_with_a_lifespan_of_zero(self):
        self.compare_changed("smoke.pex", particleLifeSpan=0)


@needs_corpus
class Corpus(DesignerTest):
    def test_every_plist(self):
        for path in corpus_files("plist"):
            self.compare(path, sample=700)

    def test_every_pex(self):
        for path in corpus_files("pex"):
            self.compare(path, "--texture", self.texture(16, 8), sample=700)


if __name__ == "__main__":
    unittest.main()
