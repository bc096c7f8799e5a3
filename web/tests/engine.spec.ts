// The JavaScript API, against closed forms and the native command.
import { expect, test } from "@playwright/test";
import { bake, Blur, builtinEffectNames, Canvas, DrawList, Effect, init, makeSheet } from "motes";
import { effectKeys } from "motes/tools";
import {
  MotesError,
  namedPalette,
  parsePalette,
  Snapshot,
  toRgba,
  version,
  World,
  type Diagnostic,
  type Instance,
} from "motes";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { firstDifference, motes, render, root, writeFile } from "./native";

test.beforeAll(() => init());

const emitter = (settings: string, options = {}) => Effect.fromText(`[[emitter]]\nname = "e"\n${settings}`, options);
const one = "bursts = [{ count = 1 }]\nlife = 9\n";

function run(world: World, ticks: number): World {
  for (let tick = 0; tick < ticks; ++tick) {
    world.step();
  }
  return world;
}

/** The place and the colour of the first mark. */
function markOf(world: World, selection = {}): number[] | undefined {
  const batch = world.draw({ width: 2000, height: 2000 }, new DrawList(), selection).batch(0);
  return batch && [batch.x[0] ?? NaN, batch.y[0] ?? NaN, ...batch.color.subarray(0, 4)];
}

function problemsOf(call: () => unknown): string[] {
  try {
    call();
  } catch (error) {
    return error instanceof MotesError ? error.diagnostics.map((it) => it.problem) : [String(error)];
  }
  return [];
}

test("the package has the engine's version", () => {
  const description = JSON.parse(readFileSync(join(root, "web/engine/package.json"), "utf8")) as { version: string };
  expect(description.version).toBe(version());
  expect(motes("--version")).toContain(version());
});

test("every built-in effect has the native hash, moving and in a wind", () => {
  expect(builtinEffectNames().length).toBeGreaterThanOrEqual(40);
  for (const name of builtinEffectNames()) {
    const world = new World({ seed: 2n ** 63n + 5n, tickRate: 50 });
    world.setWind(20, -3);
    const options = { position: { x: 3, y: 4 }, velocity: { x: 50, y: 0 }, scale: 1.5, ownFloor: false };
    const instance = world.play(Effect.builtin(name), options);
    for (let tick = 1; tick <= 15; ++tick) {
      instance.move(3 + tick, 4);
      world.step();
    }
    const flags = "--tick-rate 50 --wind 20,-3 --at 3,4 --effect-scale 1.5 --no-floor --move 50,0 --time 0.3";
    expect(world.hash(), name).toBe(motes("hash", name, "--seed", String(2n ** 63n + 5n), ...flags.split(" ")));
    world.destroy();
  }
});

test("options and setters reach the engine", () => {
  const dart = Effect.fromText(`params = { v = 60, g = { y = 0 }, c = "#fff" }
    [[emitter]]\n${one}speed = "$v"\ndirection = 0\ngravity = "$g"\ncolor = "$c"\ndraw = "square"\nsize = 2`);
  const after = (options: Parameters<World["play"]>[1], change?: (it: Instance) => void) => {
    const world = new World();
    const instance = world.play(dart, options);
    change?.(instance);
    return markOf(run(world, 61), { minLayer: 0 });
  };
  const white = [255, 255, 255, 255];
  const pairs: [Parameters<typeof after>[0], (it: Instance) => void, number[] | undefined][] = [
    [{ position: { x: 5, y: 7 } }, (it) => it.teleport(5, 7), [66, 7, ...white]],
    [{ rotation: 180 }, (it) => it.setFlip(true, false), [-61, 0, ...white]],
    [{ scale: 2 }, (it) => it.setScale(2), [122, 0, ...white]],
    [{ timeScale: 2 }, (it) => it.setTimeScale(2), [122, 0, ...white]],
    [{ tint: "#ff000080" }, (it) => it.setTint({ r: 255, g: 0, b: 0, a: 128 }), [61, 0, 128, 0, 0, 128]],
    [{ params: { v: 120 } }, (it) => it.setParam("v", 120), [122, 0, ...white]],
    [{ params: { g: { x: 0, y: 100 } } }, (it) => it.setParam("g", { x: 0, y: 100 }), [61, 51.7, ...white]],
    [{ params: { c: "#0f0" } }, (it) => it.setParam("c", { r: 0, g: 255, b: 0 }), [61, 0, 0, 255, 0, 255]],
    [{ layer: -1 }, (it) => it.setLayer(-1), undefined],
    [{ timeScale: 0 }, (it) => it.setPaused(true), undefined],
  ];
  for (const [options, change, expected] of pairs) {
    for (const mark of [after(options), after({}, change)]) {
      // A square is drawn on whole pixels.
      const isNear = mark?.map((value, index) => Math.abs(value - (expected?.[index] ?? NaN)) <= (index < 2 ? 1 : 0));
      expect(isNear, `${JSON.stringify(options)}: ${String(mark)}`).toEqual(expected?.map(() => true));
    }
  }
});

