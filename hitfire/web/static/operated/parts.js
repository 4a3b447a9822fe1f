// What the operator's panels are built from.

import { CARDS, COLORS, card, cardWords, colorOf, colorWords, sortCards, suit } from "../hitfire/cards.js";
import { el } from "../hitfire/dom.js";
import { gettext, pgettext } from "../hitfire/language.js";

/** Whether a play of the card must say `field`. */
export const asks = (name, field) => CARDS[name]?.asks.includes(field);
export const nameOf = (table, seat) => table.seats[seat].name;
export const seatsIn = (table) => table.seats.map(({ seat }) => seat).filter((seat) => !table.out.includes(seat));
export const others = (table, seat) => seatsIn(table).filter((other) => other !== seat);

export const ask = (...words) => el("h2", { id: "ask", tabindex: -1 }, ...words);
/** Beside a question: how many of the cards that it asks for are entered. */
export const progress = (entered, all) => pgettext("cards", "%(entered)s of %(all)s", { entered, all });
export const fan = (names) => el("div", { class: "cards" }, names.map(card));

export function button(attributes, content, onTap) {
  const node = el("button", { type: "button", ...attributes }, content);
  node.addEventListener("click", onTap);
  return node;
}

const caption = (name) => CARDS[name].caption && el("span", { class: "word", "data-color": colorOf(name) }, CARDS[name].caption);

/** A key for each card, a colour to a block, with the colour `first` at the top. */
export function keys(names, onTap, { first, usable = () => true } = {}) {
  const key = (name) => button({ "aria-label": cardWords(name), disabled: !usable(name) }, [card(name), caption(name)], () => onTap(name));
  const sorted = sortCards(names);
  if (!first) {
    const blocks = [...COLORS, null].map((color) => sorted.filter((name) => colorOf(name) === color));
    return el("div", { class: "keypad" }, blocks.filter((block) => block.length).map((block) => el("div", { class: "keys" }, block.map(key))));
  }
  const ordered = [...sorted.filter((name) => colorOf(name) === first), ...sorted.filter((name) => colorOf(name) !== first)];
  return el("div", { class: "keys large" }, ordered.map(key));
}

export function colors(onTap, { label = colorWords, chosen } = {}) {
  return el("div", { class: "colors" }, COLORS.map((color) =>
    button({ "data-color": color, "aria-label": label(color), "aria-pressed": chosen === undefined ? null : String(color === chosen) },
      [suit(color), colorWords(color)], () => onTap(color))));
}

/** Gathers cards into `picked` from those that `copies` has. A tap on a picked card puts it back. */
export function picker(picked, copies, onChange, { most = Infinity, among = Object.keys(copies) } = {}) {
  const usable = (name) => picked.length < most && picked.filter((other) => other === name).length < (copies[name] ?? 0);
  const tray = picked.map((name, at) =>
    button({ "aria-label": gettext("Remove %(card)s", { card: cardWords(name) }) }, card(name), () => onChange(picked.filter((_, other) => other !== at))));
  const pad = keys(among, (name) => onChange([...picked, name]), { usable });
  // A hand can hold a card twice.
  pad.dataset.repeats = "";
  return [
    el("div", { class: "tray keys" }, tray.length ? tray : el("span", { class: "muted small" }, gettext("Tap the cards below."))),
    pad,
  ];
}

/** `copies` without these cards. */
export function less(copies, names) {
  const left = { ...copies };
  for (const name of names) left[name] = (left[name] ?? 0) - 1;
  return left;
}
