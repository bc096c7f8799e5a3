// The textures of a WebGlRenderer: the game's own, and those that it uploads for effects.
import type { Region } from "./color.js";
import type { Sprite } from "./draw-list.js";

// Nothing says when an effect is gone, so a texture that has not been drawn for so long is freed.
const idleMilliseconds = 30_000;

export class Textures {
  readonly #gl: WebGL2RenderingContext;
  readonly #games = new Map<number, WebGLTexture>();
  readonly #uploaded = new Map<bigint | "white" | "blur", { texture: WebGLTexture; used: number }>();
  static #lastHandle = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  add(texture: WebGLTexture): number {
    this.#games.set(++Textures.#lastHandle, texture);
    return Textures.#lastHandle;
  }

  /** Returns whether the texture has straight alpha. */
  bind(sprite: Sprite | undefined): boolean {
    if (sprite?.texture) {
      const texture = this.#games.get(sprite.texture);
      if (!texture) {
        throw new Error("an effect has a texture that this WebGlRenderer did not make");
      }
      this.#gl.bindTexture(this.#gl.TEXTURE_2D, texture);
      return !sprite.textureIsPremultiplied;
    }
    if (this.#bindOwn(sprite?.imageId ?? "white")) {
      const { width, height, pixels } = sprite ?? { width: 1, height: 1, pixels: new Uint8Array(4).fill(255) };
      this.#upload(pixels, width, { x: 0, y: 0, width, height });
    }
    return false;
  }

  /** Binds a texture that holds only that part of the picture. */
  bindBlur(pixels: ArrayBufferView, width: number, part: Region): void {
    this.#bindOwn("blur");
    this.#upload(pixels, width, part);
  }

  sweep(idle = idleMilliseconds): void {
    for (const [key, { texture, used }] of this.#uploaded) {
      if (performance.now() - used >= idle) {
        this.#gl.deleteTexture(texture);
        this.#uploaded.delete(key);
      }
    }
  }

  // Returns whether it is new.
  #bindOwn(key: bigint | "white" | "blur"): boolean {
    const known = this.#uploaded.get(key)?.texture;
    const texture = known ?? this.#gl.createTexture();
    this.#uploaded.set(key, { texture, used: performance.now() });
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
