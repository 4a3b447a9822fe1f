// The one sentence that says what the player should do now. Its tone is "you", "warn" or "calm".

import { gettext, listed, ngettext } from "../hitfire/language.js";
import { sitsOut } from "../hitfire/state.js";
import { winners } from "../hitfire/words.js";
import { wording } from "./choice.js";

/** @typedef {import("../hitfire/types.js").State} State */
/** @typedef {{legal: import("../hitfire/types.js").Move[]}} Turn */
/** @typedef {{seat: number, paused: string[], away: boolean, ready: boolean, rematch: string[], lapse: {seat: number} | null}} Now */

/** @type {(deeds: Set<string>, table: State) => string} */
function yourAnswer(deeds, { edition, stack }) {
  const [stacks, challenges] = [deeds.has("play"), deeds.has("challenge")];
  if (edition.dispenser === "pile") {
    const cards = { cards: stack };
    if (stacks) return challenges ? gettext("Your turn: stack a card, challenge or draw %(cards)s", cards) : gettext("Your turn: stack a card or draw %(cards)s", cards);
    return challenges ? gettext("Your turn: challenge or draw %(cards)s", cards) : gettext("You must draw %(cards)s", cards);
  }
  if (stacks && challenges) return ngettext("Your turn: stack a card, challenge or take %(count)s hit", "Your turn: stack a card, challenge or take %(count)s hits", stack);
  if (stacks) return ngettext("Your turn: stack a card or take %(count)s hit", "Your turn: stack a card or take %(count)s hits", stack);
  if (challenges) return ngettext("Your turn: challenge or take %(count)s hit", "Your turn: challenge or take %(count)s hits", stack);
  return ngettext("You must take %(count)s hit", "You must take %(count)s hits", stack);
}

/** @type {(turn: Turn, table: State) => string} */
function yourTurn({ legal }, table) {
  const deeds = new Set(legal.map((move) => move.do));
  const fits = deeds.has("play");
  if (deeds.has("pass")) return fits ? gettext("Play the card that you drew, or pass") : gettext("It does not fit: pass");
  if (deeds.has("accept")) return yourAnswer(deeds, table);
  if (fits && !deeds.has("hit")) return gettext("Your turn");
  if (table.edition.dispenser === "pile") return fits ? gettext("Your turn: play or draw a card") : gettext("Nothing fits: draw a card");
  if (table.slots) return fits ? gettext("Your turn: play or load a slot") : gettext("Nothing fits: load a slot");
  return fits ? gettext("Your turn: play or press the launcher") : gettext("Nothing fits: press the launcher");
}

/** @type {(seat: number, me: number, table: State) => string[]} */
function realHit(seat, me, { names, slots }) {
  if (seat === me) return [slots ? gettext("Put a card into the real blaster now") : gettext("Press the real launcher now"), "you"];
  const name = names[seat];
  return [slots ? gettext("%(name)s loads the real blaster", { name }) : gettext("%(name)s presses the real launcher", { name }), "calm"];
}

/** @type {(owed: {seat: number, why: string}, me: number, table: State) => string} */
function owing({ seat, why }, me, { names, edition }) {
  const name = names[seat];
  if (edition.dispenser === "pile") return seat === me ? gettext("You draw") : gettext("%(name)s draws", { name });
  if (seat === me) return gettext("You must hit");
  if (why === "turn") return gettext("%(name)s hits", { name });
  return why === "uno" ? gettext("%(name)s hits as a penalty", { name }) : gettext("%(name)s must hit", { name });
}

/** @type {(place: number, table: State, rematch: string[]) => string[]} */
function ending(place, table, rematch) {
  const said = place === 1 ? [gettext("You win the match!")] : [`${winners(table)}.`, gettext("You finish in place %(place)s.", { place })];
  if (rematch.length) said.push(ngettext("%(names)s wants a rematch.", "%(names)s want a rematch.", rematch.length, { names: listed(rematch) }));
  return [said.join(" "), place === 1 || rematch.length ? "you" : "calm"];
}

/**
 * `table` is what the board shows; `turn` and `asked` are the open turn and its next question.
 * @type {(seat: {now: Now, waiting: {kind: string, seat: number} | null}, table: State, turn: Turn | null, asked: {field: string, swaps: boolean} | null) => string[]}
 */
export function cue({ now, waiting }, table, turn, asked) {
  const me = now.seat;
  if (table.over && table.places) return ending(table.places[me], table, now.rematch);
  if (table.out.includes(me)) return [gettext("You have forfeited this match"), "warn"];
  if (sitsOut(table, me)) return [gettext("You have reached %(target)s, and sit out", { target: table.rules.target }), "warn"];
  if (now.paused.length) return [gettext("Paused"), "warn"];
  if (now.away) return [gettext("A stand-in plays for you"), "warn"];
  // Translators: a countdown follows "starts in".
  if (table.summary) return [now.ready ? gettext("Waiting for the others") : gettext("The next game starts in"), "calm"];
  if (waiting?.kind === "hit") return realHit(waiting.seat, me, table);
  if (now.lapse?.seat === me && table.lapsed === me) return [gettext("One card left: call UNO!"), "you"];
  if (turn) return [asked ? wording(asked) : yourTurn(turn, table), "you"];
  if (table.owed) return [owing(table.owed, me, table), "calm"];
  if (table.turn === null) return [gettext("Dealing…"), "calm"];
  return [table.turn === me ? gettext("Your turn is next") : gettext("%(name)s’s turn", { name: table.names[table.turn] }), "calm"];
}
