"""Which files a command may replace, and what they keep when it does."""
import json
import os
import stat
import struct
import subprocess
import sys
import time
import unittest

from PIL import Image

from command import BIN, ROOT, CommandTest

PEX = ROOT / "tests/data/import/smoke.pex"
SHEET = ["render", "hit", "--sheet", "-o", "fx.png"]
FRAMES = ["render", "hit", "-o", "f%d.png"]
# Each command, with the files that it replaces when it is run again.
WRITERS = [(SHEET, ["fx.png", "fx.json"]), (FRAMES, ["f0.png", "f3.png"]),
           *[(["render", "hit", "-o", name], [name]) for name in ("a.gif", "a.apng", "a.png")],
           (["new", "hit", "-o", "a.toml", "--force"], ["a.toml"]),
           (["import", PEX, "-o", "b.toml", "--force"], ["b.toml"])]


class ReplacingTest(CommandTest):
    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir() if path.is_file()}

    def assert_refused(self, command, words):
        before = self.files()
        self.assertIn(words, self.motes(*command, status=1).stderr)
        self.assertTrue(self.files() == before, command)

    def outputs(self):
        """Of each command in turn, ready for it to be run again."""
        for command, names in WRITERS:
            for name in names:
                self.motes(*command)
                if name.endswith(".toml"):
                    self.write(name, "edited")
                yield command, self.folder / name


class SideFiles(ReplacingTest):
    def test_a_sheet_replaces_only_its_own_json(self):
        self.motes(*SHEET)
        ours = json.loads((self.folder / "fx.json").read_text())
        for text in ("", "not JSON", "[1, 2, 3]", "[" * 100000, '{"name": "my level", "app": "motes"}',
                     json.dumps(ours | {"meta": ours["meta"] | {"app": "https://www.aseprite.org/"}}),
                     json.dumps(ours | {"meta": ours["meta"] | {"image": "other.png"}}),
                     json.dumps(ours | {"meta": "motes"}), json.dumps(ours | {"hitboxes": []})):
            self.write("fx.json", text)
            for flags in ([], ["--atlas"], ["--pico8"]):
                self.assert_refused([*SHEET, *flags], "fx.json is there already")
        self.write("fx.json", json.dumps(ours | {"meta": ours["meta"] | {"version": "0.1"}}, indent=4))
        self.motes("render", "dust", "poof", "-o", "fx.png")
        self.assertEqual(list(json.loads((self.folder / "fx.json").read_text())["animations"]), ["dust", "poof"])

    def test_numbered_frames_replace_only_earlier_frames(self):
        for _ in range(2):
            self.motes(*FRAMES)
        with Image.open(self.folder / "f2.png") as frame:
            frame.putpixel((0, 0), (1, 2, 3, 255))
            frame.save(self.folder / "f2.png")
        self.assert_refused(FRAMES, "f2.png is there already")
        self.motes("render", "dust", "-o", "f2.png")
        self.assert_refused(FRAMES, "f2.png is there already")

    def test_a_shorter_bake_removes_only_its_own_later_frames(self):
        self.motes(*FRAMES, "--frames", 6)
        self.assertEqual(self.motes(*FRAMES, "--frames", 4).stderr, "")
        self.assertEqual(sorted(self.files()), [f"f{n}.png" for n in range(4)])
        self.write("f3.png", "mine")
        self.assertIn("f3.png", self.motes(*FRAMES, "--frames", 2).stderr)
        self.assertEqual(sorted(self.files()), ["f0.png", "f1.png", "f3.png"])
        self.write("e.toml", "[[emitter]]\nbursts = [{ count = 1 }]\ndraw = 'sprite'\nsprite = 'f1.png'")
        self.assertIn("f1.png", self.motes("render", "e.toml", "--frames", 1, "-o", "f%d.png").stderr)
        self.assertIn("f1.png", self.files())

    def test_a_schema_that_only_quotes_ours_is_kept(self):
        text = '{"allOf": [' + self.motes("schema").stdout + "]}"
        self.write("motes.schema.json", text)
        self.motes("new", "hit")
        self.assertEqual((self.folder / "motes.schema.json").read_text(), text)

    def test_an_import_does_not_replace_its_source(self):
        self.write("smoke.toml", PEX.read_text())
        self.assert_refused(["import", "smoke.toml", "--force"], "one of the inputs")

    def test_a_file_that_appears_during_a_bake_is_kept(self):
        with subprocess.Popen([BIN / "motes", "render", "fire", "--size", "64x64", "--seconds", "100", "--sheet",
                               "-o", "fx.png"], cwd=self.folder, stderr=subprocess.DEVNULL) as process:
            while len(list(self.folder.iterdir())) < 2 and process.poll() is None:
                time.sleep(0.001)
            self.write("fx.json", "mine")
        self.assertEqual((process.returncode, self.files()), (1, {"fx.json": b"mine"}))


