import { lengthOf, origin, tickRate, type Preview } from "../model/preview";
import type { Source } from "../model/source";
import { Helper } from "../worker/helper";
import type { Look } from "../worker/painter";
import type { Camera } from "../worker/player";

export interface Reel {
  canvas: HTMLCanvasElement;
  source: Source;
  preview: Preview;
}

interface Showing extends Reel {
  id: string;
  look: Look;
  camera: Camera;
  lastTick?: number;
  start: number;
  isVisible: boolean;
  isWaiting: boolean;
  hasFrame: boolean;
}

const cardAspect = 4 / 3;
const mostHeight = 264;

// The preview's frame, widened to the card's shape. Weather is cropped instead.
function cameraOf({ size, camera, pan }: Preview): Camera {
  const whole = Math.max(size.height, size.width / cardAspect);
  const zoom = whole > 2 * mostHeight ? 0.5 : 1;
  const height = Math.ceil(Math.min(whole * zoom, mostHeight));
  return { width: Math.round(height * cardAspect), height, zoom, center: camera, pan };
}

/** Plays effects on the gallery's cards, while they are in sight. */
export class Projector {
  readonly #helper = new Helper();
  readonly #showings = new Map<Element, Showing>();
  readonly #stillness = matchMedia("(prefers-reduced-motion: reduce)");
  #lastId = 0;
  #request = 0;
  readonly #observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      Object.assign(this.#showings.get(target) ?? {}, { isVisible: isIntersecting });
    }
  });

  constructor() {
    const loop = (now: number) => {
      this.#request = requestAnimationFrame(loop);
      for (const it of this.#showings.values()) {
        const isStill = this.#stillness.matches && it.hasFrame && !it.canvas.matches("a:hover *");
        if (it.isVisible && !it.isWaiting && !isStill) {
          it.isWaiting = true;
          // One that fails keeps its last picture, and says why when it is opened.
          this.#show(it, now).then(
            () => (it.isWaiting = false),
            () => undefined,
          );
        }
      }
    };
    loop(0);
  }

  /** Returns how to take it away again. */
  add(reel: Reel): () => void {
    const { canvas, preview } = reel;
    const camera = cameraOf(preview);
    const id = String(++this.#lastId);
    const look = { background: preview.background, backdrop: undefined, palette: undefined, dither: true };
    const state = { start: 0, isVisible: false, isWaiting: false, hasFrame: false };
    Object.assign(canvas, {
      width: camera.width,
      height: camera.height,
      className: camera.height < 140 ? "crisp" : "",
    });
    this.#showings.set(canvas, { ...reel, ...state, id, look, camera });
    this.#observer.observe(canvas);
    return () => {
      this.#observer.unobserve(canvas);
      this.#showings.delete(canvas);
      this.#helper.forget(id);
    };
  }

  stop(): void {
    cancelAnimationFrame(this.#request);
    this.#observer.disconnect();
    this.#helper.stop();
  }

  async #show(it: Showing, now: number): Promise<void> {
    const { source, look, camera, preview } = it;
    const setup = { seed: 0, at: origin, wind: origin, move: preview.move, colliders: preview.colliders };
    if (it.lastTick === undefined) {
      const activity = await this.#helper.run("activity", { source, setup, preview });
      const timing = activity?.timing;
      // Each starts at its best, and an endless one hardly ever starts again.
      it.lastTick = timing && (timing.endless && !preview.moves ? 600 : lengthOf(preview, timing)) * tickRate;
      it.start = (preview.time ?? (timing?.endless ? 1.5 : 0.2)) * tickRate;
      return;
    }
    it.start -= it.hasFrame ? 0 : (now / 1000) * tickRate;
    const tick = Math.floor((it.start + (now / 1000) * tickRate) % it.lastTick);
    it.hasFrame = true;
    const frame = await this.#helper.frame(it.id, { source, look, camera, setup, tick, isPlaying: true });
    if (frame) {
      it.canvas.getContext("2d")?.putImageData(frame.image, 0, 0);
    }
  }
}
