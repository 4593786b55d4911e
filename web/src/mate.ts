// The second view: the distance to mate, the best line, and the visitor's moves.

import { squareName, type Color, type Value } from "amazon-chess";
import type { Mark } from "./board";
import { byId, capital, make } from "./dom";
import type { Answer, Message, Step } from "./solver";
import { other, SQUARES, type Scene } from "./state";

const MOST_MEN = 4;

/** Counts the mapped king, even while it is off the board. */
export function fits({ men, board, state }: Scene): boolean {
  return men.filter(Boolean).length + Number(board.king(state.king) === null) <= MOST_MEN;
}

function inMoves(plies: number): number {
  return Math.ceil(plies / 2);
}

function inWords({ plies, winner }: Value): string {
  if (plies === null || winner === null) return "a draw";
  return plies === 0
    ? `${capital(other(winner))} is checkmated`
    : `${capital(winner)} mates in ${inMoves(plies)}`;
}

export function mateMarks({ state, board, sets }: Scene, answer?: Answer): (Mark | null)[] {
  return SQUARES.map((square) => {
    const value = answer?.squares[square];
    if (!value) return null;
    const label = inWords(value);
    if (value.plies === 0) return { sign: "checkmate", text: "", label };
    if (value.plies !== null) {
      return {
        sign: null,
        text: (value.winner === state.king ? "−" : "") + inMoves(value.plies),
        label,
      };
    }
    const isStuck = board.turn === state.king && sets.status(square) === "stalemate";
    return isStuck
      ? { sign: "stalemate", text: "", label: "stalemate" }
      : { sign: null, text: "=", label };
  });
}

export function mateReasons(scene: Scene, square: number | null, answer?: Answer): string[] {
  const { king } = scene.state;
  const turn = `with ${capital(scene.board.turn)} to move`;
  if (!answer) return [];
  if (square === null) {
    return [
      `Each number is the moves to mate the ${king} king on that square, ${turn}`,
      `A minus means that ${capital(king)} gives the mate, and = is a draw`,
    ];
  }
  const [value, why] = [answer.squares[square], scene.sets.explain(square)];
  if (value)
    return [
      `with the ${king} king on ${squareName(square)}: ${inWords(value)}`,
      ...why.text.split("\n"),
    ];
  return why.status === null
    ? [why.text]
    : [`the ${king} king cannot stand on ${squareName(square)} ${turn}`, ...why.text.split("\n")];
}

function heading(scene: Scene, { answer, progress, error }: Message): string {
  if (!fits(scene)) return "This view takes up to four men, with the kings: remove some";
  if (error) return capital(error);
  if (!answer) return progress ? `Making the table for ${progress.ending}…` : "Looking it up…";
  if (!answer.value) return `Choose a square for the ${scene.state.king} king`;
  return scene.board.isStalemate() ? "Stalemate" : capital(inWords(answer.value));
}

function button(step: Step, go: (step: Step) => void, ...text: (Node | string)[]): HTMLElement {
  return Object.assign(make("button", "", ...text), { onclick: () => go(step) });
}

export function drawMate(
  scene: Scene,
  news: Message,
  isPlaying: boolean,
  go: (step: Step) => void,
): void {
  const [{ answer, progress }, { defender }] = [news, scene.state];
  byId("verdict").textContent = heading(scene, news);
  Object.assign(byId("progress"), { hidden: !progress, value: progress?.fraction ?? 0 });

  const isWaiting = !answer && fits(scene) && (isPlaying || defender !== null);
  byId("actions").hidden = !answer?.moves.length && !isWaiting && !defender;
  Object.assign(byId("play"), {
    textContent: isPlaying ? "Stop" : "Play the best line",
    hidden: defender !== null || !(answer?.line.length || isWaiting),
  });
  byId("defend").textContent = defender
    ? "End the game"
    : `Defend as ${capital(defenderOf(scene, answer))}`;

  const choices = defender === scene.board.turn ? (answer?.moves ?? []) : [];
  const worth = ({ plies, winner }: Value): string =>
    plies === null ? "draws" : `${winner === defender ? "mates" : "loses"} in ${inMoves(plies)}`;
  const numbered = ({ mover, number, san }: Step, i: number): string =>
    mover === "white" ? `${number}. ${san}` : i === 0 ? `${number}… ${san}` : san;
  const buttons = defender
    ? choices.map((step) => button(step, go, step.san, " ", make("small", "", worth(step.value))))
    : (answer?.line ?? []).map((step, i) => button(step, go, numbered(step, i)));
  const list = byId("moves");
  // The buttons are new, so the keyboard's place is kept on the list itself.
  if (list.contains(document.activeElement)) Object.assign(list, { tabIndex: -1 }).focus();
  list.ariaLabel = defender ? "Your moves" : "The best line";
  list.replaceChildren(...buttons);
}

/** The side that is losing, or in a draw the mapped king's. */
export function defenderOf({ state }: Scene, answer?: Answer): Color {
  return answer?.value?.winner ? other(answer.value.winner) : state.king;
}
