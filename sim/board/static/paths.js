// A path is a thing's keys in the scenario, as in ["sentries", "cook"].

/** @typedef {(string | number)[]} Path */

/** @param {Path | null | undefined} one @param {Path | null | undefined} other */
export const isSamePath = (one, other) => !!one && JSON.stringify(one) === JSON.stringify(other);

/** Whether a path is that of a thing, or of one of its parts. @param {Path | null} path @param {Path} owner */
export const isWithin = (path, owner) => isSamePath(path?.slice(0, owner.length), owner);

/** Follows things to their new names, for gestures that were begun under the old ones. */
export class Renames {
  /** @type {[Path, Path][]} */
  #pairs = [];

  /** @param {Path} was @param {Path} now */
  add(was, now) {
    this.#pairs.push([was, now]);
  }

  /** Stops following any old name that is in use again. @param {Path[]} paths of all that there is */
  forget(paths) {
    this.#pairs = this.#pairs.filter(([was]) => !paths.some((path) => isSamePath(was, path)));
  }

  clear() {
    this.#pairs = [];
  }

  /** @param {Path} path */
  follow(path) {
    return this.#pairs.reduce(
      (own, [was, now]) => (isWithin(own, was) ? [...now, ...own.slice(was.length)] : own),
      path,
    );
  }
}
