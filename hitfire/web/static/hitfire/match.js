// Plays a match out in every element with data-match, whose value names its `json_script`.

import { onThisDevice } from "./age.js";
import { Board } from "./board.js";
import { el, pageData } from "./dom.js";
import { follow } from "./feed.js";
import { gettext } from "./language.js";
import { refreshStatus } from "./status.js";

// How long a featured table's result stays before the next table takes its place.
const LINGER_MS = 8000;
// Phones make way at different times, as each then opens the next table's feed.
const SPREAD_MS = document.querySelector("[data-mirrored]") ? 8000 : 0;
const ENDS_A_TURN = new Set(["open", "play", "hit", "pass", "accept", "challenge", "forfeit", "pause", "game_end"]);
const watched = new Map();

function gamesTable({ names, games, totals }) {
  const cells = (values, won) => values.map((value, seat) =>
    el("td", { class: "num" }, seat === won ? el("strong", {}, value) : value || "–"));
  const row = (title, ...rest) => el("tr", {}, el("th", { scope: "row" }, title), cells(...rest));
  return el("table", {},
    el("thead", {}, el("tr", {}, el("th", { scope: "col" }, gettext("Game")),
      names.map((name) => el("th", { scope: "col", class: "num" }, name)))),
    el("tbody", {}, games.map(({ game, points, winner }) => row(game, points, winner))),
    el("tfoot", {}, row(gettext("Total"), totals)));
}

/** Without its id a featured table is no longer kept through a reload, so one brings the next. */
function release(page) {
  page.removeAttribute("id");
  page.dispatchEvent(new CustomEvent("feed", { bubbles: true }));
}

/** The names at a board's table as the page last heard them, if it says. */
function seated(element) {
  const seats = document.querySelector(`[data-lineup="${element.dataset.of}"]`);
  return seats && [...seats.children].map((seat) => seat.dataset.called);
}

function watch(element) {
  const { feed, clock, ...table } = pageData(element.dataset.match);
  table.names = seated(element) ?? table.names;
  const page = element.closest("[data-watch]");
  const sheet = page.querySelector("[data-games]");
  const opened = Date.now();
  const made = () => (clock?.at && onThisDevice(clock.at)) || opened;
  made();
  let games = null;
  let prompt = null;
  const board = new Board(element, {
    ...table,
    log: page.querySelector(".log"),
    onShow(state, event) {
      if (!event) showClock(prompt);
      else if (event.type === "prompt") showClock(event);
      else if (ENDS_A_TURN.has(event.type)) showClock(null);
      if (sheet && state.games !== games) {
        games = state.games;
        sheet.hidden = !games.length;
        sheet.lastElementChild.replaceChildren(gamesTable(state));
      }
      page.dataset.phase = state.over ? "over" : "running";
      if (state.over && page.id === "featured") setTimeout(release, LINGER_MS + Math.random() * SPREAD_MS, page);
    },
  });

  function showClock(asked) {
    if (asked?.deadline == null) board.setClock(null);
    else board.setClock(asked.seat, asked.deadline - Date.now(), asked.ms);
  }

  /** A prompt from before the page was opened has only what the page's `clock` says is left. */
  function deadline({ seq, ms }) {
    if (clock && seq <= clock.seq) return clock.ms === null ? null : made() + clock.ms;
    return ms != null && (clock || board.state.seq) ? Date.now() + ms : null;
  }

  function receive(events) {
    for (const event of events) {
      if (event.type === "prompt") prompt = Object.assign(event, { deadline: deadline(event) });
      else if (ENDS_A_TURN.has(event.type)) prompt = null;
    }
    refreshStatus(events);
    if (board.state.seq) board.push(events);
    else board.jump(events);
  }

  page.dataset.phase ??= "waiting";
  const socket = follow(feed, 0, receive, {
    onStatus(status) {
      page.dataset.status = status;
      if (status === "refused" && page.id === "featured") setTimeout(release, LINGER_MS, page);
    },
  });
  return {
    close: socket.close,
    isMisnamed: () => seated(element)?.some((name, seat) => name !== table.names[seat]),
    clear() {
      board.jump([]);
      board.setClock(null);
      page.querySelector(".log")?.replaceChildren();
    },
  };
}

function scan() {
  for (const [element, shown] of watched) {
    if (element.isConnected) {
      if (!shown.isMisnamed()) continue;
      shown.clear();
    }
    shown.close();
    watched.delete(element);
  }
  for (const element of document.querySelectorAll("[data-match]")) {
    if (!watched.has(element)) watched.set(element, watch(element));
  }
  document.querySelector("#featured:is(:empty, [data-settled])")?.removeAttribute("id");
}

scan();
document.addEventListener("htmx:afterSettle", scan);
