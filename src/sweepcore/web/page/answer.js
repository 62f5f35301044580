// Asks the solver about a position, and shows what it says on a field and in the panels.

import { byId, tell } from "./dom.js";
import { ask, Latest, Refusal, report, working } from "./server.js";
import { make } from "./shared/board.js";

const summary = byId("answer").firstElementChild;
const INVITATION = "Point at a certain cell for its proof, or at any other for its outcome.";

function counted(count, noun) {
  return `${count ? count.toLocaleString("en") : "no"} ${noun}${count > 1 ? "s" : ""}`;
}

export class Answer {
  constructor(field) {
    Object.assign(this, { field, positions: new Latest(), cells: new Latest() });
    this.isExact = false; // whether cells can be asked about, or null until that is known
  }

  async solve(position) {
    const signal = this.positions.next();
    Object.assign(this, { position, isExact: null, text: "", move: null });
    this.cells.next();
    await null; // Typing moves the cursor on, and its new cell is asked about in the same request.
    const { cursor } = this.field;
    let found;
    try {
      // The last answer stays for a moment, so that it does not blink at each edit.
      const counting = ask("odds", { ...position, cell: cursor }, signal);
      found = await working("Counting\u2026", counting, () => this.clear("Counting\u2026"));
    } catch (error) {
      // The last answer must not stand beside a position that it is not for.
      if (!signal.aborted) this.clear("No answer");
      if (!(error instanceof Refusal)) throw error;
      found = { problem: error.message, title: "No answer" };
    }
    Object.assign(this, { text: found.text, isExact: Boolean(found.odds), move: found.move });
    this.drawMarks(found);
    this.drawSummary(found);
    if (found.odds && found.pointed && cursor === this.field.cursor) this.drawCell(found.pointed);
    else this.point();
    if (found.problem) return tell(byId("move"), {});
    const asked = found.move ?? ask("move", position, signal);
    const move = await working("Thinking\u2026", asked, () => tell(byId("move"), {}));
    this.move = move;
    tell(byId("move"), { ...move, tone: "focus", aside: this.isExact && INVITATION });
    if (!found.move && move.cell === this.field.cursor) this.point();
    if (move.cell !== undefined) this.field.pins.put("best", [move.cell]);
    return move.cell;
  }

  clear(title) {
    this.drawMarks({});
    this.drawCell({});
    tell(summary, { title });
    tell(byId("move"), {});
  }

  drawMarks({ odds, conflict, wrongFlags }) {
    this.field.release(odds);
    this.field.pins.put("wrong", conflict ?? wrongFlags ?? []);
    this.field.pins.put("best", []);
  }

  drawSummary({
    problem,
    title = "No layout fits",
    blamesTotal,
    tooHard,
    odds,
    safe,
    mines,
    wrongFlags,
    note,
  }) {
    byId("shape").mines.ariaInvalid = Boolean(blamesTotal);
    byId("assumed").textContent = note ?? "";
    byId("copy").disabled = !this.text;
    if (problem) return tell(summary, { title, tone: "bad", text: problem });
    if (tooHard) return tell(summary, { title: "No exact odds" });
    if (!odds) return tell(summary, { title: "Nothing to count" });
    const wrong = wrongFlags.length;
    tell(summary, {
      title: `${counted(safe, "safe cell")}, ${counted(mines, "certain mine")}`,
      text: wrong ? `The ! marks ${counted(wrong, "flag")} that cannot be right.` : "",
    });
  }

  // Explains the cell under the cursor.
  point() {
    const { field } = this;
    const signal = this.cells.next();
    if (this.isExact === null) return;
    if (this.isExact && /^[EF]/.test(field.faces[field.cursor] ?? "")) {
      const asked = ask("cell", { ...this.position, cell: field.cursor }, signal);
      const shown = working("Thinking\u2026", asked, () => this.drawCell({}));
      shown.then((found) => this.drawCell(found), report);
    } else {
      this.drawCell({});
    }
  }

  drawCell(found) {
    this.field.light(found.lit ?? []);
    const why = found.bars && this.move?.cell === this.field.cursor && this.move.text;
    tell(byId("pointed"), { text: why, ...found, extra: found.bars && chart(found.bars) });
  }
}

// The chance that a click shows each number, and last that it finds a mine.
function chart(bars) {
  const list = make("ol", "bars");
  const most = Math.max(...bars.map(([chance]) => chance));
  for (const [count, [chance, label]] of bars.entries()) {
    const item = list.appendChild(make("li", chance ? "" : "never"));
    const name = count === bars.length - 1 ? "\u2739" : count;
    item.append(make("small", "", chance ? label : ""), make("i"), make("b", "", name));
    item.style.setProperty("--share", chance / most);
  }
  const figure = make("figure");
  figure.append(make("figcaption", "", "What a click would show"), list);
  return figure;
}
