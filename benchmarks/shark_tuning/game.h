/* The rules of one game, as engine/ has them, without events, calls or absent seats.
   The numbers of cards, effects, roles and moves are the engine's. */

#include <math.h>
#include <stdint.h>
#include <string.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define EACH(i, n) for (int i = 0; i < (n); i++)

enum { NONE = -1, WILDS = 4, WILD = 64, CARDS = 72, SEATS = 10, DECK = 256, MOVES = 512 };
enum { PLAIN, SKIP, REVERSE, HIT1, HIT2, HIT4, ALL_HIT, HIT_FIRE, DISCARD_ALL, DISCARD_COLOR,
       DRAW4, ATTACK, TRADE, SWAP, ROTATE, SHUFFLE };
enum { NUMBER, SHEDDER, MOVER, NUDGER, SKIPPER, HITTER, ROLES };
enum { PASS = 123, CHALLENGE, ACCEPT, HIT, OPEN };
enum { WINNER, TALLY, ELIMINATION };

#define CARD(move) ((move) & 127)
#define COLOR(move) (((move) >> 7 & 7) - 1)
#define TARGET(move) (((move) >> 10 & 15) - 1)
#define TOP(move) (((move) >> 14 & 127) - 1)

/* simulator.py declares these three again, field for field. */
typedef struct {
  double chance, swing;
  int wins[5], losses[5], outcomes[SEATS];
} Stakes;

typedef struct {
  int players, rivals, blaster, pile, mega, must_play, stacking, bluffing, answered;
  int after_target, dealer_starts, scoring, target, one_game, usual;
  int effects[CARDS], roles[CARDS], points[CARDS], copies[CARDS], put_back[CARDS];
  int fires[4], costs[4 * 14], fire_limits[4], shot_limits[12], totals[SEATS];
  Stakes stakes[SEATS];
} Table;

typedef struct {
  uint64_t dice;
  int top, color, turn, direction, drawn, winner, primed, live, piled, discarded;
  int owed, stack_effect, stack_first, stack_last, stack_cards, stack_color, bluff;
  int counts[SEATS];
  uint8_t hands[SEATS * CARDS], pile[DECK], discards[DECK], slots[4];
} Game;

#define HAND(g, seat) ((g)->hands + CARDS * (seat))

static int below(Game *g, int limit) {
  g->dice = g->dice * 6364136223846793005u + 1442695040888963407u;
  return (g->dice >> 32) * limit >> 32;
}

static void shuffle(Game *g, uint8_t *cards, int count) {
  while (count > 1) {
    int other = below(g, count--), card = cards[other];
    cards[other] = cards[count], cards[count] = card;
  }
}

static int beside(const Table *t, int seat, int step) {
  seat += step;
  return seat == t->players ? 0 : seat < 0 ? t->players - 1 : seat;
}

#define AFTER(seat) beside(t, seat, g->direction)

static int listed(const uint8_t *hand, uint8_t *cards) {
  int count = 0;
  for (int start = 0; start < CARDS; start += 8) {
    uint64_t word;
    memcpy(&word, hand + start, 8);
    while (word) {
      int at = __builtin_ctzll(word) / 8;
      cards[count++] = start + at, word -= 1ull << 8 * at;
    }
  }
  return count;
}

static int of_color(const uint8_t *hand, int color) {
  int count = 0;
  EACH(kind, color < WILDS ? 16 : 8) count += hand[16 * color + kind];
  return count;
}

static void give(Game *g, int seat, int card) { HAND(g, seat)[card]++, g->counts[seat]++; }

static void reshuffle(Game *g) {
  int under = g->discarded - 1;
  shuffle(g, g->discards, under);
  memmove(g->pile + under, g->pile, g->piled);
  memcpy(g->pile, g->discards, under);
  g->piled += under, g->discards[0] = g->discards[under], g->discarded = 1;
}

/* Says whether the hit ends a hit-fire. */
static int hit(const Table *t, Game *g, int seat) {
  int shot = 1;
  if (!t->pile && !t->blaster) {
    if (below(g, 1 << 16) >= t->fire_limits[g->primed]) shot = 0;
    else for (int size = below(g, 1 << 16); size >= t->shot_limits[shot - 1];) shot++;
    g->primed = shot ? 0 : MIN(g->primed + 1, 3);
  }
  if (shot > g->piled) reshuffle(g);
  if (t->blaster) {
    if (g->piled) {
      g->slots[g->primed] = g->pile[--g->piled];
      if (g->primed++ != g->live) return 0;
    }
    while (g->primed) give(g, seat, g->slots[--g->primed]);
    g->live = below(g, 4);
    return 1;
  }
  for (int n = MIN(shot, g->piled); n > 0; n--) give(g, seat, g->pile[--g->piled]);
  return shot > 0;
}

