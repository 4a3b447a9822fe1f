// A record as positions to move between, and each position as the part of a link after the #.

import { learn } from "./cards.js";
import { initialState, reduce } from "./state.js";
import { describe, retells } from "./words.js";

/**
 * `steps` has each event worth a stop, with its `index` in the record, its sentence and the state
 * after it. `games` has the `first` and `last` step of each deal.
 */
export function timeline({ record: { rules, seats, events }, edition, positions }) {
  learn(edition);
  const start = initialState({ rules, edition, names: seats.map((seat) => seat.name) });
  const steps = [];
  const games = [];
  let state = start;
  for (const [index, event] of events.entries()) {
    state = reduce(state, { ...event, position: positions[index] });
    const text = describe(event, state);
    if (!text) continue;
    if (retells(state)) steps.pop();
    const dealsAnew = event.type === "deal" && steps[games.at(-1)?.first]?.state.game !== state.game;
    if (dealsAnew || !games.length) games.push({ number: games.length + 1, first: steps.length });
    games.at(-1).last = steps.length;
    steps.push({ index, event, state, text, game: games.at(-1) });
  }
  return { start, steps, games };
}

export function linkTo({ steps }, position) {
  const { game } = steps[position];
  return `#game=${game.number}&move=${position - game.first}`;
}

/** The position that a link names, or the nearest that there is. */
export function positionOf({ games }, hash) {
  const asked = new URLSearchParams(hash.slice(1));
  const within = (key, low, high) => Math.min(high, Math.max(low, parseInt(asked.get(key), 10) || 0));
  const game = games[within("game", 1, games.length) - 1];
  return game.first + within("move", 0, game.last - game.first);
}
