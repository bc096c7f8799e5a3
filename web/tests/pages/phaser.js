// Runs in a page for plugins.spec.ts, with Phaser 4 and with Phaser 3. It is laid out as pixi.js is.
/* global window */
import { Effect, init } from "motes/core";
import { MotesParticles, motesWorld, setMaterial } from "motes/phaser";
import * as Phaser from "phaser";
import { background, block, compare, countObjects, lose, milliseconds, pixelAt, pixelsOf } from "./compare.js";
import { probe, Reference, remade, side, smooth, unpacked } from "./compare.js";

const isPhaser4 = Phaser.VERSION.startsWith("4");
let game, scene, camera, reference, now;

// By default Phaser multisamples, which softens any edge that is not between two pixels.
async function start(preload = () => {}, config = { antialiasGL: false }) {
  scene = await new Promise((resolve) => {
    const hooks = {
      preload() {
        preload(this.load);
      },
      create() {
        resolve(this);
      },
    };
    game = new Phaser.Game({
      width: side,
      height: side,
      backgroundColor: background,
      banner: false,
      audio: { noAudio: true },
      scene: hooks,
      ...config,
    });
  });
  game.loop.stop();
  await init();
  [camera, reference, now] = [scene.cameras.main, new Reference(), 0];
}

function run(frames = 30, each = () => {}) {
  for (let frame = 0; frame < frames; ++frame) {
    each(frame);
    game.step((now += milliseconds), milliseconds);
    reference.step();
  }
  return pixelsOf(game.canvas);
}

// Plays an effect in both, and returns the object and the reference's instance.
function both(given, { x = 80, y = 80, ...options } = {}, play = {}) {
  const effect =
    typeof given !== "string"
      ? given
      : given.includes("[")
        ? Effect.fromText(given)
        : game.cache.custom.motes.get(given);
  const instance = reference.world.play(play.effect ?? effect, { seed: 5, position: { x, y }, ...play.options });
  return [scene.add.motes(x, y, effect, { seed: 5, ...options }), instance];
}

const square = (tint, x, y, size = 20) =>
  scene.add.image(x, y, "__WHITE").setOrigin(0).setDisplaySize(size, size).setTint(tint);
const inside = (x, y) => x >= 60 && x < 110 && y >= 40 && y < 100;
const inverted = (pixel) => [255 - pixel[0], 255 - pixel[1], 255 - pixel[2], 255];
const withAtlas = (name) => (load) =>
  load.setPath("assets").motes("it", `${name}.toml`).atlas("atlas", "atlas.png", "atlas.json");

function makeLayer() {
  const map = scene.make.tilemap({
    data: [
      [-1, -1, -1],
      [-1, -1, -1],
      [1, 0, 1],
    ],
    tileWidth: 16,
    tileHeight: 16,
  });
  return map.createLayer(0, map.addTilesetImage("atlas"), 8, 36).setScale(2).setCollision(1);
}

