// Draws a table from events: for a spectator, a player, a replay or a projector. See board.css.

import { card, colorWords, learn, sortCards, suit } from "./cards.js";
import { el, svg, write } from "./dom.js";
import { gettext, ngettext, pgettext } from "./language.js";
import { confetti, land, press, shoot, shout } from "./motion.js";
import { count, initialState, reduce, sitsOut } from "./state.js";
import { summaryOf } from "./summary.js";
import { describe, retells, skippedBy } from "./words.js";

// More waiting events than this are history, and are skipped rather than played out.
const BACKLOG = 30;
const LOG_LINES = 60;
const MOST_BACKS = 12;
const STEP_MS = { deal: 600, open: 380, play: 380, hit: 380, catch: 500, uno: 300, pass: 250, challenge: 900 };
const NEXT_DRAW_MS = 160;
// How many seats go on each of the two sides, by the number of players; the rest go at the top.
const PER_SIDE = [0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 3];
const TAGS = {
  // Translators: short labels on a seat, for a player of any gender.
  forfeited: gettext("forfeited"),
  "sits out": gettext("sits out"),
  caught: gettext("caught"),
  "stand-in": gettext("stand-in"),
};

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function arrow() {
  const path = svg("path", { d: "M20 12a8 8 0 1 1-3-6.2M18 1.5V7h-5.5" });
  return svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, path);
}

export class Board {
  #options;
  #parts;
  #seats;
  #queue = [];
  #playing = null;
  #clock = null;

  /**
   * Options: `rules`, `edition` and `names`; `bottom`, the seat nearest the viewer; `openHands`, to
   * show the cards that events reveal; `realCards`, for a table that reports only scores; `log`, a list to
   * write sentences into; `summaryMs`, the least time that a summary stays; `onShow(state, event)`.
   * For a player: `me`, the seat that is called "you", and `held(name)`, their card on the page.
   */
  constructor(element, options) {
    this.element = element;
    this.#options = { bottom: 0, me: null, held() {}, summaryMs: 2500, onShow() {}, ...options };
    this.#build();
    learn(options.edition);
    this.state = initialState(options);
    this.#draw();
  }

  seat(number) {
    return this.#seats[number].box;
  }

  /** Plays events out one by one. Resolves once they are all shown. */
  push(events) {
    this.#queue = this.#queue.concat(events);
    // Starting a moment later keeps #playing set even when there is nothing to wait for.
    this.#playing ??= Promise.resolve().then(() => this.#play());
    return this.#playing;
  }

