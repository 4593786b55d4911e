// Holds the scene, and ties the board, the views, the form and the address to it.

import { Board, squareName, type Color } from "amazon-chess";
import { drawBoard, highlight, maskOf } from "./board";
import { byId, capital, make } from "./dom";
import { hold, listen, type Change } from "./hand";
import { defenderOf, drawMate, fits, mateMarks, mateReasons } from "./mate";
import { ask, forget, type Message, type Step } from "./solver";
import { drawCounts, statusMarks, statusReasons } from "./squares";
import {
  firstScene,
  fromAddress,
  other,
  PUZZLE,
  sceneOf,
  toAddress,
  withMen,
  withTurn,
  type Scene,
  type State,
} from "./state";

/** The milliseconds before a move of the tables. */
const PAUSE = 700;

/** The last good position. */
let scene = sceneOf(PUZZLE);
/** The same, or where a drag has got to. */
let shown = scene;
let news: Message = {};
let pointed: number | null = null;
let isPlaying = false;
let timer = 0;

function drawReasons(): void {
  const isMate = shown.state.view === "mate";
  const [first, ...rest] = isMate
    ? mateReasons(shown, pointed, news.answer)
    : statusReasons(shown, pointed);
  const lines = rest.map((line) => make("p", "", line.trim()));
  byId("why").replaceChildren(
    ...(first ? [make("h2", "", first.replace(/^(the|with) /, capital)), ...lines] : []),
  );
  const why = pointed === null || isMate ? null : shown.sets.explain(pointed);
  highlight("pointed", maskOf(pointed));
  highlight("attacker", why?.status ? why.attackers : 0n);
}

function draw(): void {
  const { state, men, board } = shown;
  const isMate = state.view === "mate";
  drawBoard(men, isMate ? mateMarks(shown, news.answer) : statusMarks(shown));
  drawCounts(shown);
  if (isMate) drawMate(shown, news, isPlaying, (step) => change(() => after(step)));
  drawReasons();
  byId("counts").hidden = isMate;
  byId("mate").hidden = !isMate;
  const chosen: Record<string, string> = { view: state.view, king: state.king, turn: board.turn };
  for (const radio of radios()) radio.checked = chosen[radio.name] === radio.value;
  byId<HTMLSelectElement>("variant").value = state.variant;
}

function show(next: Scene): void {
  [shown, news] = [next, {}];
  clearTimeout(timer);
  forget();
  byId<HTMLInputElement>("fen").value = next.state.fen;
  if (next.state.view === "mate" && fits(next)) ask(next.state, hear);
  draw();
}

/** Takes the worker's news, and plays a move if it is the tables' turn. */
function hear(message: Message): void {
  news = message;
  const [step, { defender }] = [message.answer?.moves[0], scene.state];
  if (message.answer && !message.answer.line.length) isPlaying = false;
  if (step && shown === scene && (isPlaying || (defender && defender !== step.mover))) {
    timer = setTimeout(() => enter(after(step), "replaceState"), PAUSE);
  }
  draw();
}

function enter(next: Scene, how: "pushState" | "replaceState"): void {
  scene = next;
  history[how](null, "", toAddress(next.state));
  show(next);
}

/** Goes to a new scene, or says why there is none and stays. */
function change(build: () => Scene, how: "pushState" | "replaceState" = "pushState"): void {
  try {
    const next = build();
    byId("message").textContent = "";
    isPlaying = false;
    hold(null);
    enter(next, toAddress(next.state) === toAddress(scene.state) ? "replaceState" : how);
  } catch (error) {
    byId("message").textContent = (error as Error).message.replace(/^[a-z]{2}|^a /, capital);
    byId("message").scrollIntoView({ block: "nearest" });
    draw();
  }
}

function set(fields: Partial<State>): void {
  change(() => sceneOf({ ...scene.state, defender: null, ...fields }));
}

function after(step: Step): Scene {
  return sceneOf({ ...scene.state, fen: step.fen });
}

function edited({ man, from, to }: Change): Scene {
  // A side has one king, so a new one takes the old one's place.
  const men = scene.men.map((old, square) =>
    square === from || (/k/i.test(man) && old === man) ? "" : old,
  );
  if (to !== null) men[to] = man;
  return withMen(scene, men);
}

/** The visitor's move in a game. A pawn becomes the strongest piece; the list has the others. */
function played({ from, to }: Change): Scene {
  if (from === null || to === null) throw new Error("end the game to add or remove men");
  if (scene.board.turn !== scene.state.defender) throw new Error("it is not your turn");
  const [board, squares] = [scene.board.copy(), squareName(from) + squareName(to)];
  board.push(board.legalMoves().find((uci) => uci.startsWith(squares)) ?? squares);
  return sceneOf({ ...scene.state, fen: board.fen() });
}

function radios(): NodeListOf<HTMLInputElement> {
  return document.querySelectorAll("input[type=radio]");
}

listen({
  manOn: (square) => scene.men[square] ?? "",
  point(square) {
    if (square === pointed) return;
    pointed = square;
    drawReasons();
  },
  preview(drag) {
    if (scene.state.defender) return;
    [pointed, isPlaying] = [null, false];
    try {
      show(drag ? edited(drag) : scene);
    } catch {
      // The drop will say what is wrong with this square.
      show(scene);
    }
  },
  apply: (made) => change(() => (scene.state.defender ? played(made) : edited(made))),
  choose(to) {
    const { view, king } = scene.state;
    if (view !== "mate" || !news.answer?.squares[to] || scene.board.king(king) !== null) return;
    change(() => edited({ man: king === "white" ? "K" : "k", from: null, to }));
  },
});

for (const radio of radios()) {
  radio.onchange = () => {
    if (radio.name === "turn") change(() => sceneOf(withTurn(scene.state, radio.value as Color)));
    else set({ [radio.name]: radio.value });
  };
}

function readFen(): void {
  const state = { ...scene.state, fen: byId<HTMLInputElement>("fen").value, defender: null };
  change(() => firstScene(state, { ...state, king: other(state.king) }));
}

byId("position").onsubmit = (event) => {
  event.preventDefault();
  readFen();
};
byId("fen").oninput = (event) => (event as InputEvent).inputType === "insertFromPaste" && readFen();
byId("variant").onchange = () => set({ variant: byId<HTMLSelectElement>("variant").value });
byId("puzzle").onclick = () => set({ fen: PUZZLE.fen, king: PUZZLE.king });
byId("start").onclick = () =>
  set({ fen: new Board(null, scene.state.variant).fen(), view: "squares" });
byId("defend").onclick = () =>
  set({ defender: scene.state.defender ? null : defenderOf(scene, news.answer) });
byId("play").onclick = () => {
  isPlaying = !isPlaying;
  // The line replaces this new entry move by move, so that one Back returns to its start.
  enter(scene, isPlaying ? "pushState" : "replaceState");
};

function readAddress(): void {
  change(() => sceneOf(fromAddress()), "replaceState");
}

onpopstate = readAddress;
show(scene);
readAddress();
