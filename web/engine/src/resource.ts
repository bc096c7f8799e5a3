const forgotten = new FinalizationRegistry<() => void>((release) => release());

/** Something in the engine's memory. The garbage collector frees it in time, but cannot see how large it is. */
export abstract class Resource {
  /** @internal */
  readonly handle: bigint;
  #release: (() => void) | undefined;

  /** @internal `release` must not refer to the object, which could then never be collected. */
  protected constructor(handle: bigint, release: (handle: bigint) => void) {
    this.handle = handle;
    this.#release = release.bind(undefined, handle);
    forgotten.register(this, this.#release, this);
  }

  /** Frees it now. To use it after that is an error, but to destroy it again is not. */
  destroy(): void {
    forgotten.unregister(this);
    this.#release?.();
    this.#release = undefined;
  }
}
