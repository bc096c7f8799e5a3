// Plays effects on a page that has no engine. It asks for frames only while something plays.
import { DrawList } from "./draw-list.js";
import { Effect } from "./effect.js";
import type { Gl } from "./gl.js";
import type { Instance, PlayOptions } from "./instance.js";
import { pairOf } from "./options.js";
import { WebGlRenderer } from "./webgl.js";
import { World } from "./world.js";

export interface PageOptions extends PlayOptions {
  /**
   * One to draw on, which is cleared in each frame. Without it, the effect is over the whole page, which can still be
   * clicked. `position` is in CSS pixels from the top left of this or of the window, and is the middle by default.
   * A mouse or pointer event stands for the place of the pointer.
   */
  canvas?: HTMLCanvasElement;
  /** Plays it even for a visitor who has asked for reduced motion. */
  ignoreReducedMotion?: boolean;
}

export interface PagePlay {
  /** To move or stop it by. It has already finished if the visitor has asked for reduced motion. */
  instance: Instance;
  finished: Promise<void>;
}

interface Playing {
  finish: () => void;
  ignoresReducedMotion: boolean;
  /** The seconds that its blur will last after it. */
  fading: number;
}

const wantsLessMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

function makeOverlay(): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  canvas.ariaHidden = "true";
  canvas.style.cssText = "position:fixed;inset:0;width:100%;height:100%;pointer-events:none;z-index:2147483647";
  return canvas;
}

class Screen {
  readonly #world = new World();
  readonly #list = new DrawList();
  readonly #playing = new Map<Instance, Playing>();
  readonly #gl: Gl;
  readonly #renderer: WebGlRenderer;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly isOverlay: boolean,
  ) {
    const settings: WebGLContextAttributes = { antialias: false, depth: false };
    const gl = canvas.getContext("webgl2", settings) ?? canvas.getContext("webgl", settings);
    if (!gl) {
      throw new Error("motes cannot draw on this canvas: it has another kind of context, or there is no WebGL");
    }
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    this.#gl = gl;
    this.#renderer = new WebGlRenderer(gl);
  }

  play(effect: Effect, { ignoreReducedMotion = false, ...options }: Omit<PageOptions, "canvas">): PagePlay {
    const { width, height } = this.#size;
    const instance = this.#world.play(effect, {
      ...options,
      position: options.position ?? { x: width / 2, y: height / 2 },
    });
    if (!ignoreReducedMotion && wantsLessMotion()) {
      instance.kill();
      return { instance, finished: Promise.resolve() };
    }
    const wasAsleep = this.#playing.size === 0;
    const finished = new Promise<void>((finish) => {
      const fading = effect.blurLeadIn / 4;
      this.#playing.set(instance, { finish, ignoresReducedMotion: ignoreReducedMotion, fading });
    });
    if (wasAsleep) {
      if (this.isOverlay) {
        document.body.append(this.canvas);
      }
      requestAnimationFrame((now) => this.#frame(now, now - 1000 / 60));
    }
    return { instance, finished };
  }

  // In CSS pixels.
  get #size() {
    const { clientWidth, clientHeight, width, height } = this.canvas;
    const whole = this.isOverlay ? { width: innerWidth, height: innerHeight } : { width, height };
    return clientWidth * clientHeight > 0 ? { width: clientWidth, height: clientHeight } : whole;
  }

  #frame(now: number, before: number): void {
    const seconds = Math.max(now - before, 0) / 1000;
    const isReduced = wantsLessMotion();
    this.#world.advance(seconds);
    for (const [instance, it] of this.#playing) {
      if (isReduced && !it.ignoresReducedMotion) {
        instance.kill();
      }
      if (!instance.alive && (it.fading -= seconds) <= 0) {
        this.#playing.delete(instance);
        it.finish();
      }
    }
    this.#gl.clear(this.#gl.COLOR_BUFFER_BIT);
    if (this.#playing.size > 0) {
      requestAnimationFrame((next) => this.#frame(next, now));
      this.#draw();
    } else if (this.isOverlay) {
      this.canvas.remove();
      this.canvas.width = this.canvas.height = 1; // That frees its pixels.
    }
  }

  #draw(): void {
    const { canvas } = this;
    const { width, height } = this.#size;
    if (this.isOverlay) {
      const [wide, high] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
      if (canvas.width !== wide || canvas.height !== high) {
        [canvas.width, canvas.height] = [wide, high];
      }
    }
    if (this.#gl.isContextLost() || canvas.width * canvas.height === 0) {
      return;
    }
    // The world's origin is the top left corner.
    const zoom = this.isOverlay ? devicePixelRatio : canvas.width / width;
    const center = { x: Math.ceil(width / 2), y: Math.ceil(height / 2) };
    const view = { width: 2 * Math.round(center.x * zoom), height: 2 * Math.round(center.y * zoom), center, zoom };
    const [across, down] = [2 / canvas.width, this.isOverlay ? 2 / canvas.height : 2 / (height * zoom)];
    this.#gl.viewport(0, 0, this.#gl.drawingBufferWidth, this.#gl.drawingBufferHeight);
    const toClip = [across, 0, 0, 0, 0, -down, 0, 0, 0, 0, 1, 0, -1, 1, 0, 1];
    this.#renderer.draw(this.#world.draw(view, this.#list), toClip);
  }
}

function pointOn(canvas: HTMLCanvasElement, { clientX, clientY }: MouseEvent) {
  const { left, top } = canvas.getBoundingClientRect();
  return { x: clientX - left - canvas.clientLeft, y: clientY - top - canvas.clientTop };
}

const screens = new WeakMap<HTMLCanvasElement, Screen>();
const loaded = new Map<string, Promise<Effect>>();
let overlay: HTMLCanvasElement | undefined;

/** @internal Each address is loaded once, unless that fails. */
export async function playOnPage(
  given: Effect | string | URL,
  { canvas, ...options }: PageOptions,
  load: (place: string | URL) => Promise<Effect>,
): Promise<PagePlay> {
  const loadOnce = (place: string | URL) => {
    const key = String(place);
    const effect = loaded.get(key) ?? load(place);
    loaded.set(key, effect);
    effect.catch(() => loaded.delete(key));
    return effect;
  };
  // The point may have moved by the time that the effect has come.
  const [x, y = 0] = pairOf(
    canvas && options.position instanceof MouseEvent ? pointOn(canvas, options.position) : options.position,
  );
  const effect = given instanceof Effect ? given : await loadOnce(given);
  const target = canvas ?? (overlay ??= makeOverlay());
  const screen = screens.get(target) ?? new Screen(target, !canvas);
  screens.set(target, screen);
  return screen.play(effect, { ...options, position: x === undefined ? undefined : { x, y } });
}
