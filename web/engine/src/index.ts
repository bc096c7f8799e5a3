// `motes`: the whole engine.
import { Effect } from "./effect.js";
import { playOnPage, type PageOptions, type PagePlay } from "./page.js";
import { start } from "./runtime.js";

export * from "./common.js";
export { bake, makeSheet, type BakedAnimation, type BakeOptions, type SheetOptions } from "./bake.js";
export { builtinEffectNames, builtinEffectText } from "./library.js";

/**
 * Loads the engine. Await it before any other call; calling it again does nothing.
 * @param source The address or the bytes of motes.wasm, if your bundler does not keep it beside this file.
 */
export function init(source?: string | URL | BufferSource): Promise<void> {
  return start("motes.wasm", source, () => new URL("motes.wasm", import.meta.url));
}

/**
 * Plays an effect over the page or on a canvas, with no engine and no other call.
 * @param effect An Effect, the name of a built-in one, or the address of a file.
 */
export function playEffect(effect: Effect | string | URL, options: PageOptions = {}): Promise<PagePlay> {
  return playOnPage(effect, options, async (place) => {
    await init();
    return typeof place === "string" && /^\w+$/.test(place) ? Effect.builtin(place) : Effect.load(place);
  });
}