test("instances, groups and snapshots keep time", () => {
  const world = new World({ maxCatchUp: 2 });
  const steady = emitter("rate = 10\nlife = 5");
  const [a, b] = [world.play(steady, { group: 1 }), world.play(steady)];
  b.setGroup(2);
  world.group(2).setTimeScale(0.5);
  world.advance(1);
  expect([a.time, b.time, a.count(), b.count("e"), a.timing().endless]).toEqual([1, 0.5, 10, 5, true]);
  expect(world.stats()).toMatchObject({ ticks: 60, instances: 2, particles: 15, births: 15, droppedBirths: 0 });

  const [snapshot, hash] = [world.save(), world.hash()];
  world.group(2).setPaused(true);
  a.setEmitting(false);
  expect([run(world, 60).stats().particles, b.time]).toEqual([15, 0.5]);
  world.group(2).kill();
  expect(
    run(world, 1)
      .finished()
      .map((it) => it === b),
  ).toEqual([true]);
  expect([b.alive, b.bounds(), markOf(world, { group: 2 }), markOf(world, { instance: b })].filter(Boolean)).toEqual(
    [],
  );
  world.restore(snapshot);
  expect([world.hash(), b.alive, a.seek(100), a.count()]).toEqual([hash, true, true, 49]);
  world.shiftOrigin(100, 0);
  expect(a.bounds()?.max.x).toBeLessThan(-90);
  world.replace(steady, emitter("rate = 100\nlife = 5"));
  world.setQuality(0.5);
  expect(run(world, 60).stats().particles).toBe(75 + (49 - 10) + 5); // The new, and the old that live on.
  a.stop();
  world.group(2).stop();
  expect(run(world, 700).stats().instances).toBe(0);
});

test("an instance can be read, takes ids for names, and goes when its world is cleared", () => {
  const effect = Effect.fromText(
    'params = { n = 1, at = { x = 0, y = 0 }, hue = "#fff" }\n' +
      '[[emitter]]\nname = "e"\nlife = 0.1\ninherit_velocity = 1\nevents.death = true',
  );
  const [n, at, hue] = ["n", "at", "hue"].map((name) => effect.paramId(name));
  const dot = effect.emitterId("e");
  if (!n || !at || !hue || !dot) {
    throw new Error("an id is missing");
  }
  expect(effect.paramId("e")).toBeUndefined();
  const world = new World();
  const options = { position: { x: 3, y: 4 }, rotation: 30, scale: 2 };
  const instance = world.play(effect, { ...options, velocity: { x: 50, y: 0 }, keepAlive: true });
  expect([instance.position, instance.rotation, instance.scale]).toEqual(Object.values(options));
  instance.setParam(n, 7);
  instance.setParam(at, { x: 8, y: 9 });
  instance.setParam(hue, "#102030");
  expect([instance.param("n"), instance.param(at), instance.param(hue)]).toEqual([
    7,
    { x: 8, y: 9 },
    toRgba("#102030"),
  ]);
  instance.emitParticle(dot);
  run(world, 5);
  expect(instance.count(dot)).toBe(1);
  expect(run(world, 1).events()).toMatchObject([{ emitterId: dot, velocity: { x: 50, y: 0 } }]);
  world.clear();
  world.play(effect);
  expect([instance.alive, instance.param(n)]).toEqual([false, undefined]);
});

