import workerCode from 'inline:./worker.ts';
import type { Answer, Question } from './messages.js';

interface Client {
  question(): Question;
  /** An answer is stale if the question has changed since it was put. A fresh one follows. */
  onAnswer(answer: Answer, isStale: boolean): void;
  onError(message: string): void;
}

/** Gives a function to call whenever the question changes. Calls made while the worker is busy become one. */
export function startAnalyst(liveFile: Uint8Array, client: Client): () => void {
  const worker = new Worker(URL.createObjectURL(new Blob([workerCode], { type: 'text/javascript' })));
  let isBusy = false;
  let isStale = false;

  function ask(): void {
    isStale = isBusy;
    if (!isBusy) worker.postMessage(client.question());
    isBusy = true;
  }

  function goOn(): void {
    isBusy = false;
    if (isStale) ask();
  }

  worker.onmessage = ({ data }: MessageEvent<Answer>) => {
    client.onAnswer(data, isStale);
    goOn();
  };
  worker.onerror = ({ message }) => {
    client.onError(message ?? 'The browser would not start a worker.');
    goOn();
  };
  worker.postMessage(liveFile);
  return ask;
}
