// Keeps [data-live="MS"] up to date. Staff's alerts enter no feed, so the page asks for them.

const PATIENCE_MS = 6000;
const title = document.title;
let touching = false;

addEventListener("pointerdown", () => (touching = true));
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, () => setTimeout(() => (touching = false), 100));
}

const alertsIn = (part) => [...part.querySelectorAll("[data-alert]")];

// A noisy hall drowns a beep, so a new alert shakes the phone and flashes.
function announce(part, known) {
  const alerts = alertsIn(part);
  const fresh = alerts.filter((alert) => !known.includes(alert.dataset.alert));
  for (const alert of fresh) alert.classList.add("fresh");
  if (fresh.length && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([300, 100, 300]);
  document.title = alerts.length ? `(${alerts.length}) ${title}` : title;
}

function replace(part, html) {
  const known = alertsIn(part).map((alert) => alert.dataset.alert);
  const open = [...part.querySelectorAll("details[open] > summary")].map((one) => one.textContent);
  const name = (one) => one.getAttribute("href") ?? one.outerHTML;
  const focused = part.contains(document.activeElement) && name(document.activeElement);
  part.innerHTML = html;
  for (const summary of part.querySelectorAll("summary")) {
    summary.parentElement.open = open.includes(summary.textContent);
  }
  const controls = [...part.querySelectorAll("a, button, summary")];
  controls.find((one) => name(one) === focused)?.focus({ preventScroll: true });
  announce(part, known);
}

async function follow(part) {
  const stale = document.querySelector("[data-stale]");
  let shown = null;
  announce(part, alertsIn(part).map((alert) => alert.dataset.alert));
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, part.dataset.live));
    try {
      const signal = AbortSignal.timeout?.(PATIENCE_MS);
      const reply = await fetch(location.pathname, { headers: { "X-Live": "1" }, signal });
      if (reply.redirected) return location.reload();
      if (reply.status === 404) return location.replace(part.dataset.gone ?? "/venues/");
      const html = await reply.text();
      stale.hidden = reply.ok;
      if (reply.ok && html !== shown && !touching) replace(part, (shown = html));
    } catch {
      stale.hidden = false;
    }
  }
}

document.querySelectorAll("[data-live]").forEach(follow);

// Each tap on a pad loads the page again, and the pad should still be there for the next.
for (const details of document.querySelectorAll("details[data-remember]")) {
  const key = `${location.pathname}#${details.id}`;
  details.open = sessionStorage.getItem(key) === "true";
  details.addEventListener("toggle", () => sessionStorage.setItem(key, details.open));
  if (details.open) details.scrollIntoView({ block: "nearest" });
}

const zone = document.querySelector("[data-guess-zone] [name=time_zone]");
if (zone) {
  zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  zone.value ||= "UTC";
}
