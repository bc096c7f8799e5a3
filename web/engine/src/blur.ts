import { motes_blend, motes_blur_def, motes_blur_picture } from "./abi.js";
import { checked, nameOf, required, withScratch, type Log } from "./calls.js";
import type { Color, Pixels, Region, Vec2 } from "./color.js";
import type { Blend, DrawList } from "./draw-list.js";
import type { Effect } from "./effect.js";
import { bytesIn, readStruct } from "./memory.js";
import { optionCheck, pairOf } from "./options.js";
import { Resource } from "./resource.js";
import { c } from "./runtime.js";

/** As the `[blur]` of an effect file. */
export interface BlurOptions {
  radius?: number;
  fadeTime?: number;
  drift?: Vec2;
  /** Evenly spaced, from cold to hot. */
  colors?: readonly Color[];
  stepped?: boolean;
  blend?: Blend;
  minLayer?: number;
  maxLayer?: number;
}

/** Its data is premultiplied, and lasts until the next call on motes. */
export interface BlurPicture extends Pixels {
  /** All else is transparent. */
  region: Region;
  blend: Blend;
  /** It stands for these layers. */
  minLayer: number;
  maxLayer: number;
}

const checkOptions = optionCheck<BlurOptions>(
  "radius",
  "fadeTime",
  "drift",
  "colors",
  "stepped",
  "blend",
  "minLayer",
  "maxLayer",
);

/** A blur of your own, for all that is on some layers. Keep one for each view. An effect's `[blur]` needs none. */
export class Blur extends Resource {
  /** @internal That of the latest list. */
  log: Log | undefined;

  private constructor(handle: bigint) {
    required(handle);
    super(handle, c.motes_blur_destroy);
  }

  static create(options: BlurOptions = {}): Blur {
    checkOptions(options);
    const [drift_x, drift_y] = pairOf(options.drift);
    const { radius, colors = [], stepped, blend = "normal" } = options;
    return withScratch((scratch) => {
      const def = scratch.struct(motes_blur_def, {
        radius,
        fade_time: options.fadeTime,
        drift_x,
        drift_y,
        colors: scratch.colors(...colors),
        color_count: colors.length,
        stepped,
        blend: motes_blend.indexOf(blend),
        min_layer: options.minLayer,
        max_layer: options.maxLayer,
      });
      return new Blur(c.motes_blur_create(def));
    });
  }

  /** The one that an effect's `[blur]` describes, for instances on `layer`, if any. */
  static forEffect(effect: Effect, layer = 0): Blur | undefined {
    const handle = checked(c.motes_blur_for_effect(effect.handle, layer));
    return handle === 0n ? undefined : new Blur(handle);
  }

  /** Nothing from further back than so many seconds has any bearing on the picture. */
  get leadIn(): number {
    return checked(c.motes_blur_get_lead_in(this.handle));
  }

  /**
   * Runs the steps that are due by the list's time, or by a clock of your own. False if the view is too large.
   * The `log` of the list's world is told of that once, and of a sprite that is left out for lack of its pixels.
   */
  update(list: DrawList, time?: number): boolean {
    const done =
      time === undefined
        ? c.motes_blur_update(this.handle, list.handle)
        : c.motes_blur_update_at(this.handle, list.handle, time);
    this.log = list.log;
    return checked(done, list.log) !== 0;
  }

  /** Forgets the past. */
  clear(): void {
    checked(c.motes_blur_clear(this.handle));
  }

  picture(): BlurPicture {
    const it = withScratch((scratch) => {
      const address = scratch.struct(motes_blur_picture);
      required(c.motes_blur_get_picture(this.handle, address));
      return readStruct(motes_blur_picture, address);
    });
    return {
      width: it.width,
      height: it.height,
      data: bytesIn(it.pixels, 4 * it.width * it.height),
      region: { x: it.region_x, y: it.region_y, width: it.region_width, height: it.region_height },
      blend: nameOf(motes_blend, it.blend),
      minLayer: it.min_layer,
      maxLayer: it.max_layer,
    };
  }
}
