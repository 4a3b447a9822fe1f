// The score sheet of one table: the server's sheet, with what still waits in the outbox on top.

import { el, pageData } from "../hitfire/dom.js";
import { gettext, ngettext } from "../hitfire/language.js";
import { same } from "../hitfire/same.js";
import { guardTaps } from "../hitfire/taps.js";
import { ahead, isIn } from "./ahead.js";
import { logInNotice, warnBeforeLeaving } from "./connection.js";
import { EntryForm } from "./entry.js";
import { Box } from "./hands.js";
import * as outbox from "./outbox.js";
import * as panels from "./panels.js";
import { confirmChange } from "./preview.js";
import { postOnce, request } from "./request.js";
import { waitingList } from "./waiting.js";

const REFRESH_MS = 8000;
const data = pageData("scoring-data");
const table = { match: data.sheet.match, key: data.key, title: data.title };
const part = (id) => document.getElementById(id);
const form = new EntryForm(table.match, save, draw);
let sheet, view, timeUpAt;
let complaint = "";
// Counts the sheets taken, so that a slow refresh never replaces a newer one.
let taken = 0;
// The status of the last refresh, which is 0 if the server was out of reach.
let contact = 200;
let busy = false;

const seatsIn = () => view.seats.filter(isIn).map(({ seat }) => seat);
/** Those who may have played a game: also who forfeited, as that may have been entered too early. */
const allSeats = (satOut = view.seats.filter((seat) => seat.sits_out).map(({ seat }) => seat)) =>
  view.seats.map(({ seat }) => seat).filter((seat) => !satOut.includes(seat));
const waiting = () => outbox.entries(table.match);

const act = {
  enter(winner) {
    complaint = "";
    form.open({ number: view.games.length + 1, winner, seats: seatsIn() });
  },
  correct(game) {
    complaint = "";
    form.open({ ...game, seats: allSeats(game.sat_out) }, { version: game.version, edition: editionOf(game) });
  },
  add: (winner) => form.open({ number: view.games.length + 1, winner, seats: allSeats() }, { adds: true }),
  async undo(game) {
    if (!game.unsent) return change({ do: "undo", number: game.number, version: sheet.version });
    if (!confirm(gettext("Take back game %(number)s? If it has reached the server, it is undone there too.", { number: game.number }))) return;
    waiting().filter(({ id }) => id === game.entry).forEach(outbox.retract);
  },
  takeBack: ({ seat }) => change({ do: "return", seat, version: sheet.version }),
  setUp(body) {
    outbox.add(table, "sheet/", "PATCH", body);
    draw();
  },
  clock: (what, question) => post("clock/", { do: what }, question),
  close: () => post("clock/", { do: "close", version: sheet.version }, gettext("End the match now, with no further game?")),
  noShow: ({ seat, name }) => post("no-shows/", { seat }, gettext("%(name)s forfeits this match?", { name })),
};

/** The cards of a game are those of the edition that the table had then. */
const editionOf = ({ edition }) => (edition in data.editions ? edition : undefined);

async function post(path, body, question) {
  if (busy || (question && !confirm(question))) return;
  busy = true;
  const answer = await postOnce(table, path, body);
  busy = false;
  await conclude(answer.ok ? "" : answer.body.detail);
}

