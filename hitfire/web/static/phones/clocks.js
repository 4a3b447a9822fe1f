// The move clock, on the cue for this seat and on the board for the others.

import { write } from "../hitfire/dom.js";

const LOW_MS = 5000;
const SHOWN_MS = 120_000;
const $ = (id) => document.getElementById(id);

function digits(ms) {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function drawClocks({ waiting, now }, board, myTurn, moveMs) {
  const table = board.state;
  const running = !now.paused.length && !table.over;
  const timed = running && waiting?.deadline != null && waiting.kind !== "lapse";
  const left = timed ? Math.max(0, waiting.deadline - performance.now()) : null;
  const onTurn = timed && waiting.kind === "turn" && table.turn === waiting.seat;
  board.setClock(onTurn ? waiting.seat : null, left, Math.max(left, moveMs));

  // A clock with minutes to run would only hurry a newcomer.
  const mine = timed && left <= SHOWN_MS && (waiting.kind === "deal" ? table.summary !== null && !now.away : myTurn);
  const cue = $("seconds").parentElement;
  write($("seconds"), mine ? digits(left) : "");
  cue.style.setProperty("--left", mine ? Math.min(1, (Math.ceil(left / 1000) * 1000) / Math.min(moveMs, SHOWN_MS)) : 1);
  cue.classList.toggle("low", mine && left < LOW_MS);
}
