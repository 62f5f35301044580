// What outlives a reload. Each tab has its own, and a tab that closes leaves its game to the next.

const GAME = "game";

export function recall(name) {
  return JSON.parse(sessionStorage.getItem(name));
}

export function remember(name, value) {
  const text = JSON.stringify(value);
  try {
    sessionStorage.setItem(name, text);
  } catch {
    // The storage is full. A picture or a review can be opened again, so they make room for a game.
    if (name !== GAME) return sessionStorage.removeItem(name);
    sessionStorage.clear();
    sessionStorage.setItem(name, text);
  }
}

// A reload also leaves the game in localStorage, so the same tab takes it out again.
function takeLeftGame() {
  const left = localStorage.getItem(GAME);
  if (left && !sessionStorage.getItem(GAME)) sessionStorage.setItem(GAME, left);
  if (left === sessionStorage.getItem(GAME)) localStorage.removeItem(GAME);
}

takeLeftGame();
addEventListener("pageshow", takeLeftGame);
addEventListener("pagehide", () => {
  if (recall(GAME)?.moves) localStorage.setItem(GAME, sessionStorage.getItem(GAME));
});
