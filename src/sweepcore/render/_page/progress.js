// Draws the games that progress.py wrote, one level at a time. #12 names game 12's mistake.

const ENDINGS = {
  won: "Won",
  "bad-luck": "Bad luck",
  "needless-guess": "Needless guess",
  blunder: "Blunder",
  unjudged: "Lost, not judged",
  unfinished: "Unfinished",
};
const LOSSES = {
  "bad-luck": "no cell was safe",
  "needless-guess": "a safe cell was there",
  blunder: "the mine was certain",
  unjudged: "its risk is not known",
};
const CLICKS = [
  ["fewest", "The fewest", "with every mine known"],
  ["longer-way", "A longer way", ""],
  ["unused-flags", "Flags that no chord used", ""],
  ["idle", "Clicks that did nothing", ""],
];
const LEAST_SOLVED = 0.25; // a game that ended before this much of its 3BV says little of speed
const FIRST_ROWS = 15;

const whole = (count) => Math.round(count).toLocaleString("en");
const counted = (count, noun, many = `${noun}s`) => `${whole(count)} ${count === 1 ? noun : many}`;
const fixed = (value, unit = "") => (value === null ? "\u2013" : value.toFixed(2) + unit);
const total = (values) => values.reduce((a, b) => a + b, 0);

// Only all reads as 100%, and only none as 0%.
function percent(part, all) {
  const share = (100 * part) / all;
  return share > 0 && share < 1 ? "<1%" : share > 99 && share < 100 ? ">99%" : `${Math.round(share)}%`;
}

// A date is shown as the player's clock read, wherever the page is opened.
function written(date, options) {
  return new Date(`${date}Z`).toLocaleString("en-GB", { ...options, timeZone: "UTC" });
}

const day = ({ date }) => written(date, { dateStyle: "medium" });
const when = (game) => (game.date ? day(game) : `game ${whole(game.number)}`);
const clicksOf = ({ clicks }) => (clicks ? `${total(clicks)} / ${clicks[0]}` : "\u2013");

// The games of one level, and the button that shows them.
class LevelTab {
  constructor(name) {
    Object.assign(this, { name, games: [], rows: FIRST_ROWS });
    this.button = make("button", "", name);
    this.button.onclick = () => this.show();
  }

  show() {
    shown = this;
    for (const { button } of levels.values()) button.ariaPressed = button === this.button;
    const { games } = this;
    const dated = games.filter(({ date }) => date);
    const [first, last] = dated.length ? [day(dated[0]), day(dated.at(-1))] : [];
    const span = !first ? "" : first === last ? ` on ${first}` : ` from ${first} to ${last}`;
    const undated = games.length - dated.length;
    const order = first ? `Games with no date (${whole(undated)}) come first,` : "The files have no dates, so they are";
    byId("span").textContent = `${counted(games.length, "game")}${span}.`;
    if (undated && games.length > 1) byId("span").append(` ${order} in the order in which they were found.`);
    const copies = total(games.map((game) => game.copies));
    if (copies) byId("span").append(` Not counted: ${counted(copies, "copy of a game", "copies of games")}.`);

    this.wins = games.filter(({ ending }) => ending === "won");
    this.showFigures();
    this.showCharts();
    this.showLosses();
    this.showClicks();
    this.showList();
  }

  // The wins that beat every earlier one. A game with help sets no record.
  records(key, sign) {
    const found = [];
    for (const game of this.wins.filter((win) => win[key] !== null && !win.help)) {
      if (!found.length || sign * game[key] > sign * found.at(-1)[key]) found.push(game);
    }
    return found;
  }

  showFigures() {
    const { games, wins } = this;
    const best = (name, key, sign, unit) => {
      const game = this.records(key, sign).at(-1);
      const none = wins.length ? `no ${key === "ioe" ? "" : "timed "}win without help` : "no win yet";
      return [name, fixed(game?.[key] ?? null, unit), game ? when(game) : none];
    };
    const figures = [
      ["Won", percent(wins.length, games.length), `${whole(wins.length)} of ${whole(games.length)}`],
      best("Best time", "seconds", -1, " s"),
      best("Best 3BV/s", "speed", 1),
      best("Best efficiency", "ioe", 1),
    ];
    byId("figures").replaceChildren(
      ...figures.map(([name, value, note]) => {
        const box = make("div");
        box.append(make("dt", "", name), make("dd", "", value), make("dd", "note", note));
        return box;
      }),
    );
  }

