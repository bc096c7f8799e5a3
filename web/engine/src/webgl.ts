import { Blur } from "./blur.js";
import type { Batch, Blend, DrawList, Material } from "./draw-list.js";
import type { Texture } from "./effect.js";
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

/**
 * Draws with WebGL 2, into the bound framebuffer and its viewport. It leaves the program, blending and bindings
 * changed, so call `resetState()` afterwards if PixiJS or three.js shares the context. If that is lost, make a new one.
 */
export class WebGlRenderer {
  readonly #gl: WebGL2RenderingContext;
  readonly #quads: Program;
  readonly #triangles: Program;
  readonly #buffers: WebGLBuffer[];
  readonly #samplers: Record<Material["filter"], WebGLSampler>;
  readonly #textures: Textures;

  constructor(gl: WebGL2RenderingContext) {
    const sampler = (filter: GLenum) => {
      const made = gl.createSampler();
      gl.samplerParameteri(made, gl.TEXTURE_MIN_FILTER, filter);
      gl.samplerParameteri(made, gl.TEXTURE_MAG_FILTER, filter);
      return made;
    };
    this.#gl = gl;
    this.#quads = makeProgram(gl, quadShader);
    this.#triangles = makeProgram(gl, triangleShader);
    this.#buffers = Array.from({ length: 7 }, () => gl.createBuffer()); // One for each attribute, and the indices.
    this.#samplers = { nearest: sampler(gl.NEAREST), linear: sampler(gl.LINEAR) };
    this.#textures = new Textures(gl);
  }

  /** One of the game's own, for an effect's `textures`. Its first row is drawn at the top. */
  texture(texture: WebGLTexture, width: number, height: number, premultiplied = false): Texture {
    return { handle: this.#textures.add(texture), width, height, premultiplied };
  }

  /**
   * Draws a list, or the latest picture of a blur, so that its view fills the viewport.
   * @param toClip Your own matrix from the view's pixels to clip space, column by column.
   */
  draw(what: DrawList | Blur, toClip?: Float32List): void {
    const gl = this.#gl;
    const { width, height } = what instanceof Blur ? what.picture() : what;
    for (const it of [this.#quads, this.#triangles]) {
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
      this.#textures.sweep();
    }
  }

  /** Frees all that it made. */
  destroy(): void {
    const gl = this.#gl;
    for (const it of [this.#quads, this.#triangles]) {
      gl.deleteProgram(it.program);
      gl.deleteVertexArray(it.layout);
    }
    this.#buffers.forEach((it) => gl.deleteBuffer(it));
    Object.values(this.#samplers).forEach((it) => gl.deleteSampler(it));
    this.#textures.sweep(0);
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
      if (batch) {
        this.#use(this.#quads, batch, this.#textures.bind(batch.sprite));
        this.#drawQuads(batch);
      } else if (triangles) {
        this.#use(this.#triangles, triangles, this.#textures.bind(triangles.sprite));
        this.#drawTriangles(triangles.vertices, triangles.indices);
      }
    });
  }

  #drawBlur(blur: Blur): void {
    const { data, width, region, blend } = blur.picture();
    if (region.width * region.height === 0) {
      return;
    }
    const corners = new Float32Array(20);
    new Uint8Array(corners.buffer).fill(255); // White.
    for (let corner = 0; corner < 4; ++corner) {
      const [u, v] = [corner & 1, corner >> 1];
      corners.set([region.x + u * region.width, region.y + v * region.height, u, v], 5 * corner);
    }
    this.#textures.bindBlur(data, width, region);
    this.#use(this.#triangles, { blend, filter: "nearest" }, false);
    this.#drawTriangles(corners, Uint32Array.of(0, 1, 2, 2, 1, 3));
  }

  #use(it: Program, { blend, filter }: Omit<Material, "sprite">, isStraight: boolean): void {
    const gl = this.#gl;
    const [equation, source, kept, sourceAlpha, keptAlpha] = blends[blend];
    gl.useProgram(it.program);
    gl.bindVertexArray(it.layout);
    gl.uniform1i(it.isStraight, Number(isStraight));
    gl.bindSampler(0, this.#samplers[filter]);
    gl.blendEquation(gl[equation]);
    gl.blendFuncSeparate(gl[source], gl[kept], gl[sourceAlpha], gl[keptAlpha]);
  }

  #fill(target: GLenum, buffer: number, data: ArrayBufferView): void {
    this.#gl.bindBuffer(target, this.#buffers[buffer] ?? null);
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
    gl.uniform3f(this.#quads.placement, batch.origin.x - nudge, batch.origin.y - nudge, batch.zoom);
    gl.uniform1i(this.#quads.arePixels, Number(batch.kind === "pixels"));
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
