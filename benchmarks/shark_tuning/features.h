/* What shark considers and sees. Each function follows the one of its name in engine/shark_*.py,
   which says what the features mean. */

enum { MOST_HITS = 12, UNTIL_FIRED, LONG_AGO = 9, LONGEST_RUN = 5, HOARD = 7, STEPS = 64 };
enum { SHARED = 37, OWN = 90, LEVELS = SHARED + OWN };

typedef struct {
  const Table *t;
  const Game *g;
  const Stakes *stakes;
  int seat, rivals, size, hidden, hidden_points;
  int unseen[CARDS], by_color[5], by_role[ROLES][5], since[5];
  uint8_t hand[DECK];
} Sight;

typedef struct {
  int size, pairs, points, kinds, links, actions, turns, colors, stranded;
  int exit_colors, exit_kinds, cards[5], by_role[ROLES][5], held[4], reach[4], exit_reach[4];
} Shape;

static int kind_bit(int card) { return card < WILD ? 1 << (card & 15) : 0; }
static int colored(const int *counts) { return counts[0] + counts[1] + counts[2] + counts[3]; }
static int byte(int level) { return MAX(0, MIN(level, 255)); }
static int gain_level(int gain) { return byte((STEPS + gain) >> 1); }
static int threat(const Sight *s, int seat) { return gain_level(-s->stakes->outcomes[seat]); }
static int share(const Sight *s, int cards) { return MIN(256 * cards / s->hidden, 255); }
static int cost(const Sight *s, int hits) { return s->t->costs[14 * s->g->primed + hits]; }

static void look(const Table *t, const Game *g, Sight *s) {
  s->t = t, s->g = g, s->seat = g->turn, s->stakes = t->stakes + g->turn, s->rivals = t->players - 1;
  s->size = listed(HAND(g, g->turn), s->hand), s->hidden = s->hidden_points = 0;
  EACH(card, CARDS) s->unseen[card] = t->copies[card] - HAND(g, g->turn)[card];
  EACH(at, g->discarded) s->unseen[g->discards[at]]--;
  memset(s->by_role, 0, sizeof s->by_role);
  EACH(card, CARDS) s->hidden_points += s->unseen[card] * t->points[card];
  EACH(kind, 16) EACH(color, kind < 8 ? 5 : 4)
    s->by_role[t->roles[16 * color + kind]][color] += s->unseen[16 * color + kind];
  EACH(color, 5) {
    s->by_color[color] = 0, s->since[color] = LONG_AGO;
    EACH(role, ROLES) s->by_color[color] += s->by_role[role][color];
    s->hidden += s->by_color[color];
  }
  s->hidden = MAX(s->hidden, 1);
  for (int back = MIN(g->discarded, LONG_AGO); back > 0; back--)
    s->since[g->discards[g->discarded - back] >> 4] = back - 1;
}

static int considered(const Sight *s, int *moves, int count) {
  const Table *t = s->t;
  const Game *g = s->g;
  if (count == 1) return 1;
  int hoards = (t->pile || t->blaster) && s->size <= HOARD, targets = -1, kept = 0, ends = 0;
  if (s->rivals > 3) {
    int smallest = AFTER(s->seat);
    for (int seat = smallest; seat != s->seat; seat = AFTER(seat))
      if (g->counts[seat] < g->counts[smallest]) smallest = seat;
    targets = 1 << AFTER(s->seat) | 1 << smallest | 1 << beside(t, s->seat, -g->direction);
  }
  EACH(at, count) {
    int move = moves[at], card = CARD(move), target = TARGET(move);
    if (((card == HIT || card == PASS) && !hoards) || (target != NONE && !(targets >> target & 1)))
      continue;
    int last = card < PASS && (t->roles[card] == SHEDDER ? s->hand[0] >> 4 == s->hand[s->size - 1] >> 4
                                                         : s->size == 1);
    if (last && !ends) ends = 1, kept = 0;
    if (last || !ends) moves[kept++] = move;
  }
  return kept;
}

