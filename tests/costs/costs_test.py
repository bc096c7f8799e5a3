"""Costs follow use. Callgrind counts instructions, so no result depends on how busy the machine is."""
import re
import shutil
import subprocess
import unittest

from command import BIN


def instructions(case, amount):
    done = subprocess.run(["valgrind", "--tool=callgrind", "--toggle-collect=motes::test::counted*",
                           "--callgrind-out-file=/dev/null", BIN / "cost_cases", case, str(amount)],
                          capture_output=True, text=True, check=True)
    return int(re.search(r"Collected : (\d+)", done.stderr)[1])


class Costs(unittest.TestCase):
    def assert_ratio(self, case, amount, other_amount, most):
        self.assertLess(instructions(case, amount) / instructions(case, other_amount), most, case)

    def test_idle_effects_cost_a_frame_nothing_and_a_snapshot_little(self):
        self.assert_ratio("frame", 300, 0, 1.1)
        self.assertLess((instructions("rollback", 300) - instructions("rollback", 0)) / 300, 100)

    def test_a_draw_pays_only_for_what_it_selects(self):
        for case in ("layer", "group", "instance"):
            self.assert_ratio(case, 2000, 0, 1.5)

    def test_a_change_to_a_collider_costs_little_more_among_ten_times_as_many(self):
        self.assert_ratio("collider", 10000, 1000, 2)
        self.assert_ratio("all_colliders", 5000, 500, 15)

    def test_a_particle_at_rest_costs_little_more_than_one_that_falls(self):
        for ground in range(3):
            self.assertLess(instructions("resting", ground) / instructions("falling", ground), 1.5, ground)

    def test_effects_that_share_an_atlas_decode_it_once(self):
        self.assert_ratio("atlas", 10, 1, 3)

    def test_a_load_copies_no_more_of_the_games_images_than_it_shows(self):
        self.assert_ratio("resources", 1024, 8, 1.05)

    def test_a_soft_shape_is_painted_once(self):
        self.assert_ratio("soft_shape", 1, 0, 3)

    def test_a_prewarm_with_few_births_is_far_cheaper_than_playing(self):
        self.assert_ratio("prewarm", 1, 0, 0.4)


if __name__ == "__main__":
    if shutil.which("valgrind"):
        unittest.main()
    else:
        print("SKIPPED: needs Valgrind")
