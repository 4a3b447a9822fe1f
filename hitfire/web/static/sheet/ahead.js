// The sheet as it will be once the entries that wait in the outbox are in.

import { Box, editionName } from "./hands.js";

/** Whether a seat takes part in the next game. */
export const isIn = (seat) => !seat.forfeited && !seat.sits_out;

/** `timeUpAt` is in this device's time, or null. The view's `apart` are the entries that it cannot count. */
export function ahead(sheet, waiting, data, timeUpAt) {
  const view = structuredClone(sheet);
  view.over = sheet.state === "finished";
  view.apart = [];
  view.edition = editionName(sheet.rules);
  let stuck = false;
  for (const entry of waiting) {
    const { id, body, at, problem, retracted } = entry;
    const arrived = sheet.games.some((game) => game.entry === id);
    const fits = body.number === view.games.length + 1 && !view.over;
    stuck ||= Boolean(problem || (body.number && (retracted ? arrived : !arrived && !fits)));
    if (stuck || retracted) {
      if (body.number || problem) view.apart.push(entry);
      continue;
    }
    if (body.edition) view.edition = body.edition;
    if (body.first_dealer != null) {
      view.first_dealer = body.first_dealer;
      view.dealer = view.games.reduce((seat, { number }) => nextSeat(view, seat, number), body.first_dealer);
    }
    if (fits && !arrived) addGame(view, entry, new Box(data, view.edition), timeUpAt !== null && timeUpAt <= at && !body.in_time);
  }
  view.stuck = stuck;
  return view;
}

/** Who deals after game `number`. Whoever sits out now was still in if they were below the target then. */
function nextSeat({ seats, games, rules }, seat, number) {
  const wasOut = (at) => seats[at].sits_out && games.slice(0, number).reduce((sum, { points }) => sum + points[at], 0) >= rules.target;
  do seat = (seat + 1) % seats.length;
  while (seats[seat].forfeited || wasOut(seat));
  return seat;
}

function addGame(view, { id, body: { number, winner, hands } }, box, timeUp) {
  const { scoring, target, max_games: most } = view.rules;
  const left = hands.map((hand, seat) => (view.seats[seat].sits_out ? 0 : box.worth(hand)));
  const pot = left.reduce((sum, points) => sum + points, 0);
  const points = scoring === "winner" ? left.map((_, seat) => (seat === winner ? pot : 0)) : left;
  for (const seat of view.seats) seat.total += points[seat.seat];
  if (scoring === "elimination") {
    const playing = view.seats.filter(isIn);
    // If all reach the target at once, the lowest stay in.
    const limit = Math.max(target, Math.min(...playing.map(({ total }) => total)) + 1);
    for (const seat of playing) seat.sits_out = seat.total >= limit;
  }
  view.games.push({ number, winner, hands, left, points, entry: id, unsent: true });
  if (view.dealer !== null) view.dealer = nextSeat(view, view.dealer, number);

  const sign = scoring === "winner" ? -1 : 1;
  const [first, second] = view.seats.filter(isIn).sort((a, b) => sign * (a.total - b.total));
  const reached = scoring !== "elimination" && view.seats.some((seat) => seat.total >= target);
  const due = timeUp || (most && number >= most) || reached;
  view.over = !second || (Boolean(due) && first.total !== second.total);
  if (view.over) first.place = 1;
}
