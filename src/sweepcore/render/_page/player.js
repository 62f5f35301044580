// Reads the film that pack.py wrote, and joins its reels to the controls.

const SECONDS_TO_PLAY = 60; // the first speed is the slowest that plays the film in this time

// An address that ends in #12 names step 12.
function linkedStep() {
  return /^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : null;
}

// The controls float over the foot of the window, where they may hide the board that they move.
function uncover() {
  const { top, bottom } = byId("reels").getBoundingClientRect();
  const hidden = Math.min(bottom - byId("controls").getBoundingClientRect().top, top);
  if (hidden > 0) scrollBy(0, hidden);
}

class Reel {
  constructor(film, { title, pile, frames }) {
    const section = byId("reel").content.firstElementChild.cloneNode(true);
    this.section = section;
    section.querySelector("h2").textContent = title;
    this.frames = frames;
    this.caption = section.querySelector(".caption");
    this.board = new Board(section.querySelector(".board"), film, frames);
    if (pile) this.pile = new Pile(section.querySelector(".pile"), pile, this.board);
    else section.querySelector(".pile").remove();
    byId("reels").append(section);
  }

  show(step, aloud) {
    const held = Math.min(step, this.frames.length - 1);
    this.caption.ariaLive = aloud ? "polite" : "off";
    this.caption.textContent = unbroken(this.frames[held].caption ?? "");
    this.pile?.show(held);
    this.board.show(held);
  }
}

class Player {
  constructor(film) {
    this.last = Math.max(...film.reels.map(({ frames }) => frames.length)) - 1;
    this.reels = film.reels.map((reel) => new Reel(film, reel));
    const piles = this.reels.flatMap(({ pile }) => pile ?? []);
    const height = Math.max(1, ...piles.map(({ greatest }) => greatest));
    for (const pile of piles) pile.drawGraph(height, this.last);
    this.events = film.reels
      .flatMap(({ frames }) => frames.flatMap(({ event }, step) => (event ? [[step, ...event]] : [])))
      .sort(([a], [b]) => a - b)
      .map(([step, label, tone]) => this.addEvent(step, label, tone));
    this.request = null; // the animation frame that is asked for, while playing

    const speeds = [...byId("speed").options].slice(1);
    const speed = speeds.find(({ value }) => this.last / value <= SECONDS_TO_PLAY);
    (speed ?? speeds.at(-1)).selected = true;
    byId("slider").max = this.last;
    byId("counter").style.minWidth = `${2 * String(this.last).length + 2}ch`;
    byId("event-keys").hidden = !this.events.length;
    this.listen();
    if (film.beside) this.offerBeside(film);
    this.show(linkedStep() ?? (film.start < 0 ? this.last + 1 + film.start : film.start));
  }

  // The other reel is made when it is first asked for.
  offerBeside(film) {
    let reel = null;
    const toggle = () => {
      const { checked } = byId("pair");
      if (checked && !reel) this.reels.push((reel = new Reel(film, film.beside)));
      if (reel) reel.section.hidden = !checked;
      document.body.dataset.paired = checked;
      this.show(this.step);
    };
    document.body.dataset.paired = false;
    byId("pair").onchange = toggle;
    byId("beside").append(film.beside.title);
    byId("beside").hidden = false;
  }

  addEvent(step, label, tone) {
    const [pin, button] = [make("button"), make("button", "", label)];
    for (const each of [pin, button]) {
      each.dataset.tone = tone;
      each.onclick = () => this.go(step);
    }
    Object.assign(pin, { title: label, ariaLabel: label, tabIndex: -1 });
    pin.style.left = `${(100 * step) / (this.last || 1)}%`;
    byId("pins").append(pin);
    byId("events").append(button);
    return { step, button };
  }

  listen() {
    const jump = (event) => event && this.go(event.step);
    const keys = {
      " ": (byId("play").onclick = () => (this.request === null ? this.play() : this.pause())),
      Home: (byId("first").onclick = () => this.go(0)),
      ArrowLeft: (byId("back").onclick = () => this.go(this.step - 1)),
      ArrowRight: (byId("next").onclick = () => this.go(this.step + 1)),
      End: (byId("last").onclick = () => this.go(this.last)),
      p: () => jump(this.events.findLast(({ step }) => step < this.step)),
      n: () => jump(this.events.find(({ step }) => step > this.step)),
    };
    byId("slider").oninput = ({ target }) => this.go(target.valueAsNumber);
    addEventListener("hashchange", () => this.go(linkedStep() ?? this.step));
    // After a click with the mouse, Space should still play, and not press that button again.
    addEventListener("click", ({ detail, target }) => detail && target.closest("button, #pair")?.blur());
    addEventListener("keydown", (event) => {
      const { key, target } = event;
      const taken = key === " " && target.matches("button, select, #pair");
      if (!keys[key] || taken || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      keys[key]();
    });
  }

  show(step) {
    this.step = Math.min(Math.max(step, 0), this.last);
    for (const reel of this.reels) reel.show(this.step, this.request === null);
    for (const event of this.events) event.button.ariaCurrent = event.step === this.step;
    byId("slider").value = this.step;
    byId("counter").textContent = `${this.step} / ${this.last}`;
  }

  go(step) {
    this.pause();
    this.show(step);
    uncover();
  }

  play() {
    uncover();
    if (this.step === this.last) this.show(0);
    let [due, before] = [0, null];
    const tick = (now) => {
      // A tab in the background gets no ticks, and should not leap ahead when it comes back.
      due += (Math.min(now - (before ?? now), 250) / 1000) * byId("speed").value;
      before = now;
      if (due >= 1) this.show(this.step + Math.floor(due));
      due %= 1;
      if (this.step === this.last) this.pause();
      else this.request = requestAnimationFrame(tick);
    };
    this.request = requestAnimationFrame(tick);
    byId("play").ariaLabel = "Pause";
  }

  pause() {
    cancelAnimationFrame(this.request);
    this.request = null;
    byId("play").ariaLabel = "Play";
  }
}

// In a notebook the page is in a frame, which it makes as tall as itself.
function fitFrame() {
  const fit = () => (frameElement.style.height = `${document.body.offsetHeight + 1}px`);
  if (frameElement) new ResizeObserver(fit).observe(document.body);
}

followTheme();
for (const line of byId("summary").children) line.textContent = unbroken(line.textContent);
fitFrame();
new Player(await readData());
document.body.dataset.ready = "";
