import { Canvas, type DrawList, type Rgba, type View } from "motes";
import { toHex } from "../model/colors";

export interface Look {
  background: Rgba;
  /** Over the background, with its centre on the origin. */
  backdrop: ImageBitmap | "checks" | undefined;
  palette: Rgba[] | undefined;
  dither: boolean;
}

const checkSize = 8;

function backdropPixels({ background, backdrop }: Look, view: Required<View>): Uint8ClampedArray {
  const { width, height, zoom } = view;
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) {
    throw new Error("This browser cannot draw a background image.");
  }
  context.fillStyle = backdrop === "checks" ? "#4a4d55" : toHex({ ...background, a: 255 });
  context.fillRect(0, 0, width, height);
  context.imageSmoothingEnabled = zoom < 1;
  context.translate(width >> 1, height >> 1);
  context.scale(zoom, zoom);
  context.translate(-Math.floor(view.center.x), -Math.floor(view.center.y));
  if (backdrop === "checks") {
    const snap = (center: number, size: number) => Math.floor((center - size / zoom / 2) / checkSize) - 1;
    const [left, top] = [snap(view.center.x, width), snap(view.center.y, height)];
    context.fillStyle = "#5c6069";
    for (let row = top; row < top + 3 + height / zoom / checkSize; ++row) {
      for (let column = left + ((left + row) & 1); column < left + 3 + width / zoom / checkSize; column += 2) {
        context.fillRect(column * checkSize, row * checkSize, checkSize, checkSize);
      }
    }
  } else if (backdrop) {
    context.drawImage(backdrop, -(backdrop.width >> 1), -(backdrop.height >> 1));
  }
  return context.getImageData(0, 0, width, height).data;
}

function nearestEntries(pixels: Uint8ClampedArray, palette: Rgba[]): Uint8Array {
  const known = new Map<number, number>();
  return Uint8Array.from(new Uint32Array(pixels.buffer), (bits) => {
    let entry = known.get(bits);
    if (entry === undefined) {
      const [r, g, b] = [bits & 255, (bits >> 8) & 255, (bits >> 16) & 255];
      const distances = palette.map((it) => (it.r - r) ** 2 + (it.g - g) ** 2 + (it.b - b) ** 2);
      known.set(bits, (entry = distances.indexOf(Math.min(...distances))));
    }
    return entry;
  });
}

/** Draws lists over a look's background, with the engine's own Canvas. */
export class Painter {
  #canvas: Canvas | undefined;
  #backdrop: { key: string; bytes: ArrayLike<number> } | undefined;

  constructor(readonly look: Look) {}

  destroy(): void {
    this.#canvas?.destroy();
  }

  paint(list: DrawList, view: Required<View>): ImageData {
    const { width, height } = view;
    const { palette, dither, background, backdrop } = this.look;
    if (this.#canvas?.width !== width || this.#canvas.height !== height) {
      this.destroy();
      this.#canvas = new Canvas({ width, height, palette, dither });
    }
    if (backdrop) {
      const key = [width, height, view.zoom, Math.floor(view.center.x), Math.floor(view.center.y)].join();
      if (this.#backdrop?.key !== key) {
        const pixels = backdropPixels(this.look, view);
        this.#backdrop = { key, bytes: palette ? nearestEntries(pixels, palette) : pixels };
      }
      this.#canvas.bytes.set(this.#backdrop.bytes);
    } else {
      this.#canvas.clear(background);
    }
    this.#canvas.draw(list);
    const image = new ImageData(width, height);
    if (palette || (background.a < 255 && !backdrop)) {
      return this.#canvas.copyTo(image);
    }
    image.data.set(this.#canvas.bytes); // Opaque pixels are the same premultiplied or not.
    return image;
  }
}
