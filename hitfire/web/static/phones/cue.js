// The one sentence that says what the player should do now. Its tone is "you", "warn" or "calm".

import { sitsOut } from "../hitfire/state.js";
import { hits, listed, plural, winners } from "../hitfire/words.js";
import { wording } from "./choice.js";

/** @typedef {import("../hitfire/types.js").State} State */
/** @typedef {{legal: import("../hitfire/types.js").Move[]}} Turn */
/** @typedef {{seat: number, paused: string[], away: boolean, ready: boolean, rematch: string[], lapse: {seat: number} | null}} Now */

const PLACES = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

/** @type {(turn: Turn, table: State) => string} */
function yourTurn({ legal }, table) {
  const deeds = new Set(legal.map((move) => move.do));
  const hasPile = table.edition.dispenser === "pile";
  if (deeds.has("pass")) return deeds.has("play") ? "Play the card that you drew, or pass" : "It does not fit: pass";
  if (deeds.has("accept")) {
    const take = hasPile ? `draw ${table.stack}` : `take ${plural(table.stack, "hit")}`;
    const others = [...(deeds.has("play") ? ["stack a card"] : []), ...(deeds.has("challenge") ? ["challenge"] : [])];
    return others.length ? `Your turn: ${others.join(", ")} or ${take}` : `You must ${take}`;
  }
  const hit = hasPile ? "draw a card" : table.slots ? "load a slot" : "press the launcher";
  if (!deeds.has("play")) return `Nothing fits: ${hit}`;
  return deeds.has("hit") ? `Your turn: play or ${hit}` : "Your turn";
}

/** @type {(seat: number, me: number, table: State) => string[]} */
function realHit(seat, me, { names, slots }) {
  if (seat !== me) return [`${names[seat]} hits the real ${slots ? "blaster" : "launcher"}`, "calm"];
  return [slots ? "Put a card into the real blaster now" : "Press the real launcher now", "you"];
}

/** @type {(owed: {seat: number, why: string}, me: number, table: State) => string} */
function owing({ seat, why }, me, { names, edition }) {
  if (edition.dispenser === "pile") return seat === me ? "You draw" : `${names[seat]} draws`;
  return seat === me ? "You must hit" : `${names[seat]} ${hits(why)}`;
}

/**
 * `table` is what the board shows; `turn` and `asked` are the open turn and its next question.
 * @type {(seat: {now: Now, waiting: {kind: string, seat: number} | null}, table: State, turn: Turn | null, asked: {field: string, swaps: boolean} | null) => string[]}
 */
export function cue({ now, waiting }, table, turn, asked) {
  const me = now.seat;
  if (table.over && table.places) {
    const place = table.places[me];
    const result = place === 1 ? "You win the match!" : `${winners(table)}. You are ${PLACES[place - 1]}.`;
    if (now.rematch.length) return [`${result} ${listed(now.rematch)} ${now.rematch.length === 1 ? "wants" : "want"} a rematch.`, "you"];
    return [result, place === 1 ? "you" : "calm"];
  }
  if (table.out.includes(me)) return ["You have forfeited this match", "warn"];
  if (sitsOut(table, me)) return [`You have reached ${table.rules.target}, and sit out`, "warn"];
  if (now.paused.length) return ["Paused", "warn"];
  if (now.away) return ["A stand-in plays for you", "warn"];
  if (table.summary) return [now.ready ? "Waiting for the others" : "The next game starts in", "calm"];
  if (waiting?.kind === "hit") return realHit(waiting.seat, me, table);
  if (now.lapse?.seat === me && table.lapsed === me) return ["One card left: call UNO!", "you"];
  if (turn) return [asked ? wording(asked) : yourTurn(turn, table), "you"];
  if (table.owed) return [owing(table.owed, me, table), "calm"];
  if (table.turn === null) return ["Dealing…", "calm"];
  return [table.turn === me ? "Your turn is next" : `${table.names[table.turn]}’s turn`, "calm"];
}
