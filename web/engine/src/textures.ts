// The textures that a WebGlRenderer uploads for effects.
import type { Pixels, Size } from "./color.js";
import type { Picture } from "./draw-list.js";
import { isWebGl2, type Gl } from "./gl.js";
import { Loan } from "./loans.js";
import { bytesIn } from "./memory.js";

type Key = bigint | "white" | "fleeting" | "backdrop";

// Nothing says which effect an image is of. So when any is dropped, all that the next draw does not use are freed. So is
// one that has not been drawn for this long.
const idleMilliseconds = 30_000;

const white = { width: 1, height: 1, data: new Uint8Array(4).fill(255) };

/** All have premultiplied alpha and the linear filter. */
export class Textures {
  /** The longest side that one can have. */
  readonly largest: number;
  readonly #gl: Gl;
  readonly #uploaded = new Map<Key, { texture: WebGLTexture; used: number; isInUse: boolean }>();
  #endings = Loan.endings;

  constructor(gl: Gl) {
    this.#gl = gl;
    this.largest = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
  }

  /** Binds a sprite's pixels, or one white texel. Returns the size. */
  bind(sprite: Picture | undefined): Size {
    if (this.#bindOwn(sprite?.isFleeting ? "fleeting" : (sprite?.imageId ?? "white")) || sprite?.isFleeting) {
      this.#upload(
        sprite
          ? {
              width: sprite.width,
              height: sprite.height,
              data: bytesIn(sprite.pixels, 4 * sprite.width * sprite.height),
            }
          : white,
      );
    }
    return sprite ?? white;
  }

  bindPicture(picture: Pixels): void {
    this.#bindOwn("fleeting");
    this.#upload(picture);
  }

  /** Binds a copy of the viewport, and returns its size. A multisampled framebuffer of the game's has none. */
  bindBackdrop(): Size | undefined {
    const gl = this.#gl;
    const target = gl.getParameter(gl.FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    if (target && gl.getParameter(gl.SAMPLE_BUFFERS)) {
      return undefined;
    }
    const [x = 0, y = 0, width = 0, height = 0] = gl.getParameter(gl.VIEWPORT) as Int32Array;
    this.#bindOwn("backdrop");
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.copyTexImage2D(gl.TEXTURE_2D, 0, gl.getParameter(gl.ALPHA_BITS) ? gl.RGBA : gl.RGB, x, y, width, height, 0);
    return { width, height };
  }

  /** Call it after each draw or frame. */
  sweep(idle = idleMilliseconds): void {
    const hasEnding = this.#endings !== Loan.endings;
    this.#endings = Loan.endings;
    const now = performance.now();
    for (const [key, it] of this.#uploaded) {
      it.used = it.isInUse ? now : it.used;
      if (now - it.used >= idle || (hasEnding && !it.isInUse)) {
        this.#gl.deleteTexture(it.texture);
        this.#uploaded.delete(key);
      }
      it.isInUse = false;
    }
  }

  // Returns whether it is new.
  #bindOwn(key: Key): boolean {
    const gl = this.#gl;
    const known = this.#uploaded.get(key);
    if (known) {
      known.isInUse = true;
      gl.bindTexture(gl.TEXTURE_2D, known.texture);
      return false;
    }
    const texture = gl.createTexture();
    this.#uploaded.set(key, { texture, used: 0, isInUse: true });
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    return true;
  }

  #upload({ width, height, data }: Pixels): void {
    const gl = this.#gl;
    if (isWebGl2(gl)) {
      gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
      [gl.UNPACK_ROW_LENGTH, gl.UNPACK_SKIP_PIXELS, gl.UNPACK_SKIP_ROWS].forEach((it) => gl.pixelStorei(it, 0));
    }
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 4);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, data);
  }
}
