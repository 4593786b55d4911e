// The visitor's moves in a game, and the words for a position's worth and for a game's end.

import { squareName, type Outcome, type Value } from "amazon-chess";
import type { Answer } from "./answer";
import { capital } from "./dom";
import { after, other, type Scene } from "./state";

const DRAWS: Record<Exclude<Outcome["termination"], "checkmate">, string> = {
  stalemate: "stalemate",
  "insufficient-material": "insufficient material",
  "threefold-repetition": "repetition",
  "fivefold-repetition": "repetition",
  "fifty-moves": "the fifty-move rule",
  "seventy-five-moves": "the fifty-move rule",
};

export function inMoves(plies: number): number {
  return Math.ceil(plies / 2);
}

export function inWords({ plies, winner }: Value): string {
  if (plies === null || winner === null) return "a draw";
  return plies === 0
    ? `${capital(other(winner))} is checkmated`
    : `${capital(winner)} mates in ${inMoves(plies)}`;
}

/** What a move is worth to the side that makes it. */
export function worth({ mover, value }: Answer["moves"][number]): string {
  if (!value) return "";
  if (value.plies === null) return "draws";
  return `${value.winner === mover ? "mates" : "loses"} in ${inMoves(value.plies)}`;
}

/** How the game has ended, or "". A draw is claimed as soon as it is on the board. */
export function outcomeOf({ board, state }: Scene): string {
  if (board.king(state.king) === null) return "";
  const outcome = board.outcome({ claimDraw: board.isRepetition() || board.halfmoveClock >= 100 });
  if (!outcome) return "";
  return outcome.termination === "checkmate"
    ? inWords({ plies: 0, winner: outcome.winner })
    : `A draw by ${DRAWS[outcome.termination]}`;
}

/** The visitor's moves between two squares, which are several for a promotion. It throws if there is none. */
export function movesBetween(scene: Scene, from: number | null, to: number | null): string[] {
  if (from === null || to === null) throw new Error("end the game to add or remove men");
  if (outcomeOf(scene)) throw new Error("the game is over: end it to edit the board");
  if (scene.board.turn !== scene.state.play) throw new Error("it is not your turn");
  const squares = squareName(from) + squareName(to);
  const moves = scene.board.legalMoves().filter((uci) => uci.startsWith(squares));
  // The package says why a move is illegal.
  if (moves.length === 0) scene.board.copy().push(squares);
  return moves.length > 0 ? moves : [squares];
}

/** The scene after the visitor's move, with what that gave away. */
export function played(scene: Scene, uci: string, answer: Answer): Scene {
  const [best, move] = [answer.moves[0], answer.moves.find((step) => step.uci === uci)];
  if (!best?.value || !move || move.value?.winner === best.value.winner)
    return after(scene, [uci], "");
  const result = best.value.winner ? "win" : "draw";
  const fault = move.value ? `gives away the ${result}` : "is not the key";
  return after(scene, [uci], `${move.san} ${fault}: ${best.san} ${worth(best)}.`);
}
