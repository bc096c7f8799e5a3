// What WebGL 1 has as extensions, and WebGL 2 as its own.
export type Gl = WebGL2RenderingContext | WebGLRenderingContext;

export const isWebGl2 = (gl: Gl): gl is WebGL2RenderingContext => "createSampler" in gl;

export type Instancing = Pick<
  WebGL2RenderingContext,
  "createVertexArray" | "bindVertexArray" | "deleteVertexArray" | "vertexAttribDivisor" | "drawArraysInstanced"
>;

/** It lasts until the context is lost. */
export function instancingOf(gl: Gl): Instancing {
  if (isWebGl2(gl)) {
    return gl;
  }
  const [arrays, instances] = [gl.getExtension("OES_vertex_array_object"), gl.getExtension("ANGLE_instanced_arrays")];
  if (!arrays || !instances) {
    throw new Error("motes needs WebGL 2, or WebGL 1 with OES_vertex_array_object and ANGLE_instanced_arrays");
  }
  return {
    createVertexArray: () => arrays.createVertexArrayOES(),
    bindVertexArray: (it) => arrays.bindVertexArrayOES(it),
    deleteVertexArray: (it) => arrays.deleteVertexArrayOES(it),
    vertexAttribDivisor: (index, divisor) => instances.vertexAttribDivisorANGLE(index, divisor),
    drawArraysInstanced: (...it) => instances.drawArraysInstancedANGLE(...it),
  };
}

const losses = new WeakMap<Gl, number>();

/** How often a context has been lost. It has one listener, which keeps no renderer alive. */
export function lossesOf(gl: Gl): number {
  if (!losses.has(gl)) {
    losses.set(gl, 0);
    gl.canvas.addEventListener("webglcontextlost", () => losses.set(gl, lossesOf(gl) + 1));
  }
  return losses.get(gl) ?? 0;
}
