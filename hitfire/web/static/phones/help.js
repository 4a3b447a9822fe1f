// Explains a card on a long press, a right click or the ? key, and the whole box on request.

import { CARDS, card, colorOf, colorWords } from "../hitfire/cards.js";
import { el } from "../hitfire/dom.js";
import { gettext, ngettext } from "../hitfire/language.js";

const HOLD_MS = 450;
// A finger that moves further than this is scrolling.
const SLIP_PX = 12;

/** @type {(target: EventTarget | null) => string | undefined} The card in the hand or on the pile. */
function cardAt(target) {
  const holder = target instanceof Element && target.closest("#hand button, .pile");
  const name = holder ? (holder.getAttribute("value") ?? holder.getAttribute("data-top")) : null;
  return name && name in CARDS ? name : undefined;
}

/**
 * Gives a function that shows every kind of card in the box.
 * @param {HTMLDialogElement} dialog
 * @param {import("../hitfire/types.js").Meanings} meanings
 */
export function offerHelp(dialog, meanings) {
  let timer = 0;
  let start = { x: 0, y: 0 };
  // The click that ends a long press must neither play the card nor close its help.
  let held = false;

  /** @type {(name: string, ...sentences: string[]) => Element} */
  const entry = (name, ...sentences) => el("li", {}, card(name),
    el("div", {}, el("h2", {}, CARDS[name].printed), sentences.filter(Boolean).map((text) => el("p", {}, text))));

  /** @param {Element[]} entries */
  function show(...entries) {
    dialog.querySelector("ul")?.replaceChildren(...entries);
    if (!dialog.open) dialog.showModal();
  }

  /** @param {string} name */
  function explain(name) {
    const { printed, points } = CARDS[name];
    const color = colorOf(name);
    const fits = color
      // Translators: the face is a number or a card's name, as in "on any card that shows 7".
      ? gettext("It fits on %(color)s, or on another %(face)s.", { color: colorWords(color), face: printed })
      : gettext("It fits on any card.");
    const worth = ngettext("Left in a hand, it counts %(count)s point.", "Left in a hand, it counts %(count)s points.", points);
    show(entry(name, fits, meanings[name].does, meanings[name].answers, worth));
  }

  function explainAll() {
    const kinds = Object.keys(meanings).filter((name) => (colorOf(name) ?? "red") === "red");
    show(...kinds.filter((name) => meanings[name].does).map((name) => entry(name, meanings[name].does, meanings[name].answers)));
  }

  addEventListener("pointerdown", ({ target, x, y, button }) => {
    clearTimeout(timer);
    held = false;
    start = { x, y };
    const name = cardAt(target);
    if (!name || button) return;
    timer = setTimeout(() => {
      held = true;
      explain(name);
    }, HOLD_MS);
  });
  addEventListener("pointermove", ({ x, y }) => Math.hypot(x - start.x, y - start.y) > SLIP_PX && clearTimeout(timer));
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => clearTimeout(timer));
  addEventListener("click", (event) => {
    if (held) event.stopPropagation();
    else if (dialog.open) dialog.close();
    else if (event.target instanceof Element && event.target.closest(".pile")) helpWith(event);
    held = false;
  }, true);

  /** @param {Event} event */
  function helpWith(event) {
    const name = cardAt(event.target);
    if (name || held) event.preventDefault();
    if (name) explain(name);
    return name;
  }

  addEventListener("contextmenu", helpWith);
  addEventListener("keydown", (event) => {
    held = false;
    if (event.key === "?" && !dialog.open && !helpWith(event)) explainAll();
  });
  return explainAll;
}
