// Charts in SVG. Games stand evenly along the x axis, since players play in bursts.

const CHART = { height: 200, top: 8, left: 38, right: 8, bottom: 22 };

function shape(parent, tag, attributes, text) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  if (text !== undefined) element.textContent = text;
  return parent.appendChild(element);
}

// The value that this share of the values are below.
function quantile(values, share) {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (sorted.length - 1) * share;
  return (sorted[Math.floor(at)] + sorted[Math.ceil(at)]) / 2;
}

function median(values) {
  return quantile(values, 0.5);
}

// About four round values that enclose these two. A small difference is left to look small.
function roundTicks(least, most) {
  const margin = Math.max((most || 1) / 4 - (most - least), 0) / 2;
  const [low, high] = [Math.max(least - margin, 0), most + margin];
  const span = high - low;
  const power = 10 ** Math.floor(Math.log10(span / 4));
  const step = power * [1, 2, 5, 10].find((times) => times * power >= span / 5.5);
  const first = Math.floor(low / step);
  const count = Math.ceil(high / step) - first + 1;
  return Array.from({ length: count }, (_, index) => Number(((first + index) * step).toPrecision(9)));
}

// Draws the axes. `names` has a label for each game. Game i is at x(i + 0.5).
function axes(box, label, names, ticks, unit) {
  const { height, top, left, right, bottom } = CHART;
  const width = Math.max(box.parentElement.querySelector("h2").clientWidth, 200);
  const svg = shape(box, "svg", { width, height, role: "img", "aria-label": label });
  const x = (index) => left + ((width - left - right) * index) / names.length;
  const y = (value) => top + ((height - top - bottom) * (ticks.at(-1) - value)) / (ticks.at(-1) - ticks[0]);
  for (const tick of ticks) {
    shape(svg, "line", { x1: left, x2: width - right, y1: y(tick), y2: y(tick) });
    shape(svg, "text", { x: left - 5, y: y(tick) + 4, "text-anchor": "end" }, tick + unit);
  }
  const count = Math.min(names.length, Math.max(Math.floor(width / 100), 2));
  let before = null;
  for (let tick = 0; tick < count; tick++) {
    const index = Math.round((tick * (names.length - 1)) / (count - 1 || 1));
    const at = x(index + 0.5);
    const anchor = at > width - 40 ? "end" : at < left + 10 ? "start" : "middle";
    if (names[index] === before) continue;
    shape(svg, "text", { x: at, y: height - 5, "text-anchor": anchor }, (before = names[index]));
  }
  return { svg, x, y };
}

// Each point is { index, value, tip, isHollow, isRecord }. A line follows their running median.
function plot(box, label, names, points, unit) {
  const values = points.map(({ value }) => value);
  // One game that was left running for an hour must not flatten all the others.
  const [lower, upper] = [quantile(values, 0.25), quantile(values, 0.75)];
  const most = points.length < 8 ? Infinity : upper + 4 * (upper - lower) + upper / 10;
  const kept = points.filter(({ value, isRecord }) => value <= most || isRecord).map(({ value }) => value);
  const ticks = roundTicks(quantile(kept, 0), quantile(kept, 1));
  const { svg, x, y } = axes(box, label, names, ticks, unit);
  if (values.some((value) => value > ticks.at(-1))) svg.querySelectorAll("text")[ticks.length - 1].append("+");
  const height = (value) => y(Math.min(value, ticks.at(-1)));
  const radius = points.length > 300 ? 2.2 : points.length > 40 ? 3 : 4.5;
  svg.style.setProperty("--dot", points.length > 300 ? 0.45 : 0.75);
  for (const { index, value, tip, isHollow } of points.filter(({ isRecord }) => !isRecord)) {
    const dot = { cx: x(index + 0.5), cy: height(value), r: radius, class: isHollow ? "hollow" : "" };
    shape(shape(svg, "circle", dot), "title", {}, tip);
  }
  if (points.length >= 8) {
    const reach = Math.min(Math.ceil(points.length / 12) + 1, 500);
    const every = Math.ceil(points.length / 40);
    const line = points.flatMap(({ index }, at) => {
      if (at % every && at < points.length - 1) return [];
      const near = values.slice(Math.max(at - reach, 0), at + reach + 1);
      return `${x(index + 0.5)},${height(median(near))}`;
    });
    shape(svg, "polyline", { class: "trend", points: line.join(" ") });
  }
  for (const { index, value, tip } of points.filter(({ isRecord }) => isRecord)) {
    const d = `M${x(index + 0.5)} ${height(value) - 7}l7 7-7 7-7-7z`;
    shape(shape(svg, "path", { class: "record", d }), "title", {}, tip);
  }
}

// `parts` has the part of each game, and `words` names the parts from the bottom up.
function columns(box, label, names, parts, words) {
  const { svg, x, y } = axes(box, label, names, [0, 25, 50, 75, 100], "%");
  const count = parts.length <= 24 ? parts.length : Math.min(Math.floor(parts.length / 5), 16);
  for (let column = 0; column < count; column++) {
    const [from, to] = [column, column + 1].map((edge) => Math.round((edge * parts.length) / count));
    const width = Math.min(x(to) - x(from) - 2, 56);
    const games = to - from > 1 ? `Games ${from + 1} to ${to}` : `Game ${to}`;
    let below = 0;
    for (const [part, word] of Object.entries(words)) {
      const found = parts.slice(from, to).filter((one) => one === part).length;
      const above = below + (100 * found) / (to - from);
      const area = { x: x((from + to) / 2) - width / 2, width, y: y(above), height: y(below) - y(above) };
      if (found) shape(shape(svg, "rect", { ...area, "data-part": part }), "title", {}, `${games}. ${word}: ${found}`);
      below = above;
    }
  }
}
