// A screenshot, cut down to its grid, beside the board that was read from it.

import { byId } from "./dom.js";
import { recall, remember } from "./memory.js";
import { Pins } from "./pins.js";
import { make } from "./shared/board.js";

const MOST_PIXELS = 1200; // along its longer side, so that it fits the browser's storage

let latest = recall("picture");

// Returns the name by which a step of the history knows it.
export async function keepPicture(file, [left, top, right, bottom], { rows, cols }) {
  const image = await createImageBitmap(file);
  // A cell's width is kept all round, so that the board's edge, or a row that was missed, shows.
  const [across, down] = [(right - left) / cols, (bottom - top) / rows];
  const [x, y] = [Math.max(left - across, 0), Math.max(top - down, 0)];
  const width = Math.min(right + across, image.width) - x;
  const height = Math.min(bottom + down, image.height) - y;
  const scale = Math.min(MOST_PIXELS / Math.max(width, height), 4);
  const canvas = Object.assign(make("canvas"), { width: width * scale, height: height * scale });
  const pen = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
  pen.drawImage(image, x, y, width, height, 0, 0, canvas.width, canvas.height);
  image.close();
  const margins = [
    (top - y) / height,
    1 - (right - x) / width,
    1 - (bottom - y) / height,
    (left - x) / width,
  ];
  const inset = margins.map((share) => `${100 * share}%`).join(" ");
  const source = canvas.toDataURL("image/webp", 0.9);
  latest = { shot: crypto.randomUUID(), rows, cols, inset, source };
  remember("picture", latest);
  return latest.shot;
}

export class Picture {
  constructor(field) {
    Object.assign(this, { field, figure: byId("picture"), pins: null });
  }

  show({ shot, doubtful }) {
    const { field, figure } = this;
    const fits =
      latest?.shot === shot && latest?.rows === field.rows && latest?.cols === field.cols;
    figure.hidden = !fits;
    field.pins.put("doubt", fits ? doubtful : []);
    if (!fits) return;
    if (shot !== this.shot) {
      figure.querySelector("img").src = latest.source;
      Object.assign(this, {
        shot,
        pins: new Pins(figure.firstElementChild, field.rows, field.cols),
      });
    }
    this.pins.element.style.inset = latest.inset;
    this.pins.put("doubt", doubtful);
    figure.lastElementChild.textContent = doubtful.length
      ? "Your screenshot. Cells with a question mark are in doubt; you can set them in Edit."
      : "Your screenshot. If a cell was misread, mend it in Edit.";
  }
}
