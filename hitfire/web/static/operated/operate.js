// The operator's page. The server holds the game: this draws what it says, and sends each tap.

import { card, colorWords, learn, sortCards, suit } from "../hitfire/cards.js";
import { el, pageData } from "../hitfire/dom.js";
import { gettext, locale, ngettext, pgettext } from "../hitfire/language.js";
import { shortNames } from "../hitfire/names.js";
import { same } from "../hitfire/same.js";
import { guardTaps } from "../hitfire/taps.js";
import { logInNotice, warnBeforeLeaving } from "../sheet/connection.js";
import { editionName } from "../sheet/hands.js";
import { request } from "../sheet/request.js";
import { GAMES } from "./games.js";
import { MENDING } from "./mending.js";
import { button, fan } from "./parts.js";
import { PLAYING, lapse } from "./playing.js";
import { verdict } from "./replies.js";
import { announcement, sentence } from "./words.js";

const PANELS = { ...GAMES, ...PLAYING, verdict, ...MENDING };
const RETRY_MS = 1500;
// An older press may be somebody trying out the unit, so the operator decides.
const FRESH_PRESS_SECONDS = 20;

const part = (id) => document.getElementById(id);
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const editions = pageData("editions");
let table = pageData("operating-data");
const KEPT = `operating:${table.match}`;
const kept = recall();
let { speaking = false } = kept;
let draft = kept.version === table.version ? kept.draft : {};
let problem = "";
let offline = false;
// What the server says is wrong with it.
let outage = "";
let loggedOut = false;
let busy = false;
let sent = 0;
let spoken = "";
let timer;

function recall() {
  try {
    return JSON.parse(sessionStorage.getItem(KEPT)) ?? {};
  } catch {
    return {};
  }
}

function keep() {
  try {
    sessionStorage.setItem(KEPT, JSON.stringify({ version: table.version, draft, speaking }));
  } catch {
    // With no storage, a reload loses only a half-made entry.
  }
}

function set(changes) {
  draft = changes ? { ...draft, ...changes } : {};
  problem = "";
  draw();
}

function adopt(fresh) {
  // Scores and forfeits move the version too, and must not cost the operator half a hand.
  if (!["game", "need", "steps", "rules", "out"].every((field) => same(fresh[field], table[field]))) draft = {};
  table = fresh;
}

async function send(entry) {
  if (busy) return;
  const body = { ...entry, version: table.version };
  sent += 1;
  lock(true);
  let answer;
  // An entry is safe to repeat, so it is sent until the server has answered.
  while (!(answer = await request(table, "operation/", "POST", body)).status || answer.status > 500) {
    offline = true;
    outage = answer.status === 503 ? answer.body.detail : "";
    drawNotices();
    await sleep(RETRY_MS);
  }
  offline = false;
  loggedOut = answer.status === 401;
  problem = answer.ok || loggedOut ? "" : answer.body.detail;
  adopt(answer.ok ? answer.body : (answer.body.table ?? table));
  if (answer.ok) draft = {};
  draw();
  if (answer.ok) scrollTo(0, 0);
  lock(false);
  // After an undo the operator enters the count: the next press belongs to a later hit.
  if (entry.do === "undo") draft.byHand = true;
  if (answer.ok) takePress();
  pollSoon();
}

function lock(on) {
  busy = part("panel").disabled = part("tools").disabled = on;
}

function takePress() {
  const { need, press } = table;
  if (need.need !== "count" || draft.byHand || draft.mode || problem) return;
  if (press?.seconds <= FRESH_PRESS_SECONDS) send({ do: "count", press: press.id });
}

function pollSoon() {
  const { need, answer, has_unit: unit } = table;
  const awaited = (need.need === "bot" && !answer) || (need.need === "count" && unit);
  clearTimeout(timer);
  timer = setTimeout(poll, awaited && !offline ? 300 : 2500);
}

async function poll() {
  const before = sent;
  if (busy) return;
  const answer = await request(table, "operation/");
  if (before !== sent) return;
  outage = answer.status === 503 ? answer.body.detail : "";
  offline = !answer.status || !!outage;
  if (answer.status) loggedOut = answer.status === 401;
  if (!offline && !answer.ok && !loggedOut) problem = answer.body.detail;
  if (answer.ok && !same(answer.body, table)) {
    // A press that only grows older is no reason to rebuild the keys under a thumb.
    const steady = (shown) => ({ ...shown, status: null, press: shown.press?.id });
    const changed = !same(steady(answer.body), steady(table));
    adopt(answer.body);
    if (changed) draw();
  }
  drawNotices();
  if (answer.ok) takePress();
  pollSoon();
}