test("a profile says where the time went, in seconds", () => {
  const world = new World();
  const slow = () => {
    for (const start = performance.now(); performance.now() - start < 5;);
  };
  const [heavy, light] = [emitter(one + 'motion = "slow"', { motions: { slow } }), emitter(one)];
  [heavy, light].forEach((it) => world.play(it));
  run(world, 1).startProfile();
  const start = performance.now();
  run(world, 4).stopProfile();
  const passed = (performance.now() - start) / 1000;
  expect(run(world, 1).profile()).toMatchObject({ ticks: 4, particles: 8, play: 0, draw: 0 });
  expect(world.profile(light).particles).toBe(4);
  expect(world.profile(heavy).move).toBeGreaterThan(0.0199);
  expect(world.profile(heavy).total + world.profile(light).total).toBeLessThanOrEqual(passed);
});

test("particles that are emitted by hand hit colliders, and say so", () => {
  const cells = Uint16Array.of(0, 0, 0, 0, 300, 2);
  const kinds = Array.from({ length: 301 }, (_, number) => (number === 300 ? "solid" : "empty"));
  for (const [shape, y] of [
    [{ type: "plane", point: { x: 0, y: 40 }, normal: { x: 0, y: -1 } }, 40],
    [{ type: "box", center: { x: 15, y: 40 }, size: { x: 4, y: 20 }, rotation: 90 }, 38],
    [{ type: "circle", center: { x: 15, y: 40 }, radius: 5 }, 35],
    [{ type: "segment", from: { x: 0, y: 40 }, to: { x: 30, y: 40 }, radius: 1 }, 39],
    [{ type: "tile_grid", origin: { x: 0, y: 20 }, tileSize: { x: 10, y: 10 }, columns: 3, cells, kinds }, 30],
  ] as const) {
    const world = new World({ maxCatchUp: 1 });
    const instance = world.play(emitter('collision.type = "die"\nevents.hit = true'), { keepAlive: true });
    const collider = world.addCollider({ type: "circle", radius: 1 });
    collider.set({ ...shape, tag: -7 });
    const fire = () => {
      instance.emitParticle("e", { position: { x: 15, y: 0 }, velocity: { x: 0, y: 100 }, tint: "#f00" });
      world.advance(0.9);
      return world.events();
    };
    const [hit, ...others] = fire();
    expect([hit?.instance === instance, hit?.collider === collider, others]).toEqual([true, true, []]);
    expect(hit).toMatchObject({ type: "hit", emitter: "e", tag: -7, color: { r: 255, g: 0, b: 0, a: 255 } });
    expect(hit?.position.y, shape.type).toBeCloseTo(y, 1);
    expect(hit?.normal.y).toBeCloseTo(-1);
    collider.remove();
    expect(fire()).toEqual([]);
  }
});

test("a custom motion moves particles, and what it throws comes out of the step", () => {
  let isBroken = false;
  const creep = ({ x, data }: { x: Float32Array; data: Float32Array[] }) => {
    x.forEach((value, i) => (x[i] = value + (data[1]?.[i] ?? 0)));
    if (isBroken) {
      throw new Error("mine");
    }
  };
  const world = new World();
  world
    .play(emitter('motion = "creep"', { motions: { creep } }), { keepAlive: true })
    .emitParticle("e", { data: [0, 2] });
  expect(markOf(run(world, 10))?.[0]).toBe(20);
  isBroken = true;
  expect(() => world.step()).toThrow("mine");
  isBroken = false;
  expect(markOf(run(world, 1))?.[0]).toBe(24);
  expect(problemsOf(() => emitter('motion = "creep"'))).toEqual(["unknown_name"]);
  expect(emitter('motion = "creep"', { motionsOptional: true }).warnings).toHaveLength(1);
});