@unittest.skipUnless(sys.platform == "linux", "uses modes, links and access lists")
class Protection(ReplacingTest):
    def test_a_read_only_file_is_not_replaced(self):
        for command, path in self.outputs():
            path.chmod(0o444)
            self.assert_refused([*command, *(["--seed", 1] if command[0] == "render" else [])], "read-only")
            path.chmod(0o644)

    def test_a_read_only_schema_is_left_as_it_is(self):
        old = self.motes("schema").stdout.replace("gravity", "weight")
        (self.folder / self.write("motes.schema.json", old)).chmod(0o444)
        self.assertIn("read-only", self.motes("new", "hit").stderr)
        self.assertEqual((self.folder / "motes.schema.json").read_text(), old)

    def test_a_replaced_file_keeps_its_mode_and_owner(self):
        owner = (1234, 5678) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
        for mode in (0o600, 0o775):
            for command, path in self.outputs():
                os.chown(path, *owner)
                path.chmod(mode)
                before = path.stat()
                self.motes(*command)
                after = path.stat()
                self.assertNotEqual(after.st_ino, before.st_ino)
                self.assertEqual((stat.S_IMODE(after.st_mode), after.st_uid, after.st_gid), (mode, *owner), path)

    def test_a_new_file_has_the_usual_mode(self):
        self.motes(*SHEET)
        self.assertEqual((self.folder / "fx.json").stat().st_mode, (self.folder / self.write("a", "")).stat().st_mode)

    def test_a_replaced_file_keeps_its_access_list(self):
        name, nobody = "system.posix_acl_access", 0xFFFFFFFF
        entries = [(1, 6, nobody), (2, 6, 1234), (4, 0, nobody), (16, 6, nobody), (32, 0, nobody)]
        access = struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *entry) for entry in entries)
        path = self.folder / self.write("a.gif", "")
        try:
            os.setxattr(path, name, access)
        except OSError:
            self.skipTest("the file system has no access lists")
        self.motes("render", "hit", "-o", "a.gif")
        self.assertEqual(os.getxattr(path, name), access)

    def test_the_other_name_of_a_hard_link_keeps_its_contents(self):
        os.link(self.folder / self.write("backup.gif", "precious"), self.folder / "a.gif")
        self.motes("render", "hit", "-o", "a.gif")
        self.assertTrue(self.files()["backup.gif"] == b"precious" and self.frames("a.gif"))

    def test_a_symbolic_link_gets_round_no_rule(self):
        (self.folder / "fx.json").symlink_to("level.json")
        self.assert_refused(SHEET, "fx.json is there already")
        self.write("level.json", "{}")
        self.assert_refused(SHEET, "fx.json is there already")
        (self.folder / "a.gif").symlink_to("level.json")
        (self.folder / "level.json").chmod(0o444)
        self.assert_refused(["render", "hit", "-o", "a.gif"], "read-only")
        (self.folder / "circle.gif").symlink_to("circle.gif")
        self.assert_refused(["render", "hit", "-o", "circle.gif"], "cannot write")
        self.motes(*FRAMES)
        (self.folder / "f1.png").unlink()
        (self.folder / "f1.png").symlink_to("f0.png")
        self.assert_refused(FRAMES, "another of the outputs")


if __name__ == "__main__":
    unittest.main()
