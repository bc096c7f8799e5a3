"""Times the LÖVE module with the JIT off, as it is on ARM, beside the same with it on."""
import argparse
import shutil
import tempfile
from pathlib import Path
from statistics import median

import measure
from run import figure, print_table

BENCH = Path(__file__).parent
SCENES = {"fountain": "the fountain of 100,000", "battle": "the battle, without its blurs",
          "small": "2,000 moving instances of 50"}
DRAWINGS = {"plain": "plainly", "shader": "under a shader", "gammacorrect": "with `gammacorrect`"}


def row(game: str, scene: str, drawing: str, rounds: int) -> list[str]:
    command = ["xvfb-run", "-a", "-s", "-screen 0 1920x1080x24", "love", game, scene, str(rounds)]
    count, *times = measure.result_of(command, DRAWING=drawing, **measure.NO_DRAWING)
    if count < 90000:
        raise measure.CheckFailed(f"LÖVE has only {count:.0f} live particles in {SCENES[scene]}")
    on, off = times[::2], times[1::2]
    ratios = [without / with_jit for with_jit, without in zip(on, off)]
    return [SCENES[scene] if drawing == "plain" else "", DRAWINGS[drawing], figure(median(on)), figure(median(off)),
            f"**{figure(median(ratios))}×**", f"{figure(min(ratios))} to {figure(max(ratios))}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("module", type=Path, help="the built module, such as build/release/love/motes")
    parser.add_argument("--rounds", type=int, default=7)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as game:
        shutil.copytree(BENCH / "love", game, dirs_exist_ok=True)
        shutil.copytree(BENCH / "battle", Path(game) / "battle")
        shutil.copytree(arguments.module, Path(game) / "motes")
        shutil.copy(BENCH / "fountain.toml", game)
        rows = [row(game, scene, drawing, arguments.rounds) for scene in SCENES for drawing in DRAWINGS]
    print_table(["Work", "Drawn", "JIT on, ms", "JIT off, ms", "Ratio", "Range"], rows)


if __name__ == "__main__":
    main()
