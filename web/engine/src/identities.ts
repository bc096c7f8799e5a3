/** One object for each id, for as long as the game holds it. So they can be compared, and be keys of a Map. */
export class Identities<T extends object> {
  readonly #known = new Map<bigint, WeakRef<T>>();
  readonly #forgotten = new FinalizationRegistry<bigint>(
    (id) => this.#known.get(id)?.deref() ?? this.#known.delete(id),
  );

  constructor(private readonly make: (id: bigint) => T) {}

  of(id: bigint): T {
    let object = this.#known.get(id)?.deref();
    if (!object) {
      object = this.make(id);
      this.#known.set(id, new WeakRef(object));
      this.#forgotten.register(object, id);
    }
    return object;
  }
}
