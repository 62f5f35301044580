// Takes whatever is pasted, dropped or chosen to the server, and goes to the part that shows it.

import { addressOf, go, readAddress } from "./address.js";
import { byId, sentence } from "./dom.js";
import { gridOf } from "./edit.js";
import { keepPicture } from "./picture.js";
import { playSave } from "./play.js";
import { openReview } from "./review.js";
import { ask, Latest, Refusal, report, working } from "./server.js";

const MAX_BYTES = 2 ** 25; // the server's limit, past which it would only cut the connection
const OWN_LINK = /^\s*http:\/\/[\w.:]+\/(#(?:ask|edit)\?\S+)\s*$/;

const dialog = byId("opener");
const form = dialog.firstElementChild;
const asked = new Latest();
let refused = null; // a file that may yet be read with a legend

async function read(file, options) {
  if (file.size > MAX_BYTES)
    throw new Refusal(`the file is past the page's limit of ${MAX_BYTES >> 20} MiB`);
  // Reading it here first keeps a folder, or a file that is gone, from looking like a lost server.
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refusal("the browser cannot read that; give one file, not a folder");
  });
  const copy = new Blob([bytes]);
  const answer = ask(`open?${new URLSearchParams(options)}`, copy, asked.next());
  const { position, save, isSave, review, games, box, doubtful } = await working(
    "Reading\u2026",
    answer,
  );
  dialog.close();
  const { part } = readAddress();
  if (review) {
    listGames(copy, games ?? [], options.game ?? 0);
    return openReview(review);
  }
  // A board with open cells goes to Ask. A save goes there only if Ask or Edit is showing.
  const hasClues = /[^E-]/.test(position?.cells ?? "");
  const isAsked = hasClues && (!isSave || part === "ask" || part === "edit");
  if (save && !isAsked) return playSave(save);
  const shot = box && (await keepPicture(copy, box, gridOf(position)));
  go(addressOf(part === "edit" ? part : "ask", position), { save, shot, doubtful });
}

function listGames(file, labels, chosen) {
  const list = byId("session");
  list.replaceChildren(
    ...labels.map((label, index) => new Option(`${index + 1}. ${label}`, index)),
  );
  Object.assign(list, { hidden: labels.length < 2, value: chosen });
  list.onchange = () => read(file, { game: list.value }).catch(report);
}

// Takes text or a Blob. What is refused comes back in the dialog, where it can be mended.
export async function open(given, legend = "") {
  const isText = typeof given === "string";
  const link = isText && given.match(OWN_LINK);
  try {
    if (!link) return await read(new Blob([given]), { legend });
    dialog.close();
    go(link[1]);
  } catch (error) {
    if (!(error instanceof Refusal)) return report(error);
    showDialog(sentence(error.message));
    refused = isText ? null : given;
    byId("kept").hidden = isText || !error.message.includes("legend");
    Object.assign(form.text, { value: isText ? given : "" });
    form.legend.value = legend;
  }
}

function showDialog(refusal = "") {
  refused = null;
  byId("kept").hidden = true;
  Object.assign(byId("refusal"), { textContent: refusal, hidden: !refusal });
  if (!dialog.open) dialog.showModal();
}

// Text that is pasted or dropped into a box is for that box.
function take(event, transfer) {
  const [file] = transfer.files;
  const text = transfer.getData("text/plain");
  if (!file && (!text.trim() || event.target.closest?.("input, textarea"))) return;
  event.preventDefault();
  // A spreadsheet copies its cells both as text and as a picture of them.
  open(file && !(event.type === "paste" && text.includes("\t")) ? file : text);
}

// For the page's window, and for that of a review's frame.
export function acceptFiles(view) {
  const mark = (isOver) => document.body.classList.toggle("dropping", isOver);
  view.addEventListener("paste", (event) => take(event, event.clipboardData));
  view.addEventListener("dragover", (event) => {
    event.preventDefault();
    mark(true);
  });
  view.addEventListener("dragleave", () => mark(false));
  view.addEventListener("drop", (event) => {
    mark(false);
    take(event, event.dataTransfer);
  });
}

byId("open").onclick = byId("type").onclick = () => showDialog();
byId("choose").onclick = byId("browse").onclick = () => byId("file").click();
byId("file").onchange = ({ target }) => {
  if (target.files.length) open(target.files[0], dialog.open ? form.legend.value : "");
  target.value = "";
};
form.onsubmit = (event) => {
  if (event.submitter.value !== "read") return;
  event.preventDefault();
  open(form.text.value || refused || "", form.legend.value);
};
