// The game's own WebGL textures: their handles in the engine, and their pixels, which a Canvas and a Blur need.
import type { Pixels, Size } from "./color.js";
import type { Texture } from "./effect.js";
import { isWebGl2, type Gl } from "./gl.js";

/** What a handle stands for: a WebGLTexture, or the object by which PixiJS or Phaser knows a texture of its own. */
export type Lent = (Size & { gl: Gl; losses: number; texture: WebGLTexture }) | { gl?: undefined; texture: object };

// None of this keeps a texture alive. Its Texture does that, and so does the Loan of each effect that has it.
const byHandle = new Map<number, WeakRef<Lent>>();
const forgotten = new FinalizationRegistry<number>((handle) => byHandle.delete(handle));
const source = Symbol("texture");
let lastHandle = 0;

// A larger one would cost every load more than 200 MB for a moment.
const mostPixels = 4096 * 4096;

type Described = Texture & { [source]?: Lent };

/** No handle is ever given out twice. */
export function describeTexture(lent: Lent, shape: Omit<Texture, "handle">): Texture {
  const described: Described = { ...shape, handle: ++lastHandle, [source]: lent };
  byHandle.set(described.handle, new WeakRef(lent));
  forgotten.register(lent, described.handle);
  return described;
}

export function textureOf(handle: number): Lent | undefined {
  return byHandle.get(handle)?.deref();
}

// Returns a function that puts those settings back.
function resetPacking(gl: Gl): () => void {
  const others = isWebGl2(gl) ? [gl.PACK_ROW_LENGTH, gl.PACK_SKIP_PIXELS, gl.PACK_SKIP_ROWS] : [];
  const settings = [gl.PACK_ALIGNMENT, ...others];
  const values = settings.map((it) => gl.getParameter(it) as number);
  const buffer = isWebGl2(gl) ? (gl.getParameter(gl.PIXEL_PACK_BUFFER_BINDING) as WebGLBuffer | null) : null;
  const bind = (it: WebGLBuffer | null) => isWebGl2(gl) && gl.bindBuffer(gl.PIXEL_PACK_BUFFER, it);
  bind(null);
  settings.forEach((it) => gl.pixelStorei(it, it === gl.PACK_ALIGNMENT ? 4 : 0));
  return () => {
    settings.forEach((it, index) => gl.pixelStorei(it, values[index] ?? 0));
    bind(buffer);
  };
}

// Leaves all of the context's state as it was. What it cannot read stays clear.
function readInto({ width, height, data }: Pixels, gl: Gl, texture: WebGLTexture): void {
  const [target, binding] = isWebGl2(gl)
    ? [gl.READ_FRAMEBUFFER, gl.READ_FRAMEBUFFER_BINDING]
    : [gl.FRAMEBUFFER, gl.FRAMEBUFFER_BINDING];
  const framebuffer = gl.getParameter(binding) as WebGLFramebuffer | null;
  const restorePacking = resetPacking(gl);
  const own = gl.createFramebuffer();
  gl.bindFramebuffer(target, own);
  gl.framebufferTexture2D(target, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  const isPlain = () =>
    !isWebGl2(gl) ||
    gl.getFramebufferAttachmentParameter(target, gl.COLOR_ATTACHMENT0, gl.FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) ===
      gl.UNSIGNED_NORMALIZED;
  if (gl.checkFramebufferStatus(target) === gl.FRAMEBUFFER_COMPLETE && isPlain()) {
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
  }
  restorePacking();
  gl.bindFramebuffer(target, framebuffer);
  gl.deleteFramebuffer(own);
}

/** In straight alpha. Undefined unless a WebGlRenderer described the texture, it can be read, and it shows something. */
export function pixelsOf({ width, height, premultiplied, [source]: lent }: Described): Pixels | undefined {
  const count = width * height;
  const isSound = [width, height].every((side) => Number.isInteger(side) && side > 0 && side <= 8192);
  if (!lent?.gl?.isTexture(lent.texture) || !isSound || count > mostPixels) {
    return undefined;
  }
  const data = new Uint8ClampedArray(4 * count);
  readInto({ width, height, data }, lent.gl, lent.texture);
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
