// All that a WebGlRenderer keeps in its context.
import { instancingOf, isWebGl2, lossesOf, type Gl, type Instancing } from "./gl.js";
import { makeDistortionProgram, makeMarkProgram, type Program } from "./shaders.js";
import { Textures } from "./textures.js";

const markBytes = 28;
const vertexBytes = 20;

// The attributes that gpu_marks.hpp's shaders take, in order. Each is a buffer, a size, a type, a stride and an offset.
type Attribute = readonly [WebGLBuffer, number, GLenum, number, number];

function makeLayout(gl: Gl, it: Instancing, corners: WebGLBuffer, attributes: readonly Attribute[]) {
  const layout = it.createVertexArray();
  it.bindVertexArray(layout);
  // WebGL 1 has no gl_VertexID, and some of its drivers want that attribute to be the first.
  const all: readonly Attribute[] = isWebGl2(gl) ? attributes : [[corners, 1, gl.FLOAT, 4, 0], ...attributes];
  all.forEach(([buffer, size, type, stride, offset], index) => {
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.enableVertexAttribArray(index);
    gl.vertexAttribPointer(index, size, type, type === gl.UNSIGNED_BYTE, stride, offset);
    it.vertexAttribDivisor(index, buffer === corners ? 0 : 1);
  });
  it.bindVertexArray(null);
  return layout;
}

function makeSampler(gl: WebGL2RenderingContext, filter: GLenum): WebGLSampler {
  const made = gl.createSampler();
  gl.samplerParameteri(made, gl.TEXTURE_MIN_FILTER, filter);
  gl.samplerParameteri(made, gl.TEXTURE_MAG_FILTER, filter);
  return made;
}

export class Equipment {
  readonly losses: number;
  readonly instancing: Instancing;
  readonly plain: Program;
  readonly distorting: Program;
  readonly materials = new Map<string, Program>();
  readonly buffers: Record<"marks" | "values" | "corners", WebGLBuffer>;
  readonly layouts: Record<"plain" | "material" | "distortion", WebGLVertexArrayObject>;
  /** WebGL 1 has none. */
  readonly samplers: Partial<Record<"nearest" | "linear", WebGLSampler>>;
  readonly textures: Textures;

  constructor(private readonly gl: Gl) {
    this.losses = lossesOf(gl);
    this.instancing = instancingOf(gl);
    this.plain = makeMarkProgram(gl);
    this.distorting = makeDistortionProgram(gl);
    this.textures = new Textures(gl);
    this.samplers = isWebGl2(gl) ? { nearest: makeSampler(gl, gl.NEAREST), linear: makeSampler(gl, gl.LINEAR) } : {};
    this.buffers = { marks: gl.createBuffer(), values: gl.createBuffer(), corners: gl.createBuffer() };
    const { marks, values, corners } = this.buffers;
    gl.bindBuffer(gl.ARRAY_BUFFER, corners);
    gl.bufferData(gl.ARRAY_BUFFER, Float32Array.of(0, 1, 2, 3), gl.STATIC_DRAW);
    const layoutOf = (attributes: readonly Attribute[]) => makeLayout(gl, this.instancing, corners, attributes);
    const partsOf = (start: number): Attribute[] => [
      [marks, 2, gl.FLOAT, markBytes, start],
      [marks, 4, gl.UNSIGNED_BYTE, markBytes, start + 8],
      [marks, 4, gl.UNSIGNED_SHORT, markBytes, start + 12],
      [marks, 4, gl.UNSIGNED_SHORT, markBytes, start + 20],
      [marks, 2, gl.FLOAT, markBytes, start + 20],
    ];
    const ofMarks = [...partsOf(markBytes), ...partsOf(0).filter((_, index) => index !== 3)];
    this.layouts = {
      plain: layoutOf(ofMarks),
      material: layoutOf([...ofMarks, [values, 4, gl.FLOAT, 16, 16], [values, 4, gl.FLOAT, 16, 0]]),
      distortion: layoutOf([0, 1, 2, 3].map((it) => [marks, 4, gl.FLOAT, 4 * vertexBytes, it * vertexBytes])),
    };
  }

  destroy(): void {
    const { gl } = this;
    if (this.losses !== lossesOf(gl)) {
      return; // All went with the context.
    }
    [this.plain, this.distorting, ...this.materials.values()].forEach((it) => gl.deleteProgram(it.program));
    Object.values(this.layouts).forEach((it) => this.instancing.deleteVertexArray(it));
    Object.values(this.buffers).forEach((it) => gl.deleteBuffer(it));
    Object.values(this.samplers).forEach((it) => isWebGl2(gl) && gl.deleteSampler(it));
    this.textures.sweep(0);
  }
}
