// The package as a user gets it: packed, installed in a project outside the checkout, and used as its manual says.
import { expect, test, type Page } from "@playwright/test";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build, createServer, preview } from "vite";
import { firstDifference, motes, render, root } from "./native";
import { examplesIn, Project } from "./project";

const manual = readFileSync(join(root, "docs/guides/javascript.md"), "utf8");
const [, inPage = "", inNode = "", withBlur = "", withColliders = ""] = examplesIn("javascript");

let project: Project;
const run = (command: string, ...words: string[]) => project.run(command, ...words);
const tsc = (...words: string[]) => project.tsc(...words);
const write = (name: string, text: string) => project.write(name, text);
const read = (name: string) => project.read(name);

test.beforeAll(() => {
  project = new Project();
  expect(manual).toContain(project.archive);
  cpSync(join(root, "effects"), project.path("public/effects"), { recursive: true });
  write("index.html", '<canvas width="256" height="256"></canvas><script type="module" src="main.js"></script>');
  write("main.js", `${inPage}\nObject.assign(window, { motes: await import("motes"), gl });`);
});

test.afterAll(() => project.remove());

test("in Node.js it has the native hash, pixels and sheet", () => {
  write("script.js", inNode);
  expect(run("node", "script.js")).toBe(motes("hash", "fire", "--seed", 7, "--set", "heat=0.8", "--time", 1));
  const sheet = render("fire.png", "fire", "--sheet", "--loop", "--frames", 12);
  expect(firstDifference(read("fire.png"), sheet)).toBe(-1);
  expect(read("fire.json")).toEqual(readFileSync(test.info().outputPath("fire.json")));
  expect(new Set(new Uint32Array(Uint8Array.from(read("fire.rgba")).buffer))).toContain(0xff00a3ff); // PICO-8's orange.
});

test("the manual's colliders compile and run", () => {
  write(
    "colliders.ts",
    `import { init, World } from "motes/core";\nawait init();\nconst world = new World();\n${withColliders}`,
  );
  expect(tsc("colliders.ts")).toBe("");
  expect(run("node", "colliders.js")).toBe("platform");
});

test("its types take the manual's program, refuse a wrong one, and hide its insides", () => {
  const check = (text: string) => {
    write("typed.ts", text);
    return tsc("--noEmit", "typed.ts");
  };
  const mistakes = ["world.play(fire, { rotation: '90' })", "world.handle", "world.addCollider({ type: 'circle' })"];
  expect(check(inNode + mistakes.map((it) => `// @ts-expect-error\n${it};\n`).join(""))).toBe("");
});

test("the program of release 1.0 compiles and runs", () => {
  cpSync(join(root, "tests/v1/programs/game.ts"), project.path("game.ts"));
  tsc("game.ts");
  expect(run("node", "game.js")).toBe("kept");
});

async function expectItRuns(page: Page, address: string | undefined): Promise<void> {
  await page.goto(address ?? "");
  await page.waitForFunction("window.motes");
  const brightPixels = `new Promise((done) => requestAnimationFrame(() => {
    const pixels = new Uint8Array(4 * 256 * 256);
    gl.readPixels(0, 0, 256, 256, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    done(pixels.filter((it, index) => index % 4 === 0 && it > 128).length);
  }))`;
  await expect.poll(() => page.evaluate(brightPixels)).toBeGreaterThan(50);
  const hash = await page.evaluate(`{
    const world = new motes.World();
    world.play(motes.Effect.builtin("fireworks"));
    for (let tick = 0; tick < 120; ++tick) world.step();
    world.hash();
  }`);
  expect(hash).toBe(motes("hash", "fireworks", "--time", 2));
}

test("in a page it has the native hash, with Vite's build, Vite's server or no bundler at all", async ({ page }) => {
  const options = { root: project.folder, configFile: false, logLevel: "error" } as const;
  await build(options);
  cpSync(project.path("node_modules/motes/dist"), project.path("dist/plain"), { recursive: true });
  cpSync(project.path("main.js"), project.path("dist/main.js"));
  const map = '<script type="importmap">{ "imports": { "motes": "./plain/index.js" } }</script>';
  write("dist/plain.html", map + read("index.html").toString());
  const [built, live] = [await preview(options), await (await createServer(options)).listen()];
  try {
    await expectItRuns(page, built.resolvedUrls?.local[0]);
    await expectItRuns(page, `${built.resolvedUrls?.local[0] ?? ""}plain.html`);
    await expectItRuns(page, live.resolvedUrls?.local[0]);
  } finally {
    await Promise.all([built.close(), live.close()]);
  }
});

/** These count channels: those that were drawn on, the largest difference, and those that differ by over 8. */
interface Comparison {
  drawn: number;
  worst: number;
  far: number;
  error: number;
}

for (const version of ["webgl2", "webgl"])
  test(`${version} draws what a Canvas does`, async ({ page }) => {
    cpSync(join(import.meta.dirname, "webgl-page.js"), project.path("webgl.js"));
    write("blurred.js", `export function drawBlurred({ blur, world, view, list, renderer }) {\n${withBlur}}`);
    write("webgl.html", '<script type="module" src="webgl.js"></script>');
    const server = await (await createServer({ root: project.folder, configFile: false, logLevel: "error" })).listen();
    try {
      await page.goto(`${server.resolvedUrls?.local[0] ?? ""}webgl.html?${version}`);
      const found = await page.waitForFunction("window.results", undefined, { timeout: 150_000 });
      const results = Object.entries((await found.jsonValue()) as Record<string, Comparison>);
      expect(results.filter(([, it]) => it.drawn > 0).length).toBeGreaterThan(120);
      expect(await page.evaluate("window.facts")).toEqual({
        freed: 1,
        heard: ["unsupported", "bad_image"],
        shaded: [51, 0, 255, 255],
      });
      for (const [name, { drawn, worst, far, error }] of results) {
        expect(error, name).toBe(0);
        if (/^(force_field|gem_shards|slime|fireball|rain|snow) at/.test(name)) {
          expect([drawn > 0, worst], name).toEqual([true, 0]);
        } else if (!name.includes(" at ")) {
          expect([drawn > 1000, worst <= 2], name).toEqual([true, true]);
        } else if (!name.endsWith("1.5")) {
          // This driver places corners to 1/16 px, so an edge that all but meets a pixel's centre can fall either way.
          expect(far, name).toBeLessThanOrEqual(3 * 20);
        }
      }
    } finally {
      await server.close();
    }
  });
