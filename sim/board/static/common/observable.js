/**
 * A value that tells its watchers whenever it is set.
 * @template T
 */
export class Observable {
  /** @type {((value: T) => unknown)[]} */
  #watchers = [];

  /** @param {T} value */
  constructor(value) {
    this.value = value;
  }

  /** @param {T} value */
  set(value) {
    this.value = value;
    for (const watcher of this.#watchers) watcher(value);
  }

  /** Calls a function now, and at each change. @param {(value: T) => unknown} watcher */
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher(this.value);
  }
}
