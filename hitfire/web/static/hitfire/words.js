// Events as sentences, for the log and for screen readers.

import { CARDS, colorOf, colorWords, sortCards } from "./cards.js";
import { gettext, listed, ngettext, pgettext } from "./language.js";
import { count } from "./state.js";

/** @typedef {import("./types.js").State} State */
/** @typedef {import("./types.js").FeedEvent} FeedEvent */
/** @typedef {(event: FeedEvent, state: State, me: number | null) => string | null} Teller The seat `me` is "you". */

/** @type {(cards: number) => string} */
export const cardCount = (cards) => ngettext("%(count)s card", "%(count)s cards", cards);
/** @type {(points: number) => string} */
export const pointCount = (points) => ngettext("%(count)s point", "%(count)s points", points);

/** @type {(...parts: unknown[]) => string} */
const sentences = (...parts) => parts.filter(Boolean).join(" ");

/** @type {(name: string) => string} As it is said: "a red 7", "a blue Skip", "a Wild Draw 4". */
export function aCard(name) {
  const face = CARDS[name]?.printed ?? name;
  switch (colorOf(name)) {
    // Translators: a card inside a sentence. The face is a number or a card's name, so choose words
    // that need no agreement with it or with the sentence, such as "Rot %(face)s".
    case "red": return pgettext("card played", "a red %(face)s", { face });
    case "yellow": return pgettext("card played", "a yellow %(face)s", { face });
    case "green": return pgettext("card played", "a green %(face)s", { face });
    case "blue": return pgettext("card played", "a blue %(face)s", { face });
  }
  // Translators: a wild inside a sentence. Its name may be of any gender, so leave the article out.
  return /^[aeiou]/i.test(face) ? pgettext("card played", "an %(face)s", { face }) : pgettext("card played", "a %(face)s", { face });
}

/** @type {(state: Pick<State, "names" | "places">, me?: number | null) => string} A heading, with no full stop. */
export function winners({ names, places }, me = null) {
  const best = names.filter((_, seat) => places?.[seat] === 1);
  if (best.length === 0) return gettext("Nobody came, so nobody wins the match");
  if (best.length > 1) return gettext("%(names)s win the match", { names: listed(best) });
  return me !== null && places?.[me] === 1 ? gettext("You win the match") : gettext("%(name)s wins the match", { name: best[0] });
}

/** @type {Teller} */
function aim({ seat, target, card }, { names }, me) {
  if (target == null) return null;
  const who = { name: names[seat], target: names[target] };
  if (CARDS[card]?.swaps) {
    if (seat === me) return gettext("You swap hands with %(target)s.", who);
    return target === me ? gettext("%(name)s swaps hands with you.", who) : gettext("%(name)s swaps hands with %(target)s.", who);
  }
  if (seat === me) return gettext("You aim at %(target)s.", who);
  return target === me ? gettext("%(name)s aims at you.", who) : gettext("%(name)s aims at %(target)s.", who);
}

/** @type {Teller} */
function play(event, state, me) {
  const { names, stack } = state;
  const effect = CARDS[event.card]?.effect;
  const said = { name: names[event.seat], card: aCard(event.card) };
  const [more, skipped] = [count(event.with), skippedBy(event, state)];
  return sentences(
    event.seat === me ? gettext("You play %(card)s.", said) : gettext("%(name)s plays %(card)s.", said),
    more && ngettext("%(count)s more card goes with it.", "%(count)s more cards go with it.", more),
    event.color && gettext("The colour is now %(color)s.", { color: colorWords(event.color) }),
    aim(event, state, me),
    event.hands && effect === "rotate" && gettext("Everybody passes their hand on."),
    event.hands && effect === "shuffle" && gettext("All hands are shuffled and dealt again."),
    skipped !== null && (skipped === me ? gettext("You miss a turn.") : gettext("%(name)s misses a turn.", { name: names[skipped] })),
    // Translators: the hits or cards that the next player now owes in all.
    state.before?.stack && stack && gettext("That makes %(sum)s.", { sum: stack }),
    event.uno && gettext("UNO!"),
  );
}

