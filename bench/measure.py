"""Runs motes and its peers. Each function raises CheckFailed if the work was not done."""
import json
import os
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PEERS = Path(__file__).parent / "peers"
GODOT = str(Path(__file__).parent.parent / "scripts/godot")
# Mesa's driver that draws nothing allocates a buffer for each upload, and with its thread never frees one. Without that
# thread, and with freed pages kept, nothing pays for fresh memory in each frame.
NO_DRAWING = {"GALLIUM_NOOP": "1", "GALLIUM_THREAD": "0", "MALLOC_MMAP_MAX_": "0",
              "MALLOC_TRIM_THRESHOLD_": "2000000000"}
Figures = dict[str, Any]


class CheckFailed(Exception):
    pass


def output_of(command: list[str], **environment: str) -> str:
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise CheckFailed(f"{' '.join(command)} failed:\n{done.stderr}")
    return done.stdout


def result_of(command: list[str], **environment: str) -> list[float]:
    found = re.search(r"^RESULT (.*)$", output_of(command, **environment), re.MULTILINE)
    if not found:
        raise CheckFailed(f"{' '.join(command)} gave no result")
    return [float(word) for word in found[1].split()]


def check_count(name: str, found: float, wanted: int) -> None:
    if abs(found - wanted) > 0.03 * wanted:
        raise CheckFailed(f"{name} has {found:.0f} live particles, not {wanted}")


def timed(program: Path, works: list[str], seconds: float) -> dict[str, Figures]:
    """Takes them in turns, in one process."""
    lines = output_of([str(program), str(seconds), *works]).splitlines()
    return {figures["work"]: figures for figures in map(json.loads, lines)}


def timed_in_windows(program: Path, works: list[str]) -> dict[str, float]:
    """The nanoseconds of each, on that driver."""
    lines = output_of(["xvfb-run", "-a", str(program), "1", *works], **NO_DRAWING).splitlines()
    return {figures["work"]: figures["ns"] for figures in map(json.loads, lines)}


def instructions(program: Path, work: str) -> list[int]:
    """For each of some steady frames."""
    function = "motes::bench::counted_frame(motes::bench::Work&)"
    with tempfile.TemporaryDirectory() as folder:
        output_of(["valgrind", "--tool=callgrind", f"--toggle-collect={function}", f"--dump-after={function}",
                   f"--callgrind-out-file={folder}/frame", str(program), "0", work])
        dumps = [path.read_text() for path in Path(folder).glob("frame.*")]
    counts = [int(count) for dump in dumps for count in re.findall(r"^totals: (\d+)", dump, re.MULTILINE)]
    if not counts or min(counts) == 0:
        raise CheckFailed(f"Callgrind counted nothing in {work}")
    return counts


@dataclass
class Godot:
    project: str  # Its folder among the peers.
    windowed: list[str]
    headless: list[str]

    def run(self, program: list[str], script: str, live: int, instances: int) -> float:
        command = [*program, "--audio-driver", "Dummy", "--path", str(PEERS / self.project), "--fixed-fps", "60"]
        return result_of([*command, "-s", script], LIVE=str(live), INSTANCES=str(instances))[0]

    def check(self, live: int, instances: int) -> None:
        check_count(self.project, self.run(["xvfb-run", "-a", *self.windowed], "count.gd", live, instances), live)

    def ns(self, live: int, instances: int) -> float:
        return self.run(self.headless, "time.gd", live, instances) * 1000 / live


def love_ns(live: int, module: Path | None = None) -> float:
    """On the motes module in that folder, if there is one."""
    effect = {"MOTES_EFFECT": (PEERS.parent / "fountain.toml").read_text()} if module else {}
    with tempfile.TemporaryDirectory() as game:
        shutil.copytree(PEERS / "love", game, dirs_exist_ok=True)
        if module:
            shutil.copytree(module, Path(game) / "motes")
        count, microseconds = result_of(["xvfb-run", "-a", "love", game, str(live)], **NO_DRAWING, **effect)
    check_count("LÖVE", count, live)
    return microseconds * 1000 / count
