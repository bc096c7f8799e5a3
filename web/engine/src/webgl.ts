import { Blur } from "./blur.js";
import { toConsole } from "./calls.js";
import type { Size } from "./color.js";
import type { Batch, Blend, DrawList, Material } from "./draw-list.js";
import type { Texture } from "./effect.js";
import type { Problem } from "./errors.js";
import { describeTexture } from "./game-textures.js";
import { makeProgram, quadShader, triangleShader, type Program } from "./shaders.js";
import { Textures } from "./textures.js";

// As quad_nudge in draw_list.hpp: it puts an edge on the same side of a pixel's centre as a Canvas does.
const nudge = 0.007;

const blends = {
  normal: ["FUNC_ADD", "ONE", "ONE_MINUS_SRC_ALPHA", "ONE", "ONE_MINUS_SRC_ALPHA"],
  add: ["FUNC_ADD", "ONE", "ONE", "ONE", "ONE"],
  multiply: ["FUNC_ADD", "DST_COLOR", "ONE_MINUS_SRC_ALPHA", "ZERO", "ONE"],
  screen: ["FUNC_ADD", "ONE", "ONE_MINUS_SRC_COLOR", "ONE", "ONE_MINUS_SRC_ALPHA"],
  subtract: ["FUNC_REVERSE_SUBTRACT", "ONE", "ONE", "ZERO", "ONE"],
} as const satisfies Record<Blend, unknown>;

// A pixel is a quad too, if it covers whole target pixels. If not, only its triangles are rounded as on a Canvas.
function suitsInstancing({ kind, zoom, origin }: Batch): boolean {
  return kind === "quads" || (kind === "pixels" && [zoom, origin.x, origin.y].every(Number.isInteger));
}

function framesOfMarks(batch: Batch, frames: Int32Array): Uint16Array {
  const regions = new Uint16Array(4 * batch.count);
  for (let i = 0; i < regions.length; ++i) {
    regions[i] = frames[4 * (batch.frame[i >> 2] ?? 0) + (i & 3)] ?? 0;
  }
  return regions;
}

// All that a renderer keeps in its context.
function equip(gl: WebGL2RenderingContext) {
  const sampler = (filter: GLenum) => {
    const made = gl.createSampler();
    gl.samplerParameteri(made, gl.TEXTURE_MIN_FILTER, filter);
    gl.samplerParameteri(made, gl.TEXTURE_MAG_FILTER, filter);
    return made;
  };
  return {
    losses: lossesOf(gl),
    quads: makeProgram(gl, quadShader),
    triangles: makeProgram(gl, triangleShader),
    buffers: Array.from({ length: 7 }, () => gl.createBuffer()), // One for each attribute, and the indices.
    samplers: { nearest: sampler(gl.NEAREST), linear: sampler(gl.LINEAR) },
    textures: new Textures(gl),
  };
}

const losses = new WeakMap<WebGL2RenderingContext, number>();

// How often a context has been lost. It has one listener, which keeps no renderer alive.
function lossesOf(gl: WebGL2RenderingContext): number {
  if (!losses.has(gl)) {
    losses.set(gl, 0);
    gl.canvas.addEventListener("webglcontextlost", () => losses.set(gl, lossesOf(gl) + 1));
  }
  return losses.get(gl) ?? 0;
}

/**
 * Draws with WebGL 2, into the bound framebuffer and its viewport. It leaves the program, blending and bindings
 * changed, so call `resetState()` afterwards if PixiJS or three.js shares the context. If that is lost and restored, it
 * carries on. Of each reason why it cannot draw something, it tells the `log` of the list's world once.
 */
