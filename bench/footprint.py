"""Measures what linking motes::motes adds to the size and build time of the README's game. It takes some minutes."""
import re
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WITHOUT_MOTES = '#include <fstream>\nint main() { std::ofstream("fire.ppm") << "P6 0 0 255"; }'


def seconds_for(folder: Path, *command: str) -> float:
    start = time.monotonic()
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return time.monotonic() - start


def measure(project: str, source: str) -> list[float]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "motes").symlink_to(ROOT)
        (folder / "CMakeLists.txt").write_text(project)
        (folder / "main.cpp").write_text(source)
        first = seconds_for(folder, "cmake", "-B", "build", "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Release")
        first += seconds_for(folder, "cmake", "--build", "build", "--parallel", "2")
        (folder / "main.cpp").touch()
        again = seconds_for(folder, "cmake", "--build", "build")
        seconds_for(folder, "strip", "build/game")
        seconds_for(folder, "gzip", "--keep", "build/game")
        return [(folder / "build" / file).stat().st_size / 1e6 for file in ("game", "game.gz")] + [first, again]


def main() -> None:
    blocks = dict(re.findall(r"```(cmake|cpp)\n(.*?)```", (ROOT / "README.md").read_text(), re.S))
    bare_project = "".join(line for line in blocks["cmake"].splitlines(True) if "motes" not in line)
    titles = ["Stripped program, MB", "The same, gzipped", "First build, seconds", "After an edit of `main.cpp`"]
    print("| | Without motes | With it |\n|---|---|---|")
    for title, without, found in zip(titles, measure(bare_project, WITHOUT_MOTES),
                                     measure(blocks["cmake"], blocks["cpp"])):
        print(f"| {title} | {without:.2f} | {found:.2f} |")


if __name__ == "__main__":
    main()
