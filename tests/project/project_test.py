"""The docs and the project's own checks."""
import itertools
import os
import re
import shlex
import shutil
import subprocess
import sys
import unittest
import unittest.mock

from command import BIN, ROOT, CommandTest, blocks_of

PAGES = [ROOT / "README.md", ROOT / "examples/README.md", *ROOT.glob("docs/**/*.md")]

# How many blocks there are besides effect files and those that the C and C++ tests include.
SNIPPETS_RUN_ELSEWHERE = {
    ("README", "sh"): 1,  # .ci/run
    ("README", "cmake"): 1, ("README", "cpp"): 1, ("first-effect", "cmake"): 1,  # subproject_test.py
    ("baking", "sh"): 1, ("importing", "sh"): 1, ("command-line", "sh"): 1,  # Here.
    ("materials", "glsl"): 2,  # opengl_host.cpp and love_test.py
    ("baking", "js"): 2,  # engines_test.py
    ("c-api", "sh"): 1, ("packages", "sh"): 2,  # installed_test.py and package_test.py
    ("love", "lua"): 3,  # love_test.py
    ("godot", "gdscript"): 2,  # addon_test.py
    ("javascript", "sh"): 1, ("javascript", "js"): 5,  # package.spec.ts and page.spec.ts, in web/tests
    ("pixi", "js"): 4, ("phaser", "js"): 4,  # web/tests/bundlers.spec.ts
    ("editor", "sh"): 1,  # web/playwright.config.ts serves it in the same way.
}

# Of a function, outside any class.
DECLARATION = r"^(?!static_assert|HWY_|inline )[\w[][^(;{=\n]*?\b(\w+)\((?:[^{;]|= {})*\);"


def misplaced_definitions(files):
    """The functions and classes of the headers that are not defined in the source of the same name."""
    found, homes = [], {}
    for header, text in files.items():
        if not header.endswith(".hpp"):
            continue
        source = re.sub(r"(-inl)?[.]hpp$", ".cpp", header)
        for name in re.findall(DECLARATION, text, re.M):
            if not re.search(rf"^\S.*\b{name}\(", files.get(source, ""), re.M):
                found.append((header, name))
        for name in re.findall(r"^(?:class|struct) (\w+)[^;]*$", text, re.M):
            homes.setdefault(name, set()).add(source)  # Two namespaces may each have a class of one name.
    for path, text in files.items():
        owners = set(re.findall(r"^(?:[\w:].*?[ *&])?(\w+)::~?\w+\(", text, re.M))
        found += [(path, name) for name in sorted(owners) if path not in homes.get(name, {path})]
    return found


