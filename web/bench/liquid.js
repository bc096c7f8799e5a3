// A dam break of 10,000 particles, in motes and in LiquidFun, which take turns.
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { Effect, init, World } from "motes";

// LiquidFun's own sample: a radius of 2.5 cm, under 10 m/s². It packs particles in squares, at 0.75 of a diameter.
const [radius, gravity, pixelsPerMetre] = [0.025, 10, 100];
const pitch = 1.5 * radius;
const [count, columns] = [10000, 71];
const width = 4 * columns * pitch;
const places = Array.from({ length: count }, (_, index) => ({
  x: ((index % columns) + 0.5) * pitch,
  y: (Math.floor(index / columns) + 0.5) * pitch,
}));
const restingDepth = (count * pitch * pitch) / width;

async function inLiquidFun() {
  const require = createRequire(import.meta.url);
  const path = require.resolve("liquidfun-wasm/dist/umd/Box2D.simd.js");
  const box2d = await require(path)({ wasmBinary: await readFile(path.replace(/js$/, "wasm")) });
  const world = new box2d.b2World(new box2d.b2Vec2(0, -gravity));
  const ground = world.CreateBody(new box2d.b2BodyDef());
  for (const [x, y, halfWidth, halfHeight] of [
    [width / 2, -1, width, 1],
    [-1, 20, 1, 21],
    [width + 1, 20, 1, 21],
  ]) {
    const wall = new box2d.b2PolygonShape();
    wall.SetAsBox(halfWidth, halfHeight, new box2d.b2Vec2(x, y), 0);
    ground.CreateFixture(wall, 0);
  }
  const system = world.CreateParticleSystem(Object.assign(new box2d.b2ParticleSystemDef(), { radius }));
  const particle = new box2d.b2ParticleDef();
  for (const { x, y } of places) {
    particle.position.Set(x, y);
    system.CreateParticle(particle);
  }
  const substeps = world.CalculateReasonableParticleIterations(1 / 60);
  return {
    name: `LiquidFun, ${substeps} substeps`,
    step: () => world.Step(1 / 60, 8, 3, substeps),
    countBelow(y) {
      const xy = new Float32Array(box2d.HEAPF32.buffer, box2d.getPointer(system.GetPositionBuffer()), 2 * count);
      return xy.filter((it, index) => index % 2 === 1 && it <= y).length;
    },
  };
}

// Its particles rest in triangles, so this spacing gives each the same area.
function inMotes(stiffness) {
  const spacing = (pitch / Math.sqrt(Math.sqrt(3) / 2)) * pixelsPerMetre;
  const effect = Effect.fromText(`[[emitter]]
    name = "water"
    life = 1000
    gravity = { y = ${gravity * pixelsPerMetre} }
    matter = { type = "liquid", spacing = ${spacing}, stiffness = ${stiffness} }`);
  const world = new World({ pixelsPerUnit: pixelsPerMetre, yUp: true });
  const corners = [0, 0, width, width].map((x, index) => ({ x, y: index % 3 === 0 ? 41 : 0 }));
  world.addCollider({ type: "chain", points: corners });
  const water = world.play(effect, { keepAlive: true });
  places.forEach((position) => water.emitParticle("water", { position }));
  world.step();
  return {
    name: `motes, stiffness = ${stiffness}`,
    step: () => world.step(),
    countBelow: (y) => world.countIn({ min: { x: 0, y: 0 }, max: { x: width, y } }),
  };
}

await init();
const runs = [await inLiquidFun(), inMotes(1), inMotes(0.5)].map((engine) => ({ engine, milliseconds: 0, packed: [] }));
const [turns, framesInATurn] = [40, 30];
for (let turn = 0; turn < turns; ++turn) {
  for (const run of runs) {
    const start = performance.now();
    for (let frame = 0; frame < framesInATurn; ++frame) {
      run.engine.step();
    }
    run.milliseconds += performance.now() - start;
    run.packed.push(run.engine.countBelow(restingDepth / 2) / (count / 2));
  }
}

console.log(`Node.js ${process.versions.node}; a dam break of ${count}, over ${turns * framesInATurn} frames`);
console.table(
  runs.map(({ engine, milliseconds, packed }) => ({
    engine: engine.name,
    "ns a particle": Math.round((milliseconds * 1e6) / (turns * framesInATurn * count)),
    "times as fast": (runs[0].milliseconds / milliseconds).toFixed(2),
    "last density of the lower half": packed.at(-1).toFixed(2),
  })),
);
