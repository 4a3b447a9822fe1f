// Keeps what was entered until the server has it. The server takes an entry's id only once, so an
// entry whose answer was lost, or that two tabs send, still counts once.

import { newId } from "../hitfire/taps.js";
import { request } from "./request.js";
import { isFragile, read, readAll, write } from "./storage.js";

const LONGEST_ID = 40;
const RETRY_MS = 2000;
const OLDEST_SECONDS = 7 * 24 * 3600;
// Sending these again would get the same answer, so somebody has to look.
const REFUSED = [400, 404, 409];
// One item of storage per entry, so that tabs never overwrite each other's.
const nameOf = (entry) => `entry.${entry.id}`;

let listener = () => {};
let refreshSheet = async () => {};
let sending = false;

const shortId = () => newId().slice(0, LONGEST_ID);

/** Lets the server tell this browser's next game from somebody else's copy of its last. */
function device() {
  if (!read("device")) write("device", shortId());
  return read("device");
}

/**
 * Oldest first. One that was refused has a `problem`, with the refusal's `code` and `status`. One
 * that did not get through has a `delay`.
 */
export function entries(match = null) {
  return readAll("entry.").filter((entry) => !match || entry.table.match === match).sort((a, b) => a.order - b.order);
}

export function add(table, path, method, body) {
  const entry = { id: shortId(), table, path, method, body, at: Date.now(), order: (entries().at(-1)?.order ?? 0) + 1 };
  write(nameOf(entry), entry);
  flush();
}

export function remove(entry) {
  write(nameOf(entry), null);
  changed();
}

/** Changes fields of an entry that the server has not taken, and sends it in its old place. */
export function amend(entry, fields) {
  update(entry, { body: { ...entry.body, ...fields }, problem: undefined, code: undefined, status: undefined });
  changed();
}

/**
 * A table's page has opened, so what waits for that table goes on with this page's key: the one
 * that it was entered with may have been replaced. One that found no table may find it now.
 */
export function adopt(table) {
  for (const entry of entries(table.match)) {
    update(entry, { table });
    if (entry.status === 404) amend(entry, {});
  }
}

/** An entry with no answer may have arrived, so only the server can take it back. */
export function retract(entry) {
  update(entry, { retracted: true });
  changed();
}

function update(entry, fields) {
  const stored = read(nameOf(entry));
  if (stored) write(nameOf(entry), { ...stored, ...fields });
}

function changed() {
  listener();
  flush();
}

/**
 * Sends what waits, now and whenever it may work. `onChange` gets each new sheet, nothing if
 * the sheet may have changed, or `null` if only an entry has.
 * A refusal is shown only after `refresh`, since the ways to settle it follow from the sheet.
 */
export function start(onChange, refresh = refreshSheet) {
  listener = onChange;
  refreshSheet = refresh;
  setInterval(flush, RETRY_MS);
  addEventListener("online", flush);
  addEventListener("storage", (event) => event.key?.includes(".entry.") && listener());
  addEventListener("beforeunload", (event) => isFragile("entry.") && event.preventDefault());
  flush();
}

async function flush() {
  if (sending) return;
  sending = true;
  // A table's entries go in order: each waits for the one before it.
  const stuck = new Set();
  try {
    for (let entry; (entry = entries().find(({ table }) => !stuck.has(table.match))); ) {
      if (entry.problem || !(await send(entry))) stuck.add(entry.table.match);
    }
  } finally {
    sending = false;
  }
}

/** A game carries its own id. A choice of dealer or box has none, so it is sent under a key. */
function deliver({ id, table, path, method, body, at, retracted }) {
  if (retracted) return request(table, "sheet/retractions/", "POST", { entry: id });
  if (!body.number) return request(table, path, method, body, { "Idempotency-Key": id });
  const age = Math.min(Math.max(0, Math.round((Date.now() - at) / 1000)), OLDEST_SECONDS);
  return request(table, path, method, { ...body, entry: id, age, device: device() });
}

async function send(entry) {
  const { ok, status, body } = await deliver(entry);
  if (REFUSED.includes(status)) await refreshSheet();
  // It was taken back while it was on its way, so that is sent next.
  if (!entry.retracted && read(nameOf(entry))?.retracted) return true;
  if (ok) {
    write(nameOf(entry), null);
    // A repeated key gets its first answer, which may be old.
    listener(entry.body.number ? body : undefined);
    return true;
  }
  const delay = [401, 403, 503].includes(status) ? body.detail : "";
  const refused = REFUSED.includes(status) || (status === 403 && entry.retracted);
  if (refused || entry.delay !== delay) {
    update(entry, refused ? { problem: body.detail, code: body.code, status } : { delay });
    listener(REFUSED.includes(status) ? null : undefined);
  }
  return false;
}
