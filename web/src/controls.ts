// The second view's verdict, buttons and moves. Each keeps its place and size, whatever it holds.

import type { Color } from "amazon-chess";
import type { Message, Step } from "./answer";
import { byId, capital, make } from "./dom";
import { inWords, outcomeOf, worth } from "./game";
import { questionOf } from "./mate";
import type { Scene } from "./state";

export const SIDES: Color[] = ["white", "black"];

export interface Actions {
  /** The visitor plays a move in the game. */
  play(uci: string): void;
  /** The visitor jumps along the best line. */
  jump(moves: string[]): void;
}

function verdict(scene: Scene, { answer, progress, error }: Message): string {
  const { king } = scene.state;
  if (!questionOf(scene)) return `Add a ${king} king, to search for a mate`;
  if (error) return capital(error);
  if (!answer) return `${progress?.task ?? "Looking it up"}…`;
  if (answer.value) return capital(inWords(answer.value));
  if (answer.searched === undefined) return `Choose a square for the ${king} king`;
  return `No mate in ${answer.searched} or fewer`;
}

function numbered({ mover, number, san }: Step, i: number): string {
  return mover === "white" ? `${number}. ${san}` : i === 0 ? `${number}… ${san}` : san;
}

function button(onclick: () => void, ...text: (Node | string)[]): HTMLElement {
  return Object.assign(make("button", "", ...text), { onclick });
}

export function drawControls(scene: Scene, news: Message, isPlaying: boolean, act: Actions): void {
  const [{ progress }, { play, king }, outcome] = [news, scene.state, outcomeOf(scene)];
  const { moves = [], line = [] } = (!outcome && news.answer) || {};
  byId("verdict").textContent = outcome || verdict(scene, news);
  byId("slip").textContent = scene.slip;
  Object.assign(byId("progress"), { hidden: !progress, value: progress?.fraction ?? 0 });

  Object.assign(byId("play"), {
    textContent: isPlaying ? "Stop" : "Best line",
    disabled: !isPlaying && (play !== null || line.length === 0),
  });
  for (const side of SIDES) {
    Object.assign(byId(`play-${side}`), {
      textContent: play === side ? "End game" : `Play ${capital(side)}`,
      disabled: play !== side && (outcome !== "" || scene.board.king(king) === null),
    });
  }

  const ucis = line.map((step) => step.uci);
  const buttons = play
    ? moves
        .filter((move) => move.mover === play)
        .map((move) =>
          button(() => act.play(move.uci), move.san, " ", make("small", "", worth(move))),
        )
    : line.map((step, i) => button(() => act.jump(ucis.slice(0, i + 1)), numbered(step, i)));
  const list = byId("moves");
  // The buttons are new, so the keyboard's place is kept on the list itself.
  if (list.contains(document.activeElement)) Object.assign(list, { tabIndex: -1 }).focus();
  list.ariaLabel = play ? "Your moves" : "The best line";
  list.replaceChildren(...buttons);
}
