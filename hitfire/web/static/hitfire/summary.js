// What covers the table between games and at the end: the hands, the points and the totals.

import { card, sortCards } from "./cards.js";
import { el } from "./dom.js";
import { sitsOut } from "./state.js";
import { plural, winners } from "./words.js";

function leftOver(summary, seat) {
  const hand = [summary?.hands?.[seat], summary?.left?.[seat]].find(Array.isArray);
  if (Array.isArray(hand)) return el("div", { class: "fan" }, sortCards(hand).map(card));
  if (summary?.left?.[seat]) return `${plural(summary.left[seat], "point")} in hand`;
  return summary?.hands?.[seat] ? plural(summary.hands[seat], "card") : null;
}

function heading(state) {
  if (state.over) return winners(state);
  if (state.summary) return `${state.names[state.summary.winner]} wins game ${state.summary.game}`;
  return "No game is scored yet";
}

export function summaryOf(state) {
  const { names, summary, totals, places, rules } = state;
  const ahead = rules.scoring === "winner" ? -1 : 1;
  const seats = [...names.keys()].sort((a, b) =>
    places ? places[a] - places[b] : ahead * (totals[a] - totals[b]));
  const rows = seats.map((seat) =>
    el("tr", { class: (places ? places[seat] === 1 : summary?.winner === seat) && "won" },
      el("th", { scope: "row" }, places && el("span", { class: "rank" }, places[seat]), names[seat],
        sitsOut(state, seat) && el("small", {}, " is out")),
      el("td", { class: "left" }, state.out.includes(seat) ? "forfeited" : leftOver(summary, seat)),
      el("td", { class: "num gain" }, summary?.points[seat] ? `+${summary.points[seat]}` : ""),
      el("td", { class: "num total" }, totals[seat])));
  const head = ["Player", "Left in hand", "Points", "Total"].map((text) => el("th", { scope: "col" }, text));
  return el("div", { class: "sheet" },
    el("p", { class: "verdict" }, heading(state)),
    el("table", {}, el("thead", { class: "sr-only" }, el("tr", {}, head)), el("tbody", {}, rows)));
}
