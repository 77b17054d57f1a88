import { removeFrom } from './remove-from.js';

const callbacksBySignal = new WeakMap<AbortSignal, (() => void)[]>();

function callBack({ target }: Event): void {
  const callbacks = callbacksBySignal.get(target as AbortSignal) ?? [];
  while (callbacks.length > 0) callbacks.shift()?.();
}

/**
 * Listens until the function that it returns is called. All callers share one listener: Node links a removed listener
 * to the next, so overlapping ones would keep every request since the last full garbage collection alive.
 */
export function onAbort(signal: AbortSignal, callback: () => void): () => void {
  const callbacks = callbacksBySignal.get(signal) ?? [];
  if (callbacks.push(callback) === 1) {
    callbacksBySignal.set(signal, callbacks);
    signal.addEventListener('abort', callBack);
  }
  return () => {
    removeFrom(callbacks, callback);
    if (callbacks.length === 0) signal.removeEventListener('abort', callBack);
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
