// The guides' programs and the example games, from the packed package, under each bundler and under none.
import { expect, test, type Page } from "@playwright/test";
import * as esbuild from "esbuild";
import { cpSync } from "node:fs";
import { join } from "node:path";
import * as vite8 from "vite";
import * as vite7 from "vite7";
import webpack from "webpack";
import { motes, root } from "./native";
import { examplesIn, Project } from "./project";

const [pixi, phaser] = [examplesIn("pixi"), examplesIn("phaser")];
const ready = "window.count = () => sparks.instance.count(); window.sparks = sparks;";

// Each block of a guide is in these, in turn.
const programs = {
  pixi: `import { Application, Assets, Sprite } from "pixi.js";
    ${
      pixi
        .join("")
        .match(/^import .*/gm)
        ?.join("\n") ?? ""
    }
    const app = new Application();
    void app.init({ width: 200, height: 160, preserveDrawingBuffer: true }).then(async () => {
      document.body.append(app.canvas);
      const ship = app.stage.addChild(new Sprite({ x: 100, y: 50 }));
      ${pixi.join("").replace(/^import .*/gm, "")}
      ${ready}
    });`,
  phaser: `import * as Phaser from "phaser";
    ${phaser[0] ?? ""}
    class Whole extends Level {
      override preload() { super.preload(); ${phaser[2] ?? ""} }
      override create() {
        super.create();
        const ship = this.add.zone(100, 50, 1, 1);
        const map = this.make.tilemap({ data: [[1]], tileWidth: 8, tileHeight: 8 });
        const layer = map.createLayer(0, map.addTilesetImage("things") ?? "", 100, 150);
        ${phaser[1] ?? ""} ${phaser[3] ?? ""}
        const sparks = this.sparks;
        ${ready}
      }
    }
    new Phaser.Game({ width: 200, height: 160, render: { preserveDrawingBuffer: true }, scene: Whole });`,
};
const hosts = Object.keys(programs);

let project: Project;
const pageFor = (script: string, head = "") =>
  `<link rel="icon" href="data:,">${head}<body><script type="module" src="${script}"></script>`;

test.beforeAll(() => {
  project = new Project("pixi.js", "phaser");
  cpSync(project.path("node_modules/motes/dist/effects"), project.path("public/effects"), { recursive: true });
  cpSync(join(root, "examples/godot/tiles.png"), project.path("public/atlas.png"));
  const frames = { "leaf.png": { frame: { x: 0, y: 0, w: 4, h: 4 } } };
  project.write("public/atlas.json", JSON.stringify({ frames, meta: { image: "atlas.png", scale: "1" } }));
  project.write("public/effects/leaves.toml", '[[emitter]]\nrate = 1\ndraw = "sprite"\nsprite = "leaf.png"');
  project.write("index.html", pageFor("pixi.js"));
  for (const [host, text] of Object.entries(programs)) {
    project.write(`${host}.js`, text.replaceAll("override ", ""));
    project.write(`${host}.html`, pageFor(`${host}.js`));
  }
});

test.afterAll(() => project.remove());

const brightPixels = `{
  const { width, height } = document.querySelector("canvas") ?? { width: 1, height: 1 };
  const context = new OffscreenCanvas(width, height).getContext("2d");
  document.querySelector("canvas") && context.drawImage(document.querySelector("canvas"), 0, 0);
  context.getImageData(0, 0, width, height).data.filter((it, index) => index % 4 === 0 && it > 128).length;
}`;

function complaintsOf(page: Page): string[] {
  const complaints: string[] = [];
  page.on("pageerror", (it) => complaints.push(it.message));
  page.on("console", (it) => it.type() === "error" && complaints.push(it.text()));
  return complaints;
}

async function expectBothRun(page: Page, address = ""): Promise<void> {
  const complaints = complaintsOf(page);
  const fetched: string[] = [];
  page.on("request", (it) => fetched.push(it.url()));
  for (const host of hosts) {
    await page.goto(`${address}${host}.html`);
    const isRunning = async () =>
      (await page.evaluate<number>(brightPixels)) > 20 && page.evaluate("window.count?.() > 0");
    await expect.poll(async () => complaints[0] ?? isRunning().catch(() => false), host).toBe(true);
  }
  await page.goto("about:blank");
  expect(complaints).toEqual([]);
  expect(fetched.filter((it) => /motes[\w-]*\.wasm/.test(it))).toEqual([]);
}

