// The first view: every square's status, the four counts, and the reasons.

import type { Status } from "amazon-chess";
import { sign, type Mark } from "./board";
import { byId, make } from "./dom";
import { SQUARES, type Scene } from "./state";

const STATUSES: Status[] = ["checkmate", "check", "stalemate", "safe"];

const numbers: HTMLElement[] = STATUSES.map((status) => {
  const number = make("b", "");
  byId("counts").append(make("li", "", sign(status), number, make("span", "", status)));
  return number;
});

export function drawCounts({ sets }: Scene): void {
  const counts = sets.counts();
  numbers.forEach((number, i) => (number.textContent = String(counts[i])));
}

export function statusMarks({ sets }: Scene): (Mark | null)[] {
  return SQUARES.map((square) => {
    const status = sets.status(square);
    return status && { sign: status, text: "", label: status };
  });
}

export function statusReasons({ state, sets }: Scene, square: number | null): string[] {
  if (square !== null) return sets.explain(square).text.split("\n");
  return [
    `Each sign is the fate of the ${state.king} king on that square`,
    "Point at or tap a square to read why",
  ];
}
