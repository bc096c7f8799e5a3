// The editor's preview and exports, against the native command.
import { expect, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { changedLines, test } from "./artist";
import { builtinText, firstDifference, motes, render, writeFile } from "./native";

function decode(page: Page, png: Uint8Array): Promise<number[]> {
  return page.evaluate(
    async (bytes) => {
      const picture = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
      const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
      context?.drawImage(picture, 0, 0);
      return [...(context?.getImageData(0, 0, picture.width, picture.height).data ?? [])];
    },
    [...png],
  );
}

const views: [string, number, number, string][] = [
  ["fire", 160, 200, "--camera 0,-46"],
  ["force_field", 60, 40, "--camera 18,0 --move 12,0"],
  ["snow", 200, 100, "--background #141b2b"],
];
for (const [name, width, height, flags] of views) {
  test(`the preview of ${name} has the baker's pixels, from either side and in a palette`, async ({ page, artist }) => {
    await artist.pick(name);
    const expectBaked = async (...more: string[]) => {
      const png = render(
        "still.png",
        name,
        "--size",
        `${width}x${height}`,
        "--time",
        1.5,
        ...flags.split(" "),
        ...more,
      );
      const baked = await decode(page, png);
      await expect.poll(async () => firstDifference(await artist.pixels(width, height), baked)).toBe(-1);
    };
    for (const from of [0.2, 1.4, 2.9]) {
      await artist.type("Time", from);
      await expect(artist.the("Hash")).toHaveText(
        motes("hash", name, "--time", from, ...(/--move.*/.exec(flags)?.[0].split(" ") ?? [])),
      );
      await artist.type("Time", 1.5);
      await expectBaked();
    }
    await artist.choose("Draw in a palette", "cga");
    await expectBaked("--palette", "cga");
    await artist.drop({ "two.hex": "000000\nff8000\n" });
    await artist.choose("Draw in a palette", "Dither");
    await expectBaked("--palette", writeFile("two.hex", "000000\nff8000\n"), "--no-dither");
  });
}

const dot = `[preview]
size = { width = 90, height = 90 }
[params]
r = 5
[[emitter]]
rate = 600
life = 0.2
wind = 1
shape = { type = "ring", radius = "$r * 2" }
direction = 0
`;

test("the effect is dragged, the view is panned and zoomed, and handles change the shape", async ({ page, artist }) => {
  await artist.open(dot);
  await expect(artist.the("Zoom")).toHaveText("600%");
  await artist.drag(artist.button("Shape radius"), 60, 0);
  await artist.drag(artist.button("Direction"), -76, -76);
  expect(changedLines(dot, await artist.savedText())).toEqual(["r = 10", "direction = -90"]);
  await artist.the("Shape type").selectOption("line");
  await artist.drag(artist.button("Shape to"), 12, -18);
  expect(await artist.savedText()).toContain("to = { x = 18, y = -3 }");

  const grip = artist.button("Move the effect");
  await artist.drag(grip, 60, -30);
  await artist.button("Wind and motion").click();
  await artist.type("Wind x", 25);
  await page.keyboard.press("Escape");
  await artist.button("Pause").click();
  await artist.expectNativeHash("--at", "10,-5", "--wind", "25,0");

  const before = await grip.boundingBox();
  await page.mouse.move(100, 200);
  await page.mouse.down();
  await page.mouse.move(130, 260, { steps: 3 });
  await page.mouse.up();
  await expect.poll(() => grip.boundingBox()).toMatchObject({ x: (before?.x ?? 0) + 30, y: (before?.y ?? 0) + 60 });
  await grip.hover();
  await page.mouse.wheel(0, -100);
  await expect(artist.the("Zoom")).toHaveText("800%");
  expect((await grip.boundingBox())?.x).toBeCloseTo((before?.x ?? 0) + 30, -0.5);
  await page.keyboard.press("g");
  await expect(page.locator(".surface .grid")).toHaveCSS("background-size", /^8px 8px/);
  await page.keyboard.press("f");
  await artist.expectNativeHash("--wind", "25,0");
});

test("an edit keeps the particles while the preview plays, and a still frame shows the new file", async ({
  artist,
}) => {
  const text = dot
    .replace("rate = 600\nlife = 0.2", "bursts = [{ count = 200 }]\nlife = 500")
    .replace("[preview]", "[preview]\nseconds = 500");
  const showsOldRing = async () => (await artist.pixels(24, 24)).some((it, index) => index % 4 === 0 && it === 255);
  await artist.open(text);
  await expect.poll(showsOldRing).toBe(true);
  await artist.drag(artist.button("Shape radius"), 60, 0);
  expect(changedLines(text, await artist.savedText())).toEqual(["r = 10"]);
  const edited = Number(await artist.the("Time").inputValue());
  await expect.poll(async () => Number(await artist.the("Time").inputValue())).toBeGreaterThan(edited + 0.5);
  expect(await showsOldRing()).toBe(true);
  await artist.button("Pause").click();
  await expect.poll(showsOldRing).toBe(false);
  await artist.expectNativeHash();
});

test("the preview's colliders are hit as they are by the command, and can be dragged", async ({ artist }) => {
  const text = `[preview]
size = { width = 100, height = 100 }
colliders = [
    { type = "circle", center = { x = 3, y = 30 }, radius = 9 },
    { type = "box", center = { x = -20, y = 40 }, size = { x = 30, y = 4 }, rotation = 10 },
    { type = "segment", from = { x = 10, y = 45 }, to = { x = 40, y = 40 } },
]

[[emitter]]
rate = 60
prewarm = 1
speed = [0, 30]
gravity = { y = 200 }
collision = { scatter = 40 }
`;
  await artist.open(text);
  await artist.button("Pause").click();
  const before = await artist.expectNativeHash();
  const zoom = parseInt(await artist.the("Zoom").innerText()) / 100;
  await artist.drag(artist.button("Collider 1 center"), 5 * zoom, 0);
  await artist.drag(artist.button("Collider 1 size"), 2 * zoom, 0);
  expect(changedLines(text, await artist.savedText())).toEqual([
    '    { type = "circle", center = { x = 8, y = 30 }, radius = 11 },',
  ]);
  expect(await artist.expectNativeHash()).not.toBe(before);
});

test("a chain is hit as it is by the command, and its points are dragged, added and removed", async ({
  page,
  artist,
}) => {
  const text = `[preview]
size = { width = 100, height = 100 }
colliders = [{ type = "circle", center = { x = 3, y = 30 }, radius = 1 }]

[[emitter]]
rate = 60
prewarm = 1
life = 2
speed = [0, 30]
gravity = { y = 200 }
collision = { bounce = 0.2 }
`;
  const points = async () =>
    [...(await artist.savedText()).matchAll(/x = (-?\d+), y = (-?\d+)/g)].map((it) => it.slice(1).join());
  const walls = page.locator(".surface polyline.solid");
  await artist.open(text);
  await artist.button("Pause").click();
  await artist.add("Preview");
  await artist.the("Preview colliders 1 type").selectOption("chain");
  await expect(walls).toHaveCount(3);
  const open = await artist.expectNativeHash();
  await artist.choose("Add to Preview colliders 1", "Closed");
  await expect(walls).toHaveCount(4);
  expect(await artist.expectNativeHash()).not.toBe(open);

  const zoom = parseInt(await artist.the("Zoom").innerText()) / 100;
  await artist.drag(artist.button("Collider 1 point 4"), -8 * zoom, 5 * zoom);
  await artist.button("Add to Preview colliders 1 points").click();
  expect(await points()).toEqual(["-32,0", "-24,48", "24,48", "24,5", "24,-11"]);
  await artist.expectNativeHash();
  const remove = artist.button("Remove Preview colliders 1 points 1");
  for (let left = 5; left > 2; --left) {
    await remove.click();
  }
  await expect(remove).toHaveCount(0);
  expect(await points()).toEqual(["24,5", "24,-11"]);
  await artist.expectNativeHash();
  await artist.the("Preview colliders 1 type").selectOption("box");
  await expect(walls).toHaveCount(1);
  await artist.expectNativeHash();
});

test("a colour or a picture goes behind the effect, which blends with it", async ({ page, artist }) => {
  const square = '[[emitter]]\nbursts = [{ count = 1 }]\nlife = 9\ndraw = "square"\nsize = 4\ncolor = "#400000"\n';
  await artist.open(`${square}blend = "add"`);
  await artist.type("Time", 1);
  await artist.button("Background").click();
  await artist.type("Hex", "#102030");
  await expect.poll(() => artist.pixels(1, 1)).toEqual([0x50, 0x20, 0x30, 255]);
  await artist.drop(
    { "level.png": render("level.png", "hit", "--size", "9x9", "--time", 0, "--background", "#00ff00") },
    "background",
  );
  await expect.poll(() => artist.pixels(1, 1)).toEqual([0x40, 0xff, 0, 255]);
  await page.reload();
  await expect.poll(() => artist.pixels(1, 1)).toEqual([0x40, 0xff, 0, 255]);
});

test("an effect too heavy to draw leaves the controls free to undo it", async ({ page, artist }) => {
  await artist.open('[[emitter]]\nrate = 10\nprewarm = 1\ndraw = "circle"\nsize = 4000\nalpha = 0.5\n');
  await artist.type("Time", 0.5);
  await expect(artist.the("Live particles")).toHaveText("9");
  await artist.type("Rate", 900000);
  await page.waitForTimeout(500);
  await artist.type("Rate", 20);
  await expect(artist.the("Live particles")).toHaveText("19");
});

test("exported sheets and animations are the native baker's, byte for byte", async ({ page, artist }) => {
  const expectExport = async (name: string, ...flags: string[]) => {
    const native = render(name, ...flags);
    expect(firstDifference(readFileSync(await artist.download(name)), native), name).toBe(-1);
  };
  await artist.pick("hit");
  await artist.type("Seed", 3);
  await artist.button("Export").click();
  await expectExport("hit.png", "hit", "--sheet", "--seed", "3");
  expect(readFileSync(await artist.download("hit.json"))).toEqual(readFileSync(test.info().outputPath("hit.json")));
  await artist.button("Packed atlas").click();
  await artist.the("Variants").fill("2");
  await expectExport("hit.png", "hit", "--seed", "3", "--variants", "2");

  await page.keyboard.press("Escape");
  await artist.drop({ "ball.toml": builtinText("fireball") });
  await expect(artist.the("Effect name")).toHaveValue("ball");
  await artist.choose("Draw in a palette", "pico8");
  await page.keyboard.press("Control+e");
  await artist.button("APNG").click();
  await artist.the("Frame").selectOption("preview");
  await artist.type("Seconds", 1);
  const flags = "--loop --seconds 1 --size 64x64 --camera 0,-8 --palette pico8 --background transparent";
  await expectExport("ball.apng", "fireball", ...flags.split(" "));
  await expect(artist.the("Summary")).toContainText("30 frames of 64 × 64");

  await artist.button("Sprite sheet").click();
  await artist.type("Enlarge", 64);
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("8192");
  await expect(artist.button("ball.png")).toBeDisabled();
});
