"""The instruction sets that the command finds on older processors, which QEMU stands in for."""
import platform
import shutil
import subprocess
import unittest

from command import BIN, CommandTest

SETS = {"qemu64": "scalar", "core2duo": "scalar", "Nehalem": "sse4 scalar", "SandyBridge": "sse4 scalar",
        "Haswell": "avx2 sse4 scalar"}
HASH = ["hash", "fire", "--time", "0.5"]


class Processors(CommandTest):
    def test_each_uses_what_it_has_and_gives_the_same_hash(self):
        for processor, sets in SETS.items():
            def emulated(*arguments):
                return subprocess.run(["qemu-x86_64", "-cpu", processor, BIN / "motes", *arguments], check=True,
                                      capture_output=True, text=True).stdout

            self.assertEqual(emulated("--version").splitlines()[-1], "simd: " + sets)
            self.assertEqual(emulated(*HASH), self.motes(*HASH).stdout)


if __name__ == "__main__":
    if platform.machine() == "x86_64" and shutil.which("qemu-x86_64"):
        unittest.main()
    else:
        print("SKIPPED: needs qemu-x86_64, on x86-64")
