// Runs in a page for plugins.spec.ts. Each of `pictures` gives a comparison, and each of `facts` a value.
/* global window */
import { Effect, init } from "motes/core";
import { MotesParticles, motesWorld, setMaterial } from "motes/pixi";
import { Application, Assets, ColorMatrixFilter, Container, Graphics, RenderTexture, Sprite, Texture } from "pixi.js";
import { background, block, compare, countObjects, lose, milliseconds, pixelAt, pixelsOf } from "./compare.js";
import { probe, Reference, remade, side, smooth, unpacked } from "./compare.js";

let app, reference, now;

async function start(options = {}) {
  await init();
  app = new Application();
  await app.init({ width: side, height: side, background, autoStart: false, ...options });
  reference = new Reference(side * (options.resolution ?? 1));
  app.ticker.lastTime = now = 0;
}

function run(frames = 30, each = () => {}) {
  for (let frame = 0; frame < frames; ++frame) {
    each(frame);
    app.ticker.update((now += milliseconds));
    reference.step();
  }
  return pixelsOf(app.canvas);
}

// Plays an effect in both, and returns the object and the reference's instance.
function both(given, { parent = app.stage, x = 80, y = 80, ...options } = {}, play = {}) {
  const effect = typeof given === "string" ? Effect.fromText(given) : given;
  const instance = reference.world.play(play.effect ?? effect, { seed: 5, position: { x, y }, ...play.options });
  return [parent.addChild(new MotesParticles({ effect, x, y, seed: 5, ...options })), instance];
}

const square = (tint, x, y, size = 20) => new Sprite({ texture: Texture.WHITE, tint, x, y, width: size, height: size });
const inside = (x, y) => x >= 60 && x < 110 && y >= 40 && y < 100;
const rectangle = () => new Graphics().rect(60, 40, 50, 60).fill(0xffffff);
const inverted = (pixel) => [255 - pixel[0], 255 - pixel[1], 255 - pixel[2], 255];
const negative = (options) => [new ColorMatrixFilter(options)].find((it) => !it.negative());

// With a floor beneath it, so that a filter has something to add light to.
function onAFloor(options) {
  const parent = app.stage.addChild(new Container());
  parent.addChild(square(background, 30, 20, 120));
  both(probe, { parent, ...options });
  return parent;
}

