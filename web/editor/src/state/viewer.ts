import { batch, computed, signal, type ReadonlySignal } from "@preact/signals";
import type { Rgba, Vec2 } from "motes";
import { clamp } from "../model/numbers";
import { origin, tickRate, type Preview } from "../model/preview";
import type { Frame } from "../worker/player";
import type { Setup } from "../worker/scene";
import type { Activity } from "../worker/worker";

/** How an effect is being looked at. None of it is in the effect's file. */
export interface Settings {
  seed: number;
  /** Unset for a length that suits the effect. */
  seconds: number | undefined;
  speed: number;
  wind: Vec2;
  followsPreview: boolean;
  isSmooth: boolean;
  showsGrid: boolean;
  showsHandles: boolean;
  showsText: boolean;
  /** Unset for a share of the window. */
  textWidth: number | undefined;
  background: "file" | "color" | "checks" | "image";
  color: string;
  palette: { name: string; colors: Rgba[] } | undefined;
  dither: boolean;
}

const defaults: Settings = {
  seed: 0,
  seconds: undefined,
  speed: 1,
  wind: origin,
  followsPreview: true,
  isSmooth: false,
  showsGrid: false,
  showsHandles: true,
  showsText: true,
  textWidth: undefined,
  background: "file",
  color: "#2b3040",
  palette: undefined,
  dither: true,
};

export const zooms = [0.125, 0.25, 0.5, 1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 32];

/** The clock and the camera of the preview. */
export class Viewer {
  readonly settings;
  readonly isPlaying = signal(true);
  /** In ticks, which need not be whole while it plays. */
  readonly clock = signal(0);
  readonly tick = computed(() => Math.floor(this.clock.value));
  /** Where the effect has been dragged to. */
  readonly at = signal(origin);
  readonly stageSize = signal({ width: 640, height: 480 });
  readonly backdrop = signal<ImageBitmap>();
  readonly activity = signal<Activity>();
  /** The latest that is on show. */
  readonly frame = signal<Omit<Frame, "image">>();
  /** Unset to fit the file's preview. */
  readonly #camera = signal<{ center: Vec2; zoom: number }>();

  readonly lastTick = computed(() =>
    Math.round((this.settings.value.seconds ?? this.activity.value?.seconds ?? 6) * tickRate),
  );

  readonly camera = computed(() => {
    const { size, camera } = this.preview.value;
    const { width, height } = this.stageSize.value;
    // A little of the frame may be cut off, and weather fills any view, so it is better cropped than shrunk.
    const room = Math.max(
      1.06 * Math.min(width / size.width, height / size.height),
      Math.min(1, width / size.width + 0.5),
    );
    return this.#camera.value ?? { center: camera, zoom: zooms.findLast((it) => it <= Math.min(room, 12)) ?? 0.125 };
  });

  readonly pan = computed(() => (this.settings.value.followsPreview ? this.preview.value.pan : origin));

  readonly setup = computed((): Setup => {
    const { seed, wind, followsPreview } = this.settings.value;
    const { move, colliders } = this.preview.value;
    return { seed, wind, colliders, at: this.at.value, move: followsPreview ? move : origin };
  });

  constructor(
    readonly preview: ReadonlySignal<Preview>,
    settings: Partial<Settings>,
  ) {
    this.settings = signal({ ...defaults, ...settings });
  }

  change(settings: Partial<Settings>): void {
    this.settings.value = { ...this.settings.value, ...settings };
  }

  toggle(name: "isSmooth" | "showsGrid" | "showsHandles" | "showsText" | "followsPreview" | "dither"): void {
    this.change({ [name]: !this.settings.value[name] });
  }

  rollSeed(): void {
    this.change({ seed: (this.settings.value.seed + 1 + Math.floor(Math.random() * 9998)) % 10_000 });
  }

  togglePlay(): void {
    this.isPlaying.value = !this.isPlaying.value;
  }

  /** Pauses there. */
  goTo(tick: number): void {
    batch(() => {
      this.isPlaying.value = false;
      this.clock.value = clamp(Math.round(tick), 0, this.lastTick.value);
    });
  }

  stepBy(ticks: number): void {
    this.goTo(this.tick.value + ticks);
  }

  restart(): void {
    this.clock.value = 0;
  }

  pass(seconds: number): void {
    const clock = this.clock.value + seconds * tickRate * this.settings.value.speed;
    this.clock.value = clock < this.lastTick.value + 1 ? clock : 0;
  }

  lookAt(center: Vec2): void {
    this.#camera.value = { center, zoom: this.camera.value.zoom };
  }

  /** Keeps still what is at `pivot`, in the stage's pixels from its middle. */
  zoomBy(steps: number, pivot = origin): void {
    const { center, zoom: old } = this.camera.value;
    const zoom = zooms[zooms.indexOf(old) + steps] ?? old;
    const shift = 1 / old - 1 / zoom;
    this.#camera.value = { zoom, center: { x: center.x + pivot.x * shift, y: center.y + pivot.y * shift } };
  }

  fit(): void {
    this.#camera.value = undefined;
    this.at.value = origin;
  }
}
