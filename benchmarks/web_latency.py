"""How long the page of `sweepcore web` takes from a click or a key to its answer on the screen.

    python benchmarks/web_latency.py [WORD...]    the rows with one of these words, or all

It needs the test extra, Chromium and chromedriver.
The clock starts at the event's own time stamp. It stops when Chromium says that it has presented
the frame with the last change that the event caused, odds and best move included.
"""

import statistics
import sys
from pathlib import Path
from urllib.parse import urlencode

from sweepcore import EXPERT, Game, Position, solver
from sweepcore.web._wire import fields_of

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from browser import start_chromium
from positions import tangle
from web_visitor import Server, Visitor

LARGE = 100, 100, 1600
# Each change to the board or to an answer adds a speck of text, whose painting Chromium times.
STOPWATCH = """
window.watch = { start: 0, requests: 0, specks: 0, painted: [] };
for (const type of ["mousedown", "mouseup", "keydown"]) {
  addEventListener(type, (event) => (watch.start = event.timeStamp), true);
}
const plainFetch = fetch;
window.fetch = (...given) => {
  watch.requests++;
  return plainFetch(...given).finally(() => setTimeout(() => watch.requests--, 100));
};
const changes = new MutationObserver(() => {
  const speck = document.body.appendChild(document.createElement("p"));
  Object.assign(speck.style, { position: "fixed", top: 0, left: 0 });
  speck.setAttribute("elementtiming", "");
  speck.textContent = ".";
  watch.specks++;
});
for (const part of document.querySelectorAll(".board, #move, #pointed")) {
  changes.observe(part, { subtree: true, childList: true });
}
new PerformanceObserver((list) => {
  for (const { renderTime } of list.getEntries()) {
    watch.painted.push(renderTime);
  }
}).observe({ type: "element" });
"""
SETTLED = """
const done = arguments[0];
setTimeout(function look() {
  if (watch.requests || watch.painted.length < watch.specks) return setTimeout(look, 30);
  watch.specks = 0;
  for (const speck of document.querySelectorAll("[elementtiming]")) speck.remove();
  done(watch.painted.splice(0).map((time) => time - watch.start));
}, 30);
"""


def settled(page):
    """The milliseconds from the last event to each frame that followed it."""
    return page.driver.execute_async_script(SETTLED)


def key(page, kind, letter):
    """A finger stays on a key for longer than an answer takes, so down and up are sent apart."""
    page.driver.execute_cdp_cmd("Input.dispatchKeyEvent", {"type": kind, "key": letter})


def begin(page, server, address=""):
    page.driver.get("about:blank")
    page.visit(server.address + address, width=1366, height=768)
    page.driver.execute_script(STOPWATCH)


def safe_clicks(size, seed):
    """A game after its first click, and the cells of the solver's moves that follow and survive."""
    game = Game(*size, seed=seed, start="opening")
    game.click(8, 8)
    start, cells = game.copy(), []
    while game.status == "playing" and len(cells) < 400:
        cells.append(solver.best_move(game.position()))
        game.click(*cells[-1])
    return start, cells[:-1]


def samples(size, count):
    """Positions from all through some games, each with its next click."""
    for seed in range(count // 10):
        game, cells = safe_clicks(size, seed)
        for number, cell in enumerate(cells):
            if number % max(len(cells) // 10, 1) == 0:
                yield game, cell
            game.click(*cell)


def clicks(page, server, size, count, *, odds):
    begin(page, server)
    if page.value("odds.ariaPressed === 'true'") != odds:
        page.press("o")
    for game, cell in samples(size, count):
        page.bring(game.dumps())
        page.wait(f"JSON.parse(sessionStorage.game).moves === {len(game.moves)}")
        page.mouse(cell, "+left")
        settled(page)
        page.mouse(cell, "-left")
        yield max(settled(page))


def edits(page, server, size, count):
    begin(page, server, "#edit")
    for game, cell in samples(size, count):
        page.value("location.hash = arguments[0]", "#edit?" + urlencode(fields_of(game.position())))
        settled(page)
        page.mouse(cell)
        settled(page)
        after = game.copy()
        after.click(*cell)
        key(page, "keyDown", str(after[cell]))
        yield max(settled(page))
        key(page, "keyUp", str(after[cell]))


def cursor_moves(page, server):
    """These ask nothing of the server, so they show what the browser takes for any change."""
    begin(page, server)
    page.bring(Game(*EXPERT).dumps())
    page.wait("document.querySelectorAll('#play .row').length === 16")
    settled(page)
    for letter in "hl" * 15:
        key(page, "keyDown", letter)
        yield max(settled(page))


def edits_while_counting(page, server):
    """Each key comes while the solver is at work on the position before. Only its cell is timed."""
    begin(page, server, "#edit?" + urlencode(fields_of(Position(tangle(41)[0]))))
    for col in range(0, 40, 2):
        page.mouse((2, col))
        page.wait("watch.painted.length === watch.specks")
        key(page, "keyDown", "f")
        page.wait("watch.painted.some((time) => time > watch.start)")
        assert page.value("watch.requests")
        yield page.value("watch.painted.find((time) => time > watch.start) - watch.start")
    page.driver.get("about:blank")


def main():
    with Server() as server, start_chromium() as driver:
        page = Visitor(driver, None)
        rows = {
            "expert, the cursor moves": cursor_moves(page, server),
            "expert, a click": clicks(page, server, EXPERT, 40, odds=False),
            "expert, a click with the odds on": clicks(page, server, EXPERT, 40, odds=True),
            "expert, an edit": edits(page, server, EXPERT, 40),
            "100x100, a click": clicks(page, server, LARGE, 10, odds=False),
            "100x100, a click with the odds on": clicks(page, server, LARGE, 10, odds=True),
            "100x100, an edit": edits(page, server, LARGE, 10),
            "a key while a hard position is counted": edits_while_counting(page, server),
        }
        print(f"{'ms':40} median  9 in 10  slowest  events")
        for name, row in rows.items():
            if not sys.argv[1:] or any(word in name for word in sys.argv[1:]):
                times = sorted(row)
                figures = (
                    statistics.median(times),
                    times[len(times) * 9 // 10],
                    times[-1],
                    len(times),
                )
                print("{:40}{:7.0f}{:9.0f}{:9.0f}{:8}".format(name, *figures), flush=True)


if __name__ == "__main__":
    main()
