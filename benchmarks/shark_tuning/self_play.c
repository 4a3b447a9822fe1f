/* Plays games with the network, and sums up how its weights should change: TD(lambda). */

#include "game.h"
#include "features.h"

enum { INPUTS = 256, WIDE = 128, NARROW = 32, LONGEST = 400, LESSONS = 4096 };
enum { ITSELF = -1, RANDOM, OFFENSIVE };

/* Each layer's last row has its biases. An input is how far a level is along its stretch. */
typedef struct {
  float first[INPUTS + 1][WIDE], second[WIDE + 1][NARROW], third[NARROW + 1];
} Layers;

typedef struct {
  Layers *weights, *slopes;
  uint8_t *feature, *low, *high;
  uint8_t *samples; /* Takes the inputs of the first `room` positions. */
  uint64_t dice;
  int room;
  float heat, blind, decay, contrast, stalling, forced;
  double decisions, squares;
} Course;

typedef struct {
  uint8_t inputs[INPUTS];
  float wide[WIDE], narrow[NARROW], rating, share;
} Position;

typedef struct {
  int seat, first, count;
  float hoped, promised, cost;
} Decision;

typedef float Eight __attribute__((vector_size(32), aligned(4)));
static Position positions[LESSONS + MOVES];

/* A seat's positions differ in few inputs, so both passes go by the changes from one to the next. */
static int changes(const uint8_t *from, const uint8_t *to, int *rows, float *by) {
  int count = 0;
  EACH(at, INPUTS) rows[count] = at, count += from[at] != to[at];
  EACH(n, count) by[n] = to[rows[n]] - from[rows[n]];
  return count;
}

static int firing(const float *sums, int *units) {
  int count = 0;
  EACH(unit, WIDE) units[count] = unit, count += sums[unit] > 0;
  return count;
}

static void rate(const Layers *w, const Position *last, Position *p) {
  int rows[INPUTS + 1];
  float by[INPUTS];
  int count = changes(last->inputs, p->inputs, rows, by);
  for (int half = 0; half < WIDE; half += 64) {
    Eight sums[8];
    EACH(k, 8) sums[k] = ((const Eight *)(last->wide + half))[k];
    EACH(n, count) EACH(k, 8) sums[k] += by[n] * ((const Eight *)(w->first[rows[n]] + half))[k];
    EACH(k, 8) ((Eight *)(p->wide + half))[k] = sums[k];
  }
  Eight sums[NARROW / 8];
  count = firing(p->wide, rows);
  EACH(k, NARROW / 8) sums[k] = ((const Eight *)w->second[WIDE])[k];
  EACH(n, count) EACH(k, NARROW / 8) sums[k] += p->wide[rows[n]] * ((const Eight *)w->second[rows[n]])[k];
  EACH(k, NARROW / 8) ((Eight *)p->narrow)[k] = sums[k];
  float rating = w->third[NARROW];
  EACH(unit, NARROW) rating += w->third[unit] * (p->narrow[unit] = MAX(p->narrow[unit], 0));
  p->rating = rating;
}

static void add_changes(Layers *slopes, const uint8_t *from, const uint8_t *to, const float *owed) {
  int rows[INPUTS + 1];
  float by[INPUTS];
  int count = changes(from, to, rows, by);
  for (int half = 0; half < WIDE; half += 64) {
    Eight back[8];
    EACH(k, 8) back[k] = ((const Eight *)(owed + half))[k];
    EACH(n, count) EACH(k, 8) ((Eight *)(slopes->first[rows[n]] + half))[k] += by[n] * back[k];
  }
}

/* Adds the slopes of the upper layers, and to `owed` those of the first layer's sums. */
static void blame(const Layers *w, Layers *slopes, const Position *p, float wanted, float *owed) {
  float narrow[NARROW];
  Eight back[NARROW / 8];
  int units[WIDE + 1], count = firing(p->wide, units);
  slopes->third[NARROW] += wanted;
  EACH(unit, NARROW) {
    slopes->third[unit] += wanted * p->narrow[unit];
    slopes->second[WIDE][unit] += narrow[unit] = p->narrow[unit] > 0 ? wanted * w->third[unit] : 0;
  }
  memcpy(back, narrow, sizeof back);
  EACH(n, count) {
    Eight sum = {0};
    float value = p->wide[units[n]];
    EACH(k, NARROW / 8) {
      ((Eight *)slopes->second[units[n]])[k] += value * back[k];
      sum += back[k] * ((const Eight *)w->second[units[n]])[k];
    }
    sum += __builtin_shufflevector(sum, sum, 4, 5, 6, 7, 0, 1, 2, 3);
    sum += __builtin_shufflevector(sum, sum, 2, 3, 0, 1, 6, 7, 4, 5);
    owed[units[n]] += sum[0] + sum[1];
  }
}

static float uniform(Game *g) { return below(g, 1 << 24) / (float)(1 << 24); }

