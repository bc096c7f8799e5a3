// What the entries `motes` and `motes/core` both have.
export { Blur, type BlurOptions, type BlurPicture } from "./blur.js";
export { Canvas, type CanvasOptions } from "./canvas.js";
export type { Collider, ColliderOptions, Shape, Tile, TileGrid } from "./collider.js";
export { toRgba, type Color, type Pixels, type Region, type Rgba, type Size, type Vec2 } from "./color.js";
export {
  DrawList,
  type Batch,
  type Blend,
  type ComposeOptions,
  type Material,
  type Slice,
  type Sprite,
  type Triangles,
} from "./draw-list.js";
export { Effect } from "./effect.js";
export type { EmitterId, LoadOptions, Motion, MotionBlock, ParamId, TextOptions, Texture } from "./effect.js";
export { MotesError, type Diagnostic, type Problem } from "./errors.js";
export type { Bounds, Instance, ParamValue, ParticleOptions, PlayOptions, Timing } from "./instance.js";
export { namedPalette, parsePalette, version } from "./library.js";
export type { PageOptions, PagePlay } from "./page.js";
export { WebGlRenderer } from "./webgl.js";
export { Snapshot, World } from "./world.js";
export type { Blast, Group, ParticleEvent, Profile, Selection, View, WorldOptions, WorldStats } from "./world.js";
