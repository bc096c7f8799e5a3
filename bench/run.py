"""Measures motes beside its peers, and prints the tables of docs/performance.md. `make bench` runs this."""
import argparse
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import matplotlib.pyplot as plt

import measure

Round = dict[str, float]  # Nanoseconds a particle or mark, by the name of the work.

FOUNTAIN = "fountain"
QUADS = "fountain output=quads"
SMALL = "fountain instances=2000"
AVX2 = "fountain simd=avx2"
MILLION = "fountain live=1000000"
BURSTS = "burst plays=1000 live=170000"
PEER_OF = {"points": "allegro4", "lines": "allegro4", "circles": "allegro4",
           "alpha": "pixman", "additive": "pixman", "rotated": "pixman"}
NAMES = {"godot": "Godot", "love": "LÖVE", "floor": "the floor", "list": "a linked list", "allegro4": "Allegro 4",
         "sdl2": "SDL2", "pixman": "pixman"}


@dataclass
class Row:
    title: str
    work: str
    other: str
    target: float | None = None
    is_limit: bool = False  # The ratio is our time over the other's, and must stay below the target.
    other_name: str = ""

    def cells(self, rounds: list[Round]) -> list[str]:
        ratios = [(times[self.work] / times[self.other]) ** (1 if self.is_limit else -1) for times in rounds]
        return [self.title, figure(median(times[self.work] for times in rounds)),
                self.other_name or NAMES[self.other.split()[0]], figure(median(times[self.other] for times in rounds)),
                f"**{figure(median(ratios))}×** {'the time' if self.is_limit else 'as fast'}",
                f"{figure(min(ratios))} to {figure(max(ratios))}", verdict(median(ratios), self.target, self.is_limit)]


def sdl2_work(shape: str) -> str:
    """It takes seconds over a frame of sprites, so it gets fewer."""
    return f"sdl2 shape={shape}" + (" marks=5000" if PEER_OF[shape] == "pixman" else "")


def drawing_rows() -> list[Row]:
    rows = []
    for shape, peer in PEER_OF.items():
        title = f"Canvas {shape}" if peer == "allegro4" else f"Canvas 16 px sprites, {shape}"
        rows.append(Row(title, f"canvas shape={shape}", f"{peer} shape={shape}", 3 if peer == "allegro4" else 5))
        rows.append(Row("", f"canvas shape={shape}", sdl2_work(shape)))
    return rows


ROWS = [
    Row("fountain 100k, step + list", FOUNTAIN, "godot", 60),
    Row("", FOUNTAIN, "list"),
    Row("", FOUNTAIN, "floor", 3, True),
    Row("the same on AVX2", AVX2, "godot", 40),
    Row("fountain 1M, step + list", MILLION, "floor live=1000000", 1.7, True),
    Row("fountain 100k, step + quads", QUADS, "love", 80),
    Row("the same inside LÖVE, update + draw", "love module", "love", 10),
    Row("2,000 instances of 50, step + list", SMALL, "godot small", 40),
    Row("1,000 bursts of 20 in each tick", BURSTS, "fountain live=170000", 2, True, "the fountain at 170k"),
    Row("turbulence, an attractor and tiles", "stormy", FOUNTAIN, 5, True, "the fountain"),
    Row("fountain 1M, two threads", MILLION + " threads=2", MILLION, 1.6, False, "one thread"),
    Row("Canvas sprites, two threads", "canvas shape=alpha threads=2", "canvas shape=alpha", 1.6, False, "one thread"),
    *drawing_rows(),
]


def figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:#.3g}"


def verdict(found: float, target: float | None, is_limit: bool) -> str:
    if target is None:
        return ""
    return f"{target:g}: " + ("met" if (found <= target if is_limit else found >= target) else "missed")


def print_table(header: list[str], rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(header, *rows)]
    for cells in [header, ["-" * width for width in widths], *rows]:
        print("| " + " | ".join(cell.ljust(width) for cell, width in zip(cells, widths)) + " |")
    print(flush=True)


