// Keeps a player's private page current, and takes them to their cards when their table starts.

import { follow } from "../hitfire/feed.js";

const now = document.getElementById("now");
let timer = null;

// Every phone in the hall has this page open, so another table's score must not reload them all.
function concernsMe({ match, entrant }) {
  if (match) return match === document.getElementById("next").dataset.match;
  return entrant === undefined || String(entrant) === now.dataset.entrant;
}

function reloadSoon() {
  timer ??= setTimeout(() => {
    timer = null;
    now.dispatchEvent(new CustomEvent("news"));
  }, 300 + Math.random() * 1200);
}

// Only once a table, so that the player can come back here.
function goToSeat() {
  const link = document.querySelector("[data-seat]");
  if (!link || sessionStorage.getItem("seated") === link.href) return;
  sessionStorage.setItem("seated", link.href);
  location.assign(link.href);
}

goToSeat();
document.addEventListener("htmx:afterSettle", goToSeat);
now.addEventListener("htmx:sendError", reloadSoon);
follow(now.dataset.socket, now.dataset.after, (events) => events.some(concernsMe) && reloadSoon());
