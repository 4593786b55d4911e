// What the page shows.

import { Board, type Classification, type Color } from "amazon-chess";

export interface State {
  fen: string;
  variant: string;
  /** Whose king the squares are for. */
  king: Color;
  view: "squares" | "mate";
  /** The side that the visitor plays, in a game. */
  play: Color | null;
}

/** A state that the package has accepted. */
export interface Scene {
  state: State;
  /** It has the moves that were played since the FEN `start`, so that it knows repetitions. */
  board: Board;
  start: string;
  /** Each square's letter, or "". */
  men: string[];
  sets: Classification;
  /** What the visitor's last move gave away, or "". */
  slip: string;
}

export const PUZZLE: State = {
  fen: "8/8/8/8/4A3/3K4/8/8 b - - 0 1",
  variant: "amazon",
  king: "black",
  view: "squares",
  play: null,
};

export const SQUARES: number[] = [...Array(64).keys()];

export function other(color: Color): Color {
  return color === "white" ? "black" : "white";
}

/** Throws the package's error if the position is impossible, or a move is illegal. */
export function sceneOf(state: State, moves: string[] = [], slip = ""): Scene {
  const board = new Board(state.fen, state.variant);
  const start = board.fen();
  for (const move of moves) board.push(move);
  const men = SQUARES.map((square) => board.pieceAt(square) ?? "");
  const sets = board.classify(state.king);
  return { state: { ...state, fen: board.fen() }, board, start, men, sets, slip };
}

/** The scene after some more moves. */
export function after(scene: Scene, moves: string[], slip = scene.slip): Scene {
  return sceneOf({ ...scene.state, fen: scene.start }, [...scene.board.moveStack, ...moves], slip);
}

/** The first scene that can be built. If none can, it throws the first's error. */
export function firstScene(...builders: (() => Scene)[]): Scene {
  const errors: unknown[] = [];
  for (const build of builders) {
    try {
      return build();
    } catch (error) {
      errors.push(error);
    }
  }
  throw errors[0];
}

export function withTurn(state: State, turn: Color): State {
  const [placement, , castling = "-"] = state.fen.trim().split(/\s+/);
  return { ...state, fen: `${placement} ${turn[0]} ${castling}`, play: null };
}

export function colorOf(man: string): Color {
  return man === man.toUpperCase() ? "white" : "black";
}

export function kingOf(color: Color): string {
  return color === "white" ? "K" : "k";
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
  const turns = [board.turn, other(board.turn)];
  return firstScene(...turns.map((turn) => () => sceneOf(withTurn(moved, turn))));
}