static int follows(int card, int top) {
  return card >= WILD || top >= WILD || card >> 4 == top >> 4 || (card & 15) == (top & 15);
}

static int finishes(const int *run, int length, int top, int played, int needed, int last) {
  if (!(needed & ~played) && (last == NONE || follows(last, top))) return 1;
  EACH(at, length)
    if (!(played >> at & 1) && follows(run[at], top) &&
        finishes(run, length, run[at], played | 1 << at, needed, last)) return 1;
  return 0;
}

static void add_exit(Shape *shape, int card) {
  shape->exit_colors |= card >= WILD ? 15 : 1 << (card >> 4), shape->exit_kinds |= kind_bit(card);
}

static void starters(const Sight *s, const uint8_t *hand, Shape *shape) {
  const int *roles = s->t->roles;
  int run[DECK], length = 0, last = NONE, others = 0, needed = 0;
  EACH(at, shape->size) {
    int card = hand[at];
    if (roles[card] >= SKIPPER && s->rivals == 1) run[length++] = card;
    else if (last != NONE && last >> 4 != card >> 4) return;
    else if (others++, last == NONE || roles[card] == SHEDDER) last = card;
  }
  int sheds = last != NONE && roles[last] == SHEDDER;
  if (length > LONGEST_RUN || (others > 1 && !sheds)) return;
  if (last != NONE && s->t->effects[last] == TRADE) return;
  EACH(at, length) if (!sheds || run[at] >> 4 != last >> 4) needed |= 1 << at;
  if (!needed && last != NONE) add_exit(shape, last);
  EACH(at, length) if (finishes(run, length, run[at], 1 << at, needed, last)) add_exit(shape, run[at]);
}

static void reach(const Sight *s, int colors, int kinds, int *cards) {
  if (colors) EACH(color, 4) {
    if (colors >> color & 1) cards[color] = s->by_color[color];
    else for (int k = kinds; k; k &= k - 1) cards[color] += s->unseen[16 * color + __builtin_ctz(k)];
  }
}

static void sum_up(const Sight *s, const uint8_t *hand, int size, Shape *h) {
  *h = (Shape){.size = size};
  EACH(at, size) {
    int card = hand[at], role = s->t->roles[card], bit = kind_bit(card);
    h->cards[card >> 4]++, h->by_role[role][card >> 4]++, h->points += s->t->points[card];
    if (at && card == hand[at - 1]) h->pairs++;
    else if (card < WILD) {
      h->held[card >> 4] |= bit, h->links |= h->kinds & bit, h->kinds |= bit;
      if (role != NUMBER) h->actions |= bit;
    }
  }
  EACH(color, 5) if (h->cards[color]) {
    int quick = h->by_role[SKIPPER][color] + h->by_role[HITTER][color];
    h->turns += h->by_role[SHEDDER][color] ? 1 : h->cards[color] - (s->rivals == 1 ? quick : 0);
    if (color < WILDS) h->colors |= 1 << color, h->stranded += quick == h->cards[color];
  }
  if (h->turns <= 1) starters(s, hand, h);
  reach(s, h->colors, h->kinds, h->reach), reach(s, h->exit_colors, h->exit_kinds, h->exit_reach);
}

static void sum_up_without(const Sight *s, int card, Shape *shape) {
  uint8_t rest[DECK];
  int size = 0, sheds = card < PASS && s->t->roles[card] == SHEDDER;
  EACH(at, s->size) {
    int held = s->hand[at];
    if (sheds ? held >> 4 != card >> 4 : held != card || (at && s->hand[at - 1] == card))
      rest[size++] = held;
  }
  sum_up(s, rest, size, shape);
}

static int goes_out_on(const Shape *h, int top, int color) {
  return h->exit_colors >> color & 1 || h->exit_kinds & kind_bit(top);
}

