import { Effect, MotesError, type Diagnostic, type Timing, World } from "motes";

export const mostEffectBytes = 1 << 20;

/** PNG files, by the path that the effect gives. */
export type Images = ReadonlyMap<string, Uint8Array<ArrayBuffer>>;

export interface Part {
  text: string;
  images: Images;
}

/** Effects to include, by their file names. */
export type Library = ReadonlyMap<string, Part>;

/** All that an effect is made from. */
export interface Source extends Part {
  /** The name of its own file. */
  path?: string;
  library?: Library;
}

export const baseNameOf = (path: string): string => path.replace(/.*[/\\]/s, "");

/** What came of the engine's asking for files. */
interface Reading {
  /** The paths of the images that it lacks. */
  missing: string[];
  /** Those at which two of the effects have different images. In a game, they would be one file. */
  clashes: string[];
}

function plainPath(path: string): string {
  const parts: string[] = [];
  for (const part of path.split(/[/\\]/).filter((it) => it !== ".")) {
    if (part === ".." && (parts.at(-1) ?? "..") !== "..") {
      parts.pop();
    } else {
      parts.push(part);
    }
  }
  return parts.join("/");
}

export const sameBytes = (a: Uint8Array, b: Uint8Array): boolean =>
  a.length === b.length && a.every((byte, index) => byte === b[index]);

// An included effect is found by its file name, in whichever folder it is asked for. Its images are then beside it.
function readerOf(source: Source, { missing, clashes }: Reading): (path: string) => Uint8Array | undefined {
  const images: [string, Uint8Array][] = [];
  const addImages = (folder: string, part: Part) =>
    part.images.forEach((png, name) => images.push([plainPath(name.startsWith("/") ? name : folder + name), png]));
  addImages("", source);
  return (path) => {
    const name = baseNameOf(path);
    const part = path === source.path ? source : source.library?.get(name);
    if (part) {
      addImages(path.slice(0, -name.length), part);
      return new TextEncoder().encode(part.text);
    }
    const [png, ...others] = images.flatMap(([at, bytes]) => (at === plainPath(path) ? [bytes] : []));
    if (!png && !/\.toml$/i.test(name)) {
      missing.push(path);
    } else if (png && !clashes.includes(path) && others.some((it) => !sameBytes(it, png))) {
      clashes.push(path);
    }
    return png;
  };
}

export function compile(source: Source, reading: Reading = { missing: [], clashes: [] }): Effect {
  return Effect.fromText(source.text, { path: source.path, motionsOptional: true, read: readerOf(source, reading) });
}

export interface Verdict extends Reading {
  compiles: boolean;
  /** Those of its own text. */
  diagnostics: readonly Diagnostic[];
  /** Those of the files that it includes, whose lines they give. */
  ofIncluded: readonly Diagnostic[];
}

function reword(diagnostic: Diagnostic): Diagnostic {
  const wanted = diagnostic.key.startsWith("include") ? "effect" : "PNG";
  const message = diagnostic.message.replace("the game could not read it", `drop that ${wanted} file on this page`);
  return { ...diagnostic, message };
}

export function judge(source: Source): Verdict {
  const reading: Reading = { missing: [], clashes: [] };
  const isOwn = ({ file }: Diagnostic) => file === (source.path ?? "") || file === "";
  const verdict = (compiles: boolean, all: readonly Diagnostic[]) => ({
    ...{ compiles, ...reading },
    diagnostics: all.filter(isOwn),
    ofIncluded: all.filter((it) => !isOwn(it)),
  });
  try {
    const effect = compile(source, reading);
    effect.destroy();
    return verdict(true, effect.warnings);
  } catch (error) {
    if (!(error instanceof MotesError)) {
      throw error;
    }
    return verdict(false, error.diagnostics.map(reword));
  }
}

/** With no particle budget, so that a long prewarm costs little. */
export function timingOf(effect: Effect): Timing {
  const world = new World({ maxParticles: 0, log: () => undefined });
  const timing = world.play(effect).timing();
  world.destroy();
  return timing;
}
