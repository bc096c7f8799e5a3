"""The docs and the project's own checks."""
import itertools
import re
import shutil
import subprocess
import sys
import unittest

from command import BIN, ROOT, CommandTest

PAGES = [ROOT / "README.md", ROOT / "examples/README.md", *ROOT.glob("docs/*.md")]


class Project(CommandTest):
    def test_the_key_reference_is_current(self):
        made = subprocess.run([BIN / "write_key_reference"], capture_output=True, check=True).stdout
        self.assertTrue(made == (ROOT / "docs/effect-keys.md").read_bytes(), "run `make docs`")

    def test_the_gallery_is_current_and_small(self):
        made = subprocess.run([sys.executable, ROOT / "tools/make_gallery.py"], capture_output=True, check=True).stdout
        self.assertTrue(made == (ROOT / "docs/gallery.md").read_bytes(), "run `make docs`")
        self.assertLess(sum(path.stat().st_size for path in ROOT.glob("docs/images/**/*.*")), 5_000_000)

    def test_the_effects_in_the_docs_are_valid(self):
        texts = []
        for page in PAGES:
            blocks = re.findall(r"```toml\n(.*?)```", page.read_text(), re.S)
            texts += itertools.accumulate(blocks) if page.stem == "making-an-effect" else blocks
        self.assertGreater(len(texts), 1)
        for text in texts:
            self.assertEqual(self.motes("check", self.write("e.toml", text)).stderr, "")

    def test_links_in_the_docs_lead_somewhere(self):
        for page in PAGES:
            for link in re.findall(r'(?:\]\(|src=")([^)#:"]+)[)#"]', page.read_text()):
                self.assertTrue((page.parent / link).exists(), (page, link))

    @unittest.skipUnless(sys.platform == "linux", "reads an ELF library")
    def test_the_c_library_exports_what_its_header_declares_and_the_c_tests_call_it_all(self):
        listing = subprocess.run(["nm", "--dynamic", "--defined-only", BIN.parent / "lib/libmotes_c.so"],
                                 capture_output=True, text=True, check=True).stdout
        exported = {line.split()[-1] for line in listing.splitlines()}
        header = (ROOT / "include/motes/motes.h").read_text()
        self.assertEqual(exported, set(re.findall(r"^MOTES_API .*?(motes_\w+)\(", header, re.M)))
        tests = "".join(path.read_text() for path in ROOT.glob("tests/c/*.c"))
        self.assertEqual(exported - set(re.findall(r"motes_\w+", tests)), set())

    def test_the_include_check_refuses_a_wrong_direction(self):
        for folder in ("include", "src", "adapters", "cli", "examples", "web/engine/wasm"):
            shutil.copytree(ROOT / folder, self.folder / folder)

        def passes():
            return subprocess.run([ROOT / "scripts/check-includes", self.folder], capture_output=True).returncode == 0

        self.assertTrue(passes())
        for folder, header in (("src/sim", '"draw/look.hpp"'), ("src/raster", '"sim/pool.hpp"'),
                               ("src/sim", "<fstream>"), ("src/io", '"sim/pool.hpp"'),
                               ("src/base", '"../sim/pool.hpp"'), ("src/effect", "<fmt/format.h>"),
                               ("cli", '"base/hash.hpp"'), ("include/motes", "<hwy/highway.h>"),
                               ("src/capi", '"base/hash.hpp"'), ("adapters/sdl", '"base/color.hpp"'),
                               ("adapters/opengl", "<SDL.h>"), ("examples", '"sim/pool.hpp"')):
            path = self.folder / self.write(f"{folder}/wrong.hpp", f"#include {header}\n")
            self.assertFalse(passes(), (folder, header))
            path.unlink()


if __name__ == "__main__":
    unittest.main()
