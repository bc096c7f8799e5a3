import { signal } from "@preact/signals";
import { Download } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../state/notices";
import { fileNameOf } from "../state/file-names";
import { download } from "../state/saving";
import { useSession } from "../state/session";
import { Labelled, NumberField, Prose, Select, Switch } from "../ui/controls";
import { Dialog } from "../ui/Flyout";
import type { Baked } from "../worker/baking";
import { Helper } from "../worker/helper";
import { formats, framings, jobOf, usualChoices, type Choices } from "./job";

const choices = signal(usualChoices);
const choose = (change: Partial<Choices>) => (choices.value = { ...choices.value, ...change });

type Outcome = { progress: number } | { error: string } | { baked: Baked; url: string };

// What is on show is the very file that will be downloaded.
function useBaking(now: Choices): Outcome {
  const session = useSession();
  const isEndless = session.viewer.activity.value?.timing.endless;
  const [state, setState] = useState<{ for?: Choices; outcome: Outcome }>({ outcome: { progress: 0 } });
  useEffect(() => {
    const helper = new Helper();
    const tell = (outcome: Outcome) => setState({ for: now, outcome });
    let url = "";
    helper.onProgress = (progress) => tell({ progress });
    if (!session.verdict.value.compiles) {
      tell({ error: "The effect has an error. Mend that first." });
    } else if (isEndless !== undefined) {
      helper.run("bake", jobOf(session, session.source.value, now)).then(
        (baked) =>
          baked && tell({ baked, url: (url = URL.createObjectURL(new Blob([baked.png], { type: "image/png" }))) }),
        (error: unknown) => tell({ error: messageOf(error) }),
      );
    }
    return () => {
      helper.stop();
      URL.revokeObjectURL(url);
    };
  }, [session, now, isEndless]);
  return state.for === now ? state.outcome : { progress: 0 };
}

function Form({ now }: { now: Choices }) {
  const { viewer } = useSession();
  const { seed, palette } = viewer.settings.value;
  const whole = (label: string, name: "side" | "fps" | "scale" | "variants", max: number) => (
    <Labelled label={label}>
      <NumberField
        isWhole={name !== "fps"}
        {...{ label, min: 1, max }}
        value={now[name]}
        onChange={(it) => choose({ [name]: it })}
      />
    </Labelled>
  );
  const toggle = (label: string, name: "loop" | "isTransparent") => (
    <Labelled label={label}>
      <Switch label={label} isOn={now[name]} onChange={(it) => choose({ [name]: it })} />
    </Labelled>
  );
  return (
    <div class="form">
      <div class="segments">
        {(Object.keys(formats) as Choices["format"][]).map((format) => (
          <button key={format} aria-pressed={format === now.format} onClick={() => choose({ format })}>
            {formats[format]}
          </button>
        ))}
      </div>
      <Labelled label="Frame">
        <Select
          label="Frame"
          value={now.framing}
          options={Object.keys(framings) as Choices["framing"][]}
          labelOf={(it) => framings[it]}
          onChange={(framing) => choose({ framing })}
        />
      </Labelled>
      {now.framing === "cell" && whole("Size in pixels", "side", 4096)}
      {whole("Enlarge", "scale", 64)}
      {whole("Frames a second", "fps", 90)}
      <Labelled label="Seconds">
        <NumberField
          label="Seconds"
          placeholder="auto"
          value={now.seconds}
          {...{ min: 0.01, max: 600, step: 0.5 }}
          onChange={(seconds) => choose({ seconds })}
          onClear={() => choose({ seconds: undefined })}
        />
      </Labelled>
      {now.format !== "apng" && whole("Variants", "variants", 64)}
      {viewer.activity.value?.canLoop && toggle("Perfect loop", "loop")}
      {toggle("Transparent", "isTransparent")}
      <p class="hint">
        Seed {seed}, in {palette?.name ?? "true colour"}, as in the preview.
      </p>
    </div>
  );
}

function summaryOf({ png, frameCount, width, height }: Baked, scale: number): string {
  const size = png.length < 1e6 ? `${Math.ceil(png.length / 1e3)} kB` : `${(png.length / 1e6).toFixed(1)} MB`;
  return `${frameCount} frames of ${width * scale} × ${height * scale} · ${size}`;
}

export function ExportDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const stem = fileNameOf(useSession().name.value);
  const now = choices.value;
  const outcome = useBaking(now);
  const baked = "baked" in outcome ? outcome.baked : undefined;
  // A click can come before the file is ready, since it may itself have ended the typing of a choice.
  const [wanted, want] = useState<string>();
  useEffect(() => {
    if (wanted && !("progress" in outcome)) {
      want(undefined);
      if (baked) {
        download(stem + wanted, wanted === ".json" ? (baked.json ?? "") : baked.png);
      }
    }
  });
  const file = (ending: string, style: string) => (
    <button class={style} disabled={"error" in outcome} onClick={() => want(ending)}>
      <Download />
      <span>{stem + ending}</span>
    </button>
  );
  return (
    <Dialog title="Export" onClose={onClose}>
      <div class="export">
        <div class="result">
          {"url" in outcome && (
            <img
              src={outcome.url}
              alt="The baked effect"
              onLoad={({ currentTarget: it }) => {
                const room = it.parentElement?.getBoundingClientRect() ?? new DOMRect();
                const zoom = Math.floor(
                  Math.min((room.width - 32) / it.naturalWidth, (room.height - 32) / it.naturalHeight, 6),
                );
                it.style.cssText = zoom > 1 ? `width: ${zoom * it.naturalWidth}px; image-rendering: pixelated` : "";
              }}
            />
          )}
          {"progress" in outcome && <progress aria-label="Baking" value={outcome.progress || undefined} />}
          {"error" in outcome && (
            <p class="note error" role="alert">
              <Prose text={outcome.error} />
            </p>
          )}
        </div>
        <div class="side">
          <Form now={now} />
          {baked?.warnings.map((it) => (
            <p key={it} class="note warning">
              <Prose text={it} />
            </p>
          ))}
        </div>
      </div>
      <footer>
        <output aria-label="Summary">{baked ? summaryOf(baked, now.scale) : "progress" in outcome && "Baking…"}</output>
        {now.format !== "apng" && file(".json", "button")}
        {file(now.format === "apng" ? ".apng" : ".png", "button primary")}
      </footer>
    </Dialog>
  );
}