export class WebGlRenderer {
  readonly #gl: WebGL2RenderingContext;
  readonly #told = new Set<string>();
  #own: ReturnType<typeof equip>;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#own = equip(gl);
  }

  /**
   * One of the game's own, for an effect's `textures`. Its first row is drawn at the top. Fill it before the effect is
   * loaded: that is when it is read back for a Canvas or a Blur.
   */
  texture(texture: WebGLTexture, width: number, height: number, premultiplied = false): Texture {
    return describeTexture(this.#gl, texture, { width, height, premultiplied });
  }

  /**
   * Draws a list, or the latest picture of a blur, so that its view fills the viewport.
   * @param toClip Your own matrix from the view's pixels to clip space, column by column.
   */
  draw(what: DrawList | Blur, toClip?: Float32List): void {
    const gl = this.#gl;
    if (gl.isContextLost()) {
      const remedy = "call preventDefault() on its webglcontextlost event, so that the browser restores it";
      this.#warn(what, "unsupported", `nothing is drawn while the WebGL context is lost: ${remedy}`);
      return;
    }
    if (this.#own.losses !== lossesOf(gl)) {
      this.#own = equip(gl);
    }
    const { width, height } = what instanceof Blur ? what.picture() : what;
    for (const it of [this.#own.quads, this.#own.triangles]) {
      gl.useProgram(it.program);
      gl.uniformMatrix4fv(
        it.toClip,
        false,
        toClip ?? [2 / width, 0, 0, 0, 0, -2 / height, 0, 0, 0, 0, 1, 0, -1, 1, 0, 1],
      );
    }
    gl.enable(gl.BLEND);
    gl.disable(gl.DEPTH_TEST);
    gl.disable(gl.CULL_FACE);
    gl.activeTexture(gl.TEXTURE0);
    try {
      if (what instanceof Blur) {
        this.#drawBlur(what);
      } else {
        this.#drawList(what);
      }
    } finally {
      gl.bindSampler(0, null);
      gl.bindVertexArray(null);
      this.#own.textures.sweep();
    }
  }

  /** Frees all that it made. */
  destroy(): void {
    const gl = this.#gl;
    for (const it of [this.#own.quads, this.#own.triangles]) {
      gl.deleteProgram(it.program);
      gl.deleteVertexArray(it.layout);
    }
    this.#own.buffers.forEach((it) => gl.deleteBuffer(it));
    Object.values(this.#own.samplers).forEach((it) => gl.deleteSampler(it));
    this.#own.textures.sweep(0);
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

  #drawList(list: DrawList): void {
    const calls: number[] = [];
    const needTriangles = new Set<number>();
    for (let batch; (batch = list.batch(calls.length)); calls.push(batch.call)) {
      if (!suitsInstancing(batch)) {
        needTriangles.add(batch.call);
      }
    }
    calls.forEach((call, index) => {
      const batch = needTriangles.has(call) ? undefined : list.batch(index);
      const triangles = batch || calls[index - 1] === call ? undefined : list.triangles(call);
      const sprite = (batch ?? triangles)?.sprite;
      if (sprite?.texture === 0 && !this.#fits(list, sprite)) {
        return;
      }
      if (batch) {
        this.#use(this.#own.quads, batch, this.#own.textures.bind(batch.sprite));
        this.#drawQuads(batch);
      } else if (triangles) {
        this.#use(this.#own.triangles, triangles, this.#own.textures.bind(triangles.sprite));
        this.#drawTriangles(triangles.vertices, triangles.indices);
      }
    });
  }

  #drawBlur(blur: Blur): void {
    const { data, width, region, blend } = blur.picture();
    if (region.width * region.height === 0 || !this.#fits(blur, region)) {
      return;
    }
    const corners = new Float32Array(20);
    new Uint8Array(corners.buffer).fill(255); // White.
    for (let corner = 0; corner < 4; ++corner) {
      const [u, v] = [corner & 1, corner >> 1];
      corners.set([region.x + u * region.width, region.y + v * region.height, u, v], 5 * corner);
    }
    this.#own.textures.bindBlur(data, width, region);
    this.#use(this.#own.triangles, { blend, filter: "nearest" }, false);
    this.#drawTriangles(corners, Uint32Array.of(0, 1, 2, 2, 1, 3));
  }

  #use(it: Program, { blend, filter }: Omit<Material, "sprite">, isStraight: boolean): void {
    const gl = this.#gl;
    const [equation, source, kept, sourceAlpha, keptAlpha] = blends[blend];
    gl.useProgram(it.program);
    gl.bindVertexArray(it.layout);
    gl.uniform1i(it.isStraight, Number(isStraight));
    gl.bindSampler(0, this.#own.samplers[filter]);
    gl.blendEquation(gl[equation]);
    gl.blendFuncSeparate(gl[source], gl[kept], gl[sourceAlpha], gl[keptAlpha]);
  }

  #fill(target: GLenum, buffer: number, data: ArrayBufferView): void {
    this.#gl.bindBuffer(target, this.#own.buffers[buffer] ?? null);
    this.#gl.bufferData(target, data, this.#gl.STREAM_DRAW);
  }

  #describe(attribute: number, size: number, type: GLenum, stride = 0, offset = 0): void {
    this.#gl.enableVertexAttribArray(attribute);
    this.#gl.vertexAttribPointer(attribute, size, type, type === this.#gl.UNSIGNED_BYTE, stride, offset);
  }

  // The columns go to the GPU as they are.
  #drawQuads(batch: Batch): void {
    const gl = this.#gl;
    const column = (attribute: number, data: ArrayBufferView, size: number, type: GLenum) => {
      this.#fill(gl.ARRAY_BUFFER, attribute, data);
      this.#describe(attribute, size, type);
      gl.vertexAttribDivisor(attribute, 1);
    };
    column(0, batch.x, 1, gl.FLOAT);
    column(1, batch.y, 1, gl.FLOAT);
    column(2, batch.color, 4, gl.UNSIGNED_BYTE);
    column(3, batch.extent, 2, gl.UNSIGNED_SHORT);
    column(4, batch.detail, 2, gl.UNSIGNED_SHORT);
    if (batch.sprite && batch.frame.length > 0) {
      column(5, framesOfMarks(batch, batch.sprite.frames), 4, gl.UNSIGNED_SHORT);
    } else {
      gl.disableVertexAttribArray(5);
      gl.vertexAttrib4fv(5, Array.from(batch.sprite?.frames.subarray(0, 4) ?? [0, 0, 1, 1]));
    }
    gl.uniform3f(this.#own.quads.placement, batch.origin.x - nudge, batch.origin.y - nudge, batch.zoom);
    gl.uniform1i(this.#own.quads.arePixels, Number(batch.kind === "pixels"));
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, batch.count);
  }

  #drawTriangles(vertices: ArrayBufferView, indices: Uint32Array): void {
    const gl = this.#gl;
    this.#fill(gl.ARRAY_BUFFER, 0, vertices);
    this.#fill(gl.ELEMENT_ARRAY_BUFFER, 6, indices);
    this.#describe(0, 4, gl.FLOAT, 20);
    this.#describe(1, 4, gl.UNSIGNED_BYTE, 20, 16);
    gl.drawElements(gl.TRIANGLES, indices.length, gl.UNSIGNED_INT, 0);
  }
}
