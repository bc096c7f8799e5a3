// An effect's parameters, and edits that keep their uses in step.
import type { Patch } from "../toml/patch";
import { entriesOf, isTable, type Table, type Value } from "../toml/value";
import { isHex } from "./colors";
import { freeName } from "./emitters";
import { expressionsOf, mentions, replaceName, type Expression } from "./formulas";
import { isNumber, readParamTerm, spellingOf, tidy, writeParamTerm } from "./numbers";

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

export function usesOf(file: Table, name: string): Expression[] {
  return expressionsOf(file).filter((it) => mentions(it.text, file.params, `$${name}`));
}

/** What keeps the settings that use a number within their own limits. */
export function limitsOfParam(file: Table, name: string): { min: number; max: number } {
  let [min, max] = [-1e9, 1e9];
  for (const { key, path, text } of usesOf(file, name)) {
    const factor = readParamTerm(text)?.factor ?? 0;
    if (factor > 0 && spellingOf(text, file.params) === "param" && !path.includes("by") && !path.includes("over")) {
      const isScale = path.includes("scale", 1); // Of a curve, whose keys count too.
      min = Math.max(min, isScale ? (key.min < 0 ? min : 0) : key.min / factor);
      max = Math.min(max, isScale ? max : key.max / factor);
    }
  }
  return { min: tidy(min), max: tidy(max) };
}

/** A value times a parameter. Any term that is one already stays as it is. */
export function timesParam(value: Value, name: string): Value {
  if (isTable(value)) {
    const list = ["pick", "between"].find((it) => value[it] !== undefined) ?? "scale";
    return { ...value, [list]: timesParam(value[list] ?? 1, name) };
  }
  if (Array.isArray(value)) {
    return value.map((it) => (Array.isArray(it) ? it.with(1, timesParam(it[1] ?? 0, name)) : timesParam(it, name)));
  }
  if (typeof value === "string" && !readParamTerm(value)) {
    return `$${name} * (${value})`;
  }
  return isNumber(value) && value !== 0 ? writeParamTerm({ name, factor: value }) : value;
}

export function renameParam(patch: Patch, name: string, newName: string): void {
  const file = patch.document.root;
  for (const { path, text } of usesOf(file, name)) {
    patch.set(path, replaceName(text, file.params, `$${name}`, `$${newName}`));
  }
  patch.renameKey(["params", name], newName);
}
