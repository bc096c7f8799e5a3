import { Effect, MotesError, type Diagnostic, type Timing, World } from "motes";

export const mostEffectBytes = 1 << 20;

/** PNG files, by the path that the effect gives. */
export type Images = ReadonlyMap<string, Uint8Array<ArrayBuffer>>;

/** All that an effect is made from. */
export interface Source {
  text: string;
  images: Images;
}

/** The paths of the images that it lacks are added to `missing`. */
export function compile({ text, images }: Source, missing: string[] = []): Effect {
  return Effect.fromText(text, {
    motionsOptional: true,
    read: (path) => images.get(path) ?? void missing.push(path),
  });
}

export interface Verdict {
  compiles: boolean;
  diagnostics: readonly Diagnostic[];
  /** The paths of the images that it lacks. */
  missing: string[];
}

export function judge(source: Source): Verdict {
  const missing: string[] = [];
  try {
    const effect = compile(source, missing);
    effect.destroy();
    return { compiles: true, diagnostics: effect.warnings, missing };
  } catch (error) {
    if (!(error instanceof MotesError)) {
      throw error;
    }
    const reword = (it: Diagnostic) => ({
      ...it,
      message: it.message.replace("the game could not read it", "drop that PNG file on this page"),
    });
    return { compiles: false, diagnostics: error.diagnostics.map(reword), missing };
  }
}

/** With no particle budget, so that a long prewarm costs little. */
export function timingOf(effect: Effect): Timing {
  const world = new World({ maxParticles: 0, log: () => undefined });
  const timing = world.play(effect).timing();
  world.destroy();
  return timing;
}
