import { Blur } from "./blur.js";
import { toConsole } from "./calls.js";
import { DrawCalls, type Style } from "./draw-calls.js";
import { DrawList, type Slice } from "./draw-list.js";
import type { Texture } from "./effect.js";
import { Equipment } from "./equipment.js";
import type { Problem } from "./errors.js";
import { describeTexture, textureOf } from "./game-textures.js";
import { lossesOf, type Gl } from "./gl.js";
import { makeMarkProgram } from "./shaders.js";

/**
 * Draws with WebGL 2 or 1, into the bound framebuffer and its viewport. It leaves the program, blending and bindings
 * changed, so call `resetState()` afterwards if PixiJS or three.js shares the context. If that is lost and restored, it
 * carries on. Of each reason why it cannot draw something, it tells the `log` of the list's world once.
 */
export class WebGlRenderer {
  readonly #gl: Gl;
  readonly #told = new Set<string>();
  readonly #materials = new Map<string, string>();
  readonly #hasAlpha: boolean;
  #equipment: Equipment | undefined;
  #composed: DrawList | undefined;

  constructor(gl: Gl) {
    this.#gl = gl;
    this.#hasAlpha = gl.getContextAttributes()?.alpha !== false;
  }

  /**
   * One of the game's own, for an effect's `textures`. Its first row is drawn at the top. Fill it before the effect is
   * loaded: that is when it is read back for a Canvas or a Blur.
   */
  texture(texture: WebGLTexture, width: number, height: number, premultiplied = false): Texture {
    return describeTexture(
      { gl: this.#gl, losses: lossesOf(this.#gl), texture, width, height },
      { width, height, premultiplied },
    );
  }

  /** After a lost context: draws the effects that have one of those with its successor, which has the same picture. */
  replaceTexture(texture: Texture, successor: WebGLTexture): void {
    const lent = textureOf(texture.handle);
    if (!lent?.gl) {
      throw new TypeError("replaceTexture takes what a WebGlRenderer's texture() has returned");
    }
    Object.assign(lent, { gl: this.#gl, losses: lossesOf(this.#gl), texture: successor });
  }

  /**
   * Draws a list, or the latest picture of a Blur of your own, so that its view fills the viewport.
   * @param toClip Your own matrix from the view's pixels to clip space, column by column.
   */
  draw(what: DrawList | Blur, toClip?: Float32List): void {
    this.#draw(what, {}, toClip);
  }

  /** Draws only a part of a list, as for you to draw a sprite of your own after. */
  drawSlice(list: DrawList, slice: Slice, toClip?: Float32List): void {
    this.#draw(list, slice, toClip);
  }

  /**
   * Has your own GLSL colour the emitters that name this material. It defines
   * `vec4 motes_material(vec4 texel, vec4 color, vec2 uv, vec4 values)`, whose colours are all premultiplied.
   * If the text is refused, this throws and the old material stays.
   */
  setMaterial(name: string, glsl: string): void {
    const { materials } = this.#own;
    const made = makeMarkProgram(this.#gl, glsl);
    this.#gl.deleteProgram(materials.get(name)?.program ?? null);
    materials.set(name, made);
    this.#materials.set(name, glsl);
  }

  /** A material's program, on which to set your own uniforms. It is another after the context has been lost. */
  program(material: string): WebGLProgram | undefined {
    return this.#own.materials.get(material)?.program;
  }

  /** Frees all that it made. */
  destroy(): void {
    this.#equipment?.destroy();
    this.#composed?.destroy();
    this.#equipment = this.#composed = undefined;
  }

  /** @internal For a plugin, which draws many lists in a frame and then calls `sweep`. `composed` keeps the trails. */
  drawStyled(list: DrawList, composed: DrawList, style: Omit<Style, "warn">): void {
    const isOpaque = !style.keepsBlend && this.#isOpaque;
    this.#withCalls(list, style, (calls) => calls.drawList(composed.compose(list, { isOpaque })));
  }

  /** @internal Frees the images that are no longer drawn. */
  sweep(): void {
    if (this.#equipment?.losses === lossesOf(this.#gl)) {
      this.#equipment.textures.sweep();
    }
  }

  get #isOpaque(): boolean {
    return !this.#hasAlpha && !this.#gl.getParameter(this.#gl.FRAMEBUFFER_BINDING);
  }

  // It is not made sooner, since a renderer may be made before the engine has loaded.
  get #own(): Equipment {
    if (this.#equipment?.losses !== lossesOf(this.#gl)) {
      const made = (this.#equipment = new Equipment(this.#gl));
      this.#materials.forEach((glsl, name) => made.materials.set(name, makeMarkProgram(this.#gl, glsl)));
    }
    return this.#equipment;
  }

  #draw(what: DrawList | Blur, slice: Slice, given: Float32List | undefined): void {
    const gl = this.#gl;
    if (gl.isContextLost()) {
      const remedy = "call preventDefault() on its webglcontextlost event, so that the browser restores it";
      this.#warn(what, "unsupported", `nothing is drawn while the WebGL context is lost: ${remedy}`);
      return;
    }
    const { width, height } = what instanceof Blur ? what.picture() : what;
    if (width * height === 0) {
      return;
    }
    const toClip = given ?? [2 / width, 0, 0, 0, 0, -2 / height, 0, 0, 0, 0, 1, 0, -1, 1, 0, 1];
    this.#withCalls(what, { toClip }, (calls) =>
      what instanceof Blur
        ? calls.drawBlur(what.picture())
        : calls.drawList((this.#composed ??= new DrawList()).compose(what, { slice, isOpaque: this.#isOpaque })),
    );
    this.sweep();
  }

  #withCalls(what: DrawList | Blur, style: Omit<Style, "warn">, draw: (calls: DrawCalls) => void): void {
    const calls = new DrawCalls(this.#gl, this.#own, { ...style, warn: this.#warn.bind(this, what) });
    try {
      draw(calls);
    } finally {
      calls.finish();
    }
  }

  #warn({ log = toConsole }: DrawList | Blur, problem: Problem, message: string): void {
    if (!this.#told.has(message)) {
      this.#told.add(message);
      log({ problem, isWarning: true, text: message, message, key: "", file: "", line: 0, column: 0 });
    }
  }
}