static int replies(const Sight *s, int colors, int kinds, const int *reach, int top, int color) {
  if (!colors) return 0;
  int fitting = s->by_color[color], good = reach[color];
  if (top < WILD) EACH(other, 4) if (other != color) {
    int copies = s->unseen[16 * other + (top & 15)];
    fitting += copies, good += colors >> other & 1 || kinds & kind_bit(top) ? copies : 0;
  }
  return 32 * good / MAX(fitting, 1);
}

#define PUT(...) \
  do { \
    uint8_t some[] = {__VA_ARGS__}; \
    memcpy(levels, some, sizeof some), levels += sizeof some; \
  } while (0)

static void describe_hand(const Sight *s, const Shape *h, int top, int color, uint8_t *levels) {
  const int (*of)[5] = h->by_role;
  int all = MAX(s->hidden - s->by_color[WILDS], 1), ranks[4];
  int leads = kind_bit(top) & h->kinds & (h->links | ~h->held[color]);
  PUT(h->size, h->turns, of[NUMBER][WILDS], of[HITTER][WILDS] + of[SKIPPER][WILDS],
      of[NUDGER][WILDS], colored(of[MOVER]) + of[MOVER][WILDS], __builtin_popcount(h->colors),
      h->stranded, colored(of[SKIPPER]), colored(of[HITTER]), h->pairs,
      32 * colored(h->reach) / all, 32 * colored(h->exit_reach) / all,
      replies(s, h->colors, h->kinds, h->reach, top, color),
      replies(s, h->exit_colors, h->exit_kinds, h->exit_reach, top, color),
      goes_out_on(h, top, color), !!(leads & ~h->actions), !!(leads & h->actions));
  EACH(c, 4) {
    int cards = h->cards[c] << 16 | of[SHEDDER][c] << 8 | of[NUMBER][c];
    ranks[c] = c == color ? c : ((1 << 24) - cards) << 2 | c;
  }
  uint8_t *suits = levels;
  EACH(c, 4) {
    int links = h->links & h->held[c], place = 0;
    EACH(other, 4) place += ranks[other] < ranks[c];
    levels = suits + 9 * place;
    PUT(h->cards[c], of[NUMBER][c], of[SKIPPER][c], of[HITTER][c] + of[NUDGER][c], of[SHEDDER][c],
        __builtin_popcount(links & ~h->actions), __builtin_popcount(links & h->actions),
        64 * s->by_color[c] / all, s->since[c]);
  }
}

static void describe_decision(const Sight *s, uint8_t *levels) {
  const Table *t = s->t;
  const Game *g = s->g;
  const int (*of)[5] = s->by_role;
  int held = -s->size, streak = 1, role = t->roles[g->top];
  EACH(seat, t->players) held += g->counts[seat];
  while (streak < MIN(g->discarded, 7) && g->discards[g->discarded - 1 - streak] >> 4 == g->color)
    streak++;
  PUT(0, 0, s->rivals, t->blaster, t->pile, t->must_play, t->stacking, t->mega,
      t->scoring != WINNER && !t->one_game, t->costs[UNTIL_FIRED], g->primed, t->fires[g->primed],
      MIN(g->owed, MOST_HITS), g->drawn != NONE, g->discarded, MAX(s->hidden - held, 0),
      share(s, of[NUMBER][WILDS]), share(s, of[HITTER][WILDS] + of[SKIPPER][WILDS]),
      share(s, of[NUDGER][WILDS]), share(s, colored(of[SKIPPER])), share(s, colored(of[HITTER])),
      share(s, colored(of[SHEDDER])), share(s, colored(of[MOVER]) + of[MOVER][WILDS]),
      s->since[WILDS], role >= SKIPPER, role == SHEDDER, streak);
  EACH(n, 5) levels[n] = gain_level(s->stakes->wins[n]), levels[5 + n] = gain_level(-s->stakes->losses[n]);
}

static int holds(const Sight *s, int wanted, int cards) {
  int64_t miss = (MAX(s->hidden - wanted, 0) << 16) / s->hidden, none = 1 << 16;
  for (; cards > 0; cards >>= 1, miss = miss * miss >> 16)
    if (cards & 1) none = none * miss >> 16;
  return 32 - ((none + 1024) >> 11);
}

