// The plugins in the real PixiJS and Phaser. The cases are in pages/, and each gets a new page.
import { expect, test, type Page } from "@playwright/test";
import { build } from "esbuild";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { png } from "./png";
import { Project } from "./project";

const hosts = { "PixiJS 8": "pixi", "Phaser 4": "phaser", "Phaser 3": "phaser3" };

let project: Project;
let server: Awaited<ReturnType<Project["serve"]>>;

// It holds what `unpacked` in pages/compare.js gives: one frame as it is, one turned and one trimmed.
function writeAtlas(): void {
  const shade = (x: number, y: number) => [40 * x + 20, 60 * y + 10, 200, 255];
  const within = (x: number, y: number, w: number, h: number) => x >= 0 && y >= 0 && x < w && y < h;
  const pixel = (x: number, y: number) => {
    if (within(x - 12, y - 1, 4, 6)) {
      return [200, 40 * (y - 1), 60 * (15 - x), 255];
    }
    return within(x - 2, y - 3, 6, 4)
      ? shade(x - 2, y - 3)
      : within(x - 20, y - 9, 6, 4)
        ? shade(x - 20, y - 9)
        : [255, 255, 255, 255];
  };
  const whole = { spriteSourceSize: { x: 0, y: 0, w: 6, h: 4 }, sourceSize: { w: 6, h: 4 } };
  const trim = { trimmed: true, spriteSourceSize: { x: 5, y: 1, w: 6, h: 4 }, sourceSize: { w: 12, h: 10 } };
  const frames = {
    "leaf.png": { frame: { x: 2, y: 3, w: 6, h: 4 }, ...whole },
    turned: { frame: { x: 12, y: 1, w: 6, h: 4 }, rotated: true, ...whole },
    trimmed: { frame: { x: 20, y: 9, w: 6, h: 4 }, ...trim },
  };
  project.write("site/assets/atlas.png", png(32, 16, pixel));
  project.write("site/assets/atlas.json", JSON.stringify({ frames, meta: { image: "atlas.png", scale: "1" } }));
}

function writeEffects(): void {
  const showing = (sprite: string, more = "") =>
    `[[emitter]]\nrate = 40\nspeed = [30, 140]\ndraw = "sprite"\nsprite = "${sprite}"\n${more}\n`;
  const files = {
    frames:
      showing("leaf.png") +
      showing("turned") +
      showing("trimmed") +
      showing("leaf.png", 'filter = "linear"\nsize = 24'),
    dissolving: showing("leaf.png", "size = 12\ndissolve = { amount = 0.4 }"),
    leaf: '[[emitter]]\nbursts = [{ count = 1 }]\nspeed = 0\ndraw = "sprite"\nsprite = "leaf.png"',
    outer: `${showing("art/dot.png")}[[include]]\neffect = "parts/inner.toml"\n[[include]]\neffect = "hit"`,
    "parts/inner": showing("dash.png"),
    drop: '[[emitter]]\nbursts = [{ count = 1 }]\nlife = 0.8\nspeed = 0\ngravity = { y = 600 }\ncollision = { type = "die" }',
    page: "<!DOCTYPE html>\n<title>A game</title>",
    broken: "[[emitter]]\nrate = 5\nsped = 3",
    lacking: showing("nowhere.png"),
  };
  Object.entries(files).forEach(([name, text]) => project.write(`site/assets/${name}.toml`, text));
  project.write(
    "site/assets/art/dot.png",
    png(5, 3, (x, y) => [50 * x, 100 * y, 0, 255]),
  );
  project.write(
    "site/assets/parts/dash.png",
    png(7, 2, (x, y) => [0, 40 * x, 255 * y, 200]),
  );
  cpSync(project.path("node_modules/motes/dist/effects"), project.path("site/effects"), { recursive: true });
  cpSync(project.path("site/effects/hit.toml"), project.path("site/assets/hit.toml"));
}

test.beforeAll(async () => {
  project = new Project("pixi.js", "phaser", "phaser3");
  cpSync(join(import.meta.dirname, "pages"), project.path("pages"), { recursive: true });
  for (const name of Object.values(hosts)) {
    const options = { absWorkingDir: project.folder, bundle: true, format: "esm", logLevel: "error" } as const;
    const alias = name === "phaser3" ? { phaser: name } : undefined;
    await build({ ...options, alias, entryPoints: [`pages/${name.replace("3", "")}.js`], outfile: `site/${name}.js` });
    project.write(
      `site/${name}.html`,
      `<link rel="icon" href="data:,"><script type="module" src="${name}.js"></script>`,
    );
  }
  cpSync(project.path("node_modules/motes/dist/core.wasm"), project.path("site/core.wasm"));
  writeAtlas();
  writeEffects();
  server = await project.serve("site");
});

test.afterAll(() => {
  server.close();
  project.remove();
});

