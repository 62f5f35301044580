// Small things that every part does to the page. All text goes in as text.

import { make, unbroken } from "./shared/board.js";

export const byId = (id) => document.getElementById(id);

const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

// The server's messages are written to follow a colon.
export function sentence(text) {
  return capital(text) + (/[.!?]$/.test(text) ? "" : ".");
}

// Fills a panel. Each part may be left out.
export function tell(panel, { title, tone, text, figures, extra, aside }) {
  const heading = title && make("h2", "", capital(title));
  if (tone) heading.dataset.tone = tone;
  const list = figures && make("dl", "figures");
  for (const [name, value] of Object.entries(figures ?? {})) {
    list.appendChild(make("div")).append(make("dt", "", name), make("dd", "", value));
  }
  const words = text && make("p", "", unbroken(sentence(text)));
  const parts = [heading, list, words, extra, aside && make("p", "quiet", aside)];
  panel.replaceChildren(...parts.filter(Boolean));
}

export function download(name, content) {
  const link = Object.assign(make("a"), { download: name, href: URL.createObjectURL(content) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// Whether a key is meant for a control, or for the browser, and not for the board.
export function isTaken({ target, key, ctrlKey, metaKey, altKey }) {
  if (
    ctrlKey ||
    metaKey ||
    altKey ||
    target.closest("input:not([name=cut]), select, textarea, dialog")
  )
    return true;
  return (key === " " || key === "Enter") && Boolean(target.closest("button, a, summary, input"));
}
