// The editor's edits to files with formulas, judged by the engine.
import { expect, test } from "@playwright/test";
import { Canvas, DrawList, init, World } from "motes";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { colorSpellingOf } from "../editor/src/model/colors";
import { emittersOf } from "../editor/src/model/emitters";
import { emitterKeys, keyTable, startingValue, walk } from "../editor/src/model/keys";
import { refusalOfLetName, renameLet } from "../editor/src/model/lets";
import { respell, spellingOf } from "../editor/src/model/numbers";
import { renameParam } from "../editor/src/model/params";
import { previewOf } from "../editor/src/model/preview";
import { keepReferences } from "../editor/src/model/references";
import { compile, judge } from "../editor/src/model/source";
import { Document } from "../editor/src/toml/document";
import { Patch } from "../editor/src/toml/patch";
import { entriesOf } from "../editor/src/toml/value";
import { firstDifference, root } from "./native";

test.beforeAll(() => init());

const images = new Map<string, never>();
const open = (text: string) => new Patch(new Document(text));
const folder = join(root, "examples/formulas");
const examples = readdirSync(folder)
  .filter((it) => it.endsWith(".toml"))
  .map((it) => readFileSync(join(folder, it), "utf8"));

function pictureOf({ document }: Patch): Uint8Array {
  const [world, canvas] = [new World(), new Canvas({ width: 128, height: 128 })];
  world.play(compile({ text: document.text, images }));
  world.advance(0.2);
  canvas.draw(world.draw({ width: 128, height: 128 }, new DrawList()));
  return canvas.bytes.slice();
}

test("every value of the examples has a control, and renaming their parameters changes no pixel", () => {
  for (const text of examples) {
    const patch = open(text);
    walk(keyTable().keys, patch.document.root, (key, value, path) => {
      const spelling = key.type === "value" ? spellingOf(value) : key.type === "color" ? colorSpellingOf(value) : "";
      expect(spelling, path.join(".")).toBeDefined();
    });
    keepReferences(patch, patch.document.root);
    expect(patch.document.text).toBe(text);
    const before = pictureOf(patch);
    entriesOf(patch.document.root.params).forEach(([name]) => renameParam(patch, name, `new-${name}`));
    expect(firstDifference(pictureOf(patch), before), text).toBe(-1);
  }
});

test("only a parameter, alone or times a number, is shown as one", () => {
  const params = { r: 1, "fade-time": 2 };
  const spelled = (...texts: string[]) => new Set(texts.map((it) => spellingOf(it, params)));
  expect(spelled("$r", "2 * $r", "$r * -0.5", "$fade-time")).toEqual(new Set(["param"]));
  expect(spelled("$r + 1", "$r-1", "$r * t", "2 * $r/3", "$r * $r", "-$r", "5")).toEqual(new Set(["formula"]));
});

test("any number can become a formula, and a formula any other spelling", () => {
  for (const key of emitterKeys().filter((it) => it.type === "value")) {
    const number = respell(startingValue(key), "number", key, undefined);
    const formula = respell(number, "formula", key, undefined);
    expect(respell(formula, "number", key, undefined), key.name).toBe(number);
    const values = [formula, respell(respell(number, "range", key, undefined), "formula", key, undefined)];
    for (const to of (["number", "range", "pick", "between", "ease", "curve"] as const).slice(
      0,
      key.curves === "none" ? 4 : 6,
    )) {
      values.push(respell("t * $unknown", to, key, undefined));
      expect(spellingOf(values.at(-1))).toBe(to);
    }
    for (const value of values) {
      const patch = open("[[emitter]]\n");
      patch.set(["emitter", 0, key.name], value);
      const { diagnostics } = judge({ text: patch.document.text, images });
      expect
        .soft(diagnostics.filter((it) => !it.isWarning && it.problem !== "missing_key").map((it) => it.text))
        .toEqual([]);
    }
  }
});

test("renaming a let or a parameter renames its uses, and nothing else", () => {
  const text = (e: string, p: string) => `params = { ${p} = 1, k-e = 2, e = 3 }
[[emitter]]
name = "first"
let = { ${e} = "random(1, 2)", ee = "${e}*1e2-$e + $k-e + $${p}-1" }
per_cycle = ["let.${e}"]
update = "x += ${e} * $${p}; ${e} *= $${p}"
color = { gradient = ["#e0e", "#fff"], over = "${e} / $${p}" }
spawn = [{ on = "death", emitter = "child" }]
[[emitter]]
like = "first"
size = ["${e}", 4]
[[emitter]]
name = "child"
let = { e = 1 }
size = "e + parent.${e}"
[[include]]
effect = "hit"
set = { size = "1 + $${p}" }
`;
  const patch = open(text("e", "k"));
  emittersOf(patch.document.root)
    .slice(1, 2)
    .forEach((heir) => renameLet(patch, heir, "e", "energy"));
  renameParam(patch, "k", "kick");
  expect(patch.document.text).toBe(text("energy", "kick"));
  expect(["t", "sin", "a b", "", "énergie"].map((it) => refusalOfLetName(it) === undefined)).toEqual([
    false,
    false,
    false,
    false,
    true,
  ]);
});

test("the preview's numbers can be formulas", () => {
  const { root: file } = new Document('[preview]\nsize = { width = "2 * 64", height = 9 }\ncamera.y = "-7 / 2"');
  expect(previewOf(file)).toMatchObject({ size: { width: 128, height: 9 }, camera: { x: 0, y: -3.5 } });
});