static int between(const int *gains, int size) {
  static const int sizes[] = {0, 32, 64, 128, 256};
  EACH(n, 4) if (size < sizes[n + 1])
    return gains[n] + ((gains[n + 1] - gains[n]) * (size - sizes[n]) >> __builtin_ctz(sizes[n + 1] - sizes[n]));
  return gains[4];
}

static void moved_counts(const Sight *s, int effect, int victim, int size, int *counts) {
  const Table *t = s->t;
  const Game *g = s->g;
  int before[SEATS], total = 0, seat = s->seat;
  counts[seat] = size;
  EACH(each, t->players) total += before[each] = counts[each];
  if (victim != NONE) counts[seat] = before[victim], counts[victim] = size;
  else EACH(place, t->players) {
    counts[AFTER(seat)] = effect == ROTATE ? before[seat] : (total + s->rivals - place) / t->players;
    seat = AFTER(seat);
  }
}

static void describe_move(const Sight *s, int move, const Shape *given, uint8_t *levels) {
  static const Shape empty;
  const Table *t = s->t;
  const Game *g = s->g;
  int card = CARD(move), seat = s->seat, top = g->top, role = NONE, effect = NONE;
  int color = card == OPEN ? COLOR(move) : g->color, victim = TARGET(move), takes = 0, gives = 0;
  if (card < PASS) {
    top = TOP(move) == NONE ? card : TOP(move), color = card >= WILD ? COLOR(move) : card >> 4;
    role = t->roles[card], effect = t->effects[card];
  }
  int step = effect == REVERSE ? -g->direction : g->direction, following = beside(t, seat, step);
  if (victim == NONE && role >= NUDGER && effect != REVERSE) victim = following;
  int mover = card == OPEN ? seat : card == ACCEPT ? after_stack(t, g) : following;
  if (role >= SKIPPER && (victim != NONE || s->rivals == 1))
    mover = beside(t, victim == NONE ? following : victim, step);
  if (card >= CHALLENGE && card <= HIT) takes = cost(s, card == HIT ? 1 : MIN(g->owed, MOST_HITS));
  else if (effect == HIT_FIRE) gives = cost(s, UNTIL_FIRED);
  else if (role == HITTER || role == NUDGER)
    gives = cost(s, MIN(g->owed + (effect == ALL_HIT ? 1 : hits_of(effect)), MOST_HITS));

  int counts[SEATS], swaps = role == MOVER && given->size > 0, again = mover == seat, held = 0;
  const Shape *shape = swaps ? &empty : given;
  memcpy(counts, g->counts, sizeof counts);
  if (swaps) moved_counts(s, effect, victim, given->size, counts);
  int rival = again ? following : mover, before = beside(t, seat, -step), nearest = rival;
  int after = beside(t, rival, step), cards = counts[rival], alike = 0, might[ROLES];
  EACH(other, t->players) if (other != seat) {
    held += counts[other];
    if (counts[other] < counts[nearest]) nearest = other;
  }
  int coming = effect == ALL_HIT ? gives * s->rivals : gives;
  int prize = (4 * held + coming) * s->hidden_points / (4 * s->hidden * s->rivals);
  int points = shape->points + (swaps ? 4 * counts[seat] : takes) * s->hidden_points / (4 * s->hidden);
  if (top < WILD) EACH(c, 4) alike += c == top >> 4 ? 0 : s->unseen[16 * c + (top & 15)];
  EACH(r, ROLES) might[r] = s->by_role[r][color] + (t->roles[top] == r ? alike : 0);
  int doubts = g->owed && g->stack_effect == DRAW4;
  PUT(card == HIT, card == PASS, card == ACCEPT, card == CHALLENGE, card >= WILD && card < PASS,
      role == SHEDDER, effect == REVERSE, card < PASS && t->answered >> effect & 1,
      effect == DRAW4 && given->cards[g->color], again,
      !given->size || (again && goes_out_on(shape, top, color)), color == g->color,
      MIN(takes, 255), MIN(gives, 255), victim == NONE || s->rivals == 1 ? 0 : counts[victim],
      victim == NONE ? 0 : threat(s, victim), cards, threat(s, rival),
      after == seat ? 0 : counts[after], s->rivals == 1 ? 0 : counts[before], threat(s, before),
      counts[nearest], threat(s, nearest),
      byte(STEPS + between(s->stakes->wins, 64 * prize / t->usual)),
      byte(STEPS - between(s->stakes->losses, 64 * points / t->usual)), byte(32 * points / t->usual),
      32 - holds(s, s->by_color[color] + alike + s->by_color[WILDS], cards),
      holds(s, might[HITTER], cards), holds(s, might[SKIPPER], cards), holds(s, might[SHEDDER], cards),
      alike, doubts ? holds(s, s->by_color[g->stack_color], counts[g->stack_last]) : 0,
      swaps ? counts[seat] : 0, swaps ? given->turns : 0, swaps ? given->cards[WILDS] : 0,
      effect == SHUFFLE);
  describe_hand(s, shape, top, color, levels);
}

