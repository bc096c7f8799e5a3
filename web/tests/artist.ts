// What the editor's tests do to the page, in an artist's terms.
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { motes } from "./native";

export class Artist {
  constructor(readonly page: Page) {}

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Any element with that label. */
  the(label: string): Locator {
    return this.page.locator(`[aria-label="${label}"]:not([role=group], [role=slider])`);
  }

  slider(name: string): Locator {
    return this.page.getByRole("slider", { name, exact: true });
  }

  async pick(effect: string): Promise<void> {
    await this.page.goto(`/#builtin/${effect}`);
    await expect(this.the("Effect name")).toHaveValue(effect);
  }

  async type(label: string, text: string | number): Promise<void> {
    await this.page.getByRole("textbox", { name: label, exact: true }).fill(String(text));
    await this.page.keyboard.press("Enter");
  }

  async choose(menu: string, item: string): Promise<void> {
    await this.button(menu).click();
    await this.page.getByRole("menuitem", { name: item, exact: true }).click();
  }

  /** Through the search box. */
  async add(setting: string): Promise<void> {
    await this.the("Add a setting").fill(setting);
    await this.page.getByRole("option", { name: setting, exact: true }).click();
  }

  async drag(what: Locator, right: number, down: number): Promise<void> {
    await what.hover();
    const { x, y, width, height } = (await what.boundingBox()) ?? { x: NaN, y: NaN, width: 0, height: 0 };
    await this.page.mouse.down();
    await this.page.mouse.move(x + width / 2 + right, y + height / 2 + down, { steps: 5 });
    await this.page.mouse.up();
  }

  async drop(files: Record<string, string | Uint8Array>, zone = "any"): Promise<void> {
    const list = Object.entries(files).map(([name, contents]) => [name, [...Buffer.from(contents)]] as const);
    const dataTransfer = await this.page.evaluateHandle((all) => {
      const transfer = new DataTransfer();
      all.forEach(([name, bytes]) => transfer.items.add(new File([Uint8Array.from(bytes)], name)));
      return transfer;
    }, list);
    await this.page.locator("header").first().dispatchEvent("dragover", { dataTransfer });
    await this.page.locator(`[data-purpose=${zone}]`).dispatchEvent("drop", { dataTransfer });
  }

  async open(text: string): Promise<void> {
    await this.page.goto("/");
    await this.drop({ "mine.toml": text });
    await expect(this.the("Effect name")).toHaveValue("mine");
  }

  /** Returns the file's path. */
  async download(button: string): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(button).click()]);
    const path = base.info().outputPath("saved", download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  async savedText(): Promise<string> {
    return readFileSync(await this.download("Save"), "utf8");
  }

  /** Saves, and waits for the page to show the native hash of that file, at the page's time. */
  async expectNativeHash(...flags: (string | number)[]): Promise<string> {
    const file = await this.download("Save");
    const hash = motes("hash", file, "--time", await this.the("Time").inputValue(), ...flags);
    await expect(this.the("Hash")).toHaveText(hash);
    return hash;
  }

  /** Those of the preview's canvas, about its middle. */
  pixels(width: number, height: number): Promise<number[]> {
    return this.the("The effect").evaluate(
      (canvas: HTMLCanvasElement, [w, h]) => {
        const [left, top] = [(canvas.width >> 1) - (w >> 1), (canvas.height >> 1) - (h >> 1)];
        return [...(canvas.getContext("2d")?.getImageData(left, top, w, h).data ?? [])];
      },
      [width, height] as const,
    );
  }
}

/** Any test fails if the page throws, logs an error, or asks another site for anything. */
export const test = base.extend<{ artist: Artist }>({
  artist: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    context.on("weberror", (it) => faults.push(String(it.error().stack)));
    context.on("console", (it) => it.type() === "error" && faults.push(it.text()));
    context.on(
      "request",
      (it) =>
        it
          .url()
          .replace(/^blob:/, "")
          .startsWith(String(baseURL)) || faults.push(it.url()),
    );
    await use(new Artist(page));
    expect(faults).toEqual([]);
  },
});

/** The lines of the second text that differ from the first's. They must have equally many. */
export function changedLines(before: string, after: string): string[] {
  const [old, lines] = [before.split("\n"), after.split("\n")];
  expect(lines).toHaveLength(old.length);
  return lines.filter((line, index) => line !== old[index]);
}
