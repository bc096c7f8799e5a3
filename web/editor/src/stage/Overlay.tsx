import type { Vec2 } from "motes";
import type { JSX } from "preact";
import { extentOf } from "../model/numbers";
import { tickRate } from "../model/preview";
import { useSession } from "../state/session";
import { arrowOf, startDrag, useLatest } from "../ui/gesture";
import { colliderGuides } from "./collider-guides";
import { guidesOf, type Handle } from "./guides";
import { panned } from "./use-frames";

const arrowPixels = 76;
const leastGridZoom = 4;

/** `zoom` is the stage's pixels to one of the handle's own. */
function Grip({ handle, place, zoom, kind }: { handle: Handle; place: Vec2; zoom: number; kind: string }) {
  const latest = useLatest(handle);
  const moveBy = ({ x, y }: Vec2, factor: number) =>
    latest.current.move({ x: handle.at.x + x * factor, y: handle.at.y + y * factor });
  return (
    <button
      class={`grip ${kind}`}
      aria-label={handle.label}
      data-tip={handle.label}
      style={{ left: `${place.x}px`, top: `${place.y}px`, "--angle": `${handle.angle ?? 0}deg` }}
      onPointerDown={(event) => startDrag(event, { move: (_, travel) => moveBy(travel, 1 / zoom) })}
      onKeyDown={(event) => {
        const arrow = arrowOf(event);
        if (arrow) {
          moveBy(arrow, 1);
        }
      }}
    />
  );
}

/** The grid, the frame of the file's preview, and the handles. */
export function Overlay(): JSX.Element {
  const session = useSession();
  const { viewer } = session;
  const { width, height } = viewer.stageSize.value;
  const { center, zoom } = viewer.camera.value;
  const { showsGrid, showsHandles } = viewer.settings.value;
  const { at, move } = viewer.setup.value;
  const preview = viewer.preview.value;
  const tick = preview.moves ? (viewer.frame.value?.tick ?? 0) : 0;
  const shift = panned(viewer.pan.value, tick);
  const onStage = (x: number, y: number) => ({
    x: Math.round(width / 2 - center.x * zoom) + x * zoom,
    y: Math.round(height / 2 - center.y * zoom) + y * zoom,
  });

  const { scale: given = 1, params } = session.file.value;
  const scale = zoom * (extentOf(given, params)[1] || 1);
  const instance = onStage(at.x + (move.x * tick) / tickRate - shift.x, at.y + (move.y * tick) / tickRate - shift.y);
  const place = ({ x, y }: Vec2) => ({ x: instance.x + x * scale, y: instance.y + y * scale });
  const emitter = session.document.value && session.emitter.value;
  const guides = emitter ? guidesOf(session, emitter, arrowPixels / scale) : { outlines: [], handles: [] };
  const drag = (to: Vec2) => (viewer.at.value = { x: Math.round(to.x), y: Math.round(to.y) });

  const { size, camera } = preview;
  const corner = onStage(Math.floor(camera.x) - (size.width >> 1), Math.floor(camera.y) - (size.height >> 1));
  const zero = onStage(-shift.x, -shift.y);
  const inWorld = ({ x, y }: Vec2) => ({ x: zero.x + x * zoom, y: zero.y + y * zoom });
  const solids = colliderGuides(session, preview.colliders);
  const pointsOf = (points: Vec2[]) => points.map((it) => `${it.x},${it.y}`).join(" ");
  const cell = zoom * (zoom >= leastGridZoom ? 1 : zoom >= 1 ? 8 : 64);
  return (
    <>
      {showsGrid && (
        <div class="grid" style={{ "--cell": `${cell}px`, backgroundPosition: `${zero.x}px ${zero.y}px` }} />
      )}
      {showsHandles && (
        <>
          <svg aria-hidden="true">
            <rect x={corner.x - 0.5} y={corner.y - 0.5} width={size.width * zoom + 1} height={size.height * zoom + 1} />
            {solids.outlines.map(({ points }, index) => (
              <polyline key={index} class="solid" points={pointsOf(points.map(inWorld))} />
            ))}
            {guides.outlines.map(({ points, isFaint }, index) => (
              <polyline key={index} class={isFaint ? "faint" : ""} points={pointsOf(points.map(place))} />
            ))}
          </svg>
          {session.document.value &&
            solids.handles.map((it) => (
              <Grip
                key={it.label}
                kind={`setting solid ${it.kind ?? ""}`}
                handle={it}
                place={inWorld(it.at)}
                zoom={zoom}
              />
            ))}
          <Grip kind="instance" handle={{ label: "Move the effect", at, move: drag }} place={instance} zoom={zoom} />
          {guides.handles.map((it) => (
            <Grip key={it.label} kind={`setting ${it.kind ?? ""}`} handle={it} place={place(it.at)} zoom={scale} />
          ))}
        </>
      )}
    </>
  );
}
