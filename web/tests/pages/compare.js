// For the pages that test a plugin: effects to play, and what a Canvas draws of them.
/* global OffscreenCanvas */
import { Canvas, DrawList, Effect, World } from "motes/core";

export const side = 160;
export const background = 0x304050;
export const milliseconds = 1000 / 60;

/** It has each kind of mark and both usual blend modes, and no symmetry. */
export const probe = `
sprite = [{ name = "flag", pixels = ["0002", "01..", "0..."], palette = ["#f00", "#0f0", "#00f"] }]
[params]
color = "#ffc040"
[[emitter]]
rate = 60
speed = [30, 120]
direction = [-80, 10]
draw = "circle"
size = [2, 7]
color = "$color"
[[emitter]]
rate = 40
speed = [60, 150]
direction = [100, 170]
draw = "streak"
color = "#80ffff"
[[emitter]]
rate = 30
speed = [40, 100]
direction = [190, 250]
draw = "sprite"
sprite = "flag"
[[emitter]]
rate = 20
speed = [20, 80]
direction = [20, 80]
draw = "sprite"
sprite = "glow"
size = 20
blend = "add"
color = "#8040c0"
`;

/** Soft and large, so that it looks the same whether the view or the picture is turned. */
export const smooth = `[[emitter]]
rate = 40
speed = [30, 150]
direction = [-60, 30]
draw = "sprite"
sprite = "glow"
size = 24
color = "#ffa060"`;

export const block = (color, size = 20) =>
  Effect.fromText(
    `[[emitter]]\nbursts = [{ count = 1 }]\nlife = 9\nspeed = 0\ndraw = "square"\nsize = ${size}\ncolor = "${color}"`,
  );

/** A world beside the host's, and the Canvas that it is drawn on. */
export class Reference {
  world = new World();
  #list = new DrawList();

  constructor(size = side) {
    this.size = size;
    this.canvas = new Canvas({ width: size, height: size });
  }

  step() {
    this.world.advance(milliseconds / 1000);
  }

  /** By default the world's origin is at the top left, as in the hosts. */
  draw(view = {}, { clear = true, selection } = {}) {
    if (clear) {
      this.canvas.clear(background);
    }
    const whole = { width: this.size, height: this.size, center: { x: side / 2, y: side / 2 }, ...view };
    this.canvas.draw(this.world.draw(whole, this.#list, selection));
    return this.canvas.bytes.slice();
  }
}

const plain = [0x30, 0x40, 0x50, 255];

/** `pixel(x, y, at)` gives each pixel of a new picture, or nothing for the background. `at(x, y)` reads the old one. */
export function remade(bytes, pixel) {
  const size = Math.sqrt(bytes.length / 4);
  const at = (x, y) => bytes.subarray(4 * (y * size + x), 4 * (y * size + x + 1));
  const result = new Uint8ClampedArray(bytes.length);
  for (let i = 0; i < size * size; ++i) {
    result.set(pixel(i % size, Math.floor(i / size), at) ?? plain, 4 * i);
  }
  return result;
}

/** Call it in the task that drew on the canvas. */
export function pixelsOf(canvas) {
  const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  context.drawImage(canvas, 0, 0);
  return context.getImageData(0, 0, canvas.width, canvas.height).data;
}

export const pixelAt = (bytes, x, y) => [...bytes.subarray(4 * (y * side + x), 4 * (y * side + x) + 3)];

/** Counts the pixels that the expected picture has drawn on, and those where a channel is more than 8 out. */
export function compare(actual, expected) {
  const result = { drawn: 0, far: 0, actual: [...actual], expected: [...expected] };
  for (let i = 0; i < expected.length; i += 4) {
    const differs = (other, by) => [0, 1, 2].some((k) => !(Math.abs(expected[i + k] - other(k)) <= by));
    result.drawn += differs((k) => plain[k], 8);
    result.far += differs((k) => actual[i + k], 8);
  }
  return result;
}

export const lose = (canvas, loser, name) =>
  new Promise((resolve) => {
    canvas.addEventListener(name, () => globalThis.setTimeout(resolve, 50), { once: true });
    loser[name === "webglcontextlost" ? "loseContext" : "restoreContext"]();
  });

/** Counts what is made in a context from now on, by any code, and not yet deleted. */
export function countObjects(gl) {
  const live = new Set();
  for (const kind of ["Texture", "Buffer", "Program"]) {
    const [create, remove] = [gl[`create${kind}`].bind(gl), gl[`delete${kind}`].bind(gl)];
    gl[`create${kind}`] = () => [create()].find((it) => live.add(it));
    gl[`delete${kind}`] = (it) => remove(it, live.delete(it));
  }
  return live;
}

/** The frames of assets/atlas.json, as the pictures that were packed. */
export function unpacked() {
  const picture = (width, height, pixel) => ({
    width,
    height,
    data: Uint8Array.from(
      { length: 4 * width * height },
      (_, i) => pixel((i >> 2) % width, Math.floor((i >> 2) / width))[i & 3],
    ),
  });
  const shade = (x, y) => [40 * x + 20, 60 * y + 10, 200, 255];
  return {
    "leaf.png": picture(6, 4, shade),
    turned: picture(6, 4, (x, y) => [200, 40 * x, 60 * y, 255]),
    trimmed: picture(12, 10, (x, y) => (x >= 5 && x < 11 && y >= 1 && y < 5 ? shade(x - 5, y - 1) : [0, 0, 0, 0])),
  };
}
