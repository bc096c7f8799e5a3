// What it costs to move 1,000 colliders in each frame, with no particles.
import { init, World } from "motes";

const count = 1000;
const points = Array.from({ length: 8 }, (_, index) => ({
  x: 8 * Math.cos(index * 0.785),
  y: 8 * Math.sin(index * 0.785),
}));
const shapes = {
  circles: (center) => ({ type: "circle", center, radius: 8 }),
  boxes: (center, rotation) => ({ type: "box", center, size: { x: 16, y: 8 }, rotation }),
  octagons: (position, rotation) => ({ type: "polygon", points, position, rotation }),
};

function millisecondsOf(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

await init();
console.log(`Node.js ${process.versions.node}; medians of 600 frames`);
console.table(
  Object.entries(shapes).map(([name, shape]) => {
    const world = new World();
    const placed = (index, frame) => shape({ x: 32 * (index % 32) + 9 * Math.sin(frame / 9 + index), y: index }, frame);
    const colliders = Array.from({ length: count }, (_, index) => world.addCollider(placed(index, 0)));
    const frames = Array.from({ length: 600 }, (_, frame) => [
      millisecondsOf(() => colliders.forEach((it, index) => it.set(placed(index, frame)))),
      millisecondsOf(() => world.step()),
    ]);
    const [set, step] = [0, 1].map((part) => median(frames.map((it) => it[part])).toFixed(2));
    return { colliders: name, "ms to set all": set, "ms to step": step };
  }),
);