/* Narrows the legal moves to those that shark considers, and writes all levels for each. */
static int describe_moves(const Table *t, const Game *g, int *moves, int count, uint8_t *levels) {
  Sight sight;
  Shape shape;
  look(t, g, &sight);
  count = considered(&sight, moves, count);
  describe_decision(&sight, levels);
  EACH(at, count) {
    int card = MIN(CARD(moves[at]), PASS);
    if (!at || card != CARD(moves[at - 1])) sum_up_without(&sight, card, &shape);
    if (at) memcpy(levels + LEVELS * at, levels, SHARED);
    describe_move(&sight, moves[at], &shape, levels + LEVELS * at + SHARED);
  }
  return count;
}

int describe(const Table *t, const Game *g, int *moves, uint8_t *levels) {
  return describe_moves(t, g, moves, legal_moves(t, g, moves), levels);
}

/* A seat's gain from a finished game: `chances_after` and `Stakes.gain`. */
double gain(const Table *t, const Game *g, int seat) {
  int n = t->players, best = g->winner, in = 0, sign = t->scoring == WINNER ? 1 : -1, over = 0;
  double totals[SEATS], needs[SEATS], least = 1e9, mean = 0, odds[SEATS], most = -1e9, sum = 0;
  EACH(each, n) totals[each] = t->totals[each];
  EACH(each, n) EACH(card, CARDS)
    totals[t->scoring == WINNER ? g->winner : each] += HAND(g, each)[card] * t->points[card];
  EACH(each, n) {
    needs[each] = fmax(0, t->target - totals[each]) / t->usual;
    least = fmin(least, needs[each]), mean += needs[each] / n;
    in += needs[each] > 0;
    if (sign * totals[each] > sign * totals[best]) best = each;
  }
  over = t->scoring == ELIMINATION ? in == 1 : in < n;
  double slope = 2.9 - 2.2 / in;
  EACH(each, n) {
    if (t->one_game) odds[each] = each == g->winner ? 0 : -99;
    else if (over) odds[each] = totals[each] == totals[best] ? 0 : -99;
    else if (t->scoring == WINNER) odds[each] = -slope * sqrt(needs[each] / (n - 1) + 0.5);
    else if (t->scoring == ELIMINATION) odds[each] = needs[each] > 0 ? slope * sqrt(needs[each] + 0.5) : -99;
    else odds[each] = (1.35 * sqrt(n - 1) - 0.5) * needs[each] / sqrt((least + mean + 1) / 2);
    most = fmax(most, odds[each]);
  }
  EACH(each, n) sum += odds[each] = pow(1 + fmax(odds[each] - most, -40) / 256, 256);
  return fmax(-3, fmin(3, (odds[seat] / sum - t->stakes[seat].chance) / t->stakes[seat].swing));
}