static void force(const Table *t, Game *g, int seat, int hits) {
  while (hits-- > 0 && !(hit(t, g, seat) && t->mega)) {}
}

static int hits_of(int effect) {
  return effect == HIT1 ? 1 : effect == HIT2 || effect == ATTACK ? 2 : 4;
}

/* The seat on turn hits for the card, and loses the turn. */
static void strike(const Table *t, Game *g, int effect) {
  if (effect == HIT_FIRE) while (!hit(t, g, g->turn)) {}
  else force(t, g, g->turn, hits_of(effect));
  g->turn = AFTER(g->turn);
}

/* Who moves once the seat on turn has accepted the stack. */
static int after_stack(const Table *t, const Game *g) {
  if (g->stack_cards > 1 && t->mega) return AFTER(g->stack_first);
  return AFTER(g->stack_effect == ATTACK && !t->after_target ? g->stack_last : g->turn);
}

static void answer(const Table *t, Game *g, int reply) {
  int victim = g->turn, hits = g->owed;
  g->turn = after_stack(t, g), g->owed = 0;
  if (reply == ACCEPT) force(t, g, victim, hits);
  else if (!g->bluff) EACH(n, hits + 2) hit(t, g, victim);
  else {
    g->turn = victim;
    EACH(n, hits) hit(t, g, g->stack_last);
  }
}

static void swap_hands(Game *g, int one, int other) {
  uint8_t held[CARDS];
  int count = g->counts[one];
  memcpy(held, HAND(g, one), CARDS);
  memcpy(HAND(g, one), HAND(g, other), CARDS);
  memcpy(HAND(g, other), held, CARDS);
  g->counts[one] = g->counts[other], g->counts[other] = count;
}

static void move_hands(const Table *t, Game *g, int effect, int target) {
  if (effect == SHUFFLE) {
    uint8_t cards[DECK];
    int count = 0, seat = g->turn;
    EACH(each, t->players) count += listed(HAND(g, each), cards + count);
    shuffle(g, cards, count);
    memset(g->hands, 0, sizeof g->hands), memset(g->counts, 0, sizeof g->counts);
    while (count) give(g, seat = AFTER(seat), cards[--count]);
  } else if (effect == ROTATE) {
    for (int seat = AFTER(g->turn); seat != g->turn; seat = AFTER(seat)) swap_hands(g, g->turn, seat);
  } else swap_hands(g, g->turn, target);
}

static void play_card(const Table *t, Game *g, int move) {
  int seat = g->turn, card = CARD(move), effect = t->effects[card], target = TARGET(move);
  int under = g->color;
  uint8_t *hand = HAND(g, seat);
  g->top = TOP(move) == NONE ? card : TOP(move);
  g->color = card >= WILD ? COLOR(move) : card >> 4;
  hand[g->top]--, g->counts[seat]--;
  if (t->roles[card] == SHEDDER) {
    int own = card != g->top;
    hand[card] -= own;
    for (int shed = card & ~15; shed <= (card | 15); shed++)
      for (; hand[shed]; hand[shed]--) g->discards[g->discarded++] = shed, g->counts[seat]--;
    if (own) g->discards[g->discarded++] = card, g->counts[seat]--;
  }
  g->discards[g->discarded++] = g->top;
  if (g->counts[seat] == 0) g->winner = seat;
  else if (effect >= TRADE) move_hands(t, g, effect, target);

  if (effect == REVERSE) g->direction = -g->direction;
  g->turn = AFTER(seat);
  if (effect == SKIP || (effect == REVERSE && t->players == 2)) g->turn = AFTER(g->turn);
  else if (t->answered >> effect & 1) {
    if (!g->owed) g->stack_first = seat, g->stack_cards = 0;
    g->owed += hits_of(effect), g->stack_cards++;
    g->stack_effect = effect, g->stack_last = seat, g->stack_color = under;
    g->bluff = effect == DRAW4 && of_color(hand, under) > 0;
    if (effect == ATTACK) g->turn = target;
    if (g->winner != NONE) answer(t, g, ACCEPT);
  } else if (effect == ATTACK) {
    force(t, g, target, 2);
    if (t->after_target) g->turn = AFTER(target);
  } else if (effect == ALL_HIT) {
    for (int other = g->turn; other != seat; other = AFTER(other)) hit(t, g, other);
  } else if (t->roles[card] == HITTER) strike(t, g, effect);
}

