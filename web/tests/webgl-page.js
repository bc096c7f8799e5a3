// Runs in a page for package.spec.ts: draws scenes with WebGL and with a Canvas, and says how far they differ.
/* global OffscreenCanvas, TextEncoder, window */
import { Blur, builtinEffectNames, Canvas, DrawList, Effect, init, WebGlRenderer, World } from "motes";
import { drawBlurred } from "./blurred.js";

await init();
const side = 128;
const gl = new OffscreenCanvas(side, side).getContext(window.location.search.slice(1), { antialias: false });
const renderer = new WebGlRenderer(gl);
const [list, canvas] = [new DrawList(), new Canvas({ width: side, height: side })];

function compare(effect, zoom, { blur, rotation, sort } = {}) {
  const [world, view] = [new World(), { width: side, height: side, zoom, rotation }];
  world.play(effect);
  for (let tick = 0; tick < 18; ++tick) {
    world.step();
    blur?.update(world.draw(view, list));
  }
  canvas.clear("#304050");
  canvas.draw(world.draw(view, list, { sort }), blur);

  // A game may have left anything set.
  gl.enable(gl.CULL_FACE);
  gl.activeTexture(gl.TEXTURE3);
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
  gl.clearColor(0x30 / 255, 0x40 / 255, 0x50 / 255, 1);
  gl.clear(gl.COLOR_BUFFER_BIT);
  if (blur) {
    drawBlurred({ blur, world, view, list, renderer });
  } else if (sort) {
    renderer.drawSlice(list, { upTo: 3 });
    renderer.drawSlice(list, { after: 3 });
  } else {
    renderer.draw(list);
  }
  const pixels = new Uint8Array(4 * side * side);
  gl.readPixels(0, 0, side, side, gl.RGBA, gl.UNSIGNED_BYTE, pixels);

  const result = { drawn: 0, worst: 0, far: 0, error: gl.getError() };
  canvas.bytes.forEach((byte, index) => {
    const row = Math.floor(index / (4 * side));
    const difference = Math.abs(byte - pixels[index + 4 * side * (side - 1 - 2 * row)]);
    result.drawn += byte === [0x30, 0x40, 0x50, 255][index % 4] ? 0 : 1;
    result.worst = Math.max(result.worst, difference);
    result.far += difference > 8 ? 1 : 0;
  });
  return result;
}

const results = {};
for (const name of builtinEffectNames()) {
  for (const zoom of [1, 1.5, 2]) {
    results[`${name} at ${zoom}`] = compare(Effect.builtin(name), zoom);
  }
}

const scattered = "[[emitter]]\nrate = 200\nspeed = [0, 200]\n";
for (const blend of ["normal", "add", "multiply", "screen", "subtract"]) {
  const text = `${scattered}draw = "square"\nsize = 7\ncolor = "#ff8040a0"\nblend = "${blend}"`;
  results[blend] = compare(Effect.fromText(text), 1);
}

const fire = Effect.builtin("fire");
results["a blur of the game's own at 2"] = compare(fire, 2, { blur: Blur.forEffect(fire) });
const circles = `${scattered}draw = "circle"\nsize = [2, 20]\ncolor = "#f40"\nhue = [0, 360]`;
results.sortedAndTurned = compare(Effect.fromText(circles), 1, { sort: "particles", rotation: 30 });

const puffs = `${scattered}draw = "sprite"\nsprite = "puff"\nsize = 32\n`;
for (const keys of [
  "dissolve = { edge = 0.15, amount = 0.4 }",
  "additive = 0.5\ncolor_map.colors.gradient = ['#203', '#f60']",
  "merge.outline = 2",
  "color = '#420'\nbloom.strength = 2",
  `${puffs}alpha = 0.3\ndistortion = {}`,
]) {
  results[`${keys} at 1`] = compare(Effect.fromText(puffs + keys), 1);
}

renderer.setMaterial("m", "vec4 motes_material(vec4 texel, vec4 color, vec2 uv, vec4 values) { return values; }");
const shaded = new World();
shaded.play(Effect.fromText('[[emitter]]\nbursts = [{ count = 1 }]\nmaterial = { name = "m", x = 0.2, z = 1, w = 1 }'));
shaded.step();
renderer.draw(shaded.draw({ width: side, height: side }, list));
const shadedPixel = new Uint8Array(4);
gl.readPixels(side / 2, side / 2 - 1, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, shadedPixel);

// The same picture as the game's own texture, in straight alpha, and as an image for the Canvas.
const atlas = { width: 8, height: 4, data: Uint8Array.from({ length: 128 }, (_, index) => (index * 73) % 256) };
function upload() {
  const made = gl.createTexture();
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
  gl.bindTexture(gl.TEXTURE_2D, made);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 8, 4, 0, gl.RGBA, gl.UNSIGNED_BYTE, atlas.data);
  gl.generateMipmap(gl.TEXTURE_2D);
  return made;
}
const texture = upload();
const text = `sprite = [{ name = "s", image = "atlas", columns = 2 }]\n${scattered}life = 0.4\ndraw = "sprite"\nsprite = "s"`;
results.texture = compare(
  Effect.fromText(text, { images: { atlas }, textures: { atlas: renderer.texture(texture, 8, 4) } }),
  2,
);

// With no image, the texture is read back for the Canvas and the blur.
const textures = { atlas: renderer.texture(texture, 8, 4) };
results.readBack = compare(Effect.fromText(text, { textures }), 2);
results.blurredTexture = compare(Effect.fromText(`blur = { radius = 1 }\n${text}`, { textures }), 2);
const included = { textures, read: () => new TextEncoder().encode(text) };
results.includedTexture = compare(Effect.fromText('[[include]]\neffect = "part.toml"', included), 2);

// A dropped effect's image is freed in the next draw.
const deleteTexture = gl.deleteTexture.bind(gl);
const facts = { freed: 0, heard: [], shaded: [...shadedPixel] };
const dropped = Effect.fromText(text, { images: { atlas } });
Effect.builtin("rain").destroy(); // So that the images of the scenes above go first.
renderer.draw(new World().draw({ width: side, height: side }, list));
compare(dropped, 1);
gl.deleteTexture = (it) => deleteTexture(it, ++facts.freed);
dropped.destroy();
renderer.draw(new World().draw({ width: side, height: side }, list));
gl.deleteTexture = deleteTexture;

// A hidden canvas has a width of 0.
renderer.draw(shaded.draw({ width: 0, height: side }, list));

// A lost context is logged once, and the renderer carries on when that is restored.
const lent = Effect.fromText(text, { textures });
const loser = gl.getExtension("WEBGL_lose_context");
const event = (name, cause) =>
  new Promise((resolve) => {
    gl.canvas.addEventListener(name, (it) => window.setTimeout(resolve, 0, it.preventDefault()));
    cause();
  });
await event("webglcontextlost", () => loser.loseContext());
new World({ log: (it) => facts.heard.push(it.problem) }).draw({ width: side, height: side }, list);
renderer.draw(list);
renderer.draw(list);
await event("webglcontextrestored", () => loser.restoreContext());
gl.getError(); // That it was lost.
results.restored = compare(Effect.fromText(text, { images: { atlas } }), 2);

// The game's own texture has gone, until it gives another.
const bereft = new World({ log: (it) => facts.heard.push(it.problem) });
bereft.play(lent);
bereft.advance(0.2);
renderer.draw(bereft.draw({ width: side, height: side }, list));
renderer.replaceTexture(textures.atlas, upload());
results.replaced = compare(lent, 2);

renderer.destroy();
window.facts = facts;
window.results = results;