/** Says whether the change was made. */
async function change(body) {
  if (busy) return false;
  busy = true;
  const outcome = await confirmChange(table, body, body.do === "correct" ? compared(body) : null);
  busy = false;
  const drafted = Boolean(form.draft && body.hands);
  if (outcome === true && drafted) form.close();
  const seat = outcome.key?.match(/^hands\[(\d)/)?.[1];
  if (seat && drafted) form.complain(Number(seat), outcome.detail, outcome.may_insist);
  else if (drafted && ["version", "number"].includes(outcome.key)) await catchUp();
  else await conclude(outcome.detail ?? "");
  return outcome === true;
}

function compared({ number, winner, hands }) {
  const old = sheet.games[number - 1];
  const shown = (out, points) => (out && !points ? gettext("went out") : points);
  return old && sheet.seats.map(({ seat, name }) =>
    ({ name, before: shown(seat === old.winner, old.left[seat]), after: shown(seat === winner, form.box.worth(hands[seat])) }));
}

/** The game in the form has changed elsewhere. Says how, and makes the form fit the sheet as it is now. */
async function catchUp() {
  await refresh();
  if (!form.draft) return;
  const { number, version, adds } = form.draft;
  const next = sheet.games.length + 1;
  const moved = sheet.games.findLast((game) => game.version === version && game.number < number);
  const now = sheet.games[number - 1];
  if (adds || moved) {
    form.revise({ number: moved?.number ?? next });
    complaint = gettext("The games have changed, and this one is now game %(number)s. Preview it again.", { number: form.draft.number });
  } else if (now) {
    form.revise({ version: now.version });
    const values = { number, name: now.by || gettext("Somebody"), winner: sheet.seats[now.winner].name, points: now.left.filter(Boolean).join(", ") };
    complaint = gettext("Game %(number)s has changed. %(name)s entered it as won by %(winner)s, leaving %(points)s. Preview again to replace that with yours.", values);
  } else {
    form.revise({ number: next, version: null, edition: undefined });
    complaint = gettext("Game %(number)s has been undone. Cancel, or save these hands as game %(next)s.", { number, next });
  }
  draw();
}

async function conclude(problem) {
  complaint = problem;
  draw();
  if (problem) part("notices").scrollIntoView({ block: "nearest" });
  await refresh();
}

function save({ version, adds, amends, inTime }, game) {
  if (version || adds) return change({ do: adds ? "add" : "correct", version: version ?? undefined, ...game });
  const body = { ...game, in_time: Boolean(inTime) };
  const refused = waiting().find(({ id }) => id === amends);
  if (refused) outbox.amend(refused, body);
  else outbox.add(table, "sheet/games/", "POST", body);
  complaint = "";
  form.close();
  scrollTo(0, 0);
}

const edit = ({ id, body }) => form.open({ ...body, seats: allSeats() }, { amends: id, inTime: body.in_time });

function notices(entries) {
  const notice = (tone, text) => el("p", { class: `notice ${tone}` }, text);
  const [first] = entries;
  const kept = ngettext("%(count)s entry is kept on this device, to be sent as soon as possible.", "%(count)s entries are kept on this device, to be sent as soon as possible.", entries.length);
  const overtaken = form.draft && !form.draft.version && view.games[form.draft.number - 1];
  const loggedOut = data.official && contact === 401;
  return [
    complaint && notice("error", complaint),
    loggedOut && logInNotice(part("sheet").dataset.login),
    overtaken && notice("warn", gettext("%(name)s has just entered game %(number)s, won by %(winner)s. It counts once.", { name: overtaken.by || gettext("Somebody"), number: overtaken.number, winner: view.seats[overtaken.winner].name })),
    first && !first.problem && !loggedOut && "delay" in first && notice("warn", [first.delay || gettext("No connection."), kept].join(" ")),
    !form.draft && waitingList(view.apart, { sheet, entries, worth: (hand) => form.box.worth(hand), edit, change }),
  ].filter(Boolean);
}

function draw() {
  const entries = waiting();
  view = ahead(sheet, entries, data, timeUpAt);
  const gone = view.seats.filter((seat) => seat.forfeited).map(({ seat }) => seat);
  form.draw(view.seats.map((seat) => seat.name), new Box(data, form.draft?.edition ?? view.edition), gone);
  const playing = view.state === "running" && !view.over && !view.stuck;
  const late = data.official && timeUpAt !== null && timeUpAt <= Date.now();
  view.mayEnd = late && view.games.length > 0 && !entries.length;
  part("notices").replaceChildren(...notices(entries));
  part("totals").replaceChildren(...panels.totals(view, playing, act));
  part("games").replaceChildren(...panels.games(view, act));
  part("table-options").replaceChildren(...panels.options(view, data, act));
  part("totals").hidden = part("rest").hidden = Boolean(form.draft);
  part("late").hidden = !late || Boolean(form.draft?.version);
  part("games").hidden = !view.games.length;
  part("options").hidden = !part("table-options").children.length;
  Object.assign(part("call"), { hidden: !view.can_call, disabled: view.calling, textContent: view.calling ? gettext("Staff have been called") : gettext("Call for help") });
  document.body.classList.toggle("entering", Boolean(form.draft));
}

function take(fresh, at = Date.now()) {
  const told = (some) => ({ ...some, status: null, seconds_left: some?.seconds_left && some.seconds_left > 0 });
  const changed = !same(told(fresh), told(sheet));
  sheet = fresh;
  taken++;
  timeUpAt = sheet.seconds_left === null ? null : at + sheet.seconds_left * 1000;
  history.replaceState({ made: data.made, sheet, at }, "");
  return changed;
}

async function refresh() {
  const before = taken;
  const { ok, status, body } = await request(table, "sheet/");
  const wasOut = contact === 401;
  contact = status;
  if (wasOut !== (status === 401)) draw();
  // Drawing only what is new keeps an open list or a finger's target where it is.
  if (ok && before === taken && take(body)) draw();
}

// Going back shows the browser's copy of the page, with no network too. The sheet has moved on since.
const kept = history.state?.made === data.made ? history.state : null;
take(kept?.sheet ?? data.sheet, kept?.at);
draw();
if (!kept) outbox.adopt(table);
outbox.start((fresh) => {
  if (fresh) contact = 200;
  if (fresh?.match === table.match) take(fresh);
  else if (fresh !== null) refresh();
  draw();
}, refresh);
if (kept) {
  // The copy's clock is as old as the copy.
  part("status").replaceChildren();
  part("status").dispatchEvent(new CustomEvent("feed"));
  refresh();
}
guardTaps(() => `${form.draft?.number} ${form.draft?.active}`);
warnBeforeLeaving(() => contact === 0);
part("call").onclick = () => post("sheet/call/", {});
setInterval(() => document.hidden || refresh(), REFRESH_MS);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
