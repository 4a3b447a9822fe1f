// Shows a tournament's announcement at a table, whose page is never fetched again.

import { follow } from "./feed.js";

const box = /** @type {HTMLElement} */ (document.getElementById("announcement"));
const words = /** @type {HTMLElement} */ (box.querySelector("span"));

/** @param {string} text */
function show(text) {
  words.textContent = text;
  box.hidden = !text;
}

// It stays away on the next table's page too.
box.querySelector("button")?.addEventListener("click", () => {
  sessionStorage.setItem("announcement", words.textContent ?? "");
  box.hidden = true;
});
if (sessionStorage.getItem("announcement") !== words.textContent) show(words.textContent ?? "");

follow(box.dataset.socket, box.dataset.after, (/** @type {{text: string}[]} */ events) => {
  sessionStorage.removeItem("announcement");
  show(events[events.length - 1].text);
});
