"""`motes new`."""
import json
import tomllib
import unittest

import jsonschema

from command import ROOT, CommandTest


class New(CommandTest):
    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def test_each_copy_is_the_file_itself_and_names_a_schema_that_accepts_it(self):
        listed = [line.split(None, 1) for line in self.motes("list").stdout.splitlines()]
        self.assertEqual([name for name, _ in listed], sorted(path.stem for path in ROOT.glob("effects/*.toml")))
        for name, description in listed:
            self.assertEqual(self.motes("new", name, "-o", f"my effects/{name}.toml").stderr, "")
            text = self.read(f"my effects/{name}.toml")
            directive, path = text.splitlines()[0].split()
            self.assertEqual(directive, "#:schema")
            self.assertTrue(text.endswith((ROOT / f"effects/{name}.toml").read_text()))
            effect = tomllib.loads(text)
            self.assertEqual(effect["description"], description)
            jsonschema.Draft7Validator(json.loads(self.read(f"my effects/{path}"))).validate(effect)

    def test_a_copy_plays_as_the_original_does(self):
        self.motes("new", "Magic")
        self.assertEqual(*(self.motes("hash", it, "--time", 0.5).stdout for it in ("magic", "magic.toml")))

    def test_an_edited_file_is_replaced_only_by_force(self):
        for _ in range(2):
            self.motes("new", "hit", "-o", "a.toml")
        self.write("a.toml", "mine")
        self.assertIn("--force", self.motes("new", "hit", "-o", "a.toml", status=1).stderr)
        self.assertEqual(self.read("a.toml"), "mine")
        self.motes("new", "hit", "-o", "a.toml", "--force")
        self.motes("check", "a.toml")

    def test_an_old_schema_is_renewed_and_another_file_of_its_name_is_kept(self):
        schema = self.motes("schema").stdout
        self.write("motes.schema.json", schema.replace("gravity", "weight"))
        self.motes("new", "hit")
        self.assertEqual(self.read("motes.schema.json"), schema)
        self.write("motes.schema.json", "mine")
        self.assertIn("warning", self.motes("new", "dust", "--force").stderr)
        self.assertEqual(self.read("motes.schema.json"), "mine")

    def test_a_mistake_writes_nothing(self):
        self.assertIn('did you mean "torch"', self.motes("new", "troch", "-o", "a/b.toml", status=1).stderr)
        self.motes("new", "torch", "-o", "a/b.png", status=2)
        self.motes("new", status=2)
        self.motes("new", "torch", "-o", self.write("file", "") + "/b.toml", status=1)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["file"])


if __name__ == "__main__":
    unittest.main()
