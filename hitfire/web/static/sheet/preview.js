// Shows what an undo or a correction would do, and makes it once that is confirmed.

import { el } from "../hitfire/dom.js";
import { gettext, ngettext, number } from "../hitfire/language.js";
import { postOnce, request } from "./request.js";

const MOST_ROWS = 12;
const dialog = document.getElementById("preview");
const TITLES = {
  undo: gettext("Undo this game?"),
  correct: gettext("Make this correction?"),
  add: gettext("Count this game?"),
  return: gettext("Take back the forfeit?"),
};
const BUTTONS = {
  undo: gettext("Undo the game"),
  correct: gettext("Correct the game"),
  add: gettext("Count the game"),
  return: gettext("Take it back"),
};

const round = (score) => number(Math.round(score * 100) / 100);
const arrow = (before, after) => (before === after ? [after] : [el("s", { class: "muted" }, before), " → ", el("mark", {}, el("strong", {}, after))]);
const bullets = (lines) => el("ul", {}, lines.map((line) => el("li", {}, line)));

function shifts(caption, scoreName, rows) {
  const line = ({ name, old_place, place, old_score, score }) => el("tr", {},
    el("th", { scope: "row" }, name),
    el("td", { class: "num" }, arrow(round(old_score), round(score))),
    el("td", { class: "num" }, arrow(old_place ?? "–", place ?? "–")));
  const table = (some) => el("table", {},
    el("thead", {}, el("tr", {}, el("th", {}, caption), el("th", { class: "num" }, scoreName), el("th", { class: "num" }, gettext("Place")))),
    el("tbody", {}, some.map(line)));
  const more = rows.slice(MOST_ROWS);
  return el("div", {}, table(rows.slice(0, MOST_ROWS)), more.length > 0 && el("details", {}, el("summary", {}, ngettext("%(count)s more player moves", "%(count)s more players move", more.length)), table(more)));
}

function hands(game, rows) {
  return el("table", {},
    el("thead", {}, el("tr", {}, el("th", {}, gettext("In game %(number)s", { number: game })), el("th", { class: "num" }, gettext("Left in hand")))),
    el("tbody", {}, rows.map(({ name, before, after }) => el("tr", {}, el("th", { scope: "row" }, name), el("td", { class: "num" }, arrow(before, after))))));
}

function option(type, checked, text, onChoice) {
  const input = el("input", { type, checked, name: type });
  input.onchange = () => onChoice(input.checked);
  return el("label", {}, input, text);
}

function laterRounds({ later, played }, redraw, change) {
  const loss = ngettext("This throws away %(count)s match:", "This throws away %(count)s matches:", played.length);
  return el("fieldset", {},
    el("legend", {}, gettext("Drawn since: %(rounds)s", { rounds: later.join(", ") })),
    option("radio", !redraw, gettext("Keep those tables and their results"), () => change({ redraw: false })),
    option("radio", redraw, gettext("Drop them, and draw again"), () => change({ redraw: true })),
    redraw && played.length > 0 && el("div", { class: "notice error" }, el("strong", {}, loss), bullets(played)));
}

/**
 * Resolves to true once the change is made, to false if it is called off, or to its refusal.
 * A correction's `compared` has each seat's `name`, and its hand `before` and `after`.
 */
export function confirmChange(table, wanted, compared = null) {
  return new Promise((resolve) => {
    let asked = 0;
    dialog.onclose = () => resolve(false);

    async function look(body, warning = "") {
      const mine = ++asked;
      const wasOpen = dialog.open;
      dialog.querySelector(".primary")?.setAttribute("disabled", "");
      const answer = await request(table, "sheet/changes/preview/", "POST", body);
      if (mine !== asked || wasOpen !== dialog.open) return;
      if (answer.ok) draw(body, answer.body, warning);
      else if (body.stand) look({ ...body, stand: false }, answer.body.detail);
      else finish(answer.body);
    }

    async function make(body, seen, button) {
      button.disabled = true;
      const answer = await postOnce(table, "sheet/changes/", { ...body, confirm: seen.confirm });
      if (answer.body.key === "confirm") look(body, answer.body.detail);
      else finish(answer.ok || answer.body);
    }

    function finish(outcome) {
      resolve(outcome);
      dialog.close();
    }

    function draw(body, seen, warning) {
      const change = (terms) => look({ ...body, ...terms });
      const yes = el("button", { class: "primary" }, BUTTONS[body.do]);
      const no = el("button", {}, gettext("Cancel"));
      yes.onclick = () => make(body, seen, yes);
      no.onclick = () => dialog.close();
      const consequences = [...seen.advancing, ...seen.effects];
      dialog.replaceChildren(el("div", { class: "stack" },
        el("h2", { id: "preview-title", tabindex: -1, autofocus: true }, TITLES[body.do]),
        warning ? el("p", { class: "notice warn", role: "alert" }, warning) : null,
        compared ? hands(body.number, compared) : el("p", {}, seen.change),
        shifts(gettext("At the table"), gettext("Total"), seen.table),
        seen.standings.length ? shifts(gettext("In the standings"), gettext("Points"), seen.standings) : el("p", { class: "muted" }, gettext("The standings stay as they are.")),
        consequences.length > 0 && el("div", { class: "notice warn" }, bullets(consequences)),
        body.do !== "return" && (seen.reopens || body.stand) ? option("checkbox", Boolean(body.stand), gettext("Play no more games: end the match on these totals"), (stand) => change({ stand })) : null,
        seen.later.length > 0 && laterRounds(seen, Boolean(body.redraw), change),
        el("div", { class: "row" }, yes, no)));
      if (!dialog.open) dialog.showModal();
    }

    look(wanted);
  });
}
