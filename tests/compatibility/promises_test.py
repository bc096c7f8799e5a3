"""What release 1.0 promised to C programs and command lines. v1/README.md lists the rest."""
import hashlib
import json
import os
import re
import subprocess
import sys
import unittest

from command import BIN, ROOT, CommandTest

FROZEN = ROOT / "tests/v1"


def declarations(folder):
    return re.sub(r"/\*.*?\*/", "", (folder / "include/motes/motes.h").read_text(), flags=re.S)


def fields_of(header):
    """Each field of each struct, as (struct, field)."""
    for struct, body in re.findall(r"typedef struct (\w+) +\{(.*?)\}", header, re.S):
        for name in re.findall(r"(\w+)(?:\[\d+\])?[,;]", re.sub(r"\(\*(\w+)\)\(.*?\)", r"\1", body)):
            yield struct, name


class Promises(CommandTest):
    def test_nothing_frozen_has_changed(self):
        sums = {name: value for value, name in map(str.split, (FROZEN / "SHA256SUMS").read_text().splitlines())}
        files = [path for path in FROZEN.rglob("*") if path.is_file() and path.name not in ("SHA256SUMS", "README.md")]
        self.assertEqual({path.relative_to(FROZEN).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
                          for path in files}, sums)

    def test_the_command_lines_work(self):
        done = subprocess.run(["sh", FROZEN / "programs/commands.sh", FROZEN], cwd=self.folder, capture_output=True,
                              text=True, env={**os.environ, "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"})
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr[-2000:])

    @unittest.skipUnless(sys.platform == "linux", "reads an ELF library")
    def test_the_c_library_has_its_name_and_its_symbols(self):
        library = BIN.parent / "lib/libmotes_c.so.1"
        listing = subprocess.check_output(["nm", "-Dj", "--defined-only", library], text=True)
        self.assertEqual(set((FROZEN / "symbols.txt").read_text().split()) - set(listing.split()), set())

    def numbers_in(self, folder):
        """What the compiler makes of that header's constants, sizes and offsets."""
        header = declarations(folder)
        fields = list(fields_of(header))
        terms = [*re.findall(r"MOTES_\w+", " ".join(re.findall(r"enum \{(.*?)\}", header, re.S))),
                 *{f"sizeof({struct})" for struct, _ in fields},
                 *(f"offsetof({struct}, {field})" for struct, field in fields),
                 *(f"sizeof((({struct}*)0)->{field})" for struct, field in fields)]
        self.write("numbers.c", "#include <motes/motes.h>\n#include <stdio.h>\nint main(void) {\n"
                   + "".join(f'printf("%d\\n", (int){term});\n' for term in terms) + "}")
        subprocess.run(["cc", "-I", folder / "include", "numbers.c"], cwd=self.folder, check=True)
        return dict(zip(terms, map(int, subprocess.check_output(self.folder / "a.out").split())))

    def test_c_constants_and_fields_stay_where_they_were_and_new_fields_lie_past_the_old_end(self):
        then, now = self.numbers_in(FROZEN), self.numbers_in(ROOT)
        self.assertGreater(len(then), 500)
        final = {f"sizeof(motes_{name})" for name in ("color", "region", "bounds", "param", "vertex")}
        for term, value in then.items():
            may_grow = term.startswith("sizeof(motes_") and term not in final
            self.assertTrue(now[term] >= value if may_grow else now[term] == value, term)
        for struct, field in set(fields_of(declarations(ROOT))) - set(fields_of(declarations(FROZEN))):
            self.assertGreaterEqual(now[f"offsetof({struct}, {field})"], then.get(f"sizeof({struct})", 0), field)

    def test_the_release_has_one_number(self):
        release = self.motes("--version").stdout.split()[1]
        self.assertIn(f"project(motes VERSION {release} ", (ROOT / "CMakeLists.txt").read_text())
        self.assertEqual(json.loads((ROOT / "web/engine/package.json").read_text())["version"], release)
        self.assertEqual(".".join(re.findall(r"MOTES_VERSION_\w+ (\d+)", declarations(ROOT))), release)

    def test_every_key_flag_and_c_function_of_today_is_pinned(self):
        def pinned(name):
            return " ".join(path.read_text() for path in ROOT.glob(f"tests/v*/{name}"))

        page = (ROOT / "docs/reference/effect-keys.md").read_text()
        in_emitter, at_top = page.replace("[]", "").split("## At the top")
        keys = {*(f"emitter.{key}" for key in re.findall(r"^\| `([\w.]+)`", in_emitter, re.M)),
                *re.findall(r"^\| `([\w.]+)`", at_top, re.M)}
        self.assertEqual(keys - set(pinned("keys.txt").split()), set())
        helps = "".join(self.motes(name, "--help").stdout for name in ("new", "render", "import", "bench"))
        flags = set(re.findall(r"--[\w-]+", helps)) - {"--help"}
        self.assertEqual(flags - set(re.findall(r"--[\w-]+", pinned("programs/commands.sh"))), set())
        functions = set(re.findall(r"^MOTES_API .*?(motes_\w+)\(", declarations(ROOT), re.M))
        self.assertEqual(functions - set(pinned("symbols.txt").split()), set())
        self.assertEqual(functions - set(re.findall(r"motes_\w+", pinned("programs/*.c"))), set())


if __name__ == "__main__":
    unittest.main()
