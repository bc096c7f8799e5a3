// The editor's controls and text.
import { expect } from "@playwright/test";
import { init } from "motes";
import { effectKeys } from "motes/tools";
import { changedLines, test } from "./artist";
import { builtinText } from "./native";

test("an artist picks an effect, drags a curve, changes a colour, undoes, scrubs and saves", async ({
  page,
  artist,
}) => {
  await page.goto("/");
  const card = page.getByRole("link", { name: "Fire", exact: true });
  const looks = new Set<string>();
  const look = () => card.locator("canvas").evaluate((it: HTMLCanvasElement) => it.toDataURL());
  await expect.poll(async () => looks.add(await look()).size).toBeGreaterThan(3);
  await card.click();
  await artist.button("body").click();

  await artist.drag(artist.button("Size key 2"), 0, 34);
  await artist.button("Color stop 2").click();
  await artist.button("Choose Color stop").click();
  await artist.type("Hex", "2080ff");
  await artist.drag(artist.slider("Hue"), -60, 0);
  await page.keyboard.press("Escape");
  expect(await artist.savedText()).not.toMatch(/#ff7010a0|#2080ffa0/);
  await page.keyboard.press("Control+z");
  expect(changedLines(builtinText("fire"), await artist.savedText())).toEqual([
    "size = { curve = [16, 9, 6] }",
    'color = { gradient = ["#ffa02000", "#2080ffa0", "#e0300880", "#a0100000"] }',
  ]);

  await artist.type("Seed", 7);
  const ruler = page.locator(".ruler .lane");
  await artist.drag(ruler, 150, 0);
  const late = await artist.expectNativeHash("--seed", 7);
  await artist.drag(ruler, -150, 0);
  expect(Number(await artist.the("Time").inputValue())).toBeLessThan(2);
  expect(await artist.expectNativeHash("--seed", 7)).not.toBe(late);

  await artist.button("Undo").click();
  await artist.button("Undo").click();
  await expect(artist.button("Undo")).toBeDisabled();
  expect(await artist.savedText()).toBe(builtinText("fire"));
  await page.keyboard.press("Control+Shift+z");
  expect(await artist.savedText()).toContain("[16, 9, 6]");
});

const plain = `# Mine.
[params]
wide = 40   # Half of it.

[[emitter]]
name = "a"
rate   = 50 # Steady.
life = [1, 2]
shape.type = "ring"
shape.radius = "$wide * 0.5"
size = { curve = [0, 4, 2] }
draw = "circle"
alpha = { from = 1, to = 0.5 }
color = { gradient = [
  "#ff0000",  # Hot.
  "#0000ff",  # Cold.
] }
`;

test("ranges, curves, gradients and parameters are dragged, and only their values change", async ({ page, artist }) => {
  await artist.open(plain);
  await artist.drag(artist.slider("Life low"), 400, 0);
  await artist.type("Life high", "30,5");
  await artist.type("Life low", 0.5);
  await artist.drag(artist.slider("$wide"), 500, 0);
  expect(await artist.savedText()).toMatch(/wide = \d{3}(\.\d+)? {3}# Half/);
  await artist.type("$wide", 41);
  await artist.drag(artist.button("Alpha to key"), 0, 17);
  await artist.button("Alpha easing").click();
  await artist.button("out bounce").dblclick();
  await artist.drag(artist.button("Size key 2"), -500, 0);
  await page
    .locator(".paper")
    .first()
    .dblclick({ position: { x: 34 + 277 * 0.75, y: 11 + 17 } });
  await artist.button("Size key 2").press("Delete");
  expect(changedLines(plain, await artist.savedText())).toEqual([
    "wide = 41   # Half of it.",
    "life = [0.5, 30.5]",
    "size = { curve = [[0, 0], [0.75, 3], [1, 2]] }",
    'alpha = { from = 1, to = 0.25, curve = "out_bounce" }',
  ]);

  await page.locator(".gradient .bar").click();
  expect(await artist.savedText()).toContain('"#ff0000",  # Hot.\n  "#800080",\n  "#0000ff",  # Cold.');
  await artist.button("Color stop 2").press("Shift+ArrowLeft");
  await artist.drag(artist.button("Color stop 2"), -31, 0);
  expect(await artist.savedText()).toContain(
    '[0, "#ff0000"],  # Hot.\n  [0.3, "#800080"],\n  [1, "#0000ff"],  # Cold.',
  );

  await artist.type("Rate", "1,000");
  await expect(page.getByRole("status").filter({ hasText: "1,000" })).toBeVisible();
  await expect(artist.the("Rate")).toHaveValue("50");
});

test("settings are found by search, respelled and removed", async ({ page, artist }) => {
  await artist.open(plain);
  const add = async (words: string) => {
    await artist.the("Add a setting").fill(words);
    await page.keyboard.press("Enter");
  };
  await expect(page.getByRole("group", { name: "Turbulence" })).toHaveCount(0);
  await add("eddies");
  await artist.choose("Add to Turbulence", "Frequency");
  await add("gravity");
  await artist.type("Gravity x", -5);
  await artist.choose("Gravity options", "New parameter");
  await artist.type("Name of $gravity", "pull");
  await artist.the("Draw").selectOption("sprite");
  await artist.the("Shape type").selectOption("box");
  await artist.choose("Rate options", "Curve");
  await artist.choose("Life options", "Remove");
  await expect(page.getByText("No problems")).toBeVisible();
  const text = await artist.savedText();
  for (const line of [
    "turbulence = { speed = 30, frequency = 1 }",
    "pull = { x = -5, y = 100 }",
    'gravity = "$pull"',
    'sprite = "glow"',
    'shape.type = "box"\nshape.width = 32\nshape.height = 16\nsize',
    "rate   = { curve = [50, 50, 0] } # Steady.",
    "duration = 1",
  ]) {
    expect(text).toContain(line);
  }
  expect(text).not.toContain("life");

  await artist.the("Draw").selectOption("pixel");
  await artist.button("Set draw to square").click();
  await expect(artist.the("Draw")).toHaveValue("square");
});

test("every key that the engine has gets a working control", async ({ page, artist }) => {
  await init();
  // Each rules out other keys, so it has an emitter to itself.
  const loners = ["beam", "blade", "dissolve", "color_map", "matter", "flock"];
  const others = ["b", ...loners.map((it) => `only_${it}`)].map((name) => `\n[[emitter]]\nname = "${name}"\n`);
  await artist.open(plain + others.join(""));
  const keys =
    effectKeys()
      .keys.find((it) => it.name === "emitter")
      ?.keys.slice(1) ?? [];
  expect(keys.length).toBeGreaterThan(60);
  const add = async (names: string[]) => {
    for (const name of names) {
      await artist.the("Add a setting").fill(name);
      await page.keyboard.press("Enter");
      await expect(page.locator(`#setting-${name} :focus`)).toBeVisible();
    }
    await expect(page.locator(".unreadable, .note.error")).toHaveCount(0);
  };
  await add(keys.map((it) => it.name).filter((it) => !loners.includes(it)));
  for (const name of loners) {
    await artist.button(`only_${name}`).click();
    await add([name]);
  }
  await artist.type("Time", 0.5);
  await artist.expectNativeHash();
});

test("a change to what an emitter has from another gives it its own", async ({ artist }) => {
  await artist.open(`${plain}\n[[emitter]]\nlike = "a"\n`);
  await artist.button("1").click();
  await artist.type("Life high", 3);
  await artist.choose("Shape radius options", "Constant");
  await artist.button("Shape radius").press("ArrowRight");
  expect(await artist.savedText()).toBe(
    `${plain}\n[[emitter]]\nlike = "a"\nlife = [1, 3]\nshape = { type = "ring", radius = 21 }\n`,
  );
});

test("the text and the controls follow each other, and an error loses nothing", async ({ page, artist }) => {
  await artist.open(`${plain}\n[[emitter]]\nname = "b"\nrate = 7\n`);
  await artist.type("Time", 1);
  await expect(artist.the("Live particles")).toHaveText("56");
  await page.locator(".cm-line", { hasText: "rate = 7" }).click();
  await expect(artist.the("Emitter name")).toHaveValue("b");
  await page.keyboard.type("0");
  await expect(artist.the("Rate")).toHaveValue("70");
  await expect(artist.the("Live particles")).toHaveText("119");

  await page.keyboard.insertText("\nsped = 1");
  await expect(page.locator(".cm-line:has(.cm-lintRange-error)")).toHaveAttribute("data-note", /did you mean "speed"/);
  await expect(page.getByRole("alert")).toContainText("Line 22");
  await page.keyboard.insertText(" [");
  await expect(artist.the("Controls")).toHaveAttribute("inert");
  await expect(artist.the("Live particles")).toHaveText("119");
  await page.reload();
  expect(await artist.savedText()).toContain("rate = 70\nsped = 1 [");

  await page.locator(".cm-line", { hasText: "sped" }).click();
  await page.keyboard.press("Shift+Home");
  await page.keyboard.type("turb");
  await page.getByRole("option", { name: "turbulence" }).click();
  await page.keyboard.type("{ spe");
  await page.getByRole("option", { name: "speed" }).click();
  await page.keyboard.type("9 }");
  await expect(artist.the("Turbulence speed")).toHaveValue("9");
  await artist.drag(page.locator(".splitter"), -100, 0);
  await expect(artist.the("Text")).toHaveCSS("width", /^47\dpx$/);
  await artist.type("Rate", 12);
  await expect(page.locator(".cm-line", { hasText: "rate = 12" })).toBeVisible();
});

test("what is typed slowly, past an error on its own line, is all that changes", async ({ page, artist }) => {
  await artist.open(plain);
  await page.locator(".cm-line", { hasText: "life = " }).click();
  await page.keyboard.type("\nd");
  await expect(page.locator("[data-note]")).toHaveText("d");
  await page.keyboard.type('rag = 2\nblend = "add"', { delay: 60 });
  await expect(page.getByText("No problems")).toBeVisible();
  expect(await artist.savedText()).toBe(plain.replace("2]\n", '2]\ndrag = 2\nblend = "add"\n'));
});

test("a slider and its field stay true to the text, whatever the hands do", async ({ page, artist }) => {
  await artist.open(plain);
  await artist.slider("Life low").hover();
  await page.mouse.down();
  const { x, y } = (await artist.slider("Life low").boundingBox()) ?? { x: 0, y: 0 };
  await page.mouse.move(x + 106, y);
  await expect(artist.the("Life high")).not.toHaveValue("2");
  await page.mouse.move(x - 4, y);
  const low = Number(await artist.the("Life low").inputValue());
  await page.keyboard.down("Shift");
  await page.mouse.move(x - 5, y);
  await page.keyboard.up("Shift");
  await page.mouse.up();
  await expect(artist.the("Life high")).toHaveValue("2");
  expect(Number(await artist.the("Life low").inputValue())).toBeCloseTo(low, 1);
  await page.keyboard.press("Control+z");
  await page
    .getByRole("group", { name: "Rate" })
    .locator(".track")
    .click({ button: "right", position: { x: 20, y: 9 } });
  await artist.the("Rate").fill("7");
  await page.keyboard.press("Escape");
  expect(await artist.savedText()).toBe(plain);

  await artist.the("Rate").fill("200");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Space");
  await expect(artist.button("Play")).toBeVisible();
  await artist.drag(artist.slider("$wide"), -400, 0);
  expect(changedLines(plain, await artist.savedText())).toEqual([
    "wide = 0   # Half of it.",
    "rate   = 200.5 # Steady.",
  ]);
});

test("what refers to a sprite, a palette or an emitter goes on working", async ({ page, artist }) => {
  await artist.open(
    `palette = "pico8"\n[[emitter]]\nname = "a"\nspeed = [2, 6]\ncolor = { steps = [[0, 8], [1, 1]] }\n`,
  );
  await artist.choose("Speed options", "New parameter");
  await artist.choose("More for a", "Add a child emitter");
  await artist.choose("More for a", "Add a layer like this");
  await artist.the("Add a setting").fill("texture");
  await page.keyboard.press("Enter");
  await artist.button("Effect").click();
  await artist.the("Add a setting").fill("sprite");
  await page.keyboard.press("Enter");
  await artist.type("Sprite 1 name", "glow");
  await artist.type("Sprite 1 name", "star");
  await artist.button("Add to Sprite").click();
  await artist.button("Add to Sprite").click();
  await artist.button("Remove Palette").click();
  await expect(page.locator(".verdict.error")).toHaveCount(0);
  const text = await artist.savedText();
  for (const part of [
    '["$speed * 2", "$speed * 6"]',
    '[[0, "#ff004d"], [1, "#1d2b53"]]',
    'sprite = "star"',
    '"plus_2"',
    'emitter = "a_trail"',
    'like = "a"',
  ]) {
    expect(text).toContain(part);
  }
  await artist.button("a_trail").click();
  await artist.the("Add a setting").fill("blur");
  await page.keyboard.press("Enter");
  await expect(artist.the("Blur fade time")).toHaveValue("0.3");
});

test("emitters are added, copied, reordered, soloed and deleted, by mouse and by keyboard", async ({
  page,
  artist,
}) => {
  const names = page.getByRole("list", { name: "Emitters" }).locator(".choose");
  await artist.open(plain);
  await artist.button("Add an emitter").click();
  await artist.the("Emitter name").fill("b");
  await artist.button("a").click();
  await artist.button("b").click();
  await artist.button("Duplicate emitter").click();
  await expect(names).toHaveText(["a", "b", "b_2"]);
  await artist.drag(artist.button("a"), 0, 50);
  await expect(names).toHaveText(["b", "b_2", "a"]);
  await page.keyboard.press("Alt+ArrowUp");
  await expect(names).toHaveText(["b", "a", "b_2"]);
  await page.keyboard.press("Control+z");
  await expect(artist.the("Emitter name")).toHaveValue("a");
  await page.keyboard.press("Control+y");
  await expect(artist.button("a")).toBeFocused();

  await artist.type("Time", 0.5);
  const middle = async () => (await artist.pixels(8, 8)).some((byte, index) => index % 4 < 3 && byte > 0);
  await expect.poll(middle).toBe(true);
  await artist.button("Solo a").click();
  await expect.poll(middle).toBe(false);
  expect((await artist.pixels(50, 50)).filter((byte) => byte > 0).length).toBeGreaterThan(2500);
  await page.keyboard.press("s");
  await expect.poll(middle).toBe(true);

  await artist.button("b").click();
  await page.keyboard.press("Delete");
  await page.keyboard.press("Control+z");
  await expect(artist.the("Emitter name")).toHaveValue("b");
  await page.keyboard.press("Delete");
  await page.keyboard.press("ArrowDown");
  await artist.button("Delete emitter").click();
  await expect(artist.button("Delete emitter")).toBeDisabled();
  expect(await artist.savedText()).toBe(plain);
});

test("the keyboard alone can open an effect, change it and save it", async ({ page, artist }) => {
  await page.goto("/");
  await artist.the("Search effects").focus();
  await page.keyboard.type("flurries");
  for (const key of ["Tab", "Tab", "Tab", "Enter"]) {
    await page.keyboard.press(key);
  }
  await expect(artist.the("Effect name")).toHaveValue("snow");
  for (const key of ["Space", "Home", "Shift+ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"]) {
    await page.keyboard.press(key);
  }
  await expect(artist.the("Time")).toHaveValue("0.20");
  await page.keyboard.press("/");
  await page.keyboard.type("jitter\n");
  await expect(artist.the("Jitter")).toBeFocused();
  await page.keyboard.type("8");
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Control+s")]);
  expect(download.suggestedFilename()).toBe("snow.toml");
  expect(await artist.savedText()).toContain("jitter = 8   ");
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Play or pause");
});
