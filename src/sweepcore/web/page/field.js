// A live board: the shared tiles, with pins and a cursor that the mouse and the keys move.

import { Pins } from "./pins.js";
import { place, Tiles } from "./shared/board.js";

const DRAWN_WHOLE = 1000; // cells
const SPARE_CELLS = 4; // drawn beyond each edge of what is in sight
const HOLD_MS = 15;
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};
const NAMES = {
  E: "hidden",
  B: "blank",
  F: "flag",
  M: "mine",
  X: "detonated mine",
  W: "wrong flag",
};

export class Field {
  // `onPoint` hears of each new place of the cursor, which is null when it is off the board.
  constructor(element, onPoint = () => {}) {
    Object.assign(this, { element, onPoint, rows: 0, cols: 0, cursor: null, pressed: [] });
    Object.assign(element, { role: "application", tabIndex: 0 });
    element.onkeyup = ({ key }) => key === "Tab" && this.cursor === null && this.steer("Home");
    this.pane = element.parentElement;
    this.pane.onscroll = () => this.tiles && this.showOdds(this.odds);
    new ResizeObserver(this.pane.onscroll).observe(this.pane);
  }

  get faces() {
    return this.tiles.faces;
  }

  show(rows, cols, faces, odds) {
    if (rows !== this.rows || cols !== this.cols) {
      Object.assign(this, { rows, cols, cursor: null, lastCursor: null, pressed: [] });
      this.tiles = new Tiles(this.element, rows, cols, Math.max(rows, cols) > 100 ? 5 : 1);
      this.element.classList.toggle("large", rows * cols > DRAWN_WHOLE);
      this.pins = new Pins(this.element, rows, cols);
    }
    this.tiles.faces = faces;
    this.showOdds(odds);
  }

  showOdds(odds) {
    this.odds = odds;
    if (this.held) return;
    this.tiles.draw(this.inSight(), odds);
    this.describe();
  }

  // Puts off drawing until `release`, or for a moment. An edit and its odds are then drawn in
  // one frame, which is sooner than in two.
  hold() {
    this.held ||= setTimeout(() => this.release(this.odds), HOLD_MS);
  }

  release(odds) {
    const { held } = this;
    clearTimeout(held);
    this.held = null;
    if (held) this.drawCursor();
    this.showOdds(odds);
  }

  // A large board is drawn only where it can be seen, and again as it scrolls.
  *inSight() {
    const { rows, cols, pane } = this;
    if (rows * cols <= DRAWN_WHOLE) return yield* this.faces.keys();
    const side = this.pins.element.getBoundingClientRect().height / rows;
    const span = (from, length, count) => [
      Math.max(Math.floor(from / side) - SPARE_CELLS, 0),
      Math.min(Math.ceil((from + length) / side) + SPARE_CELLS, count),
    ];
    const [top, bottom] = span(pane.scrollTop, pane.clientHeight, rows);
    const [left, right] = span(pane.scrollLeft, pane.clientWidth, cols);
    for (let row = top; row < bottom; row++) {
      for (let col = left; col < right; col++) yield row * cols + col;
    }
  }

  // Lights up the cells that a proof uses.
  light(cells) {
    this.tiles.mark(cells.map((cell) => [cell, "clue"]));
  }

  press(cells) {
    for (const cell of this.pressed) this.tiles.cells[cell].classList.remove("pressed");
    for (const cell of cells) this.tiles.cells[cell].classList.add("pressed");
    this.pressed = cells;
  }

  cellAt({ clientX, clientY, target }) {
    if (!this.element.contains(target) || target.closest(".axis")) return null;
    const { left, top, width, height } = this.pins.element.getBoundingClientRect();
    const row = Math.floor(((clientY - top) / height) * this.rows);
    const col = Math.floor(((clientX - left) / width) * this.cols);
    return row >= 0 && row < this.rows && col >= 0 && col < this.cols
      ? row * this.cols + col
      : null;
  }

  // The cell that is so many rows and cols away, or else the nearest on the board.
  offset(cell, down, across) {
    const within = (index, count) => Math.min(Math.max(index, 0), count - 1);
    const row = within(Math.floor(cell / this.cols) + down, this.rows);
    return row * this.cols + within((cell % this.cols) + across, this.cols);
  }

  point(cell, byKeys = false) {
    this.element.classList.toggle("by-keys", byKeys);
    if (cell === this.cursor) return;
    this.cursor = cell;
    this.lastCursor = cell ?? this.lastCursor;
    if (!this.held) this.drawCursor();
    this.onPoint(cell);
  }

  drawCursor() {
    const box = this.tiles.cells[this.cursor];
    if (this.element.matches(".by-keys"))
      box?.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.pins.put("cursor", box ? [this.cursor] : []);
    this.describe();
  }

  // Moves the cursor if the key is for that, and says whether it was. The first key only shows it.
  steer(key, home = 0) {
    if (!STEPS[key]) return false;
    const { cursor, lastCursor } = this;
    this.point(cursor === null ? (lastCursor ?? home) : this.offset(cursor, ...STEPS[key]), true);
    this.element.focus({ preventScroll: true });
    return true;
  }

  // Tells a screen reader what is under the cursor.
  describe() {
    const box = this.tiles.cells[this.cursor];
    if (!box) return this.element.removeAttribute("aria-activedescendant");
    this.tiles.draw([this.cursor], this.odds);
    const { face, odds } = box.dataset;
    const what = NAMES[face[0]] ? `${NAMES[face[0]]} ${face.slice(1)}`.trim() : face;
    box.role = "img";
    box.ariaLabel = `${place(this.cursor, this.cols)} ${what}${odds ? `, ${odds}% risk` : ""}`;
    box.id = `${this.element.closest("section").id}-${this.cursor}`;
    this.element.setAttribute("aria-activedescendant", box.id);
  }
}
