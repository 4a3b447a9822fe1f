// Reads and values hands on the phone, so that totals and doubts show with no network.
// The server reads every entry again, and has the last word.

import { CARDS, cardWords, colorOf, colorWords, learn } from "../hitfire/cards.js";
import { gettext, listed } from "../hitfire/language.js";

const JOINERS = /[-_\u2010-\u2015\u2212]/g;
const SEPARATORS = /[\s\ufeff\u200b]+/;
// In words. A themed card's title may have 40 characters.
const LONGEST_NAME = 21;
const MOST_POINTS = 9999;

/** An edition of one's own comes as its definition. */
export const editionName = ({ edition }) => edition.name ?? edition;

const joined = (words) => words.join("").toLowerCase().replace(JOINERS, "").replaceAll("×", "x");

/** The server's spellings, and after them the page's own words for cards and colours: "Rot Aussetzen", "rot +2". */
function withLocalNames(spellings) {
  const local = Object.entries(spellings).flatMap(([spelling, card]) => {
    const color = colorOf(card);
    const names = [cardWords(card), ...(color && spelling.startsWith(color) ? [spelling.replace(color, colorWords(color))] : [])];
    return names.map((name) => [joined(name.normalize("NFKC").split(SEPARATORS)), card]);
  });
  return { ...Object.fromEntries(local), ...spellings };
}

export class Box {
  #spellings;
  #english;

  constructor({ editions, spellings }, edition) {
    // An entry that waits may hold cards of the table's earlier edition.
    [...Object.values(editions), editions[edition]].forEach(learn);
    const { cards: deck, title } = editions[edition];
    Object.assign(this, { edition, editions, deck, title });
    this.#english = { ...spellings[""], ...spellings[edition] };
    this.hasZeros = Object.values(deck).some(({ points }) => !points);
  }

  #lacks(card) {
    const others = Object.values(this.editions).filter(({ cards }) => cards[card]).map(({ title }) => title);
    return gettext("The %(edition)s deck has no %(card)s: that card is in %(others)s.", { edition: this.title, card: cardWords(card), others: listed(others) });
  }

  /** What a text holds: `hand` is its cards or a total, and `error` says where reading stopped. */
  read(text) {
    text = text.normalize("NFKC").trim();
    if (/^\d+( *\+ *\d+)*( *\+)?$/.test(text)) {
      const total = text.split("+").reduce((sum, points) => sum + Number(points), 0);
      return total > MOST_POINTS ? { hand: 0, error: gettext("A total can be at most %(most)s.", { most: MOST_POINTS }) } : { hand: total };
    }
    const hand = [];
    for (const part of text.split(/[,;\n]/)) {
      const words = part.split(SEPARATORS).filter(Boolean);
      while (words.length) {
        const [card, used] = this.#firstCard(words.map((word) => word.toLowerCase()));
        if (!card) return { hand, error: gettext("\"%(word)s\" is not a card: write cards like r7, blue-skip or wild.", { word: words[0] }) };
        if (!this.deck[card]) return { hand, error: this.#lacks(card) };
        hand.push(card);
        words.splice(0, used);
      }
    }
    return { hand };
  }

  #firstCard(words) {
    this.#spellings ??= withLocalNames(this.#english);
    for (let used = Math.min(LONGEST_NAME, words.length); used > 0; used--) {
      // In "wild b 7" the "b" is the next card's colour, not short for a wild's name.
      if (used > 1 && ["w", "wild"].includes(words[0]) && words[1].length === 1) continue;
      const spelling = joined(words.slice(0, used));
      if (Object.hasOwn(this.#spellings, spelling)) return [this.#spellings[spelling], used];
    }
    return [null, 0];
  }

  worth(hand) {
    return Array.isArray(hand) ? hand.reduce((sum, card) => sum + (this.deck[card] ?? CARDS[card]).points, 0) : (hand ?? 0);
  }

  /** The first of `seats` whose hand one deck cannot hold beside the others, and why. */
  doubt(hands, seats) {
    const whole = Object.values(this.deck).reduce((sum, { copies, points }) => sum + copies * points, 0);
    const cards = [];
    let points = 0;
    for (const seat of seats) {
      if (Array.isArray(hands[seat])) cards.push(...hands[seat]);
      points += this.worth(hands[seat]);
      const extra = cards.find((card) => cards.filter((other) => other === card).length > this.deck[card].copies);
      if (extra) return { seat, reason: gettext("The %(edition)s deck has only %(copies)s of \"%(card)s\", and these hands hold more.", { edition: this.title, copies: this.deck[extra].copies, card: cardWords(extra) }) };
      const empty = Array.isArray(hands[seat]) ? !hands[seat].length : !hands[seat] && !this.hasZeros;
      if (empty) return { seat, reason: gettext("This hand is empty, but only the winner's can be.") };
      if (points >= whole) return { seat, reason: gettext("The hands hold %(points)s points, but the whole deck has %(whole)s.", { points, whole }) };
    }
    return null;
  }
}
