// The parts Ask and Edit, which show one position. In Edit, a click or a key changes it.

import { addressOf, record } from "./address.js";
import { Answer } from "./answer.js";
import { byId } from "./dom.js";
import { BLANK, Editor, gridOf } from "./edit.js";
import { Field } from "./field.js";
import { followHover, followTouch } from "./gestures.js";
import { recall, remember } from "./memory.js";
import { Picture } from "./picture.js";
import { playSave } from "./play.js";
import { Refusal, report } from "./server.js";

const field = new Field(byId("ask").querySelector(".board"), (cell) => {
  answer.point();
  picture.pins?.put("cursor", cell === null ? [] : [cell]);
});
const answer = new Answer(field);
const picture = new Picture(field);
const editor = new Editor(field, () => shown.position, edit);
// The position, and what came with it: `shot` and `doubtful` of a picture, or a board's `save`.
let shown = recall("position");
let part = "ask";
let isRecorded = true; // whether the address has the latest edit

export function lastPosition() {
  return shown?.position;
}

export function showPosition(newPart, position) {
  [part, isRecorded] = [newPart, true];
  const address = addressOf(part, position ?? BLANK);
  const isSame = shown && address === addressOf(part, shown.position);
  const extras = history.state ?? (isSame ? shown.extras : {});
  history.replaceState(extras, "", address);
  if (field.tiles) field.point(null); // or an old cursor would hide the new best move
  byId("ask").classList.toggle("is-editing", part === "edit");
  draw(position ?? BLANK, extras).then((best) => {
    // On a phone the best move may be off to the side.
    const { pane } = field;
    if (best !== undefined && field.cursor === null && part === "ask") {
      const { offsetLeft, offsetTop } = field.pins.kinds.best[0];
      pane.scrollTo(offsetLeft - pane.clientWidth / 2, offsetTop - pane.clientHeight / 2);
    }
  }, report);
  editor.fillForm();
}

async function draw(position, extras) {
  const { rows, cols, faces } = gridOf(position);
  const isSameShape = rows === field.rows && cols === field.cols;
  shown = { position, extras };
  remember("position", shown);
  byId("to-ask").href = addressOf("ask", position);
  byId("to-edit").href = addressOf("edit", position);
  byId("play-board").hidden = !extras.save;
  field.show(rows, cols, faces, isSameShape ? field.odds : null);
  field.pins.element.dataset.cut = position.cut;
  field.light([]);
  picture.show(extras);
  return answer.solve(position);
}

// A cell that has been set is no longer in doubt.
function edit(position, cell) {
  const { shot, doubtful } = shown.extras;
  const extras = shot ? { shot, doubtful: doubtful.filter((other) => other !== cell) } : {};
  isRecorded = false;
  if (cell !== undefined) field.hold();
  draw(position, extras).catch(report);
}

// A stroke or a held key is one step of the history. Browsers refuse a flood of steps.
function commit() {
  if (!isRecorded && !byId("ask").hidden) record(addressOf(part, shown.position), shown.extras);
  isRecorded = true;
}

// Says whether the key meant anything.
export function askKey(key) {
  return (part === "edit" && editor.type(key)) || field.steer(key);
}

byId("copy").onclick = async () => {
  await navigator.clipboard.writeText(`${answer.text}\n`).then(
    () => (byId("copy").textContent = "Copied"),
    () => report(new Refusal("the browser did not allow copying")),
  );
  setTimeout(() => (byId("copy").textContent = "Copy as text"), 1500);
};
byId("play-board").onclick = () => playSave(shown.extras.save).catch(report);
followHover(field, (event) => part === "edit" && editor.drag(event));
followTouch(field, (kind, cell) => part === "edit" && editor.start(cell, kind === "flag"));
field.element.addEventListener("mousedown", (event) => {
  const cell = field.cellAt(event);
  if (part === "edit" && cell !== null && event.button !== 1) {
    editor.start(cell, event.button === 2 || event.ctrlKey);
  }
});
for (const type of ["pointerup", "keyup", "change", "click"]) addEventListener(type, commit);
