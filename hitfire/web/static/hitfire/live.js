// An element with data-feed="/ws/…/" and data-after="SEQ" gets a bubbling `feed` event when its
// stream has news, so that htmx can reload a fragment: hx-trigger="feed".

import { follow } from "./feed.js";

const PAUSE_MS = 1000;
const JITTER_MS = 700;
const feeds = new Map();

function watch(element) {
  let timer = null;
  let quietUntil = 0;
  // One reload covers a burst of events, and the jitter spreads a hall's reloads out.
  function announce() {
    timer ??= setTimeout(() => {
      timer = null;
      quietUntil = Date.now() + PAUSE_MS;
      element.dispatchEvent(new CustomEvent("feed", { bubbles: true }));
    }, Math.max(0, quietUntil - Date.now()) + Math.random() * JITTER_MS);
  }
  // The last event of a stream has no successor to mend a reload that failed.
  element.addEventListener("htmx:sendError", (event) => {
    if (event.detail.requestConfig.verb === "get") announce();
  });
  return follow(element.dataset.feed, element.dataset.after ?? 0, announce, {
    onStatus: (status) => (element.dataset.status = status),
  });
}

function scan() {
  for (const [element, feed] of feeds) {
    if (element.isConnected) continue;
    feed.close();
    feeds.delete(element);
  }
  for (const element of document.querySelectorAll("[data-feed]")) {
    if (!feeds.has(element)) feeds.set(element, watch(element));
  }
}

scan();
document.addEventListener("htmx:afterSettle", scan);
