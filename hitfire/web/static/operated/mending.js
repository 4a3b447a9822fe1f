// The panels that put a mistake right: the steps to go back to, and a correction of the table.

import { card, colorOf } from "../hitfire/cards.js";
import { el } from "../hitfire/dom.js";
import { gettext, ngettext, pgettext } from "../hitfire/language.js";
import { ask, asks, button, colors, fan, keys, nameOf, picker, seatsIn } from "./parts.js";
import { sentence } from "./words.js";

function history({ table, set, send }) {
  const line = (step, at) => el("li", {}, button({ class: "block" },
    [el("span", {}, sentence(table, step)), el("span", { class: "muted nowrap small" }, ngettext("Undo %(count)s", "Undo %(count)s", at + 1))],
    () => send({ do: "undo", steps: at + 1 })));
  return [
    ask(gettext("Tap the first wrong step")),
    el("p", { class: "row spread muted" }, gettext("That step and all later ones are undone."), button({ class: "quiet small" }, gettext("Cancel"), () => set(null))),
    el("ol", { class: "steps" }, [...table.steps].reverse().map(line)),
  ];
}

function correct({ table, draft: { part, fix = {} }, set, send }) {
  const { view, bot } = table;
  const now = { ...view, seat: view.turn, ...fix };
  const change = (fields, next = null) => set({ fix: { ...fix, ...fields }, part: next });
  if (part === "top") {
    const tap = (top) => change({ top, color: colorOf(top) ?? now.color ?? "red" });
    return [ask(gettext("Which card lies on top?")), keys(Object.keys(table.deck), tap), button({ class: "quiet" }, pgettext("button", "Back"), () => change({}))];
  }
  if (part === "hand") {
    const [tray, pad] = picker(now.hand, table.deck, (hand) => change({ hand }, "hand"));
    return [ask(gettext("The bot's whole hand")), tray, button({ class: "primary block" }, pgettext("the end of an entry", "Done"), () => change({})), pad];
  }
  const step = (seat, by) => button(
    { "aria-label": by > 0 ? gettext("%(name)s: one card more", { name: nameOf(table, seat) }) : gettext("%(name)s: one card fewer", { name: nameOf(table, seat) }),
      disabled: now.counts[seat] + by < 0 },
    by > 0 ? "+" : "−", () => change({ counts: now.counts.map((count, at) => count + (at === seat ? by : 0)) }));
  const line = (seat) => el("div", { class: "fix" },
    button({ "aria-pressed": String(now.seat === seat), "aria-label": gettext("%(name)s is to play", { name: nameOf(table, seat) }) }, nameOf(table, seat), () => change({ seat })),
    seat === bot
      ? button({}, ngettext("Change its %(count)s card", "Change its %(count)s cards", now.hand.length), () => set({ part: "hand" }))
      : [step(seat, -1), el("strong", {}, now.counts[seat]), step(seat, 1)]);
  return [
    ask(gettext("Set what is on the table")),
    el("div", { class: "fix" },
      button({}, [card(now.top), gettext("Change the top card")], () => set({ part: "top" })),
      button({}, now.direction > 0 ? gettext("↻ Clockwise") : gettext("↺ Anticlockwise"), () => change({ direction: -now.direction }))),
    asks(now.top, "color") && colors((color) => change({ color }), { chosen: now.color }),
    el("h3", {}, gettext("Whose turn it is, and how many cards each holds")),
    seatsIn(table).map(line),
    fix.hand && fan(fix.hand),
    button({ class: "primary big block", disabled: !Object.keys(fix).length }, gettext("Correct and play on"), () => send({ do: "correct", ...fix })),
    button({ class: "quiet" }, gettext("Cancel"), () => set(null)),
  ];
}

export const MENDING = { history, correct };
