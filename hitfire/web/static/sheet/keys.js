// The two keypads. A key's `data-key` is a card, a digit, "+" or "erase".

import { CARDS, COLORS, card, cardWords, colorOf } from "../hitfire/cards.js";
import { el } from "../hitfire/dom.js";
import { gettext } from "../hitfire/language.js";

const erase = () => el("button", { class: "erase", "data-key": "erase", "aria-label": gettext("Erase") }, "⌫");

function cardKey(name) {
  const wildName = !colorOf(name) && el("span", {}, CARDS[name].caption);
  const attributes = { class: wildName ? "key wild" : "key", "data-key": name, "data-color": name.split("-")[0], "aria-label": cardWords(name) };
  return el("button", attributes, card(name), wildName);
}

/** Every card of the deck is one tap, and always in the same place. */
export function cardKeys(deck) {
  const of = (color) => Object.keys(deck).filter((name) => colorOf(name) === color).map(cardKey);
  return el("div", { class: "card-keys" },
    COLORS.map((color) => el("div", { class: "band" }, of(color))),
    el("div", { class: "wilds" }, of(null), erase()));
}

export function digitKeys() {
  return el("div", { class: "digit-keys" }, [..."123456789+0"].map((key) => el("button", { "data-key": key }, key)), erase());
}
