// Every export of the npm package. It is checked by tsc, and then run in Node.js.
import assert from "node:assert/strict";
import * as motes from "motes";
import { bake, Blur, Canvas, DrawList, Effect, makeSheet, MotesError, Snapshot, World } from "motes";

await motes.init();
const isAbout = (value: number | undefined, wanted: number) =>
  assert(Math.abs((value ?? NaN) - wanted) < 0.05, `${value}`);
const red: motes.Rgba = motes.toRgba("#f00" satisfies motes.Color);
const dot: motes.Pixels = { width: 1, height: 1, data: Uint8Array.of(255, 255, 255, 255) };
const text = `params = { v = 60, g = { y = 0 }, c = "#f00" }
[[emitter]]
name = "dart"
bursts = [{ count = 1 }]
life = 9
speed = "$v"
direction = 0
gravity = "$g"
color = "$c"
draw = "sprite"
sprite = "dot"
size = 4
motion = "none"
collision = { type = "die" }
events = { hit = true }`;

const none: motes.Motion = ({ instanceId, count, x, y, vx, vy, life, age, dt, random, data }: motes.MotionBlock) =>
  assert(instanceId !== 0n && [x, y, vx, vy, life, age, dt, random, ...data].every((it) => it.length === count));
const texture: motes.Texture = { handle: 9, width: 1, height: 1, premultiplied: true };
const region: motes.Region = { x: 0, y: 0, width: 1, height: 1 };
const names: motes.LoadOptions = {
  images: { atlas: dot },
  textures: { atlas: texture },
  regions: { dot: { ...region, atlas: "atlas" } },
  motions: { none },
  motionsOptional: false,
};
const dart = Effect.fromText(text, { ...names, path: "dart.toml", read: () => undefined } satisfies motes.TextOptions);

function load(): void {
  assert.deepEqual(dart.warnings, []);
  assert.match(motes.version(), /^\d+\.\d+\.\d+$/);
  assert(motes.builtinEffectNames().includes("snow") && motes.builtinEffectText("snow").includes("[[emitter]]"));
  assert.equal(motes.namedPalette("pico8")?.length, 16);
  assert.deepEqual(motes.parsePalette(new TextEncoder().encode("ff0000")), [red]);
  assert.throws(
    () => Effect.fromText("[[emitter]]\n sped = 1", { path: "bad.toml" }),
    (error) => {
      assert(error instanceof MotesError);
      const { problem, isWarning, key, file, line, column, text, message }: motes.Diagnostic = error.diagnostics[0];
      assert.deepEqual(
        [problem satisfies motes.Problem, isWarning, key, file, line, column],
        ["unknown_key", false, "emitter[0].sped", "bad.toml", 2, 2],
      );
      return text.endsWith(message);
    },
  );
}

