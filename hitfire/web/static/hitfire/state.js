// What a table looks like after each event. Pure: `reduce` returns a new state and draws nothing.
// It only keeps count of what the events say. Whose turn it is, and all else that takes the rules
// to know, comes from the server in an event's `position`.

import { colorOf } from "./cards.js";

/** @typedef {import("./types.js").Cards} Cards */
/** @typedef {import("./types.js").State} State */
/** @typedef {import("./types.js").FeedEvent} FeedEvent */
/** @typedef {(state: State, event: FeedEvent) => Partial<State>} Step */

/** @type {(cards?: Cards) => number} */
export const count = (cards) => (Array.isArray(cards) ? cards.length : (cards ?? 0));
/** @type {(cards?: Cards) => string[] | null} */
const known = (cards) => (Array.isArray(cards) && cards.every(Boolean) ? cards : null);
/** @type {<T>(list: T[], index: number, value: T) => T[]} */
const put = (list, index, value) => list.map((old, at) => (at === index ? value : old));
/** @type {Step} */
const dealt = (_, { hands }) => (hands ? { hands: hands.map(known), counts: hands.map(count) } : {});
/** @type {(top: string, named?: string) => Partial<State>} */
const laid = (top, named) => ({ top, color: named ?? colorOf(top) });

/** @type {(table: Pick<State, "rules" | "names" | "edition">) => State} */
export const initialState = ({ rules, names, edition }) => ({
  rules, names, edition,
  seq: 0, game: 0, games: [], summary: null, places: null, over: false, before: null,
  hands: names.map(() => null), counts: names.map(() => 0), totals: names.map(() => 0),
  top: null, color: null, caught: null, out: [], standIn: [], paused: false, timeUp: false,
  turn: null, owed: null, lapsed: null, direction: 1, presses: 0, replies: [], stack: 0, draws: null,
  slots: edition.slots ? Array(edition.slots).fill(false) : null,
});

/** @type {(state: State, event: FeedEvent) => State} */
export function reduce(state, event) {
  const changes = Object.hasOwn(STEPS, event.type) ? STEPS[event.type](state, event) : {};
  return { ...state, draws: null, ...changes, ...event.position, seq: event.seq ?? state.seq + 1, before: state };
}

/** @type {(hand: string[], cards: string[]) => string[]} */
function without(hand, cards) {
  const left = [...hand];
  for (const card of cards) if (left.includes(card)) left.splice(left.indexOf(card), 1);
  return left;
}

/** @type {Step} */
function play(state, event) {
  const { seat, card } = event;
  const hand = state.hands[seat];
  return {
    hands: put(state.hands, seat, hand && without(hand, [card, ...(known(event.with) ?? [])])),
    counts: put(state.counts, seat, state.counts[seat] - 1 - count(event.with)),
    ...dealt(state, event),
    ...laid(event.top ?? card, event.color),
    caught: null,
  };
}

/** @type {Step} */
function hit(state, { seat, why, cards }) {
  const [hand, got] = [state.hands[seat], known(cards)];
  return {
    hands: count(cards) ? put(state.hands, seat, hand && got && [...hand, ...got]) : state.hands,
    counts: put(state.counts, seat, state.counts[seat] + count(cards)),
    caught: why === "turn" ? null : state.caught,
    draws: state.edition.dispenser === "pile" ? drawn(state.draws, seat, why, cards) : null,
  };
}

/** @type {(before: State["draws"], seat: number, why: string, cards: Cards) => State["draws"]} */
function drawn(before, seat, why, cards) {
  if (before?.seat !== seat || before.why !== why || why === "turn") return { seat, why, hits: 1, cards };
  const [earlier, got] = [known(before.cards), known(cards)];
  return { seat, why, hits: before.hits + 1, cards: earlier && got ? [...earlier, ...got] : count(before.cards) + count(cards) };
}

/** @type {(state: State, seat: number) => boolean} Under elimination, the seat has reached the target. */
export const sitsOut = ({ games }, seat) => games.some(({ out }) => out?.includes(seat));

/** @type {Step} */
function scored(state, event) {
  const summary = { ...event, game: event.game ?? state.game };
  const games = [...state.games.filter((old) => old.game !== summary.game), summary].sort((a, b) => a.game - b.game);
  const last = games[games.length - 1];
  return { games, totals: event.totals, game: last.game, summary: last };
}

// A changed score reopens the match; if it is still decided, a new match_end follows.
const REOPENED = { over: false, places: null };

/** @type {Step} Takes back a scored `game`, or everything after the event whose seq is `to`. */
function undo(state, { game, to, totals }) {
  if (to != null) {
    let earlier = state;
    while (earlier.before && earlier.seq > to) earlier = earlier.before;
    return { ...earlier, paused: state.paused };
  }
  const games = state.games.filter((old) => old.game < game);
  const summary = games.at(-1) ?? null;
  return { ...REOPENED, games, summary, game: summary?.game ?? 0, totals: totals ?? state.totals, top: null };
}

/** @type {Step} */
function correction(state, event) {
  if (!event.points) return { ...dealt(state, event), ...laid(event.top, event.color) };
  const { game = 0, games, totals, summary } = scored(state, event);
  // A later game that an operator follows goes on.
  return state.game > game ? { games, totals } : { ...REOPENED, game, games, totals, summary };
}

/** @type {Record<string, Step>} */
const STEPS = {
  play, hit, undo, correction,
  deal: (state, event) => ({ ...dealt(state, event), ...laid(event.top), game: event.game, caught: null, summary: null }),
  open: (_, { color }) => ({ color }),
  forfeit: ({ out, hands, counts }, { seat }) => ({ out: [...out, seat], hands: put(hands, seat, hands[seat] && []), counts: put(counts, seat, 0) }),
  score: scored,
  game_end: (state, event) => ({ ...scored(state, event), ...dealt(state, event) }),
  match_end: (_, { totals, places }) => ({ totals, places, over: true, paused: false }),
  ruling: (_, { games, totals, places, forfeited }) => ({ games, totals, places, out: forfeited, summary: null }),
  catch: (_, { target }) => ({ caught: target }),
  pause: () => ({ paused: true }),
  resume: () => ({ paused: false }),
  time_up: () => ({ timeUp: true }),
  stand_in: (state, { seat }) => ({ standIn: [...state.standIn, seat] }),
  return: (state, { seat }) => ({ standIn: state.standIn.filter((other) => other !== seat) }),
};