function drawTable() {
  const { view, seats, out, need } = table;
  const short = shortNames(seats.map(({ name }) => name));
  const seat = ({ seat: at, name, total }) =>
    el("li", { class: out.includes(at) && "gone", "aria-current": Boolean(view) && need.seat === at && "true" },
      el("span", { class: "name", title: name }, short[at]),
      el("span", {}, view && !out.includes(at) && el("strong", {}, view.counts[at], el("span", { class: "sr-only" }, " ", ngettext("card", "cards", view.counts[at]), ",")),
        el("small", {}, out.includes(at) ? pgettext("player", "out") : gettext("%(points)s pts", { points: total }))));
  const pile = view && el("div", { class: "top" }, card(view.top),
    el("span", {}, view.color && el("span", { role: "img", "aria-label": colorWords(view.color) }, suit(view.color)),
      el("span", { role: "img", "aria-label": view.direction > 0 ? gettext("clockwise") : gettext("anticlockwise") }, view.direction > 0 ? "↻" : "↺")));
  part("table").replaceChildren(pile || "", el("ul", {}, seats.map(seat)));
  part("game").textContent = table.last_game && need.need !== "over"
    ? gettext("Game %(number)s, the last", { number: table.game })
    : gettext("Game %(number)s", { number: table.game });
  part("last").textContent = table.steps.length ? sentence(table, table.steps.at(-1)) : "";
  const hand = sortCards(view?.hand?.filter((name) => name !== "?") ?? []);
  part("held").hidden = !hand.length;
  part("held").lastElementChild.replaceWith(fan(hand));
}

let noticed;
function drawNotices() {
  const { interrupted, game } = table;
  const facts = JSON.stringify([offline, outage, loggedOut, problem, interrupted, game]);
  if (facts === noticed) return;
  noticed = facts;
  const notices = [
    offline && el("p", { class: "notice warn" }, outage || gettext("The server cannot be reached."), " ", gettext("Nothing is lost: this page keeps trying.")),
    loggedOut && logInNotice(part("operate").dataset.login),
    problem && el("p", { class: "notice error" }, problem),
    interrupted && el("p", { class: "notice" }, gettext("The score sheet changed while you followed game %(interrupted)s, and is now at game %(game)s.", { interrupted, game }), " ",
      button({ class: "small" }, gettext("Carry on with those cards as game %(game)s", { game }), () => send({ do: "resume" }))),
  ];
  part("notices").replaceChildren(...notices.filter(Boolean));
}

function draw() {
  const { need, view, steps } = table;
  const edition = editions[editionName(table.rules)];
  learn(edition);
  const context = { table, edition, draft, set, send };
  const aside = view?.lapsed != null && ["move", "count", "bot"].includes(need.need) && !draft.mode && !draft.card && !draft.challenge;
  const focused = part("panel").contains(document.activeElement) && document.activeElement;
  const label = (node) => node.getAttribute("aria-label") ?? node.textContent;
  part("panel").dataset.need = draft.mode ?? need.need;
  part("panel").replaceChildren(...[aside && lapse(context), PANELS[draft.mode ?? need.need](context)].flat(4).filter(Boolean));
  if (focused) {
    const again = [...part("panel").querySelectorAll("button:enabled")].find((node) => label(node) === label(focused));
    (again ?? part("ask")).focus({ preventScroll: true });
  }
  part("operate").dataset.version = table.version;
  part("undo").disabled = !steps.length && !table.may_undo_score;
  part("history").disabled = !steps.length;
  part("correct").disabled = !view || ["cards", "verdict", "score"].includes(need.need);
  part("speak").hidden = table.bot === null || !window.speechSynthesis;
  part("speak").setAttribute("aria-pressed", speaking);
  drawTable();
  drawNotices();
  speak();
  keep();
}

const say = (text) => speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: locale }));

function speak() {
  const text = speaking ? announcement(table) : "";
  const news = text && `${table.steps.length} ${text}`;
  if (news && news !== spoken) {
    speechSynthesis.cancel();
    say(text);
  }
  spoken = news;
}

part("undo").addEventListener("click", () => {
  if (table.steps.length || confirm(gettext("Take back the last game's score?"))) send({ do: "undo" });
});
for (const mode of Object.keys(MENDING)) {
  part(mode).addEventListener("click", () => {
    draft = draft.mode === mode ? {} : { mode };
    draw();
  });
}
part("speak").addEventListener("click", () => {
  speaking = !speaking;
  // A phone speaks later on only if its first words came from a tap.
  if (speaking && !announcement(table)) say(gettext("Sound on."));
  draw();
});
guardTaps(() => `${sent} ${part("ask")?.firstChild.textContent}`);
warnBeforeLeaving(() => offline);
addEventListener("pagehide", keep);
document.addEventListener("visibilitychange", () => document.hidden || poll());
draw();
pollSoon();
