// Turns the calls of one list into those of WebGL. It sets only what differs from the call before.
import type { BlurPicture } from "./blur.js";
import type { Region, Size } from "./color.js";
import type { Blend, DrawList, GpuMarks, Material, Picture } from "./draw-list.js";
import type { Equipment } from "./equipment.js";
import type { Problem } from "./errors.js";
import { textureOf } from "./game-textures.js";
import { isWebGl2, type Gl } from "./gl.js";
import type { Program } from "./shaders.js";

/** How a texture that has just been bound holds its picture. */
export interface Bound extends Size {
  isBottomUp?: boolean;
}

export interface Style {
  /** From the view's pixels to clip space. */
  toClip: Float32List;
  /** Premultiplied. It multiplies all that is drawn. */
  fade?: Float32List;
  /** Draw with the blending that is set, whatever each call asks for. */
  keepsBlend?: boolean;
  /** Binds a texture of PixiJS's or Phaser's to unit 0. Undefined if it has been destroyed. */
  bindHostTexture?: (texture: object) => Bound | undefined;
  /** Hears why something is left out. */
  warn: (problem: Problem, message: string) => void;
}

// As quad_nudge in draw_list.hpp: it puts an edge on the same side of a pixel's centre as a Canvas does.
const nudge = 0.007;

const blends = {
  normal: ["FUNC_ADD", "ONE", "ONE_MINUS_SRC_ALPHA", "ONE", "ONE_MINUS_SRC_ALPHA"],
  add: ["FUNC_ADD", "ONE", "ONE", "ONE", "ONE"],
  multiply: ["FUNC_ADD", "DST_COLOR", "ONE_MINUS_SRC_ALPHA", "ZERO", "ONE"],
  screen: ["FUNC_ADD", "ONE", "ONE_MINUS_SRC_COLOR", "ONE", "ONE_MINUS_SRC_ALPHA"],
  subtract: ["FUNC_REVERSE_SUBTRACT", "ONE", "ONE", "ZERO", "ONE"],
} as const satisfies Record<Blend, unknown>;

// The values of the shader's motes_filter.
const filters = { sampler: 0, nearest: 1, linear: 2 };

// A matrix that stretches one pixel over a region of the view. A blur's picture may be larger than any mark.
function stretchedOver({ x, y, width, height }: Region, toClip: Float32List): number[] {
  const at = (column: number, row: number) => toClip[4 * column + (row % 4)] ?? 0;
  return Array.from(toClip, (cell, i) =>
    i < 8 ? cell * (i < 4 ? width : height) : i < 12 ? cell : cell + at(0, i) * x + at(1, i) * y,
  );
}

// That pixel, after the mark that comes before every call's first.
function pixelShowing({ x, y, width, height }: Region): Uint8Array {
  const marks = new Uint8Array(56);
  new Float32Array(marks.buffer, 28).set([0.5, 0.5]);
  new Uint16Array(marks.buffer, 36).set([0xffff, 0xffff, 16, 16, 0, 0, x, y, width, height]);
  return marks;
}

/** Make one for each draw, and `finish` it. */
export class DrawCalls {
  #program: Program | undefined;
  #blend: Blend | undefined;
  #filter: Material["filter"] | undefined;
  /** What the program was last told of its texture. */
  #reading = -1;

  constructor(
    private readonly gl: Gl,
    private readonly own: Equipment,
    private style: Style,
  ) {
    gl.enable(gl.BLEND);
    gl.disable(gl.DEPTH_TEST);
    gl.disable(gl.CULL_FACE);
    gl.activeTexture(gl.TEXTURE0);
  }

  /** It must have been composed. */
  drawList(list: DrawList): void {
    for (let index = 0, call; (call = list.gpuMarks(index)); ++index) {
      this.#setFilter(call.filter);
      if (call.distorts) {
        this.#distort(list, index);
        continue;
      }
      const material = call.material === undefined ? undefined : this.own.materials.get(call.material);
      const program = this.#use(material ?? this.own.plain, material ? "material" : "plain", call);
      if (this.#bind(program, call)) {
        if (material && call.values) {
          this.#fill("values", call.values);
        }
        this.#drawMarks(call);
      }
    }
  }

  drawBlur({ data, width, region, blend }: BlurPicture): void {
    const { x, y, height } = region;
    if (region.width * height === 0 || !this.#fits({ width, height }, "blur a smaller view")) {
      return;
    }
    this.own.textures.bindPicture({ width, height, data: data.subarray(4 * width * y, 4 * width * (y + height)) });
    this.style = { ...this.style, toClip: stretchedOver(region, this.style.toClip) };
    this.#setFilter("nearest");
    const program = this.#use(this.own.plain, "plain", { origin: { x: nudge, y: nudge }, zoom: 1 });
    this.#read(program, { width, height }, filters.nearest, false);
    this.#drawMarks({ blend, count: 1, marks: pixelShowing({ x, y: 0, width: region.width, height }) });
  }

  /** Leaves no sampler or vertex array bound, and the usual blending for premultiplied alpha. */
  finish(): void {
    this.#setBlend("normal");
    this.#setFilter(undefined);
    this.own.instancing.bindVertexArray(null);
  }

