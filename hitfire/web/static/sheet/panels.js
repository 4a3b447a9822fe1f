// Draws the totals, the games so far and a table's options. `act` holds what their buttons do.

import { el } from "../hitfire/dom.js";
import { gettext, ngettext, pgettext } from "../hitfire/language.js";
import { isIn } from "./ahead.js";

// Translators: A place at the table, in a small badge.
const ordinal = (place) => [pgettext("place", "1st"), pgettext("place", "2nd"), pgettext("place", "3rd")][place - 1] ?? pgettext("place", "%(place)sth", { place });

export function button(text, onClick, attributes = {}) {
  const made = el("button", attributes, text);
  made.onclick = onClick;
  return made;
}

function goal({ scoring, target, max_games: most }) {
  if (scoring === "winner") {
    return most
      ? ngettext("First to %(target)s, or after %(count)s game", "First to %(target)s, or after %(count)s games", most, { target })
      : gettext("First to %(target)s", { target });
  }
  if (scoring === "tally") {
    return most
      ? ngettext("Lowest total wins, once anybody has %(target)s, or after %(count)s game", "Lowest total wins, once anybody has %(target)s, or after %(count)s games", most, { target })
      : gettext("Lowest total wins, once anybody has %(target)s", { target });
  }
  return most
    ? ngettext("Whoever reaches %(target)s sits out. The match ends when one is left, or after %(count)s game", "Whoever reaches %(target)s sits out. The match ends when one is left, or after %(count)s games", most, { target })
    : gettext("Whoever reaches %(target)s sits out. The match ends when one is left", { target });
}

function seatRow(view, seat, onClick) {
  const badge = (text, tone = "") => el("span", { class: `badge ${tone}` }, text);
  const share = Math.min(100, (100 * seat.total) / view.rules.target);
  const content = [
    el("span", { class: "name" }, seat.name, " ",
      seat.forfeited && badge(pgettext("badge", "Forfeit")),
      seat.sits_out && !view.over && badge(gettext("Sits out")),
      !view.over && seat.seat === view.dealer && badge(pgettext("badge", "Deals"), "info"),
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
  const result = winner ? gettext("%(name)s wins the match", { name: winner.name }) : gettext("Nobody wins the match");
  const title = view.over ? result : playing ? gettext("Game %(number)s: who went out?", { number: view.games.length + 1 }) : gettext("Totals");
  return [
    el("h2", {}, title),
    ...view.seats.map((seat) => seatRow(view, seat, playing ? () => act.enter(seat.seat) : null)),
    el("p", { class: "muted small" }, goal(view.rules)),
    playing && view.mayEnd && button(gettext("No more games to enter? End the match"), act.close, { class: "quiet small" }),
    !view.over && view.first_dealer === null && dealerChoice(view, gettext("Who deals first?"), act),
  ].filter(Boolean);
}

function choice(label, id, options, chosen, onChoice) {
  const select = el("select", { id }, chosen === null && el("option", { value: "" }, gettext("Choose…")),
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
    const small = (text, label, onClick) => button(text, onClick, { class: "quiet small", "aria-label": label });
    const settled = view.may_change && !waiting;
    return el("li", {},
      el("div", {},
        el("strong", {}, `${game.number}. ${view.seats[game.winner].name}`),
        view.rules.scoring === "winner" ? ` +${game.points[game.winner]} ` : " ",
        game.unsent && el("span", { class: "badge warn" }, gettext("Not confirmed yet")),
        el("div", { class: "muted small" }, held.join(" · "), game.by ? [" — ", pgettext("score", "entered by %(name)s", { name: game.by })] : null)),
      settled && small(pgettext("button", "Correct"), gettext("Correct game %(number)s", { number: game.number }), () => act.correct(game)),
      (settled || (game.unsent && game === view.games.at(-1))) && small(gettext("Undo"), gettext("Undo game %(number)s", { number: game.number }), () => act.undo(game)));
  };
  return [
    el("h2", {}, gettext("Games")),
    el("ul", { class: "list games" }, [...view.games].reverse().map(line),
      !view.may_change && el("li", { class: "muted small" }, gettext("Only an organizer can change these now."))),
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
    data.realCards && view.first_dealer !== null && dealerChoice(view, gettext("The first dealer"), act),
    !view.over && choice(gettext("The box at this table"), "box", boxes, view.edition, (edition) => act.setUp({ edition })),
    group(gettext("The clock"), [
      running && view.seconds_left !== null && button(gettext("Add 5 minutes"), () => act.clock("extend")),
      running && button(gettext("Make this game the last"), () => act.clock("call-time", gettext("Make the running game the last?"))),
      running && view.games.length > 0 && button(gettext("End on these totals"), act.close),
    ].filter(Boolean)),
    group(gettext("Not here? They forfeit this match"), present.map((seat) => button(seat.name, () => act.noShow(seat), { class: "danger", "aria-label": gettext("%(name)s forfeits", { name: seat.name }) }))),
    group(gettext("A game was finished before the forfeit? Who went out?"), (view.ended_by_forfeit && view.may_change ? view.seats : []).map((seat) =>
      button(seat.name, () => act.add(seat.seat), { "aria-label": gettext("%(name)s went out", { name: seat.name }) }))),
    group(gettext("Here after all?"), returning.map((seat) => button(gettext("Let %(name)s back in", { name: seat.name }), () => act.takeBack(seat)))),
  ].filter(Boolean);
}
