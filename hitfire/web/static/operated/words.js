// Steps and the bot's moves as sentences.

import { CARDS, cardWords, colorWords } from "../hitfire/cards.js";
import { gettext, ngettext } from "../hitfire/language.js";
import { nameOf } from "./parts.js";

/** What goes with a play or a named colour, a few words each. */
export function choices(table, { card, color, target, top, uno }) {
  const name = target != null && nameOf(table, target);
  return [
    // Translators: These stand below a card, or follow "Ada plays red 7," in a list.
    color && gettext("names %(color)s", { color: colorWords(color) }),
    name && (CARDS[card]?.swaps ? gettext("swaps hands with %(name)s", { name }) : gettext("aims at %(name)s", { name })),
    top && top !== card && gettext("%(card)s on top", { card: cardWords(top) }),
    uno && gettext("calls UNO"),
  ].filter(Boolean);
}

function hit(name, { slot }, { dispenser }) {
  if (dispenser === "pile") return gettext("%(name)s draws a card", { name });
  return slot == null ? gettext("%(name)s hits", { name }) : gettext("%(name)s hits slot %(slot)s", { name, slot: slot + 1 });
}

function shot(name, { count, source }, { view }) {
  if (view.slots) return count ? gettext("The blaster fires at %(name)s", { name }) : gettext("The blaster spares %(name)s", { name });
  if (!count) return source ? gettext("%(name)s gets nothing, says the unit", { name }) : gettext("%(name)s gets nothing", { name });
  return source
    ? ngettext("%(name)s gets %(count)s card, says the unit", "%(name)s gets %(count)s cards, says the unit", count, { name })
    : ngettext("%(name)s gets %(count)s card", "%(name)s gets %(count)s cards", count, { name });
}

const SENTENCES = {
  deal: (_, { top, dealer }, table) => gettext("%(name)s deals and turns up %(card)s", { name: nameOf(table, dealer), card: cardWords(top) }),
  open: (name, { color, ...step }, table) =>
    [gettext("%(name)s names %(color)s", { name, color: colorWords(color) }), ...choices(table, step)].join(", "),
  play: (name, step, table) => [
    gettext("%(name)s plays %(card)s", { name, card: cardWords(step.card) }),
    step.with?.length && ngettext("sheds %(count)s more", "sheds %(count)s more", step.with.length),
    ...choices(table, step),
  ].filter(Boolean).join(", "),
  hit,
  pass: (name) => gettext("%(name)s passes", { name }),
  accept: (name) => gettext("%(name)s accepts", { name }),
  challenge: (name) => gettext("%(name)s challenges", { name }),
  verdict: (name, { won }) => (won ? gettext("%(name)s wins the challenge", { name }) : gettext("%(name)s loses the challenge", { name })),
  count: shot,
  cards: (name, { cards }) => gettext("%(name)s takes %(cards)s", { name, cards: cards.map(cardWords).join(", ") }),
  uno: (name) => gettext("%(name)s calls UNO", { name }),
  catch: (name, { target }, table) => gettext("%(name)s catches %(other)s", { name, other: nameOf(table, target) }),
  left: (name, { cards, points }) => (cards
    ? ngettext("%(name)s is left with %(count)s card", "%(name)s is left with %(count)s cards", cards.length, { name })
    : ngettext("%(name)s is left with %(count)s point", "%(name)s is left with %(count)s points", points, { name })),
  forfeit: (name) => gettext("%(name)s forfeits", { name }),
  reshuffle: () => gettext("The discards are shuffled in"),
  correct: () => gettext("The table is corrected"),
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
