// The part Play: it draws the game, and passes on what the player does.

import { addressOf, go } from "./address.js";
import { byId, download, tell } from "./dom.js";
import { Field } from "./field.js";
import { Game } from "./game.js";
import { followMouse, followTouch } from "./gestures.js";
import { recall, remember } from "./memory.js";
import { reviewGame } from "./review.js";
import { ask, dismiss, Latest, Refusal, report, working } from "./server.js";

const VI_KEYS = { h: "ArrowLeft", j: "ArrowDown", k: "ArrowUp", l: "ArrowRight" };

const field = new Field(byId("play").querySelector(".board"));
const news = byId("news").firstElementChild;
const form = byId("new-game");
const game = new Game(draw);
const [oddsAsked, newsAsked] = [new Latest(), new Latest()];

const isOn = (id) => byId(id).ariaPressed === "true";
const saw = (what) => game.act(`saw ${what}`);

function draw(state, hasMoved, isOther) {
  const { rows, cols, faces, status, position, moves } = state;
  byId("mines-left").textContent = state.minesLeft;
  byId("undo").disabled = !moves && !game.replaced;
  byId("hint").disabled = !position || status !== "playing";
  byId("odds").disabled = state.mineTypes;
  byId("study").disabled = !position;
  byId("replay").disabled = !moves;
  byId("review-game").hidden = status === "playing" || state.mineTypes;
  drawClock();
  if (!hasMoved) return;
  dismiss();
  field.show(rows, cols, faces, isOther ? null : field.odds);
  field.light([]);
  field.pins.put("best", []);
  if (isOther) fillForm(state);
  drawOdds().catch(report);
  drawNews(state).catch(report);
  if (game.hint) drawHint(game.hint);
}

function drawClock() {
  if (!game.state || !byId("offline").hidden) return;
  const seconds = Math.floor(game.seconds);
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  if (byId("clock").textContent !== text) byId("clock").textContent = text;
}

// After a loss, the odds are those from before the last move.
async function drawOdds() {
  const signal = oddsAsked.next();
  const { position, safeStart, status, oddsSeen, counted } = game.state;
  game.wantsOdds = isOn("odds");
  if (!isOn("odds") || !position || safeStart) return field.odds && field.showOdds(null);
  // The last odds stay for a moment, so that they do not blink at each move.
  const asked = counted ?? ask("odds", position, signal);
  const { odds, tooHard } = await working("Counting\u2026", asked, () => field.showOdds(null));
  field.showOdds(odds);
  if (tooHard) throw new Refusal("this position is too hard to count, but Hint has a guess");
  if (odds && !oddsSeen && status === "playing") await saw("odds");
}

async function drawNews({ status, moves, safeStart, save, rows, cols, size }) {
  const signal = newsAsked.next();
  if (status === "playing") {
    const level = size.includes(" ") ? `${rows} \u00d7 ${cols}` : size;
    const opening = safeStart ? "The first click is safe anywhere." : "Open any cell to begin.";
    const stuck = "Stuck? Hint shows a safe cell and why, or else the best guess.";
    const middle = game.state.mineTypes ? "Flag a cell again for a heavier mine." : stuck;
    return tell(news, { title: level, aside: moves ? middle : opening });
  }
  const end =
    status === "won"
      ? { title: "You won!", tone: "good" }
      : { title: "You hit a mine", tone: "bad" };
  tell(news, end);
  const { figures, ending, help } = await ask("result", { save }, signal);
  tell(news, { ...end, figures, text: ending, aside: help && `With ${help}.` });
}

async function hint() {
  await game.queue;
  if (byId("hint").disabled) return;
  const asked = ask("hint", { save: game.save }, newsAsked.next());
  game.hint = await working("Thinking\u2026", asked);
  drawHint(game.hint);
  await saw("hint");
}

function drawHint({ cell, lit, text }) {
  tell(news, { title: "Hint", tone: "focus", text });
  field.light(lit);
  field.pins.put("best", [cell]);
  field.point(cell, true);
}

function fillForm({ rows, cols, size, start, mines }) {
  const { height, width } = form.elements;
  [height.value, width.value, form.mines.value, form.start.value] = [rows, cols, mines, start];
  for (const level of form.querySelectorAll("[type=button]"))
    level.ariaCurrent = level.value === size;
}

// Leaves the form, which would take the keys, and which on a phone is far below the board.
function toBoard() {
  field.element.focus({ preventScroll: true });
  scrollTo(0, 0);
}

function move(kind, cell) {
  const flags = kind === "click" && isOn("flagging") && /^[EF]/.test(field.faces[cell]);
  return game.act(flags ? "flag" : kind, cell).catch(report);
}

const BUTTONS = {
  again: () => game.start(game.state.size, game.state.start),
  undo: () => game.undo(),
  hint,
  async odds() {
    byId("odds").ariaPressed = !isOn("odds");
    remember("odds", isOn("odds"));
    await drawOdds();
  },
  async flagging() {
    byId("flagging").ariaPressed = !isOn("flagging");
  },
  async save() {
    await game.act("look").catch(() => {}); // This updates the clock; if it fails, save anyway.
    download("game.json", new Blob([game.save]));
  },
  async replay() {
    await game.queue;
    download("game.evf", await ask("replay", { save: game.save }));
  },
  async study() {
    await saw("odds");
    go(addressOf("ask", game.state.position));
  },
  "review-game": () => reviewGame(game.save),
};
const SHORTCUTS = { n: "again", F2: "again", u: "undo", "?": "hint", o: "odds", s: "save" };

export async function showPlay() {
  if (game.state) return;
  await game.queue;
  if (game.state) return;
  if (game.save) await game.load(game.save).catch(report);
  if (!game.state && byId("offline").hidden) await game.start("beginner", "safe");
}

export async function playSave(save) {
  await game.load(save);
  go("#play");
}

// Says whether the key meant anything.
export function playKey(pressed, isHeld) {
  if (!game.state) return false;
  const key = pressed.length === 1 ? pressed.toLowerCase() : pressed;
  const middle = field.offset(0, field.rows >> 1, field.cols >> 1);
  const kind = { " ": "click", Enter: "click", f: "flag" }[key];
  // A held key would make a flag flicker, or download a heap of saves.
  if (isHeld && (kind || SHORTCUTS[key]) && !(key === "u" && game.state.moves)) return true;
  if (SHORTCUTS[key]) byId(SHORTCUTS[key]).click();
  else if (kind && field.cursor !== null) move(kind, field.cursor);
  else return field.steer(kind ? "Home" : (VI_KEYS[key] ?? key), middle);
  return true;
}

for (const [id, action] of Object.entries(BUTTONS)) {
  byId(id).onclick = () => game.state && action().catch(report);
}
form.onclick = ({ target }) => {
  if (target.type === "button") game.start(target.value, form.start.value).then(toBoard, report);
};
form.onsubmit = (event) => {
  event.preventDefault();
  const { height, width, mines, start } = form.elements;
  const size = [height, width, mines].map(({ value }) => value.replaceAll(" ", "")).join(" ");
  game.start(size, start.value).then(() => event.submitter && toBoard(), report);
};
// A rule that is picked before the first move is meant for this game.
form.start.onchange = () => game.state?.moves || form.requestSubmit();
byId("odds").ariaPressed = Boolean(recall("odds"));
followMouse(field, move);
followTouch(field, move);
setInterval(drawClock, 100);
addEventListener("server-back", () => game.state && game.load(game.save).catch(report));
