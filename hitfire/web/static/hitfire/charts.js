// The replay's two charts. Each plot is a 100 × 100 drawing stretched to its box, with its labels
// outside it, so that text keeps its size at any width.

import { el, svg } from "./dom.js";
import { gettext, number, pgettext } from "./language.js";

const tint = (seat) => `--series: var(--series-${seat})`;
export const percent = (share) => number(share, { style: "percent" });
const points = (pairs) => pairs.map(([x, y]) => `${x.toFixed(2)},${y.toFixed(2)}`).join(" ");

function chart({ label, names, shapes, scale, ends, onPick }) {
  const cursor = el("span", { class: "cursor" });
  const drawing = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, shapes);
  const plot = el("div", { class: "plot", role: "img", "aria-label": label }, drawing, cursor,
    scale.map(([y, text]) => el("span", { class: "tick", style: `top: ${y}%` }, text)));
  plot.addEventListener("click", (event) => {
    const box = plot.getBoundingClientRect();
    onPick(Math.max(0, (event.clientX - box.x) / box.width));
  });
  const values = names.map(() => el("strong"));
  const legend = el("ul", { class: "legend" },
    names.map((name, seat) => el("li", { style: tint(seat) }, el("span", {}, name), values[seat])));
  const axis = el("div", { class: "axis", "aria-hidden": "true" }, ends.map((text) => el("span", {}, text)));
  return {
    element: el("div", { class: "chart" }, plot, axis, legend),
    /** Moves the cursor to a share of the width, and writes each seat's value there. */
    mark(share, texts) {
      cursor.style.left = `${share * 100}%`;
      values.forEach((value, seat) => (value.textContent = texts[seat]));
    },
  };
}

/** Each seat's total after each of `games`. */
export function raceChart({ names, games, target, onPick }) {
  const totals = [names.map(() => 0)];
  for (const game of games) totals.push(totals.at(-1).map((total, seat) => total + game.points[seat]));
  const top = Math.max(target, ...totals.at(-1)) * 1.05;
  const y = (total) => 100 - (total / top) * 100;
  const lines = names.map((_, seat) => svg("polyline", {
    style: tint(seat),
    points: points(totals.map((row, game) => [(game / games.length) * 100, y(row[seat])])),
  }));
  return chart({
    label: gettext("Each player’s total after each game"),
    names,
    shapes: [svg("line", { x1: 0, x2: 100, y1: y(target), y2: y(target) }), ...lines],
    scale: [[y(target), target], [100, 0]],
    ends: [pgettext("on a chart", "Start"), gettext("Game %(game)s", { game: games.length })],
    onPick,
  });
}

/** Stacked bands, one for each seat. `samples` are [share of the game gone, chance per seat]. */
export function chanceChart({ names, samples, onPick }) {
  const edge = (seats) => samples.map(([share, chances]) =>
    [share * 100, chances.slice(0, seats).reduce((sum, chance) => sum + chance, 0) * 100]);
  const bands = names.map((_, seat) =>
    svg("polygon", { style: tint(seat), points: points([...edge(seat), ...edge(seat + 1).reverse()]) }));
  return chart({
    label: gettext("Each player’s chance of winning this game, move by move"),
    names,
    shapes: bands,
    scale: [[0, percent(1)], [50, percent(0.5)], [100, "0"]],
    ends: [pgettext("on a chart", "Deal"), gettext("Last card")],
    onPick,
  });
}
