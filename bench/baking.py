"""Times the baking of a GIF beside ImageMagick's encoding of the same frames. `make bench` runs this."""
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from PIL import Image, ImageChops, ImageSequence, ImageStat

from measure import CheckFailed, output_of

ROUNDS = 5
SCENE = ["render", "explosion", "--size", "256x256", "--frames", "60", "--fps", "30"]


def timed(command: list[str]) -> tuple[float, float]:
    """Seconds on the clock, and in the program's own code."""
    start, used = time.perf_counter(), os.times().children_user
    output_of(command, MAGICK_THREAD_LIMIT="1")
    return time.perf_counter() - start, os.times().children_user - used


def error_of(gif: str, frames: list[str]) -> float:
    """The root mean square, in levels of 255."""
    with Image.open(gif) as animation:
        shown = [frame.convert("RGB") for frame in ImageSequence.Iterator(animation)]
    if len(shown) != len(frames):
        raise CheckFailed(f"{gif} has {len(shown)} frames, not {len(frames)}")
    errors = [ImageStat.Stat(ImageChops.difference(frame, Image.open(path).convert("RGB"))).rms
              for frame, path in zip(shown, frames)]
    return float((sum(level ** 2 for error in errors for level in error) / (3 * len(errors))) ** 0.5)


def main(motes: str) -> None:
    magick = shutil.which("magick") or shutil.which("convert-im6") or "convert"
    with tempfile.TemporaryDirectory() as folder:
        output_of([motes, *SCENE, "-o", f"{folder}/%02d.png"])
        frames = sorted(map(str, Path(folder).glob("*.png")))
        ours, theirs = f"{folder}/motes.gif", f"{folder}/magick.gif"
        rounds = [(timed([motes, *SCENE, "-o", ours])[0], *timed([magick, "-delay", "3", *frames, theirs]))
                  for _ in range(ROUNDS)]
        baking, clock, user = (median(column) for column in zip(*rounds))
        print("| A GIF of `explosion` | Seconds | kB | Error |\n|---|---|---|---|")
        for title, seconds, gif in (("motes: simulates, draws and encodes", f"{baking:.2f}", ours),
                                    ("ImageMagick: encodes", f"{user:.2f} ({clock:.1f} on the clock)", theirs)):
            print(f"| {title} | {seconds} | {os.path.getsize(gif) // 1000} | {error_of(gif, frames):.2f} |")
    ratios = [theirs_used / ours_took for ours_took, _, theirs_used in rounds]
    print(f"\nmotes is {median(ratios):.1f} times as fast ({min(ratios):.1f} to {max(ratios):.1f}).")


if __name__ == "__main__":
    try:
        main(sys.argv[1])
    except (CheckFailed, FileNotFoundError) as error:
        sys.exit(f"bench: {error}")
