// A whole match with open hands, to step through. The replay page and a saved file both run this.

import { Board } from "./board.js";
import { chanceChart, percent, raceChart } from "./charts.js";
import { el, pageData, svg } from "./dom.js";
import { gettext, pgettext } from "./language.js";
import { linkTo, positionOf, timeline } from "./timeline.js";

const PLAY_MS = 800;
const SUMMARY_MS = 2500;
// Scrubbing settles before the address changes or the server is asked: both limit how often.
const SETTLE_MS = 200;
const RETRY_MS = 2000;
// Each button's name and icon.
const BUTTONS = {
  previousGame: [gettext("Previous game"), "M5 5h2.5v14H5zM19 5v14L8 12z"],
  previousMove: [gettext("Previous move"), "M15 4l2 2-6 6 6 6-2 2-8-8z"],
  play: [pgettext("replay", "Play"), "M7 4l13 8-13 8z"],
  pause: [gettext("Pause"), "M6 5h4v14H6zM14 5h4v14h-4z"],
  nextMove: [gettext("Next move"), "M9 4L7 6l6 6-6 6 2 2 8-8z"],
  nextGame: [gettext("Next game"), "M19 5h-2.5v14H19zM5 5v14l11-7z"],
};

function label(button, key) {
  const [name, icon] = BUTTONS[key];
  button.title = name;
  button.setAttribute("aria-label", name);
  button.replaceChildren(svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: icon })));
  return button;
}

const panel = (title, ...content) => el("section", { class: "panel" }, el("h2", {}, title), ...content);

class Replay {
  position = 0;
  // A game's chances, once the server has sent them.
  #samples = new Map();
  #chances = null;
  #game = null;
  #playing = null;
  #settling = null;

