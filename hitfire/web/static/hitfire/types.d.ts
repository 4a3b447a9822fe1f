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
};

/** An event has only the fields of its `type`, which docs/records.md lists. */
export type FeedEvent = {
  type: string; seq?: number; position?: Partial<Position>;
  seat: number; target?: number; card: string; top: string; color?: string; with?: Cards;
  why: string; cards: Cards; hands?: Cards[];
  game: number; to?: number; points?: number[]; totals: number[]; places: number[];
  games?: FeedEvent[]; forfeited?: number[];
};

export type State = Position & {
  rules: Record<string, unknown>; names: string[]; edition: Edition; seq: number; before: State | null;
  hands: (string[] | null)[]; counts: number[]; top: string | null; color: string | null; caught: number | null;
  game: number; games: FeedEvent[]; summary: FeedEvent | null; totals: number[]; places: number[] | null;
  out: number[]; standIn: number[]; paused: boolean; timeUp: boolean; over: boolean;
};
