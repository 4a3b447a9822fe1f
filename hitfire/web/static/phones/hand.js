// The player's own cards: sorted, in as few rows as a thumb can tell apart. See dock.css.

import { card, sortCards } from "../hitfire/cards.js";
import { el } from "../hitfire/dom.js";
import { glide, land } from "../hitfire/motion.js";

// The least width of a card that shows, in pixels, and the width of the last one in a row.
const STEP = 29;
const WHOLE = 58;

export class Hand {
  #element;
  #from;
  #buttons = [];
  #shape = "";

  /** New cards fly in from the element `from`. */
  constructor(element, from, onPick) {
    this.#element = element;
    this.#from = from;
    element.addEventListener("click", ({ target }) => {
      const button = target.closest('button[aria-disabled="false"]');
      if (button) onPick(button.value);
    });
    new ResizeObserver(() => requestAnimationFrame(() => this.#lay())).observe(element.parentElement);
  }

  /** The drawing of a card that is in the hand. */
  find(name) {
    return this.#buttons.find((button) => button.value === name)?.firstChild;
  }

  /** `playable` is a set of names while a card is to be chosen, and otherwise null. */
  draw(names, playable, picked) {
    const before = this.#buttons;
    const spare = [...before];
    this.#buttons = sortCards(names).map((name) => {
      const kept = spare.findIndex((button) => button.value === name);
      return kept < 0 ? el("button", { value: name }, card(name)) : spare.splice(kept, 1)[0];
    });
    const chosen = this.#buttons.find((button) => button.value === picked);
    for (const button of this.#buttons) {
      const fits = Boolean(playable?.has(button.value));
      button.setAttribute("aria-disabled", !fits);
      button.tabIndex = fits ? 0 : -1;
      button.classList.toggle("picked", button === chosen);
    }
    this.#element.classList.toggle("choosing", Boolean(playable));
    this.#lay();
    const added = before.length ? this.#buttons.filter((button) => !before.includes(button)) : [];
    for (const button of added) land(button.firstChild, this.#from);
  }

  #lay() {
    const buttons = this.#buttons;
    const most = Math.max(4, Math.floor((this.#element.parentElement.clientWidth - WHOLE - 20) / STEP) + 1);
    const rows = Math.ceil(buttons.length / most);
    const across = Math.ceil(buttons.length / rows) || 1;
    // Moving a button would take the focus from it, and a tap that is under way.
    const shape = `${across} ${buttons.map((button) => button.value)}`;
    if (shape === this.#shape) return;
    this.#shape = shape;
    const row = (_, index) => el("div", {}, buttons.slice(index * across, (index + 1) * across));
    glide(buttons.map((button) => button.firstChild), () => {
      this.#element.dataset.rows = rows;
      this.#element.style.setProperty("--across", across);
      this.#element.replaceChildren(...Array.from({ length: rows }, row));
    });
  }
}
