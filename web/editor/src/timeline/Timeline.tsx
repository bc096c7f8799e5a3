import { useComputed } from "@preact/signals";
import { ArrowDown, ArrowUp, Boxes, Copy, CornerDownRight, Ellipsis, Layers, Plus, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { cssImageOf, resolve, swatchesOf, toHex } from "../model/colors";
import type { Emitter } from "../model/emitters";
import { pathOf } from "../model/fixes";
import { includesOf } from "../model/includes";
import { clamp, roundTo } from "../model/numbers";
import { tickRate } from "../model/preview";
import * as commands from "../state/emitter-commands";
import { useSession } from "../state/session";
import { startsWith, type Value } from "../toml/value";
import { IconButton } from "../ui/controls";
import { Menu } from "../ui/Flyout";
import { percent, pointOf, shareOf, startDrag } from "../ui/gesture";
import { Transport } from "./Transport";
import { useActivity } from "./use-activity";

/** How many particles an emitter has, over time. */
function Population({ color, counts }: { color?: Value; counts: number[] }) {
  const file = useSession().file.value;
  const peak = Math.max(...counts, 0);
  const colors = swatchesOf(color ?? "#fff").map((it) => resolve(it, file));
  const vividness = ({ r, g, b }: (typeof colors)[number]) => 2 * Math.max(r, g, b) - Math.min(r, g, b);
  const vivid = colors.sort((a, b) => vividness(b) - vividness(a))[0];
  const points = counts.map((count, index) => `${index / (counts.length - 1)},${1 - count / (peak || 1)}`);
  return (
    <>
      <svg
        viewBox="0 0 1 1"
        preserveAspectRatio="none"
        aria-hidden="true"
        style={{ "--color": vivid && toHex({ ...vivid, a: 255 }) }}
      >
        {peak > 0 && <polygon points={`0,1 ${points.join(" ")} 1,1`} />}
      </svg>
      <small title="The most particles that it has at once">{peak.toLocaleString("en")}</small>
    </>
  );
}

function EmitterName({ emitter, index }: { emitter: Emitter; index: number }) {
  const session = useSession();
  const [file, count] = [session.file.value, session.emitters.value.length];
  const [lift, setLift] = useState<number>();
  const problem = session.problems.value.find((it) => startsWith(pathOf(it.key, file), emitter.path));
  const grab = (event: PointerEvent) => {
    const height = (event.currentTarget as Element).closest(".track")?.clientHeight ?? 1;
    let to = index;
    commands.select(session, index);
    startDrag(event, {
      move: (_, { y }) => setLift(((to = clamp(index + Math.round(y / height), 0, count - 1)) - index) * height),
      end: () => {
        setLift(undefined);
        commands.move(session, index, to);
      },
    });
  };
  const items = [
    { label: "Duplicate", icon: Copy, run: () => commands.duplicate(session, index) },
    { label: "Add a layer like this", icon: Layers, run: () => commands.addRelative(session, "layer", index) },
    { label: "Add a child emitter", icon: CornerDownRight, run: () => commands.addRelative(session, "child", index) },
    ...(index > 0 ? [{ label: "Move up", icon: ArrowUp, run: () => commands.move(session, index, index - 1) }] : []),
    ...(index < count - 1
      ? [{ label: "Move down", icon: ArrowDown, run: () => commands.move(session, index, index + 1) }]
      : []),
    ...(commands.canRemove(session)
      ? [{ label: "Delete", icon: Trash2, startsGroup: true, run: () => commands.remove(session, index) }]
      : []),
  ];
  return (
    <div class="name">
      {!!lift && <i class="drop-line" style={{ top: `calc(${lift}px + ${lift > 0 ? "100%" : "0px"})` }} />}
      <button
        class="choose"
        title={emitter.name}
        onPointerDown={grab}
        onClick={(event) => event.detail === 0 && commands.select(session, index)}
      >
        <i class="patch" style={{ "--image": cssImageOf(emitter.all.color, file) }} />
        <span class={problem && (problem.isWarning ? "warning" : "error")}>{emitter.name}</span>
      </button>
      <button
        class="icon solo"
        aria-label={`Solo ${emitter.name}`}
        title="Solo (S)"
        aria-pressed={session.solo.value.has(emitter.name)}
        onClick={() => session.toggleSolo(emitter.name)}
      >
        S
      </button>
      <Menu label={`More for ${emitter.name}`} face={<Ellipsis />} items={items} />
    </div>
  );
}

function IncludedName({ effects }: { effects: string[] }) {
  const session = useSession();
  const problem = session.problems.value.find((it) => it.key.startsWith("include"));
  return (
    <div class="name">
      <button class="choose" title={`Included: ${effects.join(", ")}`} onClick={() => commands.select(session, -1)}>
        <Boxes />
        <span class={problem && (problem.isWarning ? "warning" : "error")}>{effects.join(", ")}</span>
      </button>
    </div>
  );
}

function Ruler() {
  const { viewer } = useSession();
  const seconds = viewer.lastTick.value / tickRate;
  const step = [0.1, 0.25, 0.5, 1, 2, 5, 10].find((it) => seconds / it <= 8) ?? 20;
  const marks = Array.from({ length: Math.ceil(seconds / step - 0.3) }, (_, index) => roundTo(index * step, 0.01));
  return (
    <>
      {marks.map((time) => (
        <span key={time} class="mark" style={{ left: percent(time / seconds) }}>
          {time}
        </span>
      ))}
    </>
  );
}

function Playhead() {
  const { viewer } = useSession();
  const style = useComputed(() => `left: ${percent(Math.min(viewer.tick.value / viewer.lastTick.value, 1))}`);
  return (
    <div
      class="playhead"
      role="slider"
      tabIndex={0}
      aria-label="Playhead"
      aria-valuemin={0}
      aria-valuemax={viewer.lastTick}
      aria-valuenow={viewer.tick}
      style={style}
    />
  );
}

/** The clock, a track for each emitter, and one for all that is included. */
export function Timeline(): JSX.Element {
  const session = useSession();
  const { viewer } = session;
  const lanes = useRef<HTMLDivElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const selected = commands.selectedIndex(session);
  const included = includesOf(session.file.value);
  useActivity(session);
  useEffect(() => {
    list.current?.children[selected]?.scrollIntoView({ block: "nearest" });
    if (document.activeElement?.matches(".choose")) {
      document.querySelector<HTMLElement>(".track[aria-current=true] .choose")?.focus();
    }
  }, [selected]);

  const scrub = (event: PointerEvent) => {
    const goTo = (at = pointOf(event)) => viewer.goTo(shareOf(lanes.current, at).x * viewer.lastTick.value);
    if (startDrag(event, { move: goTo })) {
      lanes.current?.querySelector<HTMLElement>(".playhead")?.focus();
      goTo();
    }
  };
  const isHidden = ({ name }: Emitter) => session.hasSolo.value && !session.solo.value.has(name);
  return (
    <section class="timeline panel" aria-label="Timeline">
      <Transport />
      <div class="tracks">
        <div class="track ruler" aria-current={selected < 0}>
          <div class="name">
            <button class="choose" onClick={() => commands.select(session, -1)}>
              <Layers />
              <span>Effect</span>
            </button>
            <IconButton icon={Plus} label="Add an emitter" onClick={() => commands.add(session)} />
          </div>
          <div class="lane" onPointerDown={scrub}>
            <Ruler />
          </div>
        </div>
        <div class="list" role="list" aria-label="Emitters" ref={list}>
          {session.emitters.value.map((emitter, index) => (
            <div
              key={index}
              class={isHidden(emitter) ? "track hidden" : "track"}
              role="listitem"
              aria-current={index === selected}
            >
              <EmitterName {...{ emitter, index }} />
              <div class="lane" onPointerDown={scrub}>
                <Population color={emitter.all.color} counts={viewer.activity.value?.counts[index] ?? []} />
              </div>
            </div>
          ))}
          {included.length > 0 && (
            <div class={session.hasSolo.value ? "track hidden" : "track"} role="listitem" aria-label="Included">
              <IncludedName effects={included} />
              <div class="lane" onPointerDown={scrub}>
                <Population counts={viewer.activity.value?.includedCounts ?? []} />
              </div>
            </div>
          )}
        </div>
        <div class="lanes" ref={lanes}>
          <Playhead />
        </div>
      </div>
    </section>
  );
}
