// Turns mouse buttons and touches on a field into "click", "flag" and "chord".

const [LEFT, MIDDLE, RIGHT] = [0, 1, 2]; // as in `event.button`
const BOTH = 3; // as in `event.buttons`
const HOLD_MS = 350;

// Pointer events do not tell of a second button, so a mouse is followed by its own events.
export function followMouse(field, act) {
  let intent = null; // what letting go will do

  function showPress() {
    const { cursor } = field;
    const steps = intent === "chord" ? [-1, 0, 1] : [0];
    const cells = steps.flatMap((down) =>
      steps.map((across) => field.offset(cursor, down, across)),
    );
    field.press(cursor === null || intent === null || intent === "flag" ? [] : cells);
  }

  field.element.addEventListener("mousedown", (event) => {
    const cell = field.cellAt(event);
    if (cell === null) return;
    event.preventDefault(); // or the middle button would scroll
    field.element.focus({ preventScroll: true });
    field.point(cell);
    if (event.button === MIDDLE || event.shiftKey || (event.buttons & BOTH) === BOTH) {
      intent = "chord";
    } else if (event.button === RIGHT || (event.button === LEFT && event.ctrlKey)) {
      // A flag goes down at once. On an open cell, this may yet become a chord.
      intent = /^[EF]/.test(field.faces[cell]) ? null : "flag";
      if (intent === null) act("flag", cell);
    } else if (event.button === LEFT) {
      intent = "click";
    }
    showPress();
  });
  addEventListener("mouseup", async (event) => {
    const [kind, cell] = [intent, intent && field.cellAt(event)];
    if (!kind) return;
    intent = null;
    if (cell !== null) await act(kind, cell); // Until then the cell stays down, or it would blink.
    showPress();
  });
  followHover(field, showPress);
}

export function followHover(field, onMove) {
  for (const type of ["pointermove", "pointerleave"]) {
    field.element.addEventListener(type, (event) => {
      if (event.pointerType !== "mouse" || !field.tiles) return;
      field.point(type === "pointermove" ? field.cellAt(event) : null);
      onMove(event);
    });
  }
  field.element.addEventListener("contextmenu", (event) => event.preventDefault());
}

// A tap is a click, and a hold is a flag. The browser cancels a touch that starts to scroll.
export function followTouch(field, act) {
  let touch = null;

  function end(kind) {
    if (!touch) return;
    const { cell, timer } = touch;
    touch = null;
    clearTimeout(timer);
    if (!kind) return;
    field.point(cell);
    act(kind, cell);
  }

  field.element.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse") return;
    event.preventDefault(); // or mouse events would follow
    end(null);
    const cell = field.cellAt(event);
    if (cell !== null && event.isPrimary) touch = { cell, timer: setTimeout(end, HOLD_MS, "flag") };
  });
  addEventListener("pointerup", () => end("click"));
  addEventListener("pointercancel", () => end(null));
}
