// `motes/core`: the engine without its baker, its schema and its built-in effects.
import { Effect } from "./effect.js";
import { playOnPage, type PageOptions, type PagePlay } from "./page.js";
import { start } from "./runtime.js";

export * from "./common.js";

/**
 * Loads the engine. Await it before any other call; calling it again does nothing. Nor does it if the entry `motes` has
 * been started, which then serves both.
 * @param source The address or the bytes of core.wasm, if your bundler does not keep it beside this file.
 */
export function init(source?: string | URL | BufferSource): Promise<void> {
  return start("core.wasm", source, () => new URL("core.wasm", import.meta.url));
}

/**
 * Plays an effect over the page or on a canvas, with no engine and no other call.
 * @param effect An Effect, or the address of a file.
 */
export function playEffect(effect: Effect | string | URL, options: PageOptions = {}): Promise<PagePlay> {
  return playOnPage(effect, options, async (place) => {
    await init();
    return Effect.load(place);
  });
}
