// Checks a finished match: its secret against the hash from before play, here in the browser, and
// its events against the secret and the rules, by the engine.

import { el } from "./dom.js";
import { gettext } from "./language.js";
import { sha256 } from "./sha256.js";

const form = document.getElementById("fair");
const notice = (tone, text) => el("p", { class: `notice ${tone}` }, text);

function checkHash() {
  const hash = sha256(form.elements.secret.value);
  return hash === form.elements.hash.value.trim().toLowerCase()
    ? notice("good", gettext("Your browser has checked that the secret has this hash. So the secret was fixed before the first card."))
    : notice("bad", gettext("The secret does not have this hash. Its hash is %(hash)s.", { hash }));
}

async function checkEvents() {
  try {
    const response = await fetch(form.action);
    if (!response.ok) throw new Error(response.statusText);
    const { ok, event, reason } = await response.json();
    return ok
      ? notice("good", gettext("The engine played the match again from the secret: every deal, shot and score agrees."))
      : notice("bad", gettext("Event %(event)s does not follow from the secret and the rules: %(reason)s", { event, reason }));
  } catch {
    return notice("warn", gettext("The server could not be asked to play the match again. Try once more."));
  }
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const verdicts = form.querySelector("[role=status]");
  const first = checkHash();
  verdicts.replaceChildren(first);
  verdicts.replaceChildren(first, await checkEvents());
});
