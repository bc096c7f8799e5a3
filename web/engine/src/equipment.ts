// All that a WebGlRenderer keeps in its context.
import { makeDistortionProgram, makeMarkProgram, type Program } from "./shaders.js";
import { Textures } from "./textures.js";

const markBytes = 28;
const vertexBytes = 20;

const losses = new WeakMap<WebGL2RenderingContext, number>();

/** How often a context has been lost. It has one listener, which keeps no renderer alive. */
export function lossesOf(gl: WebGL2RenderingContext): number {
  if (!losses.has(gl)) {
    losses.set(gl, 0);
    gl.canvas.addEventListener("webglcontextlost", () => losses.set(gl, lossesOf(gl) + 1));
  }
  return losses.get(gl) ?? 0;
}

// The attributes that gpu_marks.hpp's shaders take, in order. Each is a buffer, a size, a type, a stride and an offset.
type Attribute = readonly [WebGLBuffer, number, GLenum, number, number];

function makeLayout(gl: WebGL2RenderingContext, attributes: readonly Attribute[]): WebGLVertexArrayObject {
  const layout = gl.createVertexArray();
  gl.bindVertexArray(layout);
  attributes.forEach(([buffer, size, type, stride, offset], index) => {
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.enableVertexAttribArray(index);
    gl.vertexAttribPointer(index, size, type, type === gl.UNSIGNED_BYTE, stride, offset);
    gl.vertexAttribDivisor(index, 1);
  });
  gl.bindVertexArray(null);
  return layout;
}

export class Equipment {
  readonly losses: number;
  readonly plain: Program;
  readonly distorting: Program;
  readonly materials = new Map<string, Program>();
  readonly buffers: Record<"marks" | "values", WebGLBuffer>;
  readonly layouts: Record<"plain" | "material" | "distortion", WebGLVertexArrayObject>;
  readonly samplers: Record<"nearest" | "linear", WebGLSampler>;
  readonly textures: Textures;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.losses = lossesOf(gl);
    this.plain = makeMarkProgram(gl);
    this.distorting = makeDistortionProgram(gl);
    this.textures = new Textures(gl);
    const sampler = (filter: GLenum) => {
      const made = gl.createSampler();
      gl.samplerParameteri(made, gl.TEXTURE_MIN_FILTER, filter);
      gl.samplerParameteri(made, gl.TEXTURE_MAG_FILTER, filter);
      return made;
    };
    this.samplers = { nearest: sampler(gl.NEAREST), linear: sampler(gl.LINEAR) };
    const { marks, values } = (this.buffers = { marks: gl.createBuffer(), values: gl.createBuffer() });
    const partsOf = (start: number): Attribute[] => [
      [marks, 2, gl.FLOAT, markBytes, start],
      [marks, 4, gl.UNSIGNED_BYTE, markBytes, start + 8],
      [marks, 4, gl.UNSIGNED_SHORT, markBytes, start + 12],
      [marks, 4, gl.UNSIGNED_SHORT, markBytes, start + 20],
      [marks, 2, gl.FLOAT, markBytes, start + 20],
    ];
    const ofMarks = [...partsOf(markBytes), ...partsOf(0).filter((_, index) => index !== 3)];
    this.layouts = {
      plain: makeLayout(gl, ofMarks),
      material: makeLayout(gl, [...ofMarks, [values, 4, gl.FLOAT, 16, 16], [values, 4, gl.FLOAT, 16, 0]]),
      distortion: makeLayout(
        gl,
        [0, 1, 2, 3].map((it) => [marks, 4, gl.FLOAT, 4 * vertexBytes, it * vertexBytes]),
      ),
    };
  }

  destroy(): void {
    const { gl } = this;
    [this.plain, this.distorting, ...this.materials.values()].forEach((it) => gl.deleteProgram(it.program));
    Object.values(this.layouts).forEach((it) => gl.deleteVertexArray(it));
    Object.values(this.buffers).forEach((it) => gl.deleteBuffer(it));
    Object.values(this.samplers).forEach((it) => gl.deleteSampler(it));
    this.textures.sweep(0);
  }
}
