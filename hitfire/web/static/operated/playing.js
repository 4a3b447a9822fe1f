// The panels of a game in play. Each gets the table, the `draft` of a half-made entry, `set` to
// change that draft and `send` to enter a step.

import { CARDS, card, cardWords, colorOf, colorWords } from "../hitfire/cards.js";
import { el } from "../hitfire/dom.js";
import { gettext, ngettext, pgettext } from "../hitfire/language.js";
import { ask, asks, button, colors, fan, keys, less, nameOf, others, picker, progress } from "./parts.js";
import { exposure, replies } from "./replies.js";
import { choices } from "./words.js";

const MOST_SHOT = 12;
const FAULTS = {
  timeout: (name) => gettext("%(name)s did not answer in time.", { name }),
  disconnect: (name) => gettext("%(name)s is not connected.", { name }),
  crash: (name) => gettext("%(name)s crashed.", { name }),
  illegal: (name) => gettext("%(name)s chose a move that is not allowed.", { name }),
  memory: (name) => gettext("%(name)s ran out of memory.", { name }),
};
const HITS = {
  turn: (name) => gettext("%(name)s hits.", { name }),
  card: (name) => gettext("%(name)s must hit.", { name }),
  uno: (name) => gettext("%(name)s hits as a penalty.", { name }),
  challenge: (name) => gettext("%(name)s loses the challenge.", { name }),
};

const back = (set) => button({ class: "quiet" }, pgettext("button", "Back"), () => set(null));
const reshuffle = (send) => button({ class: "quiet small" }, gettext("Card not here? The discards were shuffled in"), () => send({ do: "reshuffle" }));

/** A wild's colour, and its target too if it has one, in one tap. */
function wildChoices(table, wild, choose) {
  if (!asks(wild, "target")) return colors((color) => choose({ color }));
  return others(table, table.need.seat).flatMap((target) => [
    el("h3", {}, gettext("Aims at %(name)s", { name: nameOf(table, target) })),
    colors((color) => choose({ color, target }), { label: (color) => gettext("%(color)s, at %(name)s", { color: colorWords(color), name: nameOf(table, target) }) }),
  ]);
}

function shedding({ table, draft, set }, play) {
  const { card: played, shed = [] } = draft;
  if (draft.topping) return [ask(gettext("Which card lies on top?")), keys([...new Set([played, ...shed])], (top) => play({ with: shed, top }))];
  const among = Object.keys(table.unseen).filter((name) => colorOf(name) === colorOf(played));
  const most = table.view.counts[table.need.seat] - 1;
  const done = () => (asks(played, "top") && shed.length ? set({ topping: true }) : play({ with: shed }));
  return [
    ask(gettext("What went with %(card)s?", { card: cardWords(played) })),
    picker(shed, less(table.unseen, [played]), (picked) => set({ shed: picked }), { most, among }),
    button({ class: "primary big block" }, shed.length ? ngettext("Done: %(count)s more card", "Done: %(count)s more cards", shed.length) : gettext("Nothing else"), done),
  ];
}

function details(context) {
  const { table, draft, send } = context;
  const play = (more) => send({ do: "play", card: draft.card, ...more });
  if (asks(draft.card, "with")) return shedding(context, play);
  if (asks(draft.card, "color")) return [ask(gettext("Which colour?")), wildChoices(table, draft.card, play)];
  return [ask(CARDS[draft.card].swaps ? gettext("Swaps hands with whom?") : gettext("Aims at whom?")), others(table, table.need.seat).map((target) =>
    button({ class: "big block" }, nameOf(table, target), () => play({ target })))];
}

function move(context) {
  const { table, draft, set, send } = context;
  if (draft.card) return [details(context), back(set)];
  if (draft.challenge) return [exposure(context), back(set)];
  // A 7 that is the last card swaps nothing.
  const isPlain = (name) => !CARDS[name].asks.length || (CARDS[name].effect === "swap" && table.view.counts[table.need.seat] === 1);
  const tap = (name) => (isPlain(name) ? send({ do: "play", card: name }) : set({ card: name }));
  if (table.need.replies) return [replies(context, keys(table.playable, tap, { first: table.view.color })), reshuffle(send)];
  return [
    ask(gettext("%(name)s plays…", { name: nameOf(table, table.need.seat) })),
    keys(table.playable, tap, { first: table.view.color }),
    button({ class: "big block" }, table.dispenser === "pile" ? gettext("Draws instead") : gettext("Hits instead"), () => send({ do: "hit" })),
    reshuffle(send),
  ];
}

