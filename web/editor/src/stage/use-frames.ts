// Keeps the stage's canvas up to date: one frame at a time is asked of the worker, and always the latest.
import { computed, effect } from "@preact/signals";
import { toRgba, type Vec2 } from "motes";
import { useEffect } from "preact/hooks";
import { lowestShownLayer } from "../model/emitters";
import { tickRate } from "../model/preview";
import { complain } from "../state/notices";
import type { Session } from "../state/session";
import type { Viewer } from "../state/viewer";
import { Helper, type WholeFrameRequest } from "../worker/helper";
import type { Look } from "../worker/painter";
import type { Camera } from "../worker/player";

// A frame that takes longer than this is given up as soon as the effect is changed.
const patienceMilliseconds = 1500;

/** How far the file's own pan has carried the camera, in whole pixels. */
export function panned(pan: Vec2, tick: number): Vec2 {
  return { x: Math.floor(pan.x * (tick / tickRate)), y: Math.floor(pan.y * (tick / tickRate)) };
}

export function backgroundOf({ settings, preview }: Viewer): Look["background"] {
  return settings.value.background === "color" ? toRgba(settings.value.color) : preview.value.background;
}

function lookOf(viewer: Viewer): Look {
  const { background, palette, dither } = viewer.settings.value;
  const color = backgroundOf(viewer);
  const picture = background === "image" ? viewer.backdrop.value : undefined;
  const backdrop = picture ?? (background === "checks" || color.a === 0 ? "checks" : undefined);
  return { background: color, backdrop, palette: palette?.colors, dither };
}

// Unless it is smooth, the engine draws one pixel for each of the world's, as the baker does, and CSS enlarges them.
function cameraOf({ viewer, hasSolo }: Session): Camera {
  const { center, zoom: shown } = viewer.camera.value;
  const zoom = viewer.settings.value.isSmooth ? shown : Math.min(shown, 1);
  const side = (length: number) => 2 * Math.ceil((length / shown / 2 + 1) * zoom);
  return {
    width: side(viewer.stageSize.value.width),
    height: side(viewer.stageSize.value.height),
    zoom,
    center: { x: Math.floor(center.x), y: Math.floor(center.y) },
    pan: viewer.pan.value,
    minLayer: hasSolo.value ? lowestShownLayer : undefined,
  };
}

export function useFrames(session: Session, onFrame: (image: ImageData, camera: Camera) => void): void {
  const { viewer } = session;
  useEffect(() => {
    const helper = new Helper();
    const look = computed(() => lookOf(viewer));
    const request = computed((): WholeFrameRequest | undefined => {
      const [source, setup, tick, isPlaying] = [
        session.shown.value,
        viewer.setup.value,
        viewer.tick.value,
        viewer.isPlaying.value,
      ];
      return source && { source, setup, tick, isPlaying, look: look.value, camera: cameraOf(session) };
    });
    let asked: WholeFrameRequest | undefined;
    let failed: WholeFrameRequest | undefined;
    let before = performance.now();

    const ask = async (wanted: WholeFrameRequest) => {
      try {
        const frame = await helper.frame("stage", (asked = wanted));
        if (frame) {
          onFrame(frame.image, wanted.camera);
          viewer.frame.value = frame;
        }
      } catch (error) {
        failed = wanted;
        complain(error);
      }
    };
    let animation = requestAnimationFrame(function loop(now) {
      animation = requestAnimationFrame(loop);
      if (helper.delay > patienceMilliseconds && request.peek()?.source !== asked?.source) {
        helper.stop();
      }
      if (helper.isBusy || document.querySelector("dialog")) {
        return;
      }
      if (viewer.isPlaying.peek()) {
        viewer.pass(Math.min(Math.max(now - before, 0) / 1000, 0.1));
      }
      before = now;
      const wanted = request.peek();
      const isHopeless = failed && wanted?.source === failed.source && wanted.look === failed.look;
      if (wanted && wanted !== asked && !isHopeless) {
        void ask(wanted);
      }
    });
    const stopDecoding = effect(() => {
      const file = session.backdropFile.value;
      if (file) {
        createImageBitmap(file).then((picture) => (viewer.backdrop.value = picture), complain);
      }
    });
    return () => {
      cancelAnimationFrame(animation);
      stopDecoding();
      helper.stop();
    };
  }, [session]);
}
