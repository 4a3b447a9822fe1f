// Puts a bot's log and shark's review beside the moves of a replay. It loads before replay.js, whose
// "step" events it follows.

import { cardWords, colorWords } from "./cards.js";
import { el, pageData } from "./dom.js";
import { gettext, number } from "./language.js";

/** @typedef {{do: string, card?: string, top?: string, color?: string, target?: number}} Move */
/** @typedef {{game: number, move: number, event: number, seat: number}} Where */
/** @typedef {Where & {text: string}} Line */
/** @typedef {Where & {made: Move, shark: Move, chance: number, cost: number}} Difference */
/** @typedef {{choices: number[], differences: Difference[]}} Review */
/** @typedef {{number: number, first: number, last: number}} Game */
/** @typedef {{start: {names: string[]}, steps: {index: number, game: Game}[]}} Timeline */
/** @typedef {{line: Timeline, position: number, log: HTMLElement, seek(position: number): void}} Replay */

const RETRY_MS = 1000;
const LISTED = 3;
// A smaller cost would show as 0.0%.
const LEAST_COST = 0.0005;

/** @type {{url: string, logs: {seat: number, url: string}[], lines: Line[]}} */
const data = pageData("review-data");
const parts = /** @type {HTMLTemplateElement} */ (document.getElementById("review-parts")).content;
/** @type {(selector: string) => HTMLElement} */
const part = (selector) => /** @type {HTMLElement} */ (parts.querySelector(selector));
const [panel, here, status, costliest, button] = ["#review", ".here", ".status", ".costliest", ".compare"].map(part);

/** @type {(share: number) => string} */
const percent = (share) => number(share, { style: "percent", minimumFractionDigits: 1 });

/** @type {Record<string, string>} */
const DEEDS = {
  // Translators: the name of a move, as in "Shark would choose passing."
  hit: gettext("playing no card"),
  pass: gettext("passing"),
  accept: gettext("accepting"),
  challenge: gettext("challenging"),
};

