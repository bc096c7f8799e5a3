// An effect's parameters, and edits that keep their uses in step.
import type { Patch } from "../toml/patch";
import { entriesOf, isTable, type Path, type Table, type Value } from "../toml/value";
import { isHex } from "./colors";
import { freeName } from "./emitters";
import { keyTable, walk } from "./keys";
import { isNumber } from "./numbers";

export type ParamKind = "number" | "vector" | "color";

export function kindOf(value: Value): ParamKind | undefined {
  return isNumber(value) ? "number" : isTable(value) ? "vector" : isHex(value) ? "color" : undefined;
}

/** Those that can stand for a kind of value. A vector's components are numbers. */
export function paramNames(file: Table, kind: ParamKind): string[] {
  return entriesOf(file.params).flatMap(([name, value]) =>
    kindOf(value) === kind ? name : kind === "number" && isTable(value) ? [`${name}.x`, `${name}.y`] : [],
  );
}

/** Returns its name. */
export function addParam(patch: Patch, wanted: string, value: Value): string {
  const taken = entriesOf(patch.document.root.params).map(([name]) => name);
  const name = freeName(wanted, taken);
  patch.set(["params", name], value);
  return name;
}

// A name may hold a hyphen, but one before a percentage is a minus.
const mention = /\$(.+?)(?=\s*-\s*[\d.]+\s*%|[\s.*+]|$)/;

export function usesOf(file: Table, name: string): [Path, string][] {
  const uses: [Path, string][] = [];
  const search = (value: Value | undefined, path: Path): void => {
    if (typeof value === "string" && mention.exec(value)?.[1] === name) {
      uses.push([path, value]);
    } else if (Array.isArray(value)) {
      value.forEach((item, index) => search(item, [...path, index]));
    } else {
      entriesOf(value).forEach(([key, item]) => search(item, [...path, key]));
    }
  };
  walk(keyTable().keys, file, (key, value, path) => {
    if (["value", "color", "swatch"].includes(key.type) || (key.type === "vector" && !isTable(value))) {
      search(value, path);
    }
  });
  return uses;
}

export function renameParam(patch: Patch, name: string, newName: string): void {
  for (const [path, text] of usesOf(patch.document.root, name)) {
    patch.set(
      path,
      text.replace(mention, () => `$${newName}`),
    );
  }
  patch.renameKey(["params", name], newName);
}
