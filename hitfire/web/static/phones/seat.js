// One seat's line to the server: the feed says what happened and brings each turn, and the API the rest.

import { follow } from "../hitfire/feed.js";
import { gettext } from "../hitfire/language.js";
import { initialState, reduce } from "../hitfire/state.js";

// Plain moves change nothing that the feed does not tell.
const PLAIN = new Set(["play", "hit", "open", "pass", "accept", "challenge", "reshuffle", "fault", "prompt"]);
const RETRY_MS = [300, 1000, 2000, 4000];
const PATIENCE_MS = 5000;

const endsTurn = ({ type, why }) => ["play", "open", "pass", "accept", "challenge", "deal"].includes(type) || why === "turn";

export class Seat {
  /** The server's last word on this seat. */
  now;
  /** What the table waits for, with its `deadline`; null while a bot thinks. */
  waiting = null;
  /** The seq that a board must have shown before the open turn makes sense on it. */
  turnSeq = 0;
  /** The table after every event that has come, shown yet or not. */
  head;
  #data;
  #hears;
  #answered = null;
  #asking = null;
  #askAgain = false;

  /** `hears` has `events(list)`, `change()` and `status(word)`. */
  constructor(data, hears) {
    this.#data = data;
    this.#hears = hears;
    this.head = data.events.reduce(reduce, initialState({ ...data, names: data.now.names }));
    this.#adopt(data.now);
  }

  listen() {
    const { match, key } = this.#data;
    follow(`/ws/matches/${match}/?key=${key}`, this.head.seq, (events) => this.#receive(events), {
      onStatus: (status) => {
        this.#hears.status(status);
        if (status === "open") this.refresh();
      },
    });
  }

  /** Makes a move. Gives the reason if it was not made. */
  async move(move) {
    const { body, ok } = await this.#call("moves/", move);
    if (ok) {
      if (!["uno", "catch"].includes(move.do)) this.#answered = move.id;
      this.#dropAnswered();
      this.#receive(body.events);
    } else if (body.state) this.#adopt(body.state);
    return ok ? null : body.detail;
  }

  /** Does one of "return", "ready", "pause", "resume", "resign" and "call-staff". Gives the reason if it failed. */
  async act(action) {
    const { body, ok } = await this.#call(`${action}/`, {});
    if (ok && body.seq < this.now.seq) this.refresh();
    else if (ok) this.#adopt(body);
    this.#hears.change();
    return ok ? null : body.detail;
  }

  /** Asks for the seat's state. One question is out at a time, and news meanwhile adds one more. */
  refresh() {
    this.#askAgain = true;
    this.#asking ??= this.#ask().finally(() => (this.#asking = null));
    return this.#asking;
  }

  async #ask() {
    while (this.#askAgain) {
      this.#askAgain = false;
      const { body, ok, unreached } = await this.#call("");
      // On this seat's turn no later event would prompt another try.
      this.#askAgain ||= Boolean(unreached);
      if (ok) this.#adopt(body);
      this.#hears.change();
    }
  }

  #adopt(now) {
    if (now.seq < this.now?.seq) return;
    if (now.turn?.id !== this.now?.turn?.id) this.turnSeq = now.seq;
    this.now = now;
    this.#dropAnswered();
    if (now.seq >= this.head.seq) this.#wait(now.waiting);
  }

  /** A state that was asked for before a move may come after its answer. */
  #dropAnswered() {
    if (this.now.turn?.id === this.#answered) this.now.turn = null;
  }

  #wait(waiting) {
    const deadline = waiting?.ms == null ? null : performance.now() + waiting.ms;
    this.waiting = waiting && { ...waiting, deadline };
  }

  #receive(events) {
    const fresh = events.filter((event) => event.seq > this.head.seq);
    // A move's answer may overtake the feed, which then brings all of it in order.
    if (fresh[0]?.seq !== this.head.seq + 1) return;
    this.head = fresh.reduce(reduce, this.head);
    const news = fresh.filter((event) => event.seq > this.now.seq);
    const counting = this.waiting?.kind === "hit";
    for (const event of news) {
      if (event.type === "prompt") this.#wait(event);
      else if (endsTurn(event)) this.#wait(null);
    }
    // The answer to a question that is out may be older than this news.
    const unsure = this.#asking || this.now.lapse || this.head.lapsed !== null || counting || this.waiting?.kind === "hit";
    if (news.length && (unsure || !news.every((event) => this.#tellsAll(event)))) this.refresh();
    else for (const event of news) this.#follow(event);
    this.#hears.events(fresh);
    this.#hears.change();
  }

  #tellsAll({ type, seat, legal }) {
    return PLAIN.has(type) && (type !== "prompt" || seat !== this.now.seat || Boolean(legal));
  }

  #follow(event) {
    if (event.type === "prompt" || endsTurn(event)) this.now.turn = null;
    if (event.legal && event.id !== this.#answered) {
      this.now.turn = { id: event.id, legal: event.legal };
      this.turnSeq = event.seq;
    }
    this.now.seq = event.seq;
  }

  /** Every request may be sent twice, so one that gets no answer is sent again. */
  async #call(path, body) {
    const { match, key, csrf } = this.#data;
    const headers = { "Content-Type": "application/json", "X-CSRFToken": csrf };
    const sent = body && { method: "POST", headers, body: JSON.stringify(body) };
    for (const pause of RETRY_MS) {
      try {
        const signal = AbortSignal.timeout?.(PATIENCE_MS);
        const answer = await fetch(`/api/v1/matches/${match}/seat/${path}?key=${key}`, { ...sent, signal });
        if (answer.status < 500) return { ok: answer.ok, body: await answer.json() };
      } catch {
        // The network is away, which the next try finds out afresh.
      }
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
    return { ok: false, unreached: true, body: { detail: gettext("The server could not be reached. Try again.") } };
  }
}
