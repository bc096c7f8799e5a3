// The programs of WebGlRenderer. Their text is the engine's, which the OpenGL adapter draws with too.
import { motes_gpu_shader } from "./abi.js";
import { isWebGl2, type Gl } from "./gl.js";
import { readText } from "./memory.js";
import { c } from "./runtime.js";

const precision = "precision highp float;\nprecision highp int;\nprecision highp sampler2D;\n";
const uniformNames = ["to_clip", "placement", "filter", "is_straight", "is_bottom_up", "fade", "size", "view"] as const;

export type Program = { program: WebGLProgram } & Record<(typeof uniformNames)[number], WebGLUniformLocation | null>;

function sourceOf(name: (typeof motes_gpu_shader)[number]): string {
  return readText(c.motes_gpu_shader_source(motes_gpu_shader.indexOf(name)));
}

function makeProgram(gl: Gl, vertex: string, fragment: string): Program {
  const program = gl.createProgram();
  let log = "";
  for (const source of [vertex, fragment]) {
    const shader = gl.createShader(source === vertex ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
    if (shader) {
      gl.shaderSource(shader, `#version ${isWebGl2(gl) ? "300 es" : "100"}\n${precision}${source}`);
      gl.compileShader(shader);
      log += gl.getShaderInfoLog(shader) ?? "";
      gl.attachShader(program, shader);
      gl.deleteShader(shader);
    }
  }
  if (!isWebGl2(gl)) {
    gl.bindAttribLocation(program, 0, "motes_vertex");
    for (const [, at, name = ""] of vertex.matchAll(/^MOTES_IN\((\d+)\) \w+ (\w+);/gm)) {
      gl.bindAttribLocation(program, Number(at) + 1, name);
    }
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    log += gl.getProgramInfoLog(program) ?? "";
    gl.deleteProgram(program);
    throw new Error(`WebGL refused the shaders of motes: ${log}`);
  }
  const uniforms = Object.fromEntries(uniformNames.map((it) => [it, gl.getUniformLocation(program, `motes_${it}`)]));
  return { program, ...uniforms } as Program;
}

/** In an error, the lines of `material` count from its own start. */
export function makeMarkProgram(gl: Gl, material = sourceOf("plain_material")): Program {
  return makeProgram(gl, sourceOf("mark_vertex"), `${sourceOf("mark_fragment")}#line 1\n${material}`);
}

export function makeDistortionProgram(gl: Gl): Program {
  return makeProgram(gl, sourceOf("distortion_vertex"), sourceOf("distortion_fragment"));
}
