import { computed } from "@preact/signals";
import { FolderOpen, Plus, Search, Trash2 } from "lucide-preact";
import { builtinEffectNames, builtinEffectText } from "motes";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { labelOf } from "../model/keys";
import { previewOf } from "../model/preview";
import { judge } from "../model/source";
import logo from "../shell/logo.svg";
import { libraryFor } from "../state/library";
import { deleteWork } from "../state/navigation";
import { complain } from "../state/notices";
import { chooseEffect } from "../state/opening";
import { keptWorks, readAttachments } from "../state/storage";
import { Document } from "../toml/document";
import { IconButton } from "../ui/controls";
import { Projector } from "./projector";

const mostWorksShown = 6;

interface Entry {
  address: string;
  title: string;
  text: string;
  /** Only the user's own have one. */
  id?: string;
  edited?: number;
}

function Card(props: Entry & { projector: Projector; query: string; children?: ComponentChildren }) {
  const { address, title, text, id, edited, projector, query, children } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [isBroken, setBroken] = useState(false);
  const file = useMemo(() => Document.tryParse(text)?.root ?? {}, [text]);
  const description = typeof file.description === "string" ? file.description : "";
  const library = useMemo(() => computed(() => libraryFor(file)), [file]).value;
  useEffect(() => {
    const showing = (id ? readAttachments(id) : Promise.resolve({ images: new Map<string, never>() })).then(
      ({ images }) => {
        const source = { text, images, library };
        const compiles = !id || judge(source).compiles;
        setBroken(!compiles);
        return compiles && canvas.current
          ? projector.add({ canvas: canvas.current, source, preview: previewOf(file) })
          : undefined;
      },
    );
    return () => void showing.then((takeAway) => takeAway?.());
  }, [projector, id, text, file, library]);

  const date =
    edited === undefined ? undefined : new Date(edited).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const sought = query.toLowerCase().split(/[ _]/);
  const words = `${title} ${description}`.toLowerCase();
  return (
    <li class="card" hidden={!sought.every((word) => words.includes(word))}>
      <a href={address} aria-label={title}>
        <canvas ref={canvas} />
        <b>{title}</b>
        <span class={isBroken ? "error" : ""}>
          {isBroken ? "It has an error. Open it to see where." : (date ?? description)}
        </span>
      </a>
      {children}
    </li>
  );
}

function useProjector(): Projector {
  const projector = useMemo(() => new Projector(), []);
  useEffect(() => () => projector.stop(), [projector]);
  return projector;
}

export function Gallery(): JSX.Element {
  const [query, setQuery] = useState("");
  const [showsAll, setShowsAll] = useState(false);
  // Two, so that a heavy effect of the user's does not hold up the built-in ones.
  const [projector, ownProjector] = [useProjector(), useProjector()];
  const works = keptWorks.value;
  const builtins = useMemo(() => builtinEffectNames().map((name) => ({ name, text: builtinEffectText(name) })), []);
  return (
    <div class="gallery">
      <header class="top-bar">
        <span class="brand">
          <img src={logo} alt="" /> motes
        </span>
        <div class="search">
          <Search />
          <input
            type="search"
            aria-label="Search effects"
            placeholder="Search effects"
            value={query}
            onInput={(event) => setQuery(event.currentTarget.value)}
          />
        </div>
        <button class="button" onClick={chooseEffect}>
          <FolderOpen /> Open
        </button>
        <button class="button primary" onClick={() => (location.hash = "new")}>
          <Plus /> New effect
        </button>
      </header>
      <main>
        {works.length > 0 && (
          <section aria-label="Your effects">
            <h1>Your effects</h1>
            <p>They are kept in this browser. Save one to use it in a game.</p>
            <ul>
              {works.slice(0, showsAll || query ? undefined : mostWorksShown).map((work) => (
                <Card
                  key={work.id}
                  {...{
                    projector: ownProjector,
                    query,
                    id: work.id,
                    edited: work.edited,
                    title: work.name,
                    text: work.text,
                  }}
                  address={`#work/${work.id}`}
                >
                  <IconButton
                    icon={Trash2}
                    label={`Delete ${work.name}`}
                    onClick={() => void deleteWork(work).catch(complain)}
                  />
                </Card>
              ))}
            </ul>
            {!showsAll && !query && works.length > mostWorksShown && (
              <button class="button more" onClick={() => setShowsAll(true)}>
                Show all {works.length}
              </button>
            )}
          </section>
        )}
        <section aria-label="Built-in effects">
          <h1>Start from an effect</h1>
          <p>Each is playing live, on the engine that your game will use. Pick one, or drop in a file of your own.</p>
          <ul>
            {builtins.map(({ name, text }) => (
              <Card key={name} {...{ projector, query, text }} title={labelOf(name)} address={`#builtin/${name}`} />
            ))}
          </ul>
          <p class="nothing">No built-in effect matches that.</p>
        </section>
      </main>
    </div>
  );
}