const pictures = {
  async plain(config = {}) {
    await start(undefined, config);
    both(probe);
    return compare(run(), reference.draw());
  },
  "pixel art": () => pictures.plain({ pixelArt: true }),
  async "moved, turned, scaled and flipped"() {
    await start();
    const [object, instance] = both(probe, {}, { options: { rotation: 30, scale: 1.5, flipX: true } });
    object.setAngle(30).setScale(1.5).setFlipX(true);
    const move = (frame) => instance.move(object.setPosition(60 + frame, 90 - frame));
    return compare(run(30, move), reference.draw());
  },
  async "a camera that scrolls and zooms"() {
    await start();
    both(probe, { x: 5000, y: -300 });
    const scroll = (frame) => camera.setZoom(3).centerOn(4980 + frame, -304);
    return compare(run(30, scroll), reference.draw({ center: { x: 5009, y: -304 }, zoom: 3 }));
  },
  async "a turned camera"() {
    await start();
    camera.setAngle(40);
    both(smooth, { x: 60, y: 90 });
    return compare(run(), reference.draw({ rotation: -40 }));
  },
  async "two cameras with viewports"() {
    await start();
    camera.setViewport(0, 0, 80, side).centerOn(80, 80);
    scene.cameras.add(80, 40, 80, 120).setZoom(2).centerOn(90, 70);
    both(probe);
    const actual = run();
    const [left, right] = [reference.draw(), reference.draw({ center: { x: 90, y: 70 }, zoom: 2 })];
    const moved = remade(right, (x, y, at) => (x >= 80 && y >= 40 ? at(x - 40, y - 20) : undefined));
    return compare(
      actual,
      remade(left, (x, y, at) => (x < 80 ? at(x + 40, y) : moved.subarray(4 * (y * side + x), 4 * (y * side + x + 1)))),
    );
  },
  async "a scroll factor"() {
    await start();
    camera.setScroll(40, -20);
    both(probe)[0].setScrollFactor(0.5);
    return compare(run(), reference.draw({ center: { x: 100, y: 70 } }));
  },
  async "in a container that moves and fades"() {
    await start();
    const [object, instance] = both(probe, {}, { options: { tint: "#ff804099", scale: 2 } });
    const container = scene.add.container(0, 0, [object.setPosition(5, 10).setAlpha(0.75).setTint(0xff8040)]);
    container.setScale(2).setAlpha(0.8);
    const move = (frame) => instance.move(container.setPosition(50 + frame, 60).x + 10, 80);
    return compare(run(30, move), reference.draw());
  },
  async "local, and so turned whole"() {
    await start();
    const [object] = both(probe, { local: true });
    const actual = run(30, (frame) => object.setX(51 + frame).setAngle(frame < 29 ? 0 : 180));
    return compare(
      actual,
      remade(reference.draw(), (x, y, at) => at(side - 1 - x, side - 1 - y)),
    );
  },
  async "a mask"() {
    await start();
    const shape = scene.make.graphics().fillStyle(0xffffff).fillRect(60, 40, 50, 60);
    const [object] = both(smooth, { x: 50 });
    isPhaser4 ? object.enableFilters().filters.external.addMask(shape) : object.setMask(shape.createGeometryMask());
    return compare(
      run(),
      remade(reference.draw(), (x, y, at) => (inside(x, y) ? at(x, y) : undefined)),
    );
  },
  async "a filter on a camera that zooms"() {
    await start();
    camera.setZoom(2).setBackgroundColor(background);
    (isPhaser4 ? camera.filters.internal.addColorMatrix().colorMatrix : camera.postFX.addColorMatrix()).negative();
    both(probe);
    return compare(
      run(),
      remade(reference.draw({ zoom: 2 }), (x, y, at) => inverted(at(x, y))),
    );
  },
  async "a filter on its container"() {
    await start();
    camera.setScroll(10, 20);
    const [object] = both(smooth, { x: 60 });
    const container = scene.add.container(20, 30, [object.setPosition(40, 50)]);
    isPhaser4 ? container.enableFilters().filters.internal.addColorMatrix() : container.postFX.addColorMatrix();
    return compare(run(), reference.draw({ center: { x: 90, y: 100 } }));
  },
  async "a render texture"() {
    await start();
    const [object] = both(isPhaser4 ? probe : smooth); // Phaser 3 draws on a clear sheet first, to which light is added.
    run(30);
    const texture = scene.add.renderTexture(20, 10, 120, 140).setOrigin(0).fill(background);
    isPhaser4 ? texture.draw(object, -20, -10).render() : texture.draw(object, 60, 70);
    const expected = remade(reference.draw(), (x, y, at) =>
      x >= 20 && x < 140 && y >= 10 && y < 150 ? at(x, y) : undefined,
    );
    object.destroy();
    return compare(run(1), expected);
  },
  async "a crowd, each over the last"() {
    await start();
    const effects = [probe, smooth].map((it) => Effect.fromText(it));
    const crowd = Array.from({ length: 12 }, (_, i) => {
      const [tint, depth] = [i % 3 ? 0xffffff : 0x40ff80, (7 * i) % 12];
      const [object, instance] = both(effects[i % 2], { x: 50 + 5 * i, y: 110 - 6 * i }, { options: { tint } });
      return [object.setTint(tint).setDepth(depth).depth, instance];
    });
    const actual = run();
    const inOrder = crowd.toSorted(([a], [b]) => a - b);
    return compare(
      actual,
      inOrder.map(([, instance], i) => reference.draw({}, { clear: i === 0, selection: { instance } })).at(-1),
    );
  },
  async "a blur"() {
    await start((load) => load.motes("fire", "effects/fire.toml"));
    both("fire", { y: 130 });
    return compare(
      run(40, () => reference.draw()),
      reference.draw(),
    );
  },
  async "a distortion"() {
    await start();
    both(`${probe}\n${smooth}\ndistortion = {}`);
    return compare(run(), reference.draw());
  },
  async "weather under a camera"() {
    await start((load) => load.setBaseURL("effects").motes("snow"));
    camera.setScroll(700, -200);
    both("snow", { params: { rate: 900 } }, { options: { params: { rate: 900 } } });
    return compare(run(), reference.draw({ center: { x: 780, y: -120 } }));
  },
  async "its own images, and an effect that it includes"() {
    await start((load) =>
      Object.assign(load, { maxParallelDownloads: 1 }).motes({ key: "it", url: "assets/outer.toml" }),
    );
    both("it", {}, { effect: await Effect.load("assets/outer.toml") });
    return compare(run(8), reference.draw());
  },
  async "frames of an atlas in the same queue"(name = "frames") {
    await start(withAtlas(name));
    both("it", {}, { effect: await Effect.load(`assets/${name}.toml`, { images: unpacked() }) });
    return compare(run(), reference.draw());
  },
  "a frame that dissolves": () => pictures["frames of an atlas in the same queue"]("dissolving"),
  async "a lost context"() {
    await pictures["frames of an atlas in the same queue"]();
    both(probe);
    const loser = game.renderer.gl.getExtension("WEBGL_lose_context");
    await lose(game.canvas, loser, "webglcontextlost");
    run(3);
    await lose(game.canvas, loser, "webglcontextrestored");
    while (game.renderer.gl.getError());
    return compare(run(20), reference.draw());
  },
  async "following a child of something else"() {
    await start();
    const ship = scene.add.zone(0, 0, 1, 1);
    scene.add.container(0, 0, [ship]).setScale(2).setAngle(180);
    const [object, instance] = both(probe, { x: 0, y: 0 });
    object.follow(ship, { offset: { x: 5, y: 0 } });
    const fly = (frame) => instance.move(-2 * (ship.setPosition(-30 - frame, -40).x + 5), 80);
    return compare(run(30, fly), reference.draw());
  },
};

