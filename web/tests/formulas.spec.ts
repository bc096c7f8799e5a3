// Formulas, as an artist uses them.
import { expect } from "@playwright/test";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "./artist";
import { root } from "./native";

const plain = '[[emitter]]\nrate = 40\nspeed = 60\ndraw = "circle"\nsize = 4  # px\nlayer = 1\n';

test("each example opens with a control for all of it, and has the native hash", async ({ page, artist }) => {
  const folder = join(root, "examples/formulas");
  for (const name of readdirSync(folder).filter((it) => it.endsWith(".toml"))) {
    const text = readFileSync(join(folder, name), "utf8");
    await artist.open(text);
    await artist.type("Time", 0.2);
    await artist.expectNativeHash();
    await expect(page.locator(".unreadable, .note.error")).toHaveCount(0);
    await expect(artist.the("Emitters").locator("small").first()).toHaveText(/^[1-9]/);
    expect(await artist.savedText()).toBe(text);
  }
});

test("a number becomes a formula, shows the engine's error, and goes back", async ({ page, artist }) => {
  await artist.open(plain);
  await artist.choose("Size options", "Formula");
  await expect(artist.the("Size formula")).toHaveValue("4");
  await artist.type("Size formula", "2 + sped / 10");
  await expect(page.getByRole("group", { name: "Size", exact: true }).locator(".note.error")).toContainText('"speed"');
  await expect(artist.the("Controls").locator(".note")).toHaveCount(1);
  await artist.type("Size formula", "2 + speed / 10");
  await artist.choose("Layer options", "Formula");
  await artist.type("Layer formula", "1 + 2");
  expect(await artist.savedText()).toBe(plain.replace("4  #", '"2 + speed / 10"  #').replace("r = 1", 'r = "1 + 2"'));

  await artist.type("Size formula", "2 * 3");
  await artist.choose("Size options", "Constant");
  await artist.choose("Layer options", "Constant");
  expect(await artist.savedText()).toBe(plain.replace("4  #", "6  #").replace("r = 1", "r = 3"));

  await artist.choose("Size options", "New parameter");
  await artist.choose("Size options", "Formula");
  await artist.type("Size formula", "$size + 1");
  await artist.type("Name of $size", "width");
  await expect(artist.the("Size formula")).toHaveValue("$width + 1");
});

test("the parts of a range, a curve and a gradient can be formulas", async ({ artist }) => {
  const text = `[[emitter]]
rate = 40
life = ["1 / 2", 2]
offset = { x = "index % 9", y = 0 }
draw = "circle"
size = { from = [1, "2 + 2"], to = 0 }
alpha = { curve = [1, 0.5, 0] }
color = { gradient = ["#f00", "#fff"] }
`;
  await artist.open(text);
  await artist.type("Life 2", 3);
  await artist.type("Size from 2 formula", "4 + 4");
  await artist.drag(artist.the("Offset"), 30, 0);
  await artist.choose("Alpha options", "List the keys");
  await artist.choose("Alpha key 2 options", "Formula");
  await artist.type("Alpha key 2 formula", "1 / 4");
  await artist.the("Color over").selectOption("formula");
  await artist.type("Color over formula", "speed / 9");
  await artist.the("Size over").selectOption("formula");
  expect(await artist.savedText()).toBe(
    text
      .replace('2", 2]', '2", 3]')
      .replace('2 + 2"], to = 0', '4 + 4"], to = 0, over = "t"')
      .replace("0.5", '"1 / 4"')
      .replace('"#fff"]', '"#fff"], over = "speed / 9"'),
  );
  await expect(artist.the("Text")).toContainText("No problems");
});

test("names are added, renamed and removed, and an update is typed", async ({ page, artist }) => {
  await artist.open(plain);
  await artist.add("Let");
  await artist.button("Add to Let").click();
  await artist.add("Update");
  await artist.the("Update").fill("x += a");
  await artist.the("Update").press("Enter");
  await page.keyboard.type("a *= 0.9");
  await page.keyboard.press("Control+Enter");
  await artist.type("Name of Let a", "t");
  await expect(page.getByRole("alert")).toBeVisible();
  await artist.type("Name of Let a", "dx");
  await expect(artist.the("Update")).toHaveValue("x += dx\ndx *= 0.9");
  await artist.choose("Let dx options", "Remove");
  await expect(page.getByText("dx is still used in one place.")).toBeVisible();
  await artist.choose("Let a_2 options", "Remove");
  expect(await artist.savedText()).toBe(`${plain}let = { dx = "random(0, 1)" }\nupdate = """\nx += dx\ndx *= 0.9"""\n`);
  await artist.type("Time", 0.5);
  await artist.expectNativeHash();
});

test("zones, a beam, a blade and the digits can be added", async ({ page, artist }) => {
  for (const setting of ["Zones", "Beam", "Blade", "Sprite"]) {
    await artist.open("[[emitter]]\nbursts = [{ count = 9 }]\n");
    await artist.add(setting);
    await expect(page.getByRole("group", { name: setting, exact: true })).toBeVisible();
    await expect(page.locator(".unreadable, .note.error")).toHaveCount(0);
    await artist.type("Time", 0.5);
    await artist.expectNativeHash();
  }
  await artist.button("Choose Sprite").click();
  await artist.button("digits").click();
  await page.keyboard.press("Escape");
  expect(await artist.savedText()).toContain('sprite = "digits"');
  await artist.expectNativeHash();
});