class Project(CommandTest):
    def test_the_key_reference_is_current(self):
        made = subprocess.run([BIN / "write_key_reference"], capture_output=True, check=True).stdout
        self.assertTrue(made == (ROOT / "docs/reference/effect-keys.md").read_bytes(), "run `make docs`")

    def test_the_gallery_is_current_and_small(self):
        made = subprocess.run([sys.executable, ROOT / "tools/make_gallery.py"], capture_output=True, check=True).stdout
        self.assertTrue(made == (ROOT / "docs/reference/gallery.md").read_bytes(), "run `make docs`")
        self.assertLess(sum(path.stat().st_size for path in ROOT.glob("docs/images/**/*.*")), 5_000_000)

    def test_the_effects_in_the_docs_are_valid(self):
        texts = []
        for page in PAGES:
            blocks = blocks_of(page, "toml")
            texts += itertools.accumulate(blocks) if page.stem == "making-an-effect" else blocks
        self.assertGreater(len(texts), 1)
        for text in texts:
            self.assertEqual(self.motes("check", self.write("e.toml", text)).stderr, "")

    def test_the_motes_commands_in_the_docs_work(self):
        shutil.copy(ROOT / "tests/data/palettes/gimp.gpl", self.folder / "my.gpl")
        shutil.copy(ROOT / "tests/data/import/smoke.pex", self.folder / "fire.pex")
        lines = [shlex.split(line, comments=True) for page in PAGES for block in blocks_of(page, "sh")
                 for line in block.splitlines() if line.startswith("motes ")]
        self.assertGreater(len(lines), 5)
        with unittest.mock.patch.dict(os.environ, SDL_VIDEODRIVER="dummy"):
            for _, command, *arguments in lines:
                self.motes(command, *arguments, *(["--seconds", 0.1] if command == "play" else []))

    def test_no_snippet_is_without_a_test(self):
        found = {(page.stem, language): len(blocks_of(page, language)) for page in PAGES
                 for language in set(re.findall(r"^```(\w+)", page.read_text(), re.M)) - {"toml"}}
        included = "".join(path.read_text() for path in ROOT.glob("tests/**/*.c*"))
        for (stem, language), count in found.items():
            if (stem, language) in SNIPPETS_RUN_ELSEWHERE:
                self.assertEqual(count, SNIPPETS_RUN_ELSEWHERE[stem, language], (stem, language))
            else:
                self.assertTrue(language in ("c", "cpp") and f"{stem}_{count}.inc" in included, (stem, language))

    def test_links_in_the_docs_lead_somewhere(self):
        for page in PAGES:
            for link, anchor in re.findall(r'(?:\]\(|src=")([^)#:"]*)#?([^):"]*)[)"]', page.read_text()):
                target = page.parent / link if link else page
                self.assertTrue(target.exists(), (page, link))
                headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M) if anchor else [""]
                self.assertIn(anchor, [re.sub(r"[^\w -]", "", it).replace(" ", "-") for it in headings], page)

    def test_the_source_files_that_the_architecture_names_are_there(self):
        page = (ROOT / "docs/architecture.md").read_text() + (ROOT / "docs/contributing/extending.md").read_text()
        names = re.findall(r"`(\w[\w/-]*\.(?:[ch]pp|py|cmake|ts|toml))`", page)
        folders = ("include", "src", "adapters", "cli", "cmake", "tests", "web/editor/src", "web/engine/src")
        files = [path.as_posix() for folder in folders for path in (ROOT / folder).rglob("*")]
        self.assertEqual([name for name in names if not any(it.endswith("/" + name) for it in files)], [])

    def test_each_internal_header_leads_to_its_source(self):
        sources = {path.relative_to(ROOT).as_posix(): path.read_text() for path in ROOT.glob("src/**/*.[ch]pp")}
        self.assertEqual(misplaced_definitions(sources), [])
        wrong = {"a.hpp": "struct A {\n    void f();\n};\nvoid g(int);\n", "b.cpp": "void A::f() {}\nvoid g(int) {}\n"}
        self.assertEqual(misplaced_definitions(wrong), [("a.hpp", "g"), ("b.cpp", "A")])

    @unittest.skipUnless(sys.platform == "linux", "reads an ELF library")
    def test_the_c_library_exports_what_its_header_declares_and_the_c_tests_call_it_all(self):
        tests = "".join(path.read_text() for folder in ("capi/c", "v1.1/programs")
                        for path in (ROOT / "tests" / folder).glob("*.c"))
        for library, *names in (("libmotes_c.so", "motes.h", "renderer.h"), ("libmotes_c_import.so", "import.h")):
            listing = subprocess.run(["nm", "--dynamic", "--defined-only", BIN.parent / "lib" / library],
                                     capture_output=True, text=True, check=True).stdout
            exported = {line.split()[-1] for line in listing.splitlines()}
            header = "".join((ROOT / "include/motes" / name).read_text() for name in names)
            self.assertEqual(exported, set(re.findall(r"^MOTES_API .*?(motes_\w+)\(", header, re.M)))
            self.assertEqual(exported - set(re.findall(r"motes_\w+", tests)), set())

    def test_the_include_check_refuses_a_wrong_direction(self):
        for folder in ("include", "src", "adapters", "cli", "examples", "web/engine/wasm"):
            shutil.copytree(ROOT / folder, self.folder / folder)

        def passes():
            return subprocess.run([ROOT / "scripts/check-includes", self.folder], capture_output=True).returncode == 0

        self.assertTrue(passes())
        for folder, header in (("src/sim", '"draw/marks.hpp"'), ("src/raster", '"sim/storage/pool.hpp"'),
                               ("src/sim", "<fstream>"), ("src/io", '"sim/storage/pool.hpp"'),
                               ("src/base", '"../sim/pool.hpp"'), ("src/effect", "<fmt/format.h>"),
                               ("src/effect/sprites", '"compile/program.hpp"'), ("src/vm", '"sim/storage/pool.hpp"'),
                               ("cli", '"base/hash.hpp"'), ("include/motes", "<hwy/highway.h>"),
                               ("src/capi", '"base/hash.hpp"'), ("adapters/sdl", '"base/color.hpp"'),
                               ("adapters/opengl", "<SDL.h>"), ("examples", '"sim/storage/pool.hpp"')):
            path = self.folder / self.write(f"{folder}/wrong.hpp", f"#include {header}\n")
            self.assertFalse(passes(), (folder, header))
            path.unlink()


if __name__ == "__main__":
    unittest.main()
