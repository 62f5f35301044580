// Rings and signs that lie over a grid, whether that is a board or a screenshot.

import { make } from "./shared/board.js";

export class Pins {
  constructor(parent, rows, cols) {
    Object.assign(this, { rows, cols, kinds: {} });
    parent.querySelector(".pins")?.remove();
    this.element = parent.appendChild(make("div", "pins"));
  }

  // Replaces the pins of one kind.
  put(kind, cells) {
    const { rows, cols } = this;
    for (const pin of this.kinds[kind] ?? []) pin.remove();
    this.kinds[kind] = cells.map((cell) => {
      const pin = this.element.appendChild(make("i", "pin"));
      pin.dataset.kind = kind;
      pin.dataset.cell = cell;
      pin.style.top = `${(100 * Math.floor(cell / cols)) / rows}%`;
      pin.style.left = `${(100 * (cell % cols)) / cols}%`;
      pin.style.height = `${100 / rows}%`;
      pin.style.width = `${100 / cols}%`;
      return pin;
    });
  }
}
