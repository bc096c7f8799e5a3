// Files that are dropped on the page, or chosen.
import { Effect, MotesError, parsePalette } from "motes";
import { mostEffectBytes, sameBytes } from "../model/source";
import { current, openWork } from "./navigation";
import { complain, messageOf, notify } from "./notices";
import type { Session } from "./session";
import { attachmentsKept } from "./storage";

/** What a file is for. With "any", its name decides. */
export type Purpose = "any" | "background" | "palette";

const mostBytes = 64 << 20;
const foreignEnding = /\.(plist|pex|p|party|json|tscn|tres)$/i;

async function bytesOf(file: File): Promise<Uint8Array<ArrayBuffer>> {
  if (file.size > mostBytes) {
    throw new Error("the file is over 64 MiB");
  }
  return new Uint8Array(await file.arrayBuffer());
}

function textOf(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

async function openEffect(file: File): Promise<void> {
  if (foreignEnding.test(file.name)) {
    throw new Error("this is not a motes effect. If it is another engine's, convert it with `motes import` first");
  }
  if (file.size > mostEffectBytes) {
    throw new Error("an effect file can be at most 1 MiB");
  }
  const text = textOf(await bytesOf(file));
  if (text === undefined || text.includes("\0")) {
    throw new Error("this is not UTF-8 text; save the file as UTF-8");
  }
  openWork(file.name.replace(/\.toml$/i, ""), text);
}

// The engine has the last word on what a PNG is.
function checkPng(png: Uint8Array): void {
  try {
    Effect.fromText("[[emitter]]", { images: { png } }).destroy();
  } catch (error) {
    throw error instanceof MotesError ? new Error(error.diagnostics[0]?.message) : error;
  }
}

// Returns its path, and whether the effect has no other use for it than a new one.
async function keepImage(session: Session, file: File): Promise<{ path: string; isSpare: boolean }> {
  const png = await bytesOf(file);
  checkPng(png);
  // A dropped file does not say which folder it came from.
  const fits = (path: string) => path.replace(/.*\//, "") === file.name;
  const [wanted, next] = session.verdict.value.missing.filter(fits);
  const path = wanted ?? [...session.images.value.keys()].find(fits) ?? file.name;
  const old = session.images.value.get(path);
  const put = (bytes: typeof png) => (session.images.value = new Map(session.images.value).set(path, bytes));
  const replaces = old !== undefined && !sameBytes(old, png);
  put(png);
  await attachmentsKept();
  if (replaces) {
    notify({ text: `Replaced ${path}.`, action: { label: "Undo", run: () => put(old) } });
  } else if (next !== undefined) {
    notify({ text: `That is now ${path}. Drop the file for ${next} next.` });
  }
  return { path, isSpare: wanted === undefined && !replaces };
}

async function addImage(session: Session, file: File, isAlone: boolean): Promise<void> {
  const { path, isSpare } = await keepImage(session, file);
  const emitter = session.emitter.value;
  if (isSpare && isAlone && emitter && session.document.value) {
    session.edit((patch) => {
      patch.set([...emitter.path, "draw"], emitter.all.draw === "ribbon" ? emitter.own.draw : "sprite");
      patch.set([...emitter.path, "sprite"], path);
    });
    notify({ text: `${emitter.name} now draws ${path}. Keep that file beside the effect's.` });
  } else if (isSpare) {
    notify({ text: `Added ${path}. Choose it as an emitter's sprite.` });
  }
}

async function setBackdrop(session: Session, file: File): Promise<void> {
  const copy = new Blob([await bytesOf(file)], { type: file.type });
  const picture = await createImageBitmap(copy).catch(() => Promise.reject(new Error("this is not a picture")));
  picture.close();
  session.backdropFile.value = copy;
  await attachmentsKept();
  session.viewer.change({ background: "image" });
}

async function setPalette(session: Session, file: File): Promise<void> {
  const colors = parsePalette(await bytesOf(file)).filter((it) => it.a === 255);
  if (colors.length === 0) {
    throw new Error("the palette has no opaque colour to draw with");
  }
  session.viewer.change({ palette: { name: file.name, colors } });
}

function kindOf(file: File, purpose: Purpose): "effect" | "image" | "background" | "palette" {
  const endings = { image: /\.png$/i, background: /\.(jpe?g|webp|gif|bmp|avif)$/i, palette: /\.(hex|gpl|pal)$/i };
  const kinds = ["image", "background", "palette"] as const;
  const isEffect = /\.toml$/i.test(file.name);
  return purpose !== "any" && !isEffect ? purpose : (kinds.find((it) => endings[it].test(file.name)) ?? "effect");
}

export async function openFiles(files: readonly File[], purpose: Purpose = "any"): Promise<void> {
  const isEffect = (file: File) => Number(kindOf(file, purpose) === "effect");
  for (const file of files.toSorted((a, b) => isEffect(b) - isEffect(a))) {
    const [kind, session] = [kindOf(file, purpose), current.value];
    try {
      if (kind === "effect") {
        await openEffect(file);
      } else if (!session) {
        throw new Error("open an effect first, or drop this together with one");
      } else if (kind === "image") {
        await addImage(session, file, files.length === 1);
      } else {
        await (kind === "palette" ? setPalette : setBackdrop)(session, file);
      }
    } catch (error) {
      complain(`${file.name}: ${messageOf(error)}`);
    }
  }
}

function askForFiles(accept: string, multiple: boolean, use: (files: File[]) => Promise<void>): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple });
  input.onchange = () => void use([...(input.files ?? [])]).catch(complain);
  input.click();
}

export function chooseFiles(accept: string, purpose: Purpose = "any"): void {
  askForFiles(accept, purpose === "any", (files) => openFiles(files, purpose));
}

export function chooseImage(session: Session, use: (path: string) => void): void {
  askForFiles(".png", false, async ([file]) => file && use((await keepImage(session, file)).path));
}

export const chooseEffect = (): void => chooseFiles(".toml,.png");