const pictures = {
  async plain(options) {
    await start(options);
    both(probe);
    return compare(run(), reference.draw());
  },
  "WebGL 1": () => pictures.plain({ preferWebGLVersion: 1 }),
  async HiDPI() {
    await start({ resolution: 2 });
    both(probe);
    return compare(run(), reference.draw({ zoom: 2 }));
  },
  async "moved, turned, scaled and flipped"() {
    await start();
    const [object, instance] = both(
      probe,
      { angle: 30, scale: { x: -1.5, y: 1.5 } },
      { options: { rotation: 30, scale: 1.5, flipX: true } },
    );
    const move = (frame) => instance.move(object.position.set(60 + frame, 90 - frame));
    return compare(run(30, move), reference.draw());
  },
  async "a parent that scrolls and zooms, as a render group"() {
    await start();
    const parent = app.stage.addChild(new Container({ isRenderGroup: true, scale: 3 }));
    both(probe, { parent, x: 5000, y: -300 });
    const scroll = (frame) => parent.position.set(80 - 3 * (4980 + frame), 80 + 3 * 304);
    return compare(run(30, scroll), reference.draw({ center: { x: 5009, y: -304 }, zoom: 3 }));
  },
  async "a turned parent"() {
    await start();
    const parent = app.stage.addChild(new Container({ x: 80, y: 80, angle: 40 }));
    both(smooth, { parent, x: -20, y: 10 });
    return compare(run(), reference.draw({ center: { x: 0, y: 0 }, rotation: -40 }));
  },
  async "local, and so turned whole"() {
    await start();
    const [object] = both(probe, { local: true });
    const actual = run(30, (frame) => Object.assign(object, { x: 51 + frame, angle: frame < 29 ? 0 : 180 }));
    return compare(
      actual,
      remade(reference.draw(), (x, y, at) => at(side - 1 - x, side - 1 - y)),
    );
  },
  async "alpha and tint, its own and its parent's"() {
    await start();
    const parent = app.stage.addChild(new Container({ alpha: 0.8, tint: 0xff80ff }));
    both(probe, { parent, alpha: 0.75, tint: 0xffff40 }, { options: { tint: "#ff804099" } });
    return compare(run(), reference.draw());
  },
  async "a stencil mask"() {
    await start();
    both(probe, { mask: app.stage.addChild(rectangle()) });
    return compare(
      run(),
      remade(reference.draw(), (x, y, at) => (inside(x, y) ? at(x, y) : undefined)),
    );
  },
  async "a sprite as a mask"() {
    await start();
    onAFloor().mask = app.stage.addChild(new Sprite({ texture: Texture.WHITE, x: 60, y: 40, width: 50, height: 60 }));
    return compare(
      run(),
      remade(reference.draw(), (x, y, at) => (inside(x, y) ? at(x, y) : undefined)),
    );
  },
  async "a filter on its parent"() {
    await start({ resolution: 2 });
    app.stage.addChild(square(0xcfbfaf, 0, 0, side));
    const parent = onAFloor();
    Object.assign(parent, { filters: [negative({ resolution: "inherit" })] });
    parent.getChildAt(0).setSize(130);
    parent.getChildAt(0).position.set(15, 10);
    return compare(
      run(22),
      remade(reference.draw({ zoom: 2 }), (x, y, at) => inverted(at(x, y))),
    );
  },
  async "a filter of its own, which needs its bounds"() {
    await start();
    both(`${smooth}\nspace = "world"`, { filters: [new ColorMatrixFilter()], x: 30 });
    return compare(run(), reference.draw());
  },
  async "a render texture"() {
    await start();
    const parent = new Container();
    both(probe, { parent });
    const target = RenderTexture.create({ width: side, height: side });
    app.stage.addChild(new Sprite(target));
    run(29);
    app.ticker.add(() => app.renderer.render({ container: parent, target, clearColor: background }), null, -24.5);
    return compare(run(1), reference.draw());
  },
  async "cached as a texture"() {
    await start();
    const parent = onAFloor();
    run(21);
    parent.cacheAsTexture(true);
    return compare(run(1), reference.draw());
  },
  async "a crowd, each over the last"() {
    await start();
    const effects = [probe, smooth].map((it) => Effect.fromText(it));
    const crowd = Array.from({ length: 12 }, (_, i) => {
      const [tint, zIndex] = [i % 3 ? 0xffffff : 0x40ff80, (7 * i) % 12];
      return [zIndex, both(effects[i % 2], { x: 50 + 5 * i, y: 110 - 6 * i, tint, zIndex }, { options: { tint } })[1]];
    });
    const actual = run();
    const inOrder = crowd.toSorted(([a], [b]) => a - b);
    return compare(
      actual,
      inOrder.map(([, instance], i) => reference.draw({}, { clear: i === 0, selection: { instance } })).at(-1),
    );
  },
  async "a blur"() {
    await start();
    both(await Assets.load("effects/fire.toml"), { y: 130 });
    return compare(
      run(40, () => reference.draw()),
      reference.draw(),
    );
  },
  async "weather under a camera"() {
    await start();
    app.stage.position.set(-700, 200);
    both(await Assets.load("effects/snow.toml"), { params: { rate: 900 } }, { options: { params: { rate: 900 } } });
    return compare(run(), reference.draw({ center: { x: 780, y: -120 } }));
  },
  async "its own images, and an effect that it includes"() {
    await start();
    both(await Assets.load("assets/outer.toml"), {}, { effect: await Effect.load("assets/outer.toml") });
    return compare(run(8), reference.draw());
  },
  async "frames of an atlas in the same bundle"(options, name = "frames") {
    await start(options);
    const loaded = await Assets.load([`assets/${name}.toml`, "assets/atlas.json"]);
    both(
      loaded[`assets/${name}.toml`],
      {},
      { effect: await Effect.load(`assets/${name}.toml`, { images: unpacked() }) },
    );
    return compare(run(), reference.draw());
  },
  "frames in WebGL 1": () => pictures["frames of an atlas in the same bundle"]({ preferWebGLVersion: 1 }),
  "a frame that dissolves": () => pictures["frames of an atlas in the same bundle"]({}, "dissolving"),
  async "a lost context"() {
    await pictures["frames of an atlas in the same bundle"]();
    both(probe);
    const loser = app.renderer.gl.getExtension("WEBGL_lose_context");
    await lose(app.canvas, loser, "webglcontextlost");
    run(3);
    await lose(app.canvas, loser, "webglcontextrestored");
    app.renderer.gl.getError();
    return compare(run(20), reference.draw());
  },
  async "following a child of something else"() {
    await start();
    const ship = app.stage.addChild(new Container({ scale: 2, angle: 180 })).addChild(new Container());
    const [object, instance] = both(probe, { x: 0, y: 0 });
    object.follow(ship, { offset: { x: 5, y: 0 } });
    const fly = (frame) => instance.move(-2 * (ship.position.set(-30 - frame, -40).x + 5), 80);
    return compare(run(30, fly), reference.draw());
  },
};

