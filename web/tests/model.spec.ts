// The editor's edits, judged by the engine.
import { expect, test } from "@playwright/test";
import { builtinEffectNames, Canvas, DrawList, init, World } from "motes";
import type { EffectKey } from "motes/tools";
import { colorSpellingOf, colorSpellings, fromHsv, resolve, respellColor, toHsv } from "../editor/src/model/colors";
import type { ColorSpelling } from "../editor/src/model/colors";
import * as emitters from "../editor/src/model/emitters";
import { fixesFor, mostFixes } from "../editor/src/model/fixes";
import { applies, emitterKeys, keyTable, startingValue, suitType, walk } from "../editor/src/model/keys";
import { respell, spellingOf } from "../editor/src/model/numbers";
import { renameParam, usesOf } from "../editor/src/model/params";
import { keepReferences } from "../editor/src/model/references";
import { compile, judge } from "../editor/src/model/source";
import { Document } from "../editor/src/toml/document";
import { Patch } from "../editor/src/toml/patch";
import { entriesOf, isTable, type Path, type Value } from "../editor/src/toml/value";
import { builtinText, firstDifference } from "./native";

test.beforeAll(() => init());

const images = new Map<string, never>();
const open = (text: string) => new Patch(new Document(text));

/** What is still wrong after the fixes that the editor would make by itself. */
function errorsIn(patch: Patch): string[] {
  const errors = () => judge({ text: patch.document.text, images }).diagnostics.filter((it) => !it.isWarning);
  for (let round = 0; round < mostFixes; ++round) {
    const fix = errors().flatMap((it) => fixesFor(it, patch.document.root))[0];
    if (fix) {
      patch.set(fix.path, fix.value);
    }
  }
  return errors().map((it) => `${it.message}\n${patch.document.text}`);
}

function pictureOf({ document }: Patch, minLayer?: number): Uint8Array {
  const world = new World();
  const canvas = new Canvas({ width: 128, height: 128 });
  world.play(compile({ text: document.text, images }));
  world.advance(0.3);
  canvas.draw(world.draw({ width: 128, height: 128 }, new DrawList(), { minLayer }));
  expect(canvas.bytes.some(Boolean)).toBe(true);
  return canvas.bytes.slice();
}

test("every key of the field table can be added, in every type of its table", () => {
  const base = '[[emitter]]\nname = "a"\n\n[[emitter]]\nname = "b"\n';
  const tried: string[] = [];
  const tryEach = (keys: EffectKey[], text: string, at: Path) => {
    for (const key of keys) {
      const table = new Document(text).get(at);
      if (isTable(table) && !applies(key, keys, table)) {
        continue;
      }
      const path = [...at, key.name];
      const patch = open(text);
      patch.set(path, patch.document.get(path) ?? startingValue(key, "b"));
      tried.push(path.join("."));
      expect.soft(errorsIn(patch), path.join(".")).toEqual([]);

      const inner = key.type === "list" ? [...path, 0] : path;
      const [type] = key.keys;
      for (const name of key.keys.some((it) => it.onlyFor.length > 0) ? (type?.names ?? []) : [undefined]) {
        const old = patch.document.get(inner);
        if (type && name && isTable(old)) {
          patch.set(inner, suitType(key.keys, { ...old, [type.name]: name }, "b"));
          expect.soft(errorsIn(patch), `${path.join(".")} as ${name}`).toEqual([]);
        }
        // A [[sprite]] has one of three sources, and the keys of each are errors beside the others.
        tryEach(path.join() === "sprite" ? [] : key.keys, patch.document.text, inner);
      }
    }
  };
  tryEach(keyTable().keys, base, []);
  expect(tried).toEqual(expect.arrayContaining(["blur.drift.x", "emitter.0.shape.image", "emitter.0.spawn.0.rate"]));
});

test("every number and colour of every built-in effect has a control", () => {
  let count = 0;
  for (const name of builtinEffectNames()) {
    walk(keyTable().keys, new Document(builtinText(name)).root, (key, value, path) => {
      const spelling = key.type === "value" ? spellingOf(value) : key.type === "color" ? colorSpellingOf(value) : "";
      count += spelling ? 1 : 0;
      expect(spelling, `${name}: ${path.join(".")}`).toBeDefined();
    });
  }
  expect(count).toBeGreaterThan(1000);
});

