// In Chromium: the battle and the rain of bench/ through a WebGlRenderer, and then the plugins beside their peers.
import { chromium } from "@playwright/test";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createServer } from "vite";
import { chromiumPath } from "../tests/chromium.js";

const folder = join(import.meta.dirname, "../../bench/battle");
const texts = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));

// The headers give the page a finer clock.
const headers = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
const server = await createServer({
  root: import.meta.dirname,
  logLevel: "error",
  optimizeDeps: { include: ["phaser", "pixi.js"] },
  server: { headers, fs: { allow: [join(import.meta.dirname, "..")] } },
});
await server.listen();
const browser = await chromium.launch({ executablePath: chromiumPath });
const page = await browser.newPage();
await page.goto(`${server.resolvedUrls.local[0]}webgl-page.js`);
console.log(`Chromium ${browser.version()}; nanoseconds for each particle, in the median frame`);
console.table(await page.evaluate(`import("./webgl-page.js").then((it) => it.measure(${JSON.stringify(texts)}))`));
const fountain = readFileSync(join(folder, "../fountain.toml"), "utf8");
console.log("Milliseconds for update and submission, in the median frame, and ratios to the first row");
for (const [work, given] of Object.entries({ fountain, battle: texts })) {
  await page.reload();
  console.table(await page.evaluate(`import("./plugins-page.js").then((it) => it.${work}(${JSON.stringify(given)}))`));
}
await browser.close();
await server.close();
