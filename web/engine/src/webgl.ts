import { Blur } from "./blur.js";
import { toConsole } from "./calls.js";
import type { Region, Size } from "./color.js";
import { DrawList, type Blend, type GpuMarks, type Slice } from "./draw-list.js";
import type { Texture } from "./effect.js";
import { Equipment, lossesOf } from "./equipment.js";
import type { Problem } from "./errors.js";
import { describeTexture } from "./game-textures.js";
import { makeMarkProgram, type Program } from "./shaders.js";

// As quad_nudge in draw_list.hpp: it puts an edge on the same side of a pixel's centre as a Canvas does.
const nudge = 0.007;

const blends = {
  normal: ["FUNC_ADD", "ONE", "ONE_MINUS_SRC_ALPHA", "ONE", "ONE_MINUS_SRC_ALPHA"],
  add: ["FUNC_ADD", "ONE", "ONE", "ONE", "ONE"],
  multiply: ["FUNC_ADD", "DST_COLOR", "ONE_MINUS_SRC_ALPHA", "ZERO", "ONE"],
  screen: ["FUNC_ADD", "ONE", "ONE_MINUS_SRC_COLOR", "ONE", "ONE_MINUS_SRC_ALPHA"],
  subtract: ["FUNC_REVERSE_SUBTRACT", "ONE", "ONE", "ZERO", "ONE"],
} as const satisfies Record<Blend, unknown>;

// A matrix that stretches one pixel over a region of the view. A blur's picture may be larger than any mark.
function stretchedOver({ x, y, width, height }: Region, toClip: Float32List): number[] {
  const at = (column: number, row: number) => toClip[4 * column + (row % 4)] ?? 0;
  return Array.from(toClip, (cell, i) =>
    i < 8 ? cell * (i < 4 ? width : height) : i < 12 ? cell : cell + at(0, i) * x + at(1, i) * y,
  );
}

// That pixel, after the mark that comes before every call's first.
function pixelShowing({ width, height }: Size): Uint8Array {
  const marks = new Uint8Array(56);
  new Float32Array(marks.buffer, 28).set([0.5, 0.5]);
  new Uint16Array(marks.buffer, 36).set([0xffff, 0xffff, 16, 16, 0, 0, 0, 0, width, height]);
  return marks;
}

/**
 * Draws with WebGL 2, into the bound framebuffer and its viewport. It leaves the program, blending and bindings
 * changed, so call `resetState()` afterwards if PixiJS or three.js shares the context. If that is lost and restored, it
 * carries on. Of each reason why it cannot draw something, it tells the `log` of the list's world once.
 */