test("sprites come from pixels, regions and files, and a Canvas gives them back", async () => {
  const pair = { width: 2, height: 1, data: Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 51) };
  const pixelsOf = (effect: Effect, palette?: string[]) => {
    const world = new World();
    const canvas = new Canvas({ width: 2, height: 1, palette });
    world.play(effect);
    canvas.draw(run(world, 1).draw({ width: 2, height: 1 }, new DrawList()));
    return [...canvas.copyTo({ ...pair, data: new Uint8Array(8) }).data];
  };
  const showing = (sprite: string) => `${one}draw = "sprite"\nsprite = "${sprite}"`;
  const options = { images: { pair }, regions: { red: { atlas: "pair", x: 0, y: 0, width: 1, height: 1 } } };
  expect(pixelsOf(emitter(showing("pair"), options))).toEqual([...pair.data]);
  expect(pixelsOf(emitter(showing("red"), options), ["#000", "#e00"])).toEqual([0, 0, 0, 255, 238, 0, 0, 255]);

  const png = render(
    "a #1%.png",
    writeFile("green.toml", `[[emitter]]\n${one}color = "#0f0"`),
    "--size",
    "1x1",
    "--time",
    1,
  );
  const file = writeFile("dot.toml", `[[emitter]]\n${showing("./a #1%.png")}`);
  for (const effect of [await Effect.load(file), emitter(showing("dot"), { images: { dot: png } })]) {
    expect(pixelsOf(effect)).toEqual([0, 0, 0, 0, 0, 255, 0, 255]);
  }
  await expect(Effect.load(writeFile("lost.toml", `[[emitter]]\n${showing("no.png")}`))).rejects.toThrow(
    /^lost.toml:5:.*no.png/,
  );
  expect(new World().play(emitter(""), { keepAlive: true }).shatter("e", pair)).toBe(2);
});

test("a blur of the game's own spreads a pixel", () => {
  const world = new World();
  const blur = Blur.create({ radius: 2, colors: ["#f00", "#f00"], blend: "add", maxLayer: 3 });
  world.play(emitter(`${one}draw = "square"\nsize = 3`));
  expect(blur.update(run(world, 1).draw({ width: 31, height: 31 }, new DrawList()))).toBe(true);
  const { data, blend, maxLayer } = blur.picture();
  const row = [...new Uint32Array(data.slice(4 * 31 * 15, 4 * 31 * 16).buffer)];
  expect([row.filter((it) => it === 0xff0000ff).length, blend, maxLayer]).toEqual([3 + 2 * 2, "add", 3]);
  expect(Blur.forEffect(Effect.builtin("snow"))).toBeUndefined();
});

test("a mistake throws, and a full budget is only logged", () => {
  const log: Diagnostic[] = [];
  const world = new World({ maxInstances: 1, log: (it) => log.push(it) });
  const effect = emitter(one);
  const instance = world.play(effect);
  expect([world.play(effect).alive, log.map((it) => it.problem)]).toEqual([false, ["budget_full"]]);
  expect(() => Effect.fromText("[[emitter]]\n sped = 1", { path: "a.toml" })).toThrow(/^a.toml:2:2: .*"speed"/);
  expect(problemsOf(() => instance.setParam("nothing", 1))).toEqual(["unknown_name"]);
  expect(() => instance.move(NaN, 0)).toThrow(MotesError);
  expect(() => instance.setTint("red")).toThrow('"red" is not a colour');
  expect(() => new World({ tickRate: 0 })).toThrow(MotesError);
  expect(() => new Canvas({ width: 0, height: 1 })).toThrow(MotesError);
  expect(() => Effect.builtin("snwo")).toThrow('"snow"');
  expect(() => world.restore(new Snapshot())).toThrow(MotesError);
  world.destroy();
  world.destroy();
  expect(problemsOf(() => instance.kill())).toEqual(["bad_call"]);
});

test("what JavaScript would let pass in silence throws too", () => {
  const [world, effect] = [new World(), emitter("rate = 9")];
  const play = (options: unknown) => () => world.play(effect, options as never);
  expect(play({ x: 100, y: 50 })).toThrow('unknown option "x"');
  expect(play(100)).toThrow("an object of options");
  expect(play({ position: [1, 2] })).toThrow("a vector");
  expect(play({ tint: 0xff8000ff })).toThrow("not a colour");
  expect(play({ params: { raet: 1 } })).toThrow("raet");
  expect(world.stats().instances).toBe(0);
  expect(() => world.draw({ width: 9, height: 9, centerX: 1 } as never, new DrawList())).toThrow('"centerX"');
  expect(() => world.addCollider({ type: "circle", radius: 1, point: { x: 1, y: 1 } } as never)).toThrow('"point"');
});

