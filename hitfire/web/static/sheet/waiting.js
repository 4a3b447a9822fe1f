// Shows the entries that the sheet cannot count yet, in order, and the ways to settle the first.

import { el } from "../hitfire/dom.js";
import { gettext } from "../hitfire/language.js";
import * as outbox from "./outbox.js";
import { button } from "./panels.js";

/**
 * @typedef {string[] | number} Hand
 * @typedef {{number: number, winner: number, hands: Hand[], another?: boolean}} Game
 * @typedef {{id: string, body: Game, problem?: string, code?: string, retracted?: boolean}} Entry
 * @typedef {{number: number, winner: number, left: number[], entry: string, version: string}} Scored
 * @typedef {{state: string, may_change: boolean, seats: {name: string}[], games: Scored[]}} Sheet
 * @typedef {object} Page
 * @property {Sheet} sheet As the server has it.
 * @property {Entry[]} entries All that wait at this table.
 * @property {(hand: Hand) => number} worth
 * @property {(entry: Entry) => void} edit
 * @property {(change: object) => Promise<boolean>} change Previews it, and says if it was made.
 */

/** @type {(entry: Entry, page: Page) => string} */
function inWords({ body: { number, winner, hands } }, { sheet, worth }) {
  const held = sheet.seats.flatMap(({ name }, seat) => (worth(hands[seat]) ? `${name} ${worth(hands[seat])}` : []));
  const { name } = sheet.seats[winner];
  if (!held.length) return gettext("Game %(number)s: %(name)s went out, leaving nothing.", { number, name });
  // Translators: hands has the points left in the others' hands, such as "Bo 20, Cy 7".
  return gettext("Game %(number)s: %(name)s went out, leaving %(hands)s.", { number, name, hands: held.join(", ") });
}

/** @type {(entry: Entry, page: Page, by: number) => void} Moves the games that wait behind an entry. */
function renumberAfter(entry, { entries }, by) {
  for (const later of entries.slice(entries.indexOf(entry) + 1)) {
    if (later.body.number) outbox.amend(later, { number: later.body.number + by });
  }
}

/** @type {(entry: Entry, page: Page) => (Element | false)[]} */
function ways(entry, page) {
  const { sheet, worth, change, edit } = page;
  const { number, winner, hands } = entry.body;
  const again = button(gettext("Send it again"), () => outbox.amend(entry, {}));
  if (entry.retracted) return [button(gettext("OK"), () => outbox.remove(entry))];
  if (!number) return [again, button(gettext("Discard mine"), () => outbox.remove(entry))];

  const alike = entry.code === "alike";
  const next = sheet.games.length + 1;
  const rival = sheet.games[number - (alike ? 2 : 1)];
  const differs = rival && (rival.winner !== winner || rival.left.some((left, seat) => left !== worth(hands[seat])));
  const discard = () => {
    if (alike || !rival) renumberAfter(entry, page, -1);
    outbox.remove(entry);
  };
  const enterAsNext = () => {
    renumberAfter(entry, page, next - number);
    outbox.amend(entry, { number: next, another: true });
  };
  const replace = async () => (await change({ ...entry.body, do: "correct", number: rival.number, version: rival.version })) && discard();
  const add = async () => (await change({ ...entry.body, do: "add", number: next })) && outbox.remove(entry);
  const running = sheet.state === "running";
  const misplaced = Boolean(rival) || number !== next;
  return [
    running && misplaced && button(alike ? gettext("Yes, another game") : gettext("Enter it as game %(number)s", { number: next }), enterAsNext),
    Boolean(differs) && sheet.may_change && button(gettext("Use mine instead"), replace),
    entry.code === "forfeited" && sheet.may_change && button(gettext("Count it before the forfeit"), add),
    running && !misplaced && button(gettext("Change it"), () => edit(entry)),
    !rival && !(running && misplaced) && again,
    button(alike ? gettext("No, the same game") : gettext("Discard mine"), discard),
  ];
}

/**
 * @param {Entry[]} apart The entries that the list of games does not show.
 * @param {Page} page
 */
export function waitingList(apart, page) {
  /** @param {Entry} entry */
  const item = (entry) => {
    const { problem, retracted, body } = entry;
    const state = retracted
      ? (problem ? gettext("Not taken back.") : gettext("Being taken back."))
      : (problem ? gettext("Does not count yet.") : gettext("Waits."));
    return el("li", { class: `notice stack tight ${problem ? "error" : "warn"}` },
      problem ? el("p", {}, problem) : null,
      el("p", {}, el("strong", {}, state), " ", body.number ? inWords(entry, page) : gettext("Your choice of dealer or box.")),
      problem ? el("div", { class: "row" }, ways(entry, page)) : null);
  };
  return apart.length > 0 && el("ol", { class: "waiting stack tight", "aria-label": gettext("Your entries that wait") }, apart.map(item));
}
