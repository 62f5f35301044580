// The part Review: the page that `sweepcore review -o` writes, in a frame.

import { go } from "./address.js";
import { byId } from "./dom.js";
import { recall, remember } from "./memory.js";
import { ask, Latest, working } from "./server.js";
import { make } from "./shared/board.js";

const asked = new Latest();
let page = recall("review");
let framed = null; // the page that the frame has

export const hasReview = () => page !== null;

export function openReview(html) {
  page = html;
  remember("review", page);
  go("#review");
}

export async function reviewGame(save) {
  const answer = ask("review", new Blob([save]), asked.next());
  const { review } = await working("Reviewing\u2026", answer);
  byId("session").hidden = true;
  openReview(review);
}

// Each review gets a new frame, since changing a frame's address adds a step to the history.
export function showReview() {
  if (framed === page) return;
  framed = page;
  const src = URL.createObjectURL(new Blob([page], { type: "text/html" }));
  const frame = Object.assign(make("iframe"), { src, title: "The review" });
  frame.onload = () => {
    URL.revokeObjectURL(src);
    frame.contentDocument.getElementById("theme").hidden = true;
    frame.contentDocument.body.style.setProperty("--framed-room", "56vh"); // Its height is fixed.
    frame.focus({ preventScroll: true });
    dispatchEvent(new CustomEvent("framed", { detail: frame.contentWindow }));
  };
  byId("frame").replaceChildren(frame);
}
