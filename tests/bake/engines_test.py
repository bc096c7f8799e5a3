"""Our sheets in real Phaser and PixiJS, and our animations in a real browser."""
import base64
import functools
import http.server
import io
import json
import os
import queue
import shutil
import signal
import subprocess
import tempfile
import threading
import unittest

from PIL import Image

from command import ROOT, CommandTest, blocks_of, largest_difference

MODULES = ROOT / "build/engines/node_modules"
CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
VIEW = ["--size", "240x240", "--background", "transparent"]


class Server(http.server.SimpleHTTPRequestHandler):
    results = queue.Queue()

    def do_POST(self):
        self.results.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *arguments):
        pass


class Engines(CommandTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "tests/bake/engines", self.folder, dirs_exist_ok=True)
        (self.folder / "node_modules").symlink_to(MODULES)
        handler = functools.partial(Server, directory=self.folder)
        self.server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        self.addCleanup(self.server.server_close)
        self.addCleanup(self.server.shutdown)

    def play(self, engine):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
            with subprocess.Popen([CHROMIUM, "--headless", "--no-sandbox", "--enable-unsafe-swiftshader",
                                   "--use-angle=swiftshader", "--disable-background-networking", "--no-proxy-server",
                                   "--remote-debugging-port=0", f"--user-data-dir={profile}",
                                   f"http://127.0.0.1:{self.server.server_port}/page.html?{engine}"],
                                  stderr=subprocess.DEVNULL, start_new_session=True) as browser:
                try:
                    result = Server.results.get(timeout=300)
                finally:
                    os.killpg(browser.pid, signal.SIGKILL)
        self.assertIsInstance(result, dict, result)
        return result

    def check(self, shown, frames, fps, slack):
        self.assertEqual(len(shown), len(frames))
        for number, (seen, frame) in enumerate(zip(shown, frames)):
            picture = Image.open(io.BytesIO(base64.b64decode(seen["picture"].partition(",")[2]))).convert("RGB")
            expected = Image.alpha_composite(Image.new("RGBA", frame.size, "#406080"), frame).convert("RGB")
            self.assertLessEqual(largest_difference(picture, expected), 2, number)
            self.assertAlmostEqual(seen["duration"], 1000 / fps, delta=slack, msg=number)

    def test_the_snippets_in_the_docs_play_a_sheet(self):
        self.motes("render", "hit", "-o", "fx.png", "--variants", 2, "--frames", 5)
        self.write("manual.js", "".join(blocks_of("docs/guides/baking.md", "js")) + "export { scene, sprite };")
        self.assertEqual(self.play("manual"), {"phaser": 5, "pixi": 5})

    def test_each_engine_plays_each_frame_in_its_place_and_for_its_time(self):
        for layout in (["--atlas"], ["--sheet", "--palette", "pico8"]):
            flags = ["--fps", 12, *layout[1:]]
            self.motes("render", "slash", "splash", layout[0], *flags, "-o", "fx.png")
            live = {name: self.apng(name, *flags, *VIEW) for name in ("slash", "splash")}
            for engine in ("phaser", "phaser3", "pixi"):
                shown = self.play(engine)
                for name, frames in live.items():
                    with self.subTest(layout=layout, engine=engine, name=name):
                        self.check(shown[name], frames, 12, 2)

    def test_the_browser_decodes_animations_as_they_were_drawn(self):
        for flags in (["hit", *VIEW], ["fireball", *VIEW, "--background", "123", "--loop", "--seconds", 0.5]):
            for name in ("fx.gif", "fx.apng", "f%03d.png"):
                self.motes("render", *flags, "-o", name)
            frames = [Image.open(path).convert("RGBA") for path in sorted(self.folder.glob("f0*.png"))]
            shown = self.play("files")
            self.check(shown["fx.gif"], frames, 30, 7)
            self.check(shown["fx.apng"], frames, 30, 1)
            for path in self.folder.glob("f0*.png"):
                path.unlink()


if __name__ == "__main__":
    if CHROMIUM and MODULES.is_dir():
        unittest.main()
    else:
        print("SKIPPED: needs Chromium, and the engines that `make test` installs with npm")
