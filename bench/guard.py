"""Fails if a scene's frame takes more instructions than it did, or so many fewer that the record is out of date."""
import argparse
import json
import shutil
import sys
from pathlib import Path
from statistics import mean

import measure

RECORD = Path(__file__).parent / "instruction_counts.json"
MOST_RISE = 1.03
MOST_FALL = 0.9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bin", type=Path, help="the folder that holds motes and bench_frames")
    parser.add_argument("--record", action="store_true", help="store the counts of this build instead")
    arguments = parser.parse_args()
    if not shutil.which("valgrind") or "avx2" not in measure.output_of([str(arguments.bin / "motes"), "--version"]):
        print("SKIPPED: needs Valgrind, and a processor with AVX2")
        return
    recorded: dict[str, int] = json.loads(RECORD.read_text())
    found = {work: round(mean(measure.instructions(arguments.bin / "bench_frames", work + " simd=avx2")))
             for work in recorded}
    for work, count in found.items():
        print(f"{count:>12,} {count / recorded[work] - 1:+7.1%}  {work}")
    if arguments.record:
        RECORD.write_text(json.dumps(found, indent=2) + "\n")
    elif not all(MOST_FALL <= count / recorded[work] <= MOST_RISE for work, count in found.items()):
        sys.exit(f"If that is intended, run: python3 {__file__} {arguments.bin} --record")


if __name__ == "__main__":
    main()
