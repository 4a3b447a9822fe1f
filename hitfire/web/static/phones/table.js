// The table page: a board that plays the feed out, and under it what this seat may do about it.

import { keepAwake } from "../hitfire/awake.js";
import { Board } from "../hitfire/board.js";
import { card, sortCards } from "../hitfire/cards.js";
import { el, pageData, write } from "../hitfire/dom.js";
import { gettext } from "../hitfire/language.js";
import { sitsOut } from "../hitfire/state.js";
import { refreshStatus } from "../hitfire/status.js";
import { Buttons } from "./buttons.js";
import { drawChoice, question } from "./choice.js";
import { drawClocks } from "./clocks.js";
import { cue } from "./cue.js";
import { Hand } from "./hand.js";
import { offerHelp } from "./help.js";
import { listenToKeys, offerFocus } from "./keys.js";
import { Seat } from "./seat.js";
import { chime, soundSwitch, tuneOf } from "./sound.js";
import { tip } from "./tips.js";

const REFUSAL_MS = 3000;
const LAG_MS = 5000;
const URGENT_LAG_MS = 1200;
const REVEAL_MS = 8000;
// A finished match has no feed to say that a friend wants a rematch.
const REMATCH_POLL_MS = 3000;
const REMATCH_POLLS = 100;
const $ = (id) => document.getElementById(id);
const data = { ...pageData("table-data"), csrf: $("table").dataset.csrf };
const { seat: me, names } = data.now;
const title = document.title;
const log = document.querySelector(".log");

// The player's part of the open turn: the moves that their taps so far still allow.
let picking = null;
let sending = null;
let unoCalled = false;
let refusal = null;
// When the board last showed everything that had happened.
let levelAt = performance.now();
let guided = data.guided;
const isMyPlay = ({ type, seat }) => type === "play" && seat === me;
let played = data.events.some(isMyPlay);
let revealing = null;
let announced = data.now.turn?.id;

const seat = new Seat(data, {
  events(events) {
    board.push(events);
    played ||= events.some(isMyPlay);
    events.filter(({ type, seat }) => type === "challenge" && seat === me).forEach(reveal);
    refreshStatus(events);
  },
  change: draw,
  status(status) {
    if ($("table").dataset.status && status !== "lost") refreshStatus();
    $("table").dataset.status = status;
  },
});
const board = new Board($("board"), {
  rules: data.rules,
  edition: data.edition,
  names,
  log,
  me,
  bottom: me,
  held: (name) => hand.find(name),
  // The server holds a summary for as long as people want it.
  summaryMs: 400,
  onShow(_, event) {
    if (event) chime(tuneOf(event));
    draw();
  },
});
const hand = new Hand($("hand"), $("board").querySelector(".dispenser"), (name) =>
  narrow(openTurn().legal.filter((move) => move.card === name)));
const buttons = new Buttons($("dispenser"), board.state, (move) => send({ id: openTurn().id, ...move }), draw);
const explainCards = offerHelp($("help"), data.meanings);
const letSleep = keepAwake($("sleep"));

/** The turn, once the board has caught up with it. */
function openTurn() {
  const { turn, away } = seat.now;
  return turn && !away && board.state.seq >= seat.turnSeq ? turn : null;
}

function narrow(moves) {
  const { id } = openTurn();
  picking = { id, moves };
  if (question(moves)) return draw();
  const { uno, ...move } = moves[0];
  send({ id, ...move, ...(uno && unoCalled && { uno }) });
}

async function send(move) {
  if (sending) return;
  refusal = null;
  sending = seat.move(move);
  draw();
  const reason = await sending;
  sending = picking = null;
  report(reason);
}

function report(reason) {
  clearTimeout(refusal?.timer);
  refusal = reason && { reason, timer: setTimeout(report, REFUSAL_MS) };
  draw();
}

async function callUno() {
  if (sending) {
    // The tap came right behind the card, so it is a late call.
    await sending;
    await seat.refresh();
  }
  const { lapse } = seat.now;
  if (lapse?.seat === me) return send({ id: lapse.id, do: "uno" });
  // A needless call costs nothing, so a second tap has no reason to take it back.
  unoCalled = true;
  draw();
}

