"""Times the Godot addon beside CPUParticles2D, in whole frames of one Godot, on the driver that draws nothing."""
import argparse
import shutil
import tempfile
from pathlib import Path
from statistics import median

import measure
from run import figure, print_table

WORKS = {"the fountain of 100,000": (100000, 1), "1,000 moving nodes of 50": (50000, 1000)}


def time_a_round(project: Path, live: int, instances: int) -> tuple[float, float]:
    """The milliseconds of Godot's particles, and of ours."""
    command = ["xvfb-run", "-a", "-s", "-screen 0 1920x1080x24", measure.GODOT, "--path", str(project),
               "--audio-driver", "Dummy", "--resolution", "1920x1080", "--fixed-fps", "60", "-s", "beside_motes.gd"]
    theirs, ours, count = measure.result_of(command, LIVE=str(live), INSTANCES=str(instances), **measure.NO_DRAWING)
    measure.check_count("the addon", count, live)
    return theirs / 1000, ours / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("addons", type=Path, help="the folder that holds motes/")
    parser.add_argument("--rounds", type=int, default=11)
    arguments = parser.parse_args()
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder)
        shutil.copytree(measure.PEERS / "godot4", project, dirs_exist_ok=True)
        shutil.copytree(arguments.addons, project / "addons")
        shutil.copy(measure.PEERS.parent / "fountain.toml", project)
        measure.output_of([measure.GODOT, "--path", folder, "--headless", "--import"])
        for title, work in WORKS.items():
            rounds = [time_a_round(project, *work) for _ in range(arguments.rounds)]
            ratios = [theirs / ours for theirs, ours in rounds]
            rows.append([title, *(figure(median(times)) for times in zip(*rounds)), f"**{figure(median(ratios))}×**",
                         f"{figure(min(ratios))} to {figure(max(ratios))}"])
    print_table(["Work", "CPUParticles2D, ms", "motes, ms", "Ratio", "Range"], rows)


if __name__ == "__main__":
    main()
