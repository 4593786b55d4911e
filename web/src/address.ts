// Keeps a scene in the address, and the moves that led to it in the history.

import type { Color } from "amazon-chess";
import { PUZZLE, sceneOf, type Scene, type State } from "./state";

interface Past {
  start: string;
  moves: string[];
  slip: string;
}

export function toAddress(state: State): string {
  const fields = Object.entries(state).filter(
    ([name, value]) => value !== PUZZLE[name as keyof State],
  );
  return `${location.pathname}?${new URLSearchParams(fields)}`
    .replaceAll("%2F", "/")
    .replace(/\?$/, "");
}

export function save({ state, start, board, slip }: Scene, isNewEntry: boolean): void {
  const past: Past = { start, moves: board.moveStack, slip };
  history[isNewEntry ? "pushState" : "replaceState"](past, "", toAddress(state));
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
    play: view === "mate" ? color("play") : null,
  };
}

/** Throws if the address holds no possible position. */
export function load(): Scene {
  const [state, past] = [fromAddress(), history.state as Past | null];
  return past ? sceneOf({ ...state, fen: past.start }, past.moves, past.slip) : sceneOf(state);
}