async function expectFolderRuns(page: Page, folder: string): Promise<void> {
  cpSync(project.path("public"), project.path(folder), { recursive: true });
  const server = await project.serve(folder);
  await expectBothRun(page, server.address).finally(server.close);
}

const viteOptions = (name: string) => ({
  root: project.folder,
  cacheDir: project.path(`node_modules/${name}/.vite`),
  configFile: false as const,
  logLevel: "error" as const,
});

for (const [name, vite] of Object.entries({ vite7, vite8 }) as [string, typeof vite8][]) {
  test(`the plugins work in a build by ${name}`, async ({ page }) => {
    const input = hosts.map((it) => project.path(`${it}.html`));
    const bundler = { [name === "vite7" ? "rollupOptions" : "rolldownOptions"]: { input } };
    await vite.build({ ...viteOptions(name), build: { outDir: name, minify: false, ...bundler } });
    await expectFolderRuns(page, name);
  });

  test(`the plugins work under the dev server of ${name}, and effects reload in place`, async ({ page }) => {
    const server = await (await vite.createServer(viteOptions(name))).listen();
    const address = server.resolvedUrls?.local[0] ?? "";
    const original = project.read("public/effects/sparks.toml").toString();
    const save = (text: string) => project.write("public/effects/sparks.toml", text);
    try {
      await expectBothRun(page, address);
      for (const host of hosts) {
        await page.goto(`${address}${host}.html`);
        await page.waitForFunction("window.count?.() > 0 && (window.first = sparks.instance)");
        const told = page.waitForEvent("console", (it) => /last good.*sparks.toml:1:/s.test(it.text()));
        save(`[[emiter]]\n${original}`);
        await told;
        save(`${original}\n[[emitter]]\nname = "added"\nrate = 50`);
        await page.waitForFunction("sparks.effect.emitterId('added') && first.count('added') > 0");
        expect(await page.evaluate("first === sparks.instance && sparks.play().instance.alive")).toBe(true);
        save(original);
      }
      const missing = page.evaluate("sparks.effect.constructor.load('absent.toml')");
      await expect(missing).rejects.toThrow(/cannot fetch \S+absent.toml: the server sent a web page/);
    } finally {
      save(original);
      await server.close();
    }
  });
}

test("the plugins work with webpack", async ({ page }) => {
  const entry = Object.fromEntries(hosts.map((it) => [it, `./${it}.js`]));
  const options = {
    context: project.folder,
    entry,
    output: { path: project.path("webpack") },
    performance: false,
  } as const;
  const stats = await new Promise<webpack.Stats | undefined>((resolve) =>
    webpack({ ...options, mode: "production", optimization: { minimize: false } }, (_, it) => resolve(it)),
  );
  expect(stats?.toString("errors-warnings")).toBe("webpack compiled successfully");
  hosts.forEach((it) => project.write(`webpack/${it}.html`, pageFor(`${it}.js`).replace(' type="module"', "")));
  await expectFolderRuns(page, "webpack");
});

test("the plugins work with esbuild, and say what to do until core.wasm is copied", async ({ page }) => {
  const entryPoints = hosts.map((it) => `${it}.js`);
  await esbuild.build({
    absWorkingDir: project.folder,
    entryPoints,
    bundle: true,
    minify: true,
    format: "esm",
    outdir: "esbuild",
  });
  hosts.forEach((it) => project.write(`esbuild/${it}.html`, pageFor(`${it}.js`)));
  const server = await project.serve("esbuild");
  const failure = page.waitForEvent("pageerror");
  await page.goto(`${server.address}pixi.html`);
  expect((await failure.finally(server.close)).message).toContain("copy motes/core.wasm from the package");
  project.write("esbuild/core.wasm", project.read("node_modules/motes/dist/core.wasm"));
  await expectFolderRuns(page, "esbuild");
});

