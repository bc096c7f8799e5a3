"""Draws the picture for the matter guide: draw_matter.py MOTES FOLDER FILE.png."""
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

NAMES = ("cup", "goo", "hourglass", "fish")
WIDTH, HEIGHT = 200, 240
WALL = "#7d869c"


def outline(picture: Image.Image, preview: dict[str, Any]) -> None:
    """The command leaves a preview's colliders undrawn."""
    def place(point: dict[str, float]) -> tuple[float, float]:
        return point.get("x", 0) + WIDTH / 2, point.get("y", 0) + HEIGHT / 2 - preview.get("camera", {}).get("y", 0)

    pen = ImageDraw.Draw(picture)
    for collider in preview["colliders"]:
        if collider["type"] == "chain":
            points = [place(point) for point in collider["points"]]
            pen.line(points + points[:1] if collider.get("closed") else points, WALL, 2)
        else:
            (x, y), radius = place(collider["center"]), collider["radius"]
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), outline=WALL, width=2)


def main(motes: str, folder: str, output: str) -> None:
    sheet = Image.new("RGB", (len(NAMES) * WIDTH, HEIGHT))
    with tempfile.TemporaryDirectory() as scratch:
        for index, name in enumerate(NAMES):
            effect, still = Path(folder, f"{name}.toml"), Path(scratch, f"{name}.png")
            subprocess.run([motes, "render", effect, "--background", "141624", "-o", still], check=True)
            picture = Image.open(still).convert("RGB")
            outline(picture, tomllib.loads(effect.read_text())["preview"])
            sheet.paste(picture, (index * WIDTH, 0))
    sheet.save(output, optimize=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
