// What a table's pages do when the server is out of reach, or no longer knows who is scoring.

import { el } from "../hitfire/dom.js";
import { gettext } from "../hitfire/language.js";

/** @type {(address: string) => Element} `address` is the log-in page's. What was entered is in the browser's storage. */
export function logInNotice(address) {
  const back = encodeURIComponent(location.pathname + location.search);
  return el("p", { class: "notice warn" }, gettext("You are logged out. What you entered is kept on this device."), " ",
    el("a", { href: `${address}?next=${back}` }, gettext("Log in and come back")));
}

/** @type {(unreachable: () => boolean) => void} With no server, a page that is left cannot be opened again. */
export function warnBeforeLeaving(unreachable) {
  addEventListener("beforeunload", (event) => {
    if (!navigator.onLine || unreachable()) event.preventDefault();
  });
}
