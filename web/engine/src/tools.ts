// `motes/tools`: what the editor is built on. Unlike the rest, it may change in any release.
import { readText } from "./memory.js";
import { c } from "./runtime.js";

/** One key of an effect file. Text that does not apply is empty. */
export interface EffectKey {
  name: string;
  type:
    | ("value" | "vector" | "color" | "ramp" | "swatch" | "sprite" | "real" | "whole")
    | ("boolean" | "text" | "texts" | "choice" | "table" | "list" | "params" | "palette" | "lets" | "sets");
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
  /** Its text is assignments, in the language of formulas. */
  code: boolean;
  /** In TOML: its default, and a value to start from where that would show nothing. */
  default: string;
  example: string;
  /** What leaving it out means, where the default does not say. */
  unset: string;
  refersTo: "emitter" | "sprite" | "effect" | "";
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
  /** What a formula can read. Some can be read only of a parent, as `parent.size` is. */
  inputs: { name: string; help: string; parentOnly: boolean }[];
  functions: { name: string; usage: string; help: string }[];
}

/** What an editor needs to make a control for every key. */
export function effectKeys(): EffectKeys {
  return JSON.parse(readText(c.motes_effect_keys())) as EffectKeys;
}