/** @type {(event: FeedEvent, state: State) => number | null} The seat that a Skip passes over. */
export function skippedBy({ seat, card }, { counts, direction }) {
  if (CARDS[card]?.effect !== "skip" || !counts[seat]) return null;
  const following = counts.map((_, step) => (seat + (step + 1) * direction + counts.length) % counts.length);
  return following.find((other) => counts[other] > 0) ?? null;
}

/** @type {Teller} */
function draw({ seat, why }, { names, draws }, me) {
  const [got, name] = [draws?.cards ?? 0, names[seat]];
  if (!count(got)) return seat === me ? gettext("You find no card left to draw.") : gettext("%(name)s finds no card left to draw.", { name });
  const one = Array.isArray(got) ? aCard(got[0]) : pgettext("card played", "a card");
  const said = { name, cards: count(got) === 1 ? one : cardCount(count(got)) };
  // Translators: %(cards)s is "a card", "3 cards" or one card by its name.
  if (why === "turn") return seat === me ? gettext("You draw %(cards)s.", said) : gettext("%(name)s draws %(cards)s.", said);
  if (why === "uno") return seat === me ? gettext("You must draw %(cards)s as a penalty.", said) : gettext("%(name)s must draw %(cards)s as a penalty.", said);
  return seat === me ? gettext("You must draw %(cards)s.", said) : gettext("%(name)s must draw %(cards)s.", said);
}

/** @type {Teller} */
function press({ seat, why }, { names }, me) {
  const name = names[seat];
  if (why === "turn") return seat === me ? gettext("You press the launcher.") : gettext("%(name)s presses the launcher.", { name });
  if (why === "uno") return seat === me ? gettext("You must press the launcher as a penalty.") : gettext("%(name)s must press the launcher as a penalty.", { name });
  return seat === me ? gettext("You must press the launcher.") : gettext("%(name)s must press the launcher.", { name });
}

/** @type {Teller} */
function load({ seat, why }, { names }, me) {
  const name = names[seat];
  if (why === "turn") return seat === me ? gettext("You load the blaster.") : gettext("%(name)s loads the blaster.", { name });
  if (why === "uno") return seat === me ? gettext("You must load the blaster as a penalty.") : gettext("%(name)s must load the blaster as a penalty.", { name });
  return seat === me ? gettext("You must load the blaster.") : gettext("%(name)s must load the blaster.", { name });
}

/** @type {Teller} */
function hit(event, state, me) {
  if (state.draws) return draw(event, state, me);
  const shot = count(event.cards);
  return sentences(
    (state.edition.slots ? load : press)(event, state, me),
    shot ? ngettext("%(count)s card comes out.", "%(count)s cards come out.", shot) : gettext("No cards come out."),
  );
}

/** @type {Teller} */
function challenge({ seat, target = 0, won, hand }, { names }, me) {
  const who = { name: names[seat], target: names[target] };
  const another = target === me ? gettext("%(name)s challenges you.", who) : gettext("%(name)s challenges %(target)s.", who);
  return sentences(
    seat === me ? gettext("You challenge %(target)s.", who) : another,
    won ? gettext("It was a bluff!") : gettext("It was no bluff."),
    Array.isArray(hand) && hand.length && gettext("The hand had %(cards)s.", { cards: listed(sortCards(hand).map(aCard)) }),
  );
}

/** @type {Teller} */
function caught({ seat, target = 0 }, { names }, me) {
  const who = { name: names[seat], target: names[target] };
  if (seat === me) return gettext("You catch %(target)s without an UNO call.", who);
  return target === me ? gettext("%(name)s catches you without an UNO call.", who) : gettext("%(name)s catches %(target)s without an UNO call.", who);
}

/** @type {Teller} */
function gameEnd({ winner, points = [], blocked, out = [] }, { game, names, rules: { target } }, me) {
  const said = { name: names[winner], game, points: points[winner] };
  const yours = said.points ? gettext("You win game %(game)s and score %(points)s.", said) : gettext("You win game %(game)s.", said);
  const theirs = said.points ? gettext("%(name)s wins game %(game)s and scores %(points)s.", said) : gettext("%(name)s wins game %(game)s.", said);
  return sentences(
    blocked && gettext("Play is blocked."),
    winner === me ? yours : theirs,
    ...out.map((seat) => (seat === me
      ? gettext("You reach %(target)s and sit out.", { target })
      : gettext("%(name)s reaches %(target)s and sits out.", { name: names[seat], target }))),
  );
}

