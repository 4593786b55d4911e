// Makes the tables and answers from them, away from the page's thread.

import { Board, Tablebase } from "amazon-chess";
import type { Answer, Message, Question, Step } from "./solver";

/** Past this, the tables are dropped and made again as needed, to spare a phone's memory. */
const MOST_BYTES = 400 << 20;

function send(message: Message): void {
  postMessage(message);
}

let told = "";

function progress(ending: string, fraction: number): void {
  const news = ending + fraction.toFixed(2);
  if (news !== told) send({ progress: { ending, fraction } });
  told = news;
}

let tables = new Tablebase({ progress });

function play(board: Board, uci: string): Step {
  const [san, number, mover] = [board.san(uci), board.fullmoveNumber, board.turn];
  board.push(uci);
  return { uci, san, number, mover, fen: board.fen() };
}

function answer({ fen, variant, king }: Question): Answer {
  const board = new Board(fen, variant);
  const squares = tables.kingSquares(board, king);
  if (board.king(king) === null) return { squares, value: null, moves: [], line: [] };
  const value = tables.probe(board);
  const moves = tables.moves(board).map(([uci, value]) => ({ ...play(board.copy(), uci), value }));
  return { squares, value, moves, line: tables.line(board).map((uci) => play(board, uci)) };
}

onmessage = ({ data }: MessageEvent<Question>) => {
  try {
    send({ answer: answer(data) });
  } catch (error) {
    send({ error: (error as Error).message });
  }
  if (tables.bytes > MOST_BYTES) {
    tables.free();
    tables = new Tablebase({ progress });
  }
};

send({ ready: true });
