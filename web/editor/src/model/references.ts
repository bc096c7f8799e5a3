// Follows up a change to the palette or to a sprite's name, so that what refers to them goes on working.
import type { Patch } from "../toml/patch";
import { entriesOf, valueAt, type Path, type Table, type Value } from "../toml/value";
import { paletteOf, toHex } from "./colors";
import { itemsOf, keyTable, walk } from "./keys";

/** The names or swatches in a setting. The time of a key is neither. */
function leavesOf(value: Value, path: Path, isKey = false): [Path, Value][] {
  if (Array.isArray(value)) {
    return value.flatMap((item, index) =>
      isKey && index === 0 ? [] : leavesOf(item, [...path, index], Array.isArray(item)),
    );
  }
  return typeof value === "object"
    ? entriesOf(value).flatMap(([key, item]) => (key === "over" ? [] : leavesOf(item, [...path, key])))
    : [[path, value]];
}

export function keepReferences(patch: Patch, before: Table): void {
  const after = patch.document.root;
  const [oldColors, colors] = [paletteOf(before.palette), paletteOf(after.palette)];
  const [oldNames = [], names = []] = [before, after].map((it) =>
    itemsOf(it.sprite).map((item) => valueAt(item, "name")),
  );
  const newNameOf = (name: Value) =>
    names.length === oldNames.length && !names.includes(name) ? names[oldNames.indexOf(name)] : undefined;

  walk(keyTable().keys, after, (key, value, at) => {
    const holdsColors = ["color", "ramp", "swatch"].includes(key.type);
    for (const [path, leaf] of holdsColors || key.refersTo === "sprite" ? leavesOf(value, at) : []) {
      const lost = typeof leaf === "number" && leaf >= colors.length ? oldColors[leaf] : undefined;
      patch.set(path, (holdsColors ? lost && toHex(lost) : newNameOf(leaf)) ?? leaf);
    }
  });
}
