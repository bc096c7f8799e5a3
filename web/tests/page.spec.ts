// playEffect, on a page with no engine.
import { expect, test, type Page } from "@playwright/test";
import { cpSync } from "node:fs";
import { examplesIn, Project } from "./project";

let project: Project;
let server: Awaited<ReturnType<Project["serve"]>>;

test.beforeAll(async () => {
  project = new Project();
  cpSync(project.path("node_modules/motes/dist"), project.path("site/motes"), { recursive: true });
  project.write(
    "site/block.toml",
    '[[emitter]]\nrate = 9\nspeed = 0\nlife = 0.3\ndraw = "square"\nsize = 10\ncolor = "#0f0"',
  );
  project.write(
    "site/index.html",
    `<script type="importmap">{ "imports": { "motes": "./motes/index.js", "motes/core": "./motes/core.js" } }</script>
    <script>
      const ask = requestAnimationFrame;
      window.asked = 0;
      window.requestAnimationFrame = (it) => ask(it, ++window.asked);
      // What a canvas has drawn in green, in its own pixels: the left, the top and how many.
      window.green = (canvas) => new Promise((done) => ask(() => {
        const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
        context.drawImage(canvas, 0, 0);
        const pixels = new Uint32Array(context.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
        const first = pixels.indexOf(0xff00ff00);
        done([first % canvas.width, Math.floor(first / canvas.width), pixels.filter((it) => it).length]);
      }));
    </script>
    <button style="margin: 200px" onmousedown="window.clicks = (window.clicks ?? 0) + 1">Hooray</button>
    <script type="module">${examplesIn("javascript")[0] ?? ""}</script>`,
  );
  server = await project.serve("site");
});

test.afterAll(() => {
  server.close();
  project.remove();
});

test.use({ viewport: { width: 500, height: 440 }, deviceScaleFactor: 2 });

async function expectAsleep(page: Page): Promise<void> {
  await expect(page.locator("body > canvas")).toHaveCount(0);
  const before = await page.evaluate("window.asked");
  await page.waitForTimeout(300);
  expect(await page.evaluate("window.asked")).toBe(before);
}

test("confetti on a click lies over the page, lets clicks through, and then sleeps", async ({ page }) => {
  await page.goto(server.address);
  await page.getByText("Hooray").click();
  await expect
    .poll(() =>
      page.evaluate("document.querySelector('canvas') && green(document.querySelector('canvas')).then((it) => it[2])"),
    )
    .toBeGreaterThan(500);
  await page.screenshot({ path: test.info().outputPath("confetti.png") });
  await page.getByText("Hooray").click();
  expect(await page.evaluate("clicks")).toBe(2);
  await expectAsleep(page);
});

test("positions are CSS pixels of the window, or of the canvas", async ({ page }) => {
  await page.goto(server.address);
  await page.evaluate(`import("motes/core").then(async ({ playEffect }) => {
    window.own = document.body.appendChild(document.createElement("div")).appendChild(document.createElement("canvas"));
    Object.assign(own, { width: 300, height: 150, style: "width: 100px; height: 50px" });
    window.plays = [await playEffect("block.toml", { position: { x: 31, y: 40 } }), await playEffect("block.toml", { canvas: own })];
  })`);
  await expect.poll(() => page.evaluate("green(document.querySelector('body > canvas'))")).toEqual([52, 70, 400]);
  await expect.poll(() => page.evaluate("green(own)")).toEqual([135, 60, 900]);
  await page.evaluate(`import("motes/core").then(async ({ playEffect }) => {
    const { left, top } = own.getBoundingClientRect();
    const position = new MouseEvent("click", { clientX: Math.round(left) + 7, clientY: Math.round(top) + 9 });
    plays.push(await playEffect("block.toml", { canvas: own, position }));
  })`);
  expect(await page.evaluate("Object.values(plays[2].instance.position).map(Math.round)")).toEqual([7, 9]);
  await page.evaluate("Promise.all(plays.map((it) => (it.instance.stop(), it.finished)))");
  await expectAsleep(page);
  expect(await page.evaluate("green(own).then((it) => it[2])")).toBe(0);
});

test("it respects reduced motion, from the start or part of the way", async ({ page }) => {
  await page.goto(server.address);
  const play = (options = "") =>
    page.evaluate(
      `import("motes").then(async (it) => (window.last = await it.playEffect("block.toml", { ${options} })).instance.alive)`,
    );
  expect(await play()).toBe(true);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.evaluate("last.finished");
  expect(await play()).toBe(false);
  await page.evaluate("last.finished");
  await expectAsleep(page);
  expect(await play("ignoreReducedMotion: true")).toBe(true);
});
