// The page's side of the worker. Only the latest question gets an answer.

import type { Color, Value } from "amazon-chess";

export interface Question {
  fen: string;
  variant: string;
  king: Color;
}

/** A move, and the position after it. */
export interface Step {
  uci: string;
  san: string;
  number: number;
  mover: Color;
  fen: string;
}

export interface Answer {
  squares: (Value | null)[];
  /** It is null while the king is off the board. */
  value: Value | null;
  moves: (Step & { value: Value })[];
  line: Step[];
}

export interface Message {
  ready?: true;
  progress?: { ending: string; fraction: number };
  answer?: Answer;
  error?: string;
}

interface Request {
  question: Question;
  hear: (message: Message) => void;
}

let worker: Worker | null = null;
let isIdle = false;
let latest: Request | null = null;
let running: Request | null = null;

function start(): Worker {
  const started = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  started.onerror = () => {
    [worker, isIdle] = [null, false];
    latest?.hear({ error: "the tables cannot be made in this browser" });
  };
  started.onmessage = ({ data }: MessageEvent<Message>) => {
    if (data.progress) return latest?.hear(data);
    const finished = running === latest ? running : null;
    [isIdle, running] = [true, null];
    if (finished) latest = null;
    finished?.hear(data);
    next();
  };
  return started;
}

function next(): void {
  if (!isIdle || !latest) return;
  [isIdle, running] = [false, latest];
  worker?.postMessage(latest.question);
}

export function ask(question: Question, hear: Request["hear"]): void {
  worker ??= start();
  latest = { question, hear };
  next();
}

export function forget(): void {
  latest = null;
}
