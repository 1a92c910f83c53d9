// The page's copy of a dungeon. The server holds the real one, and makes every change.

import { afterPress } from "./common/dom.js";
import { Observable } from "./common/observable.js";
import { ask, LostServer } from "./common/server.js";
import { covers } from "./map/grid.js";
import { Renames } from "./paths.js";

/** @import {Floor, Gesture, Spot, State} from "board-api" */
/** @import {Stream} from "./common/server.js" */

const POLL_MS = 1000;

export class Dungeon {
  /** Whether a change is on its way, so that every figure is in doubt. */
  changing = new Observable(false);
  renames = new Renames();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #waiting = 0;

  /** @param {string} id */
  static async open(id) {
    const address = `dungeons/${encodeURIComponent(id)}`;
    const state = await ask(address);
    return new Dungeon(address, state, await ask(`${address}/floor`));
  }

  /** @param {string} address @param {State} state @param {Floor} floor */
  constructor(address, state, floor) {
    this.address = address;
    this.state = new Observable(state);
    this.floor = new Observable(floor);
    this.#poll();
  }

  /** Sends a gesture. One that waits behind a renaming follows its thing to the new name. @param {Gesture} gesture */
  edit(gesture) {
    const { revision } = this.state.value;
    return this.send("edit", () => {
      const path = "path" in gesture ? this.renames.follow(gesture.path) : undefined;
      const owner = "sneaker" in gesture && gesture.sneaker;
      const sneaker = owner ? this.renames.follow(["sneakers", owner])[1] : undefined;
      return { revision, gesture: { ...gesture, path, sneaker } };
    });
  }

  /** Sends a change. They go one at a time, in order. @param {string} verb @param {() => unknown} message */
  async send(verb, message = () => ({})) {
    this.#waiting++;
    this.changing.set(true);
    try {
      return await this.#inTurn(async () => {
        /** @type {State} */
        const state = await ask(`${this.address}/${verb}`, message());
        if (verb !== "edit" && state.content !== this.state.value.content) this.renames.clear();
        await this.#take(state);
        return state;
      });
    } finally {
      this.changing.set(--this.#waiting > 0);
    }
  }

  /** Fetches the same floor again, with its names clear of where the tokens now stand. */
  reletter() {
    return this.#inTurn(async () => {
      /** @type {Floor} */
      const floor = await ask(`${this.address}/floor`);
      await afterPress();
      if (floor.key === this.floor.value.key) this.floor.set(floor);
    });
  }

  /** Resolves once every change that has been sent is made. */
  settled() {
    return this.#queue;
  }

  /** Calls a function with each new content, and not at a save. @param {(state: State) => unknown} watcher */
  watchContent(watcher) {
    let content = "";
    this.state.watch((state) => {
      if (state.content !== content) watcher(state);
      content = state.content;
    });
  }

  /** Starts a job about the dungeon as it now is. @param {Stream} stream @param {string} job @param {object} details @param {(answer: any) => void} receive */
  job(stream, job, details, receive) {
    const { content } = this.state.value;
    return stream.start(`${this.address}/${job}`, { content, ...details }, (answer) => {
      if (content === this.state.value.content) receive(answer);
    });
  }

  /** @param {Spot} spot */
  areaAt(spot) {
    const { areas } = this.floor.value;
    return areas.find((area) => area.level === spot.level && covers(area.strips, spot));
  }

  /** Whether a way can end here: on floor, or in a sealed room of a map file. @param {Spot} spot */
  hasFloor(spot) {
    return !!this.areaAt(spot) || covers(this.floor.value.sealed[spot.level] ?? [], spot);
  }

  /** @param {number} squares */
  lengthOf(squares) {
    return Number((squares * this.floor.value.square.size).toFixed(1));
  }

  /** @template T @param {() => Promise<T>} step */
  #inTurn(step) {
    const done = this.#queue.then(step);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {State} state */
  async #take(state) {
    const isRedrawn = state.floor !== this.floor.value.key;
    const floor = isRedrawn ? await ask(`${this.address}/floor`) : this.floor.value;
    await afterPress();
    if (state.renamed) this.renames.add(...state.renamed);
    this.renames.forget(Object.values(state.entries).flatMap((all) => all.map(({ path }) => path)));
    // Both change before any watcher is told, since figures refer to areas by their numbers.
    this.floor.value = floor;
    this.state.set(state);
    if (isRedrawn) this.floor.set(floor);
  }

  /** Picks up other tabs' edits and changes to the file, and finds out if the server has gone. */
  async #poll() {
    try {
      const state = await ask(`${this.address}?since=${this.state.value.revision}`);
      await this.#inTurn(async () => {
        if (!(state?.revision > this.state.value.revision)) return;
        this.renames.clear();
        await this.#take(state);
      });
    } catch (error) {
      if (!(error instanceof LostServer)) throw error;
    } finally {
      setTimeout(() => this.#poll(), POLL_MS);
    }
  }
}
