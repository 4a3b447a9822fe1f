// Draws the totals, the games so far and a table's options. `act` holds what their buttons do.

import { el } from "../hitfire/dom.js";
import { isIn } from "./ahead.js";

const ordinal = (place) => `${place}${{ 1: "st", 2: "nd", 3: "rd" }[place] ?? "th"}`;

export function button(text, onClick, attributes = {}) {
  const made = el("button", attributes, text);
  made.onclick = onClick;
  return made;
}

function goal({ scoring, target, max_games: most }) {
  const end = {
    winner: `First to ${target}`,
    tally: `Lowest total wins, once anybody has ${target}`,
    elimination: `Whoever reaches ${target} sits out. The match ends when one is left`,
  }[scoring];
  return most ? `${end}, or after ${most} ${most === 1 ? "game" : "games"}` : end;
}

function seatRow(view, seat, onClick) {
  const badge = (text, tone = "") => el("span", { class: `badge ${tone}` }, text);
  const share = Math.min(100, (100 * seat.total) / view.rules.target);
  const content = [
    el("span", { class: "name" }, seat.name, " ",
      seat.forfeited && badge("Forfeit"),
      seat.sits_out && !view.over && badge("Sits out"),
      !view.over && seat.seat === view.dealer && badge("Deals", "info"),
      view.over && seat.place && !seat.forfeited ? badge(ordinal(seat.place), seat.place === 1 ? "good" : "") : null),
    " ",
    el("strong", { class: "num" }, seat.total),
  ];
  const row = el(onClick && isIn(seat) ? "button" : "div", { class: "seat-row" }, content);
  row.style.setProperty("--share", `${share}%`);
  if (isIn(seat)) row.onclick = onClick;
  return row;
}

export function totals(view, playing, act) {
  const winner = view.seats.find((seat) => seat.place === 1);
  const title = view.over ? `${winner?.name ?? "Nobody"} wins the match` : playing ? `Game ${view.games.length + 1}: who went out?` : view.starts || "Totals";
  return [
    el("h2", {}, title),
    ...view.seats.map((seat) => seatRow(view, seat, playing ? () => act.enter(seat.seat) : null)),
    el("p", { class: "muted small" }, goal(view.rules)),
    playing && view.mayEnd && button("No more games to enter? End the match", act.close, { class: "quiet small" }),
    !view.over && view.first_dealer === null && dealerChoice(view, "Who deals first?", act),
  ].filter(Boolean);
}

function choice(label, id, options, chosen, onChoice) {
  const select = el("select", { id }, chosen === null && el("option", { value: "" }, "Choose…"),
    options.map(([value, text]) => el("option", { value, selected: value === chosen }, text)));
  select.onchange = () => select.value && onChoice(select.value);
  return el("div", { class: "field" }, el("label", { for: id }, label), select);
}

function dealerChoice(view, label, act) {
  const seats = view.seats.map(({ seat, name }) => [seat, name]);
  return choice(label, "dealer", seats, view.first_dealer, (seat) => act.setUp({ first_dealer: Number(seat) }));
}

export function games(view, act) {
  const waiting = view.games.some((game) => game.unsent);
  const line = (game) => {
    const held = view.seats.filter(({ seat }) => game.left[seat]).map(({ seat, name }) => `${name} ${game.left[seat]}`);
    const small = (text, onClick) => button(text, onClick, { class: "quiet small", "aria-label": `${text} game ${game.number}` });
    const settled = view.may_change && !waiting;
    return el("li", {},
      el("div", {},
        el("strong", {}, `${game.number}. ${view.seats[game.winner].name}`),
        view.rules.scoring === "winner" ? ` +${game.points[game.winner]} ` : " ",
        game.unsent && el("span", { class: "badge warn" }, "Not confirmed yet"),
        el("div", { class: "muted small" }, held.join(" · "), game.by ? ` — by ${game.by}` : null)),
      settled && small("Correct", () => act.correct(game)),
      (settled || (game.unsent && game === view.games.at(-1))) && small("Undo", () => act.undo(game)));
  };
  return [
    el("h2", {}, "Games"),
    el("ul", { class: "list games" }, [...view.games].reverse().map(line),
      !view.may_change && el("li", { class: "muted small" }, "Only an organizer can change these now.")),
  ];
}

export function options(view, data, act) {
  const group = (title, buttons) => buttons.length > 0 && el("fieldset", {}, el("legend", {}, title), el("div", { class: "row" }, buttons));
  const running = data.official && view.state === "running";
  const boxes = Object.values(data.editions).map(({ name, title }) => [name, title]);
  const present = data.official && (!view.over || (view.games.length === 0 && view.may_change)) ? view.seats.filter(isIn) : [];
  // A match on phones cannot reopen, so it needs totals to end on.
  const returning = data.official && view.may_change && (data.realCards || view.games.length > 0) ? view.seats.filter((seat) => seat.may_return) : [];
  return [
    data.realCards && view.first_dealer !== null && dealerChoice(view, "The first dealer", act),
    !view.over && choice("The box at this table", "box", boxes, view.edition, (edition) => act.setUp({ edition })),
    group("The clock", [
      running && view.seconds_left !== null && button("Add 5 minutes", () => act.clock("extend")),
      running && button("Make this game the last", () => act.clock("call-time", "Make the running game the last?")),
      running && view.games.length > 0 && button("End on these totals", act.close),
    ].filter(Boolean)),
    group("Not here? They forfeit this match", present.map((seat) => button(seat.name, () => act.noShow(seat), { class: "danger", "aria-label": `${seat.name} forfeits` }))),
    group("A game was finished before the forfeit? Who went out?", (view.ended_by_forfeit && view.may_change ? view.seats : []).map((seat) =>
      button(seat.name, () => act.add(seat.seat), { "aria-label": `${seat.name} went out` }))),
    group("Here after all?", returning.map((seat) => button(`Let ${seat.name} back in`, () => act.takeBack(seat)))),
  ].filter(Boolean);
}
