// The list of emitters, and edits to it that keep the references between them whole.
import type { Patch } from "../toml/patch";
import { entriesOf, formatPairs, isTable, valueAt, type Path, type Table, type Value } from "../toml/value";
import { constantOf } from "./constants";
import { emitterKeys, itemsOf, walk } from "./keys";
import { mostEntries } from "./numbers";

export interface Emitter {
  /** One without a name is called by its position. */
  name: string;
  path: Path;
  own: Table;
  /** With what it has from the emitters that it is `like`. */
  all: Table;
}

export function emittersOf(file: Table): Emitter[] {
  const emitters = itemsOf(file.emitter)
    .slice(0, mostEntries)
    .map((item, index): Emitter => {
      const own = isTable(item) ? item : {};
      const name = typeof own.name === "string" && own.name ? own.name : String(index);
      return { name, path: Array.isArray(file.emitter) ? ["emitter", index] : ["emitter"], own, all: { ...own } };
    });
  const inherited = emitterKeys().filter((key) => key.inherited);
  for (const emitter of emitters) {
    const seen = new Set([emitter]);
    for (let model = modelOf(emitter, emitters); model && !seen.has(model); model = modelOf(model, emitters)) {
      seen.add(model);
      for (const { name } of inherited) {
        emitter.all[name] ??= model.own[name];
      }
    }
  }
  return emitters;
}

function modelOf(emitter: Emitter, emitters: Emitter[]): Emitter | undefined {
  return emitters.find((it) => it.name === emitter.own.like);
}

export function freeName(wanted: string, taken: readonly unknown[]): string {
  const stem = wanted.replace(/_\d+$/, "");
  let name = wanted;
  for (let number = 2; taken.includes(name); ++number) {
    name = `${stem}_${number}`;
  }
  return name;
}

const namesIn = (patch: Patch) => emittersOf(patch.document.root).map((it) => it.name);

function referencesTo(name: string, patch: Patch): Path[] {
  const paths: Path[] = [];
  for (const { own, path } of emittersOf(patch.document.root)) {
    walk(emitterKeys(), own, (key, value, at) => key.refersTo === "emitter" && value === name && paths.push(at), [
      ...path,
    ]);
  }
  return paths;
}

// A name decides an emitter's random numbers, and others may use it, so a position that stands for one is written out.
function prepareToShift(patch: Patch, first: number): void {
  if (isTable(patch.document.root.emitter)) {
    patch.makeList(["emitter"]);
  }
  for (const { path, name } of emittersOf(patch.document.root).slice(first)) {
    patch.set([...path, "name"], name);
  }
}

export const newEmitter = (name: string): Table => ({
  name,
  rate: 40,
  life: [0.6, 1.2],
  shape: { type: "disc", radius: 8 },
  speed: [20, 60],
  direction: 270,
  spread: 60,
  draw: "circle",
  size: { from: 6, to: 1 },
  color: { gradient: ["#fff4c0", "#ff9020", "#c0204000"] },
});

export const blankEffect = [
  ...["format = 1", "", "[preview]", "size = { width = 160, height = 160 }", ""],
  ...["[[emitter]]", ...formatPairs(newEmitter("sparks")), ""],
].join("\n");

export function addEmitter(patch: Patch): void {
  const emitter = newEmitter(freeName("sparks", namesIn(patch)));
  patch.set(["emitter"], [...itemsOf(patch.document.root.emitter), emitter]);
}

/** Adds an emitter that has all the settings of another, and the same particles. */
export function addLayer(patch: Patch, model: Emitter): void {
  const layer = { name: freeName(`${model.name}_layer`, namesIn(patch)), like: model.name, color: "#ffffff80" };
  patch.set(["emitter"], [...itemsOf(patch.document.root.emitter), layer]);
}

/** Adds an emitter whose particles are born along the paths of another's. */
export function addChild(patch: Patch, parent: Emitter): void {
  const name = freeName(`${parent.name}_trail`, namesIn(patch));
  const child = { ...newEmitter(name), rate: undefined, life: 0.4, speed: [0, 10], size: { from: 3, to: 1 } };
  patch.set([...parent.path, "spawn"], [...itemsOf(parent.own.spawn), { on: "path", emitter: name, rate: 20 }]);
  patch.set(["emitter"], [...itemsOf(patch.document.root.emitter), child]);
}

export function duplicateEmitter(patch: Patch, index: number): void {
  prepareToShift(patch, index + 1);
  const names = namesIn(patch);
  patch.duplicate(["emitter"], index);
  patch.set(["emitter", index + 1, "name"], freeName(names[index] ?? "", names));
}

export function moveEmitter(patch: Patch, from: number, to: number): void {
  prepareToShift(patch, Math.min(from, to));
  patch.move(["emitter"], from, to);
}

export function renameEmitter(patch: Patch, emitter: Emitter, name: string): void {
  referencesTo(emitter.name, patch).forEach((path) => patch.set(path, name));
  patch.set([...emitter.path, "name"], name);
}

/** Those that are `like` it keep their settings, and those that spawn it no longer do. */
export function deleteEmitter(patch: Patch, index: number): void {
  prepareToShift(patch, index + 1);
  const emitters = emittersOf(patch.document.root);
  const doomed = emitters[index];
  if (!doomed) {
    return;
  }
  for (const heir of emitters.filter((it) => modelOf(it, emitters) === doomed)) {
    for (const [key] of entriesOf(doomed.own)) {
      patch.set([...heir.path, key], heir.all[key]);
    }
    patch.set([...heir.path, "like"], doomed.own.like);
  }
  for (const path of referencesTo(doomed.name, patch).reverse()) {
    const list = path.slice(0, 3);
    patch.set(itemsOf(patch.document.get(list)).length > 1 ? path.slice(0, -1) : list, undefined);
  }
  patch.set(doomed.path, undefined);
}

/** Emitters that are not solo go below this, where nothing is drawn. They still run, and spawn. */
export const lowestShownLayer = -999_999;

export function hideAllBut(patch: Patch, solo: ReadonlySet<string>): void {
  const layerOf = (all: Value) => Math.max(constantOf(valueAt(all, "layer")) ?? 0, lowestShownLayer);
  patch.set(["include"], undefined);
  for (const { name, path, all } of emittersOf(patch.document.root)) {
    patch.set([...path, "layer"], solo.has(name) ? layerOf(all) : lowestShownLayer - 1);
  }
}