  constructor(root, line, chancesUrl) {
    Object.assign(this, { line, chancesUrl });
    const { rules, names, edition } = line.start;
    const { target } = rules;
    const realCards = !line.steps.some((step) => step.event.type === "deal");
    const table = el("div");
    this.board = new Board(table, { rules, names, edition, openHands: true, realCards });
    this.log = el("ol", { class: "log", tabindex: 0, "aria-label": gettext("Moves") });
    this.log.addEventListener("click", ({ target: { dataset } }) => dataset.step && this.seek(+dataset.step));
    this.caption = el("p", { class: "caption", "aria-live": "polite" });
    this.chanceBox = el("div", { class: "chances" });
    this.scored = line.steps.at(-1).state.games;
    this.race = this.scored.length && raceChart({
      names,
      games: this.scored,
      target,
      onPick: (share) => this.#seekScored(Math.round(share * this.scored.length)),
    });
    root.replaceChildren(el("div", { class: "split" },
      el("div", { class: "stack tight" }, table, this.#controls()),
      el("div", { class: "stack" },
        chancesUrl && panel(gettext("Chance to win this game"), this.chanceBox),
        this.race && panel(rules.scoring === "winner" ? gettext("The race to %(target)s", { target }) : gettext("Staying under %(target)s", { target }), this.race.element) || null,
        panel(gettext("Moves"), this.log))));
    addEventListener("hashchange", () => location.hash.includes("game=") && this.seek(positionOf(line, location.hash)));
    document.addEventListener("keydown", (event) => this.#key(event));
    this.#go(positionOf(line, location.hash));
  }

  /** Goes where the viewer asks, and stops playing by itself. */
  seek(position) {
    this.#pause();
    this.#go(position);
  }

  #controls() {
    const button = (key, action) => Object.assign(label(el("button", { type: "button" }), key), { onclick: action });
    const { games } = this.line;
    this.picker = el("select", { "aria-label": gettext("Game"), hidden: games.length < 2 },
      games.map((game) => el("option", { value: game.first }, gettext("Game %(game)s", { game: game.number }))));
    this.picker.onchange = () => this.seek(+this.picker.value);
    this.slider = el("input", { type: "range", min: 0, "aria-label": pgettext("noun", "Move") });
    this.slider.oninput = () => this.seek(this.#game.first + this.slider.valueAsNumber);
    this.toggle = button("play", () => this.#playOrPause());
    this.toggle.className = "primary";
    this.link = el("a", { class: "small nowrap", title: gettext("A link to this move") });
    return el("div", { class: "panel scrubber" }, this.caption,
      el("div", { class: "row" }, this.picker, this.slider, this.link),
      el("div", { class: "buttons" },
        button("previousGame", () => this.#seekGame(-1)),
        button("previousMove", () => this.seek(this.position - 1)),
        this.toggle,
        button("nextMove", () => this.seek(this.position + 1)),
        button("nextGame", () => this.#seekGame(1))));
  }

  #key(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target.matches("select, textarea, input:not([type=range])")) return;
    const step = (by) => (event.shiftKey ? this.#seekGame(by) : this.seek(this.position + by));
    const action = {
      ArrowLeft: () => step(-1),
      ArrowRight: () => step(1),
      Home: () => this.seek(this.#game.first),
      End: () => this.seek(this.#game.last),
      " ": !event.target.matches("button, summary") && (() => this.#playOrPause()),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  #seekGame(by) {
    const { number, first, last } = this.#game;
    if (by < 0 && this.position > first) return this.seek(first);
    this.seek(this.line.games[number - 1 + by]?.first ?? (by < 0 ? first : last));
  }

  #seekScored(games) {
    this.seek(this.line.steps.findIndex((step) => step.state.games.length >= games));
  }

  #pause() {
    clearTimeout(this.#playing);
    this.#playing = null;
    label(this.toggle, "play");
  }

  #playOrPause() {
    if (this.#playing) return this.#pause();
    const { steps } = this.line;
    const advance = () => {
      this.#go((this.position + 1) % steps.length);
      if (this.position === steps.length - 1) return this.#pause();
      this.#playing = setTimeout(advance, steps[this.position].state.summary ? SUMMARY_MS : PLAY_MS);
    };
    label(this.toggle, "pause");
    advance();
  }

  #go(asked) {
    const position = Math.max(0, Math.min(this.line.steps.length - 1, asked));
    const { state, event, text, game } = this.line.steps[position];
    this.board.show(state, position === this.position + 1 ? event : null);
    const moved = position !== this.position;
    this.position = position;
    if (game !== this.#game) this.#enter(game);
    const [move, moves] = [position - game.first, game.last - game.first];
    this.caption.textContent = text;
    this.slider.value = move;
    this.slider.setAttribute("aria-valuetext", gettext("Step %(step)s of %(steps)s", { step: move, steps: moves }));
    this.link.href = linkTo(this.line, position);
    this.link.textContent = gettext("Step %(step)s/%(steps)s", { step: move, steps: moves });
    this.log.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const line = this.log.children[move];
    line.setAttribute("aria-current", "step");
    // review.js adds its notes, before the list is scrolled to where they have left this line.
    document.dispatchEvent(new CustomEvent("step", { detail: this }));
    this.log.scrollTop = line.offsetTop - this.log.clientHeight / 2;
    if (this.race) this.race.mark(state.games.length / this.scored.length, state.totals);
    this.#markChances();
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => {
      if (moved) history.replaceState(null, "", this.link.hash);
      if (this.chancesUrl && !this.#samples.has(game)) this.#fetchChances(game);
    }, SETTLE_MS);
  }

  #enter(game) {
    this.#game = game;
    this.picker.value = game.first;
    this.slider.max = game.last - game.first;
    this.log.replaceChildren(...this.line.steps.slice(game.first, game.last + 1).map(({ event, text }, move) =>
      el("li", { "data-step": game.first + move, "data-type": event.type, "data-color": event.card?.split("-")[0] }, text)));
    this.#drawChances();
  }

  async #fetchChances(game) {
    this.#samples.set(game, null);
    try {
      const url = new URL(this.chancesUrl, location.href);
      url.searchParams.set("game", game.number);
      const response = await fetch(url);
      if (response.status === 429) return setTimeout(() => this.#askAgain(game), RETRY_MS);
      if (!response.ok) throw new Error(response.statusText);
      const steps = this.line.steps.slice(game.first, game.last + 1);
      const share = (index) => (steps.filter((step) => step.index <= index).length - 1) / (steps.length - 1);
      this.#samples.set(game, (await response.json()).positions.map(({ event, chances }) => [share(event), chances]));
      if (game === this.#game) this.#drawChances();
    } catch {
      this.#samples.delete(game);
      if (game === this.#game) this.#drawChances(gettext("The chances did not arrive. Go to another move to try again."));
    }
  }

  #askAgain(game) {
    this.#samples.delete(game);
    if (game === this.#game) this.#fetchChances(game);
  }

  #drawChances(waiting = gettext("Working out the chances…")) {
    const { first, last } = this.#game;
    const samples = this.#samples.get(this.#game);
    this.#chances = samples?.length && chanceChart({
      names: this.line.start.names,
      samples: [...samples, [1, samples.at(-1)[1]]],
      onPick: (share) => this.seek(first + Math.round(share * (last - first))),
    });
    const excuse = samples ? gettext("The chances cannot be worked out for this game.") : waiting;
    this.chanceBox.replaceChildren(this.#chances?.element ?? el("p", { class: "muted small" }, excuse));
    this.#markChances();
  }

  #markChances() {
    if (!this.#chances) return;
    const { first, last } = this.#game;
    const share = (this.position - first) / (last - first);
    const samples = this.#samples.get(this.#game);
    const [, chances] = samples.findLast(([at]) => at <= share) ?? samples[0];
    this.#chances.mark(share, chances.map(percent));
  }
}

const data = pageData("replay-data");
const root = document.getElementById("replay");
const line = timeline(data);
if (line.steps.length) new Replay(root, line, data.chancesUrl);
else root.replaceChildren(el("p", { class: "notice" }, gettext("Nothing was played in this match.")));
