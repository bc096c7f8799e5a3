// Fetches an effect file and all that it names.
import type { Effect, TextOptions } from "./effect.js";
import { MotesError } from "./errors.js";
import { urlOf } from "./files.js";
import { watch, type Fetch } from "./reload.js";

export interface Compiler {
  /** As Effect.fromText. */
  compile(text: Uint8Array, options: Pick<TextOptions, "path" | "read">): Effect;
  /** Whether it will now supply that picture itself, so that no file is needed. */
  supplies?(path: string): Promise<boolean>;
}

async function fetchOnce(url: URL, fetch: Fetch, compiler: Compiler): Promise<Effect> {
  const text = await fetch(url);
  // A bundler may have put a small file in its own address. What that names is then beside the page.
  const isInline = url.protocol === "data:" || url.protocol === "blob:";
  const path = isInline ? "effect" : url.pathname.replace(/.*\//, "");
  const files = new Map<string, Uint8Array | undefined>();
  const find = async (name: string, { diagnostics }: MotesError) => {
    // Where there are no built-in effects, the file of one stands in for it.
    const written = /(?:^|\/)(\w+)$/.exec(name)?.[1];
    const isIncluded = diagnostics.some(
      (it) => it.key.startsWith("include") && it.message.includes(`"${written ?? ""}" is not a file`),
    );
    if (!isIncluded && (await compiler.supplies?.(name))) {
      return undefined;
    }
    const escaped = name.replace(/^\/+/, "/").split("/").map(encodeURIComponent).join("/");
    return fetch(new URL(isIncluded ? `${escaped}.toml` : escaped, isInline ? urlOf("") : url)).catch(() => undefined);
  };
  // The engine cannot wait for a file, so a first try tells which ones it wants.
  for (;;) {
    const wanted = new Set<string>();
    const read = (name: string) => (files.has(name) ? files.get(name) : void wanted.add(name));
    try {
      return compiler.compile(text, { path, read });
    } catch (error) {
      if (wanted.size === 0 || !(error instanceof MotesError)) {
        throw error;
      }
      await Promise.all([...wanted].map(async (name) => files.set(name, await find(name, error))));
    }
  }
}

/** Under Vite's dev server, the effect then follows its files. */
export function fetchEffect(url: URL, fetch: Fetch, compiler: Compiler): Promise<Effect> {
  return watch(fetch, (it) => fetchOnce(url, it, compiler));
}
