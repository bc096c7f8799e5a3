// Effects run here, off the page's thread, so that the heaviest of them cannot freeze the controls.
import { init, type Timing } from "motes";
import { lengthOf, tickRate, type Preview } from "../model/preview";
import { compile, timingOf, type Source } from "../model/source";
import { runBake, type BakeJob } from "./baking";
import { Player, type Frame, type FrameRequest } from "./player";
import { Scene, type Setup } from "./scene";

export interface Activity {
  timing: Timing;
  canLoop: boolean;
  seconds: number;
  /** How many particles each emitter has, at evenly spaced times. */
  counts: number[][];
  /** The same, for all that it includes. */
  includedCounts: number[];
}

const players = new Map<string, Player>();
const samples = 180;

const jobs = {
  frame({ id, request }: { id: string; request: FrameRequest }) {
    const player = players.get(id) ?? new Player();
    players.set(id, player);
    return player.frame(request);
  },

  forget(id: string) {
    players.get(id)?.destroy();
    players.delete(id);
  },

  /** Without `emitters`, it counts nothing. */
  activity(job: { source: Source; setup: Setup; preview: Preview; seconds?: number; emitters?: string[] }): Activity {
    const effect = compile(job.source);
    const timing = timingOf(effect);
    const canLoop = timing.endless && !effect.interacts;
    const seconds = job.seconds ?? lengthOf(job.preview, timing);
    const counts = (job.emitters ?? []).map((): number[] => []);
    const includedCounts: number[] = [];
    const scene = job.emitters ? new Scene(effect, job.setup) : undefined;
    for (let sample = 0; scene && sample <= samples; ++sample) {
      while (scene.tick < Math.round((sample / samples) * seconds * tickRate)) {
        scene.step();
      }
      const own = (job.emitters ?? []).map((name) => scene.instance.count(name));
      own.forEach((count, index) => counts[index]?.push(count));
      includedCounts.push(own.reduce((rest, count) => rest - count, scene.instance.count()));
    }
    [effect, scene].forEach((it) => it?.destroy());
    return { timing, canLoop, seconds, counts, includedCounts };
  },

  bake(job: BakeJob) {
    let told = -1;
    return runBake(job, (progress) => progress !== told && postMessage({ progress: (told = progress) }));
  },
};

export type Jobs = typeof jobs;
export type Reply = { result: unknown } | { error: string } | { progress: number };

async function answer({ name, job }: { name: keyof Jobs; job: unknown }): Promise<void> {
  try {
    await init();
    const result = (jobs[name] as (job: unknown) => object | undefined)(job);
    postMessage({ result }, { transfer: name === "frame" ? [(result as Frame).image.data.buffer] : [] });
  } catch (error) {
    postMessage({ error: error instanceof Error ? error.message : String(error) });
  }
}

addEventListener("message", (event: MessageEvent<Parameters<typeof answer>[0]>) => void answer(event.data));
