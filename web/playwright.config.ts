import { defineConfig } from "@playwright/test";
import { chromiumPath } from "./tests/chromium.js";

const port = 4517;

export default defineConfig({
  testDir: "tests",
  outputDir: "../build/web-tests",
  reporter: "list",
  forbidOnly: true,
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    baseURL: `http://localhost:${port}`,
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: chromiumPath },
  },
  webServer: { command: `npm run serve -- --port ${port} --strictPort --bypass-lock`, port },
});
