// The panels for a person's reply: a pass after drawing, an answer to a card, and a challenge.

import { colorOf } from "../hitfire/cards.js";
import { el } from "../hitfire/dom.js";
import { plural } from "../hitfire/words.js";
import { ask, button, fan, nameOf, picker } from "./parts.js";

/**
 * @typedef {{need: Record<string, any>, view: Record<string, any>, dispenser: string, bot: number | null, playable: string[],
 *   deck: Record<string, number>, exposed: {hand: string[], bluff: boolean} | null}} Table
 * @typedef {{table: Table, draft: {picked?: string[]}, set: (changes: object) => void, send: (entry: object) => void}} Context
 */

/** @type {(table: Table) => string} What accepting costs. */
export const owedWords = ({ view, dispenser }) => plural(view.owed, dispenser === "pile" ? "card" : "hit");

/** @type {(context: Context, cards: Element) => unknown[]} `cards` are the keys of those that may be played. */
export function replies({ table, set, send }, cards) {
  const { need, playable, exposed } = table;
  const who = nameOf(table, need.seat);
  if (need.replies.includes("pass")) {
    return [ask(`${who} has drawn, and plays…`), cards, button({ class: "primary big block" }, "Passes", () => send({ do: "pass" }))];
  }
  return [
    ask(`${who} owes ${owedWords(table)}`),
    button({ class: "primary big block" }, "Accepts", () => send({ do: "accept" })),
    need.replies.includes("challenge") && button({ class: "big block" }, "Challenges", () => (exposed ? set({ challenge: true }) : send({ do: "challenge" }))),
    playable.length > 0 && [el("h3", {}, "Or passes it on with"), cards],
  ];
}

/** @type {(context: Context) => unknown[]} A person challenges the bot, whose hand the engine knows. */
export function exposure({ table, send }) {
  const { need, view, exposed, bot } = table;
  const who = nameOf(table, need.seat);
  const outcome = exposed?.bluff
    ? `It held ${view.stack.color}, so it was a bluff. ${nameOf(table, bot)} takes ${view.owed}.`
    : `It held no ${view.stack.color}, so it was no bluff. ${who} takes ${view.owed + 2}.`;
  return [
    ask(`Show only ${who} these cards`),
    fan(exposed?.hand ?? []),
    el("p", {}, outcome),
    button({ class: "primary big block" }, "Done", () => send({ do: "challenge" })),
  ];
}

/** @type {(context: Context) => unknown[]} A person's card is challenged. A bot that challenges is told the hand. */
export function verdict({ table, draft: { picked = [] }, set, send }) {
  const { need, view, bot } = table;
  const { color } = view.stack;
  const answers = [
    button({ class: "big block" }, `Yes, a bluff: ${nameOf(table, need.target)} takes ${view.owed}`, () => send({ do: "verdict", won: true })),
    button({ class: "big block" }, `No bluff: ${nameOf(table, need.seat)} takes ${view.owed + 2}`, () => send({ do: "verdict", won: false })),
  ];
  const question = `Did ${nameOf(table, need.target)} hold ${color}?`;
  if (need.seat !== bot) return [ask(question), answers];
  /** @type {(hand: string[]) => void} */
  const change = (hand) => (hand.length === need.count ? send({ do: "verdict", hand, won: hand.some((name) => colorOf(name) === color) }) : set({ picked: hand }));
  return [
    ask(`The hand that ${nameOf(table, need.target)} shows the bot`, el("small", {}, `${picked.length} of ${need.count}`)),
    picker(picked, table.deck, change),
    el("h3", {}, `Or skip the cards. ${question}`),
    answers,
  ];
}