function count({ table, send }) {
  const { need, press, bot } = table;
  const who = nameOf(table, need.seat);
  const key = (label, cards) => button({ class: cards ? "big" : "big none" }, label, () => send({ do: "count", count: cards }));
  const numbers = Array.from({ length: MOST_SHOT }, (_, at) => key(String(at + 1), at + 1));
  return [
    ask([(HITS[need.why] ?? HITS.turn)(who), need.slot == null ? gettext("How many cards?") : gettext("Did it fire?")].join(" ")),
    need.seat === bot && el("p", { class: "muted" }, gettext("Make the hit for the bot.")),
    press && button({ class: "primary big block" }, gettext("The unit shot %(cards)s, %(seconds)s s ago", { cards: press.cards, seconds: press.seconds }), () => send({ do: "count", press: press.id })),
    table.miscounted && el("p", { class: "notice warn" }, gettext("The unit saw more cards than it can shoot. Count them, and tap the number.")),
    !press && !table.miscounted && table.has_unit && el("p", { class: "muted small" }, gettext("A connected unit enters this by itself.")),
    el("div", { class: "numbers" }, key(gettext("Nothing"), 0), need.slot == null ? numbers : button({ class: "big none" }, gettext("It fired"), () => send({ do: "count", count: 1 }))),
  ];
}

function cards({ table, draft: { picked = [] }, set, send }) {
  const { count: wanted, why } = table.need;
  const change = (now) => (now.length === wanted ? send({ do: "cards", cards: now }) : set({ picked: now }));
  return [
    ask(why === "trade" ? gettext("The bot's new hand") : gettext("What did the bot get?"), el("small", {}, progress(picked.length, wanted))),
    picker(picked, table.unseen, change, { among: Object.keys(table.deck) }),
    reshuffle(send),
  ];
}

function shownMove(table, { move }) {
  const shed = asks(move.card, "with") ? table.view.hand.filter((name) => colorOf(name) === colorOf(move.card)) : [];
  shed.splice(shed.indexOf(move.card), 1);
  const hit = move.slot == null ? pgettext("move", "Hit") : gettext("Hit slot %(slot)s", { slot: move.slot + 1 });
  const title = {
    play: cardWords(move.card),
    open: colorWords(move.color),
    hit: table.dispenser === "pile" ? gettext("Draw a card") : hit,
    pass: gettext("Keep the card, and pass"),
    accept: table.dispenser === "pile"
      ? ngettext("Accept: %(count)s card", "Accept: %(count)s cards", table.view.owed ?? 0)
      : ngettext("Accept: %(count)s hit", "Accept: %(count)s hits", table.view.owed ?? 0),
    challenge: pgettext("move", "Challenge"),
  }[move.do];
  return el("div", { class: "decision", "data-color": move.color },
    move.card && card(move.card),
    el("div", {}, el("strong", {}, title), choices(table, move).map((words) => el("p", {}, words)),
      shed.length > 0 && [el("p", {}, gettext("sheds with it")), fan(shed)]));
}

function bot({ table, send }) {
  const { answer } = table;
  const who = nameOf(table, table.bot);
  if (!answer) return [ask(gettext("%(name)s is thinking…", { name: who }))];
  const outcome = answer.forfeits ? gettext("That is its third fault, which forfeits the match.") : gettext("Hitfire chose this move for it.");
  return [
    ask(gettext("%(name)s's move", { name: who })),
    answer.fault && el("p", { class: "notice warn" }, FAULTS[answer.fault](who), " ", outcome),
    answer.may_ask_again && button({ class: "block" }, gettext("Ask it again"), () => send({ do: "ask" })),
    answer.forfeits
      ? button({ class: "danger big block" }, gettext("%(name)s forfeits", { name: who }), () => send({ do: "forfeit" }))
      : [shownMove(table, answer), button({ class: "primary big block" }, pgettext("a task", "Done"), () => send({ do: "bot" }))],
  ];
}

/** The call and each catch of an open lapse. The bot, which catches every one, comes first. */
export function lapse({ table, send }) {
  const target = table.view.lapsed;
  const catchers = table.need.need === "count" ? [] : others(table, target).sort((a, b) => (b === table.bot) - (a === table.bot));
  return el("div", { class: "lapse" },
    target !== table.bot && button({ class: "primary big block" }, gettext("%(name)s called UNO", { name: nameOf(table, target) }), () => send({ do: "uno", seat: target })),
    catchers.map((seat) => button({}, gettext("%(name)s catches", { name: nameOf(table, seat) }), () => send({ do: "catch", seat, target }))));
}

export const PLAYING = {
  move,
  count,
  cards,
  bot,
  call: (context) => [ask(gettext("%(name)s has one card. UNO?", { name: nameOf(context.table, context.table.need.seat) })), lapse(context)],
  open: ({ table, send }) => [
    ask(gettext("Which colour does %(name)s name?", { name: nameOf(table, table.need.seat) })),
    wildChoices(table, table.view.top, (chosen) => send({ do: "open", ...chosen })),
  ],
};
