// The textures of a WebGlRenderer: the game's own, and those that it uploads for effects.
import type { Region } from "./color.js";
import type { Sprite } from "./draw-list.js";
import { textureOf } from "./game-textures.js";
import { Loan } from "./loans.js";

type Key = bigint | "white" | "fleeting" | "backdrop";

// Nothing says which effect an image is of. So when any is dropped, all that the next draw does not use are freed. So is
// one that has not been drawn for this long.
const idleMilliseconds = 30_000;

export class Textures {
  /** The longest side that one can have. */
  readonly largest: number;
  readonly #gl: WebGL2RenderingContext;
  readonly #uploaded = new Map<Key, { texture: WebGLTexture; used: number; isInUse: boolean }>();
  #endings = Loan.endings;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.largest = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
  }

  /** Returns whether the texture has straight alpha. */
  bind(sprite: Sprite | undefined): boolean {
    if (sprite?.texture) {
      const texture = textureOf(sprite.texture, this.#gl);
      if (!texture) {
        throw new Error("an effect has a texture that this WebGlRenderer did not make");
      }
      this.#gl.bindTexture(this.#gl.TEXTURE_2D, texture);
      return !sprite.textureIsPremultiplied;
    }
    if (this.#bindOwn(sprite?.isFleeting ? "fleeting" : (sprite?.imageId ?? "white")) || sprite?.isFleeting) {
      const { width, height, pixels } = sprite ?? { width: 1, height: 1, pixels: new Uint8Array(4).fill(255) };
      this.#upload(pixels, width, { x: 0, y: 0, width, height });
    }
    return false;
  }

  /** Binds a texture that holds only that part of the picture. */
  bindBlur(pixels: ArrayBufferView, width: number, part: Region): void {
    this.#bindOwn("fleeting");
    this.#upload(pixels, width, part);
  }

  /** Binds a copy of the viewport. Returns false for a multisampled framebuffer of the game's, which has none. */
  bindBackdrop(): boolean {
    const gl = this.#gl;
    const target = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    if (target && gl.getParameter(gl.SAMPLE_BUFFERS)) {
      return false;
    }
    const [x = 0, y = 0, width = 0, height = 0] = gl.getParameter(gl.VIEWPORT) as Int32Array;
    this.#bindOwn("backdrop");
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, target);
    gl.copyTexImage2D(gl.TEXTURE_2D, 0, gl.getParameter(gl.ALPHA_BITS) ? gl.RGBA : gl.RGB, x, y, width, height, 0);
    return true;
  }

  /** Call it after each draw. */
  sweep(idle = idleMilliseconds): void {
    const hasEnding = this.#endings !== Loan.endings;
    this.#endings = Loan.endings;
    for (const [key, it] of this.#uploaded) {
      if (performance.now() - it.used >= idle || (hasEnding && !it.isInUse && typeof key === "bigint")) {
        this.#gl.deleteTexture(it.texture);
        this.#uploaded.delete(key);
      }
      it.isInUse = false;
    }
  }

  // Returns whether it is new.
  #bindOwn(key: Key): boolean {
    const known = this.#uploaded.get(key)?.texture;
    const texture = known ?? this.#gl.createTexture();
    this.#uploaded.set(key, { texture, used: performance.now(), isInUse: true });
    this.#gl.bindTexture(this.#gl.TEXTURE_2D, texture);
    return !known;
  }

  #upload(pixels: ArrayBufferView, rowLength: number, part: Region): void {
    const gl = this.#gl;
    const unpack = (length: number, left: number, top: number) => {
      gl.pixelStorei(gl.UNPACK_ROW_LENGTH, length);
      gl.pixelStorei(gl.UNPACK_SKIP_PIXELS, left);
      gl.pixelStorei(gl.UNPACK_SKIP_ROWS, top);
    };
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 4);
    unpack(rowLength, part.x, part.y);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, part.width, part.height, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    unpack(0, 0, 0);
  }
}
