// The page's side of the worker.
import type { Source } from "../model/source";
import type { Look } from "./painter";
import type { Frame, FrameRequest } from "./player";
import type { Jobs, Reply } from "./worker";

export type WholeFrameRequest = FrameRequest & { source: Source; look: Look };

interface Waiting {
  resolve: (result: never) => void;
  reject: (error: Error) => void;
}

/** A worker that starts when it is needed, and answers its jobs in order. */
export class Helper {
  onProgress: ((share: number) => void) | undefined;
  #worker: Worker | undefined;
  #waiting: Waiting[] = [];
  #busySince = 0;
  #sent = new Map<string, WholeFrameRequest>();

  get isBusy(): boolean {
    return this.#waiting.length > 0;
  }

  /** For how many milliseconds it has been on its present job. */
  get delay(): number {
    return this.isBusy ? performance.now() - this.#busySince : 0;
  }

  /** Comes to undefined if the helper is stopped first. */
  run<Name extends keyof Jobs>(
    name: Name,
    job: Parameters<Jobs[Name]>[0],
  ): Promise<ReturnType<Jobs[Name]> | undefined> {
    this.#busySince = this.isBusy ? this.#busySince : performance.now();
    (this.#worker ??= this.#start()).postMessage({ name, job });
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** `id` names one player among the worker's. */
  frame(id: string, request: WholeFrameRequest): Promise<Frame | undefined> {
    const sent = this.#sent.get(id);
    this.#sent.set(id, request);
    const source = request.source === sent?.source ? undefined : request.source;
    return this.run("frame", {
      id,
      request: { ...request, source, look: request.look === sent?.look ? undefined : request.look },
    });
  }

  forget(id: string): void {
    if (this.#sent.delete(id)) {
      void this.run("forget", id);
    }
  }

  /** Abandons its jobs at once. The next one starts a new worker. */
  stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#sent.clear();
    this.#waiting.splice(0).forEach((it) => it.resolve(undefined as never));
  }

  #start(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("progress" in data) {
        return this.onProgress?.(data.progress);
      }
      this.#busySince = performance.now();
      if ("error" in data) {
        this.#fail(data.error);
      } else {
        this.#waiting.shift()?.resolve(data.result as never);
      }
    };
    worker.onerror = () => this.#fail("The engine could not start. Reload the page.");
    return worker;
  }

  #fail(message: string): void {
    this.#waiting.shift()?.reject(new Error(message));
    this.stop();
  }
}
