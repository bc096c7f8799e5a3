// Runs in a page for webgl.js.
/* global OffscreenCanvas */
import { DrawList, Effect, init, WebGlRenderer, World } from "motes";

const view = { width: 1920, height: 1080, blur: false };

// As bench/battle.cpp, with other random numbers.
function startBattle(world, texts) {
  let state = 1;
  const between = (low, high) => low + ((high - low) * (state = (state * 48271) % 0x7fffffff)) / 0x7fffffff;
  const anyOptions = () => ({
    position: { x: between(-900, 900), y: between(-500, 500) },
    rotation: between(0, 360),
    scale: between(0.7, 1.4),
    flipX: between(0, 2) < 1,
    tint: between(0, 4) < 1 ? "#ffc0c8" : "#fff",
  });
  const [endless, oneShots, actors] = [[], [], []];
  for (const effect of texts.map((text) => Effect.fromText(text))) {
    const trial = new World();
    (trial.play(effect).timing().endless ? endless : oneShots).push(effect);
    trial.destroy();
  }
  return (frame) => {
    while (actors.length < Math.min(300, 5 * frame)) {
      const options = anyOptions();
      const instance = world.play(endless[actors.length % endless.length], options);
      actors.push({ instance, home: options.position, phase: between(0, 6), moves: between(0, 2) < 1 });
    }
    Array.from({ length: 10 }, () => world.play(oneShots[Math.floor(between(0, oneShots.length))], anyOptions()));
    for (const { instance, home, phase } of actors.filter((it) => it.moves)) {
      instance.move(home.x + 40 * Math.cos(phase + frame / 40), home.y + 40 * Math.sin(phase + frame / 40));
    }
  };
}

function startRain(world) {
  world.play(Effect.builtin("rain"), { params: { rate: 2400 } });
  return () => undefined;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Only the page's own thread is timed: it waits for the driver between frames. */
export async function measure(texts) {
  await init();
  const gl = new OffscreenCanvas(16, 16).getContext("webgl2", { antialias: false, alpha: false });
  const [renderer, list] = [new WebGlRenderer(gl), new DrawList()];
  return Object.entries({ battle: startBattle, rain: startRain }).map(([work, start]) => {
    const world = new World();
    const play = start(world, texts);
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
