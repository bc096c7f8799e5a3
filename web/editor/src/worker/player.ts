import { DrawList, type Effect, type Profile, type Vec2, type View } from "motes";
import { tickRate } from "../model/preview";
import { compile, type Source } from "../model/source";
import { Painter, type Look } from "./painter";
import { Scene, type Setup } from "./scene";

export interface Camera {
  /** In the picture's pixels, of which there are `zoom` to one of the world's. */
  width: number;
  height: number;
  zoom: number;
  center: Vec2;
  pan: Vec2;
  minLayer?: number;
}

export interface FrameRequest {
  /** These two are left out while they stay the same. */
  source?: Source;
  look?: Look;
  setup: Setup;
  camera: Camera;
  tick: number;
  /** While playing, it is more important to keep up than to be exact. */
  isPlaying: boolean;
}

export interface Frame {
  image: ImageData;
  tick: number;
  particles: number;
  /** Only for a frame that is not playing. */
  hash: string | undefined;
  /** For one tick and its draw list. */
  milliseconds: number;
  /** What a tick's time has gone on, in words. It is empty until there has been one. */
  breakdown: string;
}

// What a frame that is playing may spend on catching up, once for the particles and once for the blur.
const hurryMilliseconds = 12;

/** The clock is too coarse to time one small tick, but its errors average out. */
class Stopwatch {
  #samples: number[] = [];

  /** The mean of the latest samples, less those in which the thread was held up. */
  get milliseconds(): number {
    const median = this.#samples.toSorted((a, b) => a - b)[this.#samples.length >> 1] ?? 0;
    const grain = Math.min(...this.#samples.filter((it) => it > 0));
    const usual = this.#samples.filter((it) => it <= 2 * (median + grain));
    return usual.reduce((sum, it) => sum + it / usual.length, 0);
  }

  time(work: () => void): void {
    const start = performance.now();
    work();
    this.#samples = [...this.#samples.slice(-60), performance.now() - start];
  }
}

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** Makes the picture of any tick, and keeps what will make the next one cheap. */
export class Player {
  readonly #list = new DrawList();
  readonly #composed = new DrawList();
  readonly #stepping = new Stopwatch();
  readonly #listing = new Stopwatch();
  readonly #blurring = new Stopwatch();
  #effect: Effect | undefined;
  #scene: Scene | undefined;
  #painter: Painter | undefined;
  /** If the blur has had every tick that matters up to the scene's, the camera that it had them through. */
  #blurredThrough: Camera | undefined;

  destroy(): void {
    [this.#list, this.#composed, this.#effect, this.#scene, this.#painter].forEach((it) => it?.destroy());
  }

  frame(request: FrameRequest): Frame {
    const { scene, painter } = this.#prepare(request);
    if (request.isPlaying) {
      this.#hurry(scene, request);
    } else {
      this.#reach(scene, request);
    }
    return {
      image: painter.paint(this.#composed, viewOf(request.camera, request.tick)),
      tick: request.tick,
      particles: scene.instance.count(),
      hash: request.isPlaying ? undefined : scene.world.hash(),
      milliseconds: this.#stepping.milliseconds + this.#listing.milliseconds,
      breakdown: breakdownOf(scene.world.profile()),
    };
  }

  #prepare({ source, look, setup, tick, isPlaying }: FrameRequest): { scene: Scene; painter: Painter } {
    const old = this.#scene;
    const goesOn = isPlaying && old !== undefined && tick >= old.tick;
    if (source) {
      const effect = compile(source);
      if (goesOn && this.#effect) {
        old.replace(this.#effect, effect);
      }
      this.#effect?.destroy();
      this.#effect = effect;
    }
    if (look) {
      this.#painter?.destroy();
      this.#painter = new Painter(look);
    }
    if (!this.#effect || !this.#painter) {
      throw new Error("The first request must have a source and a look.");
    }
    // A still frame is always what the file as it is now gives at that tick.
    const isOutdated = !goesOn && (source !== undefined || old?.isEdited === true);
    if (!this.#scene || isOutdated || !same(old?.setup, goesOn ? { ...setup, at: old.setup.at } : setup)) {
      old?.destroy();
      this.#scene = new Scene(this.#effect, setup);
      this.#blurredThrough = undefined;
      this.#composed.clearTrails();
    }
    return { scene: this.#scene, painter: this.#painter };
  }

  #leadIn(): number {
    return Math.round((this.#effect?.blurLeadIn ?? 0) * tickRate);
  }

  #reach(scene: Scene, { tick, camera }: FrameRequest): void {
    const firstBlurred = Math.max(0, tick - this.#leadIn());
    const canGoOn = scene.isExact && scene.tick >= firstBlurred && scene.tick <= tick;
    if (!canGoOn || (this.#leadIn() > 0 && !same(camera, this.#blurredThrough))) {
      scene.approach(firstBlurred);
      this.#composed.clearTrails();
    }
    this.#run(scene, tick, firstBlurred, camera);
    this.#blurredThrough = camera;
  }

  #hurry(scene: Scene, { tick, camera, setup }: FrameRequest): void {
    const affordable = Math.ceil(hurryMilliseconds / this.#blurring.milliseconds);
    const firstBlurred = Math.max(0, tick - Math.min(this.#leadIn(), Math.max(affordable, 4)));
    if (tick < scene.tick) {
      scene.approach(firstBlurred);
      this.#composed.clearTrails();
    }
    const isFar = firstBlurred - scene.tick > Math.max(tickRate, hurryMilliseconds / this.#stepping.milliseconds);
    if (isFar && !this.#effect?.interacts) {
      scene.jump(firstBlurred);
    }
    scene.drag(setup.at);
    this.#run(scene, tick, firstBlurred, camera);
    this.#blurredThrough = undefined;
  }

  #run(scene: Scene, end: number, firstBlurred: number, camera: Camera): void {
    for (let isFirst = true; isFirst || scene.tick < end; isFirst = false) {
      if (scene.tick < end && (!isFirst || scene.tick !== firstBlurred)) {
        this.#stepping.time(() => scene.step());
      }
      if (scene.tick >= firstBlurred) {
        this.#listing.time(() =>
          scene.world.draw(viewOf(camera, scene.tick), this.#list, { minLayer: camera.minLayer }),
        );
        this.#blurring.time(() => this.#composed.compose(this.#list, { time: scene.tick / tickRate }));
      }
    }
  }
}

function breakdownOf({ move, spawn, events, upkeep }: Profile): string {
  const whole = move + spawn + events + upkeep;
  const shares = Object.entries({ motion: move, births: spawn, events, upkeep }).map(
    ([name, seconds]) => `${Math.round((100 * seconds) / whole)}% ${name}`,
  );
  return whole > 0 ? `The tick is ${shares.join(", ")}.` : "";
}

function viewOf({ width, height, zoom, center, pan }: Camera, tick: number): Required<View> {
  const [x, y] = [center.x + pan.x * (tick / tickRate), center.y + pan.y * (tick / tickRate)];
  return { width, height, zoom, center: { x, y }, snap: true, betweenTicks: 1, rotation: 0, blur: true };
}
