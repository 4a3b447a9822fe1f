// Events as sentences, for the log and for screen readers.

import { CARDS, colorOf, sortCards } from "./cards.js";
import { count } from "./state.js";

/** @typedef {import("./types.js").State} State */
/** @typedef {import("./types.js").FeedEvent} FeedEvent */
/** @typedef {(event: FeedEvent, state: State, voice: Voice) => string | null} Teller */

/** @type {Record<string, string>} */
const FAULTS = {
  timeout: "run|s out of time",
  crash: "crash|es",
  illegal: "make|s a move that is not allowed",
  memory: "run|s out of memory",
  disconnect: "lose|s the connection",
};

/** @type {(number: number, noun: string) => string} */
export const plural = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
/** @type {(card: string) => string} */
export const aims = (card) => (CARDS[card]?.swaps ? "swaps hands with" : "aims at");
/** @type {(why: string) => string} */
export const hits = (why) => ({ card: "must hit", challenge: "must hit", uno: "hits as a penalty" })[why] ?? "hits";
/** @type {(parts: string[]) => string} */
export const listed = (parts) => new Intl.ListFormat("en-GB").format(parts);

/** @type {(name: string) => string} As it is said: "a red 7", "a blue Skip", "a Wild Draw 4". */
export function aCard(name) {
  const words = [colorOf(name), CARDS[name]?.printed ?? name].filter(Boolean).join(" ");
  return `${/^[aeiou]/i.test(words) ? "an" : "a"} ${words}`;
}

/** @type {(state: Pick<State, "names" | "places">, me?: number | null) => string} */
export function winners({ names, places }, me = null) {
  const best = names.filter((_, seat) => places?.[seat] === 1);
  if (me !== null && best.length === 1 && places?.[me] === 1) return "You win the match";
  if (best.length === 0) return "Nobody came, so nobody wins the match";
  return `${best.join(" and ")} ${best.length === 1 ? "wins" : "win"} the match`;
}

/** Speaks of the seat `me` as "you". A verb has a bar before the ending that "you" drops. */
class Voice {
  /** @param {string[]} names @param {number | null} me */
  constructor(names, me) {
    this.names = names;
    this.me = me;
  }

  /** @param {number} seat */
  name(seat) {
    return seat === this.me ? "you" : this.names[seat];
  }

  /** @param {number} seat @param {string} verb */
  verb(seat, verb) {
    return verb.replace(/\|(\w+)/, seat === this.me ? "" : "$1");
  }

  /** @param {number} seat @param {string} verb */
  does(seat, verb) {
    return `${seat === this.me ? "You" : this.names[seat]} ${this.verb(seat, verb)}`;
  }
}

/** @type {Teller} */
function play(event, state, voice) {
  const { seat, card, target } = event;
  const effect = CARDS[card]?.effect;
  const deeds = [`${voice.does(seat, "play|s")} ${aCard(card)}`];
  if (count(event.with)) deeds.push(`${voice.verb(seat, "discard|s")} ${plural(count(event.with), "more card")}`);
  if (event.color) deeds.push(`${voice.verb(seat, "pick|s")} ${event.color}`);
  if (target != null) deeds.push(`${voice.verb(seat, CARDS[card]?.swaps ? "swap|s hands with" : "aim|s at")} ${voice.name(target)}`);
  const skipped = skippedBy(event, state);
  return [
    `${listed(deeds)}.`,
    event.hands && effect === "rotate" && "Every hand moves on.",
    event.hands && effect === "shuffle" && "All hands are shuffled and dealt again.",
    skipped !== null && `${voice.does(skipped, "miss|es")} a turn.`,
    state.before?.stack && state.stack && `That makes ${state.stack}.`,
    event.uno && "UNO!",
  ].filter(Boolean).join(" ");
}

/** @type {(event: FeedEvent, state: State) => number | null} The seat that a Skip passes over. */
export function skippedBy({ seat, card }, { counts, direction }) {
  if (CARDS[card]?.effect !== "skip" || !counts[seat]) return null;
  const following = counts.map((_, step) => (seat + (step + 1) * direction + counts.length) % counts.length);
  return following.find((other) => counts[other] > 0) ?? null;
}

