// Steps the projector through its slides. The server draws each one, so it is never out of date.

import { keepAwake } from "./awake.js";

const frame = document.getElementById("projector");
const current = () => document.getElementById("slide").dataset;
let number = Number(current().number);
let timer;

function load() {
  const url = new URL(location.href);
  url.searchParams.set("slide", number);
  const swap = { source: frame, target: frame, select: "#slide", swap: "innerHTML settle:0ms" };
  // While the server is away the last slide stays, and the next step tries again.
  return htmx.ajax("GET", url.href, swap).catch(() => {});
}

function wait(seconds = current().seconds) {
  clearTimeout(timer);
  if (!frame.classList.contains("holding")) timer = setTimeout(step, seconds * 1000, 1);
}

async function step(by) {
  const count = Number(current().count);
  number = (number + by + count) % count;
  // A request that never ends must not stop the cycle.
  wait();
  await load();
  wait();
}

/** News can bring other slides, as the end of a final does. The one on the wall then gets its full time. */
async function refresh() {
  const { kind, count } = current();
  await load();
  if (current().kind !== kind || current().count !== count) wait();
}

const KEYS = {
  ArrowRight: () => step(1),
  ArrowLeft: () => step(-1),
  " ": () => {
    frame.classList.toggle("holding");
    wait();
  },
  f: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
};

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(KEYS, event.key)) return;
  event.preventDefault();
  KEYS[event.key]();
});
frame.addEventListener("feed", refresh);
wait();
keepAwake(document.getElementById("sleep"));