  #fits({ width, height }: Size, remedy: string): boolean {
    const { largest } = this.own.textures;
    if (Math.max(width, height) > largest) {
      this.style.warn("too_large", `WebGL could not draw: an image is over ${largest} pixels a side, so ${remedy}`);
      return false;
    }
    return true;
  }

  #use(it: Program, layout: keyof Equipment["layouts"], placement?: Pick<GpuMarks, "origin" | "zoom">): Program {
    if (it !== this.#program) {
      const { gl } = this;
      gl.useProgram(it.program);
      this.own.instancing.bindVertexArray(this.own.layouts[layout]);
      gl.uniformMatrix4fv(it.to_clip, false, this.style.toClip);
      gl.uniform4fv(it.fade, this.style.fade ?? [1, 1, 1, 1]);
      if (placement) {
        gl.uniform3f(it.placement, placement.origin.x, placement.origin.y, placement.zoom);
      }
      this.#program = it;
      this.#reading = -1;
    }
    return it;
  }

  // Returns false if the call cannot be drawn.
  #bind(program: Program, { sprite, filter }: GpuMarks): boolean {
    const hasSamplers = this.own.samplers.linear !== undefined;
    if (!sprite?.texture) {
      if (sprite && !this.#fits(sprite, "use fewer or smaller frames")) {
        return false;
      }
      const isSampled = hasSamplers || filter === "linear";
      this.#read(program, this.own.textures.bind(sprite), isSampled ? filters.sampler : filters.nearest, false);
      return true;
    }
    const bound = this.#bindLent(sprite);
    const isStraight = !sprite.textureIsPremultiplied;
    if (bound) {
      // Without a sampler, the shader filters, since the texture's own settings are the game's.
      this.#read(program, bound, hasSamplers && !isStraight ? filters.sampler : filters[filter], isStraight);
    }
    return bound !== undefined;
  }

  #bindLent(sprite: Picture): Bound | undefined {
    const lent = textureOf(sprite.texture);
    if (lent?.gl === this.gl && lent.losses === this.own.losses) {
      this.gl.bindTexture(this.gl.TEXTURE_2D, lent.texture);
      return lent;
    }
    const bound = lent && !lent.gl ? this.style.bindHostTexture?.(lent.texture) : undefined;
    if (!bound) {
      const cause = lent?.gl
        ? "went with a lost context, or is another context's: give its successor to replaceTexture()"
        : "has been destroyed, or is not one that this renderer was given";
      this.style.warn("bad_image", `a sprite is left out, since its texture ${cause}`);
    }
    return bound;
  }

  #read(program: Program, { width, height, isBottomUp = false }: Bound, filter: number, isStraight: boolean): void {
    const { gl } = this;
    const reading = filter + 4 * Number(isStraight) + 8 * Number(isBottomUp);
    if (reading !== this.#reading) {
      this.#reading = reading;
      gl.uniform1i(program.filter, filter);
      gl.uniform1i(program.is_straight, Number(isStraight));
      gl.uniform1i(program.is_bottom_up, Number(isBottomUp));
    }
    if (program.size) {
      gl.uniform2f(program.size, width, height);
    }
  }

  #setFilter(filter: Material["filter"] | undefined): void {
    const { gl } = this;
    if (filter !== this.#filter && isWebGl2(gl)) {
      gl.bindSampler(0, (filter && this.own.samplers[filter]) ?? null);
    }
    this.#filter = filter;
  }

  #setBlend(blend: Blend): void {
    const { gl } = this;
    if (blend !== this.#blend && !this.style.keepsBlend) {
      const [equation, source, kept, sourceAlpha, keptAlpha] = blends[blend];
      if (!this.#blend || equation !== blends[this.#blend][0]) {
        gl.blendEquation(gl[equation]);
      }
      gl.blendFuncSeparate(gl[source], gl[kept], gl[sourceAlpha], gl[keptAlpha]);
      this.#blend = blend;
    }
  }

  #fill(buffer: keyof Equipment["buffers"], data: ArrayBufferView): void {
    this.gl.bindBuffer(this.gl.ARRAY_BUFFER, this.own.buffers[buffer]);
    this.gl.bufferData(this.gl.ARRAY_BUFFER, data, this.gl.STREAM_DRAW);
  }

  #drawMarks({ blend, marks, count }: Pick<GpuMarks, "blend" | "marks" | "count">): void {
    this.#setBlend(blend);
    this.#fill("marks", marks);
    this.own.instancing.drawArraysInstanced(this.gl.TRIANGLE_STRIP, 0, 4, count);
  }

  #distort(list: DrawList, call: number): void {
    const { gl } = this;
    const rectangles = list.triangles(call);
    const backdrop = rectangles && this.own.textures.bindBackdrop();
    if (!backdrop) {
      this.style.warn("unsupported", "a distortion is left out, since WebGL cannot copy an antialiased framebuffer");
      return;
    }
    const program = this.#use(this.own.distorting, "distortion");
    gl.uniform2f(program.view, list.width, list.height);
    if (!isWebGl2(gl)) {
      gl.uniform2f(program.size, backdrop.width, backdrop.height);
      const filter = rectangles.filter === "linear" ? gl.LINEAR : gl.NEAREST;
      [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER].forEach((it) => gl.texParameteri(gl.TEXTURE_2D, it, filter));
    }
    this.#fill("marks", rectangles.vertices);
    gl.disable(gl.BLEND);
    this.own.instancing.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, rectangles.indices.length / 6);
    gl.enable(gl.BLEND);
  }
}
