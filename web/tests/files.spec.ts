// Opening, saving and keeping work.
import { expect } from "@playwright/test";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Artist, test } from "./artist";
import { builtinText, render, root, writeFile } from "./native";

const tiny = '[[emitter]]\nname = "é"  # ☃\nrate = 5\n';
const sprite = (color: string) => render("dot.png", "hit", "--size", "4x4", "--time", 0, "--background", color);

test("a file is saved with its own line ends and byte order mark", async ({ page, artist }) => {
  const windows = (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  await page.goto("/");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), artist.button("Open").click()]);
  await chooser.setFiles(writeFile("My effect.TOML", windows(tiny)));
  await artist.type("Rate", 6);
  await page.reload();
  await expect(artist.the("State of the file")).toHaveText("Not saved to a file yet");
  expect(await artist.savedText()).toBe(windows(tiny.replace("5", "6")));
  await expect(artist.the("State of the file")).toBeEmpty();
  expect(basename(await artist.download("Save"))).toBe("My effect.toml");
});

test("once a file has been chosen, saving writes to it", async ({ page, artist }) => {
  // A test cannot work the system's dialog, so it answers with a file of the browser's own.
  await page.addInitScript(() => {
    const pick = async () => (await navigator.storage.getDirectory()).getFileHandle("there.toml", { create: true });
    Object.assign(window, { showSaveFilePicker: pick });
  });
  const stored = () =>
    page.evaluate(async () => (await (await window.showSaveFilePicker?.({ suggestedName: "" }))?.getFile())?.text());
  await artist.open(tiny);
  await artist.choose("More ways to save", "Save as, and keep saving there…");
  await expect(artist.the("State of the file")).toHaveText("Saved to there.toml");
  await artist.type("Rate", 9);
  await page.keyboard.press("Control+s");
  await expect(artist.the("State of the file")).toHaveText("Saved to there.toml");
  expect(await stored()).toBe(tiny.replace("5", "9"));
});

test("work is kept across a reload, beside other work, and in step with another tab", async ({
  page,
  context,
  artist,
}) => {
  const mine = page.getByRole("region", { name: "Your effects" });
  await artist.pick("slime");
  await page.getByRole("link", { name: "Gallery" }).click();
  await expect(page.getByRole("link", { name: "Slime" })).toBeVisible();
  await expect(mine).toHaveCount(0);
  await artist.button("New effect").click();
  await artist.type("Rate", 77);
  await artist.type("Seed", 5);
  await artist.pick("snow");
  await artist.type("$rate", 1);
  await page.reload();
  expect(await artist.savedText()).toBe(builtinText("snow").replace("600", "1"));

  await page.getByRole("link", { name: "Gallery" }).click();
  await artist.button("Delete untitled").click();
  await expect(mine.getByRole("link")).toHaveCount(1);
  await artist.button("Undo").click();
  await mine.getByRole("link", { name: "untitled" }).click();
  await expect(artist.the("Seed")).toHaveValue("5");

  const other = new Artist(await context.newPage());
  await other.page.goto(page.url());
  await other.the("Rate").focus();
  for (let press = 0; press < 20; ++press) {
    await other.page.keyboard.press("ArrowUp");
  }
  await expect(artist.the("Rate")).toHaveValue("97");
  await expect(other.the("Rate")).toHaveValue("97");
});

test("work that release 1.0 kept opens whole", async ({ page, artist }) => {
  const frozen = (name: string) => readFileSync(join(root, "tests/v1", name));
  const kept = JSON.parse(frozen("editor_work.json").toString()) as Record<
    "key" | "database" | "store" | "image",
    string
  > & { work: { id: string; text: string } };
  const png = frozen(`effects/${kept.image}`);
  await page.goto("/");
  await page.evaluate(
    ({ key, work, database, store, image, bytes }) =>
      new Promise((done) => {
        localStorage.setItem(key, JSON.stringify(work));
        const opening = indexedDB.open(database);
        opening.onupgradeneeded = () => opening.result.createObjectStore(store);
        opening.onsuccess = () => {
          const writing = opening.result.transaction(store, "readwrite");
          writing.objectStore(store).put({ images: new Map([[image, Uint8Array.from(bytes)]]) }, work.id);
          writing.oncomplete = done;
        };
      }),
    { ...kept, bytes: [...png] },
  );
  await page.reload();
  await page.getByRole("link", { name: "kept" }).click();
  await artist.button("Pause").click();
  expect(await artist.savedText()).toBe(`\uFEFF${kept.work.text.replaceAll("\n", "\r\n")}`);
  writeFileSync(test.info().outputPath("saved", kept.image), png);
  await artist.expectNativeHash("--seed", 5, "--wind", "25,0");
  await expect(page.locator(".surface .grid")).toBeVisible();
});