test("a colour may be a number, a position may be a point, and a view may be empty", () => {
  const effect = Effect.fromText(
    `params = { color = "#fff", size = 1 }\n[[emitter]]\n${one}space = "local"\nspeed = 0\ncolor = "$color"\nsize = "$size"`,
  );
  const world = new World();
  const instance = world.play(effect, { params: { color: 0xff8000, size: 1 }, tint: 0x80ffff });
  instance.move({ x: 3, y: 4 });
  expect(markOf(run(world, 1))).toEqual([3, 4, 128, 128, 0, 255]);
  instance.setParam("color", 0x0000ff);
  instance.setParam("size", 255);
  instance.teleport({ x: 7, y: 9 });
  world.shiftOrigin({ x: 1, y: 2 });
  world.setWind({ x: 5, y: 6 });
  expect([markOf(run(world, 1)), instance.param("size"), world.wind()]).toEqual([
    [6, 7, 0, 0, 255, 255],
    255,
    { x: 5, y: 6 },
  ]);
  expect(world.draw({ width: 0, height: 100 }, new DrawList()).batch(0)).toBeUndefined();
  for (const mistake of [
    () => toRgba(0x1000000),
    () => toRgba(-1),
    () => toRgba(0.5),
    () => instance.move(3 as never),
  ]) {
    expect(mistake).toThrow(TypeError);
  }
});

test("making and destroying things takes no more memory as it goes on", () => {
  const probe = new Canvas({ width: 1, height: 1 });
  const churn = () => {
    const [world, effect, list] = [new World(), Effect.builtin("gem_shards"), new DrawList()];
    world.play(effect, { params: { count: 5000 } });
    run(world, 2).draw({ width: 99, height: 99 }, list).triangles(0);
    [world, effect, list].forEach((it) => it.destroy());
    return probe.bytes.buffer.byteLength;
  };
  churn(); // What earlier tests left in the heap can make the second round lie differently from the first.
  const size = churn();
  expect(Math.max(...Array.from({ length: 600 }, churn))).toBe(size);
});

test("the baker writes the native bytes", () => {
  const palette = namedPalette("pico8");
  const loop = bake(Effect.builtin("torch"), {
    loop: true,
    frameCount: 8,
    size: { width: 40, height: 50 },
    palette,
    outline: "#fff",
    scale: 2,
    background: "#000",
    camera: { x: 0, y: -10 },
  });
  const flags = "--loop --frames 8 --size 40x50 --palette pico8 --outline white --scale 2 --camera 0,-10";
  expect(firstDifference(loop.toApng(), render("a.apng", "torch", ...flags.split(" ")))).toBe(-1);
  expect([loop.loops, loop.anchor]).toEqual([true, { x: 20, y: 35 }]);

  const clips = [4, 5].map((seed) => bake(Effect.builtin("hit"), { name: `hit_${seed}`, seed }));
  const { png, json } = makeSheet(clips, { layout: "atlas", imageFile: "b.png", keyPrefix: "k", padding: 1 });
  expect(
    firstDifference(png, render("b.png", "hit", ..."--seed 4 --variants 2 --key-prefix k --padding 1".split(" "))),
  ).toBe(-1);
  expect(json).toBe(readFileSync(test.info().outputPath("b.json"), "utf8"));

  const progress = () => {
    throw new Error("enough");
  };
  expect(() => bake(Effect.builtin("hit"), { progress })).toThrow("enough");
  expect(problemsOf(() => makeSheet(clips, { maxSize: { width: 9, height: 9 } }))).toEqual(["too_large"]);
});

test("palettes and the table of keys can be read", () => {
  expect(parsePalette(new TextEncoder().encode("ff0000\r\n000010"))[1]).toEqual({ r: 0, g: 0, b: 16, a: 255 });
  expect([namedPalette("gameboy")?.length, namedPalette("none")]).toEqual([4, undefined]);
  const { keys, easings } = effectKeys();
  const schema = JSON.parse(motes("schema")) as { properties: { emitter: { items: { properties: object } } } };
  expect(keys.find((it) => it.name === "emitter")?.keys.map((it) => it.name)).toEqual(
    Object.keys(schema.properties.emitter.items.properties),
  );
  expect(easings.in_quad?.[(easings.in_quad.length - 1) / 2]).toBe(0.25);
});
