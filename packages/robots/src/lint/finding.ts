export type Severity = 'error' | 'warning' | 'note';

export interface Finding {
  readonly code: string;
  readonly severity: Severity;
  /** Counted from 1. Absent when the finding is about the whole file. */
  readonly line?: number;
  /** The effect of the mistake. */
  readonly message: string;
  readonly fix: string;
}
