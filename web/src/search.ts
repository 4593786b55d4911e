// Looks for a short mate by either side, where there are too many men for tables.

import { solve, type Board, type Value } from "amazon-chess";
import { other } from "./state";

const SECONDS = 5;
const MOST_MOVES = 20;

export interface Finding {
  value: Value | null;
  /** The legal moves, the best first. */
  moves: [string, Value | null][];
  searched: number;
}

/** It goes one move deeper at a time, and reports each depth with the part of its time that is gone. */
export function search(board: Board, report?: (moves: number, fraction: number) => void): Finding {
  const [began, mover] = [performance.now(), board.turn];
  const waiter = other(mover);
  const spent = (): number => (performance.now() - began) / 1000;
  const within = (position: Board, moves: number): ReturnType<typeof solve> =>
    solve(position, { moves, seconds: Math.max(SECONDS - spent(), 0.001) });
  const found: Finding = {
    value: null,
    moves: board.legalMoves().map((uci) => [uci, null]),
    searched: 0,
  };
  if (board.isCheckmate()) return { ...found, value: { plies: 0, winner: waiter } };

  for (let depth = 1; depth <= MOST_MOVES && found.moves.length > 0; depth++) {
    if (depth > 2) report?.(depth, spent() / SECONDS);
    const { keys, isStopped } = within(board, depth);
    if (keys.length > 0) {
      const value = { plies: 2 * depth - 1, winner: mover };
      const others = found.moves.filter(([uci]) => !keys.includes(uci));
      return {
        ...found,
        value,
        moves: [...keys.map((key): [string, Value] => [key, value]), ...others],
      };
    }
    if (isStopped) break;

    // A move that is shown to lose gets its value, and the first that holds ends this depth.
    for (const move of found.moves.filter(([, value]) => value === null)) {
      const next = board.copy();
      next.push(move[0]);
      const reply = within(next, depth);
      if (reply.moves === null && reply.isStopped) return found;
      if (reply.moves === null) break;
      move[1] = { plies: 2 * reply.moves, winner: waiter };
    }
    const length = ([, value]: Finding["moves"][number]): number => value?.plies ?? 2 * depth + 1;
    found.moves.sort((a, b) => length(b) - length(a));
    found.value = found.moves[0]?.[1] ?? null;
    if (found.value) break;
    found.searched = depth;
  }
  return found;
}