const facts = {
  async "sprites before, between and after keep their looks and their places"() {
    await start();
    const effect = (color, x, zIndex) => new MotesParticles({ effect: block(color), x, y: 20, zIndex });
    const children = [square(0x0000ff, 0, 10), effect("#f00", 20, 0), square(0xffffff, 20, 10), effect("#0f0", 40, 0)];
    app.stage.addChild(...children, effect("#ff0", 50, -1), square(0x0000ff, 55, 10));
    const pixels = run(2);
    return [5, 15, 25, 35, 45, 52, 57].map((x) => pixelAt(pixels, x, 20).join());
  },
  async "a blend mode holds for all of it"() {
    await start();
    app.stage.addChild(new MotesParticles({ effect: block("#101010"), x: 20, y: 20, blendMode: "add" }));
    app.stage.addChild(new MotesParticles({ effect: block("#101010"), x: 60, y: 20 }));
    const pixels = run(2);
    return [20, 60].map((x) => pixelAt(pixels, x, 20).join());
  },
  async "a material of the game's colours it"() {
    await start();
    setMaterial("m", "vec4 motes_material(vec4 texel, vec4 color, vec2 uv, vec4 values) { return values; }");
    both('[[emitter]]\nbursts = [{ count = 1 }]\nspeed = 0\nmaterial = { name = "m", x = 0.2, z = 1, w = 1 }');
    return pixelAt(run(2), 80, 80).join();
  },
  async "a whole frame is drawn from the atlas's own texture"() {
    await start();
    const sheet = await Assets.load("assets/atlas.json");
    both(await Assets.load("assets/leaf.toml"));
    run(2);
    const canvas = Object.assign(window.document.createElement("canvas"), { width: 32, height: 16 });
    Object.assign(canvas.getContext("2d"), { fillStyle: "#0f0" }).fillRect(0, 0, 32, 16);
    Object.assign(sheet.textureSource, { resource: canvas }).update();
    return pixelAt(run(1), 80, 80).join();
  },
  async "it tells of hits and of its end"() {
    await start();
    motesWorld().addCollider({ type: "plane", point: { x: 0, y: 100 }, normal: { x: 0, y: -1 } });
    const [object] = both(await Assets.load("assets/drop.toml"), { x: 40, y: 20, autoDestroy: true });
    const heard = [];
    object.on("hit", ({ position }) => heard.push(`hit ${Math.round(position.x)} ${Math.round(position.y)}`));
    object.on("complete", () => heard.push("complete"));
    run(60);
    return [...heard, object.destroyed, app.stage.children.length];
  },
  async "it grows from nothing where it is"() {
    await start();
    const [object] = both(probe, { scale: 0, x: 300, y: 200 });
    run(5, (frame) => object.scale.set(Math.max(frame - 1, 0) / 10));
    return object.getBounds().minX > 270;
  },
  async "local matter meets no other object's"() {
    await start();
    const effect = Effect.fromText("[[emitter]]\nbursts = [{ count = 1 }]\nlife = 9\nspeed = 0\nmatter = {}");
    const objects = [40, 120].map((x) => app.stage.addChild(new MotesParticles({ effect, x, local: true })));
    run();
    const origin = { x: 0, y: 0 };
    const counts = objects.map((it) => it.instance.world.countIn({ min: origin, max: origin }));
    const { world } = objects[0].instance;
    objects[0].destroy();
    run(1);
    return [...counts, world.isDestroyed];
  },
  async "weather is as large as the screen"() {
    await start();
    app.stage
      .addChild(new Container({ x: -900, scale: 2 }))
      .addChild(new MotesParticles(await Assets.load("effects/snow.toml")));
    run(2);
    return [app.renderer.extract.canvas(app.stage).width, app.stage.getBounds().x];
  },
  async "it outlives another application"() {
    await start();
    const other = new Application();
    await other.init({ width: 8, height: 8 });
    const [object] = both(probe);
    other.destroy();
    await new Promise((resolve) => window.setTimeout(resolve, 500));
    return object.instance.count() > 0;
  },
  async "it takes no clicks"() {
    await start();
    app.stage.eventMode = app.stage.addChild(square(0, 70, 70)).eventMode = "static";
    both(probe);
    run();
    return Object.assign(app.renderer.events.rootBoundary, { rootTarget: app.stage }).hitTest(80, 80) instanceof Sprite;
  },
  async "it plays again, and completes however it ends"() {
    await start();
    const [object] = both(probe, { autoPlay: false });
    let completed = 0;
    object.on("complete", () => ++completed);
    const target = app.stage.addChild(new Container());
    const changes = [
      () => 0,
      () => object.play().play(),
      () => object.stop(),
      () => object.play().instance.kill(),
      () => object.play().clear(),
      () => object.play().follow(target),
      () => target.destroy(),
    ];
    return changes.map((change) => [change(), run(70), `${object.playing} ${completed}`][2]);
  },
  async "its clock is the application's"() {
    await start();
    const [object] = both(probe);
    const times = [];
    for (const change of [
      () => 0,
      () => (app.ticker.speed = 2),
      () => (object.paused = true),
      () => (object.paused = false),
      () => object.removeFromParent(),
    ]) {
      const before = object.instance.time;
      change();
      run(30);
      times.push(Math.round(10 * (object.instance.time - before)) / 10);
    }
    return times;
  },
  async "it frees what it owns"() {
    await start();
    app.stage.addChild(square(0, 0, 0));
    run(1);
    const live = countObjects(app.renderer.gl);
    const [object] = both(await Assets.load("assets/outer.toml"));
    const world = motesWorld();
    run(5);
    const textures = () => [...live].filter((it) => it instanceof window.WebGLTexture).length;
    const before = [textures() > 0, world.stats().instances];
    object.destroy();
    await Assets.unload("assets/outer.toml");
    run(20);
    const after = [textures(), world.stats().instances];
    app.destroy();
    return [...before, ...after, live.size, await (async () => world.stats())().catch(() => "destroyed")];
  },
  async "a missing or broken file fails in the loader"() {
    const failure = (name) => Assets.load(`assets/${name}.toml`).then(String, (error) => error.message);
    return Promise.all(["absent", "page", "broken", "lacking"].map(failure));
  },
  async "another renderer is refused by name"() {
    await start({ preference: "canvas" });
    both(probe);
    return (async () => run(1))().catch((error) => error.message);
  },
};

window.cases = { pictures, facts, glError: () => app?.renderer?.gl?.getError() ?? 0 };
