// The panels for a person's reply: a pass after drawing, an answer to a card, and a challenge.

import { colorOf, colorWords } from "../hitfire/cards.js";
import { el } from "../hitfire/dom.js";
import { gettext, ngettext, pgettext } from "../hitfire/language.js";
import { ask, button, fan, nameOf, picker, progress } from "./parts.js";

/**
 * @typedef {{need: Record<string, any>, view: Record<string, any>, dispenser: string, bot: number | null, playable: string[],
 *   deck: Record<string, number>, exposed: {hand: string[], bluff: boolean} | null}} Table
 * @typedef {{table: Table, draft: {picked?: string[]}, set: (changes: object) => void, send: (entry: object) => void}} Context
 */

/** @type {(table: Table, name: string) => string} What accepting costs. */
const owes = ({ view, dispenser }, name) => (dispenser === "pile"
  ? ngettext("%(name)s owes %(count)s card", "%(name)s owes %(count)s cards", view.owed, { name })
  : ngettext("%(name)s owes %(count)s hit", "%(name)s owes %(count)s hits", view.owed, { name }));

/** @type {(context: Context, cards: Element) => unknown[]} `cards` are the keys of those that may be played. */
export function replies({ table, set, send }, cards) {
  const { need, playable, exposed } = table;
  const who = nameOf(table, need.seat);
  if (need.replies.includes("pass")) {
    return [ask(gettext("%(name)s has drawn, and plays…", { name: who })), cards, button({ class: "primary big block" }, gettext("Passes"), () => send({ do: "pass" }))];
  }
  return [
    ask(owes(table, who)),
    button({ class: "primary big block" }, gettext("Accepts"), () => send({ do: "accept" })),
    need.replies.includes("challenge") && button({ class: "big block" }, pgettext("move", "Challenges"), () => (exposed ? set({ challenge: true }) : send({ do: "challenge" }))),
    playable.length > 0 && [el("h3", {}, gettext("Or passes it on with")), cards],
  ];
}

/** @type {(context: Context) => unknown[]} A person challenges the bot, whose hand the engine knows. */
export function exposure({ table, send }) {
  const { need, view, exposed, bot } = table;
  const who = nameOf(table, need.seat);
  const outcome = exposed?.bluff
    ? gettext("It held %(color)s, so it was a bluff. %(name)s takes %(number)s.", { color: colorWords(view.stack.color), name: nameOf(table, bot), number: view.owed })
    : gettext("It held no %(color)s, so it was no bluff. %(name)s takes %(number)s.", { color: colorWords(view.stack.color), name: who, number: view.owed + 2 });
  return [
    ask(gettext("Show only %(name)s these cards", { name: who })),
    fan(exposed?.hand ?? []),
    el("p", {}, outcome),
    button({ class: "primary big block" }, pgettext("a task", "Done"), () => send({ do: "challenge" })),
  ];
}

/** @type {(context: Context) => unknown[]} A person's card is challenged. A bot that challenges is told the hand. */
export function verdict({ table, draft: { picked = [] }, set, send }) {
  const { need, view, bot } = table;
  const { color } = view.stack;
  const answers = [
    button({ class: "big block" }, gettext("Yes, a bluff: %(name)s takes %(number)s", { name: nameOf(table, need.target), number: view.owed }), () => send({ do: "verdict", won: true })),
    button({ class: "big block" }, gettext("No bluff: %(name)s takes %(number)s", { name: nameOf(table, need.seat), number: view.owed + 2 }), () => send({ do: "verdict", won: false })),
  ];
  const question = gettext("Did %(name)s hold %(color)s?", { name: nameOf(table, need.target), color: colorWords(color) });
  if (need.seat !== bot) return [ask(question), answers];
  /** @type {(hand: string[]) => void} */
  const change = (hand) => (hand.length === need.count ? send({ do: "verdict", hand, won: hand.some((name) => colorOf(name) === color) }) : set({ picked: hand }));
  return [
    ask(gettext("The hand that %(name)s shows the bot", { name: nameOf(table, need.target) }), el("small", {}, progress(picked.length, need.count))),
    picker(picked, table.deck, change),
    el("h3", {}, gettext("Or skip the cards."), " ", question),
    answers,
  ];
}
