// The user's effects, as files for one another to include.
import { computed, signal, type Signal } from "@preact/signals";
import { includesOf } from "../model/includes";
import { baseNameOf, type Images, type Library, type Part } from "../model/source";
import { Document } from "../toml/document";
import type { Table } from "../toml/value";
import { effectFileOf } from "./file-names";
import { keptWorks, readAttachments, revision, type Work } from "./storage";

/** By file name. Of several with one name, the latest stands. */
export const worksByFile = computed(
  (): ReadonlyMap<string, Work> => new Map(keptWorks.value.toReversed().map((it) => [effectFileOf(it.name), it])),
);

const known = new Map<string, { images: Signal<Images>; revision?: number }>();

// They take a moment to read, and until then are as they last were.
function imagesOf({ id }: Work): Images {
  const entry = known.get(id) ?? { images: signal<Images>(new Map()) };
  known.set(id, entry);
  if (entry.revision !== revision.value) {
    entry.revision = revision.value;
    void readAttachments(id).then(({ images }) => {
      if (images.size + entry.images.value.size > 0) {
        entry.images.value = images;
      }
    });
  }
  return entry.images.value;
}

const none: Library = new Map();

/** Those that a file includes, at any depth. A signal that is computed from this follows changes to them. */
export function libraryFor(file: Table): Library {
  const library = new Map<string, Part>();
  const wanted = new Set(includesOf(file).map(baseNameOf));
  for (const name of wanted) {
    const work = worksByFile.value.get(name);
    if (work) {
      library.set(name, { text: work.text, images: imagesOf(work) });
      includesOf(Document.tryParse(work.text)?.root ?? {}).forEach((it) => wanted.add(baseNameOf(it)));
    }
  }
  return library.size > 0 ? library : none;
}