  showCharts() {
    const { games } = this;
    const dates = games.flatMap(({ date }) => date ?? []);
    const agree = (length) => dates[0].slice(0, length) === dates.at(-1).slice(0, length);
    const date = { day: "numeric", month: "short" };
    const style = !dates.length || agree(10) ? { timeStyle: "short" } : agree(4) ? date : { ...date, year: "2-digit" };
    const format = new Intl.DateTimeFormat("en-GB", { ...style, timeZone: "UTC" });
    const names = games.map((game) => (game.date ? format.format(new Date(`${game.date}Z`)) : when(game)));
    const far = games.filter(({ ending, solved, bbbv }) => ending === "won" || (bbbv && solved >= LEAST_SOLVED * bbbv));

    this.showPlot("time", names, this.wins, "seconds", -1, " s");
    this.showPlot("pace", names, far, "speed", 1, "");
    this.showPlot("ioe", names, far, "ioe", 1, "");

    const endings = games.map(({ ending }) => ending);
    const [box, note] = this.emptied("wins", ".chart");
    const rate = (some) => percent(some.filter((one) => one === "won").length, some.length);
    const count = Math.floor(games.length / 4);
    note.textContent = count < 10
      ? "How the games ended."
      : `${rate(endings.slice(0, count))} of the first ${whole(count)} were won, and ${rate(endings.slice(-count))} of the last ${whole(count)}.`;
    columns(box, note.textContent, names, endings, ENDINGS);
    const present = Object.entries(ENDINGS).filter(([part]) => endings.includes(part));
    this.emptied("wins", ".key")[0].append(...present.map(([part, word]) => tinted(make("li", "", word), part)));
  }

  showPlot(id, names, some, key, sign, unit) {
    const [box, note] = this.emptied(id, ".chart");
    const records = new Set(this.records(key, sign));
    const points = some.filter((game) => game[key] !== null).map((game) => ({
      index: game.number - 1,
      value: game[key],
      tip: [`${fixed(game[key], unit)}, ${when(game)}`, ENDINGS[game.ending], game.help && `Help: ${game.help}`, game.file].filter(Boolean).join("\n"),
      isHollow: game.ending !== "won",
      isRecord: records.has(game),
    }));
    if (!points.length) {
      const far = "No game has got through a quarter of its 3BV yet.";
      note.textContent = some.length ? "These games have no times." : id === "time" ? "No win yet." : far;
      return;
    }
    const count = Math.floor(points.length / 4);
    const middle = (part) => fixed(median(part.map(({ value }) => value)), unit);
    note.textContent = count < 4
      ? `${points.length > 1 ? "The median is" : "One so far, at"} ${middle(points)}.`
      : `The median went from ${middle(points.slice(0, count))} in the first quarter to ${middle(points.slice(-count))} in the last.`;
    plot(box, note.textContent, names, points, unit.trim());
    const signs = [
      ["record", "record", records.size],
      ["win", "win", points.some(({ isHollow, isRecord }) => !isHollow && !isRecord)],
      ["hollow", "not won, past \u00bc of the 3BV", points.some(({ isHollow }) => isHollow)],
      ["trend", "median", box.querySelector(".trend")],
    ];
    box.appendChild(make("ul", "key")).append(...signs.flatMap(([look, word, used]) => (used ? make("li", look, word) : [])));
  }

  showLosses() {
    const count = (part) => this.games.filter(({ ending }) => ending === part).length;
    const parts = Object.entries(LOSSES).map(([part, meaning]) => [part, ENDINGS[part], meaning, count(part)]);
    const [all, mistakes] = [total(Object.keys(LOSSES).map(count)), count("needless-guess") + count("blunder")];
    const note = all ? `${whole(mistakes)} of ${counted(all, "loss", "losses")} came from a mistake.` : "No game was lost.";
    this.showShares("losses", note, parts.filter(([part, , , found]) => found || (all && part !== "unjudged")));
    const last = this.games.findLast(({ mistake }) => mistake);
    if (last) byId("losses").querySelector(".note").append(" ", link(last, mistakes > 1 ? "Go through them" : "See it"));
  }

  showClicks() {
    const known = this.games.filter(({ clicks }) => clicks);
    const wins = known.filter(({ ending }) => ending === "won");
    const some = wins.length ? wins : known;
    const means = CLICKS.map((_, part) => total(some.map(({ clicks }) => clicks[part])) / some.length);
    const which = `${some.length > 1 ? "The average" : "The"} ${wins.length ? "win" : "game"}`;
    const note = `${which} took ${counted(Math.round(total(means)), "click")}, where ${whole(means[0])} would do.`;
    const parts = CLICKS.map((words, part) => [...words, means[part]]);
    this.showShares("clicks", some.length ? note : "The fewest clicks are not known for these games.", some.length ? parts : []);
  }

  showShares(id, sentence, parts) {
    const [bar, note] = this.emptied(id, ".bar");
    const [list] = this.emptied(id, ".shares");
    const all = total(parts.map(([, , , count]) => count));
    note.textContent = sentence;
    for (const [part, name, meaning, count] of parts) {
      if (count) bar.appendChild(tinted(make("span"), part)).style.flexGrow = (100 * count) / all;
      const words = make("span", "", name);
      const figure = count.toLocaleString("en", { maximumFractionDigits: 1 });
      words.append(make("span", "note", meaning));
      list.appendChild(tinted(make("li"), part)).append(words, make("b", "", figure), make("span", "", percent(count, all || 1)));
    }
  }