/** @type {Teller} */
function deal({ game, dealer, top }, { names }, me) {
  const said = { name: names[dealer], game, card: aCard(top) };
  return dealer === me ? gettext("You deal game %(game)s and turn up %(card)s.", said) : gettext("%(name)s deals game %(game)s and turns up %(card)s.", said);
}

/** @type {Teller} */
function open(event, state, me) {
  const said = { name: state.names[event.seat], color: colorWords(event.color ?? "") };
  return sentences(event.seat === me ? gettext("You pick %(color)s.", said) : gettext("%(name)s picks %(color)s.", said), aim(event, state, me));
}

/** @type {Teller} */
function accept({ seat }, { before, edition, names }, me) {
  // At a pile, the draws that follow say it all.
  if (edition.dispenser === "pile") return null;
  const [hits, name] = [before?.stack, names[seat]];
  if (!hits) return seat === me ? gettext("You take the hits.") : gettext("%(name)s takes the hits.", { name });
  if (seat === me) return ngettext("You take %(count)s hit.", "You take %(count)s hits.", hits);
  return ngettext("%(name)s takes %(count)s hit.", "%(name)s takes %(count)s hits.", hits, { name });
}

/** @type {Teller} A person's only fault is to be slow. The others are a bot's. */
function fault({ seat, cause }, { names }, me) {
  const name = names[seat];
  switch (cause) {
    case "timeout": return seat === me ? gettext("You run out of time.") : gettext("%(name)s runs out of time.", { name });
    case "crash": return gettext("%(name)s crashes.", { name });
    case "illegal": return gettext("%(name)s makes a move that is not allowed.", { name });
    case "memory": return gettext("%(name)s runs out of memory.", { name });
    case "disconnect": return gettext("%(name)s loses the connection.", { name });
    default: return gettext("%(name)s makes no move.", { name });
  }
}

/** @type {(yours: () => string, theirs: (name: string) => string) => Teller} For an event that has only a seat. */
const bySeat = (yours, theirs) => ({ seat }, { names }, me) => (seat === me ? yours() : theirs(names[seat]));

/** @type {Record<string, Teller>} */
const SENTENCES = {
  play,
  hit,
  challenge,
  deal,
  open,
  accept,
  fault,
  catch: caught,
  game_end: gameEnd,
  score: gameEnd,
  pass: bySeat(() => gettext("You keep the card and pass."), (name) => gettext("%(name)s keeps the card and passes.", { name })),
  uno: bySeat(() => gettext("You call UNO just in time."), (name) => gettext("%(name)s calls UNO just in time.", { name })),
  forfeit: bySeat(() => gettext("You forfeit."), (name) => gettext("%(name)s forfeits.", { name })),
  stand_in: bySeat(() => gettext("A stand-in plays for you."), (name) => gettext("A stand-in plays for %(name)s.", { name })),
  return: bySeat(() => gettext("You come back."), (name) => gettext("%(name)s comes back.", { name })),
  reshuffle: () => gettext("The discards are shuffled back in."),
  match_end: (_, state, me) => `${winners(state, me)}.`,
  ruling: (_, state) => sentences(gettext("An organizer corrects the result."), `${winners(state)}.`),
  pause: () => gettext("The table is paused."),
  resume: () => gettext("Play goes on."),
  time_up: () => gettext("Time is up: this is the last game."),
  undo: ({ game }) => (game ? gettext("Game %(game)s is taken back.", { game }) : gettext("A wrong entry is taken back, with all that followed it.")),
  correction: ({ game, points }) => (points ? gettext("Game %(game)s is corrected.", { game }) : gettext("The table is corrected.")),
};

/**
 * The sentence for an event, given the state after it; null if there is nothing to say.
 * @type {(event: FeedEvent, state: State, me?: number | null) => string | null}
 */
export function describe(event, state, me = null) {
  return Object.hasOwn(SENTENCES, event.type) ? SENTENCES[event.type](event, state, me) : null;
}

/** @type {(state: State) => boolean} The last sentence takes the place of the one before, as draws add up. */
export const retells = ({ draws }) => draws !== null && draws.hits > 1;
