// The spellings of a colour in an effect file, and what they come to.
import { namedPalette, toRgba, type Rgba } from "motes";
import { isTable, valueAt, type Table, type Value } from "../toml/value";
import { mostEntries, readKeys, tidy, type Key } from "./numbers";

/** A hex colour, an entry of the palette, or a parameter. */
export type Swatch = string | number;

export const isHex = (value: Value | undefined): value is string =>
  typeof value === "string" && /^#([\da-f]{3}|[\da-f]{6}|[\da-f]{8})$/i.test(value);

export const isSwatch = (value: Value | undefined): value is Swatch =>
  typeof value === "number" || typeof value === "string";

export function toHex({ r, g, b, a }: Rgba): string {
  const channels = a === 255 ? [r, g, b] : [r, g, b, a];
  return `#${channels.map((it) => Math.round(it).toString(16).padStart(2, "0")).join("")}`;
}

export interface ColorParam {
  name: string;
  /** Towards white or, if negative, black. */
  percent: number;
}

export function readColorParam(value: Value | undefined): ColorParam | undefined {
  const [, name, sign, digits = "0"] =
    (typeof value === "string" && /^ *\$([^ +%]+?) *(?:([+-]) *([\d.]+) *% *)?$/.exec(value)) || [];
  return name ? { name, percent: Number(digits) * (sign === "-" ? -1 : 1) } : undefined;
}

export function writeColorParam({ name, percent }: ColorParam): string {
  return percent === 0 ? `$${name}` : `$${name} ${percent > 0 ? "+" : "-"} ${Math.abs(percent)}%`;
}

export function paletteOf(value: Value | undefined): Rgba[] {
  const named = typeof value === "string" ? namedPalette(value.toLowerCase()) : undefined;
  return named ?? (Array.isArray(value) ? value.map((it) => toRgba(isHex(it) ? it : "#000")) : []);
}

export function mix(from: Rgba, to: Rgba, share: number): Rgba {
  const channel = (name: keyof Rgba) => Math.round(from[name] + (to[name] - from[name]) * share);
  return { r: channel("r"), g: channel("g"), b: channel("b"), a: channel("a") };
}

/** What a swatch comes to in a file. One that is in error is clear. */
export function resolve(swatch: Value | undefined, file: Table): Rgba {
  const param = readColorParam(swatch);
  const given = param ? valueAt(file, "params", param.name) : swatch;
  const color = typeof swatch === "number" ? paletteOf(file.palette)[swatch] : isHex(given) ? toRgba(given) : undefined;
  const end = (param?.percent ?? 0) > 0 ? 255 : 0;
  return color
    ? mix(color, { r: end, g: end, b: end, a: color.a }, Math.abs(param?.percent ?? 0) / 100)
    : toRgba("#00000000");
}

export interface Ramp {
  kind: "gradient" | "steps";
  keys: Key<Swatch>[];
}

export function readRamp(value: Value | undefined): Ramp | undefined {
  const kind = valueAt(value, "steps") === undefined ? "gradient" : "steps";
  const keys = readKeys(valueAt(value, kind), isSwatch, kind === "steps");
  return keys && { kind, keys };
}

export const colorSpellings = {
  swatch: "One colour",
  gradient: "Gradient",
  steps: "Steps",
  between: "Random, between colours",
  pick: "One of a list",
} as const;
export type ColorSpelling = keyof typeof colorSpellings;

export function colorSpellingOf(value: Value | undefined): ColorSpelling | undefined {
  const isList = (it: Value | undefined) => Array.isArray(it) && it.length <= mostEntries;
  const list = (["pick", "between"] as const).find((name) => isList(valueAt(value, name)));
  return isSwatch(value) ? "swatch" : (list ?? readRamp(value)?.kind);
}

/** Every swatch in a colour, in order. */
export function swatchesOf(value: Value | undefined): Swatch[] {
  const list = valueAt(value, "pick") ?? valueAt(value, "between");
  return isSwatch(value)
    ? [value]
    : (readRamp(value)?.keys.map((key) => key.value) ??
        (Array.isArray(list) ? list.slice(0, mostEntries).flatMap(swatchesOf) : []));
}

export function respellColor(value: Value, to: ColorSpelling, file: Table): Value {
  const [first = "#ffffff", ...others] = swatchesOf(value);
  const list = valueAt(value, "pick") ?? valueAt(value, "between");
  const color = resolve(first, file);
  const last = toHex(to === "gradient" ? { ...color, a: 0 } : mix(color, { r: 0, g: 0, b: 0, a: color.a }, 0.5));
  const swatches = [first, ...(others.length > 0 ? others : [last])];
  if (to === "gradient" || to === "steps") {
    return { [to]: swatches, over: valueAt(value, "over") };
  }
  return to === "swatch" ? first : { [to]: list ?? (isTable(value) ? [value, value] : swatches) };
}

/** A CSS image of a colour, from left to right. */
export function cssImageOf(value: Value | undefined, file: Table): string {
  const swatches = swatchesOf(value);
  const { kind, keys } = readRamp(value) ?? {
    kind: "steps",
    keys: swatches.map((swatch, index) => ({ time: index / swatches.length, value: swatch })),
  };
  const percent = (time: number) => `${tidy(100 * time)}%`;
  const stops = keys.map((key, index) => {
    const end = kind === "steps" ? (keys[index + 1]?.time ?? 1) : key.time;
    return `${toHex(resolve(key.value, file))} ${percent(key.time)} ${percent(end)}`;
  });
  return `linear-gradient(to right, ${stops.join(", ") || "#fff 0% 100%"})`;
}

export interface Hsv {
  h: number;
  s: number;
  v: number;
}

/** All three are from 0 to 1. */
export function toHsv({ r, g, b }: Rgba): Hsv {
  const most = Math.max(r, g, b);
  const span = most - Math.min(r, g, b);
  const sixths = span === 0 ? 0 : most === r ? (g - b) / span : most === g ? (b - r) / span + 2 : (r - g) / span + 4;
  return { h: (sixths / 6 + 1) % 1, s: most === 0 ? 0 : span / most, v: most / 255 };
}

export function fromHsv({ h, s, v }: Hsv, a: number): Rgba {
  const channel = (offset: number) => {
    const place = (offset + 6 * h) % 6;
    return Math.round(255 * v * (1 - s * Math.max(0, Math.min(place, 4 - place, 1))));
  };
  return { r: channel(5), g: channel(3), b: channel(1), a };
}
