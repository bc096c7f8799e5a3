import { signal, useSignalEffect } from "@preact/signals";
import { FileDown, Image, Palette, X } from "lucide-preact";
import type { JSX } from "preact";
import { Gallery } from "../gallery/Gallery";
import { current } from "../state/navigation";
import { dismiss, notices } from "../state/notices";
import { openFiles, type Purpose } from "../state/opening";
import { SessionContext } from "../state/session";
import { IconButton, Prose } from "../ui/controls";
import { dialog, onKeyDown } from "./shortcuts";
import { Workspace } from "./Workspace";

/** While files are dragged over the page: what they would be for. */
const dropping = signal<Purpose>();

const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") === true;
const purposeAt = ({ target }: DragEvent) =>
  (target instanceof Element && (target.closest("[data-purpose]")?.getAttribute("data-purpose") as Purpose | null)) ||
  "any";

addEventListener("keydown", onKeyDown);
addEventListener("hashchange", () => (dialog.value = undefined));
addEventListener("dragleave", (event) => event.relatedTarget ?? (dropping.value = undefined));
addEventListener("pointermove", () => (dropping.value = undefined)); // None comes during a drag.
for (const type of ["dragenter", "dragover"] as const) {
  addEventListener(type, (event) => {
    if (hasFiles(event)) {
      event.preventDefault();
      dropping.value = purposeAt(event);
    }
  });
}
addEventListener("drop", (event) => {
  if (hasFiles(event)) {
    event.preventDefault();
    dropping.value = dialog.value = undefined;
    void openFiles([...(event.dataTransfer?.files ?? [])], purposeAt(event));
  }
});

const zones = [
  { purpose: "any", icon: FileDown, text: "Open an effect, or add its images" },
  { purpose: "background", icon: Image, text: "Show behind the effect" },
  { purpose: "palette", icon: Palette, text: "Draw in this palette" },
];

function DropZones() {
  return dropping.value ? (
    <div class="drop-zones">
      {zones.slice(0, current.value ? undefined : 1).map(({ purpose, icon: Icon, text }) => (
        <div key={purpose} data-purpose={purpose} aria-current={purpose === dropping.value}>
          <Icon />
          {text}
        </div>
      ))}
    </div>
  ) : null;
}

function Notices() {
  return (
    <div class="notices">
      {notices.value.map((it) => (
        <div key={it.text} class={it.isError ? "notice error" : "notice"} role={it.isError ? "alert" : "status"}>
          <span>
            <Prose text={it.text} />
          </span>
          {it.action && (
            <button
              class="button"
              onClick={() => {
                dismiss(it);
                it.action?.run();
              }}
            >
              {it.action.label}
            </button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(it)} />
        </div>
      ))}
    </div>
  );
}

export function App(): JSX.Element {
  const session = current.value;
  useSignalEffect(() => {
    document.title = current.value ? `${current.value.name.value} · motes` : "motes";
  });
  return (
    <SessionContext.Provider value={session}>
      {session ? <Workspace key={session.id} /> : <Gallery />}
      <DropZones />
      <Notices />
    </SessionContext.Provider>
  );
}