function steer(): void {
  const heard: motes.Diagnostic[] = [];
  const settings: motes.WorldOptions = {
    tickRate: 50,
    seed: 1n,
    pixelsPerUnit: 1,
    yUp: false,
    maxCatchUp: 2,
    maxParticles: 9,
    maxInstances: 1,
    maxEvents: 9,
    log: (it) => heard.push(it),
  };
  const world = new World(settings);
  const position: motes.Vec2 = { x: 1, y: 2 };
  const options: motes.PlayOptions = {
    position,
    rotation: 90,
    scale: 1,
    flipX: false,
    flipY: false,
    tint: "#fff",
    layer: 0,
    group: 3,
    timeScale: 1,
    params: { v: 10 satisfies motes.ParamValue },
    seed: 5,
    keepAlive: true,
    ownFloor: false,
    periodTicks: 0,
  };
  const one: motes.Instance = world.play(dart, options);
  world.advance(1);
  const box: motes.Bounds | undefined = one.bounds();
  assert(box && box.min.y > 2 && box.min.y < 12 && box.max.y > 12 && one.world === world && one.id !== 0n);
  const { endless, longestLife, fullAt, settledAt }: motes.Timing = one.timing();
  assert(!endless && longestLife === 0 && fullAt === 0 && settledAt >= 9 && one.time === 1 && one.count("dart") === 1);
  assert(!world.play(dart).alive && heard[0].problem === "budget_full");
  const { bytes, peakBytes, ...counts }: motes.WorldStats = world.stats();
  assert(bytes <= peakBytes && counts.ticks === 50 && counts.instances === 1 && counts.particles === 1);
  assert(counts.births === 1 && counts.droppedBirths + counts.droppedEvents === 0 && counts.droppedInstances === 1);

  const [snapshot, hash] = [world.save(new Snapshot()), world.hash()];
  one.move(0, 0);
  one.teleport(100, 0);
  one.setRotation(0);
  one.setScale(2);
  one.setFlip(true, false);
  one.setTint({ r: 255, g: 255, b: 255 });
  one.setLayer(1);
  one.setGroup(4);
  one.setTimeScale(2);
  one.setPaused(false);
  one.setEmitting(true);
  one.setParam("v", 20);
  one.setParam("g", { x: 0, y: 0 });
  one.setParam("c", red);
  const group: motes.Group = world.group(4);
  group.setPaused(false);
  group.setTimeScale(0.5);
  world.shiftOrigin(20, 0);
  assert(one.seek(2) && Math.abs(one.bounds()?.max.x ?? NaN) < 20);
  world.restore(snapshot);
  assert.equal(world.hash(), hash);

  const particle: motes.ParticleOptions = {
    position,
    velocity: position,
    life: 1,
    size: 1,
    rotation: 0,
    tint: red,
    data: [1],
  };
  assert(one.emitParticle("dart", particle) && one.shatter("dart", dot) === 1);
  world.setWind(3, 4);
  world.setQuality(0.5);
  assert.deepEqual([world.wind(), world.quality()], [{ x: 3, y: 4 }, 0.5]);
  world.replace(dart, Effect.builtin("snow"));
  one.stop();
  world.group(3).stop();
  world.group(3).kill();
  one.kill();
  world.step();
  assert.equal(world.finished()[0], one);
  [world, snapshot].forEach((it) => it.destroy());
}

function collide(): void {
  const grid: motes.TileGrid = {
    type: "tile_grid",
    origin: { x: 10, y: -5 },
    tileSize: { x: 10, y: 10 },
    columns: 2,
    cells: Uint8Array.of(0, 1),
    kinds: ["empty", "solid", "platform"],
  };
  const shapes: motes.Shape[] = [
    { type: "plane", point: { x: 20, y: 0 }, normal: { x: -1, y: 0 } },
    { type: "box", center: { x: 25, y: 0 }, size: { x: 99, y: 10 }, rotation: 90 },
    { type: "circle", center: { x: 25, y: 0 }, radius: 5 },
    { type: "segment", from: { x: 21, y: -9 }, to: { x: 21, y: 9 }, radius: 1 },
    grid,
  ];
  for (const shape of shapes) {
    const world = new World();
    const wall: motes.Collider = world.addCollider({ type: "circle", radius: 1 });
    wall.set({ ...shape, category: 1, tag: 7 } satisfies motes.ColliderOptions);
    const instance = world.play(dart);
    world.advance(0.5);
    const hit: motes.ParticleEvent = world.events()[0];
    assert(hit.type === "hit" && hit.instance === instance && hit.collider === wall && hit.emitter === "dart");
    assert.deepEqual([hit.id, hit.tag, hit.color, hit.column, hit.row], [0, 7, red, shape === grid ? 1 : 0, 0]);
    [hit.position.x, hit.velocity.x, hit.normal.x].forEach((it, index) => isAbout(it, [20, 60, -1][index]));
    wall.remove();
  }
}

