"""Measures motes beside its peers, and prints the tables of docs/performance.md. `make bench` runs this."""
import argparse
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import matplotlib.pyplot as plt

import measure

Round = dict[str, float]  # Nanoseconds a particle or mark, by the name of the work.

BATTLE = "battle"
SKIRMISH = "battle endless=30 shots=60 live=12500"
FOUNTAIN = "fountain"
QUADS = "fountain output=quads"
SMALL = "fountain instances=2000"
MILLION = "fountain live=1000000"
BURSTS = "burst plays=1000 live=170000"
STEP = "fountain output=none"
OUTPUTS = {"list": "the list alone", "quads": "Mesh", "opengl": "OpenGL", "sdl2": "SDL2", "canvas": "Canvas"}
PEER_OF = {"points": "allegro4", "lines": "allegro4", "circles": "allegro4",
           "alpha": "pixman", "additive": "pixman", "rotated": "pixman"}
NAMES = {"godot3": "Godot 3", "godot4": "Godot 4", "love": "LÖVE", "floor": "the floor", "list": "a linked list",
         "allegro4": "Allegro 4", "sdl2": "SDL2", "pixman": "pixman"}


@dataclass
class Row:
    title: str
    work: str
    other: str
    other_name: str = ""
    is_dearer: bool = False  # The ratio is then our time over the other's.

    def cells(self, rounds: list[Round]) -> list[str]:
        ratios = [(times[self.work] / times[self.other]) ** (1 if self.is_dearer else -1) for times in rounds]
        return [self.title, figure(median(times[self.work] for times in rounds)),
                self.other_name or NAMES[self.other.split()[0]], figure(median(times[self.other] for times in rounds)),
                f"**{figure(median(ratios))}×** {'the time' if self.is_dearer else 'as fast'}",
                f"{figure(min(ratios))} to {figure(max(ratios))}"]


def sdl2_work(shape: str) -> str:
    """It takes seconds over a frame of sprites, so it gets fewer."""
    return f"sdl2 shape={shape}" + (" marks=5000" if PEER_OF[shape] == "pixman" else "")


def drawing_rows() -> list[Row]:
    rows = []
    for shape, peer in PEER_OF.items():
        title = f"Canvas {shape}" if peer == "allegro4" else f"Canvas 16 px sprites, {shape}"
        rows.append(Row(title, f"canvas shape={shape}", f"{peer} shape={shape}"))
        rows.append(Row("", f"canvas shape={shape}", sdl2_work(shape)))
    return rows


ROWS = [
    Row("the battle, step + list", BATTLE, "godot4 crowd", "Godot 4, on 1,000 fountains"),
    Row("", BATTLE, FOUNTAIN, "the fountain", is_dearer=True),
    Row("the battle, step + quads", BATTLE + " output=quads", BATTLE, "its list", is_dearer=True),
    Row("the battle, two threads", BATTLE + " threads=2", BATTLE, "one thread"),
    Row("a tenth of the battle", SKIRMISH, BATTLE, "the whole", is_dearer=True),
    Row("fountain 100k, step + list", FOUNTAIN, "godot4"),
    Row("", FOUNTAIN, "godot3"),
    Row("", FOUNTAIN, "list"),
    Row("", FOUNTAIN, "floor", is_dearer=True),
    Row("fountain 1M, step + list", MILLION, "floor live=1000000", is_dearer=True),
    Row("fountain 100k, step + quads", QUADS, "love"),
    Row("the same inside LÖVE, update + draw", "love module", "love"),
    Row("2,000 instances of 50, step + list", SMALL, "godot4 small"),
    Row("1,000 bursts of 20 in each tick", BURSTS, "fountain live=170000", "the fountain at 170k", is_dearer=True),
    Row("turbulence, an attractor and tiles", "stormy", FOUNTAIN, "the fountain", is_dearer=True),
    Row("a step at rest on a box", "debris", "debris state=free", "falling", is_dearer=True),
    Row("a step at rest on tiles", "debris on=tiles", "debris on=tiles state=free", "falling", is_dearer=True),
    Row("a step sliding on a box", "debris state=sliding", "debris state=free", "falling", is_dearer=True),
    Row("a step riding on a box that moves", "debris state=riding", "debris state=free", "falling", is_dearer=True),
    Row("a step of 100,000 of water", "matter columns=2000", "matter", "10,000", is_dearer=True),
    Row("the same on two threads", "matter columns=2000 threads=2", "matter columns=2000", "one thread"),
    Row("a step of settled sand", "matter state=settled", "matter state=free", "falling", is_dearer=True),
    Row("the fountain in formulas", FOUNTAIN + " as=formulas", FOUNTAIN, "in keys", is_dearer=True),
    Row("its step, with ten operations more", STEP + " as=operations", STEP, "without", is_dearer=True),
    Row("its step, with an `update`", STEP + " as=update", STEP + " as=motion", "`per_particle`"),
    Row("fountain 1M, two threads", MILLION + " threads=2", MILLION, "one thread"),
    Row("Canvas sprites, two threads", "canvas shape=alpha threads=2", "canvas shape=alpha", "one thread"),
    *drawing_rows(),
]


def figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:#.3g}"


def print_table(header: list[str], rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(header, *rows)]
    for cells in [header, ["-" * width for width in widths], *rows]:
        print("| " + " | ".join(cell.ljust(width) for cell, width in zip(cells, widths)) + " |")
    print(flush=True)


