// What a guide would say at this point of somebody's first game.

import { CARDS, colorOf } from "../hitfire/cards.js";
import { aCard } from "../hitfire/words.js";

/** @typedef {import("../hitfire/types.js").State} State */
/** @typedef {import("../hitfire/types.js").Move} Move */
/**
 * `played` says whether the player has played a card yet, and `question` is the field that is asked for.
 * @typedef {{meanings: import("../hitfire/types.js").Meanings, played: boolean, question?: string}} Lesson
 */

/** @type {(table: State, me: number, legal: Move[], lesson: Lesson) => string} */
function onTurn(table, me, legal, { meanings, played }) {
  const { top, color, edition } = table;
  const plays = legal.flatMap(({ card }) => card ?? []);
  const may = (/** @type {string} */ deed) => legal.some((move) => move.do === deed);
  if (may("challenge")) return "That wild is a bluff if its player held the colour before it. Challenge: if you are right they draw instead, and if not you draw two more.";
  if (may("accept")) return plays.length ? "Play a raised card to pass it all on, or take what you owe." : "You have no card that passes this on, so take what you owe.";
  if (legal.some((move) => move.uno)) return `Tap UNO first, then ${table.hands[me]?.length === 2 ? "play" : "play the card that leaves you one"}. If you forget, the others can catch you.`;
  if (may("pass")) return plays.length ? "The card that you drew fits. Play it now, or keep it and pass." : "The card that you drew does not fit, so pass.";
  const wanted = top && colorOf(top) ? `${color} or another ${CARDS[top].printed}` : color;
  if (!plays.length) {
    const luck = edition.slots ? "Tap an empty slot. If the blaster fires, you take all its cards." : "Tap Hit. Often no cards come out, and sometimes a handful.";
    return `You have nothing ${color}, and no match. ${edition.dispenser === "pile" ? "Tap Draw to take a card." : luck}`;
  }
  const special = plays.find((name) => meanings[name].does);
  if (special && played) return `You can play ${aCard(special)}. ${meanings[special].does}`;
  return `Get rid of your cards first to win. The pile wants ${wanted}: tap a raised card. Hold any card to learn what it does.`;
}

/** @type {(table: State, me: number, legal: Move[], lesson: Lesson) => string} */
export function tip(table, me, legal, lesson) {
  const { question } = lesson;
  const { top, lapsed, names, rules } = table;
  if (table.over) return "That is the whole game. A longer match adds up the cards that are left in the hands.";
  if (table.summary) return rules.scoring === "winner" ? "The winner scores the cards that are left in the other hands." : "The cards left in your hand count against you.";
  if (question === "color") return "The colour that you hold most of is usually best.";
  if (question === "target") return "The player with the fewest cards is closest to winning.";
  if (question) return "The next player must match the card that you leave on top.";
  if (lapsed === me) return "You have one card. Tap UNO before somebody catches you!";
  if (lapsed !== null) return `${names[lapsed]} has one card and did not call UNO. Tap Catch!`;
  if (legal.length) return onTurn(table, me, legal, lesson);
  if (top && CARDS[top].effect !== "none") return `That is ${aCard(top)}. Tap it to learn what it does.`;
  return "The bright seat is on turn. Watch how many cards each player has left.";
}
