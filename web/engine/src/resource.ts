const forgotten = new FinalizationRegistry<() => void>((release) => release());

/** Something in the engine's memory. The garbage collector frees it in time, but cannot see how large it is. */
export abstract class Resource {
  /** @internal */
  handle: bigint;
  #release: (() => void) | undefined;

  /** @internal `release` must not refer to the object, which could then never be collected. */
  protected constructor(handle: bigint, release: (handle: bigint) => void) {
    this.handle = handle;
    this.#release = release.bind(undefined, handle);
    forgotten.register(this, this.#release, this);
  }

  /** @internal */
  get isDestroyed(): boolean {
    return !this.#release;
  }

  /** @internal Each then stands for what the other did. */
  protected tradeHandles(other: Resource): void {
    [this.handle, other.handle] = [other.handle, this.handle];
    [this.#release, other.#release] = [other.#release, this.#release];
    for (const it of [this, other]) {
      forgotten.unregister(it);
      if (it.#release) {
        forgotten.register(it, it.#release, it);
      }
    }
  }

  /** Frees it now. To use it after that is an error, but to destroy it again is not. */
  destroy(): void {
    forgotten.unregister(this);
    this.#release?.();
    this.#release = undefined;
  }
}
