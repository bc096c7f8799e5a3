// The standard fountain of 100,000 particles, in the npm package and in @pixi/particle-emitter. Neither draws.
import { Texture } from "@pixi/core";
import { Emitter, LinkedListContainer } from "@pixi/particle-emitter";
import { DrawList, Effect, init, World } from "motes";

const frame = 1 / 60;
const rate = 66667;
const rounds = 7;

// Its update also works out each particle's size, angle and colour, so ours includes the draw list that holds those.
async function startMotes(withList) {
  const [world, list] = [new World(), new DrawList()];
  const instance = world.play(await Effect.load(new URL("../../bench/fountain.toml", import.meta.url)));
  const update = () => {
    world.advance(frame);
    return withList && world.draw({ width: 4096, height: 4096 }, list);
  };
  return { name: withList ? "motes, with its draw list" : "motes, ticks alone", update, count: () => instance.count() };
}

// It has no drag, and so does a little less. It runs on PixiJS 6, where it is quicker than on 7.
function startPixi() {
  const curve = (...values) => ({ list: values.map((value, index) => ({ value, time: index / 2 })) });
  const behaviors = {
    textureSingle: { texture: Texture.EMPTY },
    rotation: { minStart: 0, maxStart: 360, minSpeed: -172, maxSpeed: 172, accel: 0 },
    moveAcceleration: { accel: { x: 0, y: 200 }, minStart: 50, maxStart: 250, rotate: false },
    scale: { scale: curve(4, 16, 2), minMult: 1 },
    color: { color: curve("ffff80", "ff8000", "800000") },
    alpha: { alpha: curve(1, 0.8, 0) },
  };
  // Its own container is a linked list. A plain one would search all its children for each that dies.
  const emitter = new Emitter(new LinkedListContainer(), {
    lifetime: { min: 1, max: 2 },
    frequency: 1 / rate,
    maxParticles: 200_000,
    pos: { x: 0, y: 0 },
    behaviors: Object.entries(behaviors).map(([type, config]) => ({ type, config })),
  });
  return { name: "@pixi/particle-emitter", update: () => emitter.update(frame), count: () => emitter.particleCount };
}

function millisecondsOf({ update }, frames) {
  const start = performance.now();
  for (let done = 0; done < frames; ++done) {
    update();
  }
  return (performance.now() - start) / frames;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

await init();
const engines = [startPixi(), await startMotes(true), await startMotes(false)];
engines.forEach((it) => millisecondsOf(it, 240));
// They take turns, so that a slow spell of the machine falls on all alike.
const times = Array.from({ length: rounds }, () => engines.map((it) => millisecondsOf(it, 60)));
const ratiosOf = (index) => times.map((round) => round[0] / round[index]);

console.log(`Node.js ${process.versions.node}; medians of ${rounds} rounds of 60 frames`);
console.table(
  engines.map(({ name, count }, index) => ({
    engine: name,
    live: count(),
    "ms a frame": median(times.map((round) => round[index])).toFixed(2),
    "times faster": median(ratiosOf(index)).toFixed(1),
    range: [Math.min, Math.max].map((end) => end(...ratiosOf(index)).toFixed(1)).join(" to "),
  })),
);