  showList() {
    const games = this.games.filter(({ mistake }) => mistake || !byId("only").checked).reverse();
    const any = (key) => this.games.some((game) => game[key]);
    const fields = [
      ["Game", "figure", ({ number }) => whole(number)],
      ["Result", "", (game) => (game.mistake ? link(game, ENDINGS[game.ending]) : ENDINGS[game.ending])],
      any("date") && ["Date", "", ({ date }) => (date ? written(date, { dateStyle: "medium", timeStyle: "short" }) : "\u2013")],
      ["Time", "figure", ({ seconds }) => fixed(seconds)],
      ["3BV", "figure", ({ solved, bbbv }) => (bbbv === null ? "\u2013" : `${solved} / ${bbbv}`)],
      ["3BV/s", "figure", ({ speed }) => fixed(speed)],
      ["IOE", "figure", ({ ioe }) => fixed(ioe)],
      ["Clicks / fewest", "figure", clicksOf],
      any("help") && ["Help", "", ({ help }) => help],
      hasSeveralPlayers && ["Player", "", ({ player }) => player],
      ["File", "", ({ file }) => file],
    ].filter(Boolean);
    const [head] = this.emptied("list", "thead");
    const [body] = this.emptied("list", "tbody");
    head.insertRow().append(...fields.map(([name, look]) => make("th", look, name)));
    for (const game of games.slice(0, this.rows)) {
      const row = body.insertRow();
      for (const [, look, content] of fields) row.appendChild(make("td", look)).append(content(game));
      tinted(row.cells[1], game.ending);
    }
    byId("more").hidden = games.length <= this.rows;
    byId("more").textContent = `Show more of the ${whole(games.length)}`;
  }

  // A part of a card, with nothing in it, and the card's note.
  emptied(id, selector) {
    const part = byId(id).querySelector(selector);
    part.replaceChildren();
    return [part, byId(id).querySelector(".note")];
  }
}

function tinted(element, part) {
  element.dataset.part = part;
  return element;
}

function link(game, text) {
  return Object.assign(make("a", "", text), { href: `#${game.id}` });
}

function showMistake() {
  const [dialog, game] = [byId("mistake"), games[location.hash.slice(1) - 1]];
  if (!game?.mistake) return dialog.close();
  const level = levels.get(game.level);
  if (level !== shown) level.show();
  const { rows, cols, faces, caption } = game.mistake;
  byId("what").textContent = `${ENDINGS[game.ending]} in game ${whole(game.number)}`;
  dialog.querySelector(".note").textContent = [game.date && day(game), game.file].filter(Boolean).join(" \u00b7 ");
  dialog.querySelector(".caption").textContent = unbroken(caption);
  const others = level.games.filter(({ mistake }) => mistake);
  for (const [id, step] of [["earlier", -1], ["later", 1]]) {
    const other = others[others.indexOf(game) + step];
    if (other) byId(id).href = `#${other.id}`;
    else byId(id).removeAttribute("href");
  }
  if (!dialog.open) dialog.showModal();
  const element = make("div", "board");
  element.role = "img";
  dialog.querySelector(".window").replaceChildren(...(faces ? [element] : []));
  if (!faces) return;
  const changes = [...faces].map((face, cell) => [cell, "E", face]);
  new Board(element, { rows, cols, reels: [game] }, [{ ...game.mistake, changes }]).show(0);
}

function listen() {
  const dialog = byId("mistake");
  byId("only").onchange = () => shown.showList();
  byId("more").onclick = () => {
    shown.rows *= 4;
    shown.showList();
  };
  byId("close").onclick = () => dialog.close();
  // No element has this name, so the page stays where it is, and the same link works again.
  dialog.onclose = () => !dialog.open && /^#\d+$/.test(location.hash) && location.replace("#games-list");
  addEventListener("keydown", ({ key, altKey, metaKey }) => {
    const id = { ArrowLeft: "earlier", ArrowRight: "later" }[key];
    if (dialog.open && id && !altKey && !metaKey) byId(id).click();
  });
  addEventListener("hashchange", showMistake);
  addEventListener("resize", () => shown.showCharts());
}

followTheme();
const games = await readData();
const hasSeveralPlayers = new Set(games.map(({ player }) => player).filter(Boolean)).size > 1;
const levels = new Map();
let shown = null;
for (const [index, game] of games.entries()) {
  if (!levels.has(game.level)) levels.set(game.level, new LevelTab(game.level));
  game.id = index + 1;
  game.number = levels.get(game.level).games.push(game);
}
const mostPlayed = [...levels.values()].sort((a, b) => b.games.length - a.games.length);
for (const level of mostPlayed) {
  level.button.append(make("small", "", whole(level.games.length)));
  byId("levels").append(level.button);
}
listen();
mostPlayed[0].show();
shown.showCharts(); // the page may now have a scroll bar, which makes the charts narrower
showMistake();
document.body.dataset.ready = "";
