// Runs in a page for webgl.js: the plugins, their hosts' own particles, and a bare WebGlRenderer, in turns.
/* global OffscreenCanvas, WebGL2RenderingContext, WebGLRenderingContext */
import { DrawList, Effect, init, WebGlRenderer, World } from "motes";
import "motes/phaser";
import { MotesParticles, motesWorld } from "motes/pixi";
import * as Phaser from "phaser";
import { Application, Container, Particle, ParticleContainer, Texture } from "pixi.js";
import { median, startBattle } from "./battle.js";

const [width, height] = [1920, 1080];
const seconds = 1 / 60;
const rounds = 21;

// The software driver would take seconds for each frame. So each call of any engine uploads all that it has, but draws
// only its first triangles. The page's own work is the same.
function shorten(owner, name, index, most) {
  const draw = owner[name];
  owner[name] = function (...given) {
    given[index] = Math.min(given[index], most);
    draw.apply(this, given);
  };
}
for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
  shorten(prototype, "drawArrays", 2, 6);
  shorten(prototype, "drawElements", 1, 6);
}
shorten(WebGL2RenderingContext.prototype, "drawArraysInstanced", 3, 1);

function bare() {
  const gl = new OffscreenCanvas(width, height).getContext("webgl2", { antialias: false, alpha: false });
  const [world, renderer, list] = [new World(), new WebGlRenderer(gl), new DrawList()];
  gl.viewport(0, 0, width, height);
  const step = (draws) => {
    world.advance(seconds);
    return draws && renderer.draw(world.draw({ width, height, blur: false }, list));
  };
  return { gl, step, play: (effect, options) => world.play(effect, options), count: () => world.stats().particles };
}

async function pixi() {
  const app = new Application();
  await app.init({ width, height, autoStart: false });
  const parent = app.stage.addChild(new Container({ x: width / 2, y: height / 2 }));
  let now = (app.ticker.lastTime = 0);
  const step = (draws) => {
    app.stage.visible = draws;
    app.ticker.update((now += 1000 * seconds));
  };
  const play = (effect, { position, rotation: angle, scale = 1, flipX, tint } = {}) => {
    const options = { position, angle, scale: { x: flipX ? -scale : scale, y: scale }, tint };
    const it = parent.addChild(new MotesParticles({ effect, ...options, autoDestroy: true, blur: false }));
    return { move: (x, y) => it.position.set(x, y) };
  };
  return { gl: app.renderer.gl, step, play, app, parent, count: () => motesWorld(app.ticker).stats().particles };
}

async function phaser() {
  const scene = await new Promise((resolve) => {
    function create() {
      resolve(this);
    }
    new Phaser.Game({ width, height, banner: false, audio: { noAudio: true }, scene: { create } });
  });
  const { game } = scene;
  game.loop.stop();
  shorten(game.renderer.instancedArraysExtension, "drawArraysInstancedANGLE", 3, 1);
  scene.cameras.main.centerOn(0, 0);
  let [now, world] = [0];
  const step = (draws) => game[draws ? "step" : "headlessStep"]((now += 1000 * seconds), 1000 * seconds);
  const play = (effect, { position: { x, y } = { x: 0, y: 0 }, rotation, scale, flipX, tint } = {}) => {
    const it = scene.add.motes(x, y, effect, { autoDestroy: true, blur: false });
    ({ world } = it.setAngle(rotation).setScale(scale).setFlipX(flipX).setTint(tint));
    return { move: (x, y) => it.setPosition(x, y) };
  };
  return { gl: game.renderer.gl, step, play, scene, count: () => world.stats().particles };
}

// It has no drag, and its size and colour go straight from one value to another, so it does a little less.
function withPhasersEmitter(host) {
  const emitter = host.scene.add.particles(0, 0, "__WHITE", {
    frequency: 0,
    quantity: 1111,
    lifespan: { min: 1000, max: 2000 },
    speed: { min: 50, max: 250 },
    gravityY: 200,
    rotate: { start: 0, end: 260 },
    scale: { start: 4, end: 0.5 },
    alpha: { start: 1, end: 0 },
    color: [0xffff80, 0xff8000, 0x800000],
  });
  return { ...host, count: () => emitter.getAliveParticleCount() };
}