function draw() {
  const { now } = seat;
  // A substitute's name is in the board's every part.
  if (String(now.names) !== String(names)) return location.reload();
  const table = board.state;
  const turn = openTurn();
  if (picking?.id !== turn?.id && !sending) picking = null;
  const forced = turn?.legal[0].do === "open";
  const moves = picking?.moves ?? (forced ? turn.legal : null);
  const asked = moves && !sending && question(moves);
  const legal = turn && !sending ? turn.legal : [];

  const playable = legal.length && !forced ? new Set(legal.map((move) => move.card)) : null;
  const cards = table.summary || table.over ? [] : (table.hands[me] ?? []);
  hand.draw(cards, playable, picking?.moves[0].card);
  drawCalls(table, turn, cards);
  buttons.draw(table, turn?.legal ?? [], !sending);
  if (asked) drawChoice($("choice"), asked, table, answer, forced ? null : cancel);

  const out = table.over || table.out.includes(me) || sitsOut(table, me);
  const ownPause = now.paused.includes("player");
  const panel = out ? "after" : ownPause ? "resume" : now.away ? "back" : table.summary ? "ready" : asked ? "choice" : "controls";
  for (const child of $("controls").parentElement.children) child.hidden = child.id !== panel;
  $("ready").disabled = now.ready || now.paused.length > 0;
  $("replay").hidden = !table.over;
  $("resign").hidden = out;
  $("pause").hidden = out || !now.may_pause;
  $("pause").disabled = ownPause;
  if (table.over) letSleep();
  $("tips").setAttribute("aria-pressed", guided);
  $("tip").hidden = !guided;
  if (guided) write($("tip"), tip(table, me, turn?.legal ?? [], { meanings: data.meanings, played, question: asked?.field }));
  if ($("staff")) $("staff").textContent = now.staff_called ? gettext("Staff are called") : gettext("Call staff");
  $("table").dataset.turn = legal.length ? turn.id : "";
  $("table").toggleAttribute("data-paused", now.paused.length > 0);

  drawCue(...(refusal ? [refusal.reason, "warn"] : cue(seat, table, turn, asked)));
  if (turn && turn.id !== announced) chime("turn");
  announced = turn?.id ?? announced;
  document.title = turn ? [gettext("Your turn"), title].join(" · ") : title;
  tick();
  offerFocus();
}

function answer(field, value) {
  narrow((picking?.moves ?? openTurn().legal).filter((move) => move[field] === value));
}

function cancel() {
  picking = null;
  draw();
}

function drawCalls(table, turn, cards) {
  const playing = !seat.now.paused.length;
  const lapse = playing && seat.head.lapsed !== null ? seat.now.lapse : null;
  const mayCall = playing && (cards.length === 2 || Boolean(turn?.legal.some((move) => move.uno)));
  unoCalled &&= mayCall;
  const late = lapse?.seat === me || (playing && table.lapsed === me && seat.head.lapsed === me);
  $("uno").disabled = !mayCall && !late;
  $("uno").classList.toggle("urgent", late);
  $("uno").setAttribute("aria-pressed", unoCalled);
  $("catch").disabled = !lapse || lapse.seat === me || seat.waiting?.kind === "hit";
}

/** Only the challenger is sent the hand. It stays in the log after this has gone. */
function reveal({ target, won, hand: held }) {
  const name = names[target];
  const verdict = won ? gettext("A bluff! %(name)s held:", { name }) : gettext("No bluff. %(name)s held:", { name });
  $("reveal").replaceChildren(el("span", {}, verdict), el("span", { class: "cards" }, sortCards(held).map(card)));
  $("reveal").hidden = false;
  clearTimeout(revealing);
  revealing = setTimeout(() => ($("reveal").hidden = true), REVEAL_MS);
}

function drawCue(text, tone) {
  write($("cue"), text);
  write($("last"), board.state.over ? "" : (log.firstChild?.textContent ?? ""));
  $("cue").parentElement.dataset.tone = tone;
}

function tick() {
  drawClocks(seat, board, Boolean(openTurn()), data.moveMs);
}

function listenForRematch() {
  let polls = REMATCH_POLLS;
  const timer = setInterval(() => {
    if (!board.state.over || document.hidden) return;
    seat.refresh();
    if (--polls === 0) clearInterval(timer);
  }, REMATCH_POLL_MS);
}

/** Against bots, reading costs no turn. */
function pauseToRead() {
  showSide(false);
  if (seat.now.may_pause) acting("pause")();
}

function showSide(open) {
  $("more").setAttribute("aria-expanded", $("side").classList.toggle("open", open));
}

/** The move clock does not wait for animations, so a slow phone drops them. */
function keepUp() {
  if (board.state.seq >= seat.head.seq) levelAt = performance.now();
  else if (performance.now() - levelAt > (seat.now.turn || seat.now.lapse ? URGENT_LAG_MS : LAG_MS)) board.jump([]);
}

/** Somebody who opens the page, or wakes their phone, is at the table. */
async function showUp() {
  if (document.hidden) return;
  await seat.refresh();
  if (seat.now.away) seat.act("return");
}

const acting = (action) => async () => report(await seat.act(action));
$("uno").onclick = callUno;
$("catch").onclick = () => send({ id: seat.now.lapse.id, do: "catch", target: seat.now.lapse.seat });
$("ready").onclick = acting("ready");
$("back").onclick = acting("return");
$("resign").onclick = () => confirm(gettext("Resign this match? You finish behind everybody who is still playing.")) && acting("resign")();
$("staff")?.addEventListener("click", acting("call-staff"));
$("pause").onclick = acting("pause");
$("resume").onclick = acting("resume");
$("more").onclick = () => showSide();
$("rules").onclick = pauseToRead;
$("cards").onclick = () => {
  pauseToRead();
  explainCards();
};
$("tips").onclick = () => {
  guided = !guided;
  showSide(false);
  draw();
};
$("reveal").onclick = () => ($("reveal").hidden = true);
$("board").querySelector(".dispenser").onclick = () => buttons.hit();
document.addEventListener("visibilitychange", showUp);

soundSwitch($("sound"));
listenToKeys();
if (data.friends) listenForRematch();
board.jump(data.events);
seat.listen();
if (seat.now.away) showUp();
setInterval(() => {
  keepUp();
  tick();
}, 200);
