// Holds the scene, and ties the board, the views, the form and the address to it.
//
// Everything else that the page shows belongs to one scene: the worker's news, the message, the man in
// hand and the move that is due. So `enter` drops them all when the scene changes.

import { Board, squareName, type Color } from "amazon-chess";
import { fromAddress, load, save, toAddress } from "./address";
import type { Message } from "./answer";
import { drawBoard, highlight, maskOf, offerMen } from "./board";
import { draftText, listenToBox, offerFen, sceneOfText, setDraft } from "./fen-input";
import { drawControls, SIDES } from "./controls";
import { byId, capital, make } from "./dom";
import { movesBetween, outcomeOf, played } from "./game";
import { listen, release, type Change } from "./pointer";
import { mateMarks, mateReasons, questionOf } from "./mate";
import { ask, forget } from "./solver";
import { drawCounts, statusMarks, statusReasons } from "./squares";
import {
  after,
  colorOf,
  kingOf,
  PUZZLE,
  sceneOf,
  withMen,
  withTurn,
  type Scene,
  type State,
} from "./state";

/** The milliseconds before the page makes a move. */
const PAUSE = 700;

/** The last good position. */
let scene = sceneOf(PUZZLE);
/** The same, or where a drag has got to. */
let shown = scene;
let news: Message = {};
let pointed: number | null = null;
/** Whether the best line is being played. */
let isPlaying = false;
/** The visitor's move, if it was made before the worker had judged the position. */
let early: string | null = null;
let timer = 0;

/** Whether the map of mates has a place for a king that is off the board. */
function isChoice(square: number | null): boolean {
  return (
    square !== null && !!news.answer?.squares[square] && scene.board.king(scene.state.king) === null
  );
}

function drawReasons(): void {
  const isMate = shown.state.view === "mate";
  const [first, ...rest] = isMate
    ? mateReasons(shown, pointed, news.answer)
    : statusReasons(shown, pointed);
  const lines = rest.map((line) => make("p", "", line.trim()));
  byId("why").replaceChildren(
    ...(first ? [make("h2", "", first.replace(/^the /, capital))] : []),
    ...lines,
  );
  byId("place").hidden = !isChoice(pointed);
  if (pointed !== null) byId("place").textContent = `Put the king on ${squareName(pointed)}`;
  const why = pointed === null || isMate ? null : shown.sets.explain(pointed);
  highlight("pointed", maskOf(pointed));
  highlight("attacker", why?.status ? why.attackers : 0n);
}

function draw(): void {
  const { state, men, board } = shown;
  const isMate = state.view === "mate";
  drawBoard(men, isMate ? mateMarks(shown, news.answer) : statusMarks(shown));
  drawCounts(shown);
  const jump = (moves: string[]): void => change(() => after(scene, moves));
  if (isMate) drawControls(shown, news, isPlaying, { play, jump });
  drawReasons();
  document.body.dataset.view = state.view;
  byId("tray").inert = state.play !== null;
  const chosen: Record<string, string> = { view: state.view, king: state.king, turn: board.turn };
  for (const radio of radios()) radio.checked = chosen[radio.name] === radio.value;
  byId<HTMLSelectElement>("variant").value = state.variant;
}

function show(next: Scene): void {
  [shown, news, early] = [next, {}, null];
  clearTimeout(timer);
  forget();
  offerFen(next.state.fen);
  draw();
  const question = next.state.view === "mate" && questionOf(next);
  if (question) ask(question, hear);
}

/** Takes the worker's news, and makes a move if it is the page's turn. */
function hear(message: Message): void {
  news = message;
  const [step, side, isOver] = [
    message.answer?.moves[0],
    scene.state.play,
    outcomeOf(scene) !== "",
  ];
  if (isOver || message.error || message.answer?.line.length === 0) isPlaying = false;
  if (step && !isOver && shown === scene && (isPlaying || (side && side !== step.mover))) {
    timer = setTimeout(() => enter(after(scene, [step.uci]), false), PAUSE);
  }
  draw();
  if (early && message.answer) play(early);
}

function enter(next: Scene, isNewEntry: boolean): void {
  scene = next;
  release();
  say("");
  save(next, isNewEntry);
  show(next);
}

function say(text: string): void {
  byId("message").textContent = text.replace(/^[a-z]{2}|^a /, capital);
}

/** Does something for the visitor, or says why it cannot be done. */
function attempt(act: () => void): void {
  try {
    act();
  } catch (error) {
    say((error as Error).message);
    draw();
  }
}

