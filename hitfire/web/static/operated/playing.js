// The panels of a game in play. Each gets the table, the `draft` of a half-made entry, `set` to
// change that draft and `send` to enter a step.

import { CARDS, card, cardWords, colorOf } from "../hitfire/cards.js";
import { el } from "../hitfire/dom.js";
import { plural } from "../hitfire/words.js";
import { ask, asks, button, colors, fan, keys, less, nameOf, others, picker } from "./parts.js";
import { exposure, owedWords, replies } from "./replies.js";
import { choices } from "./words.js";

const MOST_SHOT = 12;
const FAULTS = {
  timeout: "did not answer in time",
  disconnect: "is not connected",
  crash: "crashed",
  illegal: "chose a move that is not allowed",
  memory: "ran out of memory",
};

const back = (set) => button({ class: "quiet" }, "Back", () => set(null));
const reshuffle = (send) => button({ class: "quiet small" }, "Card not here? The discards were shuffled in", () => send({ do: "reshuffle" }));

/** A wild's colour, and its target too if it has one, in one tap. */
function wildChoices(table, wild, choose) {
  if (!asks(wild, "target")) return colors((color) => choose({ color }));
  return others(table, table.need.seat).flatMap((target) => [
    el("h3", {}, `Aims at ${nameOf(table, target)}`),
    colors((color) => choose({ color, target }), { label: (color) => `${color}, at ${nameOf(table, target)}` }),
  ]);
}

function shedding({ table, draft, set }, play) {
  const { card: played, shed = [] } = draft;
  if (draft.topping) return [ask("Which card lies on top?"), keys([...new Set([played, ...shed])], (top) => play({ with: shed, top }))];
  const among = Object.keys(table.unseen).filter((name) => colorOf(name) === colorOf(played));
  const most = table.view.counts[table.need.seat] - 1;
  const done = () => (asks(played, "top") && shed.length ? set({ topping: true }) : play({ with: shed }));
  return [
    ask(`What went with ${cardWords(played)}?`),
    picker(shed, less(table.unseen, [played]), (picked) => set({ shed: picked }), { most, among }),
    button({ class: "primary big block" }, shed.length ? `Done: ${plural(shed.length, "more card")}` : "Nothing else", done),
  ];
}

function details(context) {
  const { table, draft, send } = context;
  const play = (more) => send({ do: "play", card: draft.card, ...more });
  if (asks(draft.card, "with")) return shedding(context, play);
  if (asks(draft.card, "color")) return [ask("Which colour?"), wildChoices(table, draft.card, play)];
  return [ask(CARDS[draft.card].swaps ? "Swaps hands with whom?" : "Aims at whom?"), others(table, table.need.seat).map((target) =>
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
    ask(`${nameOf(table, table.need.seat)} plays…`),
    keys(table.playable, tap, { first: table.view.color }),
    button({ class: "big block" }, table.dispenser === "pile" ? "Draws instead" : "Hits instead", () => send({ do: "hit" })),
    reshuffle(send),
  ];
}

function count({ table, send }) {
  const { need, press, bot } = table;
  const who = nameOf(table, need.seat);
  const key = (label, cards) => button({ class: cards ? "big" : "big none" }, label, () => send({ do: "count", count: cards }));
  const numbers = Array.from({ length: MOST_SHOT }, (_, at) => key(String(at + 1), at + 1));
  return [
    ask(`${who} ${{ card: "must hit", uno: "hits as a penalty", challenge: "loses the challenge" }[need.why] ?? "hits"}. ${need.slot == null ? "How many cards?" : "Did it fire?"}`),
    need.seat === bot && el("p", { class: "muted" }, "Make the hit for the bot."),
    press && button({ class: "primary big block" }, `The unit shot ${press.cards}, ${press.seconds} s ago`, () => send({ do: "count", press: press.id })),
    table.miscounted && el("p", { class: "notice warn" }, "The unit saw more cards than it can shoot. Count them, and tap the number."),
    !press && !table.miscounted && table.has_unit && el("p", { class: "muted small" }, "A connected unit enters this by itself."),
    el("div", { class: "numbers" }, key("Nothing", 0), need.slot == null ? numbers : button({ class: "big none" }, "It fired", () => send({ do: "count", count: 1 }))),
  ];
}

function cards({ table, draft: { picked = [] }, set, send }) {
  const { count: wanted, why } = table.need;
  const change = (now) => (now.length === wanted ? send({ do: "cards", cards: now }) : set({ picked: now }));
  return [
    ask(why === "trade" ? "The bot's new hand" : "What did the bot get?", el("small", {}, `${picked.length} of ${wanted}`)),
    picker(picked, table.unseen, change, { among: Object.keys(table.deck) }),
    reshuffle(send),
  ];
}

function shownMove(table, { move }) {
  const shed = asks(move.card, "with") ? table.view.hand.filter((name) => colorOf(name) === colorOf(move.card)) : [];
  shed.splice(shed.indexOf(move.card), 1);
  const hit = move.slot == null ? "Hit" : `Hit slot ${move.slot + 1}`;
  const title = {
    play: cardWords(move.card),
    open: move.color,
    hit: table.dispenser === "pile" ? "Draw a card" : hit,
    pass: "Keep the card, and pass",
    accept: `Accept: ${owedWords(table)}`,
    challenge: "Challenge",
  }[move.do];
  return el("div", { class: "decision", "data-color": move.color },
    move.card && card(move.card),
    el("div", {}, el("strong", {}, title), choices(table, move).map((words) => el("p", {}, words)),
      shed.length > 0 && [el("p", {}, "sheds with it"), fan(shed)]));
}

function bot({ table, send }) {
  const { answer } = table;
  const who = nameOf(table, table.bot);
  if (!answer) return [ask(`${who} is thinking…`)];
  const outcome = answer.forfeits ? "That is its third fault, which forfeits the match." : "This move is made for it.";
  return [
    ask(`${who}'s move`),
    answer.fault && el("p", { class: "notice warn" }, `${who} ${FAULTS[answer.fault]}. ${outcome}`),
    answer.may_ask_again && button({ class: "block" }, "Ask it again", () => send({ do: "ask" })),
    answer.forfeits
      ? button({ class: "danger big block" }, `${who} forfeits`, () => send({ do: "forfeit" }))
      : [shownMove(table, answer), button({ class: "primary big block" }, "Done", () => send({ do: "bot" }))],
  ];
}

/** The call and each catch of an open lapse. The bot, which catches every one, comes first. */
export function lapse({ table, send }) {
  const target = table.view.lapsed;
  const catchers = table.need.need === "count" ? [] : others(table, target).sort((a, b) => (b === table.bot) - (a === table.bot));
  return el("div", { class: "lapse" },
    target !== table.bot && button({ class: "primary big block" }, `${nameOf(table, target)} called UNO`, () => send({ do: "uno", seat: target })),
    catchers.map((seat) => button({}, `${nameOf(table, seat)} catches`, () => send({ do: "catch", seat, target }))));
}

export const PLAYING = {
  move,
  count,
  cards,
  bot,
  call: (context) => [ask(`${nameOf(context.table, context.table.need.seat)} has one card. UNO?`), lapse(context)],
  open: ({ table, send }) => [
    ask(`Which colour does ${nameOf(table, table.need.seat)} name?`),
    wildChoices(table, table.view.top, (chosen) => send({ do: "open", ...chosen })),
  ],
};
