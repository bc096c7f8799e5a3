// The names that an emitter's `let` gives, and edits that keep their uses in step.
import type { Patch } from "../toml/patch";
import { formatKey, startsWith, valueAt, type Path, type Table } from "../toml/value";
import { emittersOf, type Emitter } from "./emitters";
import { expressionsOf, mentions, replaceName } from "./formulas";
import { itemsOf } from "./keys";
import { judge } from "./source";

interface Use {
  path: Path;
  text: string;
  /** What stands before the name there. */
  prefix: "" | "parent." | "let.";
}

// Those that are `like` one another have the very same table.
function sharersOf(file: Table, emitter: Emitter): Emitter[] {
  const emitters = emittersOf(file);
  const table = emitters.find((it) => startsWith(it.path, emitter.path))?.all.let;
  return emitters.filter((it) => it.all.let === table);
}

export function usesOfLet(file: Table, emitter: Emitter, name: string): Use[] {
  const sharers = sharersOf(file, emitter);
  const spawned = sharers.flatMap((it) => itemsOf(it.own.spawn)).map((it) => valueAt(it, "emitter"));
  const children = emittersOf(file).filter((it) => spawned.includes(it.name));
  const expressions = expressionsOf(file);
  const within = (emitters: Emitter[], prefix: Use["prefix"]) =>
    expressions.filter((it) => emitters.some(({ path }) => startsWith(it.path, path))).map((it) => ({ ...it, prefix }));
  const listed = sharers.flatMap(({ own, path }) =>
    itemsOf(own.per_cycle).flatMap((text, index): Use[] =>
      typeof text === "string" ? [{ path: [...path, "per_cycle", index], text, prefix: "let." }] : [],
    ),
  );
  return [...within(sharers, ""), ...within(children, "parent."), ...listed].filter((it) =>
    mentions(it.text, file.params, it.prefix + name),
  );
}

/** The engine's reason, if no `let` can be called that. */
export function refusalOfLetName(name: string): string | undefined {
  const text = `[[emitter]]\nlet.${formatKey([name])} = 0`;
  return judge({ text, images: new Map() }).diagnostics.find((it) => !it.isWarning)?.message;
}

export function renameLet(patch: Patch, emitter: Emitter, name: string, newName: string): void {
  const file = patch.document.root;
  for (const { path, prefix } of usesOfLet(file, emitter, name)) {
    patch.set(path, replaceName(patch.document.get(path) as string, file.params, prefix + name, prefix + newName));
  }
  for (const { path } of sharersOf(file, emitter).filter((it) => it.own.let !== undefined)) {
    patch.renameKey([...path, "let", name], newName);
  }
}