export class WebGlRenderer {
  readonly #gl: WebGL2RenderingContext;
  readonly #told = new Set<string>();
  readonly #materials = new Map<string, string>();
  readonly #hasAlpha: boolean;
  #equipment: Equipment | undefined;
  #composed: DrawList | undefined;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#hasAlpha = gl.getContextAttributes()?.alpha !== false;
  }

  /**
   * One of the game's own, for an effect's `textures`. Its first row is drawn at the top. Fill it before the effect is
   * loaded: that is when it is read back for a Canvas or a Blur.
   */
  texture(texture: WebGLTexture, width: number, height: number, premultiplied = false): Texture {
    return describeTexture(this.#gl, texture, { width, height, premultiplied });
  }

  /**
   * Draws a list, or the latest picture of a Blur of your own, so that its view fills the viewport.
   * @param toClip Your own matrix from the view's pixels to clip space, column by column.
   */
  draw(what: DrawList | Blur, toClip?: Float32List): void {
    this.#draw(what, {}, toClip);
  }

  /** Draws only a part of a list, as for you to draw a sprite of your own after. */
  drawSlice(list: DrawList, slice: Slice, toClip?: Float32List): void {
    this.#draw(list, slice, toClip);
  }

  /**
   * Has your own GLSL colour the emitters that name this material. It defines
   * `vec4 motes_material(vec4 texel, vec4 color, vec2 uv, vec4 values)`, whose colours are all premultiplied.
   * If the text is refused, this throws and the old material stays.
   */
  setMaterial(name: string, glsl: string): void {
    const { materials } = this.#own;
    const made = makeMarkProgram(this.#gl, glsl);
    this.#gl.deleteProgram(materials.get(name)?.program ?? null);
    materials.set(name, made);
    this.#materials.set(name, glsl);
  }

  /** A material's program, on which to set your own uniforms. It is another after the context has been lost. */
  program(material: string): WebGLProgram | undefined {
    return this.#own.materials.get(material)?.program;
  }

  /** Frees all that it made. */
  destroy(): void {
    this.#equipment?.destroy();
    this.#composed?.destroy();
  }

  // It is not made sooner, since a renderer may be made before the engine has loaded.
  get #own(): Equipment {
    if (this.#equipment?.losses !== lossesOf(this.#gl)) {
      const made = (this.#equipment = new Equipment(this.#gl));
      this.#materials.forEach((glsl, name) => made.materials.set(name, makeMarkProgram(this.#gl, glsl)));
    }
    return this.#equipment;
  }

  #draw(what: DrawList | Blur, slice: Slice, given: Float32List | undefined): void {
    const gl = this.#gl;
    if (gl.isContextLost()) {
      const remedy = "call preventDefault() on its webglcontextlost event, so that the browser restores it";
      this.#warn(what, "unsupported", `nothing is drawn while the WebGL context is lost: ${remedy}`);
      return;
    }
    const { textures } = this.#own;
    const { width, height } = what instanceof Blur ? what.picture() : what;
    const toClip = given ?? [2 / width, 0, 0, 0, 0, -2 / height, 0, 0, 0, 0, 1, 0, -1, 1, 0, 1];
    gl.enable(gl.BLEND);
    gl.disable(gl.DEPTH_TEST);
    gl.disable(gl.CULL_FACE);
    gl.activeTexture(gl.TEXTURE0);
    try {
      if (what instanceof Blur) {
        this.#drawBlur(what, toClip);
      } else {
        const isOpaque = !this.#hasAlpha && !gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING);
        this.#drawList((this.#composed ??= new DrawList()).compose(what, { slice, isOpaque }), toClip);
      }
    } finally {
      gl.bindSampler(0, null);
      gl.bindVertexArray(null);
      textures.sweep();
    }
  }

  #warn({ log = toConsole }: DrawList | Blur, problem: Problem, message: string): void {
    if (!this.#told.has(message)) {
      this.#told.add(message);
      log({ problem, isWarning: true, text: message, message, key: "", file: "", line: 0, column: 0 });
    }
  }

  // Whether an image of that size can be uploaded.
  #fits(what: DrawList | Blur, { width, height }: Size): boolean {
    const { largest } = this.#own.textures;
    if (Math.max(width, height) > largest) {
      const remedy = what instanceof Blur ? "blur a smaller view" : "use fewer or smaller frames";
      this.#warn(what, "too_large", `WebGL could not draw: an image is over ${largest} pixels a side, so ${remedy}`);
      return false;
    }
    return true;
  }

  #drawList(list: DrawList, toClip: Float32List): void {
    for (let index = 0, call; (call = list.gpuMarks(index)); ++index) {
      this.#gl.bindSampler(0, this.#own.samplers[call.filter]);
      if (call.distorts) {
        this.#distort(list, index, toClip);
      } else if (call.sprite?.texture !== 0 || this.#fits(list, call.sprite)) {
        const isStraight = this.#own.textures.bind(call.sprite);
        this.#drawMarks(call, toClip, !isStraight ? 0 : call.filter === "nearest" ? 1 : 2);
      }
    }
  }

  #drawBlur(blur: Blur, toClip: Float32List): void {
    const { data, width, region, blend } = blur.picture();
    if (region.width * region.height === 0 || !this.#fits(blur, region)) {
      return;
    }
    this.#own.textures.bindBlur(data, width, region);
    this.#gl.bindSampler(0, this.#own.samplers.nearest);
    const call = { blend, origin: { x: nudge, y: nudge }, zoom: 1, count: 1, marks: pixelShowing(region) };
    this.#drawMarks(call, stretchedOver(region, toClip), 0);
  }

  #use(it: Program, layout: keyof Equipment["layouts"], toClip: Float32List): void {
    this.#gl.useProgram(it.program);
    this.#gl.bindVertexArray(this.#own.layouts[layout]);
    this.#gl.uniformMatrix4fv(it.to_clip, false, toClip);
  }

  #fill(buffer: keyof Equipment["buffers"], data: ArrayBufferView): void {
    this.#gl.bindBuffer(this.#gl.ARRAY_BUFFER, this.#own.buffers[buffer]);
    this.#gl.bufferData(this.#gl.ARRAY_BUFFER, data, this.#gl.STREAM_DRAW);
  }

  #drawMarks(
    call: Pick<GpuMarks, "blend" | "origin" | "zoom" | "count" | "marks"> & Partial<GpuMarks>,
    toClip: Float32List,
    alpha: number,
  ): void {
    const gl = this.#gl;
    const material = call.material === undefined ? undefined : this.#own.materials.get(call.material);
    const it = material ?? this.#own.plain;
    this.#use(it, material ? "material" : "plain", toClip);
    gl.uniform3f(it.placement, call.origin.x, call.origin.y, call.zoom);
    gl.uniform1i(it.alpha, alpha);
    const [equation, source, kept, sourceAlpha, keptAlpha] = blends[call.blend];
    gl.blendEquation(gl[equation]);
    gl.blendFuncSeparate(gl[source], gl[kept], gl[sourceAlpha], gl[keptAlpha]);
    this.#fill("marks", call.marks);
    if (material && call.values) {
      this.#fill("values", call.values);
    }
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, call.count);
  }

  #distort(list: DrawList, call: number, toClip: Float32List): void {
    const gl = this.#gl;
    const rectangles = list.triangles(call);
    if (!rectangles || !this.#own.textures.bindBackdrop()) {
      return;
    }
    this.#use(this.#own.distorting, "distortion", toClip);
    gl.uniform2f(this.#own.distorting.view, list.width, list.height);
    this.#fill("marks", rectangles.vertices);
    gl.disable(gl.BLEND);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, rectangles.indices.length / 6);
    gl.enable(gl.BLEND);
  }
}
