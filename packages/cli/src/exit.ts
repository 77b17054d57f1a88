export const EXIT = { complete: 0, failed: 1, wrongCall: 2, deferred: 3, interrupted: 130 } as const;

/** A mistake in the command line, or in a file that it names. */
export class UsageError extends Error {}
