// How long the package keeps what a game lends it, and what it says of the things that it cannot draw.
import { expect, test } from "@playwright/test";
import { bake, Blur, Canvas, DrawList, Effect, init, World, type Diagnostic } from "motes";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

test.beforeAll(() => init());

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc") as () => void;
const one = "[[emitter]]\nbursts = [{ count = 1 }]\nlife = 9\n";

function run(world: World, ticks: number): World {
  for (let tick = 0; tick < ticks; ++tick) {
    world.step();
  }
  return world;
}

/** Gives `use` an effect whose motion nothing else holds. */
function withMotion<T>(use: (effect: Effect) => T) {
  const calls = { count: 0 };
  const count = () => ++calls.count;
  const watch = new WeakRef(count);
  return { calls, watch, made: use(Effect.fromText(`${one}motion = "count"`, { motions: { count } })) };
}

async function isKept(watch: WeakRef<object>): Promise<boolean> {
  for (let cycle = 0; cycle < 3; ++cycle) {
    await setTimeout(); // A WeakRef holds its target until the end of the task.
    collectGarbage();
  }
  return watch.deref() !== undefined;
}

test("a motion is kept while an instance or a snapshot needs it, and no longer", async () => {
  const [world, other] = [new World(), new World()];
  const { calls, watch, made } = withMotion((effect) => world.play(effect));
  run(world, 40);
  expect(await isKept(watch)).toBe(true);
  const snapshot = world.save();
  made.kill();
  run(world, 40);
  expect(await isKept(watch)).toBe(true);

  other.restore(snapshot);
  world.save(snapshot);
  run(other, 40);
  expect(await isKept(watch)).toBe(true);
  calls.count = 0;
  other.step();
  expect(calls.count).toBe(1);
  other.group(0).kill();
  run(other, 40);
  expect(await isKept(watch)).toBe(false);
});

test("a motion is kept for the instances that it takes over, and for a baked animation", async () => {
  const [world, plain] = [new World(), Effect.fromText(one)];
  world.play(plain);
  const replaced = withMotion((effect) => world.replace(plain, effect));
  const baked = withMotion((effect) => bake(effect, { seconds: 0.1 }));
  run(world, 40);
  expect([await isKept(replaced.watch), await isKept(baked.watch)]).toEqual([true, true]);
  expect(world.stats().instances + baked.made.frameCount).toBeGreaterThan(1);
});

test("a Canvas and a Blur each tell the world's log once of a sprite that they cannot read", () => {
  const heard: Diagnostic[] = [];
  const world = new World({ log: (it) => heard.push(it) });
  const textures = { s: { handle: 9, width: 4, height: 4 } };
  world.play(Effect.fromText(`${one}draw = "sprite"\nsprite = "s"`, { textures }));
  const size = { width: 16, height: 16 };
  const [list, canvas, blur] = [new DrawList(), new Canvas(size), Blur.create()];
  for (let frame = 0; frame < 3; ++frame) {
    canvas.draw(run(world, 1).draw(size, list));
    blur.update(list);
    canvas.draw(list, blur);
    expect(blur.update(list, NaN)).toBe(false);
  }
  expect(heard.map((it) => it.problem)).toEqual(["unsupported", "unsupported", "out_of_range"]);
});