class Notes {
  /** @type {Map<number, Review | null>} By game. It is null while the server is asked. */
  #reviews = new Map();
  /** @type {Game | null} */
  #game = null;
  #comparing = false;

  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    this.names = replay.line.start.names;
    replay.log.closest(".stack")?.prepend(panel);
    button.after(...data.logs.map(({ seat, url }) => el("a", { href: url }, gettext("Whole log of seat %(seat)s", { seat: seat + 1 }))));
    button.onclick = () => {
      this.#comparing = true;
      this.#enter();
      this.follow();
      here.focus({ preventScroll: true });
    };
  }

  follow() {
    const { game } = this.replay.line.steps[this.replay.position];
    if (game !== this.#game) {
      this.#game = game;
      this.#enter();
    }
    /** @type {(note: Where) => boolean} */
    const isHere = (note) => note.game === game.number && this.#stepOf(note) === this.replay.position;
    const lines = data.lines.filter(isHere);
    const difference = this.#reviews.get(game.number)?.differences.find(isHere);
    const at = difference ?? lines[0];
    here.hidden = !data.lines.length && !this.#comparing;
    here.replaceChildren(...[
      at && el("h3", {}, gettext("Game %(game)s, move %(move)s: %(name)s in seat %(seat)s", { game: at.game, move: at.move, name: this.names[at.seat], seat: at.seat + 1 })),
      difference && el("p", {}, this.#verdict(difference)),
      ...lines.map(({ text }) => el("pre", {}, text)),
      !at && data.lines.length > 0 && el("p", { class: "muted" }, gettext("Step to one of your bot’s moves to see what it logged there.")),
    ].filter(Boolean));
  }

  /** @param {Where} note An event that has no step of its own is told with the next. */
  #stepOf({ event }) {
    return this.replay.line.steps.findIndex((step) => step.index >= event);
  }

  /** Marks the list of moves, and sums up the game. */
  #enter() {
    const game = /** @type {Game} */ (this.#game);
    if (this.#comparing && !this.#reviews.has(game.number)) this.#fetch(game);
    const review = this.#reviews.get(game.number);
    const differences = review?.differences ?? [];
    const costly = differences.filter(({ cost }) => cost >= LEAST_COST).sort((a, b) => b.cost - a.cost);
    const list = this.replay.log;
    for (const old of list.querySelectorAll(".cost, samp")) old.remove();
    /** @type {(note: Where, mark: Node) => void} */
    const add = (note, mark) => list.children[this.#stepOf(note) - game.first]?.append(mark);
    for (const each of costly) add(each, el("span", { class: "cost" }, ` −${percent(each.cost)}`));
    for (const line of data.lines) if (line.game === game.number) add(line, el("samp", {}, line.text));

    button.hidden = this.#comparing;
    costliest.replaceChildren(...costly.slice(0, LISTED).map((each) => this.#entry(each)));
    const seats = review?.choices.map((choices, seat) =>
      // Translators: how many of a player's moves differ from shark's.
      gettext("%(name)s %(differences)s of %(choices)s", { name: this.names[seat], choices, differences: differences.filter((each) => each.seat === seat).length }));
    // Translators: shark is the name of the strongest house bot.
    const waiting = this.#comparing ? gettext("Shark is looking through this game…") : "";
    status.textContent = seats ? gettext("Moves unlike shark’s in this game: %(seats)s.", { seats: seats.join(", ") }) : waiting;
  }

  /** @param {Game} game */
  async #fetch(game) {
    this.#reviews.set(game.number, null);
    const failed = gettext("The review did not arrive. Ask again.");
    let trouble = "";
    try {
      const url = new URL(data.url, location.href);
      url.searchParams.set("game", String(game.number));
      const response = await fetch(url);
      if (response.ok) this.#reviews.set(game.number, await response.json());
      else if (response.status === 429) await new Promise((resume) => setTimeout(resume, RETRY_MS));
      else trouble = (await response.json()).detail ?? failed;
    } catch {
      trouble = failed;
    }
    if (!this.#reviews.get(game.number)) this.#reviews.delete(game.number);
    if (game !== this.#game) return;
    this.#comparing = !trouble;
    this.#enter();
    this.follow();
    if (trouble) status.textContent = trouble;
  }

  /** @param {Difference} difference */
  #entry(difference) {
    const { seat, made, shark, cost } = difference;
    const words = gettext("%(name)s: %(made)s, not %(shark)s", { name: this.names[seat], made: this.#words(made), shark: this.#words(shark) });
    const link = el("button", { type: "button" }, el("span", {}, words), el("span", { class: "cost" }, `−${percent(cost)}`));
    link.onclick = () => this.replay.seek(this.#stepOf(difference));
    return el("li", {}, link);
  }

  /** @param {Difference} difference */
  #verdict({ made, shark, chance, cost }) {
    const moves = { made: this.#words(made), shark: this.#words(shark) };
    if (cost < LEAST_COST) return gettext("Shark would choose %(shark)s, but finds %(made)s about as good.", moves);
    const chances = { before: percent(chance), after: percent(chance - cost) };
    return gettext("Shark would choose %(shark)s. By its estimate, %(made)s lowers the chance to win from %(before)s to %(after)s.", { ...moves, ...chances });
  }

  /** @param {Move} move */
  #words({ do: kind, card, top, color, target }) {
    const [first, ...rest] = [
      card ? cardWords(card) : DEEDS[kind],
      top && top !== card && gettext("%(card)s on top", { card: cardWords(top) }),
      color && colorWords(color),
      // Translators: the player at whom a card is aimed.
      target != null && gettext("at %(name)s", { name: this.names[target] }),
    ].filter(Boolean);
    return rest.length ? `${first} (${rest.join(", ")})` : String(first);
  }
}

/** @type {Notes | undefined} */
let notes;
document.addEventListener("step", (event) => {
  notes ??= new Notes(/** @type {CustomEvent<Replay>} */ (event).detail);
  notes.follow();
});
