"""What CI skips, and what it may not. Each test has a small project and a cache folder of its own."""
import json
import os
import shutil
import subprocess
import sys
import unittest

from command import ROOT, CommandTest

# Each stage that runs adds its name to the file `ran`.
STAGES = """
set -euo pipefail
. "$1"
shift
stage first 'echo first >>ran'
stage code 'echo code >>ran; sh ./action' 'docs' 'docs/needed.md'
stage last 'echo last >>ran' 'src action'
run_stages "$@"
"""


class Checkout(CommandTest):
    def setUp(self):
        super().setUp()
        self.environment = dict(os.environ, XDG_CACHE_HOME=str(self.folder / "cache"))
        self.top = self.folder
        self.folder = self.top / "a checkout"
        self.folder.mkdir()

    def call(self, *command, status=0):
        done = subprocess.run(command, cwd=self.folder, env=self.environment, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout

    def move_to_a_copy(self):
        self.folder = shutil.copytree(self.folder, self.top / "another")


class Stages(Checkout):
    def setUp(self):
        super().setUp()
        for folder in ("src", "docs"):
            (self.folder / folder).mkdir()
        for name in ("src/a.cpp", "docs/other.md", "docs/needed.md", "action"):
            self.write(name, "")
        self.write(".gitignore", "/ran\n")
        self.call("git", "init", "-q")
        self.call("git", "add", ".")
        self.assertEqual(self.ran(), "first code last")

    def ran(self, *arguments, status=0):
        self.write("ran", "")
        self.output = self.call("bash", "-c", STAGES, "run", ROOT / ".ci/stages.sh", *arguments, status=status)
        return " ".join((self.folder / "ran").read_text().split())

    def test_a_stage_with_the_same_inputs_is_skipped_in_any_clone_and_each_has_its_time(self):
        self.assertEqual(self.ran(), "first")
        self.move_to_a_copy()
        self.assertEqual(self.ran(), "first")
        self.assertRegex(self.output, r"\nfirst +0:\d\d  passed\ncode +0:\d\d  has passed .*\nlast .*\ntotal +0:\d\d\n")

    def test_any_kind_of_change_to_an_input_runs_the_stage_again(self):
        source = self.folder / "src/a.cpp"
        for change in (lambda: source.write_text("edited"), lambda: source.chmod(0o755),
                       lambda: self.write("src/-not added é.cpp", ""), lambda: source.rename(source.with_name("b.cpp")),
                       source.with_name("b.cpp").unlink):
            change()
            self.assertEqual(self.ran(), "first code")

    def test_an_ignored_file_is_no_input_but_a_needed_one_and_a_new_folder_are(self):
        self.write("docs/other.md", "edited")
        self.assertEqual(self.ran(), "first last")
        self.write("docs/needed.md", "edited")
        self.assertEqual(self.ran(), "first code last")
        (self.folder / "new").mkdir()
        self.write("new/file", "")
        self.assertEqual(self.ran(), "first code last")

    def test_another_compiler_runs_everything(self):
        self.environment["CXX"] = "another++"
        self.assertEqual(self.ran(), "first code last")

    def test_a_failure_ends_the_run_and_is_not_remembered(self):
        self.write("action", "exit 3")
        for _ in range(2):
            self.assertEqual(self.ran(status=1), "first code")
            self.assertRegex(self.output, r"\ncode +0:\d\d  FAILED\ntotal")

    def test_a_pass_is_not_remembered_if_an_input_changed_while_it_ran(self):
        self.write("action", "echo edited >src/a.cpp")
        for text in ("", "", "edited\n"):
            self.write("src/a.cpp", text)
            self.assertEqual(self.ran(), "first code")

    def test_a_needed_file_that_has_moved_is_an_error(self):
        self.call("git", "mv", "docs/needed.md", "docs/moved.md")
        self.assertEqual(self.ran(status=1), "first")
        self.assertIn("docs/needed.md", self.output)

    def test_the_command_line(self):
        self.assertEqual(self.ran("--full"), "first code last")
        self.assertEqual(self.ran("last", "--full"), "last")
        self.assertEqual(self.ran("code", "last"), "code")
        self.assertEqual(self.ran("cod", status=2), "")
        self.assertIn("the stages are: first code last", self.output)


class Tidy(Checkout):
    def tidy(self, *flags, status=0):
        units = [{"directory": str(self.folder), "file": str(self.folder / name),
                  "command": f'c++ {" ".join(flags)} -o {name}.o -c "{self.folder / name}"'}
                 for name in ("one.cpp", "two.cpp")]
        self.write("compile_commands.json", json.dumps(units))
        return self.call(sys.executable, ROOT / "scripts/tidy.py", ".", status=status).splitlines()[-1]

    def test_a_unit_is_analysed_again_when_its_header_its_flags_or_the_checks_change(self):
        shutil.copy(ROOT / ".clang-tidy", self.folder)
        self.write("one.cpp", '#include "one.hpp"\n')
        self.write("two.cpp", "#ifdef BAD\nint BadName();\n#endif\n")
        self.write("one.hpp", "int BadName(); // NOLINT\n")
        self.assertEqual(self.tidy(), "clang-tidy: 2 passed, 0 unchanged, 0 failed")
        self.move_to_a_copy()
        self.assertEqual(self.tidy("-Werror"), "clang-tidy: 0 passed, 2 unchanged, 0 failed")
        self.assertEqual(self.tidy("-DBAD", status=1), "clang-tidy: 1 passed, 0 unchanged, 1 failed")
        self.write("one.hpp", "int BadName();\n")
        for _ in range(2):
            self.assertEqual(self.tidy(status=1), "clang-tidy: 0 passed, 1 unchanged, 1 failed")
        self.write(".clang-tidy", "Checks: misc-unused-parameters\n")
        self.assertEqual(self.tidy(), "clang-tidy: 2 passed, 0 unchanged, 0 failed")

    def test_a_compiler_warning_fails_with_or_without_werror_since_both_share_their_passes(self):
        shutil.copy(ROOT / ".clang-tidy", self.folder)
        self.write("one.cpp", "void one() {\n    int unused = 0;\n}\n")
        self.write("two.cpp", "")
        self.assertEqual(self.tidy("-Wall", "-Werror", status=1), "clang-tidy: 1 passed, 0 unchanged, 1 failed")
        self.assertEqual(self.tidy("-Wall", status=1), "clang-tidy: 0 passed, 1 unchanged, 1 failed")


class MissingTools(Checkout):
    def test_a_test_that_lacks_a_tool_is_skipped_unless_tools_are_required(self):
        self.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.25)\nproject(tiny NONE)\nenable_testing()\n"
                   f'include("{ROOT}/cmake/testing.cmake")\nmotes_skip_test(lacking "needs a tool")\n')
        for is_required, status, outcome in (("OFF", 0, "Skipped"), ("ON", 8, "Failed")):
            self.call("cmake", "-B", "build", f"-DMOTES_REQUIRE_TOOLS={is_required}")
            self.assertIn(f"lacking ({outcome})", self.call("ctest", "--test-dir", "build", status=status))


if __name__ == "__main__":
    if shutil.which("clang-tidy") and shutil.which("git"):
        unittest.main()
    else:
        print("SKIPPED: needs clang-tidy and git")
