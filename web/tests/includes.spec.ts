// Effects that include others, in the editor and through Effect.load.
import { expect } from "@playwright/test";
import { Effect, init, World } from "motes";
import { mkdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { Artist, test } from "./artist";
import { firstDifference, motes, render, writeFile } from "./native";

const sprite = (color: string) => render("made.png", "hit", "--size", "4x4", "--time", 0, "--background", color);
const part = `params = { wide = 8, at = { x = 0, y = 0 }, tint = "#ffffff" }
[[emitter]]
name = "dot"
bursts = [{ count = 3 }]
life = 1
draw = "sprite"
sprite = "dot.png"
size = "$wide"
offset = "$at"
color = "$tint"
`;
const including = (effect: string) => `[[include]]\neffect = "${effect}"\n`;
const middle = async (artist: Artist) => (await artist.pixels(2, 2)).slice(0, 3);

test("Effect.load fetches included files and their images, each beside the file that names it", async () => {
  await init();
  const files: Record<string, string | Buffer> = {
    "/fx/whole.toml": including("parts/a b.toml") + including("hit"),
    "/fx/parts/a%20b.toml": including("../../common/part.toml"),
    "/common/part.toml": part,
    "/common/dot.png": sprite("#00ff00"),
  };
  const asked: string[] = [];
  const server = createServer(({ url = "" }, response) => {
    asked.push(url);
    response.writeHead(url in files ? 200 : 404).end(files[url]);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const load = () => Effect.load(`http://127.0.0.1:${(server.address() as AddressInfo).port}/fx/whole.toml`);
  try {
    const [world, effect] = [new World(), await load()];
    const instance = world.play(effect);
    world.step();
    expect([asked, instance.count("a b/part/dot")]).toEqual([Object.keys(files), 3]);

    files["/common/part.toml"] = part.replace('name = "dot"', 'name = "dot"\nrate = 600');
    world.replace(effect, await load());
    world.advance(0.1);
    expect(instance.count("a b/part/dot")).toBeGreaterThan(30);

    files["/common/part.toml"] = `${part}alpha = "1 - tt"`;
    await expect(load()).rejects.toThrow(/^\.\.\/common\/part.toml:11:14: /);
    files["/common/part.toml"] = including("../fx/whole.toml");
    await expect(load()).rejects.toThrow("cycle");
  } finally {
    server.close();
  }
});

test("a built-in effect is included and set, and the last emitter can then go", async ({ artist }) => {
  await artist.open('[[emitter]]\nname = "own"\nrate = 5\n');
  await expect(artist.button("Delete emitter")).toBeDisabled();
  await artist.add("Include");
  await artist.the("Include 1 effect").selectOption("shockwave");
  for (const key of ["Offset", "Delay", "Scale", "Layer", "Set"]) {
    await artist.choose("Add to Include 1", key);
  }
  await artist.type("Include 1 offset x", 12);
  await artist.choose("Add to Include 1 set", "color");
  await artist.type("Include 1 set color hex", "#00ff00");
  await artist.button("Solo own").click();
  await artist.button("Solo own").click();
  await artist.choose("More for own", "Delete");
  await artist.type("Time", 0.2);
  await artist.expectNativeHash();
  const saved = await artist.savedText();
  expect(saved).toMatch(/effect = "shockwave".*x = 12.*set = \{ color = "#00ff00" \}/s);
  expect(saved).not.toContain("emitter");
  await expect(artist.the("Included").locator("small")).toHaveText(/^[1-9]/);
  await artist.button("Add an emitter").click();
  await expect(artist.the("Emitter name")).toHaveValue("sparks");
  await expect(artist.the("Text")).toContainText("No problems");
});

test("one of the user's effects is included with its images, and exported as the command would", async ({
  page,
  artist,
}) => {
  const png = sprite("#00ff00");
  await page.goto("/");
  await artist.drop({ "part.toml": part, "dot.png": png });
  await expect(artist.the("Text")).toContainText("No problems");
  await artist.drop({ "mine.toml": `${including("fx/part.toml")}set = {}\n` });
  await expect(artist.the("Include 1 effect").getByRole("option", { name: "part.toml", exact: true })).toHaveCount(1);
  for (const name of ["wide", "at", "tint"]) {
    await artist.choose("Add to Include 1 set", name);
  }
  await artist.type("Include 1 set wide", 20);
  await artist.type("Include 1 set at y", 3);
  await page.reload();
  await artist.type("Time", 0.5);
  await expect.poll(() => middle(artist)).toEqual([0, 255, 0]);
  await expect(artist.the("Included").locator("small")).toHaveText("3");

  mkdirSync(test.info().outputPath("saved/fx"), { recursive: true });
  writeFile("saved/fx/part.toml", part);
  writeFile("saved/fx/dot.png", png);
  const file = await artist.download("Save");
  await expect(artist.the("Hash")).toHaveText(motes("hash", file, "--time", 0.5));
  await artist.button("Export").click();
  const sheet = readFileSync(await artist.download("mine.png"));
  expect(firstDifference(sheet, render("mine.png", file, "--sheet"))).toBe(-1);

  await page.goto("/");
  await expect(page.getByRole("link", { name: "mine" }).locator("canvas")).toHaveAttribute("width", /./);
  await expect(page.getByText("It has an error")).toHaveCount(0);
});

test("edits to an included effect show, and its errors are its own", async ({ page, context, artist }) => {
  await artist.open(`# One\n${including("part.toml")}`);
  await expect(artist.the("Controls")).toContainText("drop that effect file on this page");
  const whole = page.url();
  await artist.drop({ "part.toml": part, "dot.png": sprite("#ffffff") });
  await expect(artist.the("Text")).toContainText("No problems");
  const other = new Artist(await context.newPage());
  await other.page.goto(page.url());
  await page.goto(whole);
  await artist.type("Time", 0.5);
  await expect.poll(() => middle(artist)).toEqual([255, 255, 255]);

  await other.drop({ "dot.png": sprite("#ffff00") });
  await expect.poll(() => middle(artist)).toEqual([255, 255, 0]);
  await other.choose("Size options", "Formula");
  await other.type("Size formula", "$wide + sped");
  await expect(artist.the("Controls")).toContainText("In part.toml, line 8: ");
  await expect(page.locator(".cm-line[data-note]")).toHaveText(['effect = "part.toml"']);
  await other.page.close();

  await artist.button("Open part").click();
  await artist.type("Size formula", "$wide + 1");
  await artist.type("$tint hex", "#00ffff");
  await page.goBack();
  await expect(artist.the("Text")).toContainText("No problems");
  await expect.poll(() => middle(artist)).toEqual([0, 255, 0]);

  await artist.drop({ "dot.png": sprite("#0000ff") });
  await expect(artist.the("Controls")).toContainText("different images called dot.png");
});
