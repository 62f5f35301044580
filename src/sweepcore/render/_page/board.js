// A board as elements, of which only those that change are drawn again. A cell is its index.
// The trace and review pages have this file pasted in, and `sweepcore web` imports it.

export function make(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

export function place(cell, cols) {
  return `(${Math.floor(cell / cols)}, ${cell % cols})`;
}

// The text with each cell's (row, col) kept on one line.
export function unbroken(text) {
  return text.replace(/(\d,) (?=-?\d+\))/g, "$1\u00a0");
}

// What is written on a face. The styles draw mines and flags.
function lettering(face) {
  if (face === "W") return "\u00d7";
  return face.replace(/^[EBMXF]/, "");
}

export class Tiles {
  // The axes number one row or col in `every`.
  constructor(element, rows, cols, every) {
    Object.assign(this, { element, rows, cols });
    this.faces = Array(rows * cols).fill("E");
    this.looks = []; // what each cell last showed
    this.marks = [];
    this.cells = this.faces.map(() => make("span", "cell"));

    element.style.setProperty("--rows", rows);
    element.style.setProperty("--cols", cols);
    element.ariaLabel = `A board of ${rows} rows and ${cols} cols`;
    const axis = (index) => make("span", "axis", index % every ? "" : index);
    const top = make("div", "ruler");
    top.append(...Array.from({ length: cols }, (_, col) => axis(col)));
    element.replaceChildren(top);
    for (let row = 0; row < rows; row++) {
      const line = element.appendChild(make("div", "row"));
      line.append(axis(row), ...this.cells.slice(row * cols, (row + 1) * cols));
    }
  }

  // Draws the faces of these cells, with the odds that pack.py wrote, if there are any.
  draw(cells, odds) {
    const near = new Set(odds?.near);
    for (const cell of cells) this.drawCell(cell, odds, near);
  }

  drawCell(cell, odds, near) {
    const face = this.faces[cell];
    let chance = odds && (face === "E" || face === "F") ? odds.others[cell] ?? odds.usual : "";
    if (face === "F" && chance === "100") chance = ""; // the flag says it all
    const far = chance !== "" && !near.has(cell);
    const look = `${face} ${chance} ${far}`;
    if (look === this.looks[cell]) return;
    this.looks[cell] = look;

    const box = this.cells[cell];
    box.dataset.face = face;
    box.textContent = chance || lettering(face);
    if (box.classList.contains("clicked")) box.append(make("i"));
    box.style.color = /^[1-9]\d*$/.test(face) ? `var(--number-${((face - 1) % 8) + 1})` : "";
    box.classList.toggle("far", far);
    if (chance) {
      box.dataset.odds = chance;
      box.style.setProperty("--risk", `${chance.replace(/[<>]/, "")}%`);
    } else {
      delete box.dataset.odds;
    }
  }

  // Puts a ring round each [cell, tone], in place of the earlier rings.
  mark(marks) {
    for (const [cell] of this.marks) delete this.cells[cell].dataset.tone;
    for (const [cell, tone] of marks) this.cells[cell].dataset.tone = tone;
    this.marks = marks;
  }
}

// One reel's board, which follows the frames of a film.
export class Board extends Tiles {
  constructor(element, { rows, cols, reels, click }, frames) {
    const hasOdds = frames.some((frame) => frame.odds);
    const roomy = hasOdds || Math.max(rows, cols * Math.min(reels.length, 2)) <= 32;
    super(element, rows, cols, roomy ? 1 : Math.max(rows, cols) <= 60 ? 5 : 10);
    this.frames = frames;
    this.step = -1;

    element.style.setProperty("--least", hasOdds ? "22px" : "5px");
    // An embedded page sets its own height, so the height cannot also size the board.
    const room = window.parent === window ? "56vh" : "var(--framed-room, 480px)";
    element.style.setProperty("--room", room);
    for (const [cell, box] of this.cells.entries()) box.title = place(cell, cols);
    this.cells[click]?.classList.add("clicked");
  }

  show(step) {
    const changed = this.wind(step);
    const { odds, marks = [] } = this.frames[step];
    const everything = odds || this.hadOdds || !this.looks.length;
    this.draw(everything ? this.faces.keys() : changed, odds);
    this.hadOdds = Boolean(odds);

    this.mark(marks);
    const followed = marks.find(([, tone]) => tone !== "clue" && tone !== "good") ?? marks[0];
    if (followed) this.bringIntoView(this.cells[followed[0]]);
  }

  // Moves the faces to a step, forwards or backwards, and returns the cells that it touched.
  wind(step) {
    const changed = new Set();
    const set = (cell, face) => {
      this.faces[cell] = face;
      changed.add(cell);
    };
    while (this.step < step) {
      for (const [cell, , after] of this.frames[++this.step].changes ?? []) set(cell, after);
    }
    while (this.step > step) {
      for (const [cell, before] of this.frames[this.step--].changes ?? []) set(cell, before);
    }
    return changed;
  }

  // A wide board scrolls sideways on a phone. scrollIntoView would move the page as well.
  bringIntoView(box) {
    const pane = this.element.parentElement;
    const margin = 2 * box.offsetWidth;
    const left = box.offsetLeft - pane.scrollLeft;
    if (left < margin || left > pane.clientWidth - margin) {
      pane.scrollLeft = box.offsetLeft - pane.clientWidth / 2;
    }
  }
}