def time_a_round(program: Path, has_avx2: bool) -> Round:
    """What is compared is timed close together, since a machine's speed drifts."""
    def timed(*works: str) -> Round:
        return {work: figures["ns"] for work, figures in measure.timed(program, list(works), 1).items()}

    times = {"godot": measure.godot_ns(100000, 1)}
    times |= timed(FOUNTAIN, "floor", "list", "stormy", *([AVX2] if has_avx2 else []))
    times |= {"godot small": measure.godot_ns(100000, 2000)} | timed(SMALL)
    times |= {"love": measure.love_ns(100000)} | timed(QUADS)
    times |= {"love module": measure.love_ns(100000, program.parent.parent / "love/motes")}
    times |= timed(MILLION, MILLION + " threads=2", "floor live=1000000")
    times |= timed(BURSTS, "fountain live=170000")
    for shape, peer in PEER_OF.items():
        threaded = ["canvas shape=alpha threads=2"] if shape == "alpha" else []
        times |= timed(f"canvas shape={shape}", *threaded, f"{peer} shape={shape}", sdl2_work(shape))
    return times


def counted_rows(program: Path) -> list[list[str]]:
    def row(title: str, found: float, limit: float | None) -> list[str]:
        return [title, figure(found) if found > 0 else "0", verdict(found, limit, True)]

    def over(work: str, other: str) -> float:
        return sum(measure.instructions(program, work)) / sum(measure.instructions(program, other))

    rows = []
    for name, work in (("fountain", FOUNTAIN), ("2,000 instances", SMALL), ("bursts", BURSTS)):
        frames = measure.instructions(program, work)
        rows.append(row(f"worst frame over the median, {name}", max(frames) / median(frames), 2))
    colliding = "stormy live=10000 circles="
    one, many = (work + " output=list-only" for work in (FOUNTAIN, SMALL))
    rows += [row("100,000 particles over 10,000", over(FOUNTAIN, "fountain live=10000"), 10),
             row("2,000 instances over 200", over(SMALL, "fountain instances=200 live=10000"), 10),
             row("1,000 colliders over 100", over(colliding + "1000", colliding + "100"), 10),
             row("drawing the fountain out of view, over in view", over(one + " away=1", one), None),
             row("the same for 2,000 instances", over(many + " away=1", many), None),
             row("drawing 2,000 idle instances, over busy ones", over(many + " live=0", many), None)]
    memory = measure.timed(program, [QUADS], 1)[QUADS]
    return rows + [row("bytes a live particle, fountain", memory["bytes"], 48),
                   row("allocations in a second of steady frames", memory["allocations"], 0)]


def draw_chart(rounds: list[Round], path: Path) -> None:
    works = {"LÖVE, to quads": "love", "a linked list": "list", "Godot 3": "godot", "motes, to quads": QUADS,
             "motes": FOUNTAIN, "the floor": "floor"}
    times = {name: median(each[work] for each in rounds) / 10 for name, work in works.items()}
    bars = sorted(times, key=lambda name: -times[name])
    milliseconds = [times[name] for name in bars]
    chart, axes = plt.subplots(figsize=(7.5, 2.7), layout="constrained")
    drawn = axes.barh(bars, milliseconds, color=["#e8590c" if "motes" in name else "#adb5bd" for name in bars])
    axes.bar_label(drawn, [f"{time:.2g} ms" for time in milliseconds], padding=4)
    axes.set_title("One frame of 100,000 particles, on one thread", loc="left")
    axes.margins(x=0.1)
    axes.tick_params(bottom=False, labelbottom=False, left=False)
    axes.spines[["top", "right", "bottom"]].set_visible(False)
    chart.savefig(path, dpi=110, metadata={"Software": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bin", type=Path, help="the folder that holds motes and bench_frames")
    parser.add_argument("chart", type=Path, help="the PNG file to write")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    program = arguments.bin / "bench_frames"
    simd = measure.output_of([str(arguments.bin / "motes"), "--version"]).splitlines()[-1]
    print(simd, end="\n\n")
    for instances in (1, 2000):
        measure.check_godot(100000, instances)
    rounds = []
    for number in range(arguments.rounds):
        print(f"round {number + 1} of {arguments.rounds}", file=sys.stderr)
        rounds.append(time_a_round(program, "avx2" in simd))
    print_table(["Work", "ns", "Beside", "ns", "Ratio", "Range", "Target"],
                [row.cells(rounds) for row in ROWS if row.work in rounds[0]])
    draw_chart(rounds, arguments.chart)
    print_table(["Instructions and memory", "Found", "Limit"], counted_rows(program))
    print(f"The chart is {arguments.chart}")


if __name__ == "__main__":
    try:
        main()
    except (measure.CheckFailed, FileNotFoundError) as error:
        sys.exit(f"bench: {error}")
