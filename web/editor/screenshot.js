// Makes docs/images/editor.webp from the built editor.
import { chromium } from "@playwright/test";
import { join } from "node:path";
import { preview } from "vite";
import { chromiumPath } from "../tests/chromium.js";

const server = await preview({ root: import.meta.dirname, logLevel: "warn" });
const browser = await chromium.launch({ executablePath: chromiumPath });
const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, deviceScaleFactor: 1.25 });
await page.goto(`${server.resolvedUrls.local[0]}#builtin/explosion`);
await page.getByRole("button", { name: "fireball", exact: true }).click();
await page.getByLabel("full resolution").click();
await page.waitForTimeout(3000); // For the cost to settle.
await page.getByLabel("Time", { exact: true }).fill("0.25");
await page.keyboard.press("Enter");
await page.getByLabel("Size key 2").click();
await page.mouse.move(0, 0);
await page.waitForTimeout(2000);
await page.screenshot({ path: join(import.meta.dirname, "../../docs/images/editor.webp"), type: "webp", quality: 85 });
await browser.close();
await server.close();
