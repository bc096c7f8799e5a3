// Where a file has formulas, and the names in them. What they mean is for the engine to say.
import type { EffectKey } from "motes/tools";
import { entriesOf, isTable, type Path, type Table, type Value } from "../toml/value";
import { keyTable, walk } from "./keys";

/** A formula, or a mention of a parameter. */
export interface Expression {
  key: EffectKey;
  path: Path;
  text: string;
}

const typesWithExpressions = ["value", "real", "whole", "color", "ramp", "swatch", "lets", "sets"];

/** Whether the `over` of a curve or a gradient is a formula. */
export const isOverFormula = (over: Value | undefined): over is string =>
  typeof over === "string" && !/^\s*(life|emitter)\s*$/i.test(over);

function textsIn(value: Value, path: Path): [Path, string][] {
  if (typeof value === "string") {
    return value.startsWith("#") && !value.includes("\n") ? [] : [[path, value]];
  }
  if (Array.isArray(value)) {
    return value.flatMap((item, index) => textsIn(item, [...path, index]));
  }
  const isWord = (key: string, item: Value) =>
    typeof item === "string" && (key === "curve" || (key === "over" && !isOverFormula(item)));
  return entriesOf(value).flatMap(([key, item]) => (isWord(key, item) ? [] : textsIn(item, [...path, key])));
}

export function expressionsOf(file: Table): Expression[] {
  const found: Expression[] = [];
  walk(keyTable().keys, file, (key, value, at) => {
    if (key.code || typesWithExpressions.includes(key.type) || (key.type === "vector" && !isTable(value))) {
      const texts = /lets|sets/.test(key.type)
        ? entriesOf(value).flatMap(([name, item]) => textsIn(item, [...at, name]))
        : textsIn(value, at);
      found.push(...texts.map(([path, text]) => ({ key, path, text })));
    }
  });
  return found;
}

const letter = String.raw`[\p{L}\p{M}\p{Nd}_]`;
const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** Replaces each whole name, such as `$size`, `a` or `parent.a`. After a `$`, the longest declared one is meant. */
export function replaceName(text: string, params: Value | undefined, name: string, newName: string): string {
  const declared = entriesOf(params).map(([it]) => escaped(it));
  const param = [...declared.sort((a, b) => b.length - a.length), `${letter}+`].join("|");
  const names = new RegExp(String.raw`\$(?:${param})(?!${letter})|\.?${letter}+(?:\.${letter}+)*`, "gu");
  return text.replace(names, (it) => (it === name ? newName : it));
}

export const mentions = (text: string, params: Value | undefined, name: string): boolean =>
  text.includes(name) && replaceName(text, params, name, "") !== text;
