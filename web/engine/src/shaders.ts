// The two programs of WebGlRenderer: one expands quads from a batch's columns, and one draws triangles.
const start = "#version 300 es\nprecision highp float;\nprecision highp sampler2D;\n";

const vertexStart = `${start}
uniform mat4 toClip;
uniform sampler2D image;
out vec2 texel;
flat out vec4 texelLimits;
out vec4 tint;
`;

export const quadShader = `${vertexStart}
layout(location = 0) in float x;
layout(location = 1) in float y;
layout(location = 2) in vec4 color;
layout(location = 3) in vec2 extent; // In sixteenths of a pixel.
layout(location = 4) in vec2 detail; // The angle, and a word whose top bit means mirrored.
layout(location = 5) in vec4 frame;
uniform vec3 placement; // The origin and the zoom.
uniform bool arePixels;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  vec2 reach = (corner - 0.5) * extent / 16.0 * vec2(detail.y >= 32768.0 ? -1.0 : 1.0, 1.0);
  float angle = detail.x * (6.28318530718 / 65536.0);
  vec2 axis = vec2(cos(angle), sin(angle));
  vec2 offset = arePixels ? corner : reach.x * axis + reach.y * vec2(-axis.y, axis.x);
  gl_Position = toClip * vec4(placement.xy + (vec2(x, y) + offset) * placement.z, 0.0, 1.0);
  texel = frame.xy + corner * frame.zw;
  texelLimits = vec4(frame.xy + 0.5, frame.xy + frame.zw - 0.5); // Keeps an atlas from bleeding.
  tint = color;
}`;

export const triangleShader = `${vertexStart}
layout(location = 0) in vec4 vertex; // x, y, u and v.
layout(location = 1) in vec4 color;

void main() {
  vec2 size = vec2(textureSize(image, 0));
  gl_Position = toClip * vec4(vertex.xy, 0.0, 1.0);
  texel = vertex.zw * size;
  texelLimits = vec4(0.5, 0.5, size - 0.5);
  tint = color;
}`;

const fragmentShader = `${start}
uniform sampler2D image;
uniform bool isStraight;
in vec2 texel;
flat in vec4 texelLimits;
in vec4 tint;
out vec4 result;

void main() {
  vec4 found = texture(image, clamp(texel, texelLimits.xy, texelLimits.zw) / vec2(textureSize(image, 0)));
  result = tint * (isStraight ? vec4(found.rgb * found.a, found.a) : found);
}`;

const uniformNames = ["toClip", "placement", "arePixels", "isStraight"] as const;

export type Program = { program: WebGLProgram; layout: WebGLVertexArrayObject } & Record<
  (typeof uniformNames)[number],
  WebGLUniformLocation | null
>;

export function makeProgram(gl: WebGL2RenderingContext, vertexShader: string): Program {
  const program = gl.createProgram();
  for (const source of [vertexShader, fragmentShader]) {
    const shader = gl.createShader(source === fragmentShader ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER);
    if (shader) {
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      gl.deleteShader(shader);
    }
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    throw new Error(`WebGL refused the shaders of motes: ${gl.getProgramInfoLog(program) ?? ""}`);
  }
  const uniforms = Object.fromEntries(uniformNames.map((name) => [name, gl.getUniformLocation(program, name)]));
  return { program, layout: gl.createVertexArray(), ...uniforms } as Program;
}