test("a number or a colour can go from any spelling to any other", () => {
  const text = 'palette = "pico8"\n[params]\nk = 0.5\nc = "#f80"\n[[emitter]]\nname = "a"\n';
  const { root } = new Document(text);
  const tryValue = (key: EffectKey, value: Value) => {
    const patch = open(text);
    patch.set(["emitter", 0, key.name], value);
    expect(errorsIn(patch)).toEqual([]);
    return value;
  };
  for (const key of emitterKeys().filter((it) => it.type === "value")) {
    const all = (["number", "range", "pick", "between", "ease", "curve"] as const).slice(
      0,
      key.curves === "none" ? 4 : 6,
    );
    for (const first of all) {
      const value = respell(first === "range" ? "$k" : startingValue(key), first, key, root.params);
      for (const second of all.filter((it) => it !== first)) {
        expect(spellingOf(tryValue(key, respell(value, second, key, root.params)))).toBe(second);
      }
    }
  }
  const all = Object.keys(colorSpellings) as ColorSpelling[];
  for (const key of emitterKeys().filter((it) => it.type === "color")) {
    for (const [first, second] of all.flatMap((a) => all.map((b) => [a, b] as const))) {
      const value = respellColor(respellColor("$c - 20%", first, root), second, root);
      expect(colorSpellingOf(tryValue(key, value))).toBe(second);
    }
  }
});

test("no reference is disturbed while neither the palette nor a sprite changes", () => {
  for (const name of builtinEffectNames()) {
    const patch = open(builtinText(name));
    keepReferences(patch, patch.document.root);
    expect(patch.document.text).toBe(builtinText(name));
  }
});

test("a control shows the colour that the engine draws", () => {
  for (const color of ['"#f80"', "9", '"$c"', '"$c + 40%"', '"$c-12.5%"', '"$my-c - 100%"']) {
    const head = 'palette = "pico8"\n[params]\nc = "#2080f0"\nmy-c = "#fff"\n';
    const patch = open(`${head}[[emitter]]\nbursts = [{ count = 1 }]\ncolor = ${color}`);
    const shown = resolve(patch.document.get(["emitter", 0, "color"]), patch.document.root);
    expect([
      ...pictureOf(patch)
        .subarray(4 * (64 * 128 + 64))
        .slice(0, 4),
    ]).toEqual(Object.values(shown));
    expect(fromHsv(toHsv(shown), 255)).toEqual(shown);
  }
});

test("renaming every parameter changes no pixel", () => {
  for (const name of builtinEffectNames()) {
    const patch = open(builtinText(name));
    const before = pictureOf(patch);
    for (const [param] of entriesOf(patch.document.root.params)) {
      renameParam(patch, param, `new-${param}`);
      expect(usesOf(patch.document.root, `new-${param}`).length, `${name}: ${param}`).toBeGreaterThan(0);
    }
    expect(firstDifference(pictureOf(patch), before), name).toBe(-1);
  }
});

test("any emitter of any built-in effect can be copied, moved, renamed and deleted", () => {
  for (const name of builtinEffectNames()) {
    const text = builtinText(name);
    const all = emitters.emittersOf(new Document(text).root);
    for (const [index, emitter] of all.entries()) {
      const patch = open(text);
      emitters.duplicateEmitter(patch, index);
      emitters.moveEmitter(patch, index + 1, 0);
      expect(errorsIn(patch)).toEqual([]);
      emitters.deleteEmitter(patch, 0);
      expect(patch.document.text).toBe(text);
      emitters.renameEmitter(patch, emitter, 'a "new" one');
      expect(errorsIn(patch)).toEqual([]);
      emitters.addEmitter(patch);
      emitters.deleteEmitter(patch, index);
      expect(errorsIn(patch)).toEqual([]);
    }
  }
});

const nameless = `[[emitter]]
rate = 200
speed = 100
layer = 2
[[emitter]]
like = "0"
color = "#f00"
offset = { x = 9 }
layer = 1
`;

test("emitters without names keep their particles and their references as they move", () => {
  const patch = open(nameless);
  const before = pictureOf(patch);
  emitters.moveEmitter(patch, 0, 1);
  expect(patch.document.get(["emitter", 0, "like"])).toBe("0");
  expect(firstDifference(pictureOf(patch), before)).toBe(-1);
  emitters.deleteEmitter(patch, 1);
  expect(patch.document.get(["emitter"])).toMatchObject([{ name: "1", rate: 200, color: "#f00", layer: 1 }]);
});

test("a solo emitter is drawn as it is among the others, even if it is like one of them", () => {
  const patch = open(nameless.replace("layer = 1\n", ""));
  const reds = (picture: Uint8Array) => new Uint32Array(picture.buffer).map((it) => (it === 0xff0000ff ? it : 0));
  const whole = pictureOf(patch);
  emitters.hideAllBut(patch, new Set(["1"]));
  expect(firstDifference(new Uint32Array(pictureOf(patch, emitters.lowestShownLayer).buffer), reds(whole))).toBe(-1);
});
