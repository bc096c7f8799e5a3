import { motes_canvas_def, motes_pixel_format } from "./abi.js";
import type { Blur } from "./blur.js";
import { checked, required, withScratch } from "./calls.js";
import type { Color, Pixels, Region } from "./color.js";
import { sliceIn, type DrawList, type Slice } from "./draw-list.js";
import { bytesIn } from "./memory.js";
import { optionCheck } from "./options.js";
import { Resource } from "./resource.js";
import { c } from "./runtime.js";

export interface CanvasOptions {
  width: number;
  height: number;
  /** With 1 to 256 colours, it draws in those alone. */
  palette?: readonly Color[];
  /** With a palette: whether fades and mixtures are dithered, as by default, or rounded. */
  dither?: boolean;
}

const checkOptions = optionCheck<CanvasOptions>("width", "height", "palette", "dither");

/** Draws in software, to the same pixels on every machine. It needs no page. */
export class Canvas extends Resource {
  readonly width: number;
  readonly height: number;
  readonly #pixelBytes: number;

  constructor(options: CanvasOptions) {
    checkOptions(options);
    const { width, height, palette, dither } = options;
    const handle = withScratch((scratch) =>
      c.motes_canvas_create(
        scratch.struct(motes_canvas_def, {
          width,
          height,
          format: motes_pixel_format.indexOf(palette ? "indexed8" : "rgba8"),
          palette: scratch.colors(...(palette ?? [])),
          palette_count: palette?.length,
          dither,
        }),
      ),
    );
    required(handle);
    super(handle, c.motes_canvas_destroy);
    this.width = Math.trunc(width);
    this.height = Math.trunc(height);
    this.#pixelBytes = palette ? 1 : 4;
  }

  /** Its own pixels, to read or write before the next call on motes: premultiplied RGBA, or entries of the palette. */
  get bytes(): Uint8Array {
    return bytesIn(checked(c.motes_canvas_get_row(this.handle, 0)), this.#pixelBytes * this.width * this.height);
  }

  /** Limits `clear` and `draw` to a rectangle. */
  setClip(clip: Region): void {
    withScratch((scratch) => checked(c.motes_canvas_set_clip(this.handle, scratch.region(clip))));
  }

  clear(color: Color = "#00000000"): void {
    withScratch((scratch) => checked(c.motes_canvas_clear(this.handle, scratch.colors(color))));
  }

  /**
   * Draws over what is there. The picture of a Blur of your own takes the place of its layers, so update it with the list first.
   * A sprite whose pixels it lacks is left out, and the `log` of the list's world is told once.
   */
  draw(list: DrawList, blur?: Blur): void {
    checked(
      blur
        ? c.motes_canvas_draw_blurred(this.handle, list.handle, blur.handle)
        : c.motes_canvas_draw(this.handle, list.handle),
      list.log,
    );
  }

  /** Draws only a part of the list. */
  drawSlice(list: DrawList, slice: Slice): void {
    withScratch((scratch) =>
      checked(c.motes_canvas_draw_slice(this.handle, list.handle, sliceIn(scratch, slice)), list.log),
    );
  }

  /** Copies the picture, in straight alpha, into an ImageData or the like of the same size. Returns that. */
  copyTo<Target extends Pixels>(target: Target): Target {
    const size = 4 * this.width * this.height;
    if (target.width !== this.width || target.data.length !== size) {
      throw new TypeError(`the canvas is ${this.width} x ${this.height}, not ${target.width} x ${target.height}`);
    }
    withScratch((scratch) => {
      const address = scratch.room(size);
      required(c.motes_canvas_to_image(this.handle, address, size / 4));
      target.data.set(bytesIn(address, size));
    });
    return target;
  }
}
