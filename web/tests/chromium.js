import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const folders = process.env.PATH?.split(delimiter) ?? [];
const candidates = ["chromium", "google-chrome"].flatMap((name) => folders.map((folder) => join(folder, name)));

/** The system's own browser: Playwright's is never downloaded. */
export const chromiumPath = process.env.CHROMIUM ?? candidates.find(existsSync);
