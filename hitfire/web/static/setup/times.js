// Shows times on this device's clock, and counts the round clock down.

const pad = (number) => String(number).padStart(2, "0");

// A form comes with its times in UTC and no zone. After an error it has both as they were typed.
for (const zone of document.querySelectorAll("input[name=zone]")) {
  if (zone.value) continue;
  zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  for (const input of zone.form.querySelectorAll("input[type=datetime-local]")) {
    if (!input.defaultValue) continue;
    const moment = new Date(`${input.defaultValue}Z`);
    input.value = new Date(moment - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
  }
}

const ends = new WeakMap();

function tick() {
  for (const clock of document.querySelectorAll("[data-seconds-left]")) {
    if (!ends.has(clock)) ends.set(clock, Date.now() + clock.dataset.secondsLeft * 1000);
    const left = Math.ceil((ends.get(clock) - Date.now()) / 1000);
    clock.classList.toggle("over", left <= 0);
    clock.textContent = left > 0 ? `${Math.floor(left / 60)}:${pad(left % 60)}` : "Time: finish this game";
  }
}

function show() {
  const style = { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };
  for (const time of document.querySelectorAll("time[datetime]")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], style);
  }
  tick();
}

show();
document.addEventListener("htmx:afterSwap", show);
setInterval(tick, 500);
