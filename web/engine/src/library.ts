// What is built into the engine: effects, palettes, and the table of keys.
import { required, withScratch } from "./calls.js";
import type { Rgba } from "./color.js";
import { readColors, readText } from "./memory.js";
import { c } from "./runtime.js";

export function version(): string {
  return readText(c.motes_version());
}

export function builtinEffectNames(): string[] {
  const names: string[] = [];
  for (let address; (address = c.motes_builtin_effect_name(names.length)) !== 0;) {
    names.push(readText(address));
  }
  return names;
}

/** Its effect file. */
export function builtinEffectText(name: string): string {
  const address = withScratch((scratch) => c.motes_builtin_effect_text(scratch.text(name)));
  required(address);
  return readText(address);
}

/** A built-in palette such as "pico8", or undefined if there is none of that name. */
export function namedPalette(name: string): Rgba[] | undefined {
  return withScratch((scratch) => {
    const count = scratch.room(4);
    const colors = c.motes_named_palette(scratch.text(name), count);
    return colors === 0 ? undefined : readColors(colors, new DataView(c.memory.buffer).getUint32(count, true));
  });
}

/** Reads a list of hex colours, a GIMP, JASC or Paint.NET palette, or a PNG of swatches. */
export function readPalette(bytes: Uint8Array): Rgba[] {
  return withScratch((scratch) => {
    const colors = scratch.room(4 * 256);
    const count = c.motes_read_palette(scratch.bytes(bytes), bytes.length, colors);
    required(count);
    return readColors(colors, count);
  });
}

/** One key of an effect file. Text that does not apply is empty. */
export interface EffectKey {
  name: string;
  /** Later releases may add to these. */
  type:
    | ("value" | "vector" | "color" | "ramp" | "swatch" | "sprite" | "real" | "whole")
    | ("boolean" | "text" | "texts" | "choice" | "table" | "list" | "params" | "palette");
  /** A heading that it shares with its neighbours. */
  section: string;
  help: string;
  unit: string;
  min: number;
  max: number;
  /** What a curve may run over: life or the emitter; the emitter, and it must say so; or the emitter unsaid. */
  curves: "life" | "emitter" | "emission" | "none";
  required: boolean;
  /** Whether `like` copies it. */
  inherited: boolean;
  /** Its texts are the rows of a picture. */
  picture: boolean;
  /** In TOML: its default, and a value to start from where that would show nothing. */
  default: string;
  example: string;
  /** What leaving it out means, where the default does not say. */
  unset: string;
  refersTo: "emitter" | "sprite" | "";
  /** If not empty, it applies only while the first key of its table is one of these. */
  onlyFor: string[];
  /** Those of a choice. */
  names: string[];
  /** The most items in a list. */
  most: number;
  /** What other engines call it. */
  synonyms: string[];
  /** Those of a table, a vector, or each item of a list. */
  keys: EffectKey[];
}

export interface EffectKeys {
  /** Those at the top of a file. */
  keys: EffectKey[];
  /** The height of each at evenly spaced times, from 0 to 1. */
  easings: Record<string, number[]>;
  palettes: string[];
  softShapes: string[];
}

/** What an editor needs to make a control for every key. */
export function effectKeys(): EffectKeys {
  return JSON.parse(readText(c.motes_effect_keys())) as EffectKeys;
}
