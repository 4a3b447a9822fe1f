// The taps between picking a card and playing it: a colour, a target, or the card to end on top.

import { CARDS, card, colorWords, suit } from "../hitfire/cards.js";
import { el } from "../hitfire/dom.js";
import { gettext } from "../hitfire/language.js";
import { cardCount } from "../hitfire/words.js";

const FIELDS = ["color", "target", "top"];

/** What is still to be asked about these moves, or null once only one is left. */
export function question(moves) {
  for (const field of FIELDS) {
    const values = [...new Set(moves.map((move) => move[field]))];
    if (values.length > 1) return { field, values, swaps: CARDS[moves[0].card]?.swaps };
  }
  return null;
}

export function wording({ field, swaps }) {
  if (field === "target") return swaps ? gettext("Swap hands with whom?") : gettext("Aim at whom?");
  return field === "color" ? gettext("Name a colour") : gettext("Which card ends on top?");
}

function option(field, value, { names, counts }) {
  if (field === "color") return el("button", { "data-color": value, "aria-keyshortcuts": value[0] }, suit(value), colorWords(value));
  if (field === "top") return el("button", {}, card(value));
  return el("button", {}, el("span", { class: "who" }, names[value]), el("small", {}, cardCount(counts[value])));
}

/** Fills `element` with a button for each answer, and with one to go back if there is `onCancel`. */
export function drawChoice(element, { field, values }, table, onAnswer, onCancel) {
  const shape = `${field} ${values} ${table.counts} ${Boolean(onCancel)}`;
  if (element.dataset.shape === shape) return;
  element.dataset.shape = shape;
  const down = Math.ceil(values.length / (field === "top" ? 6 : 4));
  element.style.setProperty("--across", Math.ceil(values.length / down));
  element.style.setProperty("--down", down);
  element.classList.toggle("forced", !onCancel);
  element.replaceChildren(...values.map((value) =>
    Object.assign(option(field, value, table), { onclick: () => onAnswer(field, value) })));
  if (!onCancel) return;
  const cancel = el("button", { class: "cancel", "aria-label": gettext("Pick another card"), "aria-keyshortcuts": "Escape" }, "×");
  element.append(Object.assign(cancel, { onclick: onCancel }));
}
