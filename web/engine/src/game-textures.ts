// The game's own WebGL textures: their handles in the engine, and their pixels, which a Canvas and a Blur need.
import type { Pixels } from "./color.js";
import type { Texture } from "./effect.js";

// None of this keeps a texture alive. Its Texture does that, and so does the Loan of each effect that has it.
const byHandle = new Map<number, WeakRef<WebGLTexture>>();
const contexts = new WeakMap<WebGLTexture, WebGL2RenderingContext>();
const forgotten = new FinalizationRegistry<number>((handle) => byHandle.delete(handle));
const source = Symbol("WebGLTexture");
let lastHandle = 0;

// A larger one would cost every load more than 200 MB for a moment.
const mostPixels = 4096 * 4096;

type Described = Texture & { [source]?: WebGLTexture };

/** No handle is ever given to a second texture. */
export function describeTexture(
  gl: WebGL2RenderingContext,
  texture: WebGLTexture,
  shape: Omit<Texture, "handle">,
): Texture {
  const described: Described = { ...shape, handle: ++lastHandle, [source]: texture };
  contexts.set(texture, gl);
  byHandle.set(described.handle, new WeakRef(texture));
  forgotten.register(texture, described.handle);
  return described;
}

/** With `gl`, only one of that context's. */
export function textureOf(handle: number, gl?: WebGL2RenderingContext): WebGLTexture | undefined {
  const texture = byHandle.get(handle)?.deref();
  return texture && (!gl || contexts.get(texture) === gl) ? texture : undefined;
}

// Leaves all of the context's state as it was. What it cannot read stays clear.
function readInto({ width, height, data }: Pixels, gl: WebGL2RenderingContext, texture: WebGLTexture): void {
  const { READ_FRAMEBUFFER: target, COLOR_ATTACHMENT0: attachment } = gl;
  const settings = [gl.PACK_ALIGNMENT, gl.PACK_ROW_LENGTH, gl.PACK_SKIP_PIXELS, gl.PACK_SKIP_ROWS];
  const values = settings.map((it) => gl.getParameter(it) as number);
  const framebuffer = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
  const buffer = gl.getParameter(gl.PIXEL_PACK_BUFFER_BINDING) as WebGLBuffer | null;
  const own = gl.createFramebuffer();
  gl.bindFramebuffer(target, own);
  gl.framebufferTexture2D(target, attachment, gl.TEXTURE_2D, texture, 0);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  settings.forEach((it) => gl.pixelStorei(it, it === gl.PACK_ALIGNMENT ? 4 : 0));
  if (
    gl.checkFramebufferStatus(target) === gl.FRAMEBUFFER_COMPLETE &&
    gl.getFramebufferAttachmentParameter(target, attachment, gl.FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) ===
      gl.UNSIGNED_NORMALIZED
  ) {
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
  }
  settings.forEach((it, index) => gl.pixelStorei(it, values[index] ?? 0));
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
  gl.bindFramebuffer(target, framebuffer);
  gl.deleteFramebuffer(own);
}

/** In straight alpha. Undefined unless a WebGlRenderer described the texture, it can be read, and it shows something. */
export function pixelsOf({ width, height, premultiplied, [source]: texture }: Described): Pixels | undefined {
  const gl = texture && contexts.get(texture);
  const count = width * height;
  const isSound = [width, height].every((side) => Number.isInteger(side) && side > 0 && side <= 8192);
  if (!texture || !gl?.isTexture(texture) || !isSound || count > mostPixels) {
    return undefined;
  }
  const data = new Uint8ClampedArray(4 * count);
  readInto({ width, height, data }, gl, texture);
  let isClear = true;
  for (let first = 0; first < data.length && (isClear || premultiplied); first += 4) {
    const alpha = data[first + 3] ?? 0;
    isClear &&= alpha === 0;
    for (let i = first; premultiplied && alpha > 0 && i < first + 3; ++i) {
      data[i] = (255 * (data[i] ?? 0)) / alpha;
    }
  }
  return isClear ? undefined : { width, height, data };
}