test("the plugins work with an import map", async ({ page }) => {
  cpSync(project.path("node_modules/motes/dist"), project.path("plain/motes"), { recursive: true });
  project.write("plain/pixi.mjs", project.read("node_modules/pixi.js/dist/pixi.mjs"));
  project.write("plain/phaser.mjs", project.read("node_modules/phaser/dist/phaser.esm.js"));
  const imports = {
    "pixi.js": "./pixi.mjs",
    phaser: "./phaser.mjs",
    "motes/pixi": "./motes/pixi.js",
    "motes/phaser": "./motes/phaser.js",
  };
  for (const host of hosts) {
    project.write(`plain/${host}.js`, project.read(`${host}.js`));
    project.write(
      `plain/${host}.html`,
      pageFor(`${host}.js`, `<script type="importmap">${JSON.stringify({ imports })}</script>`),
    );
  }
  await expectFolderRuns(page, "plain");
});

test("the plugins' types take the guides' programs, and refuse mistakes", () => {
  const mistakes = ["sparks.playback", "sparks.follow(3)", "sparks.timeScale = '2'"].map(
    (it) => `\n// @ts-expect-error\n${it};`,
  );
  const typed = (text: string) => text.replace(ready, mistakes.join(""));
  project.write("pixi.ts", typed(programs.pixi));
  const declared = 'Scene {\n  sparks!: import("motes/phaser").MotesParticles;';
  project.write(
    "phaser.ts",
    typed(programs.phaser)
      .replace("Scene {", declared)
      .replace("{ tile }", '{ tile }: import("motes/phaser").TileEvent'),
  );
  expect(project.tsc("--noEmit", "--skipLibCheck", "pixi.ts", "phaser.ts")).toBe("");
});

test("core.wasm has the native hash, and says what it lacks", () => {
  project.write(
    "core.js",
    `import { Effect, init, World } from "motes/core";
    await init();
    const world = new World();
    world.play(await Effect.load(new URL(import.meta.resolve("motes/effects/fireworks.toml"))));
    for (let tick = 0; tick < 120; ++tick) world.step();
    console.log(world.hash());
    await (async () => Effect.builtin("fire"))().catch((it) => console.log(it.message));
    await (await import("motes")).init().catch((it) => console.log(it.message));`,
  );
  expect(project.run("node", "core.js").split("\n")).toEqual([
    motes("hash", "fireworks", "--time", 2),
    expect.stringContaining('no built-in effects; use a copy of "fire.toml"'),
    expect.stringContaining("core.wasm has been started"),
  ]);
});

// The picture of each is left beside the test's other output.
for (const [host, play] of Object.entries({
  pixi: (page: Page) => page.mouse.move(470, 300),
  phaser: (page: Page) => page.keyboard.down("ArrowRight"),
})) {
  test(`the example game for ${host} plays`, async ({ page }) => {
    cpSync(join(root, "web/examples", host), project.path("games", host), { recursive: true });
    await vite8.build({ ...viteOptions(host), root: project.path("games", host), build: { minify: false } });
    const server = await project.serve(`games/${host}/dist`);
    const complaints = complaintsOf(page);
    await page.setViewportSize({ width: 960, height: 540 });
    // Only motes draws instances.
    await page.addInitScript(`window.marks = 0;
      const { drawArraysInstanced } = WebGL2RenderingContext.prototype;
      WebGL2RenderingContext.prototype.drawArraysInstanced = function (...given) {
        marks += given[3];
        drawArraysInstanced.apply(this, given);
      };
      const { getExtension } = WebGLRenderingContext.prototype;
      WebGLRenderingContext.prototype.getExtension = function (name) {
        const it = getExtension.call(this, name);
        const draw = it?.drawArraysInstancedANGLE?.bind(it);
        return draw ? Object.assign(it, { drawArraysInstancedANGLE: (...given) => draw(...given, (marks += given[3])) }) : it;
      };`);
    await page.goto(server.address);
    await page.waitForFunction("marks > 0");
    await play(page);
    await page.waitForFunction("marks > 60000");
    await page.screenshot({ path: test.info().outputPath(`${host}.png`) }).finally(server.close);
    expect(complaints).toEqual([]);
  });
}