/* The index of the move that a house bot makes, as in engine/bots.py. */
int yardstick(const Table *t, Game *g, const int *moves, int count) {
  int plays = 0, best = count - 1, best_worth = -1;
  const uint8_t *hand = HAND(g, g->turn);
  while (plays < count && (CARD(moves[plays]) < PASS || CARD(moves[plays]) == OPEN)) plays++;
  if (t->rivals == RANDOM) return below(g, plays ? plays : count);
  EACH(at, plays) {
    int card = CARD(moves[at]), target = TARGET(moves[at]), size = g->counts[g->turn];
    int effect = card == OPEN ? PLAIN : t->effects[card], rank;
    int length = of_color(hand, card >= WILD ? COLOR(moves[at]) : card >> 4);
    if (effect == DRAW4 && of_color(hand, g->color)) continue;
    if (effect >= TRADE && target != NONE) rank = g->counts[target] < size - 1 ? 9 : 0;
    else if (card >= WILD) rank = 1;
    else if (t->roles[card] == SHEDDER) rank = size - of_color(hand, WILDS) - length <= 1 ? 5 : 2;
    else rank = effect > PLAIN && effect < TRADE ? 4 : 3;
    int worth = rank << 24 | length << 16;
    if (target != NONE)
      worth |= (255 - g->counts[target]) << 8 | (t->players - (target - g->turn + t->players) % t->players);
    if (worth > best_worth) best = at, best_worth = worth;
  }
  return best;
}

/* Draws one of the rated positions, and keeps at the front those that can teach something. */
static int decide(const Course *c, Game *g, Position *offered, int count, Decision *d) {
  float chances[MOVES], best = -1e9, sum = 0, telling = 0, left = uniform(g);
  int taken = count - 1;
  EACH(at, count) best = MAX(best, offered[at].rating);
  EACH(at, count) sum += chances[at] = expf(MAX((offered[at].rating - best) / c->heat, -20));
  EACH(at, count) {
    chances[at] = (1 - c->blind) * chances[at] / sum + c->blind / count;
    d->hoped += chances[at] * offered[at].rating;
    if (left >= 0 && (left -= chances[at]) < 0) taken = at;
  }
  d->promised = offered[taken].rating;
  EACH(at, count) if (at == taken || chances[at] > 0.05f) telling += chances[at];
  EACH(at, count) if (at == taken || chances[at] > 0.05f) {
    offered[at].share = (at == taken) + c->contrast * ((at == taken) - chances[at] / telling);
    if (d->count != at) offered[d->count] = offered[at];
    d->count++;
  }
  return taken;
}

static void learn(Course *c, const Table *t, const Game *g, const Decision *made, int count) {
  static const uint8_t nothing[INPUTS];
  EACH(seat, t->players) {
    const uint8_t *next = NULL;
    float later = g->winner == NONE ? 0 : gain(t, g, seat), owed[WIDE] = {0};
    for (const Decision *d = made + count; d-- != made;) if (d->seat == seat) {
      float error = g->winner == NONE && !next ? 0 : later - d->cost - d->promised;
      later = d->hoped + c->decay * error;
      c->decisions++, c->squares += error * error;
      for (Position *p = positions + d->first; p < positions + d->first + d->count; p++) {
        if (next) add_changes(c->slopes, p->inputs, next, owed);
        blame(c->weights, c->slopes, p, error * p->share, owed);
        next = p->inputs;
        if (c->room > 0) memcpy(c->samples + INPUTS * --c->room, next, INPUTS);
      }
    }
    if (next) add_changes(c->slopes, nothing, next, owed);
    EACH(unit, WIDE) c->slopes->first[INPUTS][unit] += owed[unit];
  }
}

static void play_game(Course *c, const Table *t, Game *g) {
  static uint8_t levels[MOVES * LEVELS];
  Decision made[LONGEST];
  Position blank = {0};
  const Position *last[SEATS];
  int moves[MOVES], decisions = 0, kept = 0;
  memcpy(blank.wide, c->weights->first[INPUTS], sizeof blank.wide);
  EACH(seat, SEATS) last[seat] = &blank;
  deal(t, g);
  while (g->winner == NONE && decisions < LONGEST && kept < LESSONS) {
    int count = legal_moves(t, g, moves), pick = 0;
    if (t->rivals != ITSELF && g->turn != 0) pick = yardstick(t, g, moves, count);
    else if (count > 1 || uniform(g) < c->forced) {
      Position *offered = positions + kept;
      Decision *d = made + decisions++;
      count = describe_moves(t, g, moves, count, levels);
      EACH(at, count) {
        uint8_t *own = levels + LEVELS * at, along[INPUTS];
        own[0] = t->rivals == OFFENSIVE, own[1] = t->rivals == RANDOM;
        const uint8_t *feature = c->feature, *low = c->low, *high = c->high;
        EACH(n, INPUTS) along[n] = own[feature[n]];
        EACH(n, INPUTS) along[n] = MIN(MAX(along[n], low[n]), high[n]) - low[n];
        memcpy(offered[at].inputs, along, INPUTS);
        rate(c->weights, at ? offered + at - 1 : last[g->turn], offered + at);
      }
      *d = (Decision){.seat = g->turn, .first = kept};
      pick = decide(c, g, offered, count, d);
      if (count > 1 && (moves[pick] == HIT || moves[pick] == PASS)) d->cost = c->stalling;
      last[g->turn] = offered, kept += d->count;
    }
    make_move(t, g, moves[pick]);
  }
  learn(c, t, g, made, decisions);
}

void play(Course *c, const Table *tables, int count, int games) {
  Game g = {.dice = c->dice};
  EACH(n, games) play_game(c, tables + below(&g, count), &g);
  c->dice = g.dice;
}