/** @type {Teller} */
function hit({ seat, why, cards }, { edition, draws }, voice) {
  if (draws) {
    const got = draws.cards;
    if (!count(got)) return `${voice.does(seat, "find|s")} no card left to draw.`;
    const what = Array.isArray(got) && got.length === 1 ? aCard(got[0]) : count(got) === 1 ? "a card" : `${count(got)} cards`;
    return `${voice.does(seat, why === "turn" ? "draw|s" : "must draw")} ${what}${why === "uno" ? " as a penalty" : ""}.`;
  }
  const verb = edition.slots ? "load|s the blaster" : "press|es the launcher";
  const deed = why === "turn" ? verb : `must ${verb.replace(/\|\w+/, "")}${why === "uno" ? " as a penalty" : ""}`;
  const shot = count(cards) === 1 ? "1 card comes" : `${count(cards) || "no"} cards come`;
  return `${voice.does(seat, deed)}, and ${shot} out.`;
}

/** @type {Teller} */
function challenge({ seat, target = 0, won, hand }, _, voice) {
  const held = Array.isArray(hand) && hand.length ? ` The hand had ${listed(sortCards(hand).map(aCard))}.` : "";
  return `${voice.does(seat, "challenge|s")} ${voice.name(target)}: it was ${won ? "a bluff!" : "no bluff."}${held}`;
}

/** @type {Teller} */
function gameEnd({ winner, points = [], blocked, out = [] }, { game, rules }, voice) {
  const gain = points[winner] ? ` and ${voice.verb(winner, "score|s")} ${points[winner]}` : "";
  const leavers = out.map((seat) => ` ${voice.does(seat, "reach|es")} ${rules.target} and ${voice.verb(seat, "sit|s")} out.`);
  return `${blocked ? "Play is blocked. " : ""}${voice.does(winner, "win|s")} game ${game}${gain}.${leavers.join("")}`;
}

/** @type {Record<string, Teller>} */
const SENTENCES = {
  play,
  hit,
  challenge,
  game_end: gameEnd,
  score: gameEnd,
  deal: ({ game, dealer, top }, _, voice) =>
    `${voice.does(dealer, "deal|s")} game ${game} and ${voice.verb(dealer, "turn|s")} up ${aCard(top)}.`,
  open: ({ seat, color, target }, _, voice) =>
    `${voice.does(seat, "pick|s")} ${color}${target == null ? "" : ` and ${voice.verb(seat, "aim|s")} at ${voice.name(target)}`}.`,
  pass: ({ seat }, _, voice) => `${voice.does(seat, "keep|s")} the card and ${voice.verb(seat, "pass|es")}.`,
  accept: ({ seat }, { before, edition }, voice) =>
    // At a pile, the draws that follow say it all.
    edition.dispenser === "pile" ? null : `${voice.does(seat, "take|s")} ${before?.stack ? plural(before.stack, "hit") : "the hits"}.`,
  reshuffle: () => "The discards are shuffled back in.",
  uno: ({ seat }, _, voice) => `${voice.does(seat, "call|s")} UNO just in time.`,
  catch: ({ seat, target = 0 }, _, voice) => `${voice.does(seat, "catch|es")} ${voice.name(target)} without an UNO call.`,
  fault: ({ seat, cause = "" }, _, voice) => `${voice.does(seat, FAULTS[cause] ?? "make|s no move")}.`,
  forfeit: ({ seat }, _, voice) => `${voice.does(seat, "forfeit|s")}.`,
  match_end: (_, state, voice) => `${winners(state, voice.me)}.`,
  ruling: (_, state) => `An organizer corrects the result: ${winners(state)}.`,
  pause: () => "The table is paused.",
  resume: () => "Play goes on.",
  time_up: () => "Time is up: this is the last game.",
  stand_in: ({ seat }, _, voice) => `A stand-in plays for ${voice.name(seat)}.`,
  return: ({ seat }, _, voice) => `${voice.does(seat, "come|s")} back.`,
  undo: ({ game }) => (game ? `Game ${game} is taken back.` : "A wrong entry is taken back, with all that followed it."),
  correction: ({ game, points }) => (points ? `Game ${game} is corrected.` : "The table is corrected."),
};

/**
 * The sentence for an event, given the state after it; null if there is nothing to say.
 * @type {(event: FeedEvent, state: State, me?: number | null) => string | null}
 */
export function describe(event, state, me = null) {
  return Object.hasOwn(SENTENCES, event.type) ? SENTENCES[event.type](event, state, new Voice(state.names, me)) : null;
}

/** @type {(state: State) => boolean} The last sentence takes the place of the one before, as draws add up. */
export const retells = ({ draws }) => draws !== null && draws.hits > 1;
