// Plays a match out in every element with data-match, whose value names its `json_script`.

import { Board } from "./board.js";
import { pageData } from "./dom.js";
import { follow } from "./feed.js";

const watched = new Map();

function watch(element) {
  const { feed, ...table } = pageData(element.dataset.match);
  const page = element.closest("[data-watch]") ?? element;
  const board = new Board(element, {
    ...table,
    log: page.querySelector(".log"),
    onShow(state) {
      const phase = state.over ? "over" : "running";
      if (page.dataset.phase === phase) return;
      page.dataset.phase = phase;
      page.dispatchEvent(new CustomEvent("phase", { bubbles: true }));
    },
  });
  return follow(feed, 0, (events) => board.push(events), {
    onStatus: (status) => (page.dataset.status = status),
  });
}

function scan() {
  for (const [element, feed] of watched) {
    if (element.isConnected) continue;
    feed.close();
    watched.delete(element);
  }
  for (const element of document.querySelectorAll("[data-match]")) {
    if (!watched.has(element)) watched.set(element, watch(element));
  }
}

scan();
document.addEventListener("htmx:afterSettle", scan);
