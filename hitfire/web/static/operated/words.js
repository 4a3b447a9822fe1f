// Steps and the bot's moves as sentences.

import { cardWords } from "../hitfire/cards.js";
import { aims, plural } from "../hitfire/words.js";
import { nameOf } from "./parts.js";

/** What goes with a play or a named colour, a few words each. */
export function choices(table, { card, color, target, top, uno }) {
  return [
    color && `names ${color}`,
    target != null && `${aims(card)} ${nameOf(table, target)}`,
    top && top !== card && `${cardWords(top)} on top`,
    uno && "calls UNO",
  ].filter(Boolean);
}

const SENTENCES = {
  deal: (_, { top, dealer }, table) => `${nameOf(table, dealer)} deals and turns up ${cardWords(top)}`,
  open: (who, step, table) => `${who} ${choices(table, step).join(", ")}`,
  play: (who, step, table) =>
    [`${who} plays ${cardWords(step.card)}`, ...(step.with?.length ? [`sheds ${step.with.length} more`] : []), ...choices(table, step)].join(", "),
  hit: (who, { slot }, { dispenser }) => (dispenser === "pile" ? `${who} draws a card` : `${who} hits${slot == null ? "" : ` slot ${slot + 1}`}`),
  pass: (who) => `${who} passes`,
  accept: (who) => `${who} accepts`,
  challenge: (who) => `${who} challenges`,
  verdict: (who, { won }) => `${who} ${won ? "wins" : "loses"} the challenge`,
  count: (who, { count, source }, { view }) => {
    if (view.slots) return `The blaster ${count ? "fires at" : "spares"} ${who}`;
    return `${who} gets ${count ? plural(count, "card") : "nothing"}${source ? ", says the unit" : ""}`;
  },
  cards: (who, { cards }) => `${who} takes ${cards.map(cardWords).join(", ")}`,
  uno: (who) => `${who} calls UNO`,
  catch: (who, { target }, table) => `${who} catches ${nameOf(table, target)}`,
  left: (who, { cards, points }) => `${who} is left with ${cards ? plural(cards.length, "card") : plural(points, "point")}`,
  forfeit: (who) => `${who} forfeits`,
  reshuffle: () => "The discards are shuffled in",
  correct: () => "The table is corrected",
};

export function sentence(table, step) {
  return `${SENTENCES[step.do](table.seats[step.seat]?.name, step, table)}.`;
}

/** What the bot has to say now, if anything. */
export function announcement(table) {
  const { need, answer, bot } = table;
  if (need.need !== "bot" || !answer) return "";
  return sentence(table, { ...(answer.forfeits ? { do: "forfeit" } : answer.move), seat: bot });
}
