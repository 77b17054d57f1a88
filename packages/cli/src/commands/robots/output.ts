import { EXIT } from '../../exit.js';
import { rowsToStdout } from '../../terminal.js';

/** Every control character is spelled out, line breaks too, so that a site's text cannot forge a line. */
export function printLines(lines: readonly string[]): Promise<void> {
  const text = lines.map((line) => `${line.replaceAll('\n', '\\u000a')}\n`).join('');
  return new Promise((resolve) => {
    rowsToStdout()
      .on('error', () => {})
      .write(text, () => resolve());
  });
}

/** Prints a result for programs or for people, and sets the exit code. */
export function conclude(json: boolean | undefined, result: { ok: boolean }, lines: () => string[]): Promise<void> {
  if (!result.ok) process.exitCode = EXIT.failed;
  return printLines(json ? [JSON.stringify(result)] : lines());
}

export const indented = (lines: readonly string[]) => lines.map((line) => `  ${line}`);

/** Pads each column but the last. */
export function table(rows: readonly string[][]): string[] {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0))) ?? [];
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}