// Runs each case of a kind, and checks that neither motes nor WebGL complains.
async function runCases<T>(page: Page, host: string, kind: string): Promise<Record<string, T>> {
  const open = () => page.goto(`${server.address}${host}.html`);
  const complaints: string[] = [];
  page.on("pageerror", (it) => complaints.push(it.message));
  page.on("console", (it) => it.text().startsWith("motes:") && complaints.push(it.text()));
  await open();
  const results: Record<string, T> = {};
  for (const name of await page.evaluate<string[]>(`Object.keys(cases.${kind})`)) {
    await open();
    results[name] = await page
      .evaluate<T>(`cases.${kind}[${JSON.stringify(name)}]()`)
      .catch((error: unknown) => error as T);
    expect.soft(results[name] instanceof Error && String(results[name]), name).toBe(false);
    expect.soft(await page.evaluate("cases.glError()"), name).toBe(0);
    expect
      .soft(
        complaints.splice(0).filter((it) => !it.startsWith("motes: cannot load")),
        name,
      )
      .toEqual([]);
  }
  return results;
}

interface Comparison {
  drawn: number;
  far: number;
  actual: number[];
  expected: number[];
}

// The host's picture is on the left.
function saveBeside(name: string, { actual, expected }: Comparison): void {
  const side = Math.sqrt(expected.length / 4);
  const pixel = (x: number, y: number) =>
    (x < side ? actual : expected).slice(4 * (y * side + (x % side)), 4 * (y * side + (x % side) + 1));
  writeFileSync(test.info().outputPath(`${name}.png`), png(2 * side, side, pixel));
}

const grey = "48,64,80";
const commonFacts = {
  "sprites before, between and after keep their looks and their places": [
    ...["0,0,255", "255,0,0", "255,255,255", "0,255,0", "0,255,0", "255,255,0", "0,0,255"],
  ],
  "a blend mode holds for all of it": [grey.replace(/\d+/g, (it) => String(Number(it) + 16)), "16,16,16"],
  "a material of the game's colours it": "51,0,255",
  "a whole frame is drawn from the atlas's own texture": "0,255,0",
  "it tells of hits and of its end": ["hit 40 100", "complete", true, 0],
  "it frees what it owns": [true, 1, 0, 0, 0, "destroyed"],
  "a missing or broken file fails in the loader": [
    expect.stringMatching(/cannot fetch \S+absent.toml: 404/),
    expect.stringContaining("page.toml: the server sent a web page instead"),
    expect.stringMatching(/broken.toml:3:1: .*"speed"/),
    expect.stringMatching(/lacking.toml:5:.*"nowhere.png"/),
  ],
  "another renderer is refused by name": expect.stringMatching(/^motes cannot draw with \w+'s Canvas renderer[^|]*$/),
};
const times = [0.5, 1, 0, 1, 0];
const pixiFacts = {
  ...commonFacts,
  "its clock is the application's": times,
  "it takes no clicks": true,
  "it grows from nothing where it is": true,
  "local matter meets no other object's": [1, 1, true],
  "weather is as large as the screen": [160, 0],
  "it outlives another application": true,
  "it plays again, and completes however it ends": [
    "false 0",
    "true 0",
    "false 1",
    "false 2",
    "false 2",
    "true 2",
    "false 3",
  ],
};
const phaserFacts = {
  ...commonFacts,
  "its clock is the scene's": times,
  "a tile map stops it where its tiles collide": ["0,2,100", "fell", "1,1,68", "1,1,72", "fell", "0,2,104", "fell"],
  "a tile map's slopes are flipped and turned with their tiles": [
    "slope_up slope_down ceiling_down ceiling_up slope_down ceiling_down slope_up slope_down",
    "slope_up_low slope_down_low solid solid solid solid solid slope_down_low",
  ],
  "a tile map that moves pushes particles, unless it teleports": [true, 4],
  "a tile map's collider follows its layer after the world is restored": ["solid", "solid"],
  "a group can make it, and a container measure it": true,
  "in a large tile map, a change in view counts at once, and any other in time": [1, 1],
  "a scene that starts again has a new world": [1, true],
};

for (const [title, host] of Object.entries(hosts)) {
  test(`in ${title}, it looks as it does on a Canvas`, async ({ page }) => {
    const results = Object.entries(await runCases<Comparison>(page, host, "pictures"));
    expect(results.length).toBeGreaterThan(18);
    for (const [name, it] of results.filter(([, it]) => !(it instanceof Error))) {
      saveBeside(name, it);
      expect.soft(it.drawn, name).toBeGreaterThan(150);
      // This driver places corners to 1/16 px, so an edge that all but meets a pixel's centre can fall either way.
      expect.soft(it.far, name).toBeLessThanOrEqual(it.drawn / 80);
    }
  });

  test(`in ${title}, it behaves as a display object does`, async ({ page }) => {
    expect(await runCases(page, host, "facts")).toEqual(host === "pixi" ? pixiFacts : phaserFacts);
  });
}
