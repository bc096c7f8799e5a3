"""Writes docs/reference/gallery.md, its pictures and those of the tutorial."""
import argparse
import html
import pathlib
import re
import shutil
import subprocess
import tempfile
import tomllib
from collections.abc import Iterator
from typing import Any

from PIL import Image

ROOT = pathlib.Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs/images"
FPS = 25
LONGEST = 1.6  # Seconds of an endless effect.
WIDEST = 256
BACKGROUND = "#161826"

INTRODUCTION = """<!-- Made by `make docs` from effects/. -->
# Gallery

These are built in, and need no images. Each has two or three `params` for a game to set.

| To | Use |
|---|---|
| watch one, and try its parameters | `motes play torch` |
| copy one to change | `motes new torch -o my_torch.toml`; see [Making an effect](../tutorials/making-an-effect.md) |
| play one in a game | `world.play(motes::load_builtin_effect("torch").value())` |
"""
STYLES = {
    "Pixel art": "Every pixel is wholly covered or not at all. Those with a `palette` use only its colours.",
    "Smooth": "`fire` and `explosion` are seen through their [blur](../guides/looks.md#blur).",
}


class Effect:
    def __init__(self, path: pathlib.Path) -> None:
        self.path = path
        self.name = path.stem
        self.text = path.read_text(encoding="utf-8")
        self.keys: dict[str, Any] = tomllib.loads(self.text)
        # A sprite that the file does not draw for itself is a soft shape.
        own = [sprite["name"] for sprite in self.keys.get("sprite", [])] + [""]
        shown = [emitter.get("sprite") for emitter in self.keys["emitter"]]
        self.is_smooth = any(isinstance(sprite, str) and sprite not in own for sprite in shown)
        self.style = "Smooth" if self.is_smooth else "Pixel art"

    def image(self, size: int) -> str:
        about = html.escape(self.keys["description"])
        return f'<img src="../images/gallery/{self.name}.webp" width="{size}" alt="{about}" title="{self.name}">'


def page(effects: list[Effect]) -> Iterator[str]:
    yield INTRODUCTION
    for style, remark in STYLES.items():
        yield f"**{style}.** {remark}\n"
        yield "".join(f'<a href="#{it.name}">{it.image(WIDEST // 2)}</a>\n' for it in effects if it.style == style)
    for style in STYLES:
        yield f"## {style}\n"
        for effect in (it for it in effects if it.style == style):
            yield f'### {effect.name}\n\n<table><tr><td valign="top" width="{WIDEST}">\n\n{effect.image(WIDEST)}\n'
            yield f"[{effect.path.name}](../../effects/{effect.path.name})\n\n</td><td>\n"
            yield f"```toml\n{effect.text}```\n\n</td></tr></table>\n"


def capture(motes: str, effect: Effect, output: pathlib.Path) -> None:
    """A square animation of the effect's own preview."""
    preview = effect.keys.get("preview", {})
    longer_side = max(preview.get("size", {"width": 200}).values())
    scale = 1 if effect.is_smooth else max(WIDEST // longer_side, 1)
    side = WIDEST // scale if scale > 1 or longer_side > 200 else longer_side
    flags = [f"--size={side}x{side}", f"--scale={scale}", "--background=" + preview.get("background", BACKGROUND)]
    flags += [f"--{key}={preview[key].get('x', 0)},{preview[key].get('y', 0)}"
              for key in ("camera", "pan", "move") if key in preview]

    def run(*arguments: object) -> str:
        return subprocess.run([motes, *map(str, arguments)], stdout=subprocess.PIPE, text=True, check=True).stdout

    is_endless = len(run("dump", effect.path, "--time", 5).splitlines()) > 1
    start, seconds = (1.5, LONGEST) if is_endless else (0.02, preview.get("seconds", 1.3))
    frames = []
    with tempfile.TemporaryDirectory() as folder:
        for number in range(round(seconds * FPS)):
            file = f"{folder}/frame.png"
            run("render", effect.path, "-o", file, f"--tick-rate={4 * FPS}", f"--time={start + number / FPS}", *flags)
            with Image.open(file) as frame:
                frames.append(frame.convert("RGB"))
    frames[0].save(output, save_all=True, append_images=frames[1:], duration=1000 // FPS, method=6,
                   minimize_size=True, lossless=not effect.is_smooth, quality=72)


def empty_folder(path: pathlib.Path) -> pathlib.Path:
    shutil.rmtree(path, ignore_errors=True)
    path.mkdir()
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("motes", nargs="?", help="the motes command; without it, the page is only printed")
    motes = parser.parse_args().motes
    effects = [Effect(path) for path in sorted(ROOT.glob("effects/*.toml"))]
    text = "\n".join(page(effects))
    if motes is None:
        print(text, end="")
        return

    (ROOT / "docs/reference/gallery.md").write_text(text, encoding="utf-8")
    gallery = empty_folder(IMAGES / "gallery")
    for effect in effects:
        capture(motes, effect, gallery / f"{effect.name}.webp")

    tutorial = empty_folder(IMAGES / "tutorial")
    lesson = (ROOT / "docs/tutorials/making-an-effect.md").read_text(encoding="utf-8")
    steps = re.findall(r"```toml\n(.*?)```", lesson, re.S)
    with tempfile.TemporaryDirectory() as folder:
        for step in range(1, len(steps) + 1):
            so_far = pathlib.Path(folder, "impact.toml")
            so_far.write_text("".join(steps[:step]), encoding="utf-8")
            capture(motes, Effect(so_far), tutorial / f"{step}.webp")


if __name__ == "__main__":
    main()
