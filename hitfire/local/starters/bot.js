// A Hitfire bot for Node. Change `score`, then see whether it got better with `hitfire arena`.
// `hitfire bot build` makes a .wasm file of it for upload, which has no `require` or `import`.
//
// Standard output carries your answers, one JSON object a line. Log with console.error.
//
// `legal` lists the moves that you may make, such as {do: "play", card: "red-7"} or {do: "hit"}.
// `view` is all that your seat can see: hand, top, color, seat, direction, counts, totals,
// discards, pile, rules, and presses (in Blast, slots).

// Return one entry of `legal`. Each already calls UNO when it has to.
function choose(view, legal) {
  return legal.reduce((best, move) => (score(view, move) > score(view, best) ? move : best));
}

function score(view, move) {
  if (!["play", "open"].includes(move.do)) return move.do === "challenge" ? -1001 : -1000;
  const card = move.card ?? "wild";
  const color = move.color ?? card.split("-")[0];

  // Stay in the colour that you hold most of.
  let points = view.hand.filter((held) => held.startsWith(color)).length;
  // A wild always fits, so keep it for when nothing else does.
  if (card.startsWith("wild")) points -= 100;
  // Aim at whoever is closest to going out.
  if ("target" in move) points -= view.counts[move.target];
  return points;
}

let pending = "";
process.stdin.setEncoding("utf8").on("data", (text) => {
  const lines = (pending + text).split("\n");
  pending = lines.pop();
  for (const message of lines.map((line) => JSON.parse(line))) {
    if (message.type === "turn") {
      console.log(JSON.stringify({ id: message.id, move: choose(message.view, message.legal) }));
    }
  }
});