  /** Shows the table after events that are history, without playing them out. */
  jump(events) {
    this.show(this.#advance([...this.#queue.splice(0), ...events]));
  }

  /** Draws a state at once; with the `event` that led to it, that event is animated. */
  show(state, event = null) {
    const before = this.state;
    this.state = state;
    this.#draw();
    if (event) this.#animate(event, before);
    this.#options.onShow(state, event);
  }

  /** Runs a countdown on a seat. A null seat takes it away. */
  setClock(seat, msLeft, msTotal = msLeft) {
    clearInterval(this.#clock);
    this.#seats.forEach(({ clock }, number) => clock.toggleAttribute("hidden", number !== seat || msLeft == null));
    if (seat == null || msLeft == null) return;
    const { clock } = this.#seats[seat];
    const deadline = Date.now() + msLeft;
    const tick = () => {
      const left = Math.max(0, deadline - Date.now());
      const seconds = Math.ceil(left / 1000);
      write(clock, String(seconds));
      clock.style.setProperty("--left", Math.min(1, seconds / Math.ceil(msTotal / 1000)));
      clock.classList.toggle("low", left < 5000);
      if (!left) clearInterval(this.#clock);
    };
    this.#clock = setInterval(tick, 200);
    tick();
  }

  async #play() {
    try {
      while (this.#queue.length) {
        if (this.#queue.length > BACKLOG || document.hidden) {
          this.jump([]);
          continue;
        }
        const event = this.#queue.shift();
        this.show(this.#advance([event]), event);
        const dealsNext = event.type === "game_end" && this.#queue[0]?.type !== "match_end";
        const pause = dealsNext ? this.#options.summaryMs : this.state.draws && event.why !== "turn" ? NEXT_DRAW_MS : STEP_MS[event.type];
        // A board that has fallen behind hurries.
        if (pause) await sleep(this.#queue.length > 6 ? pause / 3 : pause);
      }
    } finally {
      this.#playing = null;
    }
  }

  #advance(events) {
    const { log, me } = this.#options;
    let { state } = this;
    for (const [index, event] of events.entries()) {
      state = reduce(state, event);
      const text = log && events.length - index <= LOG_LINES && describe(event, state, me);
      if (text && retells(state) && log.firstChild?.dataset.type === "hit") log.firstChild.remove();
      if (text) log.prepend(el("li", { "data-type": event.type, "data-color": event.card?.split("-")[0] }, text));
    }
    while (log?.children.length > LOG_LINES) log.lastChild.remove();
    return state;
  }

  #build() {
    const { names, bottom, openHands } = this.#options;
    this.#seats = names.map((name, number) => {
      const parts = {
        name: el("span", { class: "name", title: name }, name),
        total: el("span", { class: "total" }),
        fan: el("div", { class: "fan" }),
        count: el("span", { class: "count" }),
        tag: el("span", { class: "tag" }),
        race: el("span", { class: "race" }),
        clock: el("span", { class: "clock", role: "timer", hidden: true }),
      };
      const box = el("div", { class: "seat", role: "group", "aria-label": name, "data-seat": number });
      box.append(...Object.values(parts));
      return { ...parts, box };
    });
    const ring = names.map((_, step) => this.seat((bottom + step) % names.length));
    const side = PER_SIDE[names.length];
    const parts = (this.#parts = {
      status: el("p", { class: "status" }),
      pile: el("div", { class: "pile" }),
      color: el("span", { class: "current" }),
      direction: el("span", { class: "direction", role: "img" }, arrow()),
      dispenser: el("div", { class: "dispenser", role: "img" }),
      stack: el("span", { class: "owed" }),
      cover: el("div", { class: "cover" }),
    });
    parts.table = el("div", { class: "seats" },
      el("div", { class: "south" }, ring[0]),
      el("div", { class: "west" }, ring.slice(1, 1 + side)),
      el("div", { class: "north" }, ring.slice(1 + side, ring.length - side)),
      el("div", { class: "east" }, ring.slice(ring.length - side)),
      el("div", { class: "middle" }, parts.dispenser, parts.pile, parts.direction, parts.color, parts.stack));
    parts.felt = el("div", { class: "felt" }, parts.status, parts.table, parts.cover);
    this.element.classList.add("board");
    this.element.classList.toggle("open-hands", Boolean(openHands));
    this.element.dataset.players = names.length;
    this.element.replaceChildren(parts.felt);
  }

  #draw() {
    const { state } = this;
    const { status, table, cover, felt } = this.#parts;
    const covered = Boolean(state.summary || state.over || (this.#options.realCards && !state.top));
    status.textContent = statusOf(state);
    felt.dataset.color = (!covered && state.color) || "none";
    table.inert = covered;
    cover.hidden = !covered;
    cover.replaceChildren(...(covered ? [summaryOf(state, this.#options.me)] : []));
    this.#seats.forEach((_, number) => this.#drawSeat(number));
    this.#drawMiddle();
  }

  #drawSeat(number) {
    const { state } = this;
    const seat = this.#seats[number];
    const cards = state.counts[number];
    const hand = this.#options.openHands && state.hands[number];
    const shown = hand ? sortCards(hand) : Array(Math.max(0, Math.min(cards, MOST_BACKS))).fill("back");
    if (seat.shown !== shown.join()) seat.fan.replaceChildren(...shown.map(card));
    seat.shown = shown.join();
    seat.fan.setAttribute("aria-hidden", !hand);
    seat.box.setAttribute("aria-current", (state.owed?.seat ?? state.turn) === number);
    seat.box.classList.toggle("out", state.out.includes(number) || sitsOut(state, number));
    // Translators: it follows the number of cards in a hand.
    seat.count.replaceChildren(String(cards), el("small", {}, " ", ngettext("card", "cards", cards)));
    // Translators: short for "points", after a number.
    seat.total.replaceChildren(String(state.totals[number]), el("small", {}, " ", gettext("pts")));
    // A single game has no points until it is over.
    seat.total.hidden = seat.race.hidden = state.rules.max_games === 1;
    seat.race.style.setProperty("--share", Math.min(1, state.totals[number] / state.rules.target));
    seat.tag.dataset.tag = tagOf(state, number);
    seat.tag.textContent = TAGS[seat.tag.dataset.tag] ?? seat.tag.dataset.tag;
  }

  #drawMiddle() {
    const { top, color, direction, stack, edition } = this.state;
    const parts = this.#parts;
    if (parts.pile.dataset.top !== (top ?? "back")) this.#cover(top ?? "back");
    parts.color.replaceChildren(...(color ? [suit(color), colorWords(color)] : [top ? gettext("no colour yet") : gettext("not dealt")]));
    parts.direction.classList.toggle("reversed", direction < 0);
    parts.direction.setAttribute("aria-label", direction < 0 ? gettext("anticlockwise") : gettext("clockwise"));
    parts.stack.hidden = !stack;
    write(parts.stack, edition.dispenser === "pile" ? gettext("+%(cards)s to draw", { cards: stack }) : ngettext("%(count)s hit owed", "%(count)s hits owed", stack));
    if (edition.dispenser === "pile") this.#drawStock();
    else this.#drawMachine();
  }

  #drawStock() {
    const { dispenser } = this.#parts;
    if (dispenser.firstChild) return;
    dispenser.classList.add("stock");
    dispenser.setAttribute("aria-label", gettext("The pile to draw from"));
    dispenser.append(card("back"));
  }

  #drawMachine() {
    const { slots, presses } = this.state;
    const parts = this.#parts;
    const pips = slots ?? [0, 1, 2].map((index) => index < presses);
    const label = slots
      ? gettext("Blaster: %(full)s of %(slots)s slots full", { full: slots.filter(Boolean).length, slots: slots.length })
      : ngettext("Launcher: %(count)s empty hit since the last shot", "Launcher: %(count)s empty hits since the last shot", presses);
    parts.dispenser.classList.toggle("blaster", Boolean(slots));
    parts.dispenser.setAttribute("aria-label", label);
    parts.dispenser.title = label;
    parts.dispenser.replaceChildren(...pips.map((full) => el("span", { class: full && "full" })));
  }

  /** Puts a card on the pile, and keeps the one under it to be seen while the new one flies. */
  #cover(name) {
    const { pile } = this.#parts;
    pile.dataset.top = name;
    while (pile.children.length > 1) pile.firstChild.remove();
    pile.firstChild?.setAttribute("aria-hidden", "true");
    pile.append(card(name));
  }

  #animate(event, before) {
    const { felt, pile, dispenser } = this.#parts;
    const seat = this.#seats[event.seat]?.box;
    if (event.type === "play") {
      if (before.top === this.state.top) this.#cover(before.top);
      land(pile.lastChild, (event.seat === this.#options.me && this.#options.held(event.card)) || seat);
      if (event.hands) this.#moveHands(event);
      const skipped = skippedBy(event, this.state);
      if (skipped !== null) shout(this.seat(skipped), gettext("Skipped"));
      if (event.uno) shout(seat, gettext("UNO!"));
      if (before.direction !== this.state.direction) press(this.#parts.direction, 2.2);
      if (this.state.stack) press(this.#parts.stack, 1.4);
    } else if (event.type === "pass" || event.type === "uno") {
      shout(seat, event.type === "pass" ? pgettext("a player's shout", "Pass") : gettext("UNO!"));
    } else if (event.type === "challenge") {
      shout(seat, gettext("Challenge!"));
      shout(this.seat(event.target), event.won ? gettext("A bluff!") : gettext("No bluff"));
    } else if (event.type === "hit") {
      press(dispenser);
      shoot(felt, dispenser, seat, count(event.cards));
      const got = count((this.state.draws ?? event).cards);
      shout(seat, got ? `+${got}` : gettext("No cards"));
    } else if (event.type === "catch") {
      shout(this.seat(event.target), gettext("Caught!"));
    } else if (event.type === "match_end") {
      if (this.state.places?.[this.#options.me] === 1) confetti(felt);
    } else if (event.type === "deal") {
      this.#seats.forEach(({ box }) => shoot(felt, pile, box, 2));
    }
  }

  #moveHands({ seat, target, card: name }) {
    const { felt, pile } = this.#parts;
    const { counts, direction, edition } = this.state;
    const seats = target == null ? [...counts.keys()].filter((one) => counts[one]) : [seat, target];
    seats.forEach((one, at) => {
      const from = edition.cards[name]?.effect === "shuffle" ? pile : this.seat(seats.at((at - direction) % seats.length));
      shoot(felt, from, this.seat(one), 3);
    });
  }
}

function goalOf({ scoring, target }) {
  if (scoring === "tally") return gettext("lowest wins at %(target)s", { target });
  return scoring === "elimination" ? gettext("out at %(target)s", { target }) : gettext("first to %(target)s", { target });
}

function statusOf({ game, rules, over, paused, timeUp, games }) {
  if (over) return ngettext("Match over · %(count)s game", "Match over · %(count)s games", games.length);
  const most = rules.max_games;
  if (most === 1) return paused ? gettext("Paused · one game") : gettext("One game");
  const number = most ? gettext("Game %(game)s of %(most)s", { game, most }) : gettext("Game %(game)s", { game });
  return [paused && gettext("Paused"), game && number, timeUp ? gettext("last game") : goalOf(rules)].filter(Boolean).join(" · ");
}

function tagOf(state, seat) {
  const { out, counts, lapsed, caught, standIn } = state;
  if (out.includes(seat)) return "forfeited";
  if (sitsOut(state, seat)) return "sits out";
  if (counts[seat] === 1 && lapsed !== seat) return caught === seat ? "caught" : "UNO";
  return standIn.includes(seat) ? "stand-in" : "";
}
