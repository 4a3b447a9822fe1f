// The shapes that the scripts share. Only the type check reads this file.

/** A hidden list of cards is its count. */
export type Cards = string[] | number;

/** As engine/catalog.py describes them. */
export type Card = {
  title: string; caption: string | null; copies: number; points: number; asks: string[]; swaps: boolean;
  printed: string; face: string; themed: boolean; effect: string;
};
export type Edition = { name: string; title: string; dispenser: string; slots: number; hand: number; cards: Record<string, Card> };

/** As engine/onlooker.py gives it. */
export type Position = {
  turn: number | null; owed: { seat: number; why: string } | null; lapsed: number | null;
  direction: number; presses: number; slots: boolean[] | null;
  replies: string[]; stack: number;
};

/** An event has only the fields of its `type`, which docs/records.md lists. */
export type FeedEvent = {
  type: string; seq?: number; position?: Partial<Position>;
  seat: number; target?: number; card: string; top: string; color?: string; with?: Cards;
  why: string; cards: Cards; hands?: Cards[];
  game: number; to?: number; points?: number[]; totals: number[]; places: number[];
  games?: FeedEvent[]; forfeited?: number[]; out?: number[];
  dealer: number; winner: number; blocked?: boolean; uno?: boolean; won?: boolean; hand?: Cards; cause?: string;
};

export type Rules = { scoring: string; target: number; max_games: number | null };

/** As hitfire/web/boxes/words.py words them, by card. */
export type Meanings = Record<string, { does: string; answers: string }>;

/** One of a turn's legal moves. */
export type Move = { do: string; card?: string; color?: string; target?: number; uno?: boolean };

export type State = Position & {
  rules: Rules; names: string[]; edition: Edition; seq: number; before: State | null;
  hands: (string[] | null)[]; counts: number[]; top: string | null; color: string | null; caught: number | null;
  game: number; games: FeedEvent[]; summary: FeedEvent | null; totals: number[]; places: number[] | null;
  /** The cards that one seat has drawn from the pile in a row. */
  draws: { seat: number; why: string; hits: number; cards: Cards } | null;
  out: number[]; standIn: number[]; paused: boolean; timeUp: boolean; over: boolean;
};

/** What Django's JavaScript catalog defines. */
export type Catalog = {
  gettext(text: string): string;
  pgettext(context: string, text: string): string;
  ngettext(one: string, many: string, count: number): string;
};
