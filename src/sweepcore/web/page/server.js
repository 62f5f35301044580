// Requests, and the notices that say how they stand.

import { byId, sentence } from "./dom.js";

const PATIENCE_MS = 300;
const RETRY_MS = 500;

// The server's own message, for something that it will not do.
export class Refusal extends Error {}
// There will be no answer, and nothing more needs saying.
export class Dropped extends Error {}

// Sends an object as JSON, or a Blob as it is.
export async function ask(name, body, signal) {
  let response;
  let content;
  try {
    const sent = body instanceof Blob ? body : JSON.stringify(body);
    response = await fetch(`api/${name}`, { method: "POST", body: sent, signal });
    const isJson = response.headers.get("Content-Type") === "application/json";
    content = await (isJson ? response.json() : response.blob());
  } catch {
    if (!signal?.aborted) awaitServer();
    throw new Dropped();
  }
  if (response.status === 503) awaitServer(); // It gave the work up, to stop.
  if (response.status === 503 || signal?.aborted) throw new Dropped();
  if (!response.ok) throw new Refusal(content.error ?? `the server failed (${response.status})`);
  return content;
}

// Questions of which only the latest matters. The server stops work on one that is dropped.
export class Latest {
  next() {
    this.controller?.abort();
    this.controller = new AbortController();
    return this.controller.signal;
  }
}

// If the work is not over in a moment, it shows a notice and calls `onSlow`.
export async function working(text, promise, onSlow) {
  const notice = byId("working");
  const timer = setTimeout(() => {
    Object.assign(notice, { textContent: text, hidden: false, promise });
    onSlow?.();
  }, PATIENCE_MS);
  try {
    return await promise;
  } finally {
    clearTimeout(timer);
    if (notice.promise === promise) notice.hidden = true;
  }
}

export function report(error) {
  if (error instanceof Dropped) return;
  if (!(error instanceof Refusal)) throw error;
  byId("trouble").firstChild.textContent = sentence(error.message);
  byId("trouble").hidden = false;
}

export function dismiss() {
  byId("trouble").hidden = true;
}

// The window hears "server-gone", and later "server-back".
async function awaitServer() {
  const notice = byId("offline");
  if (!notice.hidden) return;
  notice.textContent = `The server has stopped, but nothing is lost. To go on, run sweepcore web --port ${location.port || 80}`;
  notice.hidden = false;
  dispatchEvent(new Event("server-gone"));
  do {
    await new Promise((done) => setTimeout(done, RETRY_MS));
  } while (!(await fetch("icon.svg", { method: "HEAD" }).catch(() => null)));
  notice.hidden = true;
  dispatchEvent(new Event("server-back"));
}
