// Changes a position's text by brush, by key and by form. The server checks the result.

import { byId } from "./dom.js";
import { Refusal, report } from "./server.js";
import { make, Tiles } from "./shared/board.js";

const MAX_CELLS = 10_000; // the server's limit, checked here before a board is drawn
const BRUSHES = { E: "Hidden (H)", F: "Flag (F)", B: "Blank (0)" };
for (const number of "12345678") BRUSHES[number] = number;
BRUSHES.X = "Detonated mine (X)";
const KEYS = { H: "E", "?": "E", "#": "E", 0: "B", " ": "B", ".": "B", DELETE: "E" };

export const BLANK = { cells: cellsOf(9, 9, () => "E"), mines: "", cut: "", start: "" };

function cellsOf(rows, cols, faceAt) {
  const line = (_, row) => Array.from({ length: cols }, (_, col) => faceAt(row, col)).join("");
  return Array.from({ length: rows }, line).join("-");
}

function checkShape(rows, cols) {
  if (!(Number.isInteger(rows) && Number.isInteger(cols) && rows > 0 && cols > 0)) {
    throw new Refusal("rows and cols are whole numbers, from 1 up");
  }
  if (rows * cols > MAX_CELLS) {
    throw new Refusal(
      `${rows}x${cols} is past a page's limit of ${MAX_CELLS.toLocaleString("en")} cells`,
    );
  }
}

// An address may have been cut short or mistyped. It is drawn as far as it goes.
export function gridOf({ cells }) {
  const lines = cells.split("-");
  const [rows, cols] = [lines.length, lines[0].length];
  checkShape(rows, cols);
  const faces = lines.flatMap((line) => line.padEnd(cols, "E").slice(0, cols).split(""));
  return { rows, cols, faces };
}

export class Editor {
  // `onEdit` takes the new position, and the cell that was set, if it was one.
  constructor(field, current, onEdit) {
    Object.assign(this, { field, current, onEdit, form: byId("shape") });
    this.stroke = null; // the face that a drag spreads
    this.addBrushes();
    this.pick("1");
    const { height, width, mines } = this.form.elements;
    height.onchange = width.onchange = () => this.resize(height.valueAsNumber, width.valueAsNumber);
    // A position that is cut has no total, so each takes the other away.
    mines.oninput = () => {
      const total = mines.value.trim();
      this.change({ mines: total, ...(total && { cut: "" }) });
    };
    this.form.querySelector("fieldset").onchange = () => {
      this.change({ cut: new FormData(this.form).getAll("cut").join("-"), mines: "" });
    };
    byId("clear").onclick = () =>
      this.change({ cells: cellsOf(field.rows, field.cols, () => "E") });
  }

  addBrushes() {
    const faces = [..."EFB12345678X"];
    const tiles = Object.assign(new Tiles(make("div"), 1, faces.length, 1), { faces });
    tiles.draw(faces.keys());
    for (const [index, value] of faces.entries()) {
      const button = byId("brushes").appendChild(make("button"));
      Object.assign(button, { value, title: BRUSHES[value], ariaLabel: BRUSHES[value] });
      button.append(tiles.cells[index]);
      button.onclick = () => this.pick(value);
    }
  }

  pick(face) {
    this.brush = face;
    for (const button of byId("brushes").children) button.ariaPressed = button.value === face;
  }

  fillForm() {
    const { height, width, mines, cut } = this.form.elements;
    const position = this.current();
    [height.value, width.value] = [this.field.rows, this.field.cols];
    if (mines.value !== position.mines) mines.value = position.mines;
    for (const side of cut) side.checked = position.cut.includes(side.value);
  }

  change(fields) {
    this.onEdit({ ...this.current(), ...fields });
    this.fillForm();
  }

  resize(rows, cols) {
    const { faces, cols: oldCols } = this.field;
    try {
      checkShape(rows, cols);
    } catch (error) {
      this.fillForm();
      return report(error);
    }
    const kept = (row, col) => (col < oldCols && faces[row * oldCols + col]) || "E";
    this.change({ cells: cellsOf(rows, cols, kept) });
  }

  set(cell, face) {
    const { rows, cols, faces } = this.field;
    const cells = cellsOf(rows, cols, (row, col) =>
      row * cols + col === cell ? face : faces[row * cols + col],
    );
    this.onEdit({ ...this.current(), cells }, cell);
  }

  // A second click with the same brush hides the cell again.
  start(cell, flags) {
    const face = flags ? "F" : this.brush;
    this.stroke = this.field.faces[cell] === face ? "E" : face;
    this.set(cell, this.stroke);
  }

  drag({ buttons }) {
    const { cursor, faces } = this.field;
    if (!buttons) this.stroke = null;
    if (this.stroke && cursor !== null && faces[cursor] !== this.stroke)
      this.set(cursor, this.stroke);
  }

  // Typing moves on to the next cell, as in text. Says whether the key meant anything.
  type(pressed) {
    const { field } = this;
    const key = pressed.toUpperCase();
    const cell = field.cursor ?? field.lastCursor ?? 0;
    const face = KEYS[key] ?? (BRUSHES[key] && key);
    if (key === "BACKSPACE") {
      field.point(Math.max(cell - 1, 0), true);
      this.set(field.cursor, "E");
    } else if (key === "ENTER") {
      field.point(field.offset(cell, 1, -Infinity), true);
    } else if (face) {
      this.set(cell, face);
      field.point(key === "DELETE" ? cell : Math.min(cell + 1, field.faces.length - 1), true);
    } else {
      return false;
    }
    return true;
  }
}
