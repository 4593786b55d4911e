// The page's side of the worker. Only the latest question is answered, or told of any progress.

import type { Answer, Message, Question } from "./answer";

/** So many answers are kept, which makes Back immediate even while the worker is busy. */
const MOST_KEPT = 300;

interface Request {
  question: Question;
  key: string;
  hear: (message: Message) => void;
  /** Its last progress. */
  news?: Message;
}

const kept: Map<string, Answer> = new Map();
let worker: Worker | null = null;
let isReady = false;
let latest: Request | null = null;
let running: Request | null = null;

function stop(): void {
  worker?.terminate();
  [worker, isReady, running] = [null, false, null];
}

function start(): Worker {
  const started = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  started.onerror = () => {
    stop();
    latest?.hear({ error: "the worker could not load its WebAssembly: reload the page" });
  };
  started.onmessage = ({ data }: MessageEvent<Message>) => {
    if (started !== worker) return;
    isReady = true;
    if (running && data.progress) running.news = data;
    else if (running) finish(running.key, data);
    next();
  };
  return started;
}

function finish(key: string, message: Message): void {
  running = null;
  if (message.answer) kept.set(key, message.answer);
  for (const oldest of [...kept.keys()].slice(0, -MOST_KEPT)) kept.delete(oldest);
  if (latest?.key !== key) return;
  const { hear } = latest;
  latest = null;
  hear(message);
}

function next(): void {
  if (!latest) return;
  if (running?.news) {
    // Long work goes on only if the latest question needs it too.
    const { ending } = latest.question;
    const isNeeded = running.key === latest.key || (ending && ending === running.question.ending);
    if (isNeeded) latest.hear(running.news);
    else stop();
  }
  worker ??= start();
  if (!isReady || running) return;
  running = latest;
  worker.postMessage(running.question);
}

export function ask(question: Question, hear: Request["hear"]): void {
  const key = JSON.stringify(question);
  const answer = kept.get(key);
  latest = answer ? null : { question, key, hear };
  if (answer) hear({ answer });
  else next();
}

export function forget(): void {
  latest = null;
}
