// The spellings of a number in an effect file, and how to go from one to another.
import type { EffectKey } from "motes/tools";
import { isTable, valueAt, type Table, type Value } from "../toml/value";
import { constantOf } from "./constants";

/** Of emitters, keys, picks and most other lists. The engine refuses more, so no control need show them. */
export const mostEntries = 256;

export const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

/** Without the digits that binary fractions add. */
export const tidy = (value: number): number => Number(value.toPrecision(10)) + 0;

export const roundTo = (value: number, step: number): number => tidy(Math.round(value / step) * step);

export const numberOr = (value: Value | undefined, otherwise: number): number =>
  typeof value === "number" && Number.isFinite(value) ? value : otherwise;

export interface ParamTerm {
  name: string;
  factor: number;
}

/** Reads `"$size"`, `"$size * 0.5"` or `"0.5 * $size"`. */
export function readParamTerm(value: Value | undefined): ParamTerm | undefined {
  const parts = typeof value === "string" ? value.split("*").map((part) => part.trim()) : [];
  const [name, factor = "1"] = parts[1]?.startsWith("$") ? parts.reverse() : parts;
  const isTerm =
    parts.length <= 2 &&
    /^\$[^\s$()/+%<>=!?:,;#.]+(\.[xy])?$/.test(name ?? "") &&
    Number.isFinite(Number(factor || NaN));
  return name && isTerm ? { name: name.slice(1), factor: Number(factor) } : undefined;
}

export function writeParamTerm({ name, factor }: ParamTerm): string {
  return factor === 1 ? `$${name}` : `$${name} * ${factor}`;
}

export interface Key<T> {
  time: number;
  value: T;
}

const evenTime = (index: number, count: number, stepped: boolean) => index / Math.max(1, count - (stepped ? 0 : 1));

/** Reads evenly spaced or timed keys. Undefined if there are none or too many, or `isValue` refuses one. */
export function readKeys<T extends Value>(
  list: Value | undefined,
  isValue: (value: Value | undefined) => value is T,
  stepped = false,
): Key<T>[] | undefined {
  const items = Array.isArray(list) && list.length <= mostEntries ? list : [];
  const keys = items.flatMap((item, index) => {
    const [time, value] = Array.isArray(item) ? item : [evenTime(index, items.length, stepped), item];
    return typeof time === "number" && isValue(value) ? { time, value } : [];
  });
  return keys.length > 0 && keys.length === items.length ? keys : undefined;
}

/** Keys stay timed if they were, and stay plain for as long as they are evenly spaced. */
export function writeKeys(keys: Key<Value>[], old: Value | undefined, stepped = false): Value[] {
  const wasTimed = Array.isArray(valueAt(old, 0));
  const isEven = keys.every((key, index) => key.time === evenTime(index, keys.length, stepped));
  return keys.map(({ time, value }) => (isEven && !wasTimed ? value : [wasTimed ? time : roundTo(time, 1e-4), value]));
}

export const isNumber = (value: Value | undefined): value is number => Number.isFinite(value);
/** A number, a parameter or a formula. */
export const isTerm = (value: Value | undefined): value is number | string =>
  isNumber(value) || typeof value === "string";

// "$a-1" is a subtraction, unless a parameter has that name.
function isParamTerm(value: Value | undefined, params: Value | undefined): boolean {
  const name = readParamTerm(value)?.name.split(".")[0];
  return name !== undefined && (!name.includes("-") || valueAt(params, name) !== undefined);
}

/** Whether some part of a number or a vector is a formula. */
export function holdsFormula(value: Value | undefined, params: Value | undefined): boolean {
  if (typeof value !== "object") {
    return spellingOf(value, params) === "formula";
  }
  const isWord = (key: string, part: Value | undefined) => key === "over" || (key === "curve" && !Array.isArray(part));
  return Object.entries(value).some(([key, part]) => !isWord(key, part) && holdsFormula(part, params));
}

export const spellings = {
  number: "Constant",
  range: "Random range",
  ease: "From one to another",
  curve: "Curve",
  pick: "One of a list",
  between: "Weighted range",
  param: "Parameter",
  formula: "Formula",
} as const;
export type Spelling = keyof typeof spellings;

/** Undefined for what no control can show: an error in the file, or a key whose time is a formula. */
export function spellingOf(value: Value | undefined, params?: Value): Spelling | undefined {
  if (!isTable(value)) {
    const text = isParamTerm(value, params) ? "param" : "formula";
    const isRange = Array.isArray(value) && value.length === 2 && value.every(isTerm);
    return isRange ? "range" : isNumber(value) ? "number" : isTerm(value) ? text : undefined;
  }
  const list = (["pick", "between"] as const).find((name) => readKeys(value[name], isTerm));
  return list ?? (value.from !== undefined ? "ease" : readKeys(value.curve, isTerm) ? "curve" : undefined);
}

/** The least and the most that a value comes to, with each parameter at its default. A formula counts as `unknown`. */
export function extentOf(value: Value | undefined, params: Value | undefined, unknown = 0): [number, number] {
  const term = readParamTerm(value);
  if (typeof value !== "object") {
    const isParam = term && isParamTerm(value, params);
    const number = isParam
      ? numberOr(valueAt(params, ...term.name.split(".")), 0) * term.factor
      : numberOr(value, typeof value === "string" ? unknown : 0);
    return [number, number];
  }
  const list = Array.isArray(value) ? value : (value.pick ?? value.between ?? value.curve);
  const parts =
    isTable(value) && value.from !== undefined
      ? [value.from, value.to ?? value.from]
      : (readKeys(list, isTerm)?.map((key) => key.value) ?? [0]);
  const scales = extentOf(valueAt(value, "scale") ?? 1, params, 1);
  const all = parts
    .flatMap((part) => extentOf(part, params, unknown))
    .flatMap((end) => scales.map((scale) => end * scale));
  return [tidy(Math.min(...all)), tidy(Math.max(...all))];
}

const usualNumber = (key: EffectKey) => Number(key.example) || Number(key.default) || 1;

/** A value in another spelling that comes to about the same. A parameter must be named by the caller. */
export function respell(
  value: Value,
  to: Exclude<Spelling, "param">,
  key: EffectKey,
  params: Value | undefined,
): Value {
  const inRange = (number: number) => tidy(clamp(number, key.min, key.max));
  if (spellingOf(value, params) === "formula") {
    const number = inRange(constantOf(value) ?? usualNumber(key));
    return to === "formula" ? value : respell(key.type === "whole" ? Math.round(number) : number, to, key, params);
  }
  const [least, most] = extentOf(value, params, inRange(usualNumber(key)));
  const typical = Math.abs(least) > Math.abs(most) ? least : most;
  const width = key.unit === "degrees" ? 15 : Math.abs(most) / 4 || 0.5;
  const ends = least < most ? [least, most] : [inRange(most - width), inRange(most + width)];
  const over: Table = { over: valueAt(value, "over") ?? (key.curves === "emitter" ? "emitter" : undefined) };
  const peak = typical || inRange(1);
  switch (to) {
    case "number":
      return spellingOf(value) === "range" ? tidy((least + most) / 2) : typical;
    case "formula":
      return Array.isArray(value) && value.every(isTerm)
        ? `random(${value.join(", ")})`
        : String(isTerm(value) ? value : typical);
    case "range":
      return ends;
    case "pick":
    case "between":
      return { [to]: to === "pick" ? ends : ends.toSpliced(1, 0, tidy((least + most) / 2)) };
    case "ease": {
      const keys = readKeys(valueAt(value, "curve"), isNumber);
      const isPlain = keys && valueAt(value, "scale") === undefined && valueAt(value, "from") === undefined;
      const from = spellingOf(value) === "curve" ? peak : value;
      return isPlain && keys[0]?.value !== keys.at(-1)?.value
        ? { from: keys[0]?.value, to: keys.at(-1)?.value, ...over }
        : { from, to: inRange(typical === 0 ? 1 : 0), ...over };
    }
    case "curve": {
      const [start, end] = ["from", "to"].map((name) => extentOf(valueAt(value, name), params, peak)[1]) as [
        number,
        number,
      ];
      const isEase = spellingOf(value) === "ease";
      return { curve: isEase ? [start, tidy((start + end) / 2), end] : [peak, peak, inRange(0)], ...over };
    }
  }
}

/** The round number at or above a size. */
export function roundUp(size: number): number {
  const power = 10 ** Math.floor(Math.log10(size));
  return tidy(power * ([1, 1.5, 2, 3, 4, 5, 6, 8].find((it) => it * power >= size) ?? 10));
}

/** What a drag across a span rounds to. */
export function stepFor(span: number): number {
  const power = 10 ** Math.floor(Math.log10(span / 100));
  return tidy(power * (span / 100 >= 5 * power ? 5 : 1));
}
