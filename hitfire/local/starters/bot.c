// A Hitfire bot in C. Change `score`, build it with `hitfire bot build`, and then see whether it
// got better with `hitfire arena`.
//
// Standard output carries your answers, one JSON object a line. Log with fprintf(stderr, ...).
//
// `legal` lists the moves that you may make, such as {"do":"play","card":"red-7"} or {"do":"hit"}.
// `view` is all that your seat can see: hand, top, color, seat, direction, counts, totals,
// discards, pile, rules, and presses (in Blast, slots).

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A JSON value is a pointer to its first character in the line, or NULL if there is none.
// Hitfire writes no blanks between values.
typedef const char *Json;

static const char *end_of(Json at) {
  int depth = 0;
  for (;; at++) {
    if (*at == '"') {
      for (at++; *at != '"'; at++) at += *at == '\\';
    } else if (*at == '{' || *at == '[') {
      depth++;
    } else if (*at == '}' || *at == ']') {
      if (depth-- == 0) return at;
    } else if (!*at || (depth == 0 && (*at == ',' || *at == ':'))) {
      return at;
    }
  }
}

// for (Json item = first(list); item; item = next(item)) ...
static Json first(Json list) { return list[1] == ']' || list[1] == '}' ? NULL : list + 1; }
static Json next(Json item) {
  const char *end = end_of(item);
  return *end == ',' || *end == ':' ? end + 1 : NULL;
}

static int starts(Json string, const char *text, size_t size) {
  return string && *string == '"' && !strncmp(string + 1, text, size);
}
static int is(Json string, const char *text) {
  return starts(string, text, strlen(text)) && string[strlen(text) + 1] == '"';
}

static Json field(Json object, const char *name) {
  for (Json key = first(object); key; key = next(next(key)))
    if (is(key, name)) return next(key);
  return NULL;
}

static int score(Json hand, Json counts, Json move) {
  Json action = field(move, "do");
  if (!is(action, "play") && !is(action, "open")) return is(action, "challenge") ? -1001 : -1000;
  Json card = field(move, "card"), named = field(move, "color"), target = field(move, "target");
  const char *color = (named ? named : card) + 1;
  size_t letters = strcspn(color, "-\"");

  // Stay in the colour that you hold most of.
  int points = 0;
  for (Json held = first(hand); held; held = next(held)) points += starts(held, color, letters);
  // A wild always fits, so keep it for when nothing else does.
  if (!card || starts(card, "wild", 4)) points -= 100;
  // Aim at whoever is closest to going out.
  if (target) {
    Json count = first(counts);
    for (int seat = atoi(target); seat > 0; seat--) count = next(count);
    points -= atoi(count);
  }
  return points;
}

// Return one entry of `legal`. Each already calls UNO when it has to.
static Json choose(Json view, Json legal) {
  Json hand = field(view, "hand"), counts = field(view, "counts"), best = NULL;
  int most = 0;
  for (Json move = first(legal); move; move = next(move)) {
    int points = score(hand, counts, move);
    if (!best || points > most) best = move, most = points;
  }
  return best;
}

int main(void) {
  static char line[1 << 20], buffer[1 << 16];
  setvbuf(stdin, buffer, _IOFBF, sizeof buffer);
  while (fgets(line, sizeof line, stdin)) {
    if (!is(field(line, "type"), "turn")) continue;
    Json move = choose(field(line, "view"), field(line, "legal"));
    printf("{\"id\":%d,\"move\":%.*s}\n", atoi(field(line, "id")), (int)(end_of(move) - move), move);
    fflush(stdout);
  }
  return 0;
}
