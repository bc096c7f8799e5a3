"""Runs clang-tidy on each unit that a build compiles, unless the unit has passed with the same text and flags.

Usage: tidy.py BUILD_FOLDER, from the root of the checkout.
"""
import concurrent.futures
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

# .ci/stages.sh keeps the same folder, and empties it for a full run.
PASSES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "motes/passes"
# A kernel is the same source for every instruction set, so it is analysed for one.
FLAGS = ["-DHWY_COMPILE_ONLY_EMU128", "-Wno-unknown-warning-option", "-fno-caret-diagnostics", "-Werror"]
TIDY = ["clang-tidy", "--config-file=.clang-tidy", "--quiet", *(f"--extra-arg={flag}" for flag in FLAGS)]

Unit = dict[str, str]  # An entry of compile_commands.json.


@functools.cache
def describe_tidy() -> bytes:
    version = subprocess.check_output(["clang-tidy", "--version"])
    return version + shlex.join(TIDY).encode() + Path(".clang-tidy").read_bytes()


def files_read_by(command: list[str], folder: Path) -> list[Path]:
    """The source and every header that it includes, as the compiler lists them in a rule for make."""
    output = command.index("-o")
    listing = [*command[:output], *command[output + 2:], FLAGS[0], "-M", "-MT", "unit"]
    rule = subprocess.check_output(listing, cwd=folder, text=True).removeprefix("unit:").replace("\\\n", " ")
    return [folder / name.replace("\\ ", " ") for name in re.findall(r"(?:\\ |\S)+", rule)]


def pass_of(unit: Unit) -> Path:
    """It is the same in every clone, and whether or not the build has -Werror, since FLAGS adds that anyway."""
    command = [word for word in shlex.split(unit["command"]) if word != "-Werror"]
    digest = hashlib.sha256(describe_tidy())
    texts = [path.read_bytes() for path in files_read_by(command, Path(unit["directory"]))]
    for text in [" ".join(command).encode(), *texts]:
        digest.update(text.replace(bytes(Path.cwd()), b"") + b"\0")
    return PASSES / digest.hexdigest()


def check(build: Path, unit: Unit) -> str:
    record = pass_of(unit)
    if record.exists():
        record.touch()
        return "unchanged"
    if subprocess.run([*TIDY, "-p", str(build), unit["file"]]).returncode != 0:
        return "failed"
    if record == pass_of(unit):  # Otherwise a file was edited meanwhile.
        record.touch()
    return "passed"


def main() -> int:
    build = Path(sys.argv[1])
    # The build joins sources into larger units, which suits clang-tidy too: most of its time goes on the headers of
    # each unit. What is frozen in tests/v1 cannot be mended.
    units = [unit for unit in json.loads((build / "compile_commands.json").read_text())
             if "/tests/v1/" not in unit["file"]]
    PASSES.mkdir(parents=True, exist_ok=True)
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = list(pool.map(functools.partial(check, build), units))
    print("clang-tidy:", ", ".join(f"{outcomes.count(it)} {it}" for it in ("passed", "unchanged", "failed")))
    return 1 if "failed" in outcomes or not units else 0


if __name__ == "__main__":
    sys.exit(main())
