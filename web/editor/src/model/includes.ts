// The effects that a file includes.
import { builtinEffectNames, builtinEffectText } from "motes";
import { Document } from "../toml/document";
import { valueAt, type Table, type Value } from "../toml/value";
import { itemsOf } from "./keys";
import { mostEntries } from "./numbers";
import { baseNameOf, type Library } from "./source";

/** As it spells them. */
export function includesOf(file: Table): string[] {
  return itemsOf(file.include)
    .slice(0, mostEntries)
    .map((it) => valueAt(it, "effect"))
    .filter((it) => typeof it === "string");
}

/** The parameters of a built-in effect, or of one in the library. */
export function paramsOfIncluded(effect: string, library: Library): Value | undefined {
  const isBuiltin = builtinEffectNames().includes(effect.toLowerCase());
  const text = isBuiltin ? builtinEffectText(effect) : library.get(baseNameOf(effect))?.text;
  return Document.tryParse(text ?? "")?.root.params;
}
