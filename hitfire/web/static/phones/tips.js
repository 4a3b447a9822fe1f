// What a guide would say at this point of somebody's first game.

import { CARDS, colorOf, colorWords } from "../hitfire/cards.js";
import { gettext } from "../hitfire/language.js";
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
  if (may("challenge")) return gettext("That wild is a bluff if its player had a card of the colour before it. You can challenge. If it was a bluff, they draw instead of you. If not, you draw two more.");
  if (may("accept")) return plays.length ? gettext("Play a raised card to pass it all on, or take what you owe.") : gettext("You have no card that passes this on, so take what you owe.");
  if (legal.some((move) => move.uno)) {
    if (table.hands[me]?.length === 2) return gettext("Tap UNO first, then play. If you forget, the others can catch you.");
    return gettext("Tap UNO first, then play the card that leaves you one. If you forget, the others can catch you.");
  }
  if (may("pass")) return plays.length ? gettext("The card that you drew fits. Play it now, or keep it and pass.") : gettext("The card that you drew does not fit, so pass.");
  const wanted = { color: colorWords(color ?? ""), face: top && CARDS[top].printed };
  if (!plays.length) {
    const luck = edition.slots ? gettext("Tap an empty slot. If the blaster fires, you take all its cards.") : gettext("Tap Hit. Often no cards come out, and sometimes a handful.");
    return [gettext("None of your cards fits."), edition.dispenser === "pile" ? gettext("Tap Draw to take a card.") : luck].join(" ");
  }
  const special = plays.find((name) => meanings[name].does);
  if (special && played) return [gettext("You can play %(card)s.", { card: aCard(special) }), meanings[special].does].join(" ");
  return [
    gettext("Be the first with no cards, and you win."),
    // Translators: the face is a number or a card's name, as in "or any card that shows 7".
    top && colorOf(top) ? gettext("Play %(color)s or another %(face)s: tap a raised card.", wanted) : gettext("Play %(color)s: tap a raised card.", wanted),
    gettext("Hold any card to learn what it does."),
  ].join(" ");
}

/** @type {(table: State, me: number, legal: Move[], lesson: Lesson) => string} */
export function tip(table, me, legal, lesson) {
  const { question } = lesson;
  const { top, lapsed, names, rules } = table;
  if (table.over) return gettext("That is the whole game. A longer match adds up the cards that are left in the hands.");
  if (table.summary) return rules.scoring === "winner" ? gettext("The winner scores the cards that are left in the other hands.") : gettext("The cards left in your hand count against you.");
  if (question === "color") return gettext("The colour that you hold most of is usually best.");
  if (question === "target") return gettext("The player with the fewest cards is closest to winning.");
  if (question) return gettext("The next player must match the card that you leave on top.");
  if (lapsed === me) return gettext("You have one card. Tap UNO before somebody catches you!");
  if (lapsed !== null) return gettext("%(name)s has one card and did not call UNO. Tap Catch!", { name: names[lapsed] });
  if (legal.length) return onTurn(table, me, legal, lesson);
  if (top && CARDS[top].effect !== "none") return gettext("That is %(card)s. Tap it to learn what it does.", { card: aCard(top) });
  return gettext("The bright seat shows whose turn it is. Watch how many cards each player has left.");
}
