import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { keyTable } from "../model/keys";

/** Offers the keys of the table at the cursor, and a choice's names. The text need not be valid. */
export function completeKeys({ state, pos, explicit }: CompletionContext): CompletionResult | null {
  const line = state.sliceDoc(state.doc.lineAt(pos).from, pos);
  const header = [...state.sliceDoc(0, pos).matchAll(/^\s*\[\[?([a-z_.]+)\]/gm)].at(-1)?.[1]?.split(".") ?? [];
  const open: string[] = [];
  for (const [token, key] of line.replace(/"[^"]*"/g, "").matchAll(/(\w+)\s*=\s*[[{]|[[{\]}]/g)) {
    open.splice(/[\]}]/.test(token) ? -1 : open.length, 1, ...(/[\]}]/.test(token) ? [] : [key ?? ""]));
  }
  const keys = [...header, ...open.filter(Boolean)].reduce(
    (outer, name) => outer.find((it) => it.name === name)?.keys ?? [],
    keyTable().keys,
  );
  const [, name, start = ""] = /(\w+)\s*=\s*"(\w*)$/.exec(line) ?? [];
  const key = keys.find((it) => it.name === name);
  if (key) {
    const names = key.refersTo === "sprite" ? keyTable().softShapes : key.names;
    return { from: pos - start.length, options: names.map((label) => ({ label })) };
  }
  const word = /^(?:\s*|[^#]*[{,]\s*)([a-z_]*)$/.exec(line)?.[1];
  if (word === undefined || (word === "" && !explicit)) {
    return null;
  }
  const options = keys.map((it) => ({ label: it.name, apply: `${it.name} = `, detail: it.unit, info: it.help }));
  return { from: pos - word.length, options };
}
