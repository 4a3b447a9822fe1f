// Calls the API for one table, as the logged-in scorekeeper or with the table's key.

import { gettext } from "../hitfire/language.js";
import { newId } from "../hitfire/taps.js";

const TRIES = 3;
const PATIENCE_MS = 15_000;
const UNREACHABLE = gettext("The server cannot be reached. Try again when the network is back.");
const UNANSWERED = gettext("No answer came, so this may or may not have been done. Check the sheet once the network is back.");

/** Gives `{ok, status, body}`. The status is 0 when no answer of ours came. */
export async function request({ match, key }, path, method = "GET", body = undefined, headers = {}) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  // Logging in again in another tab changes the token, and only the cookie follows.
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? document.querySelector("[data-csrf]").dataset.csrf;
  try {
    const response = await fetch(`/api/v1/matches/${match}/${path}${key ? `?key=${encodeURIComponent(key)}` : ""}`, {
      method,
      body: body && JSON.stringify(body),
      headers: { "Content-Type": "application/json", "X-CSRFToken": token, ...headers },
      cache: "no-store",
      signal: giveUp.signal,
    });
    // A Wi-Fi's log-in page answers 200 too, but not with JSON.
    return { ok: response.ok, status: response.status, body: await response.json() };
  } catch {
    return { ok: false, status: 0, body: { detail: UNREACHABLE } };
  } finally {
    clearTimeout(timer);
  }
}

/** Posts what has no id of its own. It is asked again if its answer is lost, and still done once. */
export async function postOnce(table, path, body) {
  if (!navigator.onLine) return { ok: false, status: 0, body: { detail: UNREACHABLE } };
  const headers = { "Idempotency-Key": newId() };
  for (let tried = 0; tried < TRIES; tried++) {
    const answer = await request(table, path, "POST", body, headers);
    if (answer.status) return answer;
  }
  return { ok: false, status: 0, body: { detail: UNANSWERED } };
}
