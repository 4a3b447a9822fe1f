// Cards as elements and as words. The server says what they are, and cards.css draws them.

import { el } from "./dom.js";
import { gettext, pgettext } from "./language.js";

export const COLORS = ["red", "yellow", "green", "blue"];

/** @type {Record<string, import("./types.js").Card>} Every card that the page has been told of. */
export const CARDS = {};

/** @type {(edition: import("./types.js").Edition) => void} Where editions differ, the last one holds. */
export const learn = (edition) => void Object.assign(CARDS, edition.cards);

/** @type {(name: string) => string | null} A wild has none. */
export const colorOf = (name) => COLORS.find((color) => name.startsWith(`${color}-`)) ?? null;

/** @type {(color: string) => string} */
export const colorWords = (color) => ({
  // Translators: the colour by itself, as on a button or in "The colour is now red."
  red: pgettext("colour", "red"),
  yellow: pgettext("colour", "yellow"),
  green: pgettext("colour", "green"),
  blue: pgettext("colour", "blue"),
})[color] ?? color;

/** @type {(name: string) => string} */
export const cardWords = (name) => CARDS[name]?.title ?? (name === "back" ? gettext("face-down card") : name);

/** @type {(name: string) => Element} A card such as "red-7", or "back". */
export function card(name) {
  const [color, ...face] = name.split("-");
  const known = CARDS[name];
  const drawing = { class: "card", "data-color": color, "data-face": known?.face ?? (face.join("-") || color) };
  const corner = el("i", { "data-title": known?.themed && known.printed });
  return el("span", { ...drawing, role: "img", "aria-label": cardWords(name) }, corner, el("b"));
}

/** @type {(color: string) => Element} A colour's shape, to stand beside its name. */
export const suit = (color) => el("span", { class: "suit", "data-color": color });

/** @type {(names: string[]) => string[]} A sorted copy of a hand: by colour with the wilds last, and numbers before symbols. */
export const sortCards = (names) => [...COLORS, null].flatMap((color) => names.filter((name) => colorOf(name) === color).sort());
