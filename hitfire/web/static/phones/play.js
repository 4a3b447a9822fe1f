// Offers only the numbers of players and the house rules that fit the box that is picked.

import { pageData } from "../hitfire/dom.js";

/** @type {Record<string, {players: number, house: string[]}>} */
const boxes = pageData("by-box");
const form = /** @type {HTMLFormElement} */ (document.getElementById("play"));
const players = /** @type {HTMLSelectElement} */ (form.elements.namedItem("players"));
const sizes = [...players.options];
const ticks = [.../** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name=house]"))];

function show() {
  const box = boxes[String(new FormData(form).get("edition"))];
  if (!box) return;
  const wanted = Math.min(Number(players.value), box.players);
  // Safari shows an option that is only hidden.
  if (players.length !== box.players - 1) players.replaceChildren(...sizes.slice(0, box.players - 1));
  players.value = String(wanted);
  for (const tick of ticks) tick.closest("div")?.toggleAttribute("hidden", !box.house.includes(tick.value));
  ticks[0].closest(".field")?.toggleAttribute("hidden", !box.house.length);
}

form.addEventListener("change", show);
// Going back brings the choices as they were left, and no event says so.
addEventListener("pageshow", show);
show();
