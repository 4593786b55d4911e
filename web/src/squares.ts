// The first view: every square's status, the four counts, and the reasons.

import type { Status } from "amazon-chess";
import { sign, type Mark } from "./board";
import { byId, capital, make } from "./dom";
import { other, SQUARES, type Scene } from "./state";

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

/** Says why a king has so few squares, where its side gives check. */
export function checkNote({ board, state: { king } }: Scene): string[] | null {
  const [lifted, own, enemy] = [board.copy(), board.king(king), board.king(other(king))];
  if (own !== null) lifted.removePieceAt(own);
  if (enemy === null || !lifted.attackers(king, enemy)) return null;
  return [
    `The ${other(king)} king is in check once the ${king} king is lifted`,
    `That leaves the ${king} king only the squares that block the check, if any`,
    `Choose ${capital(other(king))} under King to see the other king's squares`,
  ];
}

export function statusReasons(scene: Scene, square: number | null): string[] {
  if (square !== null) return scene.sets.explain(square).text.split("\n");
  return (
    checkNote(scene) ?? [
      `Each sign is the fate of the ${scene.state.king} king on that square`,
      "Point at or tap a square to read why",
    ]
  );
}
