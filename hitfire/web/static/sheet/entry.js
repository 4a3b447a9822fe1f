// The form for one game's hands. Its draft outlives a reload.

import { card } from "../hitfire/cards.js";
import { el } from "../hitfire/dom.js";
import { gettext, ngettext } from "../hitfire/language.js";
import { shortNames } from "../hitfire/names.js";
import { cardKeys, digitKeys } from "./keys.js";
import { read, write } from "./storage.js";

const part = (id) => document.getElementById(id);
// Stands in a sentence where `around` then puts an element.
const SLOT = "\u0000";
const around = (sentence, element) => sentence.split(SLOT).flatMap((words, at) => (at ? [element, words] : words));
const textOf = (hand) => (Array.isArray(hand) ? hand.join(" ") : String(hand || ""));

export class EntryForm {
  #mode = read("mode") ?? "cards";
  #complaint = null;
  #keypad = "";
  // A total that was there before is replaced by the first digit, as a selected text is.
  #selected = true;

  /** `onSave(draft, game)` gets what the API takes, and `onToggle` hears it open and close. */
  constructor(match, onSave, onToggle) {
    Object.assign(this, { name: `draft.${match}`, onSave, onToggle });
    this.draft = read(this.name);
    part("cancel").onclick = () => this.close();
    part("next").onclick = () => this.#next();
    part("keys").onclick = ({ target }) => this.#press(target.closest("[data-key]")?.dataset.key);
    part("modes").onclick = ({ target }) => this.#choose(target.dataset.mode);
    part("typed").oninput = ({ target }) => this.#write(target.value);
    part("in-time").onchange = ({ target }) => this.revise({ inTime: target.checked });
    part("typed").addEventListener("keydown", ({ key, isComposing }) => key === "Enter" && !isComposing && this.#next());
  }

  /**
   * `seats` are those who may have played the game. Of `purpose`, a correction has the game's
   * `version` and `edition`, a game before a forfeit `adds`, and a refused entry's id is in `amends`.
   */
  open({ number, winner, seats, hands = [] }, purpose = {}) {
    const isZero = (seat) => hands[seat] === 0 && this.box.hasZeros && seat !== winner && !this.gone.includes(seat);
    const texts = this.names.map((_, seat) => (isZero(seat) ? "0" : textOf(hands[seat])));
    this.draft = { number, winner, seats, texts, ...purpose };
    this.#goTo(this.#holders.find((seat) => this.#owes(seat)) ?? this.#holders[0]);
    this.onToggle();
    part("entry").scrollIntoView({ block: "nearest" });
    this.#focus();
  }

  revise(fields) {
    write(this.name, Object.assign(this.draft, fields));
  }

  close() {
    this.draft = null;
    write(this.name, null);
    this.onToggle();
  }

  complain(seat, reason, mayInsist = false) {
    this.#goTo(this.#holders.includes(seat) ? seat : this.draft.active, { reason, mayInsist });
  }

  /** `gone` are the seats that have forfeited: their hands may stay empty. */
  draw(names = this.names, box = this.box, gone = this.gone) {
    Object.assign(this, { names, box, gone, short: shortNames(names) });
    part("entry").hidden = !this.draft;
    if (!this.draft) return;
    const { number, winner, texts, active, version, adds, inTime } = this.draft;
    part("in-time").checked = Boolean(inTime);
    // Translators: winner is a list from which to choose a name.
    const title = version ? gettext("Correct game %(number)s: %(winner)s went out", { number, winner: SLOT }) : gettext("Game %(number)s: %(winner)s went out", { number, winner: SLOT });
    part("entry-title").replaceChildren(...around(title, this.#winnerChoice(winner)));
    part("holders").replaceChildren(...this.#holders.map((seat) => this.#holder(seat)));
    this.#drawHand(this.short[active], texts[active]);
    this.#drawKeys();
    const following = this.#following;
    part("next").textContent = following !== undefined ? gettext("Next hand") : version || adds ? gettext("Preview") : gettext("Save game");
  }

  get #holders() {
    return this.draft.seats.filter((seat) => seat !== this.draft.winner);
  }

  /** The next hand that is still empty. */
  get #following() {
    return this.#holders.find((seat) => seat > this.draft.active && this.#owes(seat) && !this.draft.texts[seat].trim());
  }

  #owes(seat) {
    return this.draft.adds || !this.gone.includes(seat) || Boolean(this.draft.texts[seat].trim());
  }

  #winnerChoice(winner) {
    const options = this.draft.seats.map((seat) => el("option", { value: seat, selected: seat === winner }, this.names[seat]));
    const choice = el("select", { "aria-label": gettext("Who went out") }, options);
    choice.onchange = () => {
      this.draft.winner = Number(choice.value);
      this.#goTo(winner);
    };
    return choice;
  }

