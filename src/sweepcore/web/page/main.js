// Shows the part that the address names, and gives it the keys.

import { addressOf, readAddress } from "./address.js";
import { askKey, lastPosition, showPosition } from "./ask.js";
import { byId, isTaken } from "./dom.js";
import { gridOf } from "./edit.js";
import { acceptFiles, open } from "./open.js";
import { playKey, showPlay } from "./play.js";
import { hasReview, showReview } from "./review.js";
import { ask, dismiss, report } from "./server.js";
import { applyTheme } from "./theme.js";

const TITLES = { play: "Play", ask: "Ask", edit: "Edit", review: "Review" };

function reveal(part, section) {
  for (const each of document.querySelectorAll("main > section")) each.hidden = each.id !== section;
  for (const name in TITLES) byId(`to-${name}`).ariaCurrent = name === part;
  byId("to-review").hidden = !hasReview();
  document.title = `${TITLES[part]} \u00b7 sweepcore`;
}

async function route() {
  const { part, position, key } = readAddress();
  dismiss();
  if (part === "open") {
    reveal("ask", "welcome");
    await open(await ask("file", { key }));
  } else if (part === "review" && hasReview()) {
    reveal(part, part);
    showReview();
  } else if (part === "edit" || (part === "ask" && position)) {
    reveal("ask", "welcome");
    if (position) gridOf(position); // It throws if the position is too large to draw.
    reveal(part, "ask");
    showPosition(part, position);
  } else if (part === "ask") {
    reveal(part, "welcome");
  } else {
    reveal("play", "play");
    await showPlay();
  }
}

for (const type of ["popstate", "server-back"]) addEventListener(type, () => route().catch(report));
addEventListener("keydown", (event) => {
  if (event.key === "Escape") dismiss();
  if (isTaken(event)) return;
  const handle = !byId("play").hidden ? playKey : !byId("ask").hidden ? askKey : null;
  if (handle?.(event.key, event.repeat)) event.preventDefault();
});
// After a click with the mouse, Space is for the board, and not for that button again.
addEventListener("click", ({ detail, target }) => detail && target.closest("button, a")?.blur());
addEventListener("framed", ({ detail }) => {
  acceptFiles(detail);
  applyTheme();
});
byId("trouble").lastChild.onclick = dismiss;
acceptFiles(window);
if (lastPosition()) {
  for (const part of ["ask", "edit"]) byId(`to-${part}`).href = addressOf(part, lastPosition());
}
await route().catch(report);
document.body.dataset.ready = "";
