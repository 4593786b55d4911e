// What the page shows, and how the address holds it.

import { Board, type Classification, type Color } from "amazon-chess";

export interface State {
  fen: string;
  variant: string;
  /** Whose king the squares are for. */
  king: Color;
  view: "squares" | "mate";
  /** The side that the visitor plays, in a game against the tables. */
  defender: Color | null;
}

/** A state that the package has accepted. */
export interface Scene {
  state: State;
  board: Board;
  /** Each square's letter, or "". */
  men: string[];
  sets: Classification;
}

export const PUZZLE: State = {
  fen: "8/8/8/8/4A3/3K4/8/8 b - - 0 1",
  variant: "amazon",
  king: "black",
  view: "squares",
  defender: null,
};

export const SQUARES: number[] = [...Array(64).keys()];

export function other(color: Color): Color {
  return color === "white" ? "black" : "white";
}

/** Throws the package's error if the position is impossible. */
export function sceneOf(state: State): Scene {
  const board = new Board(state.fen, state.variant);
  const men = SQUARES.map((square) => board.pieceAt(square) ?? "");
  return { state: { ...state, fen: board.fen() }, board, men, sets: board.classify(state.king) };
}

/** The first state if it is possible, or else the second. If neither is, it throws the first's error. */
export function firstScene(first: State, second: State): Scene {
  try {
    return sceneOf(first);
  } catch (error) {
    try {
      return sceneOf(second);
    } catch {
      throw error;
    }
  }
}

export function withTurn(state: State, turn: Color): State {
  const [placement, , castling] = state.fen.split(" ");
  return { ...state, fen: `${placement} ${turn[0]} ${castling}`, defender: null };
}

/** The scene with other men. The move passes to a side that they put in check. */
export function withMen({ state, board }: Scene, men: string[]): Scene {
  const ranks = [56, 48, 40, 32, 24, 16, 8, 0].map((a) =>
    men
      .slice(a, a + 8)
      .map((man) => man || "1")
      .join(""),
  );
  const placement = ranks.join("/").replace(/1+/g, (gap) => String(gap.length));
  const moved = { ...state, fen: state.fen.replace(/^\S+/, placement) };
  return firstScene(withTurn(moved, board.turn), withTurn(moved, other(board.turn)));
}

export function toAddress(state: State): string {
  const fields = Object.entries(state).filter(
    ([name, value]) => value !== PUZZLE[name as keyof State],
  );
  return `${location.pathname}?${new URLSearchParams(fields)}`
    .replaceAll("%2F", "/")
    .replace(/\?$/, "");
}

export function fromAddress(): State {
  const fields = new URLSearchParams(location.search);
  const color = (name: string): Color | null =>
    (["white", "black"] as const).find((side) => side === fields.get(name)) ?? null;
  const view = fields.get("view") === "mate" ? "mate" : "squares";
  return {
    fen: fields.get("fen") ?? PUZZLE.fen,
    variant: fields.get("variant")?.toLowerCase() ?? PUZZLE.variant,
    king: color("king") ?? PUZZLE.king,
    view,
    defender: view === "mate" ? color("defender") : null,
  };
}
