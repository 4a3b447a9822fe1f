// On the list of tables: sends what any table's page left unsent, and shows what is still waiting.

import { el } from "../hitfire/dom.js";
import { gettext, pgettext } from "../hitfire/language.js";
import * as outbox from "./outbox.js";

function notice(entry) {
  const { match, key, title } = entry.table;
  const { number } = entry.body;
  const what = number ? gettext("%(table)s, game %(number)s", { table: title, number }) : gettext("%(table)s, its dealer or box", { table: title });
  const link = el("a", { href: `/matches/${match}/score/${key ? `?key=${key}` : ""}` }, what);
  if (!entry.problem) {
    const state = entry.retracted ? gettext("This entry is being taken back.") : gettext("This entry is kept on this device, and not confirmed yet.");
    return el("p", { class: "notice warn" }, link, ": ", state);
  }
  const discard = el("button", { class: "small" }, pgettext("entry", "Discard"));
  discard.onclick = () => confirm(gettext("Discard %(entry)s? Its score sheet has other ways to settle it.", { entry: what })) && outbox.remove(entry);
  const state = entry.retracted ? gettext("This entry was not taken back.") : gettext("This entry was not taken.");
  return el("p", { class: "notice error" }, link, ": ", state, " ", entry.problem, " ", discard);
}

function draw() {
  document.getElementById("unsent").replaceChildren(...outbox.entries().map(notice));
}

outbox.start(draw);
draw();
