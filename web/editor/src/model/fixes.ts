// The engine's messages name the keys that would put things right. This turns those into edits.
import type { Diagnostic } from "motes";
import type { EffectKey } from "motes/tools";
import { equal, isTable, valueAt, type Path, type Table, type Value } from "../toml/value";
import { emittersOf } from "./emitters";
import { applies, keyTable, startingValue, suitType } from "./keys";

/** How many, one after another, the editor makes by itself. */
export const mostFixes = 2;

export interface Fix {
  label: string;
  path: Path;
  value: Value;
}

/** A diagnostic's `emitter[0].bursts[1].time` as a path in the file, where a list of one may be a lone table. */
export function pathOf(key: string, file: Table): Path {
  const path: (string | number)[] = [];
  for (const [, index, name] of key.matchAll(/\[(\d+)\]|([^.[]+)/g)) {
    if (name !== undefined || !isTable(valueAt(file, ...path))) {
      path.push(name ?? Number(index));
    }
  }
  return path;
}

// From the innermost.
function tablesAround(path: Path, file: Table): { path: Path; keys: EffectKey[]; table: Table }[] {
  const tables = [];
  let keys = keyTable().keys;
  for (const [depth, step] of path.entries()) {
    const at = path.slice(0, depth);
    const table = emittersOf(file).find((it) => equal([...it.path], at))?.all ?? valueAt(file, ...at);
    if (typeof step === "string" && isTable(table)) {
      tables.unshift({ path: at, keys, table });
      keys = keys.find((it) => it.name === step)?.keys ?? [];
    }
  }
  return tables;
}

export function fixesFor(diagnostic: Diagnostic, file: Table): Fix[] {
  if (diagnostic.problem !== "missing_key" && diagnostic.problem !== "ignored") {
    return [];
  }
  const tables = tablesAround(pathOf(diagnostic.key, file), file).filter((it) => it.path.length > 0);
  return [...diagnostic.message.matchAll(/`(\w+)`|(\w+) = (?:\{ type = )?"(\w*)/g)].flatMap(
    ([, quoted, named, choice = ""]) => {
      for (const { path, keys, table } of tables) {
        const key = keys.find((it) => it.name === (quoted ?? named) && applies(it, keys, table));
        if (key?.names.includes(choice)) {
          return { label: `Set ${key.name} to ${choice}`, path: [...path, key.name], value: choice };
        }
        if (key?.type === "table" && key.keys[0]?.names.includes(choice)) {
          const old = table[key.name];
          const value = suitType(key.keys, { ...(isTable(old) ? old : {}), [key.keys[0].name]: choice });
          return { label: `Make ${key.name} a ${choice}`, path: [...path, key.name], value };
        }
        if (key && table[key.name] === undefined && key.type !== "choice" && key.refersTo !== "emitter") {
          const isSelfContained = key.type !== "list" || !key.keys.some((it) => it.refersTo === "emitter");
          return isSelfContained
            ? { label: `Add ${key.name}`, path: [...path, key.name], value: startingValue(key) }
            : [];
        }
      }
      return [];
    },
  );
}