const facts = {
  async "sprites before, between and after keep their looks and their places"() {
    await start();
    const effect = (color, x) => scene.add.motes(x, 20, block(color));
    [square(0x0000ff, 0, 10), effect("#f00", 20), square(0xffffff, 20, 10), effect("#0f0", 40)];
    effect("#ff0", 50).setDepth(-1);
    square(0x0000ff, 55, 10);
    const pixels = run(2);
    return [5, 15, 25, 35, 45, 52, 57].map((x) => pixelAt(pixels, x, 20).join());
  },
  async "a blend mode holds for all of it"() {
    await start();
    scene.add.motes(20, 20, block("#101010")).setBlendMode(Phaser.BlendModes.ADD);
    scene.add.motes(60, 20, block("#101010"));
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
    await start(withAtlas("leaf"));
    both("it");
    run(2);
    const canvas = Object.assign(window.document.createElement("canvas"), { width: 32, height: 16 });
    Object.assign(canvas.getContext("2d"), { fillStyle: "#0f0" }).fillRect(0, 0, 32, 16);
    game.renderer.updateCanvasTexture(canvas, scene.textures.get("atlas").source[0].glTexture, isPhaser4);
    return pixelAt(run(1), 80, 80).join();
  },
  async "it tells of hits and of its end"() {
    await start(withAtlas("drop"));
    scene.add.motesCollider(makeLayer());
    const [object] = both("it", { x: 30, y: 20, autoDestroy: true });
    const heard = [];
    object.on("hit", ({ position }) => heard.push(`hit ${Math.round(position.x) + 10} ${Math.round(position.y)}`));
    object.on("complete", () => heard.push("complete"));
    run(60);
    return [...heard, !object.scene, scene.children.length - 1];
  },
  async "a tile map stops it where its tiles collide"() {
    await start(withAtlas("drop"));
    const layer = makeLayer();
    const collider = scene.add.motesCollider(layer);
    const drop = (x) => {
      let landed = "fell";
      both("it", { x, y: 20 })[0].on(
        "hit",
        ({ tile, position }) => (landed = [tile.x, tile.y, Math.round(position.y)].join()),
      );
      run(60);
      return landed;
    };
    const changes = [
      () => layer.putTileAt(1, 1, 1),
      () => layer.setY(40),
      () => layer.removeTileAt(1, 1),
      () => layer.setX(40),
      () => collider.destroy(),
    ];
    return [drop(30), drop(56), ...changes.map((change) => drop(56, change()))];
  },
  async "a tile map's slopes are flipped and turned with their tiles"() {
    await start(withAtlas("drop"));
    const layer = makeLayer();
    const { collider } = scene.add.motesCollider(layer, { kinds: { 0: "slope_up", 1: "slope_up_low" } });
    const kindAfter = (column, flipX, flipY, turns) => {
      layer.getTileAt(column, 2).setFlip(flipX, flipY).rotation = (turns * Math.PI) / 2;
      run(1);
      return collider.tile(column, 2);
    };
    const ways = [
      [false, false, 0],
      [true, false, 0],
      [false, true, 0],
      [true, true, 0],
      [false, false, 1],
      [true, false, 2],
      [true, false, -1],
      [false, true, 2],
    ];
    return [1, 0].map((column) => ways.map((way) => kindAfter(column, ...way)).join(" "));
  },
  async "a tile map that moves pushes particles, unless it teleports"() {
    await start(withAtlas("drop"));
    const layer = makeLayer();
    const collider = scene.add.motesCollider(layer);
    const resting = "[[emitter]]\nbursts = [{ count = 1 }]\nlife = 9\nspeed = 0\ncollision = { bounce = 1 }";
    const [object] = both(resting, { x: 20, y: 59 });
    run(2);
    const height = () => object.instance.bounds().min.y;
    const first = height();
    collider.teleport(8, -100);
    run(1);
    collider.teleport({ x: 8, y: 36 });
    run(1);
    const stayed = height() === first;
    const rise = () => (layer.y -= 2);
    run(30, rise);
    const before = height();
    run(10, rise);
    return [stayed, Math.round((before - height()) / 10)];
  },
  async "a tile map's collider follows its layer after the world is restored"() {
    await start(withAtlas("drop"));
    const layer = makeLayer();
    const { collider } = scene.add.motesCollider(layer);
    const snapshot = motesWorld(scene).save();
    return [() => layer.putTileAt(1, 1, 1), () => motesWorld(scene).restore(snapshot)].map((change) => {
      run(1, change);
      return collider.tile(1, 1);
    });
  },
  async "in a large tile map, a change in view counts at once, and any other in time"() {
    await start(withAtlas("drop"));
    const map = scene.make.tilemap({ tileWidth: 16, tileHeight: 16, width: 600, height: 600 });
    const layer = map.createBlankLayer("all", map.addTilesetImage("atlas")).setCollision(1);
    scene.add.motesCollider(layer);
    camera.centerOn(8000, 8000);
    run(1);
    const lands = (column, row, wait) => {
      layer.putTileAt(1, column, row);
      run(wait);
      let hits = 0;
      both("it", { x: 16 * column + 8, y: 16 * row - 4 })[0].on("hit", () => ++hits);
      run(15);
      return hits;
    };
    return [lands(500, 501, 0), lands(10, 599, 90)];
  },
  async "its clock is the scene's"() {
    await start();
    const [object] = both(probe);
    const times = [];
    for (const change of [
      () => 0,
      () => (scene.time.timeScale = 2),
      () => object.setActive(false),
      () => object.setActive(true),
      () => scene.sys.pause(),
    ]) {
      const before = object.instance.time;
      change();
      run(30);
      times.push(Math.round(10 * (object.instance.time - before)) / 10);
    }
    return times;
  },
  async "it frees what it owns"() {
    await start((load) => load.motes("it", "assets/outer.toml"));
    square(0, 0, 0);
    run(1);
    const live = countObjects(game.renderer.gl);
    const [object] = both("it");
    const world = motesWorld(scene);
    run(5);
    const textures = () => [...live].filter((it) => it instanceof window.WebGLTexture).length;
    const before = [textures() > 0, world.stats().instances];
    object.destroy();
    object.effect.destroy();
    run(20);
    const after = [textures(), world.stats().instances];
    game.destroy(true);
    run(1);
    return [...before, ...after, live.size, await (async () => world.stats())().catch(() => "destroyed")];
  },
  async "a group can make it, and a container measure it"() {
    await start((load) => load.motes([{ key: "it", url: "assets/drop.toml" }]));
    const container = scene.add.container(10, 0, [
      scene.add.group({ classType: MotesParticles, defaultKey: "it" }).get(40, 20),
    ]);
    run(2);
    return container.getBounds().contains(50, 20) && container.getBounds().width < 20;
  },
  async "a scene that starts again has a new world"() {
    await start((load) => load.motes("it", "assets/outer.toml"));
    both("it");
    run(5);
    scene.scene.restart();
    run(2);
    const [object] = both("it");
    run(5);
    return [motesWorld(scene).stats().instances, object.instance.count() > 0];
  },
  async "a missing or broken file fails in the loader"() {
    const [names, failures] = [["absent", "page", "broken", "lacking"], {}];
    await start((load) => {
      load.on("loaderror", (file) => (failures[file.key] = file.error.message));
      names.forEach((name) => load.motes(name, `assets/${name}.toml`));
    });
    return scene.load.totalFailed === 4 ? names.map((it) => failures[it]) : failures;
  },
  async "another renderer is refused by name"() {
    await start(undefined, { type: Phaser.CANVAS });
    both(probe);
    const told = [];
    console.error = (it) => told.push(it);
    run(2);
    return told.join("|");
  },
};

window.cases = { pictures, facts, glError: () => game?.renderer?.gl?.getError() ?? 0 };