def time_a_round(program: Path, godot3: measure.Godot, godot4: measure.Godot) -> Round:
    """What is compared is timed close together, since a machine's speed drifts."""
    def timed(*works: str) -> Round:
        return {work: figures["ns"] for work, figures in measure.timed(program, list(works), 1).items()}

    times = {"godot4 crowd": godot4.ns(125000, 1000)}
    times |= timed(BATTLE, BATTLE + " output=quads", BATTLE + " threads=2", SKIRMISH, FOUNTAIN, "floor", "list",
                   "stormy", FOUNTAIN + " as=formulas")
    times |= timed(STEP, STEP + " as=operations", STEP + " as=update", STEP + " as=motion")
    times |= timed("debris", "debris state=free", "debris state=sliding", "debris state=riding", "debris on=tiles",
                   "debris on=tiles state=free")
    times |= timed("matter", "matter columns=2000", "matter columns=2000 threads=2", "matter state=settled",
                   "matter state=free")
    times |= {"godot4": godot4.ns(100000, 1), "godot3": godot3.ns(100000, 1)}
    times |= {"godot4 small": godot4.ns(100000, 2000)} | timed(SMALL)
    times |= {"love": measure.love_ns(100000)} | timed(QUADS)
    times |= {"love module": measure.love_ns(100000, program.parent.parent / "love/motes")}
    times |= timed(MILLION, MILLION + " threads=2", "floor live=1000000")
    times |= timed(BURSTS, "fountain live=170000")
    for shape, peer in PEER_OF.items():
        threaded = ["canvas shape=alpha threads=2"] if shape == "alpha" else []
        times |= timed(f"canvas shape={shape}", *threaded, f"{peer} shape={shape}", sdl2_work(shape))
    return times


def counted_rows(program: Path) -> list[list[str]]:
    def row(title: str, found: float) -> list[str]:
        return [title, figure(found) if found > 0 else "0"]

    def over(work: str, other: str) -> float:
        return sum(measure.instructions(program, work)) / sum(measure.instructions(program, other))

    rows = []
    for name, work in (("a tenth of the battle", SKIRMISH), ("fountain", FOUNTAIN), ("2,000 instances", SMALL),
                       ("bursts", BURSTS)):
        frames = measure.instructions(program, work)
        rows.append(row(f"worst frame over the median, {name}", max(frames) / median(frames)))
    colliding = "stormy live=10000 circles="
    one, many = (work + " output=list-only" for work in (FOUNTAIN, SMALL))
    rows += [row("100,000 particles over 10,000", over(FOUNTAIN, "fountain live=10000")),
             row("2,000 instances over 200", over(SMALL, "fountain instances=200 live=10000")),
             row("1,000 colliders over 100", over(colliding + "1000", colliding + "100")),
             row("drawing the fountain out of view, over in view", over(one + " away=1", one)),
             row("the same for 2,000 instances", over(many + " away=1", many)),
             row("drawing 2,000 idle instances, over busy ones", over(many + " live=0", many))]
    for name, work in (("battle", BATTLE), ("fountain", QUADS)):
        memory = measure.timed(program, [work], 1)[work]
        rows += [row(f"bytes a live particle, {name}", memory["bytes"]),
                 row(f"allocations in a steady frame, {name}", memory["allocations"])]
    mesh = measure.timed(program, [BATTLE + " output=quads"], 1)[BATTLE + " output=quads"]
    return [*rows, row("draw calls in a window, battle", mesh["calls"]),
            row("vertices a live particle, battle", mesh["vertices"])]


def renderer_rows(program: Path, rounds: int) -> list[list[str]]:
    rows = []
    for output, name in OUTPUTS.items():
        works = [f"{scene} output={output}" for scene in (BATTLE, "rain", "camps", "camps sprites=500")]
        times = [measure.timed_in_windows(program, works) for _ in range(rounds)]
        ratio = median(each[works[3]] / each[works[2]] for each in times)
        rows.append([name, *(figure(median(each[work] for each in times)) for work in works), f"{figure(ratio)}×"])
    return rows


def draw_chart(rounds: list[Round], path: Path) -> None:
    works = {"LÖVE, fountain to quads": "love", "a linked list, fountain": "list", "Godot 3, fountain": "godot3",
             "Godot 4, fountain": "godot4", "motes, battle": BATTLE, "motes, fountain to quads": QUADS,
             "motes, fountain": FOUNTAIN}
    times = {name: median(each[work] for each in rounds) / 10 for name, work in works.items()}
    bars = sorted(times, key=lambda name: -times[name])
    milliseconds = [times[name] for name in bars]
    chart, axes = plt.subplots(figsize=(7.5, 3), layout="constrained")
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
    print(measure.output_of([str(arguments.bin / "motes"), "--version"]).splitlines()[-1], end="\n\n")
    newer = [measure.GODOT]
    godots = (measure.Godot("godot3", ["godot3"], ["godot3-server"]),
              measure.Godot("godot4", newer, [*newer, "--headless"]))
    for godot in godots:
        for instances in (1, 2000):
            godot.check(100000, instances)
    rounds = []
    for number in range(arguments.rounds):
        print(f"round {number + 1} of {arguments.rounds}", file=sys.stderr)
        rounds.append(time_a_round(program, *godots))
    print_table(["Work", "ns", "Beside", "ns", "Ratio", "Range"], [row.cells(rounds) for row in ROWS])
    draw_chart(rounds, arguments.chart)
    print_table(["Through", "Battle", "Rain", "Camps", "Camps, sorted", "Sorting"],
                renderer_rows(program, arguments.rounds))
    print_table(["Instructions and memory", "Found"], counted_rows(program))
    print(f"The chart is {arguments.chart}")


if __name__ == "__main__":
    try:
        main()
    except (measure.CheckFailed, FileNotFoundError) as error:
        sys.exit(f"bench: {error}")