/** Goes to the scene that the visitor has asked for. */
function change(build: () => Scene): void {
  attempt(() => {
    const [next, old] = [build(), scene.state];
    isPlaying = false;
    if (next.state.fen !== old.fen) pointed = null;
    enter(next, toAddress(next.state) !== toAddress(old));
    if (next.state.fen !== old.fen) setDraft(null);
  });
}

function set(fields: Partial<State>): void {
  change(() => sceneOf({ ...scene.state, play: null, ...fields }));
}

/** Reads the box's draft, if it has one, with one of the form's other fields. */
function readForm(adjust = (state: State): State => state): void {
  change(() => {
    const next = sceneOfText(
      adjust({ ...scene.state, fen: draftText() ?? scene.state.fen, play: null }),
    );
    setDraft(null);
    return next;
  });
}

function play(uci: string): void {
  const { answer } = news;
  if (answer) change(() => played(scene, uci, answer));
  else early = uci;
}

function playBetween({ from, to }: Change): void {
  const moves = movesBetween(scene, from, to);
  const men = moves.map((uci) =>
    scene.board.turn === "white" ? uci.slice(4).toUpperCase() : uci.slice(4),
  );
  const choose = (index: number): void => moves.slice(index, index + 1).forEach(play);
  if (moves.length > 1) offerMen(men, choose);
  else choose(0);
}

function edited({ man, from, to }: Change): Scene {
  // A side has one king, so a new one takes the old one's place.
  const men = scene.men.map((old, square) =>
    square === from || (/k/i.test(man) && old === man) ? "" : old,
  );
  if (to !== null) men[to] = man;
  return withMen(scene, men);
}

function placeKing(to: number | null): void {
  if (isChoice(to)) change(() => edited({ man: kingOf(scene.state.king), from: null, to }));
}

function radios(): NodeListOf<HTMLInputElement> {
  return document.querySelectorAll("input[type=radio]");
}

listen({
  manOn: (square) => scene.men[square] ?? "",
  isPlayable: (square) => !!scene.men[square] && colorOf(scene.men[square]) === scene.state.play,
  point(square) {
    if (square === pointed) return;
    pointed = square;
    drawReasons();
  },
  lift() {
    if (!isPlaying) return;
    isPlaying = false;
    show(scene);
  },
  preview(drag) {
    if (scene.state.play) return;
    pointed = null;
    try {
      show(drag ? edited(drag) : scene);
    } catch {
      // The drop will say what is wrong with this square.
      show(scene);
    }
  },
  apply: (made) =>
    scene.state.play ? attempt(() => playBetween(made)) : change(() => edited(made)),
  choose: placeKing,
});

// A click comes even from a radio that is checked already, which a refused draft may need.
for (const radio of radios()) {
  const { name, value } = radio;
  radio.onclick = () => {
    const isSame =
      name === "turn"
        ? value === scene.board.turn && draftText() === null
        : value === scene.state[name as keyof State];
    if (isSame) return;
    if (name === "turn") readForm((state) => withTurn(state, value as Color));
    else set({ [name]: value });
  };
}

listenToBox(readForm);
byId("variant").onchange = () =>
  readForm((state) => ({ ...state, variant: byId<HTMLSelectElement>("variant").value }));
byId("puzzle").onclick = () =>
  readForm((state) => ({ ...state, fen: PUZZLE.fen, king: PUZZLE.king }));
byId("start").onclick = () =>
  readForm((state) => ({ ...state, fen: new Board(null, state.variant).fen(), view: "squares" }));
byId("place").onclick = () => placeKing(pointed);
for (const side of SIDES) {
  byId(`play-${side}`).onclick = () => set({ play: scene.state.play === side ? null : side });
}
byId("play").onclick = () => {
  isPlaying = !isPlaying;
  // The line replaces this new entry move by move, so that one Back returns to its start.
  enter(scene, isPlaying);
};

/** A bad address is replaced, so that it is no stop in the history. Its FEN stays in the box, to be mended. */
function readAddress(): void {
  [isPlaying, pointed] = [false, null];
  try {
    enter(load(), false);
    setDraft(null);
  } catch (error) {
    const { fen } = fromAddress();
    enter(sceneOf(PUZZLE), false);
    setDraft(fen);
    say((error as Error).message);
  }
}

onpopstate = readAddress;
readAddress();
