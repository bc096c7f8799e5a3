// Effects and baked files on their way to disk.
import { effectFileOf } from "./file-names";
import { complain, messageOf, notify } from "./notices";
import type { Session } from "./session";

declare global {
  interface Window {
    /** Only some browsers have it. */
    showSaveFilePicker?: (options: { suggestedName: string }) => Promise<FileSystemFileHandle>;
  }
}

export const canSaveInPlace = "showSaveFilePicker" in window;

export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** To the file that the user has chosen or, failing that, as a download. */
export async function save(session: Session): Promise<void> {
  const { name, text, lineEnd, hasMark } = session.work;
  const contents = (hasMark ? "\uFEFF" : "") + text.replaceAll("\n", lineEnd);
  const handle = session.fileHandle.value;
  try {
    if (handle) {
      const stream = await handle.createWritable();
      await stream.write(contents);
      await stream.close();
    } else {
      download(effectFileOf(name), contents);
    }
  } catch (error) {
    session.fileHandle.value = undefined;
    return complain(`The file was not saved. Save again to download it. ${messageOf(error)}`);
  }
  session.savedText.value = text;
  if (!session.verdict.value.compiles) {
    notify({ text: "Saved, but a game cannot load it until its errors are mended." });
  }
}

/** Later saves go to the same file, so a game or the player that watches it follows them. */
export async function saveAs(session: Session): Promise<void> {
  const suggestedName = effectFileOf(session.name.value);
  try {
    session.fileHandle.value = await window.showSaveFilePicker?.({ suggestedName });
  } catch (error) {
    return error instanceof DOMException && error.name === "AbortError" ? undefined : complain(error);
  }
  session.name.value = session.fileHandle.value?.name.replace(/\.toml$/i, "") ?? session.name.value;
  await save(session);
}
