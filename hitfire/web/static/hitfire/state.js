// What a table looks like after each event. Pure: `reduce` returns a new state and draws nothing.
// Events may be open or redacted: a hidden list of cards is its count.

const LOSES_THE_TURN = new Set(["skip", "hit2", "draw1", "hit-fire", "blast"]);
const EMPTY_BLASTER = [false, false, false, false];

export const count = (cards) => (Array.isArray(cards) ? cards.length : (cards ?? 0));
const known = (cards) => (Array.isArray(cards) && !cards.includes(null) ? cards : null);
const colorOf = (card) => (card.startsWith("wild") ? null : card.split("-")[0]);
const faceOf = (card) => card.slice(card.indexOf("-") + 1);

export function initialState(rules, names) {
  return {
    rules,
    names,
    seq: 0,
    game: 0,
    hands: names.map(() => null),
    counts: names.map(() => 0),
    totals: names.map(() => 0),
    top: null,
    color: null,
    direction: 1,
    turn: null,
    presses: 0,
    slots: rules.edition === "blast" ? EMPTY_BLASTER : null,
    lapsed: null,
    caught: null,
    out: [],
    standIn: [],
    paused: false,
    timeUp: false,
    games: [],
    summary: null,
    places: null,
    over: false,
    before: null,
  };
}

export function reduce(state, event) {
  const changes = Object.hasOwn(STEPS, event.type) ? STEPS[event.type](state, event) : {};
  return { ...state, ...changes, seq: event.seq ?? state.seq + 1, before: state };
}

function next(state, seat, direction = state.direction) {
  const size = state.names.length;
  for (let step = 1; step < size; step++) {
    const candidate = (seat + step * direction + size) % size;
    if (!state.out.includes(candidate)) return candidate;
  }
  return seat;
}

const headsUp = (state) => state.names.length - state.out.length === 2;
const put = (list, index, value) => list.map((old, at) => (at === index ? value : old));
const dealt = (hands) => ({ hands: hands.map(known), counts: hands.map(count) });

function without(hand, cards) {
  const left = [...hand];
  for (const card of cards) if (left.includes(card)) left.splice(left.indexOf(card), 1);
  return left;
}

function deal(state, { game, dealer, hands, top }) {
  const first = next(state, dealer, 1);
  const face = faceOf(top);
  let turn = first;
  if (face === "skip" || face === "hit2") turn = next(state, first, 1);
  if (face === "reverse") {
    const dealerStarts = headsUp(state) || state.rules.opening_reverse === "dealer";
    turn = dealerStarts ? dealer : next(state, dealer, -1);
  }
  return {
    ...dealt(hands),
    game,
    top,
    turn,
    color: colorOf(top),
    direction: face === "reverse" ? -1 : 1,
    presses: 0,
    slots: state.slots && EMPTY_BLASTER,
    lapsed: null,
    caught: null,
    summary: null,
  };
}

function open(state, { seat, color }) {
  if (state.top !== "wild-hit-fire") return { color, turn: seat };
  const hitter = state.rules.opening_hit_fire === "second" ? next(state, seat) : seat;
  return { color, turn: next(state, hitter) };
}

function turnAfterPlay(state, { seat, card, target }) {
  const face = faceOf(card);
  if (face === "reverse") return headsUp(state) ? seat : next(state, seat, -state.direction);
  if (face === "attack" && state.rules.after_attack === "target") return next(state, target);
  return next(state, LOSES_THE_TURN.has(face) ? next(state, seat) : seat);
}

function play(state, event) {
  const { seat, card } = event;
  const hand = state.hands[seat];
  const left = state.counts[seat] - 1 - count(event.with);
  return {
    hands: put(state.hands, seat, hand && without(hand, [card, ...(known(event.with) ?? [])])),
    counts: put(state.counts, seat, left),
    ...(event.hands && dealt(event.hands)),
    top: event.top ?? card,
    color: colorOf(card) ?? event.color,
    direction: faceOf(card) === "reverse" ? -state.direction : state.direction,
    turn: turnAfterPlay(state, event),
    lapsed: left === 1 && !event.uno && faceOf(card) !== "trade" ? seat : null,
    caught: null,
  };
}

function hit(state, { seat, why, cards, slot }) {
  const got = count(cards);
  const hand = state.hands[seat];
  const fired = got > 0 || (state.slots && slot === null);
  return {
    hands: got ? put(state.hands, seat, hand && known(cards) && [...hand, ...cards]) : state.hands,
    counts: put(state.counts, seat, state.counts[seat] + got),
    presses: fired ? 0 : state.presses + 1,
    slots: state.slots && (fired ? EMPTY_BLASTER : put(state.slots, slot ?? state.slots.indexOf(false), true)),
    ...(why === "turn" && { turn: next(state, seat), lapsed: null, caught: null }),
  };
}

function forfeit(state, { seat }) {
  return {
    out: [...state.out, seat],
    hands: put(state.hands, seat, state.hands[seat] && []),
    counts: put(state.counts, seat, 0),
    turn: state.turn === seat ? next(state, seat) : state.turn,
    lapsed: state.lapsed === seat ? null : state.lapsed,
  };
}

function scored(state, { game = state.game, winner, hands, left, points, totals, blocked }) {
  const summary = { game, winner, hands, left, points, totals, blocked };
  const games = [...state.games.filter((old) => old.game !== game), summary];
  games.sort((a, b) => a.game - b.game);
  return { games, totals, game: games.at(-1).game, summary: games.at(-1), turn: null, lapsed: null };
}

// A changed score reopens the match; if it is still decided, a new match_end follows.
const REOPENED = { over: false, places: null };

/** Takes back a scored `game`, or everything after the event whose seq is `to`. */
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

function correction(state, event) {
  if (event.points) {
    const changes = { ...scored(state, event), ...REOPENED };
    // A later game that an operator follows goes on.
    return state.game > changes.game ? { games: changes.games, totals: changes.totals } : changes;
  }
  const { top, color, seat: turn, counts, direction, totals } = event;
  const given = Object.entries({ top, color, turn, counts, direction, totals });
  const kept = state.hands.map((hand, at) => (!counts || hand?.length === counts[at] ? hand : null));
  const lapsed = counts && counts[state.lapsed] !== 1 ? null : state.lapsed;
  return { hands: event.hands?.map(known) ?? kept, lapsed, ...Object.fromEntries(given.filter(([, value]) => value != null)) };
}

const STEPS = {
  deal,
  open,
  play,
  hit,
  forfeit,
  undo,
  correction,
  score: scored,
  game_end: (state, event) => ({ ...scored(state, event), ...(event.hands && dealt(event.hands)) }),
  match_end: (_, { totals, places }) => ({ totals, places, over: true, turn: null, paused: false }),
  uno: () => ({ lapsed: null }),
  catch: (_, { target }) => ({ lapsed: null, caught: target }),
  pause: () => ({ paused: true }),
  resume: () => ({ paused: false }),
  time_up: () => ({ timeUp: true }),
  stand_in: (state, { seat }) => ({ standIn: [...state.standIn, seat] }),
  return: (state, { seat }) => ({ standIn: state.standIn.filter((other) => other !== seat) }),
};
