import { computed, effect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { emittersOf } from "../model/emitters";
import { origin } from "../model/preview";
import { complain } from "../state/notices";
import type { Session } from "../state/session";
import { Helper } from "../worker/helper";

const quietMilliseconds = 150;

/** Plays the effect through in the background once edits pause, for the timeline's length and its graphs. */
export function useActivity({ viewer, good }: Session): void {
  useEffect(() => {
    const helper = new Helper();
    const seconds = computed(() => viewer.settings.value.seconds);
    const stop = effect(() => {
      const now = good.value;
      const job = now && {
        source: now.source,
        setup: { ...viewer.setup.value, at: origin },
        preview: viewer.preview.value,
        seconds: seconds.value,
        emitters: emittersOf(now.file).map((it) => it.name),
      };
      const measure = async () => {
        if (helper.delay > 500) {
          helper.stop();
        }
        viewer.activity.value = (job && (await helper.run("activity", job))) ?? viewer.activity.value;
      };
      const timer = setTimeout(() => void measure().catch(complain), viewer.activity.peek() ? quietMilliseconds : 0);
      return () => clearTimeout(timer);
    });
    return () => {
      stop();
      helper.stop();
    };
  }, [viewer, good]);
}
