// This tab's game. Its requests go one at a time, since each needs the save from the one before.

import { recall, remember } from "./memory.js";
import { ask, Dropped, Latest, working } from "./server.js";

export class Game {
  constructor(onChange) {
    this.onChange = onChange;
    this.state = null; // as the server last gave it
    this.save = recall("game")?.save;
    this.hint = recall("game")?.hint; // the hint that was shown since the last move
    this.replaced = recall("replaced"); // the save of the game that this one took the place of
    this.wantsOdds = false; // whether a move should bring the odds with it, if they are quick
    this.games = new Latest();
    this.signal = this.games.next();
    this.queue = Promise.resolve();
  }

  start(size, start) {
    return this.replace("new", { size, start });
  }

  load(save) {
    return this.replace("play", { save, action: "look" });
  }

  // What the old game still waits for, such as a slow deal, is dropped.
  replace(name, request) {
    const signal = (this.signal = this.games.next());
    return this.inTurn(async () => {
      const state = await ask(name, request, signal);
      if (request.save !== this.save) {
        this.hint = null;
        if (recall("game")?.moves) this.setReplaced(this.save);
      }
      this.take(state, true);
    });
  }

  act(action, cell) {
    const { signal } = this;
    // A click made during a search for a board would land on cells that nobody has seen.
    if (this.isDealing && cell !== undefined) return Promise.reject(new Dropped());
    const deals = action === "click" && this.state.slow;
    this.isDealing ||= deals;
    return this.inTurn(async () => {
      try {
        const asked = ask("play", { save: this.save, action, cell, odds: this.wantsOdds }, signal);
        this.take(
          await (deals ? working("Looking for a board with no guess\u2026", asked) : asked),
        );
      } finally {
        if (deals) this.isDealing = false;
      }
    });
  }

  // Before the first move, it brings back the game that was left, perhaps by a slip.
  undo() {
    const { replaced } = this;
    if (this.state.moves || !replaced) return this.act("undo");
    return this.load(replaced).then(() => this.setReplaced(null));
  }

  setReplaced(save) {
    this.replaced = save;
    remember("replaced", save);
  }

  inTurn(work) {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  take(state, isOther = false) {
    const hasMoved = isOther || state.moves !== this.state?.moves;
    if (hasMoved && !isOther) {
      this.hint = null;
      // Once this game is played, one undo too many must not bring back the game before it.
      if (this.replaced) this.setReplaced(null);
    }
    Object.assign(this, { state, save: state.save, heardAt: performance.now() });
    this.onChange(state, hasMoved, isOther);
    remember("game", { save: state.save, moves: state.moves, hint: this.hint });
  }

  get seconds() {
    const { seconds, ticking } = this.state;
    return seconds + (ticking ? (performance.now() - this.heardAt) / 1000 : 0);
  }
}
