// What every page does without being asked.

import { onThisDevice } from "./age.js";
import { gettext, locale, number } from "./language.js";
import "./taps.js";

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) print();
  // Plain HTTP has no clipboard API, so a link to copy is selected and copied the old way.
  const copier = event.target.closest("[data-copy]");
  if (copier) {
    document.getElementById(copier.dataset.copy).select();
    if (document.execCommand("copy")) copier.textContent = gettext("Copied");
  }
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// A number field follows the language of the browser's menus, not the page's. With English menus
// it drops a comma, so that 0,5 would become 5. Every browser takes a point.
document.addEventListener("beforeinput", (event) => {
  if (event.target.type !== "number" || !event.data?.includes(",") || !number(0.5).includes(",")) return;
  event.preventDefault();
  document.execCommand("insertText", false, event.data.replace(",", "."));
});

// On a phone the current tab may lie beyond the edge.
for (const tab of document.querySelectorAll(".tabs [aria-current]")) {
  const bar = tab.closest(".tabs");
  bar.scrollLeft = tab.getBoundingClientRect().right - bar.getBoundingClientRect().right + 32;
}

// htmx shows nothing of a failed request, so a tap would seem to have worked. A refresh that
// fails stays quiet, because the next one mends it.
function warn(event, text) {
  if (event.detail.requestConfig.verb === "get") return;
  const notice = Object.assign(document.createElement("p"), { className: "notice error" });
  notice.setAttribute("role", "alert");
  notice.textContent = text;
  document.getElementById("messages").replaceChildren(notice);
  notice.scrollIntoView({ block: "nearest" });
}
document.addEventListener("htmx:sendError", (event) =>
  warn(event, gettext("The server could not be reached. Check the connection and try again.")));
document.addEventListener("htmx:responseError", (event) => {
  const { xhr } = event.detail;
  const named = xhr.status === 503 && xhr.getResponseHeader("Content-Type") === "application/json";
  warn(event, named ? JSON.parse(xhr.responseText).detail : gettext("The server refused that (%(status)s). Reload the page and try again.", { status: xhr.status }));
});

// The `moment` and `countdown` tags. A clock counts down from when it came into the page, and
// one in a shared copy from when that was made.
const deadlines = new WeakMap();
function tick() {
  for (const time of document.querySelectorAll("[data-moment]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(locale, { dateStyle: "medium", timeStyle: time.dataset.moment });
    delete time.dataset.moment;
  }
  for (const clock of document.querySelectorAll("[data-seconds-left]")) {
    if (!deadlines.has(clock) || "stopped" in clock.dataset) deadlines.set(clock, Date.now() + clock.dataset.secondsLeft * 1000);
    const made = clock.dataset.at && onThisDevice(clock.dataset.at);
    if (made) deadlines.set(clock, made + clock.dataset.secondsLeft * 1000);
    const left = Math.max(0, Math.ceil((deadlines.get(clock) - Date.now()) / 1000 - 0.05));
    const digits = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    if (clock.textContent !== digits) clock.textContent = digits;
    clock.classList.toggle("last-minutes", left < 300);
    clock.classList.toggle("run-out", !left);
  }
}
tick();
setInterval(tick, 250);
document.addEventListener("htmx:afterSwap", tick);
