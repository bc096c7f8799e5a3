"""Names that look the same and are not, checked with Python's own Unicode tables."""
import json
import subprocess
import sys
import unicodedata
import unittest

from PIL import Image

from command import ROOT, CommandTest

COMPOSED, PARTED = "\u00e9clat", "e\u0301clat"
NORMALISATION = "the Unicode normalisation differs: that has U+00E9 where this has U+0065 U+0301"
# As it is defined, as it is then written, and what the message must say.
PAIRS = [(COMPOSED, PARTED, NORMALISATION),
         (PARTED, COMPOSED, "that has U+0065 U+0301 where this has U+00E9"),
         ("\ubd88\uaf43", "\u1107\u116e\u11af\u1101\u1169\u11be", "U+BD88 where this has U+1107 U+116E U+11AF"),
         ("\u304c", "\u304b\u3099", "normalisation"),
         ("vi\u1ec7t", "vie\u0302\u0323t", "normalisation"),
         ("core", "\u0441\u043e\u0072\u0435", "only look alike: that has U+0063 where this has U+0441"),
         ("a-b", "a\u2013b", "U+2013"),
         ("fx", "\uff46\uff58", "U+FF46"),
         ("spark", "spark\u200b", "invisible Unicode character parts them: that has nothing where this has U+200B")]
EMITTER = "[[emitter]]\nrate = 9\n"


class Lookalikes(CommandTest):
    def refusal(self, text):
        return self.motes("check", self.write("e.toml", text), status=1).stderr

    def test_each_kind_of_name_in_a_file(self):
        crowd = "".join(f"{EMITTER}name = 'other{n}'\n" for n in range(20))
        for defined, written, cause in PAIRS:
            for text in (f"{EMITTER}spawn = [{{ emitter = '{written}' }}]\n[[emitter]]\nname = '{defined}'\n{crowd}",
                         f"{EMITTER}like = '{written}'\n{EMITTER}name = '{defined}'",
                         f"[params]\n'{defined}' = 1\n{EMITTER}speed = '${written}'",
                         f"[params]\n'{defined}' = '#fff'\n{EMITTER}color = '${written}'",
                         *(f"[[sprite]]\nname = '{defined}{end}'\nimage = 'glow'\n"
                           f"{EMITTER}draw = 'sprite'\nsprite = '{written}{end}'" for end in ("", ".1"))):
                self.assertIn(cause, self.refusal(text), ascii(text))

    def test_keys_choices_and_what_the_command_is_given(self):
        self.assertIn("U+0435", self.refusal(EMITTER + "'sp\u0435ed' = 1"))
        self.assertIn("U+0430", self.refusal(EMITTER + "blend = '\u0430dd'"))
        self.assertIn("U+043E", self.motes("new", "t\u043erch", status=1).stderr)
        self.write("e.toml", f"[params]\n'{COMPOSED}' = 1\n{EMITTER}speed = '${COMPOSED}'")
        self.assertIn(NORMALISATION, self.motes("hash", "e.toml", "--time", 0, "--set", PARTED + "=2", status=1).stderr)

    def test_a_disguised_character_outside_quotes(self):
        for line, code in (("life = 1\u200b", "U+200B"), ("life \uff1d 1", "U+FF1D"), ("life =\u30001", "U+3000")):
            self.assertIn("where this has " + code, self.refusal(EMITTER + line))

    def test_a_plain_slip_gets_a_plain_message(self):
        said = self.refusal(f"{EMITTER}like = '\u00e9calt'\n{EMITTER}name = '{COMPOSED}'")
        self.assertTrue(said.endswith(f'did you mean "{COMPOSED}"?\n'), said)

    def test_every_composed_character_is_known(self):
        composed = [it for it in map(chr, [*range(0xC0, 0x3100), *range(0xAC00, 0xD7A4, 97)])
                    if len(unicodedata.normalize("NFD", it)) > 1]
        for start in range(0, len(composed), 100):
            name = "".join(composed[start:start + 100])
            parted = unicodedata.normalize("NFD", name)
            self.write(name[0] + ".toml", f"{EMITTER}like = '{parted}'\n{EMITTER}name = '{name}'")
            self.assertIn("normalisation", self.motes("check", name[0] + ".toml", status=1).stderr)

    def test_the_table_is_as_its_tool_writes_it(self):
        made = subprocess.run([sys.executable, ROOT / "tools/write_unicode_table.py"], capture_output=True, text=True,
                              check=True).stdout
        kept = (ROOT / "src/base/unicode_table.hpp").read_text()
        self.assertEqual(made.splitlines()[1:], kept.splitlines()[1:])  # The first line has the release of Unicode.


@unittest.skipUnless(sys.platform == "linux", "needs a file system that tells such names apart")
class Files(CommandTest):
    def test_a_missing_file_or_folder_has_its_twin_named(self):
        (self.folder / COMPOSED).mkdir()
        for name in (COMPOSED + ".png", COMPOSED + "/Dot.png"):
            Image.new("RGB", (2, 2), "red").save(self.folder / name)
        for name, cause in ((PARTED + ".png", NORMALISATION), (PARTED + "/Dot.png", NORMALISATION),
                            (COMPOSED + "/dot.png", '"Dot.png", but its case differs'), ("gone.png", "directory\n")):
            self.write("e.toml", f"{EMITTER}draw = 'sprite'\nsprite = '{name}'")
            self.assertIn(cause, self.motes("check", "e.toml", status=1).stderr)
        self.write(COMPOSED + ".toml", EMITTER)
        for command in (["check", PARTED + ".toml"], ["import", PARTED + ".toml"],
                        ["render", "hit", "--palette", PARTED + ".png", "-o", "a.png"]):
            self.assertIn(NORMALISATION, self.motes(*command, status=1).stderr)

    def test_an_import_finds_an_image_in_either_normalisation(self):
        for written, stored in ((COMPOSED, PARTED), (PARTED, COMPOSED)):
            Image.new("RGB", (2, 2), "red").save(self.folder / (stored + ".png"))
            self.write("fx.json", json.dumps({
                "lifetime": {"min": 1, "max": 1}, "frequency": 0.1, "pos": {"x": 0, "y": 0},
                "behaviors": [{"type": "textureSingle", "config": {"texture": written + ".png"}}]}))
            self.assertEqual(self.motes("check", "fx.json").stderr, "")
            (self.folder / (stored + ".png")).unlink()


if __name__ == "__main__":
    unittest.main()
