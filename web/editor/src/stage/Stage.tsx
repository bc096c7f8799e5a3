import { useSignal, useSignalEffect } from "@preact/signals";
import { CircleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { toHex } from "../model/colors";
import { useSession } from "../state/session";
import { Prose } from "../ui/controls";
import { pointOf, shareOf, startDrag } from "../ui/gesture";
import type { Camera } from "../worker/player";
import { Overlay } from "./Overlay";
import { StageBar } from "./StageBar";
import { backgroundOf, useFrames } from "./use-frames";

const wheelPerZoom = 60;

function Readout() {
  const { viewer, hasSolo } = useSession();
  const { particles = 0, milliseconds = 0, breakdown = "", hash } = viewer.frame.value ?? {};
  return (
    <div class="readout">
      <span>
        <output aria-label="Live particles" aria-live="off">
          {particles.toLocaleString("en")}
        </output>{" "}
        particles
      </span>
      <span title={`One tick and its draw list, in this browser. ${breakdown}`}>
        <output aria-label="Cost" aria-live="off">
          {milliseconds.toFixed(2)}
        </output>{" "}
        ms a frame
      </span>
      {hash && !hasSolo.value && (
        <span title="What `motes hash` prints for this time and seed">
          hash <output aria-label="Hash">{hash}</output>
        </span>
      )}
    </div>
  );
}

function ErrorBanner() {
  const { problems, good, editor } = useSession();
  const error = problems.value.find((it) => !it.isWarning);
  return error ? (
    <button class="banner" onClick={() => editor.goTo(error)}>
      <CircleAlert />
      <span role="alert">
        {error.line > 0 && <b>Line {error.line}: </b>}
        <Prose text={error.message} />
        {good.value && <small>The last version that worked is on show.</small>}
      </span>
    </button>
  ) : null;
}

/** The large preview. */
export function Stage(): JSX.Element {
  const session = useSession();
  const { viewer } = session;
  const surface = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const wheel = useRef(0);
  const drawn = useSignal<Camera>();

  useLayoutEffect(() => {
    const measure = () => {
      const { clientWidth: width = 0, clientHeight: height = 0 } = surface.current ?? {};
      viewer.stageSize.value = { width: Math.max(width, 1), height: Math.max(height, 1) };
    };
    const observer = new ResizeObserver(measure);
    observer.observe(surface.current ?? document.body);
    measure();
    return () => observer.disconnect();
  }, [viewer]);

  useFrames(session, (image, camera) => {
    if (canvas.current && (canvas.current.width !== image.width || canvas.current.height !== image.height)) {
      Object.assign(canvas.current, { width: image.width, height: image.height });
    }
    canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
    drawn.value = camera;
  });

  // The picture is laid where it belongs in the world, so a pan or a zoom shows before the next one has come.
  useSignalEffect(() => {
    const [picture, stage, { center, zoom }] = [drawn.value, viewer.stageSize.value, viewer.camera.value];
    if (picture && canvas.current) {
      const [width, height] = [picture.width * (zoom / picture.zoom), picture.height * (zoom / picture.zoom)];
      const left = Math.round(stage.width / 2 - center.x * zoom) + picture.center.x * zoom - width / 2;
      const top = Math.round(stage.height / 2 - center.y * zoom) + picture.center.y * zoom - height / 2;
      canvas.current.style.cssText = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
    }
  });

  const pan = (event: PointerEvent) => {
    const { center, zoom } = viewer.camera.value;
    startDrag(event, {
      takesAnyButton: true,
      move: (_, { x, y }) => viewer.lookAt({ x: center.x - x / zoom, y: center.y - y / zoom }),
    });
  };
  const zoom = (event: WheelEvent) => {
    event.preventDefault();
    wheel.current += event.deltaY * (event.deltaMode === 0 ? 1 : 20) * (event.ctrlKey ? 4 : 1); // A pinch has Ctrl.
    if (Math.abs(wheel.current) >= wheelPerZoom) {
      const [{ x, y }, { width, height }] = [shareOf(surface.current, pointOf(event)), viewer.stageSize.value];
      viewer.zoomBy(-Math.sign(wheel.current), { x: (x - 0.5) * width, y: (y - 0.5) * height });
      wheel.current = 0;
    }
  };

  return (
    <section class="stage" aria-label="Preview">
      <div
        ref={surface}
        class="surface"
        tabIndex={-1}
        style={{ backgroundColor: toHex(backgroundOf(viewer)) }}
        onPointerDown={pan}
        onWheel={zoom}
        onContextMenu={(event) => event.preventDefault()}
      >
        <canvas ref={canvas} role="img" aria-label="The effect" />
        <Overlay />
      </div>
      <StageBar />
      <ErrorBanner />
      <Readout />
    </section>
  );
}