// As one would write it for speed: no allocation, and the dead are replaced by the last.
function withALoopOnParticleContainer(host) {
  const dynamicProperties = { position: true, rotation: true, vertex: true, color: true };
  const container = host.parent.addChild(new ParticleContainer({ texture: Texture.WHITE, dynamicProperties }));
  const [live, spare] = [container.particleChildren, []];
  const between = (low, high) => low + Math.random() * (high - low);
  const along = (t, first, middle, last) =>
    t < 0.5 ? first + 2 * t * (middle - first) : middle + (2 * t - 1) * (last - middle);
  class Drop extends Particle {
    vx = 0.5;
    vy = 0.5;
    spin = 0.5;
    age = 0.5;
    life = 0.5;
  }
  host.app.ticker.add(() => {
    for (let born = 0; born < 1111; ++born) {
      const it = spare.pop() ?? new Drop({ texture: Texture.WHITE, anchorX: 0.5, anchorY: 0.5 });
      const [speed, direction] = [between(50, 250), between(0, 2 * Math.PI)];
      it.x = it.y = it.age = 0;
      it.vx = speed * Math.cos(direction);
      it.vy = speed * Math.sin(direction);
      it.rotation = between(0, 2 * Math.PI);
      it.spin = between(-3, 3);
      it.life = between(1, 2);
      live.push(it);
    }
    const drag = Math.exp(-0.5 * seconds);
    for (let i = live.length - 1; i >= 0; --i) {
      const it = live[i];
      const t = (it.age += seconds) / it.life;
      if (t >= 1) {
        spare.push(it);
        live[i] = live.at(-1);
        live.pop();
        continue;
      }
      it.x += (it.vx *= drag) * seconds;
      it.y += (it.vy = (it.vy + 200 * seconds) * drag) * seconds;
      it.rotation += it.spin * seconds;
      it.scaleX = it.scaleY = along(t, 4, 16, 2);
      it.color =
        (along(t, 255, 204, 0) << 24) |
        (along(t, 128, 0, 0) << 16) |
        (along(t, 255, 128, 0) << 8) |
        along(t, 255, 255, 128);
    }
  });
  return { ...host, count: () => live.length };
}

// Only the page's own thread is timed: it waits for the driver between frames.
function compare(hosts, warmUp) {
  const frameOf = (host, draws) => {
    const before = performance.now();
    host.update?.((host.frame = (host.frame ?? -1) + 1));
    host.step(draws);
    const time = performance.now() - before;
    host.gl.readPixels(0, 0, 1, 1, host.gl.RGBA, host.gl.UNSIGNED_BYTE, new Uint8Array(4));
    return time;
  };
  const all = Object.values(hosts);
  all.forEach((host) => Array.from({ length: warmUp }, (_, frame) => frameOf(host, frame >= warmUp - 60)));
  const times = Array.from({ length: rounds }, () =>
    all.map((host) => median(Array.from({ length: 5 }, () => frameOf(host, true)))),
  );
  return Object.entries(hosts).map(([name, host], index) => {
    const ratios = times.map((round) => round[index] / round[0]);
    const range = [Math.min, Math.max].map((end) => end(...ratios).toFixed(2)).join(" to ");
    const ms = median(times.map((round) => round[index])).toFixed(2);
    return { name, live: host.count(), ms, ratio: median(ratios).toFixed(2), range };
  });
}

export async function fountain(text) {
  await init();
  const playing = (host) => [host].find((it) => it.play(Effect.fromText(text)));
  const inPhaser = { "motes/phaser": playing(await phaser()), "Phaser's emitter": withPhasersEmitter(await phaser()) };
  const inPixi = {
    "motes/pixi": playing(await pixi()),
    "a loop on ParticleContainer": withALoopOnParticleContainer(await pixi()),
  };
  return [...compare(inPhaser, 180), ...compare(inPixi, 180)];
}

export async function battle(texts) {
  await init();
  const fighting = (host) => ({ ...host, update: startBattle(texts, host.play) });
  return compare(
    { WebGlRenderer: fighting(bare()), "motes/pixi": fighting(await pixi()), "motes/phaser": fighting(await phaser()) },
    400,
  );
}
