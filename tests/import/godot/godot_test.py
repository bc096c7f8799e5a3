"""Imported Godot scenes against the reference simulator: each emitter's count, spread, size and colour over time."""
import collections
import math
import random
import re
import statistics
import tomllib
import unittest

import godot_reference
from crowd import FIXTURES, TICK_RATE, Crowd, CrowdTest, Particle, corpus_files, differences, needs_corpus
from godot_scene import without_autoplay

SAMPLE = 600  # The number of independent particles wanted from each emitter,
MOST_RUNS = 40  # unless that takes more runs than this,
MOST_EMITTERS = 250  # or more copies than fit in an effect.


def runs_for(emitters):
    most = min(MOST_RUNS, MOST_EMITTERS // len(emitters))
    return {emitter.name: min(max(math.ceil(SAMPLE * emitter.trail_length / emitter.amount), 3), most)
            for emitter in emitters}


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
    def import_runs(self, path, runs, sub_emitters):
        """Imports a scene and repeats each emitter under other names. A name seeds it, so one dump holds many runs."""
        self.motes("import", path, "-o", "once.toml", "--force")
        head, *tables = (self.folder / "once.toml").read_text(encoding="utf-8").split("\n[[emitter]]\n")
        tables = {re.search('^name = "(.*)"', table, re.M)[1]: table for table in tables}
        self.assertCountEqual(tables, [*runs, *sub_emitters])
        copies = [tables[name].replace('name = "', f'name = "{run} ', 1)
                  for name, count in runs.items() for run in range(count)]
        return self.write("runs.toml", "\n[[emitter]]\n".join([head, *copies, *map(tables.get, sub_emitters)]))

    def rows_by_emitter(self, effect, tick):
        found = collections.defaultdict(list)
        for row in self.rows(effect, tick / TICK_RATE):
            found[row["emitter"]].append(row)
        return found

    def disagreements(self, emitter, runs, dumps):
        generator = random.Random(emitter.name)
        ticks = {tick + lag for tick in dumps for lag in (-1, 0, 1)}
        expected = [emitter.run(ticks, generator) for _ in range(runs)]
        for tick, dump in dumps.items():
            ours = Crowd([[from_origin(row, emitter) for row in dump[f"{run} {emitter.name}"]]
                          for run in range(runs)])
            references = [Crowd([run[tick + lag] for run in expected]) for lag in (-1, 0, 1)]
            for line in differences(ours, references, skip=emitter.unknown_quantities()):
                yield f"{emitter.name} at {tick / TICK_RATE:.3f} s: {line}"

    def compare(self, path):
        emitters, sub_emitters = godot_reference.load(path)
        left_out = sub_emitters + [f"{' and '.join(quantities)} of {emitter.name}" for emitter in emitters
                                   if (quantities := emitter.unknown_quantities())]
        if left_out:
            print(f"Not compared in {path.name}: {', '.join(left_out)}")
        runs = runs_for(emitters)
        effect = self.import_runs(without_autoplay(path, self.folder), runs, sub_emitters)
        dumps = {tick: self.rows_by_emitter(effect, tick) for tick in telling_ticks(emitters)}
        lines = [line for emitter in emitters for line in self.disagreements(emitter, runs[emitter.name], dumps)]
        if lines:
            self.fail("\n" + "\n".join(lines))

    def compare_all(self, paths):
        self.assertTrue(paths)
        for path in paths:
            with self.subTest(str(path)):
                self.compare(path)

    def test_fixtures(self):
        self.compare_all(sorted((FIXTURES / "godot").glob("*.tscn")))

    def test_the_particles_of_a_trail_share_their_damping(self):
        self.write("a.tscn", """[gd_scene format=2]
[sub_resource type="ParticlesMaterial" id=1]
trail_divisor = 4
flag_disable_z = true
gravity = Vector3( 0, 0, 0 )
spread = 0.0
initial_velocity = 100.0
damping = 200.0
damping_random = 0.5
[node name="Trails" type="Particles2D"]
lifetime = 4.0
process_material = SubResource( 1 )
""")
        stops = [float(row["x"]) for row in self.rows("a.tscn", 3) if int(row["id"]) < 4]
        self.assertEqual(len(stops), 4)
        self.assertTrue(25 <= stops[0] <= 50, stops)  # speed² / (2 × damping)
        self.assertAlmostEqual(min(stops), max(stops), delta=0.01)

    def switched(self, times, values, animation="", node="", autoplay="go", library=""):
        """The timing of a Godot 4 emitter that an animation switches, and the warnings."""
        self.write("a.tscn", f"""[gd_scene format=3]
[sub_resource type="Animation" id="a"]
{animation}
tracks/0/path = NodePath("Sparks:emitting")
tracks/0/keys = {{ "times": PackedFloat32Array({times}), "update": 1, "values": [{values}] }}
[sub_resource type="AnimationLibrary" id="b"]
_data = {{ &"go": SubResource("a") }}
[node name="Root" type="Node2D"]
[node name="Sparks" type="CPUParticles2D" parent="."]
emitting = false
{node}
[node name="Player" type="AnimationPlayer" parent="."]
{library or 'libraries = { "": SubResource("b") }'}
autoplay = &"{autoplay}"
""")
        warnings = self.motes("import", "a.tscn", "--force").stderr
        emitter = tomllib.loads((self.folder / "a.toml").read_text(encoding="utf-8"))["emitter"][0]
        return emitter.get("delay", 0), emitter.get("duration"), warnings

    def test_each_way_to_list_godot_4s_animations_is_followed(self):
        for how in ({}, {"library": 'libraries/ = SubResource("b")'},
                    {"library": 'libraries/fx = SubResource("b")', "autoplay": "fx/go"}):
            self.assertEqual(self.switched("0, 0.5, 2", "false, true, false", **how), (0.5, 1.5, ""))

    def test_a_switch_that_cannot_be_followed_gets_a_warning(self):
        for times, values, how in (("1, 2, 3", "true, false, true", {}), ("1", "false", {}), ("1, 2", "true", {}),
                                   ("1", "true", {"animation": "loop_mode = 1"}), ("1", "true", {"autoplay": ""}),
                                   ("0, 3", "true, false", {"node": "explosiveness = 0.5"})):
            delay, _, warnings = self.switched(times, values, **how)
            self.assertEqual(delay, 0)
            self.assertIn("Sparks: the animation that switches it", warnings)

    @needs_corpus
    def test_corpus(self):
        self.compare_all(corpus_files("godot"))


if __name__ == "__main__":
    unittest.main()