test("a browser with no room says so, and the work can still be saved", async ({ page, artist }) => {
  await artist.open(tiny);
  await page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size > 0;) {
      try {
        localStorage.setItem(String(key++), "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await artist.type("Emitter name", "a name that is longer than what is left");
  await expect(page.getByRole("alert")).toContainText("Save it before you close");
  expect(await artist.savedText()).toContain("longer than");
});

test("dropped images become sprites, meet the paths that a file names, and are kept", async ({ page, artist }) => {
  const still = "[[emitter]]\nbursts = [{ count = 1 }]\nlife = 9\n";
  await artist.open(still);
  await artist.type("Time", 1);
  await artist.drop({ "green.png": sprite("#00ff00") });
  await expect.poll(() => artist.pixels(1, 1)).toEqual([0, 255, 0, 255]);
  expect(await artist.savedText()).toBe(`${still}draw = "sprite"\nsprite = "green.png"\n`);

  const needy = `${still}draw = "sprite"\nsprite = "art\\\\dot.png"\n`;
  await artist.drop({ "needy.toml": needy });
  await expect(page.getByRole("alert")).toContainText("drop that PNG file");
  await artist.drop({ "dot.png": sprite("#0000ff") });
  await expect.poll(() => artist.pixels(1, 1)).toEqual([0, 0, 255, 255]);
  await artist.drop({ "dot.png": sprite("#ff0000"), "both.toml": needy });
  await expect.poll(() => artist.pixels(1, 1)).toEqual([255, 0, 0, 255]);
  await page.reload();
  await expect.poll(() => artist.pixels(1, 1)).toEqual([255, 0, 0, 255]);
  expect(await artist.savedText()).toBe(needy);
});

test("a PNG that is chosen for one field goes there, and one that replaces another can be taken back", async ({
  page,
  artist,
}) => {
  const text =
    '[[emitter]]\nbursts = [{ count = 1 }]\nlife = 9\nshape = { type = "mask", image = "ring", colored = true }\n';
  await artist.open(text);
  await artist.type("Time", 1);
  await artist.button("Choose Shape image").click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), artist.button("PNG…").click()]);
  await chooser.setFiles(writeFile("dot.png", sprite("#00ff00")));
  const colors = async () => new Set(new Uint32Array(Uint8Array.from(await artist.pixels(8, 8)).buffer));
  await expect.poll(colors).toContain(0xff00ff00);
  await page.keyboard.press("Escape");
  await artist.drop({ "dot.png": sprite("#ff0000") });
  await expect.poll(colors).toContain(0xff0000ff);
  await page.locator(".notice").getByRole("button", { name: "Undo" }).click();
  await expect.poll(colors).toContain(0xff00ff00);
  expect(await artist.savedText()).toBe(text.replace("ring", "dot.png"));
});

test("a file from the system opens, however briefly it was held over the page", async ({ page, context, artist }) => {
  await page.goto("/");
  await expect(artist.button("Open")).toBeVisible();
  const browser = await context.newCDPSession(page);
  const data = { items: [], files: [writeFile("held.toml", tiny)], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await browser.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  }
  await expect(artist.the("Effect name")).toHaveValue("held");
  await expect(page.locator(".drop-zones")).toHaveCount(0);
});

test("a bad file shows its error and loses no work", async ({ page, artist }) => {
  await artist.open(tiny);
  await artist.type("Rate", 6);
  const refusals: [string, string | Uint8Array, string][] = [
    ["wide.toml", Buffer.from(`\uFEFF${tiny}`, "utf16le"), "not UTF-8"],
    ["latin.toml", Buffer.from(tiny, "latin1"), "not UTF-8"],
    ["long.toml", "#".repeat(2 ** 20 + 1), "1 MiB"],
    ["fire.pex", "<particleEmitterConfig/>", "motes import"],
    ["cut.png", sprite("#fff").subarray(0, 40), "PNG"],
    ["fake.jpg", "text", "not a picture"],
    ["odd.gpl", "GIMP Palette\n1 2\n", "odd.gpl"],
  ];
  for (const [name, contents, reason] of refusals) {
    await artist.drop({ [name]: contents });
    await expect(page.getByRole("alert").filter({ hasText: name })).toContainText(reason);
    await artist.button("Dismiss").click();
  }
  expect(await artist.savedText()).toBe(tiny.replace("5", "6"));

  const wrongTypes = `palette = 3\nparams = { a = [], b = true }\npreview = 1\nsprite = 2\nblur.colors = 7\n[[emitter]]
    size = { curve = [nan, 1] }\ncolor = { pick = 1 }\nshape = { type = 4, points = 1 }\ngravity = 1979-05-27
    bursts = [1]\nlike = 3\nsprite = {}\nlife = [1, 2, 3]\nalpha = { from = {}, curve = "x" }\nforces = [[]]\nper_cycle = 1`;
  const overlong = `[[emitter]]\nsize.curve = [${"1,".repeat(20_000)}]\nforces = [${"{},".repeat(20_000)}]`;
  for (const text of [
    overlong,
    "",
    "[[emitter]\n",
    "format = 2",
    "emitter = [1]",
    `a = ${"[".repeat(9000)}`,
    wrongTypes,
  ]) {
    await artist.drop({ "bad.toml": text });
    await expect(artist.the("Effect name")).toHaveValue("bad");
    await expect(page.getByRole("alert")).toBeVisible();
    await artist.button("Effect").click();
    expect(await artist.savedText()).toBe(text);
    await page.goBack();
    await expect(artist.the("Rate")).toHaveValue("6");
  }
  await artist.button("Undo").click();
  expect(await artist.savedText()).toBe(tiny);
});

test("names and comments stay text", async ({ page, artist }) => {
  const markup = "<img src=x onerror=alert(1)><b>";
  const motion = "<img src><b>"; // With an = it would be refused as a formula, and not quoted.
  await page.goto("/");
  await artist.drop({
    [`${markup}.toml`]: `description = "${markup}"\n[[emitter]] # ${markup}\nname = "${markup}"\nrate = 1\nmotion = "${motion}"`,
  });
  await expect(page.getByRole("list", { name: "Emitters" })).toContainText(markup);
  await expect(page.locator("[data-note]")).toHaveAttribute("data-note", new RegExp(motion));
  expect(basename(await artist.download("Save"))).toBe("_img src=x onerror=alert(1)__b_.toml");
  await artist.type("Emitter name", '"] # \\');
  expect(await artist.savedText()).toContain('name = "\\"] # \\\\"\n');
  await page.getByRole("link", { name: "Gallery" }).click();
  await expect(page.getByRole("link", { name: markup })).toContainText(markup);
  await expect(page.locator("img[src=x]")).toHaveCount(0);
});
