// Draws the board, and the choice of a promotion on it.

import { pieceSvg, squareIsWhite, squareName, statusSvg, type Status } from "amazon-chess";
import { byId, drawing, make } from "./dom";
import { colorOf, SQUARES } from "./state";

/** What a square shows besides its man: a status's sign, or else some text. */
export interface Mark {
  sign: Status | null;
  text: string;
  label: string;
}

export const NAMES: Record<string, string> = {
  K: "king",
  A: "amazon",
  Q: "queen",
  C: "chancellor",
  H: "archbishop",
  R: "rook",
  B: "bishop",
  N: "knight",
  P: "pawn",
};

export function isMan(letter: string): boolean {
  return letter.length === 1 && letter.toUpperCase() in NAMES;
}

export function nameOf(man: string): string {
  return `${colorOf(man)} ${NAMES[man.toUpperCase()]}`;
}

export function figure(man: string): HTMLElement {
  return drawing("man", pieceSvg(man));
}

export function sign(status: Status): HTMLElement {
  return drawing(`mark ${status}`, statusSvg(status));
}

export const cells: HTMLElement[] = SQUARES.map((square) => {
  const cell = make("div", squareIsWhite(square) ? "cell light" : "cell dark");
  const [file = "", rank = ""] = squareName(square);
  Object.assign(
    cell.dataset,
    { square: file + rank },
    rank === "1" && { file },
    file === "a" && { rank },
  );
  return Object.assign(cell, { role: "gridcell", tabIndex: square === 0 ? 0 : -1 });
});

for (let a = 56; a >= 0; a -= 8) {
  byId("board").append(
    Object.assign(make("div", "rank", ...cells.slice(a, a + 8)), { role: "row" }),
  );
}

/** Offers some men over the board, until one is chosen or the visitor taps beside them. */
export function offerMen(men: string[], choose?: (index: number) => void): void {
  const buttons = men.map((man, i) =>
    Object.assign(make("button", "tool", figure(man)), {
      ariaLabel: `Promote to a ${nameOf(man)}`,
      onclick: () => choose?.(i),
    }),
  );
  const offer = byId("promotion");
  if (offer.contains(document.activeElement)) cells.find((cell) => cell.tabIndex === 0)?.focus();
  offer.replaceChildren(...buttons);
  offer.onclick = () => offerMen([]);
  buttons[0]?.focus({ preventScroll: true });
}

export function drawBoard(men: string[], marks: (Mark | null)[]): void {
  cells.forEach((cell, square) => {
    const [man, mark] = [men[square], marks[square]];
    const label = [squareName(square), man && nameOf(man), mark?.label].filter(Boolean).join(", ");
    if (cell.ariaLabel === label) return;
    cell.ariaLabel = label;
    cell.replaceChildren(...(man ? [figure(man)] : []));
    if (mark) cell.append(mark.sign ? sign(mark.sign) : make("span", "mark number", mark.text));
  });
}

/** Gives a class to the squares of a mask, and takes it from the others. */
export function highlight(name: string, mask: bigint): void {
  cells.forEach((cell, square) =>
    cell.classList.toggle(name, ((mask >> BigInt(square)) & 1n) === 1n),
  );
}

export function maskOf(square: number | null | undefined): bigint {
  return square == null ? 0n : 1n << BigInt(square);
}
