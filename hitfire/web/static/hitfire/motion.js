// The board's animations. They decorate a state that is already drawn, so skipping them loses nothing.

import { card } from "./cards.js";
import { el } from "./dom.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const FLIGHT_MS = 340;
const CONFETTI = 48;

function centre(element, frame) {
  const box = element.getBoundingClientRect();
  const origin = frame.getBoundingClientRect();
  return `${box.x + box.width / 2 - origin.x}px ${box.y + box.height / 2 - origin.y}px`;
}

/** Lands `element`, which is already in its place, as if it had been thrown from `from`. */
export function land(element, from) {
  if (calm.matches) return;
  const [start, end] = [from, element].map((node) => node.getBoundingClientRect());
  const x = start.x + start.width / 2 - end.x - end.width / 2;
  const y = start.y + start.height / 2 - end.y - end.height / 2;
  element.animate([{ translate: `${x}px ${y}px`, scale: 0.45, rotate: "-35deg", offset: 0 }], {
    duration: FLIGHT_MS,
    easing: "cubic-bezier(.2, .7, .3, 1)",
  });
}

/** Throws face-down cards across `frame`. */
export function shoot(frame, from, to, cards) {
  if (calm.matches) return;
  const [start, end] = [centre(from, frame), centre(to, frame)];
  for (let index = 0; index < cards; index++) {
    const flying = el("span", { class: "flying", "aria-hidden": "true" }, card("back"));
    frame.append(flying);
    const path = {
      translate: [start, end],
      rotate: ["0deg", `${140 + index * 37}deg`],
      opacity: [0, 1, 1, 1, 0],
    };
    const timing = { duration: FLIGHT_MS + 80, delay: index * 45, easing: "ease-out", fill: "both" };
    flying.animate(path, timing).onfinish = () => flying.remove();
  }
}

/** Scraps in the four colours fall through `frame`. */
export function confetti(frame) {
  if (calm.matches) return;
  const fall = frame.clientHeight + 40;
  for (let index = 0; index < CONFETTI; index++) {
    const scrap = el("span", { class: "scrap", "aria-hidden": "true" });
    scrap.style.left = `${Math.random() * 100}%`;
    frame.append(scrap);
    const path = { translate: ["0 0", `${Math.random() * 120 - 60}px ${fall}px`], rotate: ["0deg", `${Math.random() * 1440 - 720}deg`] };
    const timing = { duration: 1600 + Math.random() * 1200, delay: index * 25, easing: "ease-in", fill: "both" };
    scrap.animate(path, timing).onfinish = () => scrap.remove();
  }
}

export function press(element, scale = 0.86) {
  if (!calm.matches) element.animate({ scale: [1, scale, 1] }, scale > 1 ? 450 : 220);
}

/** Makes `change`, and lets those of `elements` that it moves glide to their new places. */
export function glide(elements, change) {
  if (calm.matches) return change();
  const before = elements.map((element) => element.isConnected && element.getBoundingClientRect());
  change();
  const after = elements.map((element) => element.getBoundingClientRect());
  elements.forEach((element, index) => {
    const [from, to] = [before[index], after[index]];
    if (!from || (from.x === to.x && from.y === to.y)) return;
    element.animate([{ translate: `${from.x - to.x}px ${from.y - to.y}px`, offset: 0 }], { duration: 200, easing: "ease-out" });
  });
}

/** A word that shows over a seat for a moment. */
export function shout(seat, text) {
  seat.querySelector(".shout")?.remove();
  const bubble = el("span", { class: "shout", "aria-hidden": "true" }, text);
  seat.append(bubble);
  setTimeout(() => bubble.remove(), 1100);
}
