// The buttons under the hand for every move but a card: hit or draw, pass, accept and challenge.

import { card } from "../hitfire/cards.js";
import { el, write } from "../hitfire/dom.js";
import { gettext, ngettext, pgettext } from "../hitfire/language.js";

/** @typedef {import("../hitfire/types.js").State} State */

// The next button may take the place of this one, as Pass does of Draw, and get a double tap.
const REST_MS = 500;

export class Buttons {
  /** @type {HTMLButtonElement[]} */
  #hits;
  /** @type {Record<string, HTMLButtonElement>} */
  #replies;
  #resting = false;

  /**
   * @param {Element} element
   * @param {State} table
   * @param {(move: object) => void} onMove
   * @param {() => void} redraw
   */
  constructor(element, { slots, edition }, onMove, redraw) {
    /** @type {(label: string, keys: string, move: {do: string, slot?: number}) => HTMLButtonElement} */
    const button = (label, keys, move) => Object.assign(el("button", { "aria-keyshortcuts": keys, "data-do": move.do }, label), {
      onclick: (/** @type {MouseEvent} */ { detail }) => {
        if (detail) this.#rest(redraw);
        onMove(move);
      },
    });
    const single = () => (edition.dispenser === "pile"
      ? button(pgettext("move", "Draw"), "D H", { do: "hit" })
      // Translators: the button that presses the launcher.
      : button(pgettext("move", "Hit"), "H", { do: "hit" }));
    this.#hits = slots?.map((_, slot) => button("", `${slot + 1} H`, { do: "hit", slot })) ?? [single()];
    this.#replies = {
      challenge: button(pgettext("move", "Challenge"), "X", { do: "challenge" }),
      accept: button("", "A", { do: "accept" }),
      pass: button(pgettext("move", "Pass"), "P", { do: "pass" }),
    };
    element.append(...this.#hits, ...Object.values(this.#replies));
  }

  /** @param {() => void} redraw */
  #rest(redraw) {
    this.#resting = true;
    setTimeout(() => {
      this.#resting = false;
      redraw();
    }, REST_MS);
  }

  /**
   * `offered` are the turn's moves, and `open` says whether one can be made now.
   * @param {State} table
   * @param {import("../hitfire/types.js").Move[]} offered
   * @param {boolean} open
   */
  draw({ slots, stack, edition }, offered, open) {
    const deeds = new Set(offered.map((move) => move.do));
    for (const [deed, button] of Object.entries(this.#replies)) {
      button.hidden = !deeds.has(deed);
      button.disabled = button.hidden || !open || this.#resting;
    }
    write(this.#replies.accept, edition.dispenser === "pile" ? pgettext("move", "Draw %(cards)s", { cards: stack }) : ngettext("Take %(count)s hit", "Take %(count)s hits", stack));
    this.#hits.forEach((button, slot) => {
      button.hidden = deeds.has("pass") || deeds.has("accept");
      button.disabled = !open || this.#resting || !deeds.has("hit") || Boolean(slots?.[slot]);
      if (!slots || button.dataset.full === String(slots[slot])) return;
      button.dataset.full = String(slots[slot]);
      button.setAttribute("aria-label", slots[slot] ? gettext("Slot %(slot)s, full", { slot: slot + 1 }) : gettext("Slot %(slot)s", { slot: slot + 1 }));
      button.replaceChildren(slots[slot] ? card("back") : String(slot + 1));
    });
  }

  /** The drawing on the board looks like a button too. */
  hit() {
    this.#hits.find((button) => !button.disabled)?.click();
  }
}