  #holder(seat) {
    const text = this.draft.texts[seat];
    const points = this.box.worth(this.box.read(text).hand) || (text.trim() && this.box.hasZeros ? "0" : "–");
    const button = el("button", { "aria-pressed": String(seat === this.draft.active), title: this.names[seat] }, el("span", {}, this.short[seat]), " ", el("strong", {}, points));
    button.onclick = () => {
      this.#goTo(seat);
      this.#focus();
    };
    return button;
  }

  #drawHand(name, text) {
    const { hand } = this.box.read(text);
    const typed = part("typed");
    typed.hidden = this.#mode !== "typed";
    typed.setAttribute("aria-label", gettext("The hand of %(name)s", { name: this.names[this.draft.active] }));
    typed.setAttribute("aria-invalid", String(Boolean(this.#complaint)));
    if (typed.value !== text) typed.value = text;
    const hint = {
      cards: gettext("Tap the cards that %(name)s holds", { name }),
      typed: gettext("Type the cards that %(name)s holds", { name }),
      total: gettext("Enter the points that %(name)s holds", { name }),
    };
    // A sum that is too long loses its start, not the end that is being typed.
    const sum = text.includes("+") ? [el("span", { class: "sum" }, el("bdi", { dir: "ltr" }, `${text} =`))] : [];
    const points = ngettext("%(count)s point", "%(count)s points", Number(hand), { count: SLOT });
    const total = el("strong", {}, around(points, this.#selected ? el("mark", {}, `${hand}`) : `${hand}`));
    const shown = Array.isArray(hand) ? hand.map(card) : [...sum, total];
    part("hand").replaceChildren(...(shown.length ? shown : [el("span", { class: "muted" }, hint[this.#mode])]));
    const insist = el("button", { class: "danger small" }, gettext("Save it anyway"));
    insist.onclick = () => this.#save(true);
    part("hand-error").replaceChildren(...(this.#complaint ? [el("p", {}, this.#complaint.reason)] : []), ...(this.#complaint?.mayInsist ? [insist] : []));
  }

  #drawKeys() {
    for (const button of part("modes").children) button.setAttribute("aria-pressed", String(button.dataset.mode === this.#mode));
    const keypad = `${this.#mode} ${this.box.edition}`;
    if (keypad === this.#keypad) return;
    this.#keypad = keypad;
    part("keys").replaceChildren(...{ cards: [cardKeys(this.box.deck)], total: [digitKeys()], typed: [] }[this.#mode]);
  }

  #choose(mode) {
    if (!mode) return;
    write("mode", (this.#mode = mode));
    this.draw();
    this.#focus();
  }

  #focus() {
    if (this.#mode !== "typed") return;
    part("typed").focus();
    if (this.#selected && /^\d+$/.test(part("typed").value)) part("typed").select();
  }

  #press(key) {
    if (!key) return;
    const text = this.draft.texts[this.draft.active].trim();
    const { hand } = this.box.read(text);
    const [cards, sum] = Array.isArray(hand) ? [hand, ""] : [[], text];
    if (key === "erase") this.#write(sum ? sum.slice(0, -1) : textOf(cards.slice(0, -1)));
    else if (key === "+") this.#write(sum ? sum.replace(/\+?$/, "+") : text && `${this.box.worth(cards)}+`);
    else if (!/^\d$/.test(key)) this.#write(textOf([...cards, key]));
    else if (this.#selected && !sum.endsWith("+")) this.#write(key);
    else if (!/\d{4}$/.test(sum)) this.#write(sum + key);
  }

  #write(text) {
    this.draft.texts[this.draft.active] = text;
    this.#goTo(this.draft.active, null, false);
  }

  #goTo(seat, complaint = null, selected = true) {
    this.draft.active = seat;
    this.#selected = selected;
    this.#complaint = complaint;
    write(this.name, this.draft);
    this.draw();
  }

  #next() {
    const { error } = this.box.read(this.draft.texts[this.draft.active]);
    if (error) this.complain(this.draft.active, error);
    else if (this.#following !== undefined) this.#goTo(this.#following);
    else return this.#save(false);
    this.#focus();
  }

  #save(insist) {
    const { number, winner, texts } = this.draft;
    const readings = texts.map((text, seat) => this.box.read(this.#holders.includes(seat) ? text : ""));
    const wrong = readings.findIndex(({ error }) => error);
    if (wrong >= 0) return this.complain(wrong, readings[wrong].error);
    const hands = readings.map(({ hand }) => hand);
    const doubt = this.box.doubt(hands, this.#holders.filter((seat) => this.#owes(seat)));
    if (doubt && !insist) return this.complain(doubt.seat, [doubt.reason, gettext("If you save it anyway, the log will say so.")].join(" "), true);
    this.onSave(this.draft, { number, winner, hands, insist });
  }
}