void make_move(const Table *t, Game *g, int move) {
  int card = CARD(move), seat = g->turn, effect = t->effects[g->top];
  g->drawn = NONE;
  if (card < PASS) play_card(t, g, move);
  else if (card == OPEN) {
    g->color = COLOR(move);
    if (effect == ATTACK) force(t, g, TARGET(move), 2);
    if (effect == HIT_FIRE) strike(t, g, effect);
    if (effect == ALL_HIT) EACH(n, t->players) hit(t, g, seat), seat = AFTER(seat);
  } else if (card == ACCEPT || card == CHALLENGE) answer(t, g, card);
  else if (card == HIT && t->pile) {
    if (!g->piled) reshuffle(g);
    if (g->piled) give(g, seat, g->drawn = g->pile[--g->piled]);
    else g->turn = AFTER(seat);
  } else {
    if (card == HIT) hit(t, g, seat);
    g->turn = AFTER(seat);
  }
}

static int add_ways(const Table *t, const Game *g, int move, int aimed, int *moves, int count) {
  int wild = move >= WILD;
  EACH(color, wild ? 4 : 1) {
    int named = wild ? move | (color + 1) << 7 : move;
    if (!aimed) moves[count++] = named;
    else EACH(seat, t->players) if (seat != g->turn) moves[count++] = named | (seat + 1) << 10;
  }
  return count;
}

static int fits(const Table *t, const Game *g, int card) {
  int effect = t->effects[card];
  if (g->owed)
    return t->stacking && t->answered >> effect & 1 && (effect == DRAW4) == (g->stack_effect == DRAW4);
  if (g->drawn != NONE && card != g->drawn) return 0;
  return card >= WILD || card >> 4 == g->color || (g->top < WILD && (card & 15) == (g->top & 15));
}

static int legal_moves(const Table *t, const Game *g, int *moves) {
  if (g->color == NONE) return add_ways(t, g, OPEN, t->effects[g->top] == ATTACK, moves, 0);
  const uint8_t *hand = HAND(g, g->turn);
  uint8_t cards[DECK];
  int count = 0, size = listed(hand, cards);
  EACH(at, size) {
    int card = cards[at], effect = t->effects[card];
    if ((at && card == cards[at - 1]) || !fits(t, g, card)) continue;
    if (effect == DRAW4 && !t->bluffing && of_color(hand, g->color)) continue;
    if (effect == TRADE && size == 1) continue;
    if (effect == DISCARD_COLOR) {
      for (int top = card & ~15; top <= (card | 15); top++)
        if (hand[top]) moves[count++] = card | (top + 1) << 14;
      continue;
    }
    int aimed = effect == ATTACK || effect == TRADE || (effect == SWAP && size > 1);
    count = add_ways(t, g, card, aimed, moves, count);
  }
  if (g->owed && g->stack_effect == DRAW4 && t->bluffing) moves[count++] = CHALLENGE;
  if (g->owed || g->drawn != NONE) moves[count++] = g->owed ? ACCEPT : PASS;
  else if (!count || !t->must_play) moves[count++] = HIT;
  return count;
}

static void deal(const Table *t, Game *g) {
  *g = (Game){.dice = g->dice, .direction = 1, .drawn = NONE, .winner = NONE};
  EACH(card, CARDS) EACH(n, t->copies[card]) g->pile[g->piled++] = card;
  do shuffle(g, g->pile, g->piled);
  while (t->put_back[g->pile[g->piled - 1]]);
  g->top = g->discards[g->discarded++] = g->pile[--g->piled];
  EACH(seat, t->players) EACH(n, 7) give(g, seat, g->pile[--g->piled]);
  int dealer = below(g, t->players), effect = t->effects[g->top];
  g->live = below(g, 4), g->turn = AFTER(dealer), g->color = g->top < WILD ? g->top >> 4 : NONE;
  if (effect == SKIP) g->turn = AFTER(g->turn);
  if (effect == HIT1 || effect == HIT2) strike(t, g, effect);
  if (effect == REVERSE) {
    g->direction = -1;
    g->turn = t->players == 2 || t->dealer_starts ? dealer : AFTER(dealer);
  }
}
