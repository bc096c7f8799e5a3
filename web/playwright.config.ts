import { defineConfig } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const folders = process.env.PATH?.split(delimiter) ?? [];
const browsers = ["chromium", "google-chrome"].flatMap((name) => folders.map((folder) => join(folder, name)));
const port = 4517;

export default defineConfig({
  testDir: "tests",
  outputDir: "../build/web-tests",
  reporter: "list",
  forbidOnly: true,
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 6_000 },
  use: {
    baseURL: `http://localhost:${port}`,
    viewport: { width: 1440, height: 900 },
    actionTimeout: 6_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: process.env.CHROMIUM ?? browsers.find(existsSync) },
  },
  webServer: { command: `npm run serve -- --port ${port} --strictPort --bypass-lock`, port },
});
