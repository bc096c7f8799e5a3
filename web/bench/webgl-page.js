// Runs in a page for webgl.js.
/* global OffscreenCanvas */
import { DrawList, Effect, init, WebGlRenderer, World } from "motes";
import { median, startBattle } from "./battle.js";

const view = { width: 1920, height: 1080, blur: false };

function startRain(world) {
  world.play(Effect.builtin("rain"), { params: { rate: 2400 } });
  return () => undefined;
}

/** Only the page's own thread is timed: it waits for the driver between frames. */
export async function measure(texts) {
  await init();
  const gl = new OffscreenCanvas(16, 16).getContext("webgl2", { antialias: false, alpha: false });
  const [renderer, list] = [new WebGlRenderer(gl), new DrawList()];
  const battle = (world) => startBattle(texts, (effect, options) => world.play(effect, options));
  return Object.entries({ battle, rain: startRain }).map(([work, start]) => {
    const world = new World();
    const play = start(world);
    const [listed, drawn] = [[], []];
    let count = 0;
    for (let frame = 0; frame < 400; ++frame) {
      const before = performance.now();
      play(frame);
      world.advance(1 / 60);
      world.draw(view, list);
      const middle = performance.now();
      if (frame >= 360) {
        renderer.draw(list);
        const after = performance.now();
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
        // The rain repeats over the view, so its marks are what count.
        count = work === "rain" ? list.batch(0).count : world.stats().particles;
        listed.push((1e6 * (middle - before)) / count);
        drawn.push((1e6 * (after - before)) / count);
      }
    }
    return { work, count, "the list alone": median(listed).toFixed(1), WebGL: median(drawn).toFixed(1) };
  });
}