function draw(): void {
  const world = new World();
  const instance = world.play(dart, { params: { v: 0 } });
  world.step();
  const size: motes.Size = { width: 16, height: 16 };
  const view: motes.View = { ...size, center: { x: 0, y: 0 }, zoom: 2, snap: true, betweenTicks: 1 };
  const list = world.draw(view, new DrawList(), {
    minLayer: 0,
    maxLayer: 0,
    group: 0,
    instance,
  } satisfies motes.Selection);
  const batch: motes.Batch | undefined = list.batch(0);
  assert(
    batch &&
      batch.kind === "quads" &&
      batch.layer + batch.call === 0 &&
      batch.count === 1 &&
      list.width === list.height,
  );
  assert.deepEqual(
    [batch.origin, batch.zoom, batch.x[0], batch.y[0], batch.extent[0], batch.detail[0]],
    [{ x: 8, y: 8 }, 2, 0, 0, 0x400040, 0],
  );
  assert(batch.color[0] === 255 && batch.tailX.length + batch.tailY.length + batch.frame.length === 0);
  const { blend, filter, sprite }: motes.Material = batch;
  assert((blend satisfies motes.Blend) === "normal" && filter === "nearest" && sprite);
  const { texture, textureIsPremultiplied, imageId, pixels, width, height, frames }: motes.Sprite = sprite;
  assert(
    texture === 9 &&
      textureIsPremultiplied &&
      imageId !== 0n &&
      pixels.length === 4 * width * height &&
      frames.length === 4,
  );
  const triangles: motes.Triangles | undefined = list.triangles(0);
  assert(triangles?.vertices.length === 80 && triangles.indices.length === 6);

  const canvas = new Canvas({ ...size, palette: ["#000", red], dither: false } satisfies motes.CanvasOptions);
  canvas.clear("#000");
  canvas.setClip({ x: 0, y: 0, width: 8, height: canvas.height });
  canvas.draw(list);
  assert.deepEqual([...canvas.bytes.subarray(8 * 16 + 7, 8 * 16 + 9)], [1, 0]);
  const blurOptions: motes.BlurOptions = {
    radius: 1,
    fadeTime: 0.5,
    drift: { x: 0, y: 0 },
    colors: ["#00000000", red],
    stepped: false,
    blend: "add",
    minLayer: 0,
    maxLayer: 1,
  };
  const blur = Blur.create(blurOptions);
  assert(blur.update(list) && blur.update(list, 1) && blur.leadIn >= 0.5 && !Blur.forEffect(dart, 0));
  const picture: motes.BlurPicture = blur.picture();
  assert(picture.region.width > 8 && picture.blend === "add" && picture.maxLayer - picture.minLayer === 1);
  canvas.draw(list, blur);
  assert.equal(canvas.copyTo({ ...size, data: new Uint8Array(1024) }).data[4 * (8 * 16 + 7)], 255);
  blur.clear();
}

function bakeFrames(): void {
  const still = { x: 0, y: 0 };
  const options: motes.BakeOptions = {
    name: "dart",
    tickRate: 60,
    seed: 1,
    play: { scale: 1 },
    wind: still,
    move: still,
    camera: still,
    pan: still,
    size: { width: 8, height: 6 },
    maxSize: undefined,
    scale: 2,
    time: 0,
    seconds: 0.1,
    fps: 20,
    frameCount: undefined,
    loop: false,
    background: "#000",
    outline: "#fff",
    palette: [],
    dither: true,
    blur: true,
    colliders: true,
    progress: () => undefined,
  };
  const baked: motes.BakedAnimation = bake(dart, options);
  const { width, height, frameCount, fps, anchor, loops, blend, warnings } = baked;
  assert.deepEqual(
    [width, height, frameCount, fps, anchor, loops, blend, warnings],
    [8, 6, 2, 20, { x: 4, y: 3 }, false, "normal", []],
  );
  const layout: motes.SheetOptions = {
    layout: "grid",
    padding: 0,
    columns: 2,
    cell: undefined,
    maxSize: { width: 99, height: 99 },
    bleed: true,
    imageFile: "a.png",
    keyPrefix: "k",
  };
  const { png, json } = makeSheet([baked], layout);
  assert(png[19] === 32 && baked.toApng()[19] === 16 && json.includes('"k1"'));
}

/** This needs a page, so it is only checked. */
export async function inAPage(
  gl: WebGL2RenderingContext,
  own: WebGLTexture,
  list: DrawList,
  blur: Blur,
): Promise<void> {
  const renderer = new motes.WebGlRenderer(gl);
  await Effect.load("dart.toml", { textures: { dot: renderer.texture(own, 8, 8) } });
  renderer.draw(list);
  renderer.draw(blur);
  renderer.destroy();
}

[load, steer, collide, draw, bakeFrames].forEach((part) => part());
console.log("kept");
