// Makes the tables or searches, away from the page's thread.

import { Board, Tablebase } from "amazon-chess";
import type { Answer, Message, Question, Step } from "./answer";
import { search } from "./search";

/** Past this, the tables are dropped and made again as needed, to spare a phone's memory. */
const MOST_BYTES = 400 << 20;

function send(message: Message): void {
  postMessage(message);
}

let told = "";

function progress(ending: string, fraction: number): void {
  const news = ending + fraction.toFixed(2);
  if (news !== told) send({ progress: { task: `Making the table for ${ending}`, fraction } });
  told = news;
}

let tables = new Tablebase({ progress });

function play(board: Board, uci: string): Step {
  const [san, number, mover] = [board.san(uci), board.fullmoveNumber, board.turn];
  board.push(uci);
  return { uci, san, number, mover };
}

function bySearch(board: Board): Answer {
  const found = search(board, (moves, fraction) =>
    send({ progress: { task: `Looking for a mate in ${moves}`, fraction } }),
  );
  const moves = found.moves.map(([uci, value]) => ({ ...play(board.copy(), uci), value }));
  const line: Step[] = [];
  for (let next = found; next.value && next.moves[0]; next = search(board)) {
    line.push(play(board, next.moves[0][0]));
  }
  return { squares: [], value: found.value, moves, line, searched: found.searched };
}

function answer({ fen, variant, king, ending }: Question): Answer {
  const board = new Board(fen, variant);
  if (ending === null) return bySearch(board);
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
