// What covers the table between games and at the end: the hands, the points and the totals.

import { card, sortCards } from "./cards.js";
import { el, svg } from "./dom.js";
import { gettext, ngettext } from "./language.js";
import { sitsOut } from "./state.js";
import { cardCount, winners } from "./words.js";

function leftOver(summary, seat) {
  const hand = [summary?.hands?.[seat], summary?.left?.[seat]].find(Array.isArray);
  if (Array.isArray(hand)) return el("div", { class: "fan" }, sortCards(hand).map(card));
  if (summary?.left?.[seat]) return ngettext("%(count)s point in hand", "%(count)s points in hand", summary.left[seat]);
  return summary?.hands?.[seat] ? cardCount(summary.hands[seat]) : null;
}

const CUP = "M7 3h10v6a5 5 0 0 1-10 0zM7 5H3.5v1.5A4 4 0 0 0 7.3 10.5M17 5h3.5v1.5a4 4 0 0 1-3.8 4M12 14v4M8 21v-3h8v3z";
const trophy = () => svg("svg", { class: "trophy", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: CUP }));

function heading(state, me) {
  if (state.over) return winners(state, me);
  if (state.summary?.winner === me) return gettext("You win game %(game)s", { game: state.summary.game });
  if (state.summary) return gettext("%(name)s wins game %(game)s", { name: state.names[state.summary.winner], game: state.summary.game });
  return gettext("No game is scored yet");
}

export function summaryOf(state, me = null) {
  const { names, summary, totals, places, rules } = state;
  const ahead = rules.scoring === "winner" ? -1 : 1;
  const seats = [...names.keys()].sort((a, b) =>
    places ? places[a] - places[b] : ahead * (totals[a] - totals[b]));
  const rows = seats.map((seat) =>
    el("tr", { class: (places ? places[seat] === 1 : summary?.winner === seat) && "won" },
      el("th", { scope: "row" }, places && el("span", { class: "rank" }, places[seat]), names[seat],
        sitsOut(state, seat) && el("small", {}, " ", gettext("is out"))),
      el("td", { class: "left" }, state.out.includes(seat) ? gettext("forfeited") : leftOver(summary, seat)),
      el("td", { class: "num gain" }, summary?.points[seat] ? `+${summary.points[seat]}` : ""),
      el("td", { class: "num total" }, totals[seat])));
  const head = [gettext("Player"), gettext("Left in hand"), gettext("Points"), gettext("Total")].map((text) => el("th", { scope: "col" }, text));
  return el("div", { class: "sheet" },
    state.over && places?.[me] === 1 && trophy(),
    el("p", { class: "verdict" }, heading(state, me)),
    el("table", {}, el("thead", { class: "sr-only" }, el("tr", {}, head)), el("tbody", {}, rows)));
}
