// From the export dialog's choices to a job for the baker.
import { origin } from "../model/preview";
import type { Source } from "../model/source";
import { backgroundOf } from "../stage/use-frames";
import { fileNameOf } from "../state/file-names";
import type { Session } from "../state/session";
import type { BakeJob } from "../worker/baking";

export const formats = { grid: "Sprite sheet", atlas: "Packed atlas", apng: "APNG" };
export const framings = { fit: "Fit the effect", preview: "The preview's frame", cell: "Shrink to a size" };

export interface Choices {
  format: keyof typeof formats;
  framing: keyof typeof framings;
  /** For "cell". */
  side: number;
  fps: number;
  seconds: number | undefined;
  scale: number;
  loop: boolean;
  isTransparent: boolean;
  variants: number;
}

export const usualChoices: Choices = {
  format: "grid",
  framing: "fit",
  side: 64,
  fps: 30,
  seconds: undefined,
  scale: 1,
  loop: true,
  isTransparent: true,
  variants: 1,
};

/** The seed, the wind and the palette are those of the preview. */
export function jobOf({ viewer, name }: Session, source: Source, choices: Choices): BakeJob {
  const { format, framing, side, fps, seconds, scale, variants } = choices;
  const { seed, wind, palette, dither } = viewer.settings.value;
  const preview = viewer.preview.value;
  const isEndless = viewer.activity.value?.timing.endless === true;
  const loop = choices.loop && viewer.activity.value?.canLoop === true;
  const moves = framing === "preview" && !loop;
  const square = (length: number) => (framing === "cell" ? { width: length, height: length } : undefined);
  const imageFile = `${fileNameOf(name.value)}.png`;
  return {
    source,
    options: {
      ...{ name: name.value, seed, wind, fps, scale, loop, dither, palette: palette?.colors, camera: preview.camera },
      seconds: seconds ?? (moves && isEndless ? preview.seconds : undefined),
      size: framing === "preview" ? preview.size : undefined,
      maxSize: square(side),
      move: moves ? viewer.setup.value.move : origin,
      pan: moves ? viewer.pan.value : origin,
      background: choices.isTransparent ? undefined : backgroundOf(viewer),
    },
    sheet:
      format === "apng"
        ? undefined
        : { layout: format, variants, imageFile, cell: format === "grid" ? square(side * scale) : undefined },
  };
}
