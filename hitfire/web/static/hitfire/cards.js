// Cards as elements and as words. cards.css draws them.

import { el } from "./dom.js";

export const COLORS = ["red", "yellow", "green", "blue"];

export function cardWords(name) {
  return name === "back" ? "face-down card" : name.replaceAll("-", " ");
}

/** A card such as "red-7", or "back". */
export function card(name) {
  const [color, ...face] = name.split("-");
  const attributes = {
    class: "card",
    "data-color": color,
    "data-face": face.join("-") || color,
    role: "img",
    "aria-label": cardWords(name),
  };
  return el("span", attributes, el("i"), el("b"));
}

/** A colour's shape, to stand beside its name. */
export function suit(color) {
  return el("span", { class: "suit", "data-color": color });
}

/** A sorted copy of a hand: by colour with the wilds last, and numbers before symbols. */
export function sortCards(names) {
  const rank = (name) => [...COLORS, "wild"].indexOf(name.split("-")[0]);
  return [...names].sort((a, b) => rank(a) - rank(b) || (a < b ? -1 : Number(a > b)));
}
