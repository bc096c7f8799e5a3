import { bake, makeSheet, type BakedAnimation, type BakeOptions, type SheetOptions, type Vec2 } from "motes";
import { compile, type Source } from "../model/source";

export interface BakeJob {
  source: Source;
  options: Omit<BakeOptions, "progress"> & { name: string; seed: number };
  /** Without this, it makes an APNG. */
  sheet: (SheetOptions & { variants: number }) | undefined;
}

export interface Baked {
  png: Uint8Array<ArrayBuffer>;
  json: string | undefined;
  width: number;
  height: number;
  frameCount: number;
  anchor: Vec2;
  warnings: string[];
}

export function runBake({ source, options, sheet }: BakeJob, progress: (share: number) => void): Baked {
  const effect = compile(source);
  const { variants = 1, ...layout } = sheet ?? {};
  const animations: BakedAnimation[] = [];
  const bakeVariant = (seed: number) => {
    const name = variants > 1 ? `${options.name}_${seed}` : options.name;
    const tell = (done: number, count: number) => progress(count && done / count);
    const animation = bake(effect, { ...options, name, seed, progress: tell });
    animations.push(animation);
    return animation;
  };
  try {
    const first = bakeVariant(options.seed);
    while (animations.length < variants) {
      bakeVariant(options.seed + animations.length);
    }
    const { width, height, anchor } = first;
    return {
      ...(sheet ? makeSheet(animations, layout) : { png: first.toApng(), json: undefined }),
      ...{ width, height, anchor },
      frameCount: animations.reduce((sum, it) => sum + it.frameCount, 0),
      warnings: first.warnings.map((it) => it.message),
    };
  } finally {
    [effect, ...animations].forEach((it) => it.destroy());
  }
}
