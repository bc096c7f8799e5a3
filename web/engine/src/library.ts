// What is built into the engine: effects and palettes.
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
export function parsePalette(bytes: Uint8Array): Rgba[] {
  return withScratch((scratch) => {
    const colors = scratch.room(4 * 256);
    const count = c.motes_parse_palette(scratch.bytes(bytes), bytes.length, colors, 256);
    required(count);
    return readColors(colors, count);
  });
}
