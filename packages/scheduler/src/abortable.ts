import { Callbacks } from './callbacks.js';

const callbacksBySignal = new WeakMap<AbortSignal, Callbacks>();

function callBack(this: AbortSignal): void {
  callbacksBySignal.get(this)?.callAll();
}

/** Listens until the function that it returns is called. Any number of callers share one listener. */
export function onAbort(signal: AbortSignal, callback: () => void): () => void {
  const callbacks = callbacksBySignal.get(signal) ?? new Callbacks();
  if (callbacks.isEmpty) {
    callbacksBySignal.set(signal, callbacks);
    signal.addEventListener('abort', callBack);
  }
  const remove = callbacks.add(callback);
  return () => {
    remove();
    if (callbacks.isEmpty) signal.removeEventListener('abort', callBack);
  };
}

/** Stops waiting for shared work when `signal` aborts. The work itself goes on for the others. */
export function abortable<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    if (signal.aborted) reject(signal.reason);
    const stopListening = onAbort(signal, () => reject(signal.reason));
    work.then(resolve, reject).then(stopListening);
  });
}

/** Stops waiting after `ms`, with what `tooLate` gives, or when `signal` aborts. */
export function withinTime<T>(work: Promise<T>, ms: number, tooLate: () => Error, signal?: AbortSignal): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const timed = new Promise<T>((resolve, reject) => {
    timer = setTimeout(() => reject(tooLate()), ms);
    work.then(resolve, reject);
  });
  return abortable(timed, signal).finally(() => clearTimeout(timer));
}
