// Joins each player who went through to their next table, and lights up the path of the one pointed at.

import { svg } from "./dom.js";

const FAR_PX = 260;
const scrolled = new Map();

function link(from, to, origin) {
  const [start, end] = [from, to].map((line) => line.getBoundingClientRect());
  const [x1, y1] = [start.right - origin.x, start.y + start.height / 2 - origin.y];
  const [x2, y2] = [end.left - origin.x, end.y + end.height / 2 - origin.y];
  const bend = (x1 + x2) / 2;
  // Tables of more than two are seeded anew each round, and their long lines would be a tangle.
  const faint = to.parentElement.querySelectorAll(".line").length > 2 && Math.abs(y2 - y1) > FAR_PX;
  const d = `M${x1} ${y1}C${bend} ${y1} ${bend} ${y2} ${x2} ${y2}`;
  return svg("path", { d, class: faint && "faint", "data-entrant": from.dataset.entrant });
}

const roundOf = (line) => Number(line.closest(".column").dataset.round);
// Whoever lost and comes back rounds later has been through the other lane.
const leadsTo = (from, to) => !from.matches(".beaten") || roundOf(to) === roundOf(from) + 1;

function draw() {
  for (const bracket of document.querySelectorAll(".bracket")) {
    const origin = bracket.getBoundingClientRect();
    const last = new Map();
    const paths = [];
    for (const line of bracket.querySelectorAll(".line[data-entrant]")) {
      const { entrant } = line.dataset;
      if (last.has(entrant) && leadsTo(last.get(entrant), line)) paths.push(link(last.get(entrant), line, origin));
      last.set(entrant, line);
    }
    bracket.querySelector("svg")?.remove();
    bracket.prepend(svg("svg", { "aria-hidden": "true" }, paths));
  }
}

document.addEventListener("pointerover", ({ target }) => {
  const entrant = target.closest(".line")?.dataset.entrant;
  for (const part of document.querySelectorAll(".bracket [data-entrant]")) {
    part.classList.toggle("lit", part.dataset.entrant === entrant);
  }
});

// A reload replaces the lanes, and must not take a reader back to the first round.
const lanes = () => document.querySelectorAll(".lane .scroll");
document.addEventListener("htmx:beforeSwap", () => lanes().forEach((lane) => scrolled.set(lane.id, lane.scrollLeft)));
document.addEventListener("htmx:afterSwap", () => {
  for (const lane of lanes()) lane.scrollLeft = scrolled.get(lane.id) ?? 0;
  draw();
});
addEventListener("resize", draw);
draw();
for (const lane of lanes()) {
  const playing = lane.querySelector(".box.running");
  if (playing) lane.scrollLeft = playing.offsetLeft + playing.offsetWidth + 24 - lane.clientWidth;
}
