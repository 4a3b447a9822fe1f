// The panels before and after a game: the deal, the hands that are left, and the score.

import { el } from "../hitfire/dom.js";
import { gettext, ngettext } from "../hitfire/language.js";
import { pointCount, winners } from "../hitfire/words.js";
import { ask, button, fan, keys, less, nameOf, picker, progress, seatsIn } from "./parts.js";

function deal({ table, edition, draft, set, send }) {
  const { hand = [], dealer = table.dealer } = draft;
  if (dealer === null) {
    return [ask(gettext("Who deals?")), seatsIn(table).map((seat) => button({ class: "big block" }, nameOf(table, seat), () => set({ dealer: seat })))];
  }
  const dealing = el("p", { class: "row spread" }, gettext("%(name)s deals.", { name: nameOf(table, dealer) }),
    button({ class: "quiet small" }, gettext("Another dealer"), () => set({ dealer: null })));
  const change = (picked) => set({ hand: picked });
  const withBot = table.need.seat !== null;
  if (withBot && hand.length < edition.hand) {
    return [ask(gettext("The bot's cards"), el("small", {}, progress(hand.length, edition.hand))), picker(hand, table.deck, change), dealing];
  }
  const left = less(table.deck, hand);
  const turnUp = (top) => send({ do: "deal", dealer, top, ...(withBot && { hand }) });
  return [
    ask(gettext("Which card is turned up?")),
    withBot && picker(hand, table.deck, change)[0],
    keys(table.playable, turnUp, { usable: (name) => left[name] > 0 }),
    dealing,
  ];
}

function left({ table, edition, draft, set, send }) {
  const { picked = [], seat = table.need.seat } = draft;
  const held = table.view.counts[seat];
  const shown = table.steps.flatMap((step) => (step.do === "left" && step.cards) || []);
  const points = el("input", { type: "number", inputmode: "numeric", min: Math.min(...Object.values(edition.cards).map((card) => card.points)), max: 9999, required: true, value: draft.points, "aria-label": gettext("Points left"), placeholder: gettext("Or the points") });
  points.addEventListener("input", () => (draft.points = points.value));
  const total = el("form", { class: "total" }, points, el("button", {}, gettext("Enter points")));
  total.addEventListener("submit", (event) => {
    event.preventDefault();
    send({ do: "left", seat, points: Number(points.value) });
  });
  const [tray, pad] = picker(picked, less(table.deck, [...shown, ...(table.view.hand ?? [])]), (now) => set({ picked: now }));
  // The table's count may be wrong, so another number of cards is a question and no refusal.
  const whole = picked.length === held;
  const doubt = [
    ngettext("%(name)s should hold %(count)s card.", "%(name)s should hold %(count)s cards.", held, { name: nameOf(table, seat) }),
    ngettext("Score %(count)s card anyway?", "Score %(count)s cards anyway?", picked.length),
  ];
  const sure = () => whole || confirm(doubt.join(" "));
  const done = button({ class: whole ? "primary block" : "quiet block" },
    whole ? ngettext("Done: %(count)s card", "Done: %(count)s cards", held) : gettext("%(entered)s of %(all)s entered. Is that all?", { entered: picked.length, all: held }),
    () => sure() && send({ do: "left", seat, cards: picked }));
  return [
    ask(gettext("What is left in %(name)s's hand?", { name: nameOf(table, seat) }), el("small", {}, progress(picked.length, held))),
    tray,
    picked.length ? done : total,
    pad,
    el("div", { class: "row" }, table.need.seats.filter((other) => other !== seat).map((other) =>
      button({ class: "quiet small" }, gettext("%(name)s first", { name: nameOf(table, other) }), () => set({ seat: other })))),
  ];
}

function score({ table, send }) {
  const { winner, hands, left: points } = table.result;
  const line = (seat) => el("li", { class: "row spread" }, el("strong", {}, nameOf(table, seat)),
    pointCount(points[seat]), Array.isArray(hands[seat]) && fan(hands[seat]));
  return [
    ask(gettext("%(name)s wins game %(game)s", { name: nameOf(table, winner), game: table.game })),
    el("ul", { class: "list leftovers" }, seatsIn(table).filter((seat) => seat !== winner).map(line)),
    button({ class: "primary big block" }, gettext("Score the game"), () => send({ do: "score" })),
  ];
}

function over({ table: { seats, match } }) {
  return [
    ask(winners({ names: seats.map(({ name }) => name), places: seats.map(({ place }) => place) })),
    el("a", { class: "button primary big block", href: `/matches/${match}/` }, gettext("See the result")),
  ];
}

export const GAMES = {
  deal,
  left,
  score,
  over,
  start: () => [ask(gettext("This table has not started")), el("p", { class: "muted" }, gettext("The score sheet says what it waits for. This page goes on by itself."))],
};
