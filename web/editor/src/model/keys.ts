// The engine's table of keys, which decides every control. No other list of them exists in the editor.
import { effectKeys, type EffectKey, type EffectKeys } from "motes/tools";
import { parseValue } from "../toml/document";
import { entriesOf, equal, isTable, valueAt, type Table, type Value } from "../toml/value";
import { mostEntries } from "./numbers";

const newWallPixels = 16;

let table: EffectKeys | undefined;

export function keyTable(): EffectKeys {
  return (table ??= effectKeys());
}

export function emitterKeys(): EffectKey[] {
  return keyTable().keys.find((it) => it.name === "emitter")?.keys ?? [];
}

export function labelOf(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** The items of a list, which a file may spell as one lone table. */
export function itemsOf(list: Value | undefined): Value[] {
  return Array.isArray(list) ? list : isTable(list) ? [list] : [];
}

/** False if the key is meant for another type of this table. */
export function applies(key: EffectKey, keys: EffectKey[], table: Table): boolean {
  const type = keys[0] && (table[keys[0].name] ?? parseValue(keys[0].default));
  return key.onlyFor.length === 0 || (typeof type === "string" && key.onlyFor.includes(type.toLowerCase()));
}

/** How many items a list may have in this table. The engine's keys do not say, and only its messages do. */
export function itemLimits(key: EffectKey, table: Table | undefined): { least: number; most: number } {
  const type = key.name === "points" && typeof table?.type === "string" ? table.type.toLowerCase() : undefined;
  return {
    least: type === "chain" || type === "polyline" ? 2 : 1,
    most: type && type !== "chain" ? Infinity : mostEntries,
  };
}

/** A step further along a line of points, so that it hides none of them. Undefined unless the last two are numbers. */
export function nextPoint(points: Value[]): Table | undefined {
  const [x, y] = ["x", "y"].map((axis) => {
    const [before, last] = points.slice(-2).map((it) => valueAt(it, axis) ?? 0);
    return typeof before === "number" && typeof last === "number" ? { last, step: last - before } : undefined;
  });
  if (!x || !y) {
    return undefined;
  }
  const angle = Math.atan2(y.step, x.step);
  return {
    x: Math.round(x.last + newWallPixels * Math.cos(angle)),
    y: Math.round(y.last + newWallPixels * Math.sin(angle)),
  };
}

/** What a key is given when it is added. `emitter` is one that it could refer to. */
export function startingValue(key: EffectKey, emitter = ""): Value {
  const example = parseValue(key.example);
  const usual = parseValue(key.default);
  if (example !== undefined) {
    return example;
  }
  switch (key.type) {
    case "table":
      return startingTable(key.keys, emitter);
    case "list":
      return [startingTable(key.keys, emitter)];
    case "sets":
      return {};
    case "boolean":
      return usual !== true;
    case "choice":
      return usual ?? key.names[0] ?? "";
    case "text":
      return key.refersTo === "emitter" ? emitter : (usual ?? "");
    default:
      return usual ?? (key.type === "vector" ? {} : Math.min(Math.max(1, key.min), key.max));
  }
}

/** With the keys that it must have or, failing those, the first that has an example. */
export function startingTable(keys: EffectKey[], emitter = ""): Table {
  const table = suitType(keys, {}, emitter);
  const first = keys.find((it) => it.example && applies(it, keys, table));
  return entriesOf(table).length > 0 || !first ? table : { [first.name]: startingValue(first) };
}

/** Drops the keys that do not apply to a table's type, and adds those that it needs. */
export function suitType(keys: EffectKey[], old: Table, emitter = ""): Table {
  const table = { ...old };
  const hasOwnKeys = keys.some((it) => it.onlyFor.length > 0 && it.required && applies(it, keys, old));
  for (const key of keys) {
    // A type with no required key, such as a box, still needs its size.
    const isSize = !hasOwnKeys && key.onlyFor.length > 0 && key.unit === "px" && equal(startingLength(key), 0);
    if (!applies(key, keys, table)) {
      table[key.name] = undefined;
    } else if (key.required || (isSize && key.example)) {
      table[key.name] ??= startingValue(key, emitter);
    }
  }
  return table;
}

function startingLength(key: EffectKey): Value | undefined {
  return key.type === "vector" && key.default ? 0 : parseValue(key.default);
}

/** Calls `visit` with each setting in a table, at any depth. */
export function walk(
  keys: EffectKey[],
  table: Value | undefined,
  visit: (key: EffectKey, value: Value, path: (string | number)[]) => void,
  path: (string | number)[] = [],
): void {
  for (const key of keys) {
    const value = valueAt(table, key.name);
    if (value === undefined) {
      continue;
    }
    visit(key, value, [...path, key.name]);
    if (Array.isArray(value)) {
      value.forEach((item, index) => walk(key.keys, item, visit, [...path, key.name, index]));
    } else {
      walk(key.keys, value, visit, [...path, key.name]);
    }
  }
}
