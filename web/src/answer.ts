// What the page asks of the worker, and what it hears.

import type { Color, Value } from "amazon-chess";

export interface Question {
  fen: string;
  variant: string;
  king: Color;
  /** The men, if tables can answer. Otherwise it is null, and a search must. */
  ending: string | null;
}

export interface Step {
  uci: string;
  san: string;
  number: number;
  mover: Color;
}

export interface Answer {
  /** It is empty after a search. */
  squares: (Value | null)[];
  /** It is null while the king is off the board, and where a search found no mate. */
  value: Value | null;
  /** The legal moves, the best first. A search does not know the value of each. */
  moves: (Step & { value: Value | null })[];
  line: Step[];
  /** After a search that found no mate: the moves within which neither side has one. */
  searched?: number;
}

export interface Message {
  ready?: true;
  progress?: { task: string; fraction: number };
  answer?: Answer;
  error?: string;
}
